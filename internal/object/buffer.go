package object

// Buffer is a view of an object's memory.
type Buffer struct {
	Data     []byte
	ReadOnly bool
	Format   string // of an item, as in the struct module
	ItemSize int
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
