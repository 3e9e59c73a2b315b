package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// accesses returns the ways to an object's attribute that have a fast path.
func (c *compiler) accesses(owner *fact, suits func(*access) bool) (some []*access) {
	for i := range c.seen.accesses {
		switch a := &c.seen.accesses[i]; {
		case a.isStale() || owner.shape != nil && owner.shape != a.shape:
		case suits(a):
			some = append(some, a)
		default:
			c.mixed = true
		}
	}
	c.mixed = c.mixed || len(c.seen.accesses) > maxShapes
	return some
}

// byAccess is byShape for accesses.
func (c *compiler) byAccess(owner *fact, among []*access, body func(*access)) {
	if len(among) == 1 {
		if c.guardShape(owner, among[0].shape); among[0].Version != 0 {
			c.guardIdentity(owner, among[0].class.Value())
			c.guardVersion(among[0].class)
		}
		c.guardAbsent(owner, among[0])
		body(among[0])
		return
	}
	c.fork(len(among), func(i int, otherwise Label) {
		a := among[i]
		c.compareShape(owner, a.shape)
		if c.JumpIf(NotEqual, otherwise); a.Version != 0 {
			c.comparePointer(owner, keep(c, a.class))
			c.JumpIf(NotEqual, otherwise)
			c.guardVersion(a.class)
		}
		c.guardAbsent(owner, a)
		body(a)
	})
}

// isInDict reports whether the attribute was found in the object's own dict.
func (a *access) isInDict() bool { return a.InDict && a.Key != nil }

// guardAbsent fails if the object's own dict hides an attribute that was found in its class.
func (c *compiler) guardAbsent(owner *fact, a *access) {
	if !a.InDict || a.isInDict() {
		return
	}
	absent := c.NewLabel()
	c.movePointer(T0, owner)
	for _, field := range [...]int{a.shape.AttrsOffset(), object.OffsetAttrDict} {
		c.Load(T0, At(T0, field))
		c.Test(T0, T0)
		c.JumpIf(Equal, absent)
	}
	c.Const(T1, uint64(keep(c, a.name)))
	c.Const(T2, uint64(a.name.Hash()))
	c.Call(c.LabelAt(c.routines.findInDict))
	c.Test(T0, T0)
	c.failIf(NotEqual)
	c.Bind(absent)
}

// place returns the address of an attribute's value, which may be nil. It may use all the temporaries.
func (c *compiler) place(owner *fact, a *access) Mem {
	r, index := c.pointerIn(owner, T1), int(a.Index)
	switch {
	case a.isInDict():
		c.loadNonNil(T1, At(r, a.shape.AttrsOffset()))
		c.loadNonNil(T1, At(T1, object.OffsetAttrDict))
		return c.hinted(index, a.Key)
	case a.How == ir.TupleItem:
		return c.inSlice(At(r, object.OffsetItems), index, object.ValueSize)
	case a.How == ir.ClassValue:
		m := fixed(c, a.Ref)
		if a.Ref.Type().IsHeap() { // whose class could become a descriptor
			c.Load(T1, m)
			c.compareShapeOf(T1, a.Ref.Shape())
			c.failIf(NotEqual)
		}
		return m
	case index < a.shape.Inline():
		return At(r, object.InlineOffset+index*object.ValueSize)
	}
	c.loadNonNil(T1, At(r, a.shape.AttrsOffset()))
	return c.inSlice(At(T1, object.OffsetAttrValues), index-a.shape.Inline(), object.ValueSize)
}

// inSlice returns the address, by way of T1, of an element of the slice at m.
func (c *compiler) inSlice(m Mem, index, size int) Mem {
	c.MemOpConst(Cmp, 8, m.Plus(length), int64(index))
	c.failIf(BelowOrEqual)
	c.Load(T1, m)
	return At(T1, index*size)
}

// hinted returns the address of a value in the dict in T1, whose entry at that position must have that very key.
func (c *compiler) hinted(position int, key *object.Str) Mem {
	entry := c.inSlice(At(T1, object.OffsetEntries), position, object.DictEntrySize)
	c.require(8, entry, keep(c, key))
	return entry.Plus(object.ValueSize)
}

func (c *compiler) isValue(a *access) bool {
	return a.isInDict() || a.How == ir.OwnAttr || a.How == ir.TupleItem && a.Index >= 0 && a.Index < 1<<16 || a.How == ir.ClassValue && a.RefStamp == a.Ref.Shape().Stamp
}

