package object

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/strops"
)

// textBatch is how many parts of a text are cut at a time, so that they need no list of their own.
const textBatch = 31

// textList returns a list of the parts of self, from left to right. cut appends at most
// so many parts of a text and then the rest of it. limit is as for split.
func (t *Thread) textList(self Value, limit int, cut textCutter) (*List, error) {
	s, kind, err := t.textWork(self)
	if err != nil {
		return nil, err
	}
	var few [textBatch + 1]string
	var list *List
	for whole := len(s); ; limit -= textBatch {
		goesOn := uint(limit) > textBatch
		parts := cut.parts(few[:0], kind, s, int(min(uint(limit), textBatch)))
		if goesOn = goesOn && len(parts) > textBatch; goesOn {
			parts, s = parts[:textBatch], parts[textBatch]
		} else if list == nil {
			return t.textListOf(self, parts)
		}
		if list == nil {
			list = t.ListOf(nil)
		}
		if n := len(list.Items); n+len(parts) > cap(list.Items) {
			// The parts so far suggest how many are to come.
			more := min(len(s)/max((whole-len(s))/(n+len(parts)), 1), 1<<16)
			if err := list.grow(t, len(parts)+more+more/16); err != nil {
				return nil, err
			}
		}
		list.Items = list.Items[:len(list.Items)+len(parts)]
		t.textParts(list.Items[len(list.Items)-len(parts):], self, parts)
		// No Python code may run, since it could change a bytearray.
		if t.Countdown -= len(parts); len(list.Items)%(64*textBatch) == 0 {
			err = t.CheckLimits()
		}
		if !goesOn || err != nil {
			return list, err
		}
	}
}

// A textCutter cuts at a separator, or with none at white space or the ends of lines.
type textCutter struct {
	separator       string
	lines, keepEnds bool
}

func (c textCutter) parts(parts []string, kind strops.Kind, s string, limit int) []string {
	switch {
	case c.lines:
		return kind.Lines(parts, s, c.keepEnds, limit)
	case c.separator == "":
		return kind.Fields(parts, s, limit)
	}
	return strops.Split(parts, s, c.separator, limit)
}

// textListOf returns a list of parts of self.
func (t *Thread) textListOf(self Value, parts []string) (*List, error) {
	if len(parts) > t.maxParts() {
		return nil, t.TooLarge()
	}
	if len(parts) > maxItemsInside {
		if err := t.Reserve(len(parts), ValueSize); err != nil {
			return nil, err
		}
	}
	list := t.NewListSized(len(parts))
	const batch = 4096
	for at := 0; ; at += batch {
		if t.textParts(list.Items[at:], self, parts[at:min(at+batch, len(parts))]); at+batch >= len(parts) {
			return list, t.Step(len(parts))
		}
		// This runs no Python code, which could change a bytearray.
		if err := t.CheckLimits(); err != nil {
			return nil, err
		}
	}
}

// textParts fills items with parts of self.
func (t *Thread) textParts(items []Value, self Value, parts []string) {
	kind := self.Shape().Kind
	caches := len(parts) > 1 && (kind == KindStr || kind == KindBytes)
	if caches && t.Interp.words == nil {
		t.Interp.words = new([1024]recentWord)
	}
	for i, part := range parts {
		switch {
		case len(part) == 1 && kind == KindStr:
			items[i] = ASCIIChar(part[0]).Value()
		case len(part) == 1 && kind == KindBytes:
			items[i] = singleBytes[part[0]].Value()
		case len(part) > 1 && len(part) <= 16 && caches:
			items[i] = t.word(self, part).Value()
		default:
			items[i] = t.textPart(self, part)
		}
	}
}

// recentWord is an entry of a cache for the parts of a split. Most texts repeat their
// words, and one that is met again needs neither memory nor a new hash.
type recentWord struct {
	head, tail uint64
	word       *Header // a str or bytes, whose layouts begin alike
}

// word is textPart for 2 to 16 bytes of a str or bytes.
func (t *Thread) word(self Value, text string) *Header {
	var head, tail uint64
	switch b, size := bytesOf(text), len(text); {
	case size >= 8:
		head, tail = binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[size-8:])
	case size >= 4:
		head, tail = uint64(binary.LittleEndian.Uint32(b)), uint64(binary.LittleEndian.Uint32(b[size-4:]))
	default:
		head, tail = uint64(binary.LittleEndian.Uint16(b)), uint64(b[size-1])
	}
	recent, kind := &t.Interp.words[(head+tail*3+uint64(len(text)))*dictTagFactor>>54], self.Shape().Kind
	if known := recent.word; recent.head == head && recent.tail == tail && known != nil && known.Shape.Kind == kind && len(Cast[Bytes](known.Value()).s) == len(text) {
		return known
	}
	t.allocated += 48 + len(text)
	if recent.head, recent.tail = head, tail; kind == KindStr {
		recent.word = &copyShortStr(text, Cast[Str](self).count(text)).Header
	} else {
		recent.word = &copyShortBytes(bytesOf(text)).Header
	}
	return recent.word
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
	if from == strops.Left || limit < 0 && len(separator) <= 1 {
		return t.textList(self, limit, textCutter{separator: separator})
	}
	s, kind, err := t.textWork(self)
	few := slices.Grow(make([]string, 0, 8), min(max(limit, 0), len(s)/4, 1<<12)+1)
	if len(s) > t.maxParts() && uint(limit) > uint(t.maxParts()) {
		limit = t.maxParts()
	}
	switch {
	case err != nil:
		return nil, err
	case separator == "":
		return t.textListOf(self, kind.RFields(few, s, limit))
	}
	return t.textListOf(self, strops.RSplit(few, s, separator, limit))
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
	return t.textList(self, -1, textCutter{lines: true, keepEnds: keepEnds})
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
	if kind := self.Shape().Kind; start == end || sep.Shape() != self.Shape() || self.Type().IsHeap() || kind != KindStr && kind != KindBytes {
		sep = t.textPart(self, s[start:end])
	}
	thirds := t.NewTupleSized(3)
	thirds.Items[0], thirds.Items[1], thirds.Items[2] = t.textPart(self, s[:start]), sep, t.textPart(self, s[end:])
	return thirds, nil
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
	if s, ok := AsStr(self); ok && chars.IsNone() {
		return s.Part(t, strops.Text.StripSpace(s.s, strops.Both)).Value(), nil
	}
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
