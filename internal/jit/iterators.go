package jit

import (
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
	shape := among[0]
	switch ty := shape.Type; {
	case ty.IsHeap():
		return object.IsGeneratorFunction(c.t.Special(ty, object.SlotIter)) && c.callSpecial(object.SlotIter, f)
	case shape == c.Generator || isSimpleIterator(shape) || ty == object.ZipType || ty == object.EnumerateType:
		c.guardShape(f, shape)
		c.set(c.pc.A, c.copy(f))
	case iteratorOf(shape) == nil:
		return false
	default:
		c.set(c.pc.A, c.newIterator(f, shape))
	}
	return true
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

func (c *compiler) newIterator(f *fact, shape *object.Shape) value {
	c.guardShape(f, shape)
	ty, source := iteratorOf(shape), c.pointer(f)
	c.checkIterable(source, ty)
	it := c.blank(ty)
	c.startIterator(At(it, 0), source, shape)
	return objectIn(it, shapeOf(ty))
}

// checkIterable fails if an object's iterator would not have that type.
func (c *compiler) checkIterable(source Reg, ty *object.Type) {
	switch ty {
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

// startIterator fills in a zeroed iterator over an object of that shape.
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
	case object.StrASCIIIterType:
		c.Store(it.Plus(object.OffsetStrIterStr), source)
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
		part := map[*object.Type]object.DictPart{object.DictKeyIterType: object.DictKeys, object.DictValueIterType: object.DictValues, object.DictItemIterType: object.DictItems}[ty]
		c.StoreConst(1, it.Plus(object.OffsetDictIterPart), int64(part))
	}
}
