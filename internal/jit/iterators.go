package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// iterate is iter(R[B]), for an operand that has always had one shape.
func (c *compiler) iterate() bool {
	f := c.at(c.pc.B)
	among := c.possible(f, 0)
	if len(among) != 1 {
		return false
	}
	switch shape := among[0]; {
	case shape.Type.IsHeap():
		return object.IsGeneratorFunction(c.t.Special(shape.Type, object.SlotIter)) && c.callSpecial(object.SlotIter, f)
	case c.isOwnIterator(shape):
		c.guardShape(f, shape)
		c.set(c.pc.A, c.copy(f))
	case iteratorOf(shape) == nil:
		return false
	default:
		c.checkIterable(f, shape)
		it := c.newIterator(f, shape)
		c.giveBack(f) // a range or a view, which its iterator does not need
		c.set(c.pc.A, objectIn(it, shapeOf(iteratorOf(shape))))
	}
	return true
}

func (c *compiler) isOwnIterator(shape *object.Shape) bool {
	return shape == c.Generator || isSimpleIterator(shape) || exactly(object.ZipType, object.EnumerateType, object.MapType, object.FilterType)(shape)
}

// iteratorOf returns the type of the iterator that machine code makes for objects of a shape, or nil.
func iteratorOf(shape *object.Shape) *object.Type {
	switch shape.Type {
	case object.ListType:
		return object.ListIterType
	case object.TupleType:
		return object.TupleIterType
	case object.StrType:
		return object.StrASCIIIterType
	case object.RangeType:
		return object.RangeIterType
	case object.DictType, object.DictKeysType:
		return object.DictKeyIterType
	case object.DictValuesType:
		return object.DictValueIterType
	case object.DictItemsType:
		return object.DictItemIterType
	case object.SetType, object.FrozenSetType:
		return object.SetIterType
	}
	return nil
}

func (c *compiler) newIterator(f *fact, shape *object.Shape) Reg {
	source := c.pointer(f)
	it := c.take(c.alloc(Integers), c.blankPool(iteratorOf(shape)))
	c.startIterator(At(it, 0), source, shape)
	return it
}

// checkIterable fails unless a value has that shape, and its iterator the type that iteratorOf says.
func (c *compiler) checkIterable(f *fact, shape *object.Shape) {
	if c.guardShape(f, shape); !exactly(object.RangeType, object.DictKeysType, object.DictValuesType, object.DictItemsType)(shape) {
		f.escape() // the iterator will hold it
	}
	switch source := c.pointer(f); iteratorOf(shape) {
	case object.StrASCIIIterType:
		c.Load(T0, At(source, object.OffsetStrLen))
		c.OpMem(Cmp, T0, At(source, object.OffsetText+length))
		c.failIf(NotEqual)
	case object.RangeIterType:
		c.require(8, At(source, object.OffsetRangeLarge), 0)
		c.Load(T0, At(source, object.OffsetRangeStop))
		c.OpMem(Add, T0, At(source, object.OffsetRangeStep))
		c.failIf(Overflow)
	}
}

// startIterator fills in an iterator over an object of that shape.
func (c *compiler) startIterator(it Mem, source Reg, shape *object.Shape) {
	copyField := func(size, to, from int) {
		if size == 4 {
			c.LoadUint32(T0, At(source, from))
		} else {
			c.Load(T0, At(source, from))
		}
		c.StoreSized(size, it.Plus(to), T0)
	}
	switch ty := iteratorOf(shape); ty {
	case object.ListIterType, object.TupleIterType:
		c.Store(it.Plus(object.OffsetListIterSeq), source)
		c.Store(it.Plus(object.OffsetListIterIndex), FloatZero)
	case object.StrASCIIIterType:
		c.Store(it.Plus(object.OffsetStrIterStr), source)
		c.Store(it.Plus(object.OffsetStrIterOffset), FloatZero)
	case object.RangeIterType:
		copyField(8, object.OffsetRangeIterNext, object.OffsetRangeStart)
		copyField(8, object.OffsetRangeIterStep, object.OffsetRangeStep)
		copyField(8, object.OffsetRangeIterLeft, object.OffsetRangeCount)
	case object.SetIterType:
		c.Store(it.Plus(object.OffsetSetIterSet), source)
		copyField(4, object.OffsetSetIterUsed, object.OffsetSetUsed)
		copyField(4, object.OffsetSetIterLeft, object.OffsetSetUsed)
	default:
		if shape.Type != object.DictType {
			c.Load(T1, At(source, object.OffsetViewDict))
			source = T1
		}
		c.Store(it.Plus(object.OffsetDictIterDict), source)
		copyField(4, object.OffsetDictIterAt, object.OffsetDictFirst)
		copyField(4, object.OffsetDictIterUsed, object.OffsetDictUsed)
		copyField(4, object.OffsetDictIterLeft, object.OffsetDictUsed)
		c.StoreConst(1, it.Plus(object.OffsetDictIterStep), 1)
		c.StoreConst(1, it.Plus(object.OffsetDictIterPart), int64(partOf(shape.Type)))
	}
}

func partOf(view *object.Type) object.DictPart {
	switch view {
	case object.DictValuesType:
		return object.DictValues
	case object.DictItemsType:
		return object.DictItems
	}
	return object.DictKeys
}

