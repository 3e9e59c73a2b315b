package iomod

import (
	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/newline"
	"github.com/pitu/pitu/internal/object"
)

// Text is a stream of text over a buffered stream of bytes. It encodes, decodes and translates line endings.
//
//py:type TextType _io.TextIOWrapper base=TextBaseType subclass new blank
type Text struct {
	Base
	//py:field TextIOWrapper.buffer
	buffer object.Value
	file   *File // what is under buffer, if all the way down is exactly ours
	//py:field TextIOWrapper.encoding
	encoding *object.Str
	//py:field TextIOWrapper.line_buffering
	lineBuffering bool
	//py:field TextIOWrapper.write_through
	writeThrough bool

	errors    string
	mode      newline.Mode
	chunkSize int

	ready, detached, listed    bool
	canRead, canWrite, canSeek bool
	hasRead1                   bool
	iterating                  bool // tell is off, so that no snapshots are needed

	encoder  encoder
	verbatim bool // ASCII text is written as it is
	pending  []byte

	decoder decoder
	decoded *object.Str // the latest chunk, or nil
	unread  string      // the end of it
	// snapshot, if hasSnapshot, is the bytes that the chunk came from, and the decoder's flags before them.
	snapshot    decoderState
	hasSnapshot bool
}

// LocaleEncoding is the locale's encoding, which pitu takes to be UTF-8 on every system.
const LocaleEncoding = "UTF-8"

//py:def TextIOWrapper.__init__(buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False)
func (x *Text) init(t *object.Thread, buffer, encoding, errors, lineEnd object.Value, lineBuffering, writeThrough bool) (err error) {
	*x = Text{Base: x.Base, chunkSize: defaultBufferSize, lineBuffering: lineBuffering, writeThrough: writeThrough}
	chosen := textOptions{errors: "strict"}
	if err := chosen.parse(t, "TextIOWrapper", encoding, errors, lineEnd); err != nil {
		return err
	}
	if encoding.IsNone() {
		chosen.encoding, err = defaultEncoding(t), warnOfDefaultEncoding(t, 1)
	}
	x.buffer, x.file = buffer, fileBelow(buffer)
	for i, able := range [...]*bool{&x.canRead, &x.canWrite, &x.canSeek} {
		if err == nil {
			*able, err = ask(t, buffer, [...]*object.Str{nameReadable, nameWritable, nameSeekable}[i])
		}
	}
	if err != nil {
		return err
	}
	read1, err := t.FindAttr(buffer, nameRead1)
	if x.hasRead1 = !read1.IsNil(); err == nil {
		err = x.configure(t, chosen)
	}
	if x.ready = err == nil; x.ready && x.file == nil {
		t.WatchFinalizer(x.Value()) // a File looks after itself and what is above it
	}
	return err
}

// textOptions is what reconfigure can change only before the first read.
type textOptions struct {
	encoding, errors string
	mode             newline.Mode
}

// parse overrides the options with those that are given. Only for lineEnd does None count as given.
func (o *textOptions) parse(t *object.Thread, function string, encoding, errors, lineEnd object.Value) error {
	if name, given, err := optionalText(t, encoding, function, "encoding"); err != nil {
		return err
	} else if given {
		o.encoding, o.errors = name, "strict"
	}
	if name, given, err := optionalText(t, errors, function, "errors"); err != nil {
		return err
	} else if given {
		o.errors = name
	}
	ending, given, err := optionalText(t, lineEnd, function, "newline")
	if given {
		var ok bool
		if o.mode, ok = newline.ParseMode(ending); !ok {
			return t.Raise(object.ValueError, "illegal newline value: %s", ending)
		}
	} else if !lineEnd.IsNil() {
		o.mode = newline.Translated
	}
	return err
}

