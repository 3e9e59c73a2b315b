package heapq

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// An entry is an item with its key, and where it came from.
type entry struct {
	key, item object.Value
	source    object.Value // the iterator, in a merge
	order     int
}

// A ranking is a heap of entries by their keys. Of equal keys, the lower order comes first.
//
//py:type rankingType _heapq.ranking
type ranking struct {
	object.Header
	entries    []entry
	key        object.Value
	descending bool
}

func (r *ranking) keyOf(t *object.Thread, item object.Value) (object.Value, error) {
	if r.key.IsNone() {
		return item, t.Step(1)
	}
	return t.Call(r.key, item)
}

// precedes reports whether the key a comes strictly before b.
func (r *ranking) precedes(t *object.Thread, a, b object.Value) (bool, error) {
	if r.descending {
		a, b = b, a
	}
	return t.Less(a, b)
}

func (r *ranking) before(t *object.Thread, i, j int) (bool, error) {
	a, b := &r.entries[i], &r.entries[j]
	if a.order > b.order {
		return r.precedes(t, a.key, b.key)
	}
	after, err := r.precedes(t, b.key, a.key)
	return !after, err
}

// settle moves an entry down to its place.
func (r *ranking) settle(t *object.Thread, i int) error {
	for child := 2*i + 1; child < len(r.entries); i, child = child, 2*child+1 {
		if child+1 < len(r.entries) {
			if second, err := r.before(t, child+1, child); err != nil {
				return err
			} else if second {
				child++
			}
		}
		if swap, err := r.before(t, child, i); !swap || err != nil {
			return err
		}
		r.entries[i], r.entries[child] = r.entries[child], r.entries[i]
	}
	return t.Step(1)
}

func (r *ranking) arrange(t *object.Thread) (err error) {
	for i := len(r.entries)/2 - 1; i >= 0 && err == nil; i-- {
		err = r.settle(t, i)
	}
	return err
}

func (r *ranking) dropFirst(t *object.Thread) error {
	last := len(r.entries) - 1
	r.entries[0] = r.entries[last]
	r.entries = slices.Delete(r.entries, last, last+1)
	return r.settle(t, 0)
}
