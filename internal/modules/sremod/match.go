package sremod

import (
	"fmt"

	"github.com/pitu/pitu/internal/object"
)

// Match is where a pattern and its groups matched.
//
//py:type MatchType re.Match generic keyed
type Match struct {
	object.Header
	//py:field Match.re
	pattern *Pattern
	//py:field Match.string
	subject object.Value

	// Offsets are in bytes, and become indexes only if the program asks for them.
	spans       []int
	pos, endPos int
	lastGroup   int
}

// withSpans makes a Match and its spans one allocation.
type withSpans[A any] struct {
	Match
	room A
}

func (c *cursor) newMatch(t *object.Thread, spans []int) *Match {
	var m *Match
	switch n := len(spans); {
	case n <= 4:
		b := new(withSpans[[4]int])
		m, b.spans = &b.Match, b.room[:n]
	case n <= 10:
		b := new(withSpans[[10]int])
		m, b.spans = &b.Match, b.room[:n]
	case n <= 20:
		b := new(withSpans[[20]int])
		m, b.spans = &b.Match, b.room[:n]
	default:
		m = &Match{spans: make([]int, n)}
	}
	t.Charge(80 + 8*copy(m.spans, spans))
	m.Shape, m.pattern, m.subject = MatchType.InstanceShape(), c.pattern, c.object
	m.pos, m.endPos, m.lastGroup = c.pos, c.endPos, c.matcher.LastGroup()
	return m
}

// number returns the group that a number or a name stands for. Nil stands for 0.
func (m *Match) number(t *object.Thread, key object.Value) (g int, err error) {
	switch {
	case key.IsNil():
	case key.IsInt() || !key.IsExactStr() && t.HasIndex(key):
		g, err = t.IndexOr(key, nil)
	case m.pattern.groupIndex.Len() == 0:
		g = -1
	default:
		g = -1
		if key, err = m.pattern.groupIndex.Get(t, key); err == nil && key.IsInt() {
			g = int(key.Int())
		}
	}
	if err == nil && (g < 0 || g > m.pattern.groups) {
		err = t.Raise(object.IndexError, "no such group")
	}
	return g, err
}

func (m *Match) text(t *object.Thread, key, unmatched object.Value) (object.Value, error) {
	g, err := m.number(t, key)
	if err != nil {
		return object.Value{}, err
	}
	s, err := newSubject(t, m.subject)
	if err != nil {
		return object.Value{}, err
	}
	return s.group(t, m.spans, g, unmatched), nil
}

//py:def Match.__getitem__(key, /)
func (m *Match) item(t *object.Thread, key object.Value) (object.Value, error) {
	return m.text(t, key, object.None)
}

// group returns the text of one group, by default the whole match, or a tuple for several.
//
//py:def Match.group(*args)
func (m *Match) group(t *object.Thread, keys []object.Value) (object.Value, error) {
	switch len(keys) {
	case 0:
		return m.item(t, object.Value{})
	case 1:
		return m.item(t, keys[0])
	}
	texts := t.NewTuple(keys...)
	for i, key := range texts.Items {
		text, err := m.item(t, key)
		if err != nil {
			return object.Value{}, err
		}
		texts.Items[i] = text
	}
	return texts.Value(), nil
}

// groups returns the text of every group, with default for those that took no part.
//
//py:def Match.groups(default=None)
func (m *Match) groups(t *object.Thread, unmatched object.Value) (*object.Tuple, error) {
	s, err := newSubject(t, m.subject)
	if err != nil {
		return nil, err
	}
	return s.groups(t, m.spans, unmatched), nil
}

// groupDict maps each named group to its text, or to default if it took no part.
//
//py:def Match.groupdict(default=None)
func (m *Match) groupDict(t *object.Thread, unmatched object.Value) (*object.Dict, error) {
	d := t.NewDictSized(m.pattern.groupIndex.Len())
	for name, number := range m.pattern.groupIndex.All() {
		text, err := m.text(t, number, unmatched)
		if err == nil {
			err = d.Set(t, name, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return d, nil
}

// index turns a byte offset, or -1, into an index.
func (m *Match) index(offset int) int {
	if s, ok := object.AsStr(m.subject); ok && offset > 0 && !s.IsASCII() {
		return s.IndexOfByte(offset)
	}
	return offset
}

func (m *Match) edge(t *object.Thread, key object.Value, side int) (int, error) {
	g, err := m.number(t, key)
	if err != nil {
		return 0, err
	}
	return m.index(m.spans[2*g+side]), nil
}

// start returns where a group starts, or -1 if it took no part.
//
//py:def Match.start(group=0, /)
func (m *Match) start(t *object.Thread, key object.Value) (int, error) { return m.edge(t, key, 0) }

// end returns where a group ends, or -1 if it took no part.
//
//py:def Match.end(group=0, /)
func (m *Match) end(t *object.Thread, key object.Value) (int, error) { return m.edge(t, key, 1) }

// span returns a group's start and end as a pair.
//
//py:def Match.span(group=0, /)
func (m *Match) span(t *object.Thread, key object.Value) (*object.Tuple, error) {
	g, err := m.number(t, key)
	if err != nil {
		return nil, err
	}
	return m.spanOf(t, g), nil
}

func (m *Match) spanOf(t *object.Thread, g int) *object.Tuple {
	return t.NewTuple(object.Int(m.index(m.spans[2*g])), object.Int(m.index(m.spans[2*g+1])))
}

// regs holds the span of every group.
//
//py:get Match.regs
func (m *Match) regs(t *object.Thread) *object.Tuple {
	spans := t.NewTupleSized(len(m.spans) / 2)
	for g := range spans.Items {
		spans.Items[g] = m.spanOf(t, g).Value()
	}
	return spans
}

// getPos is the index at which the search began.
//
//py:get Match.pos
func (m *Match) getPos() int { return m.index(m.pos) }

// getEndPos is the index that the search did not look past.
//
//py:get Match.endpos
func (m *Match) getEndPos() int { return m.index(m.endPos) }

// lastIndex is the number of the group that closed last, or None.
//
//py:get Match.lastindex
func (m *Match) lastIndex() object.Value {
	if m.lastGroup == 0 {
		return object.None
	}
	return object.Int(m.lastGroup)
}

// lastName is the name of the group that closed last, or None.
//
//py:get Match.lastgroup
func (m *Match) lastName() object.Value {
	if names := m.pattern.indexGroup.Items; 0 < m.lastGroup && m.lastGroup < len(names) {
		return names[m.lastGroup]
	}
	return object.None
}

//py:def Match.__repr__()
func (m *Match) repr(t *object.Thread) (string, error) {
	whole, err := m.group(t, nil)
	if err != nil {
		return "", err
	}
	text, err := shortRepr(t, whole, 50)
	return fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.index(m.spans[0]), m.index(m.spans[1]), text), err
}
