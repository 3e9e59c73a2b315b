package object

import "path/filepath"

var (
	moduleNameSpec         = Name("__spec__")
	moduleNameOrigin       = Name("origin")
	moduleNameHasLocation  = Name("has_location")
	moduleNameInitializing = Name("_initializing")
	moduleNameUnfinished   = Name("_uninitialized_submodules")
	moduleNameStdlibNames  = Name("stdlib_module_names")
	moduleNamePath         = Name("path")
)

//py:def module.__init__(name, doc=None)
func (m *Module) init(t *Thread, name *Str, doc Value) {
	dict := m.Dict(t)
	dict.SetStr(t, nameName, name.Value())
	for _, blank := range moduleBlanks {
		dict.SetStr(t, blank, None)
	}
	dict.SetStr(t, nameDoc, doc)
}

//py:def module.__getattribute__(name, /)
func (m *Module) getAttribute(t *Thread, name AttrName) (Value, error) {
	v, err := m.findAttr(t, name.Str)
	if v.IsNil() && err == nil {
		err = m.noAttribute(t, name.Str)
	}
	return v, err
}

// findAttr returns nil for a missing attribute, unless the module's own __getattr__ raises.
func (m *Module) findAttr(t *Thread, name *Str) (Value, error) {
	v, err := t.GenericGetAttr(m.Value(), name)
	if err == nil && !v.IsNil() || err != nil && !Matches(err, AttributeError) {
		return v, err
	}
	if m.awaitsImportSystem(t, name.String()) {
		if _, err := t.Import("_frozen_importlib"); err != nil {
			return Value{}, err
		}
		if v := m.Dict(t).GetStr(name); !v.IsNil() {
			return v, nil
		}
	}
	if name.s == "monitoring" && m.Dict(t) == t.Sys() { // made on demand, as few programs want it
		if v, err = t.ImportFrom("_imp", "_monitoring"); err == nil {
			v, err = t.Call(v)
		}
		return v, err
	}
	if fallback := m.Dict(t).GetStr(slotNames[SlotGetAttr]); !fallback.IsNil() {
		return t.Call(fallback, name.Value())
	}
	return Value{}, nil
}

// awaitsImportSystem picks the attributes that the Python half of the import system
// adds. That half starts only when it is needed.
func (m *Module) awaitsImportSystem(t *Thread, name string) bool {
	switch name {
	case "__spec__", "__loader__":
		return true
	case "meta_path", "path_hooks", "path_importer_cache":
		return m.Dict(t) == t.Sys()
	}
	return false
}

// noAttribute explains a missing attribute, with the likely cause if there is one.
func (m *Module) noAttribute(t *Thread, name *Str) error {
	module, ok := AsStr(m.Dict(t).GetStr(nameName).OrNone())
	if !ok {
		return t.Raise(AttributeError, "module has no attribute '%s'", name)
	}
	state, err := t.ModuleState(module, m.Dict(t).GetStr(moduleNameSpec).OrNone())
	const plain = "module '%[1]s' has no attribute '%[2]s'"
	switch {
	case err != nil:
		return err
	case state.ShadowsStdlib:
		return t.Raise(AttributeError, plain+" (consider renaming '%[3]s' since it has the same name as the standard library module named '%[1]s' "+
			"and the import system gives it precedence)", module, name, state.Origin)
	case state.Initializing && state.MayShadow:
		return t.Raise(AttributeError, plain+" (consider renaming '%[3]s' if it has the same name as a third-party module you intended to import)", module, name, state.Origin)
	case state.Initializing && state.Origin != "":
		return t.Raise(AttributeError, "partially initialized module '%s' from '%s' has no attribute '%s' (most likely due to a circular import)", module, state.Origin, name)
	case state.Initializing:
		return t.Raise(AttributeError, "partially initialized "+plain+" (most likely due to a circular import)", module, name)
	}
	unfinished, err := t.FindAttr(state.spec, moduleNameUnfinished)
	if !unfinished.IsNil() {
		if ok, err = t.Contains(unfinished, name.Value()); ok {
			return t.Raise(AttributeError, "cannot access submodule '%s' of module '%s' (most likely due to a circular import)", name, module)
		}
	}
	if err != nil {
		return err
	}
	return t.Raise(AttributeError, plain, module, name)
}

// ModuleState is what a module's spec tells about why a name may be missing from it.
type ModuleState struct {
	Origin        string // its file, or ""
	Initializing  bool
	MayShadow     bool // it lies beside the main script
	ShadowsStdlib bool
	spec          Value
}

