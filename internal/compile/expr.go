package compile

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/syntax"
)

func (c *compiler) exprs(list []syntax.Expr) {
	for _, e := range list {
		c.expr(e)
	}
}

// exprOrNone pushes e, or None if it was left out.
func (c *compiler) exprOrNone(e syntax.Expr, at syntax.Pos) {
	if e == nil {
		c.loadNone(at)
	} else {
		c.expr(e)
	}
}

// expr pushes an expression's value, or stores into it or deletes it.
func (c *compiler) expr(e syntax.Expr) {
	if c.version == bc.V37 {
		if line := e.Position().Line; line > c.line {
			c.startLine(line)
		}
		if c.expr37(e) {
			return
		}
	}
	switch e := e.(type) {
	case *syntax.Name:
		c.variable(e.ID, e.Ctx, e.Pos)
	case *syntax.Constant:
		c.loadConst(c.constant(e.Value), e.Pos)
	case *syntax.Attribute:
		c.attribute(e)
	case *syntax.Call:
		c.call(e)
	case *syntax.BoolOp:
		c.boolOp(e)
	case *syntax.NamedExpr:
		c.expr(e.Value)
		c.dup(e.Pos)
		c.expr(e.Target)
	case *syntax.BinOp:
		c.expr(e.Left)
		c.expr(e.Right)
		c.binary(e.Op, false, e.Pos)
	case *syntax.UnaryOp:
		c.unary(e)
	case *syntax.Lambda:
		c.lambda(e)
	case *syntax.IfExp:
		c.choose(e, c.expr)
	case *syntax.Dict:
		c.dict(e)
	case *syntax.Set:
		c.collect(e.Elts, 0, bc.BUILD_SET, e.Pos)
	case *syntax.List:
		c.sequence(e.Elts, e.Ctx, bc.BUILD_LIST, e.Pos)
	case *syntax.Tuple:
		c.sequence(e.Elts, e.Ctx, bc.BUILD_TUPLE, e.Pos)
	case *syntax.Comp:
		c.comprehension(e)
	case *syntax.Await, *syntax.Yield, *syntax.YieldFrom:
		c.suspend(e)
	case *syntax.Compare:
		c.compare(e)
	case *syntax.JoinedStr:
		c.joinedStr(e)
	case *syntax.FormattedValue:
		c.formattedValue(e)
	case *syntax.Subscript:
		c.subscript(e)
	case *syntax.Slice:
		c.emitArg(bc.BUILD_SLICE, c.sliceParts(e), e.Pos)
	case *syntax.Starred:
		if e.Ctx == syntax.Store {
			c.fail(e.Pos, "starred assignment target must be in a list or tuple")
		}
		c.fail(e.Pos, "can't use starred expression here")
	}
}

func (c *compiler) suspend(e syntax.Expr) {
	at, inFunction := e.Position(), c.scope.FunctionLike()
	switch e := e.(type) {
	case *syntax.Await:
		if !inFunction && !c.awaitsAtTopLevel() {
			c.fail(at, "'await' outside function")
		} else if !c.mayAwait() {
			c.fail(at, "'await' outside async function")
		}
		c.expr(e.Value)
		c.await(awaitExpression, at)
	case *syntax.Yield:
		if !inFunction {
			c.fail(at, "'yield' outside function")
		}
		c.exprOrNone(e.Value, at)
		c.yield(at)
	case *syntax.YieldFrom:
		switch {
		case !inFunction && c.version >= bc.V313:
			c.fail(at, "'yield from' outside function")
		case !inFunction:
			c.fail(at, "'yield' outside function")
		case c.inAsyncDef():
			c.fail(at, "'yield from' inside async function")
		}
		c.expr(e.Value)
		c.emit(bc.GET_YIELD_FROM_ITER, at)
		c.delegate(resumeAfterYieldFrom, at)
	}
}

// operators has each operator's argument for BINARY_OP, and its 3.7 instructions.
var operators = [...]struct {
	arg             int
	binary, inPlace bc.Op
}{
	syntax.Add:      {0, bc.BINARY_ADD, bc.INPLACE_ADD},
	syntax.BitAnd:   {1, bc.BINARY_AND, bc.INPLACE_AND},
	syntax.FloorDiv: {2, bc.BINARY_FLOOR_DIVIDE, bc.INPLACE_FLOOR_DIVIDE},
	syntax.LShift:   {3, bc.BINARY_LSHIFT, bc.INPLACE_LSHIFT},
	syntax.MatMult:  {4, bc.BINARY_MATRIX_MULTIPLY, bc.INPLACE_MATRIX_MULTIPLY},
	syntax.Mult:     {5, bc.BINARY_MULTIPLY, bc.INPLACE_MULTIPLY},
	syntax.Mod:      {6, bc.BINARY_MODULO, bc.INPLACE_MODULO},
	syntax.BitOr:    {7, bc.BINARY_OR, bc.INPLACE_OR},
	syntax.Pow:      {8, bc.BINARY_POWER, bc.INPLACE_POWER},
	syntax.RShift:   {9, bc.BINARY_RSHIFT, bc.INPLACE_RSHIFT},
	syntax.Sub:      {10, bc.BINARY_SUBTRACT, bc.INPLACE_SUBTRACT},
	syntax.Div:      {11, bc.BINARY_TRUE_DIVIDE, bc.INPLACE_TRUE_DIVIDE},
	syntax.BitXor:   {12, bc.BINARY_XOR, bc.INPLACE_XOR},
}

