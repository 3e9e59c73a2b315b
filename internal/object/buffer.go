package object

import "cmp"

// Buffer is a view of an object's memory.
type Buffer struct {
	Data     []byte
	ReadOnly bool
	Format   string // of an item, as in the struct module
	ItemSize int
	Exports  *Exports // set by an exporter whose memory can be resized
}

// Exporter is a layout that offers the buffer protocol.
type Exporter interface {
	Buffer(t *Thread) (Buffer, error)
}

// ViewWrapper is an Exporter that passes on a view of another object, unless that is nil.
type ViewWrapper interface{ WrappedView() *MemoryView }

// Exports counts the memoryviews of an object that were not released.
type Exports struct{ count int }

// maxViewSearches is how many bytes InUse may walk without finding a view.
const maxViewSearches = 64 << 20

// InUse reports whether a view forbids resizing the memory. A view that the
// program has dropped does not, and only a walk can tell. A program that keeps
// dropping views is trusted instead, so that it stays linear: the worst that can
// come of that is a view that goes on showing the old memory.
func (e *Exports) InUse(t *Thread) bool {
	if life := &t.Interp.life; e.count > 0 && life.viewSearches < maxViewSearches {
		found := false
		walked := t.EachObject(func(v Value) {
			if view, ok := As[MemoryView](v, MemoryViewType); ok && view.source != nil && view.source.exports == e {
				found = true
			}
		})
		if found {
			return true
		}
		life.viewSearches += walked
	}
	e.count = 0
	return false
}

// The flags of __buffer__ that pitu asks with or looks at.
const (
	bufferSimple   = 0
	bufferWritable = 1
	bufferFullRead = 0x11C
)

var (
	nameBuffer        = Name("__buffer__")
	nameReleaseBuffer = Name("__release_buffer__")
)

// pythonMethod returns the method of that name of v's class, if it is not a built-in one.
func (t *Thread) pythonMethod(v Value, name *Str) Value {
	if !v.Type().IsHeap() {
		return Value{}
	}
	method := t.Lookup(v.Type(), name)
	if method.IsNil() {
		return method
	}
	if _, native := AsNative(method); native {
		return Value{}
	}
	return method
}

// IsBytesLike reports whether v offers the buffer protocol.
func (t *Thread) IsBytesLike(v Value) bool {
	if v.Shape().Kind == KindBytes {
		return true
	}
	_, ok := v.Go().(Exporter)
	return ok || !t.pythonMethod(v, nameBuffer).IsNil()
}

// GetBuffer returns the contiguous memory of a bytes-like object, to be used and not kept.
func (t *Thread) GetBuffer(v Value) (Buffer, error) { return t.getBuffer(v, bufferSimple) }

func (t *Thread) getBuffer(v Value, flags int) (Buffer, error) {
	if e, ok := v.Go().(Exporter); ok && t.pythonMethod(v, nameBuffer).IsNil() {
		return e.Buffer(t)
	}
	if !t.IsBytesLike(v) {
		return Buffer{}, t.Raise(TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	}
	view, err := t.newMemoryView(v, flags)
	if err != nil {
		return Buffer{}, err
	}
	// Go keeps the memory valid, so the object can have it back at once.
	b, err := view.Buffer(t)
	return b, cmp.Or(view.Release(t), err)
}

// BytesLike returns the contents of a bytes-like object, to be read and not kept.
func (t *Thread) BytesLike(v Value) ([]byte, error) {
	if b, ok := AsBytes(v); ok {
		return bytesOf(b.s), nil
	}
	if v.Shape() == &byteArrayTypeData.root {
		return Cast[ByteArray](v).Data, nil
	}
	b, err := t.GetBuffer(v)
	return b.Data, err
}

// WritableBytes returns the memory of a bytes-like object that can be written to.
// ok is false for any other.
func (t *Thread) WritableBytes(v Value) (data []byte, ok bool, err error) {
	if !t.IsBytesLike(v) {
		return nil, false, nil
	}
	b, err := t.getBuffer(v, bufferWritable)
	if err != nil && Matches(err, BufferError) {
		return nil, false, nil
	}
	return b.Data, !b.ReadOnly, err
}

// CopyBuffer returns a copy of the contents of a bytes-like object, which need not be contiguous.
func (t *Thread) CopyBuffer(v Value) ([]byte, error) {
	if v.Type() != MemoryViewType && t.pythonMethod(v, nameBuffer).IsNil() {
		b, err := t.BytesLike(v)
		t.Charge(len(b))
		return append([]byte(nil), b...), err
	}
	view, err := t.NewMemoryView(v)
	if err != nil {
		return nil, err
	}
	return view.gather(t), view.Release(t)
}

// BufferMethod is the __buffer__ of a type whose layout is an [Exporter].
//
//py:def bytes,bytearray,memoryview.__buffer__(flags, /)
func BufferMethod(t *Thread, self Value, flags int) (*MemoryView, error) {
	if flags != int(int32(flags)) {
		return nil, t.Raise(OverflowError, "buffer flags out of range")
	}
	return t.viewOfExporter(self, flags)
}

// ReleaseBufferMethod is the __release_buffer__ that goes with BufferMethod.
//
//py:def bytearray,memoryview.__release_buffer__(buffer, /)
func ReleaseBufferMethod(t *Thread, self, buffer Value) error {
	view, ok := As[MemoryView](buffer, MemoryViewType)
	switch {
	case !ok:
		return t.Raise(TypeError, "expected a memoryview object")
	case view.source == nil:
		return t.Raise(ValueError, "memoryview's buffer has already been released")
	case view.source.object != self && self.Type() != MemoryViewType:
		return t.Raise(ValueError, "memoryview's buffer does not point to this object")
	}
	return view.Release(t)
}
