// Package mathmod is module math. It converts arguments and turns NaNs and
// infinities into exceptions; most of the numerical work is in libm and arith.
package mathmod

import (
	"math"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/libm"
	"github.com/pitu/pitu/internal/object"
)

// initModule fills the mathematical functions of real numbers.
//
//py:module Module math
func initModule(t *object.Thread, m *object.Module) error {
	m.Set(t, "pi", object.Float(math.Pi))
	m.Set(t, "e", object.Float(math.E))
	m.Set(t, "tau", object.Float(2*math.Pi))
	m.Set(t, "inf", object.Float(math.Inf(1)))
	m.Set(t, "nan", t.NewFloat(arith.NaN()))
	return nil
}

func domainError(t *object.Thread) error { return t.Raise(object.ValueError, "math domain error") }

func rangeError(t *object.Thread) error { return t.Raise(object.OverflowError, "math range error") }

func isFinite(x float64) bool { return x-x == 0 }

var (
	nameFloor = object.Name("__floor__")
	nameCeil  = object.Name("__ceil__")
	nameTrunc = object.Name("__trunc__")
)

// toIntegral rounds by x's own method of that name, or as a float if it has none.
func toIntegral(t *object.Thread, x object.Value, name *object.Str, round func(float64) float64) (object.Value, error) {
	if x.IsFloat() {
		return t.FloatToInt(round(x.Float()))
	}
	if method := t.Lookup(x.Type(), name); !method.IsNil() {
		return t.CallUnbound(method, x)
	}
	if name == nameTrunc {
		return object.Value{}, t.Raise(object.TypeError, "type %s doesn't define __trunc__ method", x.TypeName())
	}
	f, err := t.ToFloat(x)
	if err != nil {
		return object.Value{}, err
	}
	return t.FloatToInt(round(f))
}

// floor returns the largest integer that is not greater than x.
//
//py:def floor(x, /)
func floor(t *object.Thread, x object.Value) (object.Value, error) {
	return toIntegral(t, x, nameFloor, math.Floor)
}

// ceil returns the smallest integer that is not less than x.
//
//py:def ceil(x, /)
func ceil(t *object.Thread, x object.Value) (object.Value, error) {
	return toIntegral(t, x, nameCeil, math.Ceil)
}

// trunc returns the integer next to x toward zero.
//
//py:def trunc(x, /)
func trunc(t *object.Thread, x object.Value) (object.Value, error) {
	return toIntegral(t, x, nameTrunc, math.Trunc)
}

// logarithm applies log to a real number, or to an int that is too large for a float.
func logarithm(t *object.Thread, v object.Value, log func(float64) float64) (float64, error) {
	if _, large, _ := object.AsInteger(v); large != nil {
		fraction, exponent := arith.Frexp(large)
		if x := math.Ldexp(fraction, exponent); isFinite(x) || x < 0 {
			return checked(t, x, log(x))
		}
		if fraction == 1 {
			fraction, exponent = 0.5, exponent+1
		}
		return log(fraction) + float64(log(2)*float64(exponent)), nil
	}
	x, err := t.ToFloat(v)
	if err != nil {
		return 0, err
	}
	return checked(t, x, log(x))
}

// log returns the logarithm of x in a base, which is e unless given.
//
//py:def log(x, base=?, /)
func log(t *object.Thread, x, base object.Value) (float64, error) {
	result, err := logarithm(t, x, libm.Log)
	if err != nil || base.IsNil() {
		return result, err
	}
	unit, err := logarithm(t, base, libm.Log)
	if err == nil && unit == 0 {
		err = t.Raise(object.ZeroDivisionError, "float division by zero")
	}
	return result / unit, err
}

// log2 returns the logarithm of x in base 2.
//
//py:def log2(x, /)
func log2(t *object.Thread, x object.Value) (float64, error) { return logarithm(t, x, libm.Log2) }

// log10 returns the logarithm of x in base 10.
//
//py:def log10(x, /)
func log10(t *object.Thread, x object.Value) (float64, error) { return logarithm(t, x, libm.Log10) }

// pow returns x to the power y, as a float.
//
//py:def pow(x, y, /)
func pow(t *object.Thread, x, y float64) (float64, error) {
	switch result := libm.Pow(x, y); {
	case isFinite(result) || !isFinite(x) || !isFinite(y):
		return result, nil
	case result != result || x == 0:
		return 0, domainError(t)
	}
	return 0, rangeError(t)
}

// atan2 returns the direction of the point (x, y) in radians, from -pi to pi.
//
//py:def atan2(y, x, /)
func atan2(y, x float64) float64 { return libm.Atan2(y, x) }

// degrees converts an angle from radians.
//
//py:def degrees(x, /)
func degrees(x float64) float64 { return x * (180 / math.Pi) }

