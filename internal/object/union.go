package object

// Union is a choice of types, such as int | str.
//
//py:type UnionType types.UnionType keyed
type Union struct {
	Header
	Args       *Tuple //py:field UnionType.__args__
	parameters *Tuple // nil until needed
}

// unionMembers appends what v brings to a union. It returns nil if v cannot join one.
func unionMembers(members []Value, v Value) []Value {
	switch ty := v.Type(); {
	case v.IsNone():
		return append(members, NoneType.Value())
	case ty == UnionType:
		return append(members, Cast[Union](v).Args.Items...)
	case ty.root.Kind == KindType || ty.IsSubtype(GenericAliasType) || ty.heap == nil && ty.Name == "typing.TypeAliasType":
		return append(members, v)
	}
	return nil
}

// UnionOf returns left | right for types.
//
//py:def type,GenericAlias,UnionType.__or__(value, /)
func UnionOf(t *Thread, left, right Value) (Value, error) {
	members, more := unionMembers(make([]Value, 0, 8), left), unionMembers(make([]Value, 0, 8), right)
	if members == nil || more == nil {
		return NotImplemented, nil
	}
	all := members
next:
	for _, v := range more {
		for _, member := range members {
			same := v == member
			if v.IsInstance(GenericAliasType) && member.IsInstance(GenericAliasType) {
				var err error
				if same, err = t.Equal(member, v); err != nil {
					return Value{}, err
				}
			}
			if same {
				continue next
			}
		}
		all = append(all, v)
	}
	if len(all) == 1 {
		return all[0], nil
	}
	union := New[Union](t, UnionType)
	union.Args = t.NewTuple(all...)
	return union.Value(), nil
}

//py:def type,GenericAlias,UnionType.__ror__(value, /)
func unionReflected(t *Thread, right, left Value) (Value, error) { return UnionOf(t, left, right) }

//py:def UnionType.__repr__()
func (u *Union) repr(t *Thread) (string, error) { return t.joinAnnotations(u.Args.Items, " | ", true) }

func (u *Union) asSet(t *Thread) (Value, error) { return t.Call(FrozenSetType.Value(), u.Args.Value()) }

//py:def UnionType.__hash__()
func (u *Union) hash(t *Thread) (int64, error) {
	set, err := u.asSet(t)
	if err != nil {
		return 0, err
	}
	return t.Hash(set)
}

//py:def UnionType.__eq__(value, /)
func (u *Union) eq(t *Thread, v Value) (Value, error) {
	other, ok := As[Union](v, UnionType)
	if !ok {
		return NotImplemented, nil
	}
	mine, err := u.asSet(t)
	if err != nil {
		return Value{}, err
	}
	theirs, err := other.asSet(t)
	if err != nil {
		return Value{}, err
	}
	return t.Compare(Eq, mine, theirs)
}

//py:const UnionType.__module__
func unionModule() string { return "types" }

//py:get UnionType.__parameters__
func (u *Union) freeParameters(t *Thread) (*Tuple, error) {
	return t.typeParametersIn(u.Args, &u.parameters)
}

//py:def UnionType.__getitem__(key, /)
func (u *Union) getItem(t *Thread, key Value) (Value, error) {
	args, err := t.substitute(u.Value(), u.Args, &u.parameters, key)
	if len(args) == 0 || err != nil {
		return u.Value(), err
	}
	result := args[0]
	for i := 1; i < len(args) && err == nil; i++ {
		result, err = t.Binary(Or, result, args[i])
	}
	return result, err
}
