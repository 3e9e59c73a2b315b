package decimalmod

import (
	"strings"

	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Decimal is a decimal number: exactly that of an int, a str, a float or a tuple of sign, digits and exponent.
//
//py:type DecimalType decimal.Decimal subclass
type Decimal struct {
	object.Header
	decimal.Number
}

func newDecimal(t *object.Thread, cls *object.Type, x decimal.Number) *Decimal {
	return copyDecimal(t, cls, &x)
}

func copyDecimal(t *object.Thread, cls *object.Type, x *decimal.Number) *Decimal {
	if cls == DecimalType && x.IsPlain() {
		d := object.NewUnscanned[Decimal](t, cls)
		d.SetPlain(x)
		return d
	}
	d := object.New[Decimal](t, cls)
	d.Number = *x
	return d
}

// operand converts a Decimal or an int.
func operand(v object.Value) (x decimal.Number, ok bool) {
	if d, ok := object.As[Decimal](v, DecimalType); ok {
		return d.Number, true
	}
	n, large, ok := object.AsInteger(v)
	if large != nil {
		return decimal.FromBig(large), true
	}
	return decimal.FromInt(n), ok
}

// An argument is an operand of a method, which cannot decline it.
type argument struct{ decimal.Number }

// FromPython accepts a Decimal or an int.
func (a *argument) FromPython(t *object.Thread, v object.Value) error {
	var ok bool
	if v.Type() == DecimalType {
		a.Number = object.Cast[Decimal](v).Number
	} else if a.Number, ok = operand(v); !ok {
		return t.Raise(object.TypeError, "conversion from %s to Decimal is not supported", v.TypeName())
	}
	return nil
}

// plainText puts the digits of any script in ASCII. If lenient, it drops underscores and white space at the ends.
func plainText(s *object.Str, lenient bool) string {
	text := s.String()
	if lenient && text != "" && (text[0]-'!' > '9'-'!' || text[len(text)-1]-'!' > '9'-'!') {
		text = strings.TrimFunc(text, ucd.IsSpace)
	}
	if lenient && strings.IndexByte(text, '_') >= 0 {
		text = strings.ReplaceAll(text, "_", "")
	}
	if s.IsASCII() {
		return text
	}
	runes := wtf8.Runes(text)
	for i, r := range runes {
		if digit := ucd.Decimal(r); digit >= 0 {
			runes[i] = rune('0' + digit)
		} else if r >= 0x80 {
			runes[i] = '?'
		}
	}
	return string(runes)
}

func fromTuple(t *object.Thread, m *decimal.Machine, parts []object.Value) (x decimal.Number, err error) {
	refuse := func(complaint string) (decimal.Number, error) { return x, t.Raise(object.ValueError, "%s", complaint) }
	if len(parts) != 3 {
		return refuse("argument must be a sequence of length 3")
	}
	sign, large, ok := object.AsInteger(parts[0])
	if !ok || large != nil || sign&^1 != 0 {
		return refuse("sign must be an integer with the value 0 or 1")
	}
	kind, exp := decimal.Finite, int64(0)
	if name, ok := object.AsStr(parts[2]); ok {
		if kind = decimal.Kind(strings.Index("FnN", name.String()) + 1); kind == decimal.Finite || name.Len() != 1 {
			return refuse("string argument in the third position must be 'F', 'n' or 'N'")
		}
	} else if !parts[2].IsInstance(object.IntType) {
		return refuse("exponent must be an integer")
	} else if exp, err = t.ToInt64(parts[2]); err != nil {
		return x, err
	}
	const notDigits = "coefficient must be a tuple of digits"
	if !isSequence(parts[1]) {
		return refuse(notDigits)
	}
	var digits []byte
	for _, v := range object.Cast[object.List](parts[1]).Items {
		digit, large, ok := object.AsInteger(v)
		if !ok || large != nil || uint64(digit) > 9 {
			return refuse(notDigits)
		} else if kind != decimal.Infinite {
			digits = append(digits, '0'+byte(digit))
		}
	}
	x = m.FromDigits(string(digits), exp)
	x.Kind, x.Negative = kind, sign == 1
	return x, nil
}

// isSequence reports whether v is a list or a tuple, which have one layout.
func isSequence(v object.Value) bool {
	return v.Shape().Kind == object.KindList || v.Shape().Kind == object.KindTuple
}

// read converts anything that a Decimal can be made from. It leaves what it meets in the context's status.
func (c *Context) read(t *object.Thread, v object.Value, lenient bool) (x decimal.Number, err error) {
	if s, ok := object.AsStr(v); ok {
		if x, ok = c.begin(t).Parse(plainText(s, lenient)); !ok {
			x = c.Invalid(decimal.ConversionSyntax)
		}
		return x, nil
	}
	if f, ok := object.AsFloat(v); ok {
		err = c.signal(t, decimal.FloatOperation)
		return c.begin(t).FromFloat(f), err
	}
	if c.begin(t); isSequence(v) {
		return fromTuple(t, c.Machine, object.Cast[object.List](v).Items)
	}
	var a argument
	err = a.FromPython(t, v)
	return a.Number, err
}

//py:def Decimal.__new__(value=0, context=None)
func decimalNew(t *object.Thread, cls *object.Type, v, context object.Value) (object.Value, error) {
	if context.IsNone() && v.IsInt() {
		return newDecimal(t, cls, decimal.FromInt(v.Int())).Value(), nil
	}
	var short decimal.Number
	if s, ok := object.AsStr(v); ok && context.IsNone() && decimal.ParseShort(&short, s.String()) {
		return copyDecimal(t, cls, &short).Value(), nil
	}
	c, err := contextOr(t, context)
	if err != nil || cls == DecimalType && v.Type() == cls {
		return v, err
	}
	x, err := c.read(t, v, true)
	if err != nil {
		return v, err
	}
	const safe = decimal.MaxEmax / 2
	if x.Exp > safe || x.Exp < -safe {
		widest := c.Widest()
		if widest.Round(x); widest.Status&^decimal.Subnormal != 0 {
			x = c.Invalid(decimal.InvalidOperation)
		}
	}
	return newDecimal(t, cls, x).Value(), c.end(t)
}

// create returns a Decimal that is rounded to the context.
//
//py:def Context.create_decimal(num='0', /)
func (c *Context) create(t *object.Thread, v object.Value) (object.Value, error) {
	x, err := c.read(t, v, false)
	if err != nil {
		return v, err
	}
	return c.result(t, c.Admit(x))
}

func fromReal(t *object.Thread, v object.Value) (decimal.Number, error) {
	if f, ok := object.AsFloat(v); ok {
		return machineOf(t).FromFloat(f), nil
	} else if x, _ := operand(v); v.IsInstance(object.IntType) {
		return x, nil
	}
	return decimal.Number{}, t.Raise(object.TypeError, "argument must be int or float")
}

// fromFloat returns the exact value of a float or an int.
//
//py:classdef Decimal.from_float(f, /)
func fromFloat(t *object.Thread, cls *object.Type, v object.Value) (object.Value, error) {
	x, err := fromReal(t, v)
	if v = newDecimal(t, DecimalType, x).Value(); err != nil || cls == DecimalType {
		return v, err
	}
	return t.Call(cls.Value(), v)
}

// createFromFloat returns a float as a Decimal that is rounded to the context.
//
//py:def Context.create_decimal_from_float(f, /)
func (c *Context) createFromFloat(t *object.Thread, v object.Value) (object.Value, error) {
	x, err := fromReal(t, v)
	if err != nil {
		return v, err
	}
	return c.result(t, c.begin(t).Round(x))
}
