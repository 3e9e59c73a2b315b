package json

import (
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// Scanner reads one JSON value from a str, with the settings of a JSONDecoder.
//
//py:type ScannerType _json.Scanner
type Scanner struct {
	object.Header
	//py:field Scanner.object_hook
	objectHook object.Value
	//py:field Scanner.object_pairs_hook
	pairsHook object.Value
	//py:field Scanner.parse_float
	parseFloat object.Value
	//py:field Scanner.parse_int
	parseInt object.Value
	//py:field Scanner.parse_constant
	parseConstant object.Value

	doc  document // has a source while a call runs
	keys *keyCache
	// pending holds the items of the unfinished arrays and objects, so that each
	// is allocated once, at its final size.
	pending []object.Value
}

// keyCache holds recent keys of objects. A key met again is neither allocated nor hashed.
type keyCache [1024]*object.Str

const (
	maxCachedKey = 64      // bytes
	keptItems    = 1 << 12 // a larger working buffer is dropped after the call
)

//py:def Scanner.__new__(context)
func newScanner(t *object.Thread, cls *object.Type, context object.Value) (*Scanner, error) {
	s := object.New[Scanner](t, cls)
	s.keys = &object.State[state](t).keys
	strict, err := t.GetAttr(context, t.Intern("strict"))
	if err == nil {
		s.doc.strict, err = t.Truth(strict)
	}
	fields := [...]*object.Value{&s.objectHook, &s.pairsHook, &s.parseFloat, &s.parseInt, &s.parseConstant}
	for i, name := range [...]string{"object_hook", "object_pairs_hook", "parse_float", "parse_int", "parse_constant"} {
		if err == nil {
			*fields[i], err = t.GetAttr(context, t.Intern(name))
		}
	}
	return s, err
}

//py:get Scanner.strict
func (s *Scanner) getStrict() bool { return s.doc.strict }

// call returns the value that starts at idx, and the index after it.
//
//py:def Scanner.__call__(string, idx)
func (s *Scanner) call(t *object.Thread, v object.Value, index int) (*object.Tuple, error) {
	source, err := firstString(t, v)
	switch {
	case err != nil:
		return nil, err
	case index < 0:
		return nil, t.Raise(object.ValueError, "idx cannot be negative")
	case index >= source.Len():
		return nil, t.RaiseStopIteration(object.Int(index))
	}
	if s.doc.source != nil { // a hook or another thread is using this one
		twin := *s
		twin.pending, twin.doc.scratch = nil, nil
		s = &twin
		defer t.Unpin(t.Pin(s.Value()))
	}
	s.doc.source, s.doc.text = source, source.String()
	v, end, err := s.value(t, source.ByteOffset(index))
	s.drop(0)
	if s.doc.source, s.doc.text = nil, ""; cap(s.pending) > keptItems || cap(s.doc.scratch) > keptItems {
		s.pending, s.doc.scratch = nil, nil
	}
	if err != nil {
		return nil, err
	}
	if end == len(source.String()) {
		return t.NewTuple(v, object.Int(source.Len())), nil
	}
	return t.NewTuple(v, object.Int(source.IndexOfByte(end))), nil
}

// drop forgets the pending items from that one on.
func (s *Scanner) drop(from int) {
	clear(s.pending[from:])
	s.pending = s.pending[:from]
}

// peek returns the byte at pos, or 0 at the end.
func (s *Scanner) peek(pos int) byte {
	if text := s.doc.text; uint(pos) < uint(len(text)) {
		return text[pos]
	}
	return 0
}

func (s *Scanner) skipSpace(pos int) int {
	for c := s.peek(pos); c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r'); c = s.peek(pos) {
		pos++
	}
	return pos
}

