package object

// seqIter iterates over anything with __getitem__.
//
//py:type SeqIterType iterator iterator
type seqIter struct {
	Header
	seq   Value // nil once exhausted
	index int
}

// NewSeqIter returns an iterator that indexes v from 0 until IndexError.
func (t *Thread) NewSeqIter(v Value) Value {
	it := New[seqIter](t, SeqIterType)
	it.seq = v
	return it.Value()
}

//py:def iterator.__next__()
func (it *seqIter) next(t *Thread) (Value, error) {
	if it.seq.IsNil() {
		return Value{}, nil
	}
	v, err := t.GetItem(it.seq, Int(it.index))
	if err == nil {
		it.index++
	} else if Matches(err, IndexError) || Matches(err, StopIteration) {
		it.seq, err = Value{}, nil
	}
	return v, err
}

//py:def iterator.__length_hint__()
func (it *seqIter) lengthHint(t *Thread) (Value, error) {
	if it.seq.IsNil() {
		return Int(0), nil
	}
	if t.Special(it.seq.Type(), SlotLen).IsNil() {
		return NotImplemented, nil
	}
	n, err := t.Len(it.seq)
	return Int(max(n-it.index, 0)), err
}

//py:def iterator.__reduce__()
func (it *seqIter) reduce(t *Thread) (*Tuple, error) {
	iter, err := t.builtin("iter")
	return t.reduceAt(iter, it.seq, EmptyTuple.Value(), it.index), err
}

//py:def iterator.__setstate__(index, /)
func (it *seqIter) setState(index int) { it.index = max(index, 0) }

// builtin returns a built-in function. Looking for it may run Python code, so a
// __reduce__ does that before it reads its iterator.
func (t *Thread) builtin(name string) (Value, error) {
	v, err := t.Interp.Builtins.Get(t, t.Intern(name).Value())
	if v.IsNil() && err == nil {
		err = t.Raise(AttributeError, "%s", name)
	}
	return v, err
}

// reduceAt is the __reduce__ of an iterator at that index of seq, which is nil once it is exhausted.
func (t *Thread) reduceAt(callable, seq, empty Value, index int) *Tuple {
	if seq.IsNil() {
		return t.Reduction(callable, empty)
	}
	return t.Reduction(callable, seq).With(t, Int(index))
}

// ReduceToList is the __reduce__ of an iterator that is saved as a list of what
// it has left. It uses up rest, a copy of that iterator.
func (t *Thread) ReduceToList(rest Value) (*Tuple, error) {
	items, err := t.Collect(rest)
	if err != nil {
		return nil, err
	}
	iter, err := t.builtin("iter")
	return t.Reduction(iter, t.ListOf(items).Value()), err
}

// ListIter iterates over a list or a tuple.
//
//py:type ListIterType list_iterator iterator
//py:type TupleIterType tuple_iterator iterator
//py:type ListReverseIterType list_reverseiterator iterator
type ListIter struct {
	Header
	Seq   *List // nil once exhausted
	Index int
}

// NewListIter returns an iterator over a list or a tuple that starts at index.
func (t *Thread) NewListIter(listOrTuple Value, index int) Value {
	shape := &listIterTypeData.root
	if listOrTuple.Shape().Kind == KindTuple {
		shape = &tupleIterTypeData.root
	}
	t.Charge(24)
	return (&ListIter{Header{shape}, Cast[List](listOrTuple), index}).Value()
}

//py:def list,tuple.__iter__()
func sequenceIter(t *Thread, self Value) (Value, error) { return t.NewListIter(self, 0), nil }

// reversed returns an iterator from the last item to the first.
//
//py:def list.__reversed__()
func (l *List) reversed(t *Thread) *ListIter {
	t.Charge(24)
	return &ListIter{Header{&listReverseIterTypeData.root}, l, len(l.Items) - 1}
}

func (it *ListIter) take(step int) Value {
	if it.Seq != nil && uint(it.Index) < uint(len(it.Seq.Items)) {
		it.Index += step
		return it.Seq.Items[it.Index-step]
	}
	it.Seq = nil
	return Value{}
}

