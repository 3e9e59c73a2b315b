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
	letter, digits := byte('U'), 8
	if r <= 0xFF {
		letter, digits = 'x', 2
	} else if r <= 0xFFFF {
		letter, digits = 'u', 4
	}
	b = append(b, '\\', letter)
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		b = append(b, "0123456789abcdef"[r>>shift&0xF])
	}
	return b
}

// EscapeNonASCII escapes every code point above U+007F. It turns repr(x) into ascii(x).
func EscapeNonASCII(s string) string {
	var b []byte
	for {
		plain := wtf8.ASCIIPrefix(s)
		if plain == len(s) {
			return string(b) + s
		}
		r, size := wtf8.DecodeRune(s[plain:])
		b, s = AppendEscape(append(b, s[:plain]...), r), s[plain+size:]
	}
}
