package object

import (
	"github.com/pitu/pitu/internal/strhash"
	"github.com/pitu/pitu/internal/strided"
)

// MemoryView shows the memory of another object without copying it.
//
//py:type MemoryViewType memoryview weak sequence
type MemoryView struct {
	Header
	source   *viewSource // nil once released
	view     strided.View
	format   string
	readOnly bool
	hash     int64          // 0 until needed
	dim      [1]strided.Dim // room for the view's dimension, if it has one
}

// viewSource is one loan of an object's memory, shared by the views derived from the first.
type viewSource struct {
	object  Value
	exports *Exports    // may be nil
	lent    *MemoryView // what the object's __buffer__ returned, if that is written in Python
	views   int
}

// NewMemoryView returns a view of the memory of a bytes-like object.
func (t *Thread) NewMemoryView(v Value) (*MemoryView, error) {
	return t.newMemoryView(v, bufferFullRead)
}

// memoryViewNew returns a view of the memory of a bytes-like object.
//
//py:def memoryview.__new__(object)
func memoryViewNew(t *Thread, _ *Type, v Value) (*MemoryView, error) { return t.NewMemoryView(v) }

// memoryViewFromFlags is the constructor, with the flags to pass to __buffer__.
//
//py:classdef memoryview._from_flags(object, flags)
func memoryViewFromFlags(t *Thread, _ *Type, v Value, flags int) (*MemoryView, error) {
	return t.newMemoryView(v, flags)
}

// MemoryViewOf returns a view of bytes that belong to no object.
func (t *Thread) MemoryViewOf(data []byte, readOnly bool) *MemoryView {
	return t.viewOfBuffer(None, Buffer{Data: data, ReadOnly: readOnly, Format: "B", ItemSize: 1})
}

func (t *Thread) newMemoryView(v Value, flags int) (*MemoryView, error) {
	method := t.pythonMethod(v, nameBuffer)
	if method.IsNil() {
		return t.viewOfExporter(v, flags)
	}
	result, err := t.CallUnbound(method, v, Int(flags))
	if err != nil {
		return nil, err
	}
	lent, ok := As[MemoryView](result, MemoryViewType)
	if !ok {
		return nil, t.Raise(TypeError, "__buffer__ returned non-memoryview object")
	}
	if err := lent.allows(t, flags); err != nil {
		return nil, err
	}
	m := *lent
	m.source = &viewSource{object: v, lent: lent}
	return m.derive(t), nil
}

func (t *Thread) viewOfExporter(v Value, flags int) (*MemoryView, error) {
	if m, ok := As[MemoryView](v, MemoryViewType); ok {
		if err := m.allows(t, flags); err != nil {
			return nil, err
		}
		return m.derive(t), nil
	}
	layout := v.Go()
	if wrapper, ok := layout.(ViewWrapper); ok && wrapper.WrappedView() != nil {
		return t.viewOfExporter(wrapper.WrappedView().Value(), flags)
	}
	e, ok := layout.(Exporter)
	if !ok {
		return nil, t.Raise(TypeError, "memoryview: a bytes-like object is required, not '%s'", v.TypeName())
	}
	b, err := e.Buffer(t)
	if err != nil {
		return nil, err
	}
	if b.ReadOnly && flags&bufferWritable != 0 {
		return nil, t.Raise(BufferError, "Object is not writable.")
	}
	return t.viewOfBuffer(v, b), nil
}

func (t *Thread) viewOfBuffer(owner Value, b Buffer) *MemoryView {
	if b.Exports != nil {
		b.Exports.count++
	}
	t.Charge(192)
	m := &MemoryView{Header: Header{&memoryViewTypeData.root}, format: b.Format, readOnly: b.ReadOnly}
	m.source = &viewSource{object: owner, exports: b.Exports, views: 1}
	m.view.Fill(m.dim[:], b.Data, b.ItemSize, len(b.Data)/b.ItemSize)
	return m
}

// derive returns another view of the same loan.
func (m *MemoryView) derive(t *Thread) *MemoryView {
	t.Charge(128)
	m.source.views++
	other := &MemoryView{Header: m.Header, source: m.source, view: m.view, format: m.format, readOnly: m.readOnly}
	if len(m.view.Dims) == 1 {
		other.dim[0], other.view.Dims = m.view.Dims[0], other.dim[:]
	}
	return other
}

// check refuses a released view.
func (m *MemoryView) check(t *Thread) error {
	if m.source == nil {
		return t.Raise(ValueError, "operation forbidden on released memoryview object")
	}
	return nil
}

func (m *MemoryView) allows(t *Thread, flags int) error {
	if m.source != nil && m.readOnly && flags&bufferWritable != 0 {
		return t.Raise(BufferError, "memoryview: underlying buffer is not writable")
	}
	return m.check(t)
}

