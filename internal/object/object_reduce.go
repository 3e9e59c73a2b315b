package object

var (
	nameReduce       = Name("__reduce__")
	nameGetState     = Name("__getstate__")
	nameGetNewArgs   = Name("__getnewargs__")
	nameGetNewArgsEx = Name("__getnewargs_ex__")
	nameSlotNames    = Name("__slotnames__")
	reduceNameItems  = Name("items")
)

// objectReduce tells pickle how to rebuild the object.
//
//py:def object.__reduce__()
func objectReduce(t *Thread, self Value) (Value, error) {
	return t.callCopyreg("_reduce_ex", self, Int(0))
}

func (t *Thread) callCopyreg(name string, args ...Value) (Value, error) {
	fn, err := t.ImportFrom("copyreg", name)
	if err != nil {
		return Value{}, err
	}
	return t.Call(fn, args...)
}

// objectReduceEx tells pickle how to rebuild the object under a protocol.
//
//py:def object.__reduce_ex__(protocol, /)
func objectReduceEx(t *Thread, self Value, protocol int) (Value, error) {
	switch {
	case t.Lookup(self.Type(), nameReduce) != t.Lookup(ObjectType, nameReduce):
		return t.CallMethod(self, nameReduce)
	case protocol < 2:
		return t.callCopyreg("_reduce_ex", self, Int(protocol))
	}
	cls := self.Type()
	if static := cls.staticBase(); static.Layout != ObjectType.Layout && t.Inherits(static, ObjectType, SlotNew) {
		return Value{}, t.Raise(TypeError, "cannot pickle '%s' object", cls.Name)
	}
	args, kwargs, err := t.newArguments(self)
	if err != nil {
		return Value{}, err
	}
	maker, makerArgs := "__newobj__", []Value{cls.Value()}
	if kwargs != nil && kwargs.Len() > 0 {
		maker, makerArgs = "__newobj_ex__", append(makerArgs, args.Value(), kwargs.Value())
	} else if args != nil {
		makerArgs = append(makerArgs, args.Items...)
	}
	result := t.NewTuple(None, t.TupleOf(makerArgs).Value(), None, None, None)
	defer t.Unpin(t.Pin(result.Value()))
	if result.Items[0], err = t.ImportFrom("copyreg", maker); err != nil {
		return Value{}, err
	}
	kind := self.Shape().Kind
	if result.Items[2], err = t.pickleState(self, args == nil && kind != KindList && kind != KindDict); err != nil {
		return Value{}, err
	}
	switch kind {
	case KindList:
		result.Items[3], err = t.Iter(self)
	case KindDict:
		var items Value
		if items, err = t.CallMethod(self, reduceNameItems); err == nil {
			result.Items[4], err = t.Iter(items)
		}
	}
	return result.Value(), err
}

// newArguments asks v what to pass to __new__. Either result may be nil.
func (t *Thread) newArguments(v Value) (*Tuple, *Dict, error) {
	result, err := t.callSpecialIfAny(v, nameGetNewArgsEx)
	if err != nil {
		return nil, nil, err
	}
	if result.IsNil() {
		if result, err = t.callSpecialIfAny(v, nameGetNewArgs); result.IsNil() || err != nil {
			return nil, nil, err
		}
		args, ok := AsTuple(result)
		if !ok {
			err = t.Raise(TypeError, "__getnewargs__ should return a tuple, not '%s'", result.TypeName())
		}
		return args, nil, err
	}
	pair, ok := AsTuple(result)
	if !ok {
		return nil, nil, t.Raise(TypeError, "__getnewargs_ex__ should return a tuple, not '%s'", result.TypeName())
	}
	if len(pair.Items) != 2 {
		return nil, nil, t.Raise(ValueError, "__getnewargs_ex__ should return a tuple of len 2, not %d", len(pair.Items))
	}
	args, ok := AsTuple(pair.Items[0])
	if !ok {
		return nil, nil, t.Raise(TypeError, "first item of the tuple returned by __getnewargs_ex__ must be a tuple, not '%s'", pair.Items[0].TypeName())
	}
	kwargs, ok := AsDict(pair.Items[1])
	if !ok {
		return nil, nil, t.Raise(TypeError, "second item of the tuple returned by __getnewargs_ex__ must be a dict, not '%s'", pair.Items[1].TypeName())
	}
	return args, kwargs, nil
}

// callSpecialIfAny calls a method of v's type, and returns nil if it has none.
func (t *Thread) callSpecialIfAny(v Value, name *Str, args ...Value) (Value, error) {
	method := t.Lookup(v.Type(), name)
	if method.IsNil() {
		return method, nil
	}
	return t.CallUnbound(method, v, args...)
}

// GetState returns v.__getstate__().
func (t *Thread) GetState(v Value) (Value, error) { return t.pickleState(v, false) }

// pickleState is GetState. If complete, the default state must be all there is to v.
func (t *Thread) pickleState(v Value, complete bool) (Value, error) {
	getState, err := t.GetAttr(v, nameGetState)
	if err != nil {
		return Value{}, err
	}
	if b, ok := As[Builtin](getState, BuiltinFunctionType); ok && complete && b.Native.Owner == ObjectType && v.Type().hasNativeState() {
		return Value{}, t.Raise(TypeError, "cannot pickle '%s' object", v.TypeName())
	}
	return t.Call(getState)
}

// hasNativeState reports whether instances hold more than attributes.
func (ty *Type) hasNativeState() bool {
	return ty.size > ObjectType.size || ty.size == ObjectType.size && ty.AttrsOffset == 0 || ty.root.Kind == KindModule
}

// objectGetState returns the attributes that pickle should save.
//
//py:def object.__getstate__()
func objectGetState(t *Thread, self Value) (Value, error) {
	state := None
	if d := t.attributesOf(self); d != nil {
		state = d.Value()
	}
	names, err := t.slotNamesOf(self.Type())
	if err != nil || names.IsNone() {
		return state, err
	}
	slots := t.NewDict()
	err = t.Iterate(names, func(item Value) error {
		var name AttrName
		if err := name.FromPython(t, item); err != nil {
			return err
		}
		v, err := t.FindAttr(self, name.Str)
		if !v.IsNil() && err == nil {
			slots.SetStr(t, name.Str, v)
		}
		return err
	})
	if slots.Len() > 0 {
		state = t.NewTuple(state, slots.Value()).Value()
	}
	return state, err
}

// attributesOf returns a copy of v.__dict__, or nil if that is empty. It leaves
// v's shape alone, so that copying an object does not slow it down.
func (t *Thread) attributesOf(v Value) *Dict {
	h := v.Header()
	if h.Shape.dictMode {
		if d := h.AttrDict(); d != nil && d.Len() > 0 {
			return d.Copy(t)
		}
	}
	if len(h.Shape.keys) == 0 {
		return nil
	}
	return t.dictOfKeys(h)
}

// slotNamesOf returns a list of the __slots__ of cls and its bases, or None.
func (t *Thread) slotNamesOf(cls *Type) (Value, error) {
	if cls.heap == nil {
		return None, nil
	}
	names := cls.heap.dict.GetStr(nameSlotNames)
	if !names.IsNil() {
		if !names.IsNone() && names.Shape().Kind != KindList {
			return Value{}, t.Raise(TypeError, "%s.__slotnames__ should be a list or None, not %s", cls.Name, names.TypeName())
		}
		return names, nil
	}
	names, err := t.callCopyreg("_slotnames", cls.Value())
	if err == nil && !names.IsNone() && names.Shape().Kind != KindList {
		err = t.Raise(TypeError, "copyreg._slotnames didn't return a list or None")
	}
	return names, err
}
