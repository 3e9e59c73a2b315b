package builtins

import (
	"errors"
	"math"
	"slices"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// errFound ends an iteration early. It never leaves this file.
var errFound = errors.New("found")

// holdsTruth reports whether the truth of some item is want.
func holdsTruth(t *object.Thread, iterable object.Value, want bool) (bool, error) {
	others := object.Sink{Kind: object.Skipping, Value: object.Bool(!want)}
	err := t.IteratePast(iterable, &others, func(item object.Value) error {
		truth, err := t.Truth(item)
		if truth == want && err == nil {
			return errFound
		}
		return err
	})
	if err == errFound {
		return true, nil
	}
	return false, err
}

// allTrue reports whether no item is false.
//
//py:def all(iterable, /)
func allTrue(t *object.Thread, iterable object.Value) (bool, error) {
	found, err := holdsTruth(t, iterable, false)
	return !found, err
}

// anyTrue reports whether some item is true.
//
//py:def any(iterable, /)
func anyTrue(t *object.Thread, iterable object.Value) (bool, error) {
	return holdsTruth(t, iterable, true)
}

// sorted returns a new list of the items, in order. Equal ones keep their places.
//
//py:def sorted(iterable, /, *, key=None, reverse=False)
func sorted(t *object.Thread, iterable, key object.Value, reverse bool) (*object.List, error) {
	list, err := t.ToList(iterable)
	if err != nil {
		return nil, err
	}
	mark := t.Pin(list.Value())
	err = t.SortItems(list.Items, key, reverse)
	t.Unpin(mark)
	return list, err
}

// smallest returns the least of several arguments, or of the items of one.
//
//py:def min(*args, key=None, default=?)
func smallest(t *object.Thread, args []object.Value, key, fallback object.Value) (object.Value, error) {
	return extreme(t, "min", object.Lt, args, key, fallback)
}

// largest returns the greatest of several arguments, or of the items of one.
//
//py:def max(*args, key=None, default=?)
func largest(t *object.Thread, args []object.Value, key, fallback object.Value) (object.Value, error) {
	return extreme(t, "max", object.Gt, args, key, fallback)
}

func extreme(t *object.Thread, name string, better object.CompareOp, args []object.Value, key, fallback object.Value) (best object.Value, err error) {
	switch {
	case len(args) == 0:
		return best, t.Raise(object.TypeError, "%s expected at least 1 argument, got 0", name)
	case len(args) > 1 && !fallback.IsNil():
		return best, t.Raise(object.TypeError, "Cannot specify a default for %s() with multiple positional arguments", name)
	case len(args) > 1 && key.IsNone():
		best = args[0]
		for _, item := range args[1:] {
			if wins, err := t.CompareBool(better, item, best); err != nil {
				return best, err
			} else if wins {
				best = item
			}
		}
		return best, nil
	case key.IsNone() && args[0].IsExactStr() && object.Cast[object.Str](args[0]).Len() > 0:
		low, high, text := rune(math.MaxInt32), rune(0), object.Cast[object.Str](args[0]).String()
		for rest := text; rest != ""; {
			r, size := wtf8.DecodeRune(rest)
			low, high, rest = min(low, r), max(high, r), rest[size:]
		}
		if better == object.Gt {
			low = high
		}
		return t.Char(low).Value(), t.Step(len(text) / 8)
	case key.IsNone() && (args[0].IsExactList() || args[0].IsExactTuple()):
		if items := object.Cast[object.List](args[0]).Items; len(items) > 0 && !slices.ContainsFunc(items, func(v object.Value) bool { return !v.IsInt() }) {
			low, high := items[0].Int(), items[0].Int()
			for _, v := range items {
				low, high = min(low, v.Int()), max(high, v.Int())
			}
			if better == object.Gt {
				low = high
			}
			return object.Int(low), t.Step(len(items) / 8)
		}
	}
	var bestRank object.Value
	bestPin, rankPin := t.Pin(object.None), t.Pin(object.None)
	defer t.Unpin(bestPin)
	consider := func(item object.Value) (err error) {
		rank, wins := item, true
		if !key.IsNone() {
			rank, err = t.Call(key, item)
		}
		if err == nil && !best.IsNil() {
			wins, err = t.CompareBool(better, rank, bestRank)
		}
		if wins {
			best, bestRank = item, rank
			t.Repin(bestPin, best)
			t.Repin(rankPin, rank)
		}
		return err
	}
	if len(args) == 1 {
		var numbers object.Sink
		if key.IsNone() {
			numbers.Kind = [...]object.SinkKind{object.Lt: object.Least, object.Gt: object.Greatest}[better]
		}
		err = t.IteratePast(args[0], &numbers, func(item object.Value) error {
			if numbers.Kind != object.NoSink {
				best, bestRank, numbers = numbers.Value, numbers.Value, object.Sink{}
			}
			return consider(item)
		})
		if numbers.Kind != object.NoSink {
			best = numbers.Value
		}
	}
	for i := 0; len(args) > 1 && i < len(args) && err == nil; i++ {
		err = consider(args[i])
	}
	switch {
	case !best.IsNil() || err != nil:
		return best, err
	case fallback.IsNil():
		return best, t.Raise(object.ValueError, "%s() iterable argument is empty", name)
	}
	return fallback, nil
}

// settle returns a sum, with what rounding has dropped from it.
func settle(s object.Sink) object.Value {
	if s.Lost != 0 && !math.IsInf(s.Lost, 0) && !math.IsNaN(s.Lost) {
		return object.Float(s.Value.Float() + s.Lost)
	}
	return s.Value
}

// sum adds the items to start.
//
//py:def sum(iterable, /, start=0)
func sum(t *object.Thread, iterable, start object.Value) (object.Value, error) {
	switch {
	case start.IsScalar():
	case start.IsInstance(object.StrType):
		return object.Value{}, t.Raise(object.TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	case start.IsInstance(object.BytesType):
		return object.Value{}, t.Raise(object.TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
	case start.IsInstance(object.ByteArrayType):
		return object.Value{}, t.Raise(object.TypeError, "sum() can't sum bytearray [use b''.join(seq) instead]")
	}
	s, owned := object.Sum(start), false
	pin := t.Pin(start)
	defer t.Unpin(pin)
	err := t.IteratePast(iterable, &s, func(item object.Value) error {
		if owned && item.IsExactList() { // no program has seen the list so far, so it need not be copied
			return object.Cast[object.List](s.Value).Extend(t, item)
		}
		owned = s.Value.IsExactList() && item.IsExactList()
		sum, err := t.Binary(object.Add, settle(s), item)
		// CPython goes from ints to floats to other objects, and never back to making up for rounding.
		if s.Kind == object.Adding && s.Value.IsInt() && err == nil && sum.IsFloat() {
			s = object.Sum(sum)
		} else {
			s = object.Sink{Value: sum}
		}
		t.Repin(pin, sum)
		return err
	})
	return settle(s), err
}

// next returns an iterator's next item, or default if it is given and there is none.
//
//py:def next(iterator, default=?, /)
func next(t *object.Thread, iterator, fallback object.Value) (object.Value, error) {
	v, err := t.NextOrStop(iterator)
	switch ended := v.IsNil() && err == nil; {
	case !fallback.IsNil() && (ended || object.Matches(err, object.StopIteration)):
		return fallback, nil
	case ended:
		return v, t.RaiseArgs(object.StopIteration)
	}
	return v, err
}

// iter returns an iterator over an object, or one that calls a function until it returns sentinel.
//
//py:def iter(object, sentinel=?, /)
func iter(t *object.Thread, obj, sentinel object.Value) (object.Value, error) {
	if sentinel.IsNil() {
		return t.Iter(obj)
	}
	if !t.Callable(obj) {
		return object.Value{}, t.Raise(object.TypeError, "iter(v, w): v must be callable")
	}
	it := object.New[callIterator](t, CallIteratorType)
	it.fn, it.sentinel = obj, sentinel
	return it.Value(), nil
}

// callIterator calls a function until it returns a certain value.
//
//py:type CallIteratorType callable_iterator iterator
type callIterator struct {
	object.Header
	fn, sentinel object.Value // fn is nil once exhausted
}

//py:def callable_iterator.__next__()
func (it *callIterator) next(t *object.Thread) (object.Value, error) {
	if it.fn.IsNil() {
		return object.Value{}, nil
	}
	v, err := t.Call(it.fn)
	ended := object.Matches(err, object.StopIteration)
	if err == nil {
		ended, err = t.Equal(it.sentinel, v)
	}
	if ended || it.fn.IsNil() && err == nil {
		it.fn = object.Value{}
		return object.Value{}, nil
	}
	return v, err
}

//py:def callable_iterator.__reduce__()
func (it *callIterator) reduce(t *object.Thread) (*object.Tuple, error) {
	maker, err := t.ImportFrom("builtins", "iter")
	if it.fn.IsNil() {
		return t.NewTuple(maker, t.NewTuple(object.EmptyTuple.Value()).Value()), err
	}
	return t.NewTuple(maker, t.NewTuple(it.fn, it.sentinel).Value()), err
}
