package libm

import "math"

// shifter rounds what is added to it to an integer, and leaves that in its low bits.
const shifter = 0x1.8p52

var (
	ln2   = Pair{math.Ln2, 2.3190468138462996e-17}
	log2e = Pair{math.Log2E, 2.0355273740931033e-17}
)

// Exp returns e**x.
func Exp(x float64) float64 { return exp(Pair{x, 0}) }

// Exp2 returns 2**x.
func Exp2(x float64) float64 { return exp(ln2.times(Pair{x, 0})) }

// exp writes x as n*ln(2)/128 + r. The step's split and the minimax coefficients
// are the published ones of Arm's optimized routines, which glibc uses: with them
// even the results that are not correctly rounded come out alike.
func exp(x Pair) float64 {
	const stepHi, stepLo = 0x1.62e42fefap-8, 0x1.cf79abc9e3b39p-47
	const c2, c3, c4, c5 = 0x1.ffffffffffdbdp-2, 0x1.555555555543cp-3, 0x1.55555cf172b91p-5, 0x1.1111167a4d017p-7
	if !(math.Abs(x.Hi) < 750) {
		return math.Exp(x.Hi)
	}
	k := math.FMA(x.Hi, 128/math.Ln2, shifter) - shifter
	n := int(k)
	r := math.FMA(k, -stepLo, x.Hi-k*stepHi) + x.Lo
	entry, square := &powersOfTwo[n&127], r*r
	excess := math.FMA(square, math.FMA(r, c3, c2), entry.relativeError+r)
	excess = math.FMA(square*square, math.FMA(r, c5, c4), excess)
	result, exponent := math.FMA(entry.value, excess, entry.value), n>>7
	switch {
	case -1022 < exponent && exponent < 1024:
		return result * math.Float64frombits(uint64(exponent+1023)<<52)
	case exponent > 0 || math.Ldexp(result, exponent+1022) >= 1:
		return math.Ldexp(result, exponent)
	}
	// Adding 1 rounds once, at the place where a subnormal number ends.
	scaled := math.Ldexp(entry.value, exponent+1022)
	return (Sum(1, scaled).plus(Pair{0, scaled * excess}).rounded() - 1) * 0x1p-1022
}

func isPositiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// log writes a positive finite x as 2**k * (1+r) / inverse, and keeps about 68 bits.
func log(x float64) Pair {
	const ln2Hi, ln2Lo = 0x1.62e42fefa38p-1, math.Ln2 - 0x1.62e42fefa38p-1
	const firstEntry = 0x3FE6 << 48 // 0.6875
	raw := math.Float64bits(x)
	if x < 0x1p-1022 {
		raw = math.Float64bits(x*0x1p52) - 52<<52
	}
	offset := int64(raw - firstEntry)
	k, entry := float64(offset>>52), &logarithms[offset>>45&127]
	r := math.FMA(math.Float64frombits(raw-uint64(offset>>52<<52)), entry.inverse, -1)
	head, half := orderedSum(k*ln2Hi+entry.hi, r), Product(r, -0.5*r)
	sum, square := orderedSum(head.Hi, half.Hi), r*r
	tail := r * square * (1./3 - r/4 + square*(1./5-r*(1./6)+square*(1./7-r/8+square*(1./9-r*0.1))))
	return orderedSum(sum.Hi, k*ln2Lo+entry.lo+head.Lo+half.Lo+sum.Lo+tail)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	return log(x).Hi
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	return log(x).times(log2e).rounded()
}

// Log10 returns the decimal logarithm of x, from its exponent and the rest.
func Log10(x float64) float64 {
	const log2Hi, log2Lo = 0x1.34413509f6p-2, math.Ln2/math.Ln10 - 0x1.34413509f6p-2
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	fraction, exponent := math.Frexp(x)
	if exponent > 0 {
		fraction, exponent = 2*fraction, exponent-1
	}
	k := float64(exponent)
	return float64(k*log2Lo) + float64(math.Log10E*Log(fraction)) + k*log2Hi
}

// Pow returns x**y, with C's rules for zeros, infinities and NaNs.
func Pow(x, y float64) float64 {
	// A square or a root that is far from a tie needs no logarithm.
	if y == 2 {
		if p := Product(x, x); p.Hi+1.125*p.Lo == p.Hi && p.Hi > 0x1p-900 {
			return p.Hi
		}
	} else if y == 0.5 && x > 0x1p-900 {
		if root := (Pair{x, 0}).sqrt(); root.Hi+1.125*root.Lo == root.Hi {
			return root.Hi
		}
	}
	if !isPositiveFinite(math.Abs(x)) || !isPositiveFinite(math.Abs(y)) || x < 0 && y != math.Floor(y) {
		return math.Pow(x, y)
	}
	logarithm := log(math.Abs(x))
	power := Product(y, logarithm.Hi)
	result := exp(Pair{power.Hi, math.FMA(y, logarithm.Lo, power.Lo)})
	if x < 0 && math.Abs(y) < 1<<53 && int64(y)&1 != 0 {
		return -result
	}
	return result
}
