package libm

import "math"

// Python does not use C's gamma functions but Lanczos's approximation, with the
// published parameters N = 13 and this g. The sum is a ratio of polynomials.
const lanczosG = 6.024680040776729583740234375

var lanczos = [...]struct{ numerator, denominator float64 }{
	{23531376880.410759689, 0},
	{42919803642.649098769, 39916800},
	{35711959237.355668049, 120543840},
	{17921034426.037209700, 150917976},
	{6039542586.3520280051, 105258076},
	{1439720407.3117216737, 45995730},
	{248874557.86205415651, 13339535},
	{31426415.585400194381, 2637558},
	{2876370.6289353724412, 357423},
	{186056.26539522349504, 32670},
	{8071.6720023658162106, 1925},
	{210.82427775157934587, 66},
	{2.5066282746310002702, 1},
}

func lanczosSum(x float64) float64 {
	var above, below float64
	for i, c := range lanczos {
		if x < 5 {
			c = lanczos[len(lanczos)-1-i]
			above, below = float64(above*x)+c.numerator, float64(below*x)+c.denominator
		} else { // in powers of 1/x, which cannot overflow
			above, below = above/x+c.numerator, below/x+c.denominator
		}
	}
	return above / below
}

// sinPi returns sin(πx) for a positive x, reducing it before π's error can grow.
func sinPi(x float64) float64 {
	x = math.Mod(x, 2)
	quarter := math.Round(2 * x)
	switch rest := math.Pi * (x - quarter/2); quarter {
	case 1:
		return Cos(rest)
	case 2:
		return -Sin(rest)
	case 3:
		return -Cos(rest)
	default:
		return Sin(rest)
	}
}

// Gamma returns the gamma function of x, and a NaN at its poles.
func Gamma(x float64) float64 {
	size, whole := math.Abs(x), x == math.Floor(x)
	switch {
	case x != x || x <= 0 && whole:
		return math.NaN()
	case whole && x <= 23:
		factorial := 1.0
		for k := 2.0; k < x; k++ {
			factorial *= k
		}
		return factorial
	case size < 1e-20:
		return 1 / x
	case x > 200:
		return math.Inf(1)
	case x < -200:
		return math.Copysign(0, -sinPi(size))
	}
	base := Sum(size, lanczosG-0.5)
	correction := -base.Lo * lanczosG / base.Hi
	// The power is applied in two halves where it would overflow alone.
	first, second := Pow(base.Hi, size-0.5), 1.0
	if size >= 140 {
		first = Pow(base.Hi, size/2-0.25)
		second = first
	}
	if x < 0 {
		r := -math.Pi / sinPi(size) / size * Exp(base.Hi) / lanczosSum(size)
		return (r - float64(correction*r)) / first / second
	}
	r := lanczosSum(size) / Exp(base.Hi)
	return (r + float64(correction*r)) * first * second
}

// Lgamma returns the logarithm of the size of Gamma(x), and a NaN at its poles.
func Lgamma(x float64) float64 {
	const logPi = 1.1447298858494001741434
	size := math.Abs(x)
	switch {
	case x-x != 0:
		return size
	case x == 1 || x == 2:
		return 0
	case x <= 0 && x == math.Floor(x):
		return math.NaN()
	case size < 1e-20:
		return -Log(size)
	}
	r := Log(lanczosSum(size)) - lanczosG + float64((size-0.5)*(Log(size+lanczosG-0.5)-1))
	if x < 0 {
		return logPi - Log(math.Abs(sinPi(size))) - Log(size) - r
	}
	return r
}
