package jit

import (
	"github.com/pitu/pitu/internal/bytecode"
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

// prologueLength returns how many instructions of a generator's form come before it
// is made, or -1 if any does more than to set up cells.
func prologueLength(form *ir.Form) int {
	for i := range form.Instrs {
		if pc := &form.Instrs[i]; pc.Op == ir.MakeGenerator {
			return i
		} else if !pc.Runs(ir.MakeCell) && !pc.Runs(ir.CopyFreeVars) {
			break
		}
	}
	return -1
}

// canCreate reports whether the instruction in hand can make a form's generator without a call.
func (c *compiler) canCreate(form *ir.Form) bool {
	flags := form.Code.Data.Flags
	if !isGenerator(form) || flags&bytecode.AsyncGenerator != 0 || flags&bytecode.Coroutine != 0 && c.pc.Use() != ir.Awaited {
		return false
	}
	_, refill := c.engine.Spares(form)
	c.warm(form)
	return refill != nil && profileOf(form) != nil && prologueLength(form) >= 0 && !form.SwapsHandled()
}

// createGenerator ends a call, whose frame has been set up as facts, with the generator that it makes.
func (c *compiler) createGenerator(callee *frame) {
	call, use := c.pc, c.pc.Use()
	form, shape := callee.form, c.Generator
	if form.Code.Data.Flags&bytecode.Coroutine != 0 {
		shape = c.Coroutine
	}
	var consumer *callFeedback
	var consumerFact *fact
	if use == ir.Passed {
		consumer, consumerFact = c.frame.seen[c.index+1].call, c.at(call.Next().B)
		if consumer == nil || consumer.varies || !object.Drains(consumer.native, consumer.class) {
			consumer, use = nil, ir.Kept
		}
	}
	c.expectReturn()
	begun := newFrame(profileOf(form))
	callee.profile, callee.points = begun.profile, begun.points
	for i := range prologueLength(form) + 1 {
		c.frame, c.index, c.pc, c.seen, c.charged, c.mixed = callee, i, &form.Instrs[i], &callee.seen[i], 0, false
		if c.unlock(); c.pc.Op != ir.MakeGenerator {
			c.routine()
		}
	}

	if c.mixed = true; consumer != nil {
		c.guardCallee(consumerFact, consumer)
	}
	if shape == c.Coroutine {
		c.require(8, At(Thread, object.OffsetOriginDepth), 0)
	}
	spares, refill := c.engine.Spares(form)
	g, fn := c.alloc(Integers), c.pointer(c.function())
	c.Load(g, At(Thread, spares))
	c.Test(g, g)
	c.JumpIf(Equal, c.leave(c.index, exit{why: emptyPool, refill: refill}))
	c.Load(T0, At(g, c.GenNextSpare))
	c.Store(At(Thread, spares), T0)
	c.fillGenerator(g, fn, shape, use)
	if call.IsCall() && call.Sub&ir.OwnsCallee != 0 {
		c.Store(fixed(c, &form.Code.Run.Spare), fn)
		for i := range form.Code.Data.Count(bytecode.Free) {
			c.StoreConst(8, c.closureItem(fn, i), addressOf(object.None.Header()))
		}
	}
	c.forget(func(f *fact) bool { return f.slot >= callee.base-slotSize })
	c.frame, c.index, c.next = callee.parent, callee.call, callee.call+1
	c.set(call.A, objectIn(g, shape))
}

// fillGenerator makes g the generator of the frame in hand, whose function is fn.
func (c *compiler) fillGenerator(g, fn Reg, shape *object.Shape, use ir.Use) {
	form := c.frame.form
	c.StoreConst(8, At(g, 0), addressOf(shape))
	c.StoreConst(8, At(g, c.GenForm), addressOf(form))
	c.StoreConst(8, At(g, c.GenInstr), addressOf(c.pc))
	for _, field := range [...]int{c.GenNextSpare, c.GenOrigin, c.GenName, c.GenQualName} {
		c.Store(At(g, field), FloatZero)
	}
	c.StoreConst(1, At(g, c.GenState), c.Created)
	c.StoreConst(1, At(g, c.GenOwned), object.Bool(use == ir.ByLoop).Int())
	c.StoreConst(1, At(g, c.GenUnseen), object.Bool(use != ir.Kept).Int())
	c.StoreConst(1, At(g, c.GenSwaps), 0)

	named := c.NewLabel()
	c.Load(T1, At(fn, object.OffsetDetails))
	c.Test(T1, T1)
	c.JumpIf(Equal, named)
	c.Load(T0, At(T1, object.OffsetName))
	c.Store(At(g, c.GenName), T0)
	c.Load(T0, At(T1, object.OffsetQualName))
	c.Store(At(g, c.GenQualName), T0)
	c.Bind(named)

	c.Address(T1, At(g, c.GenSize+2*object.ValueSize))
	c.Store(At(g, c.GenRegs), T1)
	c.write(At(T1, -2*object.ValueSize), loose(objectIn(g, nil)))
	c.write(At(T1, -object.ValueSize), loose(objectIn(fn, nil)))
	for reg := ir.Reg(0); reg < form.Namespace; reg += ir.RegSize {
		c.write(At(T1, reg), c.at(reg))
	}
}

// ownGenerator returns a register with the generator that is running.
func (c *compiler) ownGenerator() Reg { return c.pointer(c.atSlot(-2 * slotSize)) }

// canRetire reports whether machine code can end the running generator.
func (c *compiler) canRetire() bool {
	_, refill := c.engine.Spares(c.frame.form)
	return refill != nil && !c.frame.form.SwapsHandled() && c.frame.form.Code.Data.Flags&bytecode.AsyncGenerator == 0
}

// retire marks the running generator as finished, and keeps it for reuse if nothing holds it. It overwrites T0.
func (c *compiler) retire(g Reg) {
	for reg := ir.Reg(0); reg < c.frame.form.Size; reg += ir.RegSize {
		c.Store(At(Frame, reg), FloatZero)
	}
	c.Store(At(g, c.GenRegs), FloatZero)
	c.StoreConst(1, At(g, c.GenState), c.Finished)
	spares, _ := c.engine.Spares(c.frame.form)
	held := c.NewLabel()
	c.MemOpConst(Cmp, 1, At(g, c.GenUnseen), 0)
	c.JumpIf(Equal, held)
	c.MemOpConst(Cmp, 1, At(g, c.GenWatched), 0)
	c.JumpIf(NotEqual, held)
	c.Load(T0, At(Thread, spares))
	c.Store(At(g, c.GenNextSpare), T0)
	c.Store(At(Thread, spares), g)
	c.Bind(held)
}

// finishGenerator is a return from a generator.
func (c *compiler) finishGenerator(result *fact) bool {
	if !c.canRetire() {
		return false
	}
	supported := []int64{c.Resumed}
	for kind := object.NoSink; kind <= object.Greatest; kind++ {
		if supported = append(supported, c.pouring(kind)|c.Entered); kind >= object.Skipping {
			supported = append(supported, c.pouring(kind))
		}
	}
	g, outcome := c.ownGenerator(), loose(c.newValue())
	c.mixed = true
	return c.byFlags(supported, result, func(flags int64, v *fact) {
		switch c.requirePlain(g); {
		case flags&c.Entered != 0:
			c.retire(g)
			c.handOver(v, flags)
		case flags != c.Resumed:
			c.readSink(outcome.value, g, object.SinkKind(flags/c.Pouring))
			c.retire(g)
			c.returnTo(outcome)
		default:
			c.Load(T1, At(T2, c.RecordInstr-c.RecordSize))
			c.MemOpConst(Cmp, 1, At(T1, instrOp), int64(ir.ForIter))
			c.failIf(Below) // a call of next or send, which raises
			c.retire(g)
			c.endResumption(v)
		}
	})
}

// endResumption pops the record in T2, and ends the ForIter or Send in T1 that resumed the generator.
func (c *compiler) endResumption(result *fact) {
	isLoop := c.NewLabel()
	c.MemOpConst(Cmp, 1, At(T1, instrOp), int64(ir.Send))
	c.JumpIf(NotEqual, isLoop)
	c.handOver(result, 0)
	c.LoadInt32(T1, At(T0, instrJ))
	c.Op(Add, T0, T1)
	c.dispatch()
	c.Bind(isLoop)
	c.goOnAfter(T1)
}

// passCoroutine takes a coroutine that has not begun as what "await" runs.
func (c *compiler) passCoroutine() bool {
	f := c.at(c.pc.B)
	if len(c.choose(f, 0, func(s *object.Shape) bool { return s == c.Coroutine })) == 0 {
		return false
	}
	c.guardShape(f, c.Coroutine)
	c.require(1, At(c.pointer(f), c.GenState), c.Created)
	c.set(c.pc.A, c.copy(f))
	return true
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
	supported := []int64{c.Resumed | c.Entered, c.Resumed}
	if c.frame.form.Code.Data.Flags&bytecode.AsyncGenerator != 0 && c.pc.Sub&ir.Delegating == 0 {
		supported = supported[:1] // the yield ends a step, which the engine sees to
	}
	return c.byFlags(supported, c.at(c.pc.B), func(flags int64, v *fact) {
		c.Load(T1, (-2 * slotSize).mem())
		if c.requirePlain(T1); c.pc.Sub&ir.Guarded != 0 {
			c.require(1, At(T1, c.GenWatched), 1)
		}
		c.StoreConst(1, At(T1, c.GenState), c.Suspended)
		c.StoreConst(8, At(T1, c.GenInstr), addressOf(c.pc))
		if c.handOver(v, flags); flags&c.Entered != 0 {
			return
		}
		// A loop goes on at its target, and anything else at the next instruction.
		c.LoadByte(T1, At(T0, instrOp))
		c.OpConst(Sub, T1, int64(ir.ForIter))
		c.OpConst(Cmp, T1, int64(ir.ForIterPair-ir.ForIter))
		c.LoadInt32(T1, At(T0, instrJ))
		c.Const(T2, uint64(ir.InstrSize))
		c.MoveIf(Above, T1, T2)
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
	c.resume(receiver, c.at(c.pc.C), object.Sink{})
	return true
}

// resume goes on in a generator, for a ForIter, a Send or a call of a built-in.
func (c *compiler) resume(generator, sent *fact, sink object.Sink) {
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
	if c.pushRecord(c.pc, c.pouring(sink.Kind)); sink.Kind != object.NoSink {
		c.StoreConst(1, At(g, c.SinkKind), int64(sink.Kind))
		c.write(At(g, c.SinkValue), loose(c.constant(sink.Value)))
		c.StoreConst(8, At(g, c.SinkLost), 0)
	}
	c.StoreConst(1, At(g, c.GenState), c.Running)
	c.Load(T0, At(g, c.GenInstr))
	c.LoadUint32(T2, At(T0, instrA))
	c.write(Indexed(Frame, T2, 1), v)
	c.OpConst(Add, T0, int64(ir.InstrSize))
	c.dispatch()
	c.expectReturn()
	c.dead = true
}
