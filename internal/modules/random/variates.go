package random

// Each float64() around a product keeps Go from fusing it with an addition, which
// would round differently from CPython.

import (
	"math"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/libm"
	"github.com/pitu/pitu/internal/object"
)

const turn = 2 * math.Pi

func (s *source) log(x float64) float64 {
	if x <= 0 {
		s.fail(object.ValueError, "math domain error")
	}
	return libm.Log(x)
}

func (s *source) sqrt(x float64) float64 {
	if x < 0 {
		s.fail(object.ValueError, "math domain error")
	}
	return math.Sqrt(x)
}

func (s *source) exp(x float64) float64 {
	y := libm.Exp(x)
	if math.IsInf(y, 0) && !math.IsInf(x, 0) {
		s.fail(object.OverflowError, "math range error")
	}
	return y
}

func (s *source) divide(a, b float64) float64 {
	if b == 0 {
		s.fail(object.ZeroDivisionError, "float division by zero")
	}
	return a / b
}

func (s *source) pow(a, b float64) float64 {
	y, err := arith.FloatPow(a, b)
	if err != nil && s.err == nil {
		s.err = s.t.RaiseArith(err)
	}
	return y
}

// exponential returns a variate of mean 1.
func (s *source) exponential() float64 { return -s.log(1 - s.float()) }

// uniform returns a number between a and b.
//
//py:def Sampler.uniform(a, b)
func (g *Sampler) uniform(t *object.Thread, a, b object.Value) (object.Value, error) {
	s := g.floats(t)
	if a.IsFloat() && b.IsFloat() {
		return t.NewFloat(a.Float() + float64((b.Float()-a.Float())*s.float())), s.err
	}
	return s.op(a, object.Add, s.op(s.op(b, object.Sub, a), object.Mul, object.Float(s.float()))), s.err
}

// triangular returns a number between low and high that is most likely near mode, by default the middle.
//
//py:def Sampler.triangular(low=0.0, high=1.0, mode=None)
func (g *Sampler) triangular(t *object.Thread, first object.Value, high float64, mode object.Value) (object.Value, error) {
	s := g.floats(t)
	u, peak := s.float(), 0.5
	low, err := t.ToFloat(first)
	if err == nil && !mode.IsNone() {
		if peak, err = t.ToFloat(mode); high == low && err == nil {
			return first, s.err
		}
		peak = (peak - low) / (high - low)
	}
	if err != nil {
		return first, err
	}
	if u > peak {
		u, peak, low, high = 1-u, 1-peak, high, low
	}
	return t.NewFloat(low + float64((high-low)*s.sqrt(u*peak))), s.err
}

// normal returns a normal variate, by Kinderman and Monahan's ratio of uniforms.
//
//py:def Sampler.normalvariate(mu=0.0, sigma=1.0)
func (g *Sampler) normal(t *object.Thread, mu, sigma float64) (float64, error) {
	const rootOfEightOverE = 1.7155277699214135
	s := g.floats(t)
	for s.going() {
		u, v := s.float(), 1-s.float()
		if z := rootOfEightOverE * (u - 0.5) / v; z*z/4 <= -s.log(v) {
			return mu + float64(z*sigma), s.err
		}
	}
	return 0, s.err
}

// gauss returns a normal variate. It makes two at a time, by Box and Muller's method.
//
//py:def Sampler.gauss(mu=0.0, sigma=1.0)
func (g *Sampler) gauss(t *object.Thread, mu, sigma float64) (float64, error) {
	if spare := g.spare; !spare.IsNilOrNone() {
		g.spare = object.None
		z, err := t.ToFloat(spare)
		return mu + float64(z*sigma), err
	}
	s := g.floats(t)
	angle, radius := s.float()*turn, math.Sqrt(2*s.exponential())
	g.spare = object.Float(libm.Sin(angle) * radius)
	return mu + float64(libm.Cos(angle)*radius*sigma), s.err
}

// logNormal returns a number whose logarithm is a normal variate.
//
//py:def Sampler.lognormvariate(mu, sigma)
func (g *Sampler) logNormal(t *object.Thread, mu, sigma object.Value) (float64, error) {
	s := source{Sampler: g, t: t}
	return s.exp(s.callFloat(nameNormal, mu, sigma)), s.err
}

// expoVariate returns an exponential variate whose mean is 1 / lambd.
//
//py:def Sampler.expovariate(lambd=1.0)
func (g *Sampler) expoVariate(t *object.Thread, rate float64) (float64, error) {
	s := g.floats(t)
	return s.divide(s.exponential(), rate), s.err
}

// vonMises returns an angle around mu that is the more concentrated the greater kappa is.
//
// The method is Best and Fisher's.
//
//py:def Sampler.vonmisesvariate(mu, kappa)
func (g *Sampler) vonMises(t *object.Thread, mu, kappa float64) (float64, error) {
	s := g.floats(t)
	if kappa <= 1e-6 {
		return turn * s.float(), s.err
	}
	half := 0.5 / kappa
	r := half + math.Sqrt(1+float64(half*half))
	for s.going() {
		z := libm.Cos(math.Pi * s.float())
		d, u := s.divide(z, r+z), s.float()
		if u < 1-float64(d*d) || u <= (1-d)*s.exp(d) {
			angle := libm.Acos((1/r + z) / (1 + float64(1/r*z)))
			if s.float() <= 0.5 {
				angle = -angle
			}
			return arith.FloatMod(mu+angle, turn), s.err
		}
	}
	return 0, s.err
}

