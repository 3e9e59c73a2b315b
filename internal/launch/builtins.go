package launch

import (
	"sync"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/object"
)

// originalBuiltins is made once and never written to. Copying it takes a tenth of
// the time that filling a module does.
var originalBuiltins = sync.OnceValue(func() *object.Module {
	t := object.NewInterp(interp.Engine{}, nil, nil).Main
	m := t.NewModule(builtins.Module.Name, nil)
	_ = builtins.Module.Fill(t, m) // it runs no Python code
	m.Set(t, "open", object.None)  // each interpreter shares its own with _io
	for _, v := range m.Dict(t).All() {
		if s, ok := object.AsStr(v); ok {
			s.Hash() // which is otherwise written at first use
		}
	}
	return m
})

var (
	nameOpen           = object.Name("open")
	nameDebug          = object.Name("__debug__")
	nameExceptionGroup = object.Name("ExceptionGroup")
)

func newBuiltins(t *object.Thread, withSite bool) *object.Module {
	names := t.Interp.Builtins
	m := t.CopyModule(originalBuiltins(), names)
	names.SetStr(t, nameOpen, iomod.OpenFunction(t))
	names.SetStr(t, nameDebug, object.Bool(t.Interp.Optimize == 0))
	names.SetStr(t, nameExceptionGroup, t.ExceptionGroupType().Value())
	if withSite {
		addSiteBuiltins(t, m)
	}
	return m
}
