package object

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/strided"
)

// viewItemCode returns the letter of a format of one native item, or 0.
func viewItemCode(format string) byte {
	if format = strings.TrimPrefix(format, "@"); len(format) != 1 {
		return 0
	}
	return format[0]
}

// viewItemSize returns the size of an item of that format, or 0 if memoryview does not know it.
func viewItemSize(format string) int {
	switch viewItemCode(format) {
	case 'c', 'b', 'B', '?':
		return 1
	case 'h', 'H', 'e':
		return 2
	case 'i', 'I', 'f':
		return 4
	case 'l', 'L', 'q', 'Q', 'n', 'N', 'P', 'd':
		return 8
	}
	return 0
}

func isByteFormat(format string) bool {
	code := viewItemCode(format)
	return code == 'B' || code == 'b' || code == 'c'
}

// checkItems refuses a view whose items cannot be read or written.
func (m *MemoryView) checkItems(t *Thread) error {
	if m.source != nil && viewItemSize(m.format) != m.view.ItemSize {
		return t.Raise(NotImplementedError, "memoryview: format %s not supported", m.format)
	}
	return m.check(t)
}

// unpack returns the value of one item.
func (m *MemoryView) unpack(t *Thread, item []byte) Value {
	if m.format == "B" {
		return Int(item[0])
	}
	return t.ItemValue(viewItemCode(m.format), len(item), LoadItem(item))
}

// store writes v to one item.
func (m *MemoryView) store(t *Thread, item []byte, v Value) error {
	bits, fits, err := t.ItemBits(viewItemCode(m.format), len(item), v)
	switch {
	case err != nil && Matches(err, TypeError):
		return t.Raise(TypeError, "memoryview: invalid type for format '%s'", m.format)
	case err == nil && !fits, err != nil && Matches(err, OverflowError):
		return t.Raise(ValueError, "memoryview: invalid value for format '%s'", m.format)
	}
	if err = cmp.Or(err, m.check(t)); err == nil {
		StoreItem(item, bits)
	}
	return err
}

// locate returns the item that a subscript other than a slice selects.
func (m *MemoryView) locate(t *Thread, key Value) ([]byte, error) {
	if dims := m.view.Dims; key.IsInt() && len(dims) == 1 && uint64(key.Int()) < uint64(dims[0].Extent) {
		if m.format == "B" {
			return m.view.Item(int(key.Int())), nil
		}
		return m.view.Item(int(key.Int())), m.checkItems(t)
	}
	indexes := []Value{key}
	tuple, isTuple := AsTuple(key)
	if isTuple {
		indexes = tuple.Items
	}
	view := m.view
	switch {
	case len(view.Dims) == 0 && (key == Ellipsis || len(indexes) == 0):
		indexes = nil
	case len(view.Dims) == 0:
		return nil, t.Raise(TypeError, "invalid indexing of 0-dim memory")
	case len(indexes) > 0 && !slices.ContainsFunc(indexes, func(v Value) bool { return v.Type() != SliceType }):
		return nil, t.Raise(NotImplementedError, "multi-dimensional slicing is not implemented")
	case slices.ContainsFunc(indexes, func(v Value) bool { return !t.HasIndex(v) }):
		return nil, t.Raise(TypeError, "memoryview: invalid slice key")
	case len(indexes) < len(view.Dims) && isTuple:
		return nil, t.Raise(NotImplementedError, "sub-views are not implemented")
	case len(indexes) < len(view.Dims):
		return nil, t.Raise(NotImplementedError, "multi-dimensional sub-views are not implemented")
	case len(indexes) > len(view.Dims):
		return nil, t.Raise(TypeError, "cannot index %d-dimension view with %d-element tuple", len(view.Dims), len(indexes))
	}
	for dimension, index := range indexes {
		i, err := t.IndexOr(index, IndexError)
		if err != nil {
			return nil, err
		}
		extent := view.Dims[0].Extent
		if i < 0 {
			i += extent
		}
		if i < 0 || i >= extent {
			return nil, t.Raise(IndexError, "index out of bounds on dimension %d", dimension+1)
		}
		view = view.At(i)
	}
	return view.Bytes(), m.checkItems(t) // an __index__ may have released the view
}

// isSlice reports whether key selects a part of the view.
func (m *MemoryView) isSlice(key Value) bool { return key.Type() == SliceType && len(m.view.Dims) > 0 }

// span returns the indexes of the first dimension that a slice selects.
func (m *MemoryView) span(t *Thread, slice Value) (start, step, count int, err error) {
	extent := m.view.Dims[0].Extent
	if start, _, step, count, err = Cast[Slice](slice).Indices(t, func() int { return extent }); err == nil {
		err = m.check(t) // an __index__ may have released the view
	}
	return start, step, count, err
}

//py:def memoryview.__getitem__(key, /)
func (m *MemoryView) getItem(t *Thread, key Value) (Value, error) {
	if err := m.check(t); err != nil {
		return Value{}, err
	}
	if m.isSlice(key) {
		start, step, count, err := m.span(t, key)
		if err != nil {
			return Value{}, err
		}
		other := m.derive(t)
		other.view.Narrow(other.dim[:], start, step, count)
		return other.Value(), nil
	}
	item, err := m.locate(t, key)
	if err != nil {
		return Value{}, err
	}
	return m.unpack(t, item), nil
}

