package collections

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/pitu/pitu/internal/object"
)

// deque is a sequence that grows and shrinks quickly at both ends. With a maxlen,
// an item that comes in at one end pushes one out at the other.
//
//py:type DequeType collections.deque subclass weak sequence concat unhashable generic new
type deque struct {
	object.Header
	ring    []object.Value // its length is a power of two, or zero
	head, n int
	limit   int
	bounded bool
	changes uint // lets a loop notice that items came, went or moved
}

func (d *deque) at(i int) *object.Value { return &d.ring[(d.head+i)&(len(d.ring)-1)] }

// appendTo appends the items in order.
func (d *deque) appendTo(items []object.Value) []object.Value {
	first := min(d.n, len(d.ring)-d.head)
	return append(append(items, d.ring[d.head:d.head+first]...), d.ring[:d.n-first]...)
}

// resize moves the items to a ring with room for n.
func (d *deque) resize(t *object.Thread, n int) error {
	size := 1 << bits.Len(uint(max(n, 8)-1))
	if err := t.Reserve(max(size, n), object.ValueSize); err != nil {
		return err
	}
	d.ring, d.head = d.appendTo(make([]object.Value, 0, size))[:size], 0
	return nil
}

// push adds an item at one end.
func (d *deque) push(t *object.Thread, v object.Value, left bool) error {
	if d.bounded && d.n == d.limit {
		if d.n == 0 {
			return nil
		}
		d.take(!left)
	}
	if d.n == len(d.ring) {
		if err := d.resize(t, d.n+1); err != nil {
			return err
		}
	}
	if left {
		d.head = (d.head - 1) & (len(d.ring) - 1)
		d.ring[d.head] = v
	} else {
		*d.at(d.n) = v
	}
	d.n++
	d.changes++
	return nil
}

// take removes the item at one end, which must exist.
func (d *deque) take(left bool) object.Value {
	d.n--
	d.changes++
	place := d.at(d.n)
	if left {
		place, d.head = &d.ring[d.head], (d.head+1)&(len(d.ring)-1)
	}
	v := *place
	*place = object.Value{}
	return v
}

func (d *deque) popEnd(t *object.Thread, left bool) (object.Value, error) {
	if d.n == 0 {
		return object.Value{}, t.Raise(object.IndexError, "pop from an empty deque")
	}
	if len(d.ring) > 1024 && d.n < len(d.ring)/16 {
		if err := d.resize(t, 2*d.n); err != nil {
			return object.Value{}, err
		}
	}
	return d.take(left), nil
}

//py:def deque.__init__(iterable=(), maxlen=None)
func (d *deque) init(t *object.Thread, iterable, maxLen object.Value) (err error) {
	limit := 0
	if !maxLen.IsNone() {
		if maxLen.Shape().Kind != object.KindInt {
			return t.Raise(object.TypeError, "an integer is required")
		}
		if limit, err = t.ToInt(maxLen); err != nil {
			return err
		}
		if limit < 0 {
			return t.Raise(object.ValueError, "maxlen must be non-negative")
		}
	}
	d.clear()
	d.limit, d.bounded = limit, !maxLen.IsNone()
	return d.extend(t, iterable)
}

// maxLen is the most items that the deque keeps, or None.
//
//py:get deque.maxlen
func (d *deque) maxLen() object.Value {
	if d.bounded {
		return object.Int(d.limit)
	}
	return object.None
}

// SizeField implements [object.Sized].
func (d *deque) SizeField() *int { return &d.n }

//py:def deque.__len__()
func (d *deque) length() int { return d.n }

//py:def deque.__sizeof__()
func (d *deque) sizeOf() int { return 72 + len(d.ring)*object.ValueSize }

// append adds an item on the right.
//
//py:def deque.append(item, /)
func (d *deque) append(t *object.Thread, v object.Value) error { return d.push(t, v, false) }

// appendLeft adds an item on the left.
//
//py:def deque.appendleft(item, /)
func (d *deque) appendLeft(t *object.Thread, v object.Value) error { return d.push(t, v, true) }

// pop removes the rightmost item and returns it.
//
//py:def deque.pop()
func (d *deque) pop(t *object.Thread) (object.Value, error) { return d.popEnd(t, false) }

// popLeft removes the leftmost item and returns it.
//
//py:def deque.popleft()
func (d *deque) popLeft(t *object.Thread) (object.Value, error) { return d.popEnd(t, true) }

