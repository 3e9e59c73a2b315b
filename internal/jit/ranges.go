package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

func (c *compiler) rangePool() *pool { return c.blankPool(object.RangeType) }

// builtinRange takes ints, and any step must be a constant.
func (c *compiler) builtinRange(args []*fact) bool {
	start, stop, step := loose(c.constant(object.Int(0))), args[0], int64(1)
	if len(args) > 1 {
		start, stop = args[0], args[1]
	}
	if len(args) > 2 {
		if step = args[2].n.bits; args[2].shape != intShape || args[2].n.place != constant || step == 0 || !Fits(step) {
			return false
		}
	}
	c.guardShape(start, intShape)
	c.guardShape(stop, intShape)
	low, high, stride := start, stop, step
	if step < 0 {
		low, high, stride = stop, start, -step
	}
	count := loose(scalar(intShape, inReg(c.alloc(Integers))))
	c.moveNumber(T0, high)
	c.moveNumber(T1, low)
	c.Op(Sub, T0, T1)
	c.failIf(Overflow)
	c.Const(T1, 0)
	if c.MoveIf(Negative, T0, T1); stride > 1 {
		c.OpConst(Add, T0, stride-1)
		c.failIf(Overflow)
		c.divideByConstant(object.FloorDiv, count, stride)
	}
	c.Move(count.n.reg, T0)
	made := objectIn(c.take(c.alloc(Integers), c.rangePool()), shapeOf(object.RangeType))
	if c.pc.Use() == ir.ByLoop && c.pc.Next().Sub&ir.Cursor != 0 {
		stop = start // see retireRange
	}
	for i, f := range [...]*fact{start, stop, loose(c.constant(object.Int(step))), count} {
		c.moveNumber(T0, f)
		c.Store(At(made.p.reg, [...]int{object.OffsetRangeStart, object.OffsetRangeStop, object.OffsetRangeStep, object.OffsetRangeCount}[i]), T0)
	}
	made.origin = &origin{pool: c.rangePool()}
	c.set(c.pc.A, made)
	return true
}

// retireRange keeps a range for reuse, if the loop that has ended was all that held it. A loop
// never reads the stop, so such a range is marked by having items although it stops at its start.
func (c *compiler) retireRange(numbers Reg) {
	held := c.NewLabel()
	c.Load(T0, At(numbers, object.OffsetRangeStart))
	c.OpMem(Cmp, T0, At(numbers, object.OffsetRangeStop))
	c.JumpIf(NotEqual, held)
	c.MemOpConst(Cmp, 8, At(numbers, object.OffsetRangeCount), 0)
	c.JumpIf(Equal, held)
	c.release(numbers, c.rangePool())
	c.Bind(held)
}
