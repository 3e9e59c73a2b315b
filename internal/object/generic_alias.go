package object

// GenericAlias is a subscripted class, such as list[int].
//
//py:type GenericAliasType types.GenericAlias subclass weak
type GenericAlias struct {
	Header
	Origin Value
	Args   *Tuple
}

// NewGenericAlias returns origin[args].
func (t *Thread) NewGenericAlias(origin, args Value) Value {
	alias := New[GenericAlias](t, GenericAliasType)
	alias.Origin = origin
	if alias.Args, _ = AsTuple(args); alias.Args == nil {
		alias.Args = t.NewTuple(args)
	}
	return alias.Value()
}
