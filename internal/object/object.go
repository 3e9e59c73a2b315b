package object

import (
	"fmt"
	"slices"
	"strings"
)

// The root of all classes. Calling it gives an object with no attributes of its own.
//
//py:type ObjectType object subclass layout=Instance

// The class of None.
//
//py:type NoneType NoneType layout=Header

// The class of NotImplemented.
//
//py:type NotImplementedType NotImplementedType layout=Header

// The class of Ellipsis.
//
//py:type EllipsisType ellipsis layout=Header

var (
	nameClass    = Name("__class__")
	nameDict     = Name("__dict__")
	nameDoc      = Name("__doc__")
	nameModule   = Name("__module__")
	nameQualName = Name("__qualname__")
)

// objectNew makes an instance with nothing in it.
//
//py:def object.__new__(*args, **kwargs)
func objectNew(t *Thread, cls *Type, args []Value, kw Kwargs) (Value, error) {
	if len(args)+kw.Len() > 0 {
		if !t.Inherits(cls, ObjectType, SlotNew) {
			return Value{}, t.Raise(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)")
		}
		if t.Inherits(cls, ObjectType, SlotInit) {
			return Value{}, t.Raise(TypeError, "%s() takes no arguments", cls.Name)
		}
	}
	if cls.Flags&FlagAbstract != 0 {
		return Value{}, t.refuseAbstract(cls)
	}
	return t.NewInstance(cls), nil
}

