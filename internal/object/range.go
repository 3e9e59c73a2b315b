package object

import (
	"math"
	"math/big"

	"github.com/pitu/pitu/internal/arith"
)

// Range is an arithmetic sequence. The engine loops over one without an iterator.
//
//py:type RangeType range sequence
type Range struct {
	Header
	// Item i is Start + i*Step for i below Count. Where the numbers do not fit,
	// Large holds them instead.
	Start, Stop, Step, Count int64
	Large                    *largeRange
}

// largeRange describes any range. Its numbers are never changed.
type largeRange struct{ start, stop, step, count *big.Int }

func (r *largeRange) at(index *big.Int) *big.Int {
	item := new(big.Int).Mul(index, r.step)
	return item.Add(item, r.start)
}

func (r *Range) large() *largeRange {
	if r.Large != nil {
		return r.Large
	}
	return &largeRange{big.NewInt(r.Start), big.NewInt(r.Stop), big.NewInt(r.Step), big.NewInt(r.Count)}
}

// NewRange returns range(start, stop, step), for a step that is not zero.
func (t *Thread) NewRange(start, stop, step int64) Value {
	var count uint64
	if step > 0 && start < stop {
		count = uint64(stop-start-1)/uint64(step) + 1
	} else if step < 0 && stop < start {
		count = uint64(start-stop-1)/-uint64(step) + 1
	}
	if count > math.MaxInt64 {
		return t.newLargeRange(big.NewInt(start), big.NewInt(stop), big.NewInt(step))
	}
	t.Charge(48)
	return (&Range{Header{&rangeTypeData.root}, start, stop, step, int64(count), nil}).Value()
}

// affordProduct charges for multiplying or dividing the longer of a and b by step.
func (t *Thread) affordProduct(step, a, b *big.Int) error {
	return t.StepWords(2 * arith.MulCost(len(step.Bits()), max(len(a.Bits()), len(b.Bits()))))
}

func (t *Thread) newLargeRange(start, stop, step *big.Int) Value {
	count := new(big.Int)
	if count.Sub(start, stop); count.Sign() == -step.Sign() {
		arith.BigDivMod(count, new(big.Int), count, step)
		count.Neg(count)
	} else {
		count.SetInt64(0)
	}
	if start.IsInt64() && stop.IsInt64() && step.IsInt64() && count.IsInt64() {
		return t.NewRange(start.Int64(), stop.Int64(), step.Int64())
	}
	r := New[Range](t, RangeType)
	r.Large = &largeRange{start, stop, step, count}
	return r.Value()
}

// rangeNew returns the integers from start, by step, up to but not including stop.
//
//py:def range.__new__(start_or_stop, stop=?, step=1, /)
func rangeNew(t *Thread, _ *Type, start, stop, step Value) (_ Value, err error) {
	if stop.IsNil() {
		start, stop = Int(0), start
	}
	if start.IsInt() && stop.IsInt() && step.IsInt() && step.Int() != 0 {
		return t.NewRange(start.Int(), stop.Int(), step.Int()), nil
	}
	var parts [3]*big.Int
	for i, v := range [...]Value{start, stop, step} {
		if parts[i], err = t.ToBig(v); err != nil {
			return Value{}, err
		}
	}
	if parts[2].Sign() == 0 {
		return Value{}, t.Raise(ValueError, "range() arg 3 must not be zero")
	}
	if err := t.affordProduct(parts[2], parts[0], parts[1]); err != nil {
		return Value{}, err
	}
	return t.newLargeRange(parts[0], parts[1], parts[2]), nil
}

func (r *Range) parts(t *Thread) [3]Value {
	if l := r.Large; l != nil {
		return [...]Value{t.NewInt(l.start), t.NewInt(l.stop), t.NewInt(l.step)}
	}
	return [...]Value{Int(r.Start), Int(r.Stop), Int(r.Step)}
}

//py:get range.start
func (r *Range) start(t *Thread) Value { return r.parts(t)[0] }

//py:get range.stop
func (r *Range) stop(t *Thread) Value { return r.parts(t)[1] }

//py:get range.step
func (r *Range) step(t *Thread) Value { return r.parts(t)[2] }

//py:def range.__reduce__()
func (r *Range) reduce(t *Thread) *Tuple {
	parts := r.parts(t)
	return t.Reduction(RangeType.Value(), parts[:]...)
}

//py:def range.__repr__()
func (r *Range) repr(t *Thread) (Value, error) {
	parts := r.parts(t)
	shown := parts[:]
	if parts[2] == Int(1) {
		shown = parts[:2]
	}
	text, err := t.Repr(t.NewTuple(shown...).Value())
	if err != nil {
		return Value{}, err
	}
	return t.NewStr("range" + text.s).Value(), nil
}

//py:def range.__len__()
func (r *Range) length(t *Thread) (int, error) {
	if r.Large != nil {
		return t.ToInt(t.NewInt(r.Large.count))
	}
	return int(r.Count), nil
}

//py:def range.__bool__()
func (r *Range) truth() bool { return r.Count > 0 || r.Large != nil && r.Large.count.Sign() > 0 }

