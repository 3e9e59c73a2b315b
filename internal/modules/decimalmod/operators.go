package decimalmod

import (
	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
)

type operation = func(c *decimal.Context, x, y decimal.Number) decimal.Number

// operate applies an operator in the current context, unless an operand is neither a Decimal nor an int.
func operate(t *object.Thread, op operation, a, b object.Value) (object.Value, error) {
	x, ok := operand(a)
	y, alsoOK := operand(b)
	if !ok || !alsoOK {
		return object.NotImplemented, nil
	}
	c, err := current(t)
	if err != nil {
		return a, err
	}
	return c.result(t, op(c.begin(t), x, y))
}

// numberOf is operand, but gives a Decimal's own number, or else puts one in room. It returns nil for neither.
func numberOf(v object.Value, room *decimal.Number) *decimal.Number {
	if v.Type() == DecimalType {
		return &object.Cast[Decimal](v).Number
	}
	return converted(v, room)
}

func converted(v object.Value, room *decimal.Number) *decimal.Number {
	var ok bool
	if *room, ok = operand(v); !ok {
		return nil
	}
	return room
}

// calculate is operate for the four commonest operators.
func calculate(t *object.Thread, op object.BinaryOp, a, b object.Value) (object.Value, error) {
	var left, right, r decimal.Number
	x, y := numberOf(a, &left), numberOf(b, &right)
	if x == nil || y == nil {
		return object.NotImplemented, nil
	}
	c, err := current(t)
	if err != nil {
		return a, err
	}
	switch c.begin(t); op {
	case object.Mul:
		c.SetProduct(&r, x, y)
	case object.TrueDiv:
		c.SetQuotient(&r, x, y)
	default:
		c.SetSum(&r, x, y, op == object.Sub)
	}
	if err := c.end(t); err != nil {
		return a, err
	}
	return copyDecimal(t, DecimalType, &r).Value(), nil
}

func (d *Decimal) unary(t *object.Thread, op func(*decimal.Context, decimal.Number) decimal.Number) (object.Value, error) {
	c, err := current(t)
	if err != nil {
		return object.Value{}, err
	}
	return c.result(t, op(c.begin(t), d.Number))
}

//py:def Decimal.__neg__()
func (d *Decimal) neg(t *object.Thread) (object.Value, error) {
	return d.unary(t, (*decimal.Context).Minus)
}

//py:def Decimal.__pos__()
func (d *Decimal) pos(t *object.Thread) (object.Value, error) {
	return d.unary(t, (*decimal.Context).Plus)
}

//py:def Decimal.__abs__()
func (d *Decimal) abs(t *object.Thread) (object.Value, error) {
	return d.unary(t, (*decimal.Context).Abs)
}

//py:def Decimal.__add__(other, /)
func opAdd(t *object.Thread, a, b object.Value) (object.Value, error) {
	return calculate(t, object.Add, a, b)
}

//py:def Decimal.__radd__(other, /)
func opRAdd(t *object.Thread, a, b object.Value) (object.Value, error) { return opAdd(t, b, a) }

//py:def Decimal.__sub__(other, /)
func opSubtract(t *object.Thread, a, b object.Value) (object.Value, error) {
	return calculate(t, object.Sub, a, b)
}

//py:def Decimal.__rsub__(other, /)
func opRSubtract(t *object.Thread, a, b object.Value) (object.Value, error) {
	return opSubtract(t, b, a)
}

//py:def Decimal.__mul__(other, /)
func opMultiply(t *object.Thread, a, b object.Value) (object.Value, error) {
	return calculate(t, object.Mul, a, b)
}

//py:def Decimal.__rmul__(other, /)
func opRMultiply(t *object.Thread, a, b object.Value) (object.Value, error) {
	return opMultiply(t, b, a)
}

//py:def Decimal.__truediv__(other, /)
func opDivide(t *object.Thread, a, b object.Value) (object.Value, error) {
	return calculate(t, object.TrueDiv, a, b)
}

//py:def Decimal.__rtruediv__(other, /)
func opRDivide(t *object.Thread, a, b object.Value) (object.Value, error) { return opDivide(t, b, a) }

//py:def Decimal.__floordiv__(other, /)
func opDivideInt(t *object.Thread, a, b object.Value) (object.Value, error) {
	return operate(t, (*decimal.Context).DivideInt, a, b)
}

//py:def Decimal.__rfloordiv__(other, /)
func opRDivideInt(t *object.Thread, a, b object.Value) (object.Value, error) {
	return opDivideInt(t, b, a)
}

//py:def Decimal.__mod__(other, /)
func opRemainder(t *object.Thread, a, b object.Value) (object.Value, error) {
	return operate(t, (*decimal.Context).Remainder, a, b)
}

//py:def Decimal.__rmod__(other, /)
func opRRemainder(t *object.Thread, a, b object.Value) (object.Value, error) {
	return opRemainder(t, b, a)
}

