package jit

import (
	"slices"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// complexOp adds, subtracts or multiplies, if one operand is always complex and the other that or a scalar.
func (c *compiler) complexOp(op object.BinaryOp, x, y *fact) bool {
	c.mixed = c.seen.mixed
	operands, isComplex := [...]*fact{x, y}, exactly(object.ComplexType)
	var among [2]shapes
	for i, f := range operands {
		among[i] = c.choose(f, i, func(s *object.Shape) bool { return isComplex(s) || isScalar(s) })
	}
	switch {
	case op != object.Add && op != object.Sub && op != object.Mul || len(among[0]) == 0 || len(among[1]) == 0:
		return false
	case !slices.ContainsFunc(among[0], isComplex) && !slices.ContainsFunc(among[1], isComplex):
		return false
	case !slices.ContainsFunc(among[:], func(s shapes) bool { return len(s) == 1 && isComplex(s[0]) }):
		for i := range among { // two scalars would give no complex number
			c.mixed, among[i] = true, shapes{shapeOf(object.ComplexType)}
		}
	}
	var re, im [2]Reg
	for i, f := range operands {
		re[i], im[i] = c.alloc(Floats), c.alloc(Floats)
		c.byShape(f, among[i], func(s *object.Shape) {
			if isComplex(s) {
				c.Load(re[i], At(c.pointerIn(f, T0), object.OffsetComplex))
				c.Load(im[i], At(c.pointerIn(f, T0), object.OffsetComplex+8))
				return
			}
			if c.Move(im[i], FloatZero); s == floatShape {
				c.moveNumber(re[i], f)
			} else {
				c.moveNumber(T0, f)
				c.IntToFloat(re[i], T0)
			}
		})
	}
	if op == object.Mul {
		c.Move(FloatTemp, im[0])
		c.FloatOp(FloatMul, FloatTemp, im[1])
		c.FloatOp(FloatMul, im[0], re[1])
		c.FloatOp(FloatMul, im[1], re[0])
		c.FloatOp(FloatMul, re[0], re[1])
		c.FloatOp(FloatSub, re[0], FloatTemp)
		c.FloatOp(FloatAdd, im[0], im[1])
	} else {
		c.FloatOp(floatOps[op], re[0], re[1])
		c.FloatOp(floatOps[op], im[0], im[1])
	}
	p := c.poolFor(poolKey{ty: object.ComplexType}, func(t *object.Thread) *object.Header { return t.NewComplex(0).Header() })
	result := objectIn(c.take(c.alloc(Integers), p), shapeOf(object.ComplexType))
	c.Store(At(result.p.reg, object.OffsetComplex), re[0])
	c.Store(At(result.p.reg, object.OffsetComplex+8), im[0])
	c.giveBack(x)
	c.giveBack(y)
	result.origin = &origin{pool: p}
	c.set(c.pc.A, result)
	return true
}
