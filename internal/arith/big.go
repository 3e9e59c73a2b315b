package arith

import (
	"math"
	"math/big"
	"math/bits"
)

// BigDivMod sets q to a//b and r to a%b. b is not zero, and neither is q or r.
func BigDivMod(q, r, a, b *big.Int) {
	negative := a.Sign() != b.Sign()
	if q.QuoRem(a, b, r); negative && r.Sign() != 0 {
		q.Sub(q, big.NewInt(1))
		r.Add(r, b)
	}
}

// RoundDiv returns a/b rounded half to even, for a positive b.
func RoundDiv(a, b *big.Int) *big.Int {
	q, r := new(big.Int).DivMod(a, b, new(big.Int))
	if order := r.Lsh(r, 1).Cmp(b); order > 0 || order == 0 && q.Bit(0) == 1 {
		q.Add(q, big.NewInt(1))
	}
	return q
}

// Pow10 returns 10**n.
func Pow10(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// RoundBig returns round(a, -zeros), for a positive number of zeros.
func RoundBig(a *big.Int, zeros int) *big.Int {
	if zeros > a.BitLen()/3+1 {
		return new(big.Int)
	}
	unit := Pow10(zeros)
	return unit.Mul(RoundDiv(a, unit), unit)
}

// Frexp returns the float nearest to a as fraction * 2**exponent, with no limit
// on the exponent. The fraction's size is from 0.5 to 1 inclusive, or 0.
func Frexp(a *big.Int) (fraction float64, exponent int) {
	// The top 64 bits, the last of which stands for all that lies below it.
	var top uint64
	exponent = a.BitLen()
	for i, word := range a.Bits() {
		if shift := i*bits.UintSize - (exponent - 64); shift >= 0 {
			top |= uint64(word) << shift
		} else if kept := uint64(word) >> -shift; kept<<-shift == uint64(word) {
			top |= kept
		} else {
			top |= kept | 1
		}
	}
	return float64(a.Sign()) * float64(top) * 0x1p-64, exponent
}

// BigToFloat returns float(a).
func BigToFloat(a *big.Int) (float64, error) {
	if f := math.Ldexp(Frexp(a)); !math.IsInf(f, 0) {
		return f, nil
	}
	return 0, &Error{OverflowError, "int too large to convert to float"}
}

// FloatToBig returns int(f), for a finite f.
func FloatToBig(f float64) *big.Int {
	if math.Abs(f) < 1<<63 {
		return big.NewInt(int64(f))
	}
	fraction, exponent := math.Frexp(f)
	n := big.NewInt(int64(fraction * (1 << 53)))
	return n.Lsh(n, uint(exponent-53))
}

// BigTrueDiv returns a/b, correctly rounded.
func BigTrueDiv(a, b *big.Int) (float64, error) {
	if b.Sign() == 0 {
		return 0, &Error{ZeroDivisionError, "division by zero"}
	}
	// The quotient is scaled to two or three bits more than the result can hold,
	// so that one rounding, done here, is the only one.
	shift := max(a.BitLen()-b.BitLen(), -1021) - 55
	var x, y, r big.Int
	x.Abs(a).Lsh(&x, uint(max(-shift, 0)))
	y.Abs(b).Lsh(&y, uint(max(shift, 0)))
	x.QuoRem(&x, &y, &r)
	q := x.Uint64() | uint64(r.Sign())
	half := uint64(1) << (max(bits.Len64(q), -1021-shift, 55) - 54)
	if q&half != 0 && q&(3*half-1) != 0 {
		q += half
	}
	f := math.Ldexp(float64(q&^(2*half-1)), shift)
	if math.IsInf(f, 0) {
		return 0, &Error{OverflowError, "integer division result too large for a float"}
	}
	if (a.Sign() < 0) != (b.Sign() < 0) {
		f = -f
	}
	return f, nil
}

// CompareBigFloat compares a with f exactly, as [big.Int.Cmp] does. f is not a NaN.
func CompareBigFloat(a *big.Int, f float64) int {
	if math.IsInf(f, 0) {
		return -int(math.Copysign(1, f))
	}
	whole, fraction := math.Modf(f)
	if order := a.Cmp(FloatToBig(whole)); order != 0 || fraction == 0 {
		return order
	}
	return -int(math.Copysign(1, fraction))
}

// BigPowMod returns pow(a, n, m).
func BigPowMod(a, n, m *big.Int) (*big.Int, error) {
	if m.Sign() == 0 {
		return nil, &Error{ValueError, "pow() 3rd argument cannot be 0"}
	}
	size := new(big.Int).Abs(m)
	result := new(big.Int).Mod(a, size)
	if size.BitLen() == 1 {
		return result, nil
	}
	if n.Sign() < 0 {
		if result.ModInverse(result, size) == nil {
			return nil, &Error{ValueError, "base is not invertible for the given modulus"}
		}
		n = new(big.Int).Neg(n)
	}
	if result.Exp(result, n, size); m.Sign() < 0 && result.Sign() != 0 {
		result.Sub(result, size)
	}
	return result, nil
}

// MulCost estimates the word operations in multiplying or dividing numbers of
// these lengths in words. Past some 40 words, Karatsuba's method takes over.
func MulCost(a, b int) int {
	short, long := min(a, b), max(a, b)
	if short <= 40 {
		return short * long
	}
	return int(min(float64(long)*40*math.Pow(float64(short)/40, 0.585), 1<<62))
}

// Round is RoundBig for at most 18 zeros, and a number of at most 62 bits.
func Round(n int64, zeros int) int64 {
	unit, _ := Pow(10, int64(zeros))
	quotient, rest, _ := DivMod(n, unit)
	if 2*rest+quotient&1 > unit {
		quotient++
	}
	return quotient * unit
}