// clear removes all items.
//
//py:def deque.clear()
func (d *deque) clear() {
	if d.n > 0 {
		d.ring, d.head, d.n = nil, 0, 0
		d.changes++
	}
}

func (d *deque) snapshot(t *object.Thread) *object.List {
	t.Charge(d.n * object.ValueSize)
	return t.ListOf(d.appendTo(make([]object.Value, 0, d.n)))
}

func (d *deque) pushAll(t *object.Thread, iterable object.Value, left bool) error {
	if iterable == d.Value() {
		iterable = d.snapshot(t).Value()
	}
	return t.Iterate(iterable, func(v object.Value) error { return d.push(t, v, left) })
}

// extend adds each item of an iterable on the right.
//
//py:def deque.extend(iterable, /)
func (d *deque) extend(t *object.Thread, iterable object.Value) error {
	return d.pushAll(t, iterable, false)
}

// extendLeft adds each item of an iterable on the left, which reverses them.
//
//py:def deque.extendleft(iterable, /)
func (d *deque) extendLeft(t *object.Thread, iterable object.Value) error {
	return d.pushAll(t, iterable, true)
}

// copy returns a deque of the same class, items and maxlen.
//
//py:def deque.copy()
//py:def deque.__copy__()
func (d *deque) copy(t *object.Thread) (*deque, error) {
	if d.Type() == DequeType {
		twin := new(*d)
		return twin, twin.resize(t, d.n)
	}
	args := []object.Value{d.Value()}
	if d.bounded {
		args = append(args, d.maxLen())
	}
	made, err := t.Call(d.Type().Value(), args...)
	if err != nil {
		return nil, err
	}
	twin, ok := object.As[deque](made, DequeType)
	if !ok {
		return nil, t.Raise(object.TypeError, "%s() must return a deque, not %s", d.Type().Name, made.TypeName())
	}
	return twin, nil
}

// rotate moves the last n items to the front or, for a negative n, the first ones to the back.
//
//py:def deque.rotate(n=1, /)
func (d *deque) rotate(t *object.Thread, steps int) {
	if d.n < 2 {
		return
	}
	d.changes++
	if steps %= d.n; steps > d.n/2 {
		steps -= d.n
	} else if steps < -d.n/2 {
		steps += d.n
	}
	t.Countdown -= max(steps, -steps) / 8
	for ; steps > 0; steps-- {
		*d.at(-1), *d.at(d.n - 1) = *d.at(d.n - 1), *d.at(-1)
		d.head = (d.head - 1) & (len(d.ring) - 1)
	}
	for ; steps < 0; steps++ {
		*d.at(0), *d.at(d.n) = *d.at(d.n), *d.at(0)
		d.head = (d.head + 1) & (len(d.ring) - 1)
	}
}

// reverse puts the items in the opposite order.
//
//py:def deque.reverse()
func (d *deque) reverse() {
	for i, j := 0, d.n-1; i < j; i, j = i+1, j-1 {
		*d.at(i), *d.at(j) = *d.at(j), *d.at(i)
	}
	d.changes++
}

// insert adds an item before that position.
//
//py:def deque.insert(index, value, /)
func (d *deque) insert(t *object.Thread, i int, v object.Value) error {
	if d.bounded && d.n == d.limit {
		return t.Raise(object.IndexError, "deque already at its maximum size")
	}
	if i < 0 {
		i = max(i+d.n, 0)
	}
	if i >= d.n {
		return d.append(t, v)
	}
	d.rotate(t, -i)
	err := d.appendLeft(t, v)
	d.rotate(t, i)
	return err
}

func (d *deque) removeAt(t *object.Thread, i int) {
	d.rotate(t, -i)
	d.take(true)
	d.rotate(t, i)
}

func (d *deque) position(t *object.Thread, key object.Value) (int, error) {
	if !key.IsInt() && !t.HasIndex(key) {
		return 0, t.Raise(object.TypeError, "sequence index must be integer, not '%s'", key.TypeName())
	}
	i, err := t.IndexOr(key, object.IndexError)
	if i < 0 {
		i += d.n
	}
	if err == nil && uint(i) >= uint(d.n) {
		err = t.Raise(object.IndexError, "deque index out of range")
	}
	return i, err
}

//py:def deque.__getitem__(key, /)
func (d *deque) getItem(t *object.Thread, key object.Value) (object.Value, error) {
	i, err := d.position(t, key)
	if err != nil {
		return object.Value{}, err
	}
	return *d.at(i), nil
}

