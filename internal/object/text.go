package object

// The text_*.go files hold the methods that str, bytes and bytearray share. Their
// self is any of the three, read as a Go string.

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/wtf8"
)

// textOf returns self's contents. A bytearray's change with it, so arguments are converted first.
func textOf(self Value) (string, strops.Kind) {
	switch self.Shape().Kind {
	case KindStr:
		return Cast[Str](self).s, strops.Text
	case KindBytes:
		return Cast[Bytes](self).s, strops.Bytes
	}
	return stringOf(Cast[ByteArray](self).Data), strops.Bytes
}

// textScan is textOf for a method that may read all of self, and charges for that.
func (t *Thread) textScan(self Value) (string, strops.Kind) {
	s, kind := textOf(self)
	t.Countdown -= len(s) >> 6
	return s, kind
}

// textWork is textScan for a method that is slow enough on a huge text to outlast a run.
func (t *Thread) textWork(self Value) (string, strops.Kind, error) {
	s, kind := t.textScan(self)
	if len(s) < 1<<20 {
		return s, kind, nil
	}
	if err := t.Reserve(len(s), 1); err != nil {
		return "", kind, err
	}
	return s, kind, t.Afford(len(s) / 4)
}

func isStr(v Value) bool { return v.Shape().Kind == KindStr }

// textPart returns a part of self's contents as an object of self's built-in type.
func (t *Thread) textPart(self Value, part string) Value {
	switch self.Shape().Kind {
	case KindStr:
		return Cast[Str](self).Part(t, part).Value()
	case KindBytes:
		switch whole := Cast[Bytes](self).s; {
		case len(part) == len(whole) && self.Type() == BytesType:
			return self
		case len(part) > 16 && t.sharesWell(len(part), len(whole)):
			return t.NewBytes(part).Value()
		}
		return t.CopyBytes(bytesOf(part)).Value()
	}
	result, room := t.textRoom(self, len(part), 0)
	copy(room, part)
	return result
}

// textRoom returns an object of self's built-in type, and its size bytes, all of which the caller must fill.
// A str has n code points, and more than one byte.
func (t *Thread) textRoom(self Value, size, n int) (Value, []byte) {
	switch self.Shape().Kind {
	case KindStr:
		s, room := t.allocStr(size, n)
		return s.Value(), room
	case KindBytes:
		b, room := t.AllocBytes(size)
		return b.Value(), room
	}
	a := t.allocByteArray(size)
	return a.Value(), a.Data
}

// textMade returns what fill appends, which is size bytes and as a str n code points, as an object of self's built-in type.
func (t *Thread) textMade(self Value, size, n int, fill func(out []byte) []byte) Value {
	if size <= 1 {
		return t.textOwning(self, fill(nil))
	}
	result, room := t.textRoom(self, size, n)
	if len(fill(room[:0])) != size {
		panic("a text is not of the size that was reckoned") // the rest would show old memory
	}
	return result
}

// textLike returns s as an object of self's built-in type.
func (t *Thread) textLike(self Value, s string) Value {
	switch self.Shape().Kind {
	case KindStr:
		return t.NewStr(s).Value()
	case KindBytes:
		return t.NewBytes(s).Value()
	}
	return t.NewByteArray([]byte(s)).Value()
}

// textWhole returns the result of a method that changed nothing.
func (t *Thread) textWhole(self Value) Value {
	s, _ := textOf(self)
	return t.textPart(self, s)
}

// textArg returns the contents of an argument that must be of self's sort.
// complaint is the format of the message for a str, and gets the wrong type's name.
func (t *Thread) textArg(self, v Value, complaint string) (string, error) {
	if _, s, ok := sameSort(self, v); ok {
		return s, nil
	}
	if !isStr(self) {
		b, err := t.BytesLike(v)
		return stringOf(b), err
	}
	name := v.TypeName()
	if v.IsNone() && strings.Contains(complaint, "() argument") {
		name = "None"
	}
	return "", t.Raise(TypeError, complaint, name)
}

// textIndex converts a subscript that must be within a length.
func (t *Thread) textIndex(key Value, length func() int, outOfRange string) (int, error) {
	i, err := t.IndexOr(key, IndexError)
	if err != nil {
		return 0, err
	}
	n := length()
	if i < 0 {
		i += n
	}
	if i < 0 || i >= n {
		return 0, t.Raise(IndexError, "%s", outOfRange)
	}
	return i, nil
}

// gatherBytes fills to with the bytes of s from start on and step apart.
func gatherBytes(to []byte, s string, start, step int) {
	for ; step == -1 && len(to) >= 8; to, start = to[8:], start-8 {
		binary.BigEndian.PutUint64(to, wtf8.Word(s[start-7:]))
	}
	for ; len(to) >= 4; to, start = to[4:], start+4*step {
		to[0], to[1], to[2], to[3] = s[start], s[start+step], s[start+2*step], s[start+3*step]
	}
	for i := range to {
		to[i] = s[start+i*step]
	}
}

