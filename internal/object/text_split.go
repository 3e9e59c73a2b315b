package object

import (
	"strings"

	"github.com/pitu/pitu/internal/strops"
)

// textList returns a list of parts of self.
func (t *Thread) textList(self Value, parts []string) (*List, error) {
	if len(parts) > t.maxParts() {
		return nil, t.TooLarge()
	}
	if len(parts) > maxItemsInside {
		if err := t.Reserve(len(parts), ValueSize); err != nil {
			return nil, err
		}
	}
	list := t.NewListSized(len(parts))
	items := list.Items
	for i, part := range parts {
		// This runs no Python code, which could change a bytearray.
		if items[i] = t.textPart(self, part); i%4096 == 4095 {
			if err := t.CheckLimits(); err != nil {
				return nil, err
			}
		}
	}
	return list, t.Step(len(parts))
}

// maxParts is how many parts a text may be cut into: each is listed twice.
func (t *Thread) maxParts() int { return t.Interp.MaxRequest / (3 * ValueSize) }

// textSeparator converts a separator, which must not be empty.
func (t *Thread) textSeparator(self, sep Value, complaint string) (string, error) {
	text, err := t.textArg(self, sep, complaint)
	if err == nil && text == "" {
		err = t.Raise(ValueError, "empty separator")
	}
	return text, err
}

func (t *Thread) textCut(self, sep Value, limit int, from strops.Sides) (_ *List, err error) {
	var separator string
	if !sep.IsNone() {
		if separator, err = t.textSeparator(self, sep, "must be str or None, not %s"); err != nil {
			return nil, err
		}
	}
	var few [24]string
	parts := few[:0]
	s, kind, err := t.textWork(self)
	if len(s) > t.maxParts() && uint(limit) > uint(t.maxParts()) {
		limit = t.maxParts()
	}
	switch {
	case err != nil:
		return nil, err
	case separator == "" && from == strops.Left:
		parts = kind.Fields(parts, s, limit)
	case separator == "":
		parts = kind.RFields(parts, s, limit)
	case from == strops.Left:
		parts = strops.Split(parts, s, separator, limit)
	default:
		parts = strops.RSplit(parts, s, separator, limit)
	}
	return t.textList(self, parts)
}

// textSplit returns the pieces between separators, or between runs of white space
// if sep is None. It cuts at most maxsplit times, unless that is negative.
//
//py:def str,bytes,bytearray.split(sep=None, maxsplit=-1)
func textSplit(t *Thread, self, sep Value, limit int) (*List, error) {
	return t.textCut(self, sep, limit, strops.Left)
}

// textRSplit is split, but counts the cuts from the end.
//
//py:def str,bytes,bytearray.rsplit(sep=None, maxsplit=-1)
func textRSplit(t *Thread, self, sep Value, limit int) (*List, error) {
	return t.textCut(self, sep, limit, strops.Right)
}

// textSplitLines returns the lines, with their line breaks if keepends is true.
//
//py:def str,bytes,bytearray.splitlines(keepends=False)
func textSplitLines(t *Thread, self Value, keepEnds bool) (*List, error) {
	var few [24]string
	s, kind, err := t.textWork(self)
	if err == nil && len(s) > t.maxParts() && kind.CountLines(s) > t.maxParts() {
		err = t.TooLarge()
	}
	if err != nil {
		return nil, err
	}
	return t.textList(self, kind.Lines(few[:0], s, keepEnds))
}

func (t *Thread) textThirds(self, sep Value, from strops.Sides) (*Tuple, error) {
	separator, err := t.textSeparator(self, sep, "must be str, not %s")
	if err != nil {
		return nil, err
	}
	s, _ := textOf(self)
	var start, missing int
	if from == strops.Left {
		start, missing = strops.Index(s, separator), len(s)
	} else {
		start = strops.LastIndex(s, separator)
	}
	end := start + len(separator)
	if start < 0 {
		start, end = missing, missing
	}
	return t.NewTuple(t.textPart(self, s[:start]), t.textPart(self, s[start:end]), t.textPart(self, s[end:])), nil
}

// textPartition returns what is before the first sep, sep itself, and what is
// after it. Without a sep, the last two are empty.
//
//py:def str,bytes,bytearray.partition(sep, /)
func textPartition(t *Thread, self, sep Value) (*Tuple, error) {
	return t.textThirds(self, sep, strops.Left)
}

// textRPartition is partition at the last sep. Without one, the first two are empty.
//
//py:def str,bytes,bytearray.rpartition(sep, /)
func textRPartition(t *Thread, self, sep Value) (*Tuple, error) {
	return t.textThirds(self, sep, strops.Right)
}

func (t *Thread) textTrim(method string, self, chars Value, sides strops.Sides) (Value, error) {
	if chars.IsNone() {
		s, kind := textOf(self)
		return t.textPart(self, kind.StripSpace(s, sides)), nil
	}
	if isStr(self) && !isStr(chars) {
		return Value{}, t.Raise(TypeError, "%s arg must be None or str", method)
	}
	set, err := t.textArg(self, chars, "")
	s, kind := textOf(self)
	return t.textPart(self, kind.Strip(s, set, sides)), err
}

// textStrip removes white space, or the given characters, from both ends.
//
//py:def str,bytes,bytearray.strip(chars=None, /)
func textStrip(t *Thread, self, chars Value) (Value, error) {
	return t.textTrim("strip", self, chars, strops.Both)
}

// textLStrip removes white space, or the given characters, from the start.
//
//py:def str,bytes,bytearray.lstrip(chars=None, /)
func textLStrip(t *Thread, self, chars Value) (Value, error) {
	return t.textTrim("lstrip", self, chars, strops.Left)
}

// textRStrip removes white space, or the given characters, from the end.
//
//py:def str,bytes,bytearray.rstrip(chars=None, /)
func textRStrip(t *Thread, self, chars Value) (Value, error) {
	return t.textTrim("rstrip", self, chars, strops.Right)
}

// textRemovePrefix removes prefix once from the start, if it is there.
//
//py:def str,bytes,bytearray.removeprefix(prefix, /)
func textRemovePrefix(t *Thread, self, prefix Value) (Value, error) {
	affix, err := t.textArg(self, prefix, "removeprefix() argument must be str, not %s")
	s, _ := textOf(self)
	return t.textPart(self, strings.TrimPrefix(s, affix)), err
}

// textRemoveSuffix removes suffix once from the end, if it is there.
//
//py:def str,bytes,bytearray.removesuffix(suffix, /)
func textRemoveSuffix(t *Thread, self, suffix Value) (Value, error) {
	affix, err := t.textArg(self, suffix, "removesuffix() argument must be str, not %s")
	s, _ := textOf(self)
	return t.textPart(self, strings.TrimSuffix(s, affix)), err
}
