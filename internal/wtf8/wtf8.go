// Package wtf8 reads and writes the form in which pitu holds a Python str:
// UTF-8 in which a surrogate is an ordinary three-byte sequence.
//
// Two surrogates in a row stay two code points, so concatenation never changes
// a length, and byte order is code point order. Go's range loop and unicode/utf8
// read a surrogate as three errors, and must not be used on such text.
package wtf8

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// highBits has the top bit of each byte of a word.
const highBits = 0x8080808080808080

// IsSurrogate reports whether r is in U+D800..U+DFFF.
func IsSurrogate(r rune) bool { return r&^0x7FF == 0xD800 }

// DecodeRune returns the first code point of s and its width in bytes. It gives
// (U+FFFD, 0) for an empty string and (U+FFFD, 1) for a malformed sequence.
func DecodeRune(s string) (rune, int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	return decodeWide(s)
}

func decodeWide(s string) (rune, int) {
	if len(s) == 0 {
		return utf8.RuneError, 0
	}
	switch c := rune(s[0]); {
	case c < 0xC2:
	case c < 0xE0:
		if len(s) > 1 && isTail(s[1]) {
			return c&0x1F<<6 | rune(s[1]&0x3F), 2
		}
	case c < 0xF0:
		if len(s) > 2 && isTail(s[1]) && isTail(s[2]) {
			if r := c&0x0F<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F); r >= 0x800 {
				return r, 3
			}
		}
	case c < 0xF5:
		if len(s) > 3 && isTail(s[1]) && isTail(s[2]) && isTail(s[3]) {
			r := c&0x07<<18 | rune(s[1]&0x3F)<<12 | rune(s[2]&0x3F)<<6 | rune(s[3]&0x3F)
			if r >= 0x10000 && r <= utf8.MaxRune {
				return r, 4
			}
		}
	}
	return utf8.RuneError, 1
}

// isTail reports whether c continues a sequence.
func isTail(c byte) bool { return c&0xC0 == 0x80 }

// DecodeLastRune is DecodeRune for the last code point of s.
func DecodeLastRune(s string) (rune, int) {
	start := len(s) - 1
	if start < 0 {
		return utf8.RuneError, 0
	}
	if c := s[start]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	for start > 0 && len(s)-start < utf8.UTFMax && isTail(s[start]) {
		start--
	}
	if r, size := decodeWide(s[start:]); start+size == len(s) {
		return r, size
	}
	return utf8.RuneError, 1
}

// AppendRune appends the code point r to b.
func AppendRune(b []byte, r rune) []byte {
	if uint32(r) < utf8.RuneSelf {
		return append(b, byte(r))
	}
	return appendWide(b, r)
}

func appendWide(b []byte, r rune) []byte {
	if IsSurrogate(r) {
		return append(b, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// FromRune returns the string of the one code point r.
func FromRune(r rune) string {
	var buf [utf8.UTFMax]byte
	return string(AppendRune(buf[:0], r))
}

// Runes returns the code points of s.
func Runes(s string) []rune {
	out := make([]rune, 0, Count(s))
	for len(s) > 0 {
		r, size := DecodeRune(s)
		out, s = append(out, r), s[size:]
	}
	return out
}

// FromRunes returns the string of the code points rs.
func FromRunes(rs []rune) string {
	b := make([]byte, 0, len(rs))
	for _, r := range rs {
		b = AppendRune(b, r)
	}
	return string(b)
}

// word returns the first eight bytes of s, which the compiler reads in one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// tails returns how many bytes of w continue a sequence.
func tails(w uint64) int { return bits.OnesCount64(w &^ (w << 1) & highBits) }

// Count returns the number of code points in s, which must be well formed.
func Count(s string) int {
	n := len(s)
	for s = s[ASCIIPrefix(s):]; len(s) >= 8; s = s[8:] {
		n -= tails(word(s))
	}
	for i := range len(s) {
		if isTail(s[i]) {
			n--
		}
	}
	return n
}

// Offset returns where code point number n of s starts, or len(s) if s is too short.
func Offset(s string, n int) int {
	i := 0
	for ; n >= 8 && len(s)-i >= 8; i += 8 {
		n -= 8 - tails(word(s[i:]))
	}
	for ; i < len(s); i++ {
		if !isTail(s[i]) {
			if n == 0 {
				break
			}
			n--
		}
	}
	return i
}

// ASCIIPrefix returns how many bytes at the start of s are ASCII.
func ASCIIPrefix(s string) int {
	rest := s
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&highBits == 0 {
		rest = rest[32:]
	}
	for len(rest) >= 8 && word(rest)&highBits == 0 {
		rest = rest[8:]
	}
	i := len(s) - len(rest)
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// IsASCII reports whether every byte of s is below 0x80.
func IsASCII(s string) bool { return ASCIIPrefix(s) == len(s) }

// Valid reports whether s is well formed. Surrogates are allowed.
func Valid(s string) bool {
	for {
		s = s[ASCIIPrefix(s):]
		_, size := decodeWide(s)
		if size <= 1 {
			return size == 0
		}
		s = s[size:]
	}
}

// IndexSurrogate returns the offset of the first surrogate in s, or -1. Well
// formed text without one is plain UTF-8.
func IndexSurrogate(s string) int {
	for i := 0; ; i += 3 {
		gap := strings.IndexByte(s[i:], 0xED)
		if i += gap; gap < 0 || i+2 >= len(s) {
			return -1
		}
		if s[i+1] >= 0xA0 {
			return i
		}
	}
}
