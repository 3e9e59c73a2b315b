package object

// BinaryOp is a binary operator, numbered as in BINARY_OP.
type BinaryOp uint8

// The binary operators.
const (
	Add BinaryOp = iota
	And
	FloorDiv
	LShift
	MatMul
	Mul
	Mod
	Or
	Pow
	RShift
	Sub
	TrueDiv
	Xor
	DivMod // has no in-place form
)

var binarySymbols = [...]string{"+", "&", "//", "<<", "@", "*", "%", "|", "** or pow()", ">>", "-", "/", "^", "divmod()"}

// Slot returns the operator's special method, such as __add__.
func (op BinaryOp) Slot() Slot { return SlotAdd + Slot(op) }

// Reflected returns the special method that the right operand offers.
func (op BinaryOp) Reflected() Slot { return SlotRAdd + Slot(op) }

// InPlace returns the special method of the augmented assignment.
func (op BinaryOp) InPlace() Slot { return SlotIAdd + Slot(op) }

// isConcat reports whether method is a built-in sequence's + or *.
func isConcat(op BinaryOp, method Value) bool {
	return (op == Add || op == Mul) && !method.IsNil() && method.Shape() == &wrapperDescriptorTypeData.root &&
		Cast[Native](method).Owner.Flags&FlagConcat != 0
}

// tryOperator calls a special method that may be missing or may decline; either
// way the result is nil.
func (t *Thread) tryOperator(method, self, other Value) (Value, error) {
	if method.IsNil() {
		return method, nil
	}
	v, err := t.CallUnbound(method, self, other)
	if v.IsNotImplemented() {
		return Value{}, err
	}
	return v, err
}

// Binary returns a op b.
func (t *Thread) Binary(op BinaryOp, a, b Value) (Value, error) {
	if v, err := t.numberBinary(op, a, b); !v.IsNil() || err != nil {
		return v, err
	}
	own := ownOperator(op, a, b)
	if own != nil {
		if v, err := own(t, a, b); !v.IsNotImplemented() || err != nil {
			return v, err
		}
	}
	return t.searchBinary(op, a, b, own != nil)
}

// ownOperator returns the function that an operator tries first, where that is plain to see:
// both types are static, and the left one defines the operator itself. Otherwise it returns nil.
func ownOperator(op BinaryOp, a, b Value) func(t *Thread, a, b Value) (Value, error) {
	ta, tb := a.Type(), b.Type()
	if ta.heap != nil || ta != tb && (tb.heap != nil || tb.Base != ObjectType) {
		return nil
	}
	// A sequence's + and * are tried last, and so first only where the other side is sure to decline.
	if ta.Flags&FlagConcat != 0 && (op == Add && ta != tb || op == Mul && !b.IsInt()) {
		return nil
	}
	if h := ta.slots[op.Slot()]; h != nil && h.Shape == &wrapperDescriptorTypeData.root {
		return Cast[Native](h.Value()).F2
	}
	return nil
}

func (t *Thread) searchBinary(op BinaryOp, a, b Value, declined bool) (Value, error) {
	v, err := t.binary(op, a, b, Value{}, declined)
	if v.IsNil() && err == nil {
		err = t.unsupported(binarySymbols[op], a, b)
		if builtin, ok := As[Builtin](a, BuiltinFunctionType); ok && op == RShift && builtin.Native.Name == "print" {
			err = t.Raise(TypeError, `unsupported operand type(s) for >>: '%s' and '%s'. Did you mean "print(<message>, file=<output_stream>)"?`, a.TypeName(), b.TypeName())
		}
	}
	return v, err
}

// InPlace returns the result of a op= b.
func (t *Thread) InPlace(op BinaryOp, a, b Value) (v Value, err error) {
	if v, err = t.numberBinary(op, a, b); !v.IsNil() || err != nil {
		return v, err
	}
	if ta, tb := a.Type(), b.Type(); ta.heap == nil && op != Mul && (ta == tb || tb.heap == nil && ta.Flags&tb.Flags&FlagConcat != 0) {
		// The right one has nothing to try first.
		if h := ta.slots[op.InPlace()]; h != nil && Cast[Native](h.Value()).F2 != nil {
			if v, err = Cast[Native](h.Value()).F2(t, a, b); !v.IsNotImplemented() || err != nil {
				return v, err
			}
		}
	}
	own := ownOperator(op, a, b)
	if own == nil || !t.Special(a.Type(), op.InPlace()).IsNil() {
		return t.searchInPlace(op, a, b, false)
	}
	if v, err = own(t, a, b); !v.IsNotImplemented() || err != nil {
		return v, err
	}
	return t.searchInPlace(op, a, b, true)
}

