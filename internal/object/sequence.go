package object

// What lists and tuples have in common. Their layouts agree, so a tuple is read as a List.

import "math"

// sequenceName returns "list" or "tuple".
func (l *List) sequenceName() string {
	if l.Shape.Kind == KindList {
		return "list"
	}
	return "tuple"
}

// sequenceLike returns a list or a tuple, whichever l is, of n nil items.
func (l *List) sequenceLike(t *Thread, n int) *List {
	if l.Shape.Kind == KindList {
		return t.NewListSized(n)
	}
	return Cast[List](t.NewTupleSized(n).Value())
}

func (l *List) length() int { return len(l.Items) }

//py:def list,tuple.__len__()
func sequenceLen(self Value) int { return len(Cast[List](self).Items) }

//py:def list,tuple.__sizeof__()
func sequenceSizeOf(self Value) int { return 32 + cap(Cast[List](self).Items)*ValueSize }

// position resolves an index. what is how the error for one out of range goes on.
func (l *List) position(t *Thread, key Value, what string) (int, error) {
	if !key.IsInt() && !t.HasIndex(key) {
		return 0, t.Raise(TypeError, "%s indices must be integers or slices, not %s", l.sequenceName(), key.TypeName())
	}
	i, err := t.IndexOr(key, IndexError)
	if i < 0 {
		i += len(l.Items)
	}
	if err == nil && uint(i) >= uint(len(l.Items)) {
		err = t.Raise(IndexError, "%s %s out of range", l.sequenceName(), what)
	}
	return i, err
}

//py:def list,tuple.__getitem__(index, /)
func sequenceGetItem(t *Thread, self, key Value) (Value, error) {
	l := Cast[List](self)
	if key.Shape() != &sliceTypeData.root {
		i, err := l.position(t, key, "index")
		if err != nil {
			return Value{}, err
		}
		return l.Items[i], nil
	}
	return l.Subsequence(t, Cast[Slice](key))
}

// Subsequence returns l[s], of a list or a tuple.
func (l *List) Subsequence(t *Thread, s *Slice) (Value, error) {
	start, _, step, count, err := s.Indices(t, l.length)
	if err != nil || step == 1 && count == len(l.Items) && l.Value().IsExactTuple() {
		return l.Value(), err
	}
	part := l.sequenceLike(t, count)
	if step == 1 {
		copy(part.Items, l.Items[start:])
	} else {
		for i := range part.Items {
			part.Items[i] = l.Items[start+i*step]
		}
	}
	return part.Value(), nil
}

// ConcatSequences returns a + b, for a list or a tuple.
func (t *Thread) ConcatSequences(a, b Value) (Value, error) { return sequenceAdd(t, a, b) }

//py:def list,tuple.__add__(value, /)
func sequenceAdd(t *Thread, self, other Value) (Value, error) {
	a := Cast[List](self)
	if other.Shape().Kind != a.Shape.Kind {
		return Value{}, t.Raise(TypeError, `can only concatenate %s (not "%s") to %[1]s`, a.sequenceName(), other.TypeName())
	}
	b := Cast[List](other)
	switch {
	case len(b.Items) == 0 && self.IsExactTuple():
		return self, nil
	case len(a.Items) == 0 && other.IsExactTuple():
		return other, nil
	}
	if err := t.Reserve(len(a.Items)+len(b.Items), ValueSize); err != nil {
		return Value{}, err
	}
	sum := a.sequenceLike(t, len(a.Items)+len(b.Items))
	copyValues(sum.Items[copyValues(sum.Items, a.Items):], b.Items)
	return sum.Value(), nil
}

// repeatedLen returns the length of l * times, once it knows that there is room.
func (l *List) repeatedLen(t *Thread, times Value) (int, error) {
	n, err := t.IndexOr(times, OverflowError)
	if err != nil || n <= 0 || len(l.Items) == 0 {
		return 0, err
	}
	return n * len(l.Items), t.Reserve(n, len(l.Items)*ValueSize)
}

// fillRepeating fills items with copies of pattern.
func fillRepeating(items, pattern []Value) {
	const cacheful = 1024 // doubling further would read from memory
	if len(items) <= 16 || len(pattern) == 1 && len(items) <= 32 {
		for i, at := 0, 0; i < len(items); i, at = i+1, at+1 {
			if at == len(pattern) {
				at = 0
			}
			items[i] = pattern[at]
		}
		return
	}
	chunk := copy(items, pattern)
	for done := chunk; done < len(items); {
		if done += copy(items[done:], items[:chunk]); chunk < cacheful {
			chunk = done
		}
	}
}

// RepeatSequence returns v * times, for a list or a tuple.
func (t *Thread) RepeatSequence(v, times Value) (Value, error) { return sequenceRepeat(t, v, times) }

//py:def list,tuple.__mul__(value, /)
//py:def list,tuple.__rmul__(value, /)
func sequenceRepeat(t *Thread, self, times Value) (Value, error) {
	l := Cast[List](self)
	n, err := l.repeatedLen(t, times)
	if err != nil || n == len(l.Items) && self.IsExactTuple() {
		return self, err
	}
	product := l.sequenceLike(t, n)
	fillRepeating(product.Items, l.Items)
	return product.Value(), t.Step(n / 16)
}

