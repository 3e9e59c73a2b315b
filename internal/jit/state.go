package jit

import (
	"math/bits"
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// slot is a register of the compiled frame or of one inlined in it, as an offset from Frame.
type slot int32

const (
	slotSize = slot(ir.RegSize)
	// Two numbers that are no slot: of a value that is in none, and of what is known about room for calls.
	noSlot   slot = -1
	roomSlot slot = -2
)

func (s slot) mem() Mem {
	if s >= lodging {
		return At(Stack, lodgingOffset+s-lodging)
	}
	return At(Frame, s)
}

// word says where one half of a value is.
type word struct {
	place place
	reg   Reg
	stale bool // the slot does not have it yet
	bits  int64
}

type place uint8

const (
	inMemory place = iota
	inRegister
	constant
)

func inReg(r Reg) word { return word{place: inRegister, reg: r} }

func known(bits int64) word { return word{place: constant, bits: bits} }

func (w word) is(bits int64) bool { return w.place == constant && w.bits == bits }

func (w word) holds(r Reg) bool { return w.place == inRegister && w.reg == r }

// value is what is known about a value. Values share machine registers, which
// therefore never change while one is in use.
type value struct {
	p, n   word
	shape  *object.Shape  // if known; for a class's instance, so is that the class has not changed
	object *object.Header // if p is a constant
	origin *origin
}

// fact is the value of a slot.
type fact struct {
	value
	slot slot
	// Of a frame's function: that its dicts have the stamps that they had at compile time.
	globals, builtins bool
}

// state is what is known at a point of the code. A variable of the compiled frame
// is written to its slot at once, and any other slot only when something could look.
type state struct {
	facts []*fact
	// There is room for so many more frames, and for registers up to that slot.
	depth  int
	extent slot
}

func (s *state) clone() *state {
	copies, all := make([]fact, len(s.facts)), make([]*fact, len(s.facts))
	for i, f := range s.facts {
		copies[i], all[i] = *f, &copies[i]
		copies[i].origin = nil
	}
	return &state{all, s.depth, s.extent}
}

func (s *state) find(at slot) *fact {
	for _, f := range s.facts {
		if f.slot == at {
			return f
		}
	}
	return nil
}

func (s *state) forget(drop func(*fact) bool) { s.facts = slices.DeleteFunc(s.facts, drop) }

func (f *fact) isEmpty() bool {
	return f.p.place == inMemory && f.n.place == inMemory && f.shape == nil && f.origin == nil && !f.globals && !f.builtins
}

// meet keeps only what also holds in other. Neither may have a stale word.
func (s *state) meet(other *state) {
	s.depth, s.extent = min(s.depth, other.depth), min(s.extent, other.extent)
	s.forget(func(f *fact) bool {
		g := other.find(f.slot)
		if g == nil {
			return true
		}
		if f.p != g.p {
			f.p, f.object = word{}, nil
		}
		if f.n != g.n {
			f.n = word{}
		}
		if f.shape != g.shape {
			f.shape = nil
		}
		f.globals, f.builtins = f.globals && g.globals, f.builtins && g.builtins
		return f.isEmpty()
	})
}

// The scalars.
var (
	intShape, floatShape, boolShape = object.Int(0).Shape(), object.Float(0).Shape(), object.False.Shape()
	intTag, floatTag, boolTag       = addressOf(object.Int(0).Header()), addressOf(object.Float(0).Header()), addressOf(object.False.Header())
)

// tagOf returns what a value of that shape points at, if it is always the same.
func tagOf(shape *object.Shape) *object.Header {
	for _, v := range [...]object.Value{object.Int(0), object.Float(0), object.False, object.None} {
		if v.Shape() == shape {
			return v.Header()
		}
	}
	return nil
}

func isScalar(shape *object.Shape) bool {
	return shape == intShape || shape == floatShape || shape == boolShape
}

func scalar(shape *object.Shape, n word) value {
	return value{p: known(addressOf(tagOf(shape))), n: n, shape: shape, object: tagOf(shape)}
}

// objectIn returns the object that a machine register points at. shape may be nil.
func objectIn(r Reg, shape *object.Shape) value { return value{p: inReg(r), n: known(0), shape: shape} }

// constant returns v, which may be nil.
func (c *compiler) constant(v object.Value) value {
	k := value{p: known(keep(c, v.Header())), n: known(v.Int()), object: v.Header()}
	// Only a module's class and a class's instance can be changed.
	if !v.IsNil() && !v.Type().IsHeap() && v.Shape().Kind != object.KindModule {
		k.shape = v.Shape()
	}
	return k
}

func loose(v value) *fact { return &fact{value: v, slot: noSlot} }

// slot returns the place of one of the current frame's registers.
func (c *compiler) slot(reg ir.Reg) slot { return c.frame.base + slot(reg) }

// at returns the fact about one of the current frame's registers.
func (c *compiler) at(reg ir.Reg) *fact { return c.atSlot(c.slot(reg)) }

func (c *compiler) atSlot(s slot) *fact {
	f := c.find(s)
	if f == nil {
		f = &fact{slot: s}
		c.facts = append(c.facts, f)
	}
	return f
}

// second returns the instruction's right operand.
func (c *compiler) second() *fact {
	if c.pc.P != nil {
		return loose(c.constant(*c.pc.Const()))
	}
	return c.at(c.pc.C)
}

// lock keeps a machine register until the next instruction, or until unlock.
func (c *compiler) lock(r Reg) Reg {
	c.clock++
	c.locked, c.lastUse[r] = c.locked|1<<r, c.clock
	return r
}

func (c *compiler) unlock() { c.locked = 0 }

func (c *compiler) inUse() (used uint32) {
	for _, f := range c.facts {
		for _, w := range [...]word{f.p, f.n} {
			if w.place == inRegister {
				used |= 1 << w.reg
			}
		}
	}
	return used
}

// alloc returns a locked register of a set, which it frees if need be. That leaves
// the conditions and the temporaries alone.
func (c *compiler) alloc(set uint32) Reg {
	if set &^= c.locked; set == 0 || c.forks > 0 {
		panic("jit: no register can be had here")
	}
	if free := set &^ c.inUse(); free != 0 {
		return c.lock(Reg(bits.TrailingZeros32(free)))
	}
	victim := Reg(bits.TrailingZeros32(set))
	for ; set != 0; set &= set - 1 {
		if r := Reg(bits.TrailingZeros32(set)); c.lastUse[r] < c.lastUse[victim] {
			victim = r
		}
	}
	for _, f := range c.facts {
		for i, w := range [...]*word{&f.p, &f.n} {
			if w.holds(victim) {
				c.writeBack(f.slot.mem().Plus(i*number), w)
				*w = word{}
			}
		}
	}
	return c.lock(victim)
}

// put stores a word that is not only in memory.
func (c *compiler) put(m Mem, w word) {
	if w.place == constant {
		c.StoreConst(8, m, w.bits)
	} else {
		c.Store(m, w.reg)
	}
}

func (c *compiler) writeBack(m Mem, w *word) {
	if w.stale {
		c.put(m, *w)
		w.stale = false
	}
}

func (c *compiler) flushFact(f *fact) {
	c.writeBack(f.slot.mem(), &f.p)
	c.writeBack(f.slot.mem().Plus(number), &f.n)
}

// fetch puts a word in a register of a set. A constant stays known as one.
func (c *compiler) fetch(w *word, m Mem, set uint32) Reg {
	if w.place == inRegister && set>>w.reg&1 != 0 {
		return c.lock(w.reg)
	}
	r := c.alloc(set)
	if c.moveWord(r, *w, m); w.place != constant {
		w.place, w.reg = inRegister, r
	}
	return r
}

func (c *compiler) moveWord(to Reg, w word, m Mem) {
	switch w.place {
	case inMemory:
		c.Load(to, m)
	case inRegister:
		c.Move(to, w.reg)
	default:
		c.Const(to, uint64(w.bits))
	}
}

// pointer, integer and float return a locked register with half of a value.
func (c *compiler) pointer(f *fact) Reg { return c.fetch(&f.p, f.slot.mem(), Integers) }

func (c *compiler) integer(f *fact) Reg { return c.fetch(&f.n, f.slot.mem().Plus(number), Integers) }

func (c *compiler) float(f *fact) Reg { return c.fetch(&f.n, f.slot.mem().Plus(number), Floats) }

// movePointer and moveNumber copy half of a value to a temporary, and change no fact.
func (c *compiler) movePointer(to Reg, f *fact) { c.moveWord(to, f.p, f.slot.mem()) }

func (c *compiler) moveNumber(to Reg, f *fact) { c.moveWord(to, f.n, f.slot.mem().Plus(number)) }

// copy returns a slot's value in a form that does not depend on the slot.
func (c *compiler) copy(f *fact) value {
	if f.p.place != constant {
		c.pointer(f)
	}
	if f.shape == floatShape && f.n.place != constant {
		c.float(f)
	} else if f.n.place != constant {
		c.integer(f)
	}
	return f.value
}

// read returns the value at an address.
func (c *compiler) read(m Mem) value {
	v := c.newValue()
	c.readInto(v, m)
	return v
}

func (c *compiler) newValue() value {
	return value{p: inReg(c.alloc(Integers)), n: inReg(c.alloc(Integers))}
}

func (c *compiler) readInto(v value, m Mem) {
	c.Load(v.p.reg, m)
	c.Load(v.n.reg, m.Plus(number))
}

// write stores a value at an address, which must not use T0.
func (c *compiler) write(m Mem, f *fact) {
	f.escape()
	for i, w := range [...]word{f.p, f.n} {
		if w.place == inMemory {
			c.Load(T0, f.slot.mem().Plus(i*number))
			w = inReg(T0)
		}
		c.put(m.Plus(i*number), w)
	}
}

// set gives one of the current frame's registers a value. No guard of the instruction may follow.
func (c *compiler) set(reg ir.Reg, v value) { c.setSlot(c.slot(reg), v) }

func (c *compiler) setSlot(s slot, v value) {
	f := c.atSlot(s)
	same := func(old, w word) bool { return w.place == constant && old.is(w.bits) && !old.stale }
	v.p.stale, v.n.stale = !same(f.p, v.p), !same(f.n, v.n)
	if *f = (fact{value: v, slot: s}); s < slot(c.root.form.Stack) {
		f.escape()
		c.flushFact(f)
	}
}

// setScalar gives a register the number in a temporary. If it can, it keeps the
// machine register, so that a variable stays in one across a loop.
func (c *compiler) setScalar(reg ir.Reg, shape *object.Shape, from Reg) {
	set, f := Integers, c.at(reg)
	if from.IsFloat() {
		set = Floats
	}
	old := f.n
	f.n = word{}
	to := old.reg
	if c.unlock(); old.place != inRegister || (set&^c.inUse())>>to&1 == 0 {
		to = c.alloc(set)
	}
	c.Move(c.lock(to), from)
	c.set(reg, scalar(shape, inReg(to)))
}

// setObject gives a register the object in a temporary.
func (c *compiler) setObject(reg ir.Reg, shape *object.Shape, from Reg) {
	to := c.alloc(Integers)
	c.Move(to, from)
	c.set(reg, objectIn(to, shape))
}

// fixed returns the address of a field, by way of T2.
func fixed[T any](c *compiler, p *T) Mem {
	c.Const(T2, uint64(keep(c, p)))
	return At(T2, 0)
}
