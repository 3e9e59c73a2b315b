package object

// Kwargs is the keyword arguments of a call, as a view of the caller's values.
type Kwargs struct {
	Names  *Tuple // of str; nil if there are none
	Values []Value
}

// Len returns the number of keyword arguments.
func (k Kwargs) Len() int { return len(k.Values) }

// Name returns the name of the i'th.
func (k Kwargs) Name(i int) *Str { return Cast[Str](k.Names.Items[i]) }

// Dict copies the keyword arguments into a new dict.
func (k Kwargs) Dict(t *Thread) *Dict {
	d := t.NewDictSized(k.Len())
	for i, v := range k.Values {
		d.SetStr(t, k.Name(i), v)
	}
	return d
}

// SplitArgs parts the arguments of [Thread.CallVector].
func SplitArgs(args []Value, names *Tuple) ([]Value, Kwargs) {
	if names == nil {
		return args, Kwargs{}
	}
	n := len(args) - len(names.Items)
	return args[:n], Kwargs{names, args[n:]}
}

// KwargsOf turns a dict, which may be nil, into keyword arguments.
func (t *Thread) KwargsOf(d *Dict) (Kwargs, error) {
	if d == nil || d.Len() == 0 {
		return Kwargs{}, nil
	}
	k := Kwargs{t.NewTupleSized(d.Len()), make([]Value, 0, d.Len())}
	for key, v := range d.All() {
		if key.Shape().Kind != KindStr {
			return Kwargs{}, t.Raise(TypeError, "keywords must be strings")
		}
		k.Names.Items[len(k.Values)] = key
		k.Values = append(k.Values, v)
	}
	return k, nil
}

// callPinned calls fn with self, unless it is nil, args and kw. Copying them to
// the thread's own stack keeps the caller's slice off the heap.
func (t *Thread) callPinned(fn, self Value, args []Value, kw Kwargs) (Value, error) {
	if m := Cast[Method](fn); fn.Shape() == &methodTypeData.root && self.IsNil() && m.Func.Shape() == &functionTypeData.root {
		fn, self = m.Func, m.Self
	}
	// A Python function's frame holds the arguments, so the commonest calls need no copy.
	if fn.Shape() == &functionTypeData.root && kw.Names == nil && len(args) <= 2 {
		var some [2]Value
		for i, v := range args {
			some[i] = v
		}
		if result, err := t.Interp.Engine.CallShort(t, Cast[Function](fn), self, some[0], some[1]); !result.IsNil() || err != nil {
			return result, err
		}
	}
	if self.IsNil() && kw.Names == nil && len(args) == 1 && Converts(Cast[Type](fn)) {
		return t.convertPinned(Cast[Type](fn), args[0])
	}
	if self.IsNil() && kw.Names == nil && len(args) > 0 {
		if result, err := t.callNativeShort(fn, args); !result.IsNil() || err != nil {
			return result, err
		}
	}
	mark := t.pinArgs(self, args)
	for _, v := range kw.Values {
		t.pinned = append(t.pinned, v)
	}
	result, err := t.CallVector(fn, t.Pinned(mark), kw.Names)
	t.Unpin(mark)
	return result, err
}

// OwnCall returns the __call__ of a static type whose instances are plain callable objects, or nil.
func (ty *Type) OwnCall() *Native {
	if h := ty.slots[SlotCall]; ty.heap == nil && h != nil && h.Shape == &wrapperDescriptorTypeData.root {
		if n := Cast[Native](h.Value()); n.F1 != nil || n.F2 != nil || ty.AttrsOffset != 0 && ty != FunctionType && ty != TypeType {
			return n
		}
	}
	return nil
}

// callNativeShort calls fn if that is written in Go and needs no check of its first argument. Otherwise it returns nil.
func (t *Thread) callNativeShort(fn Value, args []Value) (result Value, err error) {
	var n *Native
	var self Value
	switch fn.Shape() {
	case &builtinFunctionTypeData.root:
		b := Cast[Builtin](fn)
		if n = b.Native; n.Kind == NativeMethod {
			self = b.Self
		} else if n.Kind != NativeFunction {
			return result, nil
		}
	case &methodDescriptorTypeData.root:
		if n = Cast[Native](fn); n.Kind != NativeMethod || args[0].Type() != n.Owner {
			return result, nil
		}
	default:
		if n, self = fn.Type().OwnCall(), fn; n == nil {
			return result, nil
		}
	}
	if err = t.Enter(" while calling a Python object"); err != nil {
		return result, err
	}
	mark := t.pinArgs(self, args)
	switch all := t.Pinned(mark); {
	case len(all) == 1 && n.F1 != nil:
		result, err = n.F1(t, args[0])
	case len(all) == 2 && n.F2 != nil:
		result, err = n.F2(t, all[0], args[len(args)-1])
	case n.Fn != nil:
		result, err = n.Fn(t, n, all, nil)
	default:
		result, err = n.Call(t, all, nil)
	}
	t.Unpin(mark)
	t.Leave()
	return result, err
}

