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

// SliceFor is NewSlice for one subscript of a container, which must follow at once. If
// no Python code could see the slice, it is the thread's own, and nothing is allocated.
func (t *Thread) SliceFor(container, start, stop, step Value) *Slice {
	ty := container.Type()
	builtIn := ty.root.Kind >= KindStr && ty.root.Kind <= KindList && ty.heap == nil || ty == ByteArrayType || ty == MemoryViewType || ty == RangeType
	if !builtIn || !isPlainBound(start) || !isPlainBound(stop) || !isPlainBound(step) {
		return t.NewSlice(start, stop, step)
	}
	t.slice.Shape = &sliceTypeData.root
	t.slice.Start.Set(start)
	t.slice.Stop.Set(stop)
	t.slice.Step.Set(step)
	return &t.slice
}

func isPlainBound(v Value) bool { return v.IsInt() || v.IsNone() }

// IsPlain reports whether resolving the slice runs no Python code.
func (s *Slice) IsPlain() bool {
	return isPlainBound(s.Start) && isPlainBound(s.Stop) && isPlainBound(s.Step)
}

// Indices resolves the slice for a sequence, whose length it asks for only after
// any __index__ has run. The items are start, start+step... and count in number.
func (s *Slice) Indices(t *Thread, length func() int) (start, stop, step, count int, err error) {
	bound := func(v Value, otherwise int) (i int) {
		switch {
		case v.IsInt() && int64(int(v.Int())) == v.Int():
			return int(v.Int())
		case v.IsNone() || err != nil:
			return otherwise
		}
		i, err = t.SliceIndex(v)
		return i
	}
	if step = bound(s.Step, 1); step == 0 && err == nil {
		err = t.Raise(ValueError, "slice step cannot be zero")
	}
	if start, stop = bound(s.Start, 0), bound(s.Stop, 0); err != nil {
		return 0, 0, 0, 0, err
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
			if count = stop - start; step > 1 {
				count = (count-1)/step + 1
			}
		}
	} else if start, stop = resolve(s.Start, start, high), resolve(s.Stop, stop, low); stop < start {
		if count = start - stop; step < -1 {
			count = (count-1)/-step + 1
		}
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

// SliceBound resolves a bound that is None or a small int, for a step of 1.
func SliceBound(v Value, length, otherwise int) (int, bool) {
	if i := int(v.Int()); v.IsInt() && i < 0 {
		return max(i+length, 0), true
	} else if v.IsInt() {
		return min(i, length), true
	}
	return otherwise, v.IsNone()
}
