// Package symtable decides where each name in a syntax tree lives: in a local,
// a cell, a free variable or the globals. The compiler picks opcodes from that.
//
// It takes two passes, because an inner function further down the file can turn
// a local into a cell. CPython's counterpart is Python/symtable.c.
package symtable

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/syntax"
)

// Kind says what makes a scope. The values are those of the _symtable module.
type Kind uint8

// The kinds of scope.
const (
	Function Kind = iota // also a lambda or a comprehension
	Class
	Module
	Annotation // one that is never evaluated
	TypeAlias
	TypeParams
	TypeVariable // a type parameter's bound or default
)

// Flags says what a scope does with a name. The values are CPython's.
type Flags uint16

// The bits of Flags.
const (
	DefGlobal Flags = 1 << iota
	DefLocal
	DefParam
	DefNonlocal
	Used
	_
	DefFreeClass // a class has the name too, but passes an outer one on to its methods
	DefImport
	DefAnnotated
	DefCompIter
	DefTypeParam
	DefCompCell // a cell within an inlined comprehension

	DefBound = DefLocal | DefParam | DefImport
)

// Binding says where a name lives. The values are CPython's, and 0 is for a
// name that the scope does not have.
type Binding uint8

// The places where a name can live.
const (
	Local Binding = iota + 1
	GlobalExplicit
	GlobalImplicit
	Free
	Cell
)

// Symbol is a name in one scope.
type Symbol struct {
	Flags   Flags
	Binding Binding
	// Inlined is set if the scope has the name only from an inlined comprehension.
	Inlined bool

	// The first node that binds the name, and the first that declares it global
	// or nonlocal. Each may be nil.
	Binder, Declarer syntax.Node
}

// Scope is a module, a class, a function or something that behaves as one.
type Scope struct {
	Kind     Kind
	Name     string
	Node     syntax.Node // nil for a module
	Parent   *Scope
	Children []*Scope // with those of inlined comprehensions in their place
	Inlines  []*Scope // the comprehensions inlined here

	Names   Names    // mangled, in order of first mention
	Symbols []Symbol // one for each of Names
	Params  []string

	Nested, Generator, Coroutine bool
	Inlined                      bool // a comprehension that runs in its parent's frame
	SeesClass                    bool // reads the names of the class around it
	NeedsClassCell               bool // a class whose methods use __class__
	NeedsDictCell                bool // a class that a scope with SeesClass reads

	private    string // the class whose name mangles private names here
	mangleOnly *Names // if set, only these are mangled: a class's type parameters
	role       string // what a TypeVariable scope evaluates
}

// FunctionLike reports whether the scope keeps its variables in a frame.
func (s *Scope) FunctionLike() bool {
	return s.Kind != Class && s.Kind != Module && s.Kind != Annotation
}

// Comprehension returns the scope's node if it is a comprehension, or else nil.
func (s *Scope) Comprehension() *syntax.Comp {
	if s.Kind != Function {
		return nil
	}
	comp, _ := s.Node.(*syntax.Comp)
	return comp
}

// Lookup returns the symbol for a mangled name, or nil. The pointer is good
// until the scope gains a name.
func (s *Scope) Lookup(name string) *Symbol {
	if i := s.Names.Index(name); i >= 0 {
		return &s.Symbols[i]
	}
	return nil
}

// BindingOf returns where a mangled name lives.
func (s *Scope) BindingOf(name string) Binding {
	if sym := s.Lookup(name); sym != nil {
		return sym.Binding
	}
	return 0
}

// FlagsOf returns what the scope does with a mangled name.
func (s *Scope) FlagsOf(name string) Flags {
	if sym := s.Lookup(name); sym != nil {
		return sym.Flags
	}
	return 0
}

// Sorted returns, in order, the names that have the binding or the flag.
func (s *Scope) Sorted(binding Binding, flag Flags) (names []string) {
	for i := range s.Symbols {
		if sym := &s.Symbols[i]; sym.Binding == binding || sym.Flags&flag != 0 {
			names = append(names, s.Names.List[i])
		}
	}
	slices.Sort(names)
	return names
}

func (s *Scope) add(name string) *Symbol {
	i := s.Names.Add(name)
	if i == len(s.Symbols) {
		s.Symbols = slices.Grow(s.Symbols, cap(s.Names.List)-i)[:i+1]
	}
	return &s.Symbols[i]
}

// Mangle returns name as it is stored: __x in class C is _C__x.
func (s *Scope) Mangle(name string) string {
	if s.mangleOnly != nil && s.mangleOnly.Index(name) < 0 {
		return name
	}
	return Mangle(s.private, name)
}

// Mangle returns the name under which a class keeps a name that may be private.
func Mangle(class, name string) string {
	if !strings.HasPrefix(name, "__") {
		return name
	}
	class = strings.TrimLeft(class, "_")
	if class == "" || strings.HasSuffix(name, "__") || strings.Contains(name, ".") {
		return name
	}
	return "_" + class + name
}

// Table holds the scopes of one module.
type Table struct {
	Top    *Scope
	scopes map[scopeKey]*Scope
}

type scopeKey struct {
	node syntax.Node
	kind Kind
}

// Scope returns the scope of a kind that node opens. A generic definition opens
// two, and a type parameter's bound or default is keyed by its expression.
func (t *Table) Scope(node syntax.Node, kind Kind) *Scope { return t.scopes[scopeKey{node, kind}] }
