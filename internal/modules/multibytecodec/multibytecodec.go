// Package multibytecodec is the module _multibytecodec and the five _codecs_* modules
// through which the encodings package reaches the Chinese, Japanese and Korean codecs.
package multibytecodec

import (
	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/object"
)

// The base classes of the multibyte codecs.
//
//py:module Module _multibytecodec
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, EncoderType, DecoderType, ReaderType, WriterType)
	return nil
}

//py:module Chinese _codecs_cn
//py:module HongKong _codecs_hk
//py:module Japanese _codecs_jp
//py:module Korean _codecs_kr
//py:module Taiwanese _codecs_tw

// getCodec returns the codec of that name.
//
//py:def _codecs_cn,_codecs_hk,_codecs_jp,_codecs_kr,_codecs_tw.getcodec(name, /)
func getCodec(t *object.Thread, name string) (*multibyteCodec, error) {
	found, ok := codec.Lookup(name)
	if !ok {
		return nil, t.Raise(object.LookupError, "unknown encoding: %s", name)
	}
	c := object.New[multibyteCodec](t, CodecType)
	c.codec = found
	return c, nil
}

//py:type CodecType _multibytecodec.MultibyteCodec
type multibyteCodec struct {
	object.Header
	codec codec.Codec
}

// encode returns the bytes of a string, and its length.
//
//py:def MultibyteCodec.encode(input, errors=None)
func (c *multibyteCodec) encode(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	data, err := c.codec.Encode(s.String(), t.CodecHandler(errors))
	return t.NewTuple(t.NewBytes(data).Value(), object.Int(s.Len())), t.CodecError(err)
}

// decode returns the text of some bytes, and their length.
//
//py:def MultibyteCodec.decode(input, errors=None)
func (c *multibyteCodec) decode(t *object.Thread, data []byte, errors string) (*object.Tuple, error) {
	text, err := c.codec.Decode(string(data), t.CodecHandler(errors))
	return t.NewTuple(t.NewStr(text).Value(), object.Int(len(data))), t.CodecError(err)
}

// converter is an incremental encoder or decoder, alone or on a stream. Its class names the codec.
//
//py:type EncoderType _multibytecodec.MultibyteIncrementalEncoder subclass solid
//py:type DecoderType _multibytecodec.MultibyteIncrementalDecoder subclass solid
//py:type ReaderType _multibytecodec.MultibyteStreamReader subclass solid
//py:type WriterType _multibytecodec.MultibyteStreamWriter subclass solid
type converter struct {
	object.Header
	// stream is the file that is read or written.
	//
	//py:field MultibyteStreamReader,MultibyteStreamWriter.stream
	stream object.Value
	// errors names the error handler.
	//
	//py:field MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.errors
	errors string

	codec   codec.Codec
	decoder codec.Decoder
}

//py:set MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.errors
func (c *converter) setErrors(errors string) { c.errors = errors }

//py:def MultibyteIncrementalEncoder,MultibyteIncrementalDecoder.__new__(errors='strict')
func newIncremental(t *object.Thread, cls *object.Type, errors string) (*converter, error) {
	return newConverter(t, cls, object.None, errors)
}

//py:def MultibyteStreamReader,MultibyteStreamWriter.__new__(stream, errors='strict')
func newConverter(t *object.Thread, cls *object.Type, stream object.Value, errors string) (*converter, error) {
	v, err := t.GetAttr(cls.Value(), t.Intern("codec"))
	if err != nil {
		return nil, err
	}
	named, ok := object.As[multibyteCodec](v, CodecType)
	if !ok {
		return nil, t.Raise(object.TypeError, "codec is unexpected type")
	}
	c := object.New[converter](t, cls)
	c.stream, c.errors, c.codec, c.decoder = stream, errors, named.codec, named.codec.NewDecoder()
	return c, nil
}

