package jit

import (
	"math"
	"math/bits"
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// numeric is an operand with the scalar shapes that it may have.
type numeric struct {
	*fact
	among shapes
}

func (c *compiler) numeric(f *fact, operand int) numeric {
	return numeric{f, c.choose(f, operand, isScalar)}
}

func (x numeric) mayBeFloat() bool { return slices.Contains(x.among, floatShape) }

func (x numeric) mayBeInt() bool { return len(x.among) > 1 || len(x.among) == 1 && !x.mayBeFloat() }

// prepare checks what it can of an operand ahead of a fork, and loads it.
func (c *compiler) prepare(x numeric) {
	if len(x.among) == 1 {
		c.guardShape(x.fact, x.among[0])
	}
	switch {
	case x.n.place == constant:
	case x.shape == floatShape:
		c.float(x.fact)
	default:
		c.integer(x.fact)
	}
}

// ifInt goes to otherwise unless a prepared operand is an int or a bool.
func (c *compiler) ifInt(x numeric, otherwise Label) {
	if len(x.among) == 1 {
		return
	}
	yes := c.NewLabel()
	if slices.Contains(x.among, boolShape) {
		c.comparePointer(x.fact, boolTag)
		c.JumpIf(Equal, yes)
	}
	c.comparePointer(x.fact, intTag)
	c.JumpIf(NotEqual, otherwise)
	c.Bind(yes)
}

// toFloat returns a register that has a prepared operand as a float: its own, or
// spare. With exact, it fails for an int that a float cannot hold.
func (c *compiler) toFloat(x numeric, spare Reg, exact bool) Reg {
	if x.shape == floatShape && x.n.place == inRegister {
		return x.n.reg
	}
	c.byShape(x.fact, x.among, func(shape *object.Shape) {
		switch {
		case shape == floatShape:
			c.moveNumber(spare, x.fact)
		case x.n.place == constant && uint64(x.n.bits+1<<53) <= 1<<54:
			c.Const(spare, math.Float64bits(float64(x.n.bits)))
		default:
			c.moveNumber(T0, x.fact)
			if c.IntToFloat(spare, T0); exact {
				c.ShiftConst(Right, T0, 53)
				c.OpConst(Add, T0, 1)
				c.OpConst(Cmp, T0, 1)
				c.failIf(Above)
			}
		}
	})
	return spare
}

var (
	floatOps = map[object.BinaryOp]FloatOp{object.Add: FloatAdd, object.Sub: FloatSub, object.Mul: FloatMul, object.TrueDiv: FloatDiv}
	intOps   = map[object.BinaryOp]Op{object.Add: Add, object.Sub: Sub, object.And: And, object.Or: Or, object.Xor: Xor}
)

func (c *compiler) binary() bool {
	op := c.pc.Operator()
	if c.seen.wide && c.wideOp(op, c.at(c.pc.B), c.second()) {
		return true
	}
	c.mixed = c.seen.mixed || c.seen.wide
	x, y := c.numeric(c.at(c.pc.B), 0), c.numeric(c.second(), 1)
	if len(x.among) == 0 || len(y.among) == 0 {
		return op == object.Add && c.concat(x.fact, y.fact) || c.complexOp(op, x.fact, y.fact) || c.operatorCall(x.fact, y.fact)
	}
	if op == object.Pow && y.shape == intShape && y.n.is(2) && !x.mayBeInt() {
		c.square(x)
		return true
	}
	if op == object.Pow && y.shape == floatShape && y.n.is(int64(math.Float64bits(0.5))) {
		c.squareRoot(x)
		return true
	}
	_, hasFloatOp := floatOps[op]
	isBitwise := op == object.And || op == object.Or || op == object.Xor
	mayBeBool := isBitwise && slices.Contains(x.among, boolShape) && slices.Contains(y.among, boolShape)
	ints := x.mayBeInt() && y.mayBeInt() && op != object.TrueDiv && op != object.MatMul && (op != object.Pow || y.shape == intShape && (y.n.is(2) || y.n.is(3)))
	floats := hasFloatOp && (x.mayBeFloat() || y.mayBeFloat() || op == object.TrueDiv)
	if !ints && !floats || mayBeBool && len(x.among)+len(y.among) > 2 {
		return false
	}
	c.mixed = c.mixed || !floats && (x.mayBeFloat() || y.mayBeFloat())
	c.prepare(x)
	c.prepare(y)
	switch {
	case !ints:
		c.floatOp(op, x, y)
		c.setScalar(c.pc.A, floatShape, FloatTemp)
	case !floats:
		c.ifInt(x, c.failure())
		c.ifInt(y, c.failure())
		if c.intOp(op, x.fact, y.fact); mayBeBool {
			c.setScalar(c.pc.A, boolShape, T0)
		} else {
			c.setScalar(c.pc.A, intShape, T0)
		}
	default:
		result := c.newValue()
		c.fork(2, func(i int, otherwise Label) {
			if i == 0 {
				c.ifInt(x, otherwise)
				c.ifInt(y, otherwise)
				c.intOp(op, x.fact, y.fact)
				c.Move(result.n.reg, T0)
				c.Const(result.p.reg, uint64(intTag))
				return
			}
			c.floatOp(op, x, y)
			c.Move(result.n.reg, FloatTemp)
			c.Const(result.p.reg, uint64(floatTag))
		})
		c.set(c.pc.A, result)
	}
	return true
}

// floatOp leaves its result in FloatTemp.
func (c *compiler) floatOp(op object.BinaryOp, x, y numeric) {
	exact := op == object.TrueDiv && x.mayBeInt() && y.mayBeInt()
	c.Move(FloatTemp, c.toFloat(x, FloatTemp, exact))
	by := c.toFloat(y, FloatAux, exact)
	if op == object.TrueDiv && (y.n.place != constant || y.n.bits<<1 == 0) {
		c.CompareFloats(by, FloatZero)
		c.failIf(Equal)
	}
	c.FloatOp(floatOps[op], FloatTemp, by)
}

// applyTo does r = r op y, for a prepared int.
func (c *compiler) applyTo(r Reg, op Op, y *fact) {
	if y.n.place == constant {
		c.OpConst(op, r, y.n.bits)
	} else {
		c.Op(op, r, y.n.reg)
	}
}

// numberIn returns a prepared int's own register, or spare with the constant in it.
func (c *compiler) numberIn(x *fact, spare Reg) Reg {
	if x.n.place == inRegister {
		return x.n.reg
	}
	c.moveNumber(spare, x)
	return spare
}

// intOp leaves its result in T0, and fails if that does not fit.
func (c *compiler) intOp(op object.BinaryOp, x, y *fact) {
	c.moveNumber(T0, x)
	switch op {
	case object.Pow:
		if c.Mul(T0, T0); y.n.is(3) {
			c.failIf(Overflow)
			c.Mul(T0, c.numberIn(x, T1))
		}
	case object.Mul:
		if y.n.place == constant && Fits(y.n.bits) {
			c.MulConst(T0, T0, int32(y.n.bits))
		} else {
			c.Mul(T0, c.numberIn(y, T1))
		}
	case object.LShift, object.RShift:
		c.shift(op, x, y)
		return
	case object.FloorDiv, object.Mod:
		if y.n.place == constant && y.n.bits > 0 {
			c.divideByConstant(op, x, y.n.bits)
		} else {
			c.divide(op, c.numberIn(y, T1))
		}
		return
	default:
		if c.applyTo(T0, intOps[op], y); op != object.Add && op != object.Sub {
			return
		}
	}
	c.failIf(Overflow)
}

func (c *compiler) shift(op object.BinaryOp, x, y *fact) {
	shift := func(kind Shift, r Reg) { c.ShiftConst(kind, r, int(y.n.bits)) }
	if y.n.place != constant || uint64(y.n.bits) > 63 {
		c.moveNumber(T1, y)
		c.OpConst(Cmp, T1, 63)
		c.failIf(Above)
		shift = c.Shift
	}
	if op == object.RShift {
		shift(Right, T0)
		return
	}
	shift(Left, T0)
	c.Move(T2, T0)
	shift(Right, T2)
	c.applyTo(T2, Cmp, x)
	c.failIf(NotEqual)
}

// divide rounds down, for a divisor above zero.
func (c *compiler) divide(op object.BinaryOp, by Reg) {
	c.Test(by, by)
	c.failIf(LessOrEqual)
	if c.Divide(by); op == object.FloorDiv {
		c.ShiftConst(Right, T2, 63)
	} else {
		c.Move(T0, T2)
		c.ShiftConst(Right, T2, 63)
		c.Op(And, T2, by)
	}
	c.Op(Add, T0, T2)
}

// divideByConstant multiplies by the reciprocal. For x < 0, x // d is ^(^x // d).
func (c *compiler) divideByConstant(op object.BinaryOp, x *fact, d int64) {
	log := bits.Len64(uint64(d - 1))
	switch {
	case d&(d-1) == 0 && op == object.Mod:
		c.OpConst(And, T0, d-1)
		return
	case d&(d-1) == 0:
		c.ShiftConst(Right, T0, log)
		return
	}
	reciprocal, _ := bits.Div64(1<<(log-1), 0, uint64(d))
	c.Move(T1, T0)
	c.ShiftConst(Right, T1, 63)
	c.Op(Xor, T0, T1)
	c.Const(T2, reciprocal+1)
	c.MulHigh(T2)
	c.ShiftConst(RightUnsigned, T2, log-1)
	if c.Op(Xor, T2, T1); op == object.FloorDiv {
		c.Move(T0, T2)
		return
	}
	c.Const(T1, uint64(d))
	c.Mul(T2, T1)
	c.moveNumber(T0, x)
	c.Op(Sub, T0, T2)
}

// oneNumber checks an operand that has always been an int, or always a float, and returns which.
func (c *compiler) oneNumber(f *fact, operand int) *object.Shape {
	x := c.numeric(f, operand)
	if len(x.among) != 1 || x.among[0] == boolShape {
		return nil
	}
	c.prepare(x)
	return x.shape
}

func (c *compiler) unary() bool {
	x := c.at(c.pc.B)
	switch shape, slot := c.oneNumber(x, 0), object.Slot(c.pc.Sub); {
	case shape == intShape && slot == object.SlotNeg:
		c.moveNumber(T0, x)
		c.Negate(T0)
		c.failIf(Overflow)
		c.setScalar(c.pc.A, intShape, T0)
	case shape == intShape && slot == object.SlotInvert:
		c.moveNumber(T0, x)
		c.OpConst(Xor, T0, -1)
		c.setScalar(c.pc.A, intShape, T0)
	case shape == floatShape && slot == object.SlotNeg:
		c.changeSign(Xor, math.MinInt64, x)
	default:
		return c.callSpecial(slot, x)
	}
	return true
}

// changeSign ends an instruction whose result is a float with other bits.
func (c *compiler) changeSign(op Op, mask int64, x *fact) {
	c.moveNumber(T0, x)
	c.OpConst(op, T0, mask)
	c.Move(FloatTemp, T0)
	c.setScalar(c.pc.A, floatShape, FloatTemp)
}

// operatorCall calls the special method of a class.
func (c *compiler) operatorCall(x, y *fact) bool {
	left, right := c.possible(x, 0), c.possible(y, 1)
	if c.pc.Sub&ir.Swapped != 0 {
		x, y, left, right = y, x, right, left
	}
	if len(right) == 1 && len(left) > 0 && !slices.ContainsFunc(left, func(s *object.Shape) bool { return !isScalar(s) }) {
		method := c.t.ReflectedFunction(c.pc.Operator(), right[0].Type)
		if c.mixed = c.seen.mixed; method.IsNil() {
			return false
		}
		c.guardAmong(x, left)
		c.guardShape(y, right[0])
		return c.callMethod(method, c.Operator, y, x)
	}
	if len(left) != 1 || len(right) > maxShapes {
		return false
	}
	var method object.Value
	for _, shape := range right {
		if method = c.t.OperatorFunction(c.pc.Operator(), c.pc.Sub&ir.InPlace != 0, left[0].Type, shape.Type); method.IsNil() {
			return false
		}
	}
	c.mixed = c.seen.mixed
	c.guardShape(x, left[0])
	c.guardAmong(y, right)
	return c.callMethod(method, c.Operator, x, y)
}
