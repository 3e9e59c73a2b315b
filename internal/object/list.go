package object

import (
	"math/bits"
	"slices"
)

// List is a sequence that can change.
//
//py:type ListType list subclass kind=KindList sequence matchself concat unhashable generic new
type List struct {
	Header
	Items []Value
}

// ListOf returns a list that takes items for its own.
func (t *Thread) ListOf(items []Value) *List {
	t.Charge(32)
	return &List{Header{&listTypeData.root}, items}
}

// NewListSized returns a list of n nil items, which the caller must fill.
func (t *Thread) NewListSized(n int) *List {
	if n == 0 {
		return t.ListOf(nil)
	}
	// A tuple's allocation serves as well, and a short one holds its items.
	l := Cast[List](t.NewTupleSized(n).Value())
	l.Shape = &listTypeData.root
	return l
}

// NewList returns a list of a copy of items.
func (t *Thread) NewList(items ...Value) *List {
	l := t.NewListSized(len(items))
	copyValues(l.Items, items)
	return l
}

// copyValues is copy into other memory that has room for all. For a few, a loop is quicker than Go's two calls.
func copyValues(to, from []Value) int {
	if len(from) > 6 {
		return copy(to, from)
	}
	for i, v := range from {
		to[i] = v
	}
	return len(from)
}

// NewListWithRoom is NewList with room for at least so many items in all.
func (t *Thread) NewListWithRoom(items []Value, room int) *List {
	l := t.NewListSized(max(len(items), room))
	l.Items = l.Items[:copyValues(l.Items, items)]
	return l
}

// ToList returns list(v).
func (t *Thread) ToList(v Value) (*List, error) {
	if v.IsExactList() || v.IsExactTuple() {
		return Cast[List](v).Copy(t), nil
	}
	if n := plainLen(v); uint(n) <= maxUnasked {
		list := t.NewListSized(n)
		return list, t.listPlainly(list.Items, v)
	}
	list, err := t.gather(v)
	if cap(list.Items) != spareListSize {
		return list, err
	}
	copied := list.Copy(t)
	t.giveBack(list)
	return copied, err
}

// AsList returns v as a list, of any subclass.
func AsList(v Value) (*List, bool) { return asKind[List](v, KindList) }

// IsExactList reports whether v's type is list itself.
func (v Value) IsExactList() bool { return v.Shape() == &listTypeData.root }

// maxItemsInside is the most items that NewTupleSized puts in one allocation with their owner.
const maxItemsInside = 14

// grow makes room for extra more items.
func (l *List) grow(t *Thread, extra int) error {
	n := len(l.Items)
	if extra <= cap(l.Items)-n {
		return nil
	}
	room := max(2*n, 4)
	if n > 1<<22 {
		room = n + n/2
	}
	if err := t.Reserve(max(room, extra), ValueSize); err != nil {
		return err
	}
	old := l.Items
	l.Items = append(makePaged[Value](n+extra, max(room, n+extra))[:0], old...)
	if n <= maxItemsInside {
		clear(old) // they may lie inside the list, which would keep them alive
	}
	return nil
}

// Expect makes room for that many more items, as far as a guess should.
func (l *List) Expect(t *Thread, extra int) error { return l.grow(t, min(extra, 1<<16)) }

// Append adds an item at the end.
//
//py:def list.append(object, /)
func (l *List) Append(t *Thread, v Value) error {
	if len(l.Items) == cap(l.Items) {
		if err := l.grow(t, 1); err != nil {
			return err
		}
	}
	n := len(l.Items)
	l.Items = l.Items[:n+1]
	l.Items[n] = v
	return nil
}

