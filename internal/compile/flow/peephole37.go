package flow

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
)

// peephole is 3.7's optimiser. It works on two-byte code units: first it
// overwrites what it can spare with NOPs, then it closes the gaps.
type peephole struct {
	code   []byte
	consts []bc.Const
	region []int32 // by unit: how many jump targets lie at or before it
}

func (p *peephole) units() int { return len(p.code) / 2 }

func (p *peephole) op(i int) bc.Op {
	if i >= p.units() {
		return bc.Invalid
	}
	return bc.V37.Op(p.code[2*i])
}

func (p *peephole) put(i int, op bc.Op, arg byte) {
	p.code[2*i], p.code[2*i+1] = byte(bc.V37.Info(op).Number), arg
}

// start returns the first unit of the instruction whose own unit is i.
func (p *peephole) start(i int) int {
	for i > 0 && p.op(i-1) == bc.EXTENDED_ARG {
		i--
	}
	return i
}

// skipPrefix is the inverse of start.
func (p *peephole) skipPrefix(i int) int {
	for p.op(i) == bc.EXTENDED_ARG {
		i++
	}
	return i
}

func (p *peephole) arg(i int) (arg int) {
	for at := p.start(i); at <= i; at++ {
		arg = arg<<8 | int(p.code[2*at+1])
	}
	return arg
}

// target returns the unit that the jump at i goes to.
func (p *peephole) target(i int) int {
	if bc.V37.Info(p.op(i)).Jump == bc.JumpForward {
		return i + 1 + p.arg(i)/2
	}
	return p.arg(i) / 2
}

func (p *peephole) blank(from, to int) {
	for i := from; i < to; i++ {
		p.put(i, bc.NOP, 0)
	}
}

// replace writes an instruction at the start of the units from..to and blanks
// the rest. It returns the instruction's own unit, or -1 if it does not fit.
func (p *peephole) replace(from, to int, op bc.Op, arg int) int {
	extended := prefixes(int32(arg))
	own := from + int(extended)
	if own >= to {
		return -1
	}
	appendInstr(p.code[:2*from], bc.V37, op, int32(arg), extended)
	p.blank(own+1, to)
	return own
}

// replaceAtEnd is like replace, but puts the blanks first.
func (p *peephole) replaceAtEnd(from, to int, op bc.Op, arg int) int {
	start := to - 1 - int(prefixes(int32(arg)))
	if start < from {
		return -1
	}
	p.blank(from, start)
	return p.replace(start, to, op, arg)
}

func (p *peephole) run(starts []lineStart) {
	// An entry of 255 bytes ends inside an instruction, so it could not be moved.
	if slices.ContainsFunc(starts, func(s lineStart) bool { return s.bytes == 255 }) {
		return
	}
	p.region = make([]int32, p.units()+1)
	for i := range p.units() {
		if bc.V37.Info(p.op(i)).Jump != bc.NoJump {
			p.region[p.target(i)] = 1
		}
	}
	for i := 1; i < len(p.region); i++ {
		p.region[i] += p.region[i-1]
	}
	constants := 0
	for i := p.skipPrefix(0); i < p.units(); {
		i, constants = p.improve(i, constants)
	}
	p.closeGaps(starts)
}

// improve rewrites the code at unit i, which follows a run of that many
// LOAD_CONSTs. It returns the same two things for the next instruction.
func (p *peephole) improve(i, constants int) (int, int) {
	op, start, next := p.op(i), p.start(i), p.skipPrefix(i+1)
	straight := func(from, to int) bool { return p.region[from] == p.region[to] }
	switch op {
	case bc.COMPARE_OP: // "not a in b" and "not a is b"
		if kind := p.arg(i); kind >= 6 && kind <= 9 && p.op(next) == bc.UNARY_NOT && straight(start, i+1) {
			p.put(i, op, byte(kind^1))
			p.blank(i+1, next+1)
		}
	case bc.LOAD_CONST:
		if p.op(next) != bc.POP_JUMP_IF_FALSE || !straight(start, i+1) || !Truth(p.consts[p.arg(i)]) {
			return next, constants + 1
		}
		p.blank(start, next+1)
	case bc.BUILD_TUPLE:
		n := p.arg(i)
		if n > 0 && n <= constants {
			first := start
			for range n {
				first = p.start(p.lastConst(first))
			}
			if straight(first, start) {
				p.foldTuple(first, i, n)
				return next, 0
			}
		}
		if p.op(next) == bc.UNPACK_SEQUENCE && straight(start, i+1) && p.arg(next) == n {
			p.unpackInPlace(start, next, n)
		}
	case bc.JUMP_IF_FALSE_OR_POP, bc.JUMP_IF_TRUE_OR_POP:
		if own := p.skipRetest(i); own >= 0 {
			return own, 0
		}
		p.threadJump(i)
	case bc.POP_JUMP_IF_FALSE, bc.POP_JUMP_IF_TRUE, bc.FOR_ITER, bc.JUMP_FORWARD, bc.JUMP_ABSOLUTE, bc.CONTINUE_LOOP,
		bc.SETUP_LOOP, bc.SETUP_EXCEPT, bc.SETUP_FINALLY, bc.SETUP_WITH, bc.SETUP_ASYNC_WITH:
		p.threadJump(i)
	case bc.RETURN_VALUE:
		end := i + 1
		for end < p.units() && straight(i, end) {
			end++
		}
		p.blank(i+1, end)
		next = p.skipPrefix(end)
	}
	return next, 0
}

