package ucd

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

// A Form is a normal form.
type Form uint8

const (
	composed Form = 1 << iota
	compatible
)

// The normal forms.
const (
	NFD  Form = 0
	NFC       = composed
	NFKD      = compatible
	NFKC      = compatible | composed
)

// Hangul syllables decompose by arithmetic. Trail 0 means that there is none.
const (
	syllableBase, leadBase, vowelBase, trailBase = 0xAC00, 0x1100, 0x1161, 0x11A7
	leadCount, vowelCount, trailCount            = 19, 21, 28
)

func isSyllable(r rune) bool { return uint32(r-syllableBase) < leadCount*vowelCount*trailCount }

func splitSyllable(r rune) (lead, vowel, trail rune) {
	n := r - syllableBase
	return n / (vowelCount * trailCount), n / trailCount % vowelCount, n % trailCount
}

func joinSyllable(lead, vowel, trail rune) rune {
	return syllableBase + (lead*vowelCount+vowel)*trailCount + trail
}

// decomposition returns the tag and the parts of r, one level deep.
func (db Database) decomposition(r rune) (tag, parts string) {
	if db.predates(r) {
		return "", ""
	}
	record := decompositions[trie(decompositionIndex, decompositionBlocks, r):]
	return decompositionTags[record[0]], record[2 : 2+record[1]]
}

// Decomposition is unicodedata.decomposition.
func (db Database) Decomposition(r rune) string {
	text, parts := db.decomposition(r)
	for _, part := range parts {
		text += fmt.Sprintf(" %04X", part)
	}
	return strings.TrimPrefix(text, " ")
}

// NormalizeName returns an identifier in NFKC, as the parser stores it.
func NormalizeName(s string) string { return Current.Normalize(NFKC, s) }

// Normalize returns s in the given form.
func (db Database) Normalize(form Form, s string) string {
	if wtf8.IsASCII(s) {
		return s
	}
	// Nothing moves past an ASCII character or joins what precedes one, so the text is done in the stretches that start at them.
	out, rs := make([]byte, 0, len(s)+len(s)/4), make([]rune, 0, 32)
	for start := 0; start < len(s); {
		end := start
		for end < len(s) && s[end] < utf8.RuneSelf {
			end++
		}
		if out, rs = append(out, s[start:end]...), rs[:0]; end > start && end < len(s) && form&composed != 0 {
			out, rs = out[:len(out)-1], append(rs, rune(s[end-1]))
		}
		for start = end; start < len(s) && s[start] >= utf8.RuneSelf; {
			r, size := wtf8.DecodeRune(s[start:])
			rs, start = db.appendDecomposed(rs, r, form), start+size
		}
		if sortMarks(rs); form&composed != 0 {
			rs = compose(rs)
		}
		for _, r := range rs {
			out = wtf8.AppendRune(out, r)
		}
	}
	return wtf8.Seal(out)
}

func (db Database) appendDecomposed(rs []rune, r rune, form Form) []rune {
	if r < utf8.RuneSelf {
		return append(rs, r)
	}
	if isSyllable(r) {
		lead, vowel, trail := splitSyllable(r)
		if rs = append(rs, leadBase+lead, vowelBase+vowel); trail != 0 {
			rs = append(rs, trailBase+trail)
		}
		return rs
	}
	tag, parts := db.decomposition(r)
	if parts == "" || tag != "" && form&compatible == 0 {
		return append(rs, r)
	}
	if db == Old {
		for _, correction := range corrections {
			if correction[0] == r {
				return append(rs, correction[1])
			}
		}
	}
	for _, part := range parts {
		rs = db.appendDecomposed(rs, part, form)
	}
	return rs
}

func combining(r rune) int { return int(Current.Properties(r).Combining) }

// sortMarks puts each run of combining marks in canonical order.
func sortMarks(rs []rune) {
	for start := 0; start < len(rs); {
		end := start
		for end < len(rs) && combining(rs[end]) != 0 {
			end++
		}
		if end-start > 1 {
			slices.SortStableFunc(rs[start:end], func(a, b rune) int { return combining(a) - combining(b) })
		}
		start = end + 1
	}
}

// compose joins, in place, each starter with the later code points that nothing blocks from it.
func compose(rs []rune) []rune {
	out := rs[:0]
	starter, lastClass := -1, 0
	for _, r := range rs {
		class := combining(r)
		if starter >= 0 && (starter == len(out)-1 || lastClass < class) {
			if joined, ok := composePair(out[starter], r); ok {
				out[starter] = joined
				continue
			}
		}
		if lastClass = class; class == 0 {
			starter = len(out)
		}
		out = append(out, r)
	}
	return out
}

func composePair(first, second rune) (rune, bool) {
	switch {
	case second < compositions[0][0]:
		return 0, false
	case uint32(first-leadBase) < leadCount && uint32(second-vowelBase) < vowelCount:
		return joinSyllable(first-leadBase, second-vowelBase, 0), true
	case isSyllable(first) && (first-syllableBase)%trailCount == 0 && uint32(second-trailBase-1) < trailCount-1:
		return first + second - trailBase, true
	}
	// Each row is second, first, result.
	i := sort.Search(len(compositions), func(i int) bool {
		row := &compositions[i]
		return int64(row[0])<<32|int64(row[1]) >= int64(second)<<32|int64(first)
	})
	if i == len(compositions) || compositions[i][0] != second || compositions[i][1] != first {
		return 0, false
	}
	return compositions[i][2], true
}
