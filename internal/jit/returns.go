package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// checkResult fails for a result that a frame with those flags cannot simply hand over.
func (c *compiler) checkResult(result *fact, flags int64) {
	switch {
	case flags == c.Initializer && result.object != object.None.Header():
		c.comparePointer(result, addressOf(object.None.Header()))
		c.failIf(NotEqual)
	case flags == c.Operator && (result.shape == nil || result.shape == object.NotImplemented.Shape()):
		c.comparePointer(result, addressOf(object.NotImplemented.Header()))
		c.failIf(Equal)
	}
}

func (c *compiler) doReturn(result *fact) bool {
	if c.frame != c.root {
		c.returnInlined(result)
		return true
	}
	return c.byFlags([]int64{0, c.Initializer, c.Operator, c.Entered}, result, func(flags int64, v *fact) {
		if c.checkResult(v, flags); flags == c.Initializer {
			c.Load(T1, (-2 * slotSize).mem())
			c.handOver(loose(objectIn(T1, nil)), flags)
		} else {
			c.handOver(v, flags)
		}
		if flags != c.Entered {
			c.OpConst(Add, T0, int64(ir.InstrSize))
			c.dispatch()
		}
	})
}

// byFlags emits the end of a frame for each set of flags that has been seen and is among those given.
func (c *compiler) byFlags(supported []int64, result *fact, end func(flags int64, v *fact)) bool {
	among := slices.DeleteFunc(slices.Clone(c.seen.flags), func(flags int64) bool { return !slices.Contains(supported, flags) })
	if len(among) == 0 {
		return false
	}
	c.mixed = c.mixed || len(among) < len(c.seen.flags)
	v := loose(c.copy(result))
	c.Load(T2, At(Thread, c.Record))
	c.fork(len(among), func(i int, otherwise Label) {
		c.MemOpConst(Cmp, 8, At(T2, c.RecordFlags), among[i])
		c.JumpIf(NotEqual, otherwise)
		end(among[i], v)
	})
	c.dead = true
	return true
}

// handOver pops the record in T2 and gives the caller a value, leaving its
// instruction in T0. If Go was the caller, it leaves machine code.
func (c *compiler) handOver(v *fact, flags int64) {
	c.OpConst(Sub, T2, int64(c.RecordSize))
	c.Store(At(Thread, c.Record), T2)
	if flags&c.Entered != 0 {
		c.write(At(Thread, c.Result), v)
		c.Const(T0, uint64(addressOf(c.Exit)))
		c.Const(T1, noEntry)
		c.Return()
		return
	}
	c.Load(T0, At(T2, c.RecordInstr))
	c.Load(Frame, At(T2, c.RecordRegs))
	c.LoadUint32(T2, At(T0, instrA))
	c.write(Indexed(Frame, T2, 1), v)
}

func (c *compiler) returnInlined(result *fact) {
	f := c.frame
	first := f.base - slotSize
	if c.checkResult(result, f.flags); f.flags == c.Initializer {
		first -= slotSize
		result = c.atSlot(first)
	}
	v := c.copy(result)
	c.forget(func(g *fact) bool { return g.slot >= first })
	c.setSlot(f.parent.base+slot(f.parent.form.Instrs[f.call].A), v)
	if slices.ContainsFunc(f.points[c.index+1:], c.isReached) {
		c.jumpIn(f.parent, f.call+1)
	} else {
		c.next = len(f.points)
	}
}

// requirePlain fails for a generator that is handling an exception or has a frame object.
func (c *compiler) requirePlain(g Reg) {
	c.Load(T0, At(g, c.GenHandled))
	c.OpMem(Or, T0, At(g, c.GenFrame))
	c.failIf(NotEqual)
}

func (c *compiler) yield() bool {
	if c.frame.form.Code.Data.Version == bytecode.V36 {
		return false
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
