package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strhash"
)

// Machine code joins and slices short strs. One that is only an operand of the next
// operator goes back to its pool, so most such expressions allocate once or not at all.

func (c *compiler) strPool() *pool {
	return c.poolFor(poolKey{ty: object.StrType}, (*object.Thread).BlankStr)
}

// isMostlyShort reports whether the instruction's results have been so.
func (c *compiler) isMostlyShort() bool {
	c.mixed = c.mixed || c.seen.long > 0
	return c.seen.long <= c.seen.runs/2
}

// feedsOperator reports whether the result goes only to an operator, which cannot tell a str from a copy.
func (c *compiler) feedsOperator() bool {
	const reach = 8
	instrs := c.frame.form.Instrs[c.index+1:]
	for i := 0; i < min(reach, len(instrs)) && c.pc.A >= c.frame.form.Stack; i++ {
		pc, reads, writes := &instrs[i], false, false
		effects(pc, func(r ir.Reg) { reads = reads || r == c.pc.A }, func(r ir.Reg) { writes = writes || r == c.pc.A })
		switch pc.Op {
		case ir.Add, ir.AddK, ir.Compare, ir.CompareJump, ir.CompareJumpK, ir.Contains, ir.GetItem:
			if reads {
				return true
			}
		default:
			if reads || writes || pc.IsCall() || pc.Op >= ir.BuildTuple {
				return false
			}
		}
	}
	return false
}

// setStr ends an instruction with a str that is fresh if it has more than one byte and passing is set.
func (c *compiler) setStr(r Reg, passing bool) {
	v := objectIn(r, shapeOf(object.StrType))
	if passing {
		v.origin = &origin{pool: c.strPool()}
	}
	c.set(c.pc.A, v)
}

func (c *compiler) concat(a, b *fact) bool {
	isStr := exactly(object.StrType)
	if c.mixed = c.seen.mixed; len(c.choose(a, 0, isStr)) == 0 || len(c.choose(b, 1, isStr)) == 0 || !c.isMostlyShort() {
		return false
	}
	if c.pc.Sub&ir.Swapped != 0 {
		a, b = b, a
	}
	c.guardShape(a, shapeOf(object.StrType))
	c.guardShape(b, shapeOf(object.StrType))
	x, y, joined := c.pointer(a), c.pointer(b), c.alloc(Integers)
	passing, done := c.feedsOperator(), c.NewLabel()
	c.Load(T0, At(x, object.OffsetText+length))
	c.Load(T1, At(y, object.OffsetText+length))
	c.Move(joined, x)
	c.Test(T0, T0)
	c.MoveIf(Equal, joined, y)
	if c.Address(T2, Indexed(T0, T1, 1)); passing {
		c.OpConst(Cmp, T2, 1)
		c.JumpIf(BelowOrEqual, done)
	} else {
		c.JumpIf(Equal, done)
		c.Test(T1, T1)
		c.JumpIf(Equal, done)
	}
	c.OpConst(Cmp, T2, object.BlankStrSize)
	c.failIf(Above)
	c.take(joined, c.strPool())
	c.Move(T0, x)
	c.Move(T1, y)
	c.Move(T2, joined)
	c.Call(c.LabelAt(c.routines.joinStrs))
	c.giveBack(a)
	c.giveBack(b)
	if c.Bind(done); !passing { // the result is one operand if the other is empty
		a.escape()
		b.escape()
	}
	c.setStr(joined, passing)
	return true
}

// bound puts in a register one end of a slice of the ASCII str in another. absent is for None.
func (c *compiler) bound(to, str Reg, f *fact, absent func()) {
	if f.object == object.None.Header() {
		absent()
		return
	}
	size := At(str, object.OffsetStrLen)
	c.moveNumber(to, f)
	c.Move(T0, to)
	c.OpMem(Add, T0, size)
	c.Const(T1, 0)
	c.MoveIf(Negative, T0, T1)
	c.Test(to, to)
	c.MoveIf(Negative, to, T0)
	c.Load(T0, size)
	c.Op(Cmp, to, T0)
	c.MoveIf(Greater, to, T0)
}

