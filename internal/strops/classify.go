package strops

import (
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// IsSpace reports whether s has characters, and all are white space.
func (k Kind) IsSpace(s string) bool { return s != "" && k.StripSpace(s, Left) == "" }

// CasedAre reports whether s has cased characters, and the first and the rest of each run are lower case or not.
// It also returns how many bytes it has read.
func (k Kind) CasedAre(s string, firstLower, restLower bool) (_ bool, read int) {
	var firsts, rests uint64
	if firstLower {
		firsts = tops
	}
	if restLower {
		rests = tops
	}
	var found, after uint64 // after is 0x80 if a cased character comes before
	for i := 0; i < len(s); {
		if i+8 <= len(s) && (k == Bytes || wtf8.Word(s[i:])&tops == 0) {
			word := wtf8.Word(s[i:])
			cased := letters(word|0x20*ones, 'a')
			if later := cased<<8 | after; letters(word, 'a') != cased&(firsts&^later|rests&later) {
				return false, i
			}
			found, after, i = found|cased, cased>>56, i+8
			continue
		}
		cased, lower, size := isLetter(s[i]), s[i] >= 'a', 1
		if s[i] >= 0x80 && k == Text {
			var r rune
			var upper bool
			r, size = wtf8.DecodeRune(s[i:])
			// Title case is no more upper case than it is lower.
			if cased, lower, upper = ucd.Casing(r); !restLower && cased && !upper {
				return false, i
			}
		}
		if i += size; !cased {
			after = 0
		} else if after == 0 && lower != firstLower || after != 0 && lower != restLower {
			return false, i
		} else {
			found, after = 1, 0x80
		}
	}
	return found != 0, len(s)
}
