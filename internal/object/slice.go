package object

import "math"

// Slice is what start:stop:step makes in a subscript.
//
//py:type SliceType slice
type Slice struct {
	Header
	Start, Stop, Step Value
}

// NewSlice returns slice(start, stop, step).
func (t *Thread) NewSlice(start, stop, step Value) *Slice {
	t.Charge(64)
	return &Slice{Header{&sliceTypeData.root}, start, stop, step}
}

// Indices resolves the slice for a sequence, whose length it asks for only after
// any __index__ has run. The items are start, start+step... and count in number.
func (s *Slice) Indices(t *Thread, length func() int) (start, stop, step, count int, err error) {
	step = 1
	for _, part := range [...]struct {
		v  Value
		to *int
	}{{s.Step, &step}, {s.Start, &start}, {s.Stop, &stop}} {
		if part.v.IsNone() {
			continue
		}
		if *part.to, err = t.SliceIndex(part.v); err != nil {
			return 0, 0, 0, 0, err
		}
		if step == 0 {
			return 0, 0, 0, 0, t.Raise(ValueError, "slice step cannot be zero")
		}
	}
	n := length()
	low, high := 0, n
	if step < 0 {
		low, high, step = -1, n-1, max(step, -math.MaxInt)
	}
	resolve := func(v Value, i, otherwise int) int {
		switch {
		case v.IsNone():
			return otherwise
		case i < 0:
			return max(i+n, low)
		}
		return min(i, high)
	}
	if step > 0 {
		if start, stop = resolve(s.Start, start, low), resolve(s.Stop, stop, high); start < stop {
			count = (stop-start-1)/step + 1
		}
	} else if start, stop = resolve(s.Start, start, high), resolve(s.Stop, stop, low); stop < start {
		count = (start-stop-1)/-step + 1
	}
	return start, stop, step, count, nil
}

// SliceIndex converts a bound of a slice, clamping one that does not fit.
func (t *Thread) SliceIndex(v Value) (int, error) {
	if !t.HasIndex(v) {
		return 0, t.Raise(TypeError, "slice indices must be integers or None or have an __index__ method")
	}
	return t.IndexOr(v, nil)
}
