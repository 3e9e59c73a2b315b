package symtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/syntax"
)

// MaxDepth is how deep a tree may be. A long chain of operators or of elifs is a
// deep tree, so this is far above the parser's limits on brackets and indents.
const MaxDepth = 10000

// TooDeep returns the error for a tree that is deeper than MaxDepth.
func TooDeep(filename string) *syntax.Error {
	return &syntax.Error{Class: "RecursionError", Msg: "maximum recursion depth exceeded during compilation", Filename: filename}
}

// Options says how to analyse a module.
type Options struct {
	Minor             int  // of the Python 3 release to follow
	FutureAnnotations bool // annotations are not evaluated
}

// Build analyses a module. A failure is a *syntax.Error.
func Build(mod *syntax.Module, filename string, opts Options) (*Table, error) {
	top := &Scope{Kind: Module, Name: "top"}
	b := builder{Options: opts, filename: filename, cur: top, table: &Table{Top: top, scopes: map[scopeKey]*Scope{}}}
	b.stmts(mod.Body)
	b.expr(mod.Value)
	if b.err == nil {
		b.resolve(top)
	}
	if b.err != nil {
		return nil, b.err
	}
	return b.table, nil
}

// builder makes the first pass, which notes what each scope does with each name.
type builder struct {
	Options
	filename string
	table    *Table
	cur      *Scope
	depth    int
	err      *syntax.Error // the first one

	inIterable int    // how many comprehension iterables are open
	targetOf   *Scope // the comprehension whose loop target is being visited
}

func (b *builder) fail(at syntax.Node, format string, args ...any) {
	if b.err == nil {
		b.err = syntax.ErrorAt(b.filename, at.Position(), format, args...)
	}
}

// descend counts a level of the tree, unless there is no point in going on.
func (b *builder) descend() bool {
	if b.depth >= MaxDepth && b.err == nil {
		b.err = TooDeep(b.filename)
	}
	if b.err != nil {
		return false
	}
	b.depth++
	return true
}

func (b *builder) enter(kind Kind, name string, node syntax.Node) *Scope {
	parent := b.cur
	s := &Scope{
		Kind: kind, Name: name, Node: node, Parent: parent,
		Nested: parent.Nested || parent.FunctionLike(), private: parent.private, mangleOnly: parent.mangleOnly,
	}
	if kind != Annotation {
		parent.Children = append(parent.Children, s)
		b.table.scopes[scopeKey{node, kind}] = s
	}
	b.cur = s
	return s
}

// enterLazy opens one of the scopes that type parameters and aliases make, which
// unlike functions can read the names of a class around them.
func (b *builder) enterLazy(kind Kind, name string, node syntax.Node) *Scope {
	s := b.enter(kind, name, node)
	if s.SeesClass = s.Parent.Kind == Class || s.Parent.SeesClass; s.SeesClass {
		b.note("__classdict__", Used, node)
	}
	return s
}

func (b *builder) leave() { b.cur = b.cur.Parent }

func (b *builder) note(name string, flags Flags, at syntax.Node) { b.noteIn(b.cur, name, flags, at) }

func (b *builder) noteIn(s *Scope, name string, flags Flags, at syntax.Node) {
	stored := b.cur.Mangle(name)
	sym := s.add(stored)
	switch twice := sym.Flags & flags; {
	case twice&DefParam != 0:
		b.fail(at, "duplicate argument '%s' in function definition", name)
	case twice&DefTypeParam != 0:
		b.fail(at, "duplicate type parameter '%s'", name)
	}
	sym.Flags |= flags
	if s == b.targetOf {
		if sym.Flags&(DefGlobal|DefNonlocal) != 0 {
			b.fail(at, "comprehension inner loop cannot rebind assignment expression target '%s'", name)
		}
		sym.Flags |= DefCompIter
	}
	if flags&DefBound != 0 && sym.Binder == nil {
		sym.Binder = at
	} else if flags&(DefGlobal|DefNonlocal) != 0 && sym.Declarer == nil {
		sym.Declarer = at
	}
	if flags&DefParam != 0 {
		s.Params = append(s.Params, stored)
	} else if flags&DefGlobal != 0 && s.Kind != Module {
		b.table.Top.add(stored).Flags |= DefGlobal
	}
}

func (b *builder) stmts(list []syntax.Stmt) {
	for _, s := range list {
		if b.descend() {
			b.stmt(s)
			b.depth--
		}
	}
}

