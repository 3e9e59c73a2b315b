package strops

import (
	"math"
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
	for at := Index(s, sub); at >= 0; at = Index(s, sub) {
		n, s = n+1, s[at+len(sub):]
	}
	return n
}

// Replace replaces the first n occurrences of old, where n is at most Count(s, old).
func (k Kind) Replace(s, old, with string, n int) string {
	return wtf8.Seal(k.AppendReplaced(make([]byte, 0, len(s)+n*(len(with)-len(old))), s, old, with, n))
}

// AppendReplaced appends what Replace returns.
func (k Kind) AppendReplaced(out []byte, s, old, with string, n int) []byte {
	for i := range n {
		at := 0
		if old != "" {
			at = Index(s, old)
		} else if i > 0 {
			_, at = k.first(s)
		}
		out, s = append(append(out, s[:at]...), with...), s[at+len(old):]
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
	start, total := len(out), n*len(s)
	for out = append(out, s...); len(out)-start < total; {
		done := len(out) - start
		out = append(out, out[start:start+min(done, total-done)]...)
	}
	return out
}

// ZeroFill inserts gap zeros after the sign of s, if it has one.
func ZeroFill(s string, gap int) string {
	out := make([]byte, 0, len(s)+gap)
	if s != "" && (s[0] == '+' || s[0] == '-') {
		out, s = append(out, s[0]), s[1:]
	}
	return wtf8.Seal(AppendPadded(out, s, "0", gap, 0))
}

// eachTab calls visit with each stretch of s before a tab, and the spaces that the tab stands for.
func (k Kind) eachTab(s string, tabSize int, visit func(before string, spaces int)) {
	for {
		before, after, found := strings.Cut(s, "\t")
		spaces := 0
		if found && tabSize > 0 {
			// The stretch starts at a tab stop, unless a line starts within it.
			start := len(before)
			for start > 0 && before[start-1] != '\n' && before[start-1] != '\r' {
				start--
			}
			spaces = tabSize - k.Len(before[start:])%tabSize
		}
		if visit(before, spaces); !found {
			return
		}
		s = after
	}
}

// ExpandedSize returns the size of ExpandTabs(s, tabSize), or math.MaxInt if that overflows.
func (k Kind) ExpandedSize(s string, tabSize int) (size int) {
	k.eachTab(s, tabSize, func(before string, spaces int) {
		if size += len(before) + spaces; size < 0 {
			size = math.MaxInt
		}
	})
	return size
}

// ExpandTabs replaces each tab by the spaces up to the next tab stop.
func (k Kind) ExpandTabs(s string, tabSize int) string {
	out := make([]byte, 0, len(s))
	k.eachTab(s, tabSize, func(before string, spaces int) { out = AppendPadded(out, before, " ", 0, spaces) })
	return wtf8.Seal(out)
}
