package object

import (
	"math"
	"strings"

	"github.com/pitu/pitu/internal/strops"
)

// textWindow is the part of self that the start and end arguments of a search select.
type textWindow struct {
	text       string
	start, end int // in characters; start > end if not even "" is within
}

func (t *Thread) textWindow(self, start, end Value) (w textWindow, err error) {
	if start.IsNilOrNone() && end.IsNilOrNone() {
		w.text, _ = textOf(self)
		w.end = textLen(self)
		return w, nil
	}
	if w.start, err = t.textBound(start, 0); err != nil {
		return w, err
	}
	if w.end, err = t.textBound(end, math.MaxInt); err != nil {
		return w, err
	}
	if w.start, w.end = strops.Clamp(w.start, w.end, textLen(self)); w.start > w.end {
		return w, nil
	}
	if s, ok := AsStr(self); ok {
		w.text = s.s[s.ByteOffset(w.start):s.ByteOffset(w.end)]
	} else {
		all, _ := textOf(self)
		w.text = all[w.start:w.end]
	}
	return w, nil
}

func (t *Thread) textBound(v Value, fallback int) (int, error) {
	switch {
	case v.IsInt():
		return int(v.Int()), nil
	case v.IsNilOrNone():
		return fallback, nil
	}
	return t.SliceIndex(v)
}

// textNeedle converts what a method looks for. In bytes it may be the value of one byte.
func (t *Thread) textNeedle(method string, self, sub Value) (string, error) {
	switch _, needle, ok := sameSort(self, sub); {
	case ok:
		return needle, nil
	case isStr(self):
		return "", Param{method, "argument 1"}.WrongType(t, "str", sub)
	case t.IsBytesLike(sub):
		return t.textArg(self, sub, "")
	case !t.HasIndex(sub):
		return "", t.Raise(TypeError, "argument should be integer or bytes-like object, not '%s'", sub.TypeName())
	}
	c, err := t.toByte(sub)
	return oneByte(c), err
}

// textSearch returns the position of the first or the last occurrence of sub, or -1.
func (t *Thread) textSearch(method string, self, sub, start, end Value, last bool) (_ int, err error) {
	var w textWindow
	s, needle, ok := sameSort(self, sub)
	if ok && start.IsNil() {
		w = textWindow{s, 0, textLen(self)}
	} else if needle, err = t.textNeedle(method, self, sub); err != nil {
		return 0, err
	} else if w, err = t.textWindow(self, start, end); err != nil || w.start > w.end {
		return -1, err
	}
	var at int
	if last {
		at = strops.LastIndex(w.text, needle)
	} else {
		at = strops.Index(w.text, needle)
	}
	switch {
	case at < 0:
		t.Countdown -= len(w.text) >> 8
		return -1, nil
	case len(w.text) == w.end-w.start:
		return w.start + at, nil
	case at > len(w.text)/2:
		return w.end - strops.Text.Len(w.text[at:]), nil
	}
	return w.start + strops.Text.Len(w.text[:at]), nil
}

func (t *Thread) textLocate(method string, self, sub, start, end Value, last bool) (int, error) {
	at, err := t.textSearch(method, self, sub, start, end, last)
	switch {
	case err != nil || at >= 0:
		return at, err
	case isStr(self):
		return 0, t.Raise(ValueError, "substring not found")
	}
	return 0, t.Raise(ValueError, "subsection not found")
}

// textFind returns where sub first occurs within [start:end], or -1.
//
//py:def str,bytes,bytearray.find(sub, start=?, end=?, /)
func textFind(t *Thread, self, sub, start, end Value) (int, error) {
	return t.textSearch("find", self, sub, start, end, false)
}

// textRFind returns where sub last occurs within [start:end], or -1.
//
//py:def str,bytes,bytearray.rfind(sub, start=?, end=?, /)
func textRFind(t *Thread, self, sub, start, end Value) (int, error) {
	return t.textSearch("rfind", self, sub, start, end, true)
}

// textIndexOf is find, but raises ValueError if sub is not there.
//
//py:def str,bytes,bytearray.index(sub, start=?, end=?, /)
func textIndexOf(t *Thread, self, sub, start, end Value) (int, error) {
	return t.textLocate("index", self, sub, start, end, false)
}