//py:def memoryview.__setitem__(key, value, /)
func (m *MemoryView) setItem(t *Thread, key, v Value) error {
	if m.source != nil && m.readOnly {
		return t.Raise(TypeError, "cannot modify read-only memory")
	}
	if err := m.check(t); err != nil {
		return err
	}
	if m.isSlice(key) {
		start, step, count, err := m.span(t, key)
		if err != nil {
			return err
		}
		part := m.view
		part.Narrow(nil, start, step, count)
		return m.assign(t, part, v)
	}
	item, err := m.locate(t, key)
	if err != nil {
		return err
	}
	return m.store(t, item, v)
}

// assign copies the items of a bytes-like object to a part of the view.
func (m *MemoryView) assign(t *Thread, part strided.View, v Value) error {
	if len(part.Dims) != 1 {
		return t.Raise(NotImplementedError, "memoryview slice assignments are currently restricted to ndim = 1")
	}
	if !t.IsBytesLike(v) {
		_, err := t.BytesLike(v)
		return err
	}
	source, err := t.NewMemoryView(v)
	if err != nil {
		return err
	}
	if strings.TrimPrefix(source.format, "@") == strings.TrimPrefix(m.format, "@") && part.SameShape(source.view) {
		part.CopyFrom(source.view)
	} else {
		err = t.Raise(ValueError, "memoryview assignment: lvalue and rvalue have different structures")
	}
	return cmp.Or(source.Release(t), err)
}

//py:def memoryview.__delitem__(key, /)
func (m *MemoryView) delItem(t *Thread, _ Value) error {
	if m.readOnly {
		return cmp.Or(m.check(t), t.Raise(TypeError, "cannot modify read-only memory"))
	}
	return cmp.Or(m.check(t), t.Raise(TypeError, "cannot delete memory"))
}

// toList returns the items, in nested lists if there are several dimensions.
//
//py:def memoryview.tolist()
func (m *MemoryView) toList(t *Thread) (Value, error) {
	if err := m.checkItems(t); err != nil {
		return Value{}, err
	}
	if err := t.Reserve(m.view.Size()/m.view.ItemSize, ValueSize); err != nil {
		return Value{}, err
	}
	return m.listOf(t, m.view), nil
}

func (m *MemoryView) listOf(t *Thread, view strided.View) Value {
	if len(view.Dims) == 0 {
		return m.unpack(t, view.Bytes())
	}
	list := t.NewListSized(view.Dims[0].Extent)
	if len(view.Dims) == 1 {
		m.unpackRun(t, list.Items, &view, 0)
		return list.Value()
	}
	for i := range list.Items {
		list.Items[i] = m.listOf(t, view.At(i))
	}
	return list.Value()
}

// unpackRun fills items from a view of one dimension, from that index on.
func (m *MemoryView) unpackRun(t *Thread, items []Value, view *strided.View, first int) {
	if m.format == "B" && view.IsContiguous() {
		for i, c := range view.Bytes()[first:][:len(items)] {
			items[i] = Int(c)
		}
		return
	}
	for i := range items {
		items[i] = m.unpack(t, view.Item(first+i))
	}
}

//py:def memoryview.__eq__(value, /)
func (m *MemoryView) equal(t *Thread, v Value) (Value, error) {
	if other, ok := As[MemoryView](v, MemoryViewType); m.source == nil || ok && other.source == nil {
		return Bool(m == other), nil
	}
	if m.format == "B" && len(m.view.Dims) == 1 && m.view.IsContiguous() && (v.Type() == BytesType || v.Type() == ByteArrayType) {
		other, _ := textOf(v)
		return Bool(stringOf(m.view.Bytes()) == other), nil
	}
	if !t.IsBytesLike(v) {
		return NotImplemented, nil
	}
	other, err := t.NewMemoryView(v)
	if err != nil {
		return Value{}, err
	}
	same, err := m.sameItems(t, other)
	return Bool(same), cmp.Or(other.Release(t), err)
}

func (m *MemoryView) sameItems(t *Thread, other *MemoryView) (bool, error) {
	if m.source == nil || !m.view.SameShape(other.view) || viewItemSize(m.format) == 0 || viewItemSize(other.format) == 0 {
		return false, nil
	}
	if m.format == other.format && isByteFormat(m.format) {
		if m.view.IsContiguous() && other.view.IsContiguous() {
			return bytes.Equal(m.view.Bytes(), other.view.Bytes()), nil
		}
		return bytes.Equal(m.gather(t), other.gather(t)), nil
	}
	left, err := m.toList(t)
	if err != nil {
		return false, err
	}
	right, err := other.toList(t)
	if err != nil {
		return false, err
	}
	return t.CompareBool(Eq, left, right)
}

// memoryIter iterates over the items of a memoryview.
//
//py:type MemoryIterType memory_iterator iterator
type memoryIter struct {
	Header
	view         *MemoryView
	index, count int
}

//py:def memoryview.__iter__()
func (m *MemoryView) iter(t *Thread) (*memoryIter, error) {
	switch err := m.checkItems(t); {
	case err != nil:
		return nil, err
	case len(m.view.Dims) == 0:
		return nil, t.Raise(TypeError, "invalid indexing of 0-dim memory")
	case len(m.view.Dims) > 1:
		return nil, t.Raise(NotImplementedError, "multi-dimensional sub-views are not implemented")
	}
	it := New[memoryIter](t, MemoryIterType)
	it.view, it.count = m, m.view.Dims[0].Extent
	return it, nil
}

//py:def memory_iterator.__next__()
func (it *memoryIter) next(t *Thread) (Value, error) {
	if it.index == it.count {
		return Value{}, nil
	}
	if err := it.view.check(t); err != nil {
		return Value{}, err
	}
	it.index++
	return it.view.unpack(t, it.view.view.Item(it.index-1)), nil
}
