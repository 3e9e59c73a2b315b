package object

// DictPart is what a view or an iterator shows of each entry.
type DictPart uint8

// The parts of an entry.
const (
	DictKeys DictPart = iota
	DictValues
	DictItems
)

// DictView is a live view of the keys, values or items of a dict.
//
//py:type DictKeysType dict_keys unhashable
//py:type DictValuesType dict_values
//py:type DictItemsType dict_items unhashable
type DictView struct {
	Header
	Dict *Dict
	Part DictPart
}

// View returns a view of d whose class is ty.
func (d *Dict) View(t *Thread, ty *Type, part DictPart) *DictView {
	t.Charge(24)
	return &DictView{Header{ty.fresh}, d, part}
}

// keys returns a live, set-like view of the keys.
//
//py:def dict.keys()
func (d *Dict) keys(t *Thread) *DictView { return d.View(t, DictKeysType, DictKeys) }

// values returns a live view of the values.
//
//py:def dict.values()
func (d *Dict) values(t *Thread) *DictView { return d.View(t, DictValuesType, DictValues) }

// items returns a live, set-like view of the (key, value) pairs.
//
//py:def dict.items()
func (d *Dict) items(t *Thread) *DictView { return d.View(t, DictItemsType, DictItems) }

//py:def dict_keys,dict_values,dict_items.__len__()
func (view *DictView) length() int { return view.Dict.Len() }

// mapping is a read-only proxy of the dict.
//
//py:get dict_keys,dict_values,dict_items.mapping
func (view *DictView) mapping(t *Thread) Value { return t.NewMappingProxy(view.Dict.Value()) }

//py:def dict_keys,dict_items.__contains__(key, /)
func (view *DictView) contains(t *Thread, v Value) (bool, error) {
	if view.Part == DictKeys {
		return view.Dict.contains(t, v)
	}
	pair, ok := AsTuple(v)
	if !ok || len(pair.Items) != 2 {
		return false, nil
	}
	found, err := view.Dict.Get(t, pair.Items[0])
	if found.IsNil() {
		return false, err
	}
	return t.Equal(found, pair.Items[1])
}

func isSetView(v Value) bool { return v.IsInstance(DictKeysType) || v.IsInstance(DictItemsType) }

// anyWith reports whether, for some item of iterable, "item in container" is wanted.
func (t *Thread) anyWith(iterable, container Value, wanted bool) (bool, error) {
	if iterable.Shape() == &dictKeysTypeData.root && container.Shape() == &dictKeysTypeData.root {
		other := Cast[DictView](container).Dict
		return searchOver(t.eachKey(Cast[DictView](iterable).Dict, func(key Value, hash int64) error {
			e, err := other.find(t, key, hash)
			if err == nil && (e != nil) == wanted {
				return errSetSearchOver
			}
			return err
		}))
	}
	it, err := t.Iter(iterable)
	for err == nil {
		var item Value
		if item, err = t.Next(it); item.IsNil() || err != nil {
			break
		}
		var found bool
		if found, err = t.Contains(container, item); found == wanted && err == nil {
			return true, nil
		}
	}
	return false, err
}

func (t *Thread) dictViewCompare(op CompareOp, self, other Value) (Value, error) {
	if other.Shape().Kind != KindSet && !isSetView(other) {
		return NotImplemented, nil
	}
	if op == Ne {
		return Negated(t.dictViewCompare(Eq, self, other))
	}
	n, err := t.Len(other)
	if err != nil || !Ordered(op, Cast[DictView](self).length(), n) {
		return False, err
	}
	if op == Gt || op == Ge {
		self, other = other, self
	}
	lacking, err := t.anyWith(self, other, false)
	return Bool(!lacking), err
}

// isDisjoint reports whether the view has nothing in common with other.
//
//py:def dict_keys,dict_items.isdisjoint(other, /)
func (view *DictView) isDisjoint(t *Thread, other Value) (bool, error) {
	self := view.Value()
	if other.isExactSet() || isSetView(other) {
		if n, _ := t.Len(other); n > view.length() {
			self, other = other, self
		}
	}
	shared, err := t.anyWith(other, self, true)
	return !shared, err
}

