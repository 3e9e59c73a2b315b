// Package decimal is the arithmetic of the General Decimal Arithmetic specification.
//
// Each operation is a method of a [Context]. It works out the exact result, or
// enough of it to round correctly, and hands that to [Context.Round], which alone
// knows the precision and the limits of the exponent.
package decimal

// Kind tells finite numbers from the special values.
type Kind uint8

// The kinds of Number.
const (
	Finite Kind = iota
	Infinite
	NaN
	SignalingNaN
)

// Number is a decimal number. The coefficient of a NaN is its payload.
type Number struct {
	coefficient
	Exp      int64
	Kind     Kind
	Negative bool
}

// IsZero reports whether x is a zero of either sign.
func (x Number) IsZero() bool { return x.Kind == Finite && x.isZero() }

// IsNaN reports whether x is a NaN of either kind.
func (x Number) IsNaN() bool { return x.Kind >= NaN }

// Units returns the signed coefficient of a finite number, if it is small.
func (x *Number) Units() (n int64, ok bool) {
	if n = int64(x.lo); x.Negative {
		n = -n
	}
	return n, x.Kind == Finite && x.isWord() && x.lo < 1<<62
}

// WithSign returns x with that sign.
func (x Number) WithSign(negative bool) Number {
	x.Negative = negative
	return x
}

// Condition is a set of things that can happen in an operation.
type Condition uint16

// The conditions. The last three are kinds of InvalidOperation.
const (
	InvalidOperation Condition = 1 << iota
	FloatOperation
	DivisionByZero
	Overflow
	Underflow
	Subnormal
	Inexact
	Rounded
	Clamped
	ConversionSyntax
	DivisionImpossible
	DivisionUndefined
)

// Rounding is a way to drop digits.
type Rounding uint8

// The roundings.
const (
	Up Rounding = iota
	Down
	Ceiling
	Floor
	HalfUp
	HalfDown
	HalfEven
	Up05
)

// goesUp reports whether a rounding other than Up05 adds one to what is kept.
// half says how what is dropped, which is not zero, compares with half a unit.
func (r Rounding) goesUp(half int, odd, negative bool) bool {
	switch r {
	case HalfEven:
		return half > 0 || half == 0 && odd
	case HalfUp:
		return half >= 0
	case HalfDown:
		return half > 0
	case Ceiling, Floor:
		return negative == (r == Floor)
	}
	return r == Up
}

// The limits of a context.
const (
	MaxPrec  = 999_999_999_999_999_999
	MaxEmax  = MaxPrec
	MinEmin  = -MaxEmax
	MinEtiny = MinEmin - MaxPrec + 1
)

// Context is the settings for operations, and what has happened in them.
type Context struct {
	*Machine
	Prec, Emin, Emax int64
	Rounding         Rounding
	Clamp            bool
	Status           Condition
}

// Widest returns the context that holds every number.
func (m *Machine) Widest() Context {
	return Context{Machine: m, Prec: MaxPrec, Emin: MinEmin, Emax: MaxEmax, Rounding: HalfEven}
}

// Etiny returns the least exponent.
func (c *Context) Etiny() int64 { return c.Emin - c.Prec + 1 }

// Etop returns the exponent of the greatest number.
func (c *Context) Etop() int64 { return c.Emax - c.Prec + 1 }

// Adjusted returns the exponent of x's first digit.
func (m *Machine) Adjusted(x Number) int64 { return x.Exp + m.digits(x.coefficient) - 1 }

// Invalid notes a condition that has no result, and returns a NaN.
func (c *Context) Invalid(why Condition) Number {
	c.Status |= why
	return Number{Kind: NaN}
}

func infinity(negative bool) Number { return Number{Kind: Infinite, Negative: negative} }

// nans returns the result of an operation on x and y, if either is a NaN.
func (c *Context) nans(x, y Number) (_ Number, found bool) {
	if !x.IsNaN() && !y.IsNaN() {
		return x, false
	}
	if y.Kind > x.Kind {
		x = y
	}
	if x.Kind == SignalingNaN {
		x.Kind, c.Status = NaN, c.Status|InvalidOperation
	}
	return c.Round(x), true
}

