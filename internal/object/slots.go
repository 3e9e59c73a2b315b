package object

// Slot numbers a special method that syntax calls, so that finding it is an index.
type Slot uint8

// The slots. The binary operators come in the order of [BinaryOp], three times.
const (
	SlotGetAttribute Slot = iota
	SlotGetAttr
	SlotSetAttr
	SlotDelAttr
	SlotGet
	SlotSet
	SlotDelete
	SlotNew
	SlotInit
	SlotDel
	SlotCall
	SlotRepr
	SlotStr
	SlotHash
	SlotBool
	SlotLen
	SlotGetItem
	SlotSetItem
	SlotDelItem
	SlotContains
	SlotIter
	SlotNext
	SlotAwait
	SlotAIter
	SlotANext
	SlotIndex
	SlotInt
	SlotFloat
	SlotNeg
	SlotPos
	SlotAbs
	SlotInvert
	SlotLt
	SlotLe
	SlotEq
	SlotNe
	SlotGt
	SlotGe
	SlotAdd
	SlotAnd
	SlotFloorDiv
	SlotLShift
	SlotMatMul
	SlotMul
	SlotMod
	SlotOr
	SlotPow
	SlotRShift
	SlotSub
	SlotTrueDiv
	SlotXor
	SlotDivMod
	SlotRAdd
	SlotRAnd
	SlotRFloorDiv
	SlotRLShift
	SlotRMatMul
	SlotRMul
	SlotRMod
	SlotROr
	SlotRPow
	SlotRRShift
	SlotRSub
	SlotRTrueDiv
	SlotRXor
	SlotRDivMod
	SlotIAdd
	SlotIAnd
	SlotIFloorDiv
	SlotILShift
	SlotIMatMul
	SlotIMul
	SlotIMod
	SlotIOr
	SlotIPow
	SlotIRShift
	SlotISub
	SlotITrueDiv
	SlotIXor
	slotCount
)

