package object

// Native is a function or an attribute written in Go. It is also the descriptor
// that stands for it in its type. tools/pygen writes them as static tables.
//
//py:type MethodDescriptorType method_descriptor
//py:type WrapperDescriptorType wrapper_descriptor
//py:type ClassMethodDescriptorType classmethod_descriptor
//py:type GetSetDescriptorType getset_descriptor
type Native struct {
	Header
	Kind NativeKind

	// These counts leave out self, or the class.
	PosOnly, Positional  uint8
	VarArgs, VarKeywords bool
	Required             uint32 // a bit for each of Params
	Params               []string

	// A function whose arguments are all required and positional, self included,
	// has the one of F0 to F3 that takes so many. Any other has Fn.
	// An attribute is read by F1, and set or (with nil) deleted by F2.
	F0 func(t *Thread) (Value, error)
	F1 func(t *Thread, a Value) (Value, error)
	F2 func(t *Thread, a, b Value) (Value, error)
	F3 func(t *Thread, a, b, c Value) (Value, error)
	Fn func(t *Thread, n *Native, args []Value, names *Tuple) (Value, error)
	// Next is __next__, but returns nil at the end.
	Next func(t *Thread, self Value) (Value, error)

	Owner     *Type // nil for a module's function
	Name      string
	Module    string
	Doc       string
	Signature string // __text_signature__
}

// NativeKind says how a Native is bound and what it gets first.
type NativeKind uint8

// The kinds of Native.
const (
	NativeFunction NativeKind = iota
	NativeStatic              // a static method
	NativeMethod              // gets an instance of its owner first
	NativeClass               // gets a subclass of its owner first
	NativeNew                 // __new__: gets such a class too, but is not bound to it
	NativeGetSet              // an attribute of instances
	NativeConst               // an attribute of the class, made by F0 once for each interpreter
)

// Builtin is a Native as a callable object: a module's function, or a bound method.
//
//py:type BuiltinFunctionType builtin_function_or_method weak
//py:type MethodWrapperType method-wrapper
type Builtin struct {
	Header
	Native *Native
	Self   Value // __self__; passed on only to a method or a class method
}

// MethodDescriptorShape and the three after it give the shapes of the entries in generated
// tables. The compiler folds such a call into a table's static data, but would copy another
// package's variable into it at start-up, and so touch every page.
func MethodDescriptorShape() *Shape { return &methodDescriptorTypeData.root }

// WrapperDescriptorShape is that of a special method.
func WrapperDescriptorShape() *Shape { return &wrapperDescriptorTypeData.root }

// ClassMethodDescriptorShape is that of a class method.
func ClassMethodDescriptorShape() *Shape { return &classMethodDescriptorTypeData.root }

// GetSetDescriptorShape is that of an attribute.
func GetSetDescriptorShape() *Shape { return &getSetDescriptorTypeData.root }

// NewBuiltin returns n as a callable object.
func (t *Thread) NewBuiltin(n *Native, self Value) *Builtin {
	t.Charge(32)
	shape := &builtinFunctionTypeData.root
	if n.Shape == &wrapperDescriptorTypeData.root {
		shape = &methodWrapperTypeData.root
	}
	return &Builtin{Header{shape}, n, self}
}

// AsNative returns v as a native descriptor.
func AsNative(v Value) (*Native, bool) {
	switch v.Shape() {
	case &methodDescriptorTypeData.root, &wrapperDescriptorTypeData.root, &classMethodDescriptorTypeData.root, &getSetDescriptorTypeData.root:
		return Cast[Native](v), true
	}
	return nil, false
}

// Call checks the first argument as n's kind requires, and calls n.
func (n *Native) Call(t *Thread, args []Value, names *Tuple) (Value, error) {
	if n.Kind >= NativeMethod && (n.Kind != NativeMethod || names != nil || len(args) == 0 || args[0].Type() != n.Owner) {
		pos, _ := SplitArgs(args, names)
		if err := n.checkSelf(t, pos); err != nil {
			return Value{}, err
		}
	}
	if n.Fn != nil {
		return n.Fn(t, n, args, names)
	}
	if names == nil {
		switch {
		case len(args) == 1 && n.F1 != nil:
			return n.F1(t, args[0])
		case len(args) == 2 && n.F2 != nil:
			return n.F2(t, args[0], args[1])
		case len(args) == 0 && n.F0 != nil:
			return n.F0(t)
		case len(args) == 3 && n.F3 != nil:
			return n.F3(t, args[0], args[1], args[2])
		}
	}
	return Value{}, n.Bind(t, args, names, make([]Value, len(n.Params)+1))
}

func (n *Native) checkSelf(t *Thread, args []Value) error {
	switch {
	case n.Kind == NativeNew:
		return n.checkNew(t, args)
	case len(args) == 0 && n.Shape == &methodDescriptorTypeData.root:
		return t.Raise(TypeError, "unbound method %s() needs an argument", n.QualName())
	case len(args) == 0:
		return t.Raise(TypeError, "descriptor '%s' of '%s' object needs an argument", n.Name, n.Owner.Name)
	case n.Kind == NativeClass:
		cls, ok := AsType(args[0])
		if !ok {
			return t.Raise(TypeError, "descriptor '%s' for type '%s' needs a type, not a '%s' as arg 2", n.Name, n.Owner.Name, args[0].TypeName())
		}
		if !cls.IsSubtype(n.Owner) {
			return t.Raise(TypeError, "descriptor '%s' requires a subtype of '%s' but received '%s'", n.Name, n.Owner.Name, cls.Name)
		}
	case args[0].IsInstance(n.Owner):
	case n.Shape == &wrapperDescriptorTypeData.root:
		return t.Raise(TypeError, "descriptor '%s' requires a '%s' object but received a '%s'", n.Name, n.Owner.Name, args[0].TypeName())
	default:
		return n.wrongSelf(t, args[0])
	}
	return nil
}

