package compile

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

var comprehensions = [...]struct {
	name       string
	build, add bc.Op
}{
	syntax.ListComp:     {"<listcomp>", bc.BUILD_LIST, bc.LIST_APPEND},
	syntax.SetComp:      {"<setcomp>", bc.BUILD_SET, bc.SET_ADD},
	syntax.DictComp:     {"<dictcomp>", bc.BUILD_MAP, bc.MAP_ADD},
	syntax.GeneratorExp: {name: "<genexpr>"},
}

func (c *compiler) comprehension(e *syntax.Comp) {
	scope, kind, lazy := c.table.Scope(e, symtable.Function), comprehensions[e.Kind], e.Kind == syntax.GeneratorExp
	awaited := scope.Coroutine && !lazy
	if awaited && (!c.mayAwait() || c.version == bc.V37 && !c.scope.Coroutine) {
		c.fail(e.Pos, "asynchronous comprehension outside of an asynchronous function")
	}
	if scope.Inlined {
		c.iterate(e, 0)
		restore := c.isolate(scope, e.Pos)
		c.emit(kind.build, e.Pos)
		c.sink(2, e.Pos)
		c.loop(e, 0, 0)
		restore()
		return
	}
	c.enter(scope, kind.name, e.Line)
	c.code.ArgCount = 1
	if !lazy {
		c.emit(kind.build, e.Pos)
	}
	c.emitArg(bc.LOAD_FAST, 0, e.Pos)
	c.loop(e, 0, 0)
	if lazy {
		c.catchStopIteration()
	} else {
		c.emit(bc.RETURN_VALUE, e.Pos)
	}
	c.makeFunction(0, e.Pos)
	c.iterate(e, 0)
	c.callWithOne(e.Pos)
	if awaited {
		c.await(awaitExpression, e.Pos)
	}
}

// iterate pushes the iterator of a comprehension's loop number i.
func (c *compiler) iterate(e *syntax.Comp, i int) {
	loop := e.Generators[i]
	c.expr(loop.Iter)
	op, at := bc.GET_ITER, e.Pos
	if loop.Async {
		op = bc.GET_AITER
	}
	c.emit(op, c.since313(loop.Iter.Position(), at))
}

// soleItem returns x for "[x]" or "(x,)", over which a loop is only an assignment.
func soleItem(e syntax.Expr) syntax.Expr {
	var elts []syntax.Expr
	switch e := e.(type) {
	case *syntax.List:
		elts = e.Elts
	case *syntax.Tuple:
		elts = e.Elts
	}
	if len(elts) != 1 || isStarred(elts[0]) {
		return nil
	}
	return elts[0]
}

// loop emits loop number i and all within it. There are depth iterators on the
// stack already, or for the first loop only its own.
func (c *compiler) loop(e *syntax.Comp, i, depth int) {
	if c.version == bc.V37 {
		c.loop37(e, i)
		return
	}
	loop, next := e.Generators[i], c.NewLabel()
	if item := soleItem(loop.Iter); i > 0 && item != nil && !loop.Async {
		c.expr(item)
		c.expr(loop.Target)
		c.loopBody(e, i, depth, next)
		return
	}
	if i > 0 {
		c.iterate(e, i)
	}
	start, done := c.here(), c.NewLabel()
	if loop.Async {
		c.push(block{kind: inertBlock}, e.Pos)
		c.awaitNext(done, e.Pos)
	} else {
		c.jump(bc.FOR_ITER, done, c.since313(loop.Iter.Position(), e.Pos))
	}
	c.expr(loop.Target)
	c.jump(bc.JUMP, start, c.loopBody(e, i, depth+1, next))
	c.Bind(done)
	if loop.Async {
		c.pop()
		c.emit(bc.END_ASYNC_FOR, e.Pos)
	} else {
		c.endFor()
	}
}