func (x *Text) configure(t *object.Thread, o textOptions) error {
	if o.encoding == "locale" {
		o.encoding = LocaleEncoding
	}
	dec := decoder{errors: o.errors, universal: o.mode.IsUniversal(), lines: newline.Decoder{Translate: o.mode == newline.Translated}}
	var enc encoder
	if c, ok := codec.Lookup(o.encoding); ok {
		dec.native, enc = c.NewDecoder(), encoder{native: codec.Encoder{Codec: c}, keepsASCII: c.KeepsASCII()}
	} else {
		info, err := t.LookupTextCodec(o.encoding, "codecs.open()")
		if err == nil && x.canRead {
			dec.python, err = t.CallMethod(info.Value(), t.Intern("incrementaldecoder"), t.NewStr(o.errors).Value())
		}
		if err == nil && x.canWrite {
			enc.python, err = t.CallMethod(info.Value(), t.Intern("incrementalencoder"), t.NewStr(o.errors).Value())
		}
		if err != nil {
			return err
		}
	}
	x.encoding, x.errors, x.mode, x.decoder, x.encoder = t.NewStr(o.encoding), o.errors, o.mode, dec, enc
	x.verbatim = enc.keepsASCII && o.mode < newline.OnlyCR
	if !x.canSeek || !x.canWrite || enc.keepsASCII {
		return nil
	}
	position, err := t.CallMethod(x.buffer, nameTell)
	if err != nil || position == object.Int(0) {
		return err
	}
	return x.encoder.restart(t, false)
}

// reconfigure flushes the stream and changes the settings that are given.
//
//py:def TextIOWrapper.reconfigure(*, encoding=None, errors=None, newline=?, line_buffering=None, write_through=None)
func (x *Text) reconfigure(t *object.Thread, encoding, errors, lineEnd, lineBuffering, writeThrough object.Value) error {
	if err := x.checkReady(t); err != nil {
		return err
	}
	chosen := textOptions{x.encoding.String(), x.errors, x.mode}
	if err := chosen.parse(t, "reconfigure", encoding, errors, lineEnd); err != nil {
		return err
	}
	recode := !encoding.IsNone() || !errors.IsNone() || !lineEnd.IsNil()
	if recode && x.decoded != nil {
		return unsupported(t, "It is not possible to set the encoding or newline of stream after the first read")
	}
	switches := [...]bool{x.lineBuffering, x.writeThrough}
	for i, v := range [...]object.Value{lineBuffering, writeThrough} {
		if !v.IsNone() {
			n, err := t.ToInt64(v)
			if switches[i] = n != 0; err != nil {
				return err
			}
		}
	}
	err := do(t, x.Value(), nameFlush)
	if err == nil && recode {
		err = x.configure(t, chosen)
	}
	if err == nil {
		x.lineBuffering, x.writeThrough = switches[0], switches[1]
	}
	return err
}

func (x *Text) checkReady(t *object.Thread) error {
	switch {
	case x.ready:
		return nil
	case x.detached:
		return t.Raise(object.ValueError, "underlying buffer has been detached")
	}
	return t.Raise(object.ValueError, "I/O operation on uninitialized object")
}

func (x *Text) checkOpen(t *object.Thread) error {
	if x.ready && x.file != nil && x.file.isOpen && x.Type() == TextType {
		return nil
	}
	return x.checkOpenSlowly(t)
}

func (x *Text) checkOpenSlowly(t *object.Thread) error {
	if err := x.checkReady(t); err != nil {
		return err
	}
	if x.Type() == TextType {
		return checkClosed(t, x.buffer)
	}
	return checkClosed(t, x.Value())
}

// close flushes the stream, and closes the buffer even if that fails.
//
//py:def TextIOWrapper.close()
func (x *Text) close(t *object.Thread) error {
	if err := x.checkReady(t); err != nil {
		return err
	}
	if closed, err := isClosed(t, x.buffer); closed || err != nil {
		return err
	}
	flushErr := do(t, x.Value(), nameFlush)
	_, err := x.forward(t, nameClose)
	x.forget()
	x.pending = nil
	return chain(flushErr, err)
}

