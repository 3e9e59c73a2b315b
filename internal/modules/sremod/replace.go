package sremod

import (
	"math"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/sre"
	"github.com/pitu/pitu/internal/wtf8"
)

// Template is a parsed replacement: literal text with references to groups between.
//
//py:type TemplateType _sre.SRE_Template
type Template struct {
	object.Header
	literals []object.Value // one more than groups
	groups   []int
}

// newTemplate makes a template from literals that alternate with group numbers.
//
//py:def _sre.template(pattern, items, /)
func newTemplate(t *object.Thread, _ object.Value, items *object.List) (*Template, error) {
	if len(items.Items)%2 == 0 {
		return nil, t.Raise(object.TypeError, "invalid template")
	}
	tm := object.New[Template](t, TemplateType)
	for i, item := range items.Items {
		g, large, ok := object.AsInteger(item)
		switch {
		case i%2 == 0:
			tm.literals = append(tm.literals, item)
		case !ok:
			return nil, t.Raise(object.TypeError, "an integer is required")
		case large != nil || g < 0 || g > sre.MaxGroups:
			return nil, t.Raise(object.TypeError, "invalid template")
		default:
			tm.groups = append(tm.groups, int(g))
		}
	}
	return tm, nil
}

// template parses a replacement.
func (p *Pattern) template(t *object.Thread, replacement object.Value) (*Template, error) {
	text, isText := object.AsStr(replacement)
	if !isText && !t.IsBytesLike(replacement) {
		return nil, t.Raise(object.TypeError, "decoding to str: need a bytes-like object, %s found", replacement.TypeName())
	} else if !isText {
		b, err := t.ToBytes(replacement)
		if err != nil {
			return nil, err
		}
		replacement = b.Value()
	}
	if replacement == p.lastReplacement {
		return p.lastTemplate, nil
	}
	source, _ := newSubject(t, replacement)
	if err := t.Reserve(len(source.data), object.ValueSize); err != nil {
		return nil, err
	}
	literals, groups, err := sre.ParseTemplate(source.data, isText, p.groups, func(name string) int {
		return int(p.groupIndex.GetStr(t.NewStr(name)).Int())
	})
	if err != nil {
		return nil, raise(t, err, replacement)
	}
	tm := object.New[Template](t, TemplateType)
	for _, literal := range literals {
		if text != nil {
			tm.literals = append(tm.literals, t.NewStr(literal).Value())
		} else {
			tm.literals = append(tm.literals, t.NewBytes(literal).Value())
		}
	}
	tm.groups, p.lastReplacement, p.lastTemplate = groups, replacement, tm
	return tm, nil
}

// A builder joins pieces into an object of a subject's kind. Its first error sticks.
type builder struct {
	isText bool
	joined []byte
	pieces int // CPython's messages number them
	err    error
}

func (b *builder) add(t *object.Thread, piece string) {
	if piece == "" || b.err != nil {
		return
	}
	if len(piece) > cap(b.joined)-len(b.joined) {
		room := max(len(b.joined), len(piece), 32)
		if b.err = t.Reserve(len(b.joined)+room, 1); b.err != nil {
			return
		}
		b.joined = slices.Grow(b.joined, room)
	}
	b.joined = append(b.joined, piece...)
	b.pieces++
}

func (b *builder) addObject(t *object.Thread, v object.Value) {
	switch s, isText := object.AsStr(v); {
	case b.err != nil:
	case b.isText && isText:
		b.add(t, s.String())
	case b.isText:
		b.err = t.Raise(object.TypeError, "sequence item %d: expected str instance, %s found", b.pieces, v.TypeName())
	case !t.IsBytesLike(v):
		b.err = t.Raise(object.TypeError, "sequence item %d: expected a bytes-like object, %s found", b.pieces, v.TypeName())
	default:
		var data []byte
		data, b.err = t.BytesLike(v)
		b.add(t, wtf8.Seal(data))
	}
}

