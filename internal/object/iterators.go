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
