// Package fold replaces operations on constants in a syntax tree with their results.
//
// It folds exactly what CPython does, with the same limits on the size of a
// result. An operation that would raise is left for run time.
package fold

import (
	"slices"

	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// Options says how to fold.
type Options struct {
	Minor           int  // of the Python 3 release to follow
	Debug           bool // the value of __debug__
	SkipAnnotations bool // they will be kept as text
}

// Module folds a tree in place. It reports false if that is deeper than symtable.MaxDepth.
func Module(mod *syntax.Module, opts Options) bool {
	f := folder{Options: opts}
	if mod.Mode == syntax.Exec {
		f.body(mod.Body)
	} else {
		f.stmts(mod.Body)
	}
	f.expr(&mod.Value)
	return !f.tooDeep
}

// Docstring returns the string with which body starts, or nil.
func Docstring(body []syntax.Stmt) *syntax.Constant {
	if len(body) == 0 {
		return nil
	}
	if s, ok := body[0].(*syntax.ExprStmt); ok {
		if _, ok := valueOf(s.Value).(string); ok {
			return s.Value.(*syntax.Constant)
		}
	}
	return nil
}

// Constants returns the values of list, if all its items are constants.
func Constants(list []syntax.Expr) (syntax.TupleValue, bool) {
	for _, e := range list {
		if valueOf(e) == nil {
			return nil, false
		}
	}
	values := make(syntax.TupleValue, len(list))
	for i, e := range list {
		values[i] = valueOf(e)
	}
	return values, true
}

// valueOf returns e's value if it is a constant, or else nil.
func valueOf(e syntax.Expr) any {
	if constant, ok := e.(*syntax.Constant); ok {
		return constant.Value
	}
	return nil
}

type folder struct {
	Options
	depth   int
	tooDeep bool
}

func (f *folder) descend() bool {
	if f.depth >= symtable.MaxDepth {
		f.tooDeep = true
		return false
	}
	f.depth++
	return true
}

// body folds statements that may have a docstring, without making one.
func (f *folder) body(list []syntax.Stmt) {
	had := Docstring(list) != nil
	f.stmts(list)
	if made := Docstring(list); made != nil && !had {
		s := list[0].(*syntax.ExprStmt)
		s.Value = &syntax.JoinedStr{Pos: s.Pos, Values: []syntax.Expr{made}}
	}
}

func (f *folder) stmts(lists ...[]syntax.Stmt) {
	if !f.descend() {
		return
	}
	for _, list := range lists {
		for _, s := range list {
			f.stmt(s)
		}
	}
	f.depth--
}

func (f *folder) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.FunctionDef:
		f.arguments(s.Args)
		f.annotation(&s.Returns)
		f.exprs(s.Decorators)
		f.typeParams(s.TypeParams)
		f.body(s.Body)
	case *syntax.ClassDef:
		f.exprs(s.Bases)
		f.keywords(s.Keywords)
		f.exprs(s.Decorators)
		f.typeParams(s.TypeParams)
		f.body(s.Body)
	case *syntax.TypeAlias:
		f.typeParams(s.TypeParams)
		f.expr(&s.Value)
	case *syntax.Return:
		f.expr(&s.Value)
	case *syntax.Delete:
		f.exprs(s.Targets)
	case *syntax.Assign:
		f.exprs(s.Targets)
		f.expr(&s.Value)
	case *syntax.AugAssign:
		f.each(&s.Target, &s.Value)
	case *syntax.AnnAssign:
		f.each(&s.Target, &s.Value)
		f.annotation(&s.Annotation)
	case *syntax.For:
		if f.each(&s.Target, &s.Iter); !s.Async {
			f.freeze(&s.Iter)
		}
		f.stmts(s.Body, s.Orelse)
	case *syntax.While:
		f.expr(&s.Test)
		f.stmts(s.Body, s.Orelse)
	case *syntax.If:
		f.expr(&s.Test)
		f.stmts(s.Body, s.Orelse)
	case *syntax.With:
		for _, item := range s.Items {
			f.each(&item.Context, &item.Vars)
		}
		f.stmts(s.Body)
	case *syntax.Match:
		f.expr(&s.Subject)
		for _, clause := range s.Cases {
			f.patterns(clause.Pattern)
			f.expr(&clause.Guard)
			f.stmts(clause.Body)
		}
	case *syntax.Raise:
		f.each(&s.Exc, &s.Cause)
	case *syntax.Try:
		f.stmts(s.Body, s.Orelse, s.Finalbody)
		for _, h := range s.Handlers {
			f.expr(&h.Type)
			f.stmts(h.Body)
		}
	case *syntax.Assert:
		f.each(&s.Test, &s.Msg)
	case *syntax.ExprStmt:
		f.expr(&s.Value)
	}
}

func (f *folder) patterns(list ...syntax.Pattern) {
	if !f.descend() {
		return
	}
	for _, p := range list {
		switch p := p.(type) {
		case *syntax.MatchValue:
			f.expr(&p.Value)
		case *syntax.MatchSequence:
			f.patterns(p.Patterns...)
		case *syntax.MatchMapping:
			f.exprs(p.Keys)
			f.patterns(p.Patterns...)
		case *syntax.MatchClass:
			f.patterns(p.Patterns...)
			f.patterns(p.KwdPatterns...)
		case *syntax.MatchAs:
			f.patterns(p.Pattern)
		case *syntax.MatchOr:
			f.patterns(p.Patterns...)
		}
	}
	f.depth--
}

func (f *folder) annotation(e *syntax.Expr) {
	if !f.SkipAnnotations || f.Minor < 8 {
		f.expr(e)
	}
}

