package dis

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
)

// Options says what to add to the listing that dis prints.
type Options struct {
	Offsets bool     // show offsets in 3.13 and later, which hide them
	Colour  bool     // use a terminal's colours
	Source  []string // the source file's lines, to put above their instructions
}

// Print writes the listings of units as their version's dis does. 2.7 and 3.6,
// whose dis shows no nested code, get the headings of 3.7.
func Print(w io.Writer, units []Unit, o Options) error {
	p := printer{Options: o, w: w}
	for i, u := range units {
		if i > 0 {
			p.line("")
			p.painted(bold, "Disassembly of "+Repr(u.Code.Version, u.Code)+":")
			p.line("")
		}
		p.listing(u.Code)
	}
	return p.flush()
}

// A printer gathers text and writes it in large pieces. It keeps the first error.
type printer struct {
	Options
	Listing
	w    io.Writer
	text []byte
	err  error
	xdis bool

	lineWidth, labelWidth, offsetWidth int
}

// The widths of the columns that are the same in all versions.
const (
	opWidth  = 20
	argWidth = 5
)

// Terminal styles.
const (
	bold   = "\x1b[1m"
	faint  = "\x1b[2m"
	red    = "\x1b[31m"
	green  = "\x1b[32m"
	yellow = "\x1b[33m"
	cyan   = "\x1b[36m"
	plain  = "\x1b[0m"
)

const flushSize = 32 << 10

func (p *printer) flush() error {
	if p.err == nil {
		_, p.err = p.w.Write(p.text)
	}
	p.text = p.text[:0]
	return p.err
}

func (p *printer) add(s string) { p.text = append(p.text, s...) }

// line adds s and ends the line.
func (p *printer) line(s string) {
	p.text = append(append(p.text, s...), '\n')
	if len(p.text) >= flushSize {
		_ = p.flush() // the last flush reports it
	}
}

func (p *printer) linef(format string, args ...any) { p.line(fmt.Sprintf(format, args...)) }

func (p *printer) style(style string) {
	if p.Colour {
		p.add(style)
	}
}

func (p *printer) painted(style, s string) {
	p.style(style)
	p.add(s)
	p.style(plain)
}

func (p *printer) spaces(n int) {
	const blanks = "                                "
	for ; n > 0; n -= len(blanks) {
		p.add(blanks[:min(n, len(blanks))])
	}
}

// number adds n, set to the right in a column.
func (p *printer) number(n, width int) {
	p.spaces(width - digits(n))
	p.text = strconv.AppendInt(p.text, int64(n), 10)
}

func digits(n int) int {
	count := 1
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}

func (p *printer) listing(code *bytecode.Code) {
	if p.err != nil {
		return
	}
	p.begin(code)
	for i := range p.Rows {
		r := &p.Rows[i]
		if r.StartsLine && r.Offset > 0 && p.lineWidth > 0 {
			p.line("")
		}
		if r.StartsLine {
			p.sourceLine(int(r.Position.Line))
		}
		p.row(r)
	}
	p.exceptionTable()
}

// begin disassembles code and sizes the columns.
func (p *printer) begin(code *bytecode.Code) {
	p.reset(code)
	v := code.Version
	p.lineWidth, p.offsetWidth = max(3, digits(int(p.maxLine))), max(4, digits(len(code.Code)-2))
	p.labelWidth = 4 + digits(len(p.labels))
	switch {
	case v < bytecode.V37 || p.xdis:
		p.lineWidth, p.offsetWidth = 3, 4
	case p.maxLine < 0, p.maxLine == 0 && v >= bytecode.V313:
		p.lineWidth = 0
	case p.lineless:
		p.lineWidth = max(p.lineWidth, 4)
	}
}

func (p *printer) sourceLine(line int) {
	if line >= 1 && line <= len(p.Source) {
		p.painted(faint, "# "+Printable(strings.ReplaceAll(p.Source[line-1], "\t", "    ")))
		p.line("")
	}
}

