package object

import (
	"cmp"
	"strings"
)

//py:get method_descriptor,wrapper_descriptor,classmethod_descriptor,getset_descriptor.__name__
func (n *Native) nameAttr(t *Thread) *Str { return t.Intern(n.Name) }

//py:get method_descriptor,wrapper_descriptor,classmethod_descriptor,getset_descriptor.__qualname__
func (n *Native) qualNameAttr() string { return n.QualName() }

//py:get method_descriptor,wrapper_descriptor,classmethod_descriptor,getset_descriptor.__objclass__
func (n *Native) ownerAttr() *Type { return n.Owner }

//py:get method_descriptor,wrapper_descriptor,classmethod_descriptor,getset_descriptor.__doc__
func (n *Native) docAttr(t *Thread) Value { return t.strOrNone(cmp.Or(n.Doc, specialDoc(n.Name))) }

// specialDoc describes a special method that has no comment of its own.
func specialDoc(name string) string {
	word := strings.Trim(name, "_")
	switch name {
	case "__next__", "__iter__":
		return "Implement " + word + "(self)."
	case "__repr__", "__str__", "__hash__", "__len__", "__abs__", "__int__", "__float__":
		return "Return " + word + "(self)."
	case "__init__":
		return "Initialize self.  See help(type(self)) for accurate signature."
	case "__new__":
		return "Create and return a new object.  See help(type) for accurate signature."
	case "__call__":
		return "Call self as a function."
	case "__getitem__":
		return "Return self[key]."
	case "__contains__":
		return "Return bool(key in self)."
	}
	for op := range Ge + 1 {
		if op.Slot().Name() == name {
			return "Return self" + op.String() + "value."
		}
	}
	return ""
}

//py:get method_descriptor,wrapper_descriptor,classmethod_descriptor.__text_signature__
func (n *Native) signatureAttr(t *Thread) Value {
	if n.Kind == NativeNew {
		return t.NewStr("($type, *args, **kwargs)").Value() // its parameters are shown on the class
	}
	return t.strOrNone(n.Signature)
}

//py:def method_descriptor,wrapper_descriptor,classmethod_descriptor,getset_descriptor.__repr__()
func (n *Native) repr(t *Thread) Value {
	kind := "method"
	switch n.Shape {
	case WrapperDescriptorShape():
		kind = "slot wrapper"
	case GetSetDescriptorShape():
		kind = "attribute"
	}
	return t.Sprintf("<%s '%s' of '%s' objects>", kind, n.Name, n.Owner.Name)
}

//py:def method_descriptor,wrapper_descriptor.__reduce__()
func (n *Native) reduce(t *Thread) (*Tuple, error) {
	return t.reduceToGetattr(n.Owner.Value(), n.nameAttr(t).Value())
}

//py:get builtin_function_or_method,method-wrapper.__name__
func (b *Builtin) nameAttr(t *Thread) *Str { return b.Native.nameAttr(t) }

//py:get builtin_function_or_method,method-wrapper.__doc__
func (b *Builtin) docAttr(t *Thread) Value { return b.Native.docAttr(t) }

//py:get builtin_function_or_method,method-wrapper.__text_signature__
func (b *Builtin) signatureAttr(t *Thread) Value { return b.Native.signatureAttr(t) }

//py:get method-wrapper.__objclass__
func (b *Builtin) ownerAttr() *Type { return b.Native.Owner }

//py:get builtin_function_or_method.__module__
func (b *Builtin) moduleAttr(t *Thread) Value { return t.strOrNone(b.Native.Module) }

//py:get builtin_function_or_method,method-wrapper.__self__
func (b *Builtin) selfAttr() Value {
	if b.Native.Kind == NativeStatic {
		return None
	}
	return b.Self.OrNone()
}

func (b *Builtin) isFunction() bool { return b.Native.Owner == nil || b.Self.IsNil() }

//py:get builtin_function_or_method,method-wrapper.__qualname__
func (b *Builtin) qualNameAttr() string {
	if b.isFunction() || b.Type() == MethodWrapperType {
		return b.Native.QualName()
	}
	owner, ok := AsType(b.Self)
	if !ok {
		owner = b.Self.Type()
	}
	return owner.QualName() + "." + b.Native.Name
}

//py:def builtin_function_or_method,method-wrapper.__repr__()
func (b *Builtin) repr(t *Thread) Value {
	switch {
	case b.isFunction():
		return t.Sprintf("<built-in function %s>", b.Native.Name)
	case b.Type() == MethodWrapperType:
		return t.Sprintf("<method-wrapper '%s' of %s object at %s>", b.Native.Name, b.Self.TypeName(), b.Self.Address())
	}
	return t.Sprintf("<built-in method %s of %s object at %s>", b.Native.Name, b.Self.TypeName(), b.Self.Address())
}

//py:def builtin_function_or_method,method-wrapper.__eq__(value, /)
func (b *Builtin) eq(v Value) Value {
	other, ok := As[Builtin](v, b.Type())
	if !ok {
		return NotImplemented
	}
	return Bool(b.Native == other.Native && b.Self == other.Self)
}

//py:def builtin_function_or_method,method-wrapper.__hash__()
func (b *Builtin) hash() int64 { return IdentityHash(b.Native.Value()) ^ IdentityHash(b.Self.OrNone()) }

//py:def builtin_function_or_method,method-wrapper.__reduce__()
func (b *Builtin) reduce(t *Thread) (Value, error) {
	name := b.nameAttr(t).Value()
	if b.isFunction() {
		return name, nil
	}
	recipe, err := t.reduceToGetattr(b.Self, name)
	return recipe.Value(), err
}
