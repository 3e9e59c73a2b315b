package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// compiler turns one form into machine code. It goes through the instructions in
// order, tracking what is known. A first pass finds what holds at the foot of each
// loop; the next assumes that at its head, and checks it on the way in.
type compiler struct {
	*Assembler
	*Tier
	t *object.Thread

	root, frame *frame
	assumed     []*state // at the root's loop heads, by instruction
	again       bool     // something was inlined that should not be

	state
	dead    bool // control cannot be here
	locked  uint32
	lastUse [32]int
	clock   int
	forks   int // alternatives being emitted, which must all leave the same state

	// The instruction in hand.
	index, next int
	pc          *ir.Instr
	seen        *feedback
	mixed       bool
	charged     int

	prologues []prologue
	entries   []entry
	kept      []any
}

// frame is the compiled form, or one that is inlined in it.
type frame struct {
	*profile
	points []point

	parent     *frame
	call       int // the parent's instruction
	base       slot
	flags      int64
	depth      int
	constructs bool // it is an __init__, whose instance lies two slots before it
}

// point is the place before an instruction.
type point struct {
	label    Label
	incoming *state // what holds on all the jumps here so far; at a loop head, on those back
	entry    bool   // the interpreter or a helper may arrive here
}

// prologue checks and loads what is assumed at an entry.
type prologue struct {
	index int
	label Label
	want  *state
}

type entry struct {
	pc     *ir.Instr
	offset int
}

const (
	maxPasses = 5
	// maxFacts bounds the searches of the state.
	maxFacts = 48
)

func newFrame(p *profile) *frame {
	if p.flow == nil {
		p.flow = newFlow(p.form)
	}
	for i := range p.seen {
		// A guard that fails with nothing new to learn will fail again.
		seen := &p.seen[i]
		seen.mixed = seen.mixed || seen.failures > 3 && !seen.learnt
		seen.failures, seen.learnt = 0, false
	}
	return &frame{profile: p, points: make([]point, len(p.form.Instrs))}
}

func (c *compiler) compileForm(p *profile) []byte {
	c.assumed = make([]*state, len(p.form.Instrs))
	for pass := 1; ; pass++ {
		c.Reset(c.used)
		c.forgetWays()
		c.prologues, c.entries = nil, nil
		c.root, c.again, c.dead = newFrame(p), false, true
		c.root.points[0].entry = true
		for _, h := range p.form.Handlers {
			if h.Target >= 0 {
				c.root.points[h.Target].entry = true
			}
		}
		for i := range p.seen {
			c.root.points[i].entry = c.root.points[i].entry || p.seen[i].wantsEntry
		}
		c.compileFrame(c.root)
		learns := p.flow.loops && (pass == 1 || c.again)
		if !learns && !c.again || pass == maxPasses {
			break
		}
		for i, head := range p.flow.heads {
			if head {
				c.assumed[i] = c.generalize(i)
			}
		}
	}
	c.emitColdCode()
	return c.Finish()
}

// emitColdCode emits the prologues and the ways out. A slow path's call comes just
// before the prologue of the next instruction, where its return is predicted.
func (c *compiler) emitColdCode() {
	before := map[int]int{}
	for i, way := range c.ways {
		if way.why == slowPath && way.frame == c.root {
			before[way.index+1] = i
		}
	}
	for _, pro := range c.prologues {
		if i, ok := before[pro.index]; ok {
			c.emitWayOut(c.ways[i])
			c.ways[i].label = 0
		}
		c.entries = append(c.entries, entry{&c.root.form.Instrs[pro.index], c.Offset()})
		c.state, c.index = state{}, pro.index
		c.conform(pro.index, pro.want)
		c.Jump(pro.label)
	}
	for _, way := range c.ways {
		if way.label != 0 {
			c.emitWayOut(way)
		}
	}
}

// generalize returns what to assume at a loop's head: the shapes and machine
// registers of what the loop uses, but not its values.
func (c *compiler) generalize(i int) *state {
	s := c.root.points[i].incoming
	if s == nil {
		return nil
	}
	s.forget(func(f *fact) bool {
		if f.shape == nil || tagOf(f.shape) == nil {
			if f.object = nil; f.p.place == constant {
				f.p = word{}
			}
		}
		if f.n.place == constant && (f.shape == nil || isScalar(f.shape) || f.slot >= slot(c.root.form.Stack)) {
			f.n = word{}
		}
		return f.isEmpty() || !c.root.uses(i, f.slot) || slices.Contains(c.root.seen[i].doubted, f.slot)
	})
	if slices.Contains(c.root.seen[i].doubted, roomSlot) {
		s.depth, s.extent = 0, 0
	}
	// Two slots that share a register at the foot may differ on the way in.
	var taken uint32
	for _, f := range s.facts {
		for _, w := range [...]*word{&f.p, &f.n} {
			if w.place == inRegister && taken>>w.reg&1 != 0 {
				*w = word{}
			} else if w.place == inRegister {
				taken |= 1 << w.reg
			}
		}
	}
	return s
}