func (n *Native) wrongSelf(t *Thread, self Value) error {
	return t.Raise(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object", n.Name, n.Owner.Name, self.TypeName())
}

// checkNew keeps __new__ from making an instance that it would not fill in.
func (n *Native) checkNew(t *Thread, args []Value) error {
	owner := n.Owner
	if len(args) == 0 {
		return t.Raise(TypeError, "%s.__new__(): not enough arguments", owner.Name)
	}
	cls, ok := AsType(args[0])
	switch {
	case cls == owner:
		return nil
	case !ok:
		return t.Raise(TypeError, "%s.__new__(X): X is not a type object (%s)", owner.Name, args[0].TypeName())
	case !cls.IsSubtype(owner):
		return t.Raise(TypeError, "%s.__new__(%s): %[2]s is not a subtype of %[1]s", owner.Name, cls.Name)
	}
	static := cls.staticBase()
	if owner == ObjectType && static.Flags&FlagBlank != 0 {
		return nil
	}
	// Two __new__ that only allocate are as good as each other.
	if own := Cast[Native](t.Special(static, SlotNew)); own != n && own.Owner.Flags&owner.Flags&FlagNew == 0 ||
		owner == ObjectType && cls.Layout != owner.Layout {
		return t.Raise(TypeError, "%s.__new__(%s) is not safe, use %s.__new__()", owner.Name, cls.Name, static.Name)
	}
	return nil
}

// QualName returns __qualname__.
func (n *Native) QualName() string {
	if n.Owner == nil {
		return n.Name
	}
	return n.Owner.QualName() + "." + n.Name
}

// bind is __get__, with nil for a missing instance or class.
func (n *Native) bind(t *Thread, self Value, owner *Type) (Value, error) {
	switch {
	case n.Kind == NativeClass:
		if owner == nil {
			owner = self.Type()
		}
		return t.NewBuiltin(n, owner.Value()).Value(), n.checkSelf(t, []Value{owner.Value()})
	case self.IsNil():
		return n.Value(), nil
	case !self.IsInstance(n.Owner):
		return Value{}, n.wrongSelf(t, self)
	case n.Kind == NativeGetSet:
		// A wrapper's attribute may be that of what it wraps, to any depth.
		if err := t.Enter(" while getting an attribute"); err != nil {
			return Value{}, err
		}
		v, err := n.F1(t, self)
		t.Leave()
		return v, err
	}
	return t.NewBuiltin(n, self).Value(), nil
}

//py:def method_descriptor,wrapper_descriptor,classmethod_descriptor,getset_descriptor.__get__(instance, owner=None, /)
func (n *Native) get(t *Thread, instance, owner Value) (Value, error) {
	cls, ok := AsType(owner)
	if instance.IsNone() {
		if instance = (Value{}); owner.IsNone() {
			return Value{}, t.Raise(TypeError, "__get__(None, None) is invalid")
		}
	}
	if !ok && !owner.IsNone() && n.Kind == NativeClass {
		return Value{}, n.checkSelf(t, []Value{owner})
	}
	return n.bind(t, instance, cls)
}

//py:def getset_descriptor.__set__(instance, value, /)
func (n *Native) set(t *Thread, instance, value Value) error {
	if !instance.IsInstance(n.Owner) {
		return n.wrongSelf(t, instance)
	}
	if n.F2 == nil {
		return t.Raise(AttributeError, "attribute '%s' of '%s' objects is not writable", n.Name, n.Owner.Name)
	}
	_, err := n.F2(t, instance, value)
	return err
}

//py:def getset_descriptor.__delete__(instance, /)
func (n *Native) delete(t *Thread, instance Value) error { return n.set(t, instance, Value{}) }

// CallNext is the Fn of every __next__.
func CallNext(t *Thread, n *Native, args []Value, names *Tuple) (Value, error) {
	var self [1]Value
	if err := n.Bind(t, args, names, self[:]); err != nil {
		return Value{}, err
	}
	v, err := n.Next(t, self[0])
	if v.IsNil() && err == nil {
		err = t.RaiseArgs(StopIteration)
	}
	return v, err
}

// NewZeroed is the __new__ of a type with FlagNew.
func NewZeroed(t *Thread, _ *Native, args []Value, _ *Tuple) (Value, error) {
	return t.NewInstance(Cast[Type](args[0])), nil
}

// ConstNone is the __hash__ of a type with FlagUnhashable.
func ConstNone(*Thread) (Value, error) { return None, nil }

// ClassGetItem is the __class_getitem__ of a type with FlagGeneric.
func ClassGetItem(t *Thread, cls, item Value) (Value, error) {
	return t.NewGenericAlias(cls, item), nil
}
