package dis

import (
	"io"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ucd"
)

// maxColumn is the width at which a column is cut, so that one long constant
// does not push the next version off the screen.
const maxColumn = 72

// A paragraph is the rows from one line number of a listing to the next.
type paragraph struct {
	line int32
	rows []string
}

// exceptionTableLine sorts the exception table after every line.
const exceptionTableLine = math.MaxInt32

// PrintSideBySide writes one program as several versions compiled it, a column
// for each: files[i] holds the units of versions[i]. Code objects are matched by
// name and first line, and their rows are aligned by source line.
func PrintSideBySide(w io.Writer, versions []bytecode.Version, files [][]Unit, o Options) error {
	p := printer{Options: o, w: w}
	for i, match := range matchUnits(files) {
		if i > 0 {
			p.line("")
		}
		columns := make([][]paragraph, len(files))
		name := ""
		for j, u := range match {
			title := paragraph{line: -1, rows: []string{"Python " + versions[j].String()}}
			if u.Code == nil {
				title.rows[0] += ": no such code object"
			} else {
				name = u.QualName
			}
			columns[j] = appendParagraphs([]paragraph{title}, u.Code, o.Offsets)
		}
		p.painted(bold, "Disassembly of "+Printable(name)+":")
		p.line("")
		p.columns(columns)
	}
	return p.flush()
}

// matchUnits returns, for each code object of any file, its unit in each file.
func matchUnits(files [][]Unit) (matches [][]Unit) {
	type key struct {
		name             string
		line, occurrence int
	}
	index := map[key]int{}
	for j, units := range files {
		seen := map[key]int{}
		for _, u := range units {
			k := key{name: u.Code.Name}
			if u.Depth > 0 { // a module's first line differs between versions
				k.line = u.Code.FirstLine
			}
			seen[k]++
			k.occurrence = seen[k]
			if _, ok := index[k]; !ok {
				index[k] = len(matches)
				matches = append(matches, make([]Unit, len(files)))
			}
			matches[index[k]][j] = u
		}
	}
	return matches
}

func appendParagraphs(paragraphs []paragraph, code *bytecode.Code, offsets bool) []paragraph {
	if code == nil {
		return paragraphs
	}
	rows := Disassemble(code).Rows
	for i, text := range Lines(code, offsets) {
		switch {
		case i == len(rows):
			paragraphs = append(paragraphs, paragraph{line: exceptionTableLine})
		case i == 0 || i < len(rows) && rows[i].StartsLine:
			paragraphs = append(paragraphs, paragraph{line: rows[i].Position.Line})
		}
		last := &paragraphs[len(paragraphs)-1]
		last.rows = append(last.rows, text)
	}
	return paragraphs
}

// columns merges the columns, taking at each step the paragraphs with the lowest line.
func (p *printer) columns(columns [][]paragraph) {
	widths := make([]int, len(columns))
	for j, column := range columns {
		for _, para := range column {
			for _, row := range para.rows {
				_, width := clip(row, maxColumn)
				widths[j] = max(widths[j], width)
			}
		}
	}
	for {
		line, more := int32(exceptionTableLine), false
		for _, column := range columns {
			if len(column) > 0 {
				line, more = min(line, column[0].line), true
			}
		}
		if !more {
			return
		}
		cells := make([][]string, len(columns))
		for j, column := range columns {
			if len(column) > 0 && column[0].line == line {
				cells[j], columns[j] = column[0].rows, column[1:]
			}
		}
		p.sourceLine(int(line))
		p.band(cells, widths)
	}
}

func (p *printer) band(cells [][]string, widths []int) {
	height := 0
	for _, rows := range cells {
		height = max(height, len(rows))
	}
	for i := range height {
		var text strings.Builder
		for j, rows := range cells {
			row := ""
			if i < len(rows) {
				row = rows[i]
			}
			if j < len(cells)-1 {
				clipped, width := clip(row, maxColumn)
				row = clipped + strings.Repeat(" ", widths[j]-width) + " | "
			}
			text.WriteString(row)
		}
		p.line(strings.TrimRight(text.String(), " "))
	}
}

// clip cuts s to fit in limit columns of a terminal, and returns its width.
func clip(s string, limit int) (string, int) {
	width := 0
	for i, r := range s {
		if width+ucd.Columns(r) >= limit {
			return s[:i] + "…", width + 1
		}
		width += ucd.Columns(r)
	}
	return s, width
}
