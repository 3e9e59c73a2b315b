package object

// Union is a choice of types, such as int | str.
//
//py:type UnionType types.UnionType
type Union struct {
	Header
	Args *Tuple //py:field UnionType.__args__
}
