package random

import (
	"math"
	"slices"
	"sort"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/object"
)

// op is t.Binary under the source's sticky error.
func (s *source) op(a object.Value, op object.BinaryOp, b object.Value) (v object.Value) {
	if s.err == nil {
		v, s.err = s.t.Binary(op, a, b)
	}
	return v
}

func (s *source) index(v object.Value) object.Value {
	if s.err == nil && !v.IsInt() {
		v, s.err = s.t.Index(v)
	}
	return v
}

// between returns an int from start to below stop, if both are small and there is one.
func (s *source) between(start, stop object.Value, extra int64) (_ object.Value, ok bool) {
	if width, fits := arith.Sub(stop.Int(), start.Int()); start.IsInt() && stop.IsInt() && fits && width+extra > 0 {
		return object.Int(start.Int() + s.below(width+extra)), true
	}
	return start, false
}

// randRange returns an item of range(start, stop, step).
//
//py:def Sampler.randrange(start, stop=None, step=1)
func (g *Sampler) randRange(t *object.Thread, start, stop, step object.Value) (object.Value, error) {
	s, byOnes := g.integers(t), step == object.Int(1)
	from, to := object.Int(0), s.index(start)
	if !stop.IsNone() {
		from, to = to, s.index(stop)
	} else if !byOnes {
		s.fail(object.TypeError, "Missing a non-None stop argument")
	}
	if s.err == nil && byOnes {
		if v, ok := s.between(from, to, 0); ok {
			return v, s.err
		}
	}
	stride := s.index(step)
	if s.err == nil && object.IntSign(stride) == 0 {
		s.fail(object.ValueError, "zero step for randrange()")
	}
	// The count of items is minus the floor of its negation.
	count := s.op(object.Int(0), object.Sub, s.op(s.op(from, object.Sub, to), object.FloorDiv, stride))
	switch {
	case s.err != nil:
		return start, s.err
	case object.IntSign(count) > 0:
		return s.op(from, object.Add, s.op(stride, object.Mul, s.belowAny(count))), s.err
	case stop.IsNone():
		return start, t.Raise(object.ValueError, "empty range for randrange()")
	case stride == object.Int(1):
		return start, t.Raise(object.ValueError, "empty range in randrange(%s, %s)", t.SafeRepr(start), t.SafeRepr(stop))
	}
	return start, t.Raise(object.ValueError, "empty range in randrange(%s, %s, %s)", t.SafeRepr(start), t.SafeRepr(stop), t.SafeRepr(step))
}

var nameRandRange = object.Name("randrange")

// randInt returns an int from a to b, both included.
//
//py:def Sampler.randint(a, b)
func (g *Sampler) randInt(t *object.Thread, a, b object.Value) (object.Value, error) {
	s := g.integers(t)
	if s.direct && g.keeps(t, nameRandRange) {
		if v, ok := s.between(a, b, 1); ok {
			return v, nil
		}
	}
	if b = s.op(b, object.Add, object.Int(1)); s.err != nil {
		return b, s.err
	}
	return t.CallMethod(g.Value(), nameRandRange, a, b)
}

// choice returns an item of a sequence.
//
//py:def Sampler.choice(seq)
func (g *Sampler) choice(t *object.Thread, seq object.Value) (object.Value, error) {
	n, err := t.Len(seq)
	if err != nil {
		return seq, err
	} else if n == 0 {
		return seq, t.Raise(object.IndexError, "Cannot choose from an empty sequence")
	}
	s := g.integers(t)
	return s.item(seq, s.below(int64(n))), s.err
}

func (s *source) item(seq object.Value, i int64) (v object.Value) {
	if seq.IsExactList() && uint64(i) < uint64(len(object.Cast[object.List](seq).Items)) {
		return object.Cast[object.List](seq).Items[i]
	}
	if s.err == nil {
		v, s.err = s.t.GetItem(seq, object.Int(i))
	}
	return v
}

// shuffle puts a mutable sequence in random order.
//
//py:def Sampler.shuffle(x)
func (g *Sampler) shuffle(t *object.Thread, seq object.Value) error {
	s, n := g.integers(t), 0
	n, s.err = t.Len(seq)
	for i := int64(n - 1); i > 0 && s.going(); i-- {
		j := s.below(i + 1)
		if seq.IsExactList() && i < int64(len(object.Cast[object.List](seq).Items)) {
			items := object.Cast[object.List](seq).Items
			items[i], items[j] = items[j], items[i]
			continue
		}
		if a, b := s.item(seq, j), s.item(seq, i); s.err == nil {
			if s.err = t.SetItem(seq, object.Int(i), a); s.err == nil {
				s.err = t.SetItem(seq, object.Int(j), b)
			}
		}
	}
	return s.err
}

