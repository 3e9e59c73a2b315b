package decimal

// The functions here work in binary fixed point: a big.Int that counts units of 2**-bits.

import (
	"math"
	"math/big"
)

// bitsFor returns enough bits for so many decimal places, and some to spare.
func bitsFor(places int64) uint { return uint(min(max(places, 0), math.MaxInt32/4)*10/3 + 16) }

func (m *Machine) affordBits(bits uint) bool {
	size := int64(bits/64 + 1)
	return m.afford(size, size)
}

// fixed converts a finite number of moderate size.
func (m *Machine) fixed(x Number, bits uint) *big.Int {
	n := new(big.Int).Lsh(m.scaled(x.coefficient, x.Exp).view(&m.x), bits)
	if x.Exp < 0 {
		n.Quo(n, m.power(-x.Exp).view(&m.x))
	}
	if x.Negative {
		n.Neg(n)
	}
	return n
}

// expFixed returns e**x for a small x, by Taylor's series on a part of x and then squaring.
func (m *Machine) expFixed(x *big.Int, bits uint) *big.Int {
	halvings := uint(math.Sqrt(float64(bits)))
	work := bits + halvings + 24
	part := new(big.Int).Lsh(x, 24)
	sum, term := new(big.Int).Lsh(big.NewInt(1), work), new(big.Int).Set(part)
	var product, divisor, rest big.Int
	for n := int64(2); term.Sign() != 0 && m.affordBits(work); n++ {
		sum.Add(sum, term)
		term.QuoRem(product.Rsh(product.Mul(term, part), work), divisor.SetInt64(n), &rest)
	}
	for ; halvings > 0 && m.affordBits(work); halvings-- {
		sum.Rsh(product.Mul(sum, sum), work)
	}
	return sum.Rsh(sum, work-bits)
}

// lnFixed returns the logarithm of an x near 1. It corrects a float's guess g by
// the series for 2*atanh((x - e**g) / (x + e**g)), which gains 100 bits a term.
func (m *Machine) lnFixed(x *big.Int, bits uint) *big.Int {
	work := bits + 64
	x = new(big.Int).Lsh(x, 64)
	top := new(big.Int).Rsh(x, work-56)
	sum := big.NewInt(int64(math.Log(float64(top.Int64())/(1<<56)) * (1 << 56)))
	near := m.expFixed(sum.Lsh(sum, work-56), work)
	z := new(big.Int).Sub(x, near)
	z.Quo(z.Lsh(z, work+1), near.Add(near, x))
	square := new(big.Int).Mul(z, z)
	square.Rsh(square, work+2)
	var term big.Int
	for n := int64(1); z.BitLen() > 1 && m.affordBits(work); n += 2 {
		sum.Add(sum, term.Quo(z, big.NewInt(n)))
		z.Rsh(term.Mul(z, square), work)
	}
	return sum.Rsh(sum, 64)
}

func (m *Machine) lnTen(bits uint) *big.Int {
	if m.ln10Bits < bits {
		n := m.lnFixed(new(big.Int).Lsh(big.NewInt(10), bits+64), bits+64)
		if m.Err != nil {
			return big.NewInt(1)
		}
		m.ln10, m.ln10Bits = n, bits+64
	}
	return new(big.Int).Rsh(m.ln10, m.ln10Bits-bits)
}

// logarithm returns that of any positive number.
func (m *Machine) logarithm(x Number, bits uint) *big.Int {
	tens := m.Adjusted(x)
	x.Exp -= tens
	mantissa := m.fixed(x, bits+64)
	if m.Err != nil {
		return big.NewInt(1)
	}
	sum := m.lnTen(bits + 64)
	sum.Mul(sum, big.NewInt(tens)).Add(sum, m.lnFixed(mantissa, bits+64))
	return sum.Rsh(sum, 64)
}

// inPlaces converts to a number with so many decimal places.
func (m *Machine) inPlaces(n *big.Int, bits uint, places int64) Number {
	r := Number{Exp: -places, Negative: n.Sign() < 0}
	n.Mul(n.Abs(n), m.power(places).view(&m.x))
	r.coefficient = own(n.Rsh(n, bits))
	return r
}

// exponential returns e**x to so many digits. exponent gives x to any number of bits.
func (m *Machine) exponential(exponent func(bits uint) *big.Int, digits int64) Number {
	bits := bitsFor(digits) + 64
	tens, rest := new(big.Int).DivMod(exponent(bits), m.lnTen(bits), new(big.Int))
	if m.Err != nil {
		return FromInt(1)
	}
	r := m.inPlaces(m.expFixed(rest.Rsh(rest, 64), bits-64), bits-64, digits)
	r.Exp += tens.Int64()
	return r
}

