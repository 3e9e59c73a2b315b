package stepper

import (
	"math"
	"slices"
	"strconv"

	"github.com/pitu/pitu/internal/object"
)

// shown is a value with its text. Making a text costs far more than seeing that
// it still holds, so it keeps what it was made from.
type shown struct {
	value object.Value
	text  []byte
	width int // of text, in a terminal's columns
	// boxes are the mutable objects in the text, and contents what they held, one after another.
	boxes    []box
	contents []object.Value
	// opaque says that it has a mutable object whose contents are not kept.
	opaque bool
	asOf   int // the count of mutations when it was last known to hold
}

type box struct {
	object.Value
	count int
}

// mostContents is more values than there is room for in one text.
const mostContents = valueRoom/2 + 4

func (s *shown) isFixed() bool { return len(s.boxes) == 0 && !s.opaque }

// remake makes s show v.
func (w *watcher) remake(s *shown, v object.Value) {
	s.value, s.text, s.asOf = v, w.shower.text(s.text[:0], v, valueRoom), w.mutations
	s.width, s.boxes, s.contents, s.opaque = columns(s.text), s.boxes[:0], s.contents[:0], w.shower.opaque
	for _, mutable := range w.shower.mutable {
		contents := w.contentsOf(mutable)
		s.boxes, s.contents = append(s.boxes, box{mutable, len(contents)}), append(s.contents, contents...)
	}
}

// A slot is an entry of the value stack.
type slot struct {
	value object.Value
	text  []byte
	note  string
	width int // of text
	asOf  int // text holds until there have been more mutations than this

	// recorded is the slot in a recording, plus one, if that is known and the slot under it is still under.
	recorded, under int32

	// Ints, bools and None come and go, so they leave the texts of other values alone.
	// Of those it keeps the last two, as an object and its method take turns in one slot.
	digits [len("-9223372036854775808")]byte
	others [2]shown
	latest int // of others
}

// fill makes s show v.
func (w *watcher) fill(s *slot, v object.Value) {
	s.value, s.asOf, s.recorded = v, math.MaxInt, 0
	switch {
	case v.IsInt():
		s.text = strconv.AppendInt(s.digits[:0], v.Int(), 10)
	case v.IsBool():
		s.text = append(s.digits[:0], [...]string{"False", "True"}[v.Int()]...)
	case v.IsNone():
		s.text = append(s.digits[:0], "None"...)
	default:
		if s.others[s.latest].value != v {
			s.latest ^= 1
		}
		other := &s.others[s.latest]
		if !w.isCurrent(other, v) {
			w.remake(other, v)
		}
		if s.text, s.width = other.text, other.width; !other.isFixed() {
			s.asOf = w.mutations
		}
		return
	}
	s.width = len(s.text)
}

func (w *watcher) isCurrent(s *shown, v object.Value) bool {
	return s.value == v && len(s.text) > 0 && (s.asOf == w.mutations || s.isFixed() || w.isUnchanged(s))
}

func (w *watcher) isUnchanged(s *shown) bool {
	rest := s.contents
	for _, b := range s.boxes {
		if !slices.Equal(w.contentsOf(b.Value), rest[:b.count]) {
			return false
		}
		rest = rest[b.count:]
	}
	if !s.opaque {
		s.asOf = w.mutations
	}
	return !s.opaque
}

// contentsOf returns the first values in a list, dict, set, cell or instance. They are valid until the next call.
func (w *watcher) contentsOf(v object.Value) []object.Value {
	contents := w.scratch[:0]
	switch kind := v.Shape().Kind; {
	case kind == object.KindList:
		items := object.Cast[object.List](v).Items
		return items[:min(len(items), mostContents)]
	case kind == object.KindDict:
		d := object.Cast[object.Dict](v)
		// An entry takes six bytes of text at least, and an item three.
		for at := 0; len(contents) < min(2*d.Len(), valueRoom/3+4); {
			var key, value object.Value
			key, value, at = d.Entry(at)
			contents = append(contents, key, value)
		}
	case kind == object.KindSet:
		for item := range w.shower.gaps.itemsOf(object.Cast[object.Set](v)) {
			if contents = append(contents, item); len(contents) > valueRoom/3+1 {
				break
			}
		}
	case v.IsCell():
		contents = append(contents, object.Cast[object.Cell](v).Contents)
	default:
		contents = append(contents, v.Type().Value())
		for name, value := range v.OwnAttrs {
			if contents = append(contents, name.Value(), value); len(contents) > mostContents {
				break
			}
		}
	}
	return contents
}
