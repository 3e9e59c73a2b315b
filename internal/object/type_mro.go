package object

// Memory safety rests on this file: every type in an MRO has a layout, and
// __slots__, that those of the MRO's owner start with.

import (
	"slices"
	"strings"
	"weak"
)

var nameMRO = Name("mro")

// staticBase returns the nearest built-in type on ty's chain of Base.
func (ty *Type) staticBase() *Type {
	for ty.heap != nil {
		ty = ty.Base
	}
	return ty
}

// solidBase returns the nearest type on ty's chain of Base that adds to its instances.
func (ty *Type) solidBase() *Type {
	for ty.Base != nil && ty.Layout == ty.Base.Layout && ty.Flags&FlagSolid == 0 && (ty.heap == nil || len(ty.heap.slotNames) == 0) {
		ty = ty.Base
	}
	return ty
}

// extends reports whether base is on ty's chain of Base. Unlike an MRO, no program chooses that.
func (ty *Type) extends(base *Type) bool {
	for ty != nil && ty != base {
		ty = ty.Base
	}
	return ty != nil
}

// bestBase returns the first of bases whose layout starts with all the others'.
func (t *Thread) bestBase(bases *Tuple) (*Type, error) {
	var best, bestSolid *Type
	for _, v := range bases.Items {
		base, ok := AsType(v)
		switch {
		case !ok:
			return nil, t.Raise(TypeError, "bases must be types")
		case base.Flags&FlagSubclass == 0:
			return nil, t.Raise(TypeError, "type '%s' is not an acceptable base type", base.Name)
		}
		switch solid := base.solidBase(); {
		case bestSolid.extends(solid):
		case best == nil || solid.extends(bestSolid):
			best, bestSolid = base, solid
		default:
			return nil, t.Raise(TypeError, "multiple bases have instance lay-out conflict")
		}
	}
	return best, nil
}

// checkSameLayout refuses to put one class in another's place unless their instances are alike.
func (t *Thread) checkSameLayout(old, ty *Type, attribute string) error {
	a, b := old.solidBase(), ty.solidBase()
	alike := a == b || a.heap != nil && b.heap != nil && a.Base.solidBase() == b.Base.solidBase() &&
		slices.EqualFunc(a.heap.slotNames, b.heap.slotNames, (*Str).Equal)
	if !alike || (old.Flags^ty.Flags)&(FlagDict|FlagWeak) != 0 || old.AttrsOffset != ty.AttrsOffset {
		if attribute == "__bases__" && (old.heap == nil) != (ty.heap == nil) {
			return t.Raise(TypeError, "%s assignment: '%s' deallocator differs from '%s'", attribute, ty.Name, old.Name)
		}
		return t.Raise(TypeError, "%s assignment: '%s' object layout differs from '%s'", attribute, ty.Name, old.Name)
	}
	return nil
}

// linearize returns the C3 order of ty and its ancestors.
func (t *Thread) linearize(ty *Type) ([]*Type, error) {
	if ty.heap == nil {
		return ty.MRO(), nil
	}
	bases := make([]*Type, 0, 4)
	for _, v := range ty.heap.bases.Items {
		base := Cast[Type](v)
		if base.heap != nil && base.mro == nil {
			return nil, t.Raise(TypeError, "Cannot extend an incomplete type '%s'", base.Name)
		}
		if slices.Contains(bases, base) {
			return nil, t.Raise(TypeError, "duplicate base class %s", base.ShortName())
		}
		bases = append(bases, base)
	}
	if len(bases) == 1 {
		inherited := bases[0].MRO()
		if err := t.Reserve(len(inherited), 8+ValueSize); err != nil {
			return nil, err
		}
		return slices.Concat([]*Type{ty}, inherited), nil
	}
	var queues [][]*Type
	for _, base := range bases {
		queues = append(queues, base.MRO())
	}
	return t.mergeOrders(ty, append(queues, bases))
}

