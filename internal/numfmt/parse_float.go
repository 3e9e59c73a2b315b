package numfmt

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/arith"
)

// ErrUnderscore says that an underscore does not stand between two digits.
var ErrUnderscore = errors.New("misplaced underscore")

func dropUnderscores(s string) (string, error) {
	if strings.IndexByte(s, '_') < 0 {
		return s, nil
	}
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || s[i-1]-'0' > 9 || s[i+1]-'0' > 9) {
			return "", ErrUnderscore
		}
	}
	return strings.ReplaceAll(s, "_", ""), nil
}

// ParseFloat returns float(s) for ASCII text.
func ParseFloat(s string) (float64, error) {
	s, err := dropUnderscores(trimSpace(s))
	if err != nil {
		return 0, err
	}
	if f, rest, ok := cutFloat(s); ok && rest == "" {
		return f, nil
	}
	return 0, ErrSyntax
}

func cutDigits(s string, base int) (digits, rest string) {
	n := 0
	for n < len(s) && digitValue(s[n]) < base {
		n++
	}
	return s[:n], s[n:]
}

// cutMantissa reads digits with an optional point.
func cutMantissa(s string, base int) (whole, fraction, rest string) {
	if whole, rest = cutDigits(s, base); rest != "" && rest[0] == '.' {
		fraction, rest = cutDigits(rest[1:], base)
	}
	return whole, fraction, rest
}

// cutExponent reads an exponent after that letter, if there is one. It stops
// growing far beyond the length of any text.
func cutExponent(s string, letter byte) (exponent int64, rest string) {
	if s == "" || s[0]|0x20 != letter {
		return 0, s
	}
	rest, negative := cutSign(s[1:])
	digits, rest := cutDigits(rest, 10)
	if digits == "" {
		return 0, s
	}
	for i := range len(digits) {
		exponent = min(exponent*10+int64(digits[i]-'0'), 1<<50)
	}
	if negative {
		return -exponent, rest
	}
	return exponent, rest
}

// cutSpecial reads an infinity or a NaN.
func cutSpecial(s string) (f float64, rest string, ok bool) {
	for _, word := range [...]string{"infinity", "inf", "nan"} {
		if len(s) >= len(word) && strings.EqualFold(s[:len(word)], word) {
			if word == "nan" {
				return arith.NaN(), s[3:], true
			}
			return math.Inf(1), s[len(word):], true
		}
	}
	return 0, s, false
}

func withSign(f float64, negative bool) float64 {
	if negative {
		return math.Copysign(f, -1)
	}
	return f
}

// cutFloat reads the float that starts s.
func cutFloat(s string) (f float64, rest string, ok bool) {
	s, negative := cutSign(s)
	whole, fraction, rest := cutMantissa(s, 10)
	if whole == "" && fraction == "" {
		f, rest, ok = cutSpecial(s)
		return withSign(f, negative), rest, ok
	}
	exponent, rest := cutExponent(rest, 'e')
	text := s[:len(s)-len(rest)]
	if len(text) > 100 {
		// strconv caps the exponent, which is wrong where many digits make up for it.
		digits := strings.TrimLeft(whole+fraction, "0")
		text = "0." + digits + "e" + strconv.FormatInt(exponent+int64(len(digits)-len(fraction)), 10)
	}
	f, _ = strconv.ParseFloat(text, 64) // on overflow it gives the infinity that Python wants
	return withSign(f, negative), rest, true
}

// ParseComplex returns complex(s) for ASCII text.
func ParseComplex(s string) (complex128, error) {
	s, err := dropUnderscores(trimSpace(s))
	if err != nil {
		return 0, err
	}
	if len(s) > 1 && s[0] == '(' && s[len(s)-1] == ')' {
		s = trimSpace(s[1 : len(s)-1])
	}
	re, rest, ok := cutFloat(s)
	switch {
	case ok && rest == "":
		return complex(re, 0), nil
	case ok && (rest[0] == '+' || rest[0] == '-'):
		s = rest
	default:
		re = 0
	}
	im, rest, ok := cutFloat(s)
	if !ok {
		var negative bool
		rest, negative = cutSign(s)
		im = withSign(1, negative)
	}
	if rest != "j" && rest != "J" {
		return 0, ErrSyntax
	}
	return complex(re, im), nil
}

// ParseHex returns float.fromhex(s). Its error is ErrSyntax or [strconv.ErrRange].
func ParseHex(s string) (float64, error) {
	s, negative := cutSign(trimSpace(s))
	if f, rest, ok := cutSpecial(s); ok && rest == "" {
		return withSign(f, negative), nil
	}
	if len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x' {
		s = s[2:]
	}
	whole, fraction, rest := cutMantissa(s, 16)
	exponent, rest := cutExponent(rest, 'p')
	if rest != "" || whole == "" && fraction == "" {
		return 0, ErrSyntax
	}
	if exponent -= 4 * int64(len(fraction)); len(whole)+len(fraction) <= 15 && exponent > -1000 && exponent < 900 {
		var mantissa int64 // whose conversion is then the only rounding
		for _, c := range []byte(whole + fraction) {
			mantissa = mantissa<<4 | int64(digitValue(c))
		}
		return withSign(math.Ldexp(float64(mantissa), int(exponent)), negative), nil
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	f, err := strconv.ParseFloat("0x0."+digits+"p"+strconv.FormatInt(exponent+4*int64(len(digits)), 10), 64)
	return withSign(f, negative), errors.Unwrap(err)
}
