// Package collections is the module _collections: deque, defaultdict, OrderedDict,
// and what speeds up namedtuple and Counter.
package collections

import "github.com/pitu/pitu/internal/object"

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

// reduceMapping is the __reduce__ of a dict that is made from args, and then given state and its items.
func reduceMapping(t *object.Thread, self, state object.Value, args ...object.Value) (*object.Tuple, error) {
	items, err := t.CallMethod(self, nameItems)
	if err == nil {
		items, err = t.Iter(items)
	}
	return t.Reduction(self.Type().Value(), args...).With(t, state, object.None, items), err
}
