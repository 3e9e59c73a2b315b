package object

// Buffer is a view of an object's memory.
type Buffer struct {
	Data     []byte
	ReadOnly bool
	Format   string // of an item, as in the struct module
	ItemSize int
	Exports *Exports // set by an exporter whose memory can be resized
}

// Exporter is a layout that offers the buffer protocol.
type Exporter interface {
	Buffer(t *Thread) (Buffer, error)
}

// IsBytesLike reports whether v offers the buffer protocol.
func (t *Thread) IsBytesLike(v Value) bool {
	_, ok := v.Go().(Exporter)
	return ok
}

// BytesLike returns the contents of a bytes-like object, to be read and not kept.
func (t *Thread) BytesLike(v Value) ([]byte, error) {
	if b, ok := AsBytes(v); ok {
		return bytesOf(b.s), nil
	}
	e, ok := v.Go().(Exporter)
	if !ok {
		return nil, t.Raise(TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	}
	b, err := e.Buffer(t)
	return b.Data, err
}

// WritableBytes returns the memory of a bytes-like object that can be written to.
// ok is false for any other.
func (t *Thread) WritableBytes(v Value) (data []byte, ok bool, err error) {
	e, ok := v.Go().(Exporter)
	if !ok {
		return nil, false, nil
	}
	b, err := e.Buffer(t)
	return b.Data, !b.ReadOnly, err
}

// Exports counts the views of an object's memory that were not released.
type Exports struct{ count int }

// InUse reports whether a view forbids resizing the memory.
func (e *Exports) InUse(*Thread) bool { return e.count > 0 }

// CopyBuffer returns a copy of the contents of a bytes-like object.
func (t *Thread) CopyBuffer(v Value) ([]byte, error) {
	b, err := t.BytesLike(v)
	return append([]byte(nil), b...), err
}
