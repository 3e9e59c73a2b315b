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
		word := wordAt(s, at)
		for stops := suspects(word, ' '+1); stops != 0 && limit != 0; stops &= stops - 1 {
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

// wordAt returns eight bytes from that offset on, with letters in place of those past the end.
func wordAt(s string, at int) uint64 {
	if at+8 <= len(s) {
		return wtf8.Word(s[at : at+8])
	}
	word := uint64('a' * ones)
	if kept := uint(8*(len(s)-at)) % 64; len(s) >= 8 {
		return word<<kept | wtf8.Word(s[len(s)-8:])>>(64-kept)
	}
	for i := len(s) - 1; i >= at; i-- {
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

// suspects returns the top bit of each byte of a word that is below limit, or that mayBreak.
func suspects(word uint64, limit byte) uint64 {
	found := wtf8.Among(word, 0, limit)
	if word&tops != 0 {
		found |= wtf8.Among(word^tops, 0xC2-0x80, 1) | wtf8.Among(word^tops, 0xE1-0x80, 3)
	}
	return found
}

// mayBreak reports whether white space or a line break outside ASCII begins with that byte.
func mayBreak(c byte) bool { return c == 0xC2 || c-0xE1 < 3 }

// RFields is Fields with the cuts counted from the right. pieces must be empty.
func (k Kind) RFields(pieces []string, s string, limit int) []string {
	spaces, end := asciiSpaces[k&1], len(s)
	for i := len(s) - 1; i >= 0 && limit != 0; i-- {
		size := int(spaces >> s[i] & 1)
		if k == Text && mayBreak(s[i]) {
			size = spaceSize(s[i:])
		}
		if size > 0 {
			if i+size < end {
				pieces, limit = append(pieces, s[i+size:end]), limit-1
			}
			end = i
		}
	}
	if s = k.StripSpace(s[:end], Right); s != "" {
		pieces = append(pieces, s)
	}
	slices.Reverse(pieces)
	return pieces
}

// Lines appends the lines of s. After limit of them, if that is not negative, the rest is one piece.
func (k Kind) Lines(pieces []string, s string, keepEnds bool, limit int) []string {
	start := 0
	for at := 0; at < len(s) && limit != 0; at += 8 {
		for at+16 <= len(s) && wtf8.Among(wtf8.Word(s[at:]), ' ', 0x80-' ') == tops {
			at += 8
		}
		word := wordAt(s, at)
		for stops := suspects(word, ' '); stops != 0 && limit != 0; stops &= stops - 1 {
			i := at + bits.TrailingZeros64(stops)>>3
			next := i + int(asciiBreaks[k&1]>>s[i]&1)
			if k == Text && mayBreak(s[i]) {
				if r, size := wtf8.DecodeRune(s[i:]); ucd.IsLineBreak(r) {
					next += size
				}
			}
			if next == i || i < start {
				continue
			}
			if s[i] == '\r' && next < len(s) && s[next] == '\n' {
				next++
			}
			if keepEnds {
				i = next
			}
			pieces, start, limit = append(pieces, s[start:i]), next, limit-1
		}
	}
	if start < len(s) {
		pieces = append(pieces, s[start:])
	}
	return pieces
}

// asciiBreaks has, by Kind, a bit for each ASCII character that ends a line.
var asciiBreaks = [2]uint64{Bytes: 1<<'\n' | 1<<'\r', Text: 0x7000_3C00}
