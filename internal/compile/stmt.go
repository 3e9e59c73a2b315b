package compile

import (
	"cmp"
	"slices"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/syntax"
)

func (c *compiler) stmts(list []syntax.Stmt) {
	for _, s := range list {
		c.stmt(s)
	}
}

func (c *compiler) stmt(s syntax.Stmt) {
	if c.version == bc.V37 {
		c.startLine(s.Position().Line)
		if c.stmt37(s) {
			return
		}
	}
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.exprStmt(s)
	case *syntax.Assign:
		c.expr(s.Value)
		for i, target := range s.Targets {
			if i < len(s.Targets)-1 {
				c.dup(s.Pos)
			}
			c.expr(target)
		}
	case *syntax.AugAssign:
		c.augAssign(s)
	case *syntax.AnnAssign:
		c.annAssign(s)
	case *syntax.Delete:
		c.exprs(s.Targets)
	case *syntax.FunctionDef:
		c.functionDef(s)
	case *syntax.ClassDef:
		c.classDef(s)
	case *syntax.TypeAlias:
		c.typeAlias(s)
	case *syntax.If:
		c.ifStmt(s)
	case *syntax.While:
		c.while(s)
	case *syntax.For:
		c.forStmt(s)
	case *syntax.Return:
		c.returnStmt(s)
	case *syntax.Break:
		loop, at := c.unwindToLoop(s.Pos, "'break' outside loop")
		c.jump(bc.JUMP, loop.end, c.unwind(loop, false, at))
	case *syntax.Continue:
		loop, at := c.unwindToLoop(s.Pos, "'continue' not properly in loop")
		c.jump(bc.JUMP, loop.start, at)
	case *syntax.Try:
		c.try(s)
	case *syntax.With:
		c.with(s, s.Items)
	case *syntax.Match:
		c.match(s)
	case *syntax.Raise:
		n := 0
		for _, e := range [...]syntax.Expr{s.Exc, s.Cause} {
			if e != nil {
				c.expr(e)
				n++
			}
		}
		c.emitArg(bc.RAISE_VARARGS, n, s.Pos)
	case *syntax.Assert:
		c.assert(s)
	case *syntax.Import:
		for _, alias := range s.Names {
			c.importModule(alias, s.Pos)
		}
	case *syntax.ImportFrom:
		c.importFrom(s)
	case *syntax.Pass:
		c.markLine(s.Pos)
	}
}

// markLine lets a tracer see a line that does nothing.
func (c *compiler) markLine(at syntax.Pos) {
	if c.version > bc.V37 {
		c.emit(bc.NOP, at)
	}
}

func (c *compiler) exprStmt(s *syntax.ExprStmt) {
	prints := c.interactive && c.parent == nil
	if !prints && isConstant(s.Value) {
		c.markLine(s.Pos)
		return
	}
	c.expr(s.Value)
	if prints && c.version == bc.V37 {
		c.emit(bc.PRINT_EXPR, s.Pos)
		return
	}
	if prints {
		c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicPrint, s.Pos)
	}
	c.emit(bc.POP_TOP, nowhere)
}

func (c *compiler) augAssign(s *syntax.AugAssign) {
	at := s.Target.Position()
	apply := func() {
		c.expr(s.Value)
		c.binary(s.Op, true, s.Pos)
	}
	if c.version == bc.V37 && at.Line > c.line {
		c.startLine(at.Line)
	}
	switch target := s.Target.(type) {
	case *syntax.Name:
		c.load(target.ID, at)
		apply()
		c.store(target.ID, at)
	case *syntax.Attribute:
		c.expr(target.Value)
		c.dup(at)
		c.accessAttribute(target, syntax.Load)
		apply()
		c.sink(2, fromAttributeName(at, target))
		c.accessAttribute(target, syntax.Store)
	case *syntax.Subscript:
		n, ops := c.subscriptOperands(target)
		if c.version == bc.V37 {
			c.emit(bc.DUP_TOP_TWO, at)
		} else {
			for range n {
				c.emitArg(bc.COPY, n, at)
			}
		}
		c.emit(ops[syntax.Load], at)
		apply()
		c.sink(n+1, at)
		c.emit(ops[syntax.Store], at)
	default:
		c.internalError("invalid node type for augmented assignment")
	}
}

func (c *compiler) ifStmt(s *syntax.If) {
	orelse := c.NewLabel()
	c.jumpIf(s.Test, false, orelse)
	c.stmts(s.Body)
	if len(s.Orelse) == 0 {
		c.Bind(orelse)
		return
	}
	end := c.NewLabel()
	c.skipTo(end)
	c.Bind(orelse)
	c.stmts(s.Orelse)
	c.Bind(end)
}

// while tests at the bottom as well as the top, which saves a jump on each round.
func (c *compiler) while(s *syntax.While) {
	orelse, end := c.NewLabel(), c.NewLabel()
	c.push(block{kind: whileLoop, start: c.here(), end: end}, s.Pos)
	c.jumpIf(s.Test, false, orelse)
	body := c.here()
	c.stmts(s.Body)
	c.jumpIf(s.Test, true, body)
	c.pop()
	c.Bind(orelse)
	c.stmts(s.Orelse)
	c.Bind(end)
}

