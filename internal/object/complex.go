package object

// Complex is a complex number.
//
//py:type ComplexType complex subclass kind=KindComplex
type Complex struct {
	Header
	C complex128
}
