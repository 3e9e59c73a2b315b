package sremod

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// A subject is the str or bytes-like object that a pattern is matched against.
type subject struct {
	object object.Value
	str    *object.Str // nil for bytes
	// data may be a view of memory that the program can change, so no part of
	// it is kept without a copy.
	data string
}

func newSubject(t *object.Thread, v object.Value) (subject, error) {
	if s, ok := object.AsStr(v); ok {
		return subject{v, s, s.String()}, nil
	}
	if !t.IsBytesLike(v) {
		return subject{}, t.Raise(object.TypeError, "expected string or bytes-like object, got '%s'", v.TypeName())
	}
	b, err := t.BytesLike(v)
	return subject{object: v, data: wtf8.Seal(b)}, err
}

// isNarrow reports whether each character is one byte.
func (s *subject) isNarrow() bool { return s.str == nil || s.str.IsASCII() }

// offset returns the byte offset of an index, which it first brings into range.
func (s *subject) offset(index int) int {
	switch {
	case index <= 0:
		return 0
	case s.isNarrow():
		return min(index, len(s.data))
	case index >= s.str.Len():
		return len(s.data)
	}
	return s.str.ByteOffset(index)
}

// cut returns the data between two offsets, which a buffer may have shrunk below.
func (s *subject) cut(start, end int) string {
	return s.data[min(start, len(s.data)):min(end, len(s.data))]
}

// part returns cut as an exact str or bytes.
func (s *subject) part(t *object.Thread, start, end int) object.Value {
	if s.str != nil {
		return s.str.Part(t, s.data[start:end]).Value()
	}
	if start == 0 && end == len(s.data) && s.object.Type() == object.BytesType {
		return s.object
	}
	return t.NewBytes(strings.Clone(s.cut(start, end))).Value()
}

// group returns the text of group g, or unmatched if it took no part.
func (s *subject) group(t *object.Thread, spans []int, g int, unmatched object.Value) object.Value {
	if spans[2*g] < 0 {
		return unmatched
	}
	return s.part(t, spans[2*g], spans[2*g+1])
}

// groups returns the texts of all groups but 0.
func (s *subject) groups(t *object.Thread, spans []int, unmatched object.Value) *object.Tuple {
	groups := t.NewTupleSized(len(spans)/2 - 1)
	for i := range groups.Items {
		groups.Items[i] = s.group(t, spans, i+1, unmatched)
	}
	return groups
}
