package itertools

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// picker yields tuples of items that it picks by position.
//
//py:type ProductType itertools.product subclass iterator
//py:type CombinationsType itertools.combinations subclass iterator
//py:type ReplacementType itertools.combinations_with_replacement subclass iterator
//py:type PermutationsType itertools.permutations subclass iterator
type picker struct {
	object.Header
	pools   []*object.Tuple // what each place of the result is picked from
	pool    *object.Tuple   // the same for all places, except in a product
	size    int             // of a result
	indices []int           // of the latest result; in a permutation, then those left over
	cycles  []int           // in a permutation, how many choices each place still has
	gap     int             // in a combination, the least by which an index is above the one before

	started, stopped bool

	// Few places need no allocation of their own.
	fewPools   [3]*object.Tuple
	fewIndices [3]int
}

// place makes room for results of that size.
func (it *picker) place(size int) {
	it.size, it.pools, it.indices = size, slices.Grow(it.fewPools[:0], size)[:size], slices.Grow(it.fewIndices[:0], size)[:size]
}

// indexSize is what one place of a result costs a picker.
const indexSize = 24

// newProduct yields every tuple of one item from each iterable, as nested loops would.
//
//py:def product.__new__(*iterables, repeat=1)
func newProduct(t *object.Thread, cls *object.Type, iterables []object.Value, repeat int) (*picker, error) {
	switch {
	case repeat < 0:
		return nil, t.Raise(object.ValueError, "repeat argument cannot be negative")
	case repeat == 0 || len(iterables) == 0:
		iterables, repeat = nil, 0
	case t.Reserve(repeat, len(iterables)*indexSize) != nil:
		return nil, t.Raise(object.OverflowError, "repeat argument too large")
	}
	it := object.New[picker](t, cls)
	defer t.Unpin(t.Pin(it.Value()))
	it.place(repeat * len(iterables))
	for i, iterable := range iterables {
		pool, err := t.ToTuple(iterable)
		if err != nil {
			return nil, err
		}
		for it.stopped = it.stopped || len(pool.Items) == 0; i < it.size; i += len(iterables) {
			it.pools[i] = pool
		}
	}
	return it, nil
}

// newPicker returns a picker of size items from one iterable, at the first of them.
func newPicker(t *object.Thread, cls *object.Type, iterable object.Value, size int) (it *picker, err error) {
	if size < 0 {
		return nil, t.Raise(object.ValueError, "r must be non-negative")
	}
	it = object.New[picker](t, cls)
	if it.pool, err = t.ToTuple(iterable); err == nil {
		err = t.Reserve(size, indexSize)
	}
	if err != nil {
		return nil, err
	}
	it.place(size)
	for i := range it.pools {
		it.pools[i] = it.pool
	}
	return it, nil
}

// newCombinations yields every choice of r items, each in their original order.
//
//py:def combinations.__new__(iterable, r)
func newCombinations(t *object.Thread, cls *object.Type, iterable object.Value, size int) (*picker, error) {
	it, err := newPicker(t, cls, iterable, size)
	if err == nil {
		it.stopped, it.gap = size > len(it.pool.Items), 1
		countUp(it.indices, 0, 1)
	}
	return it, err
}

// newReplacement yields every choice of r items in their original order, where an item may come again.
//
//py:def combinations_with_replacement.__new__(iterable, r)
func newReplacement(t *object.Thread, cls *object.Type, iterable object.Value, size int) (*picker, error) {
	it, err := newPicker(t, cls, iterable, size)
	if err == nil {
		it.stopped = size > 0 && len(it.pool.Items) == 0
	}
	return it, err
}

// newPermutations yields every ordering of r of the items, by default of all.
//
//py:def permutations.__new__(iterable, r=None)
func newPermutations(t *object.Thread, cls *object.Type, iterable, r object.Value) (*picker, error) {
	pool, err := t.ToTuple(iterable)
	if err != nil {
		return nil, err
	}
	n := len(pool.Items)
	size := n
	if !r.IsNone() {
		if r.Shape().Kind != object.KindInt {
			return nil, t.Raise(object.TypeError, "Expected int as r")
		}
		if size, err = t.ToInt(r); err != nil {
			return nil, err
		}
	}
	it, err := newPicker(t, cls, pool.Value(), size)
	if err == nil {
		it.stopped, it.indices, it.cycles = size > n, make([]int, n), it.indices
		countUp(it.indices, 0, 1)
		countUp(it.cycles, n, -1)
	}
	return it, err
}

func countUp(numbers []int, first, step int) {
	for i := range numbers {
		numbers[i] = first + i*step
	}
}

