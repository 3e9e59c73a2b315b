package iomod

import (
	"strings"

	"github.com/pitu/pitu/internal/newline"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// forget drops what was decoded ahead.
func (x *Text) forget() {
	x.decoded, x.unread, x.snapshot, x.hasSnapshot = nil, "", decoderState{}, false
}

func (x *Text) resetDecoder(t *object.Thread) error {
	x.decoder.native = x.encoder.native.Codec.NewDecoder()
	return x.decoder.reset(t)
}

func (x *Text) beginRead(t *object.Thread) error {
	if err := x.checkOpen(t); err != nil {
		return err
	}
	if !x.canRead {
		return unsupported(t, "not readable")
	}
	if len(x.pending) == 0 {
		return nil
	}
	return x.writePending(t)
}

// fetch calls a method of the buffer that returns bytes.
func (x *Text) fetch(t *object.Thread, method *object.Str, args ...object.Value) (string, error) {
	result, err := x.forward(t, method, args...)
	if err != nil {
		return "", err
	}
	if data, ok := object.AsBytes(result); ok {
		return data.String(), nil
	}
	if !t.IsBytesLike(result) {
		return "", t.Raise(object.TypeError, "underlying %s() should have returned a bytes-like object, not '%s'", method, result.TypeName())
	}
	return t.TextOrBytes(result)
}

// readChunk replaces the decoded text with the next, and reports whether the stream goes on.
func (x *Text) readChunk(t *object.Thread, atLeast int) (more bool, err error) {
	var before decoderState
	telling := x.canSeek && !x.iterating
	if telling {
		if before, err = x.decoder.state(t); err != nil {
			return false, err
		}
	}
	method := nameRead
	if x.hasRead1 {
		method = nameRead1
	}
	data, err := x.fetch(t, method, object.Int(max(x.chunkSize, min(atLeast, 1<<20))))
	if err != nil {
		return false, err
	}
	text, err := x.decoder.decode(t, data, data == "")
	if err != nil {
		return false, err
	}
	x.decoded, x.unread = t.NewStr(text), text
	if telling {
		x.snapshot, x.hasSnapshot = decoderState{before.pending + data, before.flags}, true
	}
	return data != "" || text != "", t.Step(1 + len(data)>>6)
}

// span returns how many of the unread bytes hold at most size characters.
func (x *Text) span(size limit) int {
	if size < 0 || x.unread == "" || x.decoded.IsASCII() {
		return size.of(len(x.unread))
	}
	return wtf8.Offset(x.unread, int(size))
}

// take consumes n bytes of the decoded text.
func (x *Text) take(n int) (text string) {
	text, x.unread = x.unread[:n], x.unread[n:]
	return text
}

// read reads size characters, or fewer at the end. With no size it reads all.
//
//py:def TextIOWrapper.read(size=-1, /)
func (x *Text) read(t *object.Thread, size limit) (*object.Str, error) {
	if err := x.beginRead(t); err != nil {
		return nil, err
	}
	if size >= 0 {
		if n := x.span(size); n < len(x.unread) {
			return x.decoded.Part(t, x.take(n)), nil
		}
		return x.gather(t, size, false)
	}
	data, err := x.fetch(t, nameRead)
	if err != nil {
		return nil, err
	}
	rest, err := x.decoder.decode(t, data, true)
	if err != nil {
		return nil, err
	}
	text := x.take(len(x.unread)) + rest
	if x.hasSnapshot {
		x.forget()
	}
	return t.NewStr(text), nil
}

// gather reads across chunks, until it has size characters or, if wanted, a whole line.
func (x *Text) gather(t *object.Thread, size limit, oneLine bool) (_ *object.Str, err error) {
	var text []byte
	for {
		part := x.unread[:x.span(size)]
		end := -1
		if oneLine && x.mode == newline.OnlyCRLF && strings.HasPrefix(part, "\n") && len(text) > 0 && text[len(text)-1] == '\r' {
			end = 1
		} else if oneLine {
			end = x.mode.LineLength(part)
		}
		if end >= 0 {
			part = part[:end]
		}
		if size > 0 {
			size -= limit(wtf8.Count(part))
		}
		x.take(len(part))
		if text, err = grow(t, text, len(part)); err != nil {
			return nil, err
		}
		if text = append(text, part...); end >= 0 || size == 0 {
			return t.NewStr(wtf8.Seal(text)), nil
		}
		wanted := int(size)
		if oneLine {
			wanted = 0
		}
		if more, err := x.readChunk(t, wanted); !more || err != nil {
			if oneLine {
				x.forget()
			}
			return t.NewStr(wtf8.Seal(text)), err
		}
	}
}

// readLine reads one line with its ending, but at most size characters.
//
//py:def TextIOWrapper.readline(size=-1, /)
func (x *Text) readLine(t *object.Thread, size int) (*object.Str, error) {
	if err := x.beginRead(t); err != nil {
		return nil, err
	}
	if size < 0 {
		if n := x.mode.LineLength(x.unread); n > 0 {
			return x.decoded.Part(t, x.take(n)), nil
		}
	}
	return x.gather(t, limit(size), true)
}

//py:def TextIOWrapper.__next__()
func (x *Text) next(t *object.Thread) (_ object.Value, err error) {
	var line *object.Str
	if x.iterating && x.ready && x.file != nil && x.file.isOpen && len(x.pending) == 0 && x.Type() == TextType {
		if n := x.mode.LineLength(x.unread); n > 0 {
			return x.decoded.Part(t, x.take(n)).Value(), nil
		}
	}
	if x.iterating = true; x.Type() == TextType {
		line, err = x.readLine(t, -1)
	} else {
		line, err = overriddenLine(t, x.Value())
	}
	if err != nil {
		return object.Value{}, err
	}
	if line.Len() == 0 {
		x.iterating, x.hasSnapshot = false, false
		return object.Value{}, nil
	}
	return line.Value(), nil
}

// overriddenLine calls the readline of a subclass.
func overriddenLine(t *object.Thread, self object.Value) (*object.Str, error) {
	result, err := t.CallMethod(self, nameReadLine)
	if err != nil {
		return nil, err
	}
	line, ok := object.AsStr(result)
	if !ok {
		return nil, t.Raise(object.OSError, "readline() should have returned a str object, not '%s'", result.TypeName())
	}
	return line, nil
}
