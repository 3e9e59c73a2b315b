package object

import (
	"math/big"
	"math/bits"
)

// BigInt is a whole number of any size, made from another number or from its digits in a base.
// >>> int('ff', 16)
// 255
//
// Only one that does not fit 64 bits, or is of a subclass, takes this form.
//
//py:type IntType int subclass kind=KindInt matchself
type BigInt struct {
	Header
	N big.Int
}

//py:type BoolType bool base=IntType

// bigIntShape tells a boxed int from a small one, which has the type's own shape.
var bigIntShape = Shape{Type: &intTypeData, Kind: KindInt, Stamp: FirstHeapStamp - 1}

// bigScratch is a thread's room for one operation on big ints: for operands that
// are small, and for results, which often turn out small or short.
type bigScratch struct{ x, y, result, remainder, borrowed big.Int }

// NewInt returns n as an int. Nothing may change n afterwards.
func (t *Thread) NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	t.Charge(48 + 8*len(n.Bits()))
	return (&BigInt{Header{&bigIntShape}, *n}).Value()
}

// maxScratchWords is the size up to which a result is copied, so that its scratch serves again.
const maxScratchWords = 256

// takeInt returns the number in a scratch variable as an int.
func (t *Thread) takeInt(n *big.Int) Value {
	words := n.Bits()
	if len(words)*bits.UintSize <= 64 && n.IsInt64() {
		return Int(n.Int64())
	}
	if len(words) > maxScratchWords && cap(words) <= 2*len(words) {
		v := t.NewInt(n)
		*n = big.Int{}
		return v
	}
	o, room := t.newIntRoom(len(words))
	copy(room, words)
	if o.N.SetBits(room); n.Sign() < 0 {
		o.N.Neg(&o.N)
	}
	return o.Value()
}

// newWideInt returns the int with that sign and 128-bit magnitude, which must not fit an int64.
func (t *Thread) newWideInt(negative bool, hi, lo uint64) Value {
	const perHalf = 64 / bits.UintSize
	o, room := t.newIntRoom(perHalf + perHalf*int(min(hi, 1)))
	wordBits := uint(bits.UintSize)
	for i := range room {
		room[i] = big.Word(lo)
		lo, hi = lo>>wordBits|hi<<(64-wordBits), hi>>wordBits
	}
	if o.N.SetBits(room); negative {
		o.N.Neg(&o.N)
	}
	return o.Value()
}

// NewUint returns n as an int.
func (t *Thread) NewUint(n uint64) Value {
	if int64(n) >= 0 {
		return Int(int64(n))
	}
	return t.newWideInt(false, 0, n)
}

// bigOf reads any instance of int, using room if it is small.
func bigOf(v Value, room *big.Int) *big.Int {
	if v.IsScalar() {
		return room.SetInt64(v.Int())
	}
	return &Cast[BigInt](v).N
}

// ToBig converts an argument to a number that must not be changed, through __index__.
func (t *Thread) ToBig(v Value) (*big.Int, error) {
	n, err := t.Index(v)
	if err != nil {
		return nil, err
	}
	if n.IsInt() {
		return big.NewInt(n.Int()), nil
	}
	return &Cast[BigInt](n).N, nil
}

// exactInt returns any instance of int as an exact one.
//
//py:def int.__int__()
//py:def int.__index__()
//py:def int.__pos__()
//py:def int.__trunc__()
//py:def int.__floor__()
//py:def int.__ceil__()
//py:def int.conjugate()
//py:get int.real
//py:get int.numerator
func exactInt(t *Thread, v Value) Value {
	switch {
	case v.IsScalar():
		return Int(v.Int())
	case v.Shape() == &bigIntShape:
		return v
	}
	return t.NewInt(&Cast[BigInt](v).N)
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