func (c *compiler) binary(op syntax.Operator, inPlace bool, at syntax.Pos) {
	switch o := operators[op]; {
	case c.version > bc.V37 && inPlace:
		c.emitArg(bc.BINARY_OP, o.arg+len(operators), at)
	case c.version > bc.V37:
		c.emitArg(bc.BINARY_OP, o.arg, at)
	case inPlace:
		c.emit(o.inPlace, at)
	default:
		c.emit(o.binary, at)
	}
}

func (c *compiler) unary(e *syntax.UnaryOp) {
	c.expr(e.Operand)
	if e.Op == syntax.UAdd && c.version > bc.V37 {
		c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicUnaryPositive, e.Pos)
		return
	}
	if e.Op == syntax.Not {
		c.toBool(e.Pos)
	}
	c.emit([...]bc.Op{
		syntax.Invert: bc.UNARY_INVERT, syntax.Not: bc.UNARY_NOT, syntax.UAdd: bc.UNARY_POSITIVE, syntax.USub: bc.UNARY_NEGATIVE,
	}[e.Op], e.Pos)
}

// keepIf jumps with the top of the stack if its truth is as given, or else pops it.
func (c *compiler) keepIf(truth bool, to flow.Label, at syntax.Pos) {
	switch {
	case c.version > bc.V37:
		c.dup(at)
		c.branch(truth, to, at)
		c.emit(bc.POP_TOP, at)
	case truth:
		c.jump(bc.JUMP_IF_TRUE_OR_POP, to, at)
	default:
		c.jump(bc.JUMP_IF_FALSE_OR_POP, to, at)
	}
}

func (c *compiler) boolOp(e *syntax.BoolOp) {
	end, last := c.NewLabel(), len(e.Values)-1
	for _, value := range e.Values[:last] {
		c.expr(value)
		c.keepIf(e.Op == syntax.Or, end, e.Pos)
	}
	c.expr(e.Values[last])
	c.Bind(end)
}

// choose runs arm on whichever side of a conditional expression applies.
func (c *compiler) choose(e *syntax.IfExp, arm func(syntax.Expr)) {
	orelse, end := c.NewLabel(), c.NewLabel()
	c.jumpIf(e.Test, false, orelse)
	arm(e.Body)
	c.skipTo(end)
	c.Bind(orelse)
	arm(e.Orelse)
	c.Bind(end)
}

// jumpIf jumps if e has the given truth, without making a value where it can.
func (c *compiler) jumpIf(e syntax.Expr, truth bool, to flow.Label) {
	switch e := e.(type) {
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			c.jumpIf(e.Operand, !truth, to)
			return
		}
	case *syntax.BoolOp:
		decisive, decided, last := e.Op == syntax.Or, to, len(e.Values)-1
		if decisive != truth {
			decided = c.NewLabel()
		}
		for _, value := range e.Values[:last] {
			c.jumpIf(value, decisive, decided)
		}
		c.jumpIf(e.Values[last], truth, to)
		if decided != to {
			c.Bind(decided)
		}
		return
	case *syntax.IfExp:
		c.choose(e, func(arm syntax.Expr) { c.jumpIf(arm, truth, to) })
		return
	case *syntax.Compare:
		if len(e.Ops) > 1 {
			c.jumpOnChain(e, truth, to)
			return
		}
	}
	c.expr(e)
	c.branch(truth, to, e.Position())
}

func (c *compiler) jumpOnChain(e *syntax.Compare, truth bool, to flow.Label) {
	broken, end := c.NewLabel(), c.NewLabel()
	c.chain(e, func() { c.branch(false, broken, e.Pos) })
	c.branch(truth, to, e.Pos)
	c.skipTo(end)
	c.Bind(broken)
	c.emit(bc.POP_TOP, e.Pos)
	if !truth {
		c.skipTo(to)
	}
	c.Bind(end)
}

func (c *compiler) compare(e *syntax.Compare) {
	if len(e.Ops) == 1 {
		c.chain(e, nil)
		return
	}
	broken, end := c.NewLabel(), c.NewLabel()
	c.chain(e, func() { c.keepIf(false, broken, e.Pos) })
	c.skipTo(end)
	c.Bind(broken)
	c.sink(2, e.Pos)
	c.emit(bc.POP_TOP, e.Pos)
	c.Bind(end)
}

