package jit

import (
	"slices"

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
	if isGenerator(c.frame.form) {
		return c.finishGenerator(result)
	}
	return c.byFlags([]int64{0, c.Initializer, c.Operator, c.Discarded, c.Entered}, result, func(flags int64, v *fact) {
		switch c.checkResult(v, flags); flags {
		case c.Initializer:
			c.Load(T1, (-2 * slotSize).mem())
			c.returnTo(loose(objectIn(T1, nil)))
		case c.Discarded:
			c.Load(T1, At(T2, c.RecordInstr-c.RecordSize))
			c.goOnAfter(T1)
		case c.Entered:
			c.handOver(v, flags)
		default:
			c.returnTo(v)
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
	if c.popRecord(); flags&c.Entered != 0 {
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

// popRecord drops the record in T2, and leaves the caller's there.
func (c *compiler) popRecord() {
	c.OpConst(Sub, T2, int64(c.RecordSize))
	c.Store(At(Thread, c.Record), T2)
}

// goOnAfter drops the record in T2, and goes on after the caller's instruction, which gets no result.
func (c *compiler) goOnAfter(instr Reg) {
	c.popRecord()
	c.Load(Frame, At(T2, c.RecordRegs))
	c.Address(T0, At(instr, ir.InstrSize))
	c.dispatch()
}

// returnTo is handOver for a caller in the loop, which goes on at its next instruction.
func (c *compiler) returnTo(v *fact) {
	c.handOver(v, 0)
	c.OpConst(Add, T0, int64(ir.InstrSize))
	c.dispatch()
}

func (c *compiler) returnInlined(result *fact) {
	f := c.frame
	first := f.base - slotSize
	if c.checkResult(result, f.flags); f.flags == c.Initializer {
		first -= slotSize
		result = c.atSlot(first)
	}
	v, target := c.copy(result), f.parent.base+slot(f.parent.form.Instrs[f.call].A)
	stays := func(g *fact) bool {
		return g.slot < first && !f.parent.isDropped(f.call+1, g.slot) && (g.slot != target || f.flags == c.Discarded)
	}
	for _, g := range c.facts {
		if g.origin != v.origin {
			c.reclaim(g, stays)
		}
	}
	c.forget(func(g *fact) bool { return g.slot >= first })
	if f.flags != c.Discarded {
		c.setSlot(target, v)
	}
	if slices.ContainsFunc(f.points[c.index+1:], c.isReached) {
		c.jumpIn(f.parent, f.call+1)
	} else {
		c.next = len(f.points)
	}
}
