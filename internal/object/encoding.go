package object

import (
	"strings"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/wtf8"
)

// Codecs is an interpreter's registry of the codecs and error handlers that are Python objects.
type Codecs struct {
	Search   []Value
	Found    map[string]*Tuple
	Handlers map[string]Value // those of register_error

	loaded bool
}

// Codecs returns the registry. The first call imports the encodings package,
// if there is one, whose search function must come before any other.
func (t *Thread) Codecs() (*Codecs, error) {
	c := State[Codecs](t)
	if !c.loaded {
		c.loaded = true
		if _, err := t.Import("encodings"); err != nil && !Matches(err, ImportError) {
			c.loaded = false
			return nil, err
		}
	}
	return c, nil
}

// LookupCodec is codecs.lookup.
func (t *Thread) LookupCodec(encoding string) (*Tuple, error) {
	if err := t.checkCodecNames(encoding, ""); err != nil {
		return nil, err
	}
	c, err := t.Codecs()
	if err != nil {
		return nil, err
	}
	name := codec.NormalizeName(encoding)
	if info := c.Found[name]; info != nil {
		return info, nil
	}
	for i := 0; i < len(c.Search); i++ {
		result, err := t.Call(c.Search[i], t.NewStr(name).Value())
		if err != nil {
			return nil, err
		}
		if result.IsNone() {
			continue
		}
		info, ok := AsTuple(result)
		if !ok || len(info.Items) != 4 {
			return nil, t.Raise(TypeError, "codec search functions must return 4-tuples")
		}
		if c.Found == nil {
			c.Found = map[string]*Tuple{}
		}
		c.Found[name] = info
		return info, nil
	}
	return nil, t.Raise(LookupError, "unknown encoding: %s", encoding)
}

func (t *Thread) checkCodecNames(encoding, errors string) error {
	if strings.IndexByte(encoding, 0) >= 0 || strings.IndexByte(errors, 0) >= 0 {
		return t.Raise(ValueError, "embedded null character")
	}
	if !wtf8.IsASCII(encoding) {
		_, err := codec.UTF8.Encode(encoding, nil)
		return t.CodecError(err)
	}
	return nil
}

// LookupTextCodec is LookupCodec for a codec between str and bytes. instead names
// the function that the error for any other codec recommends.
func (t *Thread) LookupTextCodec(encoding, instead string) (*Tuple, error) {
	info, err := t.LookupCodec(encoding)
	if err != nil {
		return nil, err
	}
	flag, err := t.FindAttr(info.Value(), t.Intern("_is_text_encoding"))
	if err != nil || flag.IsNil() {
		return info, err
	}
	isText, err := t.Truth(flag)
	if err == nil && !isText {
		err = t.Raise(LookupError, "'%s' is not a text encoding; use %s to handle arbitrary codecs", encoding, instead)
	}
	return info, err
}

// RunCodec calls the encoder or the decoder of a registered codec, and returns its output.
func (t *Thread) RunCodec(info *Tuple, decoding bool, v Value, encoding, errors string) (Value, error) {
	function, action, complaint := info.Items[0], "encoding", "encoder must return a tuple (object, integer)"
	if decoding {
		function, action, complaint = info.Items[1], "decoding", "decoder must return a tuple (object,integer)"
	}
	args := []Value{v}
	if errors != "strict" {
		args = append(args, t.NewStr(errors).Value())
	}
	result, err := t.Call(function, args...)
	if e, ok := err.(*Exception); ok {
		// The note is a courtesy: if it cannot be added, the exception still stands.
		_, _ = t.CallMethod(e.Value(), t.Intern("add_note"), t.Sprintf("%s with '%s' codec failed", action, encoding))
	}
	if err != nil {
		return Value{}, err
	}
	pair, ok := AsTuple(result)
	if !ok || len(pair.Items) != 2 {
		return Value{}, t.Raise(TypeError, "%s", complaint)
	}
	return pair.Items[0], nil
}

// strEncode returns the string as bytes in an encoding. errors names what to do with characters that it lacks.
//
//py:def str.encode(encoding='utf-8', errors='strict')
func strEncode(t *Thread, s *Str, encoding, errors string) (*Bytes, error) {
	return t.Encode(s, encoding, errors)
}

