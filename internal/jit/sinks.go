package jit

import (
	"math"
	"slices"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// drainers has the sink with which each of these built-ins starts. Given a generator, machine
// code resumes that itself, and the built-in is called only if the sink refuses an item.
var drainers = map[string]object.Sink{
	"builtins.sum": object.Sum(object.Int(0)),
	"builtins.any": {Kind: object.Skipping, Value: object.False},
	"builtins.all": {Kind: object.Skipping, Value: object.True},
	"builtins.min": {Kind: object.Least},
	"builtins.max": {Kind: object.Greatest},
}

// pouring returns the flags of a generator's frame that yields into a sink of that kind.
func (j *Tier) pouring(kind object.SinkKind) int64 { return j.Resumed | int64(kind)*j.Pouring }

// drive is a call of a built-in that resumes its first argument, if that is a generator.
func (c *compiler) drive(generator, sent *fact, sink object.Sink) bool {
	if len(c.choose(generator, 0, func(s *object.Shape) bool { return s == c.Generator })) == 0 {
		return false
	}
	c.guardShape(generator, c.Generator)
	c.resume(generator, sent, sink)
	return true
}

// pour is a yield into the generator's sink, as [object.Sink.Take] does it, if that is what has been seen.
func (c *compiler) pour(item *fact) bool {
	i := slices.IndexFunc(c.seen.flags, func(flags int64) bool { return flags >= c.Pouring })
	if i < 0 || slices.Contains(c.seen.flags, c.Resumed) {
		return false
	}
	kind, x := object.SinkKind(c.seen.flags[i]/c.Pouring), c.numeric(item, 0)
	if kind >= object.Adding && len(x.among) == 0 {
		return false
	}
	c.mixed = true
	g := c.ownGenerator()
	c.Load(T0, At(Thread, c.Record))
	c.Load(T0, At(T0, c.RecordFlags))
	c.OpConst(Or, T0, c.Entered)
	c.OpConst(Cmp, T0, c.pouring(kind)|c.Entered)
	c.failIf(NotEqual)
	c.charge(1)
	switch kind {
	case object.Appending:
		list := c.alloc(Integers)
		c.Load(list, At(g, c.SinkValue))
		c.appendItem(loose(objectIn(list, shapeOf(object.ListType))), item)
	case object.Including:
		set := loose(objectIn(c.alloc(Integers), shapeOf(object.SetType)))
		c.Load(set.p.reg, At(g, c.SinkValue))
		if !c.lookUp(c.routines.placeInSet, set, shapes{set.shape}, item, 0) {
			return false
		}
		item.escape()
	case object.Skipping:
		if !c.skipOrStop(g, item) {
			return false
		}
	case object.Adding:
		c.addTo(g, x)
	default:
		c.keepIfBetter(g, x, kind == object.Greatest)
	}
	c.set(c.pc.A, c.constant(object.None))
	return true
}

// skipOrStop goes on if an item's truth is the one to skip. The other settles any or all.
func (c *compiler) skipOrStop(g Reg, item *fact) bool {
	cond, ok := c.truth(item)
	if !ok {
		return false
	}
	c.SetIf(cond, T1)
	if c.OpMem(Cmp, T1, At(g, c.SinkValue+number)); c.pc.Sub != 0 || !c.canRetire() {
		c.failIf(NotEqual)
		return true
	}
	skipped := c.NewLabel()
	c.JumpIf(Equal, skipped)
	c.Load(T2, At(Thread, c.Record))
	c.require(8, At(T2, c.RecordFlags), c.pouring(object.Skipping))
	c.require(1, At(g, c.GenUnseen), 1)
	c.requirePlain(g)
	c.MemOpConst(Add, 8, At(Thread, object.OffsetCountdown), 1)
	c.retire(g)
	c.returnTo(loose(scalar(boolShape, inReg(T1))))
	c.Bind(skipped)
	return true
}

// addTo adds a number to the sum in a generator's sink, which is an int or a float.
func (c *compiler) addTo(g Reg, x numeric) {
	sum, done := At(g, c.SinkValue), c.NewLabel()
	c.prepare(x)
	var large, little Reg
	if x.mayBeFloat() {
		large, little = c.alloc(Floats), c.alloc(Floats)
	}
	c.byShape(x.fact, x.among, func(shape *object.Shape) {
		other := c.NewLabel()
		if shape == floatShape {
			c.MemOpConst(Cmp, 8, sum, floatTag)
			c.JumpIf(Equal, other)
			c.Load(T0, sum.Plus(number))
			c.IntToFloat(large, T0)
			c.moveNumber(little, x.fact)
			c.FloatOp(FloatAdd, large, little)
			c.StoreConst(8, sum, floatTag)
			c.Store(sum.Plus(number), large)
			c.Jump(done)
			c.Bind(other)
			c.addCompensated(sum.Plus(number), At(g, c.SinkLost), x.fact, large, little)
			return
		}
		c.moveNumber(T0, x.fact)
		c.MemOpConst(Cmp, 8, sum, intTag)
		c.JumpIf(Equal, other)
		c.IntToFloat(FloatAux, T0)
		c.Load(FloatTemp, sum.Plus(number))
		c.FloatOp(FloatAdd, FloatTemp, FloatAux)
		c.Store(sum.Plus(number), FloatTemp)
		c.Jump(done)
		c.Bind(other)
		c.OpMem(Add, T0, sum.Plus(number))
		c.failIf(Overflow)
		c.Store(sum.Plus(number), T0)
	})
	c.Bind(done)
}

// addCompensated takes two registers to work in.
func (c *compiler) addCompensated(sum, lost Mem, item *fact, large, little Reg) {
	ordered := c.NewLabel()
	c.Load(large, sum)
	c.moveNumber(little, item)
	c.Load(T0, sum)
	c.moveNumber(T1, item)
	c.OpConst(And, T0, math.MaxInt64)
	c.OpConst(And, T1, math.MaxInt64)
	c.Op(Cmp, T0, T1)
	c.JumpIf(AboveOrEqual, ordered)
	c.moveNumber(large, item)
	c.Load(little, sum)
	c.Bind(ordered)
	c.Move(FloatTemp, large)
	c.FloatOp(FloatAdd, FloatTemp, little)
	c.Store(sum, FloatTemp)
	c.FloatOp(FloatSub, large, FloatTemp)
	c.FloatOp(FloatAdd, large, little)
	c.Load(FloatTemp, lost)
	c.FloatOp(FloatAdd, FloatTemp, large)
	c.Store(lost, FloatTemp)
}

// keepIfBetter puts a number in a generator's sink if that is empty, or has a worse one of the same type.
func (c *compiler) keepIfBetter(g Reg, x numeric, isMax bool) {
	best, done := At(g, c.SinkValue), c.NewLabel()
	c.prepare(x)
	c.byShape(x.fact, x.among, func(shape *object.Shape) {
		if shape == boolShape {
			c.Jump(c.failure())
			return
		}
		wins, tag := c.NewLabel(), addressOf(tagOf(shape))
		c.moveNumber(T0, x.fact)
		c.MemOpConst(Cmp, 8, best, 0)
		c.JumpIf(Equal, wins)
		if c.require(8, best, tag); shape == intShape {
			c.OpMem(Cmp, T0, best.Plus(number))
			c.JumpIf(negateIf(isMax, Greater), done)
		} else {
			high, low := FloatTemp, FloatAux
			c.Load(high, best.Plus(number))
			if c.Move(low, T0); isMax {
				high, low = low, high
			}
			c.CompareFloats(high, low)
			c.JumpIf(BelowOrEqual, done)
		}
		c.Bind(wins)
		c.write(best, loose(scalar(shape, inReg(T0))))
	})
	c.Bind(done)
}

// readSink gives v the result of the built-in whose generator has ended.
func (c *compiler) readSink(v value, g Reg, kind object.SinkKind) {
	c.readInto(v, At(g, c.SinkValue))
	c.Test(v.p.reg, v.p.reg)
	if c.failIf(Equal); kind != object.Adding {
		return
	}
	exact := c.NewLabel()
	c.Load(FloatAux, At(g, c.SinkLost))
	c.CompareFloats(FloatAux, FloatZero)
	c.failIf(Unordered)
	c.JumpIf(Equal, exact)
	c.Move(FloatTemp, FloatAux)
	c.FloatOp(FloatSub, FloatTemp, FloatAux)
	c.CompareFloats(FloatTemp, FloatZero)
	c.failIf(Unordered) // it is infinite
	c.Move(FloatTemp, v.n.reg)
	c.FloatOp(FloatAdd, FloatTemp, FloatAux)
	c.Move(v.n.reg, FloatTemp)
	c.Bind(exact)
}