//py:def deque.__setitem__(key, value, /)
func (d *deque) setItem(t *object.Thread, key, v object.Value) error {
	i, err := d.position(t, key)
	if err == nil {
		*d.at(i) = v
	}
	return err
}

//py:def deque.__delitem__(key, /)
func (d *deque) delItem(t *object.Thread, key object.Value) error {
	i, err := d.position(t, key)
	if err == nil {
		d.removeAt(t, i)
	}
	return err
}

const mutated = "deque mutated during iteration"

// search returns the first position of v in start:stop, or -1. It raises ifChanged if a comparison changes the deque.
func (d *deque) search(t *object.Thread, v object.Value, start, stop int, ifChanged *object.Type) (int, error) {
	for i, changes := start, d.changes; i < min(stop, d.n); i++ {
		same, err := t.Equal(*d.at(i), v)
		if err == nil && d.changes != changes {
			err = t.Raise(ifChanged, mutated)
		}
		if t.Countdown--; same || err != nil {
			return i, err
		}
	}
	return -1, nil
}

//py:def deque.__contains__(key, /)
func (d *deque) contains(t *object.Thread, v object.Value) (bool, error) {
	i, err := d.search(t, v, 0, d.n, object.RuntimeError)
	return i >= 0, err
}

// count returns how many items equal value.
//
//py:def deque.count(value, /)
func (d *deque) count(t *object.Thread, v object.Value) (count int, err error) {
	for i := 0; ; i, count = i+1, count+1 {
		if i, err = d.search(t, v, i, d.n, object.RuntimeError); i < 0 || err != nil {
			return count, err
		}
	}
}

func (d *deque) mustFind(t *object.Thread, v object.Value, start, stop int, ifChanged *object.Type) (int, error) {
	i, err := d.search(t, v, start, stop, ifChanged)
	if i < 0 && err == nil {
		err = t.RaiseAbout(object.ValueError, "%s is not in deque", v)
	}
	return i, err
}

// index returns the first position of value, or raises ValueError.
//
//py:def deque.index(value, start=?, stop=?, /)
func (d *deque) index(t *object.Thread, v, from, to object.Value) (int, error) {
	start, err := t.SearchBound(from, 0, d.n)
	if err != nil {
		return 0, err
	}
	stop, err := t.SearchBound(to, math.MaxInt, d.n)
	if err != nil {
		return 0, err
	}
	return d.mustFind(t, v, start, stop, object.RuntimeError)
}

// remove deletes the first item that equals value, or raises ValueError.
//
//py:def deque.remove(value, /)
func (d *deque) remove(t *object.Thread, v object.Value) error {
	i, err := d.mustFind(t, v, 0, d.n, object.IndexError)
	if err == nil {
		d.removeAt(t, i)
	}
	return err
}

//py:def deque.__iadd__(value, /)
func (d *deque) inPlaceAdd(t *object.Thread, v object.Value) (*deque, error) {
	return d, d.extend(t, v)
}

//py:def deque.__add__(value, /)
func (d *deque) add(t *object.Thread, v object.Value) (*deque, error) {
	if !v.IsInstance(DequeType) {
		return nil, t.Raise(object.TypeError, `can only concatenate deque (not "%s") to deque`, v.TypeName())
	}
	sum, err := d.copy(t)
	if err != nil {
		return nil, err
	}
	return sum.inPlaceAdd(t, v)
}

//py:def deque.__imul__(value, /)
func (d *deque) inPlaceRepeat(t *object.Thread, times int) (_ *deque, err error) {
	if times <= 0 || d.n == 0 {
		d.clear()
		return d, nil
	}
	if d.bounded && times > d.limit/d.n {
		times = d.limit/d.n + 1 // any more would only push out their equals
	}
	err = t.Reserve(times, d.n*object.ValueSize)
	for once := d.snapshot(t).Value(); times > 1 && err == nil; times-- {
		err = d.extend(t, once)
	}
	return d, err
}

//py:def deque.__mul__(value, /)
//py:def deque.__rmul__(value, /)
func (d *deque) repeat(t *object.Thread, times int) (*deque, error) {
	product, err := d.copy(t)
	if err != nil {
		return nil, err
	}
	return product.inPlaceRepeat(t, times)
}