// init hides the __init__ of the other base classes, since __new__ has done the work.
//
//py:def MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.__init__(*args, **kwargs)
func (c *converter) init([]object.Value, object.Kwargs) {}

// reset forgets any incomplete input.
//
//py:def MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.reset()
func (c *converter) reset() { c.decoder = c.codec.NewDecoder() }

// encode returns the bytes of the next piece of text.
//
//py:def MultibyteIncrementalEncoder.encode(input, final=False)
func (c *converter) encode(t *object.Thread, s string, _ bool) (*object.Bytes, error) {
	data, err := c.codec.Encode(s, t.CodecHandler(c.errors))
	return t.NewBytes(data), t.CodecError(err)
}

// decode returns the text of the next piece, and keeps an incomplete sequence unless final is true.
//
//py:def MultibyteIncrementalDecoder.decode(input, final=False)
func (c *converter) decode(t *object.Thread, data []byte, final bool) (string, error) {
	text, err := c.decoder.Decode(string(data), t.CodecHandler(c.errors), final)
	return text, t.CodecError(err)
}

// state returns the bytes that are kept back, and a number for setstate.
//
//py:def MultibyteIncrementalDecoder.getstate()
func (c *converter) state(t *object.Thread) *object.Tuple {
	pending, flags := c.decoder.State()
	return t.NewTuple(t.NewBytes(pending).Value(), object.Int(flags))
}

// setState returns to what getstate gave.
//
//py:def MultibyteIncrementalDecoder.setstate(state, /)
func (c *converter) setState(t *object.Thread, state *object.Tuple) error {
	if len(state.Items) != 2 {
		return t.Raise(object.TypeError, "setstate(): illegal state argument")
	}
	pending, err := t.BytesLike(state.Items[0])
	c.decoder.SetState(string(pending), 0)
	return err
}

// pull decodes what a method of the stream returns, until that makes some text.
func (c *converter) pull(t *object.Thread, method string, size object.Value) (string, error) {
	var args []object.Value
	if size.IsInt() && size.Int() >= 0 {
		args = append(args, size)
	}
	for size != object.Int(0) {
		v, err := t.CallMethod(c.stream, t.Intern(method), args...)
		if err != nil {
			return "", err
		}
		data, err := t.BytesLike(v)
		if err != nil {
			return "", err
		}
		final := len(data) == 0 || args == nil
		if text, err := c.decode(t, data, final); text != "" || final || err != nil {
			return text, err
		}
		args[0] = object.Int(1)
	}
	return "", nil
}

// read returns the text of about so many bytes, or of all.
//
//py:def MultibyteStreamReader.read(sizeobj=None, /)
func (c *converter) read(t *object.Thread, size object.Value) (string, error) {
	return c.pull(t, "read", size)
}

// readLine returns the text of the next line.
//
//py:def MultibyteStreamReader.readline(sizeobj=None, /)
func (c *converter) readLine(t *object.Thread, size object.Value) (string, error) {
	return c.pull(t, "readline", size)
}

// readLines returns the remaining lines.
//
//py:def MultibyteStreamReader.readlines(sizehintobj=None, /)
func (c *converter) readLines(t *object.Thread, size object.Value) (object.Value, error) {
	text, err := c.read(t, size)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(t.NewStr(text).Value(), t.Intern("splitlines"), object.True)
}

// write encodes a string to the stream.
//
//py:def MultibyteStreamWriter.write(strobj, /)
func (c *converter) write(t *object.Thread, s string) error {
	data, err := c.encode(t, s, false)
	if err == nil {
		_, err = t.CallMethod(c.stream, t.Intern("write"), data.Value())
	}
	return err
}

// writeLines encodes each of some strings to the stream.
//
//py:def MultibyteStreamWriter.writelines(lines, /)
func (c *converter) writeLines(t *object.Thread, lines object.Value) error {
	text, err := object.EmptyStr.Join(t, lines)
	if err != nil {
		return err
	}
	return c.write(t, text.String())
}
