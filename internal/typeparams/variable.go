package typeparams

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// variable is a type parameter.
//
//py:type TypeVarType typing.TypeVar dict weak
//py:type ParamSpecType typing.ParamSpec dict weak
//py:type TypeVarTupleType typing.TypeVarTuple dict weak
type variable struct {
	object.Header
	Attrs         object.Attrs
	name          *object.Str //py:field TypeVar,ParamSpec,TypeVarTuple.__name__
	covariant     bool        //py:field TypeVar,ParamSpec.__covariant__
	contravariant bool        //py:field TypeVar,ParamSpec.__contravariant__
	inferVariance bool        //py:field TypeVar,ParamSpec.__infer_variance__

	bound, constraints, fallback lazy
}

// declare makes the variable for a type parameter in source code.
func declare(t *object.Thread, cls *object.Type, name object.Value, bound, constraints lazy) (object.Value, error) {
	text, ok := object.AsStr(name)
	if !ok {
		return object.Value{}, t.Raise(object.SystemError, "the name of a type parameter is no str")
	}
	v := object.New[variable](t, cls)
	v.name, v.inferVariance, v.bound, v.constraints = text, cls != TypeVarTupleType, bound, constraints
	return v.Value(), nil
}

// TypeVar makes the T of "def f[T]".
func TypeVar(t *object.Thread, name object.Value) (object.Value, error) {
	return declare(t, TypeVarType, name, lazy{}, lazy{})
}

// TypeVarWithBound makes the T of "def f[T: int]".
func TypeVarWithBound(t *object.Thread, name, evaluate object.Value) (object.Value, error) {
	return declare(t, TypeVarType, name, lazy{evaluate: evaluate}, lazy{})
}

// TypeVarWithConstraints makes the T of "def f[T: (int, str)]".
func TypeVarWithConstraints(t *object.Thread, name, evaluate object.Value) (object.Value, error) {
	return declare(t, TypeVarType, name, lazy{}, lazy{evaluate: evaluate})
}

// ParamSpec makes the P of "def f[**P]".
func ParamSpec(t *object.Thread, name object.Value) (object.Value, error) {
	return declare(t, ParamSpecType, name, lazy{}, lazy{})
}

// TypeVarTuple makes the Ts of "def f[*Ts]".
func TypeVarTuple(t *object.Thread, name object.Value) (object.Value, error) {
	return declare(t, TypeVarTupleType, name, lazy{}, lazy{})
}

// SetDefault gives a type parameter the function that computes its default, and returns it.
func SetDefault(t *object.Thread, param, evaluate object.Value) (object.Value, error) {
	v, ok := param.Go().(*variable)
	if !ok {
		return object.Value{}, t.Raise(object.TypeError, "Expected a type param, got %s", t.SafeRepr(param))
	}
	v.fallback = lazy{evaluate: evaluate}
	return param, nil
}

//py:def TypeVarTuple.__new__(name, *, default=?)
func variableNew(t *object.Thread, cls *object.Type, name *object.Str, fallback object.Value) *variable {
	v := object.New[variable](t, cls)
	if v.name = name; fallback != NoDefault(t) {
		v.fallback.known = fallback
	}
	t.SetOwnAttr(v.Value(), nameModule, callerModule(t))
	return v
}

//py:def ParamSpec.__new__(name, *, bound=None, default=?, covariant=False, contravariant=False, infer_variance=False)
func variantNew(t *object.Thread, cls *object.Type, name *object.Str, bound, fallback object.Value, covariant, contravariant, infer bool) (v *variable, err error) {
	switch {
	case covariant && contravariant:
		return nil, t.Raise(object.ValueError, "Bivariant types are not supported.")
	case infer && (covariant || contravariant):
		return nil, t.Raise(object.ValueError, "Variance cannot be specified with infer_variance.")
	}
	v = variableNew(t, cls, name, fallback)
	v.covariant, v.contravariant, v.inferVariance = covariant, contravariant, infer
	if !bound.IsNone() {
		v.bound.known, err = callTyping(t, "_type_check", object.Kwargs{}, bound, t.NewStr("Bound must be a type.").Value())
	}
	return v, err
}

//py:def TypeVar.__new__(name, *constraints, bound=None, default=?, covariant=False, contravariant=False, infer_variance=False)
func typeVarNew(t *object.Thread, cls *object.Type, name *object.Str, constraints []object.Value, bound, fallback object.Value, covariant, contravariant, infer bool) (*variable, error) {
	v, err := variantNew(t, cls, name, bound, fallback, covariant, contravariant, infer)
	switch {
	case err != nil:
		return nil, err
	case len(constraints) == 1:
		return nil, t.Raise(object.TypeError, "A single constraint is not allowed")
	case len(constraints) > 0 && !bound.IsNone():
		return nil, t.Raise(object.TypeError, "Constraints cannot be combined with bound=...")
	}
	v.constraints.known = t.NewTuple(constraints...).Value()
	return v, nil
}

//py:get TypeVar,ParamSpec.__bound__
func (v *variable) boundAttr(t *object.Thread) (object.Value, error) {
	return v.bound.get(t, object.None)
}

//py:get TypeVar.__constraints__
func (v *variable) constraintsAttr(t *object.Thread) (object.Value, error) {
	return v.constraints.get(t, object.EmptyTuple.Value())
}

//py:get TypeVar,ParamSpec,TypeVarTuple.__default__
func (v *variable) defaultAttr(t *object.Thread) (object.Value, error) {
	return v.fallback.get(t, NoDefault(t))
}