func (c *compiler) loadAttr(wantsMethod bool) bool {
	owner := c.at(c.pc.B)
	if methods := c.accesses(owner, func(a *access) bool { return a.How == ir.Method && !a.isInDict() }); wantsMethod && len(methods) > 0 {
		c.loadMethod(owner, methods)
		return true
	}
	c.mixed = c.seen.mixed
	among := c.accesses(owner, c.isValue)
	if len(among) == 0 {
		c.mixed = c.seen.mixed
		return c.loadDescriptor(owner, wantsMethod)
	}
	c.pointer(owner)
	v := c.newValue()
	c.byAccess(owner, among, func(a *access) { c.readInto(v, c.place(owner, a)) })
	c.Test(v.p.reg, v.p.reg)
	c.failIf(Equal)
	if c.set(c.pc.A, v); wantsMethod {
		c.set(c.pc.A+ir.RegSize, c.constant(object.Value{}))
	}
	return true
}

func (c *compiler) loadMethod(owner *fact, among []*access) {
	method := c.constant(*among[0].Ref)
	if slices.ContainsFunc(among, func(a *access) bool { return *a.Ref != *among[0].Ref }) {
		c.pointer(owner)
		method = objectIn(c.alloc(Integers), nil)
	}
	c.byAccess(owner, among, func(a *access) {
		if method.object == nil {
			c.Const(method.p.reg, uint64(keep(c, a.Ref.Header())))
		}
	})
	c.setMethod(method, c.copy(owner))
}

func (c *compiler) setMethod(method, self value) {
	c.set(c.pc.A+ir.RegSize, self)
	c.set(c.pc.A, method)
}

// loadDescriptor reads a property, a class method or a static method.
func (c *compiler) loadDescriptor(owner *fact, wantsMethod bool) bool {
	among := c.accesses(owner, func(a *access) bool { return a.How == ir.Descriptor && !a.isInDict() })
	if len(among) == 0 || slices.ContainsFunc(among, func(a *access) bool { return *a.Ref != *among[0].Ref }) {
		return false
	}
	a := among[0]
	if n, ok := object.AsNative(*a.Ref); ok || a.Ref.Type().IsHeap() {
		switch {
		case wantsMethod || slices.ContainsFunc(among, func(a *access) bool { return a.Version != 0 }):
			return false
		case ok:
			return c.loadNativeAttr(owner, among, n)
		}
		return c.callGet(owner, among)
	}
	var fn *object.Value
	switch ty := a.Ref.Type(); {
	case ty == object.PropertyType && !wantsMethod && !slices.ContainsFunc(among, func(a *access) bool { return a.Version != 0 }):
		fn = &object.Cast[object.Property](*a.Ref).Getter
	case ty == object.StaticMethodType || ty == object.ClassMethodType && wantsMethod && len(among) == 1:
		fn = &object.Cast[object.ClassMethod](*a.Ref).Func
	}
	if fn == nil || targetOf(*fn).code == nil {
		return false
	}
	c.byAccess(owner, among, func(*access) {})
	c.require(8, fixed(c, fn), keep(c, fn.Header())) // __init__ can be called again
	switch {
	case a.Ref.Type() == object.PropertyType:
		return c.callMethod(*fn, 0, owner)
	case !wantsMethod:
		c.set(c.pc.A, c.constant(*fn))
	case a.Ref.Type() == object.StaticMethodType:
		c.setMethod(c.constant(*fn), c.constant(object.Value{}))
	case a.Version != 0:
		c.setMethod(c.constant(*fn), c.constant(a.class.Value()))
	default:
		c.setMethod(c.constant(*fn), c.constant(a.shape.Type.Value()))
	}
	return true
}

// loadNativeAttr reads an object's __class__, or the __name__ of a heap type.
func (c *compiler) loadNativeAttr(owner *fact, among []*access, n *object.Native) bool {
	isName := n.Owner == object.TypeType && n.Name == "__name__"
	if !isName && (n.Owner != object.ObjectType || n.Name != "__class__") {
		return false
	}
	if c.byAccess(owner, among, func(*access) {}); !isName {
		return c.builtinType([]*fact{owner})
	}
	c.loadNonNil(T0, At(c.pointerIn(owner, T0), object.OffsetHeap))
	c.Load(T0, At(T0, object.OffsetHeapName))
	c.setObject(c.pc.A, nil, T0)
	return true
}

