package itertools

import (
	"math"

	"github.com/pitu/pitu/internal/object"
)

// filterFalse yields the items for which a function returns false or, if it is None, those that are false.
//
//py:type FilterFalseType itertools.filterfalse subclass iterator
type filterFalse struct{ object.Filter }

//py:def filterfalse.__new__(*args, **kwargs)
func newFilterFalse(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (*filterFalse, error) {
	it := object.New[filterFalse](t, cls)
	return it, it.Init(t, FilterFalseType, args, kw)
}

//py:def filterfalse.__next__()
func (it *filterFalse) next(t *object.Thread) (object.Value, error) { return it.NextWhere(t, false) }

//py:def filterfalse.__reduce__()
func (it *filterFalse) reduce(t *object.Thread) (*object.Tuple, error) {
	return it.Reduce(t), warnOfPickling(t)
}

// while cuts an iterable in two at the first item for which a function returns false.
//
//py:type TakeWhileType itertools.takewhile subclass iterator
//py:type DropWhileType itertools.dropwhile subclass iterator
type while struct {
	object.Filter
	failed bool
}

//py:def takewhile,dropwhile.__new__(*args, **kwargs)
func newWhile(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (*while, error) {
	it, base := object.New[while](t, cls), DropWhileType
	if cls.IsSubtype(TakeWhileType) {
		base = TakeWhileType
	}
	return it, it.Init(t, base, args, kw)
}

// nextTested returns the next item, and notes whether it failed the test.
func (it *while) nextTested(t *object.Thread) (object.Value, error) {
	item, err := t.Next(it.Source)
	if item.IsNil() || err != nil {
		return object.Value{}, err
	}
	passed, err := t.CallBool(it.Test, item)
	if err != nil {
		return object.Value{}, err
	}
	it.failed = it.failed || !passed
	return item, nil
}

//py:def takewhile.__next__()
func (it *while) take(t *object.Thread) (item object.Value, err error) {
	if !it.failed {
		item, err = it.nextTested(t)
	}
	if it.failed {
		return object.Value{}, err
	}
	return item, err
}

//py:def dropwhile.__next__()
func (it *while) drop(t *object.Thread) (object.Value, error) {
	for !it.failed {
		if item, err := it.nextTested(t); item.IsNil() || it.failed {
			return item, err
		}
	}
	return t.Next(it.Source)
}

//py:def takewhile,dropwhile.__reduce__()
func (it *while) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, it.Header, object.Int(object.Bool(it.failed).Int()), it.Test, it.Source)
}

//py:def takewhile,dropwhile.__setstate__(state, /)
func (it *while) setState(t *object.Thread, failed bool) error {
	it.failed = failed
	return warnOfPickling(t)
}

// compress yields the items of data whose matching selector is true.
//
//py:type CompressType itertools.compress subclass iterator
type compress struct {
	object.Header
	data, selectors object.Value
}

//py:def compress.__new__(data, selectors)
func newCompress(t *object.Thread, cls *object.Type, data, selectors object.Value) (it *compress, err error) {
	it = object.New[compress](t, cls)
	if it.data, err = t.Iter(data); err == nil {
		it.selectors, err = t.Iter(selectors)
	}
	return it, err
}

//py:def compress.__next__()
func (it *compress) next(t *object.Thread) (object.Value, error) {
	for {
		item, err := t.Next(it.data)
		if item.IsNil() || err != nil {
			return object.Value{}, err
		}
		selector, err := t.Next(it.selectors)
		if selector.IsNil() || err != nil {
			return object.Value{}, err
		}
		if chosen, err := t.Truth(selector); err != nil {
			return object.Value{}, err
		} else if chosen {
			return item, nil
		}
	}
}

//py:def compress.__reduce__()
func (it *compress) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, it.Header, stateless, it.data, it.selectors)
}

// islice yields the items that a slice would pick: islice(iterable, stop) or islice(iterable, start, stop[, step]).
//
//py:type ISliceType itertools.islice subclass iterator
type islice struct {
	object.Header
	source object.Value // nil once exhausted
	taken  int          // how many items source has given
	wanted int          // the number of the next to yield
	stop   int          // or endless
	step   int
}

const endless = -1

// sliceBound returns args[i], or fallback if that is None or missing. ok is false unless it is in range.
func sliceBound(t *object.Thread, args []object.Value, i, fallback int) (n int, ok bool) {
	if i >= len(args) || args[i].IsNone() {
		return fallback, true
	}
	n, err := t.IndexOr(args[i], object.OverflowError)
	return n, err == nil && n >= 0
}

//py:def islice.__new__(*args, **kwargs)
func newISlice(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (it *islice, err error) {
	if err := t.CheckPositional(cls, ISliceType, args, kw, 2, 4); err != nil {
		return nil, err
	}
	it = object.New[islice](t, cls)
	var ok bool
	if it.stop, ok = sliceBound(t, args, min(len(args)-1, 2), endless); !ok && it.stop >= endless {
		return nil, t.Raise(object.ValueError, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
	}
	if ok && len(args) > 2 {
		it.wanted, ok = sliceBound(t, args, 1, 0)
	}
	if !ok {
		return nil, t.Raise(object.ValueError, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
	}
	if it.step, ok = sliceBound(t, args, 3, 1); !ok || it.step == 0 {
		return nil, t.Raise(object.ValueError, "Step for islice() must be a positive integer or None.")
	}
	it.source, err = t.Iter(args[0])
	return it, err
}

//py:def islice.__next__()
func (it *islice) next(t *object.Thread) (object.Value, error) {
	for ; it.taken < it.wanted; it.taken++ {
		if item, err := nextOrDrop(t, &it.source); item.IsNil() {
			return item, err
		}
	}
	if it.stop != endless && it.taken >= it.stop {
		it.source = object.Value{}
	}
	item, err := nextOrDrop(t, &it.source)
	if !item.IsNil() {
		it.taken++
		if it.wanted += min(it.step, math.MaxInt-it.wanted); it.stop != endless {
			it.wanted = min(it.wanted, it.stop)
		}
	}
	return item, err
}

//py:def islice.__reduce__()
func (it *islice) reduce(t *object.Thread) (*object.Tuple, error) {
	if it.source.IsNil() {
		return reduction(t, it.Header, object.Int(0), t.NewListIter(t.NewList().Value(), 0), object.Int(0))
	}
	stop := object.None
	if it.stop != endless {
		stop = object.Int(it.stop)
	}
	return reduction(t, it.Header, object.Int(it.taken), it.source, object.Int(it.wanted), stop, object.Int(it.step))
}

//py:def islice.__setstate__(state, /)
func (it *islice) setState(t *object.Thread, taken int) error {
	it.taken = taken
	return warnOfPickling(t)
}
