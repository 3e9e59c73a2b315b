package jit

import (
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// pool holds objects that Go has allocated, one by one, for machine code to take.
type pool struct {
	left    int
	objects [poolSize]*object.Header
	attrs   int // that lie inside its objects, if they are instances
	fresh   func(*object.Thread) *object.Header
}

const poolSize = 128

// poolKey names the objects that have one Go type: by a class and a number of items.
type poolKey struct {
	ty    *object.Type
	items int
}

func (p *pool) fill(t *object.Thread) {
	for i := poolSize - 1; i >= 0; i-- {
		p.objects[i] = p.fresh(t)
	}
	p.left = poolSize
}

// EmptyPools lets go of the objects that were given back, and so of what they still point at.
func (j *Tier) EmptyPools() {
	for _, p := range j.pools {
		p.left, p.objects = 0, [poolSize]*object.Header{}
	}
}

// poolFor returns the pool of objects such as fresh makes.
func (c *compiler) poolFor(key poolKey, fresh func(*object.Thread) *object.Header) *pool {
	if c.pools[key] == nil {
		c.pools[key] = &pool{fresh: fresh}
	}
	return c.pools[key]
}

// allocate returns a register with an object such as fresh makes.
func (c *compiler) allocate(key poolKey, fresh func(*object.Thread) *object.Header) Reg {
	return c.take(c.alloc(Integers), c.poolFor(key, fresh))
}

// take puts one of a pool's objects in a register.
func (c *compiler) take(made Reg, p *pool) Reg {
	left := fixed(c, &p.left)
	c.Load(T1, left)
	c.OpConst(Sub, T1, 1)
	c.JumpIf(Negative, c.leave(c.index, exit{why: emptyPool, refill: p.fill}))
	c.Store(left, T1)
	place := p.place(T1)
	c.Load(made, place)
	c.StoreConst(8, place, 0)
	return made
}

// blankPool returns the pool of a static type's zeroed instances.
func (c *compiler) blankPool(ty *object.Type) *pool {
	return c.poolFor(poolKey{ty: ty, items: -1}, func(t *object.Thread) *object.Header { return t.NewInstance(ty).Header() })
}

// newInstance returns an instance of a plain class, whose shape for new instances has been checked.
func (c *compiler) newInstance(cls *object.Type) value {
	shape := shapeOf(cls)
	attrs := shape.Inline()
	p := c.poolFor(poolKey{object.ObjectType, attrs}, func(t *object.Thread) *object.Header {
		return t.BlankInstance(attrs)
	})
	p.attrs = attrs
	instance := objectIn(c.take(c.alloc(Integers), p), shape)
	c.StoreConst(8, At(instance.p.reg, 0), addressOf(shape))
	c.stamp(shape)
	instance.origin = &origin{pool: p}
	return instance
}

func (c *compiler) sequencePool(ty *object.Type, n int) *pool {
	if ty == object.ListType {
		return c.poolFor(poolKey{ty, n}, func(t *object.Thread) *object.Header { return &t.NewListSized(n).Header })
	}
	return c.poolFor(poolKey{ty, n}, func(t *object.Thread) *object.Header { return &t.NewTupleSized(n).Header })
}

// newSequence returns a tuple or a list whose n items must all be set.
func (c *compiler) newSequence(ty *object.Type, n int) value {
	p := c.sequencePool(ty, n)
	made := objectIn(c.take(c.alloc(Integers), p), shapeOf(ty))
	if ty == object.TupleType {
		made.origin = &origin{pool: p}
	}
	return made
}

// place returns the address of an entry, given that of the pool in T2.
func (p *pool) place(index Reg) Mem {
	return Indexed(T2, index, 8).Plus(int(addressOf(&p.objects) - addressOf(&p.left)))
}
