package object

import (
	"math"
	"math/big"

	"github.com/pitu/pitu/internal/arith"
)

// RangeIter iterates over a range whose numbers fit 64 bits.
//
//py:type RangeIterType range_iterator iterator
type RangeIter struct {
	Header
	Next, Step, Left int64
}

// largeRangeIter iterates over any other range.
//
//py:type LargeRangeIterType longrange_iterator iterator
type largeRangeIter struct {
	Header
	rest largeRange // its stop is unused
}

func (t *Thread) newRangeIter(next, step, left int64) Value {
	t.Charge(32)
	return (&RangeIter{Header{&rangeIterTypeData.root}, next, step, left}).Value()
}

func (t *Thread) newLargeRangeIter(rest largeRange) Value {
	it := New[largeRangeIter](t, LargeRangeIterType)
	it.rest = rest
	return it.Value()
}

//py:def range.__iter__()
func (r *Range) iter(t *Thread) Value {
	// The position after the last item must fit too, since a pickle names it.
	if _, fits := arith.Add(r.Start+(r.Count-1)*r.Step, r.Step); r.Large != nil || !fits && r.Count > 0 {
		return t.newLargeRangeIter(*r.large())
	}
	return t.newRangeIter(r.Start, r.Step, r.Count)
}

// reversed returns an iterator from the last item to the first.
//
//py:def range.__reversed__()
func (r *Range) reversed(t *Thread) Value {
	if r.Large == nil && r.Step != math.MinInt64 {
		return t.newRangeIter(r.Start+(r.Count-1)*r.Step, -r.Step, r.Count)
	}
	l := r.large()
	return t.newLargeRangeIter(largeRange{start: l.at(new(big.Int).Sub(l.count, big.NewInt(1))), step: new(big.Int).Neg(l.step), count: l.count})
}

//py:def range_iterator.__next__()
func (it *RangeIter) next() Value {
	if it.Left <= 0 {
		return Value{}
	}
	item := it.Next
	it.Next, it.Left = item+it.Step, it.Left-1
	return Int(item)
}

//py:def range_iterator.__length_hint__()
func (it *RangeIter) lengthHint() int64 { return it.Left }

//py:def range_iterator.__reduce__()
func (it *RangeIter) reduce(t *Thread) (*Tuple, error) {
	return t.reduceRangeIter(&largeRange{start: big.NewInt(it.Next), step: big.NewInt(it.Step), count: big.NewInt(it.Left)})
}

//py:def range_iterator.__setstate__(index, /)
func (it *RangeIter) setState(index int64) {
	index = min(max(index, 0), it.Left)
	it.Next, it.Left = it.Next+index*it.Step, it.Left-index
}

func (t *Thread) reduceRangeIter(rest *largeRange) (*Tuple, error) {
	iter, err := t.ImportFrom("builtins", "iter")
	return t.NewTuple(iter, t.NewTuple(t.newLargeRange(rest.start, rest.at(rest.count), rest.step)).Value(), None), err
}

func (it *largeRangeIter) skip(n *big.Int) {
	it.rest.start, it.rest.count = it.rest.at(n), new(big.Int).Sub(it.rest.count, n)
}

//py:def longrange_iterator.__next__()
func (it *largeRangeIter) next(t *Thread) Value {
	if it.rest.count.Sign() == 0 {
		return Value{}
	}
	item := it.rest.start
	it.skip(big.NewInt(1))
	return t.NewInt(item)
}

//py:def longrange_iterator.__length_hint__()
func (it *largeRangeIter) lengthHint() *big.Int { return it.rest.count }

//py:def longrange_iterator.__reduce__()
func (it *largeRangeIter) reduce(t *Thread) (*Tuple, error) { return t.reduceRangeIter(&it.rest) }

//py:def longrange_iterator.__setstate__(index, /)
func (it *largeRangeIter) setState(t *Thread, index Value) error {
	n, err := t.ToBig(index)
	if err == nil && n.Sign() > 0 {
		if n.Cmp(it.rest.count) > 0 {
			n = it.rest.count
		}
		it.skip(n)
	}
	return err
}
