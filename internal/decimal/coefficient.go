package decimal

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/pitu/pitu/internal/arith"
)

// A coefficient is a natural number. One that fits 128 bits, as those of the usual
// precision do, needs no allocation.
type coefficient struct {
	lo, hi uint64
	large  *big.Int // never changed; nil if the number fits lo and hi
}

func small(n uint64) coefficient { return coefficient{lo: n} }

func (a coefficient) isZero() bool { return a.lo|a.hi == 0 && a.large == nil }

func (a coefficient) isWord() bool { return a.hi == 0 && a.large == nil }

const wordDigits = 19

var powers = [wordDigits + 1]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// inlinePower returns 10**n, for n up to 2*wordDigits.
func inlinePower(n int64) (p coefficient) {
	if n <= wordDigits {
		return small(powers[n])
	}
	p.hi, p.lo = bits.Mul64(1e19, powers[n-wordDigits])
	return p
}

// Host is charged for work on long numbers.
type Host interface {
	StepWords(count int) error
	Reserve(count, size int) error
}

// A Machine holds what operations need beside their context. It serves one at a time.
type Machine struct {
	Host Host
	// Err is the host's refusal. Once it is set, results are meaningless.
	Err error

	x, y, q, r big.Int
	powers     [8]struct {
		n     int64
		value *big.Int
	}
	ln10     *big.Int
	ln10Bits uint
}

// afford charges for work on numbers of so many words.
func (m *Machine) afford(a, b int64) bool {
	if m.Err == nil && a+b > 16 {
		const most = math.MaxInt32 / 4
		if m.Err = m.Host.Reserve(int(min(a+b, most)), 32); m.Err == nil {
			m.spend(16 + arith.MulCost(int(min(a, most)), int(min(b, most))))
		}
	}
	return m.Err == nil
}

// spend charges for so many operations on words, which are about to be done in one piece.
func (m *Machine) spend(count int) bool {
	// The host may run other operations meanwhile.
	paused := *m
	*m = Machine{}
	paused.Err = paused.Host.StepWords(count)
	*m = paused
	return m.Err == nil
}

func words(n *big.Int) int64 { return int64(len(n.Bits())) }

// view returns a as a big.Int that must not be changed, using room if need be.
func (a coefficient) view(room *big.Int) *big.Int {
	if a.large != nil {
		return a.large
	}
	w := room.Bits()[:0]
	for _, half := range [...]uint64{a.lo, a.hi} {
		for shift := 0; shift < 64; shift += bits.UintSize {
			w = append(w, big.Word(half>>shift))
		}
	}
	return room.SetBits(w)
}

// own is the coefficient that n is, or takes n over.
func own(n *big.Int) (a coefficient) {
	if len(n.Bits())*bits.UintSize > 128 {
		return coefficient{large: n}
	}
	for i, w := range n.Bits() {
		if at := i * bits.UintSize; at < 64 {
			a.lo |= uint64(w) << at
		} else {
			a.hi |= uint64(w) << (at - 64)
		}
	}
	return a
}

// copied is own for one of the machine's variables.
func copied(n *big.Int) coefficient {
	switch size := len(n.Bits()); {
	case size*bits.UintSize <= 128:
		return own(n)
	case size <= 4:
		both := new(struct {
			n     big.Int
			words [4]big.Word
		})
		return coefficient{large: both.n.SetBits(append(both.words[:0], n.Bits()...))}
	}
	taken := *n
	*n = big.Int{}
	return coefficient{large: &taken}
}

func (a coefficient) compare(b coefficient) int {
	switch {
	case a.large != nil && b.large != nil:
		return a.large.Cmp(b.large)
	case a == b:
		return 0
	case a.large != nil || b.large == nil && (a.hi > b.hi || a.hi == b.hi && a.lo > b.lo):
		return 1
	}
	return -1
}

func (m *Machine) plus(a, b coefficient) coefficient {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	if hi, carry := bits.Add64(a.hi, b.hi, carry); carry == 0 && a.large == nil && b.large == nil {
		return coefficient{lo: lo, hi: hi}
	}
	m.q.Add(a.view(&m.x), b.view(&m.y))
	m.afford(words(&m.q), 1)
	return copied(&m.q)
}

// minus returns a - b, where b is no greater.
func (m *Machine) minus(a, b coefficient) coefficient {
	if a.large == nil {
		lo, borrow := bits.Sub64(a.lo, b.lo, 0)
		return coefficient{lo: lo, hi: a.hi - b.hi - borrow}
	}
	m.afford(words(a.large), 1)
	return copied(m.q.Abs(m.q.Sub(a.large, b.view(&m.y))))
}

