package libm

import (
	"math"
	"math/big"
)

// π in three floats.
const piHi, piMid, piLo = math.Pi, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109

// reduce writes a finite x as steps*π/128 + r, modulo 2π.
func reduce(x float64) (steps uint8, r Pair) {
	if math.Abs(x) >= 0x1p32 {
		return reduceHuge(x)
	}
	k := float64(x*(128/math.Pi)) + shifter - shifter
	middle := Product(k, -piMid/128)
	r = Sum(math.FMA(k, -piHi/128, x), middle.Hi)
	return uint8(int64(k)), orderedSum(r.Hi, r.Lo+middle.Lo-k*(piLo/128))
}

// reduceHuge multiplies by 2**1280/π, which has enough bits for the largest float.
func reduceHuge(x float64) (steps uint8, r Pair) {
	fraction, exponent := math.Frexp(x)
	product, _ := new(big.Int).SetString(inversePiBits, 16)
	product.Mul(product, big.NewInt(int64(fraction*(1<<53))))
	point := uint(1280 - 7 + 53 - exponent)
	whole := new(big.Int).Rsh(product, point-1)
	whole.Add(whole, big.NewInt(1)).Rsh(whole, 1)
	rest := new(big.Float).SetInt(product.Sub(product, new(big.Int).Lsh(whole, point)))
	r.Hi, _ = rest.SetMantExp(rest, -int(point)).Float64()
	r.Lo, _ = rest.Sub(rest, big.NewFloat(r.Hi)).Float64()
	return uint8(whole.And(whole, big.NewInt(255)).Int64()), r.times(Pair{piHi / 128, piMid / 128})
}

// sine returns sin(steps*π/128 + r) by the formula for a sum of angles.
func sine(steps uint8, r Pair) Pair {
	sin, cos, square := &sines[steps], &sines[steps+64], r.Hi*r.Hi
	sinExcess := r.Lo + r.Hi*square*(-1./6+square*(1./120-square*(1./5040)))
	cosExcess := square*(-0.5+square*(1./24+square*(-1./720+square*(1./40320)))) - r.Hi*r.Lo
	linear := Product(cos.Hi, r.Hi)
	sum := orderedSum(sin.Hi, linear.Hi)
	return orderedSum(sum.Hi, sum.Lo+linear.Lo+sin.Lo+cos.Lo*r.Hi+cos.Hi*sinExcess+sin.Hi*cosExcess)
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if x == 0 || x-x != 0 {
		return x * 0
	}
	return sine(reduce(x)).Hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if x-x != 0 {
		return x * 0
	}
	steps, r := reduce(x)
	return sine(steps+64, r).Hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if x == 0 || x-x != 0 {
		return x * 0
	}
	steps, r := reduce(x)
	return sine(steps, r).over(sine(steps+64, r)).rounded()
}

// angle returns the direction of the point (x, y), where y is not negative and
// the larger of the two is of moderate size.
func angle(y, x Pair) float64 {
	base, sign := Pair{}, 1.0
	if x.Hi < 0 {
		base, sign, x = Pair{piHi, piMid}, -1, x.scaled(-1)
	}
	if y.Hi > x.Hi {
		base, sign, x, y = Pair{piHi / 2, piMid / 2}, -sign, y, x
	}
	// Turning back by the nearest angle of the table leaves a slope under 1/128.
	nearest := int(y.Hi/x.Hi*64 + 0.5)
	slope := Pair{float64(nearest) / 64, 0}
	rest := y.plus(x.times(slope).scaled(-1)).normal().over(x.plus(y.times(slope)))
	square := rest.Hi * rest.Hi
	rest.Lo += rest.Hi * square * (-1./3 + square*(1./5+square*(-1./7+square*(1./9))))
	return base.plus(arctangents[nearest].plus(rest).scaled(sign)).rounded()
}

// Atan2 returns the direction of the point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	height, width := math.Abs(y), math.Abs(x)
	switch largest := max(height, width); {
	case !isPositiveFinite(height) || !isPositiveFinite(width):
		return math.Atan2(y, x)
	case height/x < 0x1p-60 && x > 0:
		return y / x
	case largest > 0x1p500:
		height, x = height*0x1p-500, x*0x1p-500
	case largest < 0x1p-500:
		height, x = height*0x1p500, x*0x1p500
	}
	return math.Copysign(angle(Pair{height, 0}, Pair{x, 0}), y)
}

// Atan returns the arc tangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x*x).
func otherLeg(x float64) Pair { return Pair{1, 0}.plus(Product(x, -x)).sqrt() }

// Asin returns the arc sine of x.
func Asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return math.Copysign(angle(Pair{math.Abs(x), 0}, otherLeg(x)), x)
}

// Acos returns the arc cosine of x.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(otherLeg(x), Pair{x, 0})
}
