package cmath

import (
	"math"
	"math/cmplx"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/libm"
)

// The functions here follow Kahan's "Branch Cuts for Complex Elementary Functions"
// for finite arguments, and Annex G of the C standard for the others.

const (
	// large is the size past which intermediate results could overflow.
	large     = math.MaxFloat64 / 4
	logLarge  = 708.3964185322641
	sqrtLarge = 0x1p511
)

func isFinite(x float64) bool { return x-x == 0 }

func bothFinite(z complex128) bool { return isFinite(real(z)) && isFinite(imag(z)) }

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }

func overI(z complex128) complex128 { return complex(imag(z), -real(z)) }

// logSize returns log(2*abs(z)) for a z whose size might overflow.
func logSize(x, y float64) float64 { return libm.Log(libm.Hypot(x/2, y/2)) + 2*math.Ln2 }

// isLarge is also true for an infinity beside a NaN.
func isLarge(x, y float64) bool { return math.Abs(x) > large || math.Abs(y) > large }

func sqrt(z complex128) complex128 {
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	var root float64
	switch {
	case math.IsInf(y, 0):
		return complex(math.Inf(1), imag(z))
	case z == 0:
		return complex(0, imag(z))
	case x < 0x1p-1022 && y < 0x1p-1022:
		root = math.Sqrt(x*0x1p53+libm.Hypot(x*0x1p53, y*0x1p53)) * 0x1p-27
	default:
		root = 2 * math.Sqrt(x/8+libm.Hypot(x/8, y/8))
	}
	if real(z) < 0 {
		return complex(y/(2*root), math.Copysign(root, imag(z)))
	}
	return complex(root, math.Copysign(y/(2*root), imag(z)))
}

func log(z complex128) complex128 {
	small, big := math.Abs(real(z)), math.Abs(imag(z))
	if small > big {
		small, big = big, small
	}
	var re float64
	switch size := libm.Hypot(small, big); {
	case isLarge(small, big):
		re = libm.Log(libm.Hypot(small/2, big/2)) + math.Ln2
	case big < 0x1p-1022:
		re = libm.Log(libm.Hypot(small*0x1p53, big*0x1p53)) - 53*math.Ln2
	case 0.71 <= size && size <= 1.73:
		re = math.Log1p((big-1)*(big+1)+small*small) / 2
	default:
		re = libm.Log(size)
	}
	return complex(re, libm.Atan2(imag(z), real(z)))
}

// scaledTurn returns (a*cos(angle), b*sin(angle)), where a and b may be infinite
// or zero, and the angle may not be finite.
func scaledTurn(a, b, angle float64) complex128 {
	switch {
	case angle == 0 && b != b:
		return complex(a, 0)
	case angle == 0:
		return complex(a, angle*math.Copysign(1, b))
	case isFinite(angle):
		return complex(a*libm.Cos(angle), b*libm.Sin(angle))
	}
	re, im := arith.NaN(), arith.NaN()
	if a == 0 || math.IsInf(a, 0) {
		re = math.Abs(a)
	}
	if b == 0 {
		im = 0
	}
	return complex(re, im)
}

// grow applies scaledTurn to functions of z's real part that grow like exp. It
// holds a factor of e back, in case the turn brings an overflow into range.
func grow(z complex128, a, b func(float64) float64) complex128 {
	x := real(z)
	if math.Abs(x) <= logLarge || math.Abs(a(x)) < 1 {
		return scaledTurn(a(x), b(x), imag(z))
	}
	x -= math.Copysign(1, x)
	turned := scaledTurn(a(x), b(x), imag(z))
	return complex(real(turned)*math.E, imag(turned)*math.E)
}

func exp(z complex128) complex128 {
	if real(z) != real(z) && imag(z) == 0 {
		return z
	}
	return grow(z, libm.Exp, libm.Exp)
}

func cosh(z complex128) complex128 { return grow(z, libm.Cosh, libm.Sinh) }