// payloadDigits returns the most that a NaN may have.
func (c *Context) payloadDigits() int64 {
	if c.Clamp {
		return c.Prec - 1
	}
	return c.Prec
}

// lastDigits returns a without all but so many of its digits.
func (m *Machine) lastDigits(a coefficient, n int64) coefficient {
	if m.digits(a) > n {
		_, a = m.divMod(a, m.power(n))
	}
	return a
}

// Rescale returns x, which is finite, with that exponent, and whether that lost anything.
func (m *Machine) Rescale(x Number, exp int64, rounding Rounding) (_ Number, inexact bool) {
	drop := exp - x.Exp
	if x.Exp = exp; drop <= 0 || x.isZero() {
		x.coefficient = m.scaled(x.coefficient, -drop)
		return x, false
	}
	half := -1 // how what is dropped compares with half a unit
	if drop <= wordDigits || drop <= m.digits(x.coefficient) {
		unit := m.power(drop)
		var rest coefficient
		if x.coefficient, rest = m.divMod(x.coefficient, unit); rest.isZero() {
			return x, false
		}
		half = rest.compare(m.minus(unit, rest))
	} else {
		x.coefficient = small(0)
	}
	up := rounding.goesUp(half, x.isOdd(), x.Negative)
	if rounding == Up05 {
		_, rest := m.divMod(x.coefficient, small(5))
		up = rest.isZero()
	}
	if up {
		x.coefficient = m.plus(x.coefficient, small(1))
	}
	return x, true
}

// Round fits x to the context.
func (c *Context) Round(x Number) Number {
	if x.Kind != Finite {
		x.coefficient = c.lastDigits(x.coefficient, c.payloadDigits())
		return x
	}
	n := c.digits(x.coefficient)
	if n <= c.Prec && x.Exp >= c.Emin && x.Exp <= c.Etop() {
		return x
	}
	top := c.Emax
	if c.Clamp {
		top = c.Etop()
	}
	if x.isZero() {
		if exp := min(max(x.Exp, c.Etiny()), top); exp != x.Exp {
			x.Exp, c.Status = exp, c.Status|Clamped
		}
		return x
	}
	subnormal := x.Exp+n-1 < c.Emin
	if subnormal {
		c.Status |= Subnormal
	}
	if exp := max(x.Exp+n-c.Prec, c.Etiny()); exp > x.Exp {
		var inexact bool
		x, inexact = c.Rescale(x, exp, c.Rounding)
		if c.Status |= Rounded; inexact {
			if c.Status |= Inexact; subnormal {
				c.Status |= Underflow
			}
		}
		if n = c.digits(x.coefficient); n > c.Prec { // it was all nines
			x, _ = c.Rescale(x, exp+1, Down)
			n--
		} else if x.isZero() {
			c.Status |= Clamped
		}
	}
	if x.Exp+n-1 > c.Emax {
		return c.overflow(x.Negative)
	} else if x.Exp > top {
		x, _ = c.Rescale(x, top, Down)
		c.Status |= Clamped
	}
	return x
}

// greatest returns the finite number that is furthest from zero.
func (c *Context) greatest(negative bool) Number {
	return Number{coefficient: c.minus(c.power(c.Prec), small(1)), Exp: c.Etop(), Negative: negative}
}

func (c *Context) overflow(negative bool) Number {
	c.Status |= Overflow | Inexact | Rounded
	if r := c.Rounding; r == Down || r == Up05 || r == Ceiling && negative || r == Floor && !negative {
		return c.greatest(negative)
	}
	return infinity(negative)
}

// roundAs is Round in another way than the context's.
func (c *Context) roundAs(rounding Rounding, x Number) Number {
	usual := c.Rounding
	c.Rounding = rounding
	x, c.Rounding = c.Round(x), usual
	return x
}

// sticky returns a number that rounds like any between x and the next in its last
// place, provided that x has more digits than are kept.
func (m *Machine) sticky(x Number) Number {
	if _, rest := m.divMod(x.coefficient, small(5)); rest.isZero() {
		x.coefficient = m.plus(x.coefficient, small(1))
	}
	return x
}
