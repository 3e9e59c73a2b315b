package ucd

import "github.com/pitu/pitu/internal/wtf8"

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

func classOf(r rune) *class { return &classes[trie(classIndex, classBlocks, r)] }

func has(r rune, flags uint16) bool {
	if uint32(r) < blockSize { // the first block is ASCII's
		return classes[entry(classBlocks, uint(r))].flags&flags != 0
	}
	return classOf(r).flags&flags != 0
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
	need := uint16(idStart)
	for rest := s; rest != ""; need = idContinue {
		r, size := wtf8.DecodeRune(rest)
		if !has(r, need) {
			return false
		}
		rest = rest[size:]
	}
	return s != ""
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
