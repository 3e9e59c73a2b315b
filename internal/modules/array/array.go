// Package array is module array: lists of numbers of one kind, packed side by side.
package array

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/object"
)

const typeCodes = "bBuwhHiIlLqQfd"

// kind describes the items of one type code, in the order of typeCodes.
type kind struct {
	size    int
	name    string // in messages about its range
	machine int    // the number of its little-endian format in a pickle
}

var kinds = [len(typeCodes)]kind{
	{1, "signed char", 1},
	{1, "unsigned byte integer", 0},
	{4, "", 20},
	{4, "", 20},
	{2, "signed short integer", 4},
	{2, "unsigned short", 2},
	{4, "signed integer", 8},
	{4, "unsigned int", 6},
	{8, "long", 12},
	{8, "unsigned long", 10},
	{8, "long long", 12},
	{8, "unsigned long long", 10},
	{4, "", 14},
	{8, "", 16},
}

// initModule fills the packed lists of numbers.
//
//py:module Module array
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, ArrayType)
	m.Set(t, "ArrayType", ArrayType.Value())
	m.SetStr(t, "typecodes", typeCodes)
	abstract, err := t.ImportFrom("_collections_abc", "MutableSequence")
	if object.Matches(err, object.ImportError) {
		return nil // without the class there is nothing to register with
	}
	if err == nil {
		_, err = t.CallMethod(abstract, t.Intern("register"), ArrayType.Value())
	}
	return err
}

// Array is a list of numbers or characters of the one kind that its type code names.
//
//py:type ArrayType array.array subclass weak sequence concat unhashable generic
type Array struct {
	object.Header
	data []byte
	code byte
	//py:field array.itemsize
	size    int
	exports object.Exports
}

func newArray(t *object.Thread, cls *object.Type, code byte, data []byte) *Array {
	a := object.New[Array](t, cls)
	a.code, a.data = code, data
	a.size = a.kind().size
	t.Charge(len(data))
	return a
}

func (a *Array) kind() *kind { return &kinds[strings.IndexByte(typeCodes, a.code)] }

func (a *Array) isText() bool { return a.code == 'u' || a.code == 'w' }

// typeCode is an argument that names a kind of item.
type typeCode byte

// FromPython accepts a str of one character. One that is no type code gives 0.
func (c *typeCode) FromPython(t *object.Thread, v object.Value) error {
	s, ok := object.AsStr(v)
	if !ok || s.Len() != 1 {
		return t.Raise(object.TypeError, "array() argument 1 must be a unicode character, not %s", v.TypeName())
	}
	if strings.Contains(typeCodes, s.String()) {
		*c = typeCode(s.String()[0])
	}
	return nil
}

