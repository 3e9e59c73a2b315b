package object

import (
	"github.com/pitu/pitu/internal/strhash"
	"github.com/pitu/pitu/internal/wtf8"
)

// Bytes is a fixed sequence of bytes.
//
//py:type BytesType bytes subclass kind=KindBytes matchself concat
type Bytes struct {
	Header
	s    string
	hash int64 // 0 until needed
}

var emptyBytes = Bytes{Header: Header{&bytesTypeData.root}}

// singleBytes holds the bytes objects of one byte.
var singleBytes = func() (table [len(allBytes)]Bytes) {
	for c := range table {
		s := oneByte(byte(c))
		table[c] = Bytes{Header{&bytesTypeData.root}, s, strhash.Of(s)}
	}
	return table
}()

// NewBytes returns s as bytes.
func (t *Thread) NewBytes(s string) *Bytes {
	if s == "" {
		return &emptyBytes
	}
	t.Charge(32 + len(s))
	return &Bytes{Header: Header{&bytesTypeData.root}, s: s}
}

// BytesOf returns bytes that take b for their own: nothing may write to it afterwards.
func (t *Thread) BytesOf(b []byte) *Bytes { return t.NewBytes(stringOf(b)) }

// CopyBytes returns a copy of b as bytes, in one allocation if it is short.
func (t *Thread) CopyBytes(b []byte) *Bytes {
	if len(b) == 1 {
		return &singleBytes[b[0]]
	}
	if len(b) > 1 && len(b) <= 16 {
		t.allocated += 32 + len(b)
		return copyShortBytes(b)
	}
	made, room := t.AllocBytes(len(b))
	copy(room, b)
	return made
}

// bytesMaxInline is how many bytes can share an allocation with their Bytes.
const bytesMaxInline = 96

// AllocBytes returns bytes of that size, and their memory, all of which the caller must fill.
func (t *Thread) AllocBytes(size int) (*Bytes, []byte) {
	if size == 0 || size > bytesMaxInline {
		room := wtf8.Room(size)
		return t.BytesOf(room), room
	}
	t.Charge(32 + size)
	return newShortBytes(size)
}

// AsBytes returns v as bytes, of any subclass.
func AsBytes(v Value) (*Bytes, bool) { return asKind[Bytes](v, KindBytes) }

// String returns the bytes.
func (b *Bytes) String() string { return b.s }

// Buffer implements [Exporter].
func (b *Bytes) Buffer(*Thread) (Buffer, error) {
	return Buffer{Data: bytesOf(b.s), ReadOnly: true, Format: "B", ItemSize: 1}, nil
}

// Hash returns hash(b).
//
//py:def bytes.__hash__()
func (b *Bytes) Hash() int64 {
	if b.hash == 0 && b.s != "" {
		b.hash = strhash.Of(b.s)
	}
	return b.hash
}

var nameBytes = Name("__bytes__")

// bytesNew makes bytes from a count of zeros, a buffer, an iterable of ints, or a string and its encoding.
//
//py:def bytes.__new__(source=?, encoding=?, errors=?)
func bytesNew(t *Thread, cls *Type, source Value, encoding, errors *Str) (b *Bytes, err error) {
	if !source.IsNil() && encoding == nil && errors == nil {
		b, err = t.callBytesMethod(source)
	}
	if b == nil && err == nil {
		var data []byte
		data, err = t.bytesFromSource(BytesType, source, encoding, errors)
		b = t.BytesOf(data)
	}
	if err != nil || cls == BytesType {
		return b, err
	}
	sub := New[Bytes](t, cls)
	sub.s = b.s
	return sub, nil
}

// callBytesMethod returns v.__bytes__(), or nil if v has no such method.
func (t *Thread) callBytesMethod(v Value) (*Bytes, error) {
	method := t.Lookup(v.Type(), nameBytes)
	if method.IsNil() {
		return nil, nil
	}
	result, err := t.CallUnbound(method, v)
	if err != nil {
		return nil, err
	}
	b, ok := AsBytes(result)
	if !ok {
		return nil, t.Raise(TypeError, "__bytes__ returned non-bytes (type %s)", result.TypeName())
	}
	return b, nil
}

// ToBytes converts what has __bytes__, a buffer or an iterable of ints, as int.from_bytes does.
func (t *Thread) ToBytes(v Value) (*Bytes, error) {
	if b, err := t.callBytesMethod(v); b != nil || err != nil {
		return b, err
	}
	data, err := t.bytesFromItems(BytesType, v)
	return t.BytesOf(data), err
}

// bytesExact returns the contents as plain bytes.
//
//py:def bytes.__bytes__()
func bytesExact(t *Thread, self Value) Value { return t.textWhole(self) }
