package heapq

import (
	"cmp"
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

// best keeps the n best items in a heap that has the worst of them first.
func best(t *object.Thread, n int, items, key object.Value, smallest bool) (*object.List, error) {
	r := object.New[ranking](t, rankingType)
	defer t.Unpin(t.Pin(r.Value()))
	if r.key, r.descending = key, smallest; n <= 0 {
		return t.NewList(), nil
	}
	count := 0
	err := t.Iterate(items, func(item object.Value) error {
		key, err := r.keyOf(t, item)
		if count++; err != nil {
			return err
		} else if count <= n {
			if r.entries = append(r.entries, entry{key: key, item: item, order: -count}); count == n {
				return r.arrange(t)
			}
			return t.Reserve(4, object.ValueSize)
		}
		if better, err := r.precedes(t, r.entries[0].key, key); !better || err != nil {
			return err
		}
		r.entries[0] = entry{key: key, item: item, order: -count}
		return r.settle(t, 0)
	})
	if err == nil && count < n {
		err = r.arrange(t)
	}
	result := t.NewList()
	t.Pin(result.Value())
	for err == nil && len(r.entries) > 0 {
		result.Items = append(result.Items, r.entries[0].item)
		err = r.dropFirst(t)
	}
	result.Reverse()
	return result, err
}

// nSmallest returns sorted(iterable, key=key)[:n].
//
//py:def nsmallest(n, iterable, key=None)
func nSmallest(t *object.Thread, n int, items, key object.Value) (*object.List, error) {
	return best(t, n, items, key, true)
}

// nLargest returns sorted(iterable, key=key, reverse=True)[:n].
//
//py:def nlargest(n, iterable, key=None)
func nLargest(t *object.Thread, n int, items, key object.Value) (*object.List, error) {
	return best(t, n, items, key, false)
}

// A merger yields the items of sorted iterables in order.
//
//py:type mergerType _heapq.merge iterator weak
type merger struct {
	ranking
	waiting []object.Value // the iterables, until the first item is asked for
	running bool
}

// merge returns an iterator over the items of some sorted iterables, in order.
//
//py:def merge(*iterables, key=None, reverse=False)
func merge(t *object.Thread, iterables []object.Value, key object.Value, reverse bool) *merger {
	m := object.New[merger](t, mergerType)
	m.waiting, m.key, m.descending = slices.Clone(iterables), key, reverse
	return m
}

// refill has the i'th entry take the next item of its source, if there is one.
func (m *merger) refill(t *object.Thread, i int) (ok bool, err error) {
	e := &m.entries[i]
	item, err := t.Next(e.source)
	if item.IsNil() || err != nil {
		return false, err
	}
	if e.item = item; len(m.entries) > 1 || m.waiting != nil {
		e.key, err = m.keyOf(t, item)
	}
	return true, err
}

func (m *merger) advance(t *object.Thread) error {
	if m.waiting == nil {
		if ok, err := m.refill(t, 0); err != nil {
			return err
		} else if !ok {
			return m.dropFirst(t)
		}
		return m.settle(t, 0)
	}
	for order, iterable := range m.waiting {
		source, err := t.Iter(iterable)
		if err != nil {
			return err
		}
		last := len(m.entries)
		m.entries = append(m.entries, entry{source: source, order: order})
		if ok, err := m.refill(t, last); err != nil {
			return err
		} else if !ok {
			m.entries = m.entries[:last]
		}
	}
	m.waiting = nil
	return m.arrange(t)
}

//py:def mergerType.__next__()
func (m *merger) next(t *object.Thread) (v object.Value, err error) {
	if m.running {
		return v, t.Raise(object.ValueError, "generator already executing")
	} else if len(m.waiting)+len(m.entries) == 0 {
		return v, nil
	} else if err := t.Enter(" in heapq.merge"); err != nil {
		return v, err
	}
	m.running = true
	err = m.advance(t)
	t.Leave()
	if m.running = false; err != nil || len(m.entries) == 0 {
		return v, cmp.Or(err, m.close(t))
	}
	return m.entries[0].item, nil
}

// close ends the iteration.
//
//py:def mergerType.close()
func (m *merger) close(t *object.Thread) error {
	if m.running {
		return t.Raise(object.ValueError, "generator already executing")
	}
	m.waiting, m.entries = nil, nil
	return nil
}
