package iomod

import (
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/newline"
	"github.com/pitu/pitu/internal/object"
)

// WriteObject is write(str(v)) by a direct path, for print.
func (x *Text) WriteObject(t *object.Thread, v object.Value) error {
	if v.IsInt() && x.encoder.keepsASCII {
		err := x.beginWrite(t)
		if err == nil {
			x.pending = strconv.AppendInt(x.pending, v.Int(), 10)
			err = x.endWrite(t, "")
		}
		return err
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
	if x.mode >= newline.OnlyCR || !text.IsASCII() || !x.encoder.keepsASCII {
		if data, err = x.encoder.encode(t, x.mode.Encode(data), x.errors); err != nil {
			return 0, err
		}
	}
	if len(data) < x.chunkSize {
		x.pending = append(x.pending, data...)
	} else if err = x.writePending(t); err == nil {
		_, err = x.forward(t, nameWrite, t.NewBytes(data).Value())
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
	if err == nil && x.decoded != nil {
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
	} else {
		_, err = x.forward(t, nameWrite, t.NewBytes(string(data)).Value())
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
