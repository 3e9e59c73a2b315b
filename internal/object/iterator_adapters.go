package object

import (
	"math"
	"slices"
)

// CheckPositional checks the arguments of base.__new__, which takes from least to
// most of them. It leaves keywords to a subclass's own __init__.
func (t *Thread) CheckPositional(cls, base *Type, args []Value, kw Kwargs, least, most int) error {
	if kw.Len() > 0 && t.Inherits(cls, base, SlotInit) {
		return t.Raise(TypeError, "%s() takes no keyword arguments", base.ShortName())
	}
	bound, want := "at least ", least
	switch {
	case len(args) > most:
		bound, want = "at most ", most
	case len(args) >= least:
		return nil
	}
	if least == most {
		bound = ""
	}
	return t.Raise(TypeError, "%s expected %s%d argument%s, got %d", base.ShortName(), bound, want, Plural(want), len(args))
}

// AppendIters appends an iterator for each of the iterables.
func (t *Thread) AppendIters(its, iterables []Value) ([]Value, error) {
	its = slices.Grow(its, len(iterables))
	defer t.Unpin(t.Pin(None))
	for _, v := range iterables {
		it, err := t.Iter(v)
		if err != nil {
			return nil, err
		}
		its = append(its, it)
		t.Pin(it)
	}
	return its, nil
}

// NextPair returns the two halves of the next item without making a tuple, with a
// nil at the end. For an iterator that cannot do that, ok is false: use Next.
func (t *Thread) NextPair(it Value) (a, b Value, ok bool, err error) {
	switch it.Shape() {
	case &enumerateTypeData.root:
		return Cast[Enumerate](it).NextPair(t)
	case &zipTypeData.root:
		return Cast[Zip](it).NextPair(t)
	case &dictItemIterTypeData.root:
		return Cast[DictIter](it).NextPair(t)
	}
	return a, b, false, nil
}

// Enumerate yields each item of an iterable in a pair with its number.
//
//py:type EnumerateType enumerate subclass iterator generic
type Enumerate struct {
	Header
	source, count Value
	unseen        bool // machine code made it for one loop, at whose end it may be reused
}

//py:def enumerate.__new__(iterable, start=0)
func enumerateNew(t *Thread, cls *Type, iterable, start Value) (it *Enumerate, err error) {
	it = New[Enumerate](t, cls)
	if it.count, err = t.Index(start); err == nil {
		it.source, err = t.Iter(iterable)
	}
	return it, err
}

// NextPair is [Thread.NextPair].
func (it *Enumerate) NextPair(t *Thread) (count, item Value, ok bool, err error) {
	if item, err = t.Next(it.source); item.IsNil() || err != nil {
		return Value{}, Value{}, true, err
	}
	count = it.count
	if count.IsInt() && count.Int() < math.MaxInt64 {
		it.count.Set(Int(count.Int() + 1))
		return count, item, true, nil
	}
	next, err := t.Binary(Add, count, Int(1))
	if err == nil {
		it.count = next
	}
	return count, item, true, err
}

//py:def enumerate.__next__()
func (it *Enumerate) next(t *Thread) (Value, error) {
	count, item, _, err := it.NextPair(t)
	if count.IsNil() || err != nil {
		return Value{}, err
	}
	return t.NewPair(count, item), nil
}

//py:def enumerate.__reduce__()
func (it *Enumerate) reduce(t *Thread) *Tuple {
	return t.Reduction(it.Type().Value(), it.source, it.count)
}

// Zip yields tuples of one item from each iterable, until the shortest ends. With
// strict=True, they must all end together.
// >>> list(zip('ab', [1, 2, 3]))
// [('a', 1), ('b', 2)]
//
//py:type ZipType zip subclass iterator
type Zip struct {
	Header
	sources []Value
	two     [2]Value // room for the usual number of sources
	strict  bool
	unseen  bool // as for an Enumerate
}

//py:def zip.__new__(*iterables, strict=False)
func zipNew(t *Thread, cls *Type, iterables []Value, strict bool) (it *Zip, err error) {
	it = New[Zip](t, cls)
	it.strict = strict
	it.sources, err = t.AppendIters(it.two[:0], iterables)
	return it, err
}

// NextPair is [Thread.NextPair].
func (it *Zip) NextPair(t *Thread) (a, b Value, ok bool, err error) {
	if len(it.sources) != 2 {
		return a, b, false, nil
	}
	if a, err = t.Next(it.sources[0]); a.IsNil() || err != nil {
		return Value{}, b, true, it.ended(t, 0, err)
	}
	pin := t.Pin(a)
	b, err = t.Next(it.sources[1])
	if t.Unpin(pin); b.IsNil() || err != nil {
		return Value{}, b, true, it.ended(t, 1, err)
	}
	return a, b, true, nil
}

//py:def zip.__next__()
func (it *Zip) next(t *Thread) (Value, error) {
	if len(it.sources) == 0 {
		return Value{}, nil
	}
	if a, b, ok, err := it.NextPair(t); ok && a.IsNil() {
		return a, err
	} else if ok {
		return t.NewPair(a, b), nil
	}
	row := t.NewTupleSized(len(it.sources))
	defer t.Unpin(t.Pin(row.Value()))
	for i, source := range it.sources {
		item, err := t.Next(source)
		if item.IsNil() || err != nil {
			return Value{}, it.ended(t, i, err)
		}
		row.Items[i] = item
	}
	return row.Value(), nil
}

