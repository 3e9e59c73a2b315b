package object

// StrIter iterates over the characters of a str.
//
//py:type StrIterType str_iterator iterator
//py:type StrASCIIIterType str_ascii_iterator iterator
type StrIter struct {
	Header
	str    *Str // nil once exhausted
	offset int
}

//py:def str.__iter__()
func (s *Str) iter(t *Thread) *StrIter {
	shape := StrIterType.fresh
	if s.IsASCII() {
		shape = StrASCIIIterType.fresh
	}
	t.Charge(24)
	return &StrIter{Header: Header{shape}, str: s}
}

// Next returns the next character, or nil at the end.
//
//py:def str_iterator,str_ascii_iterator.__next__()
func (it *StrIter) Next(t *Thread) Value {
	if it.str == nil || it.offset >= len(it.str.s) {
		it.str = nil
		return Value{}
	}
	rest := it.str.s[it.offset:]
	char := ASCIIChar(rest[0])
	if rest[0] >= 0x80 {
		char = t.firstChar(rest)
	}
	it.offset += len(char.s)
	return char.Value()
}

//py:def str_iterator,str_ascii_iterator.__length_hint__()
func (it *StrIter) lengthHint() int {
	if it.str == nil {
		return 0
	}
	return it.str.n - it.str.IndexOfByte(it.offset)
}

//py:def str_iterator,str_ascii_iterator.__reduce__()
func (it *StrIter) reduce(t *Thread) (*Tuple, error) {
	iter, err := t.ImportFrom("builtins", "iter")
	if err != nil || it.str == nil {
		return t.Reduction(iter, EmptyStr.Value()), err
	}
	return t.NewTuple(iter, t.NewTuple(it.str.Value()).Value(), Int(it.str.IndexOfByte(it.offset))), nil
}

//py:def str_iterator,str_ascii_iterator.__setstate__(index, /)
func (it *StrIter) setState(index int) {
	if it.str != nil {
		it.offset = it.str.ByteOffset(min(max(index, 0), it.str.n))
	}
}

// bytesIter iterates over the values in bytes or a bytearray.
//
//py:type BytesIterType bytes_iterator iterator
//py:type ByteArrayIterType bytearray_iterator iterator
type bytesIter struct {
	Header
	seq   Value // nil once exhausted
	index int
}

//py:def bytes,bytearray.__iter__()
func bytesIterate(t *Thread, self Value) *bytesIter {
	ty := ByteArrayIterType
	if self.Shape().Kind == KindBytes {
		ty = BytesIterType
	}
	it := New[bytesIter](t, ty)
	it.seq = self
	return it
}

//py:def bytes_iterator,bytearray_iterator.__next__()
func (it *bytesIter) next() Value {
	if !it.seq.IsNil() {
		if s, _ := textOf(it.seq); it.index < len(s) {
			it.index++
			return Int(s[it.index-1])
		}
		it.seq = Value{}
	}
	return Value{}
}

//py:def bytes_iterator,bytearray_iterator.__length_hint__()
func (it *bytesIter) lengthHint() int {
	if it.seq.IsNil() {
		return 0
	}
	return max(textLen(it.seq)-it.index, 0)
}

//py:def bytes_iterator,bytearray_iterator.__reduce__()
func (it *bytesIter) reduce(t *Thread) (*Tuple, error) {
	iter, err := t.ImportFrom("builtins", "iter")
	if err != nil || it.seq.IsNil() {
		return t.Reduction(iter, EmptyTuple.Value()), err
	}
	return t.NewTuple(iter, t.NewTuple(it.seq).Value(), Int(it.index)), nil
}

//py:def bytes_iterator,bytearray_iterator.__setstate__(index, /)
func (it *bytesIter) setState(index int) {
	if !it.seq.IsNil() {
		it.index = min(max(index, 0), textLen(it.seq))
	}
}
