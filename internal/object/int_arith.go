package object

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
)

// wordsPerStep is how many operations on words cost as much as one step.
const wordsPerStep = 16

// RaiseArith turns an error of package arith into its exception. nil stays nil.
func (t *Thread) RaiseArith(err error) error {
	e, ok := err.(*arith.Error)
	switch {
	case !ok:
		return err
	case e == arith.ErrRange:
		const erange = 34
		return t.RaiseArgs(OverflowError, Int(erange), t.NewStr(e.Message).Value())
	case e.Class == arith.ZeroDivisionError:
		return t.Raise(ZeroDivisionError, "%s", e.Message)
	case e.Class == arith.OverflowError:
		return t.Raise(OverflowError, "%s", e.Message)
	}
	return t.Raise(ValueError, "%s", e.Message)
}

// StepWords charges for that many operations on the words of big ints, which are
// about to be done in one piece.
func (t *Thread) StepWords(count int) error {
	if err := t.Afford(count / wordsPerStep); err != nil {
		return err
	}
	return t.Step(0)
}

// IntBinary applies any operator but Pow, or declines if an operand is no int.
func (t *Thread) IntBinary(op BinaryOp, a, b Value) (Value, error) {
	if a.Shape().Kind != KindInt || b.Shape().Kind != KindInt {
		return NotImplemented, nil
	}
	if a.IsScalar() && b.IsScalar() {
		if v := t.smallBinary(op, a.Int(), b.Int()); !v.IsNil() {
			return v, nil
		}
	}
	if v := t.wideBinary(op, a, b); !v.IsNil() {
		return v, nil
	}
	v, err := t.bigBinary(op, bigOf(a, &t.bigScratch.x), bigOf(b, &t.bigScratch.y))
	if err == nil {
		err = t.Step(0)
	}
	return v, err
}

// smallBinary returns nil where the answer is an error or needs more than 128 bits.
func (t *Thread) smallBinary(op BinaryOp, a, b int64) Value {
	var n int64
	ok := true
	switch op {
	case Add:
		n, ok = arith.Add(a, b)
	case Sub:
		n, ok = arith.Sub(a, b)
	case Mul:
		if n, ok = arith.Mul(a, b); !ok {
			hi, lo := bits.Mul64(arith.Magnitude(a), arith.Magnitude(b))
			return t.newWideInt(a^b < 0, hi, lo)
		}
	case FloorDiv:
		n, _, ok = arith.DivMod(a, b)
	case Mod:
		_, n, ok = arith.DivMod(a, b)
	case DivMod:
		var remainder int64
		if n, remainder, ok = arith.DivMod(a, b); ok {
			return t.NewPair(Int(n), Int(remainder))
		}
	case TrueDiv:
		if ok = b != 0 && arith.IsExactFloat(a) && arith.IsExactFloat(b); ok {
			return Float(float64(a) / float64(b))
		}
	case LShift:
		n, ok = arith.LShift(a, b)
	case RShift:
		n, ok = a>>uint64(b), b >= 0
	case And:
		n = a & b
	case Or:
		n = a | b
	case Xor:
		n = a ^ b
	}
	if !ok {
		return Value{}
	}
	return Int(n)
}

func wideOf(v Value) (arith.Wide, bool) {
	if v.IsScalar() {
		return arith.Wide{Lo: uint64(v.Int())}, v.Int() >= 0
	}
	return arith.WideOf(&Cast[BigInt](v).N)
}

// wideBinary returns nil unless the operands and the result fit 128 bits without a sign.
func (t *Thread) wideBinary(op BinaryOp, x, y Value) Value {
	switch a, ok := WideResult(op, x, y); {
	case !ok:
		return Value{}
	case a.IsSmall():
		return Int(int64(a.Lo))
	default:
		return t.newWideInt(false, a.Hi, a.Lo)
	}
}

// WideResult applies an operator to two ints, if they and the result fit 128 bits without a sign.
func WideResult(op BinaryOp, x, y Value) (arith.Wide, bool) {
	a, ok := wideOf(x)
	if !ok {
		return a, false
	}
	b, ok := wideOf(y)
	switch {
	case !ok:
	case op == Add:
		a, ok = a.Add(b)
	case op == Mul:
		a, ok = a.Mul(b)
	case op == Mod:
		_, a, ok = a.DivMod(b)
	case op == And:
		a = arith.Wide{Hi: a.Hi & b.Hi, Lo: a.Lo & b.Lo}
	case op == Xor:
		a = arith.Wide{Hi: a.Hi ^ b.Hi, Lo: a.Lo ^ b.Lo}
	case op == Or:
		a = arith.Wide{Hi: a.Hi | b.Hi, Lo: a.Lo | b.Lo}
	case op == RShift:
		a, ok = a.Rsh(b.Lo), b.Hi == 0
	case op == LShift && b.Hi == 0:
		a, ok = a.Lsh(b.Lo)
	case op == Sub:
		a, ok = a.Sub(b)
	case op == FloorDiv:
		a, _, ok = a.DivMod(b)
	default:
		ok = false
	}
	return a, ok
}