// hasDefault reports whether the parameter has a default.
//
//py:def TypeVar,ParamSpec,TypeVarTuple.has_default()
func (v *variable) hasDefault() bool { return v.fallback != lazy{} }

//py:def TypeVar,ParamSpec,TypeVarTuple.__repr__()
func (v *variable) repr() string {
	switch {
	case v.inferVariance || v.Type() == TypeVarTupleType:
		return v.name.String()
	case v.covariant:
		return "+" + v.name.String()
	case v.contravariant:
		return "-" + v.name.String()
	}
	return "~" + v.name.String()
}

//py:def TypeVar,ParamSpec,TypeVarTuple.__reduce__()
func (v *variable) reduce() *object.Str { return v.name }

//py:def TypeVar,ParamSpec,TypeVarTuple,ParamSpecArgs,ParamSpecKwargs.__mro_entries__(bases, /)
func refuseSubclass(t *object.Thread, self, _ object.Value) (object.Value, error) {
	return object.Value{}, t.Raise(object.TypeError, "Cannot subclass an instance of %s", self.Type().ShortName())
}

//py:def TypeVar,ParamSpec.__or__(value, /)
func variableOr(t *object.Thread, left, right object.Value) (object.Value, error) {
	return callTyping(t, "_make_union", object.Kwargs{}, left, right)
}

//py:def TypeVar,ParamSpec.__ror__(value, /)
func variableReflectedOr(t *object.Thread, right, left object.Value) (object.Value, error) {
	return variableOr(t, left, right)
}

//py:def TypeVar,ParamSpec,TypeVarTuple.__typing_subst__(arg, /)
func substitute(t *object.Thread, self, arg object.Value) (object.Value, error) {
	switch self.Type() {
	case TypeVarType:
		return callTyping(t, "_typevar_subst", object.Kwargs{}, self, arg)
	case ParamSpecType:
		return callTyping(t, "_paramspec_subst", object.Kwargs{}, self, arg)
	}
	return object.Value{}, t.Raise(object.TypeError, "Substitution of bare TypeVarTuple is not supported")
}

//py:def TypeVar,ParamSpec,TypeVarTuple.__typing_prepare_subst__(alias, args, /)
func (v *variable) prepare(t *object.Thread, alias, args object.Value) (object.Value, error) {
	switch v.Type() {
	case ParamSpecType:
		return callTyping(t, "_paramspec_prepare_subst", object.Kwargs{}, v.Value(), alias, args)
	case TypeVarTupleType:
		return callTyping(t, "_typevartuple_prepare_subst", object.Kwargs{}, v.Value(), alias, args)
	}
	params, err := t.GetAttr(alias, t.Intern("__parameters__"))
	if err != nil {
		return object.Value{}, err
	}
	all, err := t.Collect(params)
	if err != nil {
		return object.Value{}, err
	}
	given, err := t.Collect(args)
	switch at := slices.Index(all, v.Value()); {
	case err != nil || at < len(given):
		return args, err
	case at == len(given) && v.hasDefault():
		fallback, err := v.defaultAttr(t)
		return t.TupleOf(append(given, fallback)).Value(), err
	default:
		return object.Value{}, t.Raise(object.TypeError, "Too few arguments for %s; actual %d, expected at least %d", t.SafeRepr(alias), len(given), at+1)
	}
}

//py:def TypeVarTuple.__iter__()
func iterateTuple(t *object.Thread, self object.Value) (object.Value, error) {
	unpacked, err := unpack(t, self)
	if err != nil {
		return object.Value{}, err
	}
	return t.Iter(t.NewTuple(unpacked).Value())
}

// component is the positional or the keyword half of a ParamSpec.
//
//py:type ParamSpecArgsType typing.ParamSpecArgs weak unhashable
//py:type ParamSpecKwargsType typing.ParamSpecKwargs weak unhashable
type component struct {
	object.Header
	origin object.Value //py:field ParamSpecArgs,ParamSpecKwargs.__origin__
}

//py:def ParamSpecArgs,ParamSpecKwargs.__new__(origin)
func componentNew(t *object.Thread, cls *object.Type, origin object.Value) *component {
	c := object.New[component](t, cls)
	c.origin = origin
	return c
}

//py:get ParamSpec.args
func (v *variable) args(t *object.Thread) *component {
	return componentNew(t, ParamSpecArgsType, v.Value())
}

//py:get ParamSpec.kwargs
func (v *variable) kwargs(t *object.Thread) *component {
	return componentNew(t, ParamSpecKwargsType, v.Value())
}

//py:def ParamSpecArgs,ParamSpecKwargs.__repr__()
func (c *component) repr(t *object.Thread) (object.Value, error) {
	half := "args"
	if c.Type() == ParamSpecKwargsType {
		half = "kwargs"
	}
	if spec, ok := object.As[variable](c.origin, ParamSpecType); ok {
		return t.Sprintf("%s.%s", spec.name, half), nil
	}
	return t.Interpolate("%R.%s", c.origin, half)
}

//py:def ParamSpecArgs,ParamSpecKwargs.__eq__(value, /)
func (c *component) eq(t *object.Thread, v object.Value) (object.Value, error) {
	other, ok := object.As[component](v, c.Type())
	if !ok {
		return object.NotImplemented, nil
	}
	return t.Compare(object.Eq, c.origin, other.origin)
}
