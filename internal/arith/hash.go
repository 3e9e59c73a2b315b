package arith

import (
	"math"
	"math/big"
	"math/bits"
)

// A number hashes to its residue modulo this prime, so that equal numbers of
// different types hash alike.
const (
	HashBits    = 61
	HashModulus = 1<<HashBits - 1
	HashInf     = 314159
)

func signedHash(residue uint64, negative bool) int64 {
	if !negative {
		return int64(residue)
	}
	if residue == 1 {
		return -2
	}
	return -int64(residue)
}

// HashInt returns hash(n).
func HashInt(n int64) int64 {
	if uint64(n) < HashModulus {
		return n
	}
	return hashOddInt(n)
}

func hashOddInt(n int64) int64 {
	if -HashModulus < n && n < -1 {
		return n
	}
	if n < 0 {
		return signedHash(-uint64(n)%HashModulus, true)
	}
	return n % HashModulus
}

// shiftResidue multiplies a residue by 2**n, which for this modulus is a rotation.
func shiftResidue(residue uint64, n int) uint64 {
	n = (n%HashBits + HashBits) % HashBits
	return residue<<n&HashModulus | residue>>(HashBits-n)
}

// HashBig returns hash(n).
func HashBig(n *big.Int) int64 {
	var residue uint64
	for words := n.Bits(); len(words) > 0; words = words[:len(words)-1] {
		// Folding the top bits in keeps the sum small, with no division until the end.
		const turn = bits.UintSize % HashBits
		word := uint64(words[len(words)-1])
		residue = residue<<turn&HashModulus + residue>>(HashBits-turn) + word&HashModulus + word>>HashBits
	}
	residue %= HashModulus
	return signedHash(residue, n.Sign() < 0)
}

// HashFloat returns hash(f), and 0 for a NaN.
func HashFloat(f float64) int64 {
	switch {
	case f != f:
		return 0
	case math.IsInf(f, 0):
		return signedHash(HashInf, f < 0)
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	return signedHash(shiftResidue(uint64(fraction*(1<<53)), exponent-53), f < 0)
}

// HashImag weighs the imaginary part in the hash of a complex number.
const HashImag = 1000003

// HashComplex combines the hashes of a complex number's two parts.
func HashComplex(re, im int64) int64 {
	if h := re + HashImag*im; h != -1 {
		return h
	}
	return -2
}
