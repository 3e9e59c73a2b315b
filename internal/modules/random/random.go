// Package random is module _random: the generator under module random, and the
// draws and distributions, which give CPython's sequence for a seed.
package random

import (
	"encoding/binary"
	"math/big"

	"github.com/pitu/pitu/internal/object"
)

// initModule fills the generator under module random.
//
//py:module Module _random
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, RandomType, SamplerType)
	return nil
}

// Random is a generator of pseudo-random numbers, with a state of its own.
//
//py:type RandomType _random.Random subclass new
type Random struct {
	object.Header
	twister
}

//py:def Random.__init__(*args, **kwargs)
func (r *Random) init(t *object.Thread, args []object.Value, kw object.Kwargs) error {
	switch {
	case kw.Len() > 0 && t.Inherits(r.Type(), RandomType, object.SlotInit):
		return t.Raise(object.TypeError, "Random() takes no keyword arguments")
	case len(args) > 1:
		return t.Raise(object.TypeError, "Random() requires 0 or 1 argument")
	case len(args) == 1:
		return r.seedWith(t, args[0])
	}
	return r.seedWith(t, object.None)
}

// seedWith starts anew from an int, from any other object's hash, or, given None, from the system.
//
//py:def Random.seed(n=None, /)
func (r *Random) seedWith(t *object.Thread, v object.Value) error {
	var material []byte
	switch {
	case v.IsNone():
		material = make([]byte, 4*stateWords)
		if err := t.Interp.Host.Random(material); err != nil {
			return t.RaiseOS(err)
		}
	case v.IsInstance(object.IntType):
		n, _ := t.ToBig(v)
		material = n.FillBytes(make([]byte, 4*max((n.BitLen()+31)/32, 1)))
	default:
		hash, err := t.Hash(v)
		if err != nil {
			return err
		}
		return r.seedWith(t, t.NewUint(uint64(hash)))
	}
	key := make([]uint32, len(material)/4)
	for i := range key {
		key[i] = binary.BigEndian.Uint32(material[len(material)-4*(i+1):])
	}
	r.seed(key)
	return nil
}

// random returns a float from 0 to below 1.
//
//py:def Random.random()
func (r *Random) random() float64 {
	high := int64(r.next() >> 5)
	return float64(high<<26|int64(r.next()>>6)) / (1 << 53)
}

// getRandBits returns an int of k random bits.
//
//py:def Random.getrandbits(k, /)
func (r *Random) getRandBits(t *object.Thread, k int) (object.Value, error) {
	switch {
	case k < 0:
		return object.Value{}, t.Raise(object.ValueError, "number of bits must be non-negative")
	case k <= 64:
		return t.NewUint(r.bits(k)), nil
	case k != int(int32(k)):
		return object.Value{}, t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	if err := t.Reserve(k/8, 1); err != nil {
		return object.Value{}, err
	}
	data := make([]byte, (k+31)/32*4)
	for end := len(data); end > 0; end, k = end-4, k-32 {
		binary.BigEndian.PutUint32(data[end-4:], r.next()>>max(32-k, 0))
	}
	return t.NewInt(new(big.Int).SetBytes(data)), t.StepWords(len(data))
}

// getState returns the state as a tuple, for setstate.
//
//py:def Random.getstate()
func (r *Random) getState(t *object.Thread) *object.Tuple {
	state := t.NewTupleSized(stateWords + 1)
	for i, word := range r.state {
		state.Items[i] = object.Int(word)
	}
	state.Items[stateWords] = object.Int(r.used)
	return state
}

// setState restores what getstate returned.
//
//py:def Random.setstate(state, /)
func (r *Random) setState(t *object.Thread, v object.Value) (err error) {
	state, ok := object.AsTuple(v)
	if !ok {
		return t.Raise(object.TypeError, "state vector must be a tuple")
	}
	if len(state.Items) != stateWords+1 {
		return t.Raise(object.ValueError, "state vector is the wrong size")
	}
	var g twister
	for i := range g.state {
		switch word, large, ok := object.AsInteger(state.Items[i]); {
		case !ok:
			return t.Raise(object.TypeError, "an integer is required")
		case word < 0:
			return t.Raise(object.OverflowError, "can't convert negative value to unsigned int")
		case large != nil:
			return t.Raise(object.OverflowError, "Python int too large to convert to C unsigned long")
		default:
			g.state[i] = uint32(word)
		}
	}
	if g.used, err = t.ToInt(state.Items[stateWords]); err != nil {
		return err
	}
	if g.used < 0 || g.used > stateWords {
		return t.Raise(object.ValueError, "invalid state")
	}
	r.twister = g
	return nil
}

// bits returns up to 64 random bits.
func (r *Random) bits(k int) uint64 {
	switch {
	case k == 0:
		return 0
	case k <= 32:
		return uint64(r.next() >> (32 - k))
	}
	low := uint64(r.next())
	return low | uint64(r.next()>>(64-k))<<32
}
