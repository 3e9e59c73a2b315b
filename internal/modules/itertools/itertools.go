// Package itertools is the module itertools: iterators that are built from other iterators.
package itertools

import "github.com/pitu/pitu/internal/object"

// setUp offers building blocks for loops that work lazily.
//
//py:module Module itertools
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, AccumulateType, BatchedType, ChainType, CombinationsType, ReplacementType, CompressType, CountType,
		CycleType, DropWhileType, FilterFalseType, GroupByType, GrouperType, ISliceType, PairwiseType, PermutationsType,
		ProductType, RepeatType, StarMapType, TakeWhileType, TeeType, TeeDataType, ZipLongestType)
	return nil
}

// warnOfPickling is how every __reduce__ and __setstate__ starts.
func warnOfPickling(t *object.Thread) error {
	return t.Warn(object.DeprecationWarning, 1, "Pickle, copy, and deepcopy support will be removed from itertools in Python 3.14.")
}

// reduction returns (type(self), args), and then the state unless that is nil.
func reduction(t *object.Thread, self object.Header, state object.Value, args ...object.Value) (*object.Tuple, error) {
	result := t.Reduction(self.Type().Value(), args...)
	if !state.IsNil() {
		result = result.With(t, state)
	}
	return result, warnOfPickling(t)
}

// stateless is the state of an iterator that its arguments describe in full.
var stateless object.Value

// stateItems returns the items of a state that must be a tuple of from least to most.
func stateItems(t *object.Thread, state object.Value, least, most int) ([]object.Value, error) {
	if err := warnOfPickling(t); err != nil {
		return nil, err
	}
	tuple, ok := object.AsTuple(state)
	if !ok {
		return nil, t.Raise(object.TypeError, "state is not a tuple")
	}
	if n := len(tuple.Items); n < least || n > most {
		return nil, t.Raise(object.TypeError, "function takes exactly %d arguments (%d given)", most, n)
	}
	return tuple.Items, nil
}

// nextOrDrop returns the next item of *source, and sets that to nil at its end or on an error.
func nextOrDrop(t *object.Thread, source *object.Value) (object.Value, error) {
	if source.IsNil() {
		return object.Value{}, nil
	}
	item, err := t.Next(*source)
	if item.IsNil() || err != nil {
		*source = object.Value{}
		return object.Value{}, err
	}
	return item, nil
}

// add returns a + b.
func add(t *object.Thread, a, b object.Value) (object.Value, error) {
	if sum := a.Int() + b.Int(); a.IsInt() && b.IsInt() && (sum < a.Int()) == (b.Int() < 0) {
		return object.Int(sum), nil
	}
	return t.Binary(object.Add, a, b)
}
