package object

// These are the methods that bytes and bytearray share, and str lacks or has otherwise.

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/strops"
)

// allBytes holds each byte at its own index.
const allBytes = "" +
	"\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f" +
	"\x20\x21\x22\x23\x24\x25\x26\x27\x28\x29\x2a\x2b\x2c\x2d\x2e\x2f\x30\x31\x32\x33\x34\x35\x36\x37\x38\x39\x3a\x3b\x3c\x3d\x3e\x3f" +
	"\x40\x41\x42\x43\x44\x45\x46\x47\x48\x49\x4a\x4b\x4c\x4d\x4e\x4f\x50\x51\x52\x53\x54\x55\x56\x57\x58\x59\x5a\x5b\x5c\x5d\x5e\x5f" +
	"\x60\x61\x62\x63\x64\x65\x66\x67\x68\x69\x6a\x6b\x6c\x6d\x6e\x6f\x70\x71\x72\x73\x74\x75\x76\x77\x78\x79\x7a\x7b\x7c\x7d\x7e\x7f" +
	"\x80\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8a\x8b\x8c\x8d\x8e\x8f\x90\x91\x92\x93\x94\x95\x96\x97\x98\x99\x9a\x9b\x9c\x9d\x9e\x9f" +
	"\xa0\xa1\xa2\xa3\xa4\xa5\xa6\xa7\xa8\xa9\xaa\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xbd\xbe\xbf" +
	"\xc0\xc1\xc2\xc3\xc4\xc5\xc6\xc7\xc8\xc9\xca\xcb\xcc\xcd\xce\xcf\xd0\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xdd\xde\xdf" +
	"\xe0\xe1\xe2\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xea\xeb\xec\xed\xee\xef\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff"

func oneByte(c byte) string { return allBytes[c : int(c)+1] }

func isBytesOrArray(v Value) bool { return v.Shape().Kind == KindBytes || v.IsInstance(ByteArrayType) }

// toByte converts an item of a bytearray.
func (t *Thread) toByte(v Value) (byte, error) { return t.toByteOf("byte", v) }

func (t *Thread) toByteOf(subject string, v Value) (byte, error) {
	n, err := t.IndexOr(v, nil)
	if err == nil && uint(n) > 0xFF {
		err = t.Raise(ValueError, "%s must be in range(0, 256)", subject)
	}
	return byte(n), err
}

// bytesFromSource returns the contents that the constructor of ty makes of its arguments.
func (t *Thread) bytesFromSource(ty *Type, source Value, encoding, errors *Str) ([]byte, error) {
	switch isText := !source.IsNil() && isStr(source); {
	case isText && encoding == nil:
		return nil, t.Raise(TypeError, "string argument without an encoding")
	case isText:
		b, err := t.Encode(Cast[Str](source), encoding.s, errors.or("strict"))
		if err != nil {
			return nil, err
		}
		return []byte(b.s), nil
	case encoding != nil:
		return nil, t.Raise(TypeError, "encoding without a string argument")
	case errors != nil:
		return nil, t.Raise(TypeError, "errors without a string argument")
	case source.IsNil():
		return nil, nil
	case !t.HasIndex(source):
		return t.bytesFromItems(ty, source)
	}
	count, err := t.IndexOr(source, OverflowError)
	switch {
	case Matches(err, TypeError):
		return t.bytesFromItems(ty, source)
	case err == nil && count < 0:
		err = t.Raise(ValueError, "negative count")
	case err == nil:
		err = t.Reserve(count, 1)
	}
	if err != nil {
		return nil, err
	}
	return make([]byte, count), nil
}

// bytesFromItems copies a buffer or collects an iterable of ints, for an object of type ty.
func (t *Thread) bytesFromItems(ty *Type, source Value) (data []byte, err error) {
	if t.IsBytesLike(source) {
		return t.CopyBuffer(source)
	}
	if !t.IsIterable(source) || isStr(source) && ty == BytesType {
		return nil, t.Raise(TypeError, "cannot convert '%s' object to %s", source.TypeName(), ty.Name)
	}
	subject := "byte"
	if ty == BytesType {
		subject = "bytes"
	}
	if source.IsExactList() || source.IsExactTuple() {
		items := Cast[List](source).Items
		data, n := make([]byte, len(items)), 0
		for ; n < len(items) && items[n].IsInt() && uint64(items[n].Int()) <= 0xFF; n++ {
			data[n] = byte(items[n].Int())
		}
		if n == len(items) {
			return data, t.Step(n / 8)
		}
	}
	err = t.Iterate(source, func(item Value) error {
		c, err := t.toByteOf(subject, item)
		if err == nil {
			data, err = t.appendText(data, oneByte(c))
		}
		return err
	})
	return data, err
}