// detach returns the buffer, and leaves this stream unusable.
//
//py:def TextIOWrapper.detach()
func (x *Text) detach(t *object.Thread) (object.Value, error) {
	if err := x.checkReady(t); err != nil {
		return object.Value{}, err
	}
	if err := do(t, x.Value(), nameFlush); err != nil {
		return object.Value{}, err
	}
	buffer := x.buffer
	x.buffer, x.file, x.ready, x.detached = object.Value{}, nil, false, true
	return buffer.OrNone(), nil
}

// forward calls a method of the buffer, which any earlier call may have detached.
func (x *Text) forward(t *object.Thread, method *object.Str, args ...object.Value) (object.Value, error) {
	if err := x.checkReady(t); err != nil {
		return object.Value{}, err
	}
	return persist(t, x.buffer, method, args...)
}

func (x *Text) attribute(t *object.Thread, name *object.Str) (object.Value, error) {
	if err := x.checkReady(t); err != nil {
		return object.Value{}, err
	}
	return t.GetAttr(x.buffer, name)
}

// truncate cuts the file to a size in bytes, by default at the position.
//
//py:def TextIOWrapper.truncate(pos=None, /)
func (x *Text) truncate(t *object.Thread, size object.Value) (object.Value, error) {
	if err := do(t, x.Value(), nameFlush); err != nil {
		return object.Value{}, err
	}
	return x.forward(t, nameTruncate, size)
}

//py:def TextIOWrapper.fileno()
func (x *Text) fileno(t *object.Thread) (object.Value, error) { return x.forward(t, nameFileno) }

//py:def TextIOWrapper.seekable()
func (x *Text) seekable(t *object.Thread) (object.Value, error) { return x.forward(t, nameSeekable) }

//py:def TextIOWrapper.readable()
func (x *Text) readable(t *object.Thread) (object.Value, error) { return x.forward(t, nameReadable) }

//py:def TextIOWrapper.writable()
func (x *Text) writable(t *object.Thread) (object.Value, error) { return x.forward(t, nameWritable) }

//py:def TextIOWrapper.isatty()
func (x *Text) isATTY(t *object.Thread) (object.Value, error) { return x.forward(t, nameIsATTY) }

//py:get TextIOWrapper.name
func (x *Text) name(t *object.Thread) (object.Value, error) { return x.attribute(t, nameName) }

//py:get TextIOWrapper.closed
func (x *Text) isClosed(t *object.Thread) (object.Value, error) { return x.attribute(t, nameClosed) }

//py:get TextIOWrapper.errors
func (x *Text) errorPolicy() string { return x.errors }

//py:get TextIOWrapper.newlines
func (x *Text) newlines(t *object.Thread) object.Value { return newlines(t, x.decoder.lines.Seen) }

//py:get TextIOWrapper._CHUNK_SIZE
func (x *Text) getChunkSize(t *object.Thread) (int, error) { return x.chunkSize, x.checkReady(t) }

//py:set TextIOWrapper._CHUNK_SIZE
func (x *Text) setChunkSize(t *object.Thread, v object.Value) error {
	if v.IsNil() {
		return t.Raise(object.AttributeError, "cannot delete attribute")
	}
	size, err := t.IndexOr(v, object.ValueError)
	if err != nil {
		return err
	}
	if size <= 0 {
		return t.Raise(object.ValueError, "a strictly positive integer is required")
	}
	x.chunkSize = size
	return x.checkReady(t)
}

//py:def TextIOWrapper.__repr__()
func (x *Text) repr(t *object.Thread) (string, error) {
	if !x.detached && !x.ready {
		return "", x.checkReady(t)
	}
	text, err := describe(t, x.Value(), nameName, nameMode)
	return text + " encoding=" + t.SafeRepr(object.OrNone(x.encoding)) + ">", err
}
