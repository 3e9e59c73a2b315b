package collections

import (
	"cmp"

	"github.com/pitu/pitu/internal/object"
)

// orderedDict is a dict whose keys can be moved, and whose order counts when two are compared.
//
// Its order is that of the dict's own table. As in CPython, the methods of a
// subclass's instance go through its __getitem__, __setitem__ and __contains__.
//
//py:type OrderedDictType collections.OrderedDict base=object.DictType subclass dict weak unhashable
type orderedDict struct {
	object.Dict
	Attrs object.Attrs
}

func (d *orderedDict) isExact() bool { return d.Type() == OrderedDictType }

//py:def OrderedDict.__init__(*args, **kwargs)
func (d *orderedDict) init(t *object.Thread, args []object.Value, kw object.Kwargs) error {
	if len(args) > 1 {
		return t.Raise(object.TypeError, "expected at most 1 argument, got %d", len(args))
	}
	return d.update(t, args, kw)
}

// update adds the items of a mapping, or the pairs of an iterable, and then the keyword arguments.
//
//py:def OrderedDict.update(*args, **kwargs)
func (d *orderedDict) update(t *object.Thread, args []object.Value, kw object.Kwargs) (err error) {
	if len(args) > 1 {
		return t.Raise(object.TypeError, "update() takes at most 1 positional argument (%d given)", len(args))
	}
	if len(args) == 1 {
		err = addAll(t, d.Value(), args[0])
	}
	for i := 0; i < kw.Len() && err == nil; i++ {
		err = t.SetItem(d.Value(), kw.Name(i).Value(), kw.Values[i])
	}
	return err
}

// addAll stores in target what source has under its keys(), or else its items(), or else its pairs.
func addAll(t *object.Thread, target, source object.Value) error {
	for _, name := range [...]*object.Str{nameKeys, nameItems} {
		method, err := t.FindAttr(source, name)
		if err != nil {
			return err
		}
		if method.IsNil() {
			continue
		}
		listed, err := t.Call(method)
		switch {
		case err != nil:
			return err
		case name == nameKeys:
			return copyItems(t, target, source, listed)
		}
		source = listed
	}
	return t.Iterate(source, func(item object.Value) error {
		switch pair, err := t.ToTuple(item); {
		case err != nil:
			return err
		case len(pair.Items) > 2:
			return t.Raise(object.ValueError, "too many values to unpack (expected 2)")
		case len(pair.Items) < 2:
			return t.Raise(object.ValueError, "need more than %d value%s to unpack", len(pair.Items), object.Plural(len(pair.Items)))
		default:
			return t.SetItem(target, pair.Items[0], pair.Items[1])
		}
	})
}

func copyItems(t *object.Thread, target, source, keys object.Value) error {
	return t.Iterate(keys, func(key object.Value) error {
		v, err := t.GetItem(source, key)
		if err != nil {
			return err
		}
		return t.SetItem(target, key, v)
	})
}

// orderedFromKeys returns a new mapping in which each of the keys has that one value.
//
//py:classdef OrderedDict.fromkeys(iterable, value=None)
func orderedFromKeys(t *object.Thread, cls *object.Type, keys, v object.Value) (object.Value, error) {
	return object.DictFromKeys(t, cls, keys, v)
}

// copy returns a mapping of the same class and items.
//
//py:def OrderedDict.copy()
func (d *orderedDict) copy(t *object.Thread) (object.Value, error) {
	made, err := t.Call(d.Type().Value())
	if err != nil {
		return object.Value{}, err
	}
	return made, copyItems(t, made, d.Value(), d.iter(t).Value())
}

// setDefault returns the value of key, which it first sets to default if it is absent.
//
//py:def OrderedDict.setdefault(key, default=None)
func (d *orderedDict) setDefault(t *object.Thread, key, fallback object.Value) (object.Value, error) {
	if d.isExact() {
		return d.SetDefault(t, key, fallback)
	}
	switch found, err := t.Contains(d.Value(), key); {
	case err != nil:
		return object.Value{}, err
	case found:
		return t.GetItem(d.Value(), key)
	}
	return fallback, t.SetItem(d.Value(), key, fallback)
}

