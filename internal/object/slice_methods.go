package object

import (
	"math"
	"math/big"
	"math/bits"
)

// sliceNew returns what start:stop:step makes in a subscript.
//
//py:def slice.__new__(start_or_stop, stop=?, step=None, /)
func sliceNew(t *Thread, _ *Type, start, stop, step Value) *Slice {
	if stop.IsNil() {
		start, stop = None, start
	}
	return t.NewSlice(start, stop, step)
}

//py:get slice.start
func (s *Slice) start() Value { return s.Start }

//py:get slice.stop
func (s *Slice) stop() Value { return s.Stop }

//py:get slice.step
func (s *Slice) step() Value { return s.Step }

func (s *Slice) parts(t *Thread) Value { return t.NewTuple(s.Start, s.Stop, s.Step).Value() }

//py:def slice.__reduce__()
func (s *Slice) reduce(t *Thread) *Tuple { return t.NewTuple(SliceType.Value(), s.parts(t)) }

//py:def slice.__repr__()
func (s *Slice) repr(t *Thread) (string, error) {
	text, err := t.Repr(s.parts(t))
	if err != nil {
		return "", err
	}
	return "slice" + text.s, nil
}

// hash is a tuple's, without the length.
//
//py:def slice.__hash__()
func (s *Slice) hash(t *Thread) (int64, error) {
	if err := t.Enter(" while hashing a slice"); err != nil {
		return 0, err
	}
	defer t.Leave()
	acc := uint64(TupleHashStart)
	for _, part := range [...]Value{s.Start, s.Stop, s.Step} {
		h, err := t.Hash(part)
		if err != nil {
			return 0, err
		}
		acc = bits.RotateLeft64(acc+uint64(h)*TupleHashItem, TupleHashTurn) * TupleHashRound
	}
	return int64(acc), nil
}

func (s *Slice) compare(t *Thread, op CompareOp, other Value) (Value, error) {
	o, ok := As[Slice](other, SliceType)
	if !ok {
		return NotImplemented, nil
	}
	return t.Compare(op, s.parts(t), o.parts(t))
}

//py:def slice.__lt__(value, /)
func (s *Slice) lt(t *Thread, other Value) (Value, error) { return s.compare(t, Lt, other) }

//py:def slice.__le__(value, /)
func (s *Slice) le(t *Thread, other Value) (Value, error) { return s.compare(t, Le, other) }

//py:def slice.__eq__(value, /)
func (s *Slice) eq(t *Thread, other Value) (Value, error) { return s.compare(t, Eq, other) }

//py:def slice.__ne__(value, /)
func (s *Slice) ne(t *Thread, other Value) (Value, error) { return s.compare(t, Ne, other) }

//py:def slice.__gt__(value, /)
func (s *Slice) gt(t *Thread, other Value) (Value, error) { return s.compare(t, Gt, other) }

//py:def slice.__ge__(value, /)
func (s *Slice) ge(t *Thread, other Value) (Value, error) { return s.compare(t, Ge, other) }

// indices returns the start, stop and step that the slice has on a sequence of that length.
//
//py:def slice.indices(length, /)
func (s *Slice) indices(t *Thread, length Value) (*Tuple, error) {
	if length.IsInt() && uint64(length.Int()) <= math.MaxInt && s.IsPlain() && s.Step != Int(int64(math.MinInt64)) {
		start, stop, step, _, err := s.Indices(t, func() int { return int(length.Int()) })
		return t.NewTuple(Int(start), Int(stop), Int(step)), err
	}
	n, err := t.ToBig(length)
	if err != nil {
		return nil, err
	}
	if n.Sign() < 0 {
		return nil, t.Raise(ValueError, "length should not be negative")
	}
	start, stop, step, err := s.largeIndices(t, n)
	if err != nil {
		return nil, err
	}
	return t.NewTuple(t.NewInt(start), t.NewInt(stop), t.NewInt(step)), nil
}

// largeIndices is Indices for numbers of any size.
func (s *Slice) largeIndices(t *Thread, length *big.Int) (start, stop, step *big.Int, err error) {
	if step = big.NewInt(1); !s.Step.IsNone() {
		if step, err = t.largeSliceIndex(s.Step); err != nil {
			return nil, nil, nil, err
		}
	}
	low, high := new(big.Int), length
	start, stop = low, high
	switch step.Sign() {
	case 0:
		return nil, nil, nil, t.Raise(ValueError, "slice step cannot be zero")
	case -1:
		low.SetInt64(-1)
		high = new(big.Int).Add(length, low)
		start, stop = high, low
	}
	resolve := func(v Value, otherwise *big.Int) (*big.Int, error) {
		if v.IsNone() {
			return otherwise, nil
		}
		i, err := t.largeSliceIndex(v)
		if err != nil {
			return nil, err
		}
		if i.Sign() < 0 {
			if i = new(big.Int).Add(i, length); i.Cmp(low) < 0 {
				return low, nil
			}
		} else if i.Cmp(high) > 0 {
			return high, nil
		}
		return i, nil
	}
	if start, err = resolve(s.Start, start); err == nil {
		stop, err = resolve(s.Stop, stop)
	}
	return start, stop, step, err
}

func (t *Thread) largeSliceIndex(v Value) (*big.Int, error) {
	if !t.HasIndex(v) {
		_, err := t.SliceIndex(v)
		return nil, err
	}
	return t.ToBig(v)
}
