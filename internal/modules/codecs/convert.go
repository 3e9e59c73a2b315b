package codecs

import (
	"cmp"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/quote"
)

// encoded returns what an encoder does: the bytes, and how much of s it used.
func encoded(t *object.Thread, s *object.Str, data string, err error) (*object.Tuple, error) {
	return t.NewTuple(t.NewBytes(data).Value(), object.Int(s.Len())), t.CodecError(err)
}

// decoded returns what a decoder does: the text, and how many bytes it used.
func decoded(t *object.Thread, text string, used int, err error) (*object.Tuple, error) {
	return t.NewTuple(t.NewStr(text).Value(), object.Int(used)), t.CodecError(err)
}

func encodeWith(t *object.Thread, c codec.Codec, s *object.Str, errors string) (*object.Tuple, error) {
	data, err := c.Encode(s.String(), t.CodecHandler(errors))
	return encoded(t, s, data, err)
}

func decodeWith(t *object.Thread, c codec.Codec, data, errors string, final bool) (*object.Tuple, error) {
	text, used, err := c.DecodePart(data, t.CodecHandler(errors), final)
	if final {
		used = len(data)
	}
	return decoded(t, text, used, err)
}

// inOrder returns the form of UTF16 or UTF32 that a byteorder argument selects.
func inOrder(c codec.Codec, order int) codec.Codec {
	if order == 0 {
		return c
	}
	return c.InOrder(order > 0)
}

// decodeInOrder also returns the byte order, which a mark at the start settles if it was 0.
func decodeInOrder(t *object.Thread, c codec.Codec, data []byte, errors string, order int, final bool) (*object.Tuple, error) {
	pair, err := decodeWith(t, inOrder(c, order), string(data), errors, final)
	if ordered, markSize := c.ByteOrder(string(data[:min(len(data), 4)])); order == 0 && markSize > 0 {
		if order = -1; ordered == c.InOrder(true) {
			order = 1
		}
	}
	return t.NewTuple(pair.Items[0], pair.Items[1], object.Int(order)), err
}

//py:def utf_8_encode(str, errors=None, /)
func encodeUTF8(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.UTF8, s, errors)
}

//py:def utf_8_decode(data, errors=None, final=False, /)
func decodeUTF8(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF8, string(data), errors, final)
}

//py:def utf_7_encode(str, errors=None, /)
func encodeUTF7(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.UTF7, s, errors)
}

//py:def utf_7_decode(data, errors=None, final=False, /)
func decodeUTF7(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF7, string(data), errors, final)
}

//py:def utf_16_encode(str, errors=None, byteorder=0, /)
func encodeUTF16(t *object.Thread, s *object.Str, errors string, order int) (*object.Tuple, error) {
	return encodeWith(t, inOrder(codec.UTF16, order), s, errors)
}

//py:def utf_16_ex_decode(data, errors=None, byteorder=0, final=False, /)
func decodeUTF16InOrder(t *object.Thread, data []byte, errors string, order int, final bool) (*object.Tuple, error) {
	return decodeInOrder(t, codec.UTF16, data, errors, order, final)
}

//py:def utf_16_decode(data, errors=None, final=False, /)
func decodeUTF16(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF16, string(data), errors, final)
}

//py:def utf_16_le_encode(str, errors=None, /)
func encodeUTF16LE(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.UTF16LE, s, errors)
}

//py:def utf_16_le_decode(data, errors=None, final=False, /)
func decodeUTF16LE(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF16LE, string(data), errors, final)
}

//py:def utf_16_be_encode(str, errors=None, /)
func encodeUTF16BE(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.UTF16BE, s, errors)
}

//py:def utf_16_be_decode(data, errors=None, final=False, /)
func decodeUTF16BE(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF16BE, string(data), errors, final)
}

//py:def utf_32_encode(str, errors=None, byteorder=0, /)
func encodeUTF32(t *object.Thread, s *object.Str, errors string, order int) (*object.Tuple, error) {
	return encodeWith(t, inOrder(codec.UTF32, order), s, errors)
}

