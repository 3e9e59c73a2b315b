package decimal

// Plus returns 0 + x.
func (c *Context) Plus(x Number) Number {
	if r, found := c.nans(x, x); found {
		return r
	}
	x.Negative = x.Negative && (!x.IsZero() || c.Rounding == Floor)
	return c.Round(x)
}

func negated(x Number) Number { return x.WithSign(x.Negative == x.IsNaN()) }

// Minus returns 0 - x.
func (c *Context) Minus(x Number) Number { return c.Plus(negated(x)) }

// Abs returns the magnitude of x.
func (c *Context) Abs(x Number) Number { return c.Plus(x.WithSign(x.Negative && x.IsNaN())) }

// Subtract returns x - y.
func (c *Context) Subtract(x, y Number) Number { return c.Add(x, negated(y)) }

// Add returns x + y.
func (c *Context) Add(x, y Number) Number {
	if x.Kind|y.Kind != Finite {
		switch r, found := c.nans(x, y); {
		case found:
			return r
		case x.Kind == Finite:
			return y
		case y.Kind == Infinite && x.Negative != y.Negative:
			return c.Invalid(InvalidOperation)
		}
		return x
	}
	if x.Exp < y.Exp {
		x, y = y, x
	}
	// Whatever lies far below the digits that are kept only has to tip the rounding.
	if x.Exp-y.Exp > c.Prec && !x.isZero() {
		if floor := min(x.Exp-1, c.Adjusted(x)-c.Prec-1); c.Adjusted(y) < floor {
			if y.Exp = floor; !y.isZero() {
				y.coefficient = small(1)
			}
		}
	}
	x.coefficient, x.Exp = c.scaled(x.coefficient, x.Exp-y.Exp), y.Exp
	if x.Negative == y.Negative {
		x.coefficient = c.plus(x.coefficient, y.coefficient)
	} else if order := x.compare(y.coefficient); order > 0 {
		x.coefficient = c.minus(x.coefficient, y.coefficient)
	} else if x.coefficient, x.Negative = c.minus(y.coefficient, x.coefficient), y.Negative; order == 0 {
		x.Negative = c.Rounding == Floor
	}
	return c.Round(x)
}

func (c *Context) product(x, y Number) Number {
	negative := x.Negative != y.Negative
	if x.Kind|y.Kind == Finite {
		return Number{coefficient: c.times(x.coefficient, y.coefficient), Exp: x.Exp + y.Exp, Negative: negative}
	} else if r, found := c.nans(x, y); found {
		return r
	} else if x.IsZero() || y.IsZero() {
		return c.Invalid(InvalidOperation)
	}
	return infinity(negative)
}

// Multiply returns x * y.
func (c *Context) Multiply(x, y Number) Number { return c.Round(c.product(x, y)) }

// FMA returns x*y + z, rounded once.
func (c *Context) FMA(x, y, z Number) Number {
	p := c.product(x, y)
	if p.IsNaN() && c.Status&InvalidOperation != 0 {
		return p
	}
	return c.Add(p, z)
}

// oddDivision returns the quotient where an operand is special or y is zero.
func (c *Context) oddDivision(x, y Number) (_ Number, found bool) {
	switch r, found := c.nans(x, y); {
	case found:
		return r, true
	case x.Kind == Infinite && y.Kind == Infinite:
		return c.Invalid(InvalidOperation), true
	case x.Kind == Infinite:
	case y.Kind == Infinite:
		return Number{Negative: x.Negative != y.Negative}, true
	case !y.isZero():
		return x, false
	case x.isZero():
		return c.Invalid(DivisionUndefined), true
	default:
		c.Status |= DivisionByZero
	}
	return infinity(x.Negative != y.Negative), true
}

// Divide returns x / y.
func (c *Context) Divide(x, y Number) Number {
	if r, found := c.oddDivision(x, y); found {
		if r.Kind == Finite {
			r.Exp, c.Status = c.Etiny(), c.Status|Clamped
		}
		return r
	}
	divisorDigits := c.digits(y.coefficient)
	enough := max(c.Prec+1+divisorDigits-c.digits(x.coefficient), 0)
	// A quotient that ends does so within as many places as the divisor has factors of 2 or 5.
	shift := enough
	if ending := divisorDigits * 10 / 3; 2*ending < enough {
		shift = ending
	}
	for r := (Number{Negative: x.Negative != y.Negative}); ; shift = enough {
		q, rest := c.divMod(c.scaled(x.coefficient, shift), y.coefficient)
		if zeros := shift; rest.isZero() {
			if !q.isZero() {
				r.coefficient, zeros = c.stripped(q, shift)
			}
			r.Exp = x.Exp - y.Exp - shift + zeros
			return c.Round(r)
		} else if shift == enough {
			r.coefficient, r.Exp = q, x.Exp-y.Exp-shift
			return c.Round(c.sticky(r))
		}
	}
}

// wholeDivision divides finite numbers, of which y is not zero. It also returns
// the coefficient that y has at the remainder's exponent, or zero if that is far greater.
func (c *Context) wholeDivision(x, y Number) (q, r Number, divisor coefficient, ok bool) {
	q.Negative, r.Negative, r.Exp = x.Negative != y.Negative, x.Negative, min(x.Exp, y.Exp)
	gap := c.Adjusted(x) - c.Adjusted(y)
	if gap > c.Prec && !x.isZero() {
		return q, r, divisor, false
	}
	if r.coefficient = c.scaled(x.coefficient, x.Exp-r.Exp); gap >= -1 && !x.isZero() {
		divisor = c.scaled(y.coefficient, y.Exp-r.Exp)
		q.coefficient, r.coefficient = c.divMod(r.coefficient, divisor)
	}
	return q, r, divisor, c.digits(q.coefficient) <= c.Prec
}

