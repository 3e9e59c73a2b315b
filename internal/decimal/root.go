package decimal

import (
	"math"
	"math/big"
	"math/bits"
)

// Sqrt returns the square root of x.
func (c *Context) Sqrt(x Number) Number {
	switch r, found := c.nans(x, x); {
	case found:
		return r
	case x.IsZero():
		x.Exp >>= 1
		return c.Round(x)
	case x.Negative:
		return c.Invalid(InvalidOperation)
	case x.Kind == Infinite:
		return x
	}
	square := c.scaled(x.coefficient, x.Exp&1)
	enough := max(c.Prec+1-(c.digits(square)+1)/2, 0)
	// An exact root has no more places than half its square's.
	for shift := int64(0); ; shift = enough {
		r, exact := Number{Exp: x.Exp>>1 - shift}, false
		if square.large == nil && c.digits(square)+2*shift <= maxWideDigits {
			r.coefficient, exact = shortRoot(square, 2*shift)
		} else {
			n := c.scaled(square, 2*shift)
			size := words(n.view(&c.x))
			if !c.afford(4*size, size) {
				return x
			}
			r.coefficient = own(c.wholeRoot(n.view(&c.x)))
			exact = c.times(r.coefficient, r.coefficient).compare(n) == 0
		}
		if exact {
			return c.roundAs(HalfEven, r)
		} else if shift == enough {
			return c.roundAs(HalfEven, c.sticky(r))
		}
	}
}

// wholeRoot returns the square root of n, rounded down.
func (m *Machine) wholeRoot(n *big.Int) *big.Int {
	if n.Sign() == 0 || n.BitLen() > 1000 {
		return new(big.Int).Sqrt(n)
	}
	// Newton's steps, from just above the float's root: two or three, where big.Int takes eight.
	f, _ := n.Float64()
	fraction, exponent := math.Frexp(math.Sqrt(f))
	root := big.NewInt(int64(fraction*(1<<53)) + 4)
	if exponent >= 53 {
		root.Lsh(root, uint(exponent-53))
	} else {
		root.Rsh(root, uint(53-exponent))
	}
	for {
		m.q.QuoRem(n, root, &m.r)
		if m.q.Cmp(root) >= 0 {
			return root
		}
		root.Rsh(root.Add(root, &m.q), 1)
	}
}

// A wide is a number of 256 bits, the lowest word first. It wraps around.
type wide [4]uint64

// addProduct adds a * b, moved up by so many words.
func (w *wide) addProduct(a, b uint64, at int) {
	hi, lo := bits.Mul64(a, b)
	var carry uint64
	for w[at], carry = bits.Add64(w[at], lo, 0); at < len(w)-1; hi = 0 {
		at++
		w[at], carry = bits.Add64(w[at], hi, carry)
	}
}

func (w *wide) float() float64 {
	return ((float64(w[3])*0x1p64+float64(w[2]))*0x1p64+float64(w[1]))*0x1p64 + float64(w[0])
}

// maxWideDigits is the most that shortRoot's square may have, which leaves its root under 2**120.
const maxWideDigits = 72

// shortRoot returns the whole square root of a * 10**shift, which is not zero, and whether it is exact.
func shortRoot(a coefficient, shift int64) (root coefficient, exact bool) {
	n := wide{a.lo, a.hi}
	for ; shift > 0; shift -= wordDigits {
		var scaled wide
		for i, word := range n {
			scaled.addProduct(word, powers[min(shift, wordDigits)], i)
		}
		n = scaled
	}
	// Newton's steps in floats, each on what the last has left over, which is known exactly.
	estimate := math.Sqrt(n.float())
	for step, down := estimate, false; ; {
		hi := uint64(step * 0x1p-64)
		if move := (coefficient{lo: uint64(step - float64(hi)*0x1p64), hi: hi}); down {
			var borrow uint64
			root.lo, borrow = bits.Sub64(root.lo, move.lo, 0)
			root.hi -= move.hi + borrow
		} else {
			var carry uint64
			root.lo, carry = bits.Add64(root.lo, move.lo, 0)
			root.hi += move.hi + carry
		}
		var square wide
		square.addProduct(root.lo, root.lo, 0)
		square.addProduct(root.lo, 2*root.hi, 1)
		square.addProduct(root.hi, root.hi, 2)
		gap, below := distance(&n, &square)
		if down = below; !down && gap[3]|gap[2] == 0 {
			// The next square is further on by twice the root and one.
			twice := coefficient{lo: root.lo << 1, hi: root.hi<<1 | root.lo>>63}
			if (coefficient{lo: gap[0], hi: gap[1]}).compare(twice) <= 0 {
				return root, gap == wide{}
			}
		}
		step = max(gap.float()/(2*estimate), 1)
	}
}

// distance returns how far apart a and b are, and whether a is below.
func distance(a, b *wide) (gap wide, below bool) {
	var borrow uint64
	for i := range gap {
		gap[i], borrow = bits.Sub64(a[i], b[i], borrow)
	}
	if borrow != 0 {
		gap, _ = distance(b, a)
	}
	return gap, borrow != 0
}
