package compile

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/syntax"
)

func (c *compiler) setUpAnnotations(body []syntax.Stmt, at syntax.Pos) {
	if annotates(body) {
		c.emit(bc.SETUP_ANNOTATIONS, at)
	}
}

// annotates reports whether body has an annotated assignment in its own scope.
func annotates(body []syntax.Stmt) bool {
	return slices.ContainsFunc(body, func(s syntax.Stmt) bool {
		switch s := s.(type) {
		case *syntax.AnnAssign:
			return true
		case *syntax.For:
			return annotates(s.Body) || annotates(s.Orelse)
		case *syntax.While:
			return annotates(s.Body) || annotates(s.Orelse)
		case *syntax.If:
			return annotates(s.Body) || annotates(s.Orelse)
		case *syntax.With:
			return annotates(s.Body)
		case *syntax.Try:
			return annotates(s.Body) || annotates(s.Orelse) || annotates(s.Finalbody) ||
				slices.ContainsFunc(s.Handlers, func(h *syntax.ExceptHandler) bool { return annotates(h.Body) })
		case *syntax.Match:
			return slices.ContainsFunc(s.Cases, func(c *syntax.MatchCase) bool { return annotates(c.Body) })
		}
		return false
	})
}

// annotation pushes an annotation's value, or under the future import its text.
func (c *compiler) annotation(e syntax.Expr, at syntax.Pos) {
	if c.future.annotations() {
		c.loadConst(unparse(e, c.version), e.Position())
	} else {
		c.exprOrUnpacked(e, at)
	}
}

// annotations pushes a function's annotations, and returns which part that made.
func (c *compiler) annotations(s *syntax.FunctionDef) int {
	var names bc.Tuple
	add := func(name string, e syntax.Expr) {
		if e == nil {
			return
		}
		names = append(names, c.scope.Mangle(name))
		if c.version > bc.V37 {
			c.loadConst(names[len(names)-1], s.Pos)
		}
		c.annotation(e, s.Pos)
	}
	eachParam(s.Args, func(arg *syntax.Arg) { add(arg.Name, arg.Annotation) })
	add("return", s.Returns)
	switch {
	case len(names) == 0:
		return 0
	case c.version > bc.V37:
		c.emitArg(bc.BUILD_TUPLE, 2*len(names), s.Pos)
	default:
		c.loadConst(names, s.Pos)
		c.emitArg(bc.BUILD_CONST_KEY_MAP, len(names), s.Pos)
	}
	return withAnnotations
}

func (c *compiler) annAssign(s *syntax.AnnAssign) {
	if s.Value != nil {
		c.expr(s.Value)
		c.expr(s.Target)
	}
	evaluated := !c.scope.FunctionLike()
	switch target := s.Target.(type) {
	case *syntax.Name:
		c.checkTarget(target.ID, syntax.Store, s.Pos)
		if s.Simple && evaluated {
			c.annotation(s.Annotation, s.Pos)
			c.emitArg(bc.LOAD_NAME, c.names.Add("__annotations__"), s.Pos)
			c.loadConst(c.scope.Mangle(target.ID), s.Pos)
			c.emit(bc.STORE_SUBSCR, s.Pos)
		}
	case *syntax.Attribute:
		c.checkTarget(target.Attr, syntax.Store, s.Pos)
		if s.Value == nil {
			c.discard(target.Value)
		}
	case *syntax.Subscript:
		if s.Value == nil {
			c.discard(target.Value)
			c.discardIndex(target.Slice)
		}
	default:
		c.internalError("invalid node type for annotated assignment")
	}
	if !s.Simple && evaluated && (!c.future.annotations() || c.version == bc.V37) {
		c.discard(s.Annotation)
	}
}

// discard evaluates those of list that are there, only for their effects.
func (c *compiler) discard(list ...syntax.Expr) {
	for _, e := range list {
		if e != nil {
			c.expr(e)
			c.emit(bc.POP_TOP, e.Position())
		}
	}
}

func (c *compiler) discardIndex(e syntax.Expr) {
	switch index := e.(type) {
	case *syntax.Slice:
		c.discard(index.Lower, index.Upper, index.Step)
	case *syntax.Tuple:
		if c.version == bc.V37 && !hasSlice(index) {
			c.discard(e)
			return
		}
		for _, item := range index.Elts {
			c.discardIndex(item)
		}
	default:
		c.discard(e)
	}
}
