package iomod

import (
	"bytes"
	"cmp"
	"io"
	"math"

	"github.com/pitu/pitu/internal/object"
)

// BytesIO is a stream of bytes in memory.
//
//py:type BytesIOType _io.BytesIO base=BufferedBaseType subclass new
type BytesIO struct {
	Base
	data     []byte
	position int
	shared   bool // data belongs to a bytes object, and is copied before a change
	exports  object.Exports
}

//py:def BytesIO.__init__(initial_bytes=?)
func (b *BytesIO) init(t *object.Thread, initial object.Value) (err error) {
	if err := b.checkResizable(t); err != nil {
		return err
	}
	b.data, b.position, b.closed = nil, 0, false
	if initial.IsNilOrNone() {
		return nil
	}
	if _, b.shared = object.AsBytes(initial); b.shared {
		b.data, err = t.BytesLike(initial)
	} else {
		b.data, err = t.CopyBuffer(initial)
	}
	return err
}

func (b *BytesIO) checkResizable(t *object.Thread) error {
	if b.exports.InUse(t) {
		return t.Raise(object.BufferError, "Existing exports of data: object cannot be re-sized")
	}
	return nil
}

// own makes the data safe to change.
func (b *BytesIO) own(t *object.Thread) {
	if b.shared {
		t.Charge(len(b.data))
		b.data, b.shared = bytes.Clone(b.data), false
	}
}

// able is True until the stream is closed.
//
//py:def BytesIO.readable()
//py:def BytesIO.writable()
//py:def BytesIO.seekable()
func (b *BytesIO) able(t *object.Thread) (bool, error) { return true, b.flush(t) }

// close frees the memory.
//
//py:def BytesIO.close()
func (b *BytesIO) close(t *object.Thread) error {
	err := b.checkResizable(t)
	if err == nil {
		b.data, b.closed = nil, true
	}
	return err
}

// getValue returns all of the contents.
//
//py:def BytesIO.getvalue()
func (b *BytesIO) getValue(t *object.Thread) (object.Value, error) {
	if b.exports.InUse(t) {
		return t.CopyBytes(b.data).Value(), nil
	}
	b.shared = true
	return sealed(t, b.data), b.flush(t)
}

// bytesIOBuffer is what a view of a BytesIO is taken from, which itself is not bytes-like.
//
//py:type bytesIOBufferType _io._BytesIOBuffer
type bytesIOBuffer struct {
	object.Header
	source *BytesIO
}

// Buffer implements [object.Exporter].
func (e *bytesIOBuffer) Buffer(t *object.Thread) (object.Buffer, error) {
	e.source.own(t)
	return object.Buffer{Data: e.source.data, Format: "B", ItemSize: 1, Exports: &e.source.exports}, e.source.flush(t)
}

// getBuffer returns a view of the contents, through which they can be changed.
//
//py:def BytesIO.getbuffer()
func (b *BytesIO) getBuffer(t *object.Thread) (*object.MemoryView, error) {
	exporter := object.New[bytesIOBuffer](t, bytesIOBufferType)
	exporter.source = b
	return t.NewMemoryView(exporter.Value())
}

// ahead returns at most size bytes from the position on.
func (b *BytesIO) ahead(size limit) []byte {
	rest := b.data[min(b.position, len(b.data)):]
	return rest[:size.of(len(rest))]
}

// read reads size bytes, or fewer at the end. With no size it reads all.
//
//py:def BytesIO.read(size=-1, /)
//py:def BytesIO.read1(size=-1, /)
func (b *BytesIO) read(t *object.Thread, size limit) (object.Value, error) {
	part := b.ahead(size)
	if b.position += len(part); len(part) == len(b.data) {
		return b.getValue(t)
	}
	return t.CopyBytes(part).Value(), nil
}

// readInto fills a buffer, and returns how many bytes it got.
//
//py:def BytesIO.readinto(buffer, /)
func (b *BytesIO) readInto(t *object.Thread, p target) (int, error) {
	n := copy(p, b.ahead(-1))
	b.position += n
	return n, b.flush(t)
}

