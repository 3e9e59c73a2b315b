package iomod

import (
	"bytes"

	"github.com/pitu/pitu/internal/object"
)

// Base is the root of all streams.
//
//py:type BaseType _io._IOBase subclass dict weak new blank
type Base struct {
	object.Header
	Attrs  object.Attrs
	closed bool
}

func closedError(t *object.Thread) error {
	return t.Raise(object.ValueError, "I/O operation on closed file.")
}

//py:def _IOBase._checkClosed()
func checkClosed(t *object.Thread, self object.Value) error {
	closed, err := t.FindAttr(self, nameClosed)
	if closed.IsNil() {
		return err
	}
	yes, err := t.Truth(closed)
	if yes {
		return closedError(t)
	}
	return err
}

// require checks that a stream is readable, writable or seekable.
func require(t *object.Thread, v object.Value, ability *object.Str) error {
	answer, err := t.CallMethod(v, ability)
	if err == nil && answer != object.True {
		return unsupported(t, "File or stream is not "+ability.String()+".")
	}
	return err
}

//py:def _IOBase._checkReadable()
func checkReadable(t *object.Thread, self object.Value) (bool, error) {
	return true, require(t, self, nameReadable)
}

//py:def _IOBase._checkWritable()
func checkWritable(t *object.Thread, self object.Value) (bool, error) {
	return true, require(t, self, nameWritable)
}

//py:def _IOBase._checkSeekable()
func checkSeekable(t *object.Thread, self object.Value) (bool, error) {
	return true, require(t, self, nameSeekable)
}

// baseCannot is False unless a subclass says otherwise.
//
//py:def _IOBase.readable()
//py:def _IOBase.writable()
//py:def _IOBase.seekable()
func baseCannot(object.Value) bool { return false }

// baseSeek moves to an offset from the start (whence 0), the position (1) or the end (2).
//
//py:def _IOBase.seek(offset, whence=0, /)
func baseSeek(t *object.Thread, _ object.Value, _, _ int) error { return unsupported(t, "seek") }

// baseTell returns the position.
//
//py:def _IOBase.tell()
func baseTell(t *object.Thread, self object.Value) (object.Value, error) {
	return t.CallMethod(self, nameSeek, object.Int(0), object.Int(1))
}

// baseTruncate cuts the stream to a size, by default at the position.
//
//py:def _IOBase.truncate(size=None, /)
func baseTruncate(t *object.Thread, _, _ object.Value) error { return unsupported(t, "truncate") }

// baseFileno returns the descriptor under the stream.
//
//py:def _IOBase.fileno()
func baseFileno(t *object.Thread, _ object.Value) error { return unsupported(t, "fileno") }

// baseIsATTY reports whether the stream is a terminal.
//
//py:def _IOBase.isatty()
func baseIsATTY(t *object.Thread, self object.Value) (bool, error) {
	return false, checkClosed(t, self)
}

// flush passes on any data that is held back.
//
//py:def _IOBase.flush()
func (b *Base) flush(t *object.Thread) error {
	if b.closed {
		return closedError(t)
	}
	return nil
}

// close flushes the stream and ends its use. A second call does nothing.
//
//py:def _IOBase.close()
func (b *Base) close(t *object.Thread) error {
	if b.closed {
		return nil
	}
	err := do(t, b.Value(), nameFlush)
	b.closed = true
	return err
}

//py:get _IOBase.closed
func (b *Base) isClosed() bool { return b.closed }

//py:def _IOBase.__del__()
func (b *Base) finalize(t *object.Thread) error {
	if closed, err := isClosed(t, b.Value()); closed || err != nil {
		return nil // a stream that cannot tell was never usable
	}
	if file := fileBelow(b.Value()); file != nil {
		// The layers die together, in no certain order, so the upper ones must not be cut off.
		flushListed(t, func(f *File) bool { return f == file }, func(*File, error) {})
		if file.closeFD {
			if err := t.Warn(object.ResourceWarning, 1, "unclosed file %s", t.SafeRepr(b.Value())); err != nil {
				return chain(err, do(t, b.Value(), nameClose))
			}
		}
	}
	return do(t, b.Value(), nameClose)
}

//py:def _IOBase.__enter__()
//py:def _IOBase.__iter__()
func baseEnter(t *object.Thread, self object.Value) (object.Value, error) {
	return self, checkClosed(t, self)
}