// Call returns fn(args...).
func (t *Thread) Call(fn Value, args ...Value) (Value, error) {
	switch shape := fn.Shape(); {
	case len(args) != 1: // one is for a key, a test or a map
	case shape == &functionTypeData.root:
		if result, err := t.Interp.Engine.CallShort(t, Cast[Function](fn), Value{}, args[0], Value{}); !result.IsNil() || err != nil {
			return result, err
		}
	case shape == &builtinFunctionTypeData.root:
		if n := Cast[Builtin](fn).Native; n.Kind == NativeFunction && n.F1 != nil && isInert(args[0]) && t.nativeDepth < t.maxDepth {
			t.nativeDepth++
			result, err := n.F1(t, args[0])
			t.nativeDepth--
			return result, err
		}
	case Converts(Cast[Type](fn)):
		if isInert(args[0]) {
			return t.Convert(Cast[Type](fn), args[0])
		}
		return t.convertPinned(Cast[Type](fn), args[0])
	}
	return t.callPinned(fn, Value{}, args, Kwargs{})
}

// isInert reports whether v has no finaliser to be kept from, and leads to no object that a call could recurse through.
func isInert(v Value) bool { return v.IsScalar() || v.IsExactStr() }

// CallKw returns fn(*args, **kw).
func (t *Thread) CallKw(fn Value, args []Value, kw Kwargs) (Value, error) {
	return t.callPinned(fn, Value{}, args, kw)
}

// CallWithSelf returns fn(self, *args, **kw).
func (t *Thread) CallWithSelf(fn, self Value, args []Value, kw Kwargs) (Value, error) {
	return t.callPinned(fn, self, args, kw)
}

// CallMethod returns v.name(args...).
func (t *Thread) CallMethod(v Value, name *Str, args ...Value) (Value, error) {
	if ty := v.Type(); t.Inherits(ty, ObjectType, SlotGetAttribute) {
		if attr := t.Lookup(ty, name); !attr.IsNil() && TakesSelf(attr) && v.OwnAttr(name).IsNil() {
			return t.callPinned(attr, v, args, Kwargs{})
		}
	}
	method, err := t.GetAttr(v, name)
	if err != nil {
		return Value{}, err
	}
	return t.Call(method, args...)
}

// TakesSelf reports whether binding attr to an instance and calling the result is
// the same as calling attr with the instance first.
func TakesSelf(attr Value) bool {
	s := attr.Shape()
	return s == &functionTypeData.root || s == &methodDescriptorTypeData.root || s == &wrapperDescriptorTypeData.root
}

// CallUnbound binds attr, found in self's type, to self and calls it.
func (t *Thread) CallUnbound(attr, self Value, args ...Value) (Value, error) {
	if attr.Shape() == &functionTypeData.root {
		if len(args) <= 1 { // as for an operator, a comparison or a hash
			var other Value
			if len(args) == 1 {
				other = args[0]
			}
			if result, err := t.Interp.Engine.CallShort(t, Cast[Function](attr), self, other, Value{}); !result.IsNil() || err != nil {
				return result, err
			}
		}
		return t.callPinned(attr, self, args, Kwargs{})
	}
	if attr.Shape() == &wrapperDescriptorTypeData.root {
		if n := Cast[Native](attr); self.IsInstance(n.Owner) {
			switch {
			case len(args) == 0 && n.F1 != nil:
				return n.F1(t, self)
			case len(args) == 1 && n.F2 != nil:
				return n.F2(t, self, args[0])
			case len(args) == 2 && n.F3 != nil:
				return n.F3(t, self, args[0], args[1])
			}
		}
	}
	return t.callUnboundKw(attr, self, args, Kwargs{})
}

func (t *Thread) callUnboundKw(attr, self Value, args []Value, kw Kwargs) (Value, error) {
	if TakesSelf(attr) {
		return t.callPinned(attr, self, args, kw)
	}
	bound, err := t.Bind(attr, self, self.Type())
	if err != nil {
		return Value{}, err
	}
	return t.callPinned(bound, Value{}, args, kw)
}