func (t *Thread) refuseAbstract(cls *Type) error {
	methods, err := cls.abstractMethods(t)
	if err != nil {
		return err
	}
	var names []string
	err = t.Iterate(methods, func(item Value) error {
		s, ok := AsStr(item)
		if !ok {
			return t.Raise(TypeError, "sequence item %d: expected str instance, %s found", len(names), item.TypeName())
		}
		names = append(names, s.String())
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(names)
	return t.Raise(TypeError, "Can't instantiate abstract class %s without an implementation for abstract method%s '%s'",
		cls.Name, Plural(max(len(names), 1)), strings.Join(names, "', '"))
}

// objectInit sets up a new instance.
//
//py:def object.__init__(*args, **kwargs)
func objectInit(t *Thread, self Value, args []Value, kw Kwargs) error {
	switch cls := self.Type(); {
	case len(args)+kw.Len() == 0:
	case !t.Inherits(cls, ObjectType, SlotInit):
		return t.Raise(TypeError, "object.__init__() takes exactly one argument (the instance to initialize)")
	case t.Inherits(cls, ObjectType, SlotNew):
		return t.Raise(TypeError, "%s.__init__() takes exactly one argument (the instance to initialize)", cls.Name)
	}
	return nil
}

// Address returns where v lies, as a repr shows it.
func (v Value) Address() string { return fmt.Sprintf("%#x", v.ID()) }

//py:def object.__repr__()
func objectRepr(t *Thread, self Value) (Value, error) {
	return t.Sprintf("<%s object at %s>", t.typeReprName(self.Type()), self.Address()), nil
}

//py:def object.__str__()
func objectStr(t *Thread, self Value) (Value, error) {
	return t.callSlotAgain(SlotRepr, self)
}

// callSlotAgain is for a special method that calls another, which a class may have made the same one.
func (t *Thread) callSlotAgain(slot Slot, self Value, args ...Value) (Value, error) {
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	v, err := t.CallUnbound(t.Special(self.Type(), slot), self, args...)
	t.Leave()
	return v, err
}

// objectFormat returns str(self), and accepts only an empty format_spec.
//
//py:def object.__format__(format_spec, /)
func objectFormat(t *Thread, self Value, spec string) (*Str, error) {
	if spec != "" {
		return nil, t.Raise(TypeError, "unsupported format string passed to %s.__format__", self.TypeName())
	}
	return t.Str(self)
}

//py:def object.__eq__(value, /)
func objectEq(_ *Thread, self, other Value) (Value, error) {
	if self == other {
		return True, nil
	}
	return NotImplemented, nil
}

//py:def object.__ne__(value, /)
func objectNe(t *Thread, self, other Value) (Value, error) {
	equal, err := t.callSlotAgain(SlotEq, self, other)
	if err != nil || equal.IsNotImplemented() {
		return equal, err
	}
	truth, err := t.Truth(equal)
	return Bool(!truth), err
}

//py:def object.__lt__(value, /)
//py:def object.__le__(value, /)
//py:def object.__gt__(value, /)
//py:def object.__ge__(value, /)
func objectOrder(*Thread, Value, Value) (Value, error) { return NotImplemented, nil }

// objectInitSubclass runs whenever a subclass is made, and does nothing here.
//
//py:classdef object.__init_subclass__(*args, **kwargs)
func objectInitSubclass(t *Thread, cls *Type, args []Value, kw Kwargs) error {
	switch {
	case kw.Len() > 0:
		return t.Raise(TypeError, "%s.__init_subclass__() takes no keyword arguments", cls.QualName())
	case len(args) > 0:
		return t.Raise(TypeError, "%s.__init_subclass__() takes no arguments (%d given)", cls.QualName(), len(args))
	}
	return nil
}

// objectSubclassHook lets an abstract class decide issubclass() for itself. This one leaves it open.
//
//py:classdef object.__subclasshook__(object, /)
func objectSubclassHook(*Thread, Value, Value) (Value, error) { return NotImplemented, nil }

// objectSizeOf returns the bytes that the object itself takes.
//
//py:def object.__sizeof__()
func objectSizeOf(self Value) int { return int(self.Type().size) + self.Shape().Inline()*ValueSize }

// objectClass is the class of the object.
//
//py:get object.__class__
func objectClass(self Value) *Type { return self.Type() }

//py:set object.__class__
func objectSetClass(t *Thread, self, value Value) error {
	if value.IsNil() {
		return t.Raise(TypeError, "can't delete __class__ attribute")
	}
	cls, ok := AsType(value)
	if !ok {
		return t.Raise(TypeError, "__class__ must be set to a class, not '%s' object", value.TypeName())
	}
	old := self.Type()
	if (old.heap == nil || cls.heap == nil) && (old.root.Kind != KindModule || cls.root.Kind != KindModule) {
		return t.Raise(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses")
	}
	if err := t.checkSameLayout(old, cls, "__class__"); err != nil {
		return err
	}
	h := self.Header()
	shape := cls.keylessShape(h.Shape.inline, h.Shape.dictMode)
	for _, key := range h.Shape.keys {
		if shape = shape.With(key); shape == nil {
			t.InstanceDict(self)
			shape = cls.keylessShape(h.Shape.inline, true)
			break
		}
	}
	h.Shape = shape
	if cls.Flags&^old.Flags&flagFinalizer != 0 {
		t.watch(h)
	}
	if class, ok := AsType(self); ok {
		class.modified()
	}
	return nil
}

// objectDict and objectSetDict are the __dict__ of every type that has one.
func objectDict(t *Thread, self Value) (Value, error) {
	if cls, ok := AsType(self); ok {
		return cls.dictProxy(t), nil
	}
	if d := t.InstanceDict(self); d != nil {
		return d.Value(), nil
	}
	return Value{}, t.Raise(AttributeError, "This object has no __dict__")
}

func objectSetDict(t *Thread, self, value Value) (Value, error) {
	switch {
	case self.Shape().Kind == KindType:
		return Value{}, t.Raise(AttributeError, "attribute '__dict__' of 'type' objects is not writable")
	case self.Shape().Kind == KindModule:
		return Value{}, t.Raise(AttributeError, "readonly attribute")
	case !self.HasDict():
		return objectDict(t, self)
	case value.IsNil():
		if static := self.Type().staticBase(); static.Flags&FlagDict != 0 {
			return Value{}, t.Raise(TypeError, "cannot delete __dict__")
		}
		value = t.NewDict().Value()
	}
	d, ok := AsDict(value)
	if !ok {
		return Value{}, t.Raise(TypeError, "__dict__ must be set to a dictionary, not a '%s'", value.TypeName())
	}
	t.SetInstanceDict(self, d)
	return None, nil
}

// dictDescriptor returns the attribute __dict__ of owner's instances.
func dictDescriptor(owner *Type) Value {
	return (&Native{
		Header: Header{GetSetDescriptorShape()}, Kind: NativeGetSet, Owner: owner, Name: "__dict__",
		Doc: "dictionary for instance variables", F1: objectDict, F2: objectSetDict,
	}).Value()
}

// weakRefDescriptor returns the attribute __weakref__ of owner's instances.
func weakRefDescriptor(owner *Type) Value {
	return (&Native{
		Header: Header{GetSetDescriptorShape()}, Kind: NativeGetSet, Owner: owner, Name: "__weakref__",
		Doc: "list of weak references to the object", F1: objectWeakRef,
	}).Value()
}

//py:def NoneType,NotImplementedType,ellipsis.__new__(*args, **kwargs)
func singletonNew(t *Thread, cls *Type, args []Value, kw Kwargs) (Value, error) {
	name, v := cls.Name, None
	switch cls {
	case NotImplementedType:
		v = NotImplemented
	case EllipsisType:
		name, v = "EllipsisType", Ellipsis
	}
	if len(args)+kw.Len() > 0 {
		return Value{}, t.Raise(TypeError, "%s takes no arguments", name)
	}
	return v, nil
}

//py:def NoneType,NotImplementedType,ellipsis.__repr__()
//py:def NotImplementedType,ellipsis.__reduce__()
func singletonName(self Value) string {
	switch self {
	case None:
		return "None"
	case Ellipsis:
		return "Ellipsis"
	}
	return "NotImplemented"
}

//py:def NoneType.__bool__()
func noneBool(Value) bool { return false }

// noneHash is CPython's constant, so that sets which hold None keep their order.
//
//py:def NoneType.__hash__()
func noneHash(Value) int64 { return 0xfca86420 }

//py:def NotImplementedType.__bool__()
func notImplementedBool(t *Thread, _ Value) (bool, error) {
	return true, t.Warn(DeprecationWarning, 1, "NotImplemented should not be used in a boolean context")
}
