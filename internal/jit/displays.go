package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// window returns the first n operands of an instruction that has them in consecutive registers.
func (c *compiler) window(n int) []*fact {
	operands := make([]*fact, n)
	for i := range operands {
		operands[i] = c.at(c.pc.B + ir.Reg(i)*ir.RegSize)
	}
	return operands
}

func (c *compiler) buildSequence(ty *object.Type) bool {
	if c.pc.K > object.MaxItemsInside {
		return false
	}
	c.set(c.pc.A, c.sequenceOf(ty, c.window(int(c.pc.K)), int(c.pc.N)))
	return true
}

// sequenceOf returns a tuple of the items, or a list of them with at least that much room.
func (c *compiler) sequenceOf(ty *object.Type, items []*fact, room int) value {
	if len(items) == 0 && ty == object.TupleType {
		return c.constant(object.EmptyTuple.Value())
	}
	made := c.newSequence(ty, max(len(items), room))
	if room > len(items) {
		c.StoreConst(8, At(made.p.reg, object.OffsetItems+length), int64(len(items)))
	}
	c.Load(T1, At(made.p.reg, object.OffsetItems))
	for i, item := range items {
		c.write(At(T1, i*object.ValueSize), item)
	}
	return made
}

// buildMap makes a dict whose keys are constants.
func (c *compiler) buildMap() bool {
	if c.pc.K > 2*object.MaxUnindexed {
		return false
	}
	var keys []object.Value
	var values []*fact
	if operands := c.window(int(c.pc.K)); c.pc.Runs(ir.BuildKeyedMap) {
		last := operands[len(operands)-1].object
		if last == nil || !last.Value().IsExactTuple() {
			return false
		}
		keys, values = object.Cast[object.Tuple](last.Value()).Items, operands[:len(operands)-1]
	} else {
		for pair := range slices.Chunk(operands, 2) {
			keys, values = append(keys, pair[0].object.Value()), append(values, pair[1])
		}
	}
	if len(keys) != len(values) || !arePlainKeys(keys) || c.pc.N > object.MaxUnindexed {
		return false
	}
	c.set(c.pc.A, c.dictOf(keys, values, int(c.pc.N)))
	return true
}

// arePlainKeys reports whether they are a few distinct strs.
func arePlainKeys(keys []object.Value) bool {
	for i, key := range keys {
		if i == object.MaxUnindexed || key.IsNil() || !key.IsExactStr() ||
			slices.ContainsFunc(keys[:i], func(other object.Value) bool {
				return object.Cast[object.Str](other).Equal(object.Cast[object.Str](key))
			}) {
			return false
		}
	}
	return true
}

// dictOf returns a dict of plain keys, with at least that much room.
func (c *compiler) dictOf(keys []object.Value, values []*fact, room int) value {
	n := len(keys)
	room = max(n, room)
	p := c.poolFor(poolKey{object.DictType, room}, func(t *object.Thread) *object.Header { return &t.NewDictSized(room).Header })
	d := c.take(c.alloc(Integers), p)
	made := objectIn(d, shapeOf(object.DictType))
	if n == 0 {
		made.origin = &origin{pool: p}
		return made
	}
	c.StoreConst(8, At(d, object.OffsetEntries+length), int64(n))
	c.StoreConst(4, At(d, object.OffsetDictUsed), int64(n))
	c.MemOpConst(Sub, 4, At(d, object.OffsetDictRoom), int64(n))
	c.Load(T1, At(d, object.OffsetEntries))
	for i, key := range keys {
		entry := At(T1, i*object.DictEntrySize)
		c.StoreConst(8, entry, keep(c, key.Header()))
		c.StoreConst(8, entry.Plus(number), object.Cast[object.Str](key).Hash())
		c.write(entry.Plus(object.ValueSize), values[i])
	}
	return made
}
