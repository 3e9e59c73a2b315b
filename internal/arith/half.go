package arith

import "math"

// HalfBits returns the IEEE binary16 number nearest to f. fits is false if f is
// finite and too large.
func HalfBits(f float64) (half uint16, fits bool) {
	sign := uint16(math.Float64bits(f)>>48) & 0x8000
	switch f = math.Abs(f); {
	case f != f:
		return sign | 0x7E00, true
	case f >= 65520:
		return sign | 0x7C00, math.IsInf(f, 0)
	}
	// The leading bit of the rounded significand carries into the exponent.
	exponent := max(math.Ilogb(f), -14)
	return sign | uint16((exponent+14)<<10+int(math.RoundToEven(math.Ldexp(f, 10-exponent)))), true
}

// HalfFromBits returns the value of an IEEE binary16 number.
func HalfFromBits(half uint16) float64 {
	var f float64
	switch exponent, fraction := int(half>>10&31), float64(half&1023); {
	case exponent == 0:
		f = fraction * 0x1p-24
	case exponent < 31:
		f = math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		f = math.Inf(1)
	default:
		f = NaN()
	}
	return math.Copysign(f, float64(int16(half)))
}
