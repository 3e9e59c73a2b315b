package object

import (
	"slices"
	"strings"
)

// GenericAlias is a subscripted class, such as list[int].
//
//py:type GenericAliasType types.GenericAlias subclass weak keyed
type GenericAlias struct {
	Header
	Origin     Value  //py:field GenericAlias.__origin__
	Args       *Tuple //py:field GenericAlias.__args__
	starred    bool   //py:field GenericAlias.__unpacked__
	parameters *Tuple // nil until needed
}

var (
	aliasNameOrigin     = Name("__origin__")
	aliasNameArgs       = Name("__args__")
	aliasNameOrigClass  = Name("__orig_class__")
	aliasNameParameters = Name("__parameters__")
	aliasNameSubst      = Name("__typing_subst__")
	aliasNamePrepare    = Name("__typing_prepare_subst__")
	aliasNameTupleArgs  = Name("__typing_unpacked_tuple_args__")
	aliasNameIsUnpacked = Name("__typing_is_unpacked_typevartuple__")
)

// aliasOwnNames are the attributes that an alias does not take from its origin.
var aliasOwnNames = [...]string{
	"__class__", "__bases__", "__origin__", "__args__", "__unpacked__", "__parameters__", "__typing_unpacked_tuple_args__",
	"__mro_entries__", "__reduce_ex__", "__reduce__", "__copy__", "__deepcopy__",
}

// NewGenericAlias returns origin[args].
func (t *Thread) NewGenericAlias(origin, args Value) Value {
	return aliasNew(t, GenericAliasType, origin, args).Value()
}

//py:def GenericAlias.__new__(origin, args, /)
func aliasNew(t *Thread, cls *Type, origin, args Value) *GenericAlias {
	alias := New[GenericAlias](t, cls)
	alias.Origin, alias.Args = origin, t.asArguments(args)
	return alias
}

// asArguments returns a subscript as a tuple.
func (t *Thread) asArguments(v Value) *Tuple {
	if tu, ok := AsTuple(v); ok {
		return tu
	}
	return t.NewTuple(v)
}