func (b *builder) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.FunctionDef:
		b.function(s)
	case *syntax.ClassDef:
		b.class(s)
	case *syntax.TypeAlias:
		outer := b.cur
		b.expr(s.Name)
		if len(s.TypeParams) > 0 {
			b.enterLazy(TypeParams, s.Name.ID, s)
			b.typeParams(s.TypeParams)
		}
		b.enterLazy(TypeAlias, s.Name.ID, s)
		b.expr(s.Value)
		b.cur = outer
	case *syntax.Return:
		b.expr(s.Value)
	case *syntax.Delete:
		b.exprs(s.Targets...)
	case *syntax.Assign:
		b.exprs(s.Targets...)
		b.expr(s.Value)
	case *syntax.AugAssign:
		b.exprs(s.Target, s.Value)
	case *syntax.AnnAssign:
		b.annAssign(s)
	case *syntax.For:
		b.exprs(s.Target, s.Iter)
		b.stmts(s.Body)
		b.stmts(s.Orelse)
	case *syntax.While:
		b.expr(s.Test)
		b.stmts(s.Body)
		b.stmts(s.Orelse)
	case *syntax.If:
		b.expr(s.Test)
		b.stmts(s.Body)
		b.stmts(s.Orelse)
	case *syntax.With:
		for _, item := range s.Items {
			b.exprs(item.Context, item.Vars)
		}
		b.stmts(s.Body)
	case *syntax.Match:
		b.expr(s.Subject)
		for _, c := range s.Cases {
			b.patterns(c.Pattern)
			b.expr(c.Guard)
			b.stmts(c.Body)
		}
	case *syntax.Raise:
		b.exprs(s.Exc, s.Cause)
	case *syntax.Try:
		b.stmts(s.Body)
		for _, h := range s.Handlers {
			b.expr(h.Type)
			b.bindIfNamed(h.Name, h)
			b.stmts(h.Body)
		}
		b.stmts(s.Orelse)
		b.stmts(s.Finalbody)
	case *syntax.Assert:
		b.exprs(s.Test, s.Msg)
	case *syntax.Import:
		b.aliases(s.Names)
	case *syntax.ImportFrom:
		b.aliases(s.Names)
	case *syntax.Global:
		b.declare(s, s.Names, DefGlobal, "global")
	case *syntax.Nonlocal:
		b.declare(s, s.Names, DefNonlocal, "nonlocal")
	case *syntax.ExprStmt:
		b.expr(s.Value)
	}
}

func (b *builder) bindIfNamed(name string, at syntax.Node) {
	if name != "" {
		b.note(name, DefLocal, at)
	}
}

func (b *builder) function(s *syntax.FunctionDef) {
	outer := b.cur
	b.note(s.Name, DefLocal, s)
	b.exprs(s.Args.Defaults...)
	b.exprs(s.Args.KwDefaults...)
	b.exprs(s.Decorators...)
	if len(s.TypeParams) > 0 {
		b.enterLazy(TypeParams, s.Name, s)
		b.note(".defaults", DefParam, s)
		if slices.ContainsFunc(s.Args.KwDefaults, func(e syntax.Expr) bool { return e != nil }) {
			b.note(".kwdefaults", DefParam, s)
		}
		b.typeParams(s.TypeParams)
	}
	for _, args := range [...][]*syntax.Arg{s.Args.PosOnly, s.Args.Args, {s.Args.Vararg, s.Args.Kwarg}, s.Args.KwOnly} {
		for _, arg := range args {
			if arg != nil {
				b.annotation(arg.Annotation)
			}
		}
	}
	b.annotation(s.Returns)
	b.enter(Function, s.Name, s).Coroutine = s.Async
	b.params(s.Args)
	b.stmts(s.Body)
	b.cur = outer
}

func (b *builder) params(a *syntax.Arguments) {
	for _, args := range [...][]*syntax.Arg{a.PosOnly, a.Args, a.KwOnly, {a.Vararg, a.Kwarg}} {
		for _, arg := range args {
			if arg != nil {
				b.note(arg.Name, DefParam, arg)
			}
		}
	}
}

func (b *builder) annotation(e syntax.Expr) {
	if e != nil && b.FutureAnnotations && b.Minor >= 10 {
		b.enter(Annotation, "_annotation", e)
		defer b.leave()
	}
	b.expr(e)
}