func (c *compiler) sliceStr() bool {
	f, start, stop := c.at(c.pc.B), c.at(c.pc.C), c.at(ir.Reg(c.pc.K))
	if len(c.choose(f, 0, exactly(object.StrType))) == 0 || !c.isMostlyShort() {
		return false
	}
	c.guardShape(f, shapeOf(object.StrType))
	for _, end := range [...]*fact{start, stop} {
		if end.object != object.None.Header() {
			c.guardShape(end, intShape)
		}
	}
	str, low, size, part := c.pointer(f), c.alloc(Integers), c.alloc(Integers), c.alloc(Integers)
	c.checkIterable(f, shapeOf(object.StrType)) // which must be ASCII
	c.bound(low, str, start, func() { c.Const(low, 0) })
	c.bound(size, str, stop, func() { c.Load(size, At(str, object.OffsetStrLen)) })
	passing, longer, done := c.feedsOperator(), c.NewLabel(), c.NewLabel()
	c.OpMem(Add, low, At(str, object.OffsetText))
	c.OpMem(Add, size, At(str, object.OffsetText))
	c.Op(Sub, size, low)
	c.OpConst(Cmp, size, 1)
	c.JumpIf(Greater, longer)
	c.Const(part, uint64(addressOf(object.EmptyStr)))
	c.JumpIf(Less, done)
	c.LoadByte(T0, At(low, 0))
	c.asciiChar(part)
	c.Jump(done)

	if c.Bind(longer); !passing {
		f.escape() // the result is that very str if the slice is whole
		c.Move(part, str)
		c.OpMem(Cmp, size, At(str, object.OffsetStrLen))
		c.JumpIf(Equal, done)
	}
	c.OpConst(Cmp, size, object.BlankStrSize)
	c.failIf(Above)
	c.take(part, c.strPool())
	c.Store(At(part, object.OffsetText+length), size)
	c.Store(At(part, object.OffsetStrLen), size)
	c.Store(At(part, object.OffsetStrHash), FloatZero)
	copyShort(c.Assembler, At(part, object.StrSize), low, size)
	c.Bind(done)
	c.setStr(part, passing)
	return true
}

// copyShort copies at least one byte and at most 16, and may write 16. It reads past the
// last one unless that could reach another page. It overwrites T0, from and size.
func copyShort(a *Assembler, to Mem, from, size Reg) {
	const page = 4096
	careful, done := a.NewLabel(), a.NewLabel()
	a.Move(T0, from)
	a.OpConst(And, T0, page-1)
	a.OpConst(Cmp, T0, page-16)
	a.JumpIf(Above, careful)
	for _, half := range [...]int{0, 8} {
		a.Load(T0, At(from, half))
		a.Store(to.Plus(half), T0)
	}
	a.Jump(done)
	a.Bind(careful)
	a.OpConst(Sub, size, 1)
	a.JumpIf(Negative, done)
	a.Address(T0, to)
	a.Push(from)
	a.LoadByte(from, Indexed(from, size, 1))
	a.StoreSized(1, Indexed(T0, size, 1), from)
	a.Pop(from)
	a.Jump(careful)
	a.Bind(done)
}