// isDropped reports whether a slot is one of the frame's stack registers that holds nothing before an instruction.
func (f *frame) isDropped(i int, s slot) bool {
	n := (s - f.base - slot(f.form.Stack)) / slotSize
	return s >= f.base+slot(f.form.Size) || n >= 0 && n < 32 && f.flow.stack[i]>>n&1 == 0
}

// uses reports whether the code from an instruction on is known to read a slot.
func (f *frame) uses(i int, s slot) bool {
	if s >= slot(f.form.Stack) {
		return s < slot(f.form.Stack)+32*slotSize && !f.isDropped(i, s)
	}
	return s < 0 || f.flow.variables[i]>>(s/slotSize)&1 != 0
}

func (c *compiler) compileFrame(f *frame) {
	for i := 0; i < len(f.form.Instrs)-1; i = c.next {
		c.frame, c.index, c.next, c.charged = f, i, i+1, 0
		c.pc, c.seen = &f.form.Instrs[i], &f.seen[i]
		if c.arrive(); c.dead {
			continue
		}
		if c.mixed = c.seen.mixed; c.seen.runs == 0 {
			c.Jump(c.leave(i, exit{why: neverRun}))
			c.dead = true
		} else if !c.instruction() {
			c.general()
		}
	}
}

// arrive works out what is known before the instruction in hand.
func (c *compiler) arrive() {
	i, f := c.index, c.frame
	pt := &f.points[i]
	isEntry := f == c.root && c.seen.runs > 0 && (pt.entry || f.flow.heads[i])
	c.unlock()
	switch {
	case f.flow.heads[i]:
		if !c.dead {
			c.conform(i, c.assumedAt(i))
		}
		c.state, c.dead = *c.assumedAt(i).clone(), false
	case pt.incoming != nil:
		if !c.dead {
			c.join(f, i)
		}
		c.state, c.dead = *pt.incoming, false
	case c.dead && isEntry:
		c.state, c.dead = state{}, false
	case c.dead:
		return
	}
	c.tidy()
	if !isEntry {
		if pt.label != 0 || f.flow.heads[i] {
			c.Bind(c.labelOf(f, i))
		}
		return
	}
	if pt.label != 0 {
		c.Bind(pt.label)
	} else if f.flow.heads[i] {
		c.Bind(c.labelOf(f, i))
	}
	for _, fact := range c.facts {
		fact.escape() // the interpreter may have let others see it
	}
	if !f.flow.heads[i] {
		c.dropDoubts()
	}
	if len(c.facts) == 0 && c.depth == 0 {
		c.entries = append(c.entries, entry{c.pc, c.Offset()})
		return
	}
	label := c.NewLabel()
	c.Bind(label)
	c.prologues = append(c.prologues, prologue{i, label, c.clone()})
}

func (c *compiler) assumedAt(i int) *state {
	if c.assumed[i] == nil {
		return &state{}
	}
	return c.assumed[i]
}

// tidy lets go of what is no longer needed.
func (c *compiler) tidy() {
	excess := len(c.facts) - maxFacts
	c.forget(func(f *fact) bool {
		if c.frame.isDropped(c.index, f.slot) {
			return true
		}
		if excess--; excess >= 0 && c.frame.points[c.index].label == 0 && !c.frame.flow.heads[c.index] {
			c.flushFact(f)
			f.escape()
			return true
		}
		if c.frame == c.root && f.slot < 64*slotSize && f.slot < slot(c.root.form.Stack) && !c.root.uses(c.index, f.slot) {
			for _, w := range [...]*word{&f.p, &f.n} {
				if w.place == inRegister {
					*w = word{}
				}
			}
		}
		return f.isEmpty()
	})
}

// dropDoubts forgets, at an entry, what has proved wrong there, and what its prologue could not restore.
func (c *compiler) dropDoubts() {
	if slices.Contains(c.seen.doubted, roomSlot) {
		c.depth, c.extent = 0, 0
	}
	var taken uint32
	c.forget(func(f *fact) bool {
		drop := slices.Contains(c.seen.doubted, f.slot) || !c.root.uses(c.index, f.slot)
		for _, w := range [...]word{f.p, f.n} {
			if w.place == inRegister && !drop {
				drop, taken = taken>>w.reg&1 != 0, taken|1<<w.reg
			}
		}
		if drop {
			c.flushFact(f)
		}
		return drop
	})
}

func (c *compiler) labelOf(f *frame, i int) Label {
	if f.points[i].label == 0 {
		f.points[i].label = c.NewLabel()
	}
	return f.points[i].label
}