func (b *builder) class(s *syntax.ClassDef) {
	outer := b.cur
	b.note(s.Name, DefLocal, s)
	b.exprs(s.Decorators...)
	generic := len(s.TypeParams) > 0
	if generic {
		params := b.enterLazy(TypeParams, s.Name, s)
		params.private = s.Name
		if b.Minor >= 13 {
			params.mangleOnly = new(Names)
		}
		b.note(".type_params", DefLocal|Used, s)
		b.note(".generic_base", DefLocal|Used, s)
		b.typeParams(s.TypeParams)
	}
	b.exprs(s.Bases...)
	b.keywords(s.Keywords)
	body := b.enter(Class, s.Name, s)
	body.private, body.mangleOnly = s.Name, nil
	if generic {
		b.note("__type_params__", DefLocal, s)
		b.note(".type_params", Used, s)
	}
	b.stmts(s.Body)
	b.cur = outer
}

func (b *builder) typeParams(params []*syntax.TypeParam) {
	for _, p := range params {
		if b.cur.mangleOnly != nil {
			b.cur.mangleOnly.Add(p.Name)
		}
		b.note(p.Name, DefTypeParam|DefLocal, p)
		lazily := func(e syntax.Expr, role string) {
			if e != nil {
				b.enterLazy(TypeVariable, p.Name, e).role = fmt.Sprintf("a %s %s", p.Kind, role)
				b.expr(e)
				b.leave()
			}
		}
		if _, tuple := p.Bound.(*syntax.Tuple); tuple && b.Minor >= 13 {
			lazily(p.Bound, "constraint")
		} else {
			lazily(p.Bound, "bound")
		}
		lazily(p.Default, "default")
	}
}

func (b *builder) annAssign(s *syntax.AnnAssign) {
	name, isName := s.Target.(*syntax.Name)
	switch {
	case !isName:
		b.expr(s.Target)
	case s.Simple:
		if flags := b.cur.FlagsOf(b.cur.Mangle(name.ID)); flags&DefGlobal != 0 && b.cur.Kind != Module {
			b.fail(s, "annotated name '%s' can't be global", name.ID)
		} else if flags&DefNonlocal != 0 && b.cur.Kind != Module {
			b.fail(s, "annotated name '%s' can't be nonlocal", name.ID)
		}
		b.note(name.ID, DefAnnotated|DefLocal, name)
	case s.Value != nil:
		b.note(name.ID, DefLocal, name)
	}
	b.annotation(s.Annotation)
	b.expr(s.Value)
}

func (b *builder) aliases(names []*syntax.Alias) {
	for _, alias := range names {
		name := alias.AsName
		if name == "" {
			name, _, _ = strings.Cut(alias.Name, ".")
		}
		if name != "*" {
			b.note(name, DefImport, alias)
		} else if b.cur.Kind != Module {
			b.fail(alias, "import * only allowed at module level")
		}
	}
}

func (b *builder) declare(s syntax.Stmt, names []string, flag Flags, keyword string) {
	for _, name := range names {
		switch flags := b.cur.FlagsOf(b.cur.Mangle(name)); {
		case flags&DefParam != 0:
			b.fail(s, "name '%s' is parameter and %s", name, keyword)
		case flags&Used != 0:
			b.fail(s, "name '%s' is used prior to %s declaration", name, keyword)
		case flags&DefAnnotated != 0:
			b.fail(s, "annotated name '%s' can't be %s", name, keyword)
		case flags&DefLocal != 0:
			b.fail(s, "name '%s' is assigned to before %s declaration", name, keyword)
		}
		b.note(name, flag, s)
	}
}

func (b *builder) patterns(list ...syntax.Pattern) {
	for _, p := range list {
		if !b.descend() {
			return
		}
		switch p := p.(type) {
		case *syntax.MatchValue:
			b.expr(p.Value)
		case *syntax.MatchSequence:
			b.patterns(p.Patterns...)
		case *syntax.MatchMapping:
			b.exprs(p.Keys...)
			b.patterns(p.Patterns...)
			b.bindIfNamed(p.Rest, p)
		case *syntax.MatchClass:
			b.expr(p.Cls)
			b.patterns(p.Patterns...)
			b.patterns(p.KwdPatterns...)
		case *syntax.MatchStar:
			b.bindIfNamed(p.Name, p)
		case *syntax.MatchAs:
			b.patterns(p.Pattern)
			b.bindIfNamed(p.Name, p)
		case *syntax.MatchOr:
			b.patterns(p.Patterns...)
		}
		b.depth--
	}
}