// readLine reads through the next b'\n', but at most size bytes.
//
//py:def BytesIO.readline(size=-1, /)
func (b *BytesIO) readLine(t *object.Thread, size limit) (object.Value, error) {
	if rest := b.ahead(size); len(rest) > 0 {
		if n := bytes.IndexByte(rest, '\n') + 1; n > 0 {
			b.position += n
			return t.CopyBytes(rest[:n]).Value(), nil
		}
	}
	return b.read(t, size)
}

// readLines returns a list of the lines, and stops once their size reaches a positive hint.
//
//py:def BytesIO.readlines(size=None, /)
func (b *BytesIO) readLines(t *object.Thread, hint limit) (*object.List, error) {
	lines := t.NewList()
	if hint <= 0 {
		if err := lines.Expect(t, bytes.Count(b.ahead(-1), []byte{'\n'})+1); err != nil {
			return nil, err
		}
	}
	for start := b.position; hint <= 0 || b.position-start < int(hint); {
		line, err := b.next(t)
		if line.IsNil() {
			return lines, err
		}
		if err := lines.Append(t, line); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

//py:def BytesIO.__next__()
func (b *BytesIO) next(t *object.Thread) (object.Value, error) {
	if b.position >= len(b.data) {
		return object.Value{}, b.flush(t)
	}
	return b.readLine(t, -1)
}

// write puts bytes at the position, and returns their number. A gap before them is filled with zeros.
//
//py:def BytesIO.write(b, /)
func (b *BytesIO) write(t *object.Thread, p []byte) (_ int, err error) {
	if b.closed || len(p) == 0 || b.exports.InUse(t) {
		return 0, cmp.Or(b.flush(t), b.checkResizable(t))
	}
	b.own(t)
	if b.data, err = extend(t, b.data, b.position, len(p)); err != nil {
		return 0, err
	}
	b.position += copy(b.data[b.position:], p)
	return len(p), nil
}

// tell returns the position.
//
//py:def BytesIO.tell()
func (b *BytesIO) tell(t *object.Thread) (int, error) { return b.position, b.flush(t) }

// seek moves to an offset from the start (whence 0), the position (1) or the end (2).
//
//py:def BytesIO.seek(pos, whence=0, /)
func (b *BytesIO) seek(t *object.Thread, offset, whence int) (int, error) {
	switch {
	case b.closed:
		return 0, closedError(t)
	case whence < io.SeekStart || whence > io.SeekEnd:
		return 0, t.Raise(object.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return 0, t.Raise(object.ValueError, "negative seek value %d", offset)
	}
	from := [...]int{0, b.position, len(b.data)}[whence]
	if offset > math.MaxInt-from {
		return 0, t.Raise(object.OverflowError, "new position too large")
	}
	b.position = max(from+offset, 0)
	return b.position, nil
}

// truncate cuts the contents to a size, by default at the position, which stays.
//
//py:def BytesIO.truncate(size=None, /)
func (b *BytesIO) truncate(t *object.Thread, to object.Value) (int, error) {
	size, err := truncation(t, to, b.position, "negative size value %d")
	if err = chain(err, chain(b.flush(t), b.checkResizable(t))); err == nil {
		b.data = b.data[:min(size, len(b.data))]
	}
	return size, err
}

//py:def BytesIO.__sizeof__()
func (b *BytesIO) sizeOf() int { return int(BytesIOType.Layout.GoType().Size()) + cap(b.data) }

//py:def BytesIO.__getstate__()
func (b *BytesIO) getState(t *object.Thread) (*object.Tuple, error) {
	contents, err := b.getValue(t)
	return t.NewTuple(contents, object.Int(b.position), b.savedAttrs(t)), err
}

//py:def BytesIO.__setstate__(state, /)
func (b *BytesIO) setState(t *object.Thread, state object.Value) error {
	items, err := stateItems(t, b.Value(), state, 3)
	if err != nil {
		return err
	}
	if err := b.flush(t); err != nil {
		return err
	}
	if _, err := t.BytesLike(items[0]); err != nil {
		return err
	}
	if err := b.init(t, items[0]); err != nil {
		return err
	}
	b.position, err = b.restore(t, items[1], items[2])
	return err
}
