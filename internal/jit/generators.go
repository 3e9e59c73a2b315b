package jit

import (
	"math"
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// requirePlain fails for a generator that is handling an exception or has a frame object.
func (c *compiler) requirePlain(g Reg) {
	c.Load(T0, At(g, c.GenHandled))
	c.OpMem(Or, T0, At(g, c.GenFrame))
	c.failIf(NotEqual)
}

func (c *compiler) yield() bool {
	if c.frame.form.SwapsHandled() {
		return false
	}
	if c.pour(c.at(c.pc.B)) {
		return true
	}
	c.expectReturn()
	for _, f := range c.facts {
		c.flushFact(f)
	}
	return c.byFlags([]int64{c.Resumed, c.Resumed | c.Entered}, c.at(c.pc.B), func(flags int64, v *fact) {
		c.Load(T1, (-2 * slotSize).mem())
		if c.requirePlain(T1); c.pc.Sub&ir.Guarded != 0 {
			c.require(1, At(T1, c.GenWatched), 1)
		}
		c.StoreConst(1, At(T1, c.GenState), c.Suspended)
		c.StoreConst(8, At(T1, c.GenInstr), addressOf(c.pc))
		if c.handOver(v, flags); flags&c.Entered != 0 {
			return
		}
		// A loop goes on at its target, and a Send at the next instruction.
		c.LoadInt32(T1, At(T0, instrJ))
		c.Const(T2, uint64(ir.InstrSize))
		c.MemOpConst(Cmp, 1, At(T0, instrOp), int64(ir.Send))
		c.MoveIf(Equal, T1, T2)
		c.Op(Add, T0, T1)
		c.dispatch()
	})
}

func (c *compiler) send() bool {
	receiver := c.at(c.pc.B)
	among := c.choose(receiver, 0, func(s *object.Shape) bool { return s == c.Generator || s == c.Coroutine })
	if len(among) == 0 {
		return false
	}
	c.guardAmong(receiver, among)
	c.resume(receiver, c.at(c.pc.C))
	return true
}

// resume goes on in a generator, for a ForIter or a Send.
func (c *compiler) resume(generator, sent *fact) {
	c.needFrame()
	g, v := c.pointer(generator), loose(c.copy(sent))
	c.MemOpConst(Cmp, 1, At(g, c.GenState), c.Suspended)
	if c.failIf(Above); v.object != object.None.Header() {
		started := c.NewLabel()
		c.JumpIf(Equal, started)
		c.comparePointer(v, addressOf(object.None.Header()))
		c.failIf(NotEqual)
		c.Bind(started)
	}
	c.requirePlain(g)
	c.require(1, At(g, c.GenSwaps), 0)
	c.checkRoom(1, 0, c.failure())
	c.charge(1)
	for _, f := range c.facts {
		c.flushFact(f)
	}
	c.Load(T2, At(Thread, c.Record))
	c.Load(T2, At(T2, c.RecordTop))
	c.Load(Frame, At(g, c.GenRegs))
	c.pushRecord(c.pc, c.Resumed)
	c.StoreConst(1, At(g, c.GenState), c.Running)
	c.Load(T0, At(g, c.GenInstr))
	c.LoadUint32(T2, At(T0, instrA))
	c.write(Indexed(Frame, T2, 1), v)
	c.OpConst(Add, T0, int64(ir.InstrSize))
	c.dispatch()
	c.expectReturn()
	c.dead = true
}

// pour is a yield into the thread's sink, as [object.Sink.Take] does it, if that is what has been seen.
func (c *compiler) pour(item *fact) bool {
	poured := func(kind object.SinkKind) int64 { return c.Resumed | c.Entered | int64(kind)*c.Pouring }
	x := c.numeric(item, 0)
	kind := object.AddingFloats
	if x.mayBeInt() {
		kind = object.AddingInts
	}
	for _, other := range [...]object.SinkKind{object.Appending, object.Skipping} {
		if slices.Contains(c.seen.flags, poured(other)) {
			kind = other
		}
	}
	if !slices.Contains(c.seen.flags, poured(kind)) || slices.Contains(c.seen.flags, c.Resumed) || kind >= object.AddingInts && len(x.among) != 1 {
		c.mixed = c.seen.mixed
		return false
	}
	c.mixed = true
	c.Load(T2, At(Thread, c.Record))
	c.require(8, At(T2, c.RecordFlags), poured(kind))
	c.charge(1)
	switch sink := At(Thread, c.SinkValue); kind {
	case object.Appending:
		list := c.alloc(Integers)
		c.Load(list, sink)
		c.appendItem(loose(objectIn(list, shapeOf(object.ListType))), item)
	case object.Skipping:
		c.guardShape(item, boolShape)
		c.OpMem(Cmp, c.integer(item), sink.Plus(number))
		c.failIf(NotEqual)
	case object.AddingInts:
		c.prepare(x)
		c.Load(T0, sink.Plus(number))
		c.applyTo(T0, Add, item)
		c.failIf(Overflow)
		c.Store(sink.Plus(number), T0)
	default:
		c.prepare(x)
		c.addCompensated(sink.Plus(number), At(Thread, c.SinkLost), item)
	}
	c.set(c.pc.A, c.constant(object.None))
	return true
}

func (c *compiler) addCompensated(sum, lost Mem, item *fact) {
	large, little, ordered := c.alloc(Floats), c.alloc(Floats), c.NewLabel()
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