// search returns the first position of v in start:stop, or -1.
func (l *List) search(t *Thread, v Value, start, stop int) (int, error) {
	for i := start; i < min(stop, len(l.Items)); i++ {
		if items := l.Items[:min(stop, len(l.Items))]; v.IsInt() {
			for i < len(items)-1 && items[i].IsInt() && items[i].Int() != v.Int() {
				i++
			}
		} else if v.IsFloat() && !math.IsNaN(v.Float()) {
			for i < len(items)-1 && items[i].IsFloat() && items[i].Float() != v.Float() {
				i++
			}
		} else if v.IsExactStr() && len(Cast[Str](v).s) <= 64 { // comparing longer ones must be charged for
			for text := Cast[Str](v).s; i < len(items)-1 && items[i].IsExactStr() && Cast[Str](items[i]).s != text; {
				i++
			}
		}
		same, err := t.Equal(l.Items[i], v)
		if same || err != nil {
			t.Countdown -= (i - start) / 8
			return i, err
		}
	}
	return -1, t.Step(max(len(l.Items)-start, 0) / 8)
}

//py:def list,tuple.__contains__(key, /)
func sequenceContains(t *Thread, self, v Value) (bool, error) {
	i, err := Cast[List](self).search(t, v, 0, maxIndex)
	return i >= 0, err
}

const maxIndex = int(^uint(0) >> 1)

// SearchBound converts the start or stop of an index method, which may be nil, for a sequence of that length.
func (t *Thread) SearchBound(v Value, fallback, length int) (int, error) {
	if v.IsNil() {
		return fallback, nil
	}
	if !t.HasIndex(v) {
		return 0, t.Raise(TypeError, "slice indices must be integers or have an __index__ method")
	}
	i, err := t.IndexOr(v, nil)
	if i < 0 {
		i = max(i+length, 0)
	}
	return i, err
}

// sequenceIndex returns the first position of value, or raises ValueError.
//
//py:def list,tuple.index(value, start=0, stop=sys.maxsize, /)
func sequenceIndex(t *Thread, self, v, from, to Value) (int, error) {
	l := Cast[List](self)
	start, err := t.SearchBound(from, 0, len(l.Items))
	if err != nil {
		return 0, err
	}
	stop, err := t.SearchBound(to, maxIndex, len(l.Items))
	if err != nil {
		return 0, err
	}
	switch i, err := l.search(t, v, start, stop); {
	case i >= 0 || err != nil:
		return i, err
	case l.Shape.Kind == KindTuple:
		return 0, t.Raise(ValueError, "tuple.index(x): x not in tuple")
	}
	return 0, t.RaiseAbout(ValueError, "%s is not in list", v)
}

// RaiseAbout is Raise for a message that holds repr(v).
func (t *Thread) RaiseAbout(ty *Type, format string, v Value) error {
	s, err := t.Repr(v)
	if err != nil {
		return err
	}
	return t.Raise(ty, format, s.s)
}

// sequenceCount returns how many items equal value.
//
//py:def list,tuple.count(value, /)
func sequenceCount(t *Thread, self, v Value) (count int, err error) {
	for i := 0; ; i, count = i+1, count+1 {
		if i, err = Cast[List](self).search(t, v, i, maxIndex); i < 0 || err != nil {
			return count, err
		}
	}
}

// sequenceCompare orders by the first items that differ.
func (t *Thread) sequenceCompare(op CompareOp, self, other Value) (Value, error) {
	if other.Shape().Kind != self.Shape().Kind {
		return NotImplemented, nil
	}
	a, b := Cast[List](self), Cast[List](other)
	equality := op == Eq || op == Ne
	if equality && len(a.Items) != len(b.Items) && a.Shape.Kind == KindList {
		return Bool(op == Ne), nil
	}
	for i := 0; i < len(a.Items) && i < len(b.Items); i++ {
		x, y := a.Items[i], b.Items[i]
		if x == y {
			continue
		}
		if x.IsInt() && y.IsInt() {
			return Bool(Ordered(op, x.Int(), y.Int())), nil
		}
		if x.IsFloat() && y.IsFloat() && x.Float() != y.Float() {
			return Bool(Ordered(op, x.Float(), y.Float())), nil
		}
		if !x.IsScalar() && !x.IsExactStr() {
			t.Countdown--
		}
		switch same, err := t.Equal(x, y); {
		case err != nil:
			return Value{}, err
		case same || i >= len(a.Items) || i >= len(b.Items):
		case equality:
			return Bool(op == Ne), nil
		default:
			return t.Compare(op, a.Items[i], b.Items[i])
		}
	}
	return Bool(Ordered(op, len(a.Items), len(b.Items))), t.Step(len(a.Items) / 8)
}

//py:def list,tuple.__eq__(value, /)
func sequenceEq(t *Thread, self, other Value) (Value, error) {
	return t.sequenceCompare(Eq, self, other)
}

//py:def list,tuple.__ne__(value, /)
func sequenceNe(t *Thread, self, other Value) (Value, error) {
	return t.sequenceCompare(Ne, self, other)
}

//py:def list,tuple.__lt__(value, /)
func sequenceLt(t *Thread, self, other Value) (Value, error) {
	return t.sequenceCompare(Lt, self, other)
}

//py:def list,tuple.__le__(value, /)
func sequenceLe(t *Thread, self, other Value) (Value, error) {
	return t.sequenceCompare(Le, self, other)
}

//py:def list,tuple.__gt__(value, /)
func sequenceGt(t *Thread, self, other Value) (Value, error) {
	return t.sequenceCompare(Gt, self, other)
}

//py:def list,tuple.__ge__(value, /)
func sequenceGe(t *Thread, self, other Value) (Value, error) {
	return t.sequenceCompare(Ge, self, other)
}
