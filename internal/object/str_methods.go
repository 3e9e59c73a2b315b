package object

import (
	"slices"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// strNew gives the text of an object, or decodes a bytes-like one.
//
//py:def str.__new__(object=?, encoding=?, errors=?)
func strNew(t *Thread, cls *Type, v Value, encoding, errors *Str) (_ *Str, err error) {
	s := EmptyStr
	switch {
	case v.IsNil():
	case encoding == nil && errors == nil:
		s, err = t.Str(v)
	case v.Shape().Kind == KindStr:
		err = t.Raise(TypeError, "decoding str is not supported")
	case !t.IsBytesLike(v):
		err = t.Raise(TypeError, "decoding to str: need a bytes-like object, %s found", v.TypeName())
	default:
		s, err = textDecode(t, v, encoding.or("utf-8"), errors.or("strict"))
	}
	if err != nil || cls == StrType {
		return s, err
	}
	sub := New[Str](t, cls)
	sub.s, sub.n = s.s, s.n
	return sub, nil
}

// or returns the text of an optional argument.
func (s *Str) or(fallback string) string {
	if s == nil {
		return fallback
	}
	return s.s
}

//py:def str.__repr__()
func (s *Str) repr(t *Thread) *Str {
	return t.returnText(quote.AppendStr(t.borrowRoom(len(s.s)+len(s.s)/8+2), s.s))
}

// ASCII returns ascii(v).
func (t *Thread) ASCII(v Value) (*Str, error) {
	s, err := t.Repr(v)
	if err != nil || s.IsASCII() {
		return s, err
	}
	return t.NewStr(quote.EscapeNonASCII(s.s)), nil
}

//py:def str.__add__(value, /)
func (s *Str) add(t *Thread, v Value) (*Str, error) {
	other, ok := AsStr(v)
	if !ok {
		return nil, t.Raise(TypeError, `can only concatenate str (not "%s") to str`, v.TypeName())
	}
	return t.Concat(s, other)
}

//py:def str.__getitem__(key, /)
func (s *Str) getItem(t *Thread, key Value) (*Str, error) {
	if slice, ok := As[Slice](key, SliceType); ok {
		start, _, step, count, err := slice.Indices(t, s.Len)
		if err != nil || count == 0 {
			return EmptyStr, err
		}
		return s.stride(t, start, step, count), nil
	}
	if !t.HasIndex(key) {
		return nil, t.Raise(TypeError, "string indices must be integers, not '%s'", key.TypeName())
	}
	i, err := t.textIndex(key, s.Len, "string index out of range")
	if err != nil {
		return nil, err
	}
	return s.At(t, i), nil
}

// stride returns count code points, from start on and step apart.
func (s *Str) stride(t *Thread, start, step, count int) *Str {
	if step == 1 || count == 1 {
		return s.Slice(t, start, start+count)
	}
	if s.IsASCII() {
		result, room := t.allocStr(count, count)
		gatherBytes(room, s.s, start, step)
		return result
	}
	if step == -1 {
		text := s.s[s.ByteOffset(start-count+1):s.ByteOffset(start+1)]
		result, room := t.allocStr(len(text), count)
		wtf8.Reverse(room, text)
		return result
	}
	out := t.borrowRoom(len(s.s) * count / s.n)
	for i, at := 0, s.ByteOffset(start); i < count; i++ {
		r, size := wtf8.DecodeRune(s.s[at:])
		if out = wtf8.AppendRune(out, r); step > 0 && step < strMarkGap {
			at += size + wtf8.Offset(s.s[at+size:], step-1)
		} else if i+1 < count {
			at = s.ByteOffset(start + (i+1)*step)
		}
	}
	return t.returnText(out)
}

// strCasefold returns the string in a form for comparing without case.
//
//py:def str.casefold()
func strCasefold(t *Thread, self Value) (Value, error) { return t.textMap(self, strops.Fold) }

// isDecimal tells whether there are characters and all are decimal digits.
//
//py:def str.isdecimal()
func (s *Str) isDecimal(t *Thread) bool { return t.textAll(s.Value(), ucd.Decimals) }

// isNumeric tells whether there are characters and all stand for numbers.
//
//py:def str.isnumeric()
func (s *Str) isNumeric(t *Thread) bool { return t.textAll(s.Value(), ucd.Numerals) }

// isPrintable tells whether repr would show every character as it is.
//
//py:def str.isprintable()
func (s *Str) isPrintable(t *Thread) bool { return s.s == "" || t.textAll(s.Value(), ucd.Printables) }

// IsIdentifier tells whether the string has the form of a name.
//
//py:def str.isidentifier()
func (s *Str) IsIdentifier() bool { return ucd.IsIdentifier(s.s) }

// joinItems returns the items of join's argument, which the caller must not change.
func (t *Thread) joinItems(v Value) ([]Value, error) {
	if v.IsExactList() || v.IsExactTuple() {
		return Cast[List](v).Items, nil
	}
	if !t.IsIterable(v) {
		return nil, t.Raise(TypeError, "can only join an iterable")
	}
	return t.Collect(v)
}

// Join puts the string between the strings of an iterable.
//
//py:def str.join(iterable, /)
func (s *Str) Join(t *Thread, v Value) (*Str, error) {
	if v.Type().Flags&FlagPours != 0 {
		list, err := t.gather(v)
		defer t.giveBack(list)
		if v = list.Value(); err != nil {
			return nil, err
		}
	}
	items, err := t.joinItems(v)
	if err != nil {
		return nil, err
	}
	if len(items) == 1 && isStr(items[0]) {
		return Cast[Str](items[0]).Exact(t), nil
	}
	if joined, err := t.joinStrs(s, items); joined != nil || err != nil {
		return joined, err
	}
	i := slices.IndexFunc(items, func(item Value) bool { return !isStr(item) })
	return nil, t.Raise(TypeError, "sequence item %d: expected str instance, %s found", i, items[i].TypeName())
}

// strMakeTrans builds a table for translate: from a dict, or from two strings of
// one length and a third of characters to delete.
//
//py:staticdef str.maketrans(x, y=?, z=?, /)
func strMakeTrans(t *Thread, x Value, y, z *Str) (*Dict, error) {
	if y == nil {
		return strTableFromDict(t, x)
	}
	from, ok := AsStr(x)
	if !ok {
		return nil, t.Raise(TypeError, "first maketrans argument must be a string if there is a second argument")
	}
	if from.n != y.n {
		return nil, t.Raise(ValueError, "the first two maketrans arguments must have equal length")
	}
	rest, targets := from.s+z.or(""), y.s
	table := t.NewDictSized(min(len(rest), 64))
	for rest != "" {
		r, size := wtf8.DecodeRune(rest)
		to := None
		if rest = rest[size:]; targets != "" {
			target, size := wtf8.DecodeRune(targets)
			to, targets = Int(target), targets[size:]
		}
		if err := table.setHashed(t, Int(r), int64(r), to); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func strTableFromDict(t *Thread, x Value) (*Dict, error) {
	if !x.IsExactDict() {
		return nil, t.Raise(TypeError, "if you give only one argument to maketrans it must be a dict")
	}
	table := t.NewDict()
	for key, v := range Cast[Dict](x).All() {
		switch s, isStr := AsStr(key); {
		case isStr && s.n != 1:
			return nil, t.Raise(ValueError, "string keys in translate table must be of length 1")
		case isStr:
			key = Int(s.Rune(0))
		case key.Shape().Kind != KindInt:
			return nil, t.Raise(TypeError, "keys in translate table must be strings or integers")
		}
		if err := table.Set(t, key, v); err != nil {
			return nil, err
		}
	}
	return table, nil
}

// MappedChar returns table[r], or nil where that raises LookupError.
func (t *Thread) MappedChar(table Value, r rune) (Value, error) {
	v, err := t.FindItem(table, Int(r))
	if err != nil && Matches(err, LookupError) {
		return Value{}, nil
	}
	return v, err
}

// translate replaces each character by what the table holds for its code: a
// string, a code, or None to drop it. One that the table lacks stays.
//
//py:def str.translate(table, /)
func (s *Str) translate(t *Thread, table Value) (*Str, error) {
	const dropped = 0xFF
	var known [256]byte // one more than the ASCII character that each becomes
	out := t.borrowRoom(len(s.s))
	for rest := s.s; rest != ""; {
		if room := out[len(out):cap(out)]; len(room) >= len(rest) {
			i := translateKnown(room, rest, &known)
			if out, rest = out[:len(out)+i], rest[i:]; rest == "" {
				break
			}
		}
		r, size := rune(rest[0]), 1
		if r >= utf8.RuneSelf {
			r, size = wtf8.DecodeRune(rest)
		}
		if rest = rest[size:]; r < utf8.RuneSelf && known[r] != 0 {
			if known[r] != dropped {
				out = append(out, known[r]-1)
			}
			continue
		}
		before := len(out)
		var err error
		if out, err = t.appendTranslated(out, table, r); err != nil {
			return nil, err
		}
		if r < utf8.RuneSelf && len(out) == before {
			known[r] = dropped
		} else if r < utf8.RuneSelf && len(out) == before+1 {
			known[r] = out[before] + 1
		}
	}
	return t.returnText(out), nil
}

// translateKnown translates bytes for as long as each is known to become one ASCII character, and returns how many.
//
//go:noinline
func translateKnown(out []byte, s string, known *[256]byte) int {
	out = out[:len(s)]
	for i := range out {
		c := known[s[i]] - 1
		if c >= utf8.RuneSelf {
			return i
		}
		out[i] = c
	}
	return len(s)
}

func (t *Thread) appendTranslated(out []byte, table Value, r rune) ([]byte, error) {
	v, err := t.MappedChar(table, r)
	switch {
	case err != nil:
		return nil, err
	case v.IsNil():
		return wtf8.AppendRune(out, r), t.Step(1)
	case v.IsNone():
		return out, t.Step(1)
	}
	if s, ok := AsStr(v); ok {
		return t.appendText(out, s.s)
	}
	code, large, ok := AsInteger(v)
	if !ok {
		return nil, t.Raise(TypeError, "character mapping must return integer, None or str")
	}
	if large != nil || uint64(code) > utf8.MaxRune {
		return nil, t.Raise(ValueError, "character mapping must be in range(0x110000)")
	}
	return wtf8.AppendRune(out, rune(code)), t.Step(1)
}
