package decimal

import "cmp"

func (x Number) sign() int {
	switch {
	case x.IsZero():
		return 0
	case x.Negative:
		return -1
	}
	return 1
}

// Order compares the values of two numbers that are not NaNs.
func (m *Machine) Order(x, y Number) int {
	sign := x.sign()
	switch {
	case sign != y.sign() || sign == 0:
		return cmp.Compare(sign, y.sign())
	case x.Kind|y.Kind != Finite:
		return sign * cmp.Compare(x.Kind, y.Kind)
	case x.Exp == y.Exp:
		return sign * x.compare(y.coefficient)
	}
	if order := cmp.Compare(m.Adjusted(x), m.Adjusted(y)); order != 0 {
		return sign * order
	}
	return sign * m.scaled(x.coefficient, x.Exp-y.Exp).compare(m.scaled(y.coefficient, y.Exp-x.Exp))
}

// totalOrder tells apart every two numbers that are written differently.
func (m *Machine) totalOrder(x, y Number) int {
	switch {
	case x.Negative && y.Negative:
		return m.totalOrder(y.WithSign(false), x.WithSign(false))
	case x.Negative:
		return -1
	case y.Negative:
		return 1
	case x.Kind|y.Kind == Finite:
		return cmp.Or(m.Order(x, y), cmp.Compare(x.Exp, y.Exp))
	}
	rank := [...]int{Infinite: 1, SignalingNaN: 2, NaN: 3}
	return cmp.Or(cmp.Compare(rank[x.Kind], rank[y.Kind]), x.compare(y.coefficient))
}

// Compare returns -1, 0 or 1, or a NaN.
func (c *Context) Compare(x, y Number) Number {
	if r, found := c.nans(x, y); found {
		return r
	}
	return FromInt(int64(c.Order(x, y)))
}

// CompareSignal is Compare, but any NaN is an invalid operand.
func (c *Context) CompareSignal(x, y Number) Number {
	if x.IsNaN() || y.IsNaN() {
		c.Status |= InvalidOperation
	}
	return c.Compare(x, y)
}

// CompareTotal compares numbers as they are written, NaNs included.
func (c *Context) CompareTotal(x, y Number) Number { return FromInt(int64(c.totalOrder(x, y))) }

// CompareTotalMag is CompareTotal without the signs.
func (c *Context) CompareTotalMag(x, y Number) Number {
	return c.CompareTotal(x.WithSign(false), y.WithSign(false))
}

// extreme returns the operand on that side of the other. A number beats a quiet NaN.
func (c *Context) extreme(x, y Number, side int, byMagnitude bool) Number {
	if x.Kind == NaN && !y.IsNaN() {
		x = y
	} else if y.Kind == NaN && !x.IsNaN() {
		y = x
	} else if r, found := c.nans(x, y); found {
		return r
	}
	order := c.totalOrder(x, y)
	if byMagnitude {
		order = cmp.Or(c.Order(x.WithSign(false), y.WithSign(false)), order)
	}
	if order == side {
		return c.Round(x)
	}
	return c.Round(y)
}

// Max returns the greater operand.
func (c *Context) Max(x, y Number) Number { return c.extreme(x, y, 1, false) }

// Min returns the lesser operand.
func (c *Context) Min(x, y Number) Number { return c.extreme(x, y, -1, false) }

// MaxMag returns the operand of greater magnitude.
func (c *Context) MaxMag(x, y Number) Number { return c.extreme(x, y, 1, true) }

// MinMag returns the operand of lesser magnitude.
func (c *Context) MinMag(x, y Number) Number { return c.extreme(x, y, -1, true) }

// SameQuantum reports whether x and y have one exponent, or are alike in having none.
func SameQuantum(x, y Number) bool { return min(x.Kind, NaN) == min(y.Kind, NaN) && x.Exp == y.Exp }

// Class names the kind of number that x is, as "+Normal" or "sNaN".
func (c *Context) Class(x Number) string {
	name := "+Normal"
	switch {
	case x.IsNaN():
		return "sNaN"[SignalingNaN-x.Kind:]
	case x.Kind == Infinite:
		name = "+Infinity"
	case x.isZero():
		name = "+Zero"
	case c.Adjusted(x) < c.Emin:
		name = "+Subnormal"
	}
	if x.Negative {
		return "-" + name[1:]
	}
	return name
}
