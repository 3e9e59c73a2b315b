package decimalmod

// This file offers the operations of package decimal as methods of Context.

import (
	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
)

// doAbs returns the magnitude of a number.
//
//py:def Context.abs(x, /)
func (c *Context) doAbs(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Abs(x.Number))
}

// doPlus returns a number rounded to the context.
//
//py:def Context.plus(x, /)
func (c *Context) doPlus(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Plus(x.Number))
}

// doMinus returns a number negated.
//
//py:def Context.minus(x, /)
func (c *Context) doMinus(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Minus(x.Number))
}

// doExp returns e to the power of the number.
//
//py:def Context.exp(x, /)
func (c *Context) doExp(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Exp(x.Number))
}

// doLn returns the natural logarithm.
//
//py:def Context.ln(x, /)
func (c *Context) doLn(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Ln(x.Number))
}

// doLog10 returns the logarithm to base ten.
//
//py:def Context.log10(x, /)
func (c *Context) doLog10(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Log10(x.Number))
}

// doSqrt returns the square root.
//
//py:def Context.sqrt(x, /)
func (c *Context) doSqrt(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Sqrt(x.Number))
}

// doLogB returns the exponent of the first digit.
//
//py:def Context.logb(x, /)
func (c *Context) doLogB(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).LogB(x.Number))
}

// doNormalize returns the number rounded, and without trailing zeros.
//
//py:def Context.normalize(x, /)
func (c *Context) doNormalize(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Normalize(x.Number))
}

// doNextMinus returns the greatest number below this one.
//
//py:def Context.next_minus(x, /)
func (c *Context) doNextMinus(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).NextMinus(x.Number))
}

// doNextPlus returns the least number above this one.
//
//py:def Context.next_plus(x, /)
func (c *Context) doNextPlus(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).NextPlus(x.Number))
}

// doLogicalInvert returns a number of zeros and ones with each digit changed.
//
//py:def Context.logical_invert(x, /)
func (c *Context) doLogicalInvert(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).LogicalInvert(x.Number))
}

// doAdd returns x + y.
//
//py:def Context.add(x, y, /)
func (c *Context) doAdd(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Add(x.Number, y.Number))
}

// doSubtract returns x - y.
//
//py:def Context.subtract(x, y, /)
func (c *Context) doSubtract(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Subtract(x.Number, y.Number))
}

// doMultiply returns x * y.
//
//py:def Context.multiply(x, y, /)
func (c *Context) doMultiply(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Multiply(x.Number, y.Number))
}

// doDivide returns x / y.
//
//py:def Context.divide(x, y, /)
func (c *Context) doDivide(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Divide(x.Number, y.Number))
}

// doDivideInt returns x // y.
//
//py:def Context.divide_int(x, y, /)
func (c *Context) doDivideInt(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).DivideInt(x.Number, y.Number))
}

// doRemainder returns x % y.
//
//py:def Context.remainder(x, y, /)
func (c *Context) doRemainder(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Remainder(x.Number, y.Number))
}

// doQuantize returns x rounded to the exponent of y.
//
//py:def Context.quantize(x, y, /)
func (c *Context) doQuantize(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Quantize(x.Number, y.Number))
}

// doRemainderNear returns the first number less the nearest multiple of the second.
//
//py:def Context.remainder_near(x, y, /)
func (c *Context) doRemainderNear(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).RemainderNear(x.Number, y.Number))
}

// doCompare returns -1, 0 or 1 by the order of two numbers, or a NaN.
//
//py:def Context.compare(x, y, /)
func (c *Context) doCompare(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Compare(x.Number, y.Number))
}

// doCompareSignal returns what compare does, but signals for any NaN.
//
//py:def Context.compare_signal(x, y, /)
func (c *Context) doCompareSignal(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).CompareSignal(x.Number, y.Number))
}

