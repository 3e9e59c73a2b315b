package object

// GetAttr returns v.name.
func (t *Thread) GetAttr(v Value, name *Str) (Value, error) {
	x, err := t.getAttr(v, name)
	switch missing := x.IsNil() && err == nil; {
	case missing && v.Type() == ModuleType:
		err = Cast[Module](v).noAttribute(t, name)
	case missing:
		err = t.NoAttribute(v, name)
	}
	if err != nil {
		noteMissingAttribute(err, v, name)
	}
	return x, err
}

// FindAttr returns v.name, or nil where that would raise AttributeError.
func (t *Thread) FindAttr(v Value, name *Str) (Value, error) {
	x, err := t.getAttr(v, name)
	if err != nil && Matches(err, AttributeError) {
		return Value{}, nil
	}
	return x, err
}

// getAttr may report a missing attribute as nil, which saves making the exception.
func (t *Thread) getAttr(v Value, name *Str) (x Value, err error) {
	ty := v.Type()
	switch getter := t.Special(ty, SlotGetAttribute); getter.Header() {
	case objectTypeData.slots[SlotGetAttribute]:
		x, err = t.GenericGetAttr(v, name)
	case moduleTypeData.slots[SlotGetAttribute]:
		if ty == ModuleType {
			return Cast[Module](v).findAttr(t, name)
		}
		x, err = t.CallUnbound(getter, v, name.Value())
	case typeTypeData.slots[SlotGetAttribute]:
		if cls, ok := AsType(v); ok {
			x, err = t.typeGetAttr(cls, name)
			break
		}
		fallthrough
	default:
		x, err = t.CallUnbound(getter, v, name.Value())
	}
	if x.IsNil() && ty.heap != nil && (err == nil || Matches(err, AttributeError)) {
		if fallback := t.Special(ty, SlotGetAttr); !fallback.IsNil() {
			return t.CallUnbound(fallback, v, name.Value())
		}
	}
	return x, err
}

// GenericGetAttr is object.__getattribute__, but returns nil for a missing attribute.
func (t *Thread) GenericGetAttr(v Value, name *Str) (Value, error) {
	ty := v.Type()
	attr := t.Lookup(ty, name)
	plain := attr.IsNil() || attr.Type().isData()
	if !plain && t.takesPrecedence(attr) {
		return t.Bind(attr, v, ty)
	}
	if own := v.OwnAttr(name); !own.IsNil() {
		return own, nil
	}
	if plain {
		return attr, nil
	}
	return t.Bind(attr, v, ty)
}

// typeGetAttr is type.__getattribute__, but returns nil for a missing attribute.
func (t *Thread) typeGetAttr(cls *Type, name *Str) (Value, error) {
	meta := cls.Type()
	metaAttr := t.Lookup(meta, name)
	if !metaAttr.IsNil() && t.takesPrecedence(metaAttr) {
		return t.Bind(metaAttr, cls.Value(), meta)
	}
	if attr := t.Lookup(cls, name); !attr.IsNil() {
		return t.Bind(attr, Value{}, cls)
	}
	if metaAttr.IsNil() {
		return metaAttr, nil
	}
	return t.Bind(metaAttr, cls.Value(), meta)
}

// takesPrecedence reports whether reading attr comes before looking in the instance.
func (t *Thread) takesPrecedence(attr Value) bool {
	return attr.Shape() == &getSetDescriptorTypeData.root || t.IsDataDescriptor(attr) && !t.Special(attr.Type(), SlotGet).IsNil()
}

// isData reports whether it is a built-in number, text or container, none of which is a descriptor.
func (ty *Type) isData() bool { return ty.heap == nil && ty.root.Kind != KindOther }

// IsDataDescriptor reports whether v's type has __set__ or __delete__.
func (t *Thread) IsDataDescriptor(v Value) bool {
	ty := v.Type()
	return ty != FunctionType && !ty.isData() && (!t.Special(ty, SlotSet).IsNil() || !t.Special(ty, SlotDelete).IsNil())
}

// Bind applies the descriptor protocol to attr, which was found in owner's MRO.
// self is nil when the attribute is read from the class.
func (t *Thread) Bind(attr, self Value, owner *Type) (Value, error) {
	ty := attr.Type()
	if ty == FunctionType {
		if self.IsNil() {
			return attr, nil
		}
		return t.NewMethod(attr, self).Value(), nil
	}
	if ty.isData() {
		return attr, nil
	}
	if n, ok := AsNative(attr); ok {
		return n.bind(t, self, owner)
	}
	switch ty {
	case PropertyType:
		return Cast[Property](attr).get(t, self.OrNone(), OrNone(owner))
	case MemberDescriptorType:
		return Cast[Member](attr).get(t, self.OrNone(), OrNone(owner))
	case StaticMethodType:
		return Cast[StaticMethod](attr).function(t)
	case ClassMethodType:
		bound, err := Cast[ClassMethod](attr).bindToClass(t, self.OrNone(), OrNone(owner))
		return bound.Value(), err
	}
	get := t.Special(ty, SlotGet)
	if get.IsNil() {
		return attr, nil
	}
	if _, ok := AsNative(get); !ok {
		// CPython does not bind __get__ itself.
		return t.Call(get, attr, self.OrNone(), OrNone(owner))
	}
	return t.CallUnbound(get, attr, self.OrNone(), OrNone(owner))
}

// FindSpecial looks name up in v's type, as syntax does, and binds it. It returns
// nil if there is none.
func (t *Thread) FindSpecial(v Value, name *Str) (Value, error) {
	attr := t.Lookup(v.Type(), name)
	if attr.IsNil() {
		return attr, nil
	}
	return t.Bind(attr, v, v.Type())
}

