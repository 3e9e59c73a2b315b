package syntax

import (
	"strings"

	"github.com/pitu/pitu/internal/wtf8"
)

// Layout finds the lines and columns of a text's tokens, as tokenize gives them.
type Layout struct {
	text   string
	starts []int // the offset of each line, and then the text's length

	// The last position counted, so that a long line takes linear time.
	offset, column int
}

// NewLayout returns the layout of a text.
func NewLayout(text string) *Layout {
	l := &Layout{text: text, starts: []int{0}}
	for line := range strings.Lines(text) {
		l.starts = append(l.starts, l.starts[len(l.starts)-1]+len(line))
	}
	return l
}

// lineStart returns the offset of a line, which may lie past the last.
func (l *Layout) lineStart(line int32) int { return l.starts[min(int(line), len(l.starts))-1] }

// Text returns a token's text.
func (l *Layout) Text(tok Token) string { return l.text[tok.Start:tok.End] }

// Lines returns the lines that a token is on.
func (l *Layout) Lines(tok Token) string {
	return l.text[l.lineStart(tok.Line):l.lineStart(tok.EndLine+1)]
}

// Column turns a column that counts bytes into one that counts characters.
func (l *Layout) Column(line, col int32) int {
	start := l.lineStart(line)
	offset := start + int(col)
	if l.offset <= start || l.offset > offset {
		l.offset, l.column = start, 0
	}
	end := min(offset, len(l.text))
	l.offset, l.column = end, l.column+wtf8.Count(l.text[l.offset:end])
	return l.column + offset - end
}