func (p *printer) row(r *Row) {
	v := p.Code.Version
	p.lineColumn(r)
	if v >= bytecode.V313 && !p.xdis {
		p.labelColumns(r)
	} else {
		p.offsetColumns(r)
	}
	name := r.OpName()
	p.painted(cyan, name)
	if r.HasArg || v == bytecode.V27 && !p.xdis { // 2.7 keeps the trailing blanks
		p.spaces(opWidth - len(name))
	}
	switch {
	case !r.HasArg:
	case p.xdis:
		p.xdisArgument(r)
	default:
		width := argWidth
		if v >= bytecode.V313 {
			width -= max(len(name)-opWidth, 0)
		}
		p.add(" ")
		p.number(r.Arg, width)
		p.bracketed(r.ArgRepr)
		if v == bytecode.V27 && r.Op == bytecode.IMPORT_NAME && r.ArgRepr == "" && r.Problem == "" {
			p.add(" ()") // the empty name of "from . import x"
		}
	}
	if r.Problem != "" {
		p.painted(red, "  <bad: "+r.Problem+">")
	}
	p.line("")
}

func (p *printer) bracketed(s string) {
	if s != "" {
		p.add(" (")
		p.painted(green, s)
		p.add(")")
	}
}

func (p *printer) lineColumn(r *Row) {
	if p.lineWidth == 0 {
		return
	}
	after := " "
	if p.xdis {
		after = ": "
	}
	if !r.StartsLine {
		p.spaces(p.lineWidth + len(after))
		return
	}
	p.style(bold)
	if r.Position.Line < 0 {
		p.spaces(p.lineWidth - 2)
		p.add("--")
	} else {
		p.number(int(r.Position.Line), p.lineWidth)
	}
	p.style(plain)
	p.add(after)
}

// arrowWidth is the room that dis leaves for "--> " at the current instruction.
const arrowWidth = 4

func (p *printer) labelColumns(r *Row) {
	if r.Label == 0 {
		p.spaces(p.labelWidth)
	} else {
		label := "L" + strconv.Itoa(r.Label) + ":"
		p.spaces(p.labelWidth - len(label))
		p.painted(yellow, label)
	}
	if p.Offsets {
		p.add(" ")
		p.number(r.Offset, p.offsetWidth)
		p.add("  ")
	}
	p.spaces(1 + arrowWidth)
}

func (p *printer) offsetColumns(r *Row) {
	p.spaces(arrowWidth)
	if r.Label == 0 {
		p.add("   ")
	} else {
		p.painted(yellow, ">> ")
	}
	p.number(r.Offset, p.offsetWidth)
	p.add(" ")
}

func (p *printer) exceptionTable() {
	if len(p.Code.ExceptionTable) > 0 {
		p.line("ExceptionTable:")
	}
	for _, h := range p.Handlers {
		lasti := ""
		if h.Lasti {
			lasti = " lasti"
		}
		if p.Code.Version >= bytecode.V313 && !p.xdis {
			p.linef("  L%d to L%d -> L%d [%d]%s", p.Label(h.Start), p.Label(h.End), p.Label(h.Target), h.Depth, lasti)
		} else {
			p.linef("  %d to %d -> %d [%d]%s", h.Start, h.End-2, h.Target, h.Depth, lasti)
		}
	}
	if p.HandlersDamaged {
		p.painted(red, "  <bad: the rest of the table is damaged>")
		p.line("")
	}
}

// Lines returns the text of each of a listing's rows as dis prints it, followed
// by the lines of its exception table.
func Lines(code *bytecode.Code, offsets bool) []string {
	var text bytes.Buffer
	p := printer{Options: Options{Offsets: offsets}, w: &text}
	p.begin(code)
	for i := range p.Rows {
		p.row(&p.Rows[i])
	}
	p.exceptionTable()
	_ = p.flush() // a bytes.Buffer cannot fail
	lines := strings.Split(text.String(), "\n")
	return lines[:len(lines)-1]
}