func (t *Thread) searchInPlace(op BinaryOp, a, b Value, declined bool) (v Value, err error) {
	method := t.Special(a.Type(), op.InPlace())
	if declined && !method.IsNil() {
		method, declined = Value{}, false
	} else if !isConcat(op, method) {
		if v, err = t.tryOperator(method, a, b); !v.IsNil() || err != nil {
			return v, err
		}
		method = Value{}
	}
	if v, err = t.binary(op, a, b, method, declined); v.IsNil() && err == nil {
		err = t.unsupported(symbolOf(op, true), a, b)
	}
	return v, err
}

// binary returns nil if both operands decline. inPlace, unless nil, replaces the
// left operand's sequence method. declined says that the left one has been asked.
func (t *Thread) binary(op BinaryOp, a, b, inPlace Value, declined bool) (v Value, err error) {
	ta, tb := a.Type(), b.Type()
	left, right := t.Special(ta, op.Slot()), Value{}
	if declined {
		left = Value{}
	}
	if ta != tb {
		right = t.Special(tb, op.Reflected())
	}
	leftLast, rightLast := inPlace, Value{}
	if isConcat(op, left) {
		if leftLast.IsNil() {
			leftLast = left
		}
		left = Value{}
	}
	if isConcat(op, right) {
		rightLast, right = right, Value{}
	}
	if !right.IsNil() && !left.IsNil() && tb.IsSubtype(ta) && right != t.Special(ta, op.Reflected()) {
		if v, err = t.tryOperator(right, b, a); !v.IsNil() || err != nil {
			return v, err
		}
		right = Value{}
	}
	if v, err = t.tryOperator(left, a, b); !v.IsNil() || err != nil {
		return v, err
	}
	if v, err = t.tryOperator(right, b, a); !v.IsNil() || err != nil {
		return v, err
	}
	if leftLast.IsNil() {
		leftLast, a, b = rightLast, b, a
	}
	if !leftLast.IsNil() && op == Mul && !t.HasIndex(b) {
		return Value{}, t.Raise(TypeError, "can't multiply sequence by non-int of type '%s'", b.TypeName())
	}
	return t.tryOperator(leftLast, a, b)
}

// OperatorFunction returns the special method that an operator tries first on
// operands of those types, if that is a Python function of the left one, and else nil.
func (t *Thread) OperatorFunction(op BinaryOp, inPlace bool, left, right *Type) (method Value) {
	if inPlace {
		method = t.Special(left, op.InPlace())
	}
	if method.IsNil() && (left == right || !right.IsSubtype(left)) {
		method = t.Special(left, op.Slot())
	}
	if method.IsNil() || !method.IsFunction() {
		return Value{}
	}
	return method
}

// AfterDeclined goes on with an operator whose OperatorFunction has returned NotImplemented.
func (t *Thread) AfterDeclined(op BinaryOp, inPlace bool, a, b Value) (Value, error) {
	if a.IsScalar() { // so it was b that was asked
		return Value{}, t.unsupported(symbolOf(op, inPlace), a, b)
	}
	if inPlace {
		return t.searchInPlace(op, a, b, true)
	}
	return t.searchBinary(op, a, b, true)
}

func symbolOf(op BinaryOp, inPlace bool) string {
	switch {
	case !inPlace:
		return binarySymbols[op]
	case op == Pow:
		return "**="
	}
	return binarySymbols[op] + "="
}

// ReflectedFunction is OperatorFunction for a left operand that is a scalar, and so
// declines any right one that is no number.
func (t *Thread) ReflectedFunction(op BinaryOp, right *Type) Value {
	if method := t.Special(right, op.Reflected()); !method.IsNil() && method.IsFunction() && !right.IsSubtype(IntType) && !right.IsSubtype(FloatType) {
		return method
	}
	return Value{}
}

func (t *Thread) unsupported(symbol string, a, b Value) error {
	return t.Raise(TypeError, "unsupported operand type(s) for %s: '%s' and '%s'", symbol, a.TypeName(), b.TypeName())
}

// Unary applies SlotNeg, SlotPos, SlotInvert or SlotAbs.
func (t *Thread) Unary(slot Slot, v Value) (Value, error) {
	method := t.Special(v.Type(), slot)
	if method.IsNil() {
		name := [...]string{"unary -", "unary +", "abs()", "unary ~"}[slot-SlotNeg]
		return Value{}, t.Raise(TypeError, "bad operand type for %s: '%s'", name, v.TypeName())
	}
	return t.CallUnbound(method, v)
}
