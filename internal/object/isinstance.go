package object

var (
	nameBases         = Name("__bases__")
	nameInstanceCheck = Name("__instancecheck__")
	nameSubclassCheck = Name("__subclasscheck__")
)

// IsInstance returns isinstance(v, cls).
func (t *Thread) IsInstance(v, cls Value) (bool, error) {
	if v.Type().Value() == cls {
		return true, nil
	}
	if cls.Shape() == &typeTypeData.root {
		return t.isRealInstance(v, cls)
	}
	return t.checkClasses(v, cls, nameInstanceCheck, " in __instancecheck__")
}

// IsSubclass returns issubclass(sub, cls).
func (t *Thread) IsSubclass(sub, cls Value) (bool, error) {
	if cls.Shape() == &typeTypeData.root {
		return t.isRealSubclass(sub, cls)
	}
	return t.checkClasses(sub, cls, nameSubclassCheck, " in __subclasscheck__")
}

// checkClasses is isinstance or issubclass for a tuple, a union, or an object
// that may have its own hook.
func (t *Thread) checkClasses(v, cls Value, hook *Str, where string) (found bool, err error) {
	if err := t.Enter(where); err != nil {
		return false, err
	}
	defer t.Leave()
	if union, ok := As[Union](cls, UnionType); ok {
		cls = union.Args.Value()
	}
	if classes, ok := AsTuple(cls); ok {
		for _, cls := range classes.Items {
			if hook == nameInstanceCheck {
				found, err = t.IsInstance(v, cls)
			} else {
				found, err = t.IsSubclass(v, cls)
			}
			if found || err != nil {
				return found, err
			}
		}
		return false, t.Step(len(classes.Items))
	}
	switch result, err := t.callSpecialIfAny(cls, hook, v); {
	case err != nil:
		return false, err
	case !result.IsNil():
		return t.Truth(result)
	case hook == nameInstanceCheck:
		return t.isRealInstance(v, cls)
	}
	return t.isRealSubclass(v, cls)
}

// instanceCheck reports whether an object is an instance of the class.
//
//py:def type.__instancecheck__(instance, /)
func (ty *Type) instanceCheck(t *Thread, v Value) (bool, error) {
	return t.isRealInstance(v, ty.Value())
}

// subclassCheck reports whether another class derives from this one.
//
//py:def type.__subclasscheck__(subclass, /)
func (ty *Type) subclassCheck(t *Thread, v Value) (bool, error) {
	return t.isRealSubclass(v, ty.Value())
}

// ClaimsOwnClass reports whether the __class__ of ty's instances is sure to be ty.
func (t *Thread) ClaimsOwnClass(ty *Type) bool {
	if ty.heap == nil && (ty.root.Kind != KindOther || ty.Base == ObjectType && ty.slots[SlotGetAttribute] == nil) {
		return true
	}
	if t.Special(ty, SlotGetAttribute).Header() != objectTypeData.slots[SlotGetAttribute] {
		return false
	}
	n, ok := AsNative(t.Lookup(ty, nameClass))
	return ok && n.Name == "__class__"
}

// ClaimedClass returns v.__class__, or nil if it has none.
func (t *Thread) ClaimedClass(v Value) (Value, error) {
	if t.ClaimsOwnClass(v.Type()) {
		return v.Type().Value(), nil
	}
	return t.FindAttr(v, nameClass)
}

// isRealInstance is isinstance with no hook.
func (t *Thread) isRealInstance(v, cls Value) (bool, error) {
	ty, isType := AsType(cls)
	if isType && v.IsInstance(ty) {
		return true, nil
	}
	if !isType {
		if err := t.checkIsClass(cls, "isinstance() arg 2 must be a type, a tuple of types, or a union"); err != nil {
			return false, err
		}
	}
	claimed, err := t.ClaimedClass(v)
	switch {
	case claimed.IsNil() || err != nil:
		return false, err
	case !isType:
		return t.derivesByBases(claimed, cls)
	}
	other, ok := AsType(claimed)
	return ok && other != v.Type() && other.IsSubtype(ty), nil
}

// isRealSubclass is issubclass with no hook.
func (t *Thread) isRealSubclass(sub, cls Value) (bool, error) {
	if sub.Shape().Kind == KindType && cls.Shape().Kind == KindType {
		return sub == cls || Cast[Type](sub).IsSubtype(Cast[Type](cls)), nil
	}
	if err := t.checkIsClass(sub, "issubclass() arg 1 must be a class"); err != nil {
		return false, err
	}
	if err := t.checkIsClass(cls, "issubclass() arg 2 must be a class, a tuple of classes, or a union"); err != nil {
		return false, err
	}
	return t.derivesByBases(sub, cls)
}

// claimedBases returns v.__bases__ if that is a tuple, which lets v pass for a class.
func (t *Thread) claimedBases(v Value) (*Tuple, error) {
	attr, err := t.FindAttr(v, nameBases)
	bases, _ := AsTuple(attr.OrNone())
	return bases, err
}

func (t *Thread) checkIsClass(v Value, complaint string) error {
	bases, err := t.claimedBases(v)
	if bases == nil && err == nil {
		err = t.Raise(TypeError, "%s", complaint)
	}
	return err
}

func (t *Thread) derivesByBases(sub, cls Value) (bool, error) {
	for sub != cls {
		bases, err := t.claimedBases(sub)
		if err == nil {
			err = t.Step(1)
		}
		if err != nil || bases == nil || len(bases.Items) == 0 {
			return false, err
		}
		if len(bases.Items) > 1 {
			return t.anyDerivesByBases(bases, cls)
		}
		sub = bases.Items[0]
	}
	return true, nil
}

func (t *Thread) anyDerivesByBases(bases *Tuple, cls Value) (bool, error) {
	if err := t.Enter(" in __issubclass__"); err != nil {
		return false, err
	}
	defer t.Leave()
	for _, base := range bases.Items {
		if found, err := t.derivesByBases(base, cls); found || err != nil {
			return found, err
		}
	}
	return false, nil
}
