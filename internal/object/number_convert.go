package object

import (
	"math"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

var (
	nameTrunc   = Name("__trunc__")
	nameComplex = Name("__complex__")
)

// numberText returns the text in a str or a bytes-like object, with Unicode's
// digits and spaces turned into ASCII's.
func (t *Thread) numberText(v Value) (string, error) {
	s, ok := AsStr(v)
	if !ok {
		b, err := t.BytesLike(v)
		return stringOf(b), err
	}
	if s.IsASCII() {
		return s.s, nil
	}
	text := make([]byte, 0, s.n)
	for _, r := range wtf8.Runes(s.s) {
		switch {
		case r < 0x80:
		case ucd.IsSpace(r):
			r = ' '
		case ucd.IsDecimal(r):
			r = '0' + rune(ucd.Decimal(r))
		default:
			r = '?'
		}
		text = append(text, byte(r))
	}
	return stringOf(text), nil
}

func (t *Thread) parseInt(v Value, base int) (Value, error) {
	text, err := t.numberText(v)
	if err != nil {
		return Value{}, err
	}
	// Text that is over the limit on digits is refused at once, and powers of two are quick.
	if digits := t.Interp.IntMaxDigits; len(text) > 1000 && (digits == 0 || len(text) <= digits) && (base == 0 || base&(base-1) != 0) {
		if err := t.Afford(2 * arith.MulCost(len(text)/16, len(text)/16) / wordsPerStep); err != nil {
			return Value{}, err
		}
	}
	switch small, large, err := numfmt.ParseInt(text, base, t.Interp.IntMaxDigits); {
	case large != nil:
		return t.NewInt(large), t.Step(len(text) >> 4)
	case err == nil:
		return Int(small), nil
	case err != numfmt.ErrSyntax:
		return Value{}, t.Raise(ValueError, "%s", err)
	}
	if v.Shape().Kind != KindStr {
		v = t.BytesOf([]byte(text[:min(len(text), 200)])).Value()
	}
	return Value{}, t.Raise(ValueError, "invalid literal for int() with base %d: %.200s", base, t.SafeRepr(v))
}

// plainDigits reads a few ASCII digits.
func plainDigits(text string) (n int64, ok bool) {
	if len(text) == 0 || len(text) > 18 {
		return 0, false
	}
	for _, c := range bytesOf(text) {
		if c-'0' > 9 {
			return 0, false
		}
		n = 10*n + int64(c-'0')
	}
	return n, true
}

// NumberToInt returns int(v).
func (t *Thread) NumberToInt(v Value) (Value, error) {
	switch {
	case v.IsInt():
		return v, nil
	case v.IsFloat():
		return t.FloatToInt(v.Float())
	case v.IsExactStr():
		if n, ok := plainDigits(Cast[Str](v).s); ok {
			return Int(n), nil
		}
		return t.parseInt(v, 10)
	}
	if method := t.Special(v.Type(), SlotInt); !method.IsNil() {
		n, err := t.CallUnbound(method, v)
		if err == nil {
			err = t.checkConversion(SlotInt, n, IntType)
		}
		if err != nil {
			return Value{}, err
		}
		return exactInt(t, n), nil
	}
	if t.HasIndex(v) {
		return t.Index(v)
	}
	if method := t.Lookup(v.Type(), nameTrunc); !method.IsNil() {
		return t.intByTrunc(method, v)
	}
	if v.Shape().Kind != KindStr && !t.IsBytesLike(v) {
		return Value{}, t.Raise(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%s'", v.TypeName())
	}
	return t.parseInt(v, 10)
}

func (t *Thread) intByTrunc(method, v Value) (Value, error) {
	if err := t.Warn(DeprecationWarning, 1, "The delegation of int() to __trunc__ is deprecated."); err != nil {
		return Value{}, err
	}
	n, err := t.CallUnbound(method, v)
	if err != nil {
		return Value{}, err
	}
	if !t.HasIndex(n) {
		return Value{}, t.Raise(TypeError, "__trunc__ returned non-Integral (type %s)", n.TypeName())
	}
	return t.Index(n)
}

// FloatToInt returns int(f).
func (t *Thread) FloatToInt(f float64) (Value, error) {
	switch {
	case math.Abs(f) < 1<<63:
		return Int(int64(f)), nil
	case f != f:
		return Value{}, t.Raise(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return Value{}, t.Raise(OverflowError, "cannot convert float infinity to integer")
	}
	return t.NewInt(arith.FloatToBig(f)), nil
}

// IsReal reports whether v has __float__ or __index__.
func (t *Thread) IsReal(v Value) bool {
	return !t.Special(v.Type(), SlotFloat).IsNil() || t.HasIndex(v)
}

// NumberToFloat returns float(v).
func (t *Thread) NumberToFloat(v Value) (Value, error) {
	switch {
	case v.Type() == FloatType:
		return v, nil
	case v.IsInt():
		return Float(float64(v.Int())), nil
	case v.IsExactStr():
	case t.IsReal(v):
		f, err := t.convertToFloat(v)
		return t.NewFloat(f), err
	case v.Shape().Kind != KindStr && !t.IsBytesLike(v):
		return Value{}, t.Raise(TypeError, "float() argument must be a string or a real number, not '%s'", v.TypeName())
	}
	text, err := t.numberText(v)
	if err != nil {
		return Value{}, err
	}
	f, err := numfmt.ParseFloat(text)
	if err != nil {
		return Value{}, t.Raise(ValueError, "could not convert string to float: %s", t.SafeRepr(v))
	}
	return t.NewFloat(f), nil
}

// callComplexMethod returns what v's __complex__ gives, or v if it has none.
func (t *Thread) callComplexMethod(v Value) (Value, error) {
	method := t.Lookup(v.Type(), nameComplex)
	if method.IsNil() {
		return v, nil
	}
	result, err := t.CallUnbound(method, v)
	if err != nil {
		return Value{}, err
	}
	return result, t.checkResultType(nameComplex.s, result, ComplexType)
}

// ToComplex converts an argument to a Go complex, through __complex__, __float__ or __index__.
func (t *Thread) ToComplex(v Value) (_ complex128, err error) {
	if !v.IsScalar() && v.Shape().Kind != KindComplex {
		if v, err = t.callComplexMethod(v); err != nil {
			return 0, err
		}
	}
	if c, ok := asKind[Complex](v, KindComplex); ok {
		return c.C, nil
	}
	f, err := t.ToFloat(v)
	return complex(f, 0), err
}

// LowBits is an argument of which only the lowest bits count, such as a checksum.
type LowBits uint64

// FromPython accepts what has __index__, in two's complement.
func (b *LowBits) FromPython(t *Thread, v Value) error {
	n, err := t.Index(v)
	if err == nil && !n.IsInt() {
		n, err = t.IntBinary(And, n, Int(int64(math.MaxInt64)))
	}
	*b = LowBits(n.Int())
	return err
}