//py:def GenericAlias.__getattribute__(name, /)
func (a *GenericAlias) getAttribute(t *Thread, name AttrName) (Value, error) {
	if slices.Contains(aliasOwnNames[:], name.String()) {
		return objectGetAttribute(t, a.Value(), name)
	}
	if err := t.Enter(" while getting an attribute of an alias"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	return t.GetAttr(a.Origin, name.Str)
}

//py:def GenericAlias.__dir__()
func (a *GenericAlias) dir(t *Thread) (*List, error) {
	names, err := t.Dir(a.Origin)
	if err != nil {
		return nil, err
	}
	for _, name := range aliasOwnNames {
		listed := slices.ContainsFunc(names.Items, func(v Value) bool { return v.IsExactStr() && Cast[Str](v).String() == name })
		if !listed && name != "__bases__" && name != "__copy__" && name != "__deepcopy__" {
			names.Items = append(names.Items, t.Intern(name).Value())
		}
	}
	return names, nil
}

// annotationRepr shows a class by its name, and anything else by its repr.
func (t *Thread) annotationRepr(v Value) (string, error) {
	if v == Ellipsis {
		return "...", nil
	}
	var attrs [4]Value
	for i, name := range [...]*Str{aliasNameOrigin, aliasNameArgs, nameQualName, nameModule} {
		var err error
		if attrs[i], err = t.FindAttr(v, name); err != nil {
			return "", err
		}
	}
	shown, err := Value{}, error(nil)
	switch name, module := attrs[2], attrs[3]; {
	case !attrs[0].IsNil() && !attrs[1].IsNil() || name.IsNil() || module.IsNilOrNone():
		shown, err = t.Interpolate("%R", v)
	case module.IsExactStr() && Cast[Str](module).String() == "builtins":
		shown, err = t.Interpolate("%S", name)
	default:
		shown, err = t.Interpolate("%S.%S", module, name)
	}
	if err != nil {
		return "", err
	}
	return Cast[Str](shown).String(), nil
}

// joinAnnotations shows items, among which lists stand for the parameters of a callable.
func (t *Thread) joinAnnotations(items []Value, separator string, nested bool) (string, error) {
	shown := make([]string, len(items))
	for i, v := range slices.Clone(items) {
		var err error
		switch {
		case v.IsExactList() && !nested:
			shown[i], err = t.joinAnnotations(Cast[List](v).Items, separator, true)
			shown[i] = "[" + shown[i] + "]"
		case v == NoneType.Value() && separator != ", ":
			shown[i] = "None"
		default:
			shown[i], err = t.annotationRepr(v)
		}
		if err != nil {
			return "", err
		}
	}
	return strings.Join(shown, separator), nil
}

//py:def GenericAlias.__repr__()
func (a *GenericAlias) repr(t *Thread) (string, error) {
	origin, err := t.annotationRepr(a.Origin)
	if err != nil {
		return "", err
	}
	if a.starred {
		origin = "*" + origin
	}
	if len(a.Args.Items) == 0 {
		return origin + "[()]", nil
	}
	args, err := t.joinAnnotations(a.Args.Items, ", ", false)
	return origin + "[" + args + "]", err
}

func (a *GenericAlias) key(t *Thread) Value {
	return t.NewTuple(Bool(a.starred), a.Origin, a.Args.Value()).Value()
}

//py:def GenericAlias.__hash__()
func (a *GenericAlias) hash(t *Thread) (int64, error) { return t.Hash(a.key(t)) }

//py:def GenericAlias.__eq__(value, /)
func (a *GenericAlias) eq(t *Thread, v Value) (Value, error) {
	other, ok := As[GenericAlias](v, GenericAliasType)
	if !ok {
		return NotImplemented, nil
	}
	return t.Compare(Eq, a.key(t), other.key(t))
}

//py:def GenericAlias.__call__(*args, **kwargs)
func (a *GenericAlias) call(t *Thread, args []Value, kw Kwargs) (Value, error) {
	v, err := t.CallKw(a.Origin, args, kw)
	if err != nil {
		return Value{}, err
	}
	if err := t.SetAttr(v, aliasNameOrigClass, a.Value()); err != nil && !Matches(err, AttributeError) && !Matches(err, TypeError) {
		return Value{}, err
	}
	return v, nil
}

//py:def GenericAlias.__mro_entries__(bases, /)
func (a *GenericAlias) mroEntries(t *Thread, _ Value) *Tuple { return t.NewTuple(a.Origin) }

//py:def GenericAlias.__instancecheck__(instance, /)
func (*GenericAlias) instanceCheck(t *Thread, _ Value) error {
	return t.Raise(TypeError, "isinstance() argument 2 cannot be a parameterized generic")
}

//py:def GenericAlias.__subclasscheck__(subclass, /)
func (*GenericAlias) subclassCheck(t *Thread, _ Value) error {
	return t.Raise(TypeError, "issubclass() argument 2 cannot be a parameterized generic")
}

//py:def GenericAlias.__reduce__()
func (a *GenericAlias) reduce(t *Thread) (*Tuple, error) {
	if !a.starred {
		return t.Reduction(a.Type().Value(), a.Origin, a.Args.Value()), nil
	}
	next, err := t.ImportFrom("builtins", "next")
	if err != nil {
		return nil, err
	}
	return t.Reduction(next, aliasNew(t, GenericAliasType, a.Origin, a.Args.Value()).iter(t).Value()), nil
}

//py:get GenericAlias.__typing_unpacked_tuple_args__
func (a *GenericAlias) unpackedTupleArgs() *Tuple {
	if a.starred && a.Origin == TupleType.Value() {
		return a.Args
	}
	return nil
}

//py:get GenericAlias.__parameters__
func (a *GenericAlias) freeParameters(t *Thread) (*Tuple, error) {
	return t.typeParametersIn(a.Args, &a.parameters)
}

//py:def GenericAlias.__getitem__(key, /)
func (a *GenericAlias) getItem(t *Thread, key Value) (*GenericAlias, error) {
	args, err := t.substitute(a.Value(), a.Args, &a.parameters, key)
	made := aliasNew(t, GenericAliasType, a.Origin, t.TupleOf(args).Value())
	made.starred = a.starred
	return made, err
}

// aliasIter yields an alias once, starred.
//
//py:type AliasIterType generic_alias_iterator iterator
type aliasIter struct {
	Header
	alias *GenericAlias // nil once exhausted
}

//py:def GenericAlias.__iter__()
func (a *GenericAlias) iter(t *Thread) *aliasIter {
	it := New[aliasIter](t, AliasIterType)
	it.alias = a
	return it
}

//py:def generic_alias_iterator.__next__()
func (it *aliasIter) next(t *Thread) Value {
	if it.alias == nil {
		return Value{}
	}
	starred := aliasNew(t, GenericAliasType, it.alias.Origin, it.alias.Args.Value())
	starred.starred, it.alias = true, nil
	return starred.Value()
}

//py:def generic_alias_iterator.__reduce__()
func (it *aliasIter) reduce(t *Thread) (*Tuple, error) {
	source := EmptyTuple.Value()
	if it.alias != nil {
		source = it.alias.Value()
	}
	iter, err := t.ImportFrom("builtins", "iter")
	return t.Reduction(iter, source), err
}
