// Package suggest picks the name that a user probably meant, by the measure that
// CPython uses for "Did you mean".
package suggest

import (
	"slices"
	"strings"
)

// The costs of an edit, and the sizes past which nothing is suggested.
const (
	moveCost      = 2
	caseCost      = 1
	maxCandidates = 750
	maxLength     = 40
)

// Closest returns the candidate that is nearest to name, or "" if none is near.
// Of equals the first wins.
func Closest(name string, candidates []string) string {
	if len(candidates) >= maxCandidates {
		return ""
	}
	best, bestCost := "", 1<<30
	for _, candidate := range candidates {
		// No more than a third of the characters may need to change.
		limit := min((len(name)+len(candidate)+3)*moveCost/6, bestCost-1)
		if cost := distance(name, candidate); candidate != name && cost <= limit {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// Typed is Closest for a word of a command line. It also knows a word that was
// cut short or drawn out, or whose letters are out of order or lack their dashes.
func Typed(word string, candidates []string) string {
	given := strings.TrimLeft(word, "-")
	for _, candidate := range candidates {
		name := strings.TrimLeft(candidate, "-")
		if slices.Equal(slices.Sorted(slices.Values([]byte(given))), slices.Sorted(slices.Values([]byte(name)))) ||
			len(given) >= 3 && (strings.HasPrefix(name, given) || strings.HasPrefix(given, name)) {
			return candidate
		}
	}
	return Closest(word, candidates)
}

// distance is the Levenshtein distance in which a change of case costs half.
func distance(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if a == "" || b == "" {
		return (len(a) + len(b)) * moveCost
	}
	if len(a) > maxLength || len(b) > maxLength {
		return 1 << 30
	}
	var row [maxLength + 1]int
	for j := range len(b) + 1 {
		row[j] = j * moveCost
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] += moveCost
		for j := range len(b) {
			diagonal, row[j+1] = row[j+1], min(diagonal+substitution(a[i], b[j]), row[j]+moveCost, row[j+1]+moveCost)
		}
	}
	return row[len(b)]
}

func substitution(x, y byte) int {
	switch lower := x | 0x20; {
	case x == y:
		return 0
	case lower == y|0x20 && 'a' <= lower && lower <= 'z':
		return caseCost
	}
	return moveCost
}
