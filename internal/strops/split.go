package strops

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Split appends the pieces of s between occurrences of sep, which is not empty.
// A limit that is not negative bounds the number of cuts.
func Split(pieces []string, s, sep string, limit int) []string {
	for ; limit != 0; limit-- {
		i := Index(s, sep)
		if i < 0 {
			break
		}
		pieces, s = append(pieces, s[:i]), s[i+len(sep):]
	}
	return append(pieces, s)
}

// RSplit is Split with the cuts counted from the right. pieces must be empty.
func RSplit(pieces []string, s, sep string, limit int) []string {
	for ; limit != 0; limit-- {
		i := LastIndex(s, sep)
		if i < 0 {
			break
		}
		pieces, s = append(pieces, s[i+len(sep):]), s[:i]
	}
	pieces = append(pieces, s)
	slices.Reverse(pieces)
	return pieces
}

// Fields appends the pieces of s between runs of white space. limit is as for Split.
func (k Kind) Fields(pieces []string, s string, limit int) []string {
	spaces := asciiSpaces[k&1]
	for i, start := 0, 0; ; {
		// i is within a piece that begins at start, or both are in white space.
		if limit == 0 {
			if rest := k.StripSpace(s[start:], Left); rest != "" {
				pieces = append(pieces, rest)
			}
			return pieces
		}
		if i = skipAbove(s, i, ' '); i == len(s) {
			if start < i {
				pieces = append(pieces, s[start:])
			}
			return pieces
		}
		size, isSpace := 1, spaces>>s[i]&1 != 0
		if s[i] >= 0x80 && k == Text {
			if size = bits.LeadingZeros8(^s[i]); mayBreak(s[i]) {
				r, _ := wtf8.DecodeRune(s[i:])
				isSpace = ucd.IsSpace(r)
			}
		}
		if isSpace {
			if start < i {
				pieces, limit = append(pieces, s[start:i]), limit-1
			}
			start = i + size
		}
		i += size
	}
}

// mayBreak reports whether white space or a line break outside ASCII begins with that byte.
func mayBreak(c byte) bool { return c == 0xC2 || c-0xE1 < 3 }

// skipAbove returns the first offset from i on whose byte is at most floor or beyond ASCII, or len(s).
func skipAbove(s string, i int, floor byte) int {
	for ; i+8 <= len(s); i += 8 {
		word := wtf8.Word(s[i : i+8])
		if stops := (word - uint64(floor+1)*ones | word) & tops; stops != 0 {
			return i + bits.TrailingZeros64(stops)>>3
		}
	}
	for i < len(s) && int8(s[i]) > int8(floor) {
		i++
	}
	return i
}

// RFields is Fields with the cuts counted from the right. pieces must be empty.
func (k Kind) RFields(pieces []string, s string, limit int) []string {
	for s = k.StripSpace(s, Right); s != ""; limit-- {
		start := len(s)
		for start > 0 {
			r, size := k.last(s[:start])
			if limit != 0 && k.isSpace(r) {
				break
			}
			start -= size
		}
		pieces, s = append(pieces, s[start:]), k.StripSpace(s[:start], Right)
	}
	slices.Reverse(pieces)
	return pieces
}

// Lines appends the lines of s. After limit of them, if that is not negative, the rest is one piece.
func (k Kind) Lines(pieces []string, s string, keepEnds bool, limit int) []string {
	for ; s != ""; limit-- {
		if limit == 0 {
			return append(pieces, s)
		}
		end, next := k.lineEnd(s)
		if keepEnds {
			end = next
		}
		pieces, s = append(pieces, s[:end]), s[next:]
	}
	return pieces
}

// lineEnd returns where the first line of s ends, and where the next begins.
func (k Kind) lineEnd(s string) (end, next int) {
	for ; ; end++ {
		if end = skipAbove(s, end, 0x1E); end == len(s) {
			return end, end
		}
		switch c := s[end]; {
		case c == '\r' && end+1 < len(s) && s[end+1] == '\n':
			return end, end + 2
		case c == '\n', c == '\r':
			return end, end + 1
		case k == Text && (c < 0x80 && c != '\t' || mayBreak(c)):
			if r, size := wtf8.DecodeRune(s[end:]); ucd.IsLineBreak(r) {
				return end, end + size
			}
		}
	}
}

// Sides selects the ends of a string.
type Sides uint8

// The sides.
const (
	Left Sides = 1 << iota
	Right
	Both = Left | Right
)

// StripSpace removes white space from the given ends of s.
func (k Kind) StripSpace(s string, sides Sides) string {
	spaces := asciiSpaces[k&1]
	for sides&Left != 0 && s != "" && spaces>>s[0]&1 != 0 {
		s = s[1:]
	}
	for sides&Right != 0 && s != "" && spaces>>s[len(s)-1]&1 != 0 {
		s = s[:len(s)-1]
	}
	if s == "" || k == Bytes || s[0]|s[len(s)-1] < 0x80 {
		return s
	}
	return k.stripWideSpace(s, sides)
}

func (k Kind) stripWideSpace(s string, sides Sides) string {
	for sides&Left != 0 && s != "" && !isGraphic(s[0]) {
		r, size := k.first(s)
		if !k.isSpace(r) {
			break
		}
		s = s[size:]
	}
	for sides&Right != 0 && s != "" && !isGraphic(s[len(s)-1]) {
		r, size := k.last(s)
		if !k.isSpace(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

// stripMany is Strip where a search of chars for each character would be quadratic.
func (k Kind) stripMany(s, chars string, sides Sides) string {
	var set [(unicode.MaxRune + 1) / 64]uint64
	for chars != "" {
		r, size := k.first(chars)
		set[r/64] |= 1 << (r % 64)
		chars = chars[size:]
	}
	for sides&Left != 0 && s != "" {
		r, size := k.first(s)
		if set[r/64]>>(r%64)&1 == 0 {
			break
		}
		s = s[size:]
	}
	for sides&Right != 0 && s != "" {
		r, size := k.last(s)
		if set[r/64]>>(r%64)&1 == 0 {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

// Strip removes the characters in chars from the given ends of s.
func (k Kind) Strip(s, chars string, sides Sides) string {
	if len(chars) > 256 && len(s) > 256 {
		return k.stripMany(s, chars, sides)
	}
	var set [4]uint64
	for i := range len(chars) {
		set[chars[i]>>6] |= 1 << (chars[i] & 63)
	}
	if k == Bytes || set[2]|set[3] == 0 {
		has := func(c byte) bool { return set[c>>6]>>(c&63)&1 != 0 }
		for sides&Left != 0 && s != "" && has(s[0]) {
			s = s[1:]
		}
		for sides&Right != 0 && s != "" && has(s[len(s)-1]) {
			s = s[:len(s)-1]
		}
		return s
	}
	for sides&Left != 0 && s != "" {
		_, size := k.first(s)
		if !strings.Contains(chars, s[:size]) {
			break
		}
		s = s[size:]
	}
	for sides&Right != 0 && s != "" {
		_, size := k.last(s)
		if !strings.Contains(chars, s[len(s)-size:]) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}