// pop removes key and returns its value. If it is absent, it returns default or raises KeyError.
//
//py:def OrderedDict.pop(key, default=?)
func (d *orderedDict) pop(t *object.Thread, key, fallback object.Value) (object.Value, error) {
	return d.PopOr(t, key, fallback)
}

// popItem removes the last key, or the first, and returns it with its value.
//
//py:def OrderedDict.popitem(last=True)
func (d *orderedDict) popItem(t *object.Thread, last bool) (object.Value, error) {
	if d.Len() == 0 {
		return object.Value{}, t.Raise(object.KeyError, "dictionary is empty")
	}
	return t.NewPair(d.PopEnd(last)), nil
}

// moveToEnd makes a key the last, or the first. It raises KeyError if it is absent.
//
//py:def OrderedDict.move_to_end(key, last=True)
func (d *orderedDict) moveToEnd(t *object.Thread, key object.Value, last bool) error {
	hash, err := t.Hash(key)
	if err != nil {
		return err
	}
	v, err := d.MoveToEnd(t, key, hash, last)
	if v.IsNil() && err == nil {
		err = t.RaiseKeyError(key)
	}
	return err
}

//py:def OrderedDict.__eq__(value, /)
func (d *orderedDict) eq(t *object.Thread, v object.Value) (object.Value, error) {
	other, ok := object.AsDict(v)
	if !ok {
		return object.NotImplemented, nil
	}
	if same, err := d.Equal(t, other); !same || !v.IsInstance(OrderedDictType) {
		return object.Bool(same), err
	}
	mine, theirs := d.iter(t), newOrderedIter(t, other, object.DictKeys, false)
	for {
		a, errA := mine.next(t)
		b, errB := theirs.next(t)
		if a.IsNil() || b.IsNil() {
			return object.Bool(a == b), cmp.Or(errA, errB)
		}
		if same, err := t.Equal(a, b); !same || err != nil {
			return object.False, err
		}
	}
}

//py:def OrderedDict.__ne__(value, /)
func (d *orderedDict) ne(t *object.Thread, v object.Value) (object.Value, error) {
	return object.Negated(d.eq(t, v))
}

func (d *orderedDict) union(t *object.Thread, left, right object.Value) (object.Value, error) {
	if left.Shape().Kind != object.KindDict || right.Shape().Kind != object.KindDict {
		return object.NotImplemented, nil
	}
	made, err := t.Call(d.Type().Value(), left)
	if err != nil {
		return object.Value{}, err
	}
	return made, addAll(t, made, right)
}

//py:def OrderedDict.__or__(value, /)
func (d *orderedDict) or(t *object.Thread, other object.Value) (object.Value, error) {
	return d.union(t, d.Value(), other)
}

//py:def OrderedDict.__ror__(value, /)
func (d *orderedDict) reflectedOr(t *object.Thread, other object.Value) (object.Value, error) {
	return d.union(t, other, d.Value())
}

//py:def OrderedDict.__ior__(value, /)
func (d *orderedDict) inPlaceOr(t *object.Thread, other object.Value) (object.Value, error) {
	return d.Value(), addAll(t, d.Value(), other)
}

//py:def OrderedDict.__repr__()
func (d *orderedDict) repr(t *object.Thread) (*object.Str, error) {
	if d.Len() == 0 {
		return t.ReprCall(d.Type().ShortName(), nil, nil)
	}
	if !t.EnterRepr(d.Value()) {
		return t.NewStr("..."), nil
	}
	defer t.LeaveRepr()
	plain := t.NewDict()
	if err := plain.Update(t, d.Value()); err != nil {
		return nil, err
	}
	return t.ReprCall(d.Type().ShortName(), []object.Value{plain.Value()}, nil)
}

