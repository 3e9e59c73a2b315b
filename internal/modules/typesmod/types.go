// Package typesmod is the module _types: the interpreter's own classes, under the names that types gives them.
package typesmod

import (
	"strings"

	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// The class of the objects that carry a C pointer. pitu makes none.
//
//py:type CapsuleType PyCapsule

// fill names the classes that have no built-in name.
//
//py:module Module _types
func fill(t *object.Thread, m *object.Module) error {
	for _, entry := range [...]struct {
		name  string
		class *object.Type
	}{
		{"AsyncGeneratorType", interp.AsyncGeneratorType},
		{"BuiltinFunctionType", object.BuiltinFunctionType},
		{"BuiltinMethodType", object.BuiltinFunctionType},
		{"CapsuleType", CapsuleType},
		{"CellType", object.CellType},
		{"ClassMethodDescriptorType", object.ClassMethodDescriptorType},
		{"CodeType", object.CodeType},
		{"CoroutineType", interp.CoroutineType},
		{"EllipsisType", object.EllipsisType},
		{"FrameType", object.FrameType},
		{"FunctionType", object.FunctionType},
		{"GeneratorType", interp.GeneratorType},
		{"GenericAlias", object.GenericAliasType},
		{"GetSetDescriptorType", object.GetSetDescriptorType},
		{"LambdaType", object.FunctionType},
		{"MappingProxyType", object.MappingProxyType},
		{"MemberDescriptorType", object.MemberDescriptorType},
		{"MethodDescriptorType", object.MethodDescriptorType},
		{"MethodType", object.MethodType},
		{"MethodWrapperType", object.MethodWrapperType},
		{"ModuleType", object.ModuleType},
		{"NoneType", object.NoneType},
		{"NotImplementedType", object.NotImplementedType},
		{"SimpleNamespace", object.NamespaceType},
		{"TracebackType", object.TracebackType},
		{"UnionType", object.UnionType},
		{"WrapperDescriptorType", object.WrapperDescriptorType},
		{"_FrameLocalsProxy", object.LocalsProxyType},
	} {
		m.Set(t, entry.name, entry.class.Value())
	}
	return nil
}

// asMethod returns a built-in function of one to three positional arguments as a
// method, which gets the instance first. A class in Python can so have a method in Go.
//
//py:def _as_method(function, name, /)
func asMethod(t *object.Thread, fn object.Value, name string) (object.Value, error) {
	b, ok := object.As[object.Builtin](fn, object.BuiltinFunctionType)
	if !ok || b.Native.Kind != object.NativeFunction || b.Native.Fn != nil || b.Native.F0 != nil {
		return object.Value{}, t.Raise(object.TypeError, "_as_method() needs a built-in function of one to three positional arguments")
	}
	method := *b.Native
	method.Shape, method.Kind, method.Owner, method.Name = object.MethodDescriptorShape(), object.NativeMethod, object.ObjectType, name
	if strings.HasPrefix(name, "__") {
		method.Shape = object.WrapperDescriptorShape() // the quickest kind to call as a special method
	}
	method.Params, method.Required = method.Params[1:], method.Required>>1
	method.PosOnly--
	method.Positional--
	method.Signature = "($" + method.Signature[len("($module, "):]
	return method.Value(), nil
}

// reprOnce returns show(obj), or "..." if this thread is already showing obj.
//
//py:def _repr_once(show, obj, /)
func reprOnce(t *object.Thread, show, v object.Value) (object.Value, error) {
	if !t.EnterRepr(v) {
		return t.NewStr("...").Value(), nil
	}
	defer t.LeaveRepr()
	return t.Call(show, v)
}