// checkAsync refuses "async for" or "async with" where nothing can wait.
func (c *compiler) checkAsync(keyword string, at syntax.Pos) {
	if c.awaitsAtTopLevel() {
		c.scope.Coroutine = true
	} else if !c.inAsyncDef() {
		c.fail(at, "'async %s' outside async function", keyword)
	}
}

func (c *compiler) forStmt(s *syntax.For) {
	start, done, end := c.NewLabel(), c.NewLabel(), c.NewLabel()
	if s.Async {
		c.checkAsync("for", s.Pos)
	}
	c.push(block{kind: forLoop, start: start, end: end}, s.Pos)
	c.expr(s.Iter)
	at := c.since313(s.Iter.Position(), s.Pos)
	if s.Async {
		c.emit(bc.GET_AITER, at)
		c.Bind(start)
		c.awaitNext(done, s.Pos)
	} else {
		c.emit(bc.GET_ITER, at)
		c.Bind(start)
		c.jump(bc.FOR_ITER, done, at)
		if c.version >= bc.V313 {
			c.markLine(s.Target.Position())
		}
	}
	c.expr(s.Target)
	c.stmts(s.Body)
	c.jump(bc.JUMP, start, nowhere)
	c.pop()
	c.Bind(done)
	if s.Async {
		c.emit(bc.END_ASYNC_FOR, s.Iter.Position())
	} else {
		c.endFor()
	}
	c.stmts(s.Orelse)
	c.Bind(end)
}

func (c *compiler) endFor() {
	c.emit(bc.END_FOR, nowhere)
	if c.version >= bc.V313 {
		c.emit(bc.POP_TOP, nowhere)
	}
}

// awaitNext pushes an async iterator's next item, or raises to done.
func (c *compiler) awaitNext(done flow.Label, at syntax.Pos) {
	c.jump(bc.SETUP_FINALLY, done, at)
	c.emit(bc.GET_ANEXT, at)
	c.delegate(resumeAfterAwait, at)
	c.emit(bc.POP_BLOCK, at)
}

func (c *compiler) assert(s *syntax.Assert) {
	if c.opts.Optimize == 0 || c.version > bc.V37 {
		c.warnOfAssert(s)
	}
	if c.opts.Optimize > 0 {
		return
	}
	end := c.NewLabel()
	c.jumpIf(s.Test, true, end)
	if c.version == bc.V37 {
		c.emitArg(bc.LOAD_GLOBAL, c.names.Add("AssertionError"), s.Pos)
	} else {
		c.emit(bc.LOAD_ASSERTION_ERROR, s.Pos)
	}
	if s.Msg != nil {
		c.expr(s.Msg)
		c.callWithOne(s.Pos)
	}
	c.emitArg(bc.RAISE_VARARGS, 1, c.since313(s.Test.Position(), s.Pos))
	c.Bind(end)
}

func (c *compiler) importModule(alias *syntax.Alias, at syntax.Pos) {
	c.loadConst(int64(0), at)
	c.loadNone(at)
	c.emitArg(bc.IMPORT_NAME, c.nameIndex(alias.Name), at)
	top, rest, dotted := strings.Cut(alias.Name, ".")
	if alias.AsName == "" {
		c.store(top, at)
		return
	}
	for more := dotted; more; {
		var part string
		part, rest, more = strings.Cut(rest, ".")
		c.emitArg(bc.IMPORT_FROM, c.names.Add(part), at)
		if more {
			c.sink(2, at)
			c.emit(bc.POP_TOP, at)
		}
	}
	c.store(alias.AsName, at)
	if dotted {
		c.emit(bc.POP_TOP, at)
	}
}

func (c *compiler) importFrom(s *syntax.ImportFrom) {
	if last := c.future.last; importsFuture(s) && (s.Line > last.EndLine || s.Line == last.EndLine && s.Col > last.EndCol) {
		c.fail(s.Pos, "from __future__ imports must occur at the beginning of the file")
	}
	names := make(bc.Tuple, len(s.Names))
	for i, alias := range s.Names {
		names[i] = alias.Name
	}
	c.loadConst(int64(s.Level), s.Pos)
	c.loadConst(names, s.Pos)
	c.emitArg(bc.IMPORT_NAME, c.nameIndex(s.Module), s.Pos)
	if slices.Equal(names, bc.Tuple{"*"}) {
		if c.version == bc.V37 {
			c.emit(bc.IMPORT_STAR, s.Pos)
			return
		}
		c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicImportStar, s.Pos)
		c.emit(bc.POP_TOP, nowhere)
		return
	}
	for _, alias := range s.Names {
		c.emitArg(bc.IMPORT_FROM, c.nameIndex(alias.Name), s.Pos)
		c.store(cmp.Or(alias.AsName, alias.Name), s.Pos)
	}
	c.emit(bc.POP_TOP, s.Pos)
}