func (f *folder) arguments(a *syntax.Arguments) {
	for _, args := range [...][]*syntax.Arg{a.PosOnly, a.Args, a.KwOnly, {a.Vararg, a.Kwarg}} {
		for _, arg := range args {
			if arg != nil {
				f.annotation(&arg.Annotation)
			}
		}
	}
	f.exprs(a.Defaults)
	f.exprs(a.KwDefaults)
}

func (f *folder) typeParams(params []*syntax.TypeParam) {
	for _, p := range params {
		f.each(&p.Bound, &p.Default)
	}
}

func (f *folder) keywords(list []*syntax.Keyword) {
	for _, k := range list {
		f.expr(&k.Value)
	}
}

func (f *folder) exprs(list []syntax.Expr) {
	for i := range list {
		f.expr(&list[i])
	}
}

func (f *folder) each(slots ...*syntax.Expr) {
	for _, slot := range slots {
		f.expr(slot)
	}
}

// replace puts a constant in an expression's place, unless value is nil.
func replace(slot *syntax.Expr, value any) {
	if value != nil {
		*slot = &syntax.Constant{Pos: (*slot).Position(), Value: value}
	}
}

func (f *folder) expr(slot *syntax.Expr) {
	if *slot == nil || !f.descend() {
		return
	}
	switch e := (*slot).(type) {
	case *syntax.Name:
		if e.ID == "__debug__" && e.Ctx == syntax.Load {
			replace(slot, f.Debug)
		}
	case *syntax.Attribute:
		f.expr(&e.Value)
	case *syntax.Call:
		f.expr(&e.Func)
		f.exprs(e.Args)
		f.keywords(e.Keywords)
	case *syntax.BoolOp:
		f.exprs(e.Values)
	case *syntax.NamedExpr:
		f.expr(&e.Value)
	case *syntax.BinOp:
		f.each(&e.Left, &e.Right)
		if left, right := valueOf(e.Left), valueOf(e.Right); left != nil && right != nil {
			replace(slot, binary(e.Op, left, right))
		} else if e.Op == syntax.Mod && f.Minor >= 11 {
			*slot = percentToFString(e)
		}
	case *syntax.UnaryOp:
		f.expr(&e.Operand)
		foldUnary(slot, e)
	case *syntax.Lambda:
		f.arguments(e.Args)
		f.expr(&e.Body)
	case *syntax.IfExp:
		f.each(&e.Test, &e.Body, &e.Orelse)
	case *syntax.Dict:
		f.exprs(e.Keys)
		f.exprs(e.Values)
	case *syntax.Set:
		f.exprs(e.Elts)
	case *syntax.Comp:
		f.each(&e.Elt, &e.Value)
		for _, loop := range e.Generators {
			f.each(&loop.Target, &loop.Iter)
			f.exprs(loop.Ifs)
			f.freeze(&loop.Iter)
		}
	case *syntax.Await:
		f.expr(&e.Value)
	case *syntax.Yield:
		f.expr(&e.Value)
	case *syntax.YieldFrom:
		f.expr(&e.Value)
	case *syntax.Compare:
		f.expr(&e.Left)
		f.exprs(e.Comparators)
		if last := len(e.Ops) - 1; e.Ops[last] == syntax.In || e.Ops[last] == syntax.NotIn {
			f.freeze(&e.Comparators[last])
		}
	case *syntax.FormattedValue:
		f.each(&e.Value, &e.FormatSpec)
	case *syntax.JoinedStr:
		f.exprs(e.Values)
	case *syntax.Subscript:
		f.each(&e.Value, &e.Slice)
		if e.Ctx == syntax.Load {
			replace(slot, item(valueOf(e.Value), valueOf(e.Slice)))
		}
	case *syntax.Starred:
		f.expr(&e.Value)
	case *syntax.List:
		f.exprs(e.Elts)
	case *syntax.Tuple:
		f.exprs(e.Elts)
		if values, ok := Constants(e.Elts); ok && e.Ctx == syntax.Load {
			replace(slot, values)
		}
	case *syntax.Slice:
		f.each(&e.Lower, &e.Upper, &e.Step)
	}
	f.depth--
}

func foldUnary(slot *syntax.Expr, e *syntax.UnaryOp) {
	if value := valueOf(e.Operand); value != nil {
		replace(slot, unary(e.Op, value))
		return
	}
	// Only identity and membership have true opposites: a class may define == and != apart.
	test, ok := e.Operand.(*syntax.Compare)
	if !ok || e.Op != syntax.Not || len(test.Ops) > 1 || test.Ops[0] < syntax.Is {
		return
	}
	test.Ops[0] = [...]syntax.CmpOperator{
		syntax.Is: syntax.IsNot, syntax.IsNot: syntax.Is, syntax.In: syntax.NotIn, syntax.NotIn: syntax.In,
	}[test.Ops[0]]
	*slot = test
}

// freeze makes a list or set that is only looped over or searched immutable.
func (f *folder) freeze(slot *syntax.Expr) {
	switch e := (*slot).(type) {
	case *syntax.List:
		if values, ok := Constants(e.Elts); ok {
			replace(slot, values)
		} else if f.Minor >= 8 && !slices.ContainsFunc(e.Elts, isStarred) {
			*slot = &syntax.Tuple{Pos: e.Pos, Elts: e.Elts}
		}
	case *syntax.Set:
		if values, ok := Constants(e.Elts); ok {
			replace(slot, FrozenSet(values))
		}
	}
}

func isStarred(e syntax.Expr) bool {
	_, ok := e.(*syntax.Starred)
	return ok
}
