package ucd

import (
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

// A Class is a set of the properties that str's methods ask about.
type Class uint16

// The classes that Span takes.
const (
	Letters    = Class(alpha)
	Decimals   = Class(decimal)
	Digits     = Class(digit)
	Numerals   = Class(numeric)
	Printables = Class(printable)
)

const (
	alpha = 1 << iota
	decimal
	digit
	numeric
	lower
	upper
	title
	space
	printable
	idStart
	idContinue
	caseIgnorable
)

// A Case is one of the case mappings.
type Case uint8

// The case mappings.
const (
	Lower Case = iota
	Upper
	Title
	Fold
)

// A class is shared by the code points that str's methods treat alike.
type class struct {
	flags uint16
	digit int8
	delta [4]int32   // by Case: to the first code point of the mapping
	full  *[4]string // by Case; nil unless some mapping has several code points
}

// nearBlocks is how many blocks at the start all differ, and so need no index.
const nearBlocks = 16

func classOf(r rune) *class { return &classes[classNumber(r, farClassNumber)] }

// classNumber takes the rare case as a parameter, since Go then finds it small enough to inline.
func classNumber(r rune, far func(rune) int) int {
	if uint32(r) < nearBlocks*blockSize {
		return int(classBlocks[2*r]) | int(classBlocks[2*r+1])<<8 - trieBias
	}
	return far(r)
}

func farClassNumber(r rune) int { return trie(classIndex, classBlocks, r) }

func has(r rune, flags uint16) bool { return classOf(r).flags&flags != 0 }

// Span returns how many bytes at the start of s hold characters that are in some class of a set.
// With ascii, no other character counts.
func Span(s string, set Class, ascii bool) (i int) {
	const tops = 0x8080808080808080
	// Within ASCII, all the letters are alike and so are the digits.
	var letters, digits uint64
	if set&(alpha|printable|idContinue) != 0 {
		letters = tops
	}
	if set&(decimal|digit|numeric|printable|idContinue) != 0 {
		digits = tops
	}
	for i < len(s) {
		for ; i+8 <= len(s) && s[i] < utf8.RuneSelf; i += 8 {
			word := wtf8.Word(s[i:])
			if wtf8.Among(word|tops>>2, 'a', 26)&letters|wtf8.Among(word, '0', 10)&digits != tops {
				break
			}
		}
		for stop := min(i+8, len(s)); i < stop; {
			r, size := rune(s[i]), 1
			if r >= 0xC2 && r < 0xE0 && i+1 < len(s) { // as in most alphabets
				r, size = r&0x1F<<6|rune(s[i+1]&0x3F), 2
			} else if r >= utf8.RuneSelf {
				r, size = wtf8.DecodeRune(s[i:])
			}
			if r >= utf8.RuneSelf && ascii || classOf(r).flags&uint16(set) == 0 {
				return i
			}
			i += size
		}
	}
	return i
}

// Casing tells what IsCased, IsLower and IsUpper would, in one look.
func Casing(r rune) (cased, isLower, isUpper bool) {
	flags := classOf(r).flags
	return flags&(lower|upper|title) != 0, flags&lower != 0, flags&upper != 0
}

// IsAlpha is str.isalpha for one code point.
func IsAlpha(r rune) bool { return has(r, alpha) }

// IsAlnum is str.isalnum for one code point.
func IsAlnum(r rune) bool { return has(r, alpha|decimal|digit|numeric) }

// IsDecimal is str.isdecimal for one code point, and \d in a pattern.
func IsDecimal(r rune) bool { return has(r, decimal) }

// IsDigit is str.isdigit for one code point.
func IsDigit(r rune) bool { return has(r, digit) }

// IsNumeric is str.isnumeric for one code point.
func IsNumeric(r rune) bool { return has(r, numeric) }

// IsLower is str.islower for one code point.
func IsLower(r rune) bool { return has(r, lower) }

// IsUpper is str.isupper for one code point.
func IsUpper(r rune) bool { return has(r, upper) }

// IsCased reports whether r is lower, upper or title case.
func IsCased(r rune) bool { return has(r, lower|upper|title) }

// IsCaseIgnorable reports whether r is skipped in looking for the end of a word.
func IsCaseIgnorable(r rune) bool { return has(r, caseIgnorable) }

// IsSpace is str.isspace for one code point, and \s in a pattern.
func IsSpace(r rune) bool { return has(r, space) }

// IsPrintable reports whether repr shows r as it is.
func IsPrintable(r rune) bool { return has(r, printable) }

// IsIDStart reports whether a name can start with r: XID_Start or an underscore.
func IsIDStart(r rune) bool { return has(r, idStart) }

// IsIDContinue reports whether r is in XID_Continue.
func IsIDContinue(r rune) bool { return has(r, idContinue) }

// IsLineBreak reports whether str.splitlines ends a line at r.
func IsLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || 0x1C <= r && r <= 0x1E || r == 0x85 || r == 0x2028 || r == 0x2029
}

// IsIdentifier is str.isidentifier.
func IsIdentifier(s string) bool {
	first, size := wtf8.DecodeRune(s)
	return s != "" && IsIDStart(first) && size+Span(s[size:], idContinue, false) == len(s)
}

// Digit returns the value of a digit, superscripts included, or -1.
func Digit(r rune) int { return int(classOf(r).digit) }

// Decimal returns the value of a decimal digit, or -1.
func Decimal(r rune) int {
	if c := classOf(r); c.flags&decimal != 0 {
		return int(c.digit)
	}
	return -1
}

// ToLower is the one-to-one mapping that module re uses: the first code point of str.lower.
func ToLower(r rune) rune { return r + classOf(r).delta[Lower] }

// ToUpper is the one-to-one mapping that module re uses: the first code point of str.upper.
func ToUpper(r rune) rune { return r + classOf(r).delta[Upper] }

// AppendCase appends the full mapping of r, which may be up to three code points.
func AppendCase(b []byte, r rune, to Case) []byte {
	c := classOf(r)
	if c.full != nil {
		return append(b, c.full[to]...)
	}
	return wtf8.AppendRune(b, r+c.delta[to])
}

// MapCase returns r in that case, if that is sure to be a single code point.
func MapCase(r rune, to Case) (_ rune, single bool) {
	c := classOf(r)
	return r + c.delta[to], c.full == nil
}
