package random

import (
	"math/bits"

	"github.com/pitu/pitu/internal/object"
)

// Sampler draws integers, items and variates from a generator. A subclass may supply
// its own by defining random or getrandbits.
//
//py:type SamplerType _random.Sampler base=RandomType subclass
type Sampler struct {
	Random
	//py:field Sampler.gauss_next
	spare object.Value // the second variate of gauss's last pair
}

//py:set Sampler.gauss_next
func (s *Sampler) setSpare(v object.Value) { s.spare = v }

//py:def Sampler.__new__(*args, **kwargs)
func newSampler(t *object.Thread, cls *object.Type, _ []object.Value, _ object.Kwargs) *Sampler {
	return object.New[Sampler](t, cls)
}

var (
	nameRandom      = object.Name("random")
	nameGetRandBits = object.Name("getrandbits")
	nameRandBelow   = object.Name("_randbelow")
	nameGamma       = object.Name("gammavariate")
	nameNormal      = object.Name("normalvariate")
)

// keeps reports whether the method of that name is still the one of this package.
func (s *Sampler) keeps(t *object.Thread, name *object.Str) bool {
	method := t.Lookup(s.Type(), name)
	if method.IsNil() || method.Shape() != object.MethodDescriptorShape() || !s.Value().OwnAttr(name).IsNil() {
		return false
	}
	owner := object.Cast[object.Native](method).Owner
	return owner == RandomType || owner == SamplerType
}

// A source gives the numbers for one call: straight from the generator, or through
// the methods that have replaced ours. Its first error sticks.
type source struct {
	*Sampler
	t      *object.Thread
	direct bool
	err    error
}

func (s *Sampler) floats(t *object.Thread) source {
	return source{Sampler: s, t: t, direct: s.keeps(t, nameRandom)}
}

func (s *Sampler) integers(t *object.Thread) source {
	return source{Sampler: s, t: t, direct: s.keeps(t, nameRandBelow) && s.keeps(t, nameGetRandBits)}
}

func (s *source) fail(class *object.Type, message string) {
	if s.err == nil {
		s.err = s.t.Raise(class, "%s", message)
	}
}

// going charges for a round of a loop, and reports whether all is well.
func (s *source) going() bool {
	if s.err == nil {
		s.err = s.t.Step(1)
	}
	return s.err == nil
}

// callFloat calls a method that gives a float.
func (s *source) callFloat(name *object.Str, args ...object.Value) (f float64) {
	if s.err == nil {
		var v object.Value
		if v, s.err = s.t.CallMethod(s.Value(), name, args...); s.err == nil {
			f, s.err = s.t.ToFloat(v)
		}
	}
	return f
}

func (s *source) float() float64 {
	if s.direct {
		return s.random()
	}
	return s.callFloat(nameRandom)
}

// below returns a number from 0 to below n, which is positive.
func (s *source) below(n int64) int64 {
	if s.direct {
		for k := bits.Len64(uint64(n)); ; {
			if r := int64(s.bits(k)); r < n {
				return r
			}
		}
	}
	var r int64
	if v := s.belowAny(object.Int(n)); s.err == nil {
		if r, s.err = s.t.ToInt64(v); r < 0 || r >= n {
			s.fail(object.IndexError, "list index out of range")
		}
	}
	if s.err != nil {
		return 0
	}
	return r
}

func (s *source) belowAny(n object.Value) (v object.Value) {
	if s.err == nil {
		v, s.err = s.t.CallMethod(s.Value(), nameRandBelow, n)
	}
	return v
}

// randBelow returns an int from 0 to below n, by getrandbits.
//
//py:def Sampler._randbelow(n, /)
func (s *Sampler) randBelow(t *object.Thread, n object.Value) (object.Value, error) {
	limit, err := t.ToBig(n)
	if err != nil {
		return n, err
	}
	for k := object.Int(limit.BitLen()); ; {
		r, err := t.CallMethod(s.Value(), nameGetRandBits, k)
		if err != nil {
			return r, err
		}
		if fits, err := t.Less(r, n); fits || err != nil {
			return r, err
		} else if err := t.Step(1); err != nil {
			return r, err
		}
	}
}