// refined calls estimate, which is right to within two units of its last digit,
// for more and more digits until it is clear how to round. If it still is not with
// most to spare, the result is taken to lie exactly on the boundary.
func (c *Context) refined(most int64, estimate func(digits int64) Number) Number {
	for spare := int64(8); ; spare *= 3 {
		if !c.affordBits(bitsFor(c.Prec + spare)) {
			return FromInt(1)
		}
		r := estimate(c.Prec + spare)
		half := c.scaled(small(5), c.digits(r.coefficient)-c.Prec-1)
		raised := c.plus(r.coefficient, small(3))
		_, past := c.divMod(raised, half)
		if past.compare(small(6)) > 0 {
			return r
		} else if spare > most {
			r.coefficient = c.minus(raised, past)
			return r
		}
	}
}

// inexactly rounds the result of a function that is never exact.
func (c *Context) inexactly(rounding Rounding, x Number) Number {
	x = c.roundAs(rounding, x)
	if c.Status |= Inexact | Rounded; c.Status&Subnormal != 0 {
		c.Status |= Underflow
	}
	return x
}

// log10Of returns roughly the logarithm of the magnitude of x, which is finite and not zero.
func (m *Machine) log10Of(x Number) float64 {
	return roughLog10(x.view(&m.x)) + float64(x.Exp)
}

// sizeOfLn returns roughly log10(abs(ln(x))), for a positive x other than 1.
func (m *Machine) sizeOfLn(x Number) float64 {
	log := m.log10Of(x)
	if math.Abs(log) > 1e-3 {
		return math.Log10(math.Abs(log) * math.Ln10)
	}
	exact := m.Widest()
	return m.log10Of(exact.Subtract(x, FromInt(1)))
}

// extremeExp stands in for e**x where x, of magnitude about 10**size, is too great or too small to work with.
func (c *Context) extremeExp(size float64, negative bool) (_ Number, found bool) {
	r := FromInt(1)
	switch {
	case size < -float64(c.Prec+3):
		exact := c.Widest()
		return exact.Add(r, Number{coefficient: small(1), Exp: -c.Prec - 3, Negative: negative}), true
	case negative && size > math.Log10(float64(4-c.Etiny())*math.Ln10)+0.01:
		r.Exp = c.Etiny() - 2
	case !negative && size > math.Log10(float64(c.Emax+2)*math.Ln10)+0.01:
		r.Exp = c.Emax + 1
	default:
		return r, false
	}
	return r, true
}

// Exp returns e**x.
func (c *Context) Exp(x Number) Number {
	switch r, found := c.nans(x, x); {
	case found || x.Kind == Infinite && !x.Negative:
		return r
	case x.Kind == Infinite:
		return Number{}
	case x.isZero():
		return FromInt(1)
	}
	r, found := c.extremeExp(c.log10Of(x), x.Negative)
	if !found {
		r = c.refined(MaxPrec, func(digits int64) Number {
			return c.exponential(func(bits uint) *big.Int { return c.fixed(x, bits) }, digits)
		})
	}
	return c.inexactly(HalfEven, r)
}

func (c *Context) log(x Number, decimal bool) Number {
	switch r, found := c.nans(x, x); {
	case found:
		return r
	case x.IsZero():
		return infinity(true)
	case x.Negative:
		return c.Invalid(InvalidOperation)
	case x.Kind == Infinite:
		return x
	}
	if tens := c.Adjusted(x); x.compare(c.power(tens-x.Exp)) == 0 && (decimal || tens == 0) {
		return c.roundAs(HalfEven, FromInt(tens))
	}
	zeros := 2 - int64(min(c.sizeOfLn(x), 0))
	return c.inexactly(HalfEven, c.refined(MaxPrec, func(digits int64) Number {
		bits := bitsFor(digits+zeros) + 64
		n := c.logarithm(x, bits)
		if decimal {
			n.Quo(n.Lsh(n, bits), c.lnTen(bits))
		}
		return c.inPlaces(n, bits, digits+zeros)
	}))
}

// Ln returns the natural logarithm of x.
func (c *Context) Ln(x Number) Number { return c.log(x, false) }

// Log10 returns the logarithm of x to base ten.
func (c *Context) Log10(x Number) Number { return c.log(x, true) }

// wholeness tells whether x is an integer, and an odd one.
func (m *Machine) wholeness(x Number) (whole, odd bool) {
	if x.Kind != Finite || x.Exp > 0 {
		return x.Kind == Finite, false
	}
	x, inexact := m.Rescale(x, 0, Down)
	return !inexact, !inexact && x.isOdd()
}

