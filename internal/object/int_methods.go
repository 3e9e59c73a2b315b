package object

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/numfmt"
)

//py:def int.__repr__()
func intRepr(t *Thread, self Value) (*Str, error) {
	small, large, _ := AsInteger(self)
	if large == nil {
		var buffer [20]byte
		digits := strconv.AppendInt(buffer[:0], small, 10)
		return t.copyStr(stringOf(digits), len(digits)), nil
	}
	if digits := t.Interp.IntMaxDigits; digits == 0 || large.BitLen()/4 <= digits {
		if err := t.StepWords(2 * arith.MulCost(len(large.Bits()), len(large.Bits()))); err != nil {
			return nil, err
		}
	}
	text, err := numfmt.AppendBig(t.borrowText(), large, t.Interp.IntMaxDigits)
	if err != nil {
		return nil, t.Raise(ValueError, "%s", err)
	}
	return t.returnText(text), nil
}

// PrefixedDigits returns n after "0" and a letter, in the base that has so many bits to a digit.
func (t *Thread) PrefixedDigits(n uint64, letter byte, width uint) *Str {
	size := 2 + (bits.Len64(n|1)+int(width)-1)/int(width)
	s, room := t.allocStr(size, size)
	room[0], room[1] = '0', letter
	for i, mask := size-1, uint64(1)<<(width&7)-1; i >= 2; i, n = i-1, n>>(width&7) {
		room[i] = "0123456789abcdef"[n&mask&0xF]
	}
	return s
}

//py:def int.__hash__()
func intHash(t *Thread, self Value) int64 {
	if self.IsScalar() {
		return arith.HashInt(self.Int())
	}
	t.Countdown -= len(Cast[BigInt](self).N.Bits()) / wordsPerStep
	return arith.HashBig(&Cast[BigInt](self).N)
}

//py:def int.__bool__()
func intBool(self Value) bool { return IntSign(self) != 0 }

//py:def int.__float__()
func intToFloat(t *Thread, self Value) (float64, error) {
	if self.IsScalar() {
		return float64(self.Int()), nil
	}
	f, err := arith.BigToFloat(&Cast[BigInt](self).N)
	return f, t.RaiseArith(err)
}

//py:get int.imag
func intImag(Value) int { return 0 }

//py:get int.denominator
func intDenominator(Value) int { return 1 }

// intIsInteger is always true; it lets an int stand in for a float.
//
//py:def int.is_integer()
func intIsInteger(Value) bool { return true }

// intRatio returns the number and 1.
// >>> (7).as_integer_ratio()
// (7, 1)
//
//py:def int.as_integer_ratio()
func intRatio(t *Thread, self Value) Value { return t.NewPair(exactInt(t, self), Int(1)) }

//py:def int.__getnewargs__()
func intNewArgs(t *Thread, self Value) *Tuple { return t.NewTuple(exactInt(t, self)) }

// intSizeOf returns the bytes that CPython would use for the number.
//
//py:def int.__sizeof__()
func intSizeOf(self Value) int { return 24 + 4*max((intBitLength(self)+29)/30, 1) }

// intBitLength returns how many binary digits the absolute value has.
// >>> (255).bit_length()
// 8
//
//py:def int.bit_length()
func intBitLength(self Value) int {
	if self.IsScalar() {
		return bits.Len64(arith.Magnitude(self.Int()))
	}
	return Cast[BigInt](self).N.BitLen()
}