//py:def array.__new__(typecode, initializer=?, /, **kwargs)
func construct(t *object.Thread, cls *object.Type, code typeCode, source object.Value, kw object.Kwargs) (a *Array, err error) {
	switch {
	case kw.Len() > 0 && t.Inherits(cls, ArrayType, object.SlotInit):
		err = t.Raise(object.TypeError, "array.array() takes no keyword arguments")
	case code == 0:
		err = t.Raise(object.ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
	case code == 'u':
		err = t.Warn(object.DeprecationWarning, 1, "The 'u' type code is deprecated and will be removed in Python 3.16")
	}
	if err != nil {
		return nil, err
	}
	if a = newArray(t, cls, byte(code), nil); source.IsNil() {
		return a, nil
	}
	other, isArray := object.As[Array](source, ArrayType)
	switch text, isStr := object.AsStr(source); {
	case isStr && !a.isText():
		err = t.Raise(object.TypeError, "cannot use a str to initialize an array with typecode '%c'", code)
	case isArray && other.isText() && !a.isText():
		err = t.Raise(object.TypeError, "cannot use a unicode array to initialize an array with typecode '%c'", code)
	case isStr:
		err = a.fromUnicode(t, text.String())
	case isArray && other.code == a.code:
		a.data = slices.Clone(other.data)
	case source.IsInstance(object.BytesType) || source.IsInstance(object.ByteArrayType):
		err = a.fromBytes(t, source)
	default:
		err = a.appendAll(t, source)
	}
	return a, err
}

// Buffer implements [object.Exporter].
func (a *Array) Buffer(*object.Thread) (object.Buffer, error) {
	format := a.typeCode()
	if a.isText() {
		format = "w"
	}
	return object.Buffer{Data: a.data, Format: format, ItemSize: a.size, Exports: &a.exports}, nil
}

//py:def array.__buffer__(flags, /)
func buffer(t *object.Thread, self object.Value, flags int) (*object.MemoryView, error) {
	return object.BufferMethod(t, self, flags)
}

//py:def array.__release_buffer__(buffer, /)
func releaseBuffer(t *object.Thread, self, view object.Value) error {
	return object.ReleaseBufferMethod(t, self, view)
}

//py:get array.typecode
func (a *Array) typeCode() string { return object.ASCIIChar(a.code).String() }

//py:def array.__len__()
func (a *Array) length() int { return len(a.data) >> (a.size>>1 - a.size>>3) } // the shift is log2 of 1, 2, 4 or 8

func (a *Array) item(i int) []byte { return a.data[i*a.size:][:a.size] }

func (a *Array) at(t *object.Thread, i int) (object.Value, error) {
	bits := object.LoadItem(a.item(i))
	switch {
	case !a.isText():
		return t.ItemValue(a.code, a.size, bits), nil
	case bits > utf8.MaxRune:
		return object.Value{}, t.Raise(object.ValueError, "character U+%x is not in range [U+0000; U+10ffff]", bits)
	}
	return t.Char(rune(bits)).Value(), nil
}

// bitsOf returns the item that holds v.
func (a *Array) bitsOf(t *object.Thread, v object.Value) (uint64, error) {
	if a.isText() {
		if s, ok := object.AsStr(v); ok && s.Len() == 1 {
			return uint64(s.Rune(0)), nil
		}
		return 0, t.Raise(object.TypeError, "array item must be unicode character")
	}
	bits, fits, err := t.ItemBits(a.code, a.size, v)
	if fits || err != nil {
		return bits, err
	}
	switch name := a.kind().name; {
	case int64(bits) < 0 && v.IsInt() && strings.IndexByte("ILQ", a.code) >= 0:
		return 0, t.Raise(object.OverflowError, "can't convert negative value to unsigned int")
	case a.size == 8 || !v.IsInt():
		return 0, t.Raise(object.OverflowError, "Python int too large to convert to C long")
	case int64(bits) < 0:
		return 0, t.Raise(object.OverflowError, "%s is less than minimum", name)
	default:
		return 0, t.Raise(object.OverflowError, "%s is greater than maximum", name)
	}
}

// replace puts data, which must not overlap the array's, in place of the items from start to stop.
func (a *Array) replace(t *object.Thread, start, stop int, data []byte) error {
	start, stop = start*a.size, stop*a.size
	if len(data) != stop-start && a.exports.InUse(t) {
		return t.Raise(object.BufferError, "cannot resize an array that is exporting buffers")
	}
	if need := len(a.data) + len(data) - (stop - start); need > cap(a.data) {
		if err := t.Reserve(need, 1); err != nil {
			return err
		}
	}
	t.Countdown -= (len(a.data) - start + len(data)) >> 8
	a.data = slices.Replace(a.data, start, stop, data...)
	return nil
}

func (a *Array) appendData(t *object.Thread, data []byte) error {
	return a.replace(t, a.length(), a.length(), data)
}

// position resolves an index that may count from the end.
func (a *Array) position(t *object.Thread, key object.Value, what string) (i int, err error) {
	if i = int(key.Int()); !key.IsInt() {
		if !t.HasIndex(key) {
			return 0, t.Raise(object.TypeError, "array indices must be integers")
		}
		if i, err = t.IndexOr(key, object.IndexError); err != nil {
			return 0, err
		}
	}
	if i < 0 {
		i += a.length()
	}
	if uint(i) >= uint(a.length()) {
		return 0, t.Raise(object.IndexError, "%s index out of range", what)
	}
	return i, nil
}

//py:def array.__getitem__(key, /)
func (a *Array) getItem(t *object.Thread, key object.Value) (object.Value, error) {
	if key.Type() != object.SliceType {
		i, err := a.position(t, key, "array")
		if err != nil {
			return object.Value{}, err
		}
		return a.at(t, i)
	}
	start, _, step, count, err := object.Cast[object.Slice](key).Indices(t, a.length)
	data := make([]byte, count*a.size)
	if step == 1 {
		copy(data, a.data[start*a.size:])
	} else {
		for i := range count {
			copy(data[i*a.size:], a.item(start+i*step))
		}
	}
	return newArray(t, ArrayType, a.code, data).Value(), err
}

//py:def array.__setitem__(key, value, /)
func (a *Array) setItem(t *object.Thread, key, v object.Value) error {
	if key.Type() == object.SliceType {
		other, ok := object.As[Array](v, ArrayType)
		if !ok {
			return t.Raise(object.TypeError, `can only assign array (not "%s") to array slice`, v.TypeName())
		}
		if other.code != a.code {
			return badArgument(t)
		}
		return a.setSlice(t, object.Cast[object.Slice](key), slices.Clone(other.data))
	}
	i, err := a.position(t, key, "array assignment")
	if err != nil {
		return err
	}
	bits, err := a.bitsOf(t, v)
	if err == nil && i < a.length() { // converting v may have shortened the array
		object.StoreItem(a.item(i), bits)
	}
	return err
}

func badArgument(t *object.Thread) error {
	return t.Raise(object.TypeError, "bad argument type for built-in operation")
}

//py:def array.__delitem__(key, /)
func (a *Array) delItem(t *object.Thread, key object.Value) error {
	if key.Type() == object.SliceType {
		return a.setSlice(t, object.Cast[object.Slice](key), nil)
	}
	i, err := a.position(t, key, "array assignment")
	if err != nil {
		return err
	}
	return a.replace(t, i, i+1, nil)
}

// setSlice assigns data to a slice. No data deletes it, whatever its step.
func (a *Array) setSlice(t *object.Thread, slice *object.Slice, data []byte) error {
	start, _, step, count, err := slice.Indices(t, a.length)
	switch given := len(data) / a.size; {
	case err != nil:
		return err
	case step == 1:
		return a.replace(t, start, start+count, data)
	case given == count:
		for i := range count {
			copy(a.item(start+i*step), data[i*a.size:])
		}
		return nil
	case given > 0:
		return t.Raise(object.ValueError, "attempt to assign array of size %d to extended slice of size %d", given, count)
	}
	last := start + (count-1)*step
	start, last, step = min(start, last), max(start, last), max(step, -step)
	for i := start; i < last; i += step {
		data = append(data, a.data[(i+1)*a.size:(i+step)*a.size]...)
	}
	return a.replace(t, start, last+1, data)
}

//py:def array.__add__(value, /)
func (a *Array) concat(t *object.Thread, v object.Value) (*Array, error) {
	other, ok := object.As[Array](v, ArrayType)
	if !ok {
		return nil, t.Raise(object.TypeError, `can only append array (not "%s") to array`, v.TypeName())
	}
	if other.code != a.code {
		return nil, badArgument(t)
	}
	sum := a.clone(t)
	return sum, sum.appendData(t, other.data)
}

//py:def array.__iadd__(value, /)
func (a *Array) inPlaceConcat(t *object.Thread, v object.Value) (*Array, error) {
	if !v.IsInstance(ArrayType) {
		return nil, t.Raise(object.TypeError, `can only extend array with array (not "%s")`, v.TypeName())
	}
	return a, a.extend(t, v)
}

//py:def array.__mul__(value, /)
//py:def array.__rmul__(value, /)
func (a *Array) repeat(t *object.Thread, times int) (*Array, error) {
	if err := t.Reserve(times*min(len(a.data), 1), len(a.data)); err != nil {
		return nil, err
	}
	return newArray(t, ArrayType, a.code, slices.Repeat(a.data, max(times, 0))), nil
}

//py:def array.__imul__(value, /)
func (a *Array) inPlaceRepeat(t *object.Thread, times int) (*Array, error) {
	repeated, err := a.repeat(t, times)
	if err != nil {
		return nil, err
	}
	return a, a.replace(t, 0, a.length(), repeated.data)
}

func (a *Array) compare(t *object.Thread, op object.CompareOp, v object.Value) (object.Value, error) {
	other, ok := object.As[Array](v, ArrayType)
	if !ok {
		return object.NotImplemented, nil
	}
	for i := range min(a.length(), other.length()) {
		x, errX := a.at(t, i)
		y, errY := other.at(t, i)
		if err := cmp.Or(errX, errY); err != nil {
			return object.Value{}, err
		}
		if equal, _ := t.CompareBool(object.Eq, x, y); !equal {
			return t.Compare(op, x, y)
		}
	}
	return object.Bool(object.Ordered(op, a.length(), other.length())), nil
}

//py:def array.__lt__(value, /)
func (a *Array) lt(t *object.Thread, v object.Value) (object.Value, error) {
	return a.compare(t, object.Lt, v)
}

//py:def array.__le__(value, /)
func (a *Array) le(t *object.Thread, v object.Value) (object.Value, error) {
	return a.compare(t, object.Le, v)
}

//py:def array.__eq__(value, /)
func (a *Array) eq(t *object.Thread, v object.Value) (object.Value, error) {
	return a.compare(t, object.Eq, v)
}

//py:def array.__ne__(value, /)
func (a *Array) ne(t *object.Thread, v object.Value) (object.Value, error) {
	return a.compare(t, object.Ne, v)
}

//py:def array.__gt__(value, /)
func (a *Array) gt(t *object.Thread, v object.Value) (object.Value, error) {
	return a.compare(t, object.Gt, v)
}

//py:def array.__ge__(value, /)
func (a *Array) ge(t *object.Thread, v object.Value) (object.Value, error) {
	return a.compare(t, object.Ge, v)
}
