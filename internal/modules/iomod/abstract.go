package iomod

import "github.com/pitu/pitu/internal/object"

// The base of streams of bytes that make one system call for each read or write.
//
//py:type RawBaseType _io._RawIOBase base=BaseType subclass new blank

// The base of streams of bytes that read and write all that they are asked to.
//
//py:type BufferedBaseType _io._BufferedIOBase base=BaseType subclass new blank

// The base of streams of text.
//
//py:type TextBaseType _io._TextIOBase base=BaseType subclass new blank

// rawRead reads at most size bytes, with one call of readinto.
//
//py:def _RawIOBase.read(size=-1, /)
func rawRead(t *object.Thread, self object.Value, size int) (object.Value, error) {
	if size < 0 {
		return t.CallMethod(self, nameReadAll)
	}
	if err := t.Reserve(size, 1); err != nil {
		return object.Value{}, err
	}
	room := t.NewByteArray(make([]byte, size)).Value()
	result, err := t.CallMethod(self, nameReadInto, room)
	if err != nil || result.IsNone() {
		return result, err
	}
	n, err := t.IndexOr(result, object.ValueError)
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.BytesLike(room)
	if n < 0 || n > len(data) {
		return object.Value{}, t.Raise(object.ValueError, "readinto returned %d outside buffer size %d", n, len(data))
	}
	return t.CopyBytes(data[:n]).Value(), err
}

// rawReadAll reads to the end.
//
//py:def _RawIOBase.readall()
func rawReadAll(t *object.Thread, self object.Value) (object.Value, error) {
	return readToEnd(t, nil, self, object.Int(defaultBufferSize))
}

// readToEnd adds to data what calls of raw.read(args...) bring. It returns None if nothing is ready.
func readToEnd(t *object.Thread, data []byte, raw object.Value, args ...object.Value) (object.Value, error) {
	for {
		result, err := persist(t, raw, nameRead, args...)
		if err != nil || result.IsNone() && len(data) == 0 {
			return result, err
		}
		chunk, ok := object.AsBytes(result)
		if !ok && !result.IsNone() {
			return object.Value{}, t.Raise(object.TypeError, "read() should return bytes")
		}
		if !ok || chunk.String() == "" {
			return t.BytesOf(data).Value(), nil
		}
		if data, err = grow(t, data, len(chunk.String())); err != nil {
			return object.Value{}, err
		}
		data = append(data, chunk.String()...)
	}
}

//py:def _RawIOBase.readinto(*args)
//py:def _RawIOBase.write(*args)
func rawMissing(t *object.Thread, _ object.Value, _ []object.Value) error {
	return t.RaiseArgs(object.NotImplementedError)
}

// abstractRead reads size items, or to the end if that is negative.
//
//py:def _BufferedIOBase,_TextIOBase.read(size=-1, /)
func abstractRead(t *object.Thread, _ object.Value, _ int) error { return unsupported(t, "read") }

// abstractRead1 reads at most size bytes, with at most one raw read.
//
//py:def _BufferedIOBase.read1(size=-1, /)
func abstractRead1(t *object.Thread, _ object.Value, _ int) error { return unsupported(t, "read1") }

// abstractReadLine reads one line.
//
//py:def _TextIOBase.readline(size=-1, /)
func abstractReadLine(t *object.Thread, _ object.Value, _ int) error {
	return unsupported(t, "readline")
}

// abstractWrite writes all of its argument, and returns its length.
//
//py:def _BufferedIOBase,_TextIOBase.write(b, /)
func abstractWrite(t *object.Thread, _, _ object.Value) error { return unsupported(t, "write") }

// abstractDetach returns the stream below, and leaves this one unusable.
//
//py:def _BufferedIOBase,_TextIOBase.detach()
func abstractDetach(t *object.Thread, _ object.Value) error { return unsupported(t, "detach") }

//py:get _TextIOBase.encoding
//py:get _TextIOBase.errors
//py:get _TextIOBase.newlines
func abstractUnknown(object.Value) object.Value { return object.None }

// abstractReadInto fills a buffer, and returns how many bytes it got.
//
//py:def _BufferedIOBase.readinto(buffer, /)
func abstractReadInto(t *object.Thread, self object.Value, p target) (int, error) {
	return readThrough(t, self, nameRead, p)
}

// abstractReadInto1 is readinto with at most one raw read.
//
//py:def _BufferedIOBase.readinto1(buffer, /)
func abstractReadInto1(t *object.Thread, self object.Value, p target) (int, error) {
	return readThrough(t, self, nameRead1, p)
}

func readThrough(t *object.Thread, self object.Value, method *object.Str, p []byte) (int, error) {
	result, err := t.CallMethod(self, method, object.Int(len(p)))
	if err != nil {
		return 0, err
	}
	data, ok := object.AsBytes(result)
	if !ok {
		return 0, t.Raise(object.TypeError, "read() should return bytes")
	}
	if len(data.String()) > len(p) {
		return 0, t.Raise(object.ValueError, "read() returned too much data: %d bytes requested, %d returned", len(p), len(data.String()))
	}
	return copy(p, data.String()), nil
}
