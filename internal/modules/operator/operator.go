// Package operator is the module _operator: Python's operators as functions.
package operator

import (
	"cmp"
	"crypto/subtle"

	"github.com/pitu/pitu/internal/object"
)

// setUp offers the operators as functions.
//
//py:module Module _operator
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, ItemGetterType, AttrGetterType, MethodCallerType)
	return nil
}

// add returns a + b.
//
//py:def add(a, b, /)
func add(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.Add, a, b)
}

// inPlaceAdd returns a after a += b.
//
//py:def iadd(a, b, /)
func inPlaceAdd(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Add, a, b)
}

// sub returns a - b.
//
//py:def sub(a, b, /)
func sub(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.Sub, a, b)
}

// inPlaceSub returns a after a -= b.
//
//py:def isub(a, b, /)
func inPlaceSub(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Sub, a, b)
}

// mul returns a * b.
//
//py:def mul(a, b, /)
func mul(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.Mul, a, b)
}

// inPlaceMul returns a after a *= b.
//
//py:def imul(a, b, /)
func inPlaceMul(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Mul, a, b)
}

// matMul returns a @ b.
//
//py:def matmul(a, b, /)
func matMul(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.MatMul, a, b)
}

// inPlaceMatMul returns a after a @= b.
//
//py:def imatmul(a, b, /)
func inPlaceMatMul(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.MatMul, a, b)
}

// floorDiv returns a // b.
//
//py:def floordiv(a, b, /)
func floorDiv(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.FloorDiv, a, b)
}

// inPlaceFloorDiv returns a after a //= b.
//
//py:def ifloordiv(a, b, /)
func inPlaceFloorDiv(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.FloorDiv, a, b)
}

// trueDiv returns a / b.
//
//py:def truediv(a, b, /)
func trueDiv(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.TrueDiv, a, b)
}

// inPlaceTrueDiv returns a after a /= b.
//
//py:def itruediv(a, b, /)
func inPlaceTrueDiv(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.TrueDiv, a, b)
}

// mod returns a % b.
//
//py:def mod(a, b, /)
func mod(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.Mod, a, b)
}

// inPlaceMod returns a after a %= b.
//
//py:def imod(a, b, /)
func inPlaceMod(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Mod, a, b)
}

// pow returns a ** b.
//
//py:def pow(a, b, /)
func pow(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.Pow, a, b)
}

// inPlacePow returns a after a **= b.
//
//py:def ipow(a, b, /)
func inPlacePow(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Pow, a, b)
}

// lShift returns a << b.
//
//py:def lshift(a, b, /)
func lShift(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.LShift, a, b)
}

// inPlaceLShift returns a after a <<= b.
//
//py:def ilshift(a, b, /)
func inPlaceLShift(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.LShift, a, b)
}

// rShift returns a >> b.
//
//py:def rshift(a, b, /)
func rShift(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.RShift, a, b)
}

// inPlaceRShift returns a after a >>= b.
//
//py:def irshift(a, b, /)
func inPlaceRShift(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.RShift, a, b)
}

// and returns a & b.
//
//py:def and_(a, b, /)
func and(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.And, a, b)
}

// inPlaceAnd returns a after a &= b.
//
//py:def iand(a, b, /)
func inPlaceAnd(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.And, a, b)
}

// or returns a | b.
//
//py:def or_(a, b, /)
func or(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Binary(object.Or, a, b) }

// inPlaceOr returns a after a |= b.
//
//py:def ior(a, b, /)
func inPlaceOr(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Or, a, b)
}

// xor returns a ^ b.
//
//py:def xor(a, b, /)
func xor(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.Binary(object.Xor, a, b)
}

// inPlaceXor returns a after a ^= b.
//
//py:def ixor(a, b, /)
func inPlaceXor(t *object.Thread, a, b object.Value) (object.Value, error) {
	return t.InPlace(object.Xor, a, b)
}

// lt returns a < b.
//
//py:def lt(a, b, /)
func lt(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(object.Lt, a, b) }

// le returns a <= b.
//
//py:def le(a, b, /)
func le(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(object.Le, a, b) }

// eq returns a == b.
//
//py:def eq(a, b, /)
func eq(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(object.Eq, a, b) }

// ne returns a != b.
//
//py:def ne(a, b, /)
func ne(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(object.Ne, a, b) }

// gt returns a > b.
//
//py:def gt(a, b, /)
func gt(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(object.Gt, a, b) }

// ge returns a >= b.
//
//py:def ge(a, b, /)
func ge(t *object.Thread, a, b object.Value) (object.Value, error) { return t.Compare(object.Ge, a, b) }

// neg returns -a.
//
//py:def neg(a, /)
func neg(t *object.Thread, a object.Value) (object.Value, error) { return t.Unary(object.SlotNeg, a) }

// pos returns +a.
//
//py:def pos(a, /)
func pos(t *object.Thread, a object.Value) (object.Value, error) { return t.Unary(object.SlotPos, a) }

// abs returns abs(a).
//
//py:def abs(a, /)
func abs(t *object.Thread, a object.Value) (object.Value, error) { return t.Unary(object.SlotAbs, a) }