// SetAttr does v.name = x, or "del v.name" if x is nil.
func (t *Thread) SetAttr(v Value, name *Str, x Value) (err error) {
	slot := SlotSetAttr
	if x.IsNil() {
		slot = SlotDelAttr
	}
	switch setter := t.Special(v.Type(), slot); {
	case setter.Header() == objectTypeData.slots[slot]:
		return t.GenericSetAttr(v, name, x)
	case x.IsNil():
		_, err = t.CallUnbound(setter, v, name.Value())
	default:
		_, err = t.CallUnbound(setter, v, name.Value(), x)
	}
	return err
}

// GenericSetAttr is object.__setattr__, or object.__delattr__ if x is nil.
func (t *Thread) GenericSetAttr(v Value, name *Str, x Value) error {
	cls, isClass := AsType(v)
	if isClass && cls.heap == nil {
		return cls.checkSettable(t, name.s, x)
	}
	ty := v.Type()
	attr := t.Lookup(ty, name)
	if !attr.IsNil() && t.IsDataDescriptor(attr) {
		return t.setThrough(attr, v, x)
	}
	switch {
	case isClass:
		if !t.setTypeAttr(cls, t.Intern(name.s), x) {
			return t.NoAttribute(v, name)
		}
	case !v.HasDict() && !attr.IsNil():
		return t.Raise(AttributeError, "'%s' object attribute '%s' is read-only", ty.Name, name.s)
	case !v.HasDict() && t.Inherits(ty, ObjectType, SlotSetAttr):
		err := t.Raise(AttributeError, "'%s' object has no attribute '%s' and no __dict__ for setting new attributes", ty.Name, name.s)
		noteMissingAttribute(err, v, name)
		return err
	case !v.HasDict():
		return t.NoAttribute(v, name)
	case !x.IsNil():
		t.SetOwnAttr(v, name, x)
	case v.OwnAttr(name).IsNil():
		return t.NoAttribute(v, name)
	default:
		t.InstanceDict(v).PopStr(name)
	}
	return nil
}

// setThrough hands a store or a deletion to a data descriptor.
func (t *Thread) setThrough(descriptor, v, x Value) (err error) {
	slot := SlotSet
	if x.IsNil() {
		slot = SlotDelete
	}
	switch method := t.Special(descriptor.Type(), slot); {
	case method.IsNil():
		return t.Raise(AttributeError, "%s", slotNames[slot].s)
	case x.IsNil():
		_, err = t.CallUnbound(method, descriptor, v)
	default:
		_, err = t.CallUnbound(method, descriptor, v, x)
	}
	return err
}

// NoAttribute returns the AttributeError for a missing v.name.
func (t *Thread) NoAttribute(v Value, name *Str) error {
	var err error
	if cls, ok := AsType(v); ok {
		err = t.Raise(AttributeError, "type object '%s' has no attribute '%s'", cls.Name, name.s)
	} else {
		err = t.Raise(AttributeError, "'%s' object has no attribute '%s'", v.TypeName(), name.s)
	}
	noteMissingAttribute(err, v, name)
	return err
}

// noteMissingAttribute fills in what "Did you mean" needs.
func noteMissingAttribute(err error, v Value, name *Str) {
	if e, ok := err.(*Exception); ok && Matches(e, AttributeError) && e.Field(FieldName).IsNil() && e.Field(FieldObj).IsNil() {
		e.SetField(FieldName, name.Value())
		e.SetField(FieldObj, v)
	}
}

//py:def object.__getattribute__(name, /)
func objectGetAttribute(t *Thread, self Value, name AttrName) (Value, error) {
	x, err := t.GenericGetAttr(self, name.Str)
	if x.IsNil() && err == nil {
		err = t.NoAttribute(self, name.Str)
	}
	return x, err
}

//py:def type.__getattribute__(name, /)
func (ty *Type) getAttribute(t *Thread, name AttrName) (Value, error) {
	x, err := t.typeGetAttr(ty, name.Str)
	if x.IsNil() && err == nil {
		err = t.NoAttribute(ty.Value(), name.Str)
	}
	return x, err
}

//py:def object.__setattr__(name, value, /)
func objectSetAttr(t *Thread, self Value, name AttrName, value Value) error {
	if self.Shape().Kind == KindType {
		return t.Raise(TypeError, "can't apply this __setattr__ to %s object", self.TypeName())
	}
	return t.GenericSetAttr(self, name.Str, value)
}

//py:def object.__delattr__(name, /)
func objectDelAttr(t *Thread, self Value, name AttrName) error {
	if self.Shape().Kind == KindType {
		return t.Raise(TypeError, "can't apply this __delattr__ to %s object", self.TypeName())
	}
	return t.GenericSetAttr(self, name.Str, Value{})
}

//py:def type.__setattr__(name, value, /)
func (ty *Type) setAttr(t *Thread, name AttrName, value Value) error {
	return t.GenericSetAttr(ty.Value(), name.Str, value)
}

//py:def type.__delattr__(name, /)
func (ty *Type) delAttr(t *Thread, name AttrName) error {
	return t.GenericSetAttr(ty.Value(), name.Str, Value{})
}

// AttrName is a parameter that names an attribute.
type AttrName struct{ *Str }

// FromPython accepts any str.
func (a *AttrName) FromPython(t *Thread, v Value) error {
	var ok bool
	if a.Str, ok = AsStr(v); !ok {
		return t.Raise(TypeError, "attribute name must be string, not '%s'", v.TypeName())
	}
	return nil
}
