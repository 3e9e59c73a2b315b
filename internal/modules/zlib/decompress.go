package zlib

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitu/pitu/internal/deflate"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// decompressor expands a stream that comes in pieces. A Decompress hands the input
// that it did not get to back to its caller; a _ZlibDecompressor keeps it.
//
//py:type decompressorType zlib.Decompress
//py:type bufferedType zlib._ZlibDecompressor
type decompressor struct {
	object.Header
	stream *deflate.Expander
	//py:field Decompress.unconsumed_tail
	tail []byte
	//py:field Decompress,_ZlibDecompressor.unused_data
	unused []byte
	//py:field _ZlibDecompressor.needs_input
	needsInput bool
	flushed    bool
}

//py:def _ZlibDecompressor.__new__(wbits=15, zdict=?)
func newDecompressor(t *object.Thread, cls *object.Type, wbits int, dictionary []byte) (*decompressor, error) {
	wrapper, bits, ok := splitWindowBits(wbits)
	if !ok {
		return nil, t.Raise(object.ValueError, "Invalid initialization option")
	}
	d := object.New[decompressor](t, cls)
	d.stream, d.needsInput = deflate.NewExpander(wrapper, cmp.Or(bits, 15), slices.Clone(dictionary)), true
	t.Charge(64 << 10)
	return d, nil
}

// decompressObj returns an object that expands a stream piece by piece.
//
//py:def decompressobj(wbits=15, zdict=?)
func decompressObj(t *object.Thread, wbits int, dictionary []byte) (*decompressor, error) {
	return newDecompressor(t, decompressorType, wbits, dictionary)
}

// decompress returns the data in one whole stream.
//
//py:def decompress(data, /, wbits=15, bufsize=16384)
func decompress(t *object.Thread, data []byte, wbits, bufferSize int) ([]byte, error) {
	if bufferSize < 0 {
		return nil, t.Raise(object.ValueError, "bufsize must be non-negative")
	}
	d, err := decompressObj(t, wbits, nil)
	if err != nil {
		return nil, fail(t, "Error -2 while preparing to decompress data: inconsistent stream state")
	}
	out, _, err := d.expand(t, data, math.MaxInt)
	if err == nil && !d.eof() {
		err = fail(t, "Error -5 while decompressing data: incomplete or truncated stream")
	}
	return out, err
}

// expand returns at most limit bytes, and the part of the stream that it did not get to.
func (d *decompressor) expand(t *object.Thread, data []byte, limit int) (out, rest []byte, err error) {
	for more, whole := true, len(data); more; {
		// Small pieces of input spare the expander from copying a large one.
		given, want := data[:min(len(data), piece/4)], min(limit-len(out), piece)
		if len(out)+want > cap(out) && len(out) >= piece {
			// The rest is likely to expand as the start has.
			rate := len(out)/max(whole-len(data), 1) + 1
			size := len(out) + min(max(rate*min(len(data), 1<<20)+piece, len(out)/2), 8*len(out))
			if err := t.Reserve(size, 1); err != nil {
				return nil, nil, err
			}
			out = append(wtf8.Room(size)[:0], out...)
		}
		before := len(out)
		if out, rest, err = d.stream.Expand(out, given, want); err != nil {
			return nil, nil, streamError(t, err)
		}
		data = data[len(given)-len(rest):]
		more = !d.eof() && len(out) < limit && (len(data) > 0 || len(out) == before+want)
		if err := t.Step((len(out) - before + len(given)) / 8); err != nil {
			return nil, nil, err
		}
	}
	if d.eof() {
		d.unused, data = slices.Concat(d.unused, data), nil
	}
	return out, data, nil
}

func streamError(t *object.Thread, err error) error {
	switch err {
	case deflate.ErrNeedDictionary:
		return fail(t, "Error 2 while decompressing data")
	case deflate.ErrWrongDictionary:
		return fail(t, "Error -3 while setting zdict: invalid input data")
	}
	return fail(t, "Error -3 while decompressing data: %s", err)
}

//py:get Decompress,_ZlibDecompressor.eof
func (d *decompressor) eof() bool { return d.stream.Done() }

// decompress returns the plain data that is ready, or at most max_length bytes of it unless that is 0.
//
//py:def Decompress.decompress(data, /, max_length=0)
func (d *decompressor) decompress(t *object.Thread, data []byte, limit int) ([]byte, error) {
	if limit < 0 {
		return nil, t.Raise(object.ValueError, "max_length must be non-negative")
	}
	out, rest, err := d.expand(t, data, cmp.Or(limit, math.MaxInt))
	d.tail = slices.Clone(rest)
	return out, err
}

// decompressBuffered returns the plain data that is ready, or at most max_length bytes of it unless that is negative.
//
//py:def _ZlibDecompressor.decompress(data, max_length=-1)
func (d *decompressor) decompressBuffered(t *object.Thread, data []byte, limit int) (out []byte, err error) {
	if d.eof() {
		return nil, t.Raise(object.EOFError, "End of stream already reached")
	}
	if limit < 0 {
		limit = math.MaxInt
	}
	out, d.tail, err = d.expand(t, append(d.tail, data...), limit)
	d.needsInput = !d.eof() && len(d.tail) == 0 && len(out) < limit
	return out, err
}

// flush returns the plain data of all the input that is left.
//
//py:def Decompress.flush(length=16384, /)
func (d *decompressor) flush(t *object.Thread, length int) ([]byte, error) {
	if length <= 0 {
		return nil, t.Raise(object.ValueError, "length must be greater than zero")
	}
	out, err := d.decompress(t, d.tail, 0)
	d.flushed = d.eof()
	return out, err
}

// clone returns a copy that goes on by itself.
//
//py:def Decompress.copy()
//py:def Decompress.__copy__()
func (d *decompressor) clone(t *object.Thread) (*decompressor, error) {
	if d.flushed {
		return nil, t.Raise(object.ValueError, "Inconsistent stream state")
	}
	clone := object.New[decompressor](t, decompressorType)
	clone.stream, clone.tail, clone.unused = d.stream.Clone(), d.tail, d.unused
	t.Charge(64 << 10)
	return clone, nil
}

//py:def Decompress.__deepcopy__(memo, /)
func (d *decompressor) deepCopy(t *object.Thread, _ object.Value) (*decompressor, error) {
	return d.clone(t)
}
