package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

func (c *compiler) getIter() bool {
	f := c.at(c.pc.B)
	among := c.choose(f, 0, exactly(object.ListType, object.TupleType, object.StrType, object.BytesType, object.RangeType))
	if len(among) == 0 || c.pc.Sub&ir.Cursor == 0 {
		c.mixed = c.seen.mixed
		return c.iterate()
	}
	sequence := c.pointer(f)
	f.escape()
	c.byShape(f, among, func(s *object.Shape) {
		if s.Type == object.RangeType {
			c.require(8, At(sequence, object.OffsetRangeLarge), 0)
		}
	})
	c.set(c.pc.A, value{p: inReg(sequence), n: known(1), shape: f.shape})
	return true
}

func (c *compiler) forIter() bool {
	it := c.at(c.pc.B)
	if among := c.choose(it, 0, exactly(object.ListType, object.TupleType)); len(among) > 0 {
		c.guardAmong(it, among)
		c.advanceCursor(it, object.OffsetItems+length, func(sequence Reg) value { return c.read(c.itemAt(sequence)) })
		return true
	}
	c.mixed = c.seen.mixed
	among := c.possible(it, 0)
	if len(among) != 1 {
		return false
	}
	c.guardCursor(it, among[0])
	switch ty, pairs := among[0].Type, c.pc.Op == ir.ForIterPair; {
	case ty.IsHeap():
		return false
	case ty == object.RangeType:
		c.advanceCursor(it, object.OffsetRangeCount, func(numbers Reg) value {
			c.Load(T0, At(numbers, object.OffsetRangeStep))
			c.Mul(T0, T1)
			c.OpMem(Add, T0, At(numbers, object.OffsetRangeStart))
			return value{}
		})
	case ty == object.StrType:
		c.advanceCursor(it, object.OffsetText+length, func(str Reg) value {
			c.OpMem(Add, T1, At(str, object.OffsetText))
			c.LoadByte(T0, At(T1, 0))
			c.OpConst(Cmp, T0, 0x80)
			c.failIf(AboveOrEqual)
			return c.charFrom()
		})
	case ty == object.BytesType:
		c.advanceCursor(it, object.OffsetBytes+length, func(data Reg) value {
			c.OpMem(Add, T1, At(data, object.OffsetBytes))
			c.LoadByte(T0, At(T1, 0))
			return value{}
		})
	case among[0] == c.Generator:
		c.resume(it, loose(c.constant(object.None)), object.Sink{})
	case isSimpleIterator(among[0]):
		c.charge(1)
		item := c.peek(c.pointer(it), ty, func() {})
		c.skip(c.pointer(it), ty)
		c.nextItem(item)
	case ty == object.DictKeyIterType || ty == object.DictValueIterType || ty == object.DictItemIterType && pairs:
		c.advanceDict(c.pointer(it), ty)
	case ty == object.SetIterType:
		c.advanceSet(c.pointer(it))
	case pairs && (ty == object.EnumerateType || ty == object.ZipType):
		return c.advancePairs(c.pointer(it), ty)
	default:
		return false
	}
	return true
}

func (c *compiler) nextItem(item value) {
	c.set(c.pc.A, item)
	c.jump(jumpTarget(c.index, c.pc.J))
}

func (c *compiler) nextPair(a, b value) {
	c.set(c.pc.C, a)
	c.set(ir.Reg(c.pc.N), b)
	c.jump(jumpTarget(c.index, c.pc.K))
}

// advanceCursor steps through a sequence whose length is at an offset. item gets the
// position in T1, and returns the item, or nothing if that is the int in T0.
func (c *compiler) advanceCursor(it *fact, count int, item func(sequence Reg) value) {
	c.charge(1)
	sequence, cursor := c.pointer(it), c.integer(it)
	c.Address(T1, At(cursor, -1))
	c.OpMem(Cmp, T1, At(sequence, count))
	if it.shape == shapeOf(object.RangeType) && c.frame.seen[c.index+1].runs > 0 {
		c.endIf(AboveOrEqual, func() { c.retireRange(sequence) })
	} else {
		c.branch(AboveOrEqual, c.index+1, false)
	}
	it = c.at(c.pc.B)
	v := item(sequence)
	c.OpConst(Add, cursor, 1) // no other value shares a position
	if it.n = (word{place: inRegister, reg: cursor, stale: true}); v.p.place != inMemory {
		c.nextItem(v)
		return
	}
	c.setScalar(c.pc.A, intShape, T0)
	c.jump(jumpTarget(c.index, c.pc.J))
}

