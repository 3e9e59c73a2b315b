package decimalmod

import (
	"bytes"
	"cmp"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
)

func (c *Context) text(t *object.Thread, x decimal.Number, engineering bool) (*object.Str, error) {
	return t.CopyStr(c.begin(t).Append(make([]byte, 0, 48), x, c.mark(), engineering)), c.Err
}

//py:def Decimal.__str__()
func (d *Decimal) str(t *object.Thread) (*object.Str, error) {
	var room decimal.ShortText
	if text := d.Spell(&room, false); text != nil {
		return t.CopyASCII(text), nil
	}
	c, err := current(t)
	if err != nil {
		return nil, err
	}
	return c.text(t, d.Number, false)
}

//py:def Decimal.__repr__()
func (d *Decimal) repr(t *object.Thread) (string, error) {
	s, err := d.str(t)
	if err != nil {
		return "", err
	}
	return "Decimal('" + s.String() + "')", nil
}

// engineering returns the number as text in which any exponent is a multiple of three.
//
//py:def Decimal.to_eng_string(context=None)
func (d *Decimal) engineering(t *object.Thread, c chosen) (*object.Str, error) {
	return c.text(t, d.Number, true)
}

// engineering returns a number as text in which any exponent is a multiple of three.
//
//py:def Context.to_eng_string(x, /)
func (c *Context) engineering(t *object.Thread, x argument) (*object.Str, error) {
	return c.text(t, x.Number, true)
}

// scientific returns a number as text.
//
//py:def Context.to_sci_string(x, /)
func (c *Context) scientific(t *object.Thread, x argument) (*object.Str, error) {
	return c.text(t, x.Number, false)
}

// applyLocale takes the point and the grouping from a dict such as locale.localeconv gives.
func applyLocale(t *object.Thread, f *decimal.Format, locale *object.Dict) error {
	groups := string(f.Groups)
	for i, field := range [...]*string{&f.Point, &f.Separator, &groups} {
		if v := locale.GetStr(t.Intern([...]string{"decimal_point", "thousands_sep", "grouping"}[i])); v.IsNil() {
			continue
		} else if s, ok := object.AsStr(v); ok {
			*field = s.String()
		} else {
			return t.Raise(object.TypeError, "bad argument type for built-in operation")
		}
	}
	f.Groups = []byte(groups)
	if f.Point == "" || len(f.Point) > 4 || len(f.Separator) > 4 || bytes.ContainsFunc(f.Groups, func(r rune) bool { return r > 127 }) {
		return t.Raise(object.ValueError, "invalid override dict")
	}
	return nil
}

//py:def Decimal.__format__(format_spec, override=?, /)
func (d *Decimal) format(t *object.Thread, spec string, locale *object.Dict) (*object.Str, error) {
	c, err := current(t)
	if err != nil {
		return nil, err
	}
	latest, ok := &c.state.format, true
	if latest.spec != spec || spec == "" {
		if latest.Format, ok = decimal.ParseFormat(spec); ok {
			latest.spec = strings.Clone(spec)
		} else {
			latest.spec = ""
		}
	}
	var room decimal.ShortText
	if ok && locale == nil {
		if text := c.SpellAs(&room, &d.Number, &latest.Format); text != nil {
			return t.CopyASCII(text), nil
		}
	}
	f := latest.Format
	switch {
	case !ok:
		return nil, t.Raise(object.ValueError, "invalid format string")
	case f.Type == 0:
		f.Type = c.mark() + 'G' - 'E'
	case f.Type == 'N':
		err = t.Warn(object.DeprecationWarning, 1, "Format specifier 'N' is deprecated")
	}
	if err == nil && locale != nil {
		err = applyLocale(t, &f, locale)
	}
	if err != nil {
		return nil, err
	}
	return t.CopyStr(c.begin(t).AppendFormat(make([]byte, 0, 64), d.Number, &f)), c.Err
}

// needFinite refuses to convert a special value to what is named.
func (d *Decimal) needFinite(t *object.Thread, what string) error {
	if d.IsNaN() {
		return t.Raise(object.ValueError, "cannot convert NaN to %s", what)
	} else if d.Kind == decimal.Infinite {
		return t.Raise(object.OverflowError, "cannot convert Infinity to %s", what)
	}
	return nil
}

func (d *Decimal) integer(t *object.Thread, rounding decimal.Rounding) (object.Value, error) {
	m := machineOf(t)
	if err := d.needFinite(t, "integer"); err != nil {
		return object.Value{}, err
	} else if n, large := m.Integer(d.Number, rounding); large == nil {
		return object.Int(n), m.Err
	} else {
		return t.NewInt(large), m.Err
	}
}

//py:def Decimal.__int__()
//py:def Decimal.__trunc__()
func (d *Decimal) trunc(t *object.Thread) (object.Value, error) { return d.integer(t, decimal.Down) }