// Next returns the next item of a forward iterator, or nil at the end.
//
//py:def list_iterator,tuple_iterator.__next__()
func (it *ListIter) Next() Value { return it.take(1) }

//py:def list_reverseiterator.__next__()
func (it *ListIter) previous() Value { return it.take(-1) }

//py:def list_iterator,tuple_iterator,list_reverseiterator.__length_hint__()
func (it *ListIter) lengthHint() int {
	switch {
	case it.Seq == nil || uint(it.Index) >= uint(len(it.Seq.Items)):
		return 0
	case it.Type() == ListReverseIterType:
		return it.Index + 1
	}
	return len(it.Seq.Items) - it.Index
}

//py:def list_iterator,tuple_iterator,list_reverseiterator.__reduce__()
func (it *ListIter) reduce(t *Thread) (*Tuple, error) {
	name, empty := "iter", t.ListOf(nil).Value()
	switch it.Type() {
	case TupleIterType:
		empty = EmptyTuple.Value()
	case ListReverseIterType:
		name = "reversed"
	}
	callable, err := t.builtin(name)
	if it.Seq == nil {
		return t.Reduction(callable, empty), err
	}
	return t.reduceAt(callable, it.Seq.Value(), empty, it.Index), err
}

//py:def list_iterator,tuple_iterator,list_reverseiterator.__setstate__(index, /)
func (it *ListIter) setState(index int) {
	switch {
	case it.Seq == nil:
	case it.Type() == ListReverseIterType:
		it.Index = min(max(index, -1), len(it.Seq.Items)-1)
	default:
		it.Index = min(max(index, 0), len(it.Seq.Items))
	}
}

// reversedIter iterates over a sequence from its end.
//
//py:type ReversedType reversed subclass iterator
type reversedIter struct {
	Header
	seq   Value // nil once exhausted
	index int
}

var reversedName = Name("__reversed__")

//py:def reversed.__new__(*args, **kwargs)
func reversedNew(t *Thread, cls *Type, args []Value, kw Kwargs) (Value, error) {
	if err := t.CheckPositional(cls, ReversedType, args, kw, 1, 1); err != nil {
		return Value{}, err
	}
	seq := args[0]
	if seq.IsExactList() {
		return Cast[List](seq).reversed(t).Value(), nil
	}
	method := t.Lookup(seq.Type(), reversedName)
	switch {
	case !method.IsNilOrNone():
		return t.CallUnbound(method, seq)
	case method.IsNone() || !t.IsSequence(seq):
		return Value{}, t.Raise(TypeError, "'%s' object is not reversible", seq.TypeName())
	}
	n, err := t.Len(seq)
	it := New[reversedIter](t, cls)
	it.seq, it.index = seq, n-1
	return it.Value(), err
}

//py:def reversed.__next__()
func (it *reversedIter) next(t *Thread) (v Value, err error) {
	if it.index >= 0 && !it.seq.IsNil() {
		if v, err = t.GetItem(it.seq, Int(it.index)); err == nil {
			it.index--
			return v, nil
		}
		if Matches(err, IndexError) || Matches(err, StopIteration) {
			err = nil
		}
	}
	it.seq = Value{}
	return Value{}, err
}

//py:def reversed.__length_hint__()
func (it *reversedIter) lengthHint(t *Thread) (int, error) {
	if it.seq.IsNil() {
		return 0, nil
	}
	if n, err := t.Len(it.seq); n <= it.index {
		return 0, err
	}
	return it.index + 1, nil
}

//py:def reversed.__reduce__()
func (it *reversedIter) reduce(t *Thread) *Tuple {
	return t.reduceAt(it.Type().Value(), it.seq, EmptyTuple.Value(), it.index)
}

//py:def reversed.__setstate__(index, /)
func (it *reversedIter) setState(t *Thread, index int) error {
	if it.seq.IsNil() {
		return nil
	}
	n, err := t.Len(it.seq)
	it.index = min(max(index, -1), n-1)
	return err
}
