// Package fractions is module _fractions: the arithmetic of fractions.Fraction with itself and with ints.
package fractions

import (
	"math/big"
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/object"
)

// initModule fills the base of class Fraction.
//
//py:module Module _fractions
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, RatioType)
	return nil
}

// Ratio is a fraction in lowest terms, with a positive denominator.
//
// Its direct subclass is the class of all results, and has methods for the other
// kinds of operand: _parts, _mixed and _compare.
//
//py:type RatioType _fractions.Ratio subclass blank
type Ratio struct {
	object.Header
	//py:field Ratio.numerator
	//py:field Ratio._numerator
	top object.Value
	//py:field Ratio.denominator
	//py:field Ratio._denominator
	bottom object.Value
}

//py:set Ratio._numerator
func (r *Ratio) setTop(t *object.Thread, v object.Value) error { return setTerm(t, &r.top, v) }

//py:set Ratio._denominator
func (r *Ratio) setBottom(t *object.Thread, v object.Value) error { return setTerm(t, &r.bottom, v) }

func setTerm(t *object.Thread, term *object.Value, v object.Value) error {
	if v.IsNil() {
		return t.Raise(object.AttributeError, "a fraction's terms cannot be deleted")
	}
	*term = v
	return nil
}

// terms gives None for one that is not set yet, as after object.__new__.
func (r *Ratio) terms() (top, bottom object.Value) { return r.top.OrNone(), r.bottom.OrNone() }

var one = object.Int(1)

// fromCoprime returns a fraction whose terms are known to be the lowest.
//
//py:classdef Ratio._from_coprime_ints(numerator, denominator, /)
func fromCoprime(t *object.Thread, cls *object.Type, top, bottom object.Value) *Ratio {
	r := object.New[Ratio](t, cls)
	r.top, r.bottom = top, bottom
	return r
}

func (r *Ratio) resultClass() *object.Type {
	cls := r.Type()
	for cls != RatioType && cls.Base != RatioType {
		cls = cls.Base
	}
	return cls
}

// A calculator does arithmetic on ints of any size or class. Its first error sticks.
type calculator struct {
	t   *object.Thread
	err error
}

func (c *calculator) do(a object.Value, op object.BinaryOp, b object.Value) object.Value {
	if a.IsInt() && b.IsInt() {
		n, ok := int64(0), false
		switch op {
		case object.Add:
			n, ok = arith.Add(a.Int(), b.Int())
		case object.Sub:
			n, ok = arith.Sub(a.Int(), b.Int())
		case object.Mul:
			n, ok = arith.Mul(a.Int(), b.Int())
		}
		if ok {
			return object.Int(n)
		}
	}
	if c.err == nil {
		if a, c.err = c.t.Binary(op, a, b); c.err == nil {
			return a
		}
	}
	return one
}

func (c *calculator) times(a, b object.Value) object.Value { return c.do(a, object.Mul, b) }

// over divides by a positive factor.
func (c *calculator) over(a, factor object.Value) object.Value {
	if factor == one {
		return a
	} else if a.IsInt() && factor.IsInt() && factor.Int() > 0 {
		return object.Int(a.Int() / factor.Int())
	}
	return c.do(a, object.FloorDiv, factor)
}

func (c *calculator) big(v object.Value) (n *big.Int) {
	if c.err == nil {
		if v, c.err = c.t.Index(v); c.err == nil {
			n, c.err = c.t.ToBig(v)
		}
	}
	if c.err != nil {
		return big.NewInt(1)
	}
	return n
}

func (c *calculator) gcd(a, b object.Value) object.Value {
	if !a.IsInt() && b.IsInt() && b.Int() > 0 {
		a = c.do(a, object.Mod, b)
	}
	if !a.IsInt() || !b.IsInt() {
		x, y := c.big(a), c.big(b)
		if c.err == nil {
			c.err = c.t.StepWords(len(x.Bits()) * len(y.Bits()))
		}
		if c.err != nil {
			return one
		}
		return c.t.NewInt(new(big.Int).GCD(nil, nil, x, y))
	}
	x, y := arith.Magnitude(a.Int()), arith.Magnitude(b.Int())
	if x == 0 || y == 0 {
		return c.t.NewUint(x | y)
	}
	twos := bits.TrailingZeros64(x | y)
	for x >>= bits.TrailingZeros64(x); y != 0 && x != 1; {
		y >>= bits.TrailingZeros64(y)
		x, y = min(x, y), max(x, y)-min(x, y)
	}
	return c.t.NewUint(x << twos)
}

func (c *calculator) sign(v object.Value) int {
	if v.IsInstance(object.IntType) {
		return object.IntSign(v)
	}
	return c.big(v).Sign()
}

// make moves the sign to the top of terms that have no common factor.
func (c *calculator) make(cls *object.Type, top, bottom object.Value) (object.Value, error) {
	if sign := c.sign(bottom); sign < 0 {
		top, bottom = c.do(object.Int(0), object.Sub, top), c.do(object.Int(0), object.Sub, bottom)
	} else if sign == 0 && c.err == nil {
		c.err = c.t.Raise(object.ZeroDivisionError, "Fraction(%s, 0)", c.t.SafeRepr(top))
	}
	return fromCoprime(c.t, cls, top, bottom).Value(), c.err
}

func (c *calculator) reduce(cls *object.Type, top, bottom object.Value) (object.Value, error) {
	if bottom != one && c.sign(bottom) != 0 {
		common := c.gcd(top, bottom)
		top, bottom = c.over(top, common), c.over(bottom, common)
	}
	return c.make(cls, top, bottom)
}

