package iomod

import (
	"bytes"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

func (b *Buffered) unread() []byte { return b.ahead[b.used:] }

// take consumes n bytes that were read ahead.
func (b *Buffered) take(t *object.Thread, n int) object.Value {
	b.used += n
	return t.CopyBytes(b.ahead[b.used-n : b.used]).Value()
}

// beginRead takes the lock, and writes out what a read must see.
func (b *Buffered) beginRead(t *object.Thread, operation string) error {
	err := b.begin(t, operation)
	if err == nil && len(b.pending) > 0 {
		if err = b.writePending(t); err != nil {
			b.unlock()
		}
	}
	return err
}

// fill reads ahead once, when all before is used up. A large buffer starts
// small, so that a short file or a jump about in a long one costs little.
func (b *Buffered) fill(t *object.Thread) (int, error) {
	size := b.size
	if b.file != nil && size == diskBufferSize {
		size = min(size, max(2*len(b.ahead), defaultBufferSize/2))
	}
	room, err := grow(t, b.ahead[:0], size)
	if b.ahead, b.used = room, 0; err != nil {
		return 0, err
	}
	n, err := b.rawTransfer(t, nameReadInto, room[:size])
	b.ahead, b.used = room[:max(n, 0)], 0
	return n, err
}

// gather fills p, or with once set, reads raw at most once. It returns wouldBlock if nothing is ready.
func (b *Buffered) gather(t *object.Thread, p []byte, once bool) (int, error) {
	done := copy(p, b.unread())
	for b.used += done; done < len(p); {
		var n int
		var err error
		if len(p)-done > b.size {
			b.ahead, b.used = b.ahead[:0], 0
			n, err = b.rawTransfer(t, nameReadInto, p[done:])
		} else if once && done > 0 {
			break
		} else if n, err = b.fill(t); n > 0 {
			n = copy(p[done:], b.ahead)
			b.used = n
		}
		if err != nil || n == wouldBlock && done == 0 {
			return n, err
		}
		if done += max(n, 0); n <= 0 || once {
			break
		}
	}
	return done, nil
}

// read reads size bytes, or fewer at the end. With no size it reads all.
//
//py:def BufferedReader,BufferedRandom.read(size=-1, /)
func (b *Buffered) read(t *object.Thread, size limit) (object.Value, error) {
	if size >= 0 && int(size) <= len(b.unread()) && b.isIdle() {
		return b.take(t, int(size)), nil
	}
	if size < -1 && b.size > 0 {
		return object.Value{}, t.Raise(object.ValueError, "read length must be non-negative or -1")
	}
	if err := b.beginRead(t, "read of"); err != nil {
		return object.Value{}, err
	}
	defer b.unlock()
	if size < 0 {
		return b.readAll(t)
	}
	data, err := grow(t, nil, int(size))
	if err != nil {
		return object.Value{}, err
	}
	n, err := b.gather(t, data[:size], false)
	if err != nil || n == wouldBlock {
		return object.None, err
	}
	return sealed(t, data[:n]), nil
}

func (b *Buffered) readAll(t *object.Thread) (object.Value, error) {
	start := b.unread()
	b.ahead, b.used = b.ahead[:0], 0
	if b.file != nil {
		return b.file.readRest(t, start)
	}
	start = bytes.Clone(start)
	readAll, err := b.attribute(t, nameReadAll)
	if object.Matches(err, object.AttributeError) {
		return readToEnd(t, start, b.raw)
	}
	if err != nil {
		return object.Value{}, err
	}
	result, err := t.Call(readAll)
	if err != nil {
		return object.Value{}, err
	}
	rest, ok := object.AsBytes(result)
	switch {
	case !ok && !result.IsNone():
		return object.Value{}, t.Raise(object.TypeError, "readall() should return bytes")
	case len(start) == 0:
		return result, nil
	case ok:
		start = append(start, rest.String()...)
	}
	return t.BytesOf(start).Value(), nil
}

// read1 returns what was read ahead, or else what one raw read brings; at most size bytes.
//
//py:def BufferedReader,BufferedRandom.read1(size=-1, /)
func (b *Buffered) read1(t *object.Thread, size int) (object.Value, error) {
	if err := b.beginRead(t, "read of"); err != nil {
		return object.Value{}, err
	}
	defer b.unlock()
	if size < 0 {
		size = b.size
	}
	if have := len(b.unread()); have > 0 || size == 0 {
		return b.take(t, min(have, size)), nil
	}
	if b.ahead, b.used = b.ahead[:0], 0; b.file != nil && b.file.kind == host.TypeRegular {
		return b.file.read(t, limit(size))
	}
	data, err := grow(t, nil, size)
	if err != nil {
		return object.Value{}, err
	}
	n, err := b.rawTransfer(t, nameReadInto, data[:size])
	return sealed(t, data[:max(n, 0)]), err
}

// peek returns some of the bytes that come next, without moving on.
//
//py:def BufferedReader,BufferedRandom.peek(size=0, /)
func (b *Buffered) peek(t *object.Thread, _ int) (_ []byte, err error) {
	if err := b.beginRead(t, "peek of"); err != nil {
		return nil, err
	}
	defer b.unlock()
	if len(b.unread()) == 0 {
		_, err = b.fill(t)
	}
	return bytes.Clone(b.unread()), err
}

// readInto fills a buffer, and returns how many bytes it got.
//
//py:def BufferedReader,BufferedRandom.readinto(buffer, /)
func (b *Buffered) readInto(t *object.Thread, p target) (object.Value, error) {
	return b.gatherLocked(t, p, false)
}

// readInto1 is readinto with at most one raw read.
//
//py:def BufferedReader,BufferedRandom.readinto1(buffer, /)
func (b *Buffered) readInto1(t *object.Thread, p target) (object.Value, error) {
	return b.gatherLocked(t, p, true)
}

func (b *Buffered) gatherLocked(t *object.Thread, p []byte, once bool) (object.Value, error) {
	if err := b.beginRead(t, "readinto of"); err != nil {
		return object.Value{}, err
	}
	defer b.unlock()
	return countOrNone(b.gather(t, p, once))
}

// readLine reads through the next b'\n', but at most size bytes.
//
//py:def BufferedReader,BufferedRandom.readline(size=-1, /)
func (b *Buffered) readLine(t *object.Thread, size limit) (object.Value, error) {
	if size < 0 && b.isIdle() {
		if end := bytes.IndexByte(b.unread(), '\n'); end >= 0 {
			return b.take(t, end+1), nil
		}
	}
	if err := b.beginRead(t, "readline of"); err != nil {
		return object.Value{}, err
	}
	defer b.unlock()
	var line []byte
	for {
		part := b.unread()
		part = part[:size.of(len(line)+len(part))-len(line)]
		end := bytes.IndexByte(part, '\n') + 1
		if end > 0 && line == nil {
			return b.take(t, end), nil
		} else if end > 0 {
			part = part[:end]
		}
		b.used += len(part)
		line = append(line, part...)
		if end > 0 || len(line) == int(size) {
			return sealed(t, line), nil
		}
		n, err := b.fill(t)
		if n > 0 {
			line, err = grow(t, line, size.of(n))
		}
		if n <= 0 || err != nil {
			return sealed(t, line), err
		}
	}
}

//py:def BufferedReader,BufferedRandom.__next__()
func (b *Buffered) next(t *object.Thread) (object.Value, error) {
	if b.Type().IsHeap() {
		return baseNext(t, b.Value())
	}
	line, err := b.readLine(t, -1)
	if err != nil || object.Cast[object.Bytes](line).String() == "" {
		return object.Value{}, err
	}
	return line, nil
}
