package decimal

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/arith"
)

// FromInt returns n as a Number.
func FromInt(n int64) Number { return Number{coefficient: small(arith.Magnitude(n)), Negative: n < 0} }

// FromBig returns n as a Number.
func FromBig(n *big.Int) Number {
	return Number{coefficient: own(new(big.Int).Abs(n)), Negative: n.Sign() < 0}
}

// FromFloat returns the exact value of f.
func (m *Machine) FromFloat(f float64) Number {
	switch {
	case math.IsNaN(f):
		return Number{Kind: NaN}
	case math.IsInf(f, 0):
		return infinity(f < 0)
	case f == 0:
		return Number{Negative: math.Signbit(f)}
	}
	fraction, twos := math.Frexp(math.Abs(f))
	odd := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(odd)
	odd, twos = odd>>zeros, twos-53+zeros
	x := Number{Exp: int64(min(twos, 0)), Negative: f < 0}
	// 2**-n is 5**n / 10**n.
	if m.q.Mul(m.power(-x.Exp).view(&m.x), m.y.SetUint64(odd)); twos < 0 {
		m.q.Rsh(&m.q, uint(-twos))
	} else {
		m.q.Lsh(&m.q, uint(twos))
	}
	x.coefficient = copied(&m.q)
	return x
}

// farExponent is beyond every context, and leaves room to add the length of a coefficient.
const farExponent = 4e18

// FromDigits returns the number with those ASCII digits and that exponent, which may be any.
func (m *Machine) FromDigits(digits string, exp int64) Number {
	return Number{coefficient: m.ofDigits(digits), Exp: min(max(exp, -farExponent), farExponent)}
}

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return s[:n], s[n:]
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// Parse reads a number in the specification's syntax. It does not round.
func (m *Machine) Parse(s string) (x Number, ok bool) {
	s, negative := cutSign(s)
	whole, s := cutDigits(s)
	var fraction string
	if s != "" && s[0] == '.' {
		fraction, s = cutDigits(s[1:])
	} else if whole == "" {
		x, ok = m.parseSpecial(strings.ToLower(s))
		return x.WithSign(negative), ok
	}
	var exp int64
	if len(s) > 1 && s[0]|0x20 == 'e' {
		unsigned, _ := cutSign(s[1:])
		if digits, rest := cutDigits(unsigned); digits == "" || rest != "" {
			return x, false
		}
		exp, _ = strconv.ParseInt(s[1:], 10, 64) // out of range gives the nearest
	} else if s != "" {
		return x, false
	}
	x = m.FromDigits(whole, exp)
	x.coefficient = m.plus(m.scaled(x.coefficient, int64(len(fraction))), m.ofDigits(fraction))
	x.Exp, x.Negative = x.Exp-int64(len(fraction)), negative
	return x, whole != "" || fraction != ""
}

func (m *Machine) parseSpecial(s string) (Number, bool) {
	if s == "inf" || s == "infinity" {
		return infinity(false), true
	}
	kind := NaN
	if strings.HasPrefix(s, "s") {
		kind, s = SignalingNaN, s[1:]
	}
	s, ok := strings.CutPrefix(s, "nan")
	payload, rest := cutDigits(s)
	return Number{coefficient: m.ofDigits(payload), Kind: kind}, ok && rest == ""
}

// Admit is Round for a number from outside, whose payload must not be cut.
func (c *Context) Admit(x Number) Number {
	if x.IsNaN() && !x.isZero() && c.digits(x.coefficient) > c.payloadDigits() {
		return c.Invalid(ConversionSyntax)
	}
	return c.Round(x)
}

// Digits returns those of x's coefficient, of which a special value may have none.
func (m *Machine) Digits(out []byte, x Number) []byte {
	if x.IsNaN() && x.isZero() {
		return out
	}
	return m.appendDigits(out, x.coefficient)
}

// Integer returns the value of x, which is finite, rounded to a whole number: in large if it needs one.
func (m *Machine) Integer(x Number, rounding Rounding) (n int64, large *big.Int) {
	if x, _ = m.Rescale(x, 0, rounding); x.isWord() && x.lo <= math.MaxInt64 {
		return int64(x.sign()) * int64(x.lo), nil
	}
	if large = new(big.Int).Set(x.view(&m.x)); x.Negative {
		large.Neg(large)
	}
	return 0, large
}

