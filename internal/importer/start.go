package importer

import (
	"embed"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/object"
)

//go:embed all:frozen
var frozen embed.FS

func frozenPath(name string) string { return "frozen/" + name + ".marshal" }

// frozenCode returns the code of a module that is embedded as bytecode.
//
//py:def get_frozen_object(name, /)
func frozenCode(t *object.Thread, name string) (*object.Code, error) {
	data, err := frozen.ReadFile(frozenPath(name))
	if err != nil {
		return nil, t.Raise(object.ImportError, "No such frozen object named '%s'", name)
	}
	code, err := marshal.ReadCode(data, bytecode.V313)
	if err != nil {
		return nil, t.Raise(object.ImportError, "Frozen object named '%s' is invalid", name)
	}
	return t.NewCode(code), nil
}

// start runs the Python half of the import system, and puts the Lib on sys.path.
func (im *Importer) start(t *object.Thread) error {
	const coreName = "_frozen_importlib"
	in := t.Interp
	// A tracer would see these frames once, at whichever import happens to come first.
	defer func(was bool) { t.InTrace = was }(t.InTrace)
	t.InTrace = true
	native, core := t.NewModule(Module.Name, nil), t.NewModule(coreName, nil)
	in.Modules.SetStr(t, t.Intern(Module.Name), native.Value())
	in.Modules.SetStr(t, t.Intern(coreName), core.Value())
	core.Set(t, "sys", in.Modules.GetStr(t.Intern("sys")))
	core.Set(t, Module.Name, native.Value())
	core.Set(t, "__builtins__", in.Builtins.Value())
	code, err := frozenCode(t, coreName)
	if err == nil {
		err = Module.Fill(t, native)
	}
	if err == nil {
		_, err = in.Engine.Eval(t, t.NewFunction(code, core.Dict(t), in.Builtins), core.Dict(t).Value())
	}
	if err == nil {
		im.findAndLoad = core.Dict(t).GetStr(t.Intern("_find_and_load"))
		_, err = t.CallMethod(core.Value(), t.Intern("_install"))
	}
	if err != nil || im.FindLibrary == nil {
		return err
	}
	library, err := im.FindLibrary()
	if im.noLibrary = err; err != nil {
		return nil
	}
	return library.install(t)
}

// install tells sys where the library is.
func (l Library) install(t *object.Thread) error {
	sys := t.Interp.Sys
	for _, pair := range [...][2]string{
		{"prefix", l.Prefix}, {"exec_prefix", l.Prefix}, {"base_prefix", l.BasePrefix}, {"base_exec_prefix", l.BasePrefix}, {"_stdlib_dir", l.Dir},
	} {
		sys.SetStr(t, t.Intern(pair[0]), t.DecodeFS(pair[1]).Value())
	}
	if _, err := t.CallMethod(sys.GetStr(t.Intern("path")).OrNone(), t.Intern("append"), t.DecodeFS(l.Dir).Value()); err != nil {
		return err
	}
	addSite, err := t.ImportFrom("_frozen_importlib_external", "_add_site_folder")
	for i := 0; i < len(l.Packages) && err == nil; i++ {
		_, err = t.Call(addSite, t.DecodeFS(l.Packages[i]).Value())
	}
	return err
}
