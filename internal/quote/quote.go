// Package quote spells strings and bytes as Python's repr and ascii do.
package quote

import (
	"strings"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Str returns repr(s).
func Str(s string) string { return string(AppendStr(make([]byte, 0, 64), s)) }

// Bytes returns the repr of the bytes object that holds s.
func Bytes(s string) string { return string(AppendBytes(make([]byte, 0, 64), s)) }

// AppendStr appends repr(s) to b.
func AppendStr(b []byte, s string) []byte { return appendQuoted(b, s, true) }

// AppendBytes appends the repr of the bytes object that holds s.
func AppendBytes(b []byte, s string) []byte { return appendQuoted(append(b, 'b'), s, false) }

func appendQuoted(b []byte, s string, isText bool) []byte {
	mark := byte('\'')
	if strings.IndexByte(s, '\'') >= 0 && strings.IndexByte(s, '"') < 0 {
		mark = '"'
	}
	return append(AppendBody(append(b, mark), s, mark, isText), mark)
}

// AppendBody appends what repr puts between two of the given quotation marks.
// s holds code points if isText is set, and otherwise bytes.
func AppendBody(b []byte, s string, mark byte, isText bool) []byte {
	copied := 0
	for i := 0; i < len(s); {
		c := s[i]
		if ' ' <= c && c <= '~' && c != mark && c != '\\' {
			i++
			continue
		}
		r, size := rune(c), 1
		if isText && c >= 0x80 {
			if r, size = wtf8.DecodeRune(s[i:]); ucd.IsPrintable(r) {
				i += size
				continue
			}
		}
		if n := len(b); i-copied <= 8 && copied+8 <= len(s) && n+8 <= cap(b) {
			copy(b[n:n+8], s[copied:copied+8]) // a fixed size needs no call
			b = b[:n+i-copied]
		} else {
			b = append(b, s[copied:i]...)
		}
		switch c {
		case '\t':
			b = append(b, `\t`...)
		case '\n':
			b = append(b, `\n`...)
		case '\r':
			b = append(b, `\r`...)
		case mark, '\\':
			b = append(b, '\\', c)
		default:
			b = AppendEscape(b, r)
		}
		i += size
		copied = i
	}
	return append(b, s[copied:]...)
}

// AppendEscape appends r in the shortest of the forms \xhh, \uhhhh and \Uhhhhhhhh.
func AppendEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	switch {
	case r <= 0xFF:
		return append(b, '\\', 'x', hex[r>>4&0xF], hex[r&0xF])
	case r <= 0xFFFF:
		b = append(b, '\\', 'u')
	default:
		b = append(b, '\\', 'U', hex[r>>28&0xF], hex[r>>24&0xF], hex[r>>20&0xF], hex[r>>16&0xF])
	}
	return append(b, hex[r>>12&0xF], hex[r>>8&0xF], hex[r>>4&0xF], hex[r&0xF])
}

// EscapeNonASCII escapes every code point above U+007F. It turns repr(x) into ascii(x).
func EscapeNonASCII(s string) string {
	b := make([]byte, 0, len(s)+4*(len(s)-wtf8.Count(s)))
	for s != "" {
		r, size := wtf8.DecodeRune(s)
		if s = s[size:]; r < 0x80 {
			b = append(b, byte(r))
		} else {
			b = AppendEscape(b, r)
		}
	}
	return wtf8.Seal(b)
}
