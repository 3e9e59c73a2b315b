// Package collections is the module _collections: deque, defaultdict, OrderedDict,
// and what speeds up namedtuple and Counter.
package collections

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// setUp offers containers for special purposes.
//
//py:module Module _collections
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, DequeType, DequeIterType, DequeReverseIterType, DefaultDictType, OrderedDictType, TupleGetterType)
	return nil
}

var (
	nameGet   = object.Name("get")
	nameItems = object.Name("items")
	nameKeys  = object.Name("keys")
)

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

// newRecord returns an instance of a subclass of tuple that holds the items.
//
//py:def _new_record(cls, /, *items)
func newRecord(t *object.Thread, cls *object.Type, items []object.Value) (*object.Tuple, error) {
	if !cls.IsSubtype(object.TupleType) || cls == object.TupleType {
		return nil, t.Raise(object.TypeError, "tuple.__new__(%s): %[1]s is not a subtype of tuple", cls.Name)
	}
	return t.NewRecord(cls, items...), nil
}

// markRecordMaker notes that a function only passes its arguments to _new_record, so that calls can skip it.
//
//py:def _mark_record_maker(function, /)
func markRecordMaker(function *object.Function) { function.Code.MakesRecord = true }

// TupleGetter is a field of a named tuple.
//
//py:type TupleGetterType collections._tuplegetter
type TupleGetter struct {
	object.Header
	Index int
	doc   object.Value
}

//py:def _tuplegetter.__new__(index, doc, /)
func newTupleGetter(t *object.Thread, cls *object.Type, index int, doc object.Value) *TupleGetter {
	g := object.New[TupleGetter](t, cls)
	g.Index, g.doc = index, doc
	return g
}

//py:get _tuplegetter.__doc__
func (g *TupleGetter) getDoc() object.Value { return g.doc }

//py:set _tuplegetter.__doc__
func (g *TupleGetter) setDoc(doc object.Value) { g.doc = doc.OrNone() }

//py:def _tuplegetter.__get__(instance, owner=None, /)
func (g *TupleGetter) get(t *object.Thread, instance, _ object.Value) (object.Value, error) {
	switch tuple, ok := object.AsTuple(instance); {
	case ok && uint(g.Index) < uint(len(tuple.Items)):
		return tuple.Items[g.Index], nil
	case ok:
		return object.Value{}, t.Raise(object.IndexError, "tuple index out of range")
	case instance.IsNone():
		return g.Value(), nil
	}
	return object.Value{}, t.Raise(object.TypeError, "descriptor for index '%d' for tuple subclasses doesn't apply to '%s' object", g.Index, instance.TypeName())
}

//py:def _tuplegetter.__set__(instance, value, /)
func (*TupleGetter) set(t *object.Thread, _, _ object.Value) error {
	return t.Raise(object.AttributeError, "can't set attribute")
}

//py:def _tuplegetter.__delete__(instance, /)
func (*TupleGetter) delete(t *object.Thread, _ object.Value) error {
	return t.Raise(object.AttributeError, "can't delete attribute")
}

//py:def _tuplegetter.__repr__()
func (g *TupleGetter) repr(t *object.Thread) (*object.Str, error) {
	return t.ReprCall("_tuplegetter", []object.Value{object.Int(g.Index), g.doc}, nil)
}

//py:def _tuplegetter.__reduce__()
func (g *TupleGetter) reduce(t *object.Thread) *object.Tuple {
	return t.Reduction(g.Type().Value(), object.Int(g.Index), g.doc)
}

// reduceMapping is the __reduce__ of a dict that is made from args, and then given state and its items.
func reduceMapping(t *object.Thread, self, state object.Value, args ...object.Value) (*object.Tuple, error) {
	items, err := t.CallMethod(self, nameItems)
	if err == nil {
		items, err = t.Iter(items)
	}
	return t.Reduction(self.Type().Value(), args...).With(t, state, object.None, items), err
}

// TupleIndex lets the engine read the item directly.
func (g *TupleGetter) TupleIndex() int { return g.Index }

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
