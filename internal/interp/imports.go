package interp

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
)

var (
	nameImport       = object.Name("__import__")
	nameName         = object.Name("__name__")
	nameFile         = object.Name("__file__")
	nameSpec         = object.Name("__spec__")
	nameAll          = object.Name("__all__")
	nameDict         = object.Name("__dict__")
	nameInitializing = object.Name("_initializing")
)

func (t *thread) importName(name *object.Str, level, fromList object.Value) (object.Value, error) {
	pc, r := t.here()
	fn := r.function()
	hook, err := t.FindItem(fn.Builtins.Value(), nameImport.Value())
	switch {
	case err != nil:
		return hook, err
	case hook.IsNil():
		return hook, t.Raise(object.ImportError, "__import__ not found")
	case hook.IsBuiltin() && object.Cast[object.Builtin](hook).Native.Name == nameImport.String() && level.IsInt():
		return t.Interp.Importer.Import(&t.Thread, name, fn.Globals, fromList, int(level.Int()))
	}
	namespace := object.None
	if form, _ := locate(pc, r); form.UsesNamespace {
		namespace = *r.at(form.Namespace)
	}
	return t.Call(hook, name.Value(), fn.Globals.Value(), namespace, fromList, level)
}

// strAttr returns an attribute if there is one and it is a str.
func (t *thread) strAttr(v object.Value, name *object.Str) (*object.Str, bool) {
	attr, _ := t.FindAttr(v, name)
	return object.AsStr(attr.OrNone())
}

func (t *thread) importFrom(module object.Value, name *object.Str) (object.Value, error) {
	if v, err := t.FindAttr(module, name); !v.IsNil() || err != nil {
		return v, err
	}
	from, where := "'<unknown module name>'", "unknown location"
	moduleName, named := t.strAttr(module, nameName)
	if named {
		// In a circular import a submodule is not yet an attribute of its package.
		if v := t.Interp.Modules.GetStr(t.NewStr(moduleName.String() + "." + name.String())); !v.IsNil() {
			return v, nil
		}
		from = t.SafeRepr(moduleName.Value())
	}
	path, located := t.strAttr(module, nameFile)
	if located {
		where = path.String()
		spec, _ := t.FindAttr(module, nameSpec)
		if busy, _ := t.FindAttr(spec.OrNone(), nameInitializing); busy == object.True {
			from = "partially initialized module " + from + " (most likely due to a circular import)"
		}
	}
	err := t.Raise(object.ImportError, "cannot import name %s from %s (%s)", t.SafeRepr(name.Value()), from, where)
	if e, ok := err.(*object.Exception); ok {
		e.SetField(object.FieldName, object.OrNone(moduleName))
		e.SetField(object.FieldPath, object.OrNone(path))
		e.SetField(object.FieldNameFrom, name.Value())
	}
	return object.Value{}, err
}

func (t *thread) importStar(module, namespace object.Value) error {
	source := "Item in %s.__all__"
	names, err := t.FindAttr(module, nameAll)
	listed := !names.IsNil()
	if !listed && err == nil {
		source = "Key in %s.__dict__"
		if names, err = t.FindAttr(module, nameDict); names.IsNil() && err == nil {
			err = t.Raise(object.ImportError, "from-import-* object has no __dict__ and no __all__")
		}
	}
	if err != nil {
		return err
	}
	items, err := t.Collect(names)
	for i := 0; i < len(items) && err == nil; i++ {
		name, ok := object.AsStr(items[i])
		if !ok {
			moduleName, err := t.GetAttr(module, nameName)
			if err != nil {
				return err
			}
			s, ok := object.AsStr(moduleName)
			if !ok {
				return t.Raise(object.TypeError, "module __name__ must be a string, not %s", moduleName.TypeName())
			}
			return t.Raise(object.TypeError, source+" must be str, not %s", s, items[i].TypeName())
		}
		if listed || !strings.HasPrefix(name.String(), "_") {
			var v object.Value
			if v, err = t.GetAttr(module, name); err == nil {
				err = t.SetItem(namespace, items[i], v)
			}
		}
	}
	return err
}
