package object

// numberRank orders the exact built-in numbers by which converts to which. Anything else is last.
func numberRank(v Value) int {
	switch v.Shape() {
	case &intTypeData.root, &bigIntShape:
		return 0
	case &floatTypeData.root:
		return 1
	case &complexTypeData.root:
		return 2
	}
	return 3
}

// numberBinary spares exact numbers the search for a special method. It returns nil for other operands.
func (t *Thread) numberBinary(op BinaryOp, a, b Value) (Value, error) {
	const (
		complexOps = 1<<Add | 1<<Sub | 1<<Mul | 1<<TrueDiv
		floatOps   = complexOps | 1<<FloorDiv | 1<<Mod | 1<<DivMod
	)
	switch rank := max(numberRank(a), numberRank(b)); {
	case rank == 0 && op == Pow:
		return t.intPower(a, b, None)
	case rank == 0 && op != MatMul:
		return t.IntBinary(op, a, b)
	case rank == 1 && op == Pow:
		return t.floatPower(a, b, None)
	case rank == 1 && floatOps>>op&1 != 0:
		return t.floatBinary(op, a, b)
	case rank == 2 && op == Pow:
		return t.complexPower(a, b, None)
	case rank == 2 && complexOps>>op&1 != 0:
		return t.complexBinary(op, a, b)
	}
	return Value{}, nil
}

// The special methods of the binary operators, which only name an operation and an order.

//py:def int.__add__(value, /)
//py:def int.__radd__(value, /)
func intAdd(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Add, a, b) }

//py:def int.__sub__(value, /)
func intSub(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Sub, a, b) }

//py:def int.__rsub__(value, /)
func intReflectedSub(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Sub, b, a) }

//py:def int.__mul__(value, /)
//py:def int.__rmul__(value, /)
func intMul(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Mul, a, b) }

//py:def int.__truediv__(value, /)
func intTrueDiv(t *Thread, a, b Value) (Value, error) { return t.IntBinary(TrueDiv, a, b) }

//py:def int.__rtruediv__(value, /)
func intReflectedTrueDiv(t *Thread, a, b Value) (Value, error) { return t.IntBinary(TrueDiv, b, a) }

//py:def int.__floordiv__(value, /)
func intFloorDiv(t *Thread, a, b Value) (Value, error) { return t.IntBinary(FloorDiv, a, b) }

//py:def int.__rfloordiv__(value, /)
func intReflectedFloorDiv(t *Thread, a, b Value) (Value, error) { return t.IntBinary(FloorDiv, b, a) }

//py:def int.__mod__(value, /)
func intMod(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Mod, a, b) }

//py:def int.__rmod__(value, /)
func intReflectedMod(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Mod, b, a) }

//py:def int.__divmod__(value, /)
func intDivMod(t *Thread, a, b Value) (Value, error) { return t.IntBinary(DivMod, a, b) }

//py:def int.__rdivmod__(value, /)
func intReflectedDivMod(t *Thread, a, b Value) (Value, error) { return t.IntBinary(DivMod, b, a) }

//py:def int.__lshift__(value, /)
func intLShift(t *Thread, a, b Value) (Value, error) { return t.IntBinary(LShift, a, b) }

//py:def int.__rlshift__(value, /)
func intReflectedLShift(t *Thread, a, b Value) (Value, error) { return t.IntBinary(LShift, b, a) }

//py:def int.__rshift__(value, /)
func intRShift(t *Thread, a, b Value) (Value, error) { return t.IntBinary(RShift, a, b) }

//py:def int.__rrshift__(value, /)
func intReflectedRShift(t *Thread, a, b Value) (Value, error) { return t.IntBinary(RShift, b, a) }

//py:def int.__and__(value, /)
//py:def int.__rand__(value, /)
func intAnd(t *Thread, a, b Value) (Value, error) { return t.IntBinary(And, a, b) }

//py:def int.__or__(value, /)
//py:def int.__ror__(value, /)
func intOr(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Or, a, b) }

//py:def int.__xor__(value, /)
//py:def int.__rxor__(value, /)
func intXor(t *Thread, a, b Value) (Value, error) { return t.IntBinary(Xor, a, b) }

//py:def int.__pow__(value, mod=None, /)
func intPow(t *Thread, a, b, mod Value) (Value, error) { return t.intPower(a, b, mod) }

//py:def int.__rpow__(value, mod=None, /)
func intReflectedPow(t *Thread, a, b, mod Value) (Value, error) { return t.intPower(b, a, mod) }

//py:def float.__add__(value, /)
//py:def float.__radd__(value, /)
func floatAdd(t *Thread, a, b Value) (Value, error) { return t.floatBinary(Add, a, b) }

//py:def float.__sub__(value, /)
func floatSub(t *Thread, a, b Value) (Value, error) { return t.floatBinary(Sub, a, b) }

//py:def float.__rsub__(value, /)
func floatReflectedSub(t *Thread, a, b Value) (Value, error) { return t.floatBinary(Sub, b, a) }

//py:def float.__mul__(value, /)
//py:def float.__rmul__(value, /)
func floatMul(t *Thread, a, b Value) (Value, error) { return t.floatBinary(Mul, a, b) }

//py:def float.__truediv__(value, /)
func floatTrueDiv(t *Thread, a, b Value) (Value, error) { return t.floatBinary(TrueDiv, a, b) }

