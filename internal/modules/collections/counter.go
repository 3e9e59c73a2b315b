package collections

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// This file has what speeds up Counter.

// countElements adds one to mapping[item] for each item of an iterable.
//
//py:def _count_elements(mapping, iterable, /)
func countElements(t *object.Thread, mapping, iterable object.Value) error {
	d, ok := object.AsDict(mapping)
	if ok && t.Inherits(d.Type(), object.DictType, object.SlotSetItem) && t.Lookup(d.Type(), nameGet) == t.Lookup(object.DictType, nameGet) {
		return t.Iterate(iterable, func(key object.Value) error {
			switch count, hash, err := d.Find(t, key); {
			case err != nil:
				return err
			case count == nil:
				d.Insert(t, key, hash, object.Int(1))
			case count.IsInt() && count.Int() < math.MaxInt64:
				count.Set(object.Int(count.Int() + 1))
			default:
				return storeOneMore(t, mapping, key, *count)
			}
			return nil
		})
	}
	return t.Iterate(iterable, func(key object.Value) error {
		count, err := t.CallMethod(mapping, nameGet, key, object.Int(0))
		if err != nil {
			return err
		}
		return storeOneMore(t, mapping, key, count)
	})
}

func storeOneMore(t *object.Thread, mapping, key, count object.Value) error {
	count, err := t.Binary(object.Add, count, object.Int(1))
	if err != nil {
		return err
	}
	return t.SetItem(mapping, key, count)
}

// commonest returns the n pairs of a dict with the highest counts, with equal ones in their order.
// It returns None unless the counts are all small ints.
//
//py:def _commonest(counts, n, /)
func commonest(t *object.Thread, counts *object.Dict, n int) (*object.List, error) {
	type pair struct {
		key   object.Value
		count int64
	}
	n = max(min(n, counts.Len()), 0)
	if err := t.Reserve(n, 4*object.ValueSize); err != nil {
		return nil, err
	}
	// The candidates are cut back to the best n whenever there are twice as many.
	best, bar := make([]pair, 0, min(2*n+8, counts.Len())), int64(math.MinInt64)
	cut := func() {
		slices.SortStableFunc(best, func(a, b pair) int { return cmp.Compare(b.count, a.count) })
		best = best[:n]
	}
	for key, count := range counts.All() {
		if !count.IsInt() || count.Int() == math.MinInt64 {
			return nil, nil
		}
		if count.Int() > bar && n > 0 {
			if best = append(best, pair{key, count.Int()}); len(best) == 2*n+8 {
				cut()
				bar = best[n-1].count
			}
		}
	}
	cut()
	ranked := t.NewListSized(n)
	for i, p := range best {
		ranked.Items[i] = t.NewPair(p.key, object.Int(p.count))
	}
	return ranked, t.Step(counts.Len())
}