//py:def bytes,bytearray.__repr__()
//py:def bytes,bytearray.__str__()
func bytesRepr(t *Thread, self Value) *Str {
	s, _ := t.textScan(self)
	quoted := t.returnText(quote.AppendBytes(t.borrowRoom(len(s)+len(s)/2+3), s))
	if self.Shape().Kind == KindBytes {
		return quoted
	}
	text := quoted.s
	if text[1] == '"' { // CPython escapes an apostrophe here though it need not
		text = strings.ReplaceAll(text, "'", `\'`)
	}
	return t.NewStr(self.Type().ShortName() + "(" + text + ")")
}

//py:def bytes,bytearray.__getitem__(key, /)
func bytesGetItem(t *Thread, self, key Value) (Value, error) {
	length := func() int { return textLen(self) }
	if slice, ok := As[Slice](key, SliceType); ok {
		start, _, step, count, err := slice.Indices(t, length)
		s, _ := textOf(self)
		if err != nil || count == 0 {
			return t.textPart(self, ""), err
		}
		if step == 1 {
			return t.textPart(self, s[start:start+count]), nil
		}
		picked, room := t.textRoom(self, count, 0)
		gatherBytes(room, s, start, step)
		return picked, nil
	}
	name, outOfRange := "bytearray", "bytearray index out of range"
	if self.Shape().Kind == KindBytes {
		name, outOfRange = "byte", "index out of range"
	}
	if !t.HasIndex(key) {
		return Value{}, t.Raise(TypeError, "%s indices must be integers or slices, not %s", name, key.TypeName())
	}
	i, err := t.textIndex(key, length, outOfRange)
	if err != nil {
		return Value{}, err
	}
	s, _ := textOf(self)
	return Int(s[i]), nil
}

// bytesAddend returns the right side of + or +=.
func (t *Thread) bytesAddend(self, v Value) ([]byte, error) {
	b, err := t.BytesLike(v)
	if _, raised := err.(*Exception); raised {
		err = t.Raise(TypeError, "can't concat %s to %s", v.TypeName(), self.TypeName())
	}
	return b, err
}

//py:def bytes,bytearray.__add__(value, /)
func bytesAdd(t *Thread, self, v Value) (Value, error) {
	right, err := t.bytesAddend(self, v)
	if err != nil || len(right) == 0 {
		return t.textWhole(self), err
	}
	if b, ok := AsBytes(self); ok && len(b.s) >= minGrowingBytes {
		sum, err := t.Interp.growing.add(t, b.s, right)
		return OrNone(sum), err
	}
	left, _ := t.textScan(self)
	if err := t.Reserve(len(left)+len(right), 1); err != nil {
		return Value{}, err
	}
	sum, room := t.textRoom(self, len(left)+len(right), 0)
	copy(room[copy(room, left):], right)
	return sum, nil
}

// bytesJoin puts these bytes between the bytes-like objects of an iterable.
//
//py:def bytes,bytearray.join(iterable_of_bytes, /)
func bytesJoin(t *Thread, self, v Value) (Value, error) {
	items, err := t.joinItems(v)
	if err != nil {
		return Value{}, err
	}
	if len(items) == 1 && items[0].Type() == BytesType && self.Shape().Kind == KindBytes {
		return items[0], nil
	}
	var few [8]string
	parts, size := slices.Grow(few[:0], len(items))[:len(items)], 0
	for i := range items {
		item := items[i].OrNone() // a __buffer__ method may have emptied the list
		b, err := t.BytesLike(item)
		if _, raised := err.(*Exception); raised {
			err = t.Raise(TypeError, "sequence item %d: expected a bytes-like object, %s found", i, item.TypeName())
		}
		if err != nil {
			return Value{}, err
		}
		parts[i], size = stringOf(b), size+len(b)
	}
	sep, _ := textOf(self)
	size += max(len(parts)-1, 0) * len(sep)
	if err := t.Reserve(size, 1); err != nil {
		return Value{}, err
	}
	joined, room := t.textRoom(self, size, 0)
	for i, part := range parts {
		if i > 0 && sep != "" {
			room = room[copyShort(room, sep):]
		}
		room = room[copy(room, part):]
	}
	return joined, nil
}