// doCompareTotal returns -1, 0 or 1 by an order of numbers as they are written.
//
//py:def Context.compare_total(x, y, /)
func (c *Context) doCompareTotal(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).CompareTotal(x.Number, y.Number))
}

// doCompareTotalMag returns what compare_total does, ignoring signs.
//
//py:def Context.compare_total_mag(x, y, /)
func (c *Context) doCompareTotalMag(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).CompareTotalMag(x.Number, y.Number))
}

// doMax returns the greater of two numbers.
//
//py:def Context.max(x, y, /)
func (c *Context) doMax(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Max(x.Number, y.Number))
}

// doMin returns the lesser of two numbers.
//
//py:def Context.min(x, y, /)
func (c *Context) doMin(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Min(x.Number, y.Number))
}

// doMaxMag returns the number of greater magnitude.
//
//py:def Context.max_mag(x, y, /)
func (c *Context) doMaxMag(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).MaxMag(x.Number, y.Number))
}

// doMinMag returns the number of lesser magnitude.
//
//py:def Context.min_mag(x, y, /)
func (c *Context) doMinMag(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).MinMag(x.Number, y.Number))
}

// doNextToward returns the first number's neighbour on the side of the second.
//
//py:def Context.next_toward(x, y, /)
func (c *Context) doNextToward(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).NextToward(x.Number, y.Number))
}

// doCopySign returns the first number with the sign of the second.
//
//py:def Context.copy_sign(x, y, /)
func (c *Context) doCopySign(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).CopySign(x.Number, y.Number))
}

// doScaleB returns the first number times ten to the power of the second.
//
//py:def Context.scaleb(x, y, /)
func (c *Context) doScaleB(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).ScaleB(x.Number, y.Number))
}

// doShift returns the first number's digits moved left by the second.
//
//py:def Context.shift(x, y, /)
func (c *Context) doShift(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Shift(x.Number, y.Number))
}

// doRotate returns the first number's digits rotated left by the second.
//
//py:def Context.rotate(x, y, /)
func (c *Context) doRotate(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).Rotate(x.Number, y.Number))
}

// doLogicalAnd returns a 1 where both numbers have one.
//
//py:def Context.logical_and(x, y, /)
func (c *Context) doLogicalAnd(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).LogicalAnd(x.Number, y.Number))
}

// doLogicalOr returns a 1 where either number has one.
//
//py:def Context.logical_or(x, y, /)
func (c *Context) doLogicalOr(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).LogicalOr(x.Number, y.Number))
}

// doLogicalXor returns a 1 where the numbers differ.
//
//py:def Context.logical_xor(x, y, /)
func (c *Context) doLogicalXor(t *object.Thread, x, y argument) (object.Value, error) {
	return c.result(t, c.begin(t).LogicalXor(x.Number, y.Number))
}

// isFinite tells whether a number is neither an infinity nor a NaN.
//
//py:def Context.is_finite(x, /)
func (*Context) isFinite(x argument) bool { return x.Kind == decimal.Finite }

// isInfinite tells whether a number is an infinity.
//
//py:def Context.is_infinite(x, /)
func (*Context) isInfinite(x argument) bool { return x.Kind == decimal.Infinite }

// isNaN tells whether a number is a NaN of either kind.
//
//py:def Context.is_nan(x, /)
func (*Context) isNaN(x argument) bool { return x.IsNaN() }

// isQuiet tells whether a number is a quiet NaN.
//
//py:def Context.is_qnan(x, /)
func (*Context) isQuiet(x argument) bool { return x.Kind == decimal.NaN }

// isSignaling tells whether a number is a signalling NaN.
//
//py:def Context.is_snan(x, /)
func (*Context) isSignaling(x argument) bool { return x.Kind == decimal.SignalingNaN }

// isSigned tells whether a number is negative, or has a minus sign all the same.
//
//py:def Context.is_signed(x, /)
func (*Context) isSigned(x argument) bool { return x.Negative }

// isZero tells whether a number is zero.
//
//py:def Context.is_zero(x, /)
func (*Context) isZero(x argument) bool { return x.IsZero() }

