package strops

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/wtf8"
)

// Count returns how often sub occurs in s without overlapping.
func (k Kind) Count(s, sub string) int {
	if sub == "" {
		return k.Len(s) + 1
	}
	if len(sub) == 1 {
		return strings.Count(s, sub)
	}
	n := 0
	if len(sub) <= 4 && strings.IndexByte(sub[1:], sub[0]) < 0 { // which cannot overlap itself
		// With fewer than four bytes, one is tested twice.
		j := len(sub) - 1
		a, b, c, d := uint64(sub[0])*ones, uint64(sub[1])*ones, uint64(sub[min(2, j)])*ones, uint64(sub[j])*ones
		for ; len(s) >= 11; s = s[8:] {
			differences := (wtf8.Word(s) ^ a) | (wtf8.Word(s[1:]) ^ b)
			if j > 1 {
				differences |= (wtf8.Word(s[2:]) ^ c) | (wtf8.Word(s[j&3:]) ^ d)
			}
			n += int(zeros(differences) >> 7 * ones >> 56)
		}
	}
	for found := [16]int{}; ; s = s[found[len(found)-1]+len(sub):] {
		count := find(found[:], s, sub)
		if n += count; count < len(found) {
			return n
		}
	}
}

// AppendReplaced appends s with the first n occurrences of old replaced, or all if there are fewer.
func (k Kind) AppendReplaced(out []byte, s, old, with string, n int) []byte {
	if old == "" {
		for ; n > 0; n-- {
			if out = append(out, with...); s == "" {
				break
			}
			_, size := k.first(s)
			out, s = append(out, s[:size]...), s[size:]
		}
		return append(out, s...)
	}
	if len(old) == 1 && len(with) == 1 && n >= len(s) {
		from, flip := uint64(old[0])*ones, uint64(old[0]^with[0])
		for ; len(s) >= 8; s = s[8:] {
			word := wtf8.Word(s)
			out = binary.LittleEndian.AppendUint64(out, word^zeros(word^from)>>7*flip)
		}
	}
	var padded [16]byte
	var found [16]int
	copy(padded[:], with)
	for count := len(found); n > 0 && count == len(found); n -= count {
		count = find(found[:min(n, len(found))], s, old)
		from := 0
		for _, at := range found[:count] {
			if end := len(out); at-from <= 16 && len(with) <= 16 && len(s)-from >= 16 && cap(out)-end >= 32 {
				// Copies of a fixed size need no call. What they write too much is written over.
				copy(out[end:end+16], s[from:from+16])
				end += at - from
				copy(out[end:end+16], padded[:])
				out = out[:end+len(with)]
			} else {
				out = append(append(out, s[from:at]...), with...)
			}
			from = at + len(old)
		}
		s = s[from:]
	}
	return append(out, s...)
}

// Margins shares gap characters of padding between the sides as ljust, rjust and center do.
func Margins(gap, width int, padded Sides) (left, right int) {
	switch padded {
	case Left:
		left = gap
	case Both:
		left = gap/2 + gap&width&1 // an odd one goes left only in an odd width
	}
	return left, gap - left
}

// AppendPadded appends s between left and right copies of fill.
func AppendPadded(out []byte, s, fill string, left, right int) []byte {
	return AppendRepeat(append(AppendRepeat(out, fill, left), s...), fill, right)
}

// AppendRepeat appends n copies of s.
func AppendRepeat(out []byte, s string, n int) []byte {
	if n <= 0 {
		return out
	}
	return appendRepeat(out, s, n)
}

func appendRepeat(out []byte, s string, n int) []byte {
	const spaces = "                                "
	switch {
	case s == " " && n <= len(spaces):
		return append(out, spaces[:n]...)
	case len(s) == 1 && n <= 16:
		for range n {
			out = append(out, s[0])
		}
		return out
	}
	start, total := len(out), n*len(s)
	// Doubling stops where the part that is copied would no longer stay in the cache.
	out = append(out, s...)
	for unit := len(s); len(out)-start < total; {
		if out = append(out, out[start:start+min(unit, total-len(out)+start)]...); unit < 4096 {
			unit *= 2
		}
	}
	return out
}

// AppendZeroFilled appends s with gap zeros after its sign, if it has one.
func AppendZeroFilled(out []byte, s string, gap int) []byte {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		out, s = append(out, s[0]), s[1:]
	}
	return AppendPadded(out, s, "0", gap, 0)
}

// ExpandedSize returns the size of s with its tabs expanded, or math.MaxInt if that overflows.
func (k Kind) ExpandedSize(s string, tabSize int) int { return k.expand(nil, s, tabSize) }

// AppendExpanded appends s with each tab replaced by the spaces up to the next tab stop. size is its ExpandedSize.
func (k Kind) AppendExpanded(out []byte, s string, tabSize, size int) []byte {
	out = slices.Grow(out, size)
	return out[:len(out)+k.expand(out[len(out):][:size], s, tabSize)]
}

// expand is ExpandedSize, and fills out unless that is nil.
func (k Kind) expand(out []byte, s string, tabSize int) int {
	size, stop := 0, 0 // stop is the offset of the last tab stop that is known
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\t' {
			if tabSize <= 0 {
				continue
			}
			if stop += tabSize; stop <= size && stop >= 0 {
				stop += (size-stop)/tabSize*tabSize + tabSize
			}
			if stop < 0 {
				return math.MaxInt
			}
			if stop-size <= 8 && size+8 <= len(out) {
				binary.LittleEndian.PutUint64(out[size:], ' '*ones) // what is too much is written over
			} else {
				for at := size; at < min(stop, len(out)); at++ {
					out[at] = ' '
				}
			}
			size = stop
			continue
		}
		if uint(size) < uint(len(out)) {
			out[size] = c
		}
		if size++; int8(c) > '\r' {
			continue
		}
		if c == '\n' || c == '\r' {
			stop = size
		} else if k == Text && c&0xC0 == 0x80 { // it takes no column
			stop++
		}
	}
	return size
}
