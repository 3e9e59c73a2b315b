package jit

// C's pow is not always rounded correctly, so a product or a root will do for it only
// if it is far from a tie, as in libm.Pow.

import (
	"math"

	. "github.com/pitu/pitu/internal/jit/amd64"
)

// floatInto sets a register to a op b.
func (c *compiler) floatInto(to, a Reg, op FloatOp, b Reg) {
	c.Move(to, a)
	c.FloatOp(op, to, b)
}

// exactSquare returns a register with x squared, and leaves in FloatTemp what rounding has
// dropped from that. It is Dekker's product, from halves of 26 bits.
func (c *compiler) exactSquare(x Reg) Reg {
	product, high, low, do := c.alloc(Floats), c.alloc(Floats), c.alloc(Floats), c.floatInto
	do(product, x, FloatMul, x)
	c.Const(high, math.Float64bits(1<<27+1))
	do(high, high, FloatMul, x)
	do(FloatTemp, high, FloatSub, x)
	do(high, high, FloatSub, FloatTemp)
	do(low, x, FloatSub, high)
	do(FloatTemp, high, FloatMul, high)
	do(FloatTemp, FloatTemp, FloatSub, product)
	do(high, high, FloatAdd, high)
	do(high, high, FloatMul, low)
	do(FloatTemp, FloatTemp, FloatAdd, high)
	do(low, low, FloatMul, low)
	do(FloatTemp, FloatTemp, FloatAdd, low)
	return product
}

// settlePower ends the instruction with result, which is off by FloatTemp, if square is not tiny.
func (c *compiler) settlePower(result, square Reg) {
	c.mixed = true
	c.Const(FloatAux, math.Float64bits(0x1p-900))
	c.CompareFloats(square, FloatAux)
	c.failIf(BelowOrEqual)
	c.Const(FloatAux, math.Float64bits(1.125))
	c.FloatOp(FloatMul, FloatTemp, FloatAux)
	c.FloatOp(FloatAdd, FloatTemp, result)
	c.CompareFloats(FloatTemp, result)
	c.failIf(NotEqual)
	c.failIf(Unordered)
	c.setScalar(c.pc.A, floatShape, FloatTemp) // which equals the result
}

// square is x ** 2 for a float.
func (c *compiler) square(x numeric) {
	c.prepare(x)
	product := c.exactSquare(c.float(x.fact))
	c.settlePower(product, product)
}

// squareRoot is x ** 0.5.
func (c *compiler) squareRoot(x numeric) {
	c.prepare(x)
	whole, root := c.alloc(Floats), c.alloc(Floats)
	c.Move(whole, c.toFloat(x, whole, false))
	c.floatInto(root, whole, Sqrt, whole)
	product := c.exactSquare(root)
	c.FloatOp(FloatSub, whole, product)
	c.FloatOp(FloatSub, whole, FloatTemp)
	c.floatInto(FloatAux, root, FloatAdd, root)
	c.floatInto(FloatTemp, whole, FloatDiv, FloatAux)
	c.settlePower(root, product)
}