// dictView is a dict's method keys, values or items.
func (c *compiler) dictView(d *fact, ty *object.Type) bool {
	among := c.choose(d, 0, isDict)
	if len(among) == 0 {
		return false
	}
	c.guardAmong(d, among)
	source, p := c.pointer(d), c.blankPool(ty)
	view := objectIn(c.take(c.alloc(Integers), p), shapeOf(ty))
	c.Store(At(view.p.reg, object.OffsetViewDict), source)
	c.StoreConst(1, At(view.p.reg, object.OffsetViewPart), int64(partOf(ty)))
	d.escape()
	view.origin = &origin{pool: p}
	c.set(c.pc.A, view)
	return true
}

// adapterPool returns the pool of zips or of enumerates, and where one says that only a loop holds it.
func (c *compiler) adapterPool(ty *object.Type) (p *pool, unseen int) {
	if ty == object.ZipType {
		return c.poolFor(poolKey{ty: ty}, (*object.Thread).BlankZip), object.OffsetZipUnseen
	}
	return c.poolFor(poolKey{ty: ty}, (*object.Thread).BlankEnumerate), object.OffsetEnumerateUnseen
}

// adapt is zip of two iterables, or enumerate of one from an int.
func (c *compiler) adapt(ty *object.Type, iterables []*fact, start *fact) bool {
	var sources shapes
	for i, f := range iterables {
		among := c.possible(f, i)
		if len(among) != 1 || iteratorOf(among[0]) == nil && !c.isOwnIterator(among[0]) {
			return false
		}
		sources = append(sources, among[0])
	}
	for i, f := range iterables {
		c.checkIterable(f, sources[i])
	}
	places, rooms := object.OffsetZipTwo, object.OffsetZipRoom
	if ty == object.EnumerateType {
		places, rooms = object.OffsetEnumerated, object.OffsetEnumerateRoom
		c.guardShape(start, intShape)
	}
	p, unseen := c.adapterPool(ty)
	adapter := c.take(c.alloc(Integers), p)
	for i, f := range iterables {
		source := c.pointer(f)
		switch it := iteratorOf(sources[i]); it {
		case nil:
		case object.ListIterType, object.TupleIterType, object.StrASCIIIterType:
			room := At(adapter, rooms+i*object.ListIterSize)
			c.StoreConst(8, room, addressOf(shapeOf(it)))
			c.startIterator(room, source, sources[i])
			c.Address(T0, room)
			source = T0
		default:
			source = c.newIterator(f, sources[i])
		}
		c.Store(At(adapter, places+i*object.ValueSize), source)
	}
	if ty == object.EnumerateType {
		c.write(At(adapter, object.OffsetEnumerateAt), start)
	}
	c.StoreConst(1, At(adapter, unseen), object.Bool(c.feedsLoop()).Int())
	c.set(c.pc.A, objectIn(adapter, shapeOf(ty)))
	return true
}

// feedsLoop reports whether only a loop, perhaps that of a generator expression, will get the call's result.
func (c *compiler) feedsLoop() bool {
	next := c.pc.Next()
	return c.pc.Use() == ir.ByLoop || next.Op == ir.GetIter && next.B == c.pc.A && next.B >= c.frame.form.Stack &&
		next.Next().IsCall() && next.Next().Sub&ir.OwnsCallee != 0
}

// retireAdapter keeps a zip or an enumerate for reuse, if the loop that has ended was all that held it.
func (c *compiler) retireAdapter(it Reg, ty *object.Type) {
	p, unseen := c.adapterPool(ty)
	held := c.NewLabel()
	c.MemOpConst(Cmp, 1, At(it, unseen), 0)
	if c.JumpIf(Equal, held); isGenerator(c.frame.form) { // whose frame shows it as the variable ".0"
		c.Load(T0, (-2 * slotSize).mem())
		c.MemOpConst(Cmp, 8, At(T0, c.GenFrame), 0)
		c.JumpIf(NotEqual, held)
	}
	c.release(it, p)
	c.Bind(held)
}

// builtinReversed takes a list or a range.
func (c *compiler) builtinReversed(args []*fact) bool {
	among := c.possible(args[0], 0)
	if len(among) != 1 || !exactly(object.ListType, object.RangeType)(among[0]) {
		return false
	}
	c.checkIterable(args[0], among[0])
	source, ty := c.pointer(args[0]), object.ListReverseIterType
	if among[0].Type == object.RangeType {
		ty = object.RangeIterType
		c.Load(T0, At(source, object.OffsetRangeStep))
		c.Negate(T0)
		c.failIf(Overflow)
	}
	it := c.take(c.alloc(Integers), c.blankPool(ty))
	if ty == object.ListReverseIterType {
		c.Store(At(it, object.OffsetListIterSeq), source)
		c.Load(T0, At(source, object.OffsetItems+length))
		c.OpConst(Sub, T0, 1)
		c.Store(At(it, object.OffsetListIterIndex), T0)
	} else {
		c.Load(T0, At(source, object.OffsetRangeCount))
		c.Load(T1, At(source, object.OffsetRangeStep))
		c.Store(At(it, object.OffsetRangeIterLeft), T0)
		c.OpConst(Sub, T0, 1)
		c.Mul(T0, T1)
		c.OpMem(Add, T0, At(source, object.OffsetRangeStart))
		c.Store(At(it, object.OffsetRangeIterNext), T0)
		c.Negate(T1)
		c.Store(At(it, object.OffsetRangeIterStep), T1)
		c.giveBack(args[0])
	}
	c.set(c.pc.A, objectIn(it, shapeOf(ty)))
	return true
}
