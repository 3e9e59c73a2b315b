package ir

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// binaryOps gives each operator's instruction for two registers, and for a register and a constant.
var binaryOps = [object.DivMod][2]Op{
	object.Add: {Add, AddK}, object.Sub: {Sub, SubK}, object.Mul: {Mul, MulK}, object.TrueDiv: {Div, Div},
	object.Mod: {Mod, ModK}, object.FloorDiv: {FloorDiv, FloorDivK},
	object.And: {Bitwise, BitwiseK}, object.Or: {Bitwise, BitwiseK}, object.Xor: {Bitwise, BitwiseK},
	object.RShift: {Binary, RShiftK}, object.LShift: {Binary, BinaryK}, object.Pow: {Binary, BinaryK}, object.MatMul: {Binary, BinaryK},
}

// takeConst pops the top of the stack if it is a constant that is in no register.
func (l *lowerer) takeConst() *object.Value {
	top := l.peek(1)
	if top.reg != nowhere || top.constant == nil {
		return nil
	}
	l.drop(1)
	return top.constant
}

// operands completes an instruction on the top two slots, as withConst if the top is a constant.
func (l *lowerer) operands(in Instr, withConst Op) Instr {
	if withConst != in.Op {
		if k := l.takeConst(); k != nil {
			in.Op, in.B = withConst, l.take(1)[0]
			return with(in, k)
		}
	}
	regs := l.take(2)
	in.B, in.C = regs[0], regs[1]
	return in
}

func (l *lowerer) binary(op object.BinaryOp, inPlace bool) {
	in := Instr{Op: binaryOps[op][0], Sub: uint8(op)}
	if inPlace {
		in.Sub |= InPlace
	}
	if left := l.peek(2); (op == object.Add || op == object.Mul) && left.reg == nowhere && left.constant != nil && l.peek(1).reg != nowhere {
		l.swap(2)
		in.Sub |= Swapped
	}
	l.produce(l.operands(in, binaryOps[op][1]))
}

func (l *lowerer) unary(slot object.Slot) {
	l.produce(Instr{Op: Unary, Sub: uint8(slot), B: l.take(1)[0]})
}

var relations = [...]uint16{
	object.Lt: Less, object.Le: Less | Equal, object.Eq: Equal,
	object.Ne: Less | Greater | Unordered, object.Gt: Greater, object.Ge: Greater | Equal,
}

