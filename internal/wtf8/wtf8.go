// Package wtf8 reads and writes the form in which pitu holds a Python str:
// UTF-8 in which a surrogate is an ordinary three-byte sequence.
//
// Two surrogates in a row stay two code points, so concatenation never changes
// a length, and byte order is code point order. Go's range loop and unicode/utf8
// read a surrogate as three errors, and must not be used on such text.
package wtf8

import (
	"strings"
	"unicode/utf8"
)

// The top and the bottom bit of each byte of a word.
const highBits, lowBits = 0x8080808080808080, 0x0101010101010101

// IsSurrogate reports whether r is in U+D800..U+DFFF.
func IsSurrogate(r rune) bool { return r&^0x7FF == 0xD800 }

// DecodeRune returns the first code point of s and its width in bytes. It gives
// (U+FFFD, 0) for an empty string and (U+FFFD, 1) for a malformed sequence.
func DecodeRune(s string) (rune, int) { return decodeOr(s, decodeWide) }

// decodeOr takes the rare case as a parameter, since Go then finds it small enough to inline.
func decodeOr(s string, wide func(string) (rune, int)) (rune, int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	return wide(s)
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
	if uint32(r) < 0x800 {
		return append(b, 0xC0|byte(r>>6), 0x80|byte(r)&0x3F)
	}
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

// Word returns the first eight bytes of s, which the compiler reads in one load.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Among returns the top bit of each byte of a word that is one of count ASCII characters, from first on.
func Among(word uint64, first, count byte) uint64 {
	// Each sum carries into a byte's top bit from one end of the range on.
	low := word &^ highBits
	return (low + uint64(0x80-first)*lowBits) &^ (low + uint64(0x80-first-count)*lowBits) &^ word & highBits
}

// tailBits has the low bit of each byte of w that continues a sequence.
func tailBits(w uint64) uint64 { return w &^ (w << 1) >> 7 & lowBits }

// tails returns how many bytes of w continue a sequence.
func tails(w uint64) int { return int(tailBits(w) * lowBits >> 56) }

// Count returns the number of code points in s, which must be well formed.
func Count(s string) int {
	n := len(s)
	if n >= 64 {
		s = s[ASCIIPrefix(s):]
	}
	for ; len(s) >= 32; s = s[32:] {
		// Each byte of the sum counts up to four, and the product adds the eight up.
		n -= int((tailBits(Word(s)) + tailBits(Word(s[8:])) + tailBits(Word(s[16:])) + tailBits(Word(s[24:]))) * lowBits >> 56)
	}
	for ; len(s) >= 8; s = s[8:] {
		n -= tails(Word(s))
	}
	for i := range len(s) {
		n -= int(s[i] &^ (s[i] << 1) >> 7)
	}
	return n
}

// Offset returns where code point number n of s starts, or len(s) if s is too short.
func Offset(s string, n int) int {
	i := 0
	for ; n >= 8 && len(s)-i >= 8; i += 8 {
		n -= 8 - tails(Word(s[i:]))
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
	for len(rest) >= 32 && (Word(rest)|Word(rest[8:])|Word(rest[16:])|Word(rest[24:]))&highBits == 0 {
		rest = rest[32:]
	}
	for len(rest) >= 8 && Word(rest)&highBits == 0 {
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

// Reverse fills out, which is as long as s, with the code points of s from last to first.
func Reverse(out []byte, s string) {
	for i, end := 0, len(s); i < len(s); {
		switch c := s[i]; {
		case c < utf8.RuneSelf:
			out[end-1] = c
			i, end = i+1, end-1
		case c < 0xE0:
			out[end-2], out[end-1] = c, s[i+1]
			i, end = i+2, end-2
		case c < 0xF0:
			out[end-3], out[end-2], out[end-1] = c, s[i+1], s[i+2]
			i, end = i+3, end-3
		default:
			copy(out[end-4:end], s[i:i+4])
			i, end = i+4, end-4
		}
	}
}

// CountUTF8 returns the number of code points in s, if that is plain UTF-8.
func CountUTF8(s string) (n int, ok bool) {
	n = len(s)
	for s = s[ASCIIPrefix(s):]; len(s) >= 8; {
		// Words of ASCII and two-byte sequences need no branch for each byte.
		w := Word(s)
		tail, lead := w&^(w<<1)&highBits, w&(w<<1)&highBits
		if tail|lead == 0 {
			s = s[8:]
			s = s[ASCIIPrefix(s):]
			continue
		}
		if notOverlong := w&(0x1E*lowBits) + 0x7F*lowBits; lead<<8 == tail && lead&(w<<2|^notOverlong) == 0 {
			// A sequence that starts in the last byte is left for the next word.
			n, s = n-tails(w), s[8-lead>>63:]
			continue
		}
		for stop := len(s) - 8; len(s) > stop; {
			r, size := DecodeRune(s)
			if size == 1 && r >= utf8.RuneSelf || IsSurrogate(r) {
				return 0, false
			}
			n, s = n-size+1, s[size:]
		}
	}
	return n - len(s) + Count(s), utf8.ValidString(s)
}