//py:def utf_32_ex_decode(data, errors=None, byteorder=0, final=False, /)
func decodeUTF32InOrder(t *object.Thread, data []byte, errors string, order int, final bool) (*object.Tuple, error) {
	return decodeInOrder(t, codec.UTF32, data, errors, order, final)
}

//py:def utf_32_decode(data, errors=None, final=False, /)
func decodeUTF32(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF32, string(data), errors, final)
}

//py:def utf_32_le_encode(str, errors=None, /)
func encodeUTF32LE(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.UTF32LE, s, errors)
}

//py:def utf_32_le_decode(data, errors=None, final=False, /)
func decodeUTF32LE(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF32LE, string(data), errors, final)
}

//py:def utf_32_be_encode(str, errors=None, /)
func encodeUTF32BE(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.UTF32BE, s, errors)
}

//py:def utf_32_be_decode(data, errors=None, final=False, /)
func decodeUTF32BE(t *object.Thread, data []byte, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.UTF32BE, string(data), errors, final)
}

//py:def ascii_encode(str, errors=None, /)
func encodeASCII(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.ASCII, s, errors)
}

//py:def ascii_decode(data, errors=None, /)
func decodeASCII(t *object.Thread, data []byte, errors string) (*object.Tuple, error) {
	return decodeWith(t, codec.ASCII, string(data), errors, true)
}

//py:def latin_1_encode(str, errors=None, /)
func encodeLatin1(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.Latin1, s, errors)
}

//py:def latin_1_decode(data, errors=None, /)
func decodeLatin1(t *object.Thread, data []byte, errors string) (*object.Tuple, error) {
	return decodeWith(t, codec.Latin1, string(data), errors, true)
}

// rawInput is an argument that is bytes-like, or a str that stands for its UTF-8.
type rawInput string

func (in *rawInput) FromPython(t *object.Thread, v object.Value) error {
	data, err := t.TextOrBytes(v)
	*in = rawInput(data)
	return err
}

//py:def raw_unicode_escape_encode(str, errors=None, /)
func encodeRawEscape(t *object.Thread, s *object.Str, errors string) (*object.Tuple, error) {
	return encodeWith(t, codec.RawUnicodeEscape, s, errors)
}

//py:def raw_unicode_escape_decode(data, errors=None, final=True, /)
func decodeRawEscape(t *object.Thread, data rawInput, errors string, final bool) (*object.Tuple, error) {
	return decodeWith(t, codec.RawUnicodeEscape, string(data), errors, final)
}

//py:def unicode_escape_encode(str, errors=None, /)
func encodeUnicodeEscape(t *object.Thread, s *object.Str, _ string) (*object.Tuple, error) {
	return encoded(t, s, codec.EncodeUnicodeEscape(s.String()), nil)
}

//py:def unicode_escape_decode(data, errors=None, final=True, /)
func decodeUnicodeEscape(t *object.Thread, data rawInput, errors string, final bool) (*object.Tuple, error) {
	text, used, err := t.DecodeEscapes(string(data), errors, final)
	return decoded(t, text, used, err)
}

//py:def escape_encode(data, errors=None, /)
func encodeBytesEscape(t *object.Thread, data *object.Bytes, _ string) *object.Tuple {
	return t.NewTuple(t.BytesOf(quote.AppendBody(nil, data.String(), '\'', false)).Value(), object.Int(len(data.String())))
}

//py:def escape_decode(data, errors=None, /)
func decodeBytesEscape(t *object.Thread, data rawInput, errors string) (_ *object.Tuple, err error) {
	result, warning, problem := codec.DecodeBytesEscape(string(data), cmp.Or(errors, "strict"))
	if problem != "" {
		err = t.Raise(object.ValueError, "%s", problem)
	} else if warning != "" {
		err = t.Warn(object.DeprecationWarning, 1, "%s", warning)
	}
	return t.NewTuple(t.NewBytes(result).Value(), object.Int(len(data))), err
}

//py:def readbuffer_encode(data, errors=None, /)
func encodeBuffer(t *object.Thread, data rawInput, _ string) *object.Tuple {
	return t.NewTuple(t.NewBytes(string(data)).Value(), object.Int(len(data)))
}
