package object

import (
	"math"

	"github.com/pitu/pitu/internal/strops"
)

// textReplace replaces each occurrence of old by new, or only the first count of them.
//
//py:def str.replace(old, new, /, count=-1)
//py:def bytes,bytearray.replace(old, new, count=-1, /)
func textReplace(t *Thread, self, oldText, newText Value, limit int) (Value, error) {
	old, err := t.textArg(self, oldText, "replace() argument 1 must be str, not %s")
	if err != nil {
		return Value{}, err
	}
	with, err := t.textArg(self, newText, "replace() argument 2 must be str, not %s")
	if err != nil {
		return Value{}, err
	}
	s, kind := t.textScan(self)
	count := kind.Count(s, old)
	if limit >= 0 {
		count = min(count, limit)
	}
	if count == 0 || old == with {
		return t.textWhole(self), nil
	}
	if err := t.Reserve(count, max(len(with)-len(old), 0)); err != nil {
		return Value{}, err
	}
	if size := len(s) + count*(len(with)-len(old)); isStr(self) && size > 1 {
		result, room := t.allocStr(size, textLen(self)+count*(textLen(newText)-textLen(oldText)))
		kind.AppendReplaced(room[:0], s, old, with, count)
		return result.Value(), nil
	}
	return t.textLike(self, kind.Replace(s, old, with, count)), nil
}

// textFill converts the character to pad with.
func (t *Thread) textFill(method string, self, fill Value) (string, error) {
	switch {
	case fill.IsNil():
		return " ", nil
	case !isStr(self) && (!isBytesOrArray(fill) || textLen(fill) != 1):
		return "", Param{method, "argument 2"}.WrongType(t, "a byte string of length 1", fill)
	case isStr(self) && !isStr(fill):
		return "", t.Raise(TypeError, "The fill character must be a unicode character, not %s", fill.TypeName())
	case textLen(fill) != 1:
		return "", t.Raise(TypeError, "The fill character must be exactly one character long")
	}
	text, _ := textOf(fill)
	return text, nil
}

func (t *Thread) textPad(method string, self Value, width int, fill Value, padded strops.Sides) (Value, error) {
	filler, err := t.textFill(method, self, fill)
	if err != nil || width <= textLen(self) {
		return t.textWhole(self), err
	}
	gap := width - textLen(self)
	if err := t.Reserve(gap, len(filler)); err != nil {
		return Value{}, err
	}
	s, _ := textOf(self)
	left, right := strops.Margins(gap, width, padded)
	size := len(s) + gap*len(filler)
	if isStr(self) && size > 1 {
		result, room := t.allocStr(size, width)
		strops.AppendPadded(room[:0], s, filler, left, right)
		return result.Value(), nil
	}
	return t.textOwning(self, strops.AppendPadded(make([]byte, 0, size), s, filler, left, right)), nil
}

// textCenter pads both sides to the given width, with spaces or fillchar.
//
//py:def str,bytes,bytearray.center(width, fillchar=?, /)
func textCenter(t *Thread, self Value, width int, fill Value) (Value, error) {
	return t.textPad("center", self, width, fill, strops.Both)
}

// textLJust pads the end to the given width, with spaces or fillchar.
//
//py:def str,bytes,bytearray.ljust(width, fillchar=?, /)
func textLJust(t *Thread, self Value, width int, fill Value) (Value, error) {
	return t.textPad("ljust", self, width, fill, strops.Right)
}

// textRJust pads the start to the given width, with spaces or fillchar.
//
//py:def str,bytes,bytearray.rjust(width, fillchar=?, /)
func textRJust(t *Thread, self Value, width int, fill Value) (Value, error) {
	return t.textPad("rjust", self, width, fill, strops.Left)
}

// textZFill pads a number to the given width with zeros, after its sign.
//
//py:def str,bytes,bytearray.zfill(width, /)
func textZFill(t *Thread, self Value, width int) (Value, error) {
	if width <= textLen(self) {
		return t.textWhole(self), nil
	}
	if err := t.Reserve(width, 1); err != nil {
		return Value{}, err
	}
	s, _ := textOf(self)
	return t.textLike(self, strops.ZeroFill(s, width-textLen(self))), nil
}

// textExpandTabs replaces each tab by spaces up to the next multiple of tabsize.
//
//py:def str,bytes,bytearray.expandtabs(tabsize=8)
func textExpandTabs(t *Thread, self Value, tabSize int) (Value, error) {
	if tabSize > math.MaxInt32 || tabSize < math.MinInt32 {
		return Value{}, t.Raise(OverflowError, "Python int too large to convert to C int")
	}
	s, kind := t.textScan(self)
	if kind.Count(s, "\t") == 0 {
		return t.textWhole(self), nil
	}
	if err := t.Reserve(kind.ExpandedSize(s, tabSize), 1); err != nil {
		return Value{}, err
	}
	return t.textLike(self, kind.ExpandTabs(s, tabSize)), nil
}
