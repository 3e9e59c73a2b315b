package object

import (
	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/ucd"
)

func (t *Thread) textMap(self Value, casing strops.Casing) (Value, error) {
	if s := Cast[Str](self); self.IsExactStr() && s.IsASCII() && s.n > 1 && s.n <= strMaxInline {
		if casing.Keeps(s.s) {
			return self, nil
		}
		t.Charge(48 + s.n)
		result, room := newShortStr(s.n)
		result.n = s.n
		casing.Bytes(room, s.s)
		return result.Value(), nil
	}
	s, kind, err := t.textWork(self)
	switch {
	case err != nil:
		return Value{}, err
	case kind == strops.Text && !Cast[Str](self).IsASCII():
		return t.returnText(casing.AppendText(t.borrowRoom(len(s)), s)).Value(), nil
	case s == "" || casing.Keeps(s):
		return t.textWhole(self), nil
	case len(s) == 1 && kind == strops.Text:
		var one [1]byte
		casing.Bytes(one[:], s)
		return ASCIIChar(one[0]).Value(), nil
	}
	result, room := t.textRoom(self, len(s), len(s))
	casing.Bytes(room, s)
	return result, nil
}

func (t *Thread) textCased(self Value, firstLower, restLower bool) bool {
	s, kind := textOf(self)
	are, read := kind.CasedAre(s, firstLower, restLower)
	t.Countdown -= read >> 4
	return are
}

// textAll reports whether there are characters and all are in a class.
func (t *Thread) textAll(self Value, class ucd.Class) bool {
	s, kind := textOf(self)
	n := ucd.Span(s, class, kind == strops.Bytes)
	t.Countdown -= n >> 4
	return n == len(s) && n > 0
}

// textLower returns a copy in lower case.
//
//py:def str,bytes,bytearray.lower()
func textLower(t *Thread, self Value) (Value, error) { return t.textMap(self, strops.Lower) }

// textUpper returns a copy in upper case.
//
//py:def str,bytes,bytearray.upper()
func textUpper(t *Thread, self Value) (Value, error) { return t.textMap(self, strops.Upper) }

// textSwapCase returns a copy with upper and lower case exchanged.
//
//py:def str,bytes,bytearray.swapcase()
func textSwapCase(t *Thread, self Value) (Value, error) { return t.textMap(self, strops.SwapCase) }

// textTitle returns a copy in which each word has a capital and then lower case.
//
//py:def str,bytes,bytearray.title()
func textTitle(t *Thread, self Value) (Value, error) { return t.textMap(self, strops.Title) }

// textCapitalize returns a copy with a capital first and the rest in lower case.
//
//py:def str,bytes,bytearray.capitalize()
func textCapitalize(t *Thread, self Value) (Value, error) {
	return t.textMap(self, strops.Capitalize)
}

// textIsLower tells whether there are cased characters and all are lower case.
//
//py:def str,bytes,bytearray.islower()
func textIsLower(t *Thread, self Value) bool { return t.textCased(self, true, true) }

// textIsUpper tells whether there are cased characters and all are upper case.
//
//py:def str,bytes,bytearray.isupper()
func textIsUpper(t *Thread, self Value) bool { return t.textCased(self, false, false) }

// textIsTitle tells whether there are words and each has a capital and then lower case.
//
//py:def str,bytes,bytearray.istitle()
func textIsTitle(t *Thread, self Value) bool { return t.textCased(self, false, true) }

// textIsSpace tells whether there are characters and all are white space.
//
//py:def str,bytes,bytearray.isspace()
func textIsSpace(t *Thread, self Value) bool {
	s, kind := textOf(self)
	rest := kind.StripSpace(s, strops.Left)
	t.Countdown -= (len(s) - len(rest)) >> 6
	return rest == "" && s != ""
}

// textIsAlpha tells whether there are characters and all are letters.
//
//py:def str,bytes,bytearray.isalpha()
func textIsAlpha(t *Thread, self Value) bool { return t.textAll(self, ucd.Letters) }

// textIsAlnum tells whether there are characters and all are letters or numbers.
//
//py:def str,bytes,bytearray.isalnum()
func textIsAlnum(t *Thread, self Value) bool {
	return t.textAll(self, ucd.Letters|ucd.Decimals|ucd.Digits|ucd.Numerals)
}

// textIsDigit tells whether there are characters and all are digits.
//
//py:def str,bytes,bytearray.isdigit()
func textIsDigit(t *Thread, self Value) bool { return t.textAll(self, ucd.Digits) }
