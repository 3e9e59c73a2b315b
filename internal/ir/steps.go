package ir

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// step is a bytecode instruction, or part of one that does several things. Where
// an old instruction has a modern equal, it goes by the modern name.
type step struct {
	op       bc.Op
	label    bool // control can arrive from elsewhere than the step before
	hidden   bool // no instruction starts here
	loopBody bool // it is a label only because a FOR_ITER comes just before
	local    bool // target is a step already
	arg      int
	offset   int32
	target   int   // a step
	handler  int32 // an index into lowerer.guards, or -1
}

// makeSteps turns the instructions into steps, and marks the labels.
func (l *lowerer) makeSteps(v *bc.Verified) {
	first := append(l.firsts[:0], make([]int32, len(v.Instrs))...)
	l.firsts, l.steps = first, slices.Grow(l.steps, len(v.Instrs)+len(v.Instrs)/4+4)
	if l.version < bc.V311 {
		l.addPrologue()
	}
	covering := 0
	for i, in := range v.Instrs {
		first[i] = int32(len(l.steps))
		s := step{op: in.Op, arg: in.Arg, offset: int32(in.Offset), target: in.Target, handler: -1}
		for covering < len(v.Handlers) && v.Handlers[covering].End <= in.Offset {
			covering++
		}
		if covering < len(v.Handlers) && v.Handlers[covering].Start <= in.Offset {
			s.handler = int32(covering)
		}
		l.addSteps(s)
	}
	stepAt := func(offset int) int {
		i := int(first[v.Index(offset)])
		l.steps[i].label = true
		return i
	}
	l.guards = make([]guard, len(v.Handlers))
	for i, h := range v.Handlers {
		l.guards[i] = guard{Handler: Handler{Depth: int32(h.Depth), Lasti: h.Lasti, Restore: -1}, step: stepAt(h.Target)}
	}
	for i := range l.steps {
		switch s := &l.steps[i]; {
		case s.local:
			l.steps[s.target].label = true
		case s.target != bc.NoTarget:
			s.target = stepAt(s.target)
		}
		// The engine does this handler's work as any generator ends, and is quicker without it.
		if s := &l.steps[i]; s.handler >= 0 && !l.form.Literal && l.convertsStopIteration(l.guards[s.handler].step) {
			s.handler = -1
		}
	}
	for i, s := range l.steps {
		switch {
		case s.op == bc.FOR_ITER:
			l.markLoopBody(i)
		case (s.op == bc.CALL_FINALLY || s.op == bc.WITH_CLEANUP_FINISH) && i+1 < len(l.steps):
			l.steps[i+1].label = true
		}
	}
	if l.version == bc.V36 {
		l.pairMethods()
	}
	l.nodes = append(l.nodes[:0], make([]*node, len(l.steps))...)
	l.code = slices.Grow(l.code, len(l.steps))
}

func (l *lowerer) convertsStopIteration(i int) bool {
	return l.generator && l.steps[i].op == bc.CALL_INTRINSIC_1 && l.steps[i].arg == bc.IntrinsicStopIterationError
}

// addHidden adds a further step of the instruction of s.
func (l *lowerer) addHidden(s step, op bc.Op, arg int) {
	l.steps = append(l.steps, step{op: op, arg: arg, hidden: true, offset: s.offset, target: bc.NoTarget, handler: s.handler})
}

// addPrologue spells out what a call did by itself before 3.11.
func (l *lowerer) addPrologue() {
	start := step{handler: -1}
	for i, kind := range l.data.Kinds {
		if kind&bc.Cell != 0 {
			l.addHidden(start, bc.MAKE_CELL, i)
		}
	}
	if free := l.data.Count(bc.Free); free > 0 {
		l.addHidden(start, bc.COPY_FREE_VARS, free)
	}
	if l.generator {
		if l.addHidden(start, bc.RETURN_GENERATOR, 0); l.version < bc.V310 {
			l.addHidden(start, bc.POP_TOP, 0)
		}
	}
	l.addHidden(start, bc.RESUME, 0)
}