//py:def _IOBase.__exit__(*args)
func baseExit(t *object.Thread, self object.Value, _ []object.Value) (object.Value, error) {
	return t.CallMethod(self, nameClose)
}

//py:def _IOBase.__next__()
func baseNext(t *object.Thread, self object.Value) (object.Value, error) {
	line, err := t.CallMethod(self, nameReadLine)
	if err != nil {
		return object.Value{}, err
	}
	if n, err := t.Len(line); n == 0 {
		return object.Value{}, err
	}
	return line, nil
}

// baseReadLine reads through the next b'\n', but at most size bytes.
//
//py:def _IOBase.readline(size=-1, /)
func baseReadLine(t *object.Thread, self object.Value, size limit) (line []byte, err error) {
	peek, err := t.FindAttr(self, namePeek)
	if err != nil {
		return nil, err
	}
	for size < 0 || len(line) < int(size) {
		count := 1
		if !peek.IsNil() {
			ahead, err := readChunk(t, self, namePeek, 1)
			if err != nil {
				return nil, err
			}
			if end := bytes.IndexByte(ahead, '\n'); end >= 0 {
				ahead = ahead[:end+1]
			}
			count = max(size.of(len(line)+len(ahead))-len(line), 1)
		}
		chunk, err := readChunk(t, self, nameRead, count)
		if err != nil {
			return nil, err
		}
		if line = append(line, chunk...); len(chunk) == 0 || line[len(line)-1] == '\n' {
			break
		}
	}
	return line, nil
}

func readChunk(t *object.Thread, self object.Value, method *object.Str, count int) ([]byte, error) {
	chunk, err := persist(t, self, method, object.Int(count))
	if err != nil {
		return nil, err
	}
	if _, ok := object.AsBytes(chunk); !ok {
		return nil, t.Raise(object.OSError, "%s() should have returned a bytes object, not '%s'", method, chunk.TypeName())
	}
	if err := t.Step(1); err != nil {
		return nil, err
	}
	return t.BytesLike(chunk)
}

// baseReadLines returns a list of the lines, and stops once their size passes a positive hint.
//
//py:def _IOBase.readlines(hint=-1, /)
func baseReadLines(t *object.Thread, self object.Value, hint limit) (*object.List, error) {
	lines := t.NewList()
	defer t.Unpin(t.Pin(lines.Value()))
	if hint <= 0 {
		return lines, lines.Extend(t, self)
	}
	it, err := t.Iter(self)
	for total, n := 0, 0; err == nil && total <= int(hint); total += n {
		var line object.Value
		if line, err = t.Next(it); line.IsNil() {
			break
		}
		if n, err = t.Len(line); err == nil {
			err = lines.Append(t, line)
		}
	}
	return lines, err
}

// baseWriteLines writes each item, and adds no line ends.
//
//py:def _IOBase.writelines(lines, /)
func baseWriteLines(t *object.Thread, self, lines object.Value) error {
	if err := checkClosed(t, self); err != nil {
		return err
	}
	return t.Iterate(lines, func(line object.Value) error {
		_, err := persist(t, self, nameWrite, line)
		return err
	})
}

//py:def FileIO,BufferedReader,BufferedWriter,BufferedRandom,TextIOWrapper.__getstate__()
func cannotPickle(t *object.Thread, self object.Value) error {
	return t.Raise(object.TypeError, "cannot pickle '%s' instances", self.Type().ShortName())
}

// describe returns the repr of a stream, with those of the attributes that it can give.
func describe(t *object.Thread, self object.Value, names ...*object.Str) (string, error) {
	if !t.EnterRepr(self) {
		return "", t.Raise(object.RuntimeError, "reentrant call inside %s.__repr__", self.TypeName())
	}
	defer t.LeaveRepr()
	text := "<" + self.TypeName()
	for _, name := range names {
		attr, err := t.FindAttr(self, name)
		if err != nil && !object.Matches(err, object.ValueError) {
			return "", err
		}
		if err == nil && !attr.IsNil() {
			repr, err := t.Repr(attr)
			if err != nil {
				return "", err
			}
			text += " " + name.String() + "=" + repr.String()
		}
	}
	return text, nil
}