//py:def deque.__repr__()
func (d *deque) repr(t *object.Thread) (*object.Str, error) {
	items, err := t.Collect(d.Value())
	if err != nil {
		return nil, err
	}
	end := "])"
	if d.bounded {
		end = "], maxlen=" + strconv.Itoa(d.limit) + ")"
	}
	return t.ReprItems(d.Value(), t.ListOf(items), d.Type().ShortName()+"([", end, "[...]")
}

//py:def deque.__reduce__()
func (d *deque) reduce(t *object.Thread) (*object.Tuple, error) {
	state, err := t.GetState(d.Value())
	if err != nil {
		return nil, err
	}
	var args []object.Value
	if d.bounded {
		args = []object.Value{object.EmptyTuple.Value(), d.maxLen()}
	}
	items, err := t.Iter(d.Value())
	return t.Reduction(d.Type().Value(), args...).With(t, state, items), err
}

func (d *deque) compare(t *object.Thread, op object.CompareOp, v object.Value) (object.Value, error) {
	other, ok := object.As[deque](v, DequeType)
	if !ok {
		return object.NotImplemented, nil
	}
	if d.n != other.n && (op == object.Eq || op == object.Ne) {
		return object.Bool(op == object.Ne), nil
	}
	return t.Compare(op, d.snapshot(t).Value(), other.snapshot(t).Value())
}

//py:def deque.__eq__(value, /)
func (d *deque) eq(t *object.Thread, other object.Value) (object.Value, error) {
	return d.compare(t, object.Eq, other)
}

//py:def deque.__ne__(value, /)
func (d *deque) ne(t *object.Thread, other object.Value) (object.Value, error) {
	return d.compare(t, object.Ne, other)
}

//py:def deque.__lt__(value, /)
func (d *deque) lt(t *object.Thread, other object.Value) (object.Value, error) {
	return d.compare(t, object.Lt, other)
}

//py:def deque.__le__(value, /)
func (d *deque) le(t *object.Thread, other object.Value) (object.Value, error) {
	return d.compare(t, object.Le, other)
}

//py:def deque.__gt__(value, /)
func (d *deque) gt(t *object.Thread, other object.Value) (object.Value, error) {
	return d.compare(t, object.Gt, other)
}

//py:def deque.__ge__(value, /)
func (d *deque) ge(t *object.Thread, other object.Value) (object.Value, error) {
	return d.compare(t, object.Ge, other)
}

// dequeIter iterates over a deque, which must not change meanwhile.
//
//py:type DequeIterType collections._deque_iterator iterator
//py:type DequeReverseIterType collections._deque_reverse_iterator iterator
type dequeIter struct {
	object.Header
	deque   *deque
	left    int
	changes uint
}

//py:def _deque_iterator,_deque_reverse_iterator.__new__(deque, index=0, /)
func newDequeIter(t *object.Thread, cls *object.Type, d *deque, skip int) *dequeIter {
	it := object.New[dequeIter](t, cls)
	it.deque, it.left, it.changes = d, d.n-min(max(skip, 0), d.n), d.changes
	return it
}

//py:def deque.__iter__()
func (d *deque) iter(t *object.Thread) *dequeIter { return newDequeIter(t, DequeIterType, d, 0) }

// reversed returns an iterator from the right to the left.
//
//py:def deque.__reversed__()
func (d *deque) reversed(t *object.Thread) *dequeIter {
	return newDequeIter(t, DequeReverseIterType, d, 0)
}

//py:def _deque_iterator,_deque_reverse_iterator.__next__()
func (it *dequeIter) next(t *object.Thread) (object.Value, error) {
	d, forward := it.deque, it.Type() == DequeIterType
	if d.changes != it.changes && (forward || it.left > 0) {
		it.left = 0
		return object.Value{}, t.Raise(object.RuntimeError, mutated)
	}
	if it.left == 0 {
		return object.Value{}, nil
	}
	if it.left--; forward {
		return *d.at(d.n - 1 - it.left), nil
	}
	return *d.at(it.left), nil
}

//py:def _deque_iterator,_deque_reverse_iterator.__length_hint__()
func (it *dequeIter) lengthHint() int { return it.left }

//py:def _deque_iterator,_deque_reverse_iterator.__reduce__()
func (it *dequeIter) reduce(t *object.Thread) *object.Tuple {
	return t.Reduction(it.Type().Value(), it.deque.Value(), object.Int(it.deque.n-it.left))
}
