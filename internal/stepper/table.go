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
	mostSlots        = 50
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
func pad(b []byte, used, width int) []byte { return append(b, spaces...)[:len(b)+max(width-used, 2)] }

// appendPlace appends a row's line and offset, and its indent.
func (t *table) appendPlace(b []byte, w *watcher, f *frame) []byte {
	if f.row.text == nil {
		f.row.text, f.row.coverText = t.fixedPart(f), appendBlocks(make([]byte, 0, chunk), f.row.cover)
	}
	b = append(append(b, f.row.text[:placeWidth]...), spaces[:indent(w)]...)
	if depth := len(w.running) - 1; depth > mostIndents {
		label := "(depth " + strconv.Itoa(depth) + ") "
		copy(b[len(b)-len(label):], label)
	}
	return b
}

func indent(w *watcher) int { return 2 * min(len(w.running)-1, mostIndents) }

func (t *table) fixedPart(f *frame) []byte {
	line, offset := "-", strconv.Itoa(f.row.Offset)
	if f.row.Position.Line >= 0 {
		line = strconv.Itoa(int(f.row.Position.Line))
	}
	b := make([]byte, 0, placeWidth+mostNameWidth+instructionWidth)
	b = append(append(b, spaces[:max(len("line")-len(line), 0)]...), line...)
	b = append(append(b, spaces[:max(len("line  offset")-len(b)-len(offset), 1)]...), offset...)
	b = append(b, spaces[:max(placeWidth-len(b), 0)]...)
	b = pad(append(b, f.name...), dis.Columns(f.name), t.nameWidth)
	op := f.row.OpName()
	operand := dis.Shorten(f.Operand(f.row.index), max(instructionWidth-len(op)-3, 16))
	b = append(append(t.paint(b, "36", op), ' '), operand...)
	return pad(b, len(op)+1+dis.Columns(operand), instructionWidth)
}

func (t *table) step(w *watcher, f *frame) error {
	if len(t.line) > 0 {
		t.endLine()
	}
	r := f.row
	if r.depth != len(w.running) {
		r.head = append(append(t.appendPlace(r.head[:0], w, f), r.text[placeWidth:]...), '[')
		r.depth = len(w.running)
	}
	b, used := append(t.buffer, r.head...), len("[]")
	first := max(len(f.stack)-mostSlots, 0)
	if first > 0 {
		b = fmt.Appendf(b, "<%d more>", first) // the column is overfull anyway
	}
	for i := first; i < len(f.stack); i++ {
		s := &f.stack[i]
		if i > 0 {
			b, used = append(b, ", "...), used+len(", ")
		}
		if b, used = appendShort(b, s.text), used+s.width; s.note != "" {
			b, used = append(append(append(b, " ("...), s.note...), ')'), used+len(s.note)+len(" ()")
		}
	}
	if b = append(b, ']'); len(f.blocks) > 0 {
		if b = pad(b, used, stackWidth-indent(w)); r.cover != nil {
			b = appendShort(b, r.coverText)
		} else {
			b = appendBlocks(b, f.blocks)
		}
	}
	return t.put(append(b, '\n'))
}

// chunk is how many bytes one instruction can copy.
const chunk = 16

// appendShort is append. It copies a whole chunk where there is room, which needs no call and no branch on the length.
func appendShort(b, text []byte) []byte {
	if n := len(b); len(text) <= chunk && cap(text) >= chunk && cap(b)-n >= chunk {
		*(*[chunk]byte)(b[n : n+chunk]) = [chunk]byte(text[:chunk])
		return b[:n+len(text)]
	}
	return append(b, text...)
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
	t.endLine()
	b := pad(append(t.appendPlace(t.buffer, w, f), f.name...), dis.Columns(f.name), t.nameWidth)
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

func (*table) reach() int { return mostSlots }

func (t *table) flush() error {
	t.endLine()
	return t.stream.flush()
}