// Power returns x**y.
func (c *Context) Power(x, y Number) Number {
	if r, found := c.nans(x, y); found {
		return r
	}
	whole, odd := c.wholeness(y)
	negative := x.Negative && odd
	if x.IsZero() && y.IsZero() || x.sign() < 0 && !whole {
		return c.Invalid(InvalidOperation)
	}
	x.Negative = false
	side := c.Order(x, FromInt(1))
	shrinks := (side < 0) != y.Negative
	switch {
	case y.IsZero():
		return FromInt(1)
	case side == 0:
		return c.powerOfOne(x, y, whole).WithSign(negative)
	case x.isZero() || y.Kind == Infinite: // an infinity's coefficient is zero too
		if shrinks {
			return Number{Negative: negative}
		}
		return infinity(negative)
	}
	size := c.sizeOfLn(x) + c.log10Of(y)
	r, found := c.extremeExp(size, shrinks)
	switch {
	case whole && (!found || size < 0):
		r, inexact := c.wholePower(x, y)
		if inexact {
			return c.inexactly(c.Rounding, r.WithSign(negative))
		}
		return c.Round(r.WithSign(negative))
	case !found:
		r = c.refined(2*c.Prec+c.digits(x.coefficient)+c.digits(y.coefficient), func(digits int64) Number {
			return c.exponential(func(bits uint) *big.Int {
				// The error of each factor is magnified by the other.
				work := bits + bitsFor(c.Adjusted(y)+1) + 64
				n := c.logarithm(x, work)
				return n.Rsh(n.Mul(n, c.fixed(y, work)), 2*work-bits)
			}, digits)
		})
	}
	return c.inexactly(c.Rounding, r.WithSign(negative))
}

// powerOfOne has as many zeros as multiplying out would give.
func (c *Context) powerOfOne(one, y Number, whole bool) Number {
	places := c.Prec - 1
	exact := c.Widest()
	switch wanted := exact.product(FromInt(-one.Exp), y); {
	case !whole:
		c.Status |= Inexact | Rounded
	case y.Negative:
		places = 0
	case c.Order(wanted, FromInt(places)) > 0:
		c.Status |= Rounded
	default:
		wanted, _ = c.Rescale(wanted, 0, Down)
		places = int64(wanted.lo)
	}
	return c.Round(Number{coefficient: c.power(places), Exp: -places})
}

// wholePower multiplies out, with the spare digits that CPython's library uses, so that results agree.
func (c *Context) wholePower(x, y Number) (_ Number, inexact bool) {
	const beyond = 4e18 // any exponent on the way
	work := Context{Machine: c.Machine, Prec: c.Prec + c.Adjusted(y) + 3, Emin: -beyond, Emax: beyond, Rounding: HalfEven}
	if y.Negative {
		work.Prec++
		x = work.Divide(FromInt(1), x)
	}
	y, _ = c.Rescale(y, 0, Down)
	count, r := y.view(new(big.Int)), x
	for bit := count.BitLen() - 2; bit >= 0 && c.Err == nil; bit-- {
		if r = work.Multiply(r, r); count.Bit(bit) != 0 {
			r = work.Multiply(r, x)
		}
	}
	c.Status |= work.Status & Rounded
	return r, work.Status&Inexact != 0
}

// PowerMod returns x**y % modulus exactly, for integers.
func (c *Context) PowerMod(x, y, modulus Number) Number {
	first := x
	for _, v := range [...]Number{y, modulus} {
		if v.Kind > first.Kind {
			first = v
		}
	}
	if r, found := c.nans(first, first); found {
		return r
	}
	for _, v := range [...]Number{x, y, modulus} {
		if whole, _ := c.wholeness(v); !whole {
			return c.Invalid(InvalidOperation)
		}
	}
	if y.sign() < 0 || modulus.isZero() || c.Adjusted(modulus) >= c.Prec || x.isZero() && y.isZero() {
		return c.Invalid(InvalidOperation)
	}
	_, odd := c.wholeness(y)
	modulus, _ = c.Rescale(modulus, 0, Down)
	x, _ = c.Rescale(x, max(x.Exp, 0), Down)
	y, _ = c.Rescale(y, 0, Down)
	mod, count := modulus.view(new(big.Int)), y.view(new(big.Int))
	if !c.afford(int64(count.BitLen()+64)*words(mod)/8, 8*words(mod)) {
		return x
	}
	base := new(big.Int).Exp(big.NewInt(10), big.NewInt(x.Exp), mod)
	base.Mul(base, x.view(&c.x))
	r := base.Exp(base, count, mod)
	return Number{coefficient: own(r.Mod(r, mod)), Negative: x.Negative && odd}
}
