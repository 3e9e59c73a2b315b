package iomod

import (
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// Print writes the values as the built-in print does. Plain ones are gathered,
// so that even a stream that holds nothing back makes one write of them.
func (x *Text) Print(t *object.Thread, values []object.Value, sep, end object.Value) error {
	gathering, start := false, 0
	for i := range max(2*len(values), 1) {
		v := sep
		if i >= 2*len(values)-1 {
			v = end
		} else if i%2 == 0 {
			v = values[i/2]
		}
		if !x.isPlain(v) {
			if err := x.printOther(t, v, gathering, start); err != nil {
				return err
			}
			gathering = false
			continue
		}
		if !gathering {
			if err := x.beginWrite(t); err != nil {
				return err
			}
			gathering, start = true, len(x.pending)
		}
		if v.IsInt() {
			x.pending = strconv.AppendInt(x.pending, v.Int(), 10)
		} else {
			x.pending = append(x.pending, object.Cast[object.Str](v).String()...)
		}
	}
	if !gathering {
		return nil
	}
	return x.endWrite(t, wtf8.Seal(x.pending[start:]))
}

// isPlain reports whether v is a small int or a short str whose text needs no encoding.
func (x *Text) isPlain(v object.Value) bool {
	if v.IsExactStr() {
		s := object.Cast[object.Str](v)
		return x.verbatim && s.IsASCII() && s.Len() < x.chunkSize
	}
	return x.verbatim && v.IsInt()
}

// printOther finishes the write of what was gathered from start on, and then writes v.
func (x *Text) printOther(t *object.Thread, v object.Value, gathering bool, start int) error {
	if gathering {
		if err := x.endWrite(t, wtf8.Seal(x.pending[start:])); err != nil {
			return err
		}
	}
	text, err := t.Str(v)
	if err == nil {
		_, err = x.write(t, text)
	}
	return err
}

func (x *Text) beginWrite(t *object.Thread) error {
	if err := x.checkOpen(t); err != nil {
		return err
	}
	if !x.canWrite {
		return unsupported(t, "not writable")
	}
	if !x.listed {
		x.listed = true
		listUnflushed(t, x, x.file)
	}
	return nil
}

// write takes all of the text, and returns its length.
//
//py:def TextIOWrapper.write(text, /)
func (x *Text) write(t *object.Thread, text *object.Str) (_ int, err error) {
	if err := x.beginWrite(t); err != nil {
		return 0, err
	}
	data := text.String()
	if !x.verbatim || !text.IsASCII() {
		if data, err = x.encoder.encode(t, x.mode.Encode(data), x.errors); err != nil {
			return 0, err
		}
	}
	if len(data) < x.chunkSize {
		x.pending = append(x.pending, data...)
	} else {
		for len(x.pending) > 0 && err == nil { // the buffer may write to this stream in turn
			err = x.writePending(t)
		}
		if err == nil {
			_, err = x.forward(t, nameWrite, t.NewBytes(data).Value())
		}
	}
	if err != nil {
		return 0, err
	}
	return text.Len(), x.endWrite(t, text.String())
}

// endWrite passes the pending bytes on, if it is time for that.
func (x *Text) endWrite(t *object.Thread, text string) (err error) {
	endsLine := x.lineBuffering && strings.ContainsAny(text, "\n\r")
	if endsLine || x.writeThrough || len(x.pending) >= x.chunkSize {
		if err = x.writePending(t); err == nil && endsLine {
			_, err = x.forward(t, nameFlush)
		}
	}
	if err == nil && x.hasSnapshot {
		x.forget()
		err = x.resetDecoder(t)
	}
	return err
}

func (x *Text) writePending(t *object.Thread) (err error) {
	// Other threads may write while the buffer waits, so they get other memory.
	data := x.pending
	if len(data) == 0 {
		return nil
	}
	x.pending = nil
	if x.file != nil && x.buffer.Type() == WriterType && x.buffer.OwnAttr(nameWrite).IsNil() {
		_, err = object.Cast[Buffered](x.buffer).write(t, data)
	} else if x.file != nil && x.buffer.Type() == FileType && x.buffer.OwnAttr(nameWrite).IsNil() {
		_, err = x.file.writeSome(t, data)
	} else {
		_, err = x.forward(t, nameWrite, t.CopyBytes(data).Value())
	}
	if x.pending == nil {
		x.pending = data[:0]
	}
	return err
}

// flush writes what is held back, and flushes the buffer.
//
//py:def TextIOWrapper.flush()
func (x *Text) flush(t *object.Thread) (object.Value, error) {
	if err := x.checkOpen(t); err != nil {
		return object.Value{}, err
	}
	x.iterating = false
	if err := x.writePending(t); err != nil {
		return object.Value{}, err
	}
	return x.forward(t, nameFlush)
}

func (x *Text) drain(t *object.Thread) error {
	if x.listed = false; x.file == nil || !x.file.isOpen {
		return nil
	}
	b, buffered := object.As[Buffered](x.buffer, BufferedBaseType)
	if buffered && !b.isIdle() {
		return nil
	}
	if err := x.writePending(t); err != nil || !buffered {
		return err
	}
	return b.drain(t)
}
