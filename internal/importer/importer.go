// Package importer is the import system.
//
// Its protocol is made of classes that programs subclass and patch, so it is
// written in Python, in package stdlib. This package does in Go what every import
// statement needs: names, the look in sys.modules, "from" lists and locks. It also
// loads the modules that lie inside the interpreter, so the Python half starts only
// when a file is imported, or a program asks for a spec or for sys.meta_path.
package importer

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// Importer implements [object.Importer] for one interpreter.
type Importer struct {
	// Builtin lists the modules that are written in Go.
	Builtin []*object.ModuleDef
	// FindLibrary looks for a CPython Lib. It may be nil.
	FindLibrary func() (Library, error)

	pathComplete bool
	library      Library
	noLibrary    error          // why there is none
	starter      *object.Thread // the one that starts the Python half
	findAndLoad  object.Value   // its entry point, once it has started
	locks        map[string]*moduleLock
	awaited      map[*object.Thread]*moduleLock
	unfilled     map[*object.Module]*object.ModuleDef
}

func of(t *object.Thread) *Importer { return t.Interp.Importer.(*Importer) }

var (
	nameName     = object.Name("__name__")
	namePackage  = object.Name("__package__")
	namePath     = object.Name("__path__")
	nameSpec     = object.Name("__spec__")
	nameLoader   = object.Name("__loader__")
	nameSysPath  = object.Name("path")
	nameMetaPath = object.Name("meta_path")
	nameAll      = object.Name("__all__")
	nameParent   = object.Name("parent")
	nameModules  = object.Name("modules")
)

// Module imports the module with that absolute name.
func (im *Importer) Module(t *object.Thread, name string) (object.Value, error) {
	return im.load(t, t.NewStr(name))
}

func (im *Importer) load(t *object.Thread, name *object.Str) (object.Value, error) {
	if !im.pathComplete {
		if err := im.completePath(t); err != nil {
			return object.Value{}, err
		}
	}
	module, err := t.FindItem(loaded(t), name.Value())
	switch lock := im.locks[name.String()]; {
	case err != nil || !module.IsNilOrNone() && (lock == nil || lock.owner == t):
		return module, err
	case module.IsNone():
		module, err = im.nativeHalf(t, name.String())
	case im.unhooked(t) && (im.starter != nil || !strings.HasPrefix(name.String(), coreName)):
		module, err = im.loadOwn(t, name)
	default:
		module = object.Value{}
	}
	if err != nil || !module.IsNil() {
		return module, err
	}
	if err := im.start(t); err != nil {
		return object.Value{}, err
	}
	if im.findAndLoad.IsNil() {
		return object.Value{}, t.Raise(object.ImportError, "the import system could not start")
	}
	module, err = t.Call(im.findAndLoad, name.Value())
	hideOwnFrames(err)
	return module, err
}

// loaded returns sys.modules, which a program may have replaced.
func loaded(t *object.Thread) object.Value {
	if modules := t.Sys().GetStr(nameModules); !modules.IsNil() {
		return modules
	}
	return t.Interp.Modules.Value()
}

func isImportSystem(code *object.Code) bool {
	return strings.HasPrefix(code.Data.Filename, "<frozen importlib._bootstrap")
}

// hideOwnFrames takes the import system out of a traceback.
func hideOwnFrames(err error) {
	e, ok := err.(*object.Exception)
	if !ok {
		return
	}
	for link := &e.Traceback; *link != nil; {
		if isImportSystem((*link).Frame.Code) {
			*link = (*link).Next
		} else {
			link = &(*link).Next
		}
	}
}

// Import is __import__.
func (im *Importer) Import(t *object.Thread, name *object.Str, globals *object.Dict, fromList object.Value, level int) (object.Value, error) {
	var err error
	absolute, anchor := name, object.None
	if level > 0 {
		anchor, err = packageOf(t, globals)
	}
	if err == nil {
		absolute, err = resolveName(t, name.Value(), anchor, level)
	}
	if err != nil {
		return object.Value{}, err
	}
	module, err := im.load(t, absolute)
	if err != nil {
		return module, err
	}
	switch wanted, err := t.Truth(fromList.OrNone()); {
	case err != nil:
		return object.Value{}, err
	case wanted && module.Type() == object.ModuleType && module.OwnAttr(namePath).IsNil():
		return module, nil // without asking its __getattr__, which would raise for every statement
	case wanted:
		if path, err := t.FindAttr(module, namePath); path.IsNil() {
			return module, err
		}
		return module, im.loadSubmodules(t, module, fromList, false)
	}
	// "import a.b.c" binds a.
	dot := strings.IndexByte(name.String(), '.')
	if dot < 0 {
		return module, nil
	}
	full := absolute.String()
	return im.Module(t, full[:len(full)-len(name.String())+dot])
}