// CallVector calls fn. The last of args are keyword arguments, one for each of
// names, which is nil if there are none. The callee may neither keep nor change args.
func (t *Thread) CallVector(fn Value, args []Value, names *Tuple) (Value, error) {
	if fn.Shape() == &functionTypeData.root {
		return t.Interp.Engine.Call(t, Cast[Function](fn), args, names)
	}
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	result, err := t.callObject(fn, args, names)
	t.Leave()
	return result, err
}

func (t *Thread) callObject(fn Value, args []Value, names *Tuple) (Value, error) {
	pos, kw := SplitArgs(args, names)
	switch fn.Shape() {
	case &builtinFunctionTypeData.root, &methodWrapperTypeData.root:
		b := Cast[Builtin](fn)
		switch b.Native.Kind {
		case NativeMethod, NativeClass:
			return t.callPinned(b.Native.Value(), b.Self, pos, kw)
		}
		return b.Native.Call(t, args, names)
	case &methodDescriptorTypeData.root, &wrapperDescriptorTypeData.root, &classMethodDescriptorTypeData.root:
		return Cast[Native](fn).Call(t, args, names)
	case &methodTypeData.root:
		m := Cast[Method](fn)
		return t.callPinned(m.Func, m.Self, pos, kw)
	case &typeTypeData.root:
		return Cast[Type](fn).call(t, pos, kw)
	}
	call := t.Special(fn.Type(), SlotCall)
	if call.IsNil() {
		return Value{}, t.Raise(TypeError, "'%s' object is not callable", fn.TypeName())
	}
	return t.callUnboundKw(call, fn, pos, kw)
}

// Callable reports whether v's type has __call__.
func (t *Thread) Callable(v Value) bool { return !t.Special(v.Type(), SlotCall).IsNil() }

// callAny is the __call__ of the types that callObject knows by their shape.
//
//py:def function,method,builtin_function_or_method,method-wrapper.__call__(*args, **kwargs)
//py:def method_descriptor,wrapper_descriptor,classmethod_descriptor.__call__(*args, **kwargs)
func callAny(t *Thread, self Value, args []Value, kw Kwargs) (Value, error) {
	return t.CallKw(self, args, kw)
}

// call makes an instance of the class.
//
//py:def type.__call__(*args, **kwargs)
func (ty *Type) call(t *Thread, args []Value, kw Kwargs) (Value, error) {
	if made, err := t.Construct(ty, args, kw); !made.IsNil() || err != nil {
		return made, err
	}
	obj, err := ty.callNew(t, args, kw)
	if err != nil || !obj.IsInstance(ty) {
		return obj, err
	}
	init := t.Special(obj.Type(), SlotInit)
	if init.Header() == objectTypeData.slots[SlotInit] {
		return obj, nil // it could only repeat a complaint of object.__new__
	}
	result, err := t.callUnboundKw(init, obj, args, kw)
	if err != nil {
		return Value{}, err
	}
	return obj, t.CheckInitResult(result)
}

// IsPlainClass reports whether calling cls only allocates and then calls __init__.
func (t *Thread) IsPlainClass(cls *Type) bool {
	return t.Inherits(cls, ObjectType, SlotNew) && cls.Flags&FlagAbstract == 0 &&
		cls.Layout == ObjectType.Layout && t.Inherits(cls.Type(), TypeType, SlotCall)
}

// IsPlainExceptionClass reports whether calling cls is NewException and then __init__.
func (t *Thread) IsPlainExceptionClass(cls *Type) bool {
	return t.Special(cls, SlotNew).Header() == baseExceptionData.slots[SlotNew] && t.Inherits(cls.Type(), TypeType, SlotCall)
}

// CheckInitResult refuses anything but None from __init__.
func (t *Thread) CheckInitResult(result Value) error {
	if !result.IsNone() {
		return t.Raise(TypeError, "__init__() should return None, not '%s'", result.TypeName())
	}
	return nil
}

func (ty *Type) callNew(t *Thread, args []Value, kw Kwargs) (Value, error) {
	alloc := t.Special(ty, SlotNew)
	if n, ok := AsNative(alloc); ok && n.Kind == NativeNew {
		if n.Owner == ObjectType && ty.Layout != objectTypeData.Layout {
			return Value{}, t.Raise(TypeError, "cannot create '%s' instances", ty.Name)
		}
		return t.callPinned(alloc, ty.Value(), args, kw)
	}
	alloc, err := t.Bind(alloc, Value{}, ty)
	if err != nil {
		return Value{}, err
	}
	return t.callPinned(alloc, ty.Value(), args, kw)
}