//py:def range.__getitem__(key, /)
func (r *Range) getItem(t *Thread, key Value) (Value, error) {
	if i := key.Int(); key.IsInt() && -r.Count <= i && i < r.Count {
		return Int(r.Start + (i+i>>63&r.Count)*r.Step), nil
	}
	s, isSlice := As[Slice](key, SliceType)
	if isSlice && r.Large == nil && max(arith.Magnitude(r.Start), arith.Magnitude(r.Stop), arith.Magnitude(r.Step)) < 1<<31 &&
		(s.Step.IsNone() || s.Step.IsInt() && arith.Magnitude(s.Step.Int()) < 1<<31) {
		start, stop, step, _, err := s.Indices(t, func() int { return int(r.Count) })
		if err != nil {
			return Value{}, err
		}
		return t.NewRange(r.Start+int64(start)*r.Step, r.Start+int64(stop)*r.Step, int64(step)*r.Step), nil
	}
	l := r.large()
	if isSlice {
		start, stop, step, err := s.largeIndices(t, l.count)
		if err != nil {
			return Value{}, err
		}
		if err := t.affordProduct(l.step, step, l.count); err != nil {
			return Value{}, err
		}
		return t.newLargeRange(l.at(start), l.at(stop), new(big.Int).Mul(step, l.step)), nil
	}
	if !t.HasIndex(key) {
		return Value{}, t.Raise(TypeError, "range indices must be integers or slices, not %s", key.TypeName())
	}
	i, err := t.ToBig(key)
	if err != nil {
		return Value{}, err
	}
	if i.Sign() < 0 {
		i = new(big.Int).Add(i, l.count)
	}
	if i.Sign() < 0 || i.Cmp(l.count) >= 0 {
		return Value{}, t.Raise(IndexError, "range object index out of range")
	}
	return t.NewInt(l.at(i)), nil
}

// find returns the index of an exact int or a bool, or nil if the range lacks it.
func (r *Range) find(t *Thread, item Value) Value {
	if r.Large == nil && item.IsScalar() {
		n := item.Int()
		if r.Step > 0 && (n < r.Start || n >= r.Stop) || r.Step < 0 && (n > r.Start || n <= r.Stop) {
			return Value{}
		}
		distance, step := uint64(max(n, r.Start)-min(n, r.Start)), arith.Magnitude(r.Step)
		if distance%step != 0 {
			return Value{}
		}
		return Int(int64(distance / step))
	}
	l := r.large()
	index := new(big.Int).Sub(bigOf(item, new(big.Int)), l.start)
	if _, rest := index.QuoRem(index, l.step, new(big.Int)); rest.Sign() != 0 || index.Sign() < 0 || index.Cmp(l.count) >= 0 {
		return Value{}
	}
	return t.NewInt(index)
}

// search returns the index of the first item equal to item, or nil, and how many
// there are. It stops at the first unless it is to count them all.
func (r *Range) search(t *Thread, item Value, all bool) (first Value, count int, err error) {
	if item.Type() == IntType || item.IsBool() {
		if first = r.find(t, item); !first.IsNil() {
			count = 1
		}
		return first, count, nil
	}
	for it, i := r.iter(t), 0; all || count == 0; i++ {
		v, err := t.Next(it)
		if v.IsNil() || err != nil {
			return first, count, err
		}
		equal, err := t.Equal(v, item)
		if err != nil {
			return first, count, err
		}
		if equal {
			if count++; count == 1 {
				first = Int(i)
			}
		}
	}
	return first, count, nil
}

//py:def range.__contains__(key, /)
func (r *Range) contains(t *Thread, item Value) (bool, error) {
	_, count, err := r.search(t, item, false)
	return count > 0, err
}

// countOf returns how many items equal the value.
//
//py:def range.count(value, /)
func (r *Range) countOf(t *Thread, item Value) (int, error) {
	_, count, err := r.search(t, item, true)
	return count, err
}

// index returns the position of the value, or raises ValueError.
//
//py:def range.index(value, /)
func (r *Range) index(t *Thread, item Value) (Value, error) {
	first, _, err := r.search(t, item, false)
	switch {
	case err != nil || !first.IsNil():
		return first, err
	case item.Type() == IntType || item.IsBool():
		return Value{}, t.Raise(ValueError, "%s is not in range", t.SafeRepr(item))
	}
	return Value{}, t.Raise(ValueError, "sequence.index(x): x not in sequence")
}

// identity returns what is equal for ranges with the same items.
func (r *Range) identity(t *Thread) (key [3]Value) {
	parts, count := r.parts(t), Int(r.Count)
	if r.Large != nil {
		count = t.NewInt(r.Large.count)
	}
	switch count {
	case Int(0):
		return [...]Value{count, None, None}
	case Int(1):
		return [...]Value{count, parts[0], None}
	}
	return [...]Value{count, parts[0], parts[2]}
}

//py:def range.__eq__(value, /)
func (r *Range) equal(t *Thread, other Value) (Value, error) {
	o, ok := As[Range](other, RangeType)
	if !ok {
		return NotImplemented, nil
	}
	a, b := r.identity(t), o.identity(t)
	if r.Large == nil && o.Large == nil {
		return Bool(a == b), nil
	}
	return t.Compare(Eq, t.NewTuple(a[:]...).Value(), t.NewTuple(b[:]...).Value())
}

//py:def range.__hash__()
func (r *Range) hash(t *Thread) (int64, error) {
	key := r.identity(t)
	return (&Tuple{Items: key[:]}).hash(t)
}
