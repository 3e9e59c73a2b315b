package pickle

import "github.com/pitu/pitu/internal/object"

// pickleBuffer marks memory that protocol 5 may hand over outside the pickle.
//
//py:type BufferType pickle.PickleBuffer weak
type pickleBuffer struct {
	object.Header
	view *object.MemoryView // nil once released
}

//py:def PickleBuffer.__new__(buffer, /)
func newBuffer(t *object.Thread, cls *object.Type, v object.Value) (b *pickleBuffer, err error) {
	if !t.IsBytesLike(v) {
		return nil, t.Raise(object.TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	}
	b = object.New[pickleBuffer](t, cls)
	b.view, err = t.NewMemoryView(v)
	return b, err
}

func (b *pickleBuffer) check(t *object.Thread) error {
	if b.view == nil {
		return t.Raise(object.ValueError, "operation forbidden on released PickleBuffer object")
	}
	return nil
}

// Buffer returns the wrapped memory.
func (b *pickleBuffer) Buffer(t *object.Thread) (object.Buffer, error) {
	if err := b.check(t); err != nil {
		return object.Buffer{}, err
	}
	return b.view.Buffer(t)
}

// WrappedView makes a memoryview of b one of the wrapped object.
func (b *pickleBuffer) WrappedView() *object.MemoryView { return b.view }

//py:def PickleBuffer.__buffer__(flags, /)
func (b *pickleBuffer) export(t *object.Thread, flags int) (*object.MemoryView, error) {
	return object.BufferMethod(t, b.Value(), flags)
}

// raw returns a memoryview of the memory as plain bytes.
//
//py:def PickleBuffer.raw()
func (b *pickleBuffer) raw(t *object.Thread) (object.Value, error) {
	switch memory, err := b.Buffer(t); {
	case object.Matches(err, object.BufferError):
		return object.Value{}, t.Raise(object.BufferError, "cannot extract raw buffer from non-contiguous buffer")
	case err != nil:
		return object.Value{}, err
	case len(memory.Data) == 0:
		return t.MemoryViewOf(nil, memory.ReadOnly).Value(), nil
	}
	return t.CallMethod(b.view.Value(), t.Intern("cast"), object.ASCIIChar('B').Value())
}

// release lets go of the memory.
//
//py:def PickleBuffer.release()
func (b *pickleBuffer) release(t *object.Thread) (err error) {
	if b.view != nil {
		err, b.view = b.view.Release(t), nil
	}
	return err
}