// flushFor writes back all that an instruction could need, and returns what is then known there.
func (c *compiler) flushFor(f *frame, i int) *state {
	for _, fact := range c.facts {
		if !f.isDropped(i, fact.slot) {
			c.flushFact(fact)
		}
	}
	s := c.clone()
	s.forget(func(fact *fact) bool { return f.isDropped(i, fact.slot) })
	return s
}

// join notes that control goes from here to an instruction. It leaves the conditions alone.
func (c *compiler) join(f *frame, i int) {
	if s, pt := c.flushFor(f, i), &f.points[i]; pt.incoming == nil {
		pt.incoming = s
	} else {
		pt.incoming.meet(s)
	}
}

// conform checks and loads what is assumed at one of the root's instructions.
func (c *compiler) conform(i int, want *state) {
	c.state = *c.flushFor(c.root, i)
	wrong := func(s slot) Label { return c.leave(i, exit{why: wrongAssumption, slot: s}) }
	for _, w := range want.facts {
		have := c.atSlot(w.slot)
		if w.p.place == constant && !have.p.is(w.p.bits) {
			c.comparePointer(have, w.p.bits)
			c.JumpIf(NotEqual, wrong(w.slot))
		}
		if w.shape != nil && have.shape != w.shape && (w.p.place != constant || w.shape.Type.IsHeap() || w.shape.Kind == object.KindModule) {
			if w.p.place != constant && tagOf(w.shape) == nil {
				c.comparePointer(have, 0)
				c.JumpIf(Equal, wrong(w.slot))
			}
			c.compareShape(have, w.shape)
			c.JumpIf(NotEqual, wrong(w.slot))
		}
		if w.n.place == constant && !have.n.is(w.n.bits) {
			c.MemOpConst(Cmp, 8, w.slot.mem().Plus(number), w.n.bits)
			c.JumpIf(NotEqual, wrong(w.slot))
		}
		if w.globals && !have.globals {
			c.checkDict(have, object.OffsetGlobals, c.root.globals, wrong(noSlot))
		}
		if w.builtins && !have.builtins {
			c.checkDict(have, object.OffsetBuiltins, c.root.builtins, wrong(noSlot))
		}
	}
	if want.depth > c.depth || want.extent > c.extent {
		c.checkRoom(want.depth, want.extent, wrong(roomSlot))
	}
	for _, w := range want.facts {
		have := c.atSlot(w.slot)
		if w.p.place == inRegister && !have.p.holds(w.p.reg) {
			c.Load(w.p.reg, w.slot.mem())
		}
		if w.n.place == inRegister && !have.n.holds(w.n.reg) {
			c.Load(w.n.reg, w.slot.mem().Plus(number))
		}
	}
}

// jump goes on at one of the current frame's instructions.
func (c *compiler) jump(to int) {
	if to > c.index && !slices.ContainsFunc(c.frame.points[c.index+1:to], c.isReached) && !slices.Contains(c.frame.flow.heads[c.index+1:to], true) {
		c.next = to
		return
	}
	c.jumpIn(c.frame, to)
}

func (c *compiler) isReached(pt point) bool {
	return pt.incoming != nil || pt.entry && c.frame == c.root
}

func (c *compiler) jumpIn(f *frame, to int) {
	if !f.flow.heads[to] || to <= c.index && f == c.frame {
		c.join(f, to)
	}
	if f.flow.heads[to] {
		inner := c.frame
		c.frame = f
		c.conform(to, c.assumedAt(to))
		c.frame = inner
	}
	c.Jump(c.labelOf(f, to))
	c.dead = true
}

// branch goes to an instruction if the condition holds. With steps, a jump back is charged.
func (c *compiler) branch(cond Cond, to int, steps bool) {
	f := c.frame
	steps = steps && to <= c.index
	switch {
	case f.seen[to].runs == 0 && !steps:
		c.JumpIf(cond, c.leave(to, exit{why: neverRun}))
	case f.flow.heads[to]:
		stay, before, charged := c.NewLabel(), c.clone(), c.charged
		if c.JumpIf(cond.Not(), stay); steps {
			c.charge(1)
		}
		c.jumpIn(f, to)
		c.Bind(stay)
		c.state, c.dead, c.charged = *before, false, charged
	default:
		c.join(f, to)
		c.JumpIf(cond, c.labelOf(f, to))
	}
}

// conditionalJump ends a jump that is taken if the condition holds.
func (c *compiler) conditionalJump(cond Cond) bool {
	if to := jumpTarget(c.index, c.pc.J); to > c.index && c.frame.seen[c.index+1].runs == 0 {
		c.branch(cond.Not(), c.index+1, false)
		c.jump(to)
	} else {
		c.branch(cond, to, true)
	}
	return true
}
