package stepper

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/interp"
)

// The table is written as the program runs, so its columns have fixed widths, and a longer entry pushes the rest along.
const (
	placeWidth       = len("line  offset  ")
	mostNameWidth    = 16
	instructionWidth = 34
	stackWidth       = 52
	mostIndents      = 16
)

const spaces = "                                                                "

// A table is the sink that writes a row for each step.
type table struct {
	stream
	colour    bool
	nameWidth int
	// line is the unfinished line that has passed through lineFD.
	line   []byte
	lineFD int
}

func newTable(w io.Writer, main *bytecode.Code, colour bool) *table {
	t := &table{stream: stream{w: w, buffer: make([]byte, 0, streamBuffer+4096)}, colour: colour}
	for _, unit := range dis.Units(main) {
		t.nameWidth = min(max(t.nameWidth, dis.Columns(unit.Code.Name)+2), mostNameWidth)
	}
	blocks := "block stack"
	if main.Version >= bytecode.V311 {
		blocks = "exception table"
	}
	t.buffer = t.paint(t.buffer, "1", fmt.Sprintf("line  offset  %-*s%-*s%-*s%s", t.nameWidth, "function", instructionWidth, "instruction", stackWidth, "value stack", blocks))
	t.buffer = append(t.buffer, '\n')
	return t
}

func (t *table) paint(b []byte, style, text string) []byte {
	if t.colour {
		return fmt.Appendf(b, "\x1b[%sm%s\x1b[0m", style, text)
	}
	return append(b, text...)
}

// pad fills a column of which some is used. At least two spaces part it from the next.
func pad(b []byte, used, width int) []byte { return append(b, spaces[:max(width-used, 2)]...) }

// start appends a row's line and offset, and its indent. It returns how far that reaches.
func (t *table) start(w *watcher, f *frame) (b []byte, indent int) {
	t.endLine()
	if f.row.text == nil {
		f.row.text, f.row.coverText = t.fixedPart(f), appendBlocks(nil, f.row.cover)
	}
	depth := len(w.running) - 1
	indent = 2 * min(depth, mostIndents)
	b = append(append(t.buffer, f.row.text[:placeWidth]...), spaces[:indent]...)
	if depth > mostIndents {
		label := "(depth " + strconv.Itoa(depth) + ") "
		copy(b[len(b)-len(label):], label)
	}
	return b, indent
}

func (t *table) fixedPart(f *frame) []byte {
	line := "-"
	if f.row.Position.Line >= 0 {
		line = strconv.Itoa(int(f.row.Position.Line))
	}
	b := fmt.Appendf(nil, "%4s %7d  ", line, f.row.Offset)
	if len(b) > placeWidth {
		b = fmt.Appendf(b[:0], "%-*s", placeWidth, line+" "+strconv.Itoa(f.row.Offset))
	}
	b = pad(append(b, f.name...), dis.Columns(f.name), t.nameWidth)
	op := f.row.OpName()
	operand := dis.Shorten(f.Operand(f.row.index), max(instructionWidth-len(op)-3, 16))
	b = append(append(t.paint(b, "36", op), ' '), operand...)
	return pad(b, len(op)+1+dis.Columns(operand), instructionWidth)
}

func (t *table) step(w *watcher, f *frame) error {
	b, indent := t.start(w, f)
	b = append(b, f.row.text[placeWidth:]...)
	stack := stackText(f)
	b = append(append(b, stack...), ']')
	if len(f.blocks) > 0 {
		b = pad(b, columns(stack)+1, stackWidth-indent)
		if f.row.coverText != nil {
			b = append(b, f.row.coverText...)
		} else {
			b = appendBlocks(b, f.blocks)
		}
	}
	return t.put(append(b, '\n'))
}

// stackText returns the value stack, less its closing bracket. Only the slots that have changed are written again.
func stackText(f *frame) []byte {
	ends, text := f.stackEnds[:min(f.settled, len(f.stackEnds))], f.stackText
	if len(ends) == 0 {
		text = append(text[:0], '[')
	} else {
		text = text[:ends[len(ends)-1]]
	}
	for i := len(ends); i < len(f.stack); i++ {
		if i > 0 {
			text = append(text, ", "...)
		}
		if text = append(text, f.stack[i].text...); f.stack[i].note != "" {
			text = append(append(append(text, " ("...), f.stack[i].note...), ')')
		}
		ends = append(ends, len(text))
	}
	f.stackText, f.stackEnds = text, ends
	return text
}

func appendBlocks(b []byte, blocks []interp.Block) []byte {
	for i, block := range blocks {
		if i > 0 {
			b = append(b, ", "...)
		}
		if block.Type == tableBlock {
			b = append(b, "handler"...)
		} else {
			b = append(b, block.Type...)
		}
		if block.Handler >= 0 {
			b = strconv.AppendInt(append(b, " -> "...), int64(block.Handler), 10)
		}
	}
	return b
}

// columns returns the width of text, quickly where it is all ASCII.
func columns(text []byte) int {
	var bits uint64
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		bits |= binary.LittleEndian.Uint64(rest)
	}
	for _, c := range rest {
		bits |= uint64(c)
	}
	if bits&0x8080808080808080 == 0 {
		return len(text)
	}
	return dis.Columns(string(text))
}

func (t *table) raise(w *watcher, f *frame, exception []byte) {
	b, _ := t.start(w, f)
	b = pad(append(b, f.name...), dis.Columns(f.name), t.nameWidth)
	t.buffer = append(t.paint(b, "1;31", "raises "+string(exception)), '\n')
}

// text leaves standard error to the terminal, where a traceback belongs.
func (t *table) text(fd int, p []byte) {
	if fd == 2 {
		return
	}
	if fd != t.lineFD {
		t.endLine()
	}
	t.lineFD = fd
	for part := range bytes.Lines(p) {
		if t.line = append(t.line, part...); part[len(part)-1] == '\n' {
			t.endLine()
		}
	}
}

func (t *table) endLine() {
	if len(t.line) == 0 {
		return
	}
	text := strings.TrimSuffix(strings.TrimSuffix(string(t.line), "\n"), "\r")
	b := t.paint(t.buffer, "1;32", [...]string{"       input: ", "      output: "}[t.lineFD]+text)
	_ = t.put(append(b, '\n')) // the next step reports a failure
	t.line = t.line[:0]
}

func (t *table) flush() error {
	t.endLine()
	return t.stream.flush()
}