// distinct returns k items of a sequence, from different places.
//
//py:def Sampler._distinct(population, k, /)
func (g *Sampler) distinct(t *object.Thread, population object.Value, k int) (*object.List, error) {
	n, err := t.Len(population)
	if err != nil {
		return nil, err
	} else if k < 0 || k > n {
		return nil, t.Raise(object.ValueError, "Sample larger than population or is negative")
	} else if err := t.Reserve(k, 12*object.ValueSize); err != nil {
		return nil, err
	}
	s, result := g.integers(t), t.NewList()
	defer t.Unpin(t.Pin(result.Value()))
	result.Items = slices.Grow(result.Items, k)
	// The sequence depends on the method, which CPython chooses by the size that a set of k would have.
	setSize := 0
	for k > 5 && setSize < 3*k {
		setSize = max(4*setSize, 1)
	}
	if n > 21+setSize {
		for taken := make(map[int64]struct{}, k); len(taken) < k && s.going(); {
			i := s.below(int64(n))
			if taken[i] = struct{}{}; len(taken) > len(result.Items) {
				if v := s.item(population, i); s.err == nil {
					result.Items = append(result.Items, v)
				}
			}
		}
		return result, s.err
	}
	pool := t.NewList()
	t.Pin(pool.Value())
	s.err = pool.Extend(t, population)
	for left := len(pool.Items); left > 0 && len(result.Items) < k && s.going(); left-- {
		i := s.below(int64(left))
		result.Items, pool.Items[i] = append(result.Items, pool.Items[i]), pool.Items[left-1]
	}
	return result, s.err
}

// runningTotals returns the cumulative weights, as floats too if that changes no comparison.
func (s *source) runningTotals(weights object.Value, accumulate bool) (totals *object.List, floats []float64) {
	totals = s.t.NewList()
	s.t.Pin(totals.Value())
	s.err = totals.Extend(s.t, weights)
	floats = make([]float64, 0, len(totals.Items))
	for i := 0; i < len(totals.Items) && s.going(); i++ {
		v := totals.Items[i]
		if accumulate && i > 0 {
			if v = s.op(totals.Items[i-1], object.Add, v); s.err == nil {
				totals.Items[i] = v
			}
		}
		if v.IsFloat() {
			floats = append(floats, v.Float())
		} else if v.IsInt() && arith.IsExactFloat(v.Int()) {
			floats = append(floats, float64(v.Int()))
		}
	}
	return totals, floats
}

// weighted returns a function that draws an index below n.
func (s *source) weighted(n int, weights object.Value, accumulate bool) func() int64 {
	t := s.t
	totals, floats := s.runningTotals(weights, accumulate)
	if accumulate && weights.IsInstance(object.IntType) {
		s.err = t.Raise(object.TypeError, "The number of choices must be a keyword argument: k=%s", t.SafeRepr(weights))
	} else if len(totals.Items) != n {
		s.fail(object.ValueError, "The number of weights does not match the population")
	}
	var total float64
	if v := s.op(s.item(totals.Value(), -1), object.Add, object.Float(0)); s.err == nil {
		total, s.err = t.ToFloat(v)
	}
	if total <= 0 {
		s.fail(object.ValueError, "Total of weights must be greater than zero")
	} else if math.IsInf(total, 0) || math.IsNaN(total) {
		s.fail(object.ValueError, "Total of weights must be finite")
	}
	return func() int64 {
		x := s.float() * total
		if len(floats) == n {
			return int64(sort.Search(n-1, func(i int) bool { return x < floats[i] }))
		}
		return int64(sort.Search(n-1, func(i int) (less bool) {
			if v := s.item(totals.Value(), int64(i)); s.err == nil {
				less, s.err = t.Less(object.Float(x), v)
			}
			return less
		}))
	}
}

// choices returns k items of a sequence, which may repeat, each as likely as its weight says.
//
//py:def Sampler.choices(population, weights=None, *, cum_weights=None, k=1)
func (g *Sampler) choices(t *object.Thread, population, weights, cumulative object.Value, k int) (*object.List, error) {
	s, n, result := g.floats(t), 0, t.NewList()
	defer t.Unpin(t.Pin(result.Value()))
	if n, s.err = t.Len(population); s.err != nil {
		return nil, s.err
	}
	draw := func() int64 { return int64(s.float() * float64(n)) }
	switch {
	case !weights.IsNone() && !cumulative.IsNone():
		s.fail(object.TypeError, "Cannot specify both weights and cumulative weights")
	case !weights.IsNone():
		draw = s.weighted(n, weights, true)
	case !cumulative.IsNone():
		draw = s.weighted(n, cumulative, false)
	}
	if k = max(k, 0); s.err == nil {
		s.err = t.Reserve(k, object.ValueSize)
	}
	for len(result.Items) < k && s.going() {
		if v := s.item(population, draw()); s.err == nil {
			result.Items = append(slices.Grow(result.Items, k-len(result.Items)), v)
		}
	}
	return result, s.err
}
