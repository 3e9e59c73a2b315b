package object

// Module is a namespace that import returns. It is always in dict mode.
//
//py:type ModuleType module subclass dict weak kind=KindModule new
type Module struct {
	Header
	Attrs Attrs
}

// ModuleDef is a module written in Go. tools/pygen writes it as a static table.
type ModuleDef struct {
	Name, Doc string
	Funcs     []Native
	// Init adds what is not a function. It may be nil.
	Init func(t *Thread, m *Module) error
}

var moduleBlanks = [...]*Str{Name("__doc__"), Name("__package__"), Name("__loader__"), Name("__spec__")}

// NewModule returns an empty module whose namespace is dict, or a new one if that is nil.
func (t *Thread) NewModule(name string, dict *Dict) *Module {
	m := New[Module](t, ModuleType)
	if dict != nil {
		t.SetInstanceDict(m.Value(), dict)
	}
	m.Dict(t).SetStr(t, nameName, t.Intern(name).Value())
	for _, blank := range moduleBlanks {
		m.Dict(t).SetStr(t, blank, None)
	}
	return m
}

// Fill gives a new module its contents.
func (def *ModuleDef) Fill(t *Thread, m *Module) error {
	dict := m.Dict(t)
	dict.rebuild(t, dict.Len()+len(def.Funcs)+8)
	m.SetStr(t, "__doc__", def.Doc)
	builtins := make([]Builtin, len(def.Funcs))
	for i := range def.Funcs {
		builtins[i] = Builtin{Header{&builtinFunctionTypeData.root}, &def.Funcs[i], m.Value()}
		m.Set(t, def.Funcs[i].Name, builtins[i].Value())
	}
	if def.Init == nil {
		return nil
	}
	return def.Init(t, m)
}

// CopyModule returns a module with the contents of one that belongs to no interpreter.
// Its functions become the copy's own. The caller replaces whatever else can change.
func (t *Thread) CopyModule(original *Module, dict *Dict) *Module {
	m := New[Module](t, ModuleType)
	dict.assign(t, original.AttrDict())
	t.SetInstanceDict(m.Value(), dict)
	functions := make([]Builtin, 0, dict.Len()/3)
	for i := range dict.entries {
		if v := &dict.entries[i].value; v.IsBuiltin() {
			function := *Cast[Builtin](*v)
			if function.Self == original.Value() {
				function.Self = m.Value()
			}
			functions = append(functions, function)
			*v = functions[len(functions)-1].Value()
		}
	}
	return m
}

// Dict returns the module's namespace.
func (m *Module) Dict(t *Thread) *Dict { return t.InstanceDict(m.Value()) }

// Set adds an attribute.
func (m *Module) Set(t *Thread, name string, v Value) { m.Dict(t).SetStr(t, t.Intern(name), v) }

// SetStr adds an attribute that is a str.
func (m *Module) SetStr(t *Thread, name, s string) { m.Set(t, name, t.NewStr(s).Value()) }

// AddTypes adds classes under their own names.
func (m *Module) AddTypes(t *Thread, types ...*Type) {
	for _, ty := range types {
		m.Set(t, ty.ShortName(), ty.Value())
	}
}