// textRIndexOf is rfind, but raises ValueError if sub is not there.
//
//py:def str,bytes,bytearray.rindex(sub, start=?, end=?, /)
func textRIndexOf(t *Thread, self, sub, start, end Value) (int, error) {
	return t.textLocate("rindex", self, sub, start, end, true)
}

// textCount returns how often sub occurs within [start:end], without overlaps.
//
//py:def str,bytes,bytearray.count(sub, start=?, end=?, /)
func textCount(t *Thread, self, sub, start, end Value) (int, error) {
	if s, needle, ok := sameSort(self, sub); ok && start.IsNil() && needle != "" {
		t.Countdown -= len(s) >> 6
		return strops.Bytes.Count(s, needle), nil
	}
	needle, err := t.textNeedle("count", self, sub)
	if err != nil {
		return 0, err
	}
	w, err := t.textWindow(self, start, end)
	if err != nil || w.start > w.end {
		return 0, err
	}
	_, kind := t.textScan(self)
	return kind.Count(w.text, needle), nil
}

//py:def str,bytes,bytearray.__contains__(key, /)
func textContains(t *Thread, self, v Value) (_ bool, err error) {
	var needle string
	if !isStr(self) && t.HasIndex(v) {
		needle, err = t.textNeedle("", self, v)
	} else {
		needle, err = t.textArg(self, v, "'in <string>' requires string as left operand, not %s")
	}
	s, _ := t.textScan(self)
	return strops.Index(s, needle) >= 0, err
}

// textHasAffix tests one end of self[start:end] against affix, or against each in a tuple.
func (t *Thread) textHasAffix(method string, self, affix, start, end Value, has func(s, affix string) bool) (bool, error) {
	if affix.IsExactTuple() && start.IsNil() && len(Cast[Tuple](affix).Items) <= 16 {
		plain := true
		for _, choice := range Cast[Tuple](affix).Items {
			if s, text, ok := sameSort(self, choice); ok && has(s, text) {
				return true, nil
			} else if plain = ok; !ok {
				break
			}
		}
		if plain {
			return false, nil
		}
	}
	w, err := t.textWindow(self, start, end)
	if err != nil {
		return false, err
	}
	choices := []Value{affix}
	switch tuple, isTuple := AsTuple(affix); {
	case isTuple:
		choices = tuple.Items
	case isStr(self) && !isStr(affix):
		return false, t.Raise(TypeError, "%s first arg must be str or a tuple of str, not %s", method, affix.TypeName())
	case !isStr(self) && !t.IsBytesLike(affix):
		return false, t.Raise(TypeError, "%s first arg must be bytes or a tuple of bytes, not %s", method, affix.TypeName())
	}
	for _, choice := range choices {
		if isStr(self) && !isStr(choice) {
			return false, t.Raise(TypeError, "tuple for %s must only contain str, not %s", method, choice.TypeName())
		}
		if text, err := t.textArg(self, choice, ""); err != nil || w.start <= w.end && has(w.text, text) {
			return err == nil, err
		}
	}
	return false, nil
}

// sameSort returns the contents of two strs, or of two bytes.
func sameSort(a, b Value) (left, right string, ok bool) {
	// The two layouts begin alike.
	if kind := a.Shape().Kind; kind == b.Shape().Kind && (kind == KindStr || kind == KindBytes) {
		return Cast[Bytes](a).s, Cast[Bytes](b).s, true
	}
	return "", "", false
}

// textStartsWith tells whether [start:end] begins with prefix, or with one in a tuple.
//
//py:def str,bytes,bytearray.startswith(prefix, start=?, end=?, /)
func textStartsWith(t *Thread, self, prefix, start, end Value) (bool, error) {
	if s, affix, ok := sameSort(self, prefix); ok && start.IsNil() {
		return strings.HasPrefix(s, affix), nil
	}
	return t.textHasAffix("startswith", self, prefix, start, end, strings.HasPrefix)
}

// textEndsWith tells whether [start:end] ends with suffix, or with one in a tuple.
//
//py:def str,bytes,bytearray.endswith(suffix, start=?, end=?, /)
func textEndsWith(t *Thread, self, suffix, start, end Value) (bool, error) {
	if s, affix, ok := sameSort(self, suffix); ok && start.IsNil() {
		return strings.HasSuffix(s, affix), nil
	}
	return t.textHasAffix("endswith", self, suffix, start, end, strings.HasSuffix)
}