// DivideInt returns the whole part of x / y.
func (c *Context) DivideInt(x, y Number) Number {
	if r, found := c.oddDivision(x, y); found {
		return r
	}
	if q, _, _, ok := c.wholeDivision(x, y); ok {
		return c.Round(q)
	}
	return c.Invalid(DivisionImpossible)
}

func (c *Context) remainder(x, y Number, nearest bool) Number {
	switch r, found := c.nans(x, y); {
	case found:
		return r
	case x.IsZero() && y.IsZero():
		return c.Invalid(DivisionUndefined)
	case x.Kind == Infinite || y.IsZero():
		return c.Invalid(InvalidOperation)
	case y.Kind == Infinite:
		return c.Round(x)
	}
	q, r, divisor, ok := c.wholeDivision(x, y)
	if ok && nearest && !divisor.isZero() {
		other := c.minus(divisor, r.coefficient)
		if order := r.compare(other); order > 0 || order == 0 && q.isOdd() {
			r.coefficient, r.Negative = other, !r.Negative
			ok = c.digits(c.plus(q.coefficient, small(1))) <= c.Prec
		}
	}
	if !ok {
		return c.Invalid(DivisionImpossible)
	}
	return c.Round(r)
}

// Remainder returns what DivideInt leaves over.
func (c *Context) Remainder(x, y Number) Number { return c.remainder(x, y, false) }

// RemainderNear returns x less the nearest multiple of y.
func (c *Context) RemainderNear(x, y Number) Number { return c.remainder(x, y, true) }

// Quantize returns x rounded to the exponent of y.
func (c *Context) Quantize(x, y Number) Number {
	if x.Kind|y.Kind != Finite {
		if r, found := c.nans(x, y); found {
			return r
		} else if x.Kind == y.Kind {
			return x
		}
		return c.Invalid(InvalidOperation)
	}
	if y.Exp > c.Emax || y.Exp < c.Etiny() || !x.isZero() && c.Adjusted(x)-y.Exp >= c.Prec {
		return c.Invalid(InvalidOperation)
	}
	r, inexact := c.Rescale(x, y.Exp, c.Rounding)
	if n := c.digits(r.coefficient); n > c.Prec || r.Exp+n-1 > c.Emax {
		return c.Invalid(InvalidOperation)
	}
	c.noteRounding(x, r, inexact)
	return c.Round(r)
}

func (c *Context) noteRounding(before, after Number, inexact bool) {
	if inexact {
		c.Status |= Inexact
	}
	if after.Exp > before.Exp && !before.isZero() {
		c.Status |= Rounded
	}
}

// ToIntegralExact rounds x to a whole number.
func (c *Context) ToIntegralExact(x Number) Number {
	if r, found := c.nans(x, x); found || x.Kind == Infinite || x.Exp >= 0 {
		return r
	}
	r, inexact := c.Rescale(x, 0, c.Rounding)
	c.noteRounding(x, r, inexact)
	return r
}

// ToIntegral is ToIntegralExact, but does not note the rounding.
func (c *Context) ToIntegral(x Number) Number {
	x = c.ToIntegralExact(x)
	c.Status &^= Inexact | Rounded
	return x
}

// Normalize rounds x and strips its trailing zeros.
func (c *Context) Normalize(x Number) Number {
	if r, found := c.nans(x, x); found {
		return r
	}
	if x = c.Round(x); x.isZero() {
		x.Exp = 0
		return x
	}
	most, zeros := c.Emax-x.Exp, int64(0)
	if c.Clamp {
		most = c.Etop() - x.Exp
	}
	x.coefficient, zeros = c.stripped(x.coefficient, most)
	x.Exp += zeros
	return x
}

// next returns the neighbour of x in the context, below it or above.
func (c *Context) next(x Number, down bool) Number {
	if r, found := c.nans(x, x); found || x.Kind == Infinite && x.Negative == down {
		return r
	} else if x.Kind == Infinite {
		return c.greatest(x.Negative)
	}
	work := *c
	if work.Status, work.Rounding = 0, Ceiling; down {
		work.Rounding = Floor
	}
	if r := work.Round(x); work.Status&Inexact != 0 {
		return r
	}
	return work.Add(x, Number{coefficient: small(1), Exp: c.Etiny() - 1, Negative: down})
}

// NextMinus returns the greatest number below x.
func (c *Context) NextMinus(x Number) Number { return c.next(x, true) }

// NextPlus returns the least number above x.
func (c *Context) NextPlus(x Number) Number { return c.next(x, false) }

// NextToward returns the neighbour of x on the side of y.
func (c *Context) NextToward(x, y Number) Number {
	if r, found := c.nans(x, y); found {
		return r
	}
	order := c.Order(x, y)
	if order == 0 {
		return x.WithSign(y.Negative)
	}
	if x = c.next(x, order > 0); x.Kind == Infinite {
		c.Status |= Overflow | Inexact | Rounded
	} else if c.Adjusted(x) < c.Emin {
		if c.Status |= Underflow | Subnormal | Inexact | Rounded; x.isZero() {
			c.Status |= Clamped
		}
	}
	return x
}
