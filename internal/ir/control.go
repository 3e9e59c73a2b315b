package ir

import (
	"math"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// jump ends the node with a Jump or a Loop to a step.
func (l *lowerer) jump(op Op, to int) {
	l.settleBelow(len(l.stack))
	if op == Loop {
		l.emit(Instr{Op: op})
	} else {
		l.emitSafe(Instr{Op: op})
	}
	l.code[len(l.code)-1].jump = l.reach(to, l.state)
	l.next = -1
}

// goTo lowers an unconditional jump. A jump back to a "for" repeats its test
// there and then, which saves an instruction in each turn.
func (l *lowerer) goTo(to int) {
	switch {
	case to > l.at:
		l.jump(Jump, to)
	case l.steps[to].op == bytecode.FOR_ITER && !l.form.Literal:
		l.begin(to)
		l.forIter()
	default:
		l.jump(Loop, to)
	}
}

// branching is a conditional jump: to target if the condition's truth is when,
// and otherwise on to the step rest.
type branching struct {
	when         bool
	target, rest int
}

// branchAt reads the conditional jump at a step. Where it only skips an
// unconditional one, as at the foot of a "while", it is turned round.
func (l *lowerer) branchAt(i int, when bool) branching {
	b := branching{when, l.steps[i].target, i + 1}
	if s := l.foldable(i + 1); s != nil && s.op == bytecode.JUMP_BACKWARD && l.steps[s.target].op != bytecode.FOR_ITER && s.handler == l.steps[l.at].handler {
		return branching{!when, s.target, b.target}
	}
	return b
}

// followingBranch takes up the next step if it jumps on the truth of this one's
// result. All but this one's operands are then settled.
func (l *lowerer) followingBranch(operands int) (branching, bool) {
	s := l.foldable(l.next)
	if s == nil || s.op != bytecode.POP_JUMP_IF_TRUE && s.op != bytecode.POP_JUMP_IF_FALSE {
		return branching{}, false
	}
	l.settleBelow(l.index(operands))
	return l.branchAt(l.next, s.op == bytecode.POP_JUMP_IF_TRUE), true
}

// branch emits a conditional jump. The stack must be settled.
func (l *lowerer) branch(in Instr, b branching) {
	l.emit(in)
	l.code[len(l.code)-1].jump = l.reach(b.target, l.state)
	l.next = b.rest
}

func (l *lowerer) branchOnTruth(b branching) {
	l.settleBelow(l.index(1))
	in := Instr{Op: JumpIfFalse, B: l.take(1)[0]}
	if b.when {
		in.Op = JumpIfTrue
	}
	l.branch(in, b)
}

func (l *lowerer) branchOnNone(b branching) {
	l.settleBelow(l.index(1))
	l.branch(with(Instr{Op: JumpIfIsK, Sub: flag(b.when), B: l.take(1)[0]}, &object.None), b)
}

func (l *lowerer) doReturn() {
	if l.version < bytecode.V38 {
		l.cutTo(0, 1) // leaves the loops
	}
	l.announceExit(ObserveReturn)
	if k := l.takeConst(); k != nil {
		l.emit(with(Instr{Op: ReturnK}, k))
	} else {
		l.emit(Instr{Op: Return, B: l.take(1)[0]})
	}
	l.next = -1
}

// raise emits a routine that never comes back.
func (l *lowerer) raise(routine Routine, operands int, in Instr) {
	l.run(routine, operands, 0, in)
	l.next = -1
}

func (l *lowerer) getIter() {
	in, result := Instr{Op: GetIter}, value
	// An inlined comprehension sets its variables aside before its loop starts.
	i := l.next
	for ; i < len(l.steps) && isComprehensionSetup(l.steps[i].op); i++ {
	}
	if i < len(l.steps) && l.steps[i].op == bytecode.FOR_ITER {
		if in.Sub = Looped; !l.form.Literal {
			in.Sub |= Cursor
		}
		if l.at > 0 && !l.steps[l.at].label && isCall(l.steps[l.at-1].op) {
			in.Sub |= Owned
		}
		result = owned
	}
	in.B = l.take(1)[0]
	l.produce(in)
	l.result, l.peek(1).kind, l.peek(1).role = -1, result, Iterator
}

func isComprehensionSetup(op bytecode.Op) bool {
	switch op {
	case bytecode.LOAD_FAST_AND_CLEAR, bytecode.MAKE_CELL, bytecode.SWAP, bytecode.BUILD_LIST, bytecode.BUILD_SET, bytecode.BUILD_MAP:
		return true
	}
	return false
}

func isCall(op bytecode.Op) bool {
	switch op {
	case bytecode.CALL, bytecode.CALL_KW, bytecode.CALL_FUNCTION_EX, bytecode.CALL_FUNCTION, bytecode.CALL_FUNCTION_KW, bytecode.CALL_METHOD:
		return true
	}
	return false
}

// pop lowers POP_TOP, which is also how "break" and "return" leave a loop.
func (l *lowerer) pop() {
	if l.peek(1).kind == owned {
		l.emit(Instr{Op: DropIter, B: l.take(1)[0]})
	} else {
		l.drop(1)
	}
}

// followsEachItem reports whether the step in hand comes once for each item of a loop,
// with no condition between, and the loop's iterator is just under the top of the stack.
func (l *lowerer) followsEachItem() bool {
	const reach = 64
	for i := l.at - 1; i >= max(l.at-reach, 0); i-- {
		if s := l.steps[i]; s.target != bytecode.NoTarget {
			return s.op == bytecode.FOR_ITER && !l.form.Literal && l.peek(2).kind <= owned && l.peek(2).reg == l.home(l.index(2))
		}
	}
	return false
}

// loopHead is how much of a loop's body its FOR_ITER takes on.
type loopHead struct {
	stores   bool // the item goes straight to a variable
	pair     bool // the item is unpacked into two
	body     int  // the step that follows for an item
	pairBody int  // the step that follows for an item that is already unpacked
}

func (l *lowerer) loopHeadAt(i int) loopHead {
	is := func(i int, op bytecode.Op) bool { return !l.form.Literal && i+1 < len(l.steps) && l.steps[i].op == op }
	switch {
	case is(i+1, bytecode.STORE_FAST):
		return loopHead{stores: true, body: i + 2}
	case !is(i+1, bytecode.UNPACK_SEQUENCE) || l.steps[i+1].arg != 2 || l.home(l.stackSize) > math.MaxUint16:
		return loopHead{body: i + 1}
	case is(i+2, bytecode.STORE_FAST) && is(i+3, bytecode.STORE_FAST):
		return loopHead{pair: true, stores: true, body: i + 1, pairBody: i + 4}
	}
	return loopHead{pair: true, body: i + 1, pairBody: i + 2}
}

func (l *lowerer) markLoopBody(i int) {
	if head := l.loopHeadAt(i); head.body < len(l.steps) {
		body := &l.steps[head.body]
		body.label, body.loopBody = true, body.loopBody || !body.label
		if head.pair {
			l.steps[head.pairBody].label = true
		}
	}
}

func (l *lowerer) forIter() {
	head := l.loopHeadAt(l.at)
	l.emit(Instr{Op: ForIter, B: l.look(1), A: l.top()})
	p := &l.code[len(l.code)-1]
	depth, bound := len(l.stack), l.bound
	// receive returns the register for an item that the step at i would store or use.
	receive := func(stores bool, i int) Reg {
		if stores {
			l.bound.add(l.steps[i].arg)
			return variable(l.steps[i].arg)
		}
		l.pushHome(value)
		return l.peek(1).reg
	}
	if head.pair {
		p.Op = ForIterPair
		p.N = uint16(receive(head.stores, l.at+3))
		p.C = receive(head.stores, l.at+2)
		p.pairJump = l.reach(head.pairBody, l.state)
		l.stack, l.bound = l.stack[:depth], bound
	}
	p.A = receive(head.stores && !head.pair, l.at+1)
	p.jump = l.reach(head.body, l.state)
	l.stack, l.bound = l.stack[:depth], bound

	// An exhausted loop skips the instructions at its target, which would pop the
	// iterator and an item.
	exit := l.steps[l.at].target
	if l.version >= bytecode.V312 {
		exit++
	}
	if l.version >= bytecode.V313 {
		exit++
	}
	if exit >= len(l.steps) {
		l.refuse("runs off the end of the code")
	}
	l.drop(1)
	l.jump(Jump, exit)
}

func (l *lowerer) makeGenerator() {
	l.settleBelow(len(l.stack))
	if len(l.stack) > 0 {
		l.refuse("comes with values on the stack")
	}
	l.produce(Instr{Op: MakeGenerator})
	l.result = -1
}

func (l *lowerer) yield() {
	in := Instr{Op: Yield}
	l.settleBelow(l.index(1))
	handler := l.steps[l.at].handler
	if l.at > 0 && l.steps[l.at-1].op == bytecode.SEND {
		// Such a yield has a handler of its own, which only passes a throw on.
		in.Sub, in.C, handler = Delegating, l.look(2), l.steps[l.at-1].handler
	}
	if handler >= 0 && !l.convertsStopIteration(l.guards[handler].step) {
		in.Sub |= Guarded
	}
	for _, b := range l.blocks {
		if b.Type != LoopBlock {
			in.Sub |= Guarded
		}
		if b.Type == HandlerBlock {
			in.Sub |= Handling
		}
	}
	l.announceExit(ObserveYield)
	in.B = l.take(1)[0]
	l.produce(in)
	// No store may fold into it, as a watcher must see the RESUME in between.
	if l.result = -1; in.Sub&Delegating != 0 && l.version < bytecode.V312 {
		l.code[len(l.code)-1].jump = l.reach(l.steps[l.at-1].target, l.state)
	}
}

func (l *lowerer) send() {
	in := Instr{Op: Send, B: l.look(2), C: l.look(1)}
	in.A = in.C
	l.emit(in)
	l.peek(1).constant = nil
	l.code[len(l.code)-1].jump = l.reach(l.steps[l.at].target, l.state)
}
