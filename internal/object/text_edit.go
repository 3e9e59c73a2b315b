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
	if limit < 0 {
		limit = math.MaxInt
	}
	if old != "" && isStr(self) && len(s) <= 256 && len(with) <= 8*len(old) {
		// For a short str, a copy is cheaper than a second search.
		out := kind.AppendReplaced(t.borrowRoom(len(s)+32), s, old, with, limit)
		switch t.textBuffer = out[:0]; {
		case string(out) == s:
			return t.textWhole(self), nil
		case Cast[Str](self).IsASCII() && Cast[Str](newText).IsASCII():
			return t.CopyASCII(out).Value(), nil
		}
		return t.CopyStr(out).Value(), nil
	}
	count := min(kind.Count(s, old), limit)
	if count == 0 || old == with {
		return t.textWhole(self), nil
	}
	if err := t.Reserve(count, max(len(with)-len(old), 0)); err != nil {
		return Value{}, err
	}
	size, n := len(s)+count*(len(with)-len(old)), textLen(self)+count*(kind.Len(with)-kind.Len(old))
	return t.textMade(self, size, n, func(out []byte) []byte { return kind.AppendReplaced(out, s, old, with, limit) }), nil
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
	return t.textMade(self, len(s)+gap*len(filler), width, func(out []byte) []byte { return strops.AppendPadded(out, s, filler, left, right) }), nil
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
	gap := width - textLen(self)
	return t.textMade(self, len(s)+gap, width, func(out []byte) []byte { return strops.AppendZeroFilled(out, s, gap) }), nil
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
	size := kind.ExpandedSize(s, tabSize)
	if err := t.Reserve(size, 1); err != nil {
		return Value{}, err
	}
	return t.textMade(self, size, textLen(self)+size-len(s), func(out []byte) []byte { return kind.AppendExpanded(out, s, tabSize, size) }), nil
}
