package sre

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// A folding is a way to ignore case.
type folding uint8

const (
	foldNone folding = iota
	foldASCII
	foldLocale
	foldUnicode
)

func (f folding) lower(r rune) rune {
	switch f {
	case foldNone:
		return r
	case foldUnicode:
		return ucd.ToLower(r)
	}
	return LowerASCII(r)
}

// LowerASCII maps A to Z to lower case, and leaves all else alone.
func LowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r | 0x20
	}
	return r
}

// IsLetterASCII reports whether r has another case in ASCII.
func IsLetterASCII(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

var asciiWord = byteSet{0x03FF_0000_0000_0000, 0x07FF_FFFE_87FF_FFFE}

func isWordASCII(r rune) bool { return r < utf8.RuneSelf && asciiWord.has(int(r)) }

func isWord(r rune) bool { return r == '_' || ucd.IsAlnum(r) }

func inCategory(category uint32, r rune) bool {
	var in bool
	switch category &^ 1 {
	case categoryDigit:
		in = '0' <= r && r <= '9'
	case categorySpace:
		in = r == ' ' || '\t' <= r && r <= '\r'
	case categoryWord, categoryLocWord:
		in = isWordASCII(r)
	case categoryLineBreak:
		in = r == '\n'
	case categoryUniDigit:
		in = ucd.IsDecimal(r)
	case categoryUniSpace:
		in = ucd.IsSpace(r)
	case categoryUniWord:
		in = isWord(r)
	case categoryUniLineBreak:
		in = ucd.IsLineBreak(r)
	}
	return in != (category&1 != 0)
}

// A member is one part of a class: an operator of re's and its operands.
type member struct {
	op   uint32
	args []uint32
}

const (
	bitmapWords = 8  // a bit for each of 256 characters
	indexWords  = 64 // a byte for each of 256 bitmaps
)

func (m *member) has(r rune) bool {
	c := uint32(r)
	switch m.op {
	case codeLiteral:
		return c == m.args[0]
	case codeCategory:
		return inCategory(m.args[0], r)
	case codeRange:
		return m.spans(r)
	case codeRangeUniIgnore:
		return m.spans(r) || m.spans(ucd.ToUpper(r))
	case codeRanges:
		i, isBound := slices.BinarySearch(m.args, c)
		return isBound || i%2 == 1
	case codeCharset:
		return c < 256 && m.args[c>>5]>>(c&31)&1 != 0
	}
	return c < 1<<16 && m.args[indexWords+m.block(c>>8)*bitmapWords+c&255>>5]>>(c&31)&1 != 0
}

func (m *member) spans(r rune) bool { return m.args[0] <= uint32(r) && uint32(r) <= m.args[1] }

// block returns which bitmap of a codeBigCharset covers a page of 256 characters.
func (m *member) block(page uint32) uint32 { return m.args[page>>2] >> (page & 3 * 8) & 255 }

// asciiOnly reports whether m surely holds nothing past ASCII.
func (m *member) asciiOnly() bool {
	switch m.op {
	case codeLiteral, codeRange, codeRanges:
		return m.args[len(m.args)-1] < utf8.RuneSelf
	case codeCategory:
		return m.args[0] < categoryUniDigit && m.args[0]&1 == 0
	case codeCharset:
		return [4]uint32(m.args[4:]) == [4]uint32{}
	}
	return false
}

// A class is a set of characters: whatever consumes exactly one.
type class struct {
	// table decides on a byte. In text it is true past ASCII only if every such
	// character belongs, so that a run can be scanned without decoding.
	table [256]bool
	mixed bool    // some characters past ASCII may belong, and need a test
	first byteSet // the bytes that a character of the class starts with
	// If table lacks just one byte, that is outsider and a run ends at its index.
	outsiders int
	outsider  byte

	members []member
	negated bool
	fold    folding
}

func newClass(members []member, negated bool, fold folding, text bool) *class {
	c := &class{members: members, negated: negated, fold: fold}
	// The Kelvin sign and the dotted I fold into ASCII.
	c.mixed = text && fold == foldUnicode
	for i := range members {
		c.mixed = c.mixed || text && !members[i].asciiOnly()
	}
	for b := range c.table {
		if text && b >= utf8.RuneSelf {
			c.table[b] = negated && !c.mixed
		} else {
			c.table[b] = c.has(rune(b))
		}
		if c.table[b] {
			c.first.add(b)
		} else {
			c.outsiders, c.outsider = c.outsiders+1, byte(b)
		}
	}
	if c.mixed {
		c.first = c.first.or(leadBytes)
	}
	return c
}

func (c *class) has(r rune) bool {
	if c.fold == foldLocale && IsLetterASCII(r) {
		return c.holds(r) || c.holds(r^0x20)
	}
	return c.holds(c.fold.lower(r))
}

func (c *class) holds(r rune) bool {
	for i := range c.members {
		if c.members[i].has(r) {
			return !c.negated
		}
	}
	return c.negated
}

// stepWide returns the end of the character of text at pos, which is not ASCII,
// or -1 if it is not in the class.
func (c *class) stepWide(s string, pos int) int {
	r, size := wtf8.DecodeRune(s[pos:])
	if c.table[s[pos]] || c.mixed && c.has(r) {
		return pos + size
	}
	return -1
}

// step returns the end of the character at pos, or -1 if there is none of the class.
func (c *class) step(s string, pos int, wide bool) int {
	switch {
	case pos >= len(s):
	case wide && s[pos] >= utf8.RuneSelf:
		return c.stepWide(s, pos)
	case c.table[s[pos]]:
		return pos + 1
	}
	return -1
}

// scan returns the end of the run of bytes from pos that the table allows.
func (c *class) scan(s string, pos int) int {
	if c.outsiders <= 1 {
		if c.outsiders == 1 {
			if i := strings.IndexByte(s[pos:], c.outsider); i >= 0 {
				return pos + i
			}
		}
		return len(s)
	}
	for uint(pos) < uint(len(s)) && c.table[s[pos]] {
		pos++
	}
	return pos
}

// runWide consumes up to most characters of text from pos. It returns where the
// first least of them end, or -1 if there are fewer, and where all of them end.
func (c *class) runWide(s string, pos, least, most int) (floor, end int) {
	for range least {
		next := c.step(s, pos, true)
		if next < 0 {
			return -1, pos
		}
		pos = next
	}
	floor = pos
	for left := most - least; left > 0; left-- {
		if most == unbounded {
			pos = c.scan(s, pos)
		}
		next := c.step(s, pos, true)
		if next < 0 {
			break
		}
		pos = next
	}
	return floor, pos
}
