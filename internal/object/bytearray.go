package object

import (
	"bytes"
	"slices"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/wtf8"
)

// ByteArray is a sequence of bytes that can change.
//
//py:type ByteArrayType bytearray subclass matchself concat unhashable new
type ByteArray struct {
	Header
	Data    []byte
	exports Exports
}

// NewByteArray returns a bytearray that takes b for its own.
func (t *Thread) NewByteArray(b []byte) *ByteArray {
	t.Charge(48 + len(b))
	return &ByteArray{Header: Header{&byteArrayTypeData.root}, Data: b}
}

// allocByteArray returns a bytearray of that size, all of which the caller must fill. A short one is one allocation.
func (t *Thread) allocByteArray(size int) *ByteArray {
	const inside = 24
	if size > inside {
		return t.NewByteArray(wtf8.Room(size))
	}
	t.Charge(48 + inside)
	b := new(struct {
		ByteArray
		data [inside]byte
	})
	b.Shape, b.Data = &byteArrayTypeData.root, b.data[:size:size]
	return &b.ByteArray
}

// Buffer implements [Exporter].
func (a *ByteArray) Buffer(*Thread) (Buffer, error) {
	return Buffer{Data: a.Data, Format: "B", ItemSize: 1, Exports: &a.exports}, nil
}

func (a *ByteArray) length() int { return len(a.Data) }

// Resize changes the length. New bytes have no particular value.
func (a *ByteArray) Resize(t *Thread, n int) error {
	if n != len(a.Data) && a.exports.InUse(t) {
		return t.Raise(BufferError, "Existing exports of data: object cannot be re-sized")
	}
	if n > cap(a.Data) {
		if err := t.Reserve(n, 1); err != nil {
			return err
		}
		a.Data = slices.Grow(a.Data, n-len(a.Data))
	}
	a.Data = a.Data[:n]
	return nil
}

// splice replaces Data[start:stop] by b, which must not be part of Data unless it goes at the end.
func (a *ByteArray) splice(t *Thread, start, stop int, b []byte) error {
	old, growth := a.Data, len(b)-(stop-start)
	if err := a.Resize(t, len(old)+growth); err != nil {
		return err
	}
	if growth < 0 && start == 0 && stop < len(old) {
		a.Data = old[-growth:] // taking from the front, as from a queue, moves nothing
	} else if growth != 0 {
		t.Countdown -= copy(a.Data[start+len(b):], old[stop:]) >> 8
	}
	copy(a.Data[start:], b)
	return nil
}

// init fills the array from a count of zeros, a buffer, an iterable of ints, or a string and its encoding.
//
//py:def bytearray.__init__(source=?, encoding=?, errors=?)
func (a *ByteArray) init(t *Thread, source Value, encoding, errors *Str) error {
	if err := a.clear(t); err != nil {
		return err
	}
	data, err := t.bytesFromSource(ByteArrayType, source, encoding, errors)
	if err != nil {
		return err
	}
	if a.exports.InUse(t) {
		return a.splice(t, 0, len(a.Data), data)
	}
	t.Charge(len(data))
	a.Data = data
	return nil
}