// callGet reads a descriptor whose __get__ is a Python function.
func (c *compiler) callGet(owner *fact, among []*access) bool {
	descriptor := *among[0].Ref
	get := c.t.Special(descriptor.Type(), object.SlotGet)
	if targetOf(get).code == nil || among[0].RefStamp != descriptor.Shape().Stamp ||
		slices.ContainsFunc(among, func(a *access) bool { return a.shape.Type != among[0].shape.Type }) {
		return false
	}
	c.byAccess(owner, among, func(*access) {})
	self, class := loose(c.constant(descriptor)), loose(c.constant(among[0].shape.Type.Value()))
	c.guardShape(self, descriptor.Shape())
	return c.callMethod(get, 0, self, owner, class)
}

func (c *compiler) storeAttr() bool {
	owner, v := c.at(c.pc.B), c.at(c.pc.A)
	among := c.accesses(owner, func(a *access) bool {
		return a.isInDict() || a.How == ir.OwnAttr || a.How == ir.NewAttr
	})
	if len(among) == 0 {
		c.mixed = c.seen.mixed
		return c.setProperty(owner, v)
	}
	c.storeBy(among, owner, v)
	return true
}

func (c *compiler) setProperty(owner, v *fact) bool {
	among := c.accesses(owner, func(a *access) bool { return a.How == ir.Descriptor })
	if len(among) == 0 || slices.ContainsFunc(among, func(a *access) bool { return *a.Ref != *among[0].Ref }) {
		return false
	}
	setter := &object.Cast[object.Property](*among[0].Ref).Setter
	if targetOf(*setter).code == nil {
		return false
	}
	c.byAccess(owner, among, func(*access) {})
	c.require(8, fixed(c, setter), keep(c, setter.Header()))
	return c.callMethod(*setter, c.Discarded, owner, v)
}

// genericStore is object.__setattr__ with a constant name, as a frozen class calls it.
func (c *compiler) genericStore(args []*fact) bool {
	name := args[1].object.Value()
	if name.IsNil() || !name.IsExactStr() {
		return false
	}
	var among []*access
	c.choose(args[0], 0, func(s *object.Shape) bool {
		a := &access{Access: c.engine.Named(c.t, s, object.Cast[object.Str](name), true), shape: s}
		if a.How == ir.OwnAttr || a.How == ir.NewAttr {
			among = append(among, a)
		}
		return slices.Contains(among, a)
	})
	if len(among) > 0 {
		c.storeBy(among, args[0], args[2])
		c.set(c.pc.A, c.constant(object.None))
	}
	return len(among) > 0
}

func (c *compiler) storeBy(among []*access, owner, v *fact) {
	c.pointer(owner)
	c.byAccess(owner, among, func(a *access) {
		if c.write(c.place(owner, a), v); a.How == ir.NewAttr {
			c.stamp(a.Next) // so that the facts below, and a prologue that checks them, agree
			c.StoreConst(8, At(c.pointerIn(owner, T1), 0), keep(c, a.Next))
		}
	})
	// Any object that had the same shape may be this one.
	for _, a := range among {
		for _, f := range c.facts {
			if a.How == ir.NewAttr && f.shape == a.shape {
				f.shape = nil
			}
		}
	}
	if len(among) == 1 && among[0].How == ir.NewAttr {
		c.eachCopy(owner, func(f *fact) { f.shape = among[0].Next })
	}
}

func (c *compiler) loadSuper() bool {
	cls, name := c.engine.Super(c.pc)
	if cls.IsNil() || c.pc.Sub != ir.CallsMethod {
		return false
	}
	self, owner := c.at(c.pc.B+2*ir.RegSize), object.Cast[object.Type](cls)
	var method object.Value
	among := c.choose(self, 0, func(s *object.Shape) bool {
		if s.Kind == object.KindType || !s.Type.IsSubtype(owner) {
			return false
		}
		found := c.t.LookupAfter(s.Type, owner, name)
		if method.IsNil() && !found.IsNil() && object.TakesSelf(found) {
			method = found
		}
		return !found.IsNil() && found == method
	})
	if len(among) == 0 {
		return false
	}
	c.guardIdentity(c.at(c.pc.B), object.SuperType.Value())
	c.guardIdentity(c.at(c.pc.B+ir.RegSize), cls)
	c.guardAmong(self, among)
	c.setMethod(c.constant(method), c.copy(self))
	return true
}