// chain emits a chain of comparisons. After each but the last, test finds the
// result on the stack, over the right operand.
func (c *compiler) chain(e *syntax.Compare, test func()) {
	c.warnOfIdentity(e)
	c.expr(e.Left)
	for i, op := range e.Ops {
		c.expr(e.Comparators[i])
		if i == len(e.Ops)-1 {
			c.comparison(op, e.Pos)
			return
		}
		if c.version == bc.V37 {
			c.emitAll(e.Pos, bc.DUP_TOP, bc.ROT_THREE)
		} else {
			c.sink(2, e.Pos)
			c.emitArg(bc.COPY, 2, e.Pos)
		}
		c.comparison(op, e.Pos)
		test()
	}
}

// comparisons has each one's number, and the outcomes that make it true: 1 for
// unordered, 2 for less, 4 for greater and 8 for equal.
var comparisons = [...]struct{ number, outcomes int }{
	syntax.Lt: {0, 2}, syntax.LtE: {1, 10}, syntax.Eq: {2, 8}, syntax.NotEq: {3, 7}, syntax.Gt: {4, 4}, syntax.GtE: {5, 12},
	syntax.In: {number: 6}, syntax.NotIn: {number: 7}, syntax.Is: {number: 8}, syntax.IsNot: {number: 9},
}

func (c *compiler) comparison(op syntax.CmpOperator, at syntax.Pos) {
	switch kind := comparisons[op]; {
	case c.version == bc.V37:
		c.emitArg(bc.COMPARE_OP, kind.number, at)
	case op == syntax.In || op == syntax.NotIn:
		c.emitArg(bc.CONTAINS_OP, kind.number&1, at)
	case op == syntax.Is || op == syntax.IsNot:
		c.emitArg(bc.IS_OP, kind.number&1, at)
	case c.version == bc.V312:
		c.emitArg(bc.COMPARE_OP, kind.number<<4|kind.outcomes, at)
	default:
		c.emitArg(bc.COMPARE_OP, kind.number<<5|kind.outcomes, at)
	}
}

func (c *compiler) joinedStr(e *syntax.JoinedStr) {
	switch n := len(e.Values); {
	case n > roomyStack && c.version > bc.V37:
		c.loadConst("", e.Pos)
		c.loadMethod("join", e.Pos)
		c.emit(bc.BUILD_LIST, e.Pos)
		for _, part := range e.Values {
			c.expr(part)
			c.emitArg(bc.LIST_APPEND, 1, e.Pos)
		}
		c.emitArg(bc.CALL, 1, e.Pos)
	case n == 0 && c.version >= bc.V313:
		c.loadConst("", e.Pos)
	default:
		c.exprs(e.Values)
		if n != 1 {
			c.emitArg(bc.BUILD_STRING, n, e.Pos)
		}
	}
}

func (c *compiler) formattedValue(e *syntax.FormattedValue) {
	c.expr(e.Value)
	conversion := 0
	switch e.Conversion {
	case -1:
	case 's':
		conversion = 1
	case 'r':
		conversion = 2
	case 'a':
		conversion = 3
	default:
		c.internalError("Unrecognized conversion character %d", e.Conversion)
	}
	if c.version < bc.V313 {
		const hasSpec = 4
		if e.FormatSpec != nil {
			c.expr(e.FormatSpec)
			conversion |= hasSpec
		}
		c.emitArg(bc.FORMAT_VALUE, conversion, e.Pos)
		return
	}
	if conversion != 0 {
		c.emitArg(bc.CONVERT_VALUE, conversion, e.Pos)
	}
	if e.FormatSpec == nil {
		c.emit(bc.FORMAT_SIMPLE, e.Pos)
		return
	}
	c.expr(e.FormatSpec)
	c.emit(bc.FORMAT_WITH_SPEC, e.Pos)
}

func (c *compiler) sliceParts(e *syntax.Slice) int {
	c.exprOrNone(e.Lower, e.Pos)
	c.exprOrNone(e.Upper, e.Pos)
	if e.Step == nil {
		return 2
	}
	c.expr(e.Step)
	return 3
}

// subscriptOperands pushes the container and the index, or the two ends of a
// plain slice. It returns how many that was, and the instructions that take them.
func (c *compiler) subscriptOperands(e *syntax.Subscript) (int, access) {
	c.expr(e.Value)
	if slice, ok := e.Slice.(*syntax.Slice); ok && slice.Step == nil && e.Ctx != syntax.Del && c.version > bc.V37 {
		return 1 + c.sliceParts(slice), access{bc.BINARY_SLICE, bc.STORE_SLICE}
	}
	if c.version == bc.V37 {
		c.index37(e.Slice)
	} else {
		c.expr(e.Slice)
	}
	return 2, access{bc.BINARY_SUBSCR, bc.STORE_SUBSCR, bc.DELETE_SUBSCR}
}

func (c *compiler) subscript(e *syntax.Subscript) {
	if e.Ctx == syntax.Load {
		c.warnOfSubscript(e)
	}
	_, ops := c.subscriptOperands(e)
	c.emit(ops[e.Ctx], e.Pos)
}
