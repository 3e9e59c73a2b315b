package fold

import (
	"math/big"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/wtf8"
)

// A result past these limits is not folded, so that code objects stay small.
const (
	maxIntBits    = 128
	maxTupleItems = 256
	maxTotalItems = 1024 // with those of nested tuples
	maxTextLength = 4096
)

// The functions here return nil where the operation would raise or pass a limit.

// Truth returns what bool() gives for a constant's value.
func Truth(value any) bool {
	switch v := value.(type) {
	case syntax.NoneValue:
		return false
	case syntax.EllipsisValue, *big.Int:
		return true
	case string, syntax.BytesValue, syntax.TupleValue:
		return length(v) > 0
	case syntax.FrozenSetValue:
		return len(v) > 0
	}
	c, _ := asComplex(value)
	return c != 0
}

// length returns the length of a sequence, or -1 for another value.
func length(value any) int {
	switch v := value.(type) {
	case string:
		return wtf8.Count(v)
	case syntax.BytesValue:
		return len(v)
	case syntax.TupleValue:
		return len(v)
	}
	return -1
}

// asInt returns the value of an int or bool, which must not be changed, or nil.
func asInt(value any) *big.Int {
	switch v := value.(type) {
	case bool:
		if v {
			return big.NewInt(1)
		}
		return new(big.Int)
	case int64:
		return big.NewInt(v)
	case *big.Int:
		return v
	}
	return nil
}

func fromInt(n *big.Int) any {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

func asFloat(value any) (float64, bool) {
	if n := asInt(value); n != nil {
		f, err := arith.BigToFloat(n)
		return f, err == nil
	}
	f, ok := value.(float64)
	return f, ok
}

func asComplex(value any) (complex128, bool) {
	if c, ok := value.(complex128); ok {
		return c, true
	}
	f, ok := asFloat(value)
	return complex(f, 0), ok
}

func unary(op syntax.UnaryOperator, value any) any {
	if op == syntax.Not {
		return !Truth(value)
	}
	switch v := value.(type) {
	case float64:
		return [...]any{syntax.UAdd: v, syntax.USub: -v}[op]
	case complex128:
		return [...]any{syntax.UAdd: v, syntax.USub: -v}[op]
	}
	switch n := asInt(value); {
	case n == nil:
		return nil
	case op == syntax.Invert:
		return fromInt(new(big.Int).Not(n))
	case op == syntax.USub:
		return fromInt(new(big.Int).Neg(n))
	default:
		return fromInt(n)
	}
}

func binary(op syntax.Operator, left, right any) any {
	x, y := asInt(left), asInt(right)
	switch {
	case x != nil && y != nil:
		result := intBinary(op, x, y)
		_, leftBool := left.(bool)
		_, rightBool := right.(bool)
		if leftBool && rightBool && (op == syntax.BitAnd || op == syntax.BitOr || op == syntax.BitXor) {
			return result == int64(1)
		}
		return result
	case op == syntax.Mult && x != nil && length(right) >= 0:
		return repeat(right, x)
	case op == syntax.Mult && y != nil && length(left) >= 0:
		return repeat(left, y)
	}
	if a, ok := asFloat(left); ok {
		if b, ok := asFloat(right); ok {
			return floatBinary(op, a, b)
		}
	}
	if a, ok := asComplex(left); ok {
		if b, ok := asComplex(right); ok {
			return complexBinary(op, a, b)
		}
	}
	if op == syntax.Add {
		return concatenate(left, right)
	}
	return nil
}

func concatenate(left, right any) any {
	switch a := left.(type) {
	case string:
		if b, ok := right.(string); ok {
			return a + b
		}
	case syntax.BytesValue:
		if b, ok := right.(syntax.BytesValue); ok {
			return a + b
		}
	case syntax.TupleValue:
		if b, ok := right.(syntax.TupleValue); ok {
			return append(a, b...) // a's node is dropped, so its spare room is free to use
		}
	}
	return nil
}

func repeat(sequence any, times *big.Int) any {
	size, n := int64(length(sequence)), times.Int64()
	if !times.IsInt64() {
		return nil
	}
	if size == 0 {
		return sequence
	}
	if n < 0 || n > maxTextLength/size {
		return nil
	}
	switch v := sequence.(type) {
	case string:
		return strings.Repeat(v, int(n))
	case syntax.BytesValue:
		return syntax.BytesValue(strings.Repeat(string(v), int(n)))
	case syntax.TupleValue:
		if n <= maxTupleItems/size && (n == 0 || itemsLeft(v, maxTotalItems/int(n)) >= 0) {
			return slices.Repeat(v, int(n))
		}
	}
	return nil
}

// itemsLeft takes the items in value, at any depth, from budget.
func itemsLeft(value any, budget int) int {
	tuple, _ := value.(syntax.TupleValue)
	budget -= len(tuple)
	for i := 0; i < len(tuple) && budget >= 0; i++ {
		budget = itemsLeft(tuple[i], budget)
	}
	return budget
}

func item(sequence, index any) any {
	if sequence == nil {
		return nil
	}
	n, size := asInt(index), int64(length(sequence))
	if n == nil || !n.IsInt64() || n.Int64() >= size || n.Int64() < -size {
		return nil
	}
	i := int((n.Int64() + size) % size)
	switch v := sequence.(type) {
	case string:
		return v[wtf8.Offset(v, i):wtf8.Offset(v, i+1)]
	case syntax.BytesValue:
		return int64(v[i])
	}
	chosen := sequence.(syntax.TupleValue)[i]
	if tuple, ok := chosen.(syntax.TupleValue); ok {
		return slices.Clip(tuple) // it may stand elsewhere too
	}
	return chosen
}