// value reads what starts at pos. Where no value does, json expects a StopIteration.
func (s *Scanner) value(t *object.Thread, pos int) (v object.Value, end int, err error) {
	if err := t.Step(1); err != nil {
		return v, 0, err
	}
	var word string
	switch c := s.peek(pos); c {
	case '"':
		text, end, err := s.doc.unquote(t, pos+1)
		return object.OrNone(text), end, err
	case '{':
		return s.object(t, pos+1)
	case '[':
		return s.array(t, pos+1)
	case 'n':
		word, v = "null", object.None
	case 't':
		word, v = "true", object.True
	case 'f':
		word, v = "false", object.False
	case 'N':
		word = "NaN"
	case 'I':
		word = "Infinity"
	default:
		if isDigit(c) || c == '-' && isDigit(s.peek(pos+1)) {
			return s.number(t, pos)
		}
		word = "-Infinity"
	}
	if !strings.HasPrefix(s.doc.text[pos:], word) {
		return v, 0, t.RaiseStopIteration(object.Int(s.doc.source.IndexOfByte(pos)))
	}
	if v.IsNil() {
		v, err = t.Call(s.parseConstant, t.NewStr(word).Value())
	}
	return v, pos + len(word), err
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func (s *Scanner) skipDigits(pos int) int {
	for isDigit(s.peek(pos)) {
		pos++
	}
	return pos
}

func (s *Scanner) number(t *object.Thread, start int) (v object.Value, end int, err error) {
	if end = start; s.peek(end) == '-' {
		end++
	}
	if s.peek(end) == '0' {
		end++
	} else {
		end = s.skipDigits(end)
	}
	wholeEnd := end
	if s.peek(end) == '.' && isDigit(s.peek(end+1)) {
		end = s.skipDigits(end + 1)
	}
	if s.peek(end)|0x20 == 'e' {
		digits := end + 1
		if sign := s.peek(digits); sign == '+' || sign == '-' {
			digits++
		}
		if isDigit(s.peek(digits)) {
			end = s.skipDigits(digits)
		}
	}
	text, parse := s.doc.text[start:end], s.parseInt
	if end != wholeEnd {
		if parse = s.parseFloat; parse == object.FloatType.Value() {
			f, _ := strconv.ParseFloat(text, 64) // out of range is an infinity, as in Python
			return object.Float(f), end, nil
		}
	} else if parse == object.IntType.Value() {
		if n, err := strconv.Atoi(text); err == nil {
			return object.Int(n), end, nil
		}
	}
	v, err = t.Call(parse, s.doc.source.Part(t, text).Value())
	return v, end, err
}

// separator reads what follows an item: a comma, or the closer of that kind of container.
func (s *Scanner) separator(t *object.Thread, pos int, closer byte, kind string) (next int, more bool, err error) {
	switch pos = s.skipSpace(pos); s.peek(pos) {
	case closer:
		return pos, false, nil
	case ',':
		if next = s.skipSpace(pos + 1); s.peek(next) != closer {
			return next, true, nil
		}
		return 0, false, s.doc.fail(t, "Illegal trailing comma before end of "+kind, pos)
	}
	return 0, false, s.doc.fail(t, "Expecting ',' delimiter", pos)
}

func (s *Scanner) array(t *object.Thread, pos int) (v object.Value, end int, err error) {
	if err := t.Enter(" while decoding a JSON array from a unicode string"); err != nil {
		return v, 0, err
	}
	defer t.Leave()
	base := len(s.pending)
	pos = s.skipSpace(pos)
	for more := s.peek(pos) != ']'; more; {
		if v, pos, err = s.value(t, pos); err != nil {
			return v, 0, err
		}
		s.pending = append(s.pending, v)
		if pos, more, err = s.separator(t, pos, ']', "array"); err != nil {
			return v, 0, err
		}
	}
	list := t.NewList(s.pending[base:]...)
	s.drop(base)
	return list.Value(), pos + 1, nil
}

func (s *Scanner) object(t *object.Thread, pos int) (v object.Value, end int, err error) {
	if err := t.Enter(" while decoding a JSON object from a unicode string"); err != nil {
		return v, 0, err
	}
	defer t.Leave()
	base := len(s.pending)
	pos = s.skipSpace(pos)
	for more := s.peek(pos) != '}'; more; {
		var key *object.Str
		if key, pos, err = s.key(t, pos); err != nil {
			return v, 0, err
		}
		if pos = s.skipSpace(pos); s.peek(pos) != ':' {
			return v, 0, s.doc.fail(t, "Expecting ':' delimiter", pos)
		}
		if v, pos, err = s.value(t, s.skipSpace(pos+1)); err != nil {
			return v, 0, err
		}
		s.pending = append(s.pending, key.Value(), v)
		if pos, more, err = s.separator(t, pos, '}', "object"); err != nil {
			return v, 0, err
		}
	}
	v, err = s.build(t, s.pending[base:])
	s.drop(base)
	return v, pos + 1, err
}

// build makes an object's value from its keys and values, which alternate.
func (s *Scanner) build(t *object.Thread, items []object.Value) (object.Value, error) {
	if !s.pairsHook.IsNone() {
		pairs := make([]object.Value, len(items)/2)
		for i := range pairs {
			pairs[i] = t.NewTuple(items[2*i], items[2*i+1]).Value()
		}
		return t.Call(s.pairsHook, t.ListOf(pairs).Value())
	}
	d := t.NewDictSized(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		d.SetStr(t, object.Cast[object.Str](items[i]), items[i+1])
	}
	if s.objectHook.IsNone() {
		return d.Value(), nil
	}
	return t.Call(s.objectHook, d.Value())
}

func (s *Scanner) key(t *object.Thread, pos int) (key *object.Str, end int, err error) {
	if s.peek(pos) != '"' {
		return nil, 0, s.doc.fail(t, "Expecting property name enclosed in double quotes", pos)
	}
	stop := plainRun(s.doc.text, pos+1)
	text := s.doc.text[pos+1 : stop]
	if end = stop + 1; s.peek(stop) != '"' || len(text) > maxCachedKey {
		if key, end, err = s.doc.unquote(t, pos+1); err != nil || len(key.String()) > maxCachedKey {
			return key, end, err
		}
		text = key.String()
	}
	var hash uint
	for i := range len(text) {
		hash = hash*31 + uint(text[i])
	}
	cached := &s.keys[hash%uint(len(s.keys))]
	if *cached == nil || (*cached).String() != text {
		*cached = t.CopyStr([]byte(text))
	}
	return *cached, end, nil
}

// skipSpaceFrom returns the index of the first character from idx on that is not JSON's white space.
//
//py:def skip_space(string, idx, /)
func skipSpaceFrom(source *object.Str, index int) int {
	if index < 0 || index >= source.Len() {
		return index
	}
	rest := source.String()[source.ByteOffset(index):]
	return index + len(rest) - len(strings.TrimLeft(rest, " \t\n\r"))
}