// ended returns the error, if any, now that source i has failed or run out.
func (it *Zip) ended(t *Thread, i int, err error) error {
	if err != nil || !it.strict {
		return err
	}
	how := "shorter"
	if i == 0 {
		for how, i = "longer", 1; ; i++ {
			if i == len(it.sources) {
				return nil
			}
			if item, err := t.Next(it.sources[i]); err != nil {
				return err
			} else if !item.IsNil() {
				break
			}
		}
	}
	if i == 1 {
		return t.Raise(ValueError, "zip() argument 2 is %s than argument 1", how)
	}
	return t.Raise(ValueError, "zip() argument %d is %s than arguments 1-%d", i+1, how, i)
}

//py:def zip.__reduce__()
func (it *Zip) reduce(t *Thread) *Tuple {
	reduction := t.Reduction(it.Type().Value(), it.sources...)
	if it.strict {
		return reduction.With(t, True)
	}
	return reduction
}

//py:def zip.__setstate__(strict, /)
func (it *Zip) setState(strict bool) { it.strict = strict }

// mapIter yields what a function returns for one item from each iterable.
//
//py:type MapType map subclass iterator
type mapIter struct {
	Header
	fn      Value
	sources []Value
	few     [2]Value // room for the usual number of sources
}

//py:def map.__new__(*args, **kwargs)
func mapNew(t *Thread, cls *Type, args []Value, kw Kwargs) (it *mapIter, err error) {
	if err := t.CheckPositional(cls, MapType, args, kw, 0, maxIndex); err != nil {
		return nil, err
	}
	if len(args) < 2 {
		return nil, t.Raise(TypeError, "map() must have at least two arguments.")
	}
	it = New[mapIter](t, cls)
	it.fn = args[0]
	it.sources, err = t.AppendIters(it.few[:0], args[1:])
	return it, err
}

//py:def map.__next__()
func (it *mapIter) next(t *Thread) (Value, error) {
	if len(it.sources) == 1 {
		item, err := t.Next(it.sources[0])
		if item.IsNil() || err != nil {
			return Value{}, err
		}
		return t.Call(it.fn, item)
	}
	args := make([]Value, 0, 4)
	for _, source := range it.sources {
		item, err := t.Next(source)
		if item.IsNil() || err != nil {
			return Value{}, err
		}
		args = append(args, item)
	}
	return t.Call(it.fn, args...)
}

//py:def map.__reduce__()
func (it *mapIter) reduce(t *Thread) *Tuple {
	return t.Reduction(it.Type().Value(), append([]Value{it.fn}, it.sources...)...)
}

// Filter yields the items for which a function returns true or, if it is None, those that are true.
//
//py:type FilterType filter subclass iterator
type Filter struct {
	Header
	Test, Source Value
}

//py:def filter.__new__(*args, **kwargs)
func filterNew(t *Thread, cls *Type, args []Value, kw Kwargs) (*Filter, error) {
	it := New[Filter](t, cls)
	return it, it.Init(t, FilterType, args, kw)
}

// Init takes a function and an iterable from the arguments of base.__new__.
func (it *Filter) Init(t *Thread, base *Type, args []Value, kw Kwargs) (err error) {
	if err = t.CheckPositional(it.Type(), base, args, kw, 2, 2); err == nil {
		it.Test = args[0]
		it.Source, err = t.Iter(args[1])
	}
	return err
}

// CallBool returns bool(fn(args...)).
func (t *Thread) CallBool(fn Value, args ...Value) (bool, error) {
	result, err := t.Call(fn, args...)
	if err != nil {
		return false, err
	}
	return t.Truth(result)
}

// NextWhere returns the next item whose test comes out as wanted, or nil at the end.
func (it *Filter) NextWhere(t *Thread, wanted bool) (Value, error) {
	for {
		item, err := t.Next(it.Source)
		if item.IsNil() || err != nil {
			return Value{}, err
		}
		var passed bool
		if it.Test.IsNone() {
			passed, err = t.Truth(item)
		} else {
			passed, err = t.CallBool(it.Test, item)
		}
		if err != nil {
			return Value{}, err
		}
		if passed == wanted {
			return item, nil
		}
	}
}

//py:def filter.__next__()
func (it *Filter) next(t *Thread) (Value, error) { return it.NextWhere(t, true) }

// Reduce returns what pickle needs to make the iterator again.
//
//py:def filter.__reduce__()
func (it *Filter) Reduce(t *Thread) *Tuple { return t.Reduction(it.Type().Value(), it.Test, it.Source) }

// likelyLen returns about how many items a map, zip, enumerate or filter has left, where the sequences
// at most depth adapters beneath it show that, and else 0.
func likelyLen(it Value, depth int) int {
	var sources []Value
	switch it.Shape() {
	case &listIterTypeData.root, &tupleIterTypeData.root:
		return Cast[ListIter](it).lengthHint()
	case RangeIterType.fresh:
		return int(min(Cast[RangeIter](it).Left, maxUnasked))
	case &mapTypeData.root:
		sources = Cast[mapIter](it).sources
	case &zipTypeData.root:
		sources = Cast[Zip](it).sources
	case &enumerateTypeData.root:
		sources = []Value{Cast[Enumerate](it).source}
	case &filterTypeData.root:
		if f := Cast[Filter](it); f.Test.IsNone() { // which mostly drops few
			sources = []Value{f.Source}
		}
	}
	if depth == 0 || len(sources) == 0 || len(sources) > 8 {
		return 0
	}
	n := maxIndex
	for _, source := range sources {
		n = min(n, likelyLen(source, depth-1))
	}
	return n
}
