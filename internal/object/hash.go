package object

import (
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
)

// Hash returns hash(v).
func (t *Thread) Hash(v Value) (int64, error) {
	switch v.Shape() {
	case &strTypeData.root:
		return Cast[Str](v).Hash(), nil
	case &intTypeData.root, &floatTypeData.root, &boolTypeData.root:
		return scalarHash(v), nil
	case &tupleTypeData.root:
		return Cast[Tuple](v).hash(t)
	}
	method := t.Special(v.Type(), SlotHash)
	switch {
	case method.Header() == objectTypeData.slots[SlotHash]:
		return IdentityHash(v), nil
	case method.IsNone():
		return 0, t.Raise(TypeError, "unhashable type: '%s'", v.TypeName())
	}
	result, err := t.CallUnbound(method, v)
	if err != nil {
		return 0, err
	}
	switch small, large, ok := AsInteger(result); {
	case !ok:
		return 0, t.Raise(TypeError, "__hash__ method should return an integer")
	case large != nil:
		return arith.HashBig(large), nil
	case small == -1:
		return -2, nil
	default:
		return small, nil
	}
}

func scalarHash(v Value) int64 {
	if v.IsFloat() {
		return arith.HashFloat(v.Float())
	}
	return arith.HashInt(v.Int())
}

// IdentityHash is object.__hash__.
//
//py:def object.__hash__()
func IdentityHash(self Value) int64 { return int64(bits.RotateLeft64(self.ID(), -4)) }

// The constants of a tuple's hash.
const (
	TupleHashStart  = 2870177450012600261
	TupleHashItem   = 14029467366897019727
	TupleHashTurn   = 31
	TupleHashRound  = 11400714785074694791
	TupleHashLength = TupleHashStart ^ 3527539
)

// hash mixes the items' hashes with xxHash's rounds, as CPython does: programs
// depend on the order of sets of tuples.
//
//py:def tuple.__hash__()
func (tu *Tuple) hash(t *Thread) (int64, error) {
	t.Countdown -= len(tu.Items) / 8
	acc := uint64(TupleHashStart)
	for _, item := range tu.Items {
		var h int64
		if item.IsInt() {
			h = arith.HashInt(item.Int())
		} else if item.IsExactStr() {
			h = Cast[Str](item).Hash()
		} else if item.IsScalar() {
			h = scalarHash(item)
		} else {
			var err error
			if h, err = t.hashNested(item); err != nil {
				return 0, err
			}
		}
		acc = bits.RotateLeft64(acc+uint64(h)*TupleHashItem, TupleHashTurn) * TupleHashRound
	}
	if acc += uint64(len(tu.Items)) ^ TupleHashLength; int64(acc) == -1 {
		return 1546275796, nil
	}
	return int64(acc), nil
}

func (t *Thread) hashNested(item Value) (int64, error) {
	if err := t.Enter(" while hashing a tuple"); err != nil {
		return 0, err
	}
	h, err := t.Hash(item)
	if t.Leave(); err == nil {
		err = t.Step(1)
	}
	return h, err
}