// advance moves the indices to the next result, and reports whether there is one.
func (it *picker) advance() bool {
	switch last := it.size - 1; {
	case it.stopped:
	case !it.started:
		it.started = true
	case last >= 0 && it.cycles == nil && it.indices[last] < len(it.pools[last].Items)-1:
		it.indices[last]++
	case it.pool == nil:
		it.stopped = !it.advanceProduct()
	case it.cycles != nil:
		it.stopped = !it.advancePermutation()
	default:
		it.stopped = !it.advanceAscending()
	}
	return !it.stopped
}

//py:def product,combinations,combinations_with_replacement,permutations.__next__()
func (it *picker) next(t *object.Thread) object.Value {
	if !it.advance() {
		return object.Value{}
	}
	result := t.NewTupleSized(it.size)
	items, indices := result.Items[:len(it.pools)], it.indices[:len(it.pools)]
	for i, pool := range it.pools {
		items[i] = pool.Items[indices[i]]
	}
	return result.Value()
}

// NextPair is [object.Thread.NextPair].
func (it *picker) NextPair(*object.Thread) (first, second object.Value, ok bool, err error) {
	if it.size == 2 && it.advance() {
		first, second = it.pools[0].Items[it.indices[0]], it.pools[1].Items[it.indices[1]]
	}
	return first, second, it.size == 2, nil
}

func (it *picker) advanceProduct() bool {
	for i := it.size - 1; i >= 0; i-- {
		if it.indices[i]++; it.indices[i] < len(it.pools[i].Items) {
			return true
		}
		it.indices[i] = 0
	}
	return false
}

// highest returns the last index that place i can have.
func (it *picker) highest(i int) int { return len(it.pools[i].Items) - 1 - it.gap*(it.size-1-i) }

func (it *picker) advanceAscending() bool {
	for i := it.size - 1; i >= 0; i-- {
		if it.indices[i] < it.highest(i) {
			countUp(it.indices[i:], it.indices[i]+1, it.gap)
			return true
		}
	}
	return false
}

func (it *picker) advancePermutation() bool {
	indices, n := it.indices, len(it.indices)
	for i := it.size - 1; i >= 0; i-- {
		if it.cycles[i]--; it.cycles[i] > 0 {
			other := n - it.cycles[i]
			indices[i], indices[other] = indices[other], indices[i]
			return true
		}
		for j := i; j < n-1; j++ {
			indices[j], indices[j+1] = indices[j+1], indices[j]
		}
		it.cycles[i] = n - i
	}
	return false
}

func tupleOfInts(t *object.Thread, numbers []int) object.Value {
	tuple := t.NewTupleSized(len(numbers))
	for i, n := range numbers {
		tuple.Items[i] = object.Int(n)
	}
	return tuple.Value()
}

//py:def product,combinations,combinations_with_replacement,permutations.__reduce__()
func (it *picker) reduce(t *object.Thread) (*object.Tuple, error) {
	var args []object.Value
	switch {
	case it.pool == nil && it.stopped:
		return reduction(t, it.Header, stateless, object.EmptyTuple.Value())
	case it.stopped:
		return reduction(t, it.Header, stateless, object.EmptyTuple.Value(), object.Int(1))
	case it.pool != nil:
		args = []object.Value{it.pool.Value(), object.Int(it.size)}
	default:
		for _, pool := range it.pools {
			args = append(args, pool.Value())
		}
	}
	state := stateless
	if it.started {
		if state = tupleOfInts(t, it.indices); it.cycles != nil {
			state = t.NewPair(state, tupleOfInts(t, it.cycles))
		}
	}
	return reduction(t, it.Header, state, args...)
}

// restore reads numbers from a tuple, and keeps each from lowest to its highest.
func (it *picker) restore(t *object.Thread, numbers []int, state object.Value, lowest int, highest func(i int) int) error {
	tuple, ok := object.AsTuple(state)
	if !ok || len(tuple.Items) != len(numbers) {
		return t.Raise(object.ValueError, "invalid arguments")
	}
	for i, v := range tuple.Items {
		n, err := t.ToInt(v)
		if err != nil {
			return err
		}
		numbers[i] = max(min(n, highest(i)), lowest)
	}
	it.started = true
	return nil
}

//py:def product,combinations,combinations_with_replacement.__setstate__(state, /)
func (it *picker) setState(t *object.Thread, state object.Value) error {
	if err := warnOfPickling(t); err != nil {
		return err
	}
	return it.restore(t, it.indices, state, 0, it.highest)
}

//py:def permutations.__setstate__(state, /)
func (it *picker) setPermutationState(t *object.Thread, state object.Value) error {
	items, err := stateItems(t, state, 2, 2)
	if err != nil {
		return err
	}
	n := len(it.indices)
	if err := it.restore(t, it.indices, items[0], 0, func(int) int { return n - 1 }); err != nil {
		return err
	}
	return it.restore(t, it.cycles, items[1], 1, func(i int) int { return n - i })
}
