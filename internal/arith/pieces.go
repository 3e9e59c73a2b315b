package arith

import (
	"math/big"
	"math/bits"
)

// Pieces does long multiplications and divisions as many short ones, since those of
// math/big cannot be interrupted. It is told the cost of each before it is done, as
// MulCost counts, and an error from it ends the work.
type Pieces func(cost int) error

// PieceCost is about a millisecond of work.
const PieceCost = 1 << 21

// cut returns the high and low parts of a number that is not negative. They share its memory.
func cut(a *big.Int, words int) (high, low *big.Int) {
	all := a.Bits()
	words = min(words, len(all))
	return new(big.Int).SetBits(all[words:len(all):len(all)]), new(big.Int).SetBits(all[:words:words])
}

func magnitude(a *big.Int) *big.Int { return new(big.Int).SetBits(a.Bits()) }

// shiftAdd returns high shifted left by some words, plus low. It may change high.
func shiftAdd(high *big.Int, words int, low *big.Int) *big.Int {
	return high.Add(high.Lsh(high, uint(words*bits.UintSize)), low)
}

// Mul returns a*b.
func (pause Pieces) Mul(a, b *big.Int) (*big.Int, error) {
	product, err := pause.mul(magnitude(a), magnitude(b))
	if err == nil && a.Sign()*b.Sign() < 0 {
		product.Neg(product)
	}
	return product, err
}

// mul is Karatsuba's method, which math/big uses too, so that cutting costs little.
func (pause Pieces) mul(a, b *big.Int) (*big.Int, error) {
	if len(a.Bits()) < len(b.Bits()) {
		a, b = b, a
	}
	if cost := MulCost(len(a.Bits()), len(b.Bits())); cost <= PieceCost {
		return new(big.Int).Mul(a, b), pause(cost)
	}
	half := len(a.Bits()) / 2
	a1, a0 := cut(a, half)
	b1, b0 := cut(b, half)
	low, err := pause.mul(a0, b0)
	if err != nil {
		return nil, err
	}
	if b1.Sign() == 0 {
		high, err := pause.mul(a1, b)
		if err != nil {
			return nil, err
		}
		return shiftAdd(high, half, low), nil
	}
	high, err := pause.mul(a1, b1)
	if err != nil {
		return nil, err
	}
	middle, err := pause.mul(new(big.Int).Add(a0, a1), new(big.Int).Add(b0, b1))
	if err != nil {
		return nil, err
	}
	middle.Sub(middle.Sub(middle, high), low)
	return shiftAdd(shiftAdd(high, half, middle), half, low), nil
}

// DivCost is MulCost for a division.
func DivCost(a, b int) int { return 2 * MulCost(max(a-b, 0), b) }

// DivMod returns a//b and a%b. b is not zero.
func (pause Pieces) DivMod(a, b *big.Int) (q, r *big.Int, err error) {
	size := magnitude(b)
	if q, r, err = pause.divide(magnitude(a), size); err != nil {
		return nil, nil, err
	}
	if a.Sign() != b.Sign() {
		if q.Neg(q); r.Sign() != 0 {
			q.Sub(q, big.NewInt(1))
			r.Sub(size, r)
		}
	}
	if b.Sign() < 0 {
		r.Neg(r)
	}
	return q, r, nil
}

func (pause Pieces) divide(a, b *big.Int) (q, r *big.Int, err error) {
	n := len(b.Bits())
	m := len(a.Bits()) - n
	if cost := DivCost(m+n, n); cost <= PieceCost || m < 4 {
		q, r = new(big.Int).QuoRem(a, b, new(big.Int))
		return q, r, pause(cost)
	}
	if spare := n - m - 2; spare > 0 {
		// The divisor's low words can make the quotient smaller by one at most.
		topA, _ := cut(a, spare)
		topB, _ := cut(b, spare)
		if q, _, err = pause.divide(topA, topB); err == nil {
			r, err = pause.mul(q, b)
		}
		if err != nil {
			return nil, nil, err
		}
		for r.Sub(a, r); r.Sign() < 0; r.Add(r, b) {
			q.Sub(q, big.NewInt(1))
		}
		return q, r, nil
	}
	high, low := cut(a, m/2)
	upper, r, err := pause.divide(high, b)
	if err == nil {
		q, r, err = pause.divide(shiftAdd(r, m/2, low), b)
	}
	if err != nil {
		return nil, nil, err
	}
	return shiftAdd(upper, m/2, q), r, nil
}
