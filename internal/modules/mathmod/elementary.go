package mathmod

import (
	"math"

	"github.com/pitu/pitu/internal/libm"
	"github.com/pitu/pitu/internal/object"
)

// checked returns y, the result for x, or the error that a new NaN or infinity stands for.
func checked(t *object.Thread, x, y float64) (float64, error) {
	if y-y == 0 || x != x || y == y && x-x != 0 {
		return y, nil
	}
	return 0, domainError(t)
}

// checkedGrowth is checked for a function whose infinities are overflows, not poles.
func checkedGrowth(t *object.Thread, x, y float64) (float64, error) {
	if x-x == 0 && math.IsInf(y, 0) {
		return 0, rangeError(t)
	}
	return checked(t, x, y)
}

// sqrt returns the square root of x.
//
//py:def sqrt(x, /)
func sqrt(t *object.Thread, x float64) (float64, error) { return checked(t, x, math.Sqrt(x)) }

// cbrt returns the cube root of x.
//
//py:def cbrt(x, /)
func cbrt(t *object.Thread, x float64) (float64, error) { return checked(t, x, math.Cbrt(x)) }

// exp returns e to the power x.
//
//py:def exp(x, /)
func exp(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Exp(x)) }

// exp2 returns 2 to the power x.
//
//py:def exp2(x, /)
func exp2(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Exp2(x)) }

// expm1 returns exp(x) - 1, accurately for a small x.
//
//py:def expm1(x, /)
func expm1(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, math.Expm1(x)) }

// log1p returns log(1 + x), accurately for a small x.
//
//py:def log1p(x, /)
func log1p(t *object.Thread, x float64) (float64, error) { return checked(t, x, math.Log1p(x)) }

// sin returns the sine of x radians.
//
//py:def sin(x, /)
func sin(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Sin(x)) }

// asin returns the angle in radians whose sine is x.
//
//py:def asin(x, /)
func asin(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Asin(x)) }

// sinh returns the hyperbolic sine of x.
//
//py:def sinh(x, /)
func sinh(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Sinh(x)) }

// asinh returns the inverse hyperbolic sine of x.
//
//py:def asinh(x, /)
func asinh(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Asinh(x)) }

// cos returns the cosine of x radians.
//
//py:def cos(x, /)
func cos(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Cos(x)) }

// acos returns the angle in radians whose cosine is x.
//
//py:def acos(x, /)
func acos(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Acos(x)) }

// cosh returns the hyperbolic cosine of x.
//
//py:def cosh(x, /)
func cosh(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Cosh(x)) }

// acosh returns the inverse hyperbolic cosine of x.
//
//py:def acosh(x, /)
func acosh(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Acosh(x)) }

// tan returns the tangent of x radians.
//
//py:def tan(x, /)
func tan(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Tan(x)) }

// atan returns the angle in radians whose tangent is x.
//
//py:def atan(x, /)
func atan(t *object.Thread, x float64) (float64, error) { return checked(t, x, libm.Atan(x)) }

// tanh returns the hyperbolic tangent of x.
//
//py:def tanh(x, /)
func tanh(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Tanh(x)) }

// atanh returns the inverse hyperbolic tangent of x.
//
//py:def atanh(x, /)
func atanh(t *object.Thread, x float64) (float64, error) { return checked(t, x, math.Atanh(x)) }

// erf returns the error function at x.
//
//py:def erf(x, /)
func erf(t *object.Thread, x float64) (float64, error) { return checked(t, x, math.Erf(x)) }

// erfc returns 1 - erf(x), accurately for a large x.
//
//py:def erfc(x, /)
func erfc(t *object.Thread, x float64) (float64, error) { return checked(t, x, math.Erfc(x)) }

// gamma returns the gamma function at x.
//
//py:def gamma(x, /)
func gamma(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Gamma(x)) }

// lgamma returns log(abs(gamma(x))).
//
//py:def lgamma(x, /)
func lgamma(t *object.Thread, x float64) (float64, error) { return checkedGrowth(t, x, libm.Lgamma(x)) }
