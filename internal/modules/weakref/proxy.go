package weakref

import "github.com/pitu/pitu/internal/object"

// proxy passes every operation on to the object that it refers to.
//
//py:type ProxyBaseType weakref._Proxy subclass unhashable
type proxy struct{ object.WeakRef }

// proxyClasses are made when the module is, since most of their methods come from a loop.
type proxyClasses struct{ plain, callable *object.Type }

//py:def _Proxy.__repr__()
func (p *proxy) repr(t *object.Thread) string { return p.Describe(t, "weakproxy") }

// unwrap returns the object behind v if that is a proxy, and otherwise v.
func unwrap(t *object.Thread, v object.Value) (object.Value, error) {
	p, ok := object.As[proxy](v, ProxyBaseType)
	if !ok {
		return v, nil
	}
	if v = p.Target(); v.IsNil() {
		return v, t.Raise(object.ReferenceError, "weakly-referenced object no longer exists")
	}
	return v, nil
}

// operation gets a proxy's target and then the method's arguments.
type operation func(t *object.Thread, a []object.Value) (object.Value, error)

// method returns a method that takes from least to most arguments. If both, a
// proxy as its first argument is unwrapped too.
func method(name string, least, most int, both bool, op operation) object.Value {
	params := []string{"value", "other"}[:most]
	return (&object.Native{
		Header: object.Header{Shape: object.MethodDescriptorShape()}, Kind: object.NativeMethod, Owner: ProxyBaseType, Name: name,
		PosOnly: uint8(most), Positional: uint8(most), Required: 1<<least - 1, Params: params,
		Fn: func(t *object.Thread, n *object.Native, args []object.Value, names *object.Tuple) (v object.Value, err error) {
			a := make([]object.Value, 3)
			if err = n.Bind(t, args, names, a); err == nil {
				a[0], err = unwrap(t, a[0])
			}
			if both && err == nil {
				a[1], err = unwrap(t, a[1])
			}
			if err != nil {
				return v, err
			}
			defer t.Unpin(t.Pin(a[0]))
			return op(t, a[:len(args)])
		},
	}).Value()
}

// builtin returns the operation that calls a built-in function or class.
func builtin(name string) operation {
	return func(t *object.Thread, a []object.Value) (object.Value, error) {
		fn, err := t.ImportFrom("builtins", name)
		if err != nil {
			return fn, err
		}
		return t.Call(fn, a...)
	}
}

func addOperators(add func(name string, least, most int, both bool, op operation)) {
	for op := object.Add; op <= object.DivMod; op++ {
		add(op.Slot().Name(), 1, 1, true, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.Binary(op, a[0], a[1]) })
		add(op.Reflected().Name(), 1, 1, true, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.Binary(op, a[1], a[0]) })
		if op != object.DivMod {
			add(op.InPlace().Name(), 1, 1, true, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.InPlace(op, a[0], a[1]) })
		}
	}
	add("__pow__", 1, 2, true, builtin("pow"))
	for op := object.Lt; op <= object.Ge; op++ {
		add(op.Slot().Name(), 1, 1, true, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.Compare(op, a[0], a[1]) })
	}
	for slot := object.SlotNeg; slot <= object.SlotInvert; slot++ {
		add(slot.Name(), 0, 0, false, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.Unary(slot, a[0]) })
	}
}

func (c *proxyClasses) define(t *object.Thread) (err error) {
	dict := t.NewDictSized(80)
	add := func(name string, least, most int, both bool, op operation) {
		dict.SetStr(t, t.Intern(name), method(name, least, most, both, op))
	}
	addOperators(add)
	for _, name := range [...]string{"str", "bytes", "bool", "int", "float", "len", "iter", "reversed"} {
		add("__"+name+"__", 0, 0, false, builtin(name))
	}
	add("__getattribute__", 1, 1, false, builtin("getattr"))
	add("__setattr__", 2, 2, false, builtin("setattr"))
	add("__delattr__", 1, 1, false, builtin("delattr"))
	add("__index__", 0, 0, false, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.Index(a[0]) })
	add("__getitem__", 1, 1, true, func(t *object.Thread, a []object.Value) (object.Value, error) { return t.GetItem(a[0], a[1]) })
	add("__setitem__", 2, 2, false, func(t *object.Thread, a []object.Value) (object.Value, error) {
		return object.None, t.SetItem(a[0], a[1], a[2])
	})
	add("__delitem__", 1, 1, false, func(t *object.Thread, a []object.Value) (object.Value, error) {
		return object.None, t.DelItem(a[0], a[1])
	})
	add("__contains__", 1, 1, false, func(t *object.Thread, a []object.Value) (object.Value, error) {
		found, err := t.Contains(a[0], a[1])
		return object.Bool(found), err
	})
	add("__next__", 0, 0, false, func(t *object.Thread, a []object.Value) (object.Value, error) {
		if !t.IsIterator(a[0]) {
			return object.Value{}, t.Raise(object.TypeError, "Weakref proxy referenced a non-iterator '%s' object", a[0].TypeName())
		}
		return builtin("next")(t, a)
	})
	dict.SetStr(t, t.Intern("__slots__"), object.EmptyTuple.Value())
	if c.plain, err = sealedClass(t, "weakref.ProxyType", dict); err != nil {
		return err
	}
	dict.SetStr(t, t.Intern("__call__"), (&object.Native{
		Header: object.Header{Shape: object.MethodDescriptorShape()}, Kind: object.NativeMethod, Owner: ProxyBaseType, Name: "__call__", Fn: callTarget,
	}).Value())
	c.callable, err = sealedClass(t, "weakref.CallableProxyType", dict)
	return err
}

func callTarget(t *object.Thread, _ *object.Native, args []object.Value, names *object.Tuple) (object.Value, error) {
	target, err := unwrap(t, args[0])
	if err != nil {
		return target, err
	}
	return t.CallVector(target, args[1:], names)
}

func sealedClass(t *object.Thread, name string, dict *object.Dict) (*object.Type, error) {
	cls, err := t.NewClass(name, dict, ProxyBaseType)
	if err == nil {
		cls.Flags &^= object.FlagSubclass
	}
	return cls, err
}
