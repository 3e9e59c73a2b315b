package strops

import (
	"math/bits"
	"slices"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Split appends the pieces of s between occurrences of sep, which is not empty.
// A limit that is not negative bounds the number of cuts.
func Split(pieces []string, s, sep string, limit int) []string {
	var found [16]int
	for count := len(found); limit != 0 && count == len(found); limit -= count {
		count = find(found[:min(uint(limit), uint(len(found)))], s, sep)
		from := 0
		for _, at := range found[:count] {
			pieces, from = append(pieces, s[from:at]), at+len(sep)
		}
		s = s[from:]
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
	spaces, start := asciiSpaces[k&1], 0
	for at := 0; at < len(s) && limit != 0; at += 8 {
		var word uint64
		if at+8 <= len(s) {
			word = wtf8.Word(s[at : at+8])
		} else {
			word = lastWord(s[at:])
		}
		// Only a byte up to the space, or beyond ASCII, can begin white space.
		for stops := (^(word&^tops + (0x80-'!')*ones) | word) & tops; stops != 0 && limit != 0; stops &= stops - 1 {
			i := at + bits.TrailingZeros64(stops)>>3
			size := int(spaces >> s[i] & 1)
			if k == Text && mayBreak(s[i]) {
				size = spaceSize(s[i:])
			}
			if size > 0 {
				if start < i {
					pieces, limit = append(pieces, s[start:i]), limit-1
				}
				start = i + size
			}
		}
	}
	if s = s[start:]; limit == 0 {
		s = k.StripSpace(s, Left)
	}
	if s != "" {
		pieces = append(pieces, s)
	}
	return pieces
}

// lastWord returns fewer than eight bytes as a word, with letters after them.
func lastWord(s string) uint64 {
	word := uint64('a' * ones)
	for i := len(s) - 1; i >= 0; i-- {
		word = word<<8 | uint64(s[i])
	}
	return word
}

// spaceSize returns the size of the first character of s if that is white space, and otherwise 0.
func spaceSize(s string) int {
	if r, size := wtf8.DecodeRune(s); ucd.IsSpace(r) {
		return size
	}
	return 0
}

// mayBreak reports whether white space or a line break outside ASCII begins with that byte.
func mayBreak(c byte) bool { return c == 0xC2 || c-0xE1 < 3 }

// skipPrintable returns the first offset from i on whose byte is below the space or beyond ASCII, or len(s).
func skipPrintable(s string, i int) int {
	for ; i+8 <= len(s); i += 8 {
		word := wtf8.Word(s[i : i+8])
		if stops := (word - ' '*ones | word) & tops; stops != 0 {
			return i + bits.TrailingZeros64(stops)>>3
		}
	}
	for i < len(s) && int8(s[i]) >= ' ' {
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
		if end = skipPrintable(s, end); end == len(s) {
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
