package object

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/numfmt"
)

// floatOf reads an instance of float.
func floatOf(v Value) float64 {
	f, _ := AsFloat(v)
	return f
}

// floatOperand reads a float or an int. ok is false for anything else, and on an error.
func (t *Thread) floatOperand(v Value) (f float64, ok bool, err error) {
	if f, ok = AsFloat(v); ok || v.Shape().Kind != KindInt {
		return f, ok, nil
	}
	f, err = intToFloat(t, v)
	return f, err == nil, err
}

func (t *Thread) floatOperands(a, b Value) (x, y float64, ok bool, err error) {
	if a.IsFloat() && b.IsFloat() {
		return a.Float(), b.Float(), true, nil
	}
	if x, ok, err = t.floatOperand(a); ok {
		y, ok, err = t.floatOperand(b)
	}
	return x, y, ok, err
}

func (t *Thread) floatBinary(op BinaryOp, a, b Value) (Value, error) {
	x, y, ok, err := t.floatOperands(a, b)
	switch {
	case !ok:
		return declined(err)
	case op == Add:
		return t.NewFloat(x + y), nil
	case op == Sub:
		return t.NewFloat(x - y), nil
	case op == Mul:
		return t.NewFloat(x * y), nil
	case y == 0:
		return Value{}, t.Raise(ZeroDivisionError, "float %s", [...]string{
			TrueDiv: "division by zero", FloorDiv: "floor division by zero", Mod: "modulo by zero", DivMod: "divmod()",
		}[op])
	case op == TrueDiv:
		return t.NewFloat(x / y), nil
	case op == Mod:
		return t.NewFloat(arith.FloatMod(x, y)), nil
	}
	quotient, remainder := arith.FloatDivMod(x, y)
	if op == FloorDiv {
		return t.NewFloat(quotient), nil
	}
	return t.NewPair(t.NewFloat(quotient), t.NewFloat(remainder)), nil
}

// declined is an operator's answer when it could not read an operand.
func declined(err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	return NotImplemented, nil
}

