package decimalmod

// This file offers the operations of package decimal as methods of Decimal.

import (
	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
)

// chosen is the optional context of a method.
type chosen struct{ *Context }

// FromPython accepts a Context, or None for the current one.
func (c *chosen) FromPython(t *object.Thread, v object.Value) (err error) {
	c.Context, err = contextOr(t, v)
	return err
}

// doExp returns e to the power of the number.
//
//py:def Decimal.exp(context=None)
func (d *Decimal) doExp(t *object.Thread, c chosen) (object.Value, error) {
	return c.doExp(t, argument{d.Number})
}

// doLn returns the natural logarithm.
//
//py:def Decimal.ln(context=None)
func (d *Decimal) doLn(t *object.Thread, c chosen) (object.Value, error) {
	return c.doLn(t, argument{d.Number})
}

// doLog10 returns the logarithm to base ten.
//
//py:def Decimal.log10(context=None)
func (d *Decimal) doLog10(t *object.Thread, c chosen) (object.Value, error) {
	return c.doLog10(t, argument{d.Number})
}

// doSqrt returns the square root.
//
//py:def Decimal.sqrt(context=None)
func (d *Decimal) doSqrt(t *object.Thread, c chosen) (object.Value, error) {
	return c.doSqrt(t, argument{d.Number})
}

// doLogB returns the exponent of the first digit.
//
//py:def Decimal.logb(context=None)
func (d *Decimal) doLogB(t *object.Thread, c chosen) (object.Value, error) {
	return c.doLogB(t, argument{d.Number})
}

// doNormalize returns the number rounded, and without trailing zeros.
//
//py:def Decimal.normalize(context=None)
func (d *Decimal) doNormalize(t *object.Thread, c chosen) (object.Value, error) {
	return c.doNormalize(t, argument{d.Number})
}

// doNextMinus returns the greatest number below this one.
//
//py:def Decimal.next_minus(context=None)
func (d *Decimal) doNextMinus(t *object.Thread, c chosen) (object.Value, error) {
	return c.doNextMinus(t, argument{d.Number})
}

// doNextPlus returns the least number above this one.
//
//py:def Decimal.next_plus(context=None)
func (d *Decimal) doNextPlus(t *object.Thread, c chosen) (object.Value, error) {
	return c.doNextPlus(t, argument{d.Number})
}

// doLogicalInvert returns a number of zeros and ones with each digit changed.
//
//py:def Decimal.logical_invert(context=None)
func (d *Decimal) doLogicalInvert(t *object.Thread, c chosen) (object.Value, error) {
	return c.doLogicalInvert(t, argument{d.Number})
}

// doRemainderNear returns the first number less the nearest multiple of the second.
//
//py:def Decimal.remainder_near(other, context=None)
func (d *Decimal) doRemainderNear(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doRemainderNear(t, argument{d.Number}, y)
}

// doCompare returns -1, 0 or 1 by the order of two numbers, or a NaN.
//
//py:def Decimal.compare(other, context=None)
func (d *Decimal) doCompare(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doCompare(t, argument{d.Number}, y)
}

// doCompareSignal returns what compare does, but signals for any NaN.
//
//py:def Decimal.compare_signal(other, context=None)
func (d *Decimal) doCompareSignal(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doCompareSignal(t, argument{d.Number}, y)
}

// doCompareTotal returns -1, 0 or 1 by an order of numbers as they are written.
//
//py:def Decimal.compare_total(other, context=None)
func (d *Decimal) doCompareTotal(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doCompareTotal(t, argument{d.Number}, y)
}

// doCompareTotalMag returns what compare_total does, ignoring signs.
//
//py:def Decimal.compare_total_mag(other, context=None)
func (d *Decimal) doCompareTotalMag(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doCompareTotalMag(t, argument{d.Number}, y)
}

// doMax returns the greater of two numbers.
//
//py:def Decimal.max(other, context=None)
func (d *Decimal) doMax(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doMax(t, argument{d.Number}, y)
}

// doMin returns the lesser of two numbers.
//
//py:def Decimal.min(other, context=None)
func (d *Decimal) doMin(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doMin(t, argument{d.Number}, y)
}

// doMaxMag returns the number of greater magnitude.
//
//py:def Decimal.max_mag(other, context=None)
func (d *Decimal) doMaxMag(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doMaxMag(t, argument{d.Number}, y)
}

// doMinMag returns the number of lesser magnitude.
//
//py:def Decimal.min_mag(other, context=None)
func (d *Decimal) doMinMag(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doMinMag(t, argument{d.Number}, y)
}

// doNextToward returns the first number's neighbour on the side of the second.
//
//py:def Decimal.next_toward(other, context=None)
func (d *Decimal) doNextToward(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doNextToward(t, argument{d.Number}, y)
}

// doCopySign returns the first number with the sign of the second.
//
//py:def Decimal.copy_sign(other, context=None)
func (d *Decimal) doCopySign(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doCopySign(t, argument{d.Number}, y)
}

// doScaleB returns the first number times ten to the power of the second.
//
//py:def Decimal.scaleb(other, context=None)
func (d *Decimal) doScaleB(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doScaleB(t, argument{d.Number}, y)
}

// doShift returns the first number's digits moved left by the second.
//
//py:def Decimal.shift(other, context=None)
func (d *Decimal) doShift(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doShift(t, argument{d.Number}, y)
}

// doRotate returns the first number's digits rotated left by the second.
//
//py:def Decimal.rotate(other, context=None)
func (d *Decimal) doRotate(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doRotate(t, argument{d.Number}, y)
}

// doLogicalAnd returns a 1 where both numbers have one.
//
//py:def Decimal.logical_and(other, context=None)
func (d *Decimal) doLogicalAnd(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doLogicalAnd(t, argument{d.Number}, y)
}

