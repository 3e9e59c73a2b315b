package compile

import (
	"unicode/utf8"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// access holds the instructions that load, store and delete, by syntax.Context.
type access [3]bc.Op

// checkTarget refuses to change __debug__.
func (c *compiler) checkTarget(name string, ctx syntax.Context, at syntax.Pos) {
	if name != "__debug__" {
		return
	}
	if ctx == syntax.Store {
		c.fail(at, "cannot assign to __debug__")
	} else if ctx == syntax.Del && c.version > bc.V37 {
		c.fail(at, "cannot delete __debug__")
	}
}

func (c *compiler) load(name string, at syntax.Pos)  { c.variable(name, syntax.Load, at) }
func (c *compiler) store(name string, at syntax.Pos) { c.variable(name, syntax.Store, at) }

// variable loads, stores or deletes a name, wherever it lives.
func (c *compiler) variable(name string, ctx syntax.Context, at syntax.Pos) {
	c.checkTarget(name, ctx, at)
	scope := c.scope
	name = scope.Mangle(name)
	binding, loading := scope.BindingOf(name), ctx == syntax.Load
	inClass := scope.Kind == symtable.Class
	switch {
	case binding == symtable.Local && (scope.FunctionLike() || c.hidden[name]):
		c.emitArg(access{bc.LOAD_FAST, bc.STORE_FAST, bc.DELETE_FAST}[ctx], c.locals.Add(name), at)
	case binding == symtable.Cell || binding == symtable.Free:
		op := access{bc.LOAD_DEREF, bc.STORE_DEREF, bc.DELETE_DEREF}[ctx]
		switch {
		case loading && inClass && c.version == bc.V37:
			op = bc.LOAD_CLASSDEREF
		case loading && inClass && c.inlined == 0:
			c.emit(bc.LOAD_LOCALS, at)
			op = bc.LOAD_FROM_DICT_OR_DEREF
		case loading && scope.SeesClass:
			c.emitArg(bc.LOAD_DEREF, c.cellIndex("__classdict__", symtable.Free), at)
			op = bc.LOAD_FROM_DICT_OR_DEREF
		}
		c.emitArg(op, c.cellIndex(name, binding), at)
	case binding == symtable.GlobalImplicit && loading && scope.SeesClass:
		c.emitArg(bc.LOAD_DEREF, c.cellIndex("__classdict__", symtable.Free), at)
		c.emitArg(bc.LOAD_FROM_DICT_OR_GLOBALS, c.names.Add(name), at)
	case binding == symtable.GlobalExplicit || binding == symtable.GlobalImplicit && scope.FunctionLike() ||
		loading && inClass && c.inlined > 0:
		index := c.names.Add(name)
		if loading && c.version > bc.V37 {
			index <<= 1
		}
		c.emitArg(access{bc.LOAD_GLOBAL, bc.STORE_GLOBAL, bc.DELETE_GLOBAL}[ctx], index, at)
	default:
		c.emitArg(access{bc.LOAD_NAME, bc.STORE_NAME, bc.DELETE_NAME}[ctx], c.names.Add(name), at)
	}
}

// cellIndex numbers the cells, and after them the free variables.
func (c *compiler) cellIndex(name string, binding symtable.Binding) int {
	cell, free := c.cells.Index(name), c.frees.Index(name)
	if cell >= 0 && (binding == symtable.Cell || free < 0) {
		return cell
	}
	if free < 0 {
		c.internalError("no cell for %s in %s", name, c.code.Name)
	}
	return len(c.cells.List) + free
}

// sharedBinding returns where a name lives that an inner function shares.
func (c *compiler) sharedBinding(name string) symtable.Binding {
	if c.scope.Kind == symtable.Class && (name == "__class__" || name == "__classdict__") {
		return symtable.Cell
	}
	return c.scope.BindingOf(name)
}

func (c *compiler) nameIndex(name string) int { return c.names.Add(c.scope.Mangle(name)) }

func (c *compiler) attribute(e *syntax.Attribute) {
	if e.Ctx == syntax.Load && c.superAttribute(e, false) {
		return
	}
	if owner, ok := e.Value.(*syntax.Name); ok && e.Ctx == syntax.Store && owner.ID == "self" {
		for u := c.parent; u != nil; u = u.parent {
			if u.scope.Kind == symtable.Class {
				u.selfAttributes.Add(e.Attr)
				break
			}
		}
	}
	c.expr(e.Value)
	if e.Ctx == syntax.Store {
		c.checkTarget(e.Attr, e.Ctx, fromAttributeName(e.Pos, e))
	}
	c.accessAttribute(e, e.Ctx)
}

// accessAttribute works on an attribute of the top of the stack.
func (c *compiler) accessAttribute(e *syntax.Attribute, ctx syntax.Context) {
	index := c.nameIndex(e.Attr)
	if ctx == syntax.Load && c.version > bc.V37 {
		index <<= 1
	}
	c.emitArg(access{bc.LOAD_ATTR, bc.STORE_ATTR, bc.DELETE_ATTR}[ctx], index, fromAttributeName(e.Pos, e))
}

func (c *compiler) loadMethod(name string, at syntax.Pos) {
	if c.version == bc.V37 {
		c.emitArg(bc.LOAD_METHOD, c.nameIndex(name), at)
	} else {
		c.emitArg(bc.LOAD_ATTR, c.nameIndex(name)<<1|1, at)
	}
}

// fromAttributeName starts at where e's name does, if that is on a later line,
// so that a traceback through a chain of calls shows the link that failed.
func fromAttributeName(at syntax.Pos, e *syntax.Attribute) syntax.Pos {
	if at.Line == e.EndLine {
		return at
	}
	at.Line, at.Col = e.EndLine, e.EndCol-int32(utf8.RuneCountInString(e.Attr))
	if at.Col < 0 {
		at.Col, at.EndCol = -1, -1
	}
	if at.EndLine <= at.Line {
		at.EndLine, at.EndCol = at.Line, max(at.Col, at.EndCol)
	}
	return at
}

// superAttribute loads super().name without making the super object, if e is that.
func (c *compiler) superAttribute(e *syntax.Attribute, method bool) bool {
	call, ok := e.Value.(*syntax.Call)
	if !ok || c.version == bc.V37 {
		return false
	}
	callee, ok := call.Func.(*syntax.Name)
	if !ok || callee.ID != "super" || e.Attr == "__class__" || len(call.Keywords) > 0 ||
		c.scope.BindingOf("super") != symtable.GlobalImplicit || c.table.Top.BindingOf("super") != 0 {
		return false
	}
	flags := 0
	switch {
	case len(call.Args) == 2 && !hasStarred(call.Args):
		c.load("super", callee.Pos)
		c.exprs(call.Args)
		flags = 2
	case len(call.Args) == 0 && c.code.ArgCount > 0 && c.sharedBinding("__class__") == symtable.Free:
		c.load("super", callee.Pos)
		c.load("__class__", call.Pos)
		c.load(c.locals.List[0], call.Pos)
	default:
		return false
	}
	if method {
		flags |= 1
	}
	c.emitArg(bc.LOAD_SUPER_ATTR, c.nameIndex(e.Attr)<<2|flags, e.Pos)
	c.emit(bc.NOP, fromAttributeName(e.Pos, e))
	return true
}
