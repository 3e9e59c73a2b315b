package compile

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// The parts of a function that wait on the stack, in the order they are pushed.
const (
	withDefaults = 1 << iota
	withKwDefaults
	withAnnotations
	withClosure
)

// makeFunction finishes the current code object, which returns None unless it
// has returned already, and pushes a function for it.
func (c *compiler) makeFunction(parts int, at syntax.Pos) { c.closeFunction(returnNone, parts, at) }

func (c *compiler) closeFunction(end ending, parts int, at syntax.Pos) {
	inner := c.unit
	c.leave(end)
	c.pushFunction(inner, parts, at)
}

func (c *compiler) pushFunction(inner *unit, parts int, at syntax.Pos) {
	defer inner.release()
	if frees := inner.frees.List; len(frees) > 0 {
		for _, name := range frees {
			c.emitArg(bc.LOAD_CLOSURE, c.cellIndex(name, c.sharedBinding(name)), at)
		}
		c.emitArg(bc.BUILD_TUPLE, len(frees), at)
		parts |= withClosure
	}
	c.loadConst(inner.code, at)
	if c.version == bc.V37 {
		name := inner.qualName
		if inner.scope.Kind == symtable.Class {
			name = inner.code.Name
		}
		c.loadConst(name, at)
	}
	if c.version < bc.V313 {
		c.emitArg(bc.MAKE_FUNCTION, parts, at)
		return
	}
	c.emit(bc.MAKE_FUNCTION, at)
	for part := withClosure; part > 0; part >>= 1 {
		if parts&part != 0 {
			c.emitArg(bc.SET_FUNCTION_ATTRIBUTE, part, at)
		}
	}
}

// definitionLine returns the first line of a def or class, with its decorators.
func (c *compiler) definitionLine(decorators []syntax.Expr, at syntax.Pos) int32 {
	if len(decorators) > 0 && c.version > bc.V37 {
		return decorators[0].Position().Line
	}
	return at.Line
}

func (c *compiler) decorateAndStore(decorators []syntax.Expr, name string, at syntax.Pos) {
	for _, decorator := range slices.Backward(decorators) {
		c.callWithOne(decorator.Position())
	}
	c.store(name, at)
}

func (c *compiler) functionDef(s *syntax.FunctionDef) {
	c.checkParams(s.Args)
	c.exprs(s.Decorators)
	line, generic := c.definitionLine(s.Decorators, s.Pos), len(s.TypeParams) > 0
	if generic {
		c.nullBefore(s.Pos)
	}
	parts := c.defaults(s.Args, s.Pos)
	if generic {
		c.enterGenericFunction(s, parts, line)
	}
	parts |= c.annotations(s)

	c.enter(c.table.Scope(s, symtable.Function), s.Name, line)
	c.setParams(s.Args)
	doc, body := c.splitDocstring(s.Body)
	if doc != nil {
		c.Consts.Add(doc.Value)
		if c.version == bc.V37 {
			c.startLine(doc.Line)
		}
	} else {
		c.Consts.Add(bc.None{})
	}
	suspends := c.scope.Generator || c.scope.Coroutine
	if suspends && c.version >= bc.V313 {
		c.push(block{kind: inertBlock}, nowhere)
	}
	c.stmts(body)
	if suspends {
		c.catchStopIteration()
	}
	c.makeFunction(parts, s.Pos)

	if generic {
		c.sink(2, s.Pos)
		c.emitArg(bc.CALL_INTRINSIC_2, bc.IntrinsicSetFunctionTypeParams, s.Pos)
		c.callGeneric(s.Pos)
	}
	c.decorateAndStore(s.Decorators, s.Name, s.Pos)
}

func (c *compiler) lambda(e *syntax.Lambda) {
	c.checkParams(e.Args)
	parts := c.defaults(e.Args, e.Pos)
	c.enter(c.table.Scope(e, symtable.Function), "<lambda>", e.Line)
	c.setParams(e.Args)
	c.Consts.Add(bc.None{}) // so that no string is taken for its docstring
	c.expr(e.Body)
	if c.scope.Generator {
		c.closeFunction(valueOnStack, parts, e.Pos)
		return
	}
	c.emit(bc.RETURN_VALUE, c.since313(e.Body.Position(), lineOnly(e.Line)))
	c.makeFunction(parts, e.Pos)
}

// catchStopIteration wraps a whole generator in the handler that turns an
// escaping StopIteration into a RuntimeError.
func (c *compiler) catchStopIteration() {
	if c.version == bc.V37 {
		return
	}
	handler := c.NewLabel()
	c.JumpFirst(bc.SETUP_CLEANUP, handler, bc.NoPosition)
	c.loadNone(nowhere)
	c.emit(bc.RETURN_VALUE, nowhere)
	c.Bind(handler)
	c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicStopIterationError, nowhere)
	c.emitArg(bc.RERAISE, 1, nowhere)
}

// eachParam visits the parameters in the order of __annotations__.
func eachParam(a *syntax.Arguments, visit func(*syntax.Arg)) {
	for _, args := range [...][]*syntax.Arg{a.Args, a.PosOnly, {a.Vararg}, a.KwOnly, {a.Kwarg}} {
		for _, arg := range args {
			if arg != nil {
				visit(arg)
			}
		}
	}
}

func (c *compiler) checkParams(a *syntax.Arguments) {
	eachParam(a, func(arg *syntax.Arg) { c.checkTarget(arg.Name, syntax.Store, arg.Pos) })
}

func (c *compiler) setParams(a *syntax.Arguments) {
	code := c.code
	code.ArgCount, code.PosOnlyArgCount, code.KwOnlyArgCount = len(a.PosOnly)+len(a.Args), len(a.PosOnly), len(a.KwOnly)
	if a.Vararg != nil {
		code.Flags |= bc.VarArgs
	}
	if a.Kwarg != nil {
		code.Flags |= bc.VarKeywords
	}
}

// defaults pushes the default values, and returns which parts that made.
func (c *compiler) defaults(a *syntax.Arguments, at syntax.Pos) (parts int) {
	if len(a.Defaults) > 0 {
		c.exprs(a.Defaults)
		c.emitArg(bc.BUILD_TUPLE, len(a.Defaults), at)
		parts |= withDefaults
	}
	var names bc.Tuple
	for i, value := range a.KwDefaults {
		if value != nil {
			c.expr(value)
			names = append(names, c.scope.Mangle(a.KwOnly[i].Name))
		}
	}
	if len(names) > 0 {
		c.loadConst(names, at)
		c.emitArg(bc.BUILD_CONST_KEY_MAP, len(names), at)
		parts |= withKwDefaults
	}
	return parts
}
