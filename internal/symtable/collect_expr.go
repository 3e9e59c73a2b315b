package symtable

import "github.com/pitu/pitu/internal/syntax"

func (b *builder) exprs(list ...syntax.Expr) {
	for _, e := range list {
		b.expr(e)
	}
}

func (b *builder) keywords(list []*syntax.Keyword) {
	for _, k := range list {
		b.expr(k.Value)
	}
}

func (b *builder) expr(e syntax.Expr) {
	if e == nil || !b.descend() {
		return
	}
	switch e := e.(type) {
	case *syntax.Name:
		if e.Ctx != syntax.Load {
			b.note(e.ID, DefLocal, e)
			break
		}
		b.note(e.ID, Used, e)
		if e.ID == "super" && b.cur.FunctionLike() {
			b.note("__class__", Used, e)
		}
	case *syntax.Attribute:
		b.expr(e.Value)
	case *syntax.Call:
		b.expr(e.Func)
		b.exprs(e.Args...)
		b.keywords(e.Keywords)
	case *syntax.BoolOp:
		b.exprs(e.Values...)
	case *syntax.NamedExpr:
		b.namedExpr(e)
	case *syntax.BinOp:
		b.exprs(e.Left, e.Right)
	case *syntax.UnaryOp:
		b.expr(e.Operand)
	case *syntax.Lambda:
		b.refuseInClassAnnotation(e, "lambda")
		b.exprs(e.Args.Defaults...)
		b.exprs(e.Args.KwDefaults...)
		b.enter(Function, "lambda", e)
		b.params(e.Args)
		b.expr(e.Body)
		b.leave()
	case *syntax.IfExp:
		b.exprs(e.Test, e.Body, e.Orelse)
	case *syntax.Dict:
		b.exprs(e.Keys...)
		b.exprs(e.Values...)
	case *syntax.Set:
		b.exprs(e.Elts...)
	case *syntax.Comp:
		b.comprehension(e)
	case *syntax.Await:
		b.refuseInAnnotation(e, "await expression")
		b.expr(e.Value)
		b.cur.Coroutine = true
	case *syntax.Yield:
		b.yield(e, e.Value)
	case *syntax.YieldFrom:
		b.yield(e, e.Value)
	case *syntax.Compare:
		b.expr(e.Left)
		b.exprs(e.Comparators...)
	case *syntax.FormattedValue:
		b.exprs(e.Value, e.FormatSpec)
	case *syntax.JoinedStr:
		b.exprs(e.Values...)
	case *syntax.Subscript:
		b.exprs(e.Value, e.Slice)
	case *syntax.Starred:
		b.expr(e.Value)
	case *syntax.List:
		b.exprs(e.Elts...)
	case *syntax.Tuple:
		b.exprs(e.Elts...)
	case *syntax.Slice:
		b.exprs(e.Lower, e.Upper, e.Step)
	}
	b.depth--
}

func (b *builder) refuseInAnnotation(e syntax.Expr, what string) {
	where := [...]string{
		Annotation: "an annotation", TypeAlias: "a type alias", TypeParams: "the definition of a generic", TypeVariable: b.cur.role,
	}[b.cur.Kind]
	if where != "" {
		b.fail(e, "%s cannot be used within %s", what, where)
	}
}

func (b *builder) refuseInClassAnnotation(e syntax.Expr, what string) {
	if b.cur.SeesClass && b.Minor < 13 {
		b.fail(e, "Cannot use %s in annotation scope within class scope", what)
	}
}

var comprehensionNames = [...]string{
	syntax.ListComp: "listcomp", syntax.SetComp: "setcomp", syntax.DictComp: "dictcomp", syntax.GeneratorExp: "genexpr",
}

func (b *builder) yield(e, value syntax.Expr) {
	b.refuseInAnnotation(e, "yield expression")
	b.expr(value)
	b.cur.Generator = true
	if comp := b.cur.Comprehension(); comp != nil && b.Minor >= 8 {
		b.fail(e, "'yield' inside %s", comp.Kind.Description())
	}
}

func (b *builder) comprehension(e *syntax.Comp) {
	b.refuseInClassAnnotation(e, "comprehension")
	iterable := func(e syntax.Expr) {
		b.inIterable++
		b.expr(e)
		b.inIterable--
	}
	iterable(e.Generators[0].Iter) // the only part that runs outside
	s := b.enter(Function, comprehensionNames[e.Kind], e)
	b.note(".0", DefParam, e)
	for i, loop := range e.Generators {
		outer := b.targetOf
		b.targetOf = s
		b.expr(loop.Target)
		b.targetOf = outer
		if i > 0 {
			iterable(loop.Iter)
		}
		b.exprs(loop.Ifs...)
		s.Coroutine = s.Coroutine || loop.Async
	}
	if b.depth+len(e.Generators) > MaxDepth && b.err == nil { // the compiler nests the loops
		b.err = TooDeep(b.filename)
	}
	b.exprs(e.Value, e.Elt)
	b.leave()
	if e.Kind == syntax.GeneratorExp {
		s.Generator = true
	} else if s.Coroutine && b.Minor >= 11 {
		b.cur.Coroutine = true
	}
}

func (b *builder) namedExpr(e *syntax.NamedExpr) {
	b.refuseInAnnotation(e, "named expression")
	if b.inIterable > 0 {
		b.fail(e, "assignment expression cannot be used in a comprehension iterable expression")
	}
	if name, ok := e.Target.(*syntax.Name); ok && b.cur.Comprehension() != nil {
		b.bindOutsideComprehension(name)
	}
	b.exprs(e.Value, e.Target)
}

// bindOutsideComprehension gives the target of := to the scope around all the
// comprehensions that it stands in.
func (b *builder) bindOutsideComprehension(name *syntax.Name) {
	stored := b.cur.Mangle(name.ID)
	s := b.cur
	for ; s.Comprehension() != nil || s.Kind == Annotation; s = s.Parent {
		if s.FlagsOf(stored)&(DefCompIter|DefLocal) == DefCompIter|DefLocal {
			b.fail(name, "assignment expression cannot rebind comprehension iteration variable '%s'", name.ID)
		}
	}
	switch {
	case s.Kind == Module:
		b.note(name.ID, DefGlobal, name)
	case s.Kind != Function:
		b.fail(name, "assignment expression within a comprehension cannot be used %s", [...]string{
			Class: "in a class body", TypeAlias: "in a type alias", TypeParams: "within the definition of a generic", TypeVariable: "in a TypeVar bound",
		}[s.Kind])
	case s.FlagsOf(stored)&DefGlobal != 0:
		b.note(name.ID, DefGlobal, name)
		b.noteIn(s, name.ID, DefLocal, name)
	default:
		b.note(name.ID, DefNonlocal, name)
		b.noteIn(s, name.ID, DefLocal, name)
	}
}
