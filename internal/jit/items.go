package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// lookUp searches a dict or a set. It leaves the entry's address in T0, and sets
// Equal if there is none.
func (c *compiler) lookUp(routine int, table *fact, tables shapes, key *fact, keyOperand int) bool {
	keys := c.choose(key, keyOperand, func(s *object.Shape) bool {
		return exactly(object.StrType, object.IntType, object.TupleType)(s) || c.t.Inherits(s.Type, object.ObjectType, object.SlotHash)
	})
	if len(keys) == 0 {
		return false
	}
	c.guardAmong(table, tables)
	c.byShape(key, keys, func(s *object.Shape) {
		switch c.movePointer(T1, key); s {
		case intShape:
			c.moveNumber(T2, key)
			checkIntHash(c.Assembler, T2, c.failure())
		case shapeOf(object.TupleType):
			c.Call(c.LabelAt(c.routines.hashTuple))
			c.OpConst(Cmp, T2, -1)
			c.failIf(Equal)
		case shapeOf(object.StrType):
			c.hashStr()
		default: // object.IdentityHash
			c.Move(T2, T1)
			c.ShiftConst(RotateLeft, T2, 60)
		}
	})
	c.movePointer(T0, table)
	c.Call(c.LabelAt(routine))
	c.Test(T0, T0)
	c.failIf(Negative)
	return true
}

// position puts in T1 an index into the slice or string at m, counted from the
// start, and fails unless it is an int that is in range.
func (c *compiler) position(m Mem, key *fact) {
	if key.n.place != constant {
		c.integer(key)
	}
	if c.moveNumber(T1, key); key.n.place != constant {
		c.Move(T0, T1)
		c.OpMem(Add, T0, m.Plus(length))
		c.Test(T1, T1)
		c.MoveIf(Negative, T1, T0)
	} else if key.n.bits < 0 {
		c.OpMem(Add, T1, m.Plus(length))
	}
	c.OpMem(Cmp, T1, m.Plus(length))
	c.failIf(AboveOrEqual)
}

// itemAt returns the address, in T1, of the item of a list or a tuple whose index is there.
func (c *compiler) itemAt(sequence Reg) Mem {
	c.ShiftConst(Left, T1, 4)
	c.OpMem(Add, T1, At(sequence, object.OffsetItems))
	return At(T1, 0)
}

// indexed checks the operands of container[key] for the given types and an int, and
// returns the container's register. If there is no such case, it emits nothing.
func (c *compiler) indexed(container, key *fact, slot object.Slot, types ...*object.Type) (Reg, bool) {
	c.mixed = c.seen.mixed
	among := c.choose(container, 0, c.inherits(slot, types...))
	if len(among) == 0 || len(c.choose(key, 1, exactly(object.IntType))) == 0 {
		return 0, false
	}
	c.guardAmong(container, among)
	c.guardShape(key, intShape)
	return c.pointer(container), true
}

// existingEntry returns the address of the value of a key that a dict has.
func (c *compiler) existingEntry(container, key *fact) (Mem, bool) {
	c.mixed = c.seen.mixed
	among := c.choose(container, 0, c.inherits(object.SlotGetItem, object.DictType))
	if len(among) == 0 || !c.lookUp(c.routines.findInDict, container, among, key, 1) {
		return Mem{}, false
	}
	c.failIf(Equal)
	c.Move(T1, T0)
	return At(T1, object.ValueSize), true
}

// placeKey returns the address of a key's value in a dict, or of the key in a set. It adds the
// key if that is absent, so no guard may follow.
func (c *compiler) placeKey(table, key *fact, suits func(*object.Shape) bool) (Mem, bool) {
	c.mixed = c.seen.mixed
	among, routine := c.choose(table, 0, suits), c.routines.placeInDict
	if len(among) > 0 && among[0].Kind == object.KindSet {
		routine = c.routines.placeInSet
	}
	if len(among) == 0 || !c.lookUp(routine, table, among, key, 1) {
		return Mem{}, false
	}
	table.escape()
	key.escape()
	c.Move(T1, T0)
	return At(T1, object.ValueSize), true
}

func isDict(s *object.Shape) bool { return s.Kind == object.KindDict }

// addToDisplay is a SetAdd or a MapAdd.
func (c *compiler) addToDisplay(ty *object.Type) bool {
	operands := c.window(int(c.pc.K))
	m, ok := c.placeKey(c.at(c.pc.C), operands[0], exactly(ty))
	if ok && ty == object.DictType {
		c.write(m, operands[1])
	}
	return ok
}

