package itertools

import "github.com/pitu/pitu/internal/object"

// teeBlockSize is CPython's, whose pickles hold whole blocks.
const teeBlockSize = 57

// teeData is a block of the items that several tee iterators share.
//
//py:type TeeDataType itertools._tee_dataobject
type teeData struct {
	object.Header
	source  object.Value
	items   []object.Value
	next    *teeData
	running bool
}

// teeIter is one of several iterators over the same items.
//
//py:type TeeType itertools._tee weak iterator
type teeIter struct {
	object.Header
	data  *teeData
	index int
}

func newBlock(t *object.Thread, source object.Value) *teeData {
	data := object.New[teeData](t, TeeDataType)
	t.Charge(teeBlockSize * object.ValueSize)
	data.source, data.items = source, make([]object.Value, 0, teeBlockSize)
	return data
}

//py:def _tee_dataobject.__new__(iterable, values, next, /)
func newTeeData(t *object.Thread, _ *object.Type, source object.Value, items *object.List, next object.Value) (*teeData, error) {
	data := newBlock(t, source)
	data.items = append(data.items, items.Items...)
	following, linked := object.As[teeData](next, TeeDataType)
	if len(data.items) > teeBlockSize || !next.IsNone() && (!linked || len(data.items) < teeBlockSize) {
		return nil, t.Raise(object.ValueError, "Invalid arguments")
	}
	data.next = following
	return data, nil
}

//py:def _tee_dataobject.__reduce__()
func (data *teeData) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, data.Header, stateless, data.source, t.NewList(data.items...).Value(), object.OrNone(data.next))
}

//py:def _tee.__new__(iterable, /)
func newTee(t *object.Thread, cls *object.Type, iterable object.Value) (*teeIter, error) {
	source, err := t.Iter(iterable)
	if err != nil {
		return nil, err
	}
	if other, ok := object.As[teeIter](source, TeeType); ok {
		return other.copy(t), nil
	}
	it := object.New[teeIter](t, cls)
	it.data = newBlock(t, source)
	return it, nil
}

// copy returns an iterator that goes on from the same place by itself.
//
//py:def _tee.__copy__()
func (it *teeIter) copy(t *object.Thread) *teeIter {
	twin := object.New[teeIter](t, TeeType)
	twin.data, twin.index = it.data, it.index
	return twin
}

//py:def _tee.__next__()
func (it *teeIter) next(t *object.Thread) (object.Value, error) {
	if it.index == teeBlockSize {
		if it.data.next == nil {
			it.data.next = newBlock(t, it.data.source)
		}
		it.data, it.index = it.data.next, 0
	}
	data, index := it.data, it.index
	if index >= len(data.items) {
		if data.running {
			return object.Value{}, t.Raise(object.RuntimeError, "cannot re-enter the tee iterator")
		}
		data.running = true
		item, err := t.Next(data.source)
		if data.running = false; item.IsNil() || err != nil {
			return object.Value{}, err
		}
		index, data.items = len(data.items), append(data.items, item)
	}
	it.data, it.index = data, index+1
	return data.items[index], nil
}

//py:def _tee.__reduce__()
func (it *teeIter) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, it.Header, t.NewPair(it.data.Value(), object.Int(it.index)), object.EmptyTuple.Value())
}

//py:def _tee.__setstate__(state, /)
func (it *teeIter) setState(t *object.Thread, state object.Value) error {
	items, err := stateItems(t, state, 2, 2)
	if err != nil {
		return err
	}
	data, ok := object.As[teeData](items[0], TeeDataType)
	if !ok {
		return t.Raise(object.TypeError, "argument 1 must be itertools._tee_dataobject, not %s", items[0].TypeName())
	}
	index, err := t.ToInt(items[1])
	if err != nil {
		return err
	}
	if index < 0 || index > teeBlockSize {
		return t.Raise(object.ValueError, "Index out of range")
	}
	it.data, it.index = data, index
	return nil
}

var nameCopy = object.Name("__copy__")

// tee returns n iterators that each yield all the items of one iterable.
//
//py:def tee(iterable, n=2, /)
func tee(t *object.Thread, iterable object.Value, n int) (*object.Tuple, error) {
	if n < 0 {
		return nil, t.Raise(object.ValueError, "n must be >= 0")
	}
	if err := t.Reserve(n, 4*object.ValueSize); err != nil || n == 0 {
		return object.EmptyTuple, err
	}
	first, err := t.Iter(iterable)
	if err != nil {
		return nil, err
	}
	if t.Lookup(first.Type(), nameCopy).IsNil() {
		wrapped, err := newTee(t, TeeType, first)
		if err != nil {
			return nil, err
		}
		first = wrapped.Value()
	}
	all := t.NewTupleSized(n)
	all.Items[0] = first
	for i := 1; i < n; i++ {
		if all.Items[i], err = t.CallMethod(first, nameCopy); err != nil {
			return nil, err
		}
	}
	return all, nil
}
