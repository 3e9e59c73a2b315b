package jit

// What an "except" clause does. A generator keeps its own handled exception, and takes the slow paths.

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// compareToException sets Equal if the object in a register is an exception. It overwrites T0.
func (c *compiler) compareToException(r Reg) {
	c.Load(T0, At(r, 0))
	c.MemOpConst(Cmp, 1, At(T0, object.OffsetKind), int64(object.KindException))
}

func (c *compiler) pushException() bool {
	if isGenerator(c.frame.form) {
		return false
	}
	e, previous := c.pointer(c.at(c.pc.B)), c.alloc(Integers)
	c.compareToException(e)
	c.failIf(NotEqual)
	c.Load(previous, At(Thread, object.OffsetHandled))
	c.Store(At(Thread, object.OffsetHandled), e)
	c.Const(T0, uint64(addressOf(object.None.Header())))
	c.Test(previous, previous)
	c.MoveIf(Equal, previous, T0)
	c.set(c.pc.B+ir.RegSize, objectIn(e, nil))
	c.set(c.pc.B, objectIn(previous, nil))
	return true
}

func (c *compiler) restoreHandled() bool {
	if isGenerator(c.frame.form) {
		return false
	}
	c.guardNonNil(c.at(c.pc.C))
	c.movePointer(T1, c.at(c.pc.C))
	c.compareToException(T1)
	c.Const(T0, 0)
	c.MoveIf(NotEqual, T1, T0)
	c.Store(At(Thread, object.OffsetHandled), T1)
	return true
}

func (c *compiler) matchException() bool {
	e := c.at(c.pc.C)
	among := c.choose(e, 0, func(s *object.Shape) bool { return s.Kind == object.KindException })
	if c.seen.call == nil || !object.IsExceptionType(c.seen.call.class.Value()) || len(among) == 0 {
		return false
	}
	c.guardIdentity(c.at(c.pc.B), c.seen.call.class.Value())
	c.byShape(e, among, func(s *object.Shape) { c.Const(T0, uint64(object.Bool(s.Type.IsSubtype(c.seen.call.class)).Int())) })
	c.setScalar(c.pc.A, boolShape, T0)
	return true
}
