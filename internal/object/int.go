package object

import "math/big"

// BigInt is an int that does not fit 64 bits, or an instance of a subclass of int
// of any size.
//
//py:type IntType int subclass kind=KindInt matchself
type BigInt struct {
	Header
	N big.Int
}

//py:type BoolType bool base=IntType

// bigIntShape tells a boxed int from a small one, which has the type's own shape.
var bigIntShape = Shape{Type: &intTypeData, Kind: KindInt, Stamp: firstHeapStamp - 1}

// NewInt returns n as an int. Nothing may change n afterwards.
func (t *Thread) NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	t.Charge(48 + 8*len(n.Bits()))
	return (&BigInt{Header{&bigIntShape}, *n}).Value()
}

// NewUint returns n as an int.
func (t *Thread) NewUint(n uint64) Value {
	if int64(n) >= 0 {
		return Int(int64(n))
	}
	return t.NewInt(new(big.Int).SetUint64(n))
}

// AsInteger reads an int, a bool or an instance of a subclass. large is nil if
// the number fits small, and must not be changed.
func AsInteger(v Value) (small int64, large *big.Int, ok bool) {
	switch {
	case v.Shape().Kind != KindInt:
		return 0, nil, false
	case v.IsScalar():
		return v.Int(), nil, true
	}
	n := &Cast[BigInt](v).N
	if n.IsInt64() {
		return n.Int64(), nil, true
	}
	return 0, n, true
}