// bytesMakeTrans returns a table for translate that maps each byte of frm to the one at its place in to.
//
//py:staticdef bytes,bytearray.maketrans(frm, to, /)
func bytesMakeTrans(t *Thread, from, to []byte) ([]byte, error) {
	if len(from) != len(to) {
		return nil, t.Raise(ValueError, "maketrans arguments must have same length")
	}
	table := []byte(allBytes)
	for i, c := range from {
		table[c] = to[i]
	}
	return table, nil
}

// bytesTranslate drops the bytes in delete, and maps the rest through a table of 256 bytes or None.
//
//py:def bytes,bytearray.translate(table, /, delete=b'')
func bytesTranslate(t *Thread, self, mapping, unwanted Value) (_ Value, err error) {
	table := allBytes
	if !mapping.IsNone() {
		if table, err = t.textArg(self, mapping, ""); err != nil {
			return Value{}, err
		}
	}
	if len(table) != len(allBytes) {
		return Value{}, t.Raise(ValueError, "translation table must be 256 characters long")
	}
	drop, err := t.BytesLike(unwanted)
	if err != nil {
		return Value{}, err
	}
	s, _ := t.textScan(self)
	if table = table[:256]; len(drop) == 0 {
		mapped, room := t.textRoom(self, len(s), 0)
		for i := range room[:len(s)] {
			room[i] = table[s[i]]
		}
		return mapped, nil
	}
	var dropped [256]bool
	for _, c := range drop {
		dropped[c] = true
	}
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		if !dropped[s[i]] {
			out = append(out, table[s[i]])
		}
	}
	return t.textOwning(self, out), nil
}

// bytesFromHex reads pairs of hexadecimal digits, with any white space between them.
//
//py:classdef bytes,bytearray.fromhex(string, /)
func bytesFromHex(t *Thread, cls *Type, s string) (Value, error) {
	data, fault := strops.FromHex(s)
	if fault >= 0 {
		return Value{}, t.Raise(ValueError, "non-hexadecimal number found in fromhex() arg at position %d", fault)
	}
	var made Value
	if cls.IsSubtype(BytesType) {
		made = t.BytesOf(data).Value()
	} else {
		made = t.NewByteArray(data).Value()
	}
	if made.Type() == cls {
		return made, nil
	}
	return t.Call(cls.Value(), made)
}

// bytesHex returns two hexadecimal digits for each byte. sep goes between groups
// of bytes_per_sep bytes, counted from the end, or from the start if that is negative.
// >>> b'pitu!'.hex('-', 2)
// '70-6974-7521'
//
//py:def bytes,bytearray,memoryview.hex(sep=?, bytes_per_sep=1)
func bytesHex(t *Thread, self, sep Value, group int) (*Str, error) {
	if group != int(int32(group)) {
		return nil, t.Raise(OverflowError, "Python int too large to convert to C int")
	}
	separator, err := t.HexSeparator(sep)
	if err != nil {
		return nil, err
	}
	var data []byte
	if m, ok := As[MemoryView](self, MemoryViewType); ok && !m.view.IsContiguous() {
		data, err = t.CopyBuffer(self)
	} else {
		data, err = t.BytesLike(self)
	}
	if err == nil {
		err = t.Reserve(len(data), 3)
	}
	if err != nil {
		return nil, err
	}
	if separator == "" && len(data) > 0 {
		s, room := t.allocStr(2*len(data), 2*len(data))
		strops.EncodeHex(room, data)
		return s, nil
	}
	digits := strops.Hex(data, separator, group)
	return t.NewStrLen(digits, len(digits)), nil
}

// HexSeparator converts the sep argument of hex, which is "" if that is nil.
func (t *Thread) HexSeparator(sep Value) (string, error) {
	if sep.IsNil() {
		return "", nil
	}
	switch n, err := t.Len(sep); {
	case err != nil:
		return "", err
	case !isStr(sep) && sep.Shape().Kind != KindBytes && n == 1:
		return "", t.Raise(TypeError, "sep must be str or bytes.")
	case n != 1 || textLen(sep) != 1:
		return "", t.Raise(ValueError, "sep must be length 1.")
	}
	text, _ := textOf(sep)
	if text[0] >= 0x80 {
		return "", t.Raise(ValueError, "sep must be ASCII.")
	}
	return text, nil
}
