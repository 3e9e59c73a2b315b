package iomod

import (
	"io"
	"slices"

	"github.com/pitu/pitu/internal/newline"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// StringIO is a stream of text in memory.
//
//py:type StringIOType _io.StringIO base=TextBaseType subclass new
type StringIO struct {
	Base
	text     []byte
	length   int // in characters
	position int // in characters; may lie past the end
	offset   int // in bytes: of the position, or of the end if that comes first
	shared   int // so many bytes of text's memory belong to a str too, and must not change
	mode     newline.Mode
	lines    newline.Decoder
	ready    bool
}

//py:def StringIO.__init__(initial_value='', newline='\n')
func (s *StringIO) init(t *object.Thread, initial, lineEnd object.Value) (err error) {
	mode := newline.Translated
	if ending, ok := object.AsStr(lineEnd); ok {
		if mode, ok = newline.ParseMode(ending.String()); !ok {
			return t.Raise(object.ValueError, "illegal newline value: %s", t.SafeRepr(lineEnd))
		}
	} else if !lineEnd.IsNone() {
		return t.Raise(object.TypeError, "newline must be str or None, not %s", lineEnd.TypeName())
	}
	if _, ok := object.AsStr(initial); !ok && !initial.IsNone() {
		return t.Raise(object.TypeError, "initial_value must be str or None, not %s", initial.TypeName())
	}
	s.closed = false
	*s = StringIO{Base: s.Base, mode: mode, lines: newline.Decoder{Translate: mode == newline.Translated}, ready: true}
	if text, ok := object.AsStr(initial); ok && mode == newline.OnlyLF {
		s.text, s.length, s.shared = wtf8.View(text.String()), text.Len(), len(text.String())
	} else if ok {
		_, err = s.write(t, initial)
	}
	s.position, s.offset = 0, 0
	return err
}

func (s *StringIO) check(t *object.Thread) error {
	if !s.ready {
		return t.Raise(object.ValueError, "I/O operation on uninitialized object")
	}
	if s.closed {
		return t.Raise(object.ValueError, "I/O operation on closed file")
	}
	return nil
}

// able is True until the stream is closed.
//
//py:def StringIO.readable()
//py:def StringIO.writable()
//py:def StringIO.seekable()
func (s *StringIO) able(t *object.Thread) (bool, error) { return true, s.check(t) }

// close frees the memory.
//
//py:def StringIO.close()
func (s *StringIO) close() { s.text, s.length, s.offset, s.closed = nil, 0, 0, true }

//py:get StringIO.line_buffering
func (s *StringIO) lineBuffering(t *object.Thread) (bool, error) { return false, s.check(t) }

//py:get StringIO.newlines
func (s *StringIO) newlines(t *object.Thread) (object.Value, error) {
	return newlines(t, s.lines.Seen), s.check(t)
}

// getValue returns all of the contents.
//
//py:def StringIO.getvalue()
func (s *StringIO) getValue(t *object.Thread) (*object.Str, error) {
	if len(s.text) < max(cap(s.text)/2, 256) {
		return t.CopyStr(s.text), s.check(t)
	}
	s.shared = max(s.shared, len(s.text))
	return t.NewStrLen(wtf8.Seal(s.text), s.length), s.check(t)
}

// ahead returns at most size characters from the position on, as a view that the next write spoils.
func (s *StringIO) ahead(size limit) string {
	rest := wtf8.Seal(s.text[s.offset:])
	if size < 0 || s.length == len(s.text) {
		return rest[:size.of(len(rest))]
	}
	return rest[:wtf8.Offset(rest, int(size))]
}

// take consumes n bytes.
func (s *StringIO) take(t *object.Thread, n int) (*object.Str, error) {
	var part *object.Str
	if text := s.text[s.offset : s.offset+n]; s.length == len(s.text) {
		part = t.CopyASCII(text)
	} else {
		part = t.CopyStr(text)
	}
	s.offset, s.position = s.offset+n, s.position+part.Len()
	return part, s.check(t)
}

// read reads size characters, or fewer at the end. With no size it reads all.
//
//py:def StringIO.read(size=-1, /)
func (s *StringIO) read(t *object.Thread, size limit) (*object.Str, error) {
	return s.take(t, len(s.ahead(size)))
}

// readLine reads one line with its ending, but at most size characters.
//
//py:def StringIO.readline(size=-1, /)
func (s *StringIO) readLine(t *object.Thread, size limit) (*object.Str, error) {
	rest := s.ahead(size)
	return s.take(t, limit(s.mode.LineLength(rest)).of(len(rest)))
}

//py:def StringIO.__next__()
func (s *StringIO) next(t *object.Thread) (_ object.Value, err error) {
	var line *object.Str
	if s.Type() == StringIOType {
		line, err = s.readLine(t, -1)
	} else {
		line, err = overriddenLine(t, s.Value())
	}
	if err != nil || line.Len() == 0 {
		return object.Value{}, err
	}
	return line.Value(), nil
}

// write puts text at the position, and returns its length. A gap before it is filled with '\0'.
//
//py:def StringIO.write(s, /)
func (s *StringIO) write(t *object.Thread, v object.Value) (int, error) {
	given, ok := object.AsStr(v)
	if !ok {
		return 0, t.Raise(object.TypeError, "string argument expected, got '%s'", v.TypeName())
	}
	if text, end := given.String(), len(s.text); s.mode == newline.OnlyLF && s.position == s.length && s.shared <= end && len(text) < cap(s.text)-end {
		s.text = s.text[:end+len(text)] // a stream that is closed, or not ready, has no room
		s.offset, s.length = end+copy(s.text[end:], text), s.length+given.Len()
		s.position = s.length
		return given.Len(), nil
	}
	if err := s.check(t); err != nil || given.Len() == 0 {
		return 0, err
	}
	if s.offset < s.shared {
		t.Charge(len(s.text))
		s.text, s.shared = slices.Clone(s.text), 0
	}
	text := s.mode.Encode(given.String())
	if s.mode.IsUniversal() {
		text = s.lines.Decode(text, true)
	}
	count := given.Len() + len(text) - len(given.String()) // line endings are ASCII
	if s.position < s.length {
		covered := s.ahead(limit(count))
		s.length += count - wtf8.Count(covered)
		t.Charge(len(text) - len(covered))
		s.text = slices.Replace(s.text, s.offset, s.offset+len(covered), []byte(text)...)
	} else {
		at := len(s.text) + min(s.position-s.length, t.Interp.MaxRequest+1)
		grown, err := extend(t, s.text, at, len(text))
		if err != nil {
			return 0, err
		}
		copy(grown[at:], text)
		s.text, s.offset, s.length = grown, at, s.position+count
	}
	s.position, s.offset = s.position+count, s.offset+len(text)
	return given.Len(), nil
}

// offsetOf finds a character, walking from the start, the position or the end, whichever is nearest.
func (s *StringIO) offsetOf(index int) int {
	if index = min(index, s.length); s.length == len(s.text) {
		return index
	}
	text, at, offset := wtf8.Seal(s.text), min(s.position, s.length), s.offset
	if index < at-index {
		at, offset = 0, 0
	} else if s.length-index < index-at {
		at, offset = s.length, len(text)
	}
	for ; at > index; at-- {
		_, width := wtf8.DecodeLastRune(text[:offset])
		offset -= width
	}
	return offset + wtf8.Offset(text[offset:], index-at)
}

// tell returns the position, in characters.
//
//py:def StringIO.tell()
func (s *StringIO) tell(t *object.Thread) (int, error) { return s.position, s.check(t) }

// seek goes to a position, or with offset 0 and whence 2, to the end.
//
//py:def StringIO.seek(pos, whence=0, /)
func (s *StringIO) seek(t *object.Thread, offset, whence int) (int, error) {
	switch err := s.check(t); {
	case err != nil:
		return 0, err
	case whence < io.SeekStart || whence > io.SeekEnd:
		return 0, t.Raise(object.ValueError, "Invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return 0, t.Raise(object.ValueError, "Negative seek position %d", offset)
	case whence != io.SeekStart && offset != 0:
		return 0, t.Raise(object.OSError, "Can't do nonzero cur-relative seeks")
	}
	position := [...]int{offset, s.position, s.length}[whence]
	s.offset = s.offsetOf(position)
	s.position = position
	return position, nil
}

// truncate cuts the contents to a size, by default at the position, which stays.
//
//py:def StringIO.truncate(pos=None, /)
func (s *StringIO) truncate(t *object.Thread, to object.Value) (int, error) {
	size, err := truncation(t, to, s.position, "Negative size value %d")
	if err = chain(err, s.check(t)); err == nil {
		s.text = s.text[:s.offsetOf(size)]
		s.length, s.offset = min(size, s.length), min(s.offset, len(s.text))
	}
	return size, err
}

//py:def StringIO.__getstate__()
func (s *StringIO) getState(t *object.Thread) (*object.Tuple, error) {
	lineEnd := object.None
	if s.mode != newline.Translated {
		lineEnd = t.NewStr(s.mode.Argument()).Value()
	}
	contents, err := s.getValue(t)
	return t.NewTuple(contents.Value(), lineEnd, object.Int(s.position), s.savedAttrs(t)), err
}

//py:def StringIO.__setstate__(state, /)
func (s *StringIO) setState(t *object.Thread, state object.Value) error {
	if s.closed {
		return s.check(t)
	}
	items, err := stateItems(t, s.Value(), state, 4)
	if err == nil {
		err = s.init(t, items[0], items[1])
	}
	if err != nil {
		return err
	}
	if contents, ok := object.AsStr(items[0]); ok { // its line endings were translated once already
		s.text, s.length, s.shared = []byte(contents.String()), contents.Len(), 0
	}
	position, err := s.restore(t, items[2], items[3])
	if err == nil {
		_, err = s.seek(t, position, io.SeekStart)
	}
	return err
}
