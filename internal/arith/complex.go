package arith

import (
	"math"
	"math/cmplx"

	"github.com/pitu/pitu/internal/libm"
)

// ComplexMul returns a*b. The conversions keep the compiler from fusing the
// operations, which would change the last bit on some processors.
func ComplexMul(a, b complex128) complex128 {
	return complex(float64(real(a)*real(b))-float64(imag(a)*imag(b)), float64(real(a)*imag(b))+float64(imag(a)*real(b)))
}

// ComplexDiv returns a/b by Smith's method, for a b that is not zero.
func ComplexDiv(a, b complex128) complex128 {
	switch re, im := math.Abs(real(b)), math.Abs(imag(b)); {
	case re >= im:
		ratio := imag(b) / real(b)
		scale := real(b) + float64(imag(b)*ratio)
		return complex((real(a)+float64(imag(a)*ratio))/scale, (imag(a)-float64(real(a)*ratio))/scale)
	case im >= re:
		ratio := real(b) / imag(b)
		scale := float64(real(b)*ratio) + imag(b)
		return complex((float64(real(a)*ratio)+imag(a))/scale, (float64(imag(a)*ratio)-real(a))/scale)
	}
	return complex(math.NaN(), math.NaN())
}

var errZeroPower = &Error{ZeroDivisionError, "0.0 to a negative or complex power"}

// ComplexPow returns a**b.
func ComplexPow(a, b complex128) (result complex128, err error) {
	switch n := real(b); {
	case imag(b) == 0 && n == math.Floor(n) && math.Abs(n) <= 100:
		result = complexPowInt(a, int(math.Abs(n)))
		if n < 0 {
			if result == 0 {
				return 0, errZeroPower
			}
			result = ComplexDiv(1, result)
		}
	case a != 0:
		size, angle := libm.Hypot(real(a), imag(a)), libm.Atan2(imag(a), real(a))
		length, phase := libm.Pow(size, n), float64(angle*n)
		if imag(b) != 0 {
			length /= libm.Exp(angle * imag(b))
			phase += float64(imag(b) * libm.Log(size))
		}
		if math.IsInf(phase, 0) {
			return 0, errZeroPower
		}
		result = complex(length*libm.Cos(phase), length*libm.Sin(phase))
	case imag(b) != 0 || n < 0:
		return 0, errZeroPower
	}
	if cmplx.IsInf(result) {
		return 0, &Error{OverflowError, "complex exponentiation"}
	}
	return result, nil
}

func complexPowInt(a complex128, n int) complex128 {
	result := complex(1, 0)
	for ; n > 0; n >>= 1 {
		if n&1 != 0 {
			result = ComplexMul(result, a)
		}
		a = ComplexMul(a, a)
	}
	return result
}

// ComplexAbs returns abs(c).
func ComplexAbs(c complex128) (float64, error) {
	size := libm.Hypot(real(c), imag(c))
	if math.IsInf(size, 0) && !cmplx.IsInf(c) {
		return 0, &Error{OverflowError, "absolute value too large"}
	}
	return size, nil
}

// IsClose reports whether a and b are within either tolerance of each other.
func IsClose(a, b complex128, relative, absolute float64) (bool, error) {
	if relative < 0 || absolute < 0 {
		return false, &Error{ValueError, "tolerances must be non-negative"}
	}
	if a == b || cmplx.IsInf(a) || cmplx.IsInf(b) {
		return a == b, nil
	}
	gap := cmplx.Abs(a - b)
	return gap <= absolute || gap <= relative*max(cmplx.Abs(a), cmplx.Abs(b)), nil
}