// Ratio returns x, which is finite, as a fraction in lowest terms.
func (m *Machine) Ratio(x Number) (top, bottom *big.Int) {
	if x.isZero() {
		x.Exp = 0
	}
	top, bottom = m.scaled(x.coefficient, x.Exp).view(new(big.Int)), m.power(-x.Exp).view(new(big.Int))
	// A common divisor takes quadratic time.
	if !m.afford(4*words(top), words(bottom)) || !m.spend(int(words(top)*words(bottom))) {
		return top, bottom
	}
	common := new(big.Int).GCD(nil, nil, top, bottom)
	if top = new(big.Int).Quo(top, common); x.Negative {
		top.Neg(top)
	}
	return top, common.Quo(bottom, common)
}

// OrderRatio compares x, which is no NaN, with a fraction whose bottom is positive.
func (m *Machine) OrderRatio(x, top, bottom Number) int {
	x.coefficient = m.times(x.coefficient, bottom.coefficient)
	return m.Order(x, top)
}

// Float returns the nearest float to x, which is no NaN.
func (m *Machine) Float(x Number) float64 {
	var f float64
	if x.Kind == Finite && x.isWord() && x.lo <= 1<<53 && x.Exp <= 0 && x.Exp >= -wordDigits {
		f = float64(x.lo) / float64(powers[-x.Exp])
	} else {
		f, _ = strconv.ParseFloat(string(m.Append(make([]byte, 0, 48), x.WithSign(false), 'e', false)), 64) // out of range is an infinity
	}
	if x.Negative {
		return -f
	}
	return f
}

// Hash returns that of the equal int, float or fraction. x is no NaN.
func (m *Machine) Hash(x Number) int64 {
	if x.Kind == Infinite {
		return int64(x.sign()) * arith.HashInf
	}
	const tenth = 2075258708292324556 // the inverse of ten by the modulus
	base := uint64(10)
	if x.Exp < 0 {
		base = tenth
	}
	modulus := small(arith.HashModulus)
	_, residue := m.divMod(x.coefficient, modulus)
	_, residue = m.divMod(m.times(residue, small(arith.PowMod(base, arith.Magnitude(x.Exp), arith.HashModulus))), modulus)
	return arith.HashInt(int64(x.sign()) * int64(residue.lo))
}

func (m *Machine) appendSpecial(out []byte, x Number) []byte {
	if x.Kind == Infinite {
		return append(out, "Infinity"...)
	}
	return m.Digits(append(out, "sNaN"[SignalingNaN-x.Kind:]...), x)
}

func appendZeros(out []byte, n int64) []byte {
	for ; n > 0; n-- {
		out = append(out, '0')
	}
	return out
}

// appendPointed adds digits with a point after so many of them, and zeros to reach that place.
func appendPointed(out, digits []byte, point int64) []byte {
	switch n := int64(len(digits)); {
	case point <= 0:
		return append(appendZeros(append(out, "0."...), -point), digits...)
	case point >= n:
		return appendZeros(append(out, digits...), point-n)
	}
	return append(append(append(out, digits[:point]...), '.'), digits[point:]...)
}

func appendExponent(out []byte, mark byte, exp int64) []byte {
	if out = append(out, mark); exp >= 0 {
		out = append(out, '+')
	}
	return strconv.AppendInt(out, exp, 10)
}

// Append adds x in scientific or engineering notation, with that mark before any exponent.
func (m *Machine) Append(out []byte, x Number, mark byte, engineering bool) []byte {
	if x.Negative {
		out = append(out, '-')
	}
	if x.Kind != Finite {
		return m.appendSpecial(out, x)
	}
	digits := m.appendDigits(make([]byte, 0, 40), x.coefficient)
	place := x.Exp + int64(len(digits))
	point := place
	switch {
	case x.Exp <= 0 && place > -6:
		return appendPointed(out, digits, place)
	case !engineering:
		point = 1
	case x.isZero():
		point = ((place+1)%3+3)%3 - 1
	default:
		point = ((place-1)%3+3)%3 + 1
	}
	if out = appendPointed(out, digits, point); point == place {
		return out
	}
	return appendExponent(out, mark, place-point)
}
