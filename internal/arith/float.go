package arith

import (
	"math"
	"math/big"
	"strconv"

	"github.com/pitu/pitu/internal/libm"
)

// Fmod is C's fmod: the exact remainder, with the sign of a.
func Fmod(a, b float64) float64 {
	x, y := math.Abs(a), math.Abs(b)
	if x < y {
		return a
	}
	// While the quotient is an exact integer it is at most one too large, and the
	// fused remainder is exact.
	if q := math.Trunc(x / y); q < 1<<53 {
		r := math.FMA(-q, y, x)
		if r < 0 {
			r += y
		}
		return math.Copysign(r, a)
	}
	return math.Mod(a, b)
}

// FloatMod returns a%b, for a b that is not zero.
func FloatMod(a, b float64) float64 {
	switch r := Fmod(a, b); {
	case r == 0:
		return math.Copysign(0, b)
	case (r < 0) != (b < 0):
		return r + b
	default:
		return r
	}
}

// FloatDivMod returns a//b and a%b, for a b that is not zero.
func FloatDivMod(a, b float64) (quotient, remainder float64) {
	remainder = Fmod(a, b)
	quotient = (a - remainder) / b
	if remainder == 0 {
		remainder = math.Copysign(0, b)
	} else if (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	if quotient == 0 {
		return math.Copysign(0, a/b), remainder
	}
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole, remainder
}

// ErrRange is the overflow of a float's power, which Python reports with an errno.
var ErrRange = &Error{OverflowError, "Numerical result out of range"}

// PowIsComplex reports whether a**b is a complex number.
func PowIsComplex(a, b float64) bool {
	return a < 0 && b != math.Floor(b) && b == b && !math.IsInf(a, 0)
}

// FloatPow returns a**b, where that is not complex.
func FloatPow(a, b float64) (float64, error) {
	result := libm.Pow(a, b)
	switch {
	case !math.IsInf(result, 0) || math.IsInf(a, 0) || math.IsInf(b, 0):
		return result, nil
	case a == 0:
		return 0, &Error{ZeroDivisionError, "0.0 cannot be raised to a negative power"}
	}
	return 0, ErrRange
}

// RoundFloat returns round(f, digits): the exact value of f, rounded half to even.
func RoundFloat(f float64, digits int) (float64, error) {
	switch {
	case f-f != 0 || digits > 323:
		return f, nil
	case digits < 0:
		return roundToTens(f, -max(digits, -309))
	}
	// Up to 1e22 a power of ten is exact, and so is the error of the product.
	if scale := math.Pow10(digits); digits <= 22 && math.Abs(f)*scale < 1<<51 {
		scaled := float64(f * scale)
		whole := math.RoundToEven(scaled)
		if lost := math.FMA(f, scale, -scaled); lost != 0 && math.Abs(scaled-whole) == 0.5 {
			whole = math.Copysign(scaled+math.Copysign(0.5, lost), f)
		}
		return whole / scale, nil
	}
	var buffer [64]byte
	return strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], f, 'f', digits, 64)), 64)
}

func roundToTens(f float64, zeros int) (float64, error) {
	if size, unit := math.Abs(f), math.Pow10(zeros); size < 1<<52 && zeros <= 15 { // then every step is exact
		count := int64(size) / int64(unit)
		if rest := size - float64(count*int64(unit)); 2*rest > unit || 2*rest == unit && count&1 != 0 {
			count++
		}
		return math.Copysign(float64(count*int64(unit)), f), nil
	}
	exact, unit := new(big.Rat).SetFloat64(f), Pow10(zeros)
	count := RoundDiv(exact.Num(), new(big.Int).Mul(exact.Denom(), unit))
	rounded, err := BigToFloat(count.Mul(count, unit))
	if err != nil {
		return 0, &Error{OverflowError, "rounded value too large to represent"}
	}
	return math.Copysign(rounded, f), nil
}

// NaN returns Python's float("nan"). Go's has another bit set, which struct.pack would show.
func NaN() float64 { return math.Float64frombits(0x7FF8 << 48) }
