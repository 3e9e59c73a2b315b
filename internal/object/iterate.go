package object

import "slices"

// Iter returns iter(v).
func (t *Thread) Iter(v Value) (Value, error) {
	if v.IsExactList() || v.IsExactTuple() {
		return t.NewListIter(v, 0), nil
	}
	method := t.Special(v.Type(), SlotIter)
	if method.IsNil() && t.IsSequence(v) {
		return t.NewSeqIter(v), nil
	}
	if method.IsNilOrNone() {
		return Value{}, t.Raise(TypeError, "'%s' object is not iterable", v.TypeName())
	}
	it, err := t.CallUnbound(method, v)
	if err == nil && !t.IsIterator(it) {
		return Value{}, t.Raise(TypeError, "iter() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, err
}

// IsSequence reports whether v can be indexed and is no dict.
func (t *Thread) IsSequence(v Value) bool {
	method := t.Special(v.Type(), SlotGetItem)
	if method.IsNil() || v.Shape().Kind == KindDict {
		return false
	}
	n, native := AsNative(method)
	return !native || n.Owner.Flags&(FlagMapping|FlagKeyed) == 0
}

// IsIterable reports whether v's type offers a way to iterate.
func (t *Thread) IsIterable(v Value) bool {
	return !t.Special(v.Type(), SlotIter).IsNil() || t.IsSequence(v)
}

// IsIterator reports whether v's type has __next__.
func (t *Thread) IsIterator(v Value) bool { return !t.Special(v.Type(), SlotNext).IsNil() }

// Next returns the iterator's next item, or nil at its end. It charges a step.
func (t *Thread) Next(it Value) (Value, error) {
	if t.Countdown > 0 {
		t.Countdown--
		switch shape := it.Shape(); shape {
		case &listIterTypeData.root, &tupleIterTypeData.root:
			return Cast[ListIter](it).Next(), nil
		case &listReverseIterTypeData.root:
			return Cast[ListIter](it).previous(), nil
		case &dictKeyIterTypeData.root, &dictValueIterTypeData.root, &dictItemIterTypeData.root:
			return Cast[DictIter](it).Next(t)
		case &setIterTypeData.root:
			return Cast[SetIter](it).Next(t)
		default:
			if ty := shape.Type; ty.heap == nil && ty.slots[SlotNext] != nil && t.nativeDepth < maxNativeDepth {
				t.nativeDepth++
				v, err := Cast[Native](ty.slots[SlotNext].Value()).Next(t, it)
				if t.nativeDepth--; err != nil && Matches(err, StopIteration) {
					return Value{}, nil
				}
				return v, err
			}
		}
		t.Countdown++
	}
	v, err := t.NextOrStop(it)
	if err != nil && Matches(err, StopIteration) {
		return Value{}, nil
	}
	return v, err
}

// NextOrStop is Next, but passes on a StopIteration that was really raised,
// since that may carry a value.
func (t *Thread) NextOrStop(it Value) (Value, error) {
	ty := it.Type()
	if ty.Flags&FlagPours == 0 { // a generator charges its own step
		if err := t.StepPinned(); err != nil {
			return Value{}, err
		}
		ty = it.Type()
	}
	method := t.Special(ty, SlotNext)
	if method.IsNil() {
		return Value{}, t.Raise(TypeError, "'%s' object is not an iterator", ty.Name)
	}
	if method.Shape() == &wrapperDescriptorTypeData.root {
		if n := Cast[Native](method); n.Next != nil && it.IsInstance(n.Owner) {
			// A chain of a million map objects must not overflow Go's stack.
			if err := t.Enter(" while iterating"); err != nil {
				return Value{}, err
			}
			v, err := n.Next(t, it)
			t.Leave()
			return v, err
		}
	}
	return t.CallUnbound(method, it)
}

// Iterate calls f with each item of v, and stops at the first error.
func (t *Thread) Iterate(v Value, f func(item Value) error) error {
	if v.IsExactList() || v.IsExactTuple() {
		// The two have the same layout. f may change a list, so its length is read each time.
		seq := Cast[List](v)
		for i := 0; i < len(seq.Items); i++ {
			if err := f(seq.Items[i]); err != nil {
				return err
			}
			if err := t.Step(1); err != nil {
				return err
			}
		}
		return nil
	}
	it, err := t.Iter(v)
	if err != nil {
		return err
	}
	defer t.Unpin(t.Pin(it))
	for latest := t.Pin(None); ; {
		item, err := t.Next(it)
		if item.IsNil() || err != nil {
			return err
		}
		t.Repin(latest, item)
		if err := f(item); err != nil {
			return err
		}
	}
}

// Collect returns the items of v in a slice that is the caller's own.
func (t *Thread) Collect(v Value) ([]Value, error) {
	if v.IsExactList() || v.IsExactTuple() {
		items := Cast[List](v).Items
		t.Charge(len(items) * ValueSize)
		return slices.Clone(items), nil
	}
	list, err := t.gather(v)
	if cap(list.Items) != spareListSize {
		return list.Items, err
	}
	defer t.giveBack(list)
	t.Charge(len(list.Items) * ValueSize)
	return slices.Clone(list.Items), err
}

// gather is Collect into a list that the caller must hand to giveBack. Most are
// short, so one list serves them all.
func (t *Thread) gather(v Value) (*List, error) {
	list := t.spareList
	if t.spareList = nil; list == nil {
		list = t.ListOf(make([]Value, 0, spareListSize))
	}
	mark := t.Pin(list.Value())
	err := list.Extend(t, v)
	t.Unpin(mark)
	return list, err
}

const spareListSize = 32

func (t *Thread) giveBack(list *List) {
	if cap(list.Items) == spareListSize {
		clear(list.Items)
		list.Items, t.spareList = list.Items[:0], list
	}
}

// CollectOr is Collect, with its own TypeError for what cannot be iterated.
func (t *Thread) CollectOr(v Value, complaint string) ([]Value, error) {
	if !t.IsIterable(v) {
		return nil, t.Raise(TypeError, "%s", complaint)
	}
	return t.Collect(v)
}

var nameLengthHint = Name("__length_hint__")

// LengthHint returns operator.length_hint(v, fallback).
func (t *Thread) LengthHint(v Value, fallback int) (int, error) {
	if !t.Special(v.Type(), SlotLen).IsNil() {
		if n, err := t.Len(v); !Matches(err, TypeError) {
			return n, err
		}
	}
	method := t.Lookup(v.Type(), nameLengthHint)
	if method.IsNil() {
		return fallback, nil
	}
	hint, err := t.CallUnbound(method, v)
	switch {
	case Matches(err, TypeError) || err == nil && hint.IsNotImplemented():
		return fallback, nil
	case err != nil:
		return 0, err
	case hint.Shape().Kind != KindInt:
		return 0, t.Raise(TypeError, "__length_hint__ must be an integer, not %s", hint.TypeName())
	}
	n, err := t.ToInt(hint)
	if n < 0 {
		return 0, t.Raise(ValueError, "__length_hint__() should return >= 0")
	}
	return n, err
}

// IterSelf is the __iter__ of a type with the "iterator" flag.
func IterSelf(_ *Thread, self Value) (Value, error) { return self, nil }
