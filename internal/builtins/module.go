// Package builtins is the module of the names that every program can use without
// an import. Most of its functions are thin: the protocols are in package object.
package builtins

import "github.com/pitu/pitu/internal/object"

// fill holds the functions, classes and exceptions that need no import.
//
//py:module Module builtins
func fill(t *object.Thread, m *object.Module) error {
	m.Set(t, "None", object.None)
	m.Set(t, "Ellipsis", object.Ellipsis)
	m.Set(t, "NotImplemented", object.NotImplemented)
	m.Set(t, "False", object.False)
	m.Set(t, "True", object.True)
	m.AddTypes(t, object.BoolType, object.MemoryViewType, object.ByteArrayType, object.BytesType, object.ClassMethodType,
		object.ComplexType, object.DictType, object.EnumerateType, object.FilterType, object.FloatType, object.FrozenSetType,
		object.PropertyType, object.IntType, object.ListType, object.MapType, object.ObjectType, object.RangeType,
		object.ReversedType, object.SetType, object.SliceType, object.StaticMethodType, object.StrType, object.SuperType,
		object.TupleType, object.TypeType, object.ZipType)
	m.Set(t, "__debug__", object.Bool(t.Interp.Optimize == 0))
	m.AddTypes(t, object.BuiltinExceptions()...)
	m.AddTypes(t, t.ExceptionGroupType())
	m.Set(t, "EnvironmentError", object.OSError.Value())
	m.Set(t, "IOError", object.OSError.Value())
	return nil
}