// loopBody emits the conditions of loop number i and what they guard, then binds
// next. It returns the position for the jump back.
func (c *compiler) loopBody(e *syntax.Comp, i, depth int, next flow.Label) syntax.Pos {
	for _, test := range e.Generators[i].Ifs {
		c.jumpIf(test, false, next)
	}
	at := e.Elt.Position()
	switch {
	case i+1 < len(e.Generators):
		c.loop(e, i+1, depth)
	case e.Kind == syntax.GeneratorExp:
		c.expr(e.Elt)
		c.yield(at)
		c.emit(bc.POP_TOP, at)
	case e.Kind == syntax.DictComp:
		first, second := e.Elt, e.Value
		if c.version == bc.V37 {
			first, second = second, first
		}
		c.expr(first)
		c.expr(second)
		at.EndLine, at.EndCol = e.Value.Position().EndLine, e.Value.Position().EndCol
		c.emitArg(bc.MAP_ADD, depth+1, at)
	default:
		c.expr(e.Elt)
		c.emitArg(comprehensions[e.Kind].add, depth+1, at)
	}
	c.Bind(next)
	return at
}

// isolate lets an inlined comprehension use the frame without disturbing it: the
// variables that it binds are put aside on the stack, under its iterator. The
// returned function emits the code that brings them back.
func (c *compiler) isolate(comp *symtable.Scope, at syntax.Pos) (restore func()) {
	type shadow struct {
		symbol *symtable.Symbol
		outer  symtable.Symbol
	}
	var (
		shadows []shadow
		saved   []int
		hidden  []string
	)
	inClass := c.scope.Kind == symtable.Class && c.inlined == 0
	c.inlined++
	for i, name := range comp.Names.List {
		inner, symbol := comp.Symbols[i], c.scope.Lookup(name)
		if inClass && name == "__class__" && inner.Binding == symtable.GlobalImplicit {
			continue // it was free, but symtable has made it the class's own global
		}
		binds := inner.Flags&(symtable.DefLocal|symtable.DefNonlocal) == symtable.DefLocal || inClass
		var outer symtable.Binding
		if symbol != nil {
			outer = symbol.Binding
			// A cell that shadows a free variable uses its slot.
			differs := inner.Binding != outer && (inner.Binding != symtable.Cell || outer != symtable.Free)
			if c.version == bc.V312 && binds && differs || c.version > bc.V312 && (inClass || differs && inner.Binding != symtable.Free) {
				shadows = append(shadows, shadow{symbol, *symbol})
				*symbol = inner
			}
		}
		if !binds {
			continue
		}
		if !c.scope.FunctionLike() && !c.hidden[name] {
			if c.hidden == nil {
				c.hidden = map[string]bool{}
			}
			c.hidden[name] = true
			hidden = append(hidden, name)
		}
		saved = append(saved, c.locals.Add(name))
		c.emitArg(bc.LOAD_FAST_AND_CLEAR, saved[len(saved)-1], at)
		if inner.Binding == symtable.Cell {
			if outer != symtable.Free {
				outer = symtable.Cell
			}
			c.emitArg(bc.MAKE_CELL, c.cellIndex(name, outer), at)
		}
	}
	failed := c.NewLabel()
	if len(saved) > 0 {
		c.emitArg(bc.SWAP, len(saved)+1, at)
		c.jump(bc.SETUP_FINALLY, failed, at)
	}
	return func() {
		c.inlined--
		if len(saved) > 0 {
			c.restoreLocals(saved, failed, at)
		}
		for _, s := range shadows {
			*s.symbol = s.outer
		}
		for _, name := range hidden {
			c.hidden[name] = false
		}
	}
}

// restoreLocals ends an inlined comprehension, both with a result and with an exception.
func (c *compiler) restoreLocals(saved []int, failed flow.Label, at syntax.Pos) {
	putBack := func() {
		c.emitArg(bc.SWAP, len(saved)+1, at)
		for _, local := range slices.Backward(saved) {
			c.emitArg(bc.STORE_FAST_MAYBE_NULL, local, at)
		}
	}
	end := c.NewLabel()
	c.emit(bc.POP_BLOCK, nowhere)
	c.skipTo(end)
	c.Bind(failed)
	c.sink(2, nowhere)
	c.emit(bc.POP_TOP, nowhere)
	putBack()
	c.emit(bc.RERAISE, nowhere)
	c.Bind(end)
	putBack()
}
