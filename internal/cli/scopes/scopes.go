// Package scopes explains where each name in a program lives, and why.
//
// The reasons come from the symbol table. The load instructions come from the
// compiled code, so they are the ones that dis shows.
package scopes

import (
	"fmt"
	"slices"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// Scope is one scope's part of a Report.
type Scope struct {
	Name  string     // co_name
	At    syntax.Pos // zero for the module
	Title string     // such as "function f (line 3)"
	Names []Name
}

// Name says what a name is in one scope.
type Name struct {
	Name  string
	Kind  string   // local, cell, free, global or built-in
	Loads []string // the instructions that read it
	Why   string
}

// Report describes a program's scopes, outer before inner.
type Report struct {
	Scopes []Scope
	Early  []EarlyRead
}

// program is a compiled module with its scopes.
type program struct {
	top       *symtable.Scope
	code      map[*symtable.Scope]*bc.Code
	importAll bool // there is a "from m import *", so any name may be global
	// assigners has, for a global, the first binding of it in a function or class.
	assigners map[string]syntax.Node
}

func load(src []byte, filename string, v bc.Version) (*program, error) {
	p := &program{code: map[*symtable.Scope]*bc.Code{}, assigners: map[string]syntax.Node{}}
	module, err := compile.Source(src, filename, compile.Options{Version: v, Observe: func(s *symtable.Scope, code *bc.Code) {
		p.top, p.code[s] = s, code
		for i, sym := range s.Symbols {
			if name := s.Names.List[i]; sym.Binding == symtable.GlobalExplicit && p.assigners[name] == nil {
				p.assigners[name] = sym.Binder
			}
		}
	}})
	if err != nil {
		return nil, err
	}
	p.importAll = slices.ContainsFunc(module.Consts, func(c bc.Const) bool {
		names, _ := c.(bc.Tuple)
		return len(names) == 1 && names[0] == "*"
	})
	return p, nil
}

// each visits s and the scopes in it that were compiled: -O and 3.7 skip some.
func (p *program) each(s *symtable.Scope, visit func(*symtable.Scope, *bc.Code, []bc.Instr)) {
	if code := p.code[s]; code != nil {
		visit(s, code, bc.Decode(code))
		for _, child := range s.Children {
			p.each(child, visit)
		}
	}
}

// List compiles a source file as a version, and returns its scopes, outer before inner.
func List(src []byte, filename string, v bc.Version) (scopes []Scope, err error) {
	p, err := load(src, filename, v)
	if err != nil {
		return nil, err
	}
	p.each(p.top, func(s *symtable.Scope, code *bc.Code, instrs []bc.Instr) {
		scopes = append(scopes, p.scope(s, code, instrs))
	})
	return scopes, nil
}

// Explain is List, and also finds the early reads.
func Explain(src []byte, filename string, v bc.Version) (report Report, err error) {
	if v != bc.V313 {
		if report.Scopes, err = List(src, filename, v); err != nil {
			return report, err
		}
	}
	// Paths are followed in 3.13's code, whose handlers are a table.
	p, err := load(src, filename, bc.V313)
	if err != nil && v != bc.V313 {
		return report, nil // the few programs that only 3.7 accepts go without
	} else if err != nil {
		return report, err
	}
	p.each(p.top, func(s *symtable.Scope, code *bc.Code, instrs []bc.Instr) {
		if v == bc.V313 {
			report.Scopes = append(report.Scopes, p.scope(s, code, instrs))
		}
		report.Early = append(report.Early, p.earlyReads(s, code, instrs)...)
	})
	slices.SortFunc(report.Early, compareReads)
	return report, nil
}

func (p *program) scope(s *symtable.Scope, code *bc.Code, instrs []bc.Instr) Scope {
	scope := Scope{Name: code.Name, Title: p.title(s), Names: p.names(s, loadsOf(code, instrs))}
	if s.Node != nil {
		scope.At = s.Node.Position()
	}
	return scope
}

func line(node syntax.Node) int32 { return node.Position().Line }

// describe names a scope in a sentence.
func (p *program) describe(s *symtable.Scope) string {
	if comp := s.Comprehension(); comp != nil {
		return comp.Kind.Description()
	}
	if s.Kind == symtable.Module {
		return "module"
	}
	name := s.Name
	if code := p.code[s]; code != nil && s.Kind != symtable.TypeParams {
		name = strings.ReplaceAll(code.QualName, ".<locals>", "")
	}
	return [...]string{
		symtable.Function: "function ", symtable.Class: "class ", symtable.TypeAlias: "type alias ",
		symtable.TypeParams: "type parameters of ", symtable.TypeVariable: "bound or default of ",
	}[s.Kind] + name
}

func (p *program) title(s *symtable.Scope) string {
	if s.Node == nil {
		return p.describe(s)
	}
	return fmt.Sprintf("%s (line %d)", p.describe(s), line(s.Node))
}

// loadsOf returns the instructions that read each name.
func loadsOf(code *bc.Code, instrs []bc.Instr) map[string][]string {
	loads, cellBase := map[string][]string{}, code.CellBase()
	last := make([]bc.Op, len(code.Locals)+len(code.Names)) // that read each variable
	for i := range instrs {
		var room [2]Access
		for _, a := range AppendAccesses(room[:0], code, cellBase, &instrs[i]) {
			if a.Effect != Reads || last[a.Variable] == a.Op {
				continue
			}
			last[a.Variable] = a.Op
			if name := a.Name(code); !slices.Contains(loads[name], a.Op.String()) {
				loads[name] = append(loads[name], a.Op.String())
			}
		}
	}
	return loads
}

func (p *program) names(s *symtable.Scope, loads map[string][]string) (names []Name) {
	users := map[string]*symtable.Scope{}
	for _, child := range slices.Backward(s.Children) {
		for _, name := range child.Sorted(symtable.Free, symtable.DefFreeClass) {
			users[name] = child
		}
	}
	for i, name := range s.Names.List {
		sym := &s.Symbols[i]
		unused := name == "__class__" && sym.Binding == symtable.GlobalImplicit && loads[name] == nil
		if strings.HasPrefix(name, ".") || unused { // the compiler's own
			continue
		}
		kind, why := p.explain(s, name, sym, users[name])
		names = append(names, Name{name, kind, loads[name], why})
	}
	return names
}

// explain says what a name is in s and why. user is an inner scope that shares it, or nil.
func (p *program) explain(s *symtable.Scope, name string, sym *symtable.Symbol, user *symtable.Scope) (kind, why string) {
	switch {
	case sym.Binding == symtable.Cell && user != nil:
		return "cell", bound(sym) + ", and used by " + p.title(user)
	case sym.Binding == symtable.Cell:
		return "cell", bound(sym) + ", and used by a function within"
	case sym.Binding == symtable.Local && (s.Kind != symtable.Module || sym.Inlined):
		return "local", bound(sym)
	case sym.Binding == symtable.Free:
		return "free", p.whyFree(s, name, sym)
	case sym.Binding == symtable.GlobalExplicit && s.Kind != symtable.Module && sym.Declarer != nil:
		return "global", fmt.Sprintf("declared global on line %d", line(sym.Declarer))
	}
	if global := p.top.Lookup(name); global != nil && global.Binder != nil && !global.Inlined {
		if s.Kind == symtable.Module {
			return "global", bound(global)
		}
		return "global", "not assigned here; in the module, " + bound(global)
	}
	switch {
	case p.assigners[name] != nil:
		return "global", fmt.Sprintf("assigned on line %d, where it is global", line(p.assigners[name]))
	case isModuleName(name):
		return "global", "set when the module is made"
	case isBuiltin(name):
		return "built-in", "not assigned here or in the module"
	case p.importAll:
		return "global", "not assigned in this file, but import * may bring it"
	}
	return "global", "not assigned in this file"
}

func (p *program) whyFree(s *symtable.Scope, name string, sym *symtable.Symbol) string {
	owner := s.Owner(name)
	if owner == nil {
		return "from a comprehension around it"
	}
	why := "belongs to " + p.title(owner)
	switch {
	case sym.Declarer != nil:
		return fmt.Sprintf("declared nonlocal on line %d; %s", line(sym.Declarer), why)
	case sym.Flags == 0:
		return "passed on to an inner scope; " + why
	}
	return "not assigned here; " + why
}

// bound says how a scope first binds a name.
func bound(sym *symtable.Symbol) string {
	how := "assigned"
	switch binder := sym.Binder.(type) {
	case *syntax.Arg:
		return "a parameter"
	case *syntax.TypeParam:
		return "a type parameter"
	case *syntax.Alias:
		how = "imported"
	case *syntax.FunctionDef, *syntax.ClassDef:
		how = "defined"
	case *syntax.ExceptHandler:
		how = "bound by except"
	case syntax.Pattern:
		how = "captured"
	case *syntax.Name:
		switch {
		case binder.Ctx == syntax.Del:
			how = "deleted"
		case sym.Inlined:
			how = "assigned in a comprehension"
		case sym.Flags&symtable.DefAnnotated != 0:
			how = "annotated or assigned"
		}
	case nil:
		return "assigned in a comprehension"
	}
	return fmt.Sprintf("%s on line %d", how, line(sym.Binder))
}
