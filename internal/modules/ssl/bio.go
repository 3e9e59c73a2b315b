package ssl

import (
	"bytes"

	"github.com/pitu/pitu/internal/object"
)

// bio is a buffer through which a connection's bytes come or go.
//
//py:type bioType _ssl.MemoryBIO
type bio struct {
	object.Header
	data  bytes.Buffer
	ended bool
}

//py:def MemoryBIO.__new__()
func newBIO(t *object.Thread, cls *object.Type) *bio { return object.New[bio](t, cls) }

// read takes up to size bytes, or all if that is negative.
//
//py:def MemoryBIO.read(size=-1, /)
func (b *bio) read(size int) []byte {
	if size < 0 {
		size = b.data.Len()
	}
	return bytes.Clone(b.data.Next(size))
}

// write adds bytes, and returns how many.
//
//py:def MemoryBIO.write(b, /)
func (b *bio) write(t *object.Thread, data []byte) (int, error) {
	if b.ended {
		return 0, fail(t, errorProtocol, "cannot write() after write_eof()")
	}
	t.Charge(len(data))
	return b.data.Write(data)
}

// end says that no more will be written.
//
//py:def MemoryBIO.write_eof()
func (b *bio) end() { b.ended = true }

//py:get MemoryBIO.pending
func (b *bio) pending() int { return b.data.Len() }

//py:get MemoryBIO.eof
func (b *bio) eof() bool { return b.ended && b.data.Len() == 0 }

// HiddenBytes returns the size of the buffer.
func (b *bio) HiddenBytes() int { return b.data.Cap() }