//py:def OrderedDict.__reduce__()
func (d *orderedDict) reduce(t *object.Thread) (*object.Tuple, error) {
	state, err := t.GetState(d.Value())
	if err != nil {
		return nil, err
	}
	return reduceMapping(t, d.Value(), state)
}

//py:def OrderedDict.__iter__()
func (d *orderedDict) iter(t *object.Thread) *orderedIter {
	return newOrderedIter(t, &d.Dict, object.DictKeys, false)
}

// reversed returns an iterator over the keys, from the last.
//
//py:def OrderedDict.__reversed__()
func (d *orderedDict) reversed(t *object.Thread) *orderedIter {
	return newOrderedIter(t, &d.Dict, object.DictKeys, true)
}

// keys returns a live, set-like view of the keys.
//
//py:def OrderedDict.keys()
func (d *orderedDict) keys(t *object.Thread) object.Value {
	return d.View(t, OrderedKeysType, object.DictKeys).Value()
}

// values returns a live view of the values.
//
//py:def OrderedDict.values()
func (d *orderedDict) values(t *object.Thread) object.Value {
	return d.View(t, OrderedValuesType, object.DictValues).Value()
}

// items returns a live, set-like view of the (key, value) pairs.
//
//py:def OrderedDict.items()
func (d *orderedDict) items(t *object.Thread) object.Value {
	return d.View(t, OrderedItemsType, object.DictItems).Value()
}

//py:type OrderedKeysType odict_keys base=object.DictKeysType

//py:type OrderedValuesType odict_values base=object.DictValuesType

//py:type OrderedItemsType odict_items base=object.DictItemsType

//py:def odict_keys,odict_values,odict_items.__iter__()
func viewIter(t *object.Thread, self object.Value) *orderedIter {
	view := object.Cast[object.DictView](self)
	return newOrderedIter(t, view.Dict, view.Part, false)
}

//py:def odict_keys,odict_values,odict_items.__reversed__()
func viewReversed(t *object.Thread, self object.Value) *orderedIter {
	view := object.Cast[object.DictView](self)
	return newOrderedIter(t, view.Dict, view.Part, true)
}

// orderedIter iterates over an OrderedDict, in which no key may come, go or move meanwhile.
//
//py:type OrderedIterType odict_iterator iterator
type orderedIter struct {
	object.Header
	dict    *object.Dict
	entries object.DictIter
	stamp   uint64
	left    int
}

func newOrderedIter(t *object.Thread, d *object.Dict, part object.DictPart, backward bool) *orderedIter {
	it := object.New[orderedIter](t, OrderedIterType)
	it.dict, it.entries, it.stamp, it.left = d, *d.Iterator(t, part, backward), t.DictStamp(d), d.Len()
	return it
}

// advance reports whether there is another entry to take.
func (it *orderedIter) advance(t *object.Thread) (bool, error) {
	if it.left == 0 {
		return false, nil
	}
	if it.left--; it.dict.Stamp != it.stamp {
		it.left = 0
		return false, t.Raise(object.RuntimeError, "OrderedDict mutated during iteration")
	}
	return true, nil
}

//py:def odict_iterator.__next__()
func (it *orderedIter) next(t *object.Thread) (object.Value, error) {
	if more, err := it.advance(t); !more {
		return object.Value{}, err
	}
	return it.entries.Next(t)
}

// NextPair is [object.Thread.NextPair].
func (it *orderedIter) NextPair(t *object.Thread) (key, value object.Value, ok bool, err error) {
	if it.entries.Type() != object.DictItemIterType {
		return key, value, false, nil
	}
	if more, err := it.advance(t); !more {
		return key, value, true, err
	}
	return it.entries.NextPair(t)
}

//py:def odict_iterator.__reduce__()
func (it *orderedIter) reduce(t *object.Thread) (*object.Tuple, error) {
	return t.ReduceToList(new(*it).Value())
}
