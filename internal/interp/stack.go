package interp

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// frameFlags say why a frame cannot take the fast way out.
type frameFlags uintptr

const (
	entered      frameFlags = 1 << iota // Go called it: leave the loop
	evaluated                           // by Eval, whose callers pin what they hold
	initializer                         // it is an __init__; its instance is two registers before it
	operator                            // it is the first special method that an operator tries
	discarded                           // it is a setter, whose result goes nowhere
	resumed                             // it is a generator's
	startedChunk                        // its registers are the first of their chunk
	hasFrame                            // a Frame stands for it
	pouring                             // times the kind of the generator's sink, if it yields into that
)

// The register stack starts small, so that a new interpreter is cheap.
const (
	firstChunk = 64
	maxChunk   = 8192
)

func (t *thread) depth() int { return int((t.fp - t.recordAddress(0)) / recordSize) }

func (t *thread) setDepth(depth int) { t.fp = t.recordAddress(depth) }

func (t *thread) updateLimit() {
	t.fpLimit = t.recordAddress(min(len(t.records)-1, t.Interp.RecursionLimit))
	if t.watched {
		t.fpLimit = 0 // so that every call and resumption chooses its form
	}
}

// makeRoom is called at fpLimit: it refuses a call, or makes a record for it.
func (t *thread) makeRoom() error {
	depth := t.depth()
	if depth >= t.Interp.RecursionLimit {
		return t.TooDeep("")
	}
	if depth+1 == len(t.records) {
		if err := t.Reserve(2*len(t.records), int(recordSize)); err != nil {
			return err
		}
		t.records = append(t.records, make([]record, len(t.records))...)
		t.setDepth(depth)
		t.updateLimit()
	}
	return nil
}

// nextChunk returns the start of a chunk above the one in use that holds size bytes.
func (t *thread) nextChunk(size uintptr) (uintptr, error) {
	need, next := int(size)/object.ValueSize+2, t.chunk+1
	if next == len(t.chunks) || len(t.chunks[next]) < need {
		n := max(need, min(16*len(t.chunks[t.chunk]), maxChunk))
		steps := t.Countdown // polls drop spare chunks, and when they come must not change the count of steps
		if err := t.Reserve(n, object.ValueSize); err != nil {
			return 0, err
		}
		t.Countdown = max(t.Countdown, steps)
		t.chunks = append(t.chunks[:next], make([]object.Value, n))
	}
	first, _ := bounds(t.chunks[next])
	return first, nil
}

func (t *thread) useChunk(i int) {
	t.chunk = i
	_, t.limit = bounds(t.chunks[i])
}

// pop removes the running frame.
func (t *thread) pop() {
	flags := t.current().flags
	if flags&hasFrame != 0 {
		t.retireFrame()
	}
	if flags&startedChunk != 0 {
		t.useChunk(t.chunk - 1)
	}
	t.fp -= recordSize
}

// save notes the instruction in hand, before anything that may raise or look at the stack.
func (t *thread) save(pc *ir.Instr) { t.current().setInstr(pc) }

// here returns the saved instruction and its registers.
func (t *thread) here() (*ir.Instr, regs) {
	rec := t.current()
	return rec.instr(), rec.regs()
}

// proceed ends an instruction that has no result.
func (t *thread) proceed(err error) (*ir.Instr, regs) {
	if err == nil && t.Overdrawn() {
		err = t.CheckLimits()
	}
	if err != nil {
		return t.fail(err)
	}
	pc, r := t.here()
	return pc.Next(), r
}

// finish ends an instruction with its result.
func (t *thread) finish(v object.Value, err error) (*ir.Instr, regs) {
	if err == nil && t.Overdrawn() {
		err = t.CheckLimits()
	}
	if err != nil {
		return t.fail(err)
	}
	pc, r := t.here()
	*r.at(pc.A) = v // Set would branch, and code that all instructions share cannot predict that
	return pc.Next(), r
}

// branch ends a conditional jump.
func (t *thread) branch(taken bool, err error) (*ir.Instr, regs) {
	if err == nil && taken && t.current().instr().J <= 0 {
		err = t.step()
	}
	if err != nil {
		return t.fail(err)
	}
	pc, r := t.here()
	if taken {
		return pc.Target(), r
	}
	return pc.Next(), r
}

// step charges one step.
func (t *thread) step() error {
	if t.Countdown--; t.Countdown < 0 {
		return t.poll()
	}
	return nil
}

// poll also wipes the unused part of the register stack now and then. Returning
// does not, which is quicker, but what is left there would never be collected.
func (t *thread) poll() error {
	if t.polls++; t.polls%16 == 0 {
		t.wipe()
	}
	t.warm(t.here())
	return t.PollInLoop()
}

func (t *thread) wipe() {
	chunk := t.chunks[t.chunk]
	first, _ := bounds(chunk)
	clear(chunk[int(t.current().top-first)/object.ValueSize:])
	clear(t.chunks[t.chunk+1:])
	t.chunks = t.chunks[:t.chunk+1]
	clear(t.spareGenerators[:])
}

// Registers visits all that the register stack holds, and returns the size of the stacks and of any machine code.
func (Engine) Registers(ot *object.Thread, visit func(object.Value)) int {
	t := threadOf(ot)
	t.wipe()
	size := len(t.records) * int(recordSize)
	if tier := t.native.tier; tier != nil && ot == t.Interp.Main {
		size += tier.Size()
		tier.EmptyPools()
	}
	for _, chunk := range t.chunks {
		size += len(chunk) * object.ValueSize
		for _, v := range chunk {
			visit(v)
		}
	}
	return size
}

// Position tells the saved instruction from others, also from itself at another depth.
func (Engine) Position(ot *object.Thread) uintptr {
	t := threadOf(ot)
	return t.current().pc ^ t.fp<<16
}