// dictViewCombine makes a set of left and changes it by right.
func (t *Thread) dictViewCombine(left, right Value, change func(*Set, *Thread, Value) error) (*Set, error) {
	if view, ok := As[DictView](left, DictKeysType); ok && view.Dict.Value().IsExactDict() {
		left = view.Dict.Value()
	}
	result := t.NewSet()
	if err := result.Update(t, left); err != nil {
		return nil, err
	}
	return result, change(result, t, right)
}

//py:def dict_keys,dict_items.__sub__(value, /)
func dictViewSub(t *Thread, self, other Value) (*Set, error) {
	return t.dictViewCombine(self, other, (*Set).subtract)
}

//py:def dict_keys,dict_items.__rsub__(value, /)
func dictViewRSub(t *Thread, self, other Value) (*Set, error) { return dictViewSub(t, other, self) }

//py:def dict_keys,dict_items.__or__(value, /)
func dictViewOr(t *Thread, self, other Value) (*Set, error) {
	return t.dictViewCombine(self, other, (*Set).Update)
}

//py:def dict_keys,dict_items.__ror__(value, /)
func dictViewROr(t *Thread, self, other Value) (*Set, error) { return dictViewOr(t, other, self) }

//py:def dict_keys,dict_items.__xor__(value, /)
func dictViewXor(t *Thread, self, other Value) (*Set, error) {
	if !self.IsInstance(DictItemsType) || !other.IsInstance(DictItemsType) {
		return t.dictViewCombine(self, other, (*Set).toggle)
	}
	// The values that the two have in common need not be hashable.
	result := t.NewSet()
	if err := result.addWhere(t, other, Cast[DictView](self), false); err != nil {
		return nil, err
	}
	return result, result.addWhere(t, self, Cast[DictView](other), false)
}

//py:def dict_keys,dict_items.__rxor__(value, /)
func dictViewRXor(t *Thread, self, other Value) (*Set, error) { return dictViewXor(t, other, self) }

//py:def dict_keys,dict_items.__and__(value, /)
//py:def dict_keys,dict_items.__rand__(value, /)
func (view *DictView) and(t *Thread, other Value) (*Set, error) {
	switch {
	case other.Type() == SetType && view.length() <= Cast[Set](other).Len():
		return Cast[Set](other).intersect(t, view.Value())
	case isSetView(other) && Cast[DictView](other).length() > view.length():
		view, other = Cast[DictView](other), view.Value()
	}
	result := t.NewSet()
	return result, result.addWhere(t, other, view, true)
}

// addWhere adds the items of iterable for which "item in view" is wanted.
func (s *Set) addWhere(t *Thread, iterable Value, view *DictView, wanted bool) error {
	if keys := Cast[DictView](iterable); iterable.Shape() == &dictKeysTypeData.root && view.Part == DictKeys {
		return t.eachKey(keys.Dict, func(key Value, hash int64) error {
			if e, err := view.Dict.find(t, key, hash); (e != nil) != wanted || err != nil {
				return err
			}
			return s.add(t, key, hash)
		})
	}
	return t.Iterate(iterable, func(item Value) error {
		found, err := view.contains(t, item)
		if found != wanted || err != nil {
			return err
		}
		return s.Add(t, item)
	})
}

//py:def dict_keys,dict_items.__eq__(value, /)
func dictViewEq(t *Thread, self, other Value) (Value, error) {
	return t.dictViewCompare(Eq, self, other)
}

//py:def dict_keys,dict_items.__ne__(value, /)
func dictViewNe(t *Thread, self, other Value) (Value, error) {
	return t.dictViewCompare(Ne, self, other)
}

//py:def dict_keys,dict_items.__lt__(value, /)
func dictViewLt(t *Thread, self, other Value) (Value, error) {
	return t.dictViewCompare(Lt, self, other)
}

//py:def dict_keys,dict_items.__le__(value, /)
func dictViewLe(t *Thread, self, other Value) (Value, error) {
	return t.dictViewCompare(Le, self, other)
}

//py:def dict_keys,dict_items.__gt__(value, /)
func dictViewGt(t *Thread, self, other Value) (Value, error) {
	return t.dictViewCompare(Gt, self, other)
}

//py:def dict_keys,dict_items.__ge__(value, /)
func dictViewGe(t *Thread, self, other Value) (Value, error) {
	return t.dictViewCompare(Ge, self, other)
}