// doLogicalOr returns a 1 where either number has one.
//
//py:def Decimal.logical_or(other, context=None)
func (d *Decimal) doLogicalOr(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doLogicalOr(t, argument{d.Number}, y)
}

// doLogicalXor returns a 1 where the numbers differ.
//
//py:def Decimal.logical_xor(other, context=None)
func (d *Decimal) doLogicalXor(t *object.Thread, y argument, c chosen) (object.Value, error) {
	return c.doLogicalXor(t, argument{d.Number}, y)
}

// isFinite tells whether the number is neither an infinity nor a NaN.
//
//py:def Decimal.is_finite()
func (d *Decimal) isFinite() bool { return d.Kind == decimal.Finite }

// isInfinite tells whether the number is an infinity.
//
//py:def Decimal.is_infinite()
func (d *Decimal) isInfinite() bool { return d.Kind == decimal.Infinite }

// isNaN tells whether the number is a NaN of either kind.
//
//py:def Decimal.is_nan()
func (d *Decimal) isNaN() bool { return d.IsNaN() }

// isQuiet tells whether the number is a quiet NaN.
//
//py:def Decimal.is_qnan()
func (d *Decimal) isQuiet() bool { return d.Kind == decimal.NaN }

// isSignaling tells whether the number is a signalling NaN.
//
//py:def Decimal.is_snan()
func (d *Decimal) isSignaling() bool { return d.Kind == decimal.SignalingNaN }

// isSigned tells whether the number is negative, or has a minus sign all the same.
//
//py:def Decimal.is_signed()
func (d *Decimal) isSigned() bool { return d.Negative }

// isZero tells whether the number is zero.
//
//py:def Decimal.is_zero()
func (d *Decimal) isZero() bool { return d.IsZero() }

// class names the kind of a number, as '+Normal' or 'sNaN'.
//
//py:def Decimal.number_class(context=None)
func (d *Decimal) class(t *object.Thread, c chosen) string { return c.class(t, argument{d.Number}) }

// isNormal tells whether a number is finite, and neither zero nor subnormal.
//
//py:def Decimal.is_normal(context=None)
func (d *Decimal) isNormal(t *object.Thread, c chosen) bool { return c.isNormal(t, argument{d.Number}) }

// isSubnormal tells whether a number is too small for the full precision, and not zero.
//
//py:def Decimal.is_subnormal(context=None)
func (d *Decimal) isSubnormal(t *object.Thread, c chosen) bool {
	return c.isSubnormal(t, argument{d.Number})
}

// copyAbs returns the number without its sign, unrounded.
//
//py:def Decimal.copy_abs()
func (d *Decimal) copyAbs(t *object.Thread) *Decimal {
	return newDecimal(t, DecimalType, d.WithSign(false))
}

// copyNegate returns the number with the other sign, unrounded.
//
//py:def Decimal.copy_negate()
func (d *Decimal) copyNegate(t *object.Thread) *Decimal {
	return newDecimal(t, DecimalType, d.WithSign(!d.Negative))
}

// toIntegral rounds to a whole number, without signalling that.
//
//py:def Decimal.to_integral(rounding=None, context=None)
//py:def Decimal.to_integral_value(rounding=None, context=None)
func (d *Decimal) toIntegral(t *object.Thread, rounding object.Value, c chosen) (object.Value, error) {
	return c.rounded(t, rounding, func(c *decimal.Context) decimal.Number { return c.ToIntegral(d.Number) })
}

// toIntegralExact rounds to a whole number.
//
//py:def Decimal.to_integral_exact(rounding=None, context=None)
func (d *Decimal) toIntegralExact(t *object.Thread, rounding object.Value, c chosen) (object.Value, error) {
	return c.rounded(t, rounding, func(c *decimal.Context) decimal.Number { return c.ToIntegralExact(d.Number) })
}

// rounded runs an operation with a rounding that, unless it is None, overrides the context's.
func (c *Context) rounded(t *object.Thread, rounding object.Value, op func(*decimal.Context) decimal.Number) (object.Value, error) {
	usual := c.Rounding
	if !rounding.IsNone() {
		if err := readRounding(t, &c.Rounding, rounding); err != nil {
			return rounding, err
		}
	}
	x := op(c.begin(t))
	c.Rounding = usual
	return c.result(t, x)
}

// quantize returns the number rounded to the exponent of another.
//
//py:def Decimal.quantize(exp, rounding=None, context=None)
func (d *Decimal) quantize(t *object.Thread, y argument, rounding object.Value, c chosen) (object.Value, error) {
	usual := c.Rounding
	if !rounding.IsNone() {
		if err := readRounding(t, &c.Rounding, rounding); err != nil {
			return rounding, err
		}
	}
	var r decimal.Number
	c.begin(t).SetQuantized(&r, &d.Number, &y.Number)
	c.Rounding = usual
	if err := c.end(t); err != nil {
		return rounding, err
	}
	return copyDecimal(t, DecimalType, &r).Value(), nil
}

// isCanonical returns True.
//
//py:def Decimal.is_canonical()
func (*Decimal) isCanonical() bool { return true }

// sameQuantum tells whether two numbers have one exponent.
//
//py:def Decimal.same_quantum(other, context=None)
func (d *Decimal) sameQuantum(y argument, _ chosen) bool {
	return decimal.SameQuantum(d.Number, y.Number)
}

// fma returns self*other + third, rounded once.
//
//py:def Decimal.fma(other, third, context=None)
func (d *Decimal) fma(t *object.Thread, y, z argument, c chosen) (object.Value, error) {
	return c.fma(t, argument{d.Number}, y, z)
}
