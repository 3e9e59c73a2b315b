package strops

import (
	"strings"
	"unicode"

	"github.com/pitu/pitu/internal/wtf8"
)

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
	for sides&Left != 0 && len(s) >= 16 && s[7] <= ' ' && wtf8.Among(wtf8.Word(s), '\t', 5)|wtf8.Among(wtf8.Word(s), ' ', 1) == tops {
		s = s[8:]
	}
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
