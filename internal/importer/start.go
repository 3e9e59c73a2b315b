package importer

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/stdlib"
)

const coreName = "_frozen_importlib"

// frozenCode returns the code of a module that is embedded as bytecode.
//
//py:def get_frozen_object(name, /)
func frozenCode(t *object.Thread, name string) (*object.Code, error) {
	code, err := stdlib.Code(name)
	if err != nil {
		return nil, t.Raise(object.ImportError, "No such frozen object named '%s'", name)
	}
	return t.NewCode(code), nil
}

// completePath puts our modules and the Lib on sys.path, at the first import.
func (im *Importer) completePath(t *object.Thread) error {
	im.pathComplete = true
	awaitSpec(t.Sys())
	awaitSpec(t.Interp.Builtins)
	sys, entries := t.Sys(), []string{ownEntry}
	if im.noLibrary = ErrNoLibrary; im.FindLibrary != nil {
		im.library, im.noLibrary = im.FindLibrary()
	}
	if l := im.library; im.noLibrary == nil {
		for _, pair := range [...][2]string{
			{"prefix", l.Prefix}, {"exec_prefix", l.Prefix}, {"base_prefix", l.BasePrefix}, {"base_exec_prefix", l.BasePrefix}, {"_stdlib_dir", l.Dir},
		} {
			sys.SetStr(t, t.Intern(pair[0]), t.DecodeFS(pair[1]).Value())
		}
		entries = append(append(entries, l.Dir), l.Packages...)
	}
	for _, entry := range entries {
		if _, err := t.CallMethod(sys.GetStr(nameSysPath).OrNone(), t.Intern("append"), t.DecodeFS(entry).Value()); err != nil {
			return err
		}
	}
	return nil
}

// awaitSpec leaves a module without the attributes that the Python half will add,
// so that a look for them starts it.
func awaitSpec(globals *object.Dict) {
	globals.PopStr(nameSpec)
	globals.PopStr(nameLoader)
}

// unhooked reports whether our modules can be imported without the Python half.
func (im *Importer) unhooked(t *object.Thread) bool {
	if im.starter != nil {
		return im.starter == t && im.findAndLoad.IsNil()
	}
	return t.Sys().GetStr(nameMetaPath).IsNil() && loaded(t) == t.Interp.Modules.Value()
}

// start runs the Python half of the import system, unless that has been done.
func (im *Importer) start(t *object.Thread) error {
	if !im.findAndLoad.IsNil() {
		return nil
	}
	held, err := lockModule(t, coreName)
	if held {
		defer im.unlock(coreName)
	}
	if err != nil || im.starter != nil {
		return err
	}
	im.starter = t
	// A tracer would see these frames once, at whichever import happens to come first.
	defer func(was bool) { t.InTrace = was }(t.InTrace)
	t.InTrace = true
	core, err := im.runOwn(t, t.Intern(coreName), "")
	if err == nil {
		im.findAndLoad, err = t.CallMethod(core, t.Intern("_install"))
	}
	if err != nil {
		im.starter = nil
		t.Interp.Modules.PopStr(t.Intern(coreName))
		t.Interp.Modules.PopStr(t.Intern(coreName + "_external"))
		return err
	}
	readPth, err := t.ImportFrom(coreName+"_external", "_read_pth_files")
	for i := 0; i < len(im.library.Packages) && err == nil; i++ {
		_, err = t.Call(readPth, t.DecodeFS(im.library.Packages[i]).Value())
	}
	return err
}
