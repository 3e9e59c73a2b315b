// Package typeparams holds the objects that type parameters and type statements
// make. As in CPython, whatever checks or combines types is left to the typing
// module, which is imported only then.
package typeparams

import "github.com/pitu/pitu/internal/object"

var nameModule = object.Name("__module__")

// shared is what each interpreter has one of.
type shared struct {
	generic   *object.Type
	noDefault object.Value
}

func callTyping(t *object.Thread, function string, kw object.Kwargs, args ...object.Value) (object.Value, error) {
	fn, err := t.ImportFrom("typing", function)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallKw(fn, args, kw)
}

// callerModule returns the __name__ of the running module.
func callerModule(t *object.Thread) object.Value {
	if caller := t.Interp.Engine.Caller(t, 0); caller != nil {
		return caller.Module.OrNone()
	}
	return object.None
}

// lazy is a value that a function computes when it is first needed.
type lazy struct{ known, evaluate object.Value }

func (l *lazy) get(t *object.Thread, otherwise object.Value) (object.Value, error) {
	if l.known.IsNil() && !l.evaluate.IsNil() {
		v, err := t.Call(l.evaluate)
		if err != nil {
			return object.Value{}, err
		}
		l.known = v
	}
	if l.known.IsNil() {
		return otherwise, nil
	}
	return l.known, nil
}

// The class of NoDefault, which marks a type parameter that has no default.
//
//py:type NoDefaultType NoDefaultType

// NoDefault returns typing.NoDefault.
func NoDefault(t *object.Thread) object.Value {
	s := object.State[shared](t)
	if s.noDefault.IsNil() {
		s.noDefault = t.NewInstance(NoDefaultType)
	}
	return s.noDefault
}

//py:def NoDefaultType.__new__()
func noDefaultNew(t *object.Thread, _ *object.Type) object.Value { return NoDefault(t) }

//py:def NoDefaultType.__repr__()
func noDefaultRepr(object.Value) string { return "typing.NoDefault" }

//py:def NoDefaultType.__reduce__()
func noDefaultReduce(object.Value) string { return "NoDefault" }

// The methods of Generic, which as a class that programs may change cannot be static.
//
//py:module genericMethods typing

// classGetItem returns the class with its type parameters filled in.
//
//py:def __class_getitem__(cls, params)
func classGetItem(t *object.Thread, cls, params object.Value) (object.Value, error) {
	return callTyping(t, "_generic_class_getitem", object.Kwargs{}, cls, params)
}

// initSubclass works out a new class's type parameters.
//
//py:def __init_subclass__(*args, **kwargs)
func initSubclass(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	return callTyping(t, "_generic_init_subclass", kw, args...)
}

// Generic returns typing.Generic.
func Generic(t *object.Thread) *object.Type {
	s := object.State[shared](t)
	if s.generic == nil {
		dict := t.NewDict()
		dict.SetStr(t, t.Intern("__slots__"), object.EmptyTuple.Value())
		dict.SetStr(t, t.Intern("__doc__"), t.NewStr("The base of classes that have type parameters.").Value())
		for i := range genericMethods.Funcs {
			method := object.New[object.ClassMethod](t, object.ClassMethodType)
			method.Func = t.NewBuiltin(&genericMethods.Funcs[i], object.Value{}).Value()
			dict.SetStr(t, t.Intern(genericMethods.Funcs[i].Name), method.Value())
		}
		s.generic, _ = t.NewClass("typing.Generic", dict) // nothing in it can fail
		t.TypeDict(s.generic).PopStr(t.Intern("__slots__"))
	}
	return s.generic
}

// SubscriptGeneric returns the base that a class with these type parameters gets.
func SubscriptGeneric(t *object.Thread, params object.Value) (object.Value, error) {
	unpacked, err := unpackTuples(t, params)
	if err != nil {
		return object.Value{}, err
	}
	return callTyping(t, "_GenericAlias", object.Kwargs{}, Generic(t).Value(), unpacked)
}

// unpackTuples returns params with Unpack[Ts] in place of each TypeVarTuple.
func unpackTuples(t *object.Thread, params object.Value) (object.Value, error) {
	items, err := t.Collect(params)
	for i := 0; i < len(items) && err == nil; i++ {
		if items[i].Type() == TypeVarTupleType {
			items[i], err = unpack(t, items[i])
		}
	}
	return t.TupleOf(items).Value(), err
}

func unpack(t *object.Thread, tuple object.Value) (object.Value, error) {
	form, err := t.ImportFrom("typing", "Unpack")
	if err != nil {
		return object.Value{}, err
	}
	return t.GetItem(form, tuple)
}
