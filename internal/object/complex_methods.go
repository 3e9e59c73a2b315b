package object

import (
	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/numfmt"
)

func (t *Thread) complexOperand(v Value) (complex128, bool, error) {
	if c, ok := asKind[Complex](v, KindComplex); ok {
		return c.C, true, nil
	}
	f, ok, err := t.floatOperand(v)
	return complex(f, 0), ok, err
}

func (t *Thread) complexOperands(a, b Value) (x, y complex128, ok bool, err error) {
	if a.Shape().Kind == KindComplex && b.Shape().Kind == KindComplex {
		return Cast[Complex](a).C, Cast[Complex](b).C, true, nil
	}
	if x, ok, err = t.complexOperand(a); ok {
		y, ok, err = t.complexOperand(b)
	}
	return x, y, ok, err
}

func (t *Thread) complexBinary(op BinaryOp, a, b Value) (Value, error) {
	switch x, y, ok, err := t.complexOperands(a, b); {
	case !ok:
		return declined(err)
	case op == Add:
		return t.NewComplex(x + y), nil
	case op == Sub:
		return t.NewComplex(x - y), nil
	case op == Mul:
		return t.NewComplex(arith.ComplexMul(x, y)), nil
	case y == 0:
		return Value{}, t.Raise(ZeroDivisionError, "complex division by zero")
	default:
		return t.NewComplex(arith.ComplexDiv(x, y)), nil
	}
}

func (t *Thread) complexPower(a, b, mod Value) (Value, error) {
	x, y, ok, err := t.complexOperands(a, b)
	if !ok {
		return declined(err)
	}
	if !mod.IsNone() {
		return Value{}, t.Raise(ValueError, "complex modulo")
	}
	c, err := arith.ComplexPow(x, y)
	return t.NewComplex(c), t.RaiseArith(err)
}

// complexNew reads a complex number from text, or makes real + imag*1j.
//
//py:def complex.__new__(real=0, imag=?)
func complexNew(t *Thread, cls *Type, re, im Value) (_ Value, err error) {
	var c complex128
	switch {
	case im.IsNil() && re.Type() == cls && cls == ComplexType:
		return re, nil
	case re.Shape().Kind == KindStr && im.IsNil():
		c, err = t.parseComplex(re)
	case re.Shape().Kind == KindStr:
		err = t.Raise(TypeError, "complex() can't take second arg if first is a string")
	case !im.IsNil() && im.Shape().Kind == KindStr:
		err = t.Raise(TypeError, "complex() second arg can't be a string")
	default:
		c, err = t.complexOfParts(re, im)
	}
	if err != nil {
		return Value{}, err
	}
	o := New[Complex](t, cls)
	o.C = c
	return o.Value(), nil
}

func (t *Thread) parseComplex(v Value) (complex128, error) {
	text, _ := t.numberText(v)
	switch c, err := numfmt.ParseComplex(text); err {
	case nil:
		return c, nil
	case numfmt.ErrUnderscore:
		return 0, t.Raise(ValueError, "could not convert string to complex: %s", t.SafeRepr(v))
	}
	return 0, t.Raise(ValueError, "complex() arg is a malformed string")
}

// complexOfParts adds only what a complex part brings, which keeps the signs of zeros.
func (t *Thread) complexOfParts(re, im Value) (_ complex128, err error) {
	if !re.IsScalar() {
		if re, err = t.callComplexMethod(re); err != nil {
			return 0, err
		}
	}
	first, firstComplex, err := t.complexPart(re, "first argument must be a string or a number")
	if err != nil || im.IsNil() {
		return first, err
	}
	second, secondComplex, err := t.complexPart(im, "second argument must be a number")
	x, y := real(first), real(second)
	if secondComplex {
		x -= imag(second)
	}
	if firstComplex {
		y += imag(first)
	}
	return complex(x, y), err
}

func (t *Thread) complexPart(v Value, complaint string) (_ complex128, isComplex bool, err error) {
	if c, ok := asKind[Complex](v, KindComplex); ok {
		return c.C, true, nil
	}
	if !v.IsScalar() && !t.IsReal(v) {
		return 0, false, t.Raise(TypeError, "complex() %s, not '%s'", complaint, v.TypeName())
	}
	if v, err = t.NumberToFloat(v); err != nil {
		return 0, false, err
	}
	return complex(floatOf(v), 0), false, nil
}

//py:def complex.__eq__(value, /)
func (c *Complex) equal(t *Thread, other Value) Value {
	if o, ok := asKind[Complex](other, KindComplex); ok {
		return Bool(c.C == o.C)
	}
	result := t.floatCompare(Eq, Float(real(c.C)), other)
	if result == True {
		return Bool(imag(c.C) == 0)
	}
	return result
}

//py:def complex.__hash__()
func (c *Complex) hash() int64 {
	return arith.HashComplex(hashOfPart(c.Value(), real(c.C)), hashOfPart(c.Value(), imag(c.C)))
}

// exact returns the number as an exact complex.
//
//py:def complex.__complex__()
//py:def complex.__pos__()
func (c *Complex) exact(t *Thread) Value {
	if c.Type() == ComplexType {
		return c.Value()
	}
	return t.NewComplex(c.C)
}

//py:def complex.__neg__()
func (c *Complex) neg() complex128 { return -c.C }

//py:def complex.__abs__()
func (c *Complex) abs(t *Thread) (float64, error) {
	size, err := arith.ComplexAbs(c.C)
	return size, t.RaiseArith(err)
}

//py:def complex.__bool__()
func (c *Complex) truth() bool { return c.C != 0 }

//py:def complex.__repr__()
func (c *Complex) repr() string { return numfmt.ComplexRepr(c.C) }

// conjugate returns the number with its imaginary part negated.
//
//py:def complex.conjugate()
func (c *Complex) conjugate() complex128 { return complex(real(c.C), -imag(c.C)) }

//py:get complex.real
func (c *Complex) realPart() float64 { return real(c.C) }

//py:get complex.imag
func (c *Complex) imagPart() float64 { return imag(c.C) }

//py:def complex.__getnewargs__()
func (c *Complex) newArgs(t *Thread) *Tuple { return t.NewTuple(Float(real(c.C)), Float(imag(c.C))) }
