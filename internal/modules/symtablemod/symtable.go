// Package symtablemod is the module _symtable, which shows the compiler's scopes
// to the Lib's symtable module.
package symtablemod

import (
	"slices"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// bindingShift is where a symbol's binding stands among its flags.
const bindingShift = 12

var constants = [...]oscall.Constant{
	{Name: "USE", Value: int64(symtable.Used)},
	{Name: "DEF_GLOBAL", Value: int64(symtable.DefGlobal)},
	{Name: "DEF_NONLOCAL", Value: int64(symtable.DefNonlocal)},
	{Name: "DEF_LOCAL", Value: int64(symtable.DefLocal)},
	{Name: "DEF_PARAM", Value: int64(symtable.DefParam)},
	{Name: "DEF_FREE", Value: 1 << 5}, // never set
	{Name: "DEF_FREE_CLASS", Value: int64(symtable.DefFreeClass)},
	{Name: "DEF_IMPORT", Value: int64(symtable.DefImport)},
	{Name: "DEF_BOUND", Value: int64(symtable.DefBound)},
	{Name: "DEF_ANNOT", Value: int64(symtable.DefAnnotated)},
	{Name: "DEF_COMP_ITER", Value: int64(symtable.DefCompIter)},
	{Name: "DEF_COMP_CELL", Value: int64(symtable.DefCompCell)},
	{Name: "DEF_TYPE_PARAM", Value: int64(symtable.DefTypeParam)},
	{Name: "TYPE_FUNCTION", Value: int64(symtable.Function)},
	{Name: "TYPE_CLASS", Value: int64(symtable.Class)},
	{Name: "TYPE_MODULE", Value: int64(symtable.Module)},
	{Name: "TYPE_ANNOTATION", Value: int64(symtable.Annotation)},
	{Name: "TYPE_TYPE_ALIAS", Value: int64(symtable.TypeAlias)},
	{Name: "TYPE_TYPE_PARAMETERS", Value: int64(symtable.TypeParams)},
	{Name: "TYPE_TYPE_VARIABLE", Value: int64(symtable.TypeVariable)},
	{Name: "LOCAL", Value: int64(symtable.Local)},
	{Name: "GLOBAL_EXPLICIT", Value: int64(symtable.GlobalExplicit)},
	{Name: "GLOBAL_IMPLICIT", Value: int64(symtable.GlobalImplicit)},
	{Name: "FREE", Value: int64(symtable.Free)},
	{Name: "CELL", Value: int64(symtable.Cell)},
	{Name: "SCOPE_OFF", Value: bindingShift},
	{Name: "SCOPE_MASK", Value: 15},
}

// The native half of the module symtable.
//
//py:module Module _symtable
func initModule(t *object.Thread, m *object.Module) error {
	oscall.AddConstants(t, m, constants[:])
	return nil
}

// entry is one scope.
//
//py:type EntryType symtable_entry
type entry struct {
	object.Header
	name     *object.Str  //py:field symtable_entry.name
	kind     int          //py:field symtable_entry.type
	line     int          //py:field symtable_entry.lineno
	nested   int          //py:field symtable_entry.nested
	symbols  *object.Dict //py:field symtable_entry.symbols
	params   *object.List //py:field symtable_entry.varnames
	children *object.List //py:field symtable_entry.children
}

// newEntry recurses no deeper than the analysis did, which has a limit.
func newEntry(t *object.Thread, scope *symtable.Scope) *entry {
	e := object.New[entry](t, EntryType)
	e.name, e.kind, e.symbols, e.params, e.children = t.NewStr(scope.Name), int(scope.Kind), t.NewDict(), t.NewList(), t.NewList()
	if scope.Node != nil {
		e.line = int(scope.Node.Position().Line)
	}
	if scope.Nested {
		e.nested = 1
	}
	for i, name := range scope.Names.List {
		symbol := scope.Symbols[i]
		e.symbols.SetStr(t, t.Intern(name), object.Int(int(symbol.Flags)|int(symbol.Binding)<<bindingShift))
	}
	for _, name := range scope.Params {
		e.params.Items = append(e.params.Items, t.Intern(name).Value())
	}
	for _, child := range scope.Children {
		e.children.Items = append(e.children.Items, newEntry(t, child).Value())
	}
	return e
}

//py:get symtable_entry.id
func (e *entry) id() uint64 { return e.Value().ID() }

//py:def symtable_entry.__repr__()
func (e *entry) repr(t *object.Thread) object.Value {
	return t.Sprintf("<symtable entry %s(%d), line %d>", e.name, e.id(), e.line)
}

// analyse returns the outermost scope of source.
//
//py:def symtable(source, filename, startstr, /)
func analyse(t *object.Thread, source, filename object.Value, modeName string) (*entry, error) {
	mode := slices.Index([]string{syntax.Exec: "exec", syntax.Eval: "eval", syntax.Single: "single"}, modeName)
	if mode < 0 {
		return nil, t.Raise(object.ValueError, "symtable() arg 3 must be 'exec' or 'eval' or 'single'")
	}
	table, err := builtins.Scopes(t, source, filename, syntax.Mode(mode))
	if err != nil {
		return nil, err
	}
	return newEntry(t, table.Top), nil
}