// Encode returns s.encode(encoding, errors).
func (t *Thread) Encode(s *Str, encoding, errors string) (*Bytes, error) {
	if s.IsASCII() && encoding == "utf-8" && errors == "strict" {
		return t.NewBytes(s.s), nil
	}
	if err := t.checkCodecNames(encoding, errors); err != nil {
		return nil, err
	}
	t.Countdown -= len(s.s) >> 6
	if c, ok := codec.Lookup(encoding); ok {
		data, err := c.Encode(s.s, t.CodecHandler(errors))
		return t.NewBytes(data), t.CodecError(err)
	}
	if isUnicodeEscape(encoding) {
		return t.NewBytes(codec.EncodeUnicodeEscape(s.s)), nil
	}
	info, err := t.LookupTextCodec(encoding, "codecs.encode()")
	if err != nil {
		return nil, err
	}
	result, err := t.RunCodec(info, false, s.Value(), encoding, errors)
	if err != nil {
		return nil, err
	}
	b, ok := AsBytes(result)
	if !ok {
		return nil, t.Raise(TypeError, "'%s' encoder returned '%s' instead of 'bytes'; use codecs.encode() to encode to arbitrary types", encoding, result.TypeName())
	}
	return b, nil
}

// textDecode returns the text that the bytes hold in an encoding. errors names what to do with bad ones.
//
//py:def bytes,bytearray.decode(encoding='utf-8', errors='strict')
func textDecode(t *Thread, v Value, encoding, errors string) (*Str, error) {
	if b, ok := AsBytes(v); ok {
		return t.DecodeString(b.s, encoding, errors)
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return nil, err
	}
	return t.Decode(data, encoding, errors)
}

// Decode returns b.decode(encoding, errors). It does not keep b.
func (t *Thread) Decode(b []byte, encoding, errors string) (*Str, error) {
	if encoding == "utf-8" && errors == "strict" && wtf8.IsASCII(stringOf(b)) {
		return t.CopyASCII(b), nil
	}
	return t.DecodeString(string(b), encoding, errors)
}

// DecodeString is Decode for bytes that never change, which the result may share.
func (t *Thread) DecodeString(data, encoding, errors string) (*Str, error) {
	if encoding == "utf-8" && errors == "strict" {
		if n, ok := wtf8.CountUTF8(data); ok {
			return t.NewStrLen(data, n), nil
		}
	}
	if err := t.checkCodecNames(encoding, errors); err != nil || data == "" {
		return EmptyStr, err
	}
	t.Countdown -= len(data) >> 6
	if c, ok := codec.Lookup(encoding); ok {
		text, err := c.Decode(data, t.CodecHandler(errors))
		return t.NewStr(text), t.CodecError(err)
	}
	if isUnicodeEscape(encoding) {
		text, _, err := t.DecodeEscapes(data, errors, true)
		return t.NewStr(text), err
	}
	info, err := t.LookupTextCodec(encoding, "codecs.decode()")
	if err != nil {
		return nil, err
	}
	result, err := t.RunCodec(info, true, t.NewBytes(data).Value(), encoding, errors)
	if err != nil {
		return nil, err
	}
	s, ok := AsStr(result)
	if !ok {
		return nil, t.Raise(TypeError, "'%s' decoder returned '%s' instead of 'str'; use codecs.decode() to decode to arbitrary types", encoding, result.TypeName())
	}
	return s, nil
}

// isUnicodeEscape picks out the one built-in codec that can warn, and so is no [codec.Codec].
func isUnicodeEscape(encoding string) bool { return codec.NormalizeName(encoding) == "unicode_escape" }

// DecodeEscapes is the decoder of the unicode_escape codec.
func (t *Thread) DecodeEscapes(data, errors string, final bool) (text string, used int, err error) {
	text, used, warning, err := codec.DecodeUnicodeEscape(data, t.CodecHandler(errors), final)
	if err == nil && warning != "" {
		err = t.Warn(DeprecationWarning, 1, "%s", warning)
	}
	return text, used, t.CodecError(err)
}

// DecodeFS returns a name from the operating system as a str. Bytes that are not UTF-8 become surrogates.
func (t *Thread) DecodeFS(name string) *Str {
	if wtf8.IsASCII(name) {
		return t.NewStrLen(name, len(name))
	}
	text, _ := codec.UTF8.Decode(name, codec.SurrogateEscape) // which mends every fault of UTF-8
	return t.NewStr(text)
}

// EncodeFS is the inverse of DecodeFS.
func (t *Thread) EncodeFS(s *Str) (string, error) {
	if t.Countdown -= len(s.s) >> 6; s.IsASCII() {
		return s.s, nil
	}
	name, err := codec.UTF8.Encode(s.s, codec.SurrogateEscape)
	return name, t.CodecError(err)
}

// TextOrBytes returns a str as UTF-8, or a copy of the contents of a bytes-like object.
func (t *Thread) TextOrBytes(v Value) (string, error) {
	if s, ok := AsStr(v); ok {
		data, err := codec.UTF8.Encode(s.s, nil)
		return data, t.CodecError(err)
	}
	data, err := t.BytesLike(v)
	return string(data), err
}