// Extend adds the items of an iterable at the end.
//
//py:def list.extend(iterable, /)
func (l *List) Extend(t *Thread, v Value) error {
	if v.IsExactList() || v.IsExactTuple() || v == l.Value() {
		source := Cast[List](v)
		if err := l.grow(t, len(source.Items)); err != nil {
			return err
		}
		l.Items = append(l.Items, source.Items...)
		return nil
	}
	if extra := plainLen(v); extra >= 0 {
		if err := l.grow(t, extra); err != nil {
			return err
		}
		n := len(l.Items)
		l.Items = l.Items[:n+extra]
		return t.listPlainly(l.Items[n:], v)
	}
	it, err := t.Iter(v)
	if err != nil {
		return err
	}
	defer t.Unpin(t.Pin(it))
	hint := 0
	if ty := v.Type(); ty == MapType || ty == ZipType || ty == FilterType || ty == EnumerateType {
		hint = min(likelyLen(v, 3), maxUnasked)
	} else if ty.Flags&FlagPours == 0 {
		if hint, err = t.LengthHint(v, 0); err != nil {
			return err
		}
	}
	// A hint may be wrong, so one that could not be met is left to come true or not.
	if hint <= t.Interp.MaxRequest/ValueSize || v.Type().heap == nil {
		if err := l.grow(t, hint); err != nil {
			return err
		}
	}
	if next := it.Type().slots[SlotNext]; next != nil && !it.Type().IsHeap() && it.Type().Flags&FlagPours == 0 && AsForeseer(it) == nil {
		return l.extendNatively(t, it, Cast[Native](next.Value()).Next)
	}
	for sink := (Sink{Kind: Appending, Value: l.Value()}); ; {
		item, err := t.NextPast(it, &sink)
		if item.IsNil() || err != nil {
			return err
		}
		if err := l.Append(t, item); err != nil {
			return err
		}
	}
}

// extendNatively appends what a built-in iterator's next gives.
func (l *List) extendNatively(t *Thread, it Value, next func(*Thread, Value) (Value, error)) error {
	if err := t.Enter(" while iterating"); err != nil {
		return err
	}
	defer t.Leave()
	for {
		if err := t.StepPinned(); err != nil {
			return err
		}
		item, err := next(t, it)
		if item.IsNil() || err != nil {
			if Matches(err, StopIteration) {
				return nil
			}
			return err
		}
		if n := len(l.Items); n < cap(l.Items) {
			l.Items = l.Items[:n+1]
			l.Items[n] = item
		} else if err := l.Append(t, item); err != nil {
			return err
		}
	}
}

//py:def list.__init__(iterable=(), /, **kwargs)
func (l *List) init(t *Thread, iterable Value, kw Kwargs) error {
	if kw.Len() > 0 && t.Inherits(l.Type(), ListType, SlotNew) {
		return t.Raise(TypeError, "list() takes no keyword arguments")
	}
	l.Clear()
	return l.Extend(t, iterable)
}

//py:def list.__iadd__(value, /)
func (l *List) inPlaceAdd(t *Thread, v Value) (*List, error) { return l, l.Extend(t, v) }

//py:def list.__imul__(value, /)
func (l *List) inPlaceRepeat(t *Thread, times Value) (*List, error) {
	n, err := l.repeatedLen(t, times)
	if err == nil && n != len(l.Items) {
		items := makePaged[Value](n, n)
		fillRepeating(items, l.Items)
		l.Clear()
		l.Items = items
	}
	return l, err
}

// Clear removes all items.
//
//py:def list.clear()
func (l *List) Clear() { l.truncate(0) }

// truncate keeps the first n items, and gives back memory if most of it is unused.
func (l *List) truncate(n int) {
	if cap(l.Items) > 64 && n < cap(l.Items)/8 {
		l.Items = append(make([]Value, 0, 2*n), l.Items[:n]...)
		return
	}
	for i := n; i < len(l.Items); i++ {
		l.Items[i] = Value{}
	}
	l.Items = l.Items[:n]
}

// GetSlice returns l[start:stop] for bounds that are in range and in order.
func (l *List) GetSlice(t *Thread, start, stop int) *List { return t.NewList(l.Items[start:stop]...) }

// Copy returns a new list of the same items.
//
//py:def list.copy()
func (l *List) Copy(t *Thread) *List { return t.NewList(l.Items...) }

// Reverse puts the items in the opposite order.
//
//py:def list.reverse()
func (l *List) Reverse() { slices.Reverse(l.Items) }

// Insert adds an item before that position.
//
//py:def list.insert(index, object, /)
func (l *List) Insert(t *Thread, i int, v Value) error {
	if i < 0 {
		i = max(i+len(l.Items), 0)
	}
	i = min(i, len(l.Items))
	return l.Replace(t, i, i, []Value{v})
}

// Pop removes the item at that position, by default the last, and returns it.
//
//py:def list.pop(index=-1, /)
func (l *List) Pop(t *Thread, i int) (Value, error) {
	n := len(l.Items)
	if i < 0 {
		i += n
	}
	switch {
	case n == 0:
		return Value{}, t.Raise(IndexError, "pop from empty list")
	case uint(i) >= uint(n):
		return Value{}, t.Raise(IndexError, "pop index out of range")
	}
	v := l.Items[i]
	l.cut(i, i+1)
	return v, nil
}

