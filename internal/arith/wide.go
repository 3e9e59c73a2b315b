package arith

import (
	"math/big"
	"math/bits"
)

// Wide is an unsigned number of 128 bits. Hashes and random generators written in
// Python live in this range, where math/big's overhead outweighs the arithmetic.
type Wide struct{ Hi, Lo uint64 }

// WideOf returns n, if it is not negative and has at most two 64-bit words.
func WideOf(n *big.Int) (w Wide, ok bool) {
	words := n.Bits()
	if bits.UintSize < 64 || n.Sign() <= 0 || len(words) > 2 {
		return w, false
	}
	if w.Lo = uint64(words[0]); len(words) == 2 {
		w.Hi = uint64(words[1])
	}
	return w, true
}

// IsSmall reports whether it fits an int64.
func (a Wide) IsSmall() bool { return a.Hi|a.Lo>>63 == 0 }

// Add returns a+b, and whether it fits.
func (a Wide) Add(b Wide) (Wide, bool) {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	hi, carry := bits.Add64(a.Hi, b.Hi, carry)
	return Wide{hi, lo}, carry == 0
}

// Sub returns a-b, and whether it fits.
func (a Wide) Sub(b Wide) (Wide, bool) {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	hi, borrow := bits.Sub64(a.Hi, b.Hi, borrow)
	return Wide{hi, lo}, borrow == 0
}

// Mul returns a*b, and whether it fits.
func (a Wide) Mul(b Wide) (Wide, bool) {
	if b.Hi != 0 {
		a, b = b, a
	}
	hi, lo := bits.Mul64(a.Lo, b.Lo)
	over, cross := bits.Mul64(a.Hi, b.Lo)
	hi, carry := bits.Add64(hi, cross, 0)
	return Wide{hi, lo}, b.Hi|over|carry == 0
}

// DivMod returns a//b and a%b, unless b is zero.
func (a Wide) DivMod(b Wide) (quotient, remainder Wide, ok bool) {
	switch {
	case b.Hi != 0:
		// Dividing by b's top 64 bits gives the quotient or one more.
		shift := uint64(bits.Len64(b.Hi))
		half := a.Rsh(1)
		estimate, _ := bits.Div64(half.Hi, half.Lo, b.Rsh(shift).Lo)
		quotient.Lo = max(estimate>>(shift-1), 1) - 1
		product, _ := b.Mul(quotient)
		remainder, _ = a.Sub(product)
		if less, ok := remainder.Sub(b); ok {
			quotient.Lo, remainder = quotient.Lo+1, less
		}
		return quotient, remainder, true
	case b.Lo == 0:
		return quotient, remainder, false
	case a.Hi >= b.Lo:
		quotient.Hi, a.Hi = a.Hi/b.Lo, a.Hi%b.Lo
	}
	quotient.Lo, remainder.Lo = bits.Div64(a.Hi, a.Lo, b.Lo)
	return quotient, remainder, true
}

// Lsh returns a<<n, and whether it fits.
func (a Wide) Lsh(n uint64) (Wide, bool) {
	shifted := Wide{a.Hi<<n | a.Lo>>(64-n) | a.Lo<<(n-64), a.Lo << n}
	return shifted, shifted.Rsh(n) == a
}

// Rsh returns a>>n. A count that wraps around below zero shifts everything out.
func (a Wide) Rsh(n uint64) Wide { return Wide{a.Hi >> n, a.Lo>>n | a.Hi<<(64-n) | a.Hi>>(n-64)} }
