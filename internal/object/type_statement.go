package object

import "slices"

// BuildClass is builtins.__build_class__: it runs a class statement.
func (t *Thread) BuildClass(args []Value, kw Kwargs) (Value, error) {
	if len(args) < 2 {
		return Value{}, t.Raise(TypeError, "__build_class__: not enough arguments")
	}
	body, ok := As[Function](args[0], FunctionType)
	if !ok {
		return Value{}, t.Raise(TypeError, "__build_class__: func must be a function")
	}
	name := args[1]
	if name.Shape().Kind != KindStr {
		return Value{}, t.Raise(TypeError, "__build_class__: name is not a string")
	}
	written := t.NewTuple(args[2:]...)
	bases, err := t.resolveBases(written)
	if err != nil {
		return Value{}, err
	}
	defer t.Unpin(t.Pin(bases.Value()))
	meta, kw, err := t.chooseMetaclass(bases, kw)
	if err != nil {
		return Value{}, err
	}
	namespace, err := t.prepareNamespace(meta, name, bases, kw)
	if err != nil {
		return Value{}, err
	}
	t.Pin(namespace)
	result, err := t.Interp.Engine.Eval(t, body, namespace)
	if err == nil && bases != written {
		err = t.SetItem(namespace, nameOrigBases.Value(), written.Value())
	}
	if err != nil {
		return Value{}, err
	}
	cls, err := t.CallKw(meta, []Value{name, bases.Value(), namespace}, kw)
	cell, hasCell := As[Cell](result, CellType)
	switch {
	case err != nil || !hasCell || cls.Shape().Kind != KindType || cell.Contents == cls:
		return cls, err
	case cell.Contents.IsNil():
		return Value{}, t.Raise(RuntimeError, "__class__ not set defining %s as %s. Was __classcell__ propagated to type.__new__?", t.SafeRepr(name), t.SafeRepr(cls))
	}
	return Value{}, t.Raise(TypeError, "__class__ set to %s defining %s as %s", t.SafeRepr(cell.Contents), t.SafeRepr(name), t.SafeRepr(cls))
}

// resolveBases applies __mro_entries__, and returns bases itself if none has it.
func (t *Thread) resolveBases(bases *Tuple) (*Tuple, error) {
	resolved, changed := make([]Value, 0, 4), false
	for _, base := range bases.Items {
		var entries Value
		if base.Shape().Kind != KindType {
			method, err := t.FindAttr(base, nameMROEntries)
			if !method.IsNil() {
				entries, err = t.Call(method, bases.Value())
			}
			if err != nil {
				return nil, err
			}
		}
		if entries.IsNil() {
			resolved = append(resolved, base)
		} else if tu, ok := AsTuple(entries); ok {
			resolved, changed = append(resolved, tu.Items...), true
		} else {
			return nil, t.Raise(TypeError, "__mro_entries__ must return a tuple")
		}
	}
	if changed {
		return t.NewTuple(resolved...), nil
	}
	return bases, nil
}

// chooseMetaclass also returns the keywords other than "metaclass".
func (t *Thread) chooseMetaclass(bases *Tuple, kw Kwargs) (Value, Kwargs, error) {
	meta := TypeType.Value()
	if len(bases.Items) > 0 {
		meta = bases.Items[0].Type().Value()
	}
	for i, v := range kw.Values {
		if kw.Name(i).String() == "metaclass" {
			meta = v
			if kw.Len() == 1 {
				kw = Kwargs{}
			} else {
				kw = Kwargs{t.TupleOf(slices.Delete(slices.Clone(kw.Names.Items), i, i+1)), slices.Delete(slices.Clone(kw.Values), i, i+1)}
			}
			break
		}
	}
	if cls, ok := AsType(meta); ok {
		winner, err := t.mostDerivedMetaclass(cls, bases)
		return OrNone(winner), kw, err
	}
	return meta, kw, nil
}

func (t *Thread) prepareNamespace(meta, name Value, bases *Tuple, kw Kwargs) (Value, error) {
	if meta == TypeType.Value() {
		return typePrepare(t, TypeType).Value(), nil
	}
	prepare, err := t.FindAttr(meta, namePrepare)
	if prepare.IsNil() {
		return t.NewDict().Value(), err
	}
	namespace, err := t.CallKw(prepare, []Value{name, bases.Value()}, kw)
	if err == nil && t.Special(namespace.Type(), SlotGetItem).IsNil() {
		metaName := "<metaclass>"
		if cls, ok := AsType(meta); ok {
			metaName = cls.Name
		}
		err = t.Raise(TypeError, "%s.__prepare__() must return a mapping, not %s", metaName, namespace.TypeName())
	}
	return namespace, err
}
