package jit

import (
	"slices"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// halves holds an unsigned number of 128 bits, as hashes and random generators make them.
type halves struct{ low, high Reg }

func (c *compiler) widePool() *pool {
	return c.poolFor(poolKey{ty: object.IntType}, (*object.Thread).BlankWide)
}

// loadWide fails for a negative or a longer int.
func (c *compiler) loadWide(f *fact, among shapes) halves {
	n := halves{c.alloc(Integers), c.alloc(Integers)}
	negative, words := object.BigIntOffsets()
	c.Const(n.high, 0)
	c.byShape(f, among, func(s *object.Shape) {
		if s == intShape {
			c.moveNumber(n.low, f)
			c.Test(n.low, n.low)
			c.failIf(Negative)
			return
		}
		short := c.NewLabel()
		c.movePointer(T0, f)
		c.require(1, At(T0, negative), 0)
		c.Load(T1, At(T0, words))
		c.Load(n.low, At(T1, 0))
		c.MemOpConst(Cmp, 8, At(T0, words+length), 2)
		c.failIf(Above)
		c.JumpIf(Below, short)
		c.Load(n.high, At(T1, 8))
		c.Bind(short)
	})
	return n
}

// wideOp is [object.WideResult], for the commonest operators.
func (c *compiler) wideOp(op object.BinaryOp, x, y *fact) bool {
	isInt := func(s *object.Shape) bool { return s == intShape || s == object.BigIntShape() }
	left, right := c.choose(x, 0, isInt), c.choose(y, 1, isInt)
	_, isSimple := intOps[op]
	shifts := (op == object.LShift || op == object.RShift) && y.shape == intShape && y.n.place == constant && y.n.bits > 0 && y.n.bits < 64
	if len(left) == 0 || len(right) == 0 || !c.isMostlyShort() || !isSimple && !shifts && op != object.Mul && op != object.Mod ||
		slices.ContainsFunc(slices.Concat(c.possible(x, 0), c.possible(y, 1)), func(s *object.Shape) bool { return s == floatShape }) {
		return false
	}
	a, b := c.loadWide(x, left), c.loadWide(y, right)
	switch op {
	case object.Add, object.Sub:
		c.Op(intOps[op], a.low, b.low)
		if op == object.Add {
			c.Op(AddCarry, a.high, b.high)
		} else {
			c.Op(SubBorrow, a.high, b.high)
		}
		c.failIf(Below)
	case object.Mul:
		c.Op(Or, a.high, b.high)
		c.failIf(NotEqual)
		c.Move(T0, a.low)
		c.MulHigh(b.low)
		c.Move(a.low, T0)
		c.Move(a.high, T2)
	case object.Mod:
		c.wideRemainder(a, b)
	case object.LShift:
		c.Move(T0, a.high)
		c.ShiftConst(RightUnsigned, T0, 64-int(y.n.bits))
		c.failIf(NotEqual)
		c.shiftInto(a.high, a.low, Left, RightUnsigned, int(y.n.bits))
	case object.RShift:
		c.shiftInto(a.low, a.high, RightUnsigned, Left, int(y.n.bits))
	default:
		c.Op(intOps[op], a.low, b.low)
		c.Op(intOps[op], a.high, b.high)
	}
	result := c.boxWide(a, b.low)
	c.giveBack(x)
	c.giveBack(y)
	c.set(c.pc.A, result)
	return true
}

// shiftInto shifts two halves, of which one gets the bits that the other loses.
func (c *compiler) shiftInto(gains, loses Reg, way, back Shift, n int) {
	c.Move(T0, loses)
	c.ShiftConst(back, T0, 64-n)
	c.ShiftConst(way, gains, n)
	c.Op(Or, gains, T0)
	c.ShiftConst(way, loses, n)
}

// wideRemainder does a %= b, for a power of two or a b of 64 bits.
func (c *compiler) wideRemainder(a, b halves) {
	divide, last, done := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Move(T0, b.low)
	c.Move(T1, b.high)
	c.OpConst(Sub, T0, 1)
	c.OpConst(SubBorrow, T1, 0)
	c.failIf(Below)
	c.Test(T0, b.low)
	c.JumpIf(NotEqual, divide)
	c.Test(T1, b.high)
	c.JumpIf(NotEqual, divide)
	c.Op(And, a.low, T0)
	c.Op(And, a.high, T1)
	c.Jump(done)

	c.Bind(divide)
	c.Test(b.high, b.high)
	c.failIf(NotEqual)
	c.Move(T2, a.high)
	c.Op(Cmp, T2, b.low)
	c.JumpIf(Below, last)
	c.Move(T0, T2)
	c.Const(T2, 0)
	c.DivideWide(b.low)
	c.Bind(last)
	c.Move(T0, a.low)
	c.DivideWide(b.low)
	c.Move(a.low, T2)
	c.Const(a.high, 0)
	c.Bind(done)
}

// boxWide returns n as an int, in n.low and a spare register.
func (c *compiler) boxWide(n halves, spare Reg) value {
	_, words := object.BigIntOffsets()
	done := c.NewLabel()
	c.Const(spare, uint64(intTag))
	c.Move(T0, n.low)
	c.ShiftConst(RightUnsigned, T0, 63)
	c.Op(Or, T0, n.high)
	c.JumpIf(Equal, done)
	c.take(spare, c.widePool())
	c.Load(T1, At(spare, words))
	c.Store(At(T1, 0), n.low)
	c.Store(At(T1, 8), n.high)
	c.Test(n.high, n.high)
	c.SetIf(NotEqual, T0)
	c.OpConst(Add, T0, 1)
	c.Store(At(spare, words+length), T0)
	c.Const(n.low, 0)
	c.Bind(done)
	return value{p: inReg(spare), n: inReg(n.low), origin: &origin{pool: c.widePool()}}
}
