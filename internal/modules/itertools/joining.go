package itertools

import (
	"math"

	"github.com/pitu/pitu/internal/object"
)

// chain yields the items of each iterable in turn.
//
//py:type ChainType itertools.chain subclass iterator generic
type chain struct {
	object.Header
	sources, active object.Value // either may be nil
}

//py:def chain.__new__(*args, **kwargs)
func newChain(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (*chain, error) {
	if err := t.CheckPositional(cls, ChainType, args, kw, 0, math.MaxInt); err != nil {
		return nil, err
	}
	return chainFrom(t, cls, t.NewTuple(args...).Value())
}

// chainFrom is chain for iterables that come from one iterable, as they are needed.
//
//py:classdef chain.from_iterable(iterable, /)
func chainFrom(t *object.Thread, cls *object.Type, iterables object.Value) (it *chain, err error) {
	it = object.New[chain](t, cls)
	it.sources, err = t.Iter(iterables)
	return it, err
}

//py:def chain.__next__()
func (it *chain) next(t *object.Thread) (object.Value, error) {
	for {
		if !it.active.IsNil() {
			if item, err := t.Next(it.active); !item.IsNil() || err != nil {
				return item, err
			}
			it.active = object.Value{}
		}
		iterable, err := nextOrDrop(t, &it.sources)
		if iterable.IsNil() {
			return iterable, err
		}
		active, err := t.Iter(iterable)
		if err != nil {
			it.sources = object.Value{}
			return object.Value{}, err
		}
		it.active = active
	}
}

//py:def chain.__reduce__()
func (it *chain) reduce(t *object.Thread) (*object.Tuple, error) {
	switch {
	case it.sources.IsNil():
		return reduction(t, it.Header, stateless)
	case it.active.IsNil():
		return reduction(t, it.Header, t.NewTuple(it.sources).Value())
	}
	return reduction(t, it.Header, t.NewPair(it.sources, it.active))
}

//py:def chain.__setstate__(state, /)
func (it *chain) setState(t *object.Thread, state object.Value) error {
	items, err := stateItems(t, state, 1, 2)
	if err != nil {
		return err
	}
	if !t.IsIterator(items[0]) || !t.IsIterator(items[len(items)-1]) {
		return t.Raise(object.TypeError, "Arguments must be iterators.")
	}
	if it.sources, it.active = items[0], (object.Value{}); len(items) == 2 {
		it.active = items[1]
	}
	return nil
}

// zipLongest is zip until the longest iterable ends, with fillvalue for what the others lack.
//
//py:type ZipLongestType itertools.zip_longest subclass iterator
type zipLongest struct {
	object.Header
	sources []object.Value // nil where one has ended
	fill    object.Value
	done    bool
}

//py:def zip_longest.__new__(*iterables, fillvalue=None)
func newZipLongest(t *object.Thread, cls *object.Type, iterables []object.Value, fill object.Value) (it *zipLongest, err error) {
	it = object.New[zipLongest](t, cls)
	it.fill = fill
	it.sources, err = t.AppendIters(nil, iterables)
	return it, err
}

//py:def zip_longest.__next__()
func (it *zipLongest) next(t *object.Thread) (object.Value, error) {
	if it.done {
		return object.Value{}, nil
	}
	row, found := t.NewTupleSized(len(it.sources)), false
	for i := range it.sources {
		switch item, err := nextOrDrop(t, &it.sources[i]); {
		case err != nil:
			it.done = true
			return object.Value{}, err
		case item.IsNil():
			row.Items[i] = it.fill
		default:
			row.Items[i], found = item, true
		}
	}
	if !found {
		return object.Value{}, nil
	}
	return row.Value(), nil
}

//py:def zip_longest.__reduce__()
func (it *zipLongest) reduce(t *object.Thread) (*object.Tuple, error) {
	args := make([]object.Value, len(it.sources))
	for i, source := range it.sources {
		if args[i] = source; source.IsNil() {
			args[i] = object.EmptyTuple.Value()
		}
	}
	return reduction(t, it.Header, it.fill, args...)
}

//py:def zip_longest.__setstate__(state, /)
func (it *zipLongest) setState(t *object.Thread, fill object.Value) error {
	it.fill = fill
	return warnOfPickling(t)
}
