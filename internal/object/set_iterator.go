package object

// SetIter iterates over a set.
//
//py:type SetIterType set_iterator iterator
type SetIter struct {
	Header
	set  *Set // nil once exhausted
	at   int
	used int32 // the set's size at the start, or -1 once it was seen to change
	left int32
}

//py:def set,frozenset.__iter__()
func (s *Set) iter(t *Thread) *SetIter {
	t.Charge(32)
	return &SetIter{Header{&setIterTypeData.root}, s, 0, s.used, s.used}
}

// Next returns the next item, or nil at the end.
//
//py:def set_iterator.__next__()
func (it *SetIter) Next(t *Thread) (Value, error) {
	if it.set == nil {
		return Value{}, nil
	}
	if it.set.used != it.used {
		it.used = -1
		return Value{}, t.Raise(RuntimeError, "Set changed size during iteration")
	}
	for slots, i := it.set.slots, it.at; i < len(slots); i++ {
		if !slots[i].IsNil() {
			it.at, it.left = i+1, it.left-1
			return keyOf(slots[i]), nil
		}
	}
	it.set = nil
	return Value{}, nil
}

//py:def set_iterator.__length_hint__()
func (it *SetIter) lengthHint() int {
	if it.set == nil || it.set.used != it.used {
		return 0
	}
	return max(int(it.left), 0)
}

//py:def set_iterator.__reduce__()
func (it *SetIter) reduce(t *Thread) (*Tuple, error) { return t.ReduceToList(new(*it).Value()) }