// ModuleState reads the spec of the module with that name.
func (t *Thread) ModuleState(name *Str, spec Value) (state ModuleState, err error) {
	state.spec = spec
	flag := func(attribute *Str) (set bool) {
		var v Value
		if err == nil {
			v, err = t.FindAttr(spec, attribute)
		}
		if err == nil && !v.IsNil() {
			set, err = t.Truth(v)
		}
		return set
	}
	if state.Initializing = flag(moduleNameInitializing); !flag(moduleNameHasLocation) {
		return state, err
	}
	v, err := t.FindAttr(spec, moduleNameOrigin)
	origin, ok := AsStr(v.OrNone())
	if !ok {
		return state, err
	}
	state.Origin = origin.String()
	state.MayShadow = t.isBesideScript(state.Origin)
	if names := t.Sys().GetStr(moduleNameStdlibNames).OrNone(); state.MayShadow && names.Shape().Kind == KindSet {
		state.ShadowsStdlib, err = t.Contains(names, name.Value())
	}
	return state, err
}

func (t *Thread) isBesideScript(file string) bool {
	path, ok := AsList(t.Sys().GetStr(moduleNamePath).OrNone())
	if !ok || len(path.Items) == 0 {
		return false
	}
	if filepath.Base(file) == "__init__.py" {
		file = filepath.Dir(file)
	}
	first, ok := AsStr(path.Items[0])
	return ok && first.String() == filepath.Dir(file)
}

//py:def module.__repr__()
func (m *Module) repr(t *Thread) (Value, error) {
	var failure error
	// attr returns nil for what is missing, and for everything after a failure.
	attr := func(v Value, name string) (x Value) {
		if failure == nil {
			x, failure = t.FindAttr(v, t.Intern(name))
		}
		return x
	}
	name, loader, detail := attr(m.Value(), "__name__"), attr(m.Value(), "__loader__"), ""
	if spec := attr(m.Value(), "__spec__"); !spec.IsNilOrNone() {
		name, loader = nilIfNone(attr(spec, "name")), attr(spec, "loader")
		switch origin := attr(spec, "origin"); {
		case origin.IsNilOrNone():
			if path := attr(loader.OrNone(), "_path"); !path.IsNil() && loader.Type().ShortName() == "NamespaceLoader" {
				items, err := t.Collect(path)
				detail, failure = " (namespace) from "+t.SafeRepr(t.ListOf(items).Value()), err
			}
		case attr(spec, "has_location") == True:
			detail = " from " + t.SafeRepr(origin)
		default:
			text, err := t.Str(origin)
			if err != nil {
				return Value{}, err
			}
			detail = " (" + text.String() + ")"
		}
	} else if file := attr(m.Value(), "__file__"); !file.IsNil() {
		detail = " from " + t.SafeRepr(file)
	}
	if detail == "" && !loader.IsNilOrNone() {
		detail = " (" + t.SafeRepr(loader) + ")"
	}
	if name.IsNil() {
		name = ASCIIChar('?').Value()
	}
	return t.Sprintf("<module %s%s>", t.SafeRepr(name), detail), failure
}

// namespace returns m.__dict__, which a subclass may have replaced.
func (m *Module) namespace(t *Thread) (*Dict, error) {
	v, err := t.GetAttr(m.Value(), nameDict)
	if err != nil {
		return nil, err
	}
	d, ok := AsDict(v)
	if !ok {
		return nil, t.Raise(TypeError, "<module>.__dict__ is not a dictionary")
	}
	return d, nil
}

// dir lists the module's names, or calls its own __dir__.
//
//py:def module.__dir__()
func (m *Module) dir(t *Thread) (Value, error) {
	d, err := m.namespace(t)
	if err != nil {
		return Value{}, err
	}
	if own := d.GetStr(nameDir); !own.IsNil() {
		return t.Call(own)
	}
	return t.listOfKeys(d).Value(), nil
}

//py:get module.__annotations__
func (m *Module) annotations(t *Thread) (Value, error) {
	d, err := m.namespace(t)
	if err != nil {
		return Value{}, err
	}
	if d.Ref(nameAnnotations) == nil {
		d.SetStr(t, nameAnnotations, t.NewDict().Value())
	}
	return d.GetStr(nameAnnotations), nil
}

//py:set module.__annotations__
func (m *Module) setAnnotations(t *Thread, value Value) error {
	switch d, err := m.namespace(t); {
	case err != nil:
		return err
	case !value.IsNil():
		d.SetStr(t, nameAnnotations, value)
	case d.PopStr(nameAnnotations).IsNil():
		return t.RaiseArgs(AttributeError, nameAnnotations.Value())
	}
	return nil
}