var nameParts, nameMixed, nameCompare = object.Name("_parts"), object.Name("_mixed"), object.Name("_compare")

//py:def Ratio.__new__(numerator=0, denominator=None)
func newRatio(t *object.Thread, cls *object.Type, top, bottom object.Value) (object.Value, error) {
	c := calculator{t: t}
	if top.Type() == object.IntType && bottom.IsNone() {
		return c.make(cls, top, one)
	} else if top.Type() == object.IntType && bottom.Type() == object.IntType {
		return c.reduce(cls, top, bottom)
	}
	v, err := t.CallMethod(cls.Value(), nameParts, top, bottom)
	if err != nil {
		return v, err
	}
	parts, ok := object.AsTuple(v)
	if !ok || len(parts.Items) != 3 {
		return v, t.Raise(object.TypeError, "_parts() must return two terms, and whether they are the lowest")
	} else if parts.Items[2] == object.True {
		return fromCoprime(t, cls, parts.Items[0], parts.Items[1]).Value(), nil
	}
	return c.reduce(cls, parts.Items[0], parts.Items[1])
}

// termsOf returns those of a fraction or a plain int.
func termsOf(v object.Value) (top, bottom object.Value, ok bool) {
	if r, ok := object.As[Ratio](v, RatioType); ok {
		top, bottom = r.terms()
		return top, bottom, true
	}
	return v, one, v.Type() == object.IntType
}

// apply returns r op other, or other op r. name is the function of module operator.
func (r *Ratio) apply(t *object.Thread, op object.BinaryOp, name string, other object.Value, reflected bool) (object.Value, error) {
	a, b := r.terms()
	p, q, ok := termsOf(other)
	if !ok {
		return t.CallMethod(r.Value(), nameMixed, t.Intern(name).Value(), other, object.Bool(reflected))
	} else if reflected {
		a, b, p, q = p, q, a, b
	}
	c, cls := calculator{t: t}, r.resultClass()
	// Common factors are taken out before multiplying, as Knuth advises (4.5.1).
	switch op {
	case object.Add, object.Sub:
		common := c.gcd(b, q)
		b = c.over(b, common)
		top := c.do(c.times(a, c.over(q, common)), op, c.times(p, b))
		if common != one {
			common = c.gcd(top, common)
		}
		return c.make(cls, c.over(top, common), c.times(b, c.over(q, common)))
	case object.TrueDiv:
		if c.sign(p) == 0 {
			return c.make(cls, object.Int(c.sign(a)), p)
		}
		p, q = q, p
		fallthrough
	case object.Mul:
		first, second := c.gcd(a, q), c.gcd(p, b)
		return c.make(cls, c.times(c.over(a, first), c.over(p, second)), c.times(c.over(b, second), c.over(q, first)))
	}
	v := c.do(c.times(a, q), op, c.times(b, p))
	if op == object.Mod {
		return c.reduce(cls, v, c.times(b, q))
	} else if pair, ok := object.AsTuple(v); ok && op == object.DivMod && len(pair.Items) == 2 {
		rest, err := c.reduce(cls, pair.Items[1], c.times(b, q))
		return t.NewPair(pair.Items[0], rest), err
	}
	return v, c.err
}

func (r *Ratio) compare(t *object.Thread, op object.CompareOp, name string, other object.Value) (object.Value, error) {
	a, b := r.terms()
	p, q, ok := termsOf(other)
	if !ok {
		return t.CallMethod(r.Value(), nameCompare, t.Intern(name).Value(), other)
	}
	if op == object.Eq {
		same, err := t.Equal(a, p)
		if same {
			same, err = t.Equal(b, q)
		}
		return object.Bool(same), err
	}
	c := calculator{t: t}
	a, b = c.times(a, q), c.times(p, b)
	if c.err != nil {
		return other, c.err
	}
	return t.Compare(op, a, b)
}

//py:def Ratio.__hash__()
func (r *Ratio) hash(t *object.Thread) (int64, error) {
	const modulus = arith.HashModulus
	c := calculator{t: t}
	top, bottom := c.big(r.top.OrNone()), c.big(r.bottom.OrNone())
	residue := arith.Magnitude(arith.HashBig(bottom))
	if residue == 0 {
		return int64(top.Sign()) * arith.HashInf, c.err
	}
	// Dividing by the modulus, a prime, is multiplying by this power.
	hi, lo := bits.Mul64(arith.Magnitude(arith.HashBig(new(big.Int).Abs(top))), arith.PowMod(residue, modulus-2, modulus))
	return arith.HashInt(int64(top.Sign()) * int64(bits.Rem64(hi, lo, modulus))), c.err
}

//py:def Ratio.__neg__()
func (r *Ratio) neg(t *object.Thread) (*Ratio, error) {
	top, err := t.Unary(object.SlotNeg, r.top.OrNone())
	return fromCoprime(t, r.resultClass(), top, r.bottom), err
}

//py:def Ratio.__pos__()
func (r *Ratio) pos(t *object.Thread) *Ratio { return fromCoprime(t, r.resultClass(), r.top, r.bottom) }

//py:def Ratio.__abs__()
func (r *Ratio) abs(t *object.Thread) (*Ratio, error) {
	top, err := t.Unary(object.SlotAbs, r.top.OrNone())
	return fromCoprime(t, r.resultClass(), top, r.bottom), err
}

//py:def Ratio.__bool__()
func (r *Ratio) isNonzero(t *object.Thread) (bool, error) { return t.Truth(r.top.OrNone()) }
