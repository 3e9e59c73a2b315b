package object

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/wtf8"
)

// formatBuiltin returns the value as text, laid out as the specification says.
//
//py:def str,int,float,complex.__format__(format_spec, /)
func formatBuiltin(t *Thread, self Value, spec string) (*Str, error) {
	if spec == "" {
		return t.Str(self)
	}
	out, err := t.appendBySpec(t.borrowText(), self, spec)
	return t.returnText(out), err
}

// AppendFormat appends format(v, spec) to out.
func (t *Thread) AppendFormat(out []byte, v Value, spec string) ([]byte, error) {
	switch {
	case spec != "" && (v.IsScalar() || v.IsExactStr()):
		return t.appendBySpec(out, v, spec)
	case v.IsInt():
		return strconv.AppendInt(out, v.Int(), 10), nil
	case v.IsExactStr():
		return t.appendText(out, Cast[Str](v).s)
	}
	s, err := t.Format(v, t.NewStr(spec))
	if err != nil {
		return nil, err
	}
	return t.appendText(out, s.s)
}

// appendBySpec formats a str or a number.
func (t *Thread) appendBySpec(out []byte, v Value, text string) (_ []byte, err error) {
	var usualType rune
	kind := v.Shape().Kind
	switch kind {
	case KindStr:
		usualType = 's'
	case KindInt:
		usualType = 'd'
	}
	var spec numfmt.Spec
	switch err := spec.Parse(text, usualType); {
	case err == numfmt.ErrSpecSyntax:
		return nil, t.Raise(ValueError, "%s '%s' for object of type '%s'", err, text, v.TypeName())
	case err != nil:
		return nil, t.Raise(ValueError, "%s", err)
	case spec.Precision > math.MaxInt32 && kind != KindStr:
		return nil, t.Raise(ValueError, "precision too big")
	}
	if err := t.reserveSpec(&spec, kind != KindStr); err != nil {
		return nil, err
	}
	switch spec.Type {
	case 's':
		if kind == KindStr {
			return t.appendStrBySpec(out, Cast[Str](v), &spec)
		}
	case 'b', 'c', 'd', 'o', 'x', 'X', 'n':
		if kind == KindInt {
			return t.appendIntBySpec(out, v, &spec)
		}
		if spec.Type != 'n' {
			break
		}
		fallthrough
	case 0, 'e', 'E', 'f', 'F', 'g', 'G', '%':
		if kind == KindFloat || kind == KindInt && spec.Type != 0 {
			f, err := t.ToFloat(v)
			return spec.AppendFloat(out, f), err
		}
		if c, ok := As[Complex](v, ComplexType); ok && spec.Type != '%' {
			return t.appendComplexBySpec(out, c, &spec)
		}
	}
	return nil, t.Raise(ValueError, "Unknown format code '%s' for object of type '%s'", spec.TypeName(), v.TypeName())
}

// reserveSpec asks for the memory that a large width, or a number's large precision, needs.
func (t *Thread) reserveSpec(spec *numfmt.Spec, isNumber bool) error {
	size := spec.Width
	if isNumber {
		size = max(size, spec.Precision)
	}
	if size < 1024 {
		return nil
	}
	t.Countdown -= size >> 6
	return t.Reserve(size, len(spec.Fill))
}

func (t *Thread) appendStrBySpec(out []byte, s *Str, spec *numfmt.Spec) ([]byte, error) {
	var refused string
	switch {
	case spec.Sign == ' ':
		refused = "Space"
	case spec.Sign != 0:
		refused = "Sign"
	case spec.NoNegativeZero:
		refused = "Negative zero coercion (z)"
	case spec.Alternate:
		refused = "Alternate form (#)"
	case spec.Align == '=':
		refused = "'=' alignment"
	default:
		return spec.AppendText(out, s.s, s.n), nil
	}
	return nil, t.Raise(ValueError, "%s not allowed in string format specifier", refused)
}

func (t *Thread) appendIntBySpec(out []byte, v Value, spec *numfmt.Spec) ([]byte, error) {
	switch {
	case spec.Precision >= 0:
		return nil, t.Raise(ValueError, "Precision not allowed in integer format specifier")
	case spec.NoNegativeZero:
		return nil, t.Raise(ValueError, "Negative zero coercion (z) not allowed in integer format specifier")
	case spec.Type != 'c':
		return t.appendInteger(out, v, spec)
	case spec.Sign != 0:
		return nil, t.Raise(ValueError, "Sign not allowed with integer format specifier 'c'")
	case spec.Alternate:
		return nil, t.Raise(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'")
	}
	code, err := t.ToInt64(v)
	if err == nil && uint64(code) > utf8.MaxRune {
		err = t.Raise(OverflowError, "%%c arg not in range(0x110000)")
	}
	return spec.AppendText(out, wtf8.FromRune(rune(code)), 1), err
}

// appendInteger appends the digits of an int of any size.
func (t *Thread) appendInteger(out []byte, v Value, spec *numfmt.Spec) ([]byte, error) {
	small, large, _ := AsInteger(v)
	if large == nil {
		return spec.AppendInt(out, small), nil
	}
	if spec.Base() == 16 {
		return spec.AppendDigits(out, large.Sign() < 0, numfmt.HexDigits(large)), nil
	}
	if spec.Base() != 10 {
		return spec.AppendDigits(out, large.Sign() < 0, new(big.Int).Abs(large).Append(nil, spec.Base())), nil
	}
	decimal, err := t.Repr(t.NewInt(large)) // which keeps to the limit on digits
	if err != nil {
		return nil, err
	}
	return spec.AppendDigits(out, large.Sign() < 0, []byte(strings.TrimPrefix(decimal.s, "-"))), nil
}

func (t *Thread) appendComplexBySpec(out []byte, c *Complex, spec *numfmt.Spec) ([]byte, error) {
	switch {
	case spec.Fill == "0":
		return nil, t.Raise(ValueError, "Zero padding is not allowed in complex format specifier")
	case spec.Align == '=':
		return nil, t.Raise(ValueError, "'=' alignment flag is not allowed in complex format specifier")
	}
	return spec.AppendComplex(out, c.C), nil
}
