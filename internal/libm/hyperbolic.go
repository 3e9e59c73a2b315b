package libm

import "math"

// Past this size, e**-x no longer shows beside e**x.
const oneSided = 22

// halfExp returns e**x / 2, even where e**x itself overflows.
func halfExp(x float64) float64 {
	if e := Exp(x); !math.IsInf(e, 0) {
		return e / 2
	}
	root := Exp(x / 2)
	return root / 2 * root
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	if size >= oneSided {
		return math.Copysign(halfExp(size), x)
	}
	e := math.Expm1(size)
	if size < 1 {
		return math.Copysign((2*e-e*e/(e+1))/2, x)
	}
	return math.Copysign((e+e/(e+1))/2, x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case x >= oneSided:
		return halfExp(x)
	case x < math.Ln2/2:
		e := math.Expm1(x)
		return 1 + e*e/(2*(1+e))
	}
	e := Exp(x)
	return e/2 + 0.5/e
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if size >= 1 {
		return math.Copysign(1-2/(math.Expm1(2*min(size, oneSided))+2), x)
	}
	e := math.Expm1(-2 * size)
	return math.Copysign(e/(e+2), x)
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size > 0x1p28:
		return math.Copysign(Log(size)+math.Ln2, x)
	case size > 2:
		return math.Copysign(Log(2*size+1/(math.Sqrt(float64(x*x)+1)+size)), x)
	}
	return math.Asinh(x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case x >= 0x1p28:
		return Log(x) + math.Ln2
	case x > 2:
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	return math.Acosh(x)
}