func (l *lowerer) compare(op object.CompareOp, toBool bool) {
	if b, ok := l.followingBranch(2); ok {
		in := Instr{Op: CompareJump, Sub: uint8(op), N: relations[op] | Jumps}
		if !b.when {
			in.N ^= Less | Equal | Greater | Unordered | Jumps
		}
		l.branch(l.operands(in, CompareJumpK), b)
		return
	}
	in := Instr{Op: Compare}
	if in.Sub = uint8(op); toBool {
		in.N = 1
	}
	l.produce(l.operands(in, Compare))
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

func (l *lowerer) is(negated bool) {
	if b, ok := l.followingBranch(2); ok {
		l.branch(l.operands(Instr{Op: JumpIfIs, Sub: flag(b.when != negated)}, JumpIfIsK), b)
	} else {
		l.produce(l.operands(Instr{Op: Is, Sub: flag(negated)}, Is))
	}
}

func (l *lowerer) truth(negated bool) {
	if !negated && l.follows(bytecode.UNARY_NOT) != nil {
		l.next++
		negated = true
	}
	if b, ok := l.followingBranch(1); ok {
		b.when = b.when != negated
		l.branchOnTruth(b)
	} else {
		l.produce(Instr{Op: Truth, Sub: flag(negated), B: l.take(1)[0]})
	}
}

func (l *lowerer) format(conversion int, hasSpec bool) {
	in := Instr{Op: Format, Sub: uint8(conversion), N: uint16(flag(hasSpec))}
	regs := l.take(1 + int(in.N))
	in.B, in.C = regs[0], regs[1]
	if l.produce(in); in.Sub == 0 && !hasSpec && !l.form.Literal {
		l.peek(1).format = int32(len(l.code))
	}
}

func (l *lowerer) build(op Op, count int) {
	for _, part := range l.stack[l.index(count):] {
		if op == BuildString && part.format != 0 {
			l.code[part.format-1].K = KeepsInt
		}
	}
	if l.produce(Instr{Op: op, B: l.window(count), K: int32(count)}); op == BuildList {
		l.noteBuilder()
	}
}

// noteBuilder notes that the last instruction has made a list or a dict. An empty one
// that goes into a variable, or starts a comprehension, will be added to.
func (l *lowerer) noteBuilder() {
	top := l.peek(1)
	if top.made, top.builder = true, int32(len(l.code)); l.code[len(l.code)-1].K == 0 && (l.follows(bytecode.STORE_FAST) != nil || l.startsComprehension()) {
		l.expectMore(top)
	}
}

// startsComprehension reports whether the next step only brings an iterator to a loop.
func (l *lowerer) startsComprehension() bool {
	return l.next+1 < len(l.steps) && l.steps[l.next+1].op == bytecode.FOR_ITER
}

// expectMore gives a container that is being built room for a few more items, which saves an allocation.
func (l *lowerer) expectMore(container *slot) {
	if container.builder != 0 {
		in := &l.code[container.builder-1]
		in.N = uint16(min(in.K, 6) + 4)
	}
}

// destinations pushes the count items of an unpacking, except that those which
// the next steps would store in variables go there directly. It returns the
// register of each, first item first.
func (l *lowerer) destinations(count int) []Reg {
	regs := make([]Reg, count)
	stored := 0
	for ; stored < count && l.follows(bytecode.STORE_FAST) != nil; stored++ {
		i := l.steps[l.next].arg
		regs[stored] = variable(i)
		l.bound.add(i)
		l.next++
	}
	for i := count - 1; i >= stored; i-- {
		regs[i] = l.top()
		l.pushHome(value)
	}
	return regs
}

// unpack spreads the top of the stack into count items. starred is the one that
// takes the rest, or -1.
func (l *lowerer) unpack(count, starred int) {
	l.settleBelow(l.index(1))
	l.emit(Instr{Op: Unpack, B: l.take(1)[0], K: int32(starred)})
	in := &l.code[len(l.code)-1].Instr
	if regs := l.destinations(count); count == 2 && starred < 0 {
		in.Op, in.A, in.C = Unpack2, regs[0], regs[1]
	} else {
		SetRef(in, &regs)
	}
}

// call lowers a call whose last operands are count arguments. Before them stand
// the callable and, if paired, self or NULL, in either order.
func (l *lowerer) call(count int, paired bool, names *object.Tuple) {
	in := Instr{Op: Call, K: int32(count)}
	callee, extra := l.index(count+1), 1
	if paired {
		extra = 2
		switch first, second := l.peek(count+2).kind, l.peek(count+1).kind; {
		case first == null:
		case second == null:
			callee--
		case second == maybeNull:
			in.Op, in.Sub = CallMethod, CallsMethod
			callee--
		default:
			callee--
			in.K++
		}
	}
	if names != nil && len(names.Items) > count {
		l.refuse("has more keywords than arguments")
	}
	// The callable may stay in the variable that holds it.
	if l.load(callee); l.stack[callee].made && l.stack[callee].builder == 0 {
		in.Sub |= OwnsCallee
	}
	base := l.index(count + extra)
	l.settleBelow(base)
	for i := base; i < len(l.stack); i++ {
		if i != callee || in.Op == CallMethod || l.stack[i].reg >= l.form.Namespace {
			l.settle(i)
		}
		if i >= len(l.stack)-int(in.K) {
			l.load(i)
		}
	}
	in.B, in.C = l.stack[callee].reg, l.home(len(l.stack)-int(in.K))
	l.consume(count + extra)
	// A generator's registers lie outside the stack, so no frame can start in them.
	if names != nil || l.generator || l.form.Literal {
		in.Op = CallGeneral
	}
	in.N = uint16(flag(l.form.Literal))
	l.produce(with(in, names))
}

// keywordNames checks the constant that names a call's keyword arguments.
func (l *lowerer) keywordNames(k *object.Value) *object.Tuple {
	if k == nil || !k.IsExactTuple() {
		l.refuse("needs a constant tuple of names")
	}
	names := object.Cast[object.Tuple](*k)
	for _, name := range names.Items {
		if name.Shape().Kind != object.KindStr {
			l.refuse("needs a constant tuple of names")
		}
	}
	if len(names.Items) == 0 {
		return nil
	}
	return names
}
