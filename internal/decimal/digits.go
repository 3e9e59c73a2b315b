package decimal

// This file has the operations that treat a number as a row of digits.

import (
	"bytes"
	"slices"
)

// CopySign returns x with the sign of y.
func (*Context) CopySign(x, y Number) Number { return x.WithSign(y.Negative) }

// LogB returns the exponent of x's first digit.
func (c *Context) LogB(x Number) Number {
	switch r, found := c.nans(x, x); {
	case found:
		return r
	case x.Kind == Infinite:
		return infinity(false)
	case x.isZero():
		c.Status |= DivisionByZero
		return infinity(true)
	}
	return c.Round(FromInt(c.Adjusted(x)))
}

// counted applies an operation whose second operand is a count, of at most limit either way.
func (c *Context) counted(x, y Number, limit int64, op func(n int64) Number) Number {
	switch r, found := c.nans(x, y); {
	case found:
		return r
	case y.Kind != Finite || y.Exp != 0 || y.compare(small(uint64(limit))) > 0:
		return c.Invalid(InvalidOperation)
	case x.Kind == Infinite:
		return x
	}
	return op(int64(y.sign()) * int64(y.lo))
}

// ScaleB returns x * 10**y.
func (c *Context) ScaleB(x, y Number) Number {
	return c.counted(x, y, 2*(c.Emax+c.Prec), func(n int64) Number {
		x.Exp += n
		return c.Round(x)
	})
}

// shifted moves the last Prec digits of a to the left by n places, or to the right.
func (c *Context) shifted(a coefficient, n int64) coefficient {
	if n >= 0 {
		return c.scaled(c.lastDigits(a, c.Prec-n), n)
	}
	r, _ := c.Rescale(Number{coefficient: c.lastDigits(a, c.Prec)}, -n, Down)
	return r.coefficient
}

// Shift moves the digits of x to the left by y places.
func (c *Context) Shift(x, y Number) Number {
	return c.counted(x, y, c.Prec, func(n int64) Number {
		x.coefficient = c.shifted(x.coefficient, n)
		return x
	})
}

// Rotate is Shift, but the digits that leave at one end come in at the other.
func (c *Context) Rotate(x, y Number) Number {
	return c.counted(x, y, c.Prec, func(n int64) Number {
		if n < 0 {
			n += c.Prec
		}
		x.coefficient = c.plus(c.shifted(x.coefficient, n), c.shifted(x.coefficient, n-c.Prec))
		return x
	})
}

// logical combines numbers whose digits are all 0 or 1.
func (c *Context) logical(x, y Number, op func(a, b byte) byte) Number {
	a, b := c.appendDigits(nil, x.coefficient), c.appendDigits(nil, y.coefficient)
	if x.Kind|y.Kind != Finite || x.Negative || y.Negative || x.Exp|y.Exp != 0 || len(bytes.Trim(slices.Concat(a, b), "01")) > 0 {
		return c.Invalid(InvalidOperation)
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	b = append(bytes.Repeat([]byte{'0'}, len(a)-len(b)), b...)
	for i := range a {
		a[i] = '0' | op(a[i], b[i])
	}
	return Number{coefficient: c.lastDigits(c.ofDigits(string(a)), c.Prec)}
}

// LogicalAnd has a 1 where both x and y have.
func (c *Context) LogicalAnd(x, y Number) Number {
	return c.logical(x, y, func(a, b byte) byte { return a & b })
}

// LogicalOr has a 1 where x or y has.
func (c *Context) LogicalOr(x, y Number) Number {
	return c.logical(x, y, func(a, b byte) byte { return a | b })
}

// LogicalXor has a 1 where x and y differ.
func (c *Context) LogicalXor(x, y Number) Number {
	return c.logical(x, y, func(a, b byte) byte { return a ^ b })
}

// LogicalInvert has a 1 where x has a 0, over the whole precision.
func (c *Context) LogicalInvert(x Number) Number {
	ones, _ := c.divMod(c.power(c.Prec), small(9))
	return c.LogicalXor(x, Number{coefficient: ones})
}