func (t *Thread) floatPower(a, b, mod Value) (Value, error) {
	if !mod.IsNone() {
		return Value{}, t.Raise(TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
	}
	x, y, ok, err := t.floatOperands(a, b)
	if !ok {
		return declined(err)
	}
	if arith.PowIsComplex(x, y) {
		return t.complexPower(a, b, None)
	}
	f, err := arith.FloatPow(x, y)
	return t.NewFloat(f), t.RaiseArith(err)
}

// floatCompare compares a float with a float or, exactly, with an int.
func (t *Thread) floatCompare(op CompareOp, a, b Value) Value {
	x := floatOf(a)
	if y, ok := AsFloat(b); ok {
		return Bool(Ordered(op, x, y))
	}
	switch small, large, ok := AsInteger(b); {
	case !ok:
		return NotImplemented
	case x-x != 0 || large == nil && arith.IsExactFloat(small):
		return Bool(Ordered(op, x, float64(small)))
	}
	return Bool(Ordered(op, 0, arith.CompareBigFloat(bigOf(b, &t.bigScratch.y), x)))
}

// floatNew converts a number or text to a floating-point number.
//
//py:def float.__new__(*args, **kwargs)
func floatNew(t *Thread, cls *Type, args []Value, kw Kwargs) (Value, error) {
	v, err := Float(0), t.CheckPositional(cls, FloatType, args, kw, 0, 1)
	if err == nil && len(args) == 1 {
		v, err = t.NumberToFloat(args[0])
	}
	if err != nil || cls == FloatType {
		return v, err
	}
	o := New[BoxedFloat](t, cls)
	o.F = floatOf(v)
	return o.Value(), nil
}

// exactFloat returns the number as an exact float.
//
//py:def float.__float__()
//py:def float.__pos__()
//py:def float.conjugate()
//py:get float.real
func exactFloat(t *Thread, self Value) Value {
	if self.Type() == FloatType {
		return self
	}
	return t.NewFloat(floatOf(self))
}

//py:get float.imag
func floatImag(Value) float64 { return 0 }

//py:def float.__neg__()
func floatNeg(t *Thread, self Value) Value { return t.NewFloat(-floatOf(self)) }

//py:def float.__abs__()
func floatAbs(t *Thread, self Value) Value { return t.NewFloat(math.Abs(floatOf(self))) }

//py:def float.__bool__()
func floatBool(self Value) bool { return floatOf(self) != 0 }

//py:def float.__repr__()
func floatRepr(t *Thread, self Value) *Str {
	var buffer [32]byte
	return t.CopyStr(numfmt.AppendRepr(buffer[:0], floatOf(self)))
}

// hashOfPart hashes a float that belongs to owner, whose identity a NaN takes.
func hashOfPart(owner Value, f float64) int64 {
	if f != f {
		return IdentityHash(owner)
	}
	return arith.HashFloat(f)
}

//py:def float.__hash__()
func floatHash(self Value) int64 { return hashOfPart(self, floatOf(self)) }

// floatTrunc returns the integer that is next toward zero.
//
//py:def float.__int__()
//py:def float.__trunc__()
func floatTrunc(t *Thread, self Value) (Value, error) { return t.FloatToInt(floatOf(self)) }

// floatFloor returns the largest integer that is not greater.
//
//py:def float.__floor__()
func floatFloor(t *Thread, self Value) (Value, error) { return t.FloatToInt(math.Floor(floatOf(self))) }

// floatCeil returns the smallest integer that is not less.
//
//py:def float.__ceil__()
func floatCeil(t *Thread, self Value) (Value, error) { return t.FloatToInt(math.Ceil(floatOf(self))) }

// floatRound rounds half to even: to an int, or to a float with that many decimals.
//
//py:def float.__round__(ndigits=None, /)
func floatRound(t *Thread, self, ndigits Value) (Value, error) {
	if ndigits.IsNone() {
		return t.FloatToInt(math.RoundToEven(floatOf(self)))
	}
	digits, err := t.IndexOr(ndigits, nil)
	if err != nil {
		return Value{}, err
	}
	f, err := arith.RoundFloat(floatOf(self), digits)
	return t.NewFloat(f), t.RaiseArith(err)
}

// floatIsInteger reports whether the number is finite and has no fraction.
//
//py:def float.is_integer()
func floatIsInteger(self Value) bool {
	f := floatOf(self)
	return f-math.Floor(f) == 0
}

// floatRatio returns the numerator and the positive denominator of the exact value, in lowest terms.
// >>> (-0.75).as_integer_ratio()
// (-3, 4)
//
//py:def float.as_integer_ratio()
func floatRatio(t *Thread, self Value) (*Tuple, error) {
	f := floatOf(self)
	if f != f {
		return nil, t.Raise(ValueError, "cannot convert NaN to integer ratio")
	}
	if math.IsInf(f, 0) {
		return nil, t.Raise(OverflowError, "cannot convert Infinity to integer ratio")
	}
	if f == math.Floor(f) {
		whole, err := t.FloatToInt(f)
		return t.NewTuple(whole, Int(1)), err
	}
	fraction, exponent := math.Frexp(f)
	numerator := int64(fraction * (1 << 53))
	twos := bits.TrailingZeros64(uint64(numerator))
	return t.NewTuple(Int(numerator>>twos), t.takeInt(t.bigScratch.result.Lsh(big.NewInt(1), uint(53-exponent-twos)))), nil
}

// floatHex returns the exact value in hexadecimal.
// >>> (1.5).hex()
// '0x1.8000000000000p+0'
//
//py:def float.hex()
func floatHex(self Value) string { return numfmt.Hex(floatOf(self)) }

// floatFromHex reads a float that is written in hexadecimal.
// >>> float.fromhex('0x1.8p3')
// 12.0
//
//py:classdef float.fromhex(string, /)
func floatFromHex(t *Thread, cls *Type, text string) (Value, error) {
	switch f, err := numfmt.ParseHex(text); {
	case err == numfmt.ErrSyntax:
		return Value{}, t.Raise(ValueError, "invalid hexadecimal floating-point string")
	case err != nil:
		return Value{}, t.Raise(OverflowError, "hexadecimal value too large to represent as a float")
	case cls == FloatType:
		return t.NewFloat(f), nil
	default:
		return t.Call(cls.Value(), t.NewFloat(f))
	}
}

//py:def float.__getnewargs__()
func floatNewArgs(t *Thread, self Value) *Tuple { return t.NewTuple(exactFloat(t, self)) }

// floatGetFormat tells how the machine stores a 'float' or a 'double'.
//
//py:classdef float.__getformat__(typestr, /)
func floatGetFormat(t *Thread, _ *Type, name string) (string, error) {
	if name != "double" && name != "float" {
		return "", t.Raise(ValueError, "__getformat__() argument 1 must be 'double' or 'float'")
	}
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return "IEEE, little-endian", nil
	}
	return "IEEE, big-endian", nil
}