//py:def bytearray.__setitem__(key, value, /)
func (a *ByteArray) setItem(t *Thread, key, v Value) error {
	if slice, ok := As[Slice](key, SliceType); ok {
		if isStr(v) || t.HasIndex(v) || v.Shape().Kind == KindFloat {
			return t.Raise(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
		}
		data, err := t.bytesFromItems(ByteArrayType, v)
		if err != nil {
			return err
		}
		return a.setSlice(t, slice, data)
	}
	if !t.HasIndex(key) {
		return a.badKey(t, key)
	}
	c, err := t.toByte(v)
	if err != nil {
		return err
	}
	i, err := t.textIndex(key, a.length, "bytearray index out of range")
	if err == nil {
		a.Data[i] = c
	}
	return err
}

func (a *ByteArray) badKey(t *Thread, key Value) error {
	return t.Raise(TypeError, "bytearray indices must be integers or slices, not %s", key.TypeName())
}

// setSlice assigns data to a slice. No data deletes it, whatever its step.
func (a *ByteArray) setSlice(t *Thread, slice *Slice, data []byte) error {
	start, _, step, count, err := slice.Indices(t, a.length)
	switch {
	case err != nil:
		return err
	case step == 1:
		return a.splice(t, start, start+count, data)
	case len(data) == count:
		for i, c := range data {
			a.Data[start+i*step] = c
		}
		return nil
	case len(data) > 0:
		return t.Raise(ValueError, "attempt to assign bytes of size %d to extended slice of size %d", len(data), count)
	}
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	stop := start + (count-1)*step + 1
	var kept []byte
	for i := range count - 1 {
		kept = append(kept, a.Data[start+i*step+1:start+(i+1)*step]...)
	}
	return a.splice(t, start, stop, kept)
}

//py:def bytearray.__delitem__(key, /)
func (a *ByteArray) delItem(t *Thread, key Value) error {
	if slice, ok := As[Slice](key, SliceType); ok {
		return a.setSlice(t, slice, nil)
	}
	if !t.HasIndex(key) {
		return a.badKey(t, key)
	}
	i, err := t.textIndex(key, a.length, "bytearray index out of range")
	if err != nil {
		return err
	}
	return a.splice(t, i, i+1, nil)
}

// Write adds b at the end.
func (a *ByteArray) Write(t *Thread, b []byte) error {
	if a.exports.count > 0 {
		return a.splice(t, len(a.Data), len(a.Data), b)
	}
	if n := len(a.Data) + len(b); n > cap(a.Data) {
		if err := t.Reserve(n, 1); err != nil {
			return err
		}
	}
	a.Data = append(a.Data, b...)
	return nil
}

//py:def bytearray.__iadd__(value, /)
func (a *ByteArray) addInPlace(t *Thread, v Value) (*ByteArray, error) {
	b, err := t.bytesAddend(a.Value(), v)
	if err != nil {
		return nil, err
	}
	return a, a.Write(t, b)
}

//py:def bytearray.__imul__(value, /)
func (a *ByteArray) repeatInPlace(t *Thread, v Value) (*ByteArray, error) {
	count, err := t.IndexOr(v, OverflowError)
	if err != nil || len(a.Data) == 0 {
		return a, err
	}
	unit, count := stringOf(a.Data), max(count, 0)
	if err = t.Reserve(count, len(unit)); err == nil {
		err = a.Resize(t, count*len(unit))
	}
	if err == nil {
		strops.AppendRepeat(a.Data[:0], unit, count)
	}
	return a, err
}

// append adds one byte at the end.
//
//py:def bytearray.append(item, /)
func (a *ByteArray) append(t *Thread, v Value) error {
	if v.IsInt() && uint64(v.Int()) <= 0xFF && len(a.Data) < cap(a.Data) && a.exports.count == 0 {
		a.Data = append(a.Data, byte(v.Int()))
		return nil
	}
	c, err := t.toByte(v)
	if err == nil {
		err = a.Resize(t, len(a.Data)+1)
	}
	if err == nil {
		a.Data[len(a.Data)-1] = c
	}
	return err
}

// extend adds the bytes of a buffer, or an iterable of ints, at the end.
//
//py:def bytearray.extend(iterable_of_ints, /)
func (a *ByteArray) extend(t *Thread, v Value) (err error) {
	var data []byte
	switch {
	case t.IsBytesLike(v):
		data, err = t.BytesLike(v)
	case isStr(v) && textLen(v) > 0:
		err = t.Raise(TypeError, "expected iterable of integers; got: 'str'")
	case !t.IsIterable(v):
		err = t.Raise(TypeError, "can't extend bytearray with %s", v.TypeName())
	default:
		if _, err = t.LengthHint(v, 0); err == nil {
			data, err = t.bytesFromItems(ByteArrayType, v)
		}
	}
	if err != nil {
		return err
	}
	return a.Write(t, data)
}

// insert puts one byte before the given index.
//
//py:def bytearray.insert(index, item, /)
func (a *ByteArray) insert(t *Thread, i int, v Value) error {
	c, err := t.toByte(v)
	if err != nil {
		return err
	}
	_, i = strops.Clamp(0, i, len(a.Data))
	return a.splice(t, i, i, []byte{c})
}

// pop removes the byte at the index, the last by default, and returns it.
//
//py:def bytearray.pop(index=-1, /)
func (a *ByteArray) pop(t *Thread, i int) (int, error) {
	if len(a.Data) == 0 {
		return 0, t.Raise(IndexError, "pop from empty bytearray")
	}
	if last := len(a.Data) - 1; i == -1 && a.exports.count == 0 {
		c := a.Data[last]
		a.Data = a.Data[:last]
		return int(c), nil
	}
	i, err := t.textIndex(Int(i), a.length, "pop index out of range")
	if err != nil {
		return 0, err
	}
	c := a.Data[i]
	return int(c), a.splice(t, i, i+1, nil)
}

// remove takes out the first byte of that value.
//
//py:def bytearray.remove(value, /)
func (a *ByteArray) remove(t *Thread, v Value) error {
	c, err := t.toByte(v)
	if err != nil {
		return err
	}
	i := bytes.IndexByte(a.Data, c)
	if i < 0 {
		return t.Raise(ValueError, "value not found in bytearray")
	}
	return a.splice(t, i, i+1, nil)
}

// clear removes every byte.
//
//py:def bytearray.clear()
func (a *ByteArray) clear(t *Thread) error {
	err := a.Resize(t, 0)
	if err == nil {
		a.Data = nil
	}
	return err
}

// copy returns a new bytearray with the same contents.
//
//py:def bytearray.copy()
func (a *ByteArray) copy(t *Thread) Value { return t.textWhole(a.Value()) }

// reverse turns the order of the bytes round, in place.
//
//py:def bytearray.reverse()
func (a *ByteArray) reverse() { slices.Reverse(a.Data) }

// allocated returns how many bytes there is room for, counting a terminator as CPython does.
//
//py:def bytearray.__alloc__()
func (a *ByteArray) allocated() int { return cap(a.Data) + min(cap(a.Data), 1) }

// reduce tells pickle how to rebuild the array.
//
//py:def bytearray.__reduce__()
func (a *ByteArray) reduce(t *Thread) (*Tuple, error) { return a.reduceEx(t, 2) }

// reduceEx tells pickle how to rebuild the array under a protocol.
//
//py:def bytearray.__reduce_ex__(proto=0, /)
func (a *ByteArray) reduceEx(t *Thread, protocol int) (*Tuple, error) {
	state, err := t.CallMethod(a.Value(), t.Intern("__getstate__"))
	if err != nil {
		return nil, err
	}
	args, data := EmptyTuple, string(a.Data)
	switch {
	case data == "":
	case protocol < 3: // which Python 2 must be able to read
		text, _ := codec.Latin1.Decode(data, nil)
		args = t.NewTuple(t.NewStr(text).Value(), t.NewStr("latin-1").Value())
	default:
		args = t.NewTuple(t.NewBytes(data).Value())
	}
	return t.NewTuple(a.Type().Value(), args.Value(), state), nil
}