// Buffer implements [Exporter].
func (m *MemoryView) Buffer(t *Thread) (Buffer, error) {
	if err := m.check(t); err != nil {
		return Buffer{}, err
	}
	if !m.view.IsContiguous() {
		return Buffer{}, t.Raise(BufferError, "memoryview: underlying buffer is not C-contiguous")
	}
	return Buffer{Data: m.view.Bytes(), ReadOnly: m.readOnly, Format: m.format, ItemSize: m.view.ItemSize, Exports: m.source.exports}, nil
}

// Release ends the view, so that its object is free to change size again.
//
//py:def memoryview.release()
func (m *MemoryView) Release(t *Thread) error {
	source := m.source
	if source == nil {
		return nil
	}
	m.source, m.view = nil, strided.View{}
	if source.views--; source.views > 0 {
		return nil
	}
	if source.exports != nil {
		source.exports.count = max(source.exports.count-1, 0)
	}
	if source.lent == nil {
		return nil
	}
	if method := t.pythonMethod(source.object, nameReleaseBuffer); !method.IsNil() {
		if _, err := t.CallUnbound(method, source.object, source.lent.Value()); err != nil {
			return err
		}
	}
	if inner := source.lent.source; inner != nil && inner.object == source.object {
		return source.lent.Release(t) // it came from the base class's __buffer__
	}
	return nil
}

//py:def memoryview.__enter__()
func (m *MemoryView) enter(t *Thread) (*MemoryView, error) { return m, m.check(t) }

// exit releases the view.
//
//py:def memoryview.__exit__(*exc_info)
func (m *MemoryView) exit(t *Thread, _ []Value) error { return m.Release(t) }

//py:def memoryview.__repr__()
func (m *MemoryView) repr(t *Thread) Value {
	if m.source == nil {
		return t.Sprintf("<released memory at %#x>", m.Value().ID())
	}
	return t.Sprintf("<memory at %#x>", m.Value().ID())
}

//py:def memoryview.__len__()
func (m *MemoryView) len(t *Thread) (int, error) {
	if err := m.check(t); err != nil {
		return 0, err
	}
	if len(m.view.Dims) == 0 {
		return 0, t.Raise(TypeError, "0-dim memory has no length")
	}
	return m.view.Dims[0].Extent, nil
}