func (c *compiler) setAdd(args []*fact) bool {
	_, ok := c.placeKey(args[0], args[1], exactly(object.SetType))
	if ok {
		c.set(c.pc.A, c.constant(object.None))
	}
	return ok
}

func (c *compiler) dictSetDefault(args []*fact) bool {
	v := c.newValue()
	m, ok := c.placeKey(args[0], args[1], isDict)
	if ok {
		present := c.NewLabel()
		c.MemOpConst(Cmp, 8, m, 0)
		c.JumpIf(NotEqual, present)
		c.write(m, args[2])
		c.Bind(present)
		c.readInto(v, m)
		c.set(c.pc.A, v)
	}
	return ok
}

func (c *compiler) getItem(container, key *fact) bool {
	if sequence, ok := c.indexed(container, key, object.SlotGetItem, object.ListType, object.TupleType); ok {
		c.position(At(sequence, object.OffsetItems), key)
		c.set(c.pc.A, c.read(c.itemAt(sequence)))
	} else if m, ok := c.existingEntry(container, key); ok {
		v := c.read(m)
		c.giveBack(key)
		c.set(c.pc.A, v)
	} else if str, ok := c.indexed(container, key, object.SlotGetItem, object.StrType); ok {
		c.Load(T0, At(str, object.OffsetStrLen))
		c.OpMem(Cmp, T0, At(str, object.OffsetText+length))
		c.failIf(NotEqual)
		c.loadByte(At(str, object.OffsetText), key)
		c.set(c.pc.A, c.charFrom())
	} else if b, ok := c.indexed(container, key, object.SlotGetItem, object.BytesType); ok {
		c.loadByte(At(b, object.OffsetBytes), key)
		c.setScalar(c.pc.A, intShape, T0)
	} else if b, ok := c.indexed(container, key, object.SlotGetItem, object.ByteArrayType); ok {
		c.loadByte(At(b, object.OffsetByteArray), key)
		c.setScalar(c.pc.A, intShape, T0)
	} else {
		return c.callSpecial(object.SlotGetItem, container, key)
	}
	return true
}

// loadByte puts in T0 an item of the bytes at m.
func (c *compiler) loadByte(m Mem, key *fact) {
	c.position(m, key)
	c.OpMem(Add, T1, m)
	c.LoadByte(T0, At(T1, 0))
}

func (c *compiler) setItem(container, key, v *fact) bool {
	if list, ok := c.indexed(container, key, object.SlotSetItem, object.ListType); ok {
		c.position(At(list, object.OffsetItems), key)
		c.write(c.itemAt(list), v)
	} else if m, ok := c.placeKey(container, key, c.inherits(object.SlotSetItem, object.DictType)); ok {
		c.write(m, v)
	} else if b, ok := c.indexed(container, key, object.SlotSetItem, object.ByteArrayType); ok {
		c.guardShape(v, intShape)
		c.position(At(b, object.OffsetByteArray), key)
		c.moveNumber(T0, v)
		c.OpConst(Cmp, T0, 255)
		c.failIf(Above)
		c.OpMem(Add, T1, At(b, object.OffsetByteArray))
		c.StoreSized(1, At(T1, 0), T0)
	} else {
		return c.callSpecial(object.SlotSetItem, container, key, v)
	}
	return true
}

func (c *compiler) appendItem(list, item *fact) {
	c.guardShape(list, shapeOf(object.ListType))
	items := At(c.pointer(list), object.OffsetItems)
	c.Load(T1, items.Plus(length))
	c.OpMem(Cmp, T1, items.Plus(room))
	c.failIf(AboveOrEqual)
	c.MemOpConst(Add, 8, items.Plus(length), 1)
	c.write(c.itemAt(c.pointer(list)), item)
}

func (c *compiler) unpack(targets []ir.Reg) bool {
	f := c.at(c.pc.B)
	among := c.choose(f, 0, c.inherits(object.SlotIter, object.ListType, object.TupleType))
	if len(among) == 0 {
		return false
	}
	c.guardAmong(f, among)
	items := At(c.pointer(f), object.OffsetItems)
	c.require(8, items.Plus(length), int64(len(targets)))
	c.Load(T1, items)
	c.giveBack(f)
	for i, target := range targets {
		c.unlock()
		c.set(target, c.read(At(T1, i*object.ValueSize)))
	}
	return true
}
