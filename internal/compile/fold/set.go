package fold

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/syntax"
)

// Set holds constants' values, and takes those that are == as one: 1, 1.0 and True.
type Set struct{ seen map[any]bool }

// Add reports whether value is new to the set.
func (s *Set) Add(value any) bool {
	key := equalityKey(value)
	if s.seen[key] {
		return false
	}
	if s.seen == nil {
		s.seen = map[any]bool{}
	}
	s.seen[key] = true
	return true
}

type spelledKey string

func equalityKey(value any) any {
	switch v := value.(type) {
	case complex128:
		if imag(v) == 0 {
			return equalityKey(real(v))
		}
		return complex(real(v)+0, imag(v)) // adding zero drops a zero's sign
	case float64:
		if v == math.Trunc(v) && !math.IsInf(v, 0) {
			return equalityKey(fromInt(arith.FloatToBig(v)))
		}
	case bool:
		return fromInt(asInt(v))
	case *big.Int:
		return spelledKey(v.Text(16))
	case syntax.TupleValue:
		text := []byte{'('}
		for _, item := range v {
			key := equalityKey(item)
			if inner, ok := key.(spelledKey); ok {
				text = append(append(text, inner...), ',')
			} else {
				text = fmt.Appendf(text, "%T %#[1]v,", key)
			}
		}
		return spelledKey(append(text, ')'))
	case syntax.FrozenSetValue:
		return new(byte)
	}
	return value
}

// FrozenSet returns the set of values.
func FrozenSet(values []any) syntax.FrozenSetValue {
	var seen Set
	return slices.DeleteFunc(slices.Clone(values), func(v any) bool { return !seen.Add(v) })
}

// hash returns a value's hash, unless that varies from run to run.
func hash(value any) (h uint64, fixed bool) {
	switch v := value.(type) {
	case bool, *big.Int:
		return uint64(arith.HashBig(asInt(v))), true
	case int64:
		return uint64(arith.HashInt(v)), true
	case float64:
		return uint64(arith.HashFloat(v)), true
	case complex128:
		return uint64(arith.HashComplex(arith.HashFloat(real(v)), arith.HashFloat(imag(v)))), true
	case syntax.NoneValue:
		return 0xfca86420, true
	case syntax.TupleValue: // xxHash's round, over the items' hashes
		const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
		h = prime5
		for _, item := range v {
			lane, fixed := hash(item)
			if !fixed {
				return 0, false
			}
			h = bits.RotateLeft64(h+lane*prime2, 31) * prime1
		}
		return h + (uint64(len(v)) ^ prime5 ^ 3527539), true
	}
	return 0, false
}

// IterationOrder returns a set's items as CPython iterates over them, after it
// has inserted them in the given order.
func IterationOrder(set syntax.FrozenSetValue) []any {
	type entry struct {
		hash  uint64
		value any
	}
	insert := func(table []entry, e entry) {
		const linearProbes, perturbShift = 9, 5
		mask := uint64(len(table) - 1)
		for i, perturb := e.hash&mask, e.hash; ; i = (5*i + 1 + perturb) & mask {
			last := i
			if i+linearProbes <= mask {
				last += linearProbes
			}
			for slot := i; slot <= last; slot++ {
				if table[slot].value == nil {
					table[slot] = e
					return
				}
			}
			perturb >>= perturbShift
		}
	}
	table := make([]entry, 8)
	for i, value := range set {
		h, fixed := hash(value)
		if !fixed {
			return set
		}
		insert(table, entry{h, value})
		if used := i + 1; used*5 >= (len(table)-1)*3 {
			room := 4 * used
			if used > 50000 {
				room = 2 * used
			}
			old := table
			table = make([]entry, 1<<bits.Len(uint(room)))
			for _, e := range old {
				if e.value != nil {
					insert(table, e)
				}
			}
		}
	}
	ordered := make([]any, 0, len(set))
	for _, e := range table {
		if e.value != nil {
			ordered = append(ordered, e.value)
		}
	}
	return ordered
}
