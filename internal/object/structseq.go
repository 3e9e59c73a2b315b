package object

import "slices"

// StructSeq describes a tuple with named fields, such as os.stat_result. Those
// past the first InSequence can be read only by name. A field named "" can be
// read only by index.
type StructSeq struct {
	Name, Doc  string
	Fields     []string
	InSequence int  // 0 means all of them
	Sealed     bool // programs cannot make instances
}

// structSeqTypes holds an interpreter's class for each description.
type structSeqTypes struct{ byDef map[*StructSeq]*Type }

func (def *StructSeq) visible() int {
	if def.InSequence == 0 {
		return len(def.Fields)
	}
	return def.InSequence
}

// Type returns the interpreter's class for def.
func (def *StructSeq) Type(t *Thread) *Type {
	known := State[structSeqTypes](t)
	ty := known.byDef[def]
	if ty == nil {
		if known.byDef == nil {
			known.byDef = map[*StructSeq]*Type{}
		}
		ty = def.newType(t)
		known.byDef[def] = ty
	}
	return ty
}

func (def *StructSeq) newType(t *Thread) *Type {
	dict := t.NewDictSized(len(def.Fields) + 12)
	dict.SetStr(t, t.Intern("__slots__"), EmptyTuple.Value())
	dict.SetStr(t, t.Intern("__doc__"), t.NewStr(def.Doc).Value())
	ty, err := t.NewClass(def.Name, dict, TupleType)
	if err != nil {
		panic(err) // no Python code runs in making a plain subclass of tuple
	}
	ty.Name, ty.Flags = def.Name, ty.Flags&^FlagSubclass
	set := func(name string, v Value) { t.setTypeAttr(ty, t.Intern(name), v) }
	define := func(shape *Shape, kind NativeKind, n Native) *Native {
		n.Shape, n.Kind, n.Owner = shape, kind, ty
		set(n.Name, n.Value())
		return &n
	}
	set("__slots__", Value{})
	var matchArgs []Value
	unnamed := 0
	for i, name := range def.Fields {
		if name == "" {
			unnamed++
			continue
		}
		if i < def.visible() {
			matchArgs = append(matchArgs, t.Intern(name).Value())
		}
		get := func(_ *Thread, self Value) (Value, error) { return def.Field(self, i), nil }
		define(GetSetDescriptorShape(), NativeGetSet, Native{Name: name, F1: get, F2: structSeqReadOnly})
	}
	set("n_fields", Int(len(def.Fields)))
	set("n_sequence_fields", Int(def.visible()))
	set("n_unnamed_fields", Int(unnamed))
	set("__match_args__", t.TupleOf(matchArgs).Value())
	define(WrapperDescriptorShape(), NativeMethod, Native{Name: "__repr__", F1: def.repr})
	define(MethodDescriptorShape(), NativeMethod, Native{Name: "__reduce__", F1: def.reduce})
	define(MethodDescriptorShape(), NativeMethod, Native{Name: "__replace__", VarKeywords: true, Fn: def.replace})
	construct := define(MethodDescriptorShape(), NativeNew, Native{
		Name: "__new__", Params: []string{"sequence", "dict"}, Positional: 2, Required: 1, Fn: def.construct,
	})
	set("__new__", t.NewBuiltin(construct, ty.Value()).Value())
	return ty
}

func structSeqReadOnly(t *Thread, _, _ Value) (Value, error) {
	return Value{}, t.Raise(AttributeError, "readonly attribute")
}

// New returns an instance. Fields that are nil or left out are None.
func (def *StructSeq) New(t *Thread, values ...Value) Value {
	tu, visible := New[Tuple](t, def.Type(t)), def.visible()
	all := make([]Value, len(def.Fields))
	t.Charge(len(all) * ValueSize)
	for i := range all {
		if all[i] = None; i < len(values) {
			all[i] = values[i].OrNone()
		}
	}
	if tu.Items = all[:visible:visible]; visible < len(all) {
		tu.attrs().grow().values = all
	}
	return tu.Value()
}

