package heapq

import "github.com/pitu/pitu/internal/object"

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
