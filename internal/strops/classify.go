package strops

import (
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Span returns how many bytes at the start of s hold characters of a class.
func (k Kind) Span(s string, class func(rune) bool) (i int) {
	for i < len(s) {
		r, size := rune(s[i]), 1
		if r >= 0x80 {
			if k == Bytes {
				break
			}
			r, size = wtf8.DecodeRune(s[i:])
		}
		if !class(r) {
			break
		}
		i += size
	}
	return i
}

// IsSpace reports whether s has characters, and all are white space.
func (k Kind) IsSpace(s string) bool { return s != "" && k.StripSpace(s, Left) == "" }

// CasedAre reports whether s has cased characters, and the first and the rest of each run are lower case or not.
// It also returns how many bytes it has read.
func (k Kind) CasedAre(s string, firstLower, restLower bool) (_ bool, read int) {
	found, want := false, firstLower
	for i := 0; i < len(s); {
		cased, lower, size := isLetter(s[i]), s[i] >= 'a', 1
		if s[i] >= 0x80 && k == Text {
			var r rune
			r, size = wtf8.DecodeRune(s[i:])
			// Title case is no more upper case than it is lower.
			if cased, lower = ucd.IsCased(r), ucd.IsLower(r); !restLower && cased && !ucd.IsUpper(r) {
				return false, i
			}
		}
		if i += size; !cased {
			want = firstLower
		} else if lower != want {
			return false, i
		} else {
			found, want = true, restLower
		}
	}
	return found, len(s)
}
