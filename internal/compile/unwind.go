package compile

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/syntax"
)

// block is a construct that return, break or continue must tidy up on its way out.
type block struct {
	kind       blockKind
	start, end flow.Label    // of a loop
	finally    []syntax.Stmt // of a tryFinally
	name       string        // that an exceptBody has bound, if any
	async      bool          // of a withBody
	at         syntax.Pos
}

type blockKind uint8

const (
	inertBlock blockKind = iota // only counts toward the limit
	whileLoop
	forLoop
	tryExcept
	tryFinally
	finallyBody // entered by an exception
	exceptBody
	exceptStar
	withBody
	pendingValue // a result that waits while a finally body runs
)

func (b block) isLoop() bool { return b.kind == whileLoop || b.kind == forLoop }

func (c *compiler) push(b block, at syntax.Pos) {
	limit := 20
	if c.version >= bc.V313 {
		limit = 21 // with a generator's own
	}
	if len(c.blocks) >= limit {
		c.fail(at, "too many statically nested blocks")
	}
	b.at = at
	c.blocks = append(c.blocks, b)
}

func (c *compiler) pop() { c.blocks = c.blocks[:len(c.blocks)-1] }

// within emits body inside a block.
func (c *compiler) within(b block, at syntax.Pos, body []syntax.Stmt) {
	c.push(b, at)
	c.stmts(body)
	c.pop()
}

// unwind leaves one block, keeping the top of the stack if asked to. It returns
// the position for what follows, which is nowhere once other lines have run.
func (c *compiler) unwind(b block, keepTop bool, at syntax.Pos) syntax.Pos {
	underTop := func() {
		if keepTop {
			c.sink(2, at)
		}
	}
	switch b.kind {
	case forLoop, pendingValue:
		underTop()
		c.emit(bc.POP_TOP, at)
	case tryExcept:
		c.emit(bc.POP_BLOCK, at)
	case tryFinally:
		c.emit(bc.POP_BLOCK, at)
		if keepTop {
			c.push(block{kind: pendingValue}, at)
			defer c.pop()
		}
		c.finallyBody(b.finally)
		return nowhere
	case finallyBody:
		underTop()
		c.emit(bc.POP_TOP, at)
		underTop()
		c.emitAll(at, bc.POP_BLOCK, bc.POP_EXCEPT)
	case exceptBody:
		if b.name != "" {
			c.emit(bc.POP_BLOCK, at)
		}
		underTop()
		c.emitAll(at, bc.POP_BLOCK, bc.POP_EXCEPT)
		c.unbind(b.name, at)
	case exceptStar:
		c.fail(at, "'break', 'continue' and 'return' cannot appear in an except* block")
	case withBody:
		at = b.at
		c.emit(bc.POP_BLOCK, at)
		underTop()
		c.exitWith(b.async, at)
		return nowhere
	}
	return at
}

// unwindAll leaves every block, or only those inside the innermost loop, which it
// then returns.
func (c *compiler) unwindAll(stopAtLoop, keepTop bool, at syntax.Pos) (*block, syntax.Pos) {
	all := c.blocks
	defer func() { c.blocks = all }()
	for i := len(all) - 1; i >= 0; i-- {
		if stopAtLoop && all[i].isLoop() {
			return &all[i], at
		}
		c.blocks = all[:i:i] // a finally body runs outside its own block
		at = c.unwind(all[i], keepTop, at)
	}
	return nil, at
}

func (c *compiler) unwindToLoop(at syntax.Pos, misplaced string) (block, syntax.Pos) {
	c.markLine(at)
	loop, after := c.unwindAll(true, false, at)
	if loop == nil {
		c.fail(at, "%s", misplaced)
	}
	return *loop, after
}

func (c *compiler) returnStmt(s *syntax.Return) {
	if !c.scope.FunctionLike() {
		c.fail(s.Pos, "'return' outside function")
	}
	if s.Value != nil && c.scope.Coroutine && c.scope.Generator {
		c.fail(s.Pos, "'return' with value in async generator")
	}
	if c.version == bc.V37 {
		c.exprOrNone(s.Value, s.Pos)
		c.emit(bc.RETURN_VALUE, s.Pos)
		return
	}
	// A constant is loaded only after unwinding, which then has less to keep.
	var result any = syntax.NoneValue{}
	at, computed := s.Pos, false
	if constant, ok := s.Value.(*syntax.Constant); ok {
		result, at = constant.Value, constant.Pos
		c.markLine(at)
	} else if computed = s.Value != nil; computed {
		c.expr(s.Value)
	}
	if s.Value == nil || s.Value.Position().Line != s.Line {
		at = s.Pos
		c.markLine(at)
	}
	_, at = c.unwindAll(false, computed, at)
	if !computed {
		c.loadConst(c.constant(result), at)
	}
	c.emit(bc.RETURN_VALUE, at)
}