// class names the kind of a number, as '+Normal' or 'sNaN'.
//
//py:def Context.number_class(x, /)
func (c *Context) class(t *object.Thread, x argument) string { return c.begin(t).Class(x.Number) }

// isNormal tells whether a number is finite, and neither zero nor subnormal.
//
//py:def Context.is_normal(x, /)
func (c *Context) isNormal(t *object.Thread, x argument) bool { return c.class(t, x)[1:] == "Normal" }

// isSubnormal tells whether a number is too small for the full precision, and not zero.
//
//py:def Context.is_subnormal(x, /)
func (c *Context) isSubnormal(t *object.Thread, x argument) bool {
	return c.class(t, x)[1:] == "Subnormal"
}

// copyAbs returns a number without its sign, unrounded.
//
//py:def Context.copy_abs(x, /)
func (*Context) copyAbs(t *object.Thread, x argument) *Decimal {
	return newDecimal(t, DecimalType, x.WithSign(false))
}

// copyNegate returns a number with the other sign, unrounded.
//
//py:def Context.copy_negate(x, /)
func (*Context) copyNegate(t *object.Thread, x argument) *Decimal {
	return newDecimal(t, DecimalType, x.WithSign(!x.Negative))
}

// toIntegral rounds to a whole number, without signalling that.
//
//py:def Context.to_integral(x, /)
//py:def Context.to_integral_value(x, /)
func (c *Context) toIntegral(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).ToIntegral(x.Number))
}

// toIntegralExact rounds to a whole number.
//
//py:def Context.to_integral_exact(x, /)
func (c *Context) toIntegralExact(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).ToIntegralExact(x.Number))
}

// apply rounds a number, and keeps the sign of a zero.
//
//py:def Context._apply(x, /)
func (c *Context) apply(t *object.Thread, x argument) (object.Value, error) {
	return c.result(t, c.begin(t).Round(x.Number))
}

// copyDecimal returns a number as it is.
//
//py:def Context.copy_decimal(x, /)
func (*Context) copyDecimal(t *object.Thread, x argument) *Decimal {
	return newDecimal(t, DecimalType, x.Number)
}

// canonical returns a Decimal as it is.
//
//py:def Context.canonical(x, /)
func (*Context) canonical(x *Decimal) *Decimal { return x }

// isCanonical returns True.
//
//py:def Context.is_canonical(x, /)
func (*Context) isCanonical(*Decimal) bool { return true }

// sameQuantum tells whether two numbers have one exponent.
//
//py:def Context.same_quantum(x, y, /)
func (*Context) sameQuantum(x, y argument) bool { return decimal.SameQuantum(x.Number, y.Number) }

// divMod returns x // y and x % y.
//
//py:def Context.divmod(x, y, /)
func (c *Context) divMod(t *object.Thread, x, y argument) (object.Value, error) {
	q := c.begin(t).DivideInt(x.Number, y.Number)
	r, err := c.result(t, c.Remainder(x.Number, y.Number))
	return t.NewPair(newDecimal(t, DecimalType, q).Value(), r), err
}

// fma returns x*y + z, rounded once.
//
//py:def Context.fma(x, y, z, /)
func (c *Context) fma(t *object.Thread, x, y, z argument) (object.Value, error) {
	return c.result(t, c.begin(t).FMA(x.Number, y.Number, z.Number))
}

// power returns a**b, or exactly a**b % modulo.
//
//py:def Context.power(a, b, modulo=None)
func (c *Context) power(t *object.Thread, x, y argument, modulus object.Value) (object.Value, error) {
	if modulus.IsNone() {
		return c.result(t, c.begin(t).Power(x.Number, y.Number))
	}
	var z argument
	if err := z.FromPython(t, modulus); err != nil {
		return modulus, err
	}
	return c.result(t, c.begin(t).PowerMod(x.Number, y.Number, z.Number))
}
