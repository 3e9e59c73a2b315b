package object

import (
	"sort"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

// strExtra is what a long str may need beside its text. The strs that share one
// are prefixes of each other.
type strExtra struct {
	buffer []byte // the longest of them, with room to grow; or nil
	marks  []int  // the offset of every strMarkGap'th code point, as far as was needed
}

const (
	strMarkGap   = 16
	strMaxInline = 80 // bytes that can share an allocation with their Str
)

// strConcatenated marks a result of + that has no room to grow. Room is only
// given when that is added to again, since most results never are.
var strConcatenated strExtra

// allocStr returns a str of size bytes and n code points, and the memory that the
// caller must fill. size must be above 1, since shorter strs are shared.
func (t *Thread) allocStr(size, n int) (s *Str, text []byte) {
	if size <= strMaxInline {
		s, text = newShortStr(size)
	} else {
		s, text = &Str{Header: Header{&strTypeData.root}}, wtf8.Room(size)
		s.s = stringOf(text)
	}
	t.Charge(48 + size)
	s.n = n
	return s, text
}

// CopyStr returns a copy of b as a str. A short one takes a single allocation.
func (t *Thread) CopyStr(b []byte) *Str { return t.copyStr(stringOf(b), wtf8.Count(stringOf(b))) }

func (t *Thread) copyStr(text string, n int) *Str {
	switch len(text) {
	case 0:
		return EmptyStr
	case 1:
		return ASCIIChar(text[0])
	}
	if len(text) > strMaxInline {
		s, room := t.allocStr(len(text), n)
		copy(room, text)
		return s
	}
	t.allocated += 48 + len(text)
	return copyShortStr(text, n)
}

// CopyASCII is CopyStr for bytes that are known to be ASCII.
func (t *Thread) CopyASCII(b []byte) *Str { return t.copyStr(stringOf(b), len(b)) }

// Char returns the str of one code point.
func (t *Thread) Char(r rune) *Str {
	if r < 0x80 {
		return ASCIIChar(byte(r))
	}
	if t.Interp.chars == nil {
		t.Interp.chars = new([1024]recentChar)
	}
	recent := &t.Interp.chars[r&1023]
	if recent.code != r {
		s, room := t.allocStr(utf8.UTFMax, 1)
		s.s = stringOf(wtf8.AppendRune(room[:0], r))
		*recent = recentChar{s, r}
	}
	return recent.str
}

// recentChar is an entry of a cache, since a text uses few characters many times.
type recentChar struct {
	str  *Str
	code rune
}

// sharesWell reports whether a part of a string should point into it. A small
// part is copied, lest it keep a large whole alive. Under a memory limit every part
// is, since a walk could not tell what it keeps.
func (t *Thread) sharesWell(part, whole int) bool {
	return whole <= 128 || part >= whole/8 && t.Interp.budget.Memory == 0
}

// part returns text, which lies within s and has n code points, as an exact str.
func (s *Str) part(t *Thread, text string, n int) *Str {
	switch {
	case len(text) == len(s.s) && s.Value().IsExactStr():
		return s
	case len(text) > 16 && t.sharesWell(len(text), len(s.s)):
		return t.NewStrLen(text, n)
	}
	return t.copyStr(text, n)
}

// Part returns text, which must lie within s, as an exact str.
func (s *Str) Part(t *Thread, text string) *Str {
	if len(text) <= 16 && len(text) != len(s.s) && s.IsASCII() {
		return t.copyStr(text, len(text))
	}
	return s.part(t, text, s.count(text))
}

// count returns the number of code points in a part of s.
func (s *Str) count(part string) int {
	if s.IsASCII() {
		return len(part)
	}
	if start := offsetIn(s.s, part); len(part) > max(256, len(s.s)/2) && start >= 0 && start <= len(s.s)-len(part) { // then there is less outside it
		return s.n - wtf8.Count(s.s[:start]) - wtf8.Count(s.s[start+len(part):])
	}
	return wtf8.Count(part)
}

// Exact returns s, or a plain copy if s is an instance of a subclass.
//
//py:def str.__str__()
func (s *Str) Exact(t *Thread) *Str { return s.part(t, s.s, s.n) }

// ConcatStrs returns the parts, which must all be strs, joined.
func (t *Thread) ConcatStrs(parts []Value) (*Str, error) { return t.joinStrs(EmptyStr, parts) }

// joinStrs returns nil, and no error, if one of the parts is no str.
func (t *Thread) joinStrs(sep *Str, parts []Value) (*Str, error) {
	gaps := max(len(parts)-1, 0)
	size, n := gaps*len(sep.s), gaps*sep.n
	for _, part := range parts {
		if !isStr(part) {
			return nil, nil
		}
		s := Cast[Str](part)
		size, n = size+len(s.s), n+s.n
	}
	if size <= 1 {
		for _, part := range parts {
			if s := Cast[Str](part).s; s != "" {
				return ASCIIChar(s[0]), nil
			}
		}
		return t.copyStr(sep.s[:size], size), nil
	}
	if err := t.reserveLarge(size); err != nil {
		return nil, err
	}
	t.Countdown -= len(parts) >> 3
	joined, room := t.allocStr(size, n)
	var padded [8]byte
	copyShort(padded[:], sep.s)
	for i, part := range parts {
		if i > 0 && sep.s != "" {
			if len(sep.s) <= 8 && len(room) >= 8 {
				*(*[8]byte)(room) = padded // what is too much is written over
				room = room[len(sep.s):]
			} else {
				room = room[copyShort(room, sep.s):]
			}
		}
		// Two moves that overlap copy a short string with no call.
		switch s := Cast[Str](part).s; {
		case len(s) >= 4 && len(s) <= 8:
			copy(room[:4], s[:4])
			*(*[4]byte)(room[len(s)-4:]) = [4]byte(bytesOf(s)[len(s)-4:])
			room = room[len(s):]
		default:
			room = room[copyShort(room, s):]
		}
	}
	return joined, nil
}

// copyShort is copy, without a call for the commonest size.
func copyShort(to []byte, s string) int {
	if len(s) == 1 {
		to[0] = s[0]
		return 1
	}
	return copy(to, s)
}

// Concat returns a + b. Adding to the result again and again takes linear time,
// because the text grows into spare room that no other str can see.
func (t *Thread) Concat(a, b *Str) (*Str, error) {
	size, n := len(a.s)+len(b.s), a.n+b.n
	extra := a.extra
	isLongest := extra != nil && len(extra.buffer) == len(a.s)
	switch {
	case a.s == "":
		return b.Exact(t), nil
	case b.s == "":
		return a.Exact(t), nil
	case isLongest && size <= cap(extra.buffer):
	case size > t.Interp.MaxRequest:
		return nil, t.TooLarge()
	case isLongest || extra == &strConcatenated || extra != nil && extra.buffer == nil:
		if err := t.Reserve(min(size+size/2, t.Interp.MaxRequest), 1); err != nil {
			return nil, err
		}
		extra = &strExtra{buffer: append(wtf8.Room(size + size/2)[:0], a.s...)}
	default:
		if err := t.reserveLarge(size); err != nil {
			return nil, err
		}
		s, room := t.allocStr(size, n)
		copyShort(room[copy(room, a.s):], b.s)
		if size > strMaxInline {
			s.extra = &strConcatenated
			t.Countdown -= size >> 8
		}
		return s, nil
	}
	extra.buffer = extra.buffer[:size]
	copyShort(extra.buffer[len(a.s):], b.s)
	t.Charge(48)
	return &Str{Header: Header{&strTypeData.root}, s: stringOf(extra.buffer), n: n, extra: extra}, nil
}

// marksTo returns the marks, extended to reach code point i or else the given offset.
func (s *Str) marksTo(i, offset int) []int {
	if s.extra == nil || s.extra == &strConcatenated {
		s.extra = new(strExtra)
	}
	x := s.extra
	if x.marks == nil {
		x.marks = make([]int, 1, s.n/strMarkGap+1)
	}
	for last := x.marks[len(x.marks)-1]; len(x.marks) <= i/strMarkGap && last < offset; {
		last += wtf8.Offset(s.s[last:], strMarkGap)
		x.marks = append(x.marks, last)
	}
	return x.marks
}

// ByteOffset returns where code point i starts in s.String(). i may be Len().
func (s *Str) ByteOffset(i int) int {
	if s.IsASCII() {
		return i
	}
	return s.wideOffset(i)
}

func (s *Str) wideOffset(i int) int {
	switch {
	case i < 2*strMarkGap || len(s.s) <= strMaxInline: // which has no place for marks
		return wtf8.Offset(s.s, i)
	case s.n-i <= 4:
		offset := len(s.s)
		for range s.n - i {
			_, size := wtf8.DecodeLastRune(s.s[:offset])
			offset -= size
		}
		return offset
	}
	mark := s.marksTo(i, len(s.s))[i/strMarkGap]
	return mark + wtf8.Offset(s.s[mark:], i%strMarkGap)
}

// IndexOfByte is the inverse of ByteOffset.
func (s *Str) IndexOfByte(offset int) int {
	if s.IsASCII() || offset <= 8*strMarkGap {
		return s.count(s.s[:offset])
	}
	marks := s.marksTo(s.n, offset)
	i := sort.SearchInts(marks, offset+1) - 1
	return i*strMarkGap + wtf8.Count(s.s[marks[i]:offset])
}

// Rune returns code point i, which must be in range.
func (s *Str) Rune(i int) rune {
	text := s.s
	if i > 0 {
		text = text[s.ByteOffset(i):]
	}
	r, _ := wtf8.DecodeRune(text)
	return r
}

// At returns s[i], which must be in range.
func (s *Str) At(t *Thread, i int) *Str {
	if s.IsASCII() {
		return ASCIIChar(s.s[i])
	}
	return t.firstChar(s.s[s.wideOffset(i):])
}

// firstChar returns the first code point of text as a str.
func (t *Thread) firstChar(text string) *Str {
	r, _ := wtf8.DecodeRune(text)
	return t.Char(r)
}

// Slice returns s[start:stop], where 0 <= start <= stop <= Len().
func (s *Str) Slice(t *Thread, start, stop int) *Str {
	return s.part(t, s.s[s.ByteOffset(start):s.ByteOffset(stop)], stop-start)
}
