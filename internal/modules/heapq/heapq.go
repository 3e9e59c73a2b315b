// Package heapq is the module _heapq: binary heaps in lists. Programs look at those
// lists, so each operation leaves the items where CPython's would.
package heapq

import "github.com/pitu/pitu/internal/object"

// setUp keeps lists in heap order, with the least item first.
//
//py:module Module _heapq
func setUp(t *object.Thread, m *object.Module) error {
	m.SetStr(t, "__about__", "A heap is a list in which no item is less than the one at (index - 1) // 2.")
	return nil
}

// order says which item belongs at the top of a heap.
type order bool

const (
	leastFirst    order = false
	greatestFirst order = true
)

// before reports whether heap[i] belongs above heap[j].
func (by order) before(t *object.Thread, heap *object.List, i, j int) (bool, error) {
	a, b, n := heap.Items[i], heap.Items[j], len(heap.Items)
	if by == greatestFirst {
		a, b = b, a
	}
	less, err := t.Less(a, b)
	if len(heap.Items) != n && err == nil {
		err = t.Raise(object.RuntimeError, "list changed size during iteration")
	}
	return less, err
}

func swap(items []object.Value, i, j int) {
	a, b := items[i], items[j]
	items[i].Set(b)
	items[j].Set(a)
}

// raise moves an item up, no higher than top, until its parent belongs above it.
func (by order) raise(t *object.Thread, heap *object.List, top, at int) error {
	for at > top {
		parent := (at - 1) / 2
		if above, err := by.before(t, heap, at, parent); !above || err != nil {
			return err
		}
		swap(heap.Items, at, parent)
		at = parent
	}
	return nil
}

// settle finds the place of the item at top. Most items belong near the bottom, so
// it takes fewer comparisons to go all the way down and then back up.
func (by order) settle(t *object.Thread, heap *object.List, top int) error {
	at, n := top, len(heap.Items)
	for child := 2*at + 1; child < n; child = 2*at + 1 {
		if child+1 < n {
			var left bool
			if a, b := heap.Items[child], heap.Items[child+1]; a.IsInt() && b.IsInt() && by == leastFirst {
				left = a.Int() < b.Int()
			} else if first, err := by.before(t, heap, child, child+1); err != nil {
				return err
			} else {
				left = first
			}
			child += int(object.Bool(!left).Int())
		}
		swap(heap.Items, at, child)
		at = child
	}
	return by.raise(t, heap, top, at)
}

func (by order) replace(t *object.Thread, heap *object.List, item object.Value) (object.Value, error) {
	if len(heap.Items) == 0 {
		return object.Value{}, t.Raise(object.IndexError, "index out of range")
	}
	top := heap.Items[0]
	heap.Items[0] = item
	defer t.Unpin(t.Pin(top))
	return top, by.settle(t, heap, 0)
}

func (by order) pop(t *object.Thread, heap *object.List) (object.Value, error) {
	if len(heap.Items) == 0 {
		return object.Value{}, t.Raise(object.IndexError, "index out of range")
	}
	last, err := heap.Pop(t, -1)
	if len(heap.Items) == 0 {
		return last, err
	}
	return by.replace(t, heap, last)
}

func (by order) heapify(t *object.Thread, heap *object.List) error {
	for i := len(heap.Items)/2 - 1; i >= 0; i-- {
		if err := by.settle(t, heap, i); err != nil {
			return err
		}
		if err := t.Step(2); err != nil {
			return err
		}
	}
	return nil
}

// push adds an item to a heap.
//
//py:def heappush(heap, item, /)
func push(t *object.Thread, heap *object.List, item object.Value) error {
	if err := heap.Append(t, item); err != nil {
		return err
	}
	return leastFirst.raise(t, heap, 0, len(heap.Items)-1)
}

// pop removes the least item of a heap and returns it.
//
//py:def heappop(heap, /)
func pop(t *object.Thread, heap *object.List) (object.Value, error) { return leastFirst.pop(t, heap) }

// replace removes the least item of a heap and returns it, and then adds item.
//
//py:def heapreplace(heap, item, /)
func replace(t *object.Thread, heap *object.List, item object.Value) (object.Value, error) {
	return leastFirst.replace(t, heap, item)
}

// pushPop adds item to a heap, and then removes the least item and returns it.
//
//py:def heappushpop(heap, item, /)
func pushPop(t *object.Thread, heap *object.List, item object.Value) (object.Value, error) {
	if len(heap.Items) == 0 {
		return item, nil
	}
	if less, err := t.Less(heap.Items[0], item); !less || err != nil {
		return item, err
	}
	return leastFirst.replace(t, heap, item)
}

// heapify turns a list into a heap, in linear time.
//
//py:def heapify(heap, /)
func heapify(t *object.Thread, heap *object.List) error { return leastFirst.heapify(t, heap) }

// popMax is heappop for a heap with its greatest item first.
//
//py:def _heappop_max(heap, /)
func popMax(t *object.Thread, heap *object.List) (object.Value, error) {
	return greatestFirst.pop(t, heap)
}

// replaceMax is heapreplace for a heap with its greatest item first.
//
//py:def _heapreplace_max(heap, item, /)
func replaceMax(t *object.Thread, heap *object.List, item object.Value) (object.Value, error) {
	return greatestFirst.replace(t, heap, item)
}

// heapifyMax is heapify for a heap with its greatest item first.
//
//py:def _heapify_max(heap, /)
func heapifyMax(t *object.Thread, heap *object.List) error { return greatestFirst.heapify(t, heap) }
