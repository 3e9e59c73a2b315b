package object

// Property is an attribute that functions compute. Those it lacks are nil.
//
//py:type PropertyType property subclass new
type Property struct {
	Header
	Getter, Setter, Deleter Value
}

// ClassMethod binds a callable to the class.
//
//py:type ClassMethodType classmethod subclass dict new
type ClassMethod struct {
	Header
	Attrs Attrs
	Func  Value
}

// StaticMethod keeps a callable from being bound.
//
//py:type StaticMethodType staticmethod subclass dict new
type StaticMethod struct {
	Header
	Attrs Attrs
	Func  Value
}

// Member is the descriptor of one of a class's __slots__.
//
//py:type MemberDescriptorType member_descriptor
type Member struct {
	Header
	Owner *Type
	Name  *Str
	Index int // for Header.AttrAt
}
