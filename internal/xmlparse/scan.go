package xmlparse

// The functions here take a text and an index. They return the index after what
// they scan, or with an error the index of that.

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isChar(r rune) bool {
	return r >= ' ' && r < 0xD800 || r == '\n' || r == '\t' || r == '\r' || r >= 0xE000 && r < 0xFFFE || r >= 0x10000 && r <= unicode.MaxRune
}

func skipSpace(s string, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

// charSize returns the length of the character at i, or 0 if XML does not allow it.
func charSize(s string, i int) int {
	if c := s[i]; c >= ' ' && c < utf8.RuneSelf {
		return 1
	}
	if r, size := utf8.DecodeRuneInString(s[i:]); isChar(r) && (r != utf8.RuneError || size > 1) {
		return size
	}
	return 0
}

func isNameStart(r rune) bool {
	return 'a' <= r|0x20 && r|0x20 <= 'z' || r == '_' || r == ':' || r >= 0xC0 && unicode.IsLetter(r)
}

func skipNameChars(s string, i int) int {
	for n, r := range s[i:] {
		if !isNameStart(r) && (r < '-' || r == '/' || r > '9') && r != 0xB7 && (r < 0x300 || !unicode.In(r, unicode.Mark, unicode.Digit)) {
			return i + n
		}
	}
	return len(s)
}

func skipName(s string, i int) int {
	if r, _ := utf8.DecodeRuneInString(s[i:]); !isNameStart(r) {
		return i
	}
	return skipNameChars(s, i)
}

// name scans a name, and makes sure that something follows it.
func name(s string, i int) (int, error) {
	switch end := skipName(s, i); end {
	case len(s):
		return 0, errIncomplete
	case i:
		return i, ErrInvalidToken
	default:
		return end, nil
	}
}

func expect(s string, i int, want string) (int, error) {
	for n := range len(want) {
		if i+n == len(s) {
			return 0, errIncomplete
		} else if s[i+n] != want[n] {
			return i + n, ErrInvalidToken
		}
	}
	return i + len(want), nil
}

// skipTo scans characters up to a marker.
func skipTo(s string, i int, marker string) (int, error) {
	for i < len(s) {
		if s[i] == marker[0] && strings.HasPrefix(s[i:], marker) {
			return i, nil
		}
		size := charSize(s, i)
		if size == 0 {
			return i, ErrInvalidToken
		}
		i += size
	}
	return 0, errIncomplete
}

func literal(s string, i int) (int, error) {
	if i == len(s) {
		return 0, errIncomplete
	} else if s[i] != '"' && s[i] != '\'' {
		return i, ErrInvalidToken
	}
	end, err := skipTo(s, i+1, s[i:i+1])
	if err != nil {
		return end, err
	}
	return end + 1, nil
}

// reference scans "&name;" or "&#number;". If that stands for a character, it returns that too.
func reference(s string, i int) (char string, end int, err error) {
	numeric := strings.HasPrefix(s[i+1:], "#")
	digits, base, start := "0123456789", 10, i+2
	if strings.HasPrefix(s[i+1:], "#x") {
		digits, base, start = digits+"abcdefABCDEF", 16, i+3
	}
	if !numeric {
		end, err = name(s, i+1)
	} else if end = len(s) - len(strings.TrimLeft(s[start:], digits)); end == start && end < len(s) {
		err = ErrInvalidToken
	}
	if err == nil {
		end, err = expect(s, end, ";")
	}
	if err != nil {
		return "", end, err
	}
	if numeric {
		n, err := strconv.ParseInt(s[start:end-1], base, 32)
		if err != nil || !isChar(rune(n)) {
			return "", i, ErrBadCharRef
		}
		return string(rune(n)), end, nil
	}
	for n, predefined := range [...]string{"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"} {
		if s[i:end] == predefined {
			return `<>&"'`[n : n+1], end, nil
		}
	}
	return "", end, nil
}

func plainNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
