package jit

import (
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
	c.JumpIf(Negative, c.leave(c.index, exit{why: emptyPool, pool: p, fresh: fresh}))
	c.Store(left, T1)
	place := Indexed(T2, T1, 8).Plus(int(addressOf(&p.objects) - addressOf(&p.left)))
	c.Load(made, place)
	c.StoreConst(8, place, 0)
	return made
}

// newInstance returns an instance of a plain class, whose shape for new instances has been checked.
func (c *compiler) newInstance(cls *object.Type) value {
	shape := shapeOf(cls)
	instance := c.allocate(poolKey{object.ObjectType, shape.Inline()}, func(t *object.Thread) *object.Header { return t.NewInstance(cls).Header() })
	c.StoreConst(8, At(instance, 0), addressOf(shape))
	c.stamp(shape)
	return objectIn(instance, shape)
}