func (w *routineWriter) emitJoinStrs() {
	var first, at, from, size Reg
	w.save(&first, &at, &from, &size)
	w.Move(first, T0)
	for _, field := range [...]int{object.OffsetText + length, object.OffsetStrLen} {
		w.Load(T0, At(first, field))
		w.OpMem(Add, T0, At(T1, field))
		w.Store(At(T2, field), T0)
	}
	w.Store(At(T2, object.OffsetStrHash), FloatZero)
	w.OpConst(Sub, Stack, 2*object.BlankStrSize)
	w.Move(at, Stack)
	for _, str := range [...]Reg{first, T1} {
		empty := w.NewLabel()
		w.Load(from, At(str, object.OffsetText))
		w.Load(size, At(str, object.OffsetText+length))
		w.Test(size, size)
		w.JumpIf(Equal, empty)
		copyShort(w.Assembler, At(at, 0), from, size)
		w.OpMem(Add, at, At(str, object.OffsetText+length))
		w.Bind(empty)
	}
	for _, half := range [...]int{0, 8} {
		w.Load(T0, At(Stack, half))
		w.Store(At(T2, object.StrSize+half), T0)
	}
	w.OpConst(Add, Stack, 2*object.BlankStrSize)
	w.restore()
}

// maxHashedBytes bounds the strs that machine code hashes.
const maxHashedBytes = 64

// emitHashStr emits [strhash.Of].
func (w *routineWriter) emitHashStr() {
	var v [4]Reg
	var at, left Reg
	w.save(&v[0], &v[1], &v[2], &v[3], &at, &left)
	mix := func(sum, by Reg, turn int) {
		w.Op(Add, sum, by)
		w.ShiftConst(RotateLeft, by, turn)
		w.Op(Xor, by, sum)
	}
	round := func() {
		mix(v[0], v[1], 13)
		w.ShiftConst(RotateLeft, v[0], 32)
		mix(v[2], v[3], 16)
		mix(v[0], v[3], 21)
		mix(v[2], v[1], 17)
		w.ShiftConst(RotateLeft, v[2], 32)
	}
	absorb := func() { // T2
		w.Op(Xor, v[3], T2)
		round()
		w.Op(Xor, v[0], T2)
	}
	for i, word := range strhash.Start() {
		w.Const(v[i], word)
	}
	w.Load(at, At(T1, object.OffsetText))
	w.Load(left, At(T1, object.OffsetText+length))
	words, tail, last := w.here(), w.NewLabel(), w.NewLabel()
	w.OpConst(Cmp, left, 8)
	w.JumpIf(Below, tail)
	w.Load(T2, At(at, 0))
	absorb()
	w.OpConst(Add, at, 8)
	w.OpConst(Sub, left, 8)
	w.Jump(words)

	w.Bind(tail)
	w.Const(T2, 0)
	bytes := w.here()
	w.OpConst(Sub, left, 1)
	w.JumpIf(Negative, last)
	w.ShiftConst(Left, T2, 8)
	w.LoadByte(T0, Indexed(at, left, 1))
	w.Op(Or, T2, T0)
	w.Jump(bytes)

	w.Bind(last)
	w.Load(T0, At(T1, object.OffsetText+length))
	w.ShiftConst(Left, T0, 56)
	w.Op(Or, T2, T0)
	absorb()
	w.OpConst(Xor, v[2], 0xff)
	round()
	round()
	round()
	w.Move(T2, v[0])
	for _, r := range v[1:] {
		w.Op(Xor, T2, r)
	}
	w.Const(T0, 1<<64-2)
	w.OpConst(Cmp, T2, -1)
	w.MoveIf(Equal, T2, T0)
	w.Store(At(T1, object.OffsetStrHash), T2)
	w.restore()
}

// hashStr puts in T2 the hash of the str in T1.
func (c *compiler) hashStr() {
	known := c.NewLabel()
	c.Load(T2, At(T1, object.OffsetStrHash))
	c.Test(T2, T2)
	c.JumpIf(NotEqual, known)
	c.MemOpConst(Cmp, 8, At(T1, object.OffsetText+length), 0)
	c.JumpIf(Equal, known)
	c.MemOpConst(Cmp, 8, At(T1, object.OffsetText+length), maxHashedBytes)
	c.failIf(Above)
	c.Call(c.LabelAt(c.routines.hashStr))
	c.Bind(known)
}
