package typeparams

import "github.com/pitu/pitu/internal/object"

// alias is what a type statement makes.
//
//py:type TypeAliasType typing.TypeAliasType keyed
type alias struct {
	object.Header
	name   *object.Str   //py:field TypeAliasType.__name__
	module object.Value  //py:field TypeAliasType.__module__
	params *object.Tuple //py:field TypeAliasType.__type_params__
	target lazy
}

// TypeAlias runs a type statement. args holds the name, the type parameters or
// None, and the function that computes the value.
func TypeAlias(t *object.Thread, args object.Value) (object.Value, error) {
	parts, ok := object.AsTuple(args)
	if !ok || len(parts.Items) != 3 || parts.Items[0].Shape().Kind != object.KindStr {
		return object.Value{}, t.Raise(object.SystemError, "a type statement has the wrong operands")
	}
	params, ok := object.AsTuple(parts.Items[1])
	if !ok {
		params = object.EmptyTuple
	}
	a := aliasNew(t, TypeAliasType, object.Cast[object.Str](parts.Items[0]), object.Value{}, params)
	a.target.evaluate = parts.Items[2]
	return a.Value(), nil
}

//py:def TypeAliasType.__new__(name, value, *, type_params=())
func aliasNew(t *object.Thread, cls *object.Type, name *object.Str, v object.Value, params *object.Tuple) *alias {
	a := object.New[alias](t, cls)
	a.name, a.module, a.params, a.target.known = name, callerModule(t), params, v
	return a
}

//py:get TypeAliasType.__value__
func (a *alias) evaluate(t *object.Thread) (object.Value, error) { return a.target.get(t, object.None) }

//py:get TypeAliasType.__parameters__
func (a *alias) parameters(t *object.Thread) (object.Value, error) {
	return unpackTuples(t, a.params.Value())
}

//py:def TypeAliasType.__repr__()
//py:def TypeAliasType.__reduce__()
func (a *alias) repr() *object.Str { return a.name }

//py:def TypeAliasType.__getitem__(key, /)
func (a *alias) getItem(t *object.Thread, key object.Value) (object.Value, error) {
	if len(a.params.Items) == 0 {
		return object.Value{}, t.Raise(object.TypeError, "Only generic type aliases are subscriptable")
	}
	return t.NewGenericAlias(a.Value(), key), nil
}

//py:def TypeAliasType.__or__(value, /)
func aliasOr(t *object.Thread, left, right object.Value) (object.Value, error) {
	return object.UnionOf(t, left, right)
}

//py:def TypeAliasType.__ror__(value, /)
func aliasReflectedOr(t *object.Thread, right, left object.Value) (object.Value, error) {
	return object.UnionOf(t, left, right)
}
