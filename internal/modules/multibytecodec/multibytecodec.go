// Package multibytecodec is the module _multibytecodec and the six _codecs_* modules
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
//py:module ISO2022 _codecs_iso2022

//py:module Japanese _codecs_jp
//py:module Korean _codecs_kr
//py:module Taiwanese _codecs_tw

// getCodec returns the codec of that name.
//
//py:def _codecs_cn,_codecs_hk,_codecs_iso2022,_codecs_jp,_codecs_kr,_codecs_tw.getcodec(name, /)
func getCodec(t *object.Thread, name string) (*multibyteCodec, error) {
	c := object.New[multibyteCodec](t, CodecType)
	var found bool
	if c.codec, found = codec.Lookup(name); !found {
		if c.shifting, c.shifts = codec.NewShifting(name); !c.shifts {
			return nil, t.Raise(object.LookupError, "unknown encoding: %s", name)
		}
	}
	return c, nil
}

// stream is the state of a conversion in one direction.
type stream struct {
	codec    codec.Codec
	shifts   bool
	shifting codec.Shifting // instead of codec, if shifts
	pending  string
}

func (c *stream) encodePart(t *object.Thread, s, errors string, final bool) (_ *object.Bytes, err error) {
	var data string
	if c.shifts {
		data, err = c.shifting.Encode(s, t.CodecHandler(errors), final)
	} else {
		data, err = c.codec.Encode(s, t.CodecHandler(errors))
	}
	return t.NewBytes(data), t.CodecError(err)
}

func (c *stream) decodePart(t *object.Thread, more []byte, errors string, final bool) (string, error) {
	data, decode := c.pending+string(more), c.codec.DecodePart
	if c.shifts {
		decode = c.shifting.Decode
	}
	text, used, err := decode(data, t.CodecHandler(errors), final)
	if err == nil {
		c.pending = data[min(used, len(data)):]
	}
	return text, t.CodecError(err)
}

//py:type CodecType _multibytecodec.MultibyteCodec
type multibyteCodec struct {
	object.Header
	stream
}

// encode returns the bytes of a string, and its length.
//
//py:def MultibyteCodec.encode(input, errors=None)
func (c *multibyteCodec) encode(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	data, err := new(c.stream).encodePart(t, s.String(), errors, true)
	return t.NewTuple(data.Value(), object.Int(s.Len())), err
}

// decode returns the text of some bytes, and their length.
//
//py:def MultibyteCodec.decode(input, errors=None)
func (c *multibyteCodec) decode(t *object.Thread, data []byte, errors string) (*object.Tuple, error) {
	text, err := new(c.stream).decodePart(t, data, errors, true)
	return t.NewTuple(t.NewStr(text).Value(), object.Int(len(data))), err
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

	state stream
}

//py:set MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.errors
func (c *converter) setErrors(t *object.Thread, v object.Value) error {
	if v.IsNil() {
		return t.Raise(object.AttributeError, "cannot delete attribute")
	}
	name, ok := object.AsStr(v)
	if !ok {
		return t.Raise(object.TypeError, "errors must be a string")
	}
	c.errors = name.String()
	return nil
}

//py:def MultibyteIncrementalEncoder,MultibyteIncrementalDecoder.__new__(errors='strict')
func newIncremental(t *object.Thread, cls *object.Type, errors string) (*converter, error) {
	return newConverter(t, cls, object.None, errors)
}

//py:def MultibyteStreamReader,MultibyteStreamWriter.__new__(stream, errors='strict')
func newConverter(t *object.Thread, cls *object.Type, file object.Value, errors string) (*converter, error) {
	v, err := t.GetAttr(cls.Value(), t.Intern("codec"))
	if err != nil {
		return nil, err
	}
	named, ok := object.As[multibyteCodec](v, CodecType)
	if !ok {
		return nil, t.Raise(object.TypeError, "codec is unexpected type")
	}
	c := object.New[converter](t, cls)
	c.stream, c.errors, c.state = file, errors, named.stream
	return c, nil
}

// init hides the __init__ of the other base classes, since __new__ has done the work.
//
//py:def MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.__init__(*args, **kwargs)
func (c *converter) init([]object.Value, object.Kwargs) {}

// reset forgets any incomplete input.
//
//py:def MultibyteIncrementalEncoder,MultibyteIncrementalDecoder,MultibyteStreamReader,MultibyteStreamWriter.reset()
func (c *converter) reset(t *object.Thread) (err error) {
	if !c.stream.IsNone() && c.Value().IsInstance(WriterType) && c.state.shifting.Current != 0 {
		data, _ := c.encode(t, "", true)
		_, err = t.CallMethod(c.stream, t.Intern("write"), data.Value())
	}
	c.state.pending, c.state.shifting.Current = "", 0
	return err
}

// encode returns the bytes of the next piece of text.
//
//py:def MultibyteIncrementalEncoder.encode(input, final=False)
func (c *converter) encode(t *object.Thread, s string, final bool) (*object.Bytes, error) {
	return c.state.encodePart(t, s, c.errors, final)
}

// decode returns the text of the next piece, and keeps an incomplete sequence unless final is true.
//
//py:def MultibyteIncrementalDecoder.decode(input, final=False)
func (c *converter) decode(t *object.Thread, data []byte, final bool) (string, error) {
	return c.state.decodePart(t, data, c.errors, final)
}

// getState returns the bytes that are kept back, and a number for setstate.
//
//py:def MultibyteIncrementalDecoder.getstate()
func (c *converter) getState(t *object.Thread) *object.Tuple {
	return t.NewTuple(t.NewBytes(c.state.pending).Value(), object.Int(c.state.shifting.Current))
}

// setState returns to what getstate gave.
//
//py:def MultibyteIncrementalDecoder.setstate(state, /)
func (c *converter) setState(t *object.Thread, state *object.Tuple) error {
	if len(state.Items) != 2 || !state.Items[1].IsInt() {
		return t.Raise(object.TypeError, "setstate(): illegal state argument")
	}
	pending, err := t.BytesLike(state.Items[0])
	c.state.pending, c.state.shifting.Current = string(pending), int(state.Items[1].Int())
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
