package typeparams

import "github.com/pitu/pitu/internal/object"

// alias is what a type statement makes.
//
//py:type TypeAliasType typing.TypeAliasType
type alias struct {
	object.Header
	name   *object.Str   //py:field TypeAliasType.__name__
	module value         //py:field TypeAliasType.__module__
	params *object.Tuple //py:field TypeAliasType.__type_params__
	value  lazy
}

// TypeAlias runs a type statement. args holds the name, the type parameters or
// None, and the function that computes the value.
func TypeAlias(t *thread, args value) (value, error) {
	parts, ok := object.AsTuple(args)
	if !ok || len(parts.Items) != 3 || parts.Items[0].Shape().Kind != object.KindStr {
		return value{}, t.Raise(object.SystemError, "a type statement has the wrong operands")
	}
	params, ok := object.AsTuple(parts.Items[1])
	if !ok {
		params = object.EmptyTuple
	}
	a := aliasNew(t, TypeAliasType, object.Cast[object.Str](parts.Items[0]), value{}, params)
	a.value.evaluate = parts.Items[2]
	return a.Value(), nil
}

//py:def TypeAliasType.__new__(name, value, *, type_params=())
func aliasNew(t *thread, cls *object.Type, name *object.Str, v value, params *object.Tuple) *alias {
	a := object.New[alias](t, cls)
	a.name, a.module, a.params, a.value.known = name, callerModule(t), params, v
	return a
}

//py:get TypeAliasType.__value__
func (a *alias) evaluate(t *thread) (value, error) { return a.value.get(t, object.None) }

//py:get TypeAliasType.__parameters__
func (a *alias) parameters(t *thread) (value, error) { return unpackTuples(t, a.params.Value()) }

//py:def TypeAliasType.__repr__()
//py:def TypeAliasType.__reduce__()
func (a *alias) repr() *object.Str { return a.name }

//py:def TypeAliasType.__getitem__(key, /)
func (a *alias) getItem(t *thread, key value) (value, error) {
	if len(a.params.Items) == 0 {
		return value{}, t.Raise(object.TypeError, "Only generic type aliases are subscriptable")
	}
	return t.NewGenericAlias(a.Value(), key), nil
}

//py:def TypeAliasType.__or__(value, /)
func aliasOr(t *thread, left, right value) (value, error) { return object.UnionOf(t, left, right) }

//py:def TypeAliasType.__ror__(value, /)
func aliasReflectedOr(t *thread, right, left value) (value, error) { return object.UnionOf(t, left, right) }