func (m *Machine) times(a, b coefficient) coefficient {
	if !b.isWord() {
		a, b = b, a
	}
	if a.large == nil && b.isWord() {
		middle, lo := bits.Mul64(a.lo, b.lo)
		top, hi := bits.Mul64(a.hi, b.lo)
		if hi, carry := bits.Add64(hi, middle, 0); top|carry == 0 {
			return coefficient{lo: lo, hi: hi}
		}
	}
	x, y := a.view(&m.x), b.view(&m.y)
	if !m.afford(words(x), words(y)) {
		return small(1)
	}
	return copied(m.q.Mul(x, y))
}

func (m *Machine) divMod(a, b coefficient) (q, r coefficient) {
	switch {
	case b.isZero(): // only after Err
		return a, b
	case a.isWord() && b.isWord():
		return small(a.lo / b.lo), small(a.lo % b.lo)
	case a.large == nil && b.isWord():
		if r.lo = a.hi; a.hi >= b.lo {
			q.hi, r.lo = a.hi/b.lo, a.hi%b.lo
		}
		q.lo, r.lo = bits.Div64(r.lo, a.lo, b.lo)
		return q, r
	}
	x, y := a.view(&m.x), b.view(&m.y)
	if !m.afford(2*max(words(x)-words(y), 0)+1, words(y)) {
		return small(1), small(1)
	}
	m.q.QuoRem(x, y, &m.r)
	return copied(&m.q), copied(&m.r)
}

// power returns 10**n.
func (m *Machine) power(n int64) coefficient {
	if n <= 2*wordDigits {
		return inlinePower(max(n, 0))
	}
	kept := &m.powers[n%int64(len(m.powers))]
	if kept.n != n {
		if !m.afford(n/wordDigits/2, n/wordDigits/2) {
			return small(1)
		}
		kept.n, kept.value = n, arith.Pow10(int(n))
	}
	return coefficient{large: kept.value}
}

// scaled returns a * 10**n.
func (m *Machine) scaled(a coefficient, n int64) coefficient {
	if n <= 0 || a.isZero() {
		return a
	}
	return m.times(a, m.power(n))
}

// digits returns how many a has. Zero has one.
func (m *Machine) digits(a coefficient) int64 {
	if a.isWord() {
		n := int64(bits.Len64(a.lo)) * 1233 >> 12
		if a.lo >= powers[n] || a.lo == 0 {
			n++
		}
		return n
	}
	return m.longDigits(a)
}

func (m *Machine) longDigits(a coefficient) int64 {
	n := int64(64+bits.Len64(a.hi)) * 1233 >> 12
	if a.large != nil {
		// The logarithm settles it, unless a is very near a power of ten.
		log := roughLog10(a.large)
		if n = int64(math.Round(log)); math.Abs(log-float64(n)) > 1e-5 {
			return int64(log) + 1
		}
	}
	if a.compare(m.power(n)) >= 0 {
		n++
	}
	return n
}

// roughLog10 returns the logarithm of a positive n, which may be too large for a float.
func roughLog10(n *big.Int) float64 {
	fraction, exponent := arith.Frexp(n)
	return math.Log10(fraction) + float64(exponent)*(math.Ln2/math.Ln10)
}

func (a coefficient) isOdd() bool { return a.lo&1 != 0 || a.large != nil && a.large.Bit(0) != 0 }

// stripped takes up to most zeros off the end of a, which is not zero.
func (m *Machine) stripped(a coefficient, most int64) (_ coefficient, count int64) {
	// Each zero is a factor of two.
	if a.large != nil {
		most = min(most, int64(a.large.TrailingZeroBits()))
	} else if a.lo != 0 {
		most = min(most, int64(bits.TrailingZeros64(a.lo)))
	}
	for step := min(most, m.digits(a)-1); step > 0 && count < most && m.Err == nil; step = min(step, most-count) {
		if q, r := m.divMod(a, m.power(step)); r.isZero() {
			a, count = q, count+step
		} else {
			step /= 2
		}
	}
	return a, count
}

func (m *Machine) appendDigits(out []byte, a coefficient) []byte {
	switch {
	case a.isWord():
		return strconv.AppendUint(out, a.lo, 10)
	case a.large == nil:
		q, r := m.divMod(a, small(1e18))
		out = m.appendDigits(out, q)
		// The leading 1 keeps the zeros.
		return append(out, strconv.AppendUint(make([]byte, 0, 20), 1e18+r.lo, 10)[1:]...)
	case !m.afford(2*words(a.large), words(a.large)):
		return append(out, '1')
	}
	return append(out, a.large.Text(10)...)
}

// ofDigits reads ASCII digits. Halving keeps long ones from taking quadratic time.
func (m *Machine) ofDigits(text string) (a coefficient) {
	if len(text) > wordDigits {
		low := max(len(text)/2, wordDigits)
		return m.plus(m.scaled(m.ofDigits(text[:len(text)-low]), int64(low)), m.ofDigits(text[len(text)-low:]))
	}
	for _, c := range []byte(text) {
		a.lo = a.lo*10 + uint64(c-'0')
	}
	return a
}
