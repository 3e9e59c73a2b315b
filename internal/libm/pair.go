// Package libm has the elementary functions of C's math library, with the results
// that CPython gives on glibc. Programs print floats, so the last bit shows, and
// Go's own functions often differ in it.
//
// Where glibc is all but correctly rounded, so are these: each looks up a nearby
// point in a table, and adds a short series in more than a float's precision.
// Where it is not, they use the same classic formulas.
package libm

//go:generate go run ../../tools/pyrun ../../tools/genlibm/genlibm.py tables_gen.go

import "math"

// Pair is the unevaluated sum of two floats, which has about twice the precision of one.
type Pair struct{ Hi, Lo float64 }

// Sum returns a+b exactly.
func Sum(a, b float64) Pair {
	hi := a + b
	part := hi - a
	return Pair{hi, (a - (hi - part)) + (b - part)}
}

// orderedSum is Sum for an a that is zero or no smaller than b.
func orderedSum(a, b float64) Pair {
	hi := a + b
	return Pair{hi, a - hi + b}
}

// Product returns a*b exactly.
func Product(a, b float64) Pair {
	hi := float64(a * b)
	return Pair{hi, math.FMA(a, b, -hi)}
}

func (a Pair) rounded() float64 { return a.Hi + a.Lo }

func (a Pair) plus(b Pair) Pair {
	s := Sum(a.Hi, b.Hi)
	return Pair{s.Hi, s.Lo + a.Lo + b.Lo}
}

func (a Pair) scaled(by float64) Pair { return Pair{a.Hi * by, a.Lo * by} }

func (a Pair) times(b Pair) Pair {
	p := Product(a.Hi, b.Hi)
	return Pair{p.Hi, p.Lo + a.Hi*b.Lo + a.Lo*b.Hi}
}

// over divides pairs whose low parts are tiny beside their high ones.
func (a Pair) over(b Pair) Pair {
	q := a.Hi / b.Hi
	return Pair{q, (math.FMA(-q, b.Hi, a.Hi) + a.Lo - q*b.Lo) / b.Hi}
}

func (a Pair) normal() Pair { return Sum(a.Hi, a.Lo) }

func (a Pair) sqrt() Pair {
	a = a.normal()
	root := math.Sqrt(a.Hi)
	if root == 0 {
		return Pair{}
	}
	return Pair{root, (math.FMA(-root, root, a.Hi) + a.Lo) / (2 * root)}
}

// Hypot returns the length of a vector. An infinite coordinate outweighs a NaN.
func Hypot(coordinates ...float64) float64 {
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	scale := 1.0
	switch {
	case largest == 0 || largest != largest:
		return largest
	case largest > 0x1p400:
		scale = 0x1p-600
	case largest < 0x1p-400:
		scale = 0x1p600
	}
	var squares Pair
	for _, x := range coordinates {
		squares = squares.plus(Product(x*scale, x*scale))
	}
	return squares.sqrt().rounded() / scale
}
