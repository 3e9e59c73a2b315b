package json

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// quoteUnicode returns a str as a JSON string.
//
//py:def encode_basestring(string, /)
func quoteUnicode(t *object.Thread, v object.Value) (*object.Str, error) { return quote(t, v, false) }

// quoteASCII returns a str as a JSON string that has only ASCII in it.
//
//py:def encode_basestring_ascii(string, /)
func quoteASCII(t *object.Thread, v object.Value) (*object.Str, error) { return quote(t, v, true) }

func quote(t *object.Thread, v object.Value, ascii bool) (*object.Str, error) {
	s, err := firstString(t, v)
	if err != nil {
		return nil, err
	}
	if err := t.Reserve(len(s.String()), 1); err != nil {
		return nil, err
	}
	var small [128]byte
	return t.CopyStr(appendQuoted(small[:0], s.String(), ascii)), nil
}

// shortEscapes and shortEscaped pair the letter after a backslash with its meaning.
const (
	shortEscapes = `"\bfnrt/`
	shortEscaped = "\"\\\b\f\n\r\t/"
)

// isPlain reports whether a byte stands for itself inside a JSON string.
func isPlain(c byte) bool { return c >= ' ' && c != '"' && c != '\\' }

func appendQuoted(b []byte, s string, ascii bool) []byte {
	highest := byte(0xFF)
	if ascii {
		highest = '~'
	}
	b = append(slices.Grow(b, len(s)+2), '"')
	for {
		i := 0
		for i < len(s) && isPlain(s[i]) && s[i] <= highest {
			i++
		}
		if b = append(b, s[:i]...); i == len(s) {
			return append(b, '"')
		}
		r, size := wtf8.DecodeRune(s[i:])
		if short := strings.IndexByte(shortEscaped, s[i]); short >= 0 {
			b = append(b, '\\', shortEscapes[short])
		} else if r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			b = appendEscape(appendEscape(b, high), low)
		} else {
			b = appendEscape(b, r)
		}
		s = s[i+size:]
	}
}

func appendEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
