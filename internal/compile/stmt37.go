package compile

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/syntax"
)

// exceptionMatch is the argument of 3.7's COMPARE_OP for an except clause.
const exceptionMatch = 10

// startLine gives the next instruction a line.
func (c *compiler) startLine(line int32) { c.line, c.lineTaken = line, false }

// stmt37 emits the statements that use 3.7's block stack, and reports whether s was one.
func (c *compiler) stmt37(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.If:
		test, known := s.Test.(*syntax.Constant)
		if !known {
			return false
		}
		if fold.Truth(test.Value) {
			c.stmts(s.Body)
		} else {
			c.stmts(s.Orelse)
		}
		c.here() // so that a return in it does not count as the function's last
	case *syntax.While:
		c.while37(s)
	case *syntax.For:
		c.for37(s)
	case *syntax.Break:
		if !slices.ContainsFunc(c.blocks, block.isLoop) {
			c.fail(s.Pos, "'break' outside loop")
		}
		c.emit(bc.BREAK_LOOP, s.Pos)
	case *syntax.Continue:
		c.continue37(s.Pos)
	case *syntax.Try:
		if len(s.Finalbody) == 0 {
			c.tryHandlers37(s)
		} else {
			c.tryFinally37(s.Pos, func() { c.tryHandlers37(s) }, func() { c.stmts(s.Finalbody) })
		}
	default:
		return false
	}
	return true
}

func (c *compiler) while37(s *syntax.While) {
	test, known := s.Test.(*syntax.Constant)
	if known && !fold.Truth(test.Value) {
		c.stmts(s.Orelse)
		return
	}
	done, end := c.NewLabel(), c.NewLabel()
	c.jump(bc.SETUP_LOOP, end, s.Pos)
	start := c.here()
	if !known {
		c.jumpIf(s.Test, false, done)
	}
	c.within(block{kind: whileLoop, start: start}, s.Pos, s.Body)
	c.jump(bc.JUMP_ABSOLUTE, start, s.Pos)
	c.Bind(done)
	c.emit(bc.POP_BLOCK, s.Pos)
	c.stmts(s.Orelse)
	c.Bind(end)
}

func (c *compiler) for37(s *syntax.For) {
	end, iterate := c.NewLabel(), bc.GET_ITER
	if s.Async {
		c.checkAsync("for", s.Pos)
		iterate = bc.GET_AITER
	}
	c.jump(bc.SETUP_LOOP, end, s.Pos)
	c.expr(s.Iter)
	c.emit(iterate, s.Pos)
	c.iterations37(s.Async, s.Target, func(start flow.Label) { c.within(block{kind: forLoop, start: start}, s.Pos, s.Body) })
	c.emit(bc.POP_BLOCK, s.Pos)
	c.stmts(s.Orelse)
	c.Bind(end)
}

// iterations37 runs body with each item of the iterator on the stack in target.
func (c *compiler) iterations37(async bool, target syntax.Expr, body func(start flow.Label)) {
	start, done := c.here(), c.NewLabel()
	if async {
		raised, got := c.NewLabel(), c.NewLabel()
		c.jump(bc.SETUP_EXCEPT, raised, nowhere)
		c.emit(bc.GET_ANEXT, nowhere)
		c.delegate(resumeAfterAwait, nowhere)
		c.expr(target)
		c.emit(bc.POP_BLOCK, nowhere)
		c.skipTo(got)
		c.Bind(raised)
		c.dup(nowhere)
		c.emitArg(bc.LOAD_GLOBAL, c.names.Add("StopAsyncIteration"), nowhere)
		c.emitArg(bc.COMPARE_OP, exceptionMatch, nowhere)
		c.branch(true, done, nowhere)
		c.emit(bc.END_FINALLY, nowhere)
		c.Bind(got)
	} else {
		c.jump(bc.FOR_ITER, done, nowhere)
		c.expr(target)
	}
	body(start)
	c.jump(bc.JUMP_ABSOLUTE, start, nowhere)
	c.Bind(done)
	if async {
		c.emitAll(nowhere, bc.POP_TOP, bc.POP_TOP, bc.POP_TOP, bc.POP_EXCEPT, bc.POP_TOP)
	}
}

func (c *compiler) continue37(at syntax.Pos) {
	op := bc.JUMP_ABSOLUTE
	for _, b := range slices.Backward(c.blocks) {
		if b.isLoop() {
			c.jump(op, b.start, at)
			return
		}
		if b.kind == finallyBody {
			c.fail(at, "'continue' not supported inside 'finally' clause")
		}
		op = bc.CONTINUE_LOOP
	}
	c.fail(at, "'continue' not properly in loop")
}

func (c *compiler) tryFinally37(at syntax.Pos, body, finally func()) {
	handler := c.NewLabel()
	c.jump(bc.SETUP_FINALLY, handler, at)
	c.push(block{kind: tryFinally}, at)
	body()
	c.pop()
	c.emit(bc.POP_BLOCK, at)
	c.loadNone(at)
	c.Bind(handler)
	c.push(block{kind: finallyBody}, at)
	finally()
	c.pop()
	c.emit(bc.END_FINALLY, at)
}

func (c *compiler) tryHandlers37(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		c.stmts(s.Body)
		return
	}
	next, orelse, end := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.jump(bc.SETUP_EXCEPT, next, s.Pos)
	c.within(block{kind: tryExcept}, s.Pos, s.Body)
	c.emit(bc.POP_BLOCK, s.Pos)
	c.skipTo(orelse)
	for i, h := range s.Handlers {
		c.checkHandlerOrder(s, i)
		c.Bind(next)
		next = c.NewLabel()
		c.startLine(h.Line)
		if h.Type != nil {
			c.dup(h.Pos)
			c.expr(h.Type)
			c.emitArg(bc.COMPARE_OP, exceptionMatch, h.Pos)
			c.branch(false, next, h.Pos)
		}
		// The stack has the exception's type on top, then its value and its traceback.
		c.emit(bc.POP_TOP, h.Pos)
		c.storeOrPop(h.Name, h.Pos)
		c.emit(bc.POP_TOP, h.Pos)
		if h.Name == "" {
			c.within(block{kind: exceptBody}, h.Pos, h.Body)
		} else {
			c.tryFinally37(h.Pos, func() { c.stmts(h.Body) }, func() { c.unbind(h.Name, h.Pos) })
		}
		c.emit(bc.POP_EXCEPT, h.Pos)
		c.skipTo(end)
	}
	c.Bind(next)
	c.emit(bc.END_FINALLY, s.Pos)
	c.Bind(orelse)
	c.stmts(s.Orelse)
	c.Bind(end)
}

func (c *compiler) exitWith37(s *syntax.With, handler flow.Label) {
	c.loadNone(s.Pos)
	c.Bind(handler)
	c.emit(bc.WITH_CLEANUP_START, s.Pos)
	if s.Async {
		c.await(awaitExit, s.Pos)
	}
	c.emitAll(s.Pos, bc.WITH_CLEANUP_FINISH, bc.END_FINALLY)
}

func (c *compiler) finish37(end ending) {
	if !c.HasReturned() {
		c.here()
		if end == returnNone {
			c.loadNone(nowhere)
		}
		c.emit(bc.RETURN_VALUE, nowhere)
	}
	code := c.code
	code.QualName = code.Name
	if c.parent == nil {
		code.FirstLine = 0 // to be that of the first instruction
	}
	if len(c.layOutFrame().Slots) == 0 {
		code.Flags |= bc.NoFree
	}
	c.Assemble37(code)
}
