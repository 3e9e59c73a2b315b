package compile

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/syntax"
)

// try emits the finally body twice: for falling in, and for an exception. Each
// return, break or continue that crosses it gets a further copy.
func (c *compiler) try(s *syntax.Try) {
	if len(s.Finalbody) == 0 {
		c.tryHandlers(s)
		return
	}
	raised, end := c.NewLabel(), c.NewLabel()
	c.jump(bc.SETUP_FINALLY, raised, s.Pos)
	c.here()
	c.push(block{kind: tryFinally, finally: s.Finalbody}, s.Pos)
	c.tryHandlers(s)
	c.emit(bc.POP_BLOCK, nowhere)
	c.pop()
	c.finallyBody(s.Finalbody)
	c.skipTo(end)

	cleanup := c.catch(raised, nowhere)
	c.push(block{kind: finallyBody}, nowhere)
	c.finallyBody(s.Finalbody)
	c.pop()
	c.emit(bc.RERAISE, nowhere)
	c.restoreAndReraise(cleanup)
	c.Bind(end)
}

// maxNestedFinally limits the instructions made for finally bodies that stand in
// others, whose number doubles with each level.
const maxNestedFinally = 1 << 21

// finallyBody emits one copy of a finally clause.
func (c *compiler) finallyBody(body []syntax.Stmt) {
	before := c.emitted - c.nestedFinally
	c.inFinally++
	c.stmts(body)
	if c.inFinally--; c.inFinally > 0 {
		if c.nestedFinally = c.emitted - before; c.nestedFinally > maxNestedFinally {
			c.fail(body[0].Position(), "too much code in nested 'finally' clauses")
		}
	}
}

// catch starts the handler at raised, making its exception the current one. It
// returns the label for restoreAndReraise.
func (c *compiler) catch(raised flow.Label, at syntax.Pos) flow.Label {
	cleanup := c.NewLabel()
	c.Bind(raised)
	c.jump(bc.SETUP_CLEANUP, cleanup, at)
	c.emit(bc.PUSH_EXC_INFO, at)
	return cleanup
}

// restoreAndReraise runs when a handler itself raises: the exception that was
// current before it becomes so again.
func (c *compiler) restoreAndReraise(cleanup flow.Label) {
	c.Bind(cleanup)
	c.emitArg(bc.COPY, 3, nowhere)
	c.emit(bc.POP_EXCEPT, nowhere)
	c.emitArg(bc.RERAISE, 1, nowhere)
}

// unbind ends the life of the name in "except E as name", even if the body deleted it.
func (c *compiler) unbind(name string, at syntax.Pos) {
	if name != "" {
		c.loadNone(at)
		c.store(name, at)
		c.variable(name, syntax.Del, at)
	}
}

// storeOrPop binds the top of the stack to name, if there is one.
func (c *compiler) storeOrPop(name string, at syntax.Pos) {
	if name == "" {
		c.emit(bc.POP_TOP, at)
	} else {
		c.store(name, at)
	}
}

// tryHandlers emits a try statement apart from its finally clause.
func (c *compiler) tryHandlers(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		c.stmts(s.Body)
		return
	}
	raised, end := c.NewLabel(), c.NewLabel()
	c.jump(bc.SETUP_FINALLY, raised, s.Pos)
	c.here()
	c.within(block{kind: tryExcept}, s.Pos, s.Body)
	c.emit(bc.POP_BLOCK, nowhere)
	if s.Star {
		c.groupHandlers(s, raised, end)
		return
	}
	c.stmts(s.Orelse)
	c.skipTo(end)

	cleanup := c.catch(raised, nowhere)
	c.push(block{kind: inertBlock}, s.Pos)
	for i, h := range s.Handlers {
		c.checkHandlerOrder(s, i)
		c.handler(h, end)
	}
	c.pop()
	c.emit(bc.RERAISE, nowhere)
	c.restoreAndReraise(cleanup)
	c.Bind(end)
}

func (c *compiler) checkHandlerOrder(s *syntax.Try, i int) {
	if h := s.Handlers[i]; h.Type == nil && i < len(s.Handlers)-1 {
		c.fail(h.Pos, "default 'except:' must be last")
	}
}

func (c *compiler) handler(h *syntax.ExceptHandler, end flow.Label) {
	next, failed := c.NewLabel(), c.NewLabel()
	if h.Type != nil {
		c.expr(h.Type)
		c.emit(bc.CHECK_EXC_MATCH, h.Pos)
		c.jump(bc.POP_JUMP_IF_FALSE, next, h.Pos)
	}
	c.storeOrPop(h.Name, h.Pos)
	if h.Name != "" {
		c.jump(bc.SETUP_CLEANUP, failed, h.Pos)
	}
	c.here()
	body := block{kind: exceptBody, name: h.Name}
	c.within(body, h.Pos, h.Body)
	c.unwind(body, false, nowhere)
	c.skipTo(end)
	if h.Name != "" {
		c.Bind(failed)
		c.unbind(h.Name, nowhere)
		c.emitArg(bc.RERAISE, 1, nowhere)
	}
	c.Bind(next)
}