//py:def Decimal.__divmod__(other, /)
func opDivMod(t *object.Thread, a, b object.Value) (object.Value, error) {
	x, ok := operand(a)
	y, alsoOK := operand(b)
	c, err := current(t)
	if !ok || !alsoOK || err != nil {
		return object.NotImplemented, err
	}
	return c.divMod(t, argument{x}, argument{y})
}

//py:def Decimal.__rdivmod__(other, /)
func opRDivMod(t *object.Thread, a, b object.Value) (object.Value, error) { return opDivMod(t, b, a) }

//py:def Decimal.__pow__(other, mod=None, /)
func opPower(t *object.Thread, a, b, modulus object.Value) (object.Value, error) {
	if modulus.IsNone() {
		return operate(t, (*decimal.Context).Power, a, b)
	} else if z, ok := operand(modulus); ok {
		return operate(t, func(c *decimal.Context, x, y decimal.Number) decimal.Number { return c.PowerMod(x, y, z) }, a, b)
	}
	return object.NotImplemented, nil
}

//py:def Decimal.__rpow__(other, mod=None, /)
func opRPower(t *object.Thread, a, b, modulus object.Value) (object.Value, error) {
	return opPower(t, b, a, modulus)
}

// comparand converts any real number to a fraction that can be compared.
func (c *Context) comparand(t *object.Thread, v object.Value, ordering bool) (top, bottom decimal.Number, ok bool, err error) {
	bottom = decimal.FromInt(1)
	if top, ok = operand(v); ok {
		return top, bottom, true, nil
	}
	f, isReal := object.AsFloat(v)
	if v.Shape().Kind == object.KindComplex && !ordering {
		z, _ := t.ToComplex(v)
		f, isReal = real(z), imag(z) == 0
	}
	if isReal {
		if c.flags |= decimal.FloatOperation; ordering {
			err = c.signal(t, decimal.FloatOperation)
		}
		return c.begin(t).FromFloat(f), bottom, true, err
	}
	if ok, err = t.IsInstance(v, c.state.rational); !ok || err != nil {
		return top, bottom, false, err
	}
	var parts [2]argument
	for i, name := range [...]string{"numerator", "denominator"} {
		part, err := t.GetAttr(v, t.Intern(name))
		if err == nil {
			err = parts[i].FromPython(t, part)
		}
		if err != nil {
			return top, bottom, false, err
		}
	}
	return parts[0].Number, parts[1].Number, true, nil
}

func (d *Decimal) compare(t *object.Thread, op object.CompareOp, other object.Value) (object.Value, error) {
	if other.Type() == DecimalType {
		if y, ok := d.RankOf(other); ok {
			if x, ok := d.Units(); ok {
				return object.Bool(object.Ordered(op, x, y)), nil
			}
		}
	}
	if y, ok := operand(other); ok && !d.IsNaN() && !y.IsNaN() {
		m := machineOf(t)
		return object.Bool(object.Ordered(op, m.Order(d.Number, y), 0)), m.Err
	}
	c, err := current(t)
	if err != nil {
		return other, err
	}
	ordering := op != object.Eq && op != object.Ne
	top, bottom, ok, err := c.comparand(t, other, ordering)
	switch {
	case !ok || err != nil:
		return object.NotImplemented, err
	case !d.IsNaN() && !top.IsNaN():
		return object.Bool(object.Ordered(op, c.begin(t).OrderRatio(d.Number, top, bottom), 0)), c.Err
	case ordering || max(d.Kind, top.Kind) == decimal.SignalingNaN:
		err = c.signal(t, decimal.InvalidOperation)
	}
	return object.Bool(op == object.Ne), err
}

//py:def Decimal.__eq__(other, /)
func (d *Decimal) eq(t *object.Thread, v object.Value) (object.Value, error) {
	return d.compare(t, object.Eq, v)
}

//py:def Decimal.__ne__(other, /)
func (d *Decimal) ne(t *object.Thread, v object.Value) (object.Value, error) {
	return d.compare(t, object.Ne, v)
}

//py:def Decimal.__lt__(other, /)
func (d *Decimal) lt(t *object.Thread, v object.Value) (object.Value, error) {
	return d.compare(t, object.Lt, v)
}

//py:def Decimal.__le__(other, /)
func (d *Decimal) le(t *object.Thread, v object.Value) (object.Value, error) {
	return d.compare(t, object.Le, v)
}

//py:def Decimal.__gt__(other, /)
func (d *Decimal) gt(t *object.Thread, v object.Value) (object.Value, error) {
	return d.compare(t, object.Gt, v)
}

//py:def Decimal.__ge__(other, /)
func (d *Decimal) ge(t *object.Thread, v object.Value) (object.Value, error) {
	return d.compare(t, object.Ge, v)
}

// RankOf implements [object.Ranker] for numbers with the same exponent, as amounts of money have.
func (d *Decimal) RankOf(v object.Value) (int64, bool) {
	x := object.Cast[Decimal](v)
	units, ok := x.Units()
	return units, ok && x.Exp == d.Exp
}
