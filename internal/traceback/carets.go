package traceback

import (
	"fmt"
	"strings"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// span is a range of bytes in an excerpt's text.
type span struct{ start, end int }

func (s span) holds(at int) bool { return s.start <= at && at < s.end }

// dedent takes away the indentation that all lines but empty ones share.
func dedent(lines []string) []string {
	margin, first := "", true
	for _, line := range lines {
		if line == "" {
			continue
		}
		if first {
			margin, first = line[:len(line)-len(strings.TrimLeft(line, " \t"))], false
		}
		for !strings.HasPrefix(line, margin) {
			margin = margin[:len(margin)-1]
		}
	}
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimPrefix(line, margin)
	}
	return trimmed
}

// excerpt shows the source that runs from a column of the first line to one of
// the last. Of many lines, only those around its ends and its focus are kept.
func excerpt(original []string, startColumn, endColumn int) (shown []string) {
	lines := dedent(original)
	removed, last := len(original[0])-len(lines[0]), len(lines)-1
	text := strings.Join(lines, "\n")
	whole := span{
		min(max(startColumn-removed, 0), len(lines[0])),
		len(text) - len(lines[last]) + min(max(endColumn-removed, 0), len(lines[last])),
	}
	whole.end = max(whole.start, whole.end)
	focus, focused := findFocus(text, whole)
	marked := !isPlainCall(text, whole) && (focused || strings.TrimSpace(text[:whole.start]) != "" || whole.end < len(text))
	kept := make([]bool, len(lines))
	kept[0], kept[last] = true, true
	if focused {
		for _, at := range [...]int{focus.start, focus.end} {
			row := strings.Count(text[:at], "\n")
			kept[max(row-1, 0)], kept[row], kept[min(row+1, last)] = true, true, true
		}
	} else {
		focus = whole
	}
	offset, skipped := 0, 0
	for i, line := range lines {
		if kept[i] || kept[i-1] && kept[i+1] {
			if skipped > 0 {
				shown = append(shown, fmt.Sprintf("...<%d lines>...", skipped))
			}
			if shown, skipped = append(shown, line), 0; marked {
				shown = append(shown, underline(line, offset, whole, focus))
			}
		} else {
			skipped++
		}
		offset += len(line) + 1
	}
	return dedent(shown)
}

// underline returns the marks for a line that starts at that offset of the text.
func underline(line string, offset int, whole, focus span) string {
	var marks []byte
	indent := len(line) - len(strings.TrimLeftFunc(line, ucd.IsSpace))
	for i := 0; i < len(line) && offset+i < whole.end; {
		r, size := wtf8.DecodeRune(line[i:])
		mark := byte('~')
		if i < indent || offset+i < whole.start {
			mark = ' '
		} else if focus.holds(offset + i) {
			mark = '^'
		}
		if marks = append(marks, mark); ucd.Columns(r) == 2 {
			marks = append(marks, mark)
		}
		i += size
	}
	return string(marks)
}
