package decimal

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/wtf8"
)

// Format is a format specification. It is stricter than a float's, and rounds by the context.
type Format struct {
	Type                               byte // 0 if none was given
	Point, Separator                   string
	Groups                             []byte // as in C's localeconv
	fill                               string
	align, sign                        byte
	width, precision                   int64
	zeroPad, noNegativeZero, alternate bool
}

func cutCount(s string) (n int64, rest string, ok bool) {
	digits, rest := cutDigits(s)
	n, err := strconv.ParseInt(digits, 10, 64)
	return n, rest, err == nil && n <= MaxPrec
}

// ParseFormat reads: [[fill]align][sign]["z"]["#"]["0"][width][","]["." precision][type]
func ParseFormat(s string) (f Format, ok bool) {
	f = Format{Point: ".", fill: " ", precision: -1}
	cutOneOf := func(set string) (c byte) {
		if s != "" && strings.IndexByte(set, s[0]) >= 0 {
			c, s = s[0], s[1:]
		}
		return c
	}
	if _, size := wtf8.DecodeRune(s); size < len(s) && strings.IndexByte("<>=^", s[size]) >= 0 {
		f.fill, s = s[:size], s[size:]
	}
	f.align, f.sign = cutOneOf("<>=^"), cutOneOf("+- ")
	f.noNegativeZero, f.alternate, f.zeroPad = cutOneOf("z") != 0, cutOneOf("#") != 0, cutOneOf("0") != 0
	if ok = !f.zeroPad || f.align == 0; ok && s != "" && s[0]-'1' < 9 {
		f.width, s, ok = cutCount(s)
	}
	if cutOneOf(",") != 0 {
		f.Separator, f.Groups = ",", []byte{3}
	}
	if ok && cutOneOf(".") != 0 {
		f.precision, s, ok = cutCount(s)
	}
	f.Type = cutOneOf("eEfFgGnN%")
	return f, ok && s == "" && (f.Type|0x20 != 'n' || f.Separator == "")
}

// roundTo gives x, which is not zero, exactly so many digits.
func (c *Context) roundTo(x Number, digits int64) Number {
	if x, _ = c.Rescale(x, c.Adjusted(x)+1-digits, c.Rounding); c.digits(x.coefficient) > digits {
		x, _ = c.Rescale(x, x.Exp+1, Down)
	}
	return x
}

// layOut rounds a finite x as the format says, and writes its magnitude.
func (c *Context) layOut(out []byte, x Number, f *Format) (_ []byte, rounded Number) {
	style := f.Type | 0x20
	if f.Type == '%' {
		style, x.Exp = 'f', x.Exp+2
	}
	switch {
	case style == 'f' && f.precision >= 0:
		x, _ = c.Rescale(x, -f.precision, c.Rounding)
	case style == 'f' && x.isZero():
		x.Exp = min(x.Exp, 0)
	case f.precision < 0 || x.isZero():
	case style == 'e':
		x = c.roundTo(x, f.precision+1)
	case c.digits(x.coefficient) > max(f.precision, 1):
		x = c.roundTo(x, max(f.precision, 1))
	}
	digits := c.appendDigits(make([]byte, 0, 40), x.coefficient)
	place, point := x.Exp+int64(len(digits)), int64(1)
	if style == 'f' || style != 'e' && x.Exp <= 0 && place > -6 {
		point = place
	} else if style == 'e' && x.isZero() {
		point -= max(f.precision, 0)
	}
	if !c.afford(max(point, -point)/32, 1) {
		return out, x
	}
	if out = appendPointed(out, digits, point); f.alternate && point >= int64(len(digits)) {
		out = append(out, '.')
	}
	if style == 'e' || point != place {
		out = appendExponent(out, 'E'|f.Type&0x20, place-point)
	}
	return out, x
}

// appendGrouped adds digits with separators, and with leading zeros up to a width.
func (f *Format) appendGrouped(out, digits []byte, width int64) []byte {
	const noMore = 127
	start, groups, size, run := len(out), f.Groups, noMore, 0
	separator := []byte(f.Separator)
	slices.Reverse(separator)
	for len(digits) > 0 || width > 0 {
		if run == size && size != noMore && len(separator) > 0 {
			out, width, run = append(out, separator...), width-1, 0
		}
		if run == 0 && len(groups) > 0 && groups[0] != 0 {
			size, groups = int(groups[0]), groups[1:]
		}
		digit := byte('0')
		if last := len(digits) - 1; last >= 0 {
			digit, digits = digits[last], digits[:last]
		}
		out, width, run = append(out, digit), width-1, run+1
	}
	slices.Reverse(out[start:])
	return out
}

// AppendFormat adds x as a format says. The format must have a Type.
func (c *Context) AppendFormat(out []byte, x Number, f *Format) []byte {
	if !c.afford(f.width/4, 1) {
		return out
	}
	var whole []byte
	tail := make([]byte, 0, 64)
	if x.Kind != Finite {
		tail = c.appendSpecial(tail, x)
	} else {
		tail, x = c.layOut(tail, x, f)
		n := len(tail) - len(bytes.TrimLeft(tail, "0123456789"))
		if whole, tail = tail[:n], tail[n:]; f.Point != "." {
			tail = bytes.Replace(tail, []byte("."), []byte(f.Point), 1)
		}
	}
	if f.Type == '%' {
		tail = append(tail, '%')
	}
	text := make([]byte, 0, 64)
	if x.Negative && !(f.noNegativeZero && x.IsZero()) {
		text = append(text, '-')
	} else if f.sign == '+' || f.sign == ' ' {
		text = append(text, f.sign)
	}
	signs, digitWidth := len(text), int64(0)
	if f.zeroPad && x.Kind == Finite {
		digitWidth = f.width - int64(signs+wtf8.Count(string(tail)))
	}
	text = append(f.appendGrouped(text, whole, digitWidth), tail...)
	if f.width == 0 {
		return append(out, text...)
	}
	gap := max(int(f.width)-wtf8.Count(string(text)), 0)
	left := gap
	switch f.align {
	case '<':
		left = 0
	case '^':
		left = gap / 2
	case '=':
		out, text = append(out, text[:signs]...), text[signs:]
	}
	return strops.AppendPadded(out, string(text), f.fill, left, gap-left)
}
