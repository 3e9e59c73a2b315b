// Package strops holds the algorithms behind the methods that str, bytes and
// bytearray share. All three are Go strings here, and a Kind says how to read one.
//
// Results may share memory with their input. Offsets are in bytes; widths are in
// characters, which are code points for Text.
package strops

import (
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// A Kind says what the characters of a string are.
type Kind uint8

// The kinds.
const (
	Bytes Kind = iota // single bytes, of which only ASCII ones have classes and case
	Text              // code points, in the form of package wtf8
)

// first returns the first character of s, which is not empty, and its size.
func (k Kind) first(s string) (rune, int) {
	if k == Bytes || s[0] < 0x80 {
		return rune(s[0]), 1
	}
	return wtf8.DecodeRune(s)
}

// last is first for the last character.
func (k Kind) last(s string) (rune, int) {
	if c := s[len(s)-1]; k == Bytes || c < 0x80 {
		return rune(c), 1
	}
	return wtf8.DecodeLastRune(s)
}

// Len returns the number of characters in s.
func (k Kind) Len(s string) int {
	if k == Bytes {
		return len(s)
	}
	return wtf8.Count(s)
}

// asciiSpaces has, by Kind, a bit for each ASCII white space. Text adds the separators 0x1C..0x1F.
var asciiSpaces = [2]uint64{Bytes: 0x1_0000_3E00, Text: 0x1_F000_3E00}

// isGraphic reports whether c is ASCII above the space: the common case that needs no look-up.
func isGraphic(c byte) bool { return int8(c) > ' ' }

func (k Kind) isSpace(r rune) bool {
	if r < 0x80 {
		return asciiSpaces[k&1]>>uint(r)&1 != 0
	}
	return k == Text && ucd.IsSpace(r)
}

// Clamp turns the start and end arguments of a search into positions in a string of
// length n. start can still be past end, and then not even "" is found.
func Clamp(start, end, n int) (int, int) {
	if start < 0 {
		start = max(start+n, 0)
	}
	if end < 0 {
		end = max(end+n, 0)
	}
	return start, min(end, n)
}
