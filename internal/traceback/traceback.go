// Package traceback prints exceptions as CPython's traceback module does: with
// source lines, carets, chains, groups, notes and suggestions. It needs no Lib.
package traceback

import (
	"fmt"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// How much of an exception group is shown.
const (
	maxGroupWidth = 15
	maxGroupDepth = 10
)

// printer gathers a report. Within an exception group each line has a margin.
type printer struct {
	t                  *object.Thread
	out                strings.Builder
	depth              int // of groups
	colour             bool
	full               bool // a limit has cut the report short
	halted             bool // the run was over before the report began
	unended            bool // the innermost group still needs its closing rule
	seen               map[report]bool
	maxWidth, maxDepth int                    // how much of a group is shown
	ends               []int                  // of the pieces in out
	sources            map[[2]string][]string // by file name and attached source
}

func newPrinter(t *object.Thread) *printer {
	return &printer{t: t, halted: t.Halted() != nil, seen: map[report]bool{}, maxWidth: maxGroupWidth, maxDepth: maxGroupDepth, sources: map[[2]string][]string{}}
}

// Format returns the report of an uncaught exception.
func Format(t *object.Thread, e *object.Exception) string {
	p := newPrinter(t)
	p.chain(live{e})
	return p.out.String()
}

// FormatStop returns the report of a run that reached a limit. While that run is
// still halted, no Python code has a say in it.
func FormatStop(t *object.Thread, stop *object.Stop) string {
	p := newPrinter(t)
	if stop.Where != nil {
		p.write("Traceback (most recent call last):\n")
		p.stack(stop.Where, false)
	}
	return p.out.String() + stop.Error() + "\n"
}

// ClassName returns the name by which a report calls e's class.
func ClassName(t *object.Thread, e *object.Exception) string {
	return newPrinter(t).className(e.Type())
}

// Print writes Format's report to sys.stderr. It is what sys.excepthook does.
func Print(t *object.Thread, v, tb object.Value) error {
	e, ok := object.AsException(v)
	if !ok {
		return t.WriteStderr("TypeError: print_exception(): Exception expected for value, " + v.TypeName() + " found\n")
	}
	if given, ok := object.As[object.Traceback](tb.OrNone(), object.TracebackType); ok && e.Traceback == nil {
		e.Traceback = given
	}
	p := newPrinter(t)
	p.colour = Colours(t, "stderr")
	p.chain(live{e})
	return t.WriteStderr(p.out.String())
}

// PrintUnraisable is what sys.unraisablehook does.
func PrintUnraisable(t *object.Thread, args object.Value) error {
	if args.Type() != t.UnraisableArgsType() {
		return t.Raise(object.TypeError, "sys.unraisablehook argument type must be UnraisableHookArgs")
	}
	p, fields := newPrinter(t), object.Cast[object.Tuple](args).Items
	switch message, subject := fields[3], fields[4]; {
	case !subject.IsNone() && message.IsNone():
		p.write("Exception ignored in: " + p.text(t.Repr, subject, "<object repr() failed>") + "\n")
	case !subject.IsNone():
		p.write(p.str(message) + ": " + p.text(t.Repr, subject, "<object repr() failed>") + "\n")
	case !message.IsNone():
		p.write(p.str(message) + ":\n")
	}
	if tb, ok := object.As[object.Traceback](fields[2], object.TracebackType); ok {
		p.write("Traceback (most recent call last):\n")
		p.stack(tb, false)
	}
	if class, ok := object.AsType(fields[0]); ok {
		if p.write(p.className(class)); !fields[1].IsNone() {
			p.write(": " + p.text(t.Str, fields[1], "<exception str() failed>"))
		}
		p.write("\n")
	}
	return t.WriteStderr(p.out.String())
}

func (p *printer) write(text string) { p.writeWithMargin('|', text) }

func (p *printer) writeWithMargin(margin byte, text string) {
	// Groups that hold each other many times over make a report of any size.
	if !p.halted && !p.full {
		p.full = p.out.Len()+len(text) > p.t.Interp.MaxRequest/16 || p.t.CheckLimits() != nil
	}
	if p.full {
		return
	}
	for line := range strings.Lines(text) {
		if p.depth > 0 {
			fmt.Fprintf(&p.out, "%s%c ", p.indent(), margin)
		}
		p.out.WriteString(line)
	}
	p.endPiece()
}

func (p *printer) endPiece() { p.ends = append(p.ends, p.out.Len()) }

func (p *printer) indent() string { return strings.Repeat("  ", p.depth) }

// text applies str or repr. A report must get out whatever they raise.
func (p *printer) text(convert func(object.Value) (*object.Str, error), v object.Value, onFailure string) string {
	s, err := convert(v)
	if err != nil {
		return onFailure
	}
	return s.String()
}

func (p *printer) str(v object.Value) string { return p.text(p.t.Str, v, "<str() failed>") }

// attr returns an attribute, or None if that fails.
func (p *printer) attr(v object.Value, name string) object.Value {
	x, err := p.t.FindAttr(v, p.t.Intern(name))
	if err != nil {
		return object.None
	}
	return x.OrNone()
}

func (p *printer) className(class *object.Type) string {
	switch module := p.t.TypeModule(class); module {
	case "__main__", "builtins":
		return class.QualName()
	case "":
		return "<unknown>." + class.QualName()
	default:
		return module + "." + class.QualName()
	}
}

// summary prints an exception's class, message and notes.
func (p *printer) summary(e *object.Exception) {
	name := p.paint(boldMagenta, p.className(e.Type()))
	if e.Value().IsInstance(object.SyntaxError) {
		p.write(name + ": " + p.paint(magenta, p.syntaxError(e.Value())) + "\n")
	} else if message := p.text(p.t.Str, e.Value(), "<exception str() failed>") + p.suggestion(e, e.Traceback); message != "" {
		p.write(name + ": " + p.paint(magenta, message) + "\n")
	} else {
		p.write(name + "\n")
	}
	notes := p.attr(e.Value(), "__notes__")
	if kind := notes.Shape().Kind; kind != object.KindStr && kind != object.KindBytes && p.t.IsSequence(notes) {
		_ = p.t.Iterate(notes, func(note object.Value) error { // the notes before a failure are still worth showing
			p.write(p.text(p.t.Str, note, "<note str() failed>") + "\n")
			return nil
		})
	} else if !notes.IsNone() {
		p.write(p.text(p.t.Repr, notes, "<__notes__ repr() failed>") + "\n")
	}
}

// syntaxError prints where the fault is, and returns its message.
func (p *printer) syntaxError(e object.Value) string {
	message := "<no detail available>"
	if v := p.attr(e, "msg"); !v.IsNone() && p.str(v) != "" {
		message = p.str(v)
	}
	file, line := p.attr(e, "filename"), p.attr(e, "lineno")
	if !line.IsNone() {
		name := p.str(file)
		if file.IsNone() || name == "" {
			name = "<string>"
		}
		p.write(fmt.Sprintf("  File %s, line %s\n", p.paint(magenta, `"`+name+`"`), p.paint(magenta, p.str(line))))
	} else if !file.IsNone() {
		message += " (" + p.str(file) + ")"
	}
	text, ok := object.AsStr(p.attr(e, "text"))
	if !ok {
		return message
	}
	whole := wtf8.Runes(strings.TrimRight(text.String(), "\n"))
	shown := wtf8.Runes(strings.TrimLeft(wtf8.FromRunes(whole), " \n\f"))
	offset, endOffset := p.attr(e, "offset"), p.attr(e, "end_offset")
	source, marks := wtf8.FromRunes(shown), ""
	defer func() {
		p.write("    " + source + "\n")
		p.write(marks)
	}()
	if !offset.IsInt() {
		return message
	}
	start, end := int(offset.Int()), len(whole)+1
	if p.str(line) == p.str(p.attr(e, "end_lineno")) {
		if end = start; endOffset.IsInt() && endOffset.Int() != 0 {
			end = int(endOffset.Int())
		}
	}
	for _, at := range []*int{&start, &end} {
		if *at > text.Len() {
			*at = len(whole) + 1
		}
	}
	if column := start - 1 - (len(whole) - len(shown)); column >= 0 {
		blank := strings.Map(func(r rune) rune {
			if ucd.IsSpace(r) {
				return r
			}
			return ' '
		}, string(shown[:min(column, len(shown))]))
		width := max(end, start+1) - start
		from, to := min(column, len(shown)), min(column+width, len(shown))
		source = wtf8.FromRunes(shown[:from]) + p.paint(boldRed, wtf8.FromRunes(shown[from:to])) + wtf8.FromRunes(shown[to:])
		marks = "    " + blank + p.paint(boldRed, strings.Repeat("^", width)) + "\n"
	}
	return message
}
