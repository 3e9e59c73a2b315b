package interp

import (
	"math"
	"slices"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// attrSite is what an instruction that reads or writes an attribute has learnt.
// The instruction itself holds what the loop needs of the latest entry.
type attrSite struct {
	method  object.Value  // for CachedMethod
	next    *object.Shape // for InlineAdd
	name    *object.Str
	entries []ir.Access
	misses  int // since the list was full
}

// A site lists its first few shapes. One that sees more has a table, with a place for each stamp.
const (
	maxListed = 6
	tableSize = 64
)

// placeOf returns the entry of a site's table that may be about v.
func placeOf(v object.Value) uint32 {
	stamp := v.Shape().Stamp
	if cls, ok := object.AsType(v); ok {
		stamp += cls.Version().Stamp
	}
	return stamp * 0x9E3779B1 >> 26
}

func (site *attrSite) find(v object.Value) *ir.Access {
	stamp, entries := v.Shape().Stamp, site.entries
	if len(entries) == tableSize {
		entries = entries[placeOf(v):][:1]
	}
	for i := range entries {
		e := &entries[i]
		if e.Stamp == stamp && (e.Version == 0 || e.Version == object.Cast[object.Type](v).Version().Stamp) &&
			(e.RefStamp < object.FirstHeapStamp || e.Ref.Shape().Stamp == e.RefStamp) {
			return e
		}
	}
	return nil
}

func (site *attrSite) add(t *thread, v object.Value, e ir.Access) *ir.Access {
	if e.Stamp == 0 || e.Ref != nil && e.RefStamp == 0 {
		return &ir.Access{Stamp: object.NoStamp}
	}
	if len(site.entries) < maxListed {
		site.entries = append(site.entries, e)
		return &site.entries[len(site.entries)-1]
	}
	if site.misses++; site.misses < tableSize/2 {
		site.entries[site.misses%maxListed] = e
		return &site.entries[site.misses%maxListed]
	}
	if len(site.entries) < tableSize {
		t.Charge(48 * tableSize)
		site.entries = slices.Repeat([]ir.Access{{Stamp: object.NoStamp}}, tableSize)
	}
	site.entries[placeOf(v)] = e
	return &site.entries[placeOf(v)]
}

// warmUp gives an instruction a cache the second time that it runs, since much
// code runs only once. It reports whether it did. One that is being profiled gets it at once:
// with no cache it binds a method, and its call would be taken to vary for ever.
func (t *thread) warmUp(pc *ir.Instr, op ir.Op) bool {
	if pc.N++; pc.N < 2 && pc.Tier == ir.Interpreted {
		return false
	}
	t.Charge(128)
	pc.Op, pc.K = op, -1 // object.NoStamp
	ir.SetRef(pc, &attrSite{name: pc.Name()})
	return true
}

func (t *thread) loadAttr(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	if pc.Op != ir.LoadAttr && pc.Op != ir.LoadMethod {
		return t.cachedAttr(pc, r)
	}
	t.save(pc)
	op := ir.CachedAttr
	if pc.Op == ir.LoadMethod {
		op = ir.CachedMethod
	}
	if t.warmUp(pc, op) {
		return t.cachedAttr(pc, r)
	}
	return t.finishAttr(t.GetAttr(*r.at(pc.B), pc.Name()))
}

// finishAttr ends an instruction that has read an attribute and bound it.
func (t *thread) finishAttr(v object.Value, err error) (*ir.Instr, regs) {
	if pc, r := t.here(); err == nil && (pc.Op == ir.LoadMethod || pc.Op == ir.CachedMethod || pc.Op == ir.LoadSuper && pc.Sub == ir.CallsMethod) {
		*r.at(pc.A + ir.RegSize) = object.Value{}
	}
	return t.finish(v, err)
}

// finishMethod ends an instruction that has found a function, which takes self first.
func (t *thread) finishMethod(wanted bool, fn, self object.Value) (*ir.Instr, regs) {
	if !wanted {
		if object.TakesSelf(fn) {
			return t.finish(t.Bind(fn, self, self.Type()))
		}
		return t.finish(t.NewMethod(fn, self).Value(), nil)
	}
	pc, r := t.here()
	*r.at(pc.A + ir.RegSize) = self
	*r.at(pc.A) = fn
	return pc.Next(), r
}

func (t *thread) cachedAttr(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	site, v := ir.Ref[attrSite](pc), *r.at(pc.B)
	e := site.find(v)
	if e == nil {
		e = site.add(t, v, t.learnLoad(v, site.name))
		switch shape := v.Shape(); {
		case pc.Op == ir.CachedMethod && e.How == ir.Method && !e.InDict:
			pc.K, site.method = int32(e.Stamp), *e.Ref
		case pc.Op != ir.CachedMethod && e.How == ir.OwnAttr && int(e.Index) < shape.Inline():
			pc.Op, pc.K, pc.J = ir.InlineAttr, int32(e.Stamp), inlineOffset(e.Index)
		}
	}
	if e.InDict {
		if ref := findInDict(e, v, site.name); ref != nil {
			return t.finishAttr(*ref, nil)
		}
	}
	switch e.How {
	case ir.OwnAttr:
		if x := v.Header().AttrAt(int(e.Index)); !x.IsNil() {
			return t.finishAttr(x, nil)
		}
	case ir.TupleItem:
		if items := object.Cast[object.Tuple](v).Items; int(e.Index) < len(items) {
			return t.finishAttr(items[e.Index], nil)
		}
	case ir.ClassValue:
		return t.finishAttr(*e.Ref, nil)
	case ir.Method:
		return t.finishMethod(pc.Op == ir.CachedMethod, *e.Ref, v)
	case ir.Descriptor:
		self, owner := v, v.Type()
		if e.Version != 0 {
			self, owner = object.Value{}, object.Cast[object.Type](v)
		}
		return t.bindAttr(pc, *e.Ref, self, owner)
	}
	return t.finishAttr(t.GetAttr(v, site.name))
}

// bindAttr applies a descriptor, and spares the commonest ones a call or an allocation.
func (t *thread) bindAttr(pc *ir.Instr, attr, self object.Value, owner *object.Type) (*ir.Instr, regs) {
	switch attr.Type() {
	case object.PropertyType:
		if getter := object.Cast[object.Property](attr).Getter; !self.IsNil() && !getter.IsNil() && getter.IsFunction() && pc.Op != ir.CachedMethod {
			return t.descend(object.Cast[object.Function](getter), self, nil, nil, 0)
		}
	case object.ClassMethodType:
		if fn := object.Cast[object.ClassMethod](attr).Func; !fn.IsNil() && fn.IsFunction() {
			return t.finishMethod(pc.Op == ir.CachedMethod, fn, owner.Value())
		}
	default:
		if get := t.Special(attr.Type(), object.SlotGet); !get.IsNil() && get.IsFunction() && pc.Op != ir.CachedMethod {
			return t.descend(object.Cast[object.Function](get), attr, []object.Value{self.OrNone(), owner.Value()}, nil, 0)
		}
	}
	return t.finishAttr(t.Bind(attr, self, owner))
}

func inlineOffset(index int32) int32 {
	return int32(object.InlineOffset) + index*int32(object.ValueSize)
}

func findInDict(e *ir.Access, v object.Value, name *object.Str) *object.Value {
	d := v.Header().AttrDict()
	if d == nil {
		return nil
	}
	if e.Key != nil {
		if ref := d.HintedRef(int(e.Index), e.Key); ref != nil {
			return ref
		}
	}
	position, key := d.Hint(name)
	if key == nil {
		return nil
	}
	e.Index, e.Key = int32(position), key
	return d.HintedRef(position, key)
}

// inClass notes that the attribute is the class's, at ref.
func (t *thread) inClass(e ir.Access, ref *object.Value) ir.Access {
	e.Ref, e.RefStamp, e.How = ref, t.Stamp(ref.Shape()), ir.Descriptor
	switch {
	case e.Version == 0 && object.TakesSelf(*ref):
		e.How = ir.Method
	case ref.IsFunction() || t.Special(ref.Type(), object.SlotGet).IsNil():
		e.How = ir.ClassValue
	}
	return e
}

// slotIndex returns the number of the attribute that attr stands for, if it is
// one of the __slots__ of v's class.
func slotIndex(attr, v object.Value) (int32, bool) {
	member, ok := object.AsSlot(attr)
	if !ok {
		return 0, false
	}
	return int32(member.Index), v.IsInstance(member.Owner)
}

// tupleField is a descriptor that stands for an item of a tuple.
type tupleField interface{ TupleIndex() int }

// learnLoad works out how to read an attribute of any object with v's shape.
func (t *thread) learnLoad(v object.Value, name *object.Str) ir.Access {
	ty, shape := v.Type(), v.Shape()
	e := ir.Access{Stamp: t.Stamp(shape)}
	ref := t.LookupRef(ty, name)
	overrides := ref != nil && t.IsDataDescriptor(*ref)
	// A descriptor that raises AttributeError must fall back on __getattr__.
	cacheable := func(e ir.Access) ir.Access {
		if e.How == ir.Descriptor && !t.Special(ty, object.SlotGetAttr).IsNil() {
			e.How = ir.General
		}
		return e
	}
	if cls, ok := object.AsType(v); ok {
		if !t.Inherits(ty, object.TypeType, object.SlotGetAttribute) {
			return e
		}
		if overrides { // as __name__ does, for any class of this metaclass
			if ref.Type().IsHeap() || t.Special(ref.Type(), object.SlotGet).IsNil() {
				return e
			}
			return cacheable(t.inClass(e, ref))
		}
		if e.Version = t.Stamp(cls.Version()); e.Version == 0 {
			return e
		}
		if ref := t.LookupRef(cls, name); ref != nil {
			return cacheable(t.inClass(e, ref))
		}
		return e
	}
	isModule := ty == object.ModuleType
	switch {
	case !isModule && !t.Inherits(ty, object.ObjectType, object.SlotGetAttribute):
		return e
	case overrides:
		if index, ok := slotIndex(*ref, v); ok {
			e.How, e.Index = ir.OwnAttr, index
		} else if field, ok := ref.Go().(tupleField); ok && shape.Kind == object.KindTuple && uint(field.TupleIndex()) < math.MaxInt16 {
			e.How, e.Index = ir.TupleItem, int32(field.TupleIndex())
		} else if !isModule && !t.Special(ref.Type(), object.SlotGet).IsNil() {
			return cacheable(t.inClass(e, ref))
		}
		return e
	case ref != nil && ref.Type().IsHeap() && shape.Index(name) >= 0:
		return e // its class could yet make it a data descriptor
	}
	if i := shape.Index(name); i >= 0 {
		e.How, e.Index = ir.OwnAttr, int32(i)
		return e
	}
	if e.InDict = shape.DictMode(); ref == nil || isModule {
		return e
	}
	return cacheable(t.inClass(e, ref))
}

func (t *thread) storeAttr(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	if t.save(pc); pc.Op != ir.StoreAttr || t.warmUp(pc, ir.CachedStore) {
		return t.cachedStore(pc, r)
	}
	return t.proceed(t.SetAttr(*r.at(pc.B), pc.Name(), *r.at(pc.A)))
}

func (t *thread) cachedStore(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	site, v, x := ir.Ref[attrSite](pc), *r.at(pc.B), *r.at(pc.A)
	e := site.find(v)
	if e == nil {
		e = site.add(t, v, t.learnStore(v, site.name))
		if (e.How == ir.OwnAttr || e.How == ir.NewAttr) && int(e.Index) < v.Shape().Inline() {
			pc.Op, pc.K, pc.J, site.next = ir.InlineStore, int32(e.Stamp), inlineOffset(e.Index), e.Next
			if e.How == ir.NewAttr {
				pc.Op = ir.InlineAdd
			}
		}
	}
	switch h := v.Header(); {
	case e.How == ir.Descriptor:
		if setter := object.Cast[object.Property](*e.Ref).Setter; !setter.IsNil() && setter.IsFunction() {
			return t.descend(object.Cast[object.Function](setter), v, []object.Value{x}, nil, discarded)
		}
		return t.proceed(t.SetAttr(v, site.name, x))
	case e.How != ir.General:
		if h.SetAttrAt(&t.Thread, int(e.Index), x); e.How == ir.NewAttr {
			h.Shape = e.Next
		}
	case !e.InDict:
		return t.proceed(t.SetAttr(v, site.name, x))
	default:
		if ref := findInDict(e, v, site.name); ref != nil {
			ref.Set(x)
		} else {
			t.SetOwnAttr(v, site.name, x)
		}
	}
	return pc.Next(), r
}

// learnStore works out how to write an attribute of any object with v's shape.
func (t *thread) learnStore(v object.Value, name *object.Str) ir.Access {
	if !t.Inherits(v.Type(), object.ObjectType, object.SlotSetAttr) {
		return ir.Access{Stamp: t.Stamp(v.Shape())}
	}
	return t.learnGenericStore(v, name)
}

// learnGenericStore is learnStore for object.__setattr__.
func (t *thread) learnGenericStore(v object.Value, name *object.Str) ir.Access {
	ty, shape := v.Type(), v.Shape()
	e := ir.Access{Stamp: t.Stamp(shape)}
	if attr := t.Lookup(ty, name); !attr.IsNil() && (attr.Type().IsHeap() || t.IsDataDescriptor(attr)) {
		if index, ok := slotIndex(attr, v); ok {
			e.How, e.Index = ir.OwnAttr, index
		} else if attr.Type() == object.PropertyType {
			return t.inClass(e, t.LookupRef(ty, name))
		}
		return e
	}
	switch i := shape.Index(name); {
	case !v.HasDict():
	case shape.DictMode():
		e.InDict = true
	case i >= 0:
		e.How, e.Index = ir.OwnAttr, int32(i)
	default:
		if e.Next = shape.With(name); e.Next != nil {
			e.How, e.Index = ir.NewAttr, int32(e.Next.Index(name))
		}
	}
	return e
}

// superSite is what a LoadSuper has learnt: the attribute that follows cls in the
// MRO of a class with that version.
type superSite struct {
	name    *object.Str
	cls     object.Value
	version uint32
	attr    object.Value // a descriptor: storing another takes the version away
}

func (t *thread) loadSuper(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	if pc.K == 0 {
		pc.K = 1
		ir.SetRef(pc, &superSite{name: pc.Name()})
	}
	site, operands := ir.Ref[superSite](pc), r.window(pc.B, 3)
	super, self := operands[0], operands[2]
	if cls, ok := object.AsType(operands[1]); ok && super == object.SuperType.Value() {
		owner, instance := self.Type(), self
		if own, isClass := object.AsType(self); isClass && own.IsSubtype(cls) {
			owner, instance = own, object.Value{}
		}
		attr := site.attr
		if site.cls != operands[1] || site.version != owner.Version().Stamp {
			attr = t.learnSuper(site, cls, owner)
		}
		switch wanted := pc.Sub == ir.CallsMethod; {
		case attr.IsNil():
		case object.TakesSelf(attr) && !instance.IsNil():
			return t.finishMethod(wanted, attr, self)
		case attr.Type() == object.ClassMethodType && object.Cast[object.ClassMethod](attr).Func.OrNone().IsFunction():
			return t.finishMethod(wanted, object.Cast[object.ClassMethod](attr).Func, owner.Value())
		default:
			return t.finishAttr(t.Bind(attr, instance, owner))
		}
	}
	args := operands[1:]
	if pc.N == 0 {
		args = nil
	}
	proxy, err := t.Call(super, args...)
	if err != nil {
		return t.fail(err)
	}
	return t.finishAttr(t.GetAttr(proxy, site.name))
}

// learnSuper returns the attribute that follows cls in owner's MRO, or nil.
func (t *thread) learnSuper(site *superSite, cls, owner *object.Type) object.Value {
	if site.name.String() == "__class__" {
		return object.Value{}
	}
	attr := t.LookupAfter(owner, cls, site.name)
	if attr.IsNil() || t.Special(attr.Type(), object.SlotGet).IsNil() && site.name.String() != "__new__" {
		return attr
	}
	if version := t.Stamp(owner.Version()); version != 0 {
		site.cls, site.version, site.attr = cls.Value(), version, attr
	}
	return attr
}
