// Package cmath is module cmath: the elementary functions of complex numbers.
package cmath

import (
	"math"
	"math/cmplx"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/libm"
	"github.com/pitu/pitu/internal/object"
)

// initModule fills the mathematical functions of complex numbers.
//
//py:module Module cmath
func initModule(t *object.Thread, m *object.Module) error {
	m.Set(t, "pi", object.Float(math.Pi))
	m.Set(t, "e", object.Float(math.E))
	m.Set(t, "tau", object.Float(2*math.Pi))
	m.Set(t, "inf", object.Float(math.Inf(1)))
	m.Set(t, "infj", t.NewComplex(complex(0, math.Inf(1))))
	m.Set(t, "nan", t.NewFloat(arith.NaN()))
	m.Set(t, "nanj", t.NewComplex(complex(0, arith.NaN())))
	return nil
}

// number is an argument that was converted to complex.
type number struct{ z complex128 }

// FromPython accepts what has __complex__, __float__ or __index__.
func (n *number) FromPython(t *object.Thread, v object.Value) (err error) {
	n.z, err = t.ToComplex(v)
	return err
}

func domainError(t *object.Thread) error { return t.Raise(object.ValueError, "math domain error") }

func rangeError(t *object.Thread) error { return t.Raise(object.OverflowError, "math range error") }

func hasNaN(z complex128) bool { return math.IsNaN(real(z)) || math.IsNaN(imag(z)) }

// checked returns the result for z, unless z is a pole.
func checked(t *object.Thread, z, result complex128) (complex128, error) {
	if bothFinite(z) && !bothFinite(result) {
		return 0, domainError(t)
	}
	return result, nil
}

// checkedGrowth returns the result for z, unless it overflows or has no value.
func checkedGrowth(t *object.Thread, z, result complex128) (complex128, error) {
	switch {
	case bothFinite(z) && !bothFinite(result):
		return 0, rangeError(t)
	case !hasNaN(z) && hasNaN(result):
		return 0, domainError(t)
	}
	return result, nil
}

// moduleLog returns the logarithm of z in a base, which is e unless given.
//
//py:def log(z, base=?, /)
func moduleLog(t *object.Thread, n number, base object.Value) (complex128, error) {
	if base.IsNil() {
		return checked(t, n.z, log(n.z))
	}
	b, err := t.ToComplex(base)
	if err != nil {
		return 0, err
	}
	if b == 0 || b == 1 {
		return 0, domainError(t)
	}
	return arith.ComplexDiv(log(n.z), log(b)), nil
}

// log10 returns the logarithm of z in base 10.
//
//py:def log10(z, /)
func log10(t *object.Thread, n number) (complex128, error) {
	natural := log(n.z)
	return checked(t, n.z, complex(real(natural)/math.Ln10, imag(natural)/math.Ln10))
}

// phase returns the direction of z in radians, from -pi to pi.
//
//py:def phase(z, /)
func phase(n number) float64 { return libm.Atan2(imag(n.z), real(n.z)) }

// polar returns the size and the phase of z.
//
//py:def polar(z, /)
func polar(t *object.Thread, n number) (object.Value, error) {
	size, err := arith.ComplexAbs(n.z)
	if err != nil {
		return object.Value{}, rangeError(t)
	}
	return t.NewPair(object.Float(size), object.Float(phase(n))), nil
}

// rect returns the complex number with that size and phase.
//
//py:def rect(r, phi, /)
func rect(t *object.Thread, r, phi float64) (complex128, error) {
	return checkedGrowth(t, complex(r, phi), scaledTurn(r, r, phi))
}

// isfinite reports whether neither part of z is infinite or a NaN.
//
//py:def isfinite(z, /)
func isfinite(n number) bool { return bothFinite(n.z) }

// isinf reports whether either part of z is infinite.
//
//py:def isinf(z, /)
func isinf(n number) bool { return cmplx.IsInf(n.z) }

// isnan reports whether either part of z is a NaN.
//
//py:def isnan(z, /)
func isnan(n number) bool { return hasNaN(n.z) }

// isclose reports whether a and b are within either tolerance of each other.
//
//py:def isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)
func isclose(t *object.Thread, a, b number, relTol, absTol float64) (bool, error) {
	near, err := arith.IsClose(a.z, b.z, relTol, absTol)
	return near, t.RaiseArith(err)
}

// moduleSqrt returns the square root of z.
//
//py:def sqrt(z, /)
func moduleSqrt(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, sqrt(n.z))
}

// moduleExp returns e to the power z.
//
//py:def exp(z, /)
func moduleExp(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, exp(n.z))
}

// moduleSin returns the sine of z.
//
//py:def sin(z, /)
func moduleSin(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, overI(sinh(timesI(n.z))))
}

// moduleAsin returns the inverse sine of z.
//
//py:def asin(z, /)
func moduleAsin(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, overI(asinh(timesI(n.z))))
}

// moduleSinh returns the hyperbolic sine of z.
//
//py:def sinh(z, /)
func moduleSinh(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, sinh(n.z))
}

// moduleAsinh returns the inverse hyperbolic sine of z.
//
//py:def asinh(z, /)
func moduleAsinh(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, asinh(n.z))
}

// moduleCos returns the cosine of z.
//
//py:def cos(z, /)
func moduleCos(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, cosh(timesI(n.z)))
}

// moduleAcos returns the inverse cosine of z.
//
//py:def acos(z, /)
func moduleAcos(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, acos(n.z))
}

// moduleCosh returns the hyperbolic cosine of z.
//
//py:def cosh(z, /)
func moduleCosh(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, cosh(n.z))
}

// moduleAcosh returns the inverse hyperbolic cosine of z.
//
//py:def acosh(z, /)
func moduleAcosh(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, acosh(n.z))
}

// moduleTan returns the tangent of z.
//
//py:def tan(z, /)
func moduleTan(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, overI(tanh(timesI(n.z))))
}

// moduleAtan returns the inverse tangent of z.
//
//py:def atan(z, /)
func moduleAtan(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, overI(atanh(timesI(n.z))))
}

// moduleTanh returns the hyperbolic tangent of z.
//
//py:def tanh(z, /)
func moduleTanh(t *object.Thread, n number) (complex128, error) {
	return checkedGrowth(t, n.z, tanh(n.z))
}

// moduleAtanh returns the inverse hyperbolic tangent of z.
//
//py:def atanh(z, /)
func moduleAtanh(t *object.Thread, n number) (complex128, error) {
	return checked(t, n.z, atanh(n.z))
}
