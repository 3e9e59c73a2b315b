package object

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
)

// Super finds attributes in the classes that follow a given one in an object's MRO.
//
//py:type SuperType super subclass new
type Super struct {
	Header
	class    *Type //py:field super.__thisclass__
	self     Value //py:field super.__self__
	selfType *Type //py:field super.__self_class__
}

//py:def super.__init__(*args)
func (s *Super) init(t *Thread, args []Value) (err error) {
	var class *Type
	var self Value
	switch {
	case len(args) == 0:
		if class, self, err = t.implicitSuperArguments(); err != nil {
			return err
		}
	case len(args) > 2:
		return t.Raise(TypeError, "super() expected at most 2 arguments, got %d", len(args))
	case args[0].Shape().Kind != KindType:
		return t.Raise(TypeError, "super() argument 1 must be a type, not %s", args[0].TypeName())
	case len(args) == 2:
		self = args[1]
		fallthrough
	default:
		class = Cast[Type](args[0])
	}
	return s.point(t, class, self)
}

func (s *Super) point(t *Thread, class *Type, self Value) (err error) {
	var selfType *Type
	if self = nilIfNone(self); !self.IsNil() {
		if selfType, err = t.superSelfType(class, self); err != nil {
			return err
		}
	}
	s.class, s.self, s.selfType = class, self, selfType
	return nil
}

// implicitSuperArguments reads __class__ and the first argument from the running frame.
func (t *Thread) implicitSuperArguments() (*Type, Value, error) {
	fail := func(message string) (*Type, Value, error) {
		return nil, Value{}, t.Raise(RuntimeError, "super(): %s", message)
	}
	f := t.Interp.Engine.Frame(t, 0)
	if f == nil {
		return fail("no current frame")
	}
	code := f.Code.Data
	if code.ArgCount == 0 {
		return fail("no arguments")
	}
	self := f.Variable(f.variableIndex(code.Locals[0]))
	if self.IsNil() {
		return fail("arg[0] deleted")
	}
	for i, name := range code.Locals {
		if name != "__class__" || code.Kinds[i]&bytecode.Free == 0 {
			continue
		}
		v := f.Variable(i)
		if v.IsNil() {
			return fail("empty __class__ cell")
		}
		if class, ok := AsType(v); ok {
			return class, self, nil
		}
		return fail("__class__ is not a type (" + v.TypeName() + ")")
	}
	return fail("__class__ cell not found")
}

// superSelfType returns the class whose MRO super(class, self) searches.
func (t *Thread) superSelfType(class *Type, self Value) (*Type, error) {
	cls, isClass := AsType(self)
	switch {
	case isClass && cls.IsSubtype(class):
		return cls, nil
	case self.IsInstance(class):
		return self.Type(), nil
	}
	claimed, err := t.FindAttr(self, nameClass)
	if err != nil {
		return nil, err
	}
	if other, ok := AsType(claimed.OrNone()); ok && other.IsSubtype(class) {
		return other, nil
	}
	what := "instance of " + self.TypeName()
	if isClass {
		what = "type " + cls.Name
	}
	return nil, t.Raise(TypeError, "super(type, obj): obj (%s) is not an instance or subtype of type (%s).", what, class.Name)
}

// LookupAfter is Lookup in the part of ty's MRO that follows class.
func (t *Thread) LookupAfter(ty, class *Type, name *Str) Value {
	order := ty.MRO()
	if at := slices.Index(order, class); at >= 0 {
		for _, base := range order[at+1:] {
			if ref := t.ownAttr(base, name); ref != nil {
				return *ref
			}
		}
	}
	return Value{}
}

//py:def super.__getattribute__(name, /)
func (s *Super) getAttribute(t *Thread, name AttrName) (Value, error) {
	if s.selfType != nil && !name.Equal(nameClass) {
		if attr := t.LookupAfter(s.selfType, s.class, name.Str); !attr.IsNil() {
			if s.self == s.selfType.Value() {
				return t.Bind(attr, Value{}, s.selfType)
			}
			return t.Bind(attr, s.self, s.selfType)
		}
	}
	return objectGetAttribute(t, s.Value(), name)
}

//py:def super.__get__(instance, owner=None, /)
func (s *Super) get(t *Thread, instance, _ Value) (Value, error) {
	if instance.IsNone() || !s.self.IsNil() || s.class == nil {
		return s.Value(), nil
	}
	return t.Call(s.Type().Value(), s.class.Value(), instance)
}

//py:def super.__repr__()
func (s *Super) repr(t *Thread) Value {
	class, self := "NULL", "NULL"
	if s.class != nil {
		class = s.class.Name
	}
	if s.selfType != nil {
		self = "<" + s.selfType.Name + " object>"
	}
	return t.Sprintf("<super: <class '%s'>, %s>", class, self)
}
