package object

import "cmp"

// CompareOp is a rich comparison.
type CompareOp uint8

// The comparisons, in CPython's order.
const (
	Lt CompareOp = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

// String returns the operator.
func (op CompareOp) String() string { return [...]string{"<", "<=", "==", "!=", ">", ">="}[op] }

// Slot returns the comparison's special method.
func (op CompareOp) Slot() Slot { return SlotLt + Slot(op) }

// Swapped returns the comparison that gives the same answer for swapped operands.
func (op CompareOp) Swapped() CompareOp { return [...]CompareOp{Gt, Ge, Eq, Ne, Lt, Le}[op] }

// Ordered applies op to two values that Go can compare.
func Ordered[T cmp.Ordered](op CompareOp, a, b T) bool {
	switch op {
	case Lt:
		return a < b
	case Le:
		return a <= b
	case Eq:
		return a == b
	case Ne:
		return a != b
	case Gt:
		return a > b
	}
	return a >= b
}

// compareSimple compares two small ints, big ints, floats or exact strs.
func compareSimple(op CompareOp, a, b Value) (result, ok bool) {
	switch {
	case a.IsInt() && b.IsInt():
		return Ordered(op, a.Int(), b.Int()), true
	case a.IsExactStr() && b.IsExactStr():
		// UTF-8 sorts by code point.
		return Ordered(op, Cast[Str](a).s, Cast[Str](b).s), true
	case a.IsFloat() && b.IsFloat():
		return Ordered(op, a.Float(), b.Float()), true
	case a.Shape() == &bigIntShape && b.Shape() == &bigIntShape:
		return Ordered(op, Cast[BigInt](a).N.Cmp(&Cast[BigInt](b).N), 0), true
	}
	return false, false
}

// Compare returns a op b.
func (t *Thread) Compare(op CompareOp, a, b Value) (Value, error) {
	if result, ok := compareSimple(op, a, b); ok {
		return Bool(result), nil
	}
	if err := t.Enter(" in comparison"); err != nil {
		return Value{}, err
	}
	v, err := t.compare(op, a, b)
	t.Leave()
	return v, err
}

func (t *Thread) compare(op CompareOp, a, b Value) (v Value, err error) {
	if a.IsExactTuple() && b.IsExactTuple() {
		return t.sequenceCompare(op, a, b)
	}
	ta, tb := a.Type(), b.Type()
	rightFirst := ta != tb && tb.IsSubtype(ta)
	if rightFirst {
		if v, err = t.tryOperator(t.Special(tb, op.Swapped().Slot()), b, a); !v.IsNil() || err != nil {
			return v, err
		}
	}
	if v, err = t.tryOperator(t.Special(ta, op.Slot()), a, b); !v.IsNil() || err != nil {
		return v, err
	}
	if !rightFirst {
		if v, err = t.tryOperator(t.Special(tb, op.Swapped().Slot()), b, a); !v.IsNil() || err != nil {
			return v, err
		}
	}
	if op == Eq || op == Ne {
		return Bool((a == b) == (op == Eq)), nil
	}
	return Value{}, t.Raise(TypeError, "'%s' not supported between instances of '%s' and '%s'", op, a.TypeName(), b.TypeName())
}

// CompareBool returns bool(a op b).
func (t *Thread) CompareBool(op CompareOp, a, b Value) (bool, error) {
	if result, ok := compareSimple(op, a, b); ok {
		return result, nil
	}
	v, err := t.Compare(op, a, b)
	if err != nil {
		return false, err
	}
	return t.Truth(v)
}

// Equal returns "a is b or a == b", as containers compare their items.
func (t *Thread) Equal(a, b Value) (bool, error) {
	if a == b {
		return true, nil
	}
	if a.IsExactStr() && b.IsExactStr() && len(Cast[Str](a).s) < bytesPerComparingStep {
		return Cast[Str](a).s == Cast[Str](b).s, nil
	}
	// A search may compare one huge item millions of times, with no poll in between.
	if steps := bulk(a) / bytesPerComparingStep; steps > 0 {
		if t.Countdown -= steps; t.Overdrawn() {
			if err := t.CheckLimits(); err != nil {
				return false, err
			}
		}
	}
	if same, known := plainEqual(a, b); known {
		return same, nil
	}
	return t.CompareBool(Eq, a, b)
}

const bytesPerComparingStep = 512

// bulk returns how many bytes of v a comparison may read without calling Equal again.
func bulk(v Value) (size int) {
	switch shape := v.Shape(); {
	case shape.Kind == KindStr:
		return len(Cast[Str](v).s)
	case shape.Kind == KindBytes:
		return len(Cast[Bytes](v).s)
	case shape == &bigIntShape:
		return 8 * len(Cast[BigInt](v).N.Bits())
	case shape == &byteArrayTypeData.root:
		return len(Cast[ByteArray](v).Data)
	case shape == &tupleTypeData.root:
		for _, item := range Cast[Tuple](v).Items {
			if size += 16; item.IsExactStr() {
				size += len(Cast[Str](item).s)
			}
		}
	}
	return size
}

// plainEqual compares the commonest keys, which are not identical: small ints,
// strs and flat tuples of them. It runs no Python code.
func plainEqual(a, b Value) (same, known bool) {
	if a.Shape() != b.Shape() {
		return false, false
	}
	switch a.Shape() {
	case &intTypeData.root, &boolTypeData.root:
		return false, true
	case &strTypeData.root:
		return Cast[Str](a).s == Cast[Str](b).s, true
	case &tupleTypeData.root:
		xs, ys := Cast[Tuple](a).Items, Cast[Tuple](b).Items
		if len(xs) != len(ys) {
			return false, false
		}
		for i, x := range xs {
			switch y := ys[i]; {
			case x == y:
			case !x.IsExactStr() || !y.IsExactStr():
				return false, x.IsInt() && y.IsInt()
			case Cast[Str](x).s != Cast[Str](y).s:
				return false, true
			}
		}
		return true, true
	}
	return false, false
}

// Truth returns bool(v).
func (t *Thread) Truth(v Value) (bool, error) {
	switch v.Shape() {
	case &boolTypeData.root, &intTypeData.root:
		return v.Int() != 0, nil
	case &noneTypeData.root:
		return false, nil
	case &strTypeData.root:
		return Cast[Str](v).s != "", nil
	case &listTypeData.root:
		return len(Cast[List](v).Items) != 0, nil
	case &tupleTypeData.root:
		return len(Cast[Tuple](v).Items) != 0, nil
	case &dictTypeData.root:
		return Cast[Dict](v).Len() != 0, nil
	}
	if method := t.Special(v.Type(), SlotBool); !method.IsNil() {
		if method.IsNone() {
			return false, t.Raise(TypeError, "'%s' cannot be interpreted as a boolean", v.TypeName())
		}
		result, err := t.CallUnbound(method, v)
		if err == nil && !result.IsBool() {
			err = t.Raise(TypeError, "__bool__ should return bool, returned %s", result.TypeName())
		}
		return result == True, err
	}
	if t.Special(v.Type(), SlotLen).IsNil() {
		return true, nil
	}
	n, err := t.Len(v)
	return n != 0, err
}
