package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// exit says why machine code left an instruction to the interpreter.
type exit struct {
	why   reason
	code  *profile // whose code it was
	in    *profile // whose instruction; that may have been inlined
	index int

	slot   slot                 // for a wrong assumption
	refill func(*object.Thread) // for an empty pool
}

type reason uint8

const (
	failedGuard reason = iota
	neverRun
	wrongAssumption
	emptyPool
	countdown
	slowPath // not an exit: the instruction's helper is called
)

// Machine code leaves with the address of an exit, or with one of these.
const (
	noEntry = iota
	pollExit
)

// afterExit learns from an exit, and may compile the code again.
func (j *Tier) afterExit(t *object.Thread, e *exit, r Registers) {
	if e.why == emptyPool {
		e.refill(t)
		return
	}
	seen := &e.in.seen[e.index]
	switch j.record(t, e.in, e.index, r); {
	case e.why == failedGuard:
		seen.failures++
	case e.why == wrongAssumption && !slices.Contains(seen.doubted, e.slot):
		seen.doubted = append(seen.doubted, e.slot)
	}
	j.blame(t, e.code, 1)
}

// pendingWord is a store that a way out has to make.
type pendingWord struct {
	to Mem
	word
}

// wayOut is code that makes the frames what the interpreter expects at an instruction, and leaves.
type wayOut struct {
	exit
	label  Label
	frame  *frame
	stores []pendingWord
	refund int // steps that the interpreter will charge again
}

// leave returns the label of a way out at one of the current frame's instructions.
func (c *compiler) leave(index int, e exit) Label {
	e.code, e.in, e.index = c.root.profile, c.frame.profile, index
	way := wayOut{exit: e, frame: c.frame, stores: c.pending()}
	if index == c.index && e.why != wrongAssumption && e.why != neverRun {
		way.refund = c.charged
	}
	for _, old := range slices.Backward(c.ways[max(len(c.ways)-2, 0):]) {
		if old.why == e.why && old.index == index && old.slot == e.slot && old.frame == way.frame && old.refund == way.refund && e.refill == nil && slices.Equal(old.stores, way.stores) {
			return old.label
		}
	}
	way.label = c.NewLabel()
	c.ways = append(c.ways, way)
	return way.label
}

func (c *compiler) pending() []pendingWord {
	stores, first := c.stores, len(c.stores)
	for _, f := range c.facts {
		if f.p.stale {
			stores = append(stores, pendingWord{f.slot.mem(), f.p})
		}
		if f.n.stale {
			stores = append(stores, pendingWord{f.slot.mem().Plus(number), f.n})
		}
	}
	c.stores = stores
	return slices.Clip(stores[first:])
}

// failure returns where the instruction goes when a guard fails.
func (c *compiler) failure() Label {
	if c.mixed && c.engine.SlowPath(c.pc) != nil {
		return c.slow()
	}
	return c.leave(c.index, exit{why: failedGuard})
}

// slow returns where the instruction goes for a case that is usual but has no fast path.
func (c *compiler) slow() Label {
	c.expectReturn()
	return c.leave(c.index, exit{why: slowPath})
}

// expectReturn gives entries to the instructions that follow this one.
func (c *compiler) expectReturn() {
	var room [3]int
	for _, next := range successors(c.frame.form, c.index, &room) {
		c.frame.points[next].entry = true
	}
}

// general runs the instruction by its slow path.
func (c *compiler) general() {
	if helper := c.engine.SlowPath(c.pc); helper != nil {
		c.callHelper(func() Helper { return helper })
		return
	}
	c.Jump(c.failure())
	c.dead = true
}

// callHelper ends the instruction with a call of what prepare returns, which may load more arguments.
func (c *compiler) callHelper(prepare func() Helper) {
	c.needFrame()
	c.expectReturn()
	c.unwindTo(wayOut{exit: exit{index: c.index}, frame: c.frame, stores: c.pending(), refund: c.charged})
	c.emitCall(c.pc, prepare())
	c.dead = true
}

// emitCall never comes back here by its return address. But if the helper leads to an
// entry that follows at once, as it mostly does, the processor has predicted that.
func (c *compiler) emitCall(pc *ir.Instr, helper Helper) {
	c.Const(HelperInstr, uint64(addressOf(pc)))
	c.Const(T2, uint64(keep(c, helper)))
	c.CallThrough(c.LabelAt(c.routines.callHelper))
}

// charge counts steps. If they run out, the interpreter takes the instruction and polls.
func (c *compiler) charge(steps int) {
	c.charged += steps
	c.MemOpConst(Sub, 8, At(Thread, object.OffsetCountdown), int64(steps))
	c.JumpIf(Negative, c.leave(c.index, exit{why: countdown}))
}

// unwindTo makes the frames what the interpreter expects.
func (c *compiler) unwindTo(way wayOut) {
	for _, store := range way.stores {
		c.put(store.to, store.word)
	}
	if way.refund != 0 {
		c.MemOpConst(Add, 8, At(Thread, object.OffsetCountdown), int64(way.refund))
	}
	c.pushFrames(way.frame, way.index)
}

func (c *compiler) emitWayOut(way wayOut) {
	c.Bind(way.label)
	c.unwindTo(way)
	pc := &way.in.form.Instrs[way.index]
	switch way.why {
	case slowPath:
		c.emitCall(pc, c.engine.SlowPath(pc))
		return
	case countdown:
		c.Const(T1, pollExit)
	default:
		c.Const(T1, uint64(keep(c, new(way.exit))))
	}
	c.Const(T0, uint64(addressOf(pc)))
	c.Return()
}

// pushFrames makes real the inlined frames down to f, and points Frame at that one. f
// stands before that instruction, or has not begun if it is -1.
func (c *compiler) pushFrames(f *frame, index int) {
	if f.base >= lodging {
		c.Const(T0, f.lodged(index))
		c.Call(c.LabelAt(c.routines.moveLodgers))
	}
	c.pushRecords(f)
}

func (c *compiler) pushRecords(f *frame) {
	if f.parent == nil {
		return
	}
	c.pushRecords(f.parent)
	c.OpConst(Add, Frame, int64(f.base%lodging-f.parent.base%lodging))
	c.Address(T2, At(Frame, f.form.Size))
	c.pushRecord(&f.parent.form.Instrs[f.call], f.flags)
}

// pushRecord adds the record of the frame at Frame, whose top is in T2, for a call
// at that instruction. It overwrites T0.
func (c *compiler) pushRecord(call *ir.Instr, flags int64) {
	c.Load(T0, At(Thread, c.Record))
	c.StoreConst(8, At(T0, c.RecordInstr), addressOf(call))
	c.OpConst(Add, T0, int64(c.RecordSize))
	c.Store(At(Thread, c.Record), T0)
	c.Store(At(T0, c.RecordRegs), Frame)
	c.Store(At(T0, c.RecordTop), T2)
	c.StoreConst(8, At(T0, c.RecordFlags), flags)
}

// dispatch goes on at the instruction in T0, with nothing left to write back. One
// with no entry has the offset 0, where the arena leads back to the interpreter.
func (c *compiler) dispatch() {
	c.LoadUint32(T1, At(T0, instrNative))
	c.LabelAddress(T2, c.LabelAt(0))
	c.Op(Add, T1, T2)
	c.JumpTo(T1)
}
