package jit

import (
	"slices"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

func (c *compiler) matchKind() bool {
	c.Load(T0, At(c.pointerIn(c.at(c.pc.C), T0), 0))
	c.Load(T0, At(T0, object.OffsetShapeType))
	c.Load(T0, At(T0, object.OffsetFlags))
	c.OpConst(And, T0, int64(c.pc.J))
	return c.setBool(NotEqual)
}

var nameMatchArgs = object.Name("__match_args__")

// patternNames returns the attributes that a class pattern reads, with nil for the
// subject itself. It returns false unless that is plain from the class.
func (c *compiler) patternNames(cls *object.Type, positional int, keywords []object.Value) ([]*object.Str, bool) {
	names := keywords
	switch order := c.t.Lookup(cls, nameMatchArgs); {
	case positional == 0:
	case order.IsNil():
		return []*object.Str{nil}, positional == 1 && len(keywords) == 0 && cls.Flags&object.FlagMatchSelf != 0
	case order.IsExactTuple() && positional <= len(object.Cast[object.Tuple](order).Items):
		names = slices.Concat(object.Cast[object.Tuple](order).Items[:positional], keywords)
	default:
		return nil, false
	}
	strs := make([]*object.Str, len(names))
	for i, name := range names {
		strs[i] = object.Cast[object.Str](name)
	}
	return strs, arePlainKeys(names)
}

func (c *compiler) matchClass() bool {
	operands := c.window(3)
	subject, keywords := operands[0], operands[2].object.Value()
	if c.seen.call == nil || c.seen.call.class.Type() != object.TypeType || keywords.IsNil() || !keywords.IsExactTuple() {
		return false
	}
	cls := c.seen.call.class
	names, ok := c.patternNames(cls, int(c.pc.C), object.Cast[object.Tuple](keywords).Items)
	if !ok {
		return false
	}
	reach := func(s *object.Shape, name *object.Str) *access {
		return &access{Access: c.engine.Named(c.t, s, name, false), shape: s}
	}
	among := c.choose(subject, 0, func(s *object.Shape) bool {
		return c.t.ClaimsOwnClass(s.Type) &&
			(!s.Type.IsSubtype(cls) || !slices.ContainsFunc(names, func(name *object.Str) bool { return name != nil && !c.isValue(reach(s, name)) }))
	})
	if len(among) == 0 {
		return false
	}
	c.guardIdentity(operands[1], cls.Value())
	c.guardVersion(cls)
	c.pointer(subject)
	result, item := objectIn(c.alloc(Integers), nil), c.newValue()
	c.byShape(subject, among, func(s *object.Shape) {
		switch {
		case !s.Type.IsSubtype(cls):
			c.Const(result.p.reg, uint64(addressOf(object.None.Header())))
			return
		case len(names) == 0:
			c.Const(result.p.reg, uint64(addressOf(object.EmptyTuple)))
			return
		}
		result.origin = &origin{pool: c.sequencePool(object.TupleType, len(names))}
		c.take(result.p.reg, result.origin.pool)
		for i, name := range names {
			found := subject
			if name != nil {
				found = loose(item)
				c.readInto(item, c.place(subject, reach(s, name)))
				c.Test(item.p.reg, item.p.reg)
				c.failIf(Equal)
			}
			c.Load(T1, At(result.p.reg, object.OffsetItems))
			c.write(At(T1, i*object.ValueSize), found)
		}
	})
	c.set(c.pc.A, result)
	return true
}
