// Package statistics is module _statistics: the exact sums and the normal quantile of module statistics.
package statistics

import (
	"math"
	"math/big"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/libm"
	"github.com/pitu/pitu/internal/object"
)

// The inner loops of module statistics.
//
//py:module Module _statistics

// split returns a small int or a finite float as n * 2**exponent.
func split(v object.Value) (n int64, exponent int, ok bool) {
	if !v.IsFloat() {
		return v.Int(), 0, v.IsInt()
	}
	fraction, exponent := math.Frexp(v.Float())
	return int64(fraction * (1 << 53)), exponent - 53, math.Abs(fraction) < 1
}

// sums returns the class, the exact sum and sum of squares over a denominator (squared for
// the latter), and that denominator. It returns None unless all are small ints or finite floats.
//
//py:def sums(data, with_squares, /)
func sums(t *object.Thread, data *object.List, withSquares bool) (*object.Tuple, error) {
	class, lowest := object.IntType, 0
	for _, v := range data.Items {
		_, exponent, ok := split(v)
		if lowest = min(lowest, exponent); !ok {
			return nil, nil
		} else if v.IsFloat() {
			class = object.FloatType
		}
	}
	var total, squares, term, product big.Int
	for _, v := range data.Items {
		n, exponent, _ := split(v)
		shift := uint(exponent - lowest)
		if total.Add(&total, product.Lsh(term.SetInt64(n), shift)); withSquares {
			squares.Add(&squares, product.Lsh(product.Mul(&term, &term), 2*shift))
		}
	}
	denominator := new(big.Int).Lsh(big.NewInt(1), uint(-lowest))
	return t.NewTuple(class.Value(), t.NewInt(&total), t.NewInt(&squares), t.NewInt(denominator)), t.Step(len(data.Items))
}

// The coefficients of Wichura's algorithm AS 241, highest first: numerator and
// denominator for the middle, the near tails and the far tails.
var wichura = [3][2][8]float64{{
	{2.5090809287301226727e+3, 3.3430575583588128105e+4, 6.7265770927008700853e+4, 4.5921953931549871457e+4, 1.3731693765509461125e+4, 1.9715909503065514427e+3, 1.3314166789178437745e+2, 3.3871328727963666080e+0},
	{5.2264952788528545610e+3, 2.8729085735721942674e+4, 3.9307895800092710610e+4, 2.1213794301586595867e+4, 5.3941960214247511077e+3, 6.8718700749205790830e+2, 4.2313330701600911252e+1, 1},
}, {
	{7.74545014278341407640e-4, 2.27238449892691845833e-2, 2.41780725177450611770e-1, 1.27045825245236838258e+0, 3.64784832476320460504e+0, 5.76949722146069140550e+0, 4.63033784615654529590e+0, 1.42343711074968357734e+0},
	{1.05075007164441684324e-9, 5.47593808499534494600e-4, 1.51986665636164571966e-2, 1.48103976427480074590e-1, 6.89767334985100004550e-1, 1.67638483018380384940e+0, 2.05319162663775882187e+0, 1},
}, {
	{2.01033439929228813265e-7, 2.71155556874348757815e-5, 1.24266094738807843860e-3, 2.65321895265761230930e-2, 2.96560571828504891230e-1, 1.78482653991729133580e+0, 5.46378491116411436990e+0, 6.65790464350110377720e+0},
	{2.04426310338993978564e-15, 1.42151175831644588870e-7, 1.84631831751005468180e-5, 7.86869131145613259100e-4, 1.48753612908506148525e-2, 1.36929880922735805310e-1, 5.99832206555887937690e-1, 1},
}}

// normalQuantile returns the value below which a normal variate falls with probability p.
//
//py:def _normal_dist_inv_cdf(p, mu, sigma, /)
func normalQuantile(t *object.Thread, p, mu, sigma float64) (float64, error) {
	if p <= 0 || p >= 1 {
		return 0, t.Raise(object.ValueError, "inv_cdf undefined for these parameters")
	} else if math.IsNaN(p) {
		return arith.NaN(), nil
	}
	scale := p - 0.5
	region, x := 0, 0.180625-float64(scale*scale)
	if math.Abs(scale) > 0.425 {
		scale, x = math.Copysign(1, scale), math.Sqrt(-libm.Log(min(p, 1-p)))
		if region = 1; x > 5 {
			region = 2
		}
		x -= [...]float64{1: 1.6, 2: 5}[region]
	}
	var value [2]float64
	for i := range value {
		for _, coefficient := range wichura[region][i] {
			value[i] = float64(value[i]*x) + coefficient
		}
	}
	return mu + float64(value[0]*scale/value[1]*sigma), nil
}
