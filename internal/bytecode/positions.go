package bytecode

import "iter"

// Position is the source range of an instruction. Lines count from 1, columns
// count UTF-8 bytes from 0, and -1 means unknown. Before 3.11 there are no
// columns, and EndLine equals Line.
type Position struct{ Line, EndLine, Col, EndCol int32 }

// NoPosition is the position of an instruction that stands for no source.
var NoPosition = Position{-1, -1, -1, -1}

func wholeLine(line int32) Position { return Position{line, line, -1, -1} }

// Span gives the bytecode from Start up to End, in bytes, one position.
type Span struct {
	Start, End int
	Position
}

// The forms of an entry in the position table of 3.11 and later. Forms below
// formOneLine hold the column's high bits and keep the line.
const (
	formOneLine   = 10 // and the next two: the line grows by 0, 1 or 2
	formNoColumns = 13
	formLong      = 14
	formNone      = 15
)

// noLine is the line delta that marks a range without a line in 3.10.
const noLine = -128

// Spans decodes the line table, in order of offset. Neighbours may have the
// same position, and before 3.10 the last may lie past the end, where dead code
// was removed. A damaged table gives odd spans, but never a panic.
func (c *Code) Spans() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for r := c.spanReader(); r.next() && yield(r.span); {
		}
	}
}

// PositionAt returns the position of the instruction at a byte offset. It scans
// the table from its start and allocates nothing.
func (c *Code) PositionAt(offset int) Position {
	for r := c.spanReader(); r.next(); {
		if offset < r.span.End {
			return r.span.Position
		}
	}
	return NoPosition
}

type spanReader struct {
	code  *Code
	table []byte
	line  int32
	span  Span
	ended bool // whether co_lnotab's last span, which it leaves open, has been given
}

func (c *Code) spanReader() spanReader {
	return spanReader{code: c, table: c.LineTable, line: int32(c.FirstLine)}
}

func (r *spanReader) next() bool {
	r.span.Start = r.span.End
	switch {
	case r.code.Version >= V311:
		return r.nextPosition()
	case r.code.Version == V310:
		return r.nextLineRange()
	}
	return r.nextLnotab()
}

func (r *spanReader) nextLnotab() bool {
	for len(r.table) >= 2 {
		r.span.End += int(r.byte())
		r.span.Position = wholeLine(r.line)
		if delta := r.byte(); r.code.Version == V27 {
			r.line += delta
		} else {
			r.line += int32(int8(delta))
		}
		if r.span.End > r.span.Start {
			return true
		}
	}
	if r.ended {
		return false
	}
	r.span.End, r.span.Position, r.ended = max(r.span.End, len(r.code.Code)), wholeLine(r.line), true
	return true
}

func (r *spanReader) nextLineRange() bool {
	for len(r.table) >= 2 {
		r.span.End += int(r.byte())
		r.span.Position = NoPosition
		if delta := int8(r.byte()); delta != noLine {
			r.line += int32(delta)
			r.span.Position = wholeLine(r.line)
		}
		if r.span.End > r.span.Start {
			return true
		}
	}
	return false
}

func (r *spanReader) nextPosition() bool {
	if len(r.table) == 0 {
		return false
	}
	head := r.byte()
	r.span.End += 2 * int(head&7+1)
	switch form := head >> 3 & 15; form {
	case formNone:
		r.span.Position = NoPosition
	case formLong:
		r.line += r.signed()
		r.span.Position = Position{r.line, r.line + r.unsigned(), r.unsigned() - 1, r.unsigned() - 1}
	case formNoColumns:
		r.line += r.signed()
		r.span.Position = wholeLine(r.line)
	case formOneLine, formOneLine + 1, formOneLine + 2:
		r.line += form - formOneLine
		r.span.Position = Position{r.line, r.line, r.byte(), r.byte()}
	default:
		b := r.byte()
		col := form<<3 | b>>4
		r.span.Position = Position{r.line, r.line, col, col + b&15}
	}
	return true
}

func (r *spanReader) byte() int32 {
	if len(r.table) == 0 {
		return 0
	}
	b := r.table[0]
	r.table = r.table[1:]
	return int32(b)
}

// unsigned reads a little-endian number of six bits to a byte.
func (r *spanReader) unsigned() (n int32) {
	for shift := 0; ; shift += 6 {
		b := r.byte()
		n |= b & 63 << shift
		if b&moreBit == 0 {
			return n
		}
	}
}

func (r *spanReader) signed() int32 {
	n := uint32(r.unsigned())
	if n&1 != 0 {
		return -int32(n >> 1)
	}
	return int32(n >> 1)
}
