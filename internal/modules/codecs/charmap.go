package codecs

import (
	"unicode/utf8"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// buildCharmap turns the string that a code page decodes with into the mapping that it encodes with.
//
//py:def charmap_build(map, /)
func buildCharmap(t *object.Thread, table string) (*object.Dict, error) {
	if table == "" {
		return nil, t.Raise(object.TypeError, "bad argument type for built-in operation")
	}
	mapping := t.NewDict()
	for i, r := range wtf8.Runes(table[:wtf8.Offset(table, 256)]) {
		if r == codec.Undefined {
			continue
		}
		if err := mapping.Set(t, object.Int(r), object.Int(i)); err != nil {
			return nil, err
		}
	}
	return mapping, nil
}

// encodeCharmap encodes with a mapping from each code to a byte's value, to bytes or to None.
//
//py:def charmap_encode(str, errors=None, mapping=None, /)
func encodeCharmap(t *object.Thread, s *object.Str, errors string, mapping object.Value) (*object.Tuple, error) {
	if mapping.IsNone() {
		return encodeLatin1(t, s, errors)
	}
	var added object.Tally
	data, err := codec.EncodeMapped(s.String(), t.CodecHandler(errors), func(out []byte, r rune) ([]byte, bool, error) {
		v, err := t.MappedChar(mapping, r)
		if err != nil || v.IsNilOrNone() {
			return out, false, err
		}
		if b, ok := object.AsBytes(v); ok {
			return append(out, b.String()...), true, added.Add(t, len(b.String()))
		}
		n, large, ok := object.AsInteger(v)
		if !ok {
			err = t.Raise(object.TypeError, "character mapping must return integer, bytes or None, not %s", v.TypeName())
		} else if large != nil || uint64(n) > 0xFF {
			err = t.Raise(object.TypeError, "character mapping must be in range(256)")
		}
		return append(out, byte(n)), true, err
	})
	return encoded(t, s, data, err)
}

// decodeCharmap decodes with a mapping from each byte's value to a code, to a string or to None.
//
//py:def charmap_decode(data, errors=None, mapping=None, /)
func decodeCharmap(t *object.Thread, data []byte, errors string, mapping object.Value) (*object.Tuple, error) {
	if mapping.IsNone() {
		return decodeLatin1(t, data, errors)
	}
	var added object.Tally
	text, _, err := codec.DecodeMapped(string(data), t.CodecHandler(errors), func(out []byte, c byte) ([]byte, bool, error) {
		if table, _ := object.AsStr(mapping); mapping.IsExactStr() && int(c) < table.Len() {
			r := table.Rune(int(c))
			return wtf8.AppendRune(out, r), r != codec.Undefined, nil
		}
		v, err := t.MappedChar(mapping, rune(c))
		if err != nil || v.IsNilOrNone() {
			return out, false, err
		}
		if s, ok := object.AsStr(v); ok {
			return append(out, s.String()...), s.String() != string(rune(codec.Undefined)), added.Add(t, len(s.String()))
		}
		n, large, ok := object.AsInteger(v)
		if !ok {
			err = t.Raise(object.TypeError, "character mapping must return integer, None or str")
		} else if large != nil || uint64(n) > utf8.MaxRune {
			err = t.Raise(object.TypeError, "character mapping must be in range(0x110000)")
		}
		return wtf8.AppendRune(out, rune(n)), n != codec.Undefined, err
	})
	return decoded(t, text, len(data), err)
}
