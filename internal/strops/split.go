package strops

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pitu/pitu/internal/ucd"
)

// Split appends the pieces of s between occurrences of sep, which is not empty.
// A limit that is not negative bounds the number of cuts.
func Split(pieces []string, s, sep string, limit int) []string {
	if limit < 0 && len(s) > 256 && len(sep) == 1 {
		pieces = slices.Grow(pieces, strings.Count(s, sep)+1)
	}
	for ; limit != 0; limit-- {
		i := Index(s, sep)
		if i < 0 {
			break
		}
		pieces, s = append(roomy(pieces), s[:i]), s[i+len(sep):]
	}
	return append(pieces, s)
}

// roomy doubles a full slice. append alone grows a long one too slowly.
func roomy(pieces []string) []string {
	if len(pieces) < cap(pieces) {
		return pieces
	}
	return slices.Grow(pieces, len(pieces))
}

// RSplit is Split with the cuts counted from the right. pieces must be empty.
func RSplit(pieces []string, s, sep string, limit int) []string {
	if limit < 0 && len(sep) == 1 {
		return Split(pieces, s, sep, limit)
	}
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
	for s = k.StripSpace(s, Left); s != ""; limit-- {
		if limit == 0 {
			return append(pieces, s)
		}
		end, size := 0, 0
		for ; end < len(s); end += size {
			if size = 1; !isGraphic(s[end]) {
				var r rune
				if r, size = k.first(s[end:]); k.isSpace(r) {
					break
				}
			}
		}
		pieces, s = append(roomy(pieces), s[:end]), s[min(end+size, len(s)):]
		if s != "" && !isGraphic(s[0]) {
			s = k.StripSpace(s, Left)
		}
	}
	return pieces
}

// RFields is Fields with the cuts counted from the right. pieces must be empty.
func (k Kind) RFields(pieces []string, s string, limit int) []string {
	if limit < 0 {
		return k.Fields(pieces, s, limit)
	}
	for s = k.StripSpace(s, Right); s != ""; limit-- {
		start := len(s)
		for start > 0 {
			r, size := k.last(s[:start])
			if limit != 0 && k.isSpace(r) {
				break
			}
			start -= size
		}
		pieces, s = append(roomy(pieces), s[start:]), k.StripSpace(s[:start], Right)
	}
	slices.Reverse(pieces)
	return pieces
}

// Lines appends the lines of s.
func (k Kind) Lines(pieces []string, s string, keepEnds bool) []string {
	if len(s) > 256 {
		pieces = slices.Grow(pieces, strings.Count(s, "\n")+1)
	}
	for s != "" {
		end, next := k.lineEnd(s)
		if keepEnds {
			end = next
		}
		pieces, s = append(pieces, s[:end]), s[next:]
	}
	return pieces
}

// CountLines returns how many lines Lines would append.
func (k Kind) CountLines(s string) (n int) {
	for ; s != ""; n++ {
		_, next := k.lineEnd(s)
		s = s[next:]
	}
	return n
}

// lineEnd returns where the first line of s ends, and where the next begins.
func (k Kind) lineEnd(s string) (end, next int) {
	for end < len(s) {
		if int8(s[end]) >= ' ' {
			end++
			continue
		}
		r, size := k.first(s[end:])
		switch {
		case strings.HasPrefix(s[end:], "\r\n"):
			return end, end + 2
		case r == '\n', r == '\r', k == Text && ucd.IsLineBreak(r):
			return end, end + size
		}
		end += size
	}
	return end, end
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
