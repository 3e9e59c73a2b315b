// Package dis lists bytecode as each version's own dis module does.
//
// Disassemble gives a code object's instructions as data. Print lays them
// out as text. Neither needs verified code: a bad instruction is marked, and
// the listing goes on.
package dis

import (
	"slices"
	"sort"
	"strconv"

	"github.com/pitu/pitu/internal/bytecode"
)

// Row is one instruction of a listing. EXTENDED_ARG has a row; a cache has none.
type Row struct {
	bytecode.Instr
	Position bytecode.Position

	ArgRepr    string // what dis prints in brackets
	Problem    string // why the instruction is bad, if it is
	Label      int    // the number in its label "L1", or 0; before 3.13, not 0 means ">>"
	Opcode     byte
	HasArg     bool
	StartsLine bool // whether dis prints a line number here
}

// OpName returns the operation's name, or "<255>" for an unknown opcode.
func (r *Row) OpName() string {
	if r.Op == bytecode.Invalid {
		return "<" + strconv.Itoa(int(r.Opcode)) + ">"
	}
	return r.Op.String()
}

// Listing is the disassembly of one code object, without those nested in it.
type Listing struct {
	Code     *bytecode.Code
	Rows     []Row
	Handlers []bytecode.Handler
	// HandlersDamaged says that the exception table goes on past Handlers.
	HandlersDamaged bool

	spare      []bytecode.Instr // for the next reset
	labels     []int            // the offsets that have one, in order
	constReprs []string         // made on first use
	cellBase   int
	maxLine    int32 // of the lines that dis shows, or -1 if there are none
	lineless   bool  // whether dis shows a run of instructions with no line
}

// Disassemble returns the listing of code.
func Disassemble(code *bytecode.Code) *Listing {
	l := new(Listing)
	l.reset(code)
	return l
}

// reset makes l the listing of code, reusing its memory.
func (l *Listing) reset(code *bytecode.Code) {
	instrs := bytecode.DecodeAll(l.spare, code)
	handlers, ok := code.Handlers()
	*l = Listing{
		Code: code, Handlers: handlers, HandlersDamaged: !ok,
		Rows:       slices.Grow(l.Rows[:0], len(instrs)),
		spare:      instrs,
		labels:     l.labels[:0],
		constReprs: append(l.constReprs[:0], make([]string, len(code.Consts))...),
		cellBase:   code.CellBase(),
		maxLine:    -1,
	}
	l.findLabels(instrs)
	for _, in := range instrs {
		l.Rows = append(l.Rows, Row{
			Instr: in, Position: bytecode.NoPosition, Label: l.Label(in.Offset),
			Opcode: code.Code[in.Offset], HasArg: code.Version.Info(in.Op).Arg != bytecode.ArgNone,
		})
	}
	for i := range l.Rows {
		l.describe(&l.Rows[i])
	}
	l.findLines()
}

// Label returns the number of the label at an offset, or 0.
func (l *Listing) Label(offset int) int {
	if i, found := slices.BinarySearch(l.labels, offset); found {
		return i + 1
	}
	return 0
}

// Index returns the index in Rows of the instruction at an offset.
func (l *Listing) Index(offset int) (int, bool) {
	return sort.Find(len(l.Rows), func(i int) int { return offset - l.Rows[i].Offset })
}

func (l *Listing) findLabels(instrs []bytecode.Instr) {
	v := l.Code.Version
	for _, in := range instrs {
		switch {
		case in.Target == bytecode.NoTarget:
		case v == bytecode.V27:
			l.labels = append(l.labels, in.Target-in.Arg&^0xffff) // its dis forgets EXTENDED_ARG here
		default:
			l.labels = append(l.labels, in.Target)
		}
	}
	for _, h := range l.Handlers {
		l.labels = append(l.labels, h.Target)
		if v >= bytecode.V313 {
			l.labels = append(l.labels, h.Start, h.End)
		}
	}
	slices.Sort(l.labels)
	l.labels = slices.Compact(l.labels)
}

func (l *Listing) findLines() {
	v, rows := l.Code.Version, l.Rows
	first, last := true, int32(0)
	for span := range l.Code.Spans() {
		if span.Start >= len(l.Code.Code) && v >= bytecode.V38 {
			break
		}
		starts := (first || span.Line != last) && (span.Line >= 0 || v >= bytecode.V313)
		if starts {
			first, last = false, span.Line
			l.maxLine = max(l.maxLine, span.Line)
			l.lineless = l.lineless || span.Line < 0
		}
		for ; len(rows) > 0 && rows[0].Offset < span.End; rows = rows[1:] {
			rows[0].Position = span.Position
			rows[0].StartsLine = starts && rows[0].Offset == span.Start
		}
	}
}
