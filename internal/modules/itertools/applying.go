package itertools

import "github.com/pitu/pitu/internal/object"

// accumulate yields running totals, or the running results of another function of two arguments.
//
//py:type AccumulateType itertools.accumulate subclass iterator
type accumulate struct {
	object.Header
	source, fn object.Value
	initial    object.Value // None once it has been yielded
	total      object.Value // nil before the first item
}

//py:def accumulate.__new__(iterable, func=None, *, initial=None)
func newAccumulate(t *object.Thread, cls *object.Type, iterable, fn, initial object.Value) (it *accumulate, err error) {
	it = object.New[accumulate](t, cls)
	it.fn, it.initial = fn, initial
	it.source, err = t.Iter(iterable)
	return it, err
}

//py:def accumulate.__next__()
func (it *accumulate) next(t *object.Thread) (object.Value, error) {
	if !it.initial.IsNone() {
		it.total, it.initial = it.initial, object.None
		return it.total, nil
	}
	item, err := t.Next(it.source)
	switch {
	case item.IsNil() || err != nil:
		return object.Value{}, err
	case it.total.IsNil():
	case it.fn.IsNone():
		item, err = add(t, it.total, item)
	default:
		item, err = t.Call(it.fn, it.total, item)
	}
	if err != nil {
		return object.Value{}, err
	}
	it.total.Set(item)
	return item, nil
}

//py:def accumulate.__reduce__()
func (it *accumulate) reduce(t *object.Thread) (*object.Tuple, error) {
	if it.initial.IsNone() && !it.total.IsNone() {
		return reduction(t, it.Header, it.total.OrNone(), it.source, it.fn)
	}
	// The state cannot hold a value that is yet to come, or None, so that goes before the items.
	whole, err := chainFrom(t, ChainType, t.NewPair(t.NewTuple(it.initial).Value(), it.source))
	if err != nil {
		return nil, err
	}
	if !it.initial.IsNone() {
		return reduction(t, it.Header, object.None, whole.Value(), it.fn)
	}
	again, err := t.Call(it.Type().Value(), whole.Value(), it.fn)
	if err != nil {
		return nil, err
	}
	return t.Reduction(ISliceType.Value(), again, object.Int(1), object.None), warnOfPickling(t)
}

//py:def accumulate.__setstate__(state, /)
func (it *accumulate) setState(t *object.Thread, total object.Value) error {
	if it.total = total; total.IsNone() {
		it.total = object.Value{}
	}
	return warnOfPickling(t)
}

// starMap yields function(*item) for each item of an iterable.
//
//py:type StarMapType itertools.starmap subclass iterator
type starMap struct {
	object.Header
	fn, source object.Value
}

//py:def starmap.__new__(*args, **kwargs)
func newStarMap(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (it *starMap, err error) {
	if err = t.CheckPositional(cls, StarMapType, args, kw, 2, 2); err == nil {
		it = object.New[starMap](t, cls)
		it.fn = args[0]
		it.source, err = t.Iter(args[1])
	}
	return it, err
}

//py:def starmap.__next__()
func (it *starMap) next(t *object.Thread) (object.Value, error) {
	item, err := t.Next(it.source)
	if item.IsNil() || err != nil {
		return object.Value{}, err
	}
	args, err := t.ToTuple(item)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(it.fn, args.Items...)
}

//py:def starmap.__reduce__()
func (it *starMap) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, it.Header, stateless, it.fn, it.source)
}
