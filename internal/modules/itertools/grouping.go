package itertools

import "github.com/pitu/pitu/internal/object"

// batched yields tuples of n items. The last may be shorter, which strict=True makes an error.
//
//py:type BatchedType itertools.batched subclass iterator
type batched struct {
	object.Header
	source object.Value // nil once exhausted
	size   int
	strict bool
}

//py:def batched.__new__(iterable, n, *, strict=False)
func newBatched(t *object.Thread, cls *object.Type, iterable object.Value, size int, strict bool) (it *batched, err error) {
	if size < 1 {
		return nil, t.Raise(object.ValueError, "n must be at least one")
	}
	it = object.New[batched](t, cls)
	it.size, it.strict = size, strict
	it.source, err = t.Iter(iterable)
	return it, err
}

//py:def batched.__next__()
func (it *batched) next(t *object.Thread) (object.Value, error) {
	batch := t.NewListSized(min(it.size, 64))
	batch.Items = batch.Items[:0]
	defer t.Unpin(t.Pin(batch.Value()))
	for len(batch.Items) < it.size {
		switch item, err := nextOrDrop(t, &it.source); {
		case !item.IsNil():
			if err := batch.Append(t, item); err != nil {
				return object.Value{}, err
			}
		case err != nil || len(batch.Items) == 0:
			return object.Value{}, err
		case it.strict:
			return object.Value{}, t.Raise(object.ValueError, "batched(): incomplete batch")
		default:
			return t.NewTuple(batch.Items...).Value(), nil
		}
	}
	return t.TupleOf(batch.Items).Value(), nil
}

// pairwise yields each item in a pair with the one after it.
//
//py:type PairwiseType itertools.pairwise subclass iterator
type pairwise struct {
	object.Header
	source, previous object.Value // either may be nil
}

//py:def pairwise.__new__(*args, **kwargs)
func newPairwise(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (it *pairwise, err error) {
	if err = t.CheckPositional(cls, PairwiseType, args, kw, 1, 1); err == nil {
		it = object.New[pairwise](t, cls)
		it.source, err = t.Iter(args[0])
	}
	return it, err
}

// NextPair is [object.Thread.NextPair].
func (it *pairwise) NextPair(t *object.Thread) (first, second object.Value, ok bool, err error) {
	if it.previous.IsNil() {
		if it.previous, err = nextOrDrop(t, &it.source); it.previous.IsNil() {
			return first, second, true, err
		}
	}
	first = it.previous
	if it.previous, err = nextOrDrop(t, &it.source); it.previous.IsNil() {
		first = object.Value{}
	}
	return first, it.previous, true, err
}

//py:def pairwise.__next__()
func (it *pairwise) next(t *object.Thread) (object.Value, error) {
	first, second, _, err := it.NextPair(t)
	if first.IsNil() {
		return first, err
	}
	return t.NewPair(first, second), nil
}

// groupBy yields (key, iterator) for each run of neighbours whose keys are equal.
//
//py:type GroupByType itertools.groupby subclass iterator
type groupBy struct {
	object.Header
	source, keyOf object.Value
	item, key     object.Value // what was read ahead, or nil
	groupKey      object.Value // nil before the first group
	group         *grouper     // the only one that may still yield
}

// grouper yields the items of one group.
//
//py:type GrouperType itertools._grouper iterator
type grouper struct {
	object.Header
	parent *groupBy
	key    object.Value
}

//py:def groupby.__new__(iterable, key=None)
func newGroupBy(t *object.Thread, cls *object.Type, iterable, keyOf object.Value) (it *groupBy, err error) {
	it = object.New[groupBy](t, cls)
	it.keyOf = keyOf
	it.source, err = t.Iter(iterable)
	return it, err
}

// readAhead reports whether there was another item.
func (it *groupBy) readAhead(t *object.Thread) (bool, error) {
	item, err := t.Next(it.source)
	key := item
	if !item.IsNil() && err == nil && !it.keyOf.IsNone() {
		key, err = t.Call(it.keyOf, item)
	}
	if item.IsNil() || err != nil {
		return false, err
	}
	it.item, it.key = item, key
	return true, nil
}

//py:def groupby.__next__()
func (it *groupBy) next(t *object.Thread) (object.Value, error) {
	for it.group = nil; ; {
		if !it.key.IsNil() {
			if it.groupKey.IsNil() {
				break
			}
			if same, err := t.Equal(it.groupKey, it.key); err != nil {
				return object.Value{}, err
			} else if !same && !it.key.IsNil() {
				break
			}
		}
		if more, err := it.readAhead(t); !more {
			return object.Value{}, err
		}
	}
	it.groupKey = it.key
	return t.NewPair(it.key, newGrouper(t, GrouperType, it, it.key).Value()), nil
}

//py:def groupby.__reduce__()
func (it *groupBy) reduce(t *object.Thread) (*object.Tuple, error) {
	state := stateless
	if !it.groupKey.IsNil() && !it.item.IsNil() {
		state = t.NewTuple(it.key, it.item, it.groupKey).Value()
	}
	return reduction(t, it.Header, state, it.source, it.keyOf)
}

//py:def groupby.__setstate__(state, /)
func (it *groupBy) setState(t *object.Thread, state object.Value) error {
	items, err := stateItems(t, state, 3, 3)
	if err == nil {
		it.key, it.item, it.groupKey = items[0], items[1], items[2]
	}
	return err
}

//py:def _grouper.__new__(parent, key, /)
func newGrouper(t *object.Thread, cls *object.Type, parent *groupBy, key object.Value) *grouper {
	it := object.New[grouper](t, cls)
	it.parent, it.key, parent.group = parent, key, it
	return it
}

//py:def _grouper.__next__()
func (it *grouper) next(t *object.Thread) (object.Value, error) {
	parent := it.parent
	if parent.group != it {
		return object.Value{}, nil
	}
	if parent.item.IsNil() {
		if more, err := parent.readAhead(t); !more {
			return object.Value{}, err
		}
	}
	if same, err := t.Equal(it.key, parent.key); !same || err != nil {
		return object.Value{}, err
	}
	item := parent.item
	parent.item, parent.key = object.Value{}, object.Value{}
	return item, nil
}

//py:def _grouper.__reduce__()
func (it *grouper) reduce(t *object.Thread) (*object.Tuple, error) {
	if it.parent.group != it {
		return t.ReduceToList(object.EmptyTuple.Value())
	}
	return reduction(t, it.Header, stateless, it.parent.Value(), it.key)
}