// cut removes the items in start:stop. It moves whichever side is shorter, so a
// list serves as a queue.
func (l *List) cut(start, stop int) {
	switch gone, after := stop-start, len(l.Items)-stop; {
	case after == 0:
		l.truncate(start)
	case start < after && after > 64:
		copy(l.Items[gone:], l.Items[:start])
		clear(l.Items[:gone])
		l.moveStart(gone)
		// What lies before the start is kept alive too, and must not outweigh the rest.
		if room := cap(l.Items); room+gone > 1024 && bits.Len(uint(room+gone)) != bits.Len(uint(room)) {
			n := len(l.Items)
			l.relocate(0, 1<<bits.Len(uint(n+n/4))-1-n) // as far from the next time as can be
		}
	default:
		copy(l.Items[start:], l.Items[stop:])
		l.truncate(start + after)
	}
}

// relocate moves the items to new memory, with that much room before and after them.
func (l *List) relocate(before, after int) {
	n := len(l.Items)
	items := makePaged[Value](before+n, before+n+after)
	copy(items[before:], l.Items)
	l.Items = items
	l.moveStart(before)
}

// remove deletes the first item that equals value, or raises ValueError.
//
//py:def list.remove(value, /)
func (l *List) remove(t *Thread, v Value) error {
	i, err := l.search(t, v, 0, maxIndex)
	switch {
	case err != nil:
		return err
	case i < 0:
		return t.Raise(ValueError, "list.remove(x): x not in list")
	case i < len(l.Items):
		l.cut(i, i+1)
	}
	return nil
}

// Replace does l[start:stop] = items, for bounds that are in range and in order.
// items must not be l's own.
func (l *List) Replace(t *Thread, start, stop int, items []Value) error {
	if extra := len(items) - (stop - start); extra < 0 {
		l.cut(stop+extra, stop)
	} else if n := len(l.Items); extra > 0 && n > 256 && start < n/4 {
		if l.headRoom() < extra {
			if err := t.Reserve(n+n/2+extra, ValueSize); err != nil {
				return err
			}
			l.relocate(n/4+extra, n/4)
		}
		l.moveStart(-extra)
		t.Countdown -= copy(l.Items, l.Items[extra:extra+start]) / 64
	} else if extra > 0 {
		if err := l.grow(t, extra); err != nil {
			return err
		}
		l.Items = l.Items[:len(l.Items)+extra]
		t.Countdown -= copy(l.Items[stop+extra:], l.Items[stop:]) / 64
	}
	copyValues(l.Items[start:], items)
	return nil
}

//py:def list.__setitem__(key, value, /)
func (l *List) setItem(t *Thread, key, v Value) (err error) {
	if key.Shape() != &sliceTypeData.root {
		i, err := l.position(t, key, "assignment index")
		if err == nil {
			l.Items[i] = v
		}
		return err
	}
	slice := Cast[Slice](key)
	var source *List
	if (v.IsExactList() || v.IsExactTuple()) && v != l.Value() {
		source = Cast[List](v)
	} else {
		complaint := "must assign iterable to extended slice"
		if slice.Step.IsNone() || slice.Step == Int(1) {
			complaint = "can only assign an iterable"
		}
		items, err := t.CollectOr(v, complaint)
		if err != nil {
			return err
		}
		source = t.ListOf(items)
	}
	start, _, step, count, err := slice.Indices(t, l.length)
	switch {
	case err != nil:
		return err
	case step == 1:
		return l.Replace(t, start, start+count, source.Items)
	case count != len(source.Items):
		return t.Raise(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(source.Items), count)
	}
	for i, item := range source.Items {
		l.Items[start+i*step].Set(item)
	}
	return nil
}

//py:def list.__delitem__(key, /)
func (l *List) delItem(t *Thread, key Value) error {
	if key.Shape() != &sliceTypeData.root {
		i, err := l.position(t, key, "assignment index")
		if err == nil {
			l.cut(i, i+1)
		}
		return err
	}
	start, _, step, count, err := Cast[Slice](key).Indices(t, l.length)
	switch {
	case err != nil || count == 0:
	case step == 1:
		l.cut(start, start+count)
	default:
		for i := range count {
			l.Items[start+i*step] = Value{}
		}
		l.truncate(len(slices.DeleteFunc(l.Items, Value.IsNil)))
	}
	return err
}