var isSimpleIterator = exactly(object.ListIterType, object.TupleIterType, object.ListReverseIterType, object.RangeIterType, object.StrASCIIIterType)

// peek returns the next item of a simple iterator, whose register may be T2. At the end
// it leaves the loop, after what ending emits.
func (c *compiler) peek(it Reg, ty *object.Type, ending func()) value {
	if ty == object.RangeIterType {
		c.MemOpConst(Cmp, 8, At(it, object.OffsetRangeIterLeft), 0)
		c.endIf(LessOrEqual, ending)
		n := c.alloc(Integers)
		c.Load(n, At(it, object.OffsetRangeIterNext))
		return scalar(intShape, inReg(n))
	}
	source, index, items := object.OffsetListIterSeq, object.OffsetListIterIndex, object.OffsetItems
	if ty == object.StrASCIIIterType {
		source, index, items = object.OffsetStrIterStr, object.OffsetStrIterOffset, object.OffsetText
	}
	c.Load(T0, At(it, source))
	c.Test(T0, T0)
	c.JumpIf(Equal, c.slow())
	c.Load(T1, At(it, index))
	c.OpMem(Cmp, T1, At(T0, items+length))
	c.endIf(AboveOrEqual, func() {
		c.StoreConst(8, At(it, source), 0)
		ending()
	})
	if ty != object.StrASCIIIterType {
		return c.read(c.itemAt(T0))
	}
	c.OpMem(Add, T1, At(T0, items))
	c.LoadByte(T0, At(T1, 0))
	return c.charFrom()
}

// endIf leaves the loop if the condition holds, after what ending emits.
func (c *compiler) endIf(cond Cond, ending func()) {
	stay, before := c.NewLabel(), c.clone()
	c.JumpIf(cond.Not(), stay)
	ending()
	c.jumpIn(c.frame, c.index+1)
	c.Bind(stay)
	c.state, c.dead = *before, false
}

// skip moves a simple iterator past the item that peek returned.
func (c *compiler) skip(it Reg, ty *object.Type) {
	switch ty {
	case object.RangeIterType:
		c.Load(T0, At(it, object.OffsetRangeIterNext))
		c.OpMem(Add, T0, At(it, object.OffsetRangeIterStep))
		c.Store(At(it, object.OffsetRangeIterNext), T0)
		c.MemOpConst(Sub, 8, At(it, object.OffsetRangeIterLeft), 1)
	case object.ListReverseIterType:
		c.MemOpConst(Sub, 8, At(it, object.OffsetListIterIndex), 1)
	case object.StrASCIIIterType:
		c.MemOpConst(Add, 8, At(it, object.OffsetStrIterOffset), 1)
	default:
		c.MemOpConst(Add, 8, At(it, object.OffsetListIterIndex), 1)
	}
}

// advancePairs steps through an enumerate, or a zip of two, over simple iterators.
func (c *compiler) advancePairs(it Reg, ty *object.Type) bool {
	sources := c.seen.operands[1]
	if len(sources) == 0 || len(sources) > 2 || len(sources) == 2 && ty != object.ZipType || !isSimpleIterator(sources[0]) || !isSimpleIterator(sources[len(sources)-1]) {
		return false
	}
	// source puts the i'th iterator in T2, and returns the type that it is taken to have.
	source := func(i int) *object.Type {
		if ty == object.EnumerateType {
			c.Load(T2, At(it, object.OffsetEnumerated))
		} else {
			c.Load(T2, At(it, object.OffsetZipSources))
			c.Load(T2, At(T2, i*object.ValueSize))
		}
		return sources[min(i, len(sources)-1)].Type
	}
	peek := func(i int, ending func()) value {
		expected := source(i)
		c.require(8, At(T2, 0), addressOf(shapeOf(expected)))
		return c.peek(T2, expected, ending)
	}
	if ty == object.EnumerateType {
		c.require(8, At(it, object.OffsetEnumerateAt), intTag)
		c.charge(2)
		item, count := peek(0, func() { c.retireAdapter(it, ty) }), c.alloc(Integers)
		c.Load(count, At(it, object.OffsetEnumerateAt+number))
		c.Move(T0, count)
		c.OpConst(Add, T0, 1)
		c.failIf(Overflow)
		c.Store(At(it, object.OffsetEnumerateAt+number), T0)
		c.skip(T2, source(0))
		c.nextPair(scalar(intShape, inReg(count)), item)
		return true
	}
	c.require(8, At(it, object.OffsetZipSources+length), 2)
	source(0)
	c.Move(T1, T2)
	source(1)
	c.Op(Cmp, T1, T2)
	c.failIf(Equal)
	c.require(1, At(it, object.OffsetZipStrict), 0)
	c.charge(3)
	a := peek(0, func() {
		c.MemOpConst(Add, 8, At(Thread, object.OffsetCountdown), 1)
		c.retireAdapter(it, ty)
	})
	b := peek(1, func() {
		c.skip(T2, source(0))
		c.retireAdapter(it, ty)
	})
	c.skip(T2, source(0))
	c.skip(T2, source(1))
	c.nextPair(a, b)
	return true
}