// gamma returns a gamma variate of shape alpha and scale beta.
//
//py:def Sampler.gammavariate(alpha, beta)
func (g *Sampler) gamma(t *object.Thread, alpha, beta float64) (float64, error) {
	s := g.floats(t)
	switch {
	case alpha <= 0 || beta <= 0:
		return 0, t.Raise(object.ValueError, "gammavariate: alpha and beta must be > 0.0")
	case alpha > 1:
		return s.chengGamma(alpha) * beta, s.err
	case alpha == 1:
		return s.exponential() * beta, s.err
	}
	// Ahrens and Dieter's algorithm GS.
	for b := (math.E + alpha) / math.E; s.going(); {
		if p := float64(b * s.float()); p <= 1 {
			if x := s.pow(p, 1/alpha); s.float() <= s.exp(-x) {
				return x * beta, s.err
			}
		} else if x := -s.log((b - p) / alpha); s.float() <= s.pow(x, alpha-1) {
			return x * beta, s.err
		}
	}
	return 0, s.err
}

// chengGamma is Cheng's algorithm GB, for a shape above 1.
func (s *source) chengGamma(alpha float64) float64 {
	const logFour, squeeze = 1.3862943611198906, 2.504077396776274 // 1 + log(4.5)
	root := math.Sqrt(float64(2*alpha) - 1)
	for s.going() {
		u := s.float()
		if u <= 1e-7 || u >= 0.9999999 {
			continue
		}
		z, v := u*u*(1-s.float()), s.log(u/(1-u))/root
		x := float64(alpha * s.exp(v))
		if r := alpha - logFour + float64((alpha+root)*v) - x; r+squeeze-float64(4.5*z) >= 0 || r >= s.log(z) {
			return x
		}
	}
	return 0
}

// betaVariate returns a beta variate, between 0 and 1.
//
//py:def Sampler.betavariate(alpha, beta)
func (g *Sampler) betaVariate(t *object.Thread, alpha, beta object.Value) (float64, error) {
	s := source{Sampler: g, t: t}
	y := s.callFloat(nameGamma, alpha, object.Float(1))
	if y == 0 {
		return 0, s.err
	}
	return y / (y + s.callFloat(nameGamma, beta, object.Float(1))), s.err
}

// pareto returns a Pareto variate of shape alpha.
//
//py:def Sampler.paretovariate(alpha)
func (g *Sampler) pareto(t *object.Thread, alpha float64) (float64, error) {
	s := g.floats(t)
	return s.pow(1-s.float(), s.divide(-1, alpha)), s.err
}

// weibull returns a Weibull variate of scale alpha and shape beta.
//
//py:def Sampler.weibullvariate(alpha, beta)
func (g *Sampler) weibull(t *object.Thread, alpha, beta float64) (float64, error) {
	s := g.floats(t)
	return alpha * s.pow(s.exponential(), s.divide(1, beta)), s.err
}

// binomial returns the number of successes in n trials that each succeed with probability p.
//
//py:def Sampler.binomialvariate(n=1, p=0.5)
func (g *Sampler) binomial(t *object.Thread, trials object.Value, p float64) (object.Value, error) {
	s := g.floats(t)
	n, err := t.ToFloat(trials)
	switch {
	case err != nil:
		return trials, err
	case n < 0:
		return trials, t.Raise(object.ValueError, "n must be non-negative")
	case p == 1:
		return trials, nil
	case p == 0:
		return object.Int(0), nil
	case p < 0 || p > 1:
		return trials, t.Raise(object.ValueError, "p must be in the range 0.0 <= p <= 1.0")
	case n == 1:
		return object.Int(object.Bool(s.float() < p).Int()), s.err
	}
	var count float64
	if rare := min(p, 1-p); n*rare < 10 {
		// Devroye's method counts the geometric gaps between successes.
		for position, scale := 0.0, libm.Log2(1-rare); scale != 0 && s.going(); count++ {
			if position += math.Floor(libm.Log2(s.float())/scale) + 1; position > n {
				break
			}
		}
	} else {
		count = s.hormannBinomial(n, rare)
	}
	if s.err != nil {
		return trials, s.err
	}
	v, err := t.FloatToInt(count)
	if p > 0.5 && err == nil {
		return t.Binary(object.Sub, trials, v)
	}
	return v, err
}

// hormannBinomial is Hörmann's transformed rejection with squeeze, BTRS.
func (s *source) hormannBinomial(n, p float64) float64 {
	spread := s.sqrt(n * p * (1 - p))
	b := 1.15 + float64(2.53*spread)
	a, centre := -0.0873+float64(0.0248*b)+float64(0.01*p), float64(n*p)+0.5
	for s.going() {
		u := s.float() - 0.5
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/edge+b)*u) + centre)
		if k < 0 || k > n {
			continue
		}
		v := s.float()
		if edge >= 0.07 && v <= 0.92-4.2/b {
			return k
		}
		mode := math.Floor((n + 1) * p)
		v *= (2.83 + 5.1/b) * spread / (a/(edge*edge) + b)
		bound := libm.Lgamma(mode+1) + libm.Lgamma(n-mode+1) - libm.Lgamma(k+1) - libm.Lgamma(n-k+1)
		if s.log(v) <= bound+float64((k-mode)*libm.Log(p/(1-p))) {
			return k
		}
	}
	return 0
}
