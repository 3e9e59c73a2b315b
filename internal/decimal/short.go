package decimal

// The usual numbers have short coefficients and modest exponents. Here are their own forms of the
// commonest operations, which take pointers: passing a Number costs as much as adding two.

import "math/bits"

// IsPlain reports whether x refers to no other memory.
func (x *Number) IsPlain() bool { return x.large == nil }

// SetPlain copies a Number that IsPlain.
func (x *Number) SetPlain(y *Number) {
	x.lo, x.hi, x.Exp, x.Kind, x.Negative = y.lo, y.hi, y.Exp, y.Kind, y.Negative
}

func areShort(x, y *Number) bool { return x.Kind|y.Kind == Finite && x.large == nil && y.large == nil }

// fits reports whether rounding would leave a finite number that IsPlain alone.
func (c *Context) fits(r *Number) bool {
	return r.Exp >= c.Emin && r.Exp <= c.Etop() && (r.hi == 0 && c.Prec > wordDigits || c.digits(r.coefficient) <= c.Prec)
}

// SetSum sets r, which is zero, to x + y or x - y.
func (c *Context) SetSum(r, x, y *Number, subtract bool) {
	a, b, aNegative, bNegative := x, y, x.Negative, y.Negative != subtract
	if a.Exp < b.Exp {
		a, b, aNegative, bNegative = b, a, bNegative, aNegative
	}
	gap := uint64(a.Exp - b.Exp)
	if !areShort(a, b) || gap > 0 && (gap >= wordDigits || a.hi != 0) || (a.hi|b.hi)>>62 != 0 {
		if subtract {
			*r = c.Subtract(*x, *y)
		} else {
			*r = c.Add(*x, *y)
		}
		return
	}
	hi, lo := a.hi, a.lo
	if gap > 0 {
		hi, lo = bits.Mul64(lo, powers[gap])
	}
	var carry uint64
	if aNegative == bNegative {
		lo, carry = bits.Add64(lo, b.lo, 0)
		hi += b.hi + carry
	} else if lo, carry = bits.Sub64(lo, b.lo, 0); int64(hi-b.hi-carry) < 0 {
		hi = b.hi + carry - hi - min(lo, 1)
		lo, aNegative = -lo, bNegative
	} else if hi -= b.hi + carry; hi|lo == 0 {
		aNegative = c.Rounding == Floor
	}
	if r.lo, r.hi, r.Exp, r.Negative = lo, hi, b.Exp, aNegative; !c.fits(r) {
		*r = c.Round(*r)
	}
}

// SetProduct sets r, which is zero, to x * y.
func (c *Context) SetProduct(r, x, y *Number) {
	if !areShort(x, y) || x.hi|y.hi != 0 {
		*r = c.Multiply(*x, *y)
		return
	}
	r.hi, r.lo = bits.Mul64(x.lo, y.lo)
	if r.Exp, r.Negative = x.Exp+y.Exp, x.Negative != y.Negative; !c.fits(r) {
		*r = c.Round(*r)
	}
}

// roundOff adds one to the coefficient of r if dropping a fraction, which is not zero, calls for that.
func (c *Context) roundOff(r *Number, top, bottom uint64) {
	half := 0
	if top < bottom-top {
		half = -1
	} else if top > bottom-top {
		half = 1
	}
	if c.Rounding.goesUp(half, r.lo&1 != 0, r.Negative) {
		if r.lo++; r.lo == 0 {
			r.hi++
		}
	}
}

// SetQuotient sets r, which is zero, to x / y.
func (c *Context) SetQuotient(r, x, y *Number) {
	if areShort(x, y) && x.hi|y.hi == 0 && x.lo != 0 && y.lo != 0 && c.Rounding != Up05 && c.divideWords(r, x, y) {
		return
	}
	*r = c.Divide(*x, *y)
}