func (c *compiler) advanceDict(it Reg, ty *object.Type) {
	c.charge(1)
	slow := c.slow()
	c.Load(T2, At(it, object.OffsetDictIterDict))
	c.Test(T2, T2)
	c.JumpIf(Equal, slow)
	c.LoadUint32(T0, At(T2, object.OffsetDictUsed))
	c.LoadUint32(T1, At(it, object.OffsetDictIterUsed))
	c.Op(Cmp, T0, T1)
	c.JumpIf(NotEqual, slow)
	c.LoadUint32(T1, At(it, object.OffsetDictIterAt))
	c.OpMem(Cmp, T1, At(T2, object.OffsetEntries+length))
	c.endIf(AboveOrEqual, func() { c.StoreConst(8, At(it, object.OffsetDictIterDict), 0) })
	c.MemOpConst(Cmp, 4, At(it, object.OffsetDictIterLeft), 0)
	c.JumpIf(Equal, slow)
	c.MulConst(T1, T1, int32(object.DictEntrySize))
	c.OpMem(Add, T1, At(T2, object.OffsetEntries))
	c.MemOpConst(Cmp, 8, At(T1, 0), 0)
	c.JumpIf(Equal, slow)
	c.MemOpConst(Add, 4, At(it, object.OffsetDictIterAt), 1)
	c.MemOpConst(Sub, 4, At(it, object.OffsetDictIterLeft), 1)
	if ty == object.DictValueIterType {
		c.nextItem(c.read(At(T1, object.ValueSize)))
		return
	}
	if key := c.readKey(At(T1, 0)); ty == object.DictKeyIterType {
		c.nextItem(key)
	} else {
		c.nextPair(key, c.read(At(T1, object.ValueSize)))
	}
}

// readKey is read for a key in a table, whose second word is its hash if it is an object. It overwrites T0.
func (c *compiler) readKey(m Mem) value {
	key := c.read(m)
	c.Move(T0, key.p.reg)
	c.OpConst(Sub, T0, intTag)
	c.OpConst(Cmp, T0, int64(object.ScalarsSize))
	c.Const(T0, 0)
	c.MoveIf(AboveOrEqual, key.n.reg, T0)
	return key
}

func (c *compiler) advanceSet(it Reg) {
	c.charge(1)
	c.Load(T2, At(it, object.OffsetSetIterSet))
	c.Test(T2, T2)
	c.JumpIf(Equal, c.slow())
	c.LoadUint32(T0, At(T2, object.OffsetSetUsed))
	c.LoadUint32(T1, At(it, object.OffsetSetIterUsed))
	c.Op(Cmp, T0, T1)
	c.JumpIf(NotEqual, c.slow())
	c.Load(T0, At(it, object.OffsetSetIterAt))
	next := c.LabelAt(c.Offset())
	c.OpMem(Cmp, T0, At(T2, object.OffsetSetSlots+length))
	c.endIf(AboveOrEqual, func() { c.StoreConst(8, At(it, object.OffsetSetIterSet), 0) })
	c.MulConst(T1, T0, int32(object.ValueSize))
	c.OpMem(Add, T1, At(T2, object.OffsetSetSlots))
	c.OpConst(Add, T0, 1)
	c.MemOpConst(Cmp, 8, At(T1, 0), 0)
	c.JumpIf(Equal, next)
	c.Store(At(it, object.OffsetSetIterAt), T0)
	c.MemOpConst(Sub, 4, At(it, object.OffsetSetIterLeft), 1)
	c.nextItem(c.readKey(At(T1, 0)))
}