// Field returns a field of an instance by its number.
func (def *StructSeq) Field(self Value, i int) Value {
	if items := Cast[Tuple](self).Items; i < len(items) {
		return items[i]
	}
	return self.Header().AttrAt(i).OrNone()
}

func (def *StructSeq) construct(t *Thread, n *Native, args []Value, names *Tuple) (Value, error) {
	if def.Sealed {
		return Value{}, t.Raise(TypeError, "cannot create '%s' instances", def.Name)
	}
	var bound [3]Value
	if err := n.Bind(t, args, names, bound[:]); err != nil {
		return Value{}, err
	}
	values, err := t.CollectOr(bound[1], "constructor requires a sequence")
	if err != nil {
		return Value{}, err
	}
	if !bound[2].IsNil() && bound[2].Shape().Kind != KindDict {
		return Value{}, t.Raise(TypeError, "%s() takes a dict as second arg, if any", def.Name)
	}
	switch given, least, most := len(values), def.visible(), len(def.Fields); {
	case least == most && given != most:
		return Value{}, t.Raise(TypeError, "%s() takes a %d-sequence (%d-sequence given)", def.Name, most, given)
	case given < least:
		return Value{}, t.Raise(TypeError, "%s() takes an at least %d-sequence (%d-sequence given)", def.Name, least, given)
	case given > most:
		return Value{}, t.Raise(TypeError, "%s() takes an at most %d-sequence (%d-sequence given)", def.Name, most, given)
	}
	if !bound[2].IsNil() {
		named := Cast[Dict](bound[2])
		unused := named.Len()
		for _, name := range def.Fields[len(values):] {
			v := named.GetStr(t.Intern(name))
			if values = append(values, v); !v.IsNil() {
				unused--
			}
		}
		if unused > 0 {
			return Value{}, t.Raise(TypeError, "%s() got duplicate or unexpected field name(s)", def.Name)
		}
	}
	return def.New(t, values...), nil
}

// repr labels the items with the named fields in order, so that one without a name
// borrows that of a hidden field.
func (def *StructSeq) repr(t *Thread, self Value) (_ Value, err error) {
	out, shown := []byte(def.Name+"("), 0
	for _, name := range def.Fields {
		if name == "" || shown == def.visible() {
			continue
		}
		if shown > 0 {
			out = append(out, ", "...)
		}
		if out, err = t.AppendRepr(append(out, name+"="...), def.Field(self, shown)); err != nil {
			return Value{}, err
		}
		shown++
	}
	return t.CopyStr(append(out, ')')).Value(), nil
}

func (def *StructSeq) reduce(t *Thread, self Value) (Value, error) {
	hidden := t.NewDict()
	for i := def.visible(); i < len(def.Fields); i++ {
		hidden.SetStr(t, t.Intern(def.Fields[i]), def.Field(self, i))
	}
	return t.Reduction(self.Type().Value(), t.NewTuple(Cast[Tuple](self).Items...).Value(), hidden.Value()).Value(), nil
}

func (def *StructSeq) replace(t *Thread, _ *Native, args []Value, names *Tuple) (Value, error) {
	args, changes := SplitArgs(args, names)
	if len(args) > 1 {
		return Value{}, t.Raise(TypeError, "__replace__() takes no positional arguments")
	}
	if slices.Contains(def.Fields, "") {
		return Value{}, t.Raise(TypeError, "__replace__() is not supported for %s because it has unnamed field(s)", def.Name)
	}
	values := make([]Value, len(def.Fields))
	for i := range values {
		values[i] = def.Field(args[0], i)
	}
	var unknown []Value
	for k, v := range changes.Values {
		if i := slices.Index(def.Fields, changes.Name(k).s); i >= 0 {
			values[i] = v
		} else {
			unknown = append(unknown, changes.Name(k).Value())
		}
	}
	if unknown != nil {
		return Value{}, t.Raise(TypeError, "got unexpected field name(s): %s", t.SafeRepr(t.ListOf(unknown).Value()))
	}
	return def.New(t, values...), nil
}
