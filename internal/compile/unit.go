package compile

import (
	"slices"
	"sync"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// unit is the state for one code object.
type unit struct {
	*flow.Builder
	parent *unit
	scope  *symtable.Scope
	code   *bc.Code

	qualName string

	names, locals, cells, frees symtable.Names
	blocks                      []block

	inlined        int             // how many inlined comprehensions are open
	hidden         map[string]bool // a module's or class's comprehension variables; true while in use
	selfAttributes symtable.Names  // of a class: those that its methods assign to

	// For 3.7: the current line, and whether an instruction has been given it.
	line      int32
	lineTaken bool
}

// spareUnits holds finished units, for their memory.
var spareUnits = sync.Pool{New: func() any { return &unit{Builder: new(flow.Builder)} }}

// nowhere is the position of an instruction that takes its neighbour's.
var nowhere = syntax.Pos{Line: -1, EndLine: -1, Col: -1, EndCol: -1}

func lineOnly(line int32) syntax.Pos { return syntax.Pos{Line: line, EndLine: line} }

// enter starts the code object of a scope.
func (c *compiler) enter(scope *symtable.Scope, name string, firstLine int32) {
	u := spareUnits.Get().(*unit)
	u.parent, u.scope = c.unit, scope
	u.Reset(c.version)
	u.qualName = u.qualify(name)
	u.code = &bc.Code{Version: c.version, Filename: c.filename, Name: name, QualName: u.qualName, FirstLine: int(firstLine)}
	for _, name := range scope.Params {
		u.locals.Add(name)
	}
	for _, name := range scope.Sorted(symtable.Cell, symtable.DefCompCell) {
		u.cells.Add(name)
	}
	if scope.NeedsClassCell {
		u.cells.Add("__class__")
	}
	if scope.NeedsDictCell {
		u.cells.Add("__classdict__")
	}
	for _, name := range scope.Sorted(symtable.Free, symtable.DefFreeClass) {
		u.frees.Add(name)
	}
	c.unit = u
	if c.version > bc.V37 {
		at := lineOnly(firstLine)
		if u.parent == nil {
			at.Line = 0
		}
		c.emitArg(bc.RESUME, resumeAtStart, at)
	}
}

// qualify returns the dotted path to u from its module.
func (u *unit) qualify(name string) string {
	outer := u.parent
	if outer != nil && (outer.scope.Kind == symtable.TypeParams || outer.scope.Kind == symtable.TypeVariable) {
		outer = outer.parent
	}
	switch {
	case outer == nil || outer.parent == nil:
		return name
	case u.scope.Kind != symtable.TypeVariable && outer.scope.BindingOf(outer.scope.Mangle(name)) == symtable.GlobalExplicit:
		return name
	case outer.scope.Kind == symtable.TypeAlias || outer.scope.Kind == symtable.Function && outer.scope.Comprehension() == nil:
		return outer.qualName + ".<locals>." + name
	}
	return outer.qualName + "." + name
}

// ending says what a code object returns when it runs off its end.
type ending bool

const (
	returnNone   ending = true
	valueOnStack ending = false
)

// leave finishes the current code object, and goes back to the one around it.
func (c *compiler) leave(end ending) *bc.Code {
	u, code := c.unit, c.code
	code.Flags |= c.flags()
	if c.version == bc.V37 {
		c.finish37(end)
	} else {
		if end == returnNone {
			c.loadNone(nowhere)
		}
		c.emit(bc.RETURN_VALUE, nowhere)
		u.Assemble(code, u.layOutFrame())
	}
	code.Names = slices.Clone(u.names.List)
	if c.opts.Observe != nil {
		c.opts.Observe(u.scope, code)
	}
	c.unit = u.parent
	return code
}

// release gives up a unit that has been left.
func (u *unit) release() {
	*u = unit{Builder: u.Builder, names: u.names.Emptied(), locals: u.locals.Emptied(), blocks: u.blocks[:0]}
	spareUnits.Put(u)
}

func (c *compiler) flags() bc.Flags {
	flags, scope := c.future.flags, c.scope
	if c.version == bc.V37 {
		flags >>= 4 // 3.8 moved them up
	}
	if !scope.FunctionLike() {
		if c.awaitsAtTopLevel() && scope.Coroutine {
			flags |= bc.Coroutine
		}
		return flags
	}
	flags |= bc.Optimized | bc.NewLocals
	if scope.Nested {
		flags |= bc.Nested
	}
	switch {
	case scope.Generator && scope.Coroutine:
		flags |= bc.AsyncGenerator
	case scope.Generator:
		flags |= bc.Generator
	case scope.Coroutine:
		flags |= bc.Coroutine
	}
	return flags
}

// layOutFrame orders the variables: locals, the cells that are not also locals,
// then free variables.
func (u *unit) layOutFrame() flow.Frame {
	frame := flow.Frame{Params: len(u.scope.Params), Locals: len(u.locals.List), Cells: len(u.cells.List)}
	code := u.code
	size := frame.Locals + frame.Cells + len(u.frees.List)
	code.Locals = append(make([]string, 0, size), u.locals.List...)
	code.Kinds = make([]bc.Kind, frame.Locals, size)
	for i, name := range code.Locals {
		code.Kinds[i] = bc.Local
		if _, hidden := u.hidden[name]; hidden {
			code.Kinds[i] |= bc.Hidden
		}
	}
	add := func(name string, kind bc.Kind) {
		frame.Slots = append(frame.Slots, int32(len(code.Locals)))
		code.Locals, code.Kinds = append(code.Locals, name), append(code.Kinds, kind)
	}
	for _, name := range u.cells.List {
		if i := u.locals.Index(name); i >= 0 && code.Version > bc.V37 {
			code.Kinds[i] |= bc.Cell
			frame.Slots = append(frame.Slots, int32(i))
		} else {
			add(name, bc.Cell)
		}
	}
	for _, name := range u.frees.List {
		add(name, bc.Free)
	}
	return frame
}

func (c *compiler) awaitsAtTopLevel() bool { return c.opts.TopLevelAwait && c.parent == nil }

func (c *compiler) inAsyncDef() bool {
	def, ok := c.scope.Node.(*syntax.FunctionDef)
	return ok && def.Async && c.scope.Kind == symtable.Function
}

// mayAwait reports whether an expression here may suspend.
func (c *compiler) mayAwait() bool {
	return c.inAsyncDef() || c.scope.Comprehension() != nil || c.awaitsAtTopLevel()
}
