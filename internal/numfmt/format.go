package numfmt

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/wtf8"
)

// AppendInt appends n, for an integer type other than 'c'.
func (spec *Spec) AppendInt(out []byte, n int64) []byte {
	size := uint64(n)
	if n < 0 {
		size = -size
	}
	var digits [64]byte
	return spec.AppendDigits(out, n < 0, strconv.AppendUint(digits[:0], size, spec.Base()))
}

// AppendDigits appends an integer, given its digits in the type's base, which it
// may change. The precision is the least number of digits, as in % formatting.
func (spec *Spec) AppendDigits(out []byte, negative bool, digits []byte) []byte {
	if spec.Type == 'X' {
		toUpper(digits)
	}
	if spec.Precision > len(digits) {
		digits = append(bytes.Repeat([]byte{'0'}, spec.Precision-len(digits)), digits...)
	}
	return spec.appendNumber(out, negative, digits, nil)
}

func toUpper(text []byte) {
	for i, c := range text {
		if c >= 'a' {
			text[i] -= 'a' - 'A'
		}
	}
}

// appendNumber lays out the sign, any base prefix, the digits in their groups, and the tail.
func (spec *Spec) appendNumber(out []byte, negative bool, digits, tail []byte) []byte {
	var room [3]byte
	head := room[:0]
	if negative {
		head = append(head, '-')
	} else if spec.Sign == '+' || spec.Sign == ' ' {
		head = append(head, spec.Sign)
	}
	if spec.Alternate && spec.Base() != 10 {
		head = append(head, '0', byte(spec.Type))
	}
	if spec.Grouping != 0 && len(digits) > 0 {
		var grouped [32]byte
		digits = spec.group(grouped[:0], digits, spec.Width-len(head)-len(tail))
	}
	before, after := spec.margins(len(head) + len(digits) + len(tail))
	if spec.Align == '=' {
		out = strops.AppendRepeat(append(out, head...), spec.Fill, before)
	} else {
		out = append(strops.AppendRepeat(out, spec.Fill, before), head...)
	}
	return strops.AppendRepeat(append(append(out, digits...), tail...), spec.Fill, after)
}

// group returns digits with separators. Zeros that pad the number to width are grouped too.
func (spec *Spec) group(out, digits []byte, width int) []byte {
	if spec.Fill != "0" || spec.Align != '=' {
		width = 0
	}
	size := 3
	if spec.Base() != 10 {
		size = 4
	}
	for i := 0; i < len(digits) || len(out) < width; i++ {
		if i > 0 && i%size == 0 {
			out = append(out, spec.Grouping)
		}
		digit := byte('0')
		if i < len(digits) {
			digit = digits[len(digits)-1-i]
		}
		out = append(out, digit)
	}
	slices.Reverse(out)
	return out
}

// AppendFloat appends f, for one of the types e, E, f, F, g, G, n and %, or none.
func (spec *Spec) AppendFloat(out []byte, f float64) []byte { return spec.appendFloat(out, f, true) }

// appendFloat is AppendFloat. With no type, pointZero keeps a whole number looking like a float.
func (spec *Spec) appendFloat(out []byte, f float64, pointZero bool) []byte {
	if spec.Type == '%' {
		f *= 100
	}
	var room [48]byte
	text := spec.magnitude(room[:0], math.Abs(f), pointZero && spec.Type == 0)
	negative := math.Signbit(f) && f == f
	if spec.NoNegativeZero && text[0] == '0' && !bytes.ContainsAny(text, "123456789") {
		negative = false
	}
	switch spec.Type {
	case '%':
		text = append(text, '%')
	case 'E', 'F', 'G':
		toUpper(text)
	}
	whole := 0
	for whole < len(text) && text[whole]-'0' <= 9 {
		whole++
	}
	return spec.appendNumber(out, negative, text[:whole], text[whole:])
}

// magnitude spells f, which is not negative, in the empty buffer text.
func (spec *Spec) magnitude(text []byte, f float64, pointZero bool) []byte {
	precision := spec.Precision
	if precision < 0 && spec.Type != 0 {
		precision = 6
	}
	switch {
	case f != f:
		return append(text, "nan"...)
	case f > math.MaxFloat64:
		return append(text, "inf"...)
	case spec.Type == 'f' || spec.Type == 'F' || spec.Type == '%':
		text = strconv.AppendFloat(text, f, 'f', precision, 64)
	case spec.Type == 'e' || spec.Type == 'E':
		text = strconv.AppendFloat(text, f, 'e', precision, 64)
	default:
		text = general(text, f, precision, spec.Alternate, pointZero)
	}
	if (spec.Alternate || pointZero) && bytes.IndexByte(text, '.') < 0 {
		switch e := bytes.IndexByte(text, 'e'); {
		case e < 0 && pointZero:
			text = append(text, ".0"...)
		case e < 0:
			text = append(text, '.')
		case spec.Alternate:
			text = slices.Insert(text, e, '.')
		}
	}
	return text
}

// general spells f with so many significant digits, or with -1 the fewest that read back as f.
func general(text []byte, f float64, digits int, keepZeros, pointZero bool) []byte {
	if digits < 0 {
		return appendShortest(text, f)
	}
	digits = max(digits, 1)
	text = strconv.AppendFloat(text, f, 'e', digits-1, 64)
	end := bytes.IndexByte(text, 'e')
	exponent, _ := strconv.Atoi(string(text[end+1:]))
	if exponent >= -4 && exponent < digits && (!pointZero || exponent < digits-1) {
		text = strconv.AppendFloat(text[:0], f, 'f', digits-1-exponent, 64)
		end = len(text)
	}
	if keepZeros || bytes.IndexByte(text, '.') < 0 {
		return text
	}
	return append(bytes.TrimSuffix(bytes.TrimRight(text[:end], "0"), []byte(".")), text[end:]...)
}

// AppendComplex appends c, for one of the types e, E, f, F, g, G and n, or none.
func (spec *Spec) AppendComplex(out []byte, c complex128) []byte {
	part := *spec
	part.Width = 0
	var text []byte
	if hasReal := spec.Type != 0 || real(c) != 0 || math.Signbit(real(c)); hasReal {
		text = part.appendFloat(text, real(c), false)
		part.Sign = '+'
		if text = append(part.appendFloat(text, imag(c), false), 'j'); spec.Type == 0 {
			text = slices.Concat([]byte("("), text, []byte(")"))
		}
	} else {
		text = append(part.appendFloat(text, imag(c), false), 'j')
	}
	before, after := spec.margins(len(text))
	return strops.AppendPadded(out, wtf8.Seal(text), spec.Fill, before, after)
}
