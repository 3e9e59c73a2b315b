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
		if t.isPlainException(cls) {
			return t.NewException(cls, args).Value(), nil
		}
	case cls.heap != nil:
		if len(args) == 0 && t.Special(cls, SlotInit).Header() == objectTypeData.slots[SlotInit] && t.IsPlainClass(cls) {
			return t.NewInstance(cls), nil
		}
	case len(args) == 1:
		return t.convert(cls, args[0])
	case len(args) == 0 && cls == DictType:
		return t.NewDict().Value(), nil
	case len(args) == 0 && (cls == ListType || cls == SetType):
		return t.convert(cls, EmptyTuple.Value())
	}
	return made, nil
}

func (t *Thread) convert(cls *Type, v Value) (made Value, err error) {
	switch cls {
	case &typeTypeData:
		return v.Type().Value(), nil
	case &boolTypeData:
		truth, err := t.Truth(v)
		return Bool(truth), err
	case &intTypeData:
		return t.NumberToInt(v)
	case &floatTypeData:
		return t.NumberToFloat(v)
	case &strTypeData:
		s, err := t.Str(v)
		return OrNone(s), err
	case &tupleTypeData:
		tuple, err := t.ToTuple(v)
		return OrNone(tuple), err
	case &dictTypeData:
		if v.IsExactDict() {
			made = Cast[Dict](v).Copy(t).Value()
		}
	case &listTypeData:
		if v.IsExactList() || v.IsExactTuple() {
			return Cast[List](v).Copy(t).Value(), nil
		}
		list := t.ListOf(nil)
		defer t.Unpin(t.Pin(list.Value()))
		return list.Value(), list.Extend(t, v)
	case &setTypeData:
		set := t.NewSet()
		return set.Value(), set.Update(t, v)
	}
	return made, nil
}