// intBitCount returns how many binary digits of the absolute value are 1.
// >>> (0b10110).bit_count()
// 3
//
//py:def int.bit_count()
func intBitCount(self Value) (count int) {
	if self.IsScalar() {
		return bits.OnesCount64(arith.Magnitude(self.Int()))
	}
	for _, word := range Cast[BigInt](self).N.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

// intRound rounds to tens, hundreds and so on if ndigits is negative, half to even.
//
//py:def int.__round__(ndigits=None, /)
func intRound(t *Thread, self, ndigits Value) (Value, error) {
	if ndigits.IsNone() {
		return exactInt(t, self), nil
	}
	digits, err := t.IndexOr(ndigits, nil)
	if err != nil || digits >= 0 {
		return exactInt(t, self), err
	}
	if n := self.Int(); self.IsScalar() && digits >= -18 && arith.Magnitude(n) < 1<<62 {
		return Int(arith.Round(n, -digits)), nil
	}
	n, zeros := bigOf(self, &t.bigScratch.x), -max(digits, -math.MaxInt)
	if zeros <= n.BitLen() {
		if err := t.Afford(4 * arith.MulCost(len(n.Bits()), zeros/16) / wordsPerStep); err != nil {
			return Value{}, err
		}
	}
	return t.NewInt(arith.RoundBig(n, zeros)), nil
}

func (t *Thread) isLittleEndian(byteOrder string) (bool, error) {
	if byteOrder != "little" && byteOrder != "big" {
		return false, t.Raise(ValueError, "byteorder must be either 'little' or 'big'")
	}
	return byteOrder == "little", nil
}

func invertBytes(b []byte) {
	for i := range b {
		b[i] = ^b[i]
	}
}

// intToBytes returns the number in that many bytes, in two's complement if signed.
//
//py:def int.to_bytes(length=1, byteorder='big', *, signed=False)
func intToBytes(t *Thread, self Value, length int, byteOrder string, signed bool) (*Bytes, error) {
	little, err := t.isLittleEndian(byteOrder)
	if err != nil {
		return nil, err
	}
	if length < 0 {
		return nil, t.Raise(ValueError, "length argument must be non-negative")
	}
	if err := t.Reserve(length, 1); err != nil {
		return nil, err
	}
	n, negative := bigOf(self, &t.bigScratch.x), IntSign(self) < 0
	if negative {
		if !signed {
			return nil, t.Raise(OverflowError, "can't convert negative int to unsigned")
		}
		n = t.bigScratch.result.Not(n)
	}
	if size := n.BitLen(); size > 8*length || signed && size > 0 && size == 8*length {
		return nil, t.Raise(OverflowError, "int too big to convert")
	}
	result, out := t.AllocBytes(length)
	if n.FillBytes(out); negative {
		invertBytes(out)
	}
	if little {
		slices.Reverse(out)
	}
	return result, nil
}

// intFromBytes returns the number that the bytes spell, in two's complement if signed.
//
//py:classdef int.from_bytes(bytes, byteorder='big', *, signed=False)
func intFromBytes(t *Thread, cls *Type, source Value, byteOrder string, signed bool) (Value, error) {
	little, err := t.isLittleEndian(byteOrder)
	if err != nil {
		return Value{}, err
	}
	b, ok := AsBytes(source)
	if !ok || source.Type() != BytesType {
		if b, err = t.ToBytes(source); err != nil {
			return Value{}, err
		}
	}
	var short [32]byte
	data := append(short[:0], b.s...)
	if little {
		slices.Reverse(data)
	}
	n := &t.bigScratch.result
	if signed && len(data) > 0 && data[0] >= 0x80 {
		invertBytes(data)
		n.Not(n.SetBytes(data))
	} else {
		n.SetBytes(data)
	}
	if cls == IntType {
		return t.takeInt(n), nil
	}
	return t.Call(cls.Value(), t.takeInt(n))
}

// intNew converts a number to an integer, rounding toward zero, or reads text in a base.
//
//py:def int.__new__(x=?, /, base=?)
func intNew(t *Thread, cls *Type, x, base Value) (v Value, err error) {
	switch {
	case cls == BoolType:
		err = t.Raise(TypeError, "int.__new__(bool) is not safe, use bool.__new__()")
	case x.IsNil() && base.IsNil():
		v = Int(0)
	case x.IsNil():
		err = t.Raise(TypeError, "int() missing string argument")
	case base.IsNil():
		v, err = t.NumberToInt(x)
	default:
		v, err = t.intInBase(x, base)
	}
	if err != nil || cls == IntType {
		return v, err
	}
	o := New[BigInt](t, cls)
	o.N = *bigOf(v, new(big.Int))
	return o.Value(), nil
}

func (t *Thread) intInBase(x, base Value) (Value, error) {
	b, err := t.IndexOr(base, nil)
	switch {
	case err != nil:
		return Value{}, err
	case b < 0 || b == 1 || b > 36:
		return Value{}, t.Raise(ValueError, "int() base must be >= 2 and <= 36, or 0")
	case !x.IsInstance(StrType) && !x.IsInstance(BytesType) && !x.IsInstance(ByteArrayType):
		return Value{}, t.Raise(TypeError, "int() can't convert non-string with explicit base")
	}
	return t.parseInt(x, b)
}

// boolNew returns True if the object is true, and False otherwise.
//
//py:def bool.__new__(object=False, /)
func boolNew(_ *Type, truth bool) bool { return truth }

//py:def bool.__repr__()
func boolRepr(self Value) string {
	if self == True {
		return "True"
	}
	return "False"
}

//py:def bool.__invert__()
func boolInvert(t *Thread, self Value) (Value, error) {
	return Int(^self.Int()), t.Warn(DeprecationWarning, 1, "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. "+
		"This returns the bitwise inversion of the underlying int object and is usually not what you expect from negating a bool. "+
		"Use the 'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion of the underlying int.")
}

func (t *Thread) boolBinary(op BinaryOp, a, b Value) (Value, error) {
	v, err := t.IntBinary(op, a, b)
	if b.IsBool() {
		return Bool(v.Int() != 0), err
	}
	return v, err
}
