package json

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// A document is the text being read. Positions in it are byte offsets.
type document struct {
	source  *object.Str
	text    string
	strict  bool   // control characters may not stand in a string
	scratch []byte // for a string with escapes
}

// fail returns a JSONDecodeError.
func (d *document) fail(t *object.Thread, message string, pos int) error {
	class, err := t.ImportFrom("json.decoder", "JSONDecodeError")
	if err != nil {
		return err
	}
	index := -1
	if pos >= 0 {
		index = d.source.IndexOfByte(pos)
	}
	e, err := t.Instantiate(class, t.NewStr(message).Value(), d.source.Value(), object.Int(index))
	if err != nil {
		return err
	}
	if e == nil {
		return t.Raise(object.TypeError, "JSONDecodeError is not an exception class")
	}
	return t.Throw(e)
}

// plainRun returns the end of the bytes from pos that stand for themselves.
func plainRun(s string, pos int) int {
	for uint(pos) < uint(len(s)) && isPlain(s[pos]) {
		pos++
	}
	return pos
}

// unquote reads a string whose opening quote is just before start.
func (d *document) unquote(t *object.Thread, start int) (_ *object.Str, end int, err error) {
	s, b := d.text, d.scratch[:0]
	for pos := start; ; {
		stop := plainRun(s, pos)
		if stop == len(s) || s[stop] == '\\' && stop+1 == len(s) {
			return nil, 0, d.fail(t, "Unterminated string starting at", start-1)
		}
		if s[stop] == '"' && pos == start {
			return d.source.Part(t, s[start:stop]), stop + 1, nil
		}
		b, pos = append(b, s[pos:stop]...), stop+1
		switch {
		case s[stop] == '"':
			d.scratch = b
			return t.CopyStr(b), pos, nil
		case s[stop] != '\\':
			if d.strict {
				return nil, 0, d.fail(t, "Invalid control character at", stop)
			}
			b = append(b, s[stop])
		case s[pos] == 'u':
			r, size := unicodeEscape(s[stop:])
			if size == 0 {
				return nil, 0, d.fail(t, `Invalid \uXXXX escape`, pos)
			}
			b, pos = wtf8.AppendRune(b, r), stop+size
		default:
			short := strings.IndexByte(shortEscapes, s[pos])
			if short < 0 {
				return nil, 0, d.fail(t, `Invalid \escape`, stop)
			}
			b, pos = append(b, shortEscaped[short]), pos+1
		}
	}
}

// unicodeEscape reads \uXXXX, or two that make a surrogate pair. size is 0 if s starts with neither.
func unicodeEscape(s string) (r rune, size int) {
	r, ok := codeUnit(s)
	if !ok {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		if low, ok := codeUnit(s[unitSize:]); ok && utf16.DecodeRune(r, low) > 0xFFFF {
			return utf16.DecodeRune(r, low), 2 * unitSize
		}
	}
	return r, unitSize
}

const unitSize = len(`\uXXXX`)

// codeUnit reads one \uXXXX, which as in CPython may not end the document.
func codeUnit(s string) (rune, bool) {
	if len(s) <= unitSize || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:unitSize], 16, 16)
	return rune(n), err == nil
}

// scanString reads the JSON string whose opening quote is just before the index
// end. It returns the text and the index after the closing quote.
//
//py:def scanstring(string, end, strict=True, /)
func scanString(t *object.Thread, v object.Value, start int, strict bool) (*object.Tuple, error) {
	source, err := firstString(t, v)
	if err != nil {
		return nil, err
	}
	if start < 0 || start > source.Len() {
		return nil, t.Raise(object.ValueError, "end is out of bounds")
	}
	d := document{source: source, text: source.String(), strict: strict}
	s, end, err := d.unquote(t, source.ByteOffset(start))
	if err != nil {
		return nil, err
	}
	return t.NewTuple(s.Value(), object.Int(source.IndexOfByte(end))), nil
}
