package jit

import (
	"slices"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// failIf gives up the instruction's fast path if the condition holds.
func (c *compiler) failIf(cond Cond) { c.JumpIf(cond, c.failure()) }

// require fails unless size bytes at an address hold n.
func (c *compiler) require(size int, m Mem, n int64) {
	c.MemOpConst(Cmp, size, m, n)
	c.failIf(NotEqual)
}

// loadNonNil loads a pointer, and fails if it is nil.
func (c *compiler) loadNonNil(to Reg, m Mem) {
	c.Load(to, m)
	c.Test(to, to)
	c.failIf(Equal)
}

// comparePointer compares what a value points at with an address.
func (c *compiler) comparePointer(f *fact, address int64) {
	switch f.p.place {
	case inMemory:
		c.MemOpConst(Cmp, 8, f.slot.mem(), address)
	case inRegister:
		c.OpConst(Cmp, f.p.reg, address)
	default:
		c.movePointer(T0, f)
		c.OpConst(Cmp, T0, address)
	}
}

// compareShapeOf sets Equal if the object in a register has that shape. It may overwrite T0.
func (c *compiler) compareShapeOf(r Reg, shape *object.Shape) {
	if !shape.Type.IsHeap() {
		c.MemOpConst(Cmp, 8, At(r, 0), addressOf(shape))
		return
	}
	c.Load(T0, At(r, 0))
	c.MemOpConst(Cmp, 4, At(T0, object.OffsetStamp), c.stamp(shape))
}

// stamp returns the number that a shape has until its class changes.
func (c *compiler) stamp(shape *object.Shape) int64 {
	if stamp := c.t.Stamp(shape); stamp != 0 {
		return int64(int32(stamp))
	}
	return -1 // object.NoStamp
}

// compareShape is compareShapeOf for a value, and changes no fact.
func (c *compiler) compareShape(f *fact, shape *object.Shape) {
	switch tag := tagOf(shape); {
	case tag != nil:
		c.comparePointer(f, addressOf(tag))
	case f.p.place == inRegister:
		c.compareShapeOf(f.p.reg, shape)
	default:
		c.movePointer(T0, f)
		c.compareShapeOf(T0, shape)
	}
}

// eachCopy calls learn for f and for the other facts about the same object.
func (c *compiler) eachCopy(f *fact, learn func(*fact)) {
	if p := f.p; p.place == inRegister {
		for _, g := range c.facts {
			if g != f && g.p.holds(p.reg) {
				learn(g)
			}
		}
	}
	learn(f)
}

func (f *fact) pointsAt(h *object.Header) {
	f.p, f.object = word{place: constant, bits: addressOf(h), stale: f.p.stale}, h
}

// guardShape fails unless a value has that shape.
func (c *compiler) guardShape(f *fact, shape *object.Shape) {
	if c.guardCursor(f, shape); !isScalar(shape) {
		f.n = word{place: constant, stale: f.n.stale}
	}
}

// guardCursor is guardShape for a register whose second word may be a position.
func (c *compiler) guardCursor(f *fact, shape *object.Shape) {
	if f.shape == shape {
		return
	}
	tag := tagOf(shape)
	if tag == nil && f.p.place == inMemory {
		c.pointer(f)
	}
	c.compareShape(f, shape)
	c.failIf(NotEqual)
	c.eachCopy(f, func(g *fact) {
		if g.shape = shape; tag != nil {
			g.pointsAt(tag)
		}
	})
}

// guardIdentity fails unless a value is that very object.
func (c *compiler) guardIdentity(f *fact, v object.Value) {
	if f.object != v.Header() {
		c.comparePointer(f, keep(c, v.Header()))
		c.failIf(NotEqual)
		c.eachCopy(f, func(g *fact) { g.pointsAt(v.Header()) })
		f.n = word{place: constant, stale: f.n.stale}
	}
}

// guardVersion fails if a class's own attributes have changed.
func (c *compiler) guardVersion(cls *object.Type) {
	if cls.IsHeap() {
		c.require(4, fixed(c, &cls.Version().Stamp), c.stamp(cls.Version()))
	}
}

// guardNonNil fails if there is no value.
func (c *compiler) guardNonNil(f *fact) {
	if f.shape == nil && f.object == nil {
		c.comparePointer(f, 0)
		c.failIf(Equal)
	}
}

// possible returns the shapes that an operand is known or has been seen to have.
func (c *compiler) possible(f *fact, operand int) shapes {
	if f.shape != nil {
		return shapes{f.shape}
	}
	return c.seen.operands[operand]
}

// choose returns those of an operand's shapes that have a fast path. If others have
// been seen too, they will take the slow one.
func (c *compiler) choose(f *fact, operand int, suits func(*object.Shape) bool) shapes {
	all := c.possible(f, operand)
	some := slices.DeleteFunc(slices.Clone(all), func(s *object.Shape) bool { return !suits(s) })
	c.mixed = c.mixed || len(some) < len(all) || len(all) > maxShapes
	return some
}

// byShape emits body for each of the shapes, and fails for any other. If there are
// several, body may neither take a register nor change a fact.
func (c *compiler) byShape(f *fact, among shapes, body func(*object.Shape)) {
	if len(among) == 1 {
		c.guardCursor(f, among[0])
		body(among[0])
		return
	}
	c.fork(len(among), func(i int, otherwise Label) {
		c.compareShape(f, among[i])
		c.JumpIf(NotEqual, otherwise)
		body(among[i])
	})
}

// fork emits n alternatives. Each goes to otherwise if it does not apply.
func (c *compiler) fork(n int, alternative func(i int, otherwise Label)) {
	c.forks++
	done := c.NewLabel()
	for i := range n - 1 {
		next := c.NewLabel()
		alternative(i, next)
		c.Jump(done)
		c.Bind(next)
	}
	alternative(n-1, c.failure())
	c.Bind(done)
	c.forks--
}

// guardAmong fails unless a value has one of the shapes.
func (c *compiler) guardAmong(f *fact, among shapes) { c.byShape(f, among, func(*object.Shape) {}) }

// inherits returns a test for the shapes whose type has that special method from base.
func (c *compiler) inherits(slot object.Slot, bases ...*object.Type) func(*object.Shape) bool {
	return func(s *object.Shape) bool {
		return slices.ContainsFunc(bases, func(base *object.Type) bool { return s.Type.IsSubtype(base) && c.t.Inherits(s.Type, base, slot) })
	}
}

func shapeOf(ty *object.Type) *object.Shape { return ty.InstanceShape() }

func exactly(types ...*object.Type) func(*object.Shape) bool {
	return func(s *object.Shape) bool { return slices.Contains(types, s.Type) && s == shapeOf(s.Type) }
}
