package editor

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/pitu/pitu/internal/ucd"
)

// screen remembers where the last drawing left the cursor.
type screen struct {
	top       int // the first row that shows, of an entry taller than the terminal
	cursorRow int // counted from that one
}

// write ignores a failure, because the next read of that terminal fails too.
func (n *entry) write(text string) { _, _ = io.WriteString(n.Terminal, text) }

// open starts on a fresh row: a row's worth of spaces wraps only if output has
// left the cursor in the middle of one. It also asks for pastes to be marked.
func (n *entry) open() {
	columns, _ := n.Terminal.Size()
	n.screen = screen{}
	n.write(strings.Repeat(" ", columns) + "\r\x1b[?2004h")
}

// close leaves the whole entry on the screen, and the cursor under it.
func (n *entry) close() {
	n.search, n.choices = nil, nil
	p := n.layOut()
	if last := len(p.rows) - 1; last > 0 && strings.HasSuffix(n.text, "\n") {
		p.rows = p.rows[:last]
	}
	n.write(n.rewind() + strings.Join(p.rows, "\x1b[K\r\n") + "\x1b[J\r\n\x1b[?2004l")
}

func (n *entry) wipe() {
	n.write("\x1b[H\x1b[2J")
	n.cursorRow = 0
}

func (n *entry) rewind() string { return "\r" + cursorMove(n.cursorRow, 'A') }

func cursorMove(count int, direction byte) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", count, direction)
}

// draw shows the entry, or as much around the cursor as fits.
func (n *entry) draw() {
	_, height := n.Terminal.Size()
	p := n.layOut()
	n.top = max(min(n.top, p.cursorRow, len(p.rows)-height), p.cursorRow-height+1, 0)
	rows := p.rows[n.top:min(n.top+height, len(p.rows))]
	rows = append(rows, inColumns(n.choices, p.width, height-len(rows))...)
	text := n.rewind() + strings.Join(rows, "\x1b[K\r\n") + "\x1b[J\r"
	n.cursorRow = p.cursorRow - n.top
	n.write(text + cursorMove(len(rows)-1-n.cursorRow, 'A') + cursorMove(p.cursorColumn, 'C'))
}

// page is an entry cut into rows. The last column stays empty, since terminals
// differ in where the cursor is after they have filled it.
type page struct {
	width                   int
	rows                    []string
	cursorRow, cursorColumn int

	row    strings.Builder
	column int
	style  string
}

func (n *entry) layOut() *page {
	columns, _ := n.Terminal.Size()
	p, prompts := &page{width: max(columns-1, 2)}, n.prompts
	if n.search != nil {
		prompts[0] = n.search.prompt()
	} else if n.literal {
		prompts = [2]string{"(paste) ", "(paste) "}
	}
	p.prompt(prompts[0])
	spans := n.Language.Paint(n.text)
	for at, r := range n.text + "\n" {
		for len(spans) > 0 && spans[0].End <= at {
			spans = spans[1:]
		}
		if len(spans) > 0 && spans[0].Start <= at {
			p.setStyle(spans[0].Style)
		} else {
			p.setStyle("")
		}
		shown := visible(r)
		if p.makeRoom(max(width(shown), 1)); at == n.at {
			p.cursorRow, p.cursorColumn = len(p.rows), p.column
		}
		if r != '\n' {
			p.put(shown)
			continue
		}
		p.setStyle("")
		if p.endRow(); at < len(n.text) {
			p.prompt(prompts[1])
		}
	}
	return p
}

// prompt puts text that may have colours and line ends of its own.
func (p *page) prompt(text string) {
	var sequence []byte
	for _, r := range text {
		switch {
		case r == escape || sequence != nil:
			if sequence = append(sequence, string(r)...); isWhole(sequence) {
				p.row.Write(sequence)
				sequence = nil
			}
		case r == '\n':
			p.endRow()
		case r >= ' ':
			p.makeRoom(width(string(r)))
			p.put(string(r))
		}
	}
}

func (p *page) makeRoom(cells int) {
	if p.column+cells > p.width {
		style := p.style
		p.setStyle("")
		p.endRow()
		p.setStyle(style)
	}
}

func (p *page) put(text string) {
	p.row.WriteString(text)
	p.column += width(text)
}

func (p *page) setStyle(style string) {
	if style != p.style {
		p.style = style
		p.row.WriteString("\x1b[0;" + style + "m")
	}
}

func (p *page) endRow() {
	p.rows, p.column = append(p.rows, p.row.String()), 0
	p.row.Reset()
}

// visible keeps a pasted control character from acting on the terminal.
func visible(r rune) string {
	switch {
	case r == '\t':
		return strings.Repeat(" ", indentWidth)
	case r == '\n':
		return ""
	case unicode.IsControl(r):
		return fmt.Sprintf(`\x%02x`, r)
	}
	return string(r)
}

func width(text string) (cells int) {
	for _, r := range text {
		if r < unicode.MaxASCII {
			cells++
		} else if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			cells += ucd.Columns(r)
		}
	}
	return cells
}

// inColumns lays words out in a table of at most that width and height.
func inColumns(words []string, across, down int) []string {
	cell := 0
	for _, word := range words {
		cell = max(cell, width(word)+2)
	}
	if cell == 0 || cell > across || down < 1 {
		return nil
	}
	perRow, rest := across/cell, 0
	if len(words) > perRow*down {
		words, rest = words[:perRow*(down-1)], len(words)-perRow*(down-1)
	}
	rows := make([]string, (len(words)+perRow-1)/perRow)
	for i, word := range words {
		rows[i%len(rows)] += word + strings.Repeat(" ", cell-width(word))
	}
	if rest > 0 {
		rows = append(rows, fmt.Sprintf("%d more", rest))
	}
	return rows
}