// addSteps adds the steps of one instruction.
func (l *lowerer) addSteps(s step) {
	whole := s
	as := func(op bc.Op, arg int) {
		s.op, s.arg = op, arg
		l.steps = append(l.steps, s)
	}
	then := func(op bc.Op, arg int) { l.addHidden(s, op, arg) }
	switch s.op {
	case bc.LOAD_FAST_LOAD_FAST:
		as(bc.LOAD_FAST, whole.arg>>4)
		then(bc.LOAD_FAST, whole.arg&15)
	case bc.STORE_FAST_LOAD_FAST:
		as(bc.STORE_FAST, whole.arg>>4)
		then(bc.LOAD_FAST, whole.arg&15)
	case bc.STORE_FAST_STORE_FAST:
		as(bc.STORE_FAST, whole.arg>>4)
		then(bc.STORE_FAST, whole.arg&15)
	case bc.LOAD_CLOSURE:
		as(bc.LOAD_FAST, l.data.CellBase()+s.arg)
	case bc.LOAD_CLASSDEREF:
		as(bc.LOAD_LOCALS, 0)
		then(bc.LOAD_FROM_DICT_OR_DEREF, whole.arg)
	case bc.DUP_TOP:
		as(bc.COPY, 1)
	case bc.DUP_TOP_TWO:
		as(bc.COPY, 2)
		then(bc.COPY, 2)
	case bc.ROT_TWO:
		as(bc.ROT_N, 2)
	case bc.ROT_THREE:
		as(bc.ROT_N, 3)
	case bc.ROT_FOUR:
		as(bc.ROT_N, 4)
	case bc.GEN_START:
		as(bc.POP_TOP, 0)
	case bc.PRECALL, bc.ASYNC_GEN_WRAP:
		as(bc.NOP, 0)
	case bc.UNARY_POSITIVE:
		as(bc.CALL_INTRINSIC_1, bc.IntrinsicUnaryPositive)
	case bc.LIST_TO_TUPLE:
		as(bc.CALL_INTRINSIC_1, bc.IntrinsicListToTuple)
	case bc.PREP_RERAISE_STAR:
		as(bc.CALL_INTRINSIC_2, bc.IntrinsicPrepReraiseStar)
	case bc.PRINT_EXPR:
		as(bc.CALL_INTRINSIC_1, bc.IntrinsicPrint)
		then(bc.POP_TOP, 0)
	case bc.IMPORT_STAR:
		as(bc.CALL_INTRINSIC_1, bc.IntrinsicImportStar)
		then(bc.POP_TOP, 0)
	case bc.JUMP_ABSOLUTE:
		as(bc.JUMP_BACKWARD, 0) // goTo tells the direction for itself
	case bc.POP_JUMP_FORWARD_IF_TRUE, bc.POP_JUMP_BACKWARD_IF_TRUE:
		as(bc.POP_JUMP_IF_TRUE, 0)
	case bc.POP_JUMP_FORWARD_IF_FALSE, bc.POP_JUMP_BACKWARD_IF_FALSE:
		as(bc.POP_JUMP_IF_FALSE, 0)
	case bc.POP_JUMP_FORWARD_IF_NONE, bc.POP_JUMP_BACKWARD_IF_NONE:
		as(bc.POP_JUMP_IF_NONE, 0)
	case bc.POP_JUMP_FORWARD_IF_NOT_NONE, bc.POP_JUMP_BACKWARD_IF_NOT_NONE:
		as(bc.POP_JUMP_IF_NOT_NONE, 0)
	case bc.COMPARE_OP:
		// Before 3.9 it also did "in", "not in", "is", "is not" and the match of an exception.
		switch n := l.version.CompareIndex(s.arg) - int(object.Ge) - 1; {
		case n < 0:
			as(s.op, s.arg)
		case n < 2:
			as(bc.CONTAINS_OP, n)
		case n < 4:
			as(bc.IS_OP, n-2)
		default:
			as(bc.CHECK_EXC_MATCH, 0)
			then(bc.END_SEND, 0)
		}
	case bc.JUMP_IF_NOT_EXC_MATCH:
		s.target = bc.NoTarget
		as(bc.CHECK_EXC_MATCH, 0)
		then(bc.END_SEND, 0)
		then(bc.POP_JUMP_IF_FALSE, 0)
		l.steps[len(l.steps)-1].target = whole.target
	case bc.YIELD_VALUE:
		if as(s.op, s.arg); l.version < bc.V311 {
			then(bc.RESUME, 1)
		}
	case bc.YIELD_FROM:
		send := len(l.steps)
		as(bc.SEND, 0)
		then(bc.YIELD_VALUE, 0)
		then(bc.RESUME, 2)
		then(bc.JUMP_BACKWARD_NO_INTERRUPT, 0)
		l.steps[send+3].target, l.steps[send+3].local = send, true
		l.endSend(s, send)
	case bc.JUMP_BACKWARD_NO_INTERRUPT:
		as(s.op, s.arg)
		if send := len(l.steps) - 4; l.version == bc.V311 && send >= 0 && l.steps[send].op == bc.SEND {
			l.endSend(s, send)
		}
	default:
		if l.version < bc.V311 && slices.Contains(oldBinaryOps[:], s.op) {
			as(bc.BINARY_OP, slices.Index(oldBinaryOps[:], s.op))
		} else {
			as(s.op, s.arg)
		}
	}
}

// endSend gives a SEND the END_SEND that it did by itself before 3.12.
func (l *lowerer) endSend(s step, send int) {
	l.steps[send].target, l.steps[send].local = len(l.steps), true
	l.addHidden(s, bc.END_SEND, 0)
}

// oldBinaryOps lists the instructions that BINARY_OP replaced, by its argument.
var oldBinaryOps = [...]bc.Op{
	bc.BINARY_ADD, bc.BINARY_AND, bc.BINARY_FLOOR_DIVIDE, bc.BINARY_LSHIFT, bc.BINARY_MATRIX_MULTIPLY, bc.BINARY_MULTIPLY, bc.BINARY_MODULO,
	bc.BINARY_OR, bc.BINARY_POWER, bc.BINARY_RSHIFT, bc.BINARY_SUBTRACT, bc.BINARY_TRUE_DIVIDE, bc.BINARY_XOR,
	bc.INPLACE_ADD, bc.INPLACE_AND, bc.INPLACE_FLOOR_DIVIDE, bc.INPLACE_LSHIFT, bc.INPLACE_MATRIX_MULTIPLY, bc.INPLACE_MULTIPLY, bc.INPLACE_MODULO,
	bc.INPLACE_OR, bc.INPLACE_POWER, bc.INPLACE_RSHIFT, bc.INPLACE_SUBTRACT, bc.INPLACE_TRUE_DIVIDE, bc.INPLACE_XOR,
}