// radians converts an angle from degrees.
//
//py:def radians(x, /)
func radians(x float64) float64 { return x * (math.Pi / 180) }

// fabs returns the absolute value of x, as a float.
//
//py:def fabs(x, /)
func fabs(x float64) float64 { return math.Abs(x) }

// copysign returns the size of x with the sign of y.
//
//py:def copysign(x, y, /)
func copysign(x, y float64) float64 { return math.Copysign(x, y) }

func checkedRemainder(t *object.Thread, x, y, result float64) (float64, error) {
	if result != result && x == x && y == y {
		return 0, domainError(t)
	}
	return result, nil
}

// fmod returns the remainder of x/y that has the sign of x.
//
//py:def fmod(x, y, /)
func fmod(t *object.Thread, x, y float64) (float64, error) {
	return checkedRemainder(t, x, y, arith.Fmod(x, y))
}

// remainder returns x minus the multiple of y that is nearest to it; of two, the even one.
//
//py:def remainder(x, y, /)
func remainder(t *object.Thread, x, y float64) (float64, error) {
	return checkedRemainder(t, x, y, math.Remainder(x, y))
}

// fma returns x*y + z, rounded only once.
//
//py:def fma(x, y, z, /)
func fma(t *object.Thread, x, y, z float64) (float64, error) {
	result := math.FMA(x, y, z)
	switch {
	case result != result && x == x && y == y && z == z:
		return 0, t.Raise(object.ValueError, "invalid operation in fma")
	case !isFinite(result) && isFinite(x) && isFinite(y) && isFinite(z):
		return 0, t.Raise(object.OverflowError, "overflow in fma")
	}
	return result, nil
}

// frexp returns (m, e) such that x is m * 2**e, where abs(m) is 0 or from 0.5 to below 1.
//
//py:def frexp(x, /)
func frexp(t *object.Thread, x float64) object.Value {
	fraction, exponent := math.Frexp(x)
	return t.NewPair(object.Float(fraction), object.Int(exponent))
}

// ldexp returns x * 2**i.
//
//py:def ldexp(x, i, /)
func ldexp(t *object.Thread, x float64, i object.Value) (float64, error) {
	if !i.IsInstance(object.IntType) {
		return 0, t.Raise(object.TypeError, "Expected an int as second argument to ldexp.")
	}
	exponent, _ := t.IndexOr(i, nil)
	return checkedGrowth(t, x, math.Ldexp(x, min(max(exponent, -10000), 10000)))
}

// modf returns the fraction and the whole part of x, both as floats with its sign.
//
//py:def modf(x, /)
func modf(t *object.Thread, x float64) object.Value {
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return t.NewPair(object.Float(fraction), object.Float(whole))
}

// isfinite reports whether x is neither infinite nor a NaN.
//
//py:def isfinite(x, /)
func isfinite(x float64) bool { return isFinite(x) }

// isinf reports whether x is an infinity of either sign.
//
//py:def isinf(x, /)
func isinf(x float64) bool { return math.IsInf(x, 0) }

// isnan reports whether x is a NaN.
//
//py:def isnan(x, /)
func isnan(x float64) bool { return x != x }

// isclose reports whether a and b are within either tolerance of each other.
//
//py:def isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)
func isclose(t *object.Thread, a, b, relTol, absTol float64) (bool, error) {
	near, err := arith.IsClose(complex(a, 0), complex(b, 0), relTol, absTol)
	return near, t.RaiseArith(err)
}

// ordinal numbers the floats in order, with both zeros at 1<<63.
func ordinal(x float64) uint64 {
	if x < 0 {
		return 1<<63 - math.Float64bits(-x)
	}
	return 1<<63 | math.Float64bits(x)
}

// nextafter returns the float that lies one step, or that many, from x toward y.
//
//py:def nextafter(x, y, /, *, steps=None)
func nextafter(t *object.Thread, x, y float64, steps object.Value) (float64, error) {
	count := uint64(1)
	if !steps.IsNone() {
		n, err := t.ToBig(steps)
		if err != nil {
			return 0, err
		}
		if n.Sign() < 0 {
			return 0, t.Raise(object.ValueError, "steps must be a non-negative integer")
		}
		if count = math.MaxUint64; n.IsUint64() {
			count = n.Uint64()
		}
	}
	from, to := ordinal(x), ordinal(y)
	switch {
	case count == 0 || x != x:
		return x, nil
	case y != y || count > max(from, to)-min(from, to):
		return y, nil
	case to < from:
		count = -count
	}
	at := int64(from + count - 1<<63)
	if at == 0 {
		return math.Copysign(0, x), nil
	}
	return math.Copysign(math.Float64frombits(arith.Magnitude(at)), float64(at)), nil
}

// ulp returns the value of the last bit of x.
//
//py:def ulp(x, /)
func ulp(x float64) float64 {
	switch x = math.Abs(x); {
	case !isFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}