//py:def memoryview.__hash__()
func (m *MemoryView) hashValue(t *Thread) (int64, error) {
	if m.hash != 0 {
		return m.hash, nil
	}
	switch err := m.check(t); {
	case err != nil:
		return 0, err
	case !m.readOnly:
		return 0, t.Raise(ValueError, "cannot hash writable memoryview object")
	case !isByteFormat(m.format):
		return 0, t.Raise(ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
	}
	data := m.gather(t)
	if _, err := t.Hash(m.source.object); err != nil {
		return 0, err
	}
	m.hash = strhash.Of(stringOf(data))
	return m.hash, nil
}

func (m *MemoryView) gather(t *Thread) []byte {
	t.Charge(m.view.Size())
	return m.view.Gather()
}

// toBytes returns a copy of the memory, in the order 'C' (rows first), 'F' (columns first) or 'A'.
//
//py:def memoryview.tobytes(order=None)
func (m *MemoryView) toBytes(t *Thread, order *Str) (*Bytes, error) {
	if err := m.check(t); err != nil {
		return nil, err
	}
	switch order.or("C") {
	case "C", "A":
		if m.view.IsContiguous() {
			return t.CopyBytes(m.view.Bytes()), nil
		}
		return t.BytesOf(m.view.Gather()), nil
	case "F":
		return t.BytesOf(m.view.Transposed().Gather()), nil
	}
	return nil, t.Raise(ValueError, "order must be 'C', 'F' or 'A'")
}

// toReadOnly returns a view of the same memory that cannot be written through.
//
//py:def memoryview.toreadonly()
func (m *MemoryView) toReadOnly(t *Thread) (*MemoryView, error) {
	if err := m.check(t); err != nil {
		return nil, err
	}
	other := m.derive(t)
	other.readOnly = true
	return other, nil
}

// cast returns a view of the same memory with another format or shape.
//
//py:def memoryview.cast(format, shape=?)
func (m *MemoryView) cast(t *Thread, format string, shape Value) (*MemoryView, error) {
	itemSize := viewItemSize(format)
	switch err := m.check(t); {
	case err != nil:
		return nil, err
	case !m.view.IsContiguous():
		return nil, t.Raise(TypeError, "memoryview: casts are restricted to C-contiguous views")
	case (!shape.IsNil() || len(m.view.Dims) != 1) && m.view.Size() == 0:
		return nil, t.Raise(TypeError, "memoryview: cannot cast view with zeros in shape or strides")
	case itemSize == 0:
		return nil, t.Raise(ValueError, "memoryview: destination format must be a native single character format prefixed with an optional '@'")
	case !isByteFormat(format) && !isByteFormat(m.format):
		return nil, t.Raise(TypeError, "memoryview: cannot cast between two non-byte formats")
	case m.view.Size()%itemSize != 0:
		return nil, t.Raise(TypeError, "memoryview: length is not a multiple of itemsize")
	}
	extents := []int{m.view.Size() / itemSize}
	if !shape.IsNil() {
		var err error
		if extents, err = m.castShape(t, shape, extents[0]); err != nil {
			return nil, err
		}
	}
	other := m.derive(t)
	other.view.Fill(other.dim[:], m.view.Bytes(), itemSize, extents...)
	other.format = format
	return other, nil
}

// castShape converts the shape argument of cast, which must hold count items.
func (m *MemoryView) castShape(t *Thread, shape Value, count int) (extents []int, err error) {
	const maxDimensions = 64
	if kind := shape.Shape().Kind; kind != KindList && kind != KindTuple {
		return nil, t.Raise(TypeError, "shape must be a list or a tuple")
	}
	items := Cast[List](shape).Items
	if len(items) > maxDimensions {
		return nil, t.Raise(ValueError, "memoryview: number of dimensions must not exceed %d", maxDimensions)
	}
	if len(items) != 1 && len(m.view.Dims) != 1 {
		return nil, t.Raise(TypeError, "memoryview: cast must be 1D -> ND or ND -> 1D")
	}
	for _, item := range items {
		if item.Shape().Kind != KindInt {
			return nil, t.Raise(TypeError, "memoryview.cast(): elements of shape must be integers")
		}
		extent, err := t.ToInt(item)
		if err != nil {
			return nil, err
		}
		if extent <= 0 {
			return nil, t.Raise(ValueError, "memoryview.cast(): elements of shape must be integers > 0")
		}
		if extents = append(extents, extent); count%extent != 0 {
			count = 0
		}
		count /= extent
	}
	if count != 1 {
		return nil, t.Raise(TypeError, "memoryview: product(shape) * itemsize != buffer size")
	}
	return extents, nil
}

// object is the object whose memory is shown.
//
//py:get memoryview.obj
func (m *MemoryView) object(t *Thread) (Value, error) {
	if err := m.check(t); err != nil {
		return Value{}, err
	}
	return m.source.object, nil
}

// size is the number of bytes in all the items.
//
//py:get memoryview.nbytes
func (m *MemoryView) size(t *Thread) (int, error) { return m.view.Size(), m.check(t) }

// isReadOnly tells whether writing is refused.
//
//py:get memoryview.readonly
func (m *MemoryView) isReadOnly(t *Thread) (bool, error) { return m.readOnly, m.check(t) }

// itemSize is the number of bytes in one item.
//
//py:get memoryview.itemsize
func (m *MemoryView) itemSize(t *Thread) (int, error) { return m.view.ItemSize, m.check(t) }

// itemFormat is the format of one item, as in the struct module.
//
//py:get memoryview.format
func (m *MemoryView) itemFormat(t *Thread) (string, error) { return m.format, m.check(t) }

// dimensions is the number of dimensions.
//
//py:get memoryview.ndim
func (m *MemoryView) dimensions(t *Thread) (int, error) { return len(m.view.Dims), m.check(t) }

func (m *MemoryView) perDimension(t *Thread, field func(strided.Dim) int) (*Tuple, error) {
	tuple := t.NewTupleSized(len(m.view.Dims))
	for i, dim := range m.view.Dims {
		tuple.Items[i] = Int(field(dim))
	}
	return tuple, m.check(t)
}

// extents holds the number of items along each dimension.
//
//py:get memoryview.shape
func (m *MemoryView) extents(t *Thread) (*Tuple, error) {
	return m.perDimension(t, func(d strided.Dim) int { return d.Extent })
}

// strides holds the bytes from one item to the next along each dimension.
//
//py:get memoryview.strides
func (m *MemoryView) strides(t *Thread) (*Tuple, error) {
	return m.perDimension(t, func(d strided.Dim) int { return d.Stride })
}

// subOffsets is always empty: no memory here is reached through pointers.
//
//py:get memoryview.suboffsets
func (m *MemoryView) subOffsets(t *Thread) (*Tuple, error) { return EmptyTuple, m.check(t) }

// isContiguous tells whether the items lie side by side, rows first.
//
//py:get memoryview.c_contiguous
//py:get memoryview.contiguous
func (m *MemoryView) isContiguous(t *Thread) (bool, error) { return m.view.IsContiguous(), m.check(t) }

// isColumnsFirst tells whether the items lie side by side, columns first.
//
//py:get memoryview.f_contiguous
func (m *MemoryView) isColumnsFirst(t *Thread) (bool, error) {
	transposed := m.view.Transposed()
	return transposed.IsContiguous(), m.check(t)
}

// reduce refuses: a view cannot be pickled.
//
//py:def memoryview.__reduce__()
func (m *MemoryView) reduce(t *Thread) error {
	return t.Raise(TypeError, "cannot pickle memoryview objects")
}
