package jit

import (
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// maxRebindings is how often code is compiled before it stops counting on its globals.
const maxRebindings = 12

// function returns the fact about the current frame's function.
func (c *compiler) function() *fact { return c.atSlot(c.frame.base - slotSize) }

// checkDict goes to otherwise unless one of a function's dicts has the stamp that d has now.
func (c *compiler) checkDict(fn *fact, offset int, d *object.Dict, otherwise Label) {
	c.Load(T0, At(c.pointerIn(fn, T0), offset))
	c.MemOpConst(Cmp, 8, At(T0, object.OffsetDictStamp), int64(c.t.DictStamp(d)))
	c.JumpIf(NotEqual, otherwise)
}

// global returns the place of a variable, which is nil while it is deleted.
func (c *compiler) global(name *object.Str, orBuiltin bool) (Mem, bool) {
	globals, builtins := c.frame.globals, c.frame.builtins
	ref := globals.Ref(name)
	isBuiltin := ref == nil && orBuiltin && builtins == c.t.Interp.Builtins
	if isBuiltin {
		ref = builtins.Ref(name)
	}
	if ref == nil || !globals.Value().IsExactDict() || c.root.failures > maxRebindings {
		return Mem{}, false
	}
	keep(c, globals) // whose entries it points into
	// A dict that has moved its entries calls for new code, not for the slow path.
	fn, moved := c.function(), exit{why: wrongAssumption, slot: noSlot}
	if !fn.globals {
		c.checkDict(fn, object.OffsetGlobals, globals, c.leave(c.index, moved))
		fn.globals = true
	}
	if isBuiltin && !fn.builtins {
		c.checkDict(fn, object.OffsetBuiltins, builtins, c.leave(c.index, moved))
		fn.builtins = true
	}
	return fixed(c, ref), true
}

func (c *compiler) loadGlobal() bool {
	m, ok := c.global(c.frame.form.Names[c.pc.C], true)
	if ok {
		c.loadBound(m)
	}
	return ok
}

func (c *compiler) storeGlobal() bool {
	m, ok := c.global(c.frame.form.Names[c.pc.C], false)
	if ok {
		c.MemOpConst(Cmp, 8, m, 0)
		c.failIf(Equal)
		c.write(m, c.at(c.pc.B))
	}
	return ok
}

// loadBound ends an instruction with the value at an address, and fails if that is nil.
func (c *compiler) loadBound(m Mem) {
	v := c.read(m)
	c.Test(v.p.reg, v.p.reg)
	c.failIf(Equal)
	c.set(c.pc.A, v)
}

func (c *compiler) loadCell() {
	cell := c.at(c.pc.B)
	c.guardShape(cell, shapeOf(object.CellType))
	c.loadBound(At(c.pointer(cell), object.OffsetContents))
}

func (c *compiler) copyFreeVars() {
	c.loadNonNil(T1, At(c.pointerIn(c.function(), T1), object.OffsetClosure))
	c.require(8, At(T1, object.OffsetItems+length), int64(c.pc.J))
	c.Load(T1, At(T1, object.OffsetItems))
	for i := range int(c.pc.J) {
		c.unlock()
		cell := c.alloc(Integers)
		c.Load(cell, At(T1, i*object.ValueSize))
		c.set(c.pc.C+ir.Reg(i)*ir.RegSize, objectIn(cell, nil))
	}
}

var nameName = object.Name("__name__")

func (c *compiler) makeClosure() bool {
	code, n := ir.Ref[object.Code](c.pc), int(c.pc.K)
	cell := func(i int) *fact { return c.at(c.pc.B + ir.Reg(i)*ir.RegSize) }
	for i := range n {
		c.guardShape(cell(i), shapeOf(object.CellType))
		c.unlock()
	}
	dicts := [...]int{object.OffsetGlobals, object.OffsetBuiltins}
	var fn Reg
	if code.Data.Name == "<genexpr>" {
		maker := c.pointer(c.function())
		fn, c.mixed = c.alloc(Integers), true
		c.loadNonNil(fn, fixed(c, &code.Run.Spare))
		for _, dict := range dicts {
			c.Load(T0, At(maker, dict))
			c.OpMem(Cmp, T0, At(fn, dict))
			c.failIf(NotEqual)
		}
		c.StoreConst(8, At(T2, 0), 0)
	} else {
		place, ok := c.global(nameName, false)
		if !ok {
			return false
		}
		module, maker := loose(c.read(place)), c.pointer(c.function())
		fn = c.allocate(poolKey{object.FunctionType, n}, func(t *object.Thread) *object.Header {
			return &t.NewClosure(nil, t.Interp.Builtins, nil, n).Header
		})
		c.StoreConst(8, At(fn, object.OffsetCode), keep(c, code))
		c.write(At(fn, object.OffsetModule), module)
		for _, dict := range dicts {
			c.Load(T0, At(maker, dict))
			c.Store(At(fn, dict), T0)
		}
	}
	for i := range n {
		c.write(c.closureItem(fn, i), cell(i))
	}
	c.set(c.pc.A, objectIn(fn, shapeOf(object.FunctionType)))
	return true
}

// closureItem returns the address, by way of T1, of one of a function's cells. They must be taken in order.
func (c *compiler) closureItem(fn Reg, i int) Mem {
	if i == 0 {
		c.Load(T1, At(fn, object.OffsetClosure))
		c.Load(T1, At(T1, object.OffsetItems))
	}
	return At(T1, i*object.ValueSize)
}
