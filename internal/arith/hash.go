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
	const fractionBits, bias = 52, 1023
	mantissa, exponent := math.Float64bits(f)&(1<<fractionBits-1), uint(math.Float64bits(f)>>fractionBits&0x7FF)
	switch {
	case exponent == 0:
		exponent = 1
	case exponent < 0x7FF:
		mantissa |= 1 << fractionBits
	case mantissa != 0:
		return 0
	default:
		return signedHash(HashInf, f < 0)
	}
	// Multiplying by a power of two is a rotation, for this modulus.
	turn := (exponent + 18*HashBits - bias - fractionBits) % HashBits
	return signedHash(mantissa<<(turn&63)&HashModulus|mantissa>>((HashBits-turn)&63), f < 0)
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
