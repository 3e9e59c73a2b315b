package ucd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pitu/pitu/internal/wtf8"
)

const (
	ideographPrefix = "CJK UNIFIED IDEOGRAPH-"
	hangulPrefix    = "HANGUL SYLLABLE "
)

// The marks that tell the kinds of name apart in packedNames.
const (
	markName     = '='
	markAlias    = '~'
	markSequence = '+'
)

type namedText struct {
	name, codes string // codes is hexadecimal, with commas between
	mark        byte
}

func (n namedText) runes() (rs []rune) {
	for field := range strings.SplitSeq(n.codes, ",") {
		code, _ := strconv.ParseInt(field, 16, 32)
		rs = append(rs, rune(code))
	}
	return rs
}

// names is unpacked on first use, since few programs need it.
var names struct {
	sortedOnce, byCodeOnce sync.Once

	sorted []namedText
	byCode map[rune]string
}

// loadNames unpacks entries made of: how much of the previous name is kept
// (as a byte above '#'), the rest of the name, a mark, the codes and '!'.
func loadNames() []namedText {
	names.sortedOnce.Do(func() {
		name := ""
		for packed := range strings.SplitSeq(strings.TrimSuffix(packedNames, "!"), "!") {
			at := 1 + strings.IndexAny(packed[1:], "=~+")
			name = name[:packed[0]-'#'] + packed[1:at]
			names.sorted = append(names.sorted, namedText{name, packed[at+1:], packed[at]})
		}
	})
	return names.sorted
}

// The short names of the parts of a Hangul syllable.
var (
	leadNames  = [leadCount]string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowelNames = [vowelCount]string{"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I"}
	trailNames = [trailCount]string{"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH", "M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H"}
)

func isIdeograph(r rune) bool {
	return slices.ContainsFunc(ideographs[:], func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

// Name returns the name of r, or "" if it has none.
func (db Database) Name(r rune) string {
	switch {
	case db.predates(r):
		return ""
	case isIdeograph(r):
		return fmt.Sprintf("%s%X", ideographPrefix, r)
	case isSyllable(r):
		lead, vowel, trail := splitSyllable(r)
		return hangulPrefix + leadNames[lead] + vowelNames[vowel] + trailNames[trail]
	}
	names.byCodeOnce.Do(func() {
		names.byCode = make(map[rune]string, len(loadNames()))
		for _, n := range loadNames() {
			if n.mark == markName {
				names.byCode[n.runes()[0]] = n.name
			}
		}
	})
	return names.byCode[r]
}

// Lookup returns the code point that the escape \N{name} stands for.
func Lookup(name string) (rune, bool) {
	text, mark := findName(name)
	r, _ := wtf8.DecodeRune(text)
	return r, mark == markName || mark == markAlias
}

// Lookup is unicodedata.lookup, which also knows named sequences.
func (db Database) Lookup(name string) (string, bool) {
	text, mark := findName(name)
	return text, mark == markName || mark != 0 && db == Current
}

// findName returns what name stands for and its mark, which is 0 for an unknown name.
func findName(name string) (string, byte) {
	if digits, ok := strings.CutPrefix(name, ideographPrefix); ok {
		code, err := strconv.ParseInt(digits, 16, 32)
		if err != nil || len(digits) > 5 || strings.Trim(digits, "0123456789ABCDEF") != "" || !isIdeograph(rune(code)) {
			return "", 0
		}
		return string(rune(code)), markName
	}
	if rest, ok := strings.CutPrefix(name, hangulPrefix); ok {
		lead, rest := cutLongest(rest, leadNames[:])
		vowel, rest := cutLongest(rest, vowelNames[:])
		trail, rest := cutLongest(rest, trailNames[:])
		if vowel < 0 || rest != "" {
			return "", 0
		}
		return string(joinSyllable(lead, vowel, trail)), markName
	}
	if !wtf8.IsASCII(name) {
		return "", 0
	}
	sorted := loadNames()
	i, ok := slices.BinarySearchFunc(sorted, strings.ToUpper(name), func(n namedText, name string) int {
		return strings.Compare(n.name, name)
	})
	if !ok {
		return "", 0
	}
	return string(sorted[i].runes()), sorted[i].mark
}

// cutLongest removes the longest of the prefixes from s, and returns its index or -1.
func cutLongest(s string, prefixes []string) (index rune, rest string) {
	index, rest = -1, s
	for i, prefix := range prefixes {
		if after, ok := strings.CutPrefix(s, prefix); ok && (index < 0 || len(after) < len(rest)) {
			index, rest = rune(i), after
		}
	}
	return index, rest
}