func sinh(z complex128) complex128 {
	if real(z) != real(z) && imag(z) == 0 {
		return z
	}
	return grow(z, libm.Sinh, libm.Cosh)
}

func tanh(z complex128) complex128 {
	x, y := real(z), imag(z)
	switch {
	case math.IsInf(x, 0) && !isFinite(y):
		return complex(math.Copysign(1, x), 0)
	case x != x && y == 0:
		return z
	case math.Abs(x) > logLarge:
		return complex(math.Copysign(1, x), 4*libm.Sin(y)*libm.Cos(y)*libm.Exp(-2*math.Abs(x)))
	}
	tanhX, tanY, sechX := libm.Tanh(x), libm.Tan(y), 1/libm.Cosh(x)
	both := tanhX * tanY
	below := 1 + both*both
	return complex(tanhX*(1+tanY*tanY)/below, tanY/below*sechX*sechX)
}

func acos(z complex128) complex128 {
	x, y := real(z), imag(z)
	switch {
	case x == 0 && y != y:
		return complex(math.Pi/2, arith.NaN())
	case math.IsInf(x, 0) && y != y:
		return complex(arith.NaN(), math.Inf(1))
	case isLarge(x, y):
		return complex(libm.Atan2(math.Abs(y), x), math.Copysign(logSize(x, y), -y))
	}
	below, above := sqrt(complex(1-x, -y)), sqrt(complex(1+x, y))
	return complex(2*libm.Atan2(real(below), real(above)), libm.Asinh(real(above)*imag(below)-imag(above)*real(below)))
}

func acosh(z complex128) complex128 {
	x, y := real(z), imag(z)
	if isLarge(x, y) {
		return complex(logSize(x, y), libm.Atan2(y, x))
	}
	below, above := sqrt(complex(x-1, y)), sqrt(complex(x+1, y))
	return complex(libm.Asinh(real(below)*real(above)+imag(below)*imag(above)), 2*libm.Atan2(imag(below), real(above)))
}

func asinh(z complex128) complex128 {
	x, y := real(z), imag(z)
	switch {
	case x != x && y == 0:
		return z
	case x != x && math.IsInf(y, 0):
		return complex(math.Inf(1), arith.NaN())
	case isLarge(x, y):
		return complex(math.Copysign(logSize(x, y), x), libm.Atan2(y, math.Abs(x)))
	}
	a, b := sqrt(complex(1+y, -x)), sqrt(complex(1-y, x))
	return complex(libm.Asinh(real(a)*imag(b)-real(b)*imag(a)), libm.Atan2(y, real(a)*real(b)-imag(a)*imag(b)))
}

func atanh(z complex128) complex128 {
	x, y := real(z), imag(z)
	height, quarterTurn := math.Abs(y), math.Copysign(math.Pi/2, y)
	switch {
	case x != x && math.IsInf(y, 0):
		return complex(0, quarterTurn)
	case y != y && (x == 0 || math.IsInf(x, 0)):
		return complex(math.Copysign(0, x), arith.NaN())
	case cmplx.IsInf(z):
		return complex(math.Copysign(0, x), quarterTurn)
	case !bothFinite(z):
		return complex(arith.NaN(), arith.NaN())
	case x < 0:
		return -atanh(-z)
	case x > sqrtLarge || height > sqrtLarge:
		half := libm.Hypot(x/2, y/2)
		return complex(x/4/half/half, quarterTurn)
	case x == 1 && height < 1/sqrtLarge:
		return complex(-libm.Log(math.Sqrt(height)/math.Sqrt(libm.Hypot(height, 2))), math.Copysign(libm.Atan2(2, -height)/2, y))
	}
	return complex(math.Log1p(4*x/((1-x)*(1-x)+y*y))/4, -libm.Atan2(-2*y, (1-x)*(1+x)-y*y)/2)
}
