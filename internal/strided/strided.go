// Package strided addresses the items of an array of any number of dimensions
// that lies within a slice of bytes. It is the geometry of memoryview.
package strided

import (
	"iter"
	"slices"
)

// A Dim is one dimension: how many items lie along it, and how many bytes apart.
type Dim struct{ Extent, Stride int }

// A View is an array. Its methods never change Dims, so copies may share them.
type View struct {
	Dims     []Dim
	ItemSize int

	data  []byte
	first int // the offset of the first item
}

// Fill makes v the view in which items fill data, rows first. Its Dims lie in room, if they fit.
func (v *View) Fill(room []Dim, data []byte, itemSize int, extents ...int) {
	v.Dims, v.ItemSize, v.data, v.first = slices.Grow(room[:0], len(extents))[:len(extents)], itemSize, data, 0
	stride := itemSize
	for i, extent := range slices.Backward(extents) {
		v.Dims[i] = Dim{extent, stride}
		stride *= extent
	}
}

// Size returns the number of bytes in all the items.
func (v *View) Size() int {
	size := v.ItemSize
	for _, dim := range v.Dims {
		size *= dim.Extent
	}
	return size
}

// IsContiguous reports whether the items lie side by side, rows first.
func (v *View) IsContiguous() bool {
	stride := v.ItemSize
	for _, dim := range slices.Backward(v.Dims) {
		if dim.Extent != 1 && dim.Stride != stride {
			return false
		}
		stride *= dim.Extent
	}
	return true
}

// Bytes returns the memory of a contiguous view.
func (v *View) Bytes() []byte {
	end := v.first + v.Size()
	return v.data[v.first:end:end]
}

// At returns the view, with one dimension fewer, at index i of the first.
func (v View) At(i int) View {
	v.first += i * v.Dims[0].Stride
	v.Dims = v.Dims[1:]
	return v
}

// Item returns item i of a view of one dimension.
func (v *View) Item(i int) []byte {
	start := v.first + i*v.Dims[0].Stride
	return v.data[start : start+v.ItemSize]
}

// Narrow keeps count indexes of the first dimension, from start on and step apart. room is as for Fill.
func (v *View) Narrow(room []Dim, start, step, count int) {
	if len(v.Dims) != 1 || len(room) == 0 {
		room = slices.Clone(v.Dims)
	}
	if count > 0 {
		v.first += start * v.Dims[0].Stride
	}
	room[0] = Dim{count, v.Dims[0].Stride * step}
	v.Dims = room[:len(v.Dims)]
}

// Transposed returns the view with its dimensions in the opposite order.
func (v View) Transposed() View {
	v.Dims = slices.Clone(v.Dims)
	slices.Reverse(v.Dims)
	return v
}

// SameShape reports whether the two have the same extents.
func (v View) SameShape(other View) bool {
	return slices.EqualFunc(v.Dims, other.Dims, func(a, b Dim) bool { return a.Extent == b.Extent })
}

// runs yields the view's memory in order, in contiguous pieces.
func (v View) runs() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { v.yieldRuns(yield) }
}

func (v View) yieldRuns(yield func([]byte) bool) bool {
	if v.IsContiguous() {
		return yield(v.Bytes())
	}
	for i := range v.Dims[0].Extent {
		if !v.At(i).yieldRuns(yield) {
			return false
		}
	}
	return true
}

// Gather returns a copy of the items, side by side.
func (v View) Gather() []byte {
	if v.IsContiguous() {
		return slices.Clip(slices.Clone(v.Bytes()))
	}
	out := make([]byte, 0, v.Size())
	for run := range v.runs() {
		out = append(out, run...)
	}
	return out
}

// CopyFrom sets the items to those of a view of the same size, which may overlap.
func (v View) CopyFrom(source View) {
	if v.IsContiguous() && source.IsContiguous() {
		copy(v.Bytes(), source.Bytes())
		return
	}
	data := source.Gather()
	for run := range v.runs() {
		data = data[copy(run, data):]
	}
}