//py:def Decimal.__floor__()
func (d *Decimal) floor(t *object.Thread) (object.Value, error) { return d.integer(t, decimal.Floor) }

//py:def Decimal.__ceil__()
func (d *Decimal) ceil(t *object.Thread) (object.Value, error) { return d.integer(t, decimal.Ceiling) }

//py:def Decimal.__round__(ndigits=?, /)
func (d *Decimal) round(t *object.Thread, places object.Value) (object.Value, error) {
	if places.IsNil() {
		return d.integer(t, decimal.HalfEven)
	} else if !places.IsInstance(object.IntType) {
		return places, t.Raise(object.TypeError, "optional arg must be an integer")
	}
	n, err := t.ToInt64(places)
	if err != nil {
		return places, err
	}
	c, err := current(t)
	if err != nil {
		return places, err
	}
	return c.result(t, c.begin(t).Quantize(d.Number, decimal.Number{Exp: -max(n, -math.MaxInt64)}))
}

//py:def Decimal.__float__()
func (d *Decimal) float(t *object.Thread) (object.Value, error) {
	switch m := machineOf(t); d.Kind {
	case decimal.SignalingNaN:
		return object.Value{}, t.Raise(object.ValueError, "cannot convert signaling NaN to float")
	case decimal.NaN:
		return t.NewFloat(math.Copysign(arith.NaN(), m.Float(decimal.Number{Negative: d.Negative}))), nil
	default:
		return object.Float(m.Float(d.Number)), m.Err
	}
}

//py:def Decimal.__complex__()
func (d *Decimal) complex(t *object.Thread) (complex128, error) {
	v, err := d.float(t)
	f, _ := object.AsFloat(v.OrNone())
	return complex(f, 0), err
}

//py:def Decimal.__bool__()
func (d *Decimal) isNonzero() bool { return !d.IsZero() }

//py:def Decimal.__hash__()
func (d *Decimal) hash(t *object.Thread) (int64, error) {
	switch m := machineOf(t); d.Kind {
	case decimal.SignalingNaN:
		return 0, t.Raise(object.TypeError, "Cannot hash a signaling NaN value")
	case decimal.NaN:
		return object.IdentityHash(d.Value()), nil
	default:
		return m.Hash(d.Number), m.Err
	}
}

// ratio returns a numerator and a positive denominator, in lowest terms.
//
//py:def Decimal.as_integer_ratio()
func (d *Decimal) ratio(t *object.Thread) (object.Value, error) {
	if err := d.needFinite(t, "integer ratio"); err != nil {
		return object.Value{}, err
	}
	m := machineOf(t)
	top, bottom := m.Ratio(d.Number)
	return t.NewPair(t.NewInt(top), t.NewInt(bottom)), m.Err
}

// asTuple returns the sign, the digits and the exponent.
//
//py:def Decimal.as_tuple()
func (d *Decimal) asTuple(t *object.Thread) (object.Value, error) {
	m := machineOf(t)
	text := m.Digits(nil, d.Number)
	if err := cmp.Or(m.Err, t.Reserve(len(text), object.ValueSize)); err != nil {
		return object.Value{}, err
	}
	digits, exp := t.NewTupleSized(len(text)), object.Int(d.Exp)
	for i, c := range text {
		digits.Items[i] = object.Int(c - '0')
	}
	if d.Kind != decimal.Finite {
		exp = object.ASCIIChar(" FnN"[d.Kind]).Value()
	}
	return t.Call(object.State[state](t).tupleType, object.Int(object.Bool(d.Negative).Int()), digits.Value(), exp)
}

//py:def Decimal.__reduce__()
func (d *Decimal) reduce(t *object.Thread) (*object.Tuple, error) {
	s, err := d.str(t)
	return t.Reduction(d.Type().Value(), object.OrNone(s)), err
}

// itself returns the number.
//
//py:def Decimal.__copy__()
//py:def Decimal.canonical()
//py:def Decimal.conjugate()
//py:get Decimal.real
func (d *Decimal) itself() *Decimal { return d }

//py:def Decimal.__deepcopy__(memo, /)
func (d *Decimal) deepCopy(object.Value) *Decimal { return d }

//py:get Decimal.imag
func (*Decimal) imag(t *object.Thread) *Decimal { return newDecimal(t, DecimalType, decimal.Number{}) }

// radix returns 10.
//
//py:def Decimal,Context.radix()
func radix(t *object.Thread, _ object.Value) *Decimal {
	return newDecimal(t, DecimalType, decimal.FromInt(10))
}

// adjusted returns the exponent of the first digit.
//
//py:def Decimal.adjusted()
func (d *Decimal) adjusted(t *object.Thread) (int64, error) {
	if m := machineOf(t); d.Kind == decimal.Finite {
		return m.Adjusted(d.Number), m.Err
	}
	return 0, nil
}
