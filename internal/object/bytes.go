package object

// Bytes is a fixed sequence of bytes.
//
//py:type BytesType bytes subclass kind=KindBytes matchself concat
type Bytes struct {
	Header
	s    string
	hash int64 // 0 until needed
}

// NewBytes returns s as bytes.
func (t *Thread) NewBytes(s string) *Bytes {
	t.Charge(32 + len(s))
	return &Bytes{Header: Header{&bytesTypeData.root}, s: s}
}

// BytesOf returns bytes that take b for their own: nothing may write to it afterwards.
func (t *Thread) BytesOf(b []byte) *Bytes { return t.NewBytes(stringOf(b)) }

// AsBytes returns v as bytes, of any subclass.
func AsBytes(v Value) (*Bytes, bool) { return asKind[Bytes](v, KindBytes) }

// String returns the bytes.
func (b *Bytes) String() string { return b.s }

// Buffer implements [Exporter].
func (b *Bytes) Buffer(*Thread) (Buffer, error) {
	return Buffer{Data: bytesOf(b.s), ReadOnly: true, Format: "B", ItemSize: 1}, nil
}