// bigBinary charges steps but does not poll, since Python code would disturb the scratch.
func (t *Thread) bigBinary(op BinaryOp, a, b *big.Int) (Value, error) {
	z, sizeA, sizeB := &t.bigScratch.result, len(a.Bits()), len(b.Bits())
	t.Countdown -= (sizeA + sizeB) / wordsPerStep
	switch size := max(sizeA, sizeB) + 1; {
	case size <= maxInlineWords:
	case op == Add:
		return t.computeInt(size, (*big.Int).Add, a, b), nil
	case op == Sub:
		return t.computeInt(size, (*big.Int).Sub, a, b), nil
	case op == Mul && min(sizeA, sizeB) == 1:
		return t.computeInt(size, (*big.Int).Mul, a, b), nil
	case op == Or && a.Sign() > 0 && b.Sign() > 0:
		return t.computeInt(size, (*big.Int).Or, a, b), nil
	case op == Xor && a.Sign() > 0 && b.Sign() > 0:
		return t.computeInt(size, (*big.Int).Xor, a, b), nil
	}
	switch op {
	case Add:
		z.Add(a, b)
	case Sub:
		z.Sub(a, b)
	case Mul:
		if sizeA+sizeB > maxInlineWords {
			if err := t.Reserve(sizeA+sizeB, 8); err != nil {
				return Value{}, err
			}
			if err := t.MulBig(z, a, b); err != nil {
				return Value{}, err
			}
		} else {
			z.Mul(a, b)
		}
	case FloorDiv, Mod, DivMod:
		return t.bigDivMod(op, a, b)
	case TrueDiv:
		f, err := arith.BigTrueDiv(a, b)
		return Float(f), t.RaiseArith(err)
	case LShift, RShift:
		return t.bigShift(op, a, b)
	case And:
		z.And(a, b)
	case Or:
		z.Or(a, b)
	case Xor:
		z.Xor(a, b)
	}
	return t.takeInt(z), nil
}

// MulBig sets z to a*b within the limits. It runs no Python code.
func (t *Thread) MulBig(z, a, b *big.Int) error {
	cost := arith.MulCost(len(a.Bits()), len(b.Bits()))
	if cost > arith.PieceCost && t.mayBeCancelled() {
		product, err := arith.Pieces(t.stepPiece).Mul(a, b)
		if err == nil {
			*z = *product
		}
		return err
	}
	err := t.Afford(cost / wordsPerStep)
	if err == nil {
		z.Mul(a, b)
	}
	return err
}

func (t *Thread) stepPiece(cost int) error {
	t.Countdown -= cost / wordsPerStep
	return t.CheckLimits()
}

func (t *Thread) bigDivMod(op BinaryOp, a, b *big.Int) (Value, error) {
	switch {
	case b.Sign() != 0:
	case op == Mod:
		return Value{}, t.Raise(ZeroDivisionError, "integer modulo by zero")
	default:
		return Value{}, t.Raise(ZeroDivisionError, "integer division or modulo by zero")
	}
	q, r := &t.bigScratch.result, &t.bigScratch.remainder
	var err error
	if cost := arith.DivCost(len(a.Bits()), len(b.Bits())); cost > arith.PieceCost && t.mayBeCancelled() {
		q, r, err = arith.Pieces(t.stepPiece).DivMod(a, b)
	} else if err = t.Afford(cost / wordsPerStep); err == nil {
		arith.BigDivMod(q, r, a, b)
	}
	if err != nil {
		return Value{}, err
	}
	switch op {
	case FloorDiv:
		return t.takeInt(q), nil
	case Mod:
		return t.takeInt(r), nil
	}
	return t.NewPair(t.takeInt(q), t.takeInt(r)), nil
}

func (t *Thread) bigShift(op BinaryOp, a, b *big.Int) (Value, error) {
	count, z := math.MaxInt, &t.bigScratch.result
	if b.IsInt64() {
		count = int(b.Int64())
	}
	switch {
	case b.Sign() < 0:
		return Value{}, t.Raise(ValueError, "negative shift count")
	case op == RShift || a.Sign() == 0:
		return t.takeInt(z.Rsh(a, uint(count))), nil
	case b.BitLen() > 66:
		return Value{}, t.Raise(OverflowError, "too many digits in integer")
	}
	if err := t.Reserve(count/64+len(a.Bits()), 8); err != nil {
		return Value{}, err
	}
	t.Countdown -= count / 64 / wordsPerStep
	return t.takeInt(z.Lsh(a, uint(count))), nil
}

