package array

import (
	"math"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// append adds an item at the end.
//
//py:def array.append(v, /)
func (a *Array) append(t *object.Thread, v object.Value) error {
	bits, err := a.bitsOf(t, v)
	if end := len(a.data); err == nil && end+a.size <= cap(a.data) && !a.exports.InUse(t) {
		a.data = a.data[:end+a.size]
		object.StoreItem(a.data[end:], bits)
		return nil
	}
	if err != nil {
		return err
	}
	return a.insertBits(t, a.length(), bits)
}

// clamp brings an index that may count from the end within the array.
func (a *Array) clamp(i int) int {
	if i < 0 {
		return max(i+a.length(), 0)
	}
	return min(i, a.length())
}

// insert adds an item before position i.
//
//py:def array.insert(i, v, /)
func (a *Array) insert(t *object.Thread, i int, v object.Value) error {
	bits, err := a.bitsOf(t, v)
	if err != nil {
		return err
	}
	return a.insertBits(t, a.clamp(i), bits)
}

func (a *Array) insertBits(t *object.Thread, i int, bits uint64) error {
	var item [8]byte
	object.StoreItem(item[:], bits)
	return a.replace(t, i, i, item[:a.size])
}

func (a *Array) appendAll(t *object.Thread, iterable object.Value) (err error) {
	if (iterable.IsExactList() || iterable.IsExactTuple()) && !a.exports.InUse(t) {
		if a.data, err = t.Grow(a.data, a.size*len(object.Cast[object.List](iterable).Items)); err != nil {
			return err
		}
	}
	return t.Iterate(iterable, func(v object.Value) error { return a.append(t, v) })
}

// extend adds the items of an iterable, or of an array of the same kind.
//
//py:def array.extend(bb, /)
func (a *Array) extend(t *object.Thread, v object.Value) error {
	other, ok := object.As[Array](v, ArrayType)
	switch {
	case !ok:
		return a.appendAll(t, v)
	case other.code != a.code:
		return t.Raise(object.TypeError, "can only extend with array of same kind")
	}
	return a.appendData(t, other.data)
}

// pop removes and returns the item at position i.
//
//py:def array.pop(i=-1, /)
func (a *Array) pop(t *object.Thread, i int) (object.Value, error) {
	if len(a.data) == 0 {
		return object.Value{}, t.Raise(object.IndexError, "pop from empty array")
	}
	i, err := a.position(t, object.Int(i), "pop")
	if err != nil {
		return object.Value{}, err
	}
	v, err := a.at(t, i)
	if err != nil {
		return v, err
	}
	return v, a.replace(t, i, i+1, nil)
}

// clear removes all items.
//
//py:def array.clear()
func (a *Array) clear(t *object.Thread) error { return a.replace(t, 0, a.length(), nil) }

// find returns the first position from start and below stop whose item equals v, or -1.
func (a *Array) find(t *object.Thread, v object.Value, start, stop int) (int, error) {
	for i := start; i < min(stop, a.length()); i++ {
		item, err := a.at(t, i)
		if err != nil {
			return -1, err
		}
		if equal, err := t.Equal(item, v); equal || err != nil {
			return i, err
		}
		if err := t.Step(1); err != nil {
			return -1, err
		}
	}
	return -1, nil
}

//py:def array.__contains__(key, /)
func (a *Array) contains(t *object.Thread, v object.Value) (bool, error) {
	i, err := a.find(t, v, 0, math.MaxInt)
	return i >= 0, err
}

// count returns how many items equal v.
//
//py:def array.count(v, /)
func (a *Array) count(t *object.Thread, v object.Value) (n int, err error) {
	for i := -1; ; n++ {
		if i, err = a.find(t, v, i+1, math.MaxInt); i < 0 || err != nil {
			return n, err
		}
	}
}

// index returns the first position of v.
//
//py:def array.index(v, start=0, stop=sys.maxsize, /)
func (a *Array) index(t *object.Thread, v object.Value, start, stop int) (int, error) {
	i, err := a.find(t, v, a.clamp(start), a.clamp(stop))
	if i < 0 && err == nil {
		err = t.Raise(object.ValueError, "array.index(x): x not in array")
	}
	return i, err
}

// remove takes out the first item that equals v.
//
//py:def array.remove(v, /)
func (a *Array) remove(t *object.Thread, v object.Value) error {
	switch i, err := a.find(t, v, 0, math.MaxInt); {
	case err != nil:
		return err
	case i < 0:
		return t.Raise(object.ValueError, "array.remove(x): x not in array")
	default:
		return a.replace(t, a.clamp(i), a.clamp(i+1), nil)
	}
}

// byteSwap reverses the bytes of each item.
//
//py:def array.byteswap()
func (a *Array) byteSwap() {
	for item := range slices.Chunk(a.data, a.size) {
		slices.Reverse(item)
	}
}

// reverse turns the order of the items around.
//
//py:def array.reverse()
func (a *Array) reverse() {
	slices.Reverse(a.data)
	a.byteSwap()
}

// clone returns a copy.
//
//py:def array.__copy__()
func (a *Array) clone(t *object.Thread) *Array {
	return newArray(t, ArrayType, a.code, slices.Clone(a.data))
}

//py:def array.__deepcopy__(unused, /)
func (a *Array) deepCopy(t *object.Thread, _ object.Value) *Array { return a.clone(t) }

// bufferInfo returns a number that stands for the array's memory, and the count of items.
//
//py:def array.buffer_info()
func (a *Array) bufferInfo(t *object.Thread) object.Value {
	return t.NewPair(t.NewUint(a.Value().ID()), object.Int(a.length()))
}

//py:def array.__sizeof__()
func (a *Array) sizeOf() int { return 64 + len(a.data) }

// iterator goes through an array's items.
//
//py:type iteratorType array.arrayiterator iterator
type iterator struct {
	object.Header
	array *Array // nil once exhausted
	index int
}

//py:def array.__iter__()
func (a *Array) iter(t *object.Thread) *iterator {
	it := object.New[iterator](t, iteratorType)
	it.array = a
	return it
}

//py:def arrayiterator.__next__()
func (it *iterator) next(t *object.Thread) (object.Value, error) {
	if it.array == nil || it.index >= it.array.length() {
		it.array = nil
		return object.Value{}, nil
	}
	it.index++
	return it.array.at(t, it.index-1)
}

// Ahead implements [object.Foreseer].
func (it *iterator) Ahead(t *object.Thread, room []object.Value) []object.Value {
	a := it.array
	if a == nil || a.isText() {
		return nil
	}
	room = room[:max(min(len(room), a.length()-it.index), 0)]
	for i := range room {
		bits := object.LoadItem(a.data[(it.index+i)*a.size:][:a.size])
		if f := math.Float64frombits(bits); a.code == 'd' && f == f {
			room[i] = object.Float(f)
		} else {
			room[i] = t.ItemValue(a.code, a.size, bits)
		}
	}
	return room
}

// Skip implements [object.Foreseer].
func (it *iterator) Skip(_ *object.Thread, n int, _ object.Value) { it.index += n }

//py:def arrayiterator.__reduce__()
func (it *iterator) reduce(t *object.Thread) (*object.Tuple, error) {
	iter, err := t.ImportFrom("builtins", "iter")
	if it.array == nil {
		return t.Reduction(iter, object.EmptyTuple.Value()), err
	}
	return t.Reduction(iter, it.array.Value()).With(t, object.Int(it.index)), err
}

//py:def arrayiterator.__setstate__(state, /)
func (it *iterator) setState(index int) {
	if it.array != nil {
		it.index = it.array.clamp(max(index, 0))
	}
}
