package traceback

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// The parameters of the escape sequences that CPython uses.
const (
	red         = "31"
	boldRed     = "1;31"
	magenta     = "35"
	boldMagenta = "1;35"
)

// Colours reports whether to colour what goes to sys.stdout or sys.stderr, by CPython's rule.
func Colours(t *object.Thread, stream string) bool {
	getenv := func(name string) string {
		value, _ := t.Interp.Host.Getenv(name)
		return value
	}
	switch choice := getenv("PYTHON_COLORS"); {
	case choice == "0" || choice == "1":
		return choice == "1"
	case getenv("NO_COLOR") != "":
		return false
	case getenv("FORCE_COLOR") != "":
		return true
	case getenv("TERM") == "dumb":
		return false
	}
	answer, _ := t.CallMethod(t.Sys().GetStr(t.Intern(stream)).OrNone(), t.Intern("isatty")) // a failure is a no
	return answer == object.True
}

func (p *printer) paint(style, text string) string {
	if !p.colour || style == "" || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// paintMarked colours a line of source, or the marks themselves, by the marks under it.
func (p *printer) paintMarked(line, marks string) string {
	var painted strings.Builder
	for column := 0; line != "" && column < len(marks); {
		mark, size := marks[column], 0
		for size < len(line) && column < len(marks) && marks[column] == mark {
			r, n := wtf8.DecodeRune(line[size:])
			size, column = size+n, column+ucd.Columns(r)
		}
		painted.WriteString(p.paint(map[byte]string{'~': red, '^': boldRed}[mark], line[:size]))
		line = line[size:]
	}
	return painted.String() + line
}

// writeExcerpt writes lines of source, each of which may be followed by its marks.
func (p *printer) writeExcerpt(lines []string) {
	for i, line := range lines {
		for _, marks := range lines[i:min(i+2, len(lines))] {
			if p.colour && marks != "" && strings.Trim(marks, " ~^") == "" {
				line = p.paintMarked(line, marks)
				break
			}
		}
		p.write("    " + line + "\n")
	}
}
