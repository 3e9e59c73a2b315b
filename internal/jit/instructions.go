package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// instruction emits the fast path of the instruction in hand. It returns false if
// there is none, having emitted no more than guards.
func (c *compiler) instruction() bool {
	switch pc := c.pc; pc.Op {
	case ir.Move:
		c.set(pc.A, c.copy(c.at(pc.B)))
	case ir.Move2:
		c.set(pc.A, c.copy(c.at(pc.B)))
		c.set(pc.A+ir.RegSize, c.copy(c.at(pc.C)))
	case ir.Const:
		c.set(pc.A, c.constant(*pc.Const()))
	case ir.Clear:
		c.set(pc.A, c.constant(object.Value{}))
	case ir.Check:
		c.guardNonNil(c.at(pc.B))

	case ir.Loop:
		if pc.J <= 0 {
			c.charge(1)
		}
		fallthrough
	case ir.Jump:
		c.jump(jumpTarget(c.index, pc.J))
	case ir.JumpIfTrue, ir.JumpIfFalse:
		cond, ok := c.truth(c.at(pc.B))
		return ok && c.conditionalJump(negateIf(pc.Op == ir.JumpIfFalse, cond))
	case ir.JumpIfIs, ir.JumpIfIsK:
		return c.conditionalJump(negateIf(pc.Sub == 0, c.identity(c.at(pc.B), c.second())))
	case ir.CompareJump, ir.CompareJumpK:
		cond, ok := c.compare(object.CompareOp(pc.Sub), c.at(pc.B), c.second())
		return ok && c.conditionalJump(negateIf(pc.N&ir.Jumps == 0, cond))
	case ir.Truth:
		cond, ok := c.truth(c.at(pc.B))
		return ok && c.setBool(negateIf(pc.Sub != 0, cond))
	case ir.Is:
		return c.setBool(negateIf(pc.Sub != 0, c.identity(c.at(pc.B), c.second())))
	case ir.Compare:
		cond, ok := c.compare(object.CompareOp(pc.Sub), c.at(pc.B), c.second())
		return ok && c.setBool(cond)
	case ir.Contains:
		cond, ok := c.contains(c.at(pc.B), c.at(pc.C))
		return ok && c.setBool(negateIf(pc.Sub != 0, cond))

	case ir.Unary:
		return c.unary()
	case ir.GetItem, ir.GetItemK:
		return c.getItem(c.at(pc.B), c.second())
	case ir.GetSlice:
		return c.sliceStr()
	case ir.SetItem:
		return c.setItem(c.at(pc.B), c.at(pc.C), c.at(pc.A))
	case ir.Unpack2:
		return c.unpack([]ir.Reg{pc.A, pc.C})
	case ir.Unpack:
		return pc.K < 0 && c.unpack(*ir.Ref[[]ir.Reg](pc))
	case ir.BuildTuple:
		return c.buildSequence(object.TupleType)
	case ir.BuildList:
		return c.buildSequence(object.ListType)
	case ir.Format:
		return c.format()
	case ir.ListAppend:
		c.appendItem(c.at(pc.B), c.at(pc.C))

	case ir.LoadGlobal, ir.CachedGlobal, ir.CachedBuiltin:
		return c.loadGlobal()
	case ir.StoreGlobal, ir.CachedStoreGlobal:
		return c.storeGlobal()
	case ir.LoadCell:
		c.loadCell()
	case ir.StoreCell:
		c.guardShape(c.at(pc.A), shapeOf(object.CellType))
		c.write(At(c.pointer(c.at(pc.A)), object.OffsetContents), c.at(pc.B))
	case ir.LoadAttr, ir.InlineAttr, ir.CachedAttr:
		return c.loadAttr(false)
	case ir.LoadMethod, ir.CachedMethod:
		return c.loadAttr(true)
	case ir.StoreAttr, ir.InlineStore, ir.InlineAdd, ir.CachedStore:
		return c.storeAttr()
	case ir.LoadSuper:
		return c.loadSuper()

	case ir.Call, ir.CallMethod, ir.CallGeneral, ir.CallLen, ir.CallAppend:
		return c.call()
	case ir.Return:
		return c.doReturn(c.at(pc.B))
	case ir.ReturnK:
		return c.doReturn(c.second())

	case ir.GetIter:
		return c.getIter()
	case ir.ForIter, ir.ForIterPair:
		return c.forIter()
	case ir.DropIter:
		c.compareShape(c.at(pc.B), c.Generator)
		c.JumpIf(Equal, c.slow())
	case ir.Yield:
		return c.yield()
	case ir.Send:
		return c.send()
	case ir.Run:
		return c.routine()
	default:
		return pc.Op >= ir.Add && pc.Op <= ir.BinaryK && c.binary()
	}
	return true
}

// format passes on a value that needs no formatting.
func (c *compiler) format() bool {
	f := c.at(c.pc.B)
	among := c.choose(f, 0, func(s *object.Shape) bool {
		return s == shapeOf(object.StrType) || s == intShape && c.pc.K == ir.KeepsInt
	})
	if len(among) == 0 || c.pc.Sub != 0 || c.pc.N != 0 {
		return false
	}
	c.guardAmong(f, among)
	c.set(c.pc.A, c.copy(f))
	return true
}

func (c *compiler) routine() bool {
	switch ir.Routine(c.pc.Sub) {
	case ir.CopyFreeVars:
		c.copyFreeVars()
	case ir.MakeCell:
		cell := c.allocate(poolKey{ty: object.CellType}, func(t *object.Thread) *object.Header { return &t.NewCell(object.Value{}).Header })
		c.write(At(cell, object.OffsetContents), c.at(c.pc.C))
		c.set(c.pc.A, objectIn(cell, shapeOf(object.CellType)))
	case ir.GetYieldFromIter:
		return c.iterate()
	case ir.GetAwaitable:
		return c.passCoroutine()
	case ir.CallUnpacked:
		return c.callUnpacked()
	case ir.BuildMap, ir.BuildKeyedMap:
		return c.buildMap()
	case ir.SetAdd:
		return c.addToDisplay(object.SetType)
	case ir.MapAdd:
		return c.addToDisplay(object.DictType)
	case ir.GetLen:
		return c.builtinLen([]*fact{c.at(c.pc.C)})
	case ir.MatchKind:
		return c.matchKind()
	case ir.MatchClass:
		return c.matchClass()
	case ir.MakeClosure:
		return c.makeClosure()
	case ir.PushException:
		return c.pushException()
	case ir.RestoreHandled:
		return c.restoreHandled()
	case ir.MatchException:
		return c.matchException()
	default:
		return false
	}
	return true
}

func negateIf(negate bool, cond Cond) Cond {
	if negate {
		return cond.Not()
	}
	return cond
}

// setBool ends an instruction whose result is a condition.
func (c *compiler) setBool(cond Cond) bool {
	c.SetIf(cond, T0)
	c.setScalar(c.pc.A, boolShape, T0)
	return true
}