// appendText appends s to a result whose size the program chooses.
func (t *Thread) appendText(out []byte, s string) ([]byte, error) {
	if len(s) <= cap(out)-len(out) {
		return append(out, s...), nil
	}
	// A little more, or what follows a long piece would have it copied again.
	out, err := t.Grow(out, len(s)+min(len(s)/8, 256, max(t.Interp.MaxRequest-len(out)-len(s), 0)))
	if err != nil {
		return nil, err
	}
	return append(out, s...), nil
}

//py:def str,bytes,bytearray.__len__()
func textLen(self Value) int {
	if isStr(self) {
		return Cast[Str](self).n
	}
	s, _ := textOf(self)
	return len(s)
}

// textSizeOf returns the bytes of memory that the object takes.
//
//py:def str,bytes,bytearray.__sizeof__()
func textSizeOf(self Value) int {
	s, _ := textOf(self)
	return int(self.Type().size) + len(s)
}

//py:def str,bytes.__getnewargs__()
func textGetNewArgs(t *Thread, self Value) *Tuple {
	s, _ := textOf(self)
	return t.NewTuple(t.textLike(self, s))
}

// textIsASCII tells whether every character is below 128.
//
//py:def str,bytes,bytearray.isascii()
func textIsASCII(t *Thread, self Value) bool {
	if isStr(self) {
		return Cast[Str](self).IsASCII()
	}
	s, _ := t.textScan(self)
	return wtf8.IsASCII(s)
}

// RepeatText returns v * times, for a str or bytes.
func (t *Thread) RepeatText(v, times Value) (Value, error) { return textRepeat(t, v, times) }

//py:def str,bytes,bytearray.__mul__(value, /)
//py:def str,bytes,bytearray.__rmul__(value, /)
func textRepeat(t *Thread, self, v Value) (Value, error) {
	count, err := t.IndexOr(v, OverflowError)
	s, _ := textOf(self)
	switch {
	case err != nil:
		return Value{}, err
	case count <= 0 || s == "":
		return t.textPart(self, ""), nil
	case count == 1:
		return t.textWhole(self), nil
	case count <= 16 && len(s) <= 64:
		result, room := t.textRoom(self, count*len(s), count*textLen(self))
		for len(room) > 0 {
			room = room[copyShort(room, s):]
		}
		return result, nil
	case count > math.MaxInt/len(s) && isStr(self):
		return Value{}, t.Raise(OverflowError, "repeated string is too long")
	case count > math.MaxInt/len(s) && self.Shape().Kind == KindBytes:
		return Value{}, t.Raise(OverflowError, "repeated bytes are too long")
	}
	if err := t.Reserve(count, len(s)); err != nil {
		return Value{}, err
	}
	t.Countdown -= count * len(s) >> 8
	return t.textMade(self, count*len(s), count*textLen(self), func(out []byte) []byte { return strops.AppendRepeat(out, s, count) }), nil
}

// textOwning is textLike for memory that the result may take for its own.
func (t *Thread) textOwning(self Value, b []byte) Value {
	if kind := self.Shape().Kind; kind == KindStr || kind == KindBytes {
		return t.textLike(self, stringOf(b))
	}
	return t.NewByteArray(b).Value()
}

func (t *Thread) textCompare(op CompareOp, self, other Value) (Value, error) {
	var right string
	switch kind := self.Shape().Kind; {
	case kind == KindStr || kind == KindBytes:
		if other.Shape().Kind != kind {
			return NotImplemented, nil
		}
		right, _ = textOf(other)
	case !t.IsBytesLike(other):
		return NotImplemented, nil
	default:
		b, err := t.BytesLike(other)
		if _, raised := err.(*Exception); raised {
			return NotImplemented, nil
		} else if err != nil {
			return Value{}, err
		}
		right = stringOf(b)
	}
	left, _ := textOf(self)
	return Bool(Ordered(op, left, right)), nil
}

//py:def str,bytes,bytearray.__eq__(value, /)
func textEq(t *Thread, self, other Value) (Value, error) { return t.textCompare(Eq, self, other) }

//py:def str,bytes,bytearray.__ne__(value, /)
func textNe(t *Thread, self, other Value) (Value, error) { return t.textCompare(Ne, self, other) }

//py:def str,bytes,bytearray.__lt__(value, /)
func textLt(t *Thread, self, other Value) (Value, error) { return t.textCompare(Lt, self, other) }

//py:def str,bytes,bytearray.__le__(value, /)
func textLe(t *Thread, self, other Value) (Value, error) { return t.textCompare(Le, self, other) }

//py:def str,bytes,bytearray.__gt__(value, /)
func textGt(t *Thread, self, other Value) (Value, error) { return t.textCompare(Gt, self, other) }

//py:def str,bytes,bytearray.__ge__(value, /)
func textGe(t *Thread, self, other Value) (Value, error) { return t.textCompare(Ge, self, other) }