//py:def float.__rtruediv__(value, /)
func floatReflectedTrueDiv(t *Thread, a, b Value) (Value, error) { return t.floatBinary(TrueDiv, b, a) }

//py:def float.__floordiv__(value, /)
func floatFloorDiv(t *Thread, a, b Value) (Value, error) { return t.floatBinary(FloorDiv, a, b) }

//py:def float.__rfloordiv__(value, /)
func floatReflectedFloorDiv(t *Thread, a, b Value) (Value, error) {
	return t.floatBinary(FloorDiv, b, a)
}

//py:def float.__mod__(value, /)
func floatMod(t *Thread, a, b Value) (Value, error) { return t.floatBinary(Mod, a, b) }

//py:def float.__rmod__(value, /)
func floatReflectedMod(t *Thread, a, b Value) (Value, error) { return t.floatBinary(Mod, b, a) }

//py:def float.__divmod__(value, /)
func floatDivMod(t *Thread, a, b Value) (Value, error) { return t.floatBinary(DivMod, a, b) }

//py:def float.__rdivmod__(value, /)
func floatReflectedDivMod(t *Thread, a, b Value) (Value, error) { return t.floatBinary(DivMod, b, a) }

//py:def float.__pow__(value, mod=None, /)
func floatPow(t *Thread, a, b, mod Value) (Value, error) { return t.floatPower(a, b, mod) }

//py:def float.__rpow__(value, mod=None, /)
func floatReflectedPow(t *Thread, a, b, mod Value) (Value, error) { return t.floatPower(b, a, mod) }

//py:def complex.__add__(value, /)
//py:def complex.__radd__(value, /)
func complexAdd(t *Thread, a, b Value) (Value, error) { return t.complexBinary(Add, a, b) }

//py:def complex.__sub__(value, /)
func complexSub(t *Thread, a, b Value) (Value, error) { return t.complexBinary(Sub, a, b) }

//py:def complex.__rsub__(value, /)
func complexReflectedSub(t *Thread, a, b Value) (Value, error) { return t.complexBinary(Sub, b, a) }

//py:def complex.__mul__(value, /)
//py:def complex.__rmul__(value, /)
func complexMul(t *Thread, a, b Value) (Value, error) { return t.complexBinary(Mul, a, b) }

//py:def complex.__truediv__(value, /)
func complexTrueDiv(t *Thread, a, b Value) (Value, error) { return t.complexBinary(TrueDiv, a, b) }

//py:def complex.__rtruediv__(value, /)
func complexReflectedTrueDiv(t *Thread, a, b Value) (Value, error) {
	return t.complexBinary(TrueDiv, b, a)
}

//py:def complex.__pow__(value, mod=None, /)
func complexPow(t *Thread, a, b, mod Value) (Value, error) { return t.complexPower(a, b, mod) }

//py:def complex.__rpow__(value, mod=None, /)
func complexReflectedPow(t *Thread, a, b, mod Value) (Value, error) { return t.complexPower(b, a, mod) }

//py:def bool.__and__(value, /)
//py:def bool.__rand__(value, /)
func boolAnd(t *Thread, a, b Value) (Value, error) { return t.boolBinary(And, a, b) }

//py:def bool.__or__(value, /)
//py:def bool.__ror__(value, /)
func boolOr(t *Thread, a, b Value) (Value, error) { return t.boolBinary(Or, a, b) }

//py:def bool.__xor__(value, /)
//py:def bool.__rxor__(value, /)
func boolXor(t *Thread, a, b Value) (Value, error) { return t.boolBinary(Xor, a, b) }

//py:def int.__lt__(value, /)
func intLt(t *Thread, a, b Value) (Value, error) { return t.intCompare(Lt, a, b), nil }

//py:def float.__lt__(value, /)
func floatLt(t *Thread, a, b Value) (Value, error) { return t.floatCompare(Lt, a, b), nil }

//py:def int.__le__(value, /)
func intLe(t *Thread, a, b Value) (Value, error) { return t.intCompare(Le, a, b), nil }

//py:def float.__le__(value, /)
func floatLe(t *Thread, a, b Value) (Value, error) { return t.floatCompare(Le, a, b), nil }

//py:def int.__eq__(value, /)
func intEq(t *Thread, a, b Value) (Value, error) { return t.intCompare(Eq, a, b), nil }

//py:def float.__eq__(value, /)
func floatEq(t *Thread, a, b Value) (Value, error) { return t.floatCompare(Eq, a, b), nil }

//py:def int.__ne__(value, /)
func intNe(t *Thread, a, b Value) (Value, error) { return t.intCompare(Ne, a, b), nil }

//py:def float.__ne__(value, /)
func floatNe(t *Thread, a, b Value) (Value, error) { return t.floatCompare(Ne, a, b), nil }

//py:def int.__gt__(value, /)
func intGt(t *Thread, a, b Value) (Value, error) { return t.intCompare(Gt, a, b), nil }

//py:def float.__gt__(value, /)
func floatGt(t *Thread, a, b Value) (Value, error) { return t.floatCompare(Gt, a, b), nil }

//py:def int.__ge__(value, /)
func intGe(t *Thread, a, b Value) (Value, error) { return t.intCompare(Ge, a, b), nil }

//py:def float.__ge__(value, /)
func floatGe(t *Thread, a, b Value) (Value, error) { return t.floatCompare(Ge, a, b), nil }