// slotNames is also read by tools/pygen.
var slotNames = [slotCount]*Str{
	SlotGetAttribute: Name("__getattribute__"),
	SlotGetAttr:      Name("__getattr__"),
	SlotSetAttr:      Name("__setattr__"),
	SlotDelAttr:      Name("__delattr__"),
	SlotGet:          Name("__get__"),
	SlotSet:          Name("__set__"),
	SlotDelete:       Name("__delete__"),
	SlotNew:          Name("__new__"),
	SlotInit:         Name("__init__"),
	SlotDel:          Name("__del__"),
	SlotCall:         Name("__call__"),
	SlotRepr:         Name("__repr__"),
	SlotStr:          Name("__str__"),
	SlotHash:         Name("__hash__"),
	SlotBool:         Name("__bool__"),
	SlotLen:          Name("__len__"),
	SlotGetItem:      Name("__getitem__"),
	SlotSetItem:      Name("__setitem__"),
	SlotDelItem:      Name("__delitem__"),
	SlotContains:     Name("__contains__"),
	SlotIter:         Name("__iter__"),
	SlotNext:         Name("__next__"),
	SlotAwait:        Name("__await__"),
	SlotAIter:        Name("__aiter__"),
	SlotANext:        Name("__anext__"),
	SlotIndex:        Name("__index__"),
	SlotInt:          Name("__int__"),
	SlotFloat:        Name("__float__"),
	SlotNeg:          Name("__neg__"),
	SlotPos:          Name("__pos__"),
	SlotAbs:          Name("__abs__"),
	SlotInvert:       Name("__invert__"),
	SlotLt:           Name("__lt__"),
	SlotLe:           Name("__le__"),
	SlotEq:           Name("__eq__"),
	SlotNe:           Name("__ne__"),
	SlotGt:           Name("__gt__"),
	SlotGe:           Name("__ge__"),
	SlotAdd:          Name("__add__"),
	SlotAnd:          Name("__and__"),
	SlotFloorDiv:     Name("__floordiv__"),
	SlotLShift:       Name("__lshift__"),
	SlotMatMul:       Name("__matmul__"),
	SlotMul:          Name("__mul__"),
	SlotMod:          Name("__mod__"),
	SlotOr:           Name("__or__"),
	SlotPow:          Name("__pow__"),
	SlotRShift:       Name("__rshift__"),
	SlotSub:          Name("__sub__"),
	SlotTrueDiv:      Name("__truediv__"),
	SlotXor:          Name("__xor__"),
	SlotDivMod:       Name("__divmod__"),
	SlotRAdd:         Name("__radd__"),
	SlotRAnd:         Name("__rand__"),
	SlotRFloorDiv:    Name("__rfloordiv__"),
	SlotRLShift:      Name("__rlshift__"),
	SlotRMatMul:      Name("__rmatmul__"),
	SlotRMul:         Name("__rmul__"),
	SlotRMod:         Name("__rmod__"),
	SlotROr:          Name("__ror__"),
	SlotRPow:         Name("__rpow__"),
	SlotRRShift:      Name("__rrshift__"),
	SlotRSub:         Name("__rsub__"),
	SlotRTrueDiv:     Name("__rtruediv__"),
	SlotRXor:         Name("__rxor__"),
	SlotRDivMod:      Name("__rdivmod__"),
	SlotIAdd:         Name("__iadd__"),
	SlotIAnd:         Name("__iand__"),
	SlotIFloorDiv:    Name("__ifloordiv__"),
	SlotILShift:      Name("__ilshift__"),
	SlotIMatMul:      Name("__imatmul__"),
	SlotIMul:         Name("__imul__"),
	SlotIMod:         Name("__imod__"),
	SlotIOr:          Name("__ior__"),
	SlotIPow:         Name("__ipow__"),
	SlotIRShift:      Name("__irshift__"),
	SlotISub:         Name("__isub__"),
	SlotITrueDiv:     Name("__itruediv__"),
	SlotIXor:         Name("__ixor__"),
}

// Name returns the special method's name.
func (s Slot) Name() string { return slotNames[s].s }

// Slots holds a type's special methods: for a static type those that it defines,
// for a heap type those that have been looked up since it last changed.
type Slots [slotCount]*Header

// absent marks a slot that a heap type is known not to have.
var absent Header

// Special returns the special method of ty, unbound, or nil if it has none.
func (t *Thread) Special(ty *Type, slot Slot) Value {
	h := ty.slots[slot]
	if h == nil && ty.Base == &objectTypeData && ty.heap == nil && slot != SlotHash {
		return objectTypeData.slots[slot].Value()
	}
	switch h {
	case nil:
		return t.findSpecial(ty, slot)
	case &absent:
		return Value{}
	}
	return h.Value()
}

func (t *Thread) findSpecial(ty *Type, slot Slot) Value {
	if ty.heap == nil {
		for ; ty != nil; ty = ty.Base {
			if h := ty.slots[slot]; h != nil {
				return h.Value()
			}
			if slot == SlotHash && ty.Flags&FlagUnhashable != 0 {
				return None
			}
		}
		return Value{}
	}
	v := t.Lookup(ty, slotNames[slot])
	ty.markCached()
	if v.IsNil() {
		ty.slots[slot] = &absent
		return v
	}
	// A native __new__ is kept as its Native, as in a static type's table.
	if b, ok := As[Builtin](v, BuiltinFunctionType); ok && slot == SlotNew && b.Native.Kind == NativeNew {
		v = b.Native.Value()
	}
	if !v.IsScalar() {
		ty.slots[slot] = v.Header()
	}
	return v
}

// Inherits reports whether ty's special method is the very one that base has.
func (t *Thread) Inherits(ty, base *Type, slot Slot) bool {
	return ty == base || t.Special(ty, slot) == t.Special(base, slot)
}