// groupHandlers emits except* clauses. Between them the stack holds the original
// exception, a list of what the clauses raised, and what is still unmatched.
func (c *compiler) groupHandlers(s *syntax.Try, raised, end flow.Label) {
	orelse := c.NewLabel()
	c.skipTo(orelse)
	cleanup := c.catch(raised, nowhere)
	c.push(block{kind: exceptStar}, s.Pos)
	c.emit(bc.BUILD_LIST, s.Handlers[0].Pos)
	c.emitArg(bc.COPY, 2, s.Handlers[0].Pos)
	for _, h := range s.Handlers {
		c.groupHandler(h)
	}
	c.pop()
	combine, reraise := c.NewLabel(), c.NewLabel()
	c.emitArg(bc.LIST_APPEND, 1, nowhere)
	c.skipTo(combine)
	c.Bind(combine)
	c.emitArg(bc.CALL_INTRINSIC_2, bc.IntrinsicPrepReraiseStar, nowhere)
	c.dup(nowhere)
	c.jump(bc.POP_JUMP_IF_NOT_NONE, reraise, nowhere)
	c.emitAll(nowhere, bc.POP_TOP, bc.POP_BLOCK, bc.POP_EXCEPT)
	c.skipTo(end)

	c.Bind(reraise)
	c.emit(bc.POP_BLOCK, nowhere)
	c.sink(2, nowhere)
	c.emitAll(nowhere, bc.POP_EXCEPT, bc.RERAISE)
	c.restoreAndReraise(cleanup)
	c.Bind(orelse)
	c.stmts(s.Orelse)
	c.Bind(end)
}

func (c *compiler) groupHandler(h *syntax.ExceptHandler) {
	unmatched, failed, handled, next := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	if h.Type != nil {
		c.expr(h.Type)
		c.emit(bc.CHECK_EG_MATCH, h.Pos)
		c.dup(h.Pos)
		c.jump(bc.POP_JUMP_IF_NONE, unmatched, h.Pos)
	}
	c.storeOrPop(h.Name, h.Pos)
	c.jump(bc.SETUP_CLEANUP, failed, h.Pos)
	c.here()
	c.within(block{kind: exceptBody, name: h.Name}, h.Pos, h.Body)
	c.emit(bc.POP_BLOCK, nowhere)
	c.unbind(h.Name, nowhere)
	c.skipTo(handled)

	c.Bind(failed)
	c.unbind(h.Name, nowhere)
	c.emitArg(bc.LIST_APPEND, 3, nowhere)
	c.emit(bc.POP_TOP, nowhere)
	c.skipTo(next)

	c.Bind(handled)
	c.markLine(nowhere)
	c.skipTo(next)

	c.Bind(unmatched)
	c.emit(bc.POP_TOP, h.Pos)
	c.Bind(next)
}

// with emits the first of items around the others and the body.
func (c *compiler) with(s *syntax.With, items []*syntax.WithItem) {
	if len(items) == 0 {
		c.stmts(s.Body)
		return
	}
	if s.Async {
		c.checkAsync("with", s.Pos)
	}
	item, raised, end := items[0], c.NewLabel(), c.NewLabel()
	at, leaving := c.since313(item.Context.Position(), s.Pos), nowhere
	c.expr(item.Context)
	if s.Async {
		c.emit(bc.BEFORE_ASYNC_WITH, at)
		c.await(awaitEnter, at)
		leaving = at
	} else if c.version > bc.V37 {
		c.emit(bc.BEFORE_WITH, at)
	}
	if s.Async && c.version == bc.V37 {
		c.jump(bc.SETUP_ASYNC_WITH, raised, at)
	} else {
		c.jump(bc.SETUP_WITH, raised, at)
	}
	c.here()
	c.push(block{kind: withBody, async: s.Async}, at)
	if item.Vars != nil {
		c.expr(item.Vars)
	} else {
		c.emit(bc.POP_TOP, at)
	}
	c.with(s, items[1:])
	c.pop()
	c.emit(bc.POP_BLOCK, leaving)
	if c.version == bc.V37 {
		c.exitWith37(s, raised)
		return
	}
	c.exitWith(s.Async, at)
	c.jump(bc.JUMP, end, at)

	cleanup, suppress := c.catch(raised, at), c.NewLabel()
	c.emit(bc.WITH_EXCEPT_START, at)
	if s.Async {
		c.await(awaitExit, at)
	}
	c.branch(true, suppress, nowhere)
	c.emitArg(bc.RERAISE, 2, nowhere)
	c.Bind(suppress)
	c.emitAll(nowhere, bc.POP_TOP, bc.POP_BLOCK, bc.POP_EXCEPT, bc.POP_TOP, bc.POP_TOP)
	c.skipTo(end)
	c.restoreAndReraise(cleanup)
	c.Bind(end)
}

// exitWith calls the __exit__ on the stack, when there was no exception.
func (c *compiler) exitWith(async bool, at syntax.Pos) {
	for range 3 {
		c.loadNone(at)
	}
	c.emitArg(bc.CALL, 2, at)
	if async {
		c.await(awaitExit, at)
	}
	c.emit(bc.POP_TOP, at)
}
