package object

var nameClassGetItem = Name("__class_getitem__")

// Len returns len(v).
func (t *Thread) Len(v Value) (int, error) {
	switch v.Shape() {
	case &listTypeData.root, &tupleTypeData.root:
		return len(Cast[List](v).Items), nil
	case &strTypeData.root:
		return Cast[Str](v).Len(), nil
	case &dictTypeData.root:
		return Cast[Dict](v).Len(), nil
	}
	method := t.Special(v.Type(), SlotLen)
	if method.IsNil() {
		return 0, t.Raise(TypeError, "object of type '%s' has no len()", v.TypeName())
	}
	result, err := t.CallUnbound(method, v)
	if err == nil && !result.IsInt() {
		result, err = t.Index(result)
	}
	if err != nil {
		return 0, err
	}
	if small, large, _ := AsInteger(result); large != nil && large.Sign() < 0 || small < 0 {
		return 0, t.Raise(ValueError, "__len__() should return >= 0")
	}
	return t.IndexOr(result, OverflowError)
}

// GetItem returns v[key].
func (t *Thread) GetItem(v, key Value) (Value, error) {
	if method := t.Special(v.Type(), SlotGetItem); !method.IsNil() {
		return t.CallUnbound(method, v, key)
	}
	cls, ok := AsType(v)
	if !ok {
		return Value{}, t.Raise(TypeError, "'%s' object is not subscriptable", v.TypeName())
	}
	if cls == TypeType {
		return t.NewGenericAlias(v, key), nil
	}
	method, err := t.FindAttr(v, nameClassGetItem)
	if err != nil {
		return Value{}, err
	}
	if method.IsNilOrNone() {
		return Value{}, t.Raise(TypeError, "type '%s' is not subscriptable", cls.Name)
	}
	return t.Call(method, key)
}

// FindItem returns v[key], or nil where that would raise KeyError.
func (t *Thread) FindItem(v, key Value) (Value, error) {
	if v.IsExactDict() {
		return Cast[Dict](v).Get(t, key)
	}
	x, err := t.GetItem(v, key)
	if err != nil && Matches(err, KeyError) {
		return Value{}, nil
	}
	return x, err
}

// SetItem does v[key] = x.
func (t *Thread) SetItem(v, key, x Value) error {
	if v.IsExactDict() {
		return Cast[Dict](v).Set(t, key, x)
	}
	method := t.Special(v.Type(), SlotSetItem)
	if method.IsNil() {
		return t.Raise(TypeError, "'%s' object does not support item assignment", v.TypeName())
	}
	_, err := t.CallUnbound(method, v, key, x)
	return err
}

// DelItem does "del v[key]".
func (t *Thread) DelItem(v, key Value) error {
	if v.IsExactDict() {
		return Cast[Dict](v).delItem(t, key)
	}
	method := t.Special(v.Type(), SlotDelItem)
	switch {
	case !method.IsNil():
		_, err := t.CallUnbound(method, v, key)
		return err
	case !t.Special(v.Type(), SlotLen).IsNil() && t.HasIndex(key):
		return t.Raise(TypeError, "'%s' object doesn't support item deletion", v.TypeName())
	}
	return t.Raise(TypeError, "'%s' object does not support item deletion", v.TypeName())
}

// Contains returns "item in v".
func (t *Thread) Contains(v, item Value) (bool, error) {
	switch {
	case v.IsExactDict():
		x, err := Cast[Dict](v).Get(t, item)
		return !x.IsNil(), err
	case v.IsExactList() || v.IsExactTuple():
		return sequenceContains(t, v, item)
	case v.IsExactStr():
		return textContains(t, v, item)
	}
	switch method := t.Special(v.Type(), SlotContains); {
	case method.IsNone():
		return false, t.Raise(TypeError, "'%s' object is not a container", v.TypeName())
	case !method.IsNil():
		result, err := t.CallUnbound(method, v, item)
		if err != nil {
			return false, err
		}
		return t.Truth(result)
	}
	it, err := t.Iter(v)
	if err != nil {
		if Matches(err, TypeError) {
			err = t.Raise(TypeError, "argument of type '%s' is not iterable", v.TypeName())
		}
		return false, err
	}
	defer t.Unpin(t.Pin(it))
	for {
		next, err := t.Next(it)
		if next.IsNil() || err != nil {
			return false, err
		}
		if same, err := t.Equal(next, item); same || err != nil {
			return same, err
		}
	}
}
