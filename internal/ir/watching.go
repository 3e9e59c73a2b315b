package ir

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// Step describes the point of the bytecode at which an Observe or a Switch stands.
type Step struct {
	Form   *Form
	Op     bytecode.Op // or its modern equal
	Offset int
	Line   int // or -1
	// StartsLine says that coming here from another line is a "line" event.
	StartsLine bool
	Depth      int    // of the value stack
	Special    []Slot // the slots that are more than a plain value, lowest first
	Blocks     []Block

	index int
	bound varSet
}

// Slot describes a slot of the value stack.
type Slot struct {
	Index  int
	Role   Role
	target int32
}

// Role is what a slot is for.
type Role uint8

// The roles.
const (
	Plain         Role = iota
	Null               // NULL, whatever its register holds
	Iterator           // of a loop
	SelfOrNull         // the slot above a method; if it is nil, CPython before 3.13 has the two the other way round
	Saved              // a variable that a comprehension has set aside, or nil
	Exception          // one that was caught, or the one that was being handled before
	Lasti              // the index of the instruction that raised
	ExceptionType      // the top of an exception's three slots, before 3.11
	ReturnAddress      // of 3.8's CALL_FINALLY

	// Why 3.6 and 3.7 entered a "finally" body, or that __exit__ swallowed the exception.
	PendingReturn
	PendingBreak
	PendingContinue
	Silenced
)

// What an Observe tells, in Sub.
const (
	ObserveStep   = iota // the instruction *P is next
	ObserveResume        // the frame has started or been resumed
	ObserveReturn        // it is about to return R[B]
	ObserveYield         // it is about to yield R[B]
)

// Source says where the value of a stack slot is when a frame reaches a Switch.
type Source struct {
	Reg      Reg
	Constant *object.Value // if not nil, instead of Reg
}

// Departure is the P of a Switch: a frame goes on in the literal form at Step,
// with these values on its stack.
type Departure struct {
	Step
	Sources []Source
}

func (l *lowerer) describeStep() Step {
	s := l.steps[l.at]
	described := Step{Form: l.form, Op: s.op, Offset: int(s.offset), Depth: len(l.stack), Blocks: l.blocks, index: l.at, bound: l.bound}
	if l.form.Literal {
		described.Line, described.StartsLine = int(l.lines[l.at]), l.startsLine(l.at)
	}
	// A long literal makes the stack deep, and each of its steps changes only the top.
	for n := len(l.special); n > 0 && l.special[n-1].Index >= l.untouched; n-- {
		l.special = l.special[:n-1]
	}
	described.Special = slices.Clip(l.special)
	for i := l.untouched; i < len(l.stack); i++ {
		slot := l.stack[i]
		if slot.kind == null || slot.kind == unknown {
			slot.role = Null
		}
		if slot.role != Plain {
			described.Special = append(described.Special, Slot{i, slot.role, slot.target})
		}
	}
	l.special, l.untouched = described.Special, len(l.stack)
	return described
}

// findLines gives each step its line.
func (l *lowerer) findLines() {
	l.lines = slices.Repeat([]int32{-1}, len(l.steps))
	i := 0
	for span := range l.data.Spans() {
		for ; i < len(l.steps) && int(l.steps[i].offset) < span.End; i++ {
			l.lines[i] = span.Line
		}
	}
}

func isSilent(op bytecode.Op) bool {
	return op == bytecode.RESUME || op == bytecode.END_FOR || op == bytecode.END_SEND || op == bytecode.END_ASYNC_FOR
}

// startsLine follows CPython's choice of where to put a "line" event.
func (l *lowerer) startsLine(i int) bool {
	if l.lines[i] < 0 || isSilent(l.steps[i].op) {
		return false
	}
	before := i - 1
	for before >= 0 && isSilent(l.steps[before].op) && (l.steps[before].op != bytecode.RESUME || l.steps[before].arg&3 != 0) {
		before--
	}
	// The RESUME that starts a function counts as no line.
	return before < 0 || l.steps[before].op == bytecode.RESUME || l.lines[before] != l.lines[i] || l.steps[i].label && !l.steps[i].loopBody
}

// announce marks the start of a step, in the forms that do.
func (l *lowerer) announce(s *step) {
	switch {
	case s.hidden && s.op != bytecode.RESUME:
	case l.form.Literal:
		if !s.hidden {
			l.emit(with(Instr{Op: Observe, Sub: ObserveStep}, new(l.describeStep())))
		}
		if s.op == bytecode.RESUME {
			l.emit(with(Instr{Op: Observe, Sub: ObserveResume}, new(l.describeStep())))
		}
	case l.form.Departing && l.departure == nil:
		// Of the steps that fold into one instruction, the first is the place to go on from.
		l.departure = &Departure{l.describeStep(), make([]Source, len(l.stack))}
		for i, slot := range l.stack {
			if l.departure.Sources[i].Reg = slot.reg; slot.kind == null || slot.kind == unknown {
				l.departure.Sources[i].Constant = new(object.Value)
			} else if slot.reg == nowhere {
				l.departure.Sources[i].Constant = slot.constant
			}
		}
	}
}

// announceExit tells the watchers of the value that is about to be returned or yielded.
func (l *lowerer) announceExit(what uint8) {
	if l.form.Literal {
		l.emit(Instr{Op: Observe, Sub: what, B: l.look(1)})
	}
}

// Leaving returns a copy of a Departing form in which each instruction that starts
// a step is a Switch, except the i'th, which a frame is in the middle of.
func (f *Form) Leaving(i int) *Form {
	leaving := *f
	leaving.Instrs = slices.Clone(f.Instrs)
	for k, departure := range f.departures {
		if departure != nil && k != i {
			leaving.Instrs[k] = with(Instr{Op: Switch}, departure)
		}
	}
	return &leaving
}

// Steps yields the Observe that announces each step of a literal form.
func (f *Form) Steps(yield func(*Instr, *Step) bool) {
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == Observe && in.Sub <= ObserveResume && !yield(in, Ref[Step](in)) {
			return
		}
	}
}

// SamePlace reports whether two forms' steps are the same copy of the same instruction.
func (s *Step) SamePlace(other *Step) bool {
	isReason := func(slot Slot) bool { return slot.Role >= ExceptionType }
	reasons := func(s *Step) []Slot {
		return slices.DeleteFunc(slices.Clone(s.Special), func(slot Slot) bool { return !isReason(slot) })
	}
	return s.index == other.index && s.Depth == other.Depth && slices.Equal(s.Blocks, other.Blocks) && slices.Equal(reasons(s), reasons(other))
}

// Role returns the role of the i'th slot.
func (s *Step) Role(i int) Role {
	for _, slot := range s.Special {
		if slot.Index == i {
			return slot.Role
		}
	}
	return Plain
}

// IsBound reports whether the code from here on takes the i'th variable to be bound.
func (s *Step) IsBound(i int) bool { return s.bound.has(i) }