func (b *builder) addTemplate(t *object.Thread, tm *Template, s *subject, spans []int) {
	b.addObject(t, tm.literals[0])
	for i, g := range tm.groups {
		if g >= len(spans)/2 {
			b.err = t.Raise(object.IndexError, "no such group")
		} else if spans[2*g] >= 0 {
			b.add(t, s.cut(spans[2*g], spans[2*g+1]))
		}
		b.addObject(t, tm.literals[i+1])
	}
}

func (b *builder) result(t *object.Thread) (object.Value, error) {
	if b.isText {
		return t.NewStr(wtf8.Seal(b.joined)).Value(), b.err
	}
	return t.BytesOf(b.joined).Value(), b.err
}

// expand returns the template with its escapes and references to groups filled in.
//
//py:def Match.expand(template)
func (m *Match) expand(t *object.Thread, replacement object.Value) (object.Value, error) {
	tm, err := m.pattern.template(t, replacement)
	if err != nil {
		return object.Value{}, err
	}
	if tm.groups == nil {
		return tm.literals[0], nil
	}
	s, err := newSubject(t, m.subject)
	b := builder{isText: s.str != nil, err: err}
	b.addTemplate(t, tm, &s, m.spans)
	return b.result(t)
}

// isPlain reports whether a replacement is text or bytes with no backslash in it.
func isPlain(t *object.Thread, replacement object.Value) bool {
	if _, isText := object.AsStr(replacement); !isText && !t.IsBytesLike(replacement) {
		return false
	}
	s, err := newSubject(t, replacement)
	return err == nil && strings.IndexByte(s.data, '\\') < 0
}

// replace returns v with up to limit matches replaced, and how many were.
func (p *Pattern) replace(t *object.Thread, replacement, v object.Value, limit int) (result object.Value, n int, err error) {
	var tm *Template
	isFunction := t.Callable(replacement)
	if !isFunction && !isPlain(t, replacement) {
		if tm, err = p.template(t, replacement); err != nil {
			return result, 0, err
		}
	}
	var c cursor
	if err := c.open(t, p, v, 0, math.MaxInt); err != nil {
		return result, 0, err
	}
	defer c.release()
	b := builder{isText: c.str != nil}
	for ; (limit == 0 || n < limit) && b.err == nil; n++ {
		from := c.next
		var spans []int
		if spans, b.err = c.find(sre.Search); spans == nil {
			break
		}
		if b.joined == nil { // the result is most often about as long as the subject
			b.joined = make([]byte, 0, len(c.data)+len(c.data)/8)
			t.Charge(cap(b.joined))
		}
		b.add(t, c.data[from:spans[0]])
		switch {
		case tm != nil:
			b.addTemplate(t, tm, &c.subject, spans)
		case !isFunction:
			b.addObject(t, replacement)
		default:
			piece, err := t.Call(replacement, c.newMatch(t, spans).Value())
			if err != nil {
				return result, 0, err
			}
			if !piece.IsNone() {
				b.addObject(t, piece)
			}
		}
	}
	if n == 0 {
		return c.part(t, 0, len(c.data)), 0, b.err
	}
	b.add(t, c.data[c.next:])
	result, err = b.result(t)
	return result, n, err
}

// sub replaces matches with a template, or with what a function makes of each.
//
//py:def Pattern.sub(repl, string, count=0)
func (p *Pattern) sub(t *object.Thread, replacement, v object.Value, limit int) (object.Value, error) {
	result, _, err := p.replace(t, replacement, v, limit)
	return result, err
}

// subN is sub, paired with the number of replacements made.
//
//py:def Pattern.subn(repl, string, count=0)
func (p *Pattern) subN(t *object.Thread, replacement, v object.Value, limit int) (*object.Tuple, error) {
	result, n, err := p.replace(t, replacement, v, limit)
	if err != nil {
		return nil, err
	}
	return t.NewTuple(result, object.Int(n)), nil
}
