package object

// ClassMethod binds a callable to the class, not to the instance.
//
//py:type ClassMethodType classmethod subclass dict new
type ClassMethod struct {
	Header
	Attrs Attrs
	//py:field classmethod,staticmethod.__func__
	//py:field classmethod,staticmethod.__wrapped__
	Func Value
}

// Keeps a callable from being bound.
//
//py:type StaticMethodType staticmethod subclass dict new layout=ClassMethod

// StaticMethod is the layout of staticmethod.
type StaticMethod = ClassMethod

//py:def classmethod,staticmethod.__init__(function, /)
func (m *ClassMethod) init(t *Thread, fn Value) error {
	m.Func = fn
	for _, name := range [...]*Str{nameModule, nameName, nameQualName, nameDoc, nameAnnotations} {
		v, err := t.FindAttr(fn, name)
		if !v.IsNil() {
			err = t.SetAttr(m.Value(), name, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *ClassMethod) kindName() string {
	if m.Value().IsInstance(StaticMethodType) {
		return "staticmethod"
	}
	return "classmethod"
}

// function returns Func, which is nil if __init__ was never called.
func (m *ClassMethod) function(t *Thread) (Value, error) {
	if m.Func.IsNil() {
		return Value{}, t.Raise(RuntimeError, "uninitialized %s object", m.kindName())
	}
	return m.Func, nil
}

//py:def classmethod.__get__(instance, owner=None, /)
func (m *ClassMethod) bindToClass(t *Thread, instance, owner Value) (*Method, error) {
	fn, err := m.function(t)
	if err == nil {
		err = t.checkGet(instance, owner)
	}
	if owner.IsNone() {
		owner = instance.Type().Value()
	}
	return t.NewMethod(fn, owner), err
}

//py:def staticmethod.__get__(instance, owner=None, /)
func (m *ClassMethod) leaveUnbound(t *Thread, _, _ Value) (Value, error) { return m.function(t) }

//py:def staticmethod.__call__(*args, **kwargs)
func (m *ClassMethod) call(t *Thread, args []Value, kw Kwargs) (Value, error) {
	fn, err := m.function(t)
	if err != nil {
		return Value{}, err
	}
	return t.CallKw(fn, args, kw)
}

//py:def classmethod,staticmethod.__repr__()
func (m *ClassMethod) repr(t *Thread) (Value, error) {
	if m.Func.IsNil() {
		return t.Sprintf("<%s(<NULL>)>", m.kindName()), nil
	}
	fn, err := t.Repr(m.Func)
	if err != nil {
		return Value{}, err
	}
	return t.Sprintf("<%s(%s)>", m.kindName(), fn), nil
}

//py:get classmethod,staticmethod.__isabstractmethod__
func (m *ClassMethod) isAbstract(t *Thread) (bool, error) { return t.IsAbstract(m.Func) }

// Member is the descriptor of one of a class's __slots__.
//
//py:type MemberDescriptorType member_descriptor
type Member struct {
	Header
	Owner *Type //py:field member_descriptor.__objclass__
	Name  *Str  //py:field member_descriptor.__name__
	Index int   // for Header.AttrAt

	read func(self Value) Value // in place of Index, for nativeMemberShape
}

// nativeMemberShape is the shape of a Member that reads a field of a Go struct.
var nativeMemberShape = Shape{Type: &memberDescriptorTypeData, Stamp: FirstHeapStamp - 8}

// AsSlot returns v as the descriptor of one of __slots__.
func AsSlot(v Value) (*Member, bool) {
	if v.Shape() != &memberDescriptorTypeData.root {
		return nil, false
	}
	return Cast[Member](v), true
}

func (m *Member) check(t *Thread, instance Value) error {
	// A custom MRO cannot hold Owner unless the instance has its slots, or others just like them.
	if !instance.IsInstance(m.Owner) {
		return t.Raise(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object", m.Name, m.Owner.Name, instance.TypeName())
	}
	return nil
}

//py:def member_descriptor.__get__(instance, owner=None, /)
func (m *Member) get(t *Thread, instance, owner Value) (Value, error) {
	if instance.IsNone() {
		return m.Value(), t.checkGet(instance, owner)
	}
	if err := m.check(t, instance); err != nil {
		return Value{}, err
	}
	if m.read != nil {
		return m.read(instance), nil
	}
	v := instance.Header().AttrAt(m.Index)
	if v.IsNil() {
		return v, t.Raise(AttributeError, "'%s' object has no attribute '%s'", t.fullTypeName(instance.Type()), m.Name)
	}
	return v, nil
}

//py:def member_descriptor.__set__(instance, value, /)
func (m *Member) set(t *Thread, instance, value Value) error {
	if err := m.check(t, instance); err != nil {
		return err
	}
	if m.read != nil {
		return t.Raise(AttributeError, "readonly attribute")
	}
	if value.IsNil() && instance.Header().AttrAt(m.Index).IsNil() {
		return t.RaiseArgs(AttributeError, m.Name.Value())
	}
	instance.Header().SetAttrAt(t, m.Index, value)
	return nil
}

//py:def member_descriptor.__delete__(instance, /)
func (m *Member) delete(t *Thread, instance Value) error { return m.set(t, instance, Value{}) }

//py:get member_descriptor.__qualname__
func (m *Member) qualName() string { return m.Owner.QualName() + "." + m.Name.String() }

//py:get member_descriptor.__doc__
func (*Member) doc() Value { return None }

//py:def member_descriptor.__repr__()
func (m *Member) repr(t *Thread) Value {
	return t.Sprintf("<member '%s' of '%s' objects>", m.Name, m.Owner.Name)
}

//py:def member_descriptor.__reduce__()
func (m *Member) reduce(t *Thread) (*Tuple, error) {
	return t.reduceToGetattr(m.Owner.Value(), m.Name.Value())
}

// reduceToGetattr is the __reduce__ of what getattr(owner, name) gives again.
func (t *Thread) reduceToGetattr(owner, name Value) (*Tuple, error) {
	getattr, err := t.ImportFrom("builtins", "getattr")
	return t.Reduction(getattr, owner, name), err
}