// lastConst returns the unit of the nearest LOAD_CONST before unit i.
func (p *peephole) lastConst(i int) int {
	for i--; p.op(i) != bc.LOAD_CONST; i-- {
	}
	return i
}

func (p *peephole) foldTuple(first, last, n int) {
	tuple := make(bc.Tuple, 0, n)
	for i := first; i < last; i++ {
		if p.op(i) == bc.LOAD_CONST {
			tuple = append(tuple, p.consts[p.arg(i)])
		}
	}
	p.consts = append(p.consts, tuple)
	p.replaceAtEnd(first, last+1, bc.LOAD_CONST, len(p.consts)-1)
}

// unpackInPlace rotates the stack where a short tuple is built only to be unpacked.
func (p *peephole) unpackInPlace(from, last, n int) {
	if n > 3 {
		return
	}
	p.blank(from, last+1)
	switch n {
	case 2:
		p.put(from, bc.ROT_TWO, 0)
	case 3:
		p.put(from, bc.ROT_THREE, 0)
		p.put(from+1, bc.ROT_TWO, 0)
	}
}

// skipRetest shortens a jump that keeps its operand and lands on a second test
// of it, whose outcome is then known. It returns the jump's new unit, or -1.
func (p *peephole) skipRetest(i int) int {
	onTrue := p.op(i) == bc.JUMP_IF_TRUE_OR_POP
	second := p.skipPrefix(p.target(i))
	op, arg := p.op(second), p.arg(second)
	switch op {
	case bc.JUMP_IF_FALSE_OR_POP, bc.JUMP_IF_TRUE_OR_POP, bc.POP_JUMP_IF_FALSE, bc.POP_JUMP_IF_TRUE:
	default:
		return -1
	}
	if onTrue != (op == bc.JUMP_IF_TRUE_OR_POP || op == bc.POP_JUMP_IF_TRUE) {
		op, arg = bc.POP_JUMP_IF_FALSE, 2*(second+1)
		if onTrue {
			op = bc.POP_JUMP_IF_TRUE
		}
	}
	return p.replace(p.start(i), i+1, op, arg)
}

// threadJump sends a jump that lands on a plain jump, or a return, straight on.
func (p *peephole) threadJump(i int) {
	plain := func(op bc.Op) bool { return op == bc.JUMP_ABSOLUTE || op == bc.JUMP_FORWARD }
	op, start, second := p.op(i), p.start(i), p.skipPrefix(p.target(i))
	if plain(op) && p.op(second) == bc.RETURN_VALUE {
		p.replace(start, i+1, bc.RETURN_VALUE, 0)
		return
	}
	if !plain(p.op(second)) {
		return
	}
	to := p.target(second)
	if op == bc.JUMP_FORWARD {
		op = bc.JUMP_ABSOLUTE
	} else if bc.V37.Info(op).Jump == bc.JumpForward {
		if to -= i + 1; to < 0 {
			return
		}
	}
	p.replaceAtEnd(start, i+1, op, 2*to)
}

// closeGaps removes the NOPs. Each instruction keeps its length.
func (p *peephole) closeGaps(starts []lineStart) {
	moved := p.region
	nops := 0
	for i := range moved {
		moved[i] = int32(2 * (i - nops))
		if p.op(i) == bc.NOP {
			nops++
		}
	}
	offset, previous := 0, int32(0)
	for i := range starts {
		offset += int(starts[i].bytes)
		starts[i].bytes = uint8(moved[offset/2] - previous)
		previous = moved[offset/2]
	}
	out := make([]byte, 0, len(p.code)-2*nops)
	for start := 0; start < p.units(); {
		i := p.skipPrefix(start)
		op, arg := p.op(i), int32(p.arg(i))
		switch bc.V37.Info(op).Jump {
		case bc.JumpAbsolute:
			arg = moved[p.target(i)]
		case bc.JumpForward:
			arg = moved[p.target(i)] - moved[i] - 2
		}
		if op != bc.NOP {
			out = appendInstr(out, bc.V37, op, arg, int32(i-start))
		}
		start = i + 1
	}
	p.code = out
}