func (t *Thread) intPower(a, b, mod Value) (Value, error) {
	x, largeX, okX := AsInteger(a)
	n, largeN, okN := AsInteger(b)
	m, largeM, okM := AsInteger(mod)
	small := largeX == nil && largeN == nil && largeM == nil && n >= 0
	switch {
	case !okX || !okN || !okM && !mod.IsNone():
		return NotImplemented, nil
	case okM && small && m > 0:
		_, x, _ = arith.DivMod(x, m)
		return Int(int64(arith.PowMod(uint64(x), uint64(n), uint64(m)))), nil
	case okM:
		exponent, modulus := bigOf(b, new(big.Int)), bigOf(mod, new(big.Int))
		if err := t.StepWords(exponent.BitLen() * arith.MulCost(len(modulus.Bits()), len(modulus.Bits()))); err != nil {
			return Value{}, err
		}
		result, err := arith.BigPowMod(bigOf(a, new(big.Int)), exponent, modulus)
		if err != nil {
			return Value{}, t.RaiseArith(err)
		}
		return t.NewInt(result), nil
	case n < 0 || largeN != nil && largeN.Sign() < 0:
		return t.floatPower(a, b, None)
	case largeN != nil && largeX == nil && arith.Magnitude(x) <= 1:
		n, small = 2+int64(largeN.Bit(0)), true
	case largeN != nil:
		return Value{}, t.RaiseArgs(MemoryError)
	}
	if result, ok := arith.Pow(x, n); ok && small {
		return Int(result), nil
	}
	if n == 2 && largeN == nil {
		return t.IntBinary(Mul, a, a)
	}
	if x == 2 {
		return t.IntBinary(LShift, Int(1), b)
	}
	return t.bigPower(bigOf(a, new(big.Int)), n)
}

// bigPower polls between multiplications, and takes factors of two as a shift.
func (t *Thread) bigPower(base *big.Int, n int64) (Value, error) {
	fraction, exponent := arith.Frexp(base)
	size := (math.Log2(math.Abs(fraction)) + float64(exponent)) * float64(n) / 8
	if err := t.Reserve(int(min(size, math.MaxInt/2)), 1); err != nil {
		return Value{}, err
	}
	twos := base.TrailingZeroBits()
	if twos > 0 {
		base = new(big.Int).Rsh(base, twos)
	}
	result, square := big.NewInt(1), new(big.Int)
	for bit := bits.Len64(uint64(n)) - 1; bit >= 0; bit-- {
		err := t.MulBig(square, result, result)
		if err == nil && n>>bit&1 != 0 {
			err = t.MulBig(result, square, base)
		} else {
			result, square = square, result
		}
		if err == nil {
			err = t.Step(0)
		}
		if err != nil {
			return Value{}, err
		}
	}
	return t.NewInt(result.Lsh(result, twos*uint(n))), nil
}

// Power returns pow(a, b, mod). mod may be nil or None.
func (t *Thread) Power(a, b, mod Value) (Value, error) {
	if mod.IsNilOrNone() {
		return t.Binary(Pow, a, b)
	}
	result, err := NotImplemented, error(nil)
	if method := t.Special(a.Type(), Pow.Slot()); !method.IsNil() {
		result, err = t.CallUnbound(method, a, b, mod)
	}
	// With three arguments, only a built-in type gets the reflected call.
	if method := t.Special(b.Type(), Pow.Reflected()); err == nil && result.IsNotImplemented() && !method.IsNil() {
		if _, native := AsNative(method); native {
			result, err = t.CallUnbound(method, b, a, mod)
		}
	}
	switch {
	case err != nil || !result.IsNotImplemented():
	case mod.Shape().Kind == KindFloat:
		result, err = t.floatPower(a, b, mod)
	case mod.Shape().Kind == KindComplex:
		result, err = t.complexPower(a, b, mod)
	}
	if err == nil && result.IsNotImplemented() {
		return Value{}, t.Raise(TypeError, "unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'", a.TypeName(), b.TypeName(), mod.TypeName())
	}
	return result, err
}

func (t *Thread) intCompare(op CompareOp, a, b Value) Value {
	switch {
	case b.Shape().Kind != KindInt:
		return NotImplemented
	case a.IsScalar() && b.IsScalar():
		return Bool(Ordered(op, a.Int(), b.Int()))
	case b.IsScalar() && a.Shape() == &bigIntShape:
		return Bool(Ordered(op, IntSign(a), 0))
	}
	return Bool(Ordered(op, bigOf(a, &t.bigScratch.x).Cmp(bigOf(b, &t.bigScratch.y)), 0))
}

//py:def int.__neg__()
func intNeg(t *Thread, self Value) (Value, error) {
	if n := &Cast[BigInt](self).N; !self.IsScalar() && len(n.Bits()) > maxInlineWords {
		negated := new(big.Int).SetBits(n.Bits()) // digits never change, so the two can share them
		if n.Sign() > 0 {
			negated.Neg(negated)
		}
		return t.NewInt(negated), nil
	}
	return t.IntBinary(Sub, Int(0), self)
}

//py:def int.__invert__()
func intInvert(t *Thread, self Value) (Value, error) { return t.IntBinary(Sub, Int(-1), self) }

//py:def int.__abs__()
func intAbs(t *Thread, self Value) (Value, error) {
	if IntSign(self) < 0 {
		return intNeg(t, self)
	}
	return exactInt(t, self), nil
}

// IntSign returns -1, 0 or 1 for an instance of int.
func IntSign(v Value) int {
	if v.IsScalar() {
		return int(v.Int()>>63 | int64(-uint64(v.Int())>>63))
	}
	return Cast[BigInt](v).N.Sign()
}