// mergeOrders keeps taking the first head that waits in no queue's tail.
func (t *Thread) mergeOrders(first *Type, queues [][]*Type) ([]*Type, error) {
	order := []*Type{first}
	for len(queues) > 0 {
		ready := slices.IndexFunc(queues, func(candidate []*Type) bool {
			return !slices.ContainsFunc(queues, func(q []*Type) bool { return slices.Contains(q[1:], candidate[0]) })
		})
		if ready < 0 {
			var heads []*Type
			var names []string
			for _, q := range queues {
				if !slices.Contains(heads, q[0]) {
					heads, names = append(heads, q[0]), append(names, q[0].ShortName())
				}
			}
			return nil, t.Raise(TypeError, "Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(names, ", "))
		}
		next := queues[ready][0]
		order = append(order, next)
		for i, q := range queues {
			if q[0] == next {
				queues[i] = q[1:]
			}
		}
		queues = slices.DeleteFunc(queues, func(q []*Type) bool { return len(q) == 0 })
		if err := t.Step(len(queues)); err != nil {
			return nil, err
		}
	}
	return order, nil
}

// mroList returns the order in which the class and its bases are searched.
//
//py:def type.mro()
func (ty *Type) mroList(t *Thread) (*List, error) {
	order, err := t.linearize(ty)
	return t.NewList(t.tupleOfTypes(order).Items...), err
}

// updateMRO works out a heap type's MRO from its bases.
func (t *Thread) updateMRO(ty *Type) (err error) {
	var order []*Type
	var shown *Tuple
	if meta := ty.Type(); meta == TypeType || t.Lookup(meta, nameMRO) == t.Lookup(TypeType, nameMRO) {
		order, err = t.linearize(ty)
	} else {
		before := ty.heap.mroChanges
		if order, shown, err = t.customMRO(ty); ty.heap.mroChanges != before {
			return err // mro() assigned __bases__, and what followed from that is newer
		}
	}
	if err == nil {
		t.setMRO(ty, order, shown)
		t.noteFinalizer(ty)
	}
	return err
}

// customMRO calls a metaclass's own mro().
func (t *Thread) customMRO(ty *Type) (order []*Type, shown *Tuple, err error) {
	result, err := t.callSpecialIfAny(ty.Value(), nameMRO)
	if result.IsNil() && err == nil {
		err = t.NoAttribute(ty.Value(), nameMRO)
	}
	if err != nil {
		return nil, nil, err
	}
	items, err := t.Collect(result)
	if err != nil {
		return nil, nil, err
	}
	if len(items) == 0 {
		return nil, nil, t.Raise(TypeError, "type MRO must not be empty")
	}
	for _, v := range items {
		cls, ok := AsType(v)
		if !ok {
			return nil, nil, t.Raise(TypeError, "mro() returned a non-class ('%s')", v.TypeName())
		}
		if !ty.extends(cls.solidBase()) {
			return nil, nil, t.Raise(TypeError, "mro() returned base with unsuitable layout ('%s')", cls.Name)
		}
		order = append(order, cls)
	}
	// The protocols count on finding object's methods, and a class those of its metaclass.
	if ty.root.Kind == KindType && !slices.Contains(order, TypeType) {
		order = append(order, TypeType)
	}
	if !slices.Contains(order, ObjectType) {
		order = append(order, ObjectType)
	}
	return order, t.TupleOf(items), nil
}

// setMRO installs an order, and has each class that ty depends on take note of it.
// shown is __mro__ if a metaclass chose the order, and otherwise nil.
func (t *Thread) setMRO(ty *Type, order []*Type, shown *Tuple) {
	ty.modified()
	isNew := ty.mro == nil
	ty.mro, ty.heap.mroTuple = order, shown
	ty.heap.mroChanges++
	follow := func(base *Type, mayRepeat bool) {
		list := t.dependentsOf(base)
		if base == ty || mayRepeat && slices.Contains(*list, ty.weakSelf()) {
			return
		}
		if len(*list) == cap(*list) {
			*list = slices.DeleteFunc(*list, func(ref weak.Pointer[Type]) bool { return ref.Value() == nil })
			*list = slices.Grow(*list, len(*list)/2)
		}
		*list = append(*list, ty.weakSelf())
	}
	for _, base := range ty.heap.bases.Items {
		follow(Cast[Type](base), !isNew)
	}
	if shown != nil {
		for _, base := range order {
			if base.heap != nil {
				follow(base, true)
			}
		}
	}
}

// weakSelf returns a weak pointer to a heap type.
func (ty *Type) weakSelf() weak.Pointer[Type] {
	if ty.heap.self == (weak.Pointer[Type]{}) {
		ty.heap.self = weak.Make(ty)
	}
	return ty.heap.self
}

// dependentsOf returns the heap types that look attributes up in ty, or once did.
func (t *Thread) dependentsOf(ty *Type) *[]weak.Pointer[Type] {
	if ty.heap != nil {
		return &ty.heap.dependents
	}
	return &t.staticState(ty).dependents
}

// Subclasses returns the classes that name ty as a base, oldest first.
func (t *Thread) Subclasses(ty *Type) []*Type {
	var found []*Type
	if ty.heap == nil {
		for sub := lastStatic; sub != nil; sub = sub.earlierStatic {
			if sub.Base == ty {
				found = append(found, sub)
			}
		}
		slices.Reverse(found)
	}
	for _, ref := range *t.dependentsOf(ty) {
		if sub := ref.Value(); sub != nil && slices.Contains(sub.heap.bases.Items, ty.Value()) {
			found = append(found, sub)
		}
	}
	return found
}

// subclassList returns the classes that name this one as a base.
//
//py:def type.__subclasses__()
func (ty *Type) subclassList(t *Thread) *List {
	living := slices.DeleteFunc(t.Subclasses(ty), func(sub *Type) bool { return sub.heap != nil && sub.heap.dead })
	return t.NewList(t.tupleOfTypes(living).Items...)
}

// Bases is the classes that this one was made from.
//
//py:get type.__bases__
func (ty *Type) Bases(t *Thread) *Tuple {
	switch {
	case ty.heap != nil:
		return ty.heap.bases
	case ty.Base == nil:
		return EmptyTuple
	}
	return t.NewTuple(ty.Base.Value())
}

// mroTuple is the classes that are searched for an attribute, in order.
//
//py:get type.__mro__
func (ty *Type) mroTuple(t *Thread) *Tuple {
	var cache **Tuple
	if ty.heap == nil {
		cache = &t.staticState(ty).mro
	} else if cache = &ty.heap.mroTuple; ty.mro == nil {
		return nil
	}
	if *cache == nil {
		*cache = t.tupleOfTypes(ty.MRO())
	}
	return *cache
}

//py:set type.__bases__
func (ty *Type) setBases(t *Thread, value Value) error {
	if err := ty.checkSettable(t, "__bases__", value); err != nil {
		return err
	}
	bases, ok := AsTuple(value)
	if !ok {
		return t.Raise(TypeError, "can only assign tuple to %s.__bases__, not %s", ty.Name, value.TypeName())
	}
	if len(bases.Items) == 0 {
		return t.Raise(TypeError, "can only assign non-empty tuple to %s.__bases__, not ()", ty.Name)
	}
	for _, v := range bases.Items {
		base, ok := AsType(v)
		if !ok {
			return t.Raise(TypeError, "%s.__bases__ must be tuple of classes, not '%s'", ty.Name, v.TypeName())
		}
		if base.IsSubtype(ty) || base.extends(ty) {
			return t.Raise(TypeError, "a __bases__ item causes an inheritance cycle")
		}
	}
	base, err := t.bestBase(bases)
	if err == nil {
		err = t.checkSameLayout(ty.Base, base, "__bases__")
	}
	if err != nil {
		return err
	}
	oldBases, oldBase := ty.heap.bases, ty.Base
	ty.heap.bases, ty.Base = bases, base
	var undo []func()
	if err = t.updateMROsFrom(ty, &undo); err != nil {
		for _, restore := range slices.Backward(undo) {
			restore()
		}
		if ty.heap.bases == bases && !oldBase.extends(ty) {
			ty.heap.bases, ty.Base = oldBases, oldBase
		}
	}
	return err
}

// updateMROsFrom renews the MRO of ty and of all that derive from it.
func (t *Thread) updateMROsFrom(ty *Type, undo *[]func()) error {
	if err := t.Enter(" while assigning __bases__"); err != nil {
		return err
	}
	defer t.Leave()
	order, shown := ty.mro, ty.heap.mroTuple
	if err := t.updateMRO(ty); err != nil {
		return err
	}
	changes := ty.heap.mroChanges
	*undo = append(*undo, func() {
		if ty.heap.mroChanges == changes {
			t.setMRO(ty, order, shown)
		}
	})
	for _, sub := range t.Subclasses(ty) {
		if err := t.updateMROsFrom(sub, undo); err != nil {
			return err
		}
	}
	return t.Step(1)
}
