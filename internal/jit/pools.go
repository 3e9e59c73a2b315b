package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// pool holds objects that Go has allocated, one by one, for machine code to take.
type pool struct {
	left    int
	objects [poolSize]*object.Header
}

const poolSize = 128

// poolKey names the objects that have one Go type: by a class and a number of items.
type poolKey struct {
	ty    *object.Type
	items int
}

func (p *pool) fill(t *object.Thread, fresh func(*object.Thread) *object.Header) {
	for i := poolSize - 1; i >= 0; i-- {
		p.objects[i] = fresh(t)
	}
	p.left = poolSize
}

// allocate returns a register with an object such as fresh makes.
func (c *compiler) allocate(key poolKey, fresh func(*object.Thread) *object.Header) Reg {
	p := c.pools[key]
	if p == nil {
		p = new(pool)
		c.pools[key] = p
	}
	made := c.alloc(Integers)
	left := fixed(c, &p.left)
	c.Load(T1, left)
	c.OpConst(Sub, T1, 1)
	c.JumpIf(Negative, c.leave(c.index, exit{why: emptyPool, refill: func(t *object.Thread) { p.fill(t, fresh) }}))
	c.Store(left, T1)
	place := p.place(T1)
	c.Load(made, place)
	c.StoreConst(8, place, 0)
	return made
}

// blank returns a register with a zeroed instance of a static type.
func (c *compiler) blank(ty *object.Type) Reg {
	return c.allocate(poolKey{ty: ty, items: -1}, func(t *object.Thread) *object.Header { return t.NewInstance(ty).Header() })
}

// newInstance returns an instance of a plain class, whose shape for new instances has been checked.
func (c *compiler) newInstance(cls *object.Type) value {
	shape := shapeOf(cls)
	instance := c.allocate(poolKey{object.ObjectType, shape.Inline()}, func(t *object.Thread) *object.Header { return t.NewInstance(cls).Header() })
	c.StoreConst(8, At(instance, 0), addressOf(shape))
	c.stamp(shape)
	return objectIn(instance, shape)
}

// newSequence returns a tuple or a list whose n items must all be set.
func (c *compiler) newSequence(ty *object.Type, n int) value {
	key := poolKey{ty, n}
	made := objectIn(c.allocate(key, func(t *object.Thread) *object.Header {
		if ty == object.ListType {
			return &t.NewListSized(n).Header
		}
		return &t.NewTupleSized(n).Header
	}), shapeOf(ty))
	if ty == object.TupleType {
		made.pool = c.pools[key]
	}
	return made
}

// giveBack returns an operand to its pool if nothing else has ever held it, as with the
// key in d[x, y]. No guard may follow. It overwrites T0, T2 and the conditions.
func (c *compiler) giveBack(f *fact) {
	p := f.pool
	if f.pool = nil; p == nil || f.p.place != inRegister || !c.consumes(f.slot) {
		return
	}
	full := c.NewLabel()
	left := fixed(c, &p.left)
	c.Load(T0, left)
	c.OpConst(Cmp, T0, poolSize)
	c.JumpIf(AboveOrEqual, full)
	c.Store(p.place(T0), f.p.reg)
	c.MemOpConst(Add, 8, left, 1)
	c.Bind(full)
}

// consumes reports whether the instruction in hand is the last to read a slot of the stack.
func (c *compiler) consumes(s slot) bool {
	overwritten := false
	effects(c.pc, func(ir.Reg) {}, func(reg ir.Reg) { overwritten = overwritten || c.slot(reg) == s })
	return s >= c.slot(c.frame.form.Stack) && (overwritten || c.frame.isDropped(c.index+1, s))
}

// place returns the address of an entry, given that of the pool in T2.
func (p *pool) place(index Reg) Mem {
	return Indexed(T2, index, 8).Plus(int(addressOf(&p.objects) - addressOf(&p.left)))
}