// divideWords works out just the digits that are kept, and rounds by the remainder.
func (c *Context) divideWords(r, x, y *Number) bool {
	dx, dy := c.digits(small(x.lo)), c.digits(small(y.lo))
	if max(dx, dy) > wordDigits || dx > c.Prec || c.Prec+dy > 2*wordDigits {
		return false
	}
	shift := c.Prec + dy - dx
	if x.lo*powers[wordDigits-dx] >= y.lo*powers[wordDigits-dy] {
		shift--
	}
	ideal := x.Exp - y.Exp
	if ideal-shift < c.Emin || ideal >= c.Etop() {
		return false
	}
	scale := inlinePower(shift)
	hi, lo := bits.Mul64(x.lo, scale.lo)
	if hi += x.lo * scale.hi; hi >= y.lo {
		r.hi, hi = hi/y.lo, hi%y.lo
	}
	var rest uint64
	r.lo, rest = bits.Div64(hi, lo, y.lo)
	if r.Exp, r.Negative = ideal-shift, x.Negative != y.Negative; rest == 0 {
		var zeros int64
		r.coefficient, zeros = c.stripped(r.coefficient, shift)
		r.Exp += zeros
		return true
	}
	c.Status |= Inexact | Rounded
	if c.roundOff(r, rest, y.lo); r.lo == inlinePower(c.Prec).lo { // it may have been all nines
		*r = c.Round(*r)
	}
	return true
}

// SetQuantized sets r, which is zero, to x rounded to the exponent of y.
func (c *Context) SetQuantized(r, x, y *Number) {
	if drop := y.Exp - x.Exp; areShort(x, y) && uint64(drop) <= wordDigits && x.hi < powers[drop] && c.Rounding != Up05 {
		var rest uint64
		r.lo, rest = bits.Div64(x.hi, x.lo, powers[drop])
		if r.Exp, r.Negative = y.Exp, x.Negative; rest != 0 {
			c.roundOff(r, rest, powers[drop])
		}
		if c.fits(r) {
			if rest != 0 {
				c.Status |= Inexact
			}
			if drop > 0 && !x.isZero() {
				c.Status |= Rounded
			}
			return
		}
	}
	*r = c.Quantize(*x, *y)
}

// ParseShort sets r, which is zero, to a number of few digits with no exponent, if s is one.
func ParseShort(r *Number, s string) bool {
	s, negative := cutSign(s)
	if len(s) > wordDigits {
		return false
	}
	n, point := uint64(0), -1
	for i := range len(s) {
		if digit := s[i] - '0'; digit <= 9 {
			n = n*10 + uint64(digit)
		} else if s[i] == '.' && point < 0 {
			point = i
		} else {
			return false
		}
	}
	if r.lo, r.Negative = n, negative; point >= 0 {
		r.Exp = int64(point + 1 - len(s))
	}
	return s != "" && s != "."
}

// ShortText is room for what [Number.Spell] returns.
type ShortText [48]byte

// Spell returns x with no exponent, and with commas between thousands if wanted. It
// returns nil if x is not short, or scientific notation would give it an exponent.
func (x *Number) Spell(room *ShortText, commas bool) []byte {
	n, at := x.lo, len(room)
	if x.Kind != Finite || !x.isWord() || uint64(-x.Exp) > wordDigits || x.Exp < -6 && n < powers[-x.Exp-6] {
		return nil
	}
	if x.Exp < 0 {
		for range -x.Exp {
			at--
			room[at], n = '0'+byte(n%10), n/10
		}
		at--
		room[at] = '.'
	}
	for run := 0; ; run++ {
		if run == 3 && commas {
			at--
			room[at], run = ',', 0
		}
		at--
		if room[at], n = '0'+byte(n%10), n/10; n == 0 {
			break
		}
	}
	if x.Negative {
		at--
		room[at] = '-'
	}
	return room[at:]
}

// SpellAs is Spell for a format with a fixed number of places and no padding. It returns nil for any other.
func (c *Context) SpellAs(room *ShortText, x *Number, f *Format) []byte {
	drop := -f.precision - x.Exp
	if f.Type != 'f' || f.precision < 0 || f.width > 0 || f.sign != 0 || f.noNegativeZero || f.alternate ||
		x.Kind != Finite || !x.isWord() || uint64(drop+wordDigits) > 2*wordDigits || c.Rounding == Up05 {
		return nil
	}
	r := Number{Exp: -f.precision, Negative: x.Negative}
	if drop <= 0 {
		r.hi, r.lo = bits.Mul64(x.lo, powers[-drop])
	} else if r.lo = x.lo / powers[drop]; x.lo != r.lo*powers[drop] {
		c.roundOff(&r, x.lo-r.lo*powers[drop], powers[drop])
	}
	return r.Spell(room, f.Separator != "")
}