// loadSubmodules imports those of names that a package has no attribute for.
func (im *Importer) loadSubmodules(t *object.Thread, pkg, names object.Value, fromAll bool) error {
	return t.Iterate(names, func(item object.Value) error {
		name, ok := object.AsStr(item)
		if ok && name.String() == "*" {
			all, err := t.FindAttr(pkg, nameAll)
			if all.IsNil() || fromAll {
				return err
			}
			return im.loadSubmodules(t, pkg, all, true)
		}
		if ok {
			if attr, err := t.FindAttr(pkg, name); !attr.IsNil() || err != nil {
				return err
			}
		}
		pkgName, err := t.GetAttr(pkg, nameName)
		if err != nil {
			return err
		}
		prefix, err := t.Str(pkgName)
		switch {
		case err != nil:
			return err
		case !ok && fromAll:
			return t.Raise(object.TypeError, "Item in %s.__all__ must be str, not %s", prefix, item.TypeName())
		case !ok:
			return t.Raise(object.TypeError, "Item in ``from list'' must be str, not %s", item.TypeName())
		}
		full := t.NewStr(prefix.String() + "." + name.String())
		_, err = im.load(t, full)
		// That the submodule does not exist is for the statement to report.
		if object.Matches(err, object.ModuleNotFoundError) && !t.Interp.Modules.GetStr(full).IsNone() {
			if missing, ok := object.AsStr(err.(*object.Exception).Field(object.FieldName).OrNone()); ok && missing.Equal(full) {
				return nil
			}
		}
		return err
	})
}

// packageOf returns the package against which code under globals imports relatively.
func packageOf(t *object.Thread, globals *object.Dict) (object.Value, error) {
	if globals == nil {
		return object.Value{}, t.Raise(object.KeyError, "'__name__' not in globals")
	}
	pkg, spec := globals.GetStr(namePackage), globals.GetStr(nameSpec)
	if !pkg.IsNilOrNone() && pkg.Shape().Kind != object.KindStr {
		return object.Value{}, t.Raise(object.TypeError, "package must be a string")
	}
	if !spec.IsNilOrNone() {
		parent, err := t.GetAttr(spec, nameParent)
		if err != nil || pkg.IsNilOrNone() {
			return parent, err
		}
		if same, err := t.Equal(pkg, parent); same || err != nil {
			return pkg, err
		}
		return pkg, t.Warn(object.DeprecationWarning, 1, "__package__ != __spec__.parent")
	}
	if !pkg.IsNilOrNone() {
		return pkg, nil
	}
	if err := t.Warn(object.ImportWarning, 1, "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__"); err != nil {
		return object.Value{}, err
	}
	if globals.GetStr(nameName).IsNil() {
		return packageOf(t, nil)
	}
	name, ok := object.AsStr(globals.GetStr(nameName))
	if !ok {
		return object.Value{}, t.Raise(object.TypeError, "__name__ must be a string")
	}
	if globals.GetStr(namePath).IsNil() {
		name = t.NewStr(name.String()[:max(strings.LastIndexByte(name.String(), '.'), 0)])
	}
	return name.Value(), nil
}

// resolveName returns the absolute name of a module that is named from a package, so many levels up.
//
//py:def _resolve_name(name, package, level, /)
func resolveName(t *object.Thread, relative, pkg object.Value, level int) (*object.Str, error) {
	name, ok := object.AsStr(relative)
	switch {
	case !ok:
		return nil, t.Raise(object.TypeError, "module name must be str, not %s", t.SafeRepr(relative.Type().Value()))
	case level < 0:
		return nil, t.Raise(object.ValueError, "level must be >= 0")
	case level == 0 && name.Len() == 0:
		return nil, t.Raise(object.ValueError, "Empty module name")
	case level == 0:
		return name, nil
	}
	anchor, ok := object.AsStr(pkg)
	if !ok {
		return nil, t.Raise(object.TypeError, "__package__ not set to a string")
	}
	base := anchor.String()
	if base == "" {
		return nil, t.Raise(object.ImportError, "attempted relative import with no known parent package")
	}
	for ; level > 1; level-- {
		dot := strings.LastIndexByte(base, '.')
		if dot < 0 {
			return nil, t.Raise(object.ImportError, "attempted relative import beyond top-level package")
		}
		base = base[:dot]
	}
	if name.Len() > 0 {
		base += "." + name.String()
	}
	return t.NewStr(base), nil
}
