package object

// Construct is the short way to call the commonest classes, with no search for
// __new__ and __init__. It returns nil, and no error, for any other call.
func (t *Thread) Construct(cls *Type, args []Value, kw Kwargs) (made Value, err error) {
	switch {
	case kw.Len() > 0:
		if cls == DictType && len(args) == 0 {
			return kw.Dict(t).Value(), nil
		}
		if cls == NamespaceType && len(args) == 0 {
			return t.NewNamespace(kw.Dict(t)), nil
		}
	case cls.root.Kind == KindException:
		if t.IsPlainException(cls) {
			return t.NewException(cls, args).Value(), nil
		}
	case cls.heap != nil:
		if len(args) == 0 && t.Special(cls, SlotInit).Header() == objectTypeData.slots[SlotInit] && t.IsPlainClass(cls) {
			return t.NewInstance(cls), nil
		}
		if maker := t.RecordMaker(cls); maker != nil && maker.Code.Data.ArgCount == len(args)+1 {
			return t.NewRecord(cls, args...).Value(), nil
		}
	case len(args) == 1 && Converts(cls):
		return t.Convert(cls, args[0])
	case len(args) == 1 && cls == TypeType:
		return args[0].Type().Value(), nil
	case len(args) == 1 && cls == DictType && args[0].IsExactDict():
		return Cast[Dict](args[0]).Copy(t).Value(), nil
	case len(args) == 1 && cls == DictType:
		d := t.newDictFor(args[0])
		return d.Value(), d.UpdateFrom(t, args[0])
	case len(args) == 0 && cls == DictType:
		return t.NewDict().Value(), nil
	case len(args) == 0 && (cls == ListType || cls == SetType):
		return t.Convert(cls, EmptyTuple.Value())
	}
	return made, nil
}

// NativeMakers returns the __new__ and the __init__ of a static class that has neither from object, or else nils.
// It leaves out the classes whose __new__ may choose another.
func (t *Thread) NativeMakers(cls *Type) (alloc, init *Native) {
	if cls.heap != nil || cls == TypeType || cls.root.Kind == KindException {
		return nil, nil
	}
	alloc, init = Cast[Native](t.Special(cls, SlotNew)), Cast[Native](t.Special(cls, SlotInit))
	if alloc.Owner == ObjectType || init.Owner == ObjectType {
		return nil, nil
	}
	return alloc, init
}

// Converts reports whether Convert takes that class.
func Converts(cls *Type) bool {
	return cls == &intTypeData || cls == &strTypeData || cls == &floatTypeData || cls == &listTypeData ||
		cls == &tupleTypeData || cls == &setTypeData || cls == &boolTypeData
}

// Convert returns cls(v).
func (t *Thread) Convert(cls *Type, v Value) (Value, error) {
	switch cls {
	case &intTypeData:
		return t.NumberToInt(v)
	case &strTypeData:
		s, err := t.Str(v)
		return OrNone(s), err
	case &floatTypeData:
		return t.NumberToFloat(v)
	case &listTypeData:
		list, err := t.ToList(v)
		return OrNone(list), err
	case &tupleTypeData:
		tuple, err := t.ToTuple(v)
		return OrNone(tuple), err
	case &setTypeData:
		set := t.NewSet()
		return set.Value(), set.Update(t, v)
	}
	truth, err := t.Truth(v)
	return Bool(truth), err
}

// convertPinned is Convert for a caller that may hold v only in Go, and may be called by it in turn.
func (t *Thread) convertPinned(cls *Type, v Value) (Value, error) {
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	mark := t.Pin(v)
	made, err := t.Convert(cls, v)
	t.Unpin(mark)
	t.Leave()
	return made, err
}

// RecordMaker returns the __new__ of a class such as a named tuple's, if calling the
// class does no more than NewRecord with that function's arguments.
func (t *Thread) RecordMaker(cls *Type) *Function {
	if cls.root.Kind != KindTuple || cls.heap == nil {
		return nil
	}
	alloc := t.Special(cls, SlotNew)
	if alloc.Type() != StaticMethodType || !t.Inherits(cls, TupleType, SlotInit) || !t.Inherits(cls.Type(), TypeType, SlotCall) {
		return nil
	}
	if fn := Cast[ClassMethod](alloc).Func.OrNone(); fn.IsFunction() && Cast[Function](fn).Code.MakesRecord {
		return Cast[Function](fn)
	}
	return nil
}
