package jit

import (
	"encoding/binary"
	"slices"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// sizeField returns where an object of that shape keeps what slot, __len__ or
// __bool__, would return, and how many bytes that takes.
func (c *compiler) sizeField(shape *object.Shape) (offset, size int) {
	is := func(types ...*object.Type) bool { return c.inherits(object.SlotLen, types...)(shape) }
	switch {
	case is(object.ListType, object.TupleType):
		return object.OffsetItems + length, 8
	case is(object.StrType):
		return object.OffsetStrLen, 8
	case is(object.BytesType):
		return object.OffsetBytes + length, 8
	case is(object.ByteArrayType):
		return object.OffsetByteArray + length, 8
	case is(object.DictType):
		return object.OffsetDictUsed, 4
	case is(object.SetType, object.FrozenSetType):
		return object.OffsetSetUsed, 4
	}
	if offset = c.t.SizeOffset(shape.Type); offset != 0 {
		size = 8
	}
	return offset, size
}

// loadSize puts len(f) in T0.
func (c *compiler) loadSize(f *fact, shape *object.Shape) {
	if offset, size := c.sizeField(shape); size == 4 {
		c.LoadUint32(T0, At(c.pointerIn(f, T0), offset))
	} else {
		c.Load(T0, At(c.pointerIn(f, T0), offset))
	}
}

// pointerIn returns the register that a value's pointer is in, or spare with that in it.
func (c *compiler) pointerIn(f *fact, spare Reg) Reg {
	if f.p.place == inRegister {
		return c.lock(f.p.reg)
	}
	c.movePointer(spare, f)
	return spare
}

func (c *compiler) truth(f *fact) (Cond, bool) {
	lacks := func(s *object.Shape, slot object.Slot) bool { return c.t.Special(s.Type, slot).IsNil() }
	among := c.choose(f, 0, func(s *object.Shape) bool {
		_, size := c.sizeField(s)
		return tagOf(s) != nil || lacks(s, object.SlotBool) && (size != 0 || lacks(s, object.SlotLen))
	})
	if len(among) == 0 {
		return 0, false
	}
	c.byShape(f, among, func(s *object.Shape) {
		switch _, size := c.sizeField(s); {
		case s == floatShape:
			c.moveNumber(T0, f)
			c.Op(Add, T0, T0) // drops the sign
		case tagOf(s) != nil:
			c.moveNumber(T0, f)
		case size != 0:
			c.loadSize(f, s)
		default:
			c.Const(T0, 1)
		}
	})
	c.Test(T0, T0)
	return NotEqual, true
}

func (c *compiler) identity(x, y *fact) Cond {
	if y.object != nil && !y.object.Value().IsScalar() {
		c.comparePointer(x, y.p.bits)
		return Equal
	}
	c.movePointer(T0, x)
	c.movePointer(T1, y)
	c.Op(Xor, T0, T1)
	c.moveNumber(T1, x)
	c.moveNumber(T2, y)
	c.Op(Xor, T1, T2)
	c.Op(Or, T0, T1)
	return Equal
}

var signedConds = [...]Cond{object.Lt: Less, object.Le: LessOrEqual, object.Eq: Equal, object.Ne: NotEqual, object.Gt: Greater, object.Ge: GreaterOrEqual}

func (c *compiler) compare(op object.CompareOp, a, b *fact) (Cond, bool) {
	if x, y := c.numeric(a, 0), c.numeric(b, 1); len(x.among) > 0 && len(y.among) > 0 {
		return c.compareNumbers(op, x, y), true
	}
	c.mixed = c.seen.mixed
	if isStr := exactly(object.StrType); len(c.choose(a, 0, isStr)) > 0 && len(c.choose(b, 1, isStr)) > 0 {
		cond := c.compareStrs(op, a, b)
		if a.origin == nil && b.origin == nil {
			return cond, true
		}
		c.SetIf(cond, T1)
		c.giveBack(a)
		c.giveBack(b)
		c.Test(T1, T1)
		return NotEqual, true
	}
	c.mixed = c.seen.mixed
	for _, ty := range [...]*object.Type{object.TupleType, object.ListType} {
		if len(c.choose(a, 0, exactly(ty))) > 0 && len(c.choose(b, 1, exactly(ty))) > 0 {
			return c.compareSequences(op, a, b, shapeOf(ty)), true
		}
		c.mixed = c.seen.mixed
	}
	left, right := c.choose(a, 0, c.equalsOnlyItself), c.choose(b, 1, c.equalsOnlyItself)
	if op != object.Eq && op != object.Ne || len(left) == 0 || len(right) == 0 {
		return 0, false
	}
	c.guardAmong(a, left)
	c.guardAmong(b, right)
	return negateIf(op == object.Ne, c.identity(a, b)), true
}

func (c *compiler) equalsOnlyItself(s *object.Shape) bool {
	return c.t.Inherits(s.Type, object.ObjectType, object.SlotEq) && c.t.Inherits(s.Type, object.ObjectType, object.SlotNe)
}

func (c *compiler) compareSequences(op object.CompareOp, a, b *fact, shape *object.Shape) Cond {
	c.guardShape(a, shape)
	c.guardShape(b, shape)
	c.movePointer(T0, a)
	c.movePointer(T1, b)
	c.Call(c.LabelAt(c.routines.compareItems))
	c.failIf(NotEqual)
	c.giveBack(a)
	c.giveBack(b)
	c.Test(T1, T1)
	return signedConds[op]
}

// amongItems searches a short list or tuple for an int, a str or an object that equals only itself.
func (c *compiler) amongItems(item, container *fact) (Cond, bool) {
	c.mixed = c.seen.mixed
	containers, among := c.choose(container, 1, exactly(object.ListType, object.TupleType)), c.possible(item, 0)
	if len(containers) == 0 || len(among) != 1 || !exactly(object.IntType, object.StrType)(among[0]) && !c.equalsOnlyItself(among[0]) {
		return 0, false
	}
	c.guardShape(item, among[0])
	c.guardAmong(container, containers)
	c.movePointer(T0, container)
	c.movePointer(T1, item)
	c.moveNumber(T2, item)
	c.Call(c.LabelAt(c.routines.findInItems))
	c.failIf(NotEqual)
	c.giveBack(container)
	c.Test(T1, T1)
	return NotEqual, true
}

func (c *compiler) compareNumbers(op object.CompareOp, x, y numeric) Cond {
	c.prepare(x)
	c.prepare(y)
	if !x.mayBeFloat() && !y.mayBeFloat() {
		c.ifInt(x, c.failure())
		c.ifInt(y, c.failure())
		c.applyTo(c.numberIn(x.fact, T0), Cmp, y.fact)
		return signedConds[op]
	}
	a, b := c.toFloat(x, FloatTemp, true), c.toFloat(y, FloatAux, true)
	if op == object.Lt || op == object.Le {
		a, b, op = b, a, op.Swapped()
	}
	switch c.CompareFloats(a, b); op {
	case object.Gt:
		return Above
	case object.Ge:
		return AboveOrEqual
	}
	c.failIf(Unordered)
	return signedConds[op]
}

// maxComparedBytes bounds the time that machine code takes without a poll.
const maxComparedBytes = 1024

func (c *compiler) compareStrs(op object.CompareOp, a, b *fact) Cond {
	c.guardShape(a, shapeOf(object.StrType))
	c.guardShape(b, shapeOf(object.StrType))
	if a.object != nil {
		a, b, op = b, a, op.Swapped()
	}
	x, done := c.pointer(a), c.NewLabel()
	isEquality := op == object.Eq || op == object.Ne
	if b.object != nil && b.object.Value().IsExactStr() && isEquality && len(object.Cast[object.Str](b.object.Value()).String()) <= 16 {
		c.equalsText(x, object.Cast[object.Str](b.object.Value()).String(), done)
		c.Bind(done)
		return signedConds[op]
	}
	y := c.pointer(b)
	c.Op(Cmp, x, y)
	c.JumpIf(Equal, done)
	c.Load(T0, At(x, object.OffsetText+length))
	if isEquality {
		c.OpMem(Cmp, T0, At(y, object.OffsetText+length))
		c.JumpIf(NotEqual, done)
	}
	// The first bytes mostly settle it.
	whole := c.NewLabel()
	for i, r := range [...]Reg{x, y} {
		c.MemOpConst(Cmp, 8, At(r, object.OffsetText+length), 0)
		c.JumpIf(Equal, whole)
		c.Load(T1+Reg(i), At(r, object.OffsetText))
		c.LoadByte(T1+Reg(i), At(T1+Reg(i), 0))
	}
	c.Op(Cmp, T1, T2)
	c.JumpIf(NotEqual, done)
	c.Bind(whole)
	c.OpConst(Cmp, T0, maxComparedBytes)
	c.failIf(Above)
	c.Move(T0, x)
	c.Move(T1, y)
	c.Call(c.LabelAt(c.routines.compareStrs))
	c.Test(T0, T0)
	c.Bind(done)
	return signedConds[op]
}

// equalsText sets Equal if the str in a register has that text. It may jump to done with the conditions set.
func (c *compiler) equalsText(str Reg, text string, done Label) {
	c.MemOpConst(Cmp, 8, At(str, object.OffsetText+length), int64(len(text)))
	c.Load(T0, At(str, object.OffsetText))
	c.goesOnAs(text, done)
}

// hasAffix is str.startswith or str.endswith for a short constant, or a tuple of a few.
func (c *compiler) hasAffix(self, affix *fact, atEnd bool) bool {
	if affix.object == nil {
		return false
	}
	choices := []object.Value{affix.object.Value()}
	if choices[0].IsExactTuple() {
		choices = object.Cast[object.Tuple](choices[0]).Items
	}
	if len(choices) > maxConstants || slices.ContainsFunc(choices, func(k object.Value) bool {
		return !k.IsExactStr() || len(object.Cast[object.Str](k).String()) > 32
	}) {
		return false
	}
	c.guardShape(self, shapeOf(object.StrType))
	str, found := c.pointer(self), c.NewLabel()
	for _, k := range choices {
		text, next := object.Cast[object.Str](k).String(), c.NewLabel()
		c.MemOpConst(Cmp, 8, At(str, object.OffsetText+length), int64(len(text)))
		c.JumpIf(Less, next)
		if c.Load(T0, At(str, object.OffsetText)); atEnd {
			c.OpMem(Add, T0, At(str, object.OffsetText+length))
			c.OpConst(Sub, T0, int64(len(text)))
		}
		c.Op(Cmp, T0, T0)
		c.goesOnAs(text, next)
		c.JumpIf(Equal, found)
		c.Bind(next)
	}
	c.Test(Frame, Frame) // not Equal
	c.Bind(found)
	return c.setBool(Equal)
}

// goesOnAs leaves Equal set if it is set now and the bytes at T0 are those of text. It may jump to done instead.
func (c *compiler) goesOnAs(text string, done Label) {
	for at := 0; at < len(text); {
		c.JumpIf(NotEqual, done)
		if len(text) < 4 {
			c.MemOpConst(Cmp, 1, At(T0, at), int64(text[at]))
			at++
			continue
		}
		at = min(at, len(text)-4) // the last piece may overlap the one before
		c.MemOpConst(Cmp, 4, At(T0, at), int64(int32(binary.LittleEndian.Uint32([]byte(text[at:])))))
		at += 4
	}
}

func (c *compiler) contains(item, container *fact) (Cond, bool) {
	if container.object != nil {
		if cond, ok := c.amongConstants(item, container.object.Value()); ok {
			return cond, true
		}
	}
	routine := c.routines.findInDict
	among := c.choose(container, 1, c.inherits(object.SlotContains, object.DictType))
	if len(among) == 0 {
		c.mixed, routine = c.seen.mixed, c.routines.findInSet
		among = c.choose(container, 1, c.inherits(object.SlotContains, object.SetType, object.FrozenSetType))
	}
	if len(among) == 0 {
		return c.amongItems(item, container)
	}
	if !c.lookUp(routine, container, among, item, 0) {
		return 0, false
	}
	c.Move(T1, T0)
	c.giveBack(item)
	c.Test(T1, T1)
	return NotEqual, true
}

// maxConstants bounds the items of a constant tuple that are compared in line.
const maxConstants = 8

// amongConstants tests for a character in a constant str, or a short str or an int in a constant tuple.
func (c *compiler) amongConstants(item *fact, container object.Value) (Cond, bool) {
	among := c.possible(item, 0)
	if len(among) != 1 || !exactly(object.StrType, object.IntType)(among[0]) {
		return 0, false
	}
	if container.IsExactStr() && among[0] != intShape {
		var members [128]bool
		for _, b := range []byte(object.Cast[object.Str](container).String()) {
			if b < 0x80 {
				members[b] = true
			}
		}
		return c.charIn(item, &members), true
	}
	if !container.IsExactTuple() || len(object.Cast[object.Tuple](container).Items) > maxConstants {
		return 0, false
	}
	items := object.Cast[object.Tuple](container).Items
	for _, k := range items {
		if k.Shape() != among[0] || k.IsExactStr() && len(object.Cast[object.Str](k).String()) > 16 {
			return 0, false
		}
	}
	c.guardShape(item, among[0])
	found := c.NewLabel()
	var r Reg
	if among[0] == intShape {
		r = c.integer(item)
	} else {
		r = c.pointer(item)
	}
	for _, k := range items {
		next := c.NewLabel()
		if k.IsInt() {
			c.OpConst(Cmp, r, k.Int())
		} else {
			c.equalsText(r, object.Cast[object.Str](k).String(), next)
		}
		c.JumpIf(Equal, found)
		c.Bind(next)
	}
	c.Test(Frame, Frame) // not Equal
	c.Bind(found)
	return Equal, true
}

// loadChar puts in T0 the code of a str that is one ASCII character, and fails for any other value.
func (c *compiler) loadChar(f *fact) {
	c.guardShape(f, shapeOf(object.StrType))
	str := c.pointer(f)
	c.require(8, At(str, object.OffsetText+length), 1)
	c.Load(T0, At(str, object.OffsetText))
	c.LoadByte(T0, At(T0, 0))
}

func (c *compiler) charIn(f *fact, members *[128]bool) Cond {
	c.loadChar(f)
	fixed(c, members)
	c.MemOpConst(Cmp, 1, Indexed(T2, T0, 1), 0)
	return NotEqual
}

// charFrom turns the ASCII code in T0 into a str.
func (c *compiler) charFrom() value {
	char := c.alloc(Integers)
	c.asciiChar(char)
	return objectIn(char, shapeOf(object.StrType))
}

// asciiChar is charFrom into a given register.
func (c *compiler) asciiChar(char Reg) {
	c.MulConst(char, T0, int32(object.StrSize))
	c.OpConst(Add, char, addressOf(object.ASCIIChar(0)))
}
