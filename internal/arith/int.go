// Package arith is Python's arithmetic on Go's numbers: int64, *big.Int, float64
// and complex128. Constant folding and the built-in types share it, so they agree.
package arith

import (
	"math"
	"math/bits"
)

// Error is a failure of arithmetic, named as Python names it.
type Error struct{ Class, Message string }

func (e *Error) Error() string { return e.Message }

// The classes of an Error.
const (
	ZeroDivisionError = "ZeroDivisionError"
	OverflowError     = "OverflowError"
	ValueError        = "ValueError"
)

// Add returns a+b, and whether it fits.
func Add(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum^a)&(sum^b) >= 0
}

// Sub returns a-b, and whether it fits.
func Sub(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

// Mul returns a*b, and whether it fits.
func Mul(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return int64(lo), int64(hi)-a>>63&b-b>>63&a == int64(lo)>>63
}

// DivMod returns a//b and a%b, unless b is zero or the quotient does not fit.
func DivMod(a, b int64) (quotient, remainder int64, ok bool) {
	if b == 0 || b == -1 && a == math.MinInt64 {
		return 0, 0, false
	}
	quotient, remainder = a/b, a%b
	if remainder != 0 && remainder^b < 0 {
		return quotient - 1, remainder + b, true
	}
	return quotient, remainder, true
}

// LShift returns a<<n, unless n is negative or the result does not fit.
func LShift(a, n int64) (int64, bool) {
	shifted := a << uint64(n)
	return shifted, uint64(n) < 64 && shifted>>uint64(n) == a
}

// Pow returns a**n, unless n is negative or the result does not fit.
func Pow(a, n int64) (int64, bool) {
	result, ok := int64(1), n >= 0
	for ok {
		if n&1 != 0 {
			result, ok = Mul(result, a)
		}
		if n >>= 1; n == 0 || !ok {
			break
		}
		a, ok = Mul(a, a)
	}
	return result, ok
}

// PowMod returns a**n % m, for a below m.
func PowMod(a, n, m uint64) uint64 {
	mul := func(x, y uint64) uint64 {
		hi, lo := bits.Mul64(x, y)
		_, remainder := bits.Div64(hi, lo, m)
		return remainder
	}
	result := 1 % m
	for ; n != 0; n >>= 1 {
		if n&1 != 0 {
			result = mul(result, a)
		}
		a = mul(a, a)
	}
	return result
}

// Magnitude returns abs(a), which always fits.
func Magnitude(a int64) uint64 {
	if a < 0 {
		return -uint64(a)
	}
	return uint64(a)
}

// IsExactFloat reports whether a lies in the range where every int is a float.
func IsExactFloat(a int64) bool { return uint64(a+1<<53) <= 1<<54 }
