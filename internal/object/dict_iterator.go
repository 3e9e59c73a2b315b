package object

// DictIter iterates over the keys, values or items of a dict.
//
//py:type DictKeyIterType dict_keyiterator iterator
//py:type DictValueIterType dict_valueiterator iterator
//py:type DictItemIterType dict_itemiterator iterator
//py:type DictReverseKeyIterType dict_reversekeyiterator iterator
//py:type DictReverseValueIterType dict_reversevalueiterator iterator
//py:type DictReverseItemIterType dict_reverseitemiterator iterator
type DictIter struct {
	Header
	dict *Dict // nil once exhausted
	at   int32 // the next position to look at
	used int32 // the dict's size at the start, or -1 once it was seen to change
	left int32
	step int8
	part DictPart
}

// Iterator returns an iterator over one part of d's entries, forward or backward.
func (d *Dict) Iterator(t *Thread, part DictPart, backward bool) *DictIter {
	t.Charge(32)
	it := &DictIter{dict: d, at: d.first, used: d.used, left: d.used, step: 1, part: part}
	it.Shape = &[...]*Type{DictKeyIterType, DictValueIterType, DictItemIterType}[part].root
	if backward {
		it.Shape = &[...]*Type{DictReverseKeyIterType, DictReverseValueIterType, DictReverseItemIterType}[part].root
		for n := len(d.entries); n > int(d.first) && d.Stamp == 0 && d.entries[n-1].key.IsNil(); n-- {
			d.entries = d.entries[:n-1] // so that the next one need not pass the hole again
		}
		it.at, it.step = int32(len(d.entries)-1), -1
	}
	return it
}

//py:def dict.__iter__()
func (d *Dict) iter(t *Thread) *DictIter { return d.Iterator(t, DictKeys, false) }

// reversed returns an iterator over the keys, newest first.
//
//py:def dict.__reversed__()
func (d *Dict) reversed(t *Thread) *DictIter { return d.Iterator(t, DictKeys, true) }

//py:def dict_keys,dict_values,dict_items.__iter__()
func (view *DictView) iter(t *Thread) *DictIter { return view.Dict.Iterator(t, view.Part, false) }

// reversed returns an iterator that starts with the newest entry.
//
//py:def dict_keys,dict_values,dict_items.__reversed__()
func (view *DictView) reversed(t *Thread) *DictIter { return view.Dict.Iterator(t, view.Part, true) }

// advance returns the next entry, or nil at the end.
func (it *DictIter) advance(t *Thread) (*dictEntry, error) {
	d := it.dict
	if d == nil {
		return nil, nil
	}
	if d.used != it.used {
		it.used = -1
		return nil, t.Raise(RuntimeError, "dictionary changed size during iteration")
	}
	for uint(it.at) < uint(len(d.entries)) {
		e := &d.entries[it.at]
		if it.at += int32(it.step); e.key.IsNil() {
			continue
		}
		if it.left == 0 {
			it.dict = nil
			return nil, t.Raise(RuntimeError, "dictionary keys changed during iteration")
		}
		it.left--
		return e, nil
	}
	it.dict = nil
	return nil, nil
}

// Next returns the next key, value or item, or nil at the end.
//
//py:def dict_keyiterator,dict_valueiterator,dict_itemiterator.__next__()
//py:def dict_reversekeyiterator,dict_reversevalueiterator,dict_reverseitemiterator.__next__()
func (it *DictIter) Next(t *Thread) (Value, error) {
	switch e, err := it.advance(t); {
	case e == nil:
		return Value{}, err
	case it.part == DictKeys:
		return e.Key(), nil
	case it.part == DictValues:
		return e.value, nil
	default:
		return t.NewPair(e.Key(), e.value), nil
	}
}

// NextPair is [Thread.NextPair].
func (it *DictIter) NextPair(t *Thread) (key, value Value, ok bool, err error) {
	if it.part != DictItems {
		return key, value, false, nil
	}
	e, err := it.advance(t)
	if e == nil {
		return key, value, true, err
	}
	return e.Key(), e.value, true, nil
}

// Left returns how many items are still to come.
//
//py:def dict_keyiterator,dict_valueiterator,dict_itemiterator.__length_hint__()
//py:def dict_reversekeyiterator,dict_reversevalueiterator,dict_reverseitemiterator.__length_hint__()
func (it *DictIter) Left() int {
	if it.dict == nil || it.dict.used != it.used {
		return 0
	}
	return int(it.left)
}

//py:def dict_keyiterator,dict_valueiterator,dict_itemiterator.__reduce__()
//py:def dict_reversekeyiterator,dict_reversevalueiterator,dict_reverseitemiterator.__reduce__()
func (it *DictIter) reduce(t *Thread) (*Tuple, error) { return t.ReduceToList(new(*it).Value()) }
