package object

// Complex is a complex number.
//
//py:type ComplexType complex subclass kind=KindComplex
type Complex struct {
	Header
	C complex128
}

// NewComplex returns c as a complex.
func (t *Thread) NewComplex(c complex128) Value {
	t.Charge(24)
	return (&Complex{Header{&complexTypeData.root}, c}).Value()
}