// invert returns ~a.
//
//py:def invert(a, /)
//py:def inv(a, /)
func invert(t *object.Thread, a object.Value) (object.Value, error) {
	return t.Unary(object.SlotInvert, a)
}

// truth returns bool(a).
//
//py:def truth(a, /)
func truth(a bool) bool { return a }

// not returns not a.
//
//py:def not_(a, /)
func not(a bool) bool { return !a }

// is returns a is b.
//
//py:def is_(a, b, /)
func is(a, b object.Value) bool { return a == b }

// isNot returns a is not b.
//
//py:def is_not(a, b, /)
func isNot(a, b object.Value) bool { return a != b }

// index returns a as an int, through __index__.
//
//py:def index(a, /)
func index(t *object.Thread, a object.Value) (object.Value, error) { return t.Index(a) }

// contains returns b in a.
//
//py:def contains(a, b, /)
func contains(t *object.Thread, a, b object.Value) (bool, error) { return t.Contains(a, b) }

// getItem returns a[b].
//
//py:def getitem(a, b, /)
func getItem(t *object.Thread, a, b object.Value) (object.Value, error) { return t.GetItem(a, b) }

// setItem does a[b] = c.
//
//py:def setitem(a, b, c, /)
func setItem(t *object.Thread, a, b, c object.Value) error { return t.SetItem(a, b, c) }

// delItem does del a[b].
//
//py:def delitem(a, b, /)
func delItem(t *object.Thread, a, b object.Value) error { return t.DelItem(a, b) }

// concat returns a + b for sequences.
//
//py:def concat(a, b, /)
func concat(t *object.Thread, a, b object.Value) (object.Value, error) {
	return onSequence(t, add, a, b)
}

// inPlaceConcat returns a after a += b, for sequences.
//
//py:def iconcat(a, b, /)
func inPlaceConcat(t *object.Thread, a, b object.Value) (object.Value, error) {
	return onSequence(t, inPlaceAdd, a, b)
}

// call returns obj(*args, **kwargs).
//
//py:def call(obj, /, *args, **kwargs)
func call(t *object.Thread, fn object.Value, args []object.Value, kw object.Kwargs) (object.Value, error) {
	return t.CallKw(fn, args, kw)
}

func onSequence(t *object.Thread, op func(*object.Thread, object.Value, object.Value) (object.Value, error), a, b object.Value) (object.Value, error) {
	if !t.IsSequence(a) {
		return object.Value{}, t.Raise(object.TypeError, "'%s' object can't be concatenated", a.TypeName())
	}
	return op(t, a, b)
}

// lengthHint returns len(obj), or else its estimate of that, or else default.
//
//py:def length_hint(obj, default=0, /)
func lengthHint(t *object.Thread, v object.Value, fallback int) (int, error) {
	return t.LengthHint(v, fallback)
}

// skipTo reads an iterator up to an item that equals v, and returns how many came before it, or -1.
func skipTo(t *object.Thread, it, v object.Value) (int, error) {
	for n := 0; ; n++ {
		item, err := t.Next(it)
		if item.IsNil() || err != nil {
			return -1, err
		}
		if same, err := t.Equal(item, v); same || err != nil {
			return n, err
		}
	}
}

func iterate(t *object.Thread, v object.Value) (object.Value, error) {
	if !t.IsIterable(v) {
		return object.Value{}, t.Raise(object.TypeError, "argument of type '%s' is not iterable", v.TypeName())
	}
	return t.Iter(v)
}

// indexOf returns the first position of b in a.
//
//py:def indexOf(a, b, /)
func indexOf(t *object.Thread, a, b object.Value) (int, error) {
	it, err := iterate(t, a)
	if err != nil {
		return 0, err
	}
	n, err := skipTo(t, it, b)
	if n < 0 && err == nil {
		err = t.Raise(object.ValueError, "sequence.index(x): x not in sequence")
	}
	return n, err
}

// countOf returns how many items of a equal b.
//
//py:def countOf(a, b, /)
func countOf(t *object.Thread, a, b object.Value) (int, error) {
	it, err := iterate(t, a)
	count := -1
	for skipped := 0; skipped >= 0 && err == nil; count++ {
		skipped, err = skipTo(t, it, b)
	}
	return count, err
}

// compareDigest returns a == b for bytes or ASCII text, in a time that depends only on their lengths.
//
//py:def _compare_digest(a, b, /)
func compareDigest(t *object.Thread, a, b object.Value) (bool, error) {
	x, xIsText := object.AsStr(a)
	y, yIsText := object.AsStr(b)
	if xIsText && yIsText {
		if !x.IsASCII() || !y.IsASCII() {
			return false, t.Raise(object.TypeError, "comparing strings with non-ASCII characters is not supported")
		}
		return subtle.ConstantTimeCompare([]byte(x.String()), []byte(y.String())) == 1, nil
	}
	first, errA := t.BytesLike(a)
	second, errB := t.BytesLike(b)
	if errA != nil && errB != nil {
		return false, t.Raise(object.TypeError, "unsupported operand types(s) or combination of types: '%s' and '%s'", a.TypeName(), b.TypeName())
	}
	return subtle.ConstantTimeCompare(first, second) == 1, cmp.Or(errA, errB)
}
