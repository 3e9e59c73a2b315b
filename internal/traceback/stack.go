package traceback

import (
	"fmt"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/ucd"
)

// maxRepeats is how often the same line of the same function is shown in a row.
const maxRepeats = 3

// registry holds the source that is in no file, by the name that its code goes under.
type registry map[string]string

// RegisterSource lets tracebacks show lines of source that is in no file.
func RegisterSource(t *object.Thread, filename, source string) {
	r := object.State[registry](t)
	if *r == nil {
		*r = registry{}
	}
	(*r)[filename] = source
}

// limit returns sys.tracebacklimit.
func (p *printer) limit() int {
	if v := p.t.Sys().GetStr(p.t.Intern("tracebacklimit")); v.IsInt() {
		return max(int(v.Int()), 0)
	}
	return math.MaxInt
}

// place is what makes two entries of a traceback repeats of each other.
type place struct {
	file, function string
	line           int
}

// stack prints the entries of a traceback.
func (p *printer) stack(tb *object.Traceback, withCarets bool) {
	var entries []*object.Traceback
	for ; tb != nil; tb = tb.Next {
		entries = append(entries, tb)
	}
	var last place
	count := 0
	endRun := func() {
		if hidden := count - maxRepeats; hidden > 0 {
			p.write(fmt.Sprintf("  [Previous line repeated %d more time%s]\n", hidden, object.Plural(hidden)))
		}
	}
	for _, tb := range entries[max(len(entries)-p.limit(), 0):] {
		code, at := tb.Frame.Code.Data, bytecode.NoPosition
		if tb.Offset >= 0 {
			at = code.PositionAt(tb.Offset)
		}
		if at.Line < 0 {
			at.Line = int32(tb.LineNumber())
		}
		if here := (place{code.Filename, code.Name, int(at.Line)}); here != last {
			endRun()
			last, count = here, 0
		}
		if count++; count <= maxRepeats {
			if !withCarets {
				at.Col = -1
			}
			p.entry(tb.Frame, at)
		}
	}
	endRun()
}

func (p *printer) entry(f *object.Frame, at bytecode.Position) {
	code, number := f.Code.Data, "None"
	if at.Line >= 0 {
		number = fmt.Sprint(at.Line)
	}
	var lines []string
	if source := p.source(f); at.Line >= 1 && int(at.Line) <= len(source) {
		lines = source[at.Line-1 : min(int(max(at.EndLine, at.Line)), len(source))]
	}
	p.place(code.Filename, number, code.Name, lines, int(at.Col), int(at.EndCol))
}

// place prints where a call stands, and its lines of source. A column is -1 if it is not known.
func (p *printer) place(file, number, function string, lines []string, start, end int) {
	if strings.HasPrefix(file, "<stdin>-") {
		file = "<stdin>"
	}
	p.write(fmt.Sprintf("  File %s, line %s, in %s\n", p.paint(magenta, `"`+file+`"`), p.paint(magenta, number), p.paint(magenta, function)))
	switch {
	case len(lines) == 0 || strings.TrimSpace(lines[0]) == "":
	case start < 0 || end < 0:
		p.write("    " + strings.TrimSpace(lines[0]) + "\n")
	default:
		p.writeExcerpt(excerpt(lines, start, end))
	}
}

// source returns the lines of a frame's file, without the space at their ends.
func (p *printer) source(f *object.Frame) []string {
	name, text := f.Code.Data.Filename, f.Code.Data.Source
	key := [2]string{name, text}
	lines, known := p.sources[key]
	if !known {
		if text == "" {
			text = p.read(name, f.Func.Globals)
		}
		for _, line := range syntax.Lines(text) {
			lines = append(lines, strings.TrimRightFunc(line, ucd.IsSpace))
		}
		p.sources[key] = lines
	}
	return lines
}

// Registered returns the source that RegisterSource was given for a name, or "".
func Registered(t *object.Thread, filename string) string {
	return (*object.State[registry](t))[filename]
}

// SourceLine returns a line of a source file without the space around it, or "".
func SourceLine(t *object.Thread, filename string, number int) string {
	for line := range strings.Lines(newPrinter(t).read(filename, t.NewDict())) {
		if number--; number == 0 {
			return strings.TrimFunc(line, ucd.IsSpace)
		}
	}
	return ""
}

// read returns the text of a source file, or "".
func (p *printer) read(name string, globals *object.Dict) string {
	t := p.t
	if text, ok := (*object.State[registry](t))[name]; ok {
		return text
	}
	// Programs put the source of the code that they generate in linecache.
	if cache := t.Interp.Modules.GetStr(t.Intern("linecache")); !cache.IsNil() {
		lines, err := t.CallMethod(cache, t.Intern("getlines"), t.NewStr(name).Value(), globals.Value())
		if err == nil {
			if text, err := object.EmptyStr.Join(t, lines); err == nil {
				return text.String()
			}
		}
	}
	path, err := t.EncodeFS(t.NewStr(name))
	if err != nil || strings.HasPrefix(name, "<") && strings.HasSuffix(name, ">") {
		return ""
	}
	data, err := host.ReadFile(t.Interp.Host, path)
	if err != nil {
		return ""
	}
	text, _ := syntax.Decode(data, name) // what cannot be decoded is not shown
	return strings.ToValidUTF8(text, "\uFFFD")
}
