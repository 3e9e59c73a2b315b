package object

// Set is a set or a frozenset.
//
//py:type SetType set subclass kind=KindSet matchself unhashable generic weak
//py:type FrozenSetType frozenset subclass kind=KindSet matchself generic weak
type Set struct {
	Header
}
