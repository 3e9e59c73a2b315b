package ir

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// slot is an entry of the simulated stack. Its value is in reg, which may be a
// variable's or another slot's, or else is a constant that is not loaded yet.
type slot struct {
	kind     kind
	role     Role
	target   int32 // the step that a ReturnAddress or a PendingContinue leads to
	reg      Reg
	constant *object.Value // if it is known
	builder  int32         // one more than the index of the BuildList or BuildMap that made it, or 0
	format   int32         // one more than the index of the plain Format that made it, or 0
	made     bool          // a MakeClosure or a BuildList made it, and it has not been copied
	moving   bool          // settle is making room for it
}

// nowhere is the reg of a constant that is in no register.
const nowhere = ^Reg(0)

// kind is what may be in a slot.
type kind uint8

const (
	value     kind = iota
	owned          // a loop's iterator, which may be a generator that nothing else holds
	null           // NULL, which is never really stored
	maybeNull      // a value or nil
	unknown        // anything, stale or nil: it can only be dropped
)

func (k kind) join(other kind) kind {
	switch {
	case k == other:
		return k
	case k <= owned && other <= owned:
		return value
	case k == null || other == null:
		return unknown
	}
	return max(k, other)
}

// maxUnsettled bounds the searches of the stack, which would be quadratic in a long literal.
const maxUnsettled = 32

func variable(i int) Reg { return Reg(i) * RegSize }

// home returns the register of the stack's i'th slot.
func (l *lowerer) home(i int) Reg { return l.form.Stack + Reg(i)*RegSize }

func (l *lowerer) push(s slot) {
	l.stack = append(l.stack, s)
	l.checkDepth(len(l.stack))
}

func (l *lowerer) pushConst(k *object.Value) { l.push(slot{reg: nowhere, constant: k}) }

// pushHome pushes a slot whose value an instruction has left in its own register.
func (l *lowerer) pushHome(k kind) { l.push(slot{kind: k, reg: l.top()}) }

func (l *lowerer) pushNull() { l.push(slot{kind: null, reg: nowhere}) }

// top returns the register of the next slot to be pushed.
func (l *lowerer) top() Reg { return l.home(len(l.stack)) }

// index returns the place of the n'th slot from the top, counting from 1.
func (l *lowerer) index(n int) int {
	if n > len(l.stack) {
		l.refuse("needs more than the %d values on the stack", len(l.stack))
	}
	l.untouched = min(l.untouched, len(l.stack)-n)
	return len(l.stack) - n
}

func (l *lowerer) peek(n int) *slot { return &l.stack[l.index(n)] }

// drop pops n slots.
func (l *lowerer) drop(n int) {
	l.stack = l.stack[:l.index(n)]
	l.settled = min(l.settled, len(l.stack))
}

// swap exchanges the top with the n'th slot. No register changes.
func (l *lowerer) swap(n int) {
	a, b := l.peek(1), l.peek(n)
	*a, *b = *b, *a
	l.settled = min(l.settled, l.index(n))
}

// settle puts the i'th slot's value in its own register.
func (l *lowerer) settle(i int) {
	s, home := &l.stack[i], l.home(i)
	if s.reg == home || s.kind == null {
		return
	}
	s.moving = true
	l.vacate(home, len(l.stack))
	if s.reg == nowhere {
		l.emitSafe(with(Instr{Op: Const, A: home}, s.constant))
	} else {
		l.move(home, s.reg)
	}
	s.reg, s.moving = home, false
}

// move copies a register. Arguments are copied to neighbours, so two often fit one instruction.
func (l *lowerer) move(to, from Reg) {
	if len(l.code) > l.barrier {
		if last := &l.code[len(l.code)-1]; last.Op == Move && last.A+RegSize == to {
			last.Op, last.C = Move2, from
			return
		}
	}
	l.emitSafe(Instr{Op: Move, A: to, B: from})
}

// vacate gets r ready to be overwritten, by settling the slots below limit that borrow it.
func (l *lowerer) vacate(r Reg, limit int) {
	for i := l.settled; i < limit; i++ {
		switch s := &l.stack[i]; {
		case s.reg != r || l.home(i) == r || s.kind == null:
		case s.moving: // the slots want each other's registers
			s.reg = l.form.Stack - RegSize
			l.move(s.reg, r)
		default:
			l.settle(i)
		}
	}
}

func (l *lowerer) settleBelow(depth int) {
	for ; l.settled < depth; l.settled++ {
		l.settle(l.settled)
	}
}

// load makes sure that the i'th slot is a value in some register.
func (l *lowerer) load(i int) {
	if l.stack[i].kind > owned {
		l.refuse("may get NULL")
	}
	if l.stack[i].reg == nowhere {
		l.settle(i)
	}
}

// take pops n operands, at most three, and returns their registers. The register
// of the next slot to be pushed is then free for a result.
func (l *lowerer) take(n int) (regs [3]Reg) {
	base := l.index(n)
	l.vacate(l.home(base), base)
	for i := range n {
		l.load(base + i)
	}
	for i := range n {
		regs[i] = l.stack[base+i].reg
	}
	l.consume(n)
	return regs
}

// window pops n operands, having put them in consecutive registers, and returns
// the first. The whole stack is then settled, so any register above it is free.
func (l *lowerer) window(n int) Reg {
	l.settleBelow(len(l.stack))
	for i := l.index(n); i < len(l.stack); i++ {
		l.load(i)
	}
	l.consume(n)
	return l.top()
}

// look returns the register of the n'th slot from the top, which stays. It settles the stack.
func (l *lowerer) look(n int) Reg {
	l.settleBelow(len(l.stack))
	l.load(l.index(n))
	return l.peek(n).reg
}

// consume pops n slots that the coming instruction reads.
func (l *lowerer) consume(n int) {
	l.describe(&l.taken, l.index(n))
	l.drop(n)
}

// describe adds the slots from that one up to a site.
func (l *lowerer) describe(site *Site, from int) {
	site.Depth = max(site.Depth, int32(len(l.stack)))
	for i := from; i < min(len(l.stack), 32+maxUnsettled); i++ {
		if s := &l.stack[i]; s.reg != nowhere && s.reg >= l.form.Stack && s.kind != null && s.kind != unknown {
			bit := uint32(1) << ((s.reg - l.form.Stack) / RegSize)
			site.Live |= bit
			if s.kind == owned {
				site.Owned |= bit
			}
		}
	}
}

// produce emits an instruction with one result, which it pushes.
func (l *lowerer) produce(in Instr) {
	in.A = l.top()
	l.emit(in)
	l.result = len(l.code) - 1
	l.pushHome(value)
}

// follows returns the step after the last one taken up, if it is of that kind
// and may be folded into this one.
func (l *lowerer) follows(op bytecode.Op) *step {
	if s := l.foldable(l.next); s != nil && s.op == op {
		return s
	}
	return nil
}

func (l *lowerer) foldable(i int) *step {
	if l.form.Literal || i >= len(l.steps) || l.steps[i].label {
		return nil
	}
	return &l.steps[i]
}
