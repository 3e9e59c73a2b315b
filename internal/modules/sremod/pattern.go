package sremod

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/sre"
	"github.com/pitu/pitu/internal/wtf8"
)

// Pattern is a compiled regular expression.
//
//py:type PatternType re.Pattern weak generic
type Pattern struct {
	object.Header
	//py:field Pattern.pattern
	source object.Value
	//py:field Pattern.flags
	flags int
	//py:field Pattern.groups
	groups int

	groupIndex *object.Dict  // name to number
	indexGroup *object.Tuple // number to name or None
	code       []uint32

	forText, forBytes engine

	// The last replacement that needed parsing, since loops use one again and again.
	lastReplacement object.Value
	lastTemplate    *Template
}

func (p *Pattern) first(t *object.Thread, mode sre.Mode, v object.Value, pos, endPos int) (*Match, error) {
	var c cursor
	if err := c.open(t, p, v, pos, endPos); err != nil {
		return nil, err
	}
	m, err := c.findMatch(t, mode)
	c.release()
	return m, err
}

// match returns the Match that starts at pos, or None.
//
//py:def Pattern.match(string, pos=0, endpos=sys.maxsize)
func (p *Pattern) match(t *object.Thread, v object.Value, pos, endPos int) (*Match, error) {
	return p.first(t, sre.Match, v, pos, endPos)
}

// fullMatch returns the Match that covers everything from pos to endpos, or None.
//
//py:def Pattern.fullmatch(string, pos=0, endpos=sys.maxsize)
func (p *Pattern) fullMatch(t *object.Thread, v object.Value, pos, endPos int) (*Match, error) {
	return p.first(t, sre.FullMatch, v, pos, endPos)
}

// search returns the leftmost Match, or None.
//
//py:def Pattern.search(string, pos=0, endpos=sys.maxsize)
func (p *Pattern) search(t *object.Thread, v object.Value, pos, endPos int) (*Match, error) {
	return p.first(t, sre.Search, v, pos, endPos)
}

// findAll lists the text of each match, or of its groups if the pattern has any.
//
//py:def Pattern.findall(string, pos=0, endpos=sys.maxsize)
func (p *Pattern) findAll(t *object.Thread, v object.Value, pos, endPos int) (*object.List, error) {
	var c cursor
	if err := c.open(t, p, v, pos, endPos); err != nil {
		return nil, err
	}
	defer c.release()
	list, empty := t.NewList(), c.part(t, 0, 0)
	for {
		spans, err := c.find(sre.Search)
		if spans == nil {
			return list, err
		}
		if p.groups <= 1 {
			err = list.Append(t, c.group(t, spans, p.groups, empty))
		} else {
			err = list.Append(t, c.groups(t, spans, empty).Value())
		}
		if err != nil {
			return nil, err
		}
	}
}

// findIter returns an iterator over the matches, from left to right.
//
//py:def Pattern.finditer(string, pos=0, endpos=sys.maxsize)
func (p *Pattern) findIter(t *object.Thread, v object.Value, pos, endPos int) (*matchIterator, error) {
	it := object.New[matchIterator](t, IteratorType)
	return it, it.open(t, p, v, pos, endPos)
}

// scanner returns an object whose match and search go on from the last match.
//
//py:def Pattern.scanner(string, pos=0, endpos=sys.maxsize)
func (p *Pattern) scanner(t *object.Thread, v object.Value, pos, endPos int) (*Scanner, error) {
	s := object.New[Scanner](t, ScannerType)
	return s, s.open(t, p, v, pos, endPos)
}

// split lists the pieces between matches, with each match's groups between them.
//
//py:def Pattern.split(string, maxsplit=0)
func (p *Pattern) split(t *object.Thread, v object.Value, limit int) (*object.List, error) {
	var c cursor
	if err := c.open(t, p, v, 0, math.MaxInt); err != nil {
		return nil, err
	}
	defer c.release()
	list := t.NewList()
	for n := 0; limit == 0 || n < limit; n++ {
		from := c.next
		spans, err := c.find(sre.Search)
		if err != nil {
			return nil, err
		}
		if spans == nil {
			break
		}
		err = list.Append(t, c.part(t, from, spans[0]))
		for g := 1; g <= p.groups && err == nil; g++ {
			err = list.Append(t, c.group(t, spans, g, object.None))
		}
		if err != nil {
			return nil, err
		}
	}
	return list, list.Append(t, c.part(t, c.next, len(c.data)))
}

// getGroupIndex maps the names of groups to their numbers.
//
//py:get Pattern.groupindex
func (p *Pattern) getGroupIndex(t *object.Thread) (object.Value, error) {
	if p.groupIndex.Len() == 0 {
		return t.NewDict().Value(), nil
	}
	return t.NewMappingProxy(p.groupIndex.Value()), nil
}

//py:def Pattern.__reduce__()
func (p *Pattern) reduce(t *object.Thread) (*object.Tuple, error) {
	compile, err := t.ImportFrom("re", "_compile")
	return t.Reduction(compile, p.source, object.Int(p.flags)), err
}

//py:def Pattern,Match.__copy__()
func copySelf(self object.Value) object.Value { return self }

//py:def Pattern,Match.__deepcopy__(memo, /)
func deepCopySelf(self, _ object.Value) object.Value { return self }

//py:def Pattern.__eq__(value, /)
func (p *Pattern) equal(t *object.Thread, v object.Value) (object.Value, error) {
	other, ok := object.As[Pattern](v, PatternType)
	if !ok {
		return object.NotImplemented, nil
	}
	if p.flags != other.flags || (p.forText.program == nil) != (other.forText.program == nil) || !slices.Equal(p.code, other.code) {
		return object.False, nil
	}
	same, err := t.Equal(p.source, other.source)
	return object.Bool(same), err
}

//py:def Pattern.__hash__()
func (p *Pattern) hash(t *object.Thread) (int64, error) {
	return t.Hash(t.NewTuple(p.source, object.Int(p.flags)).Value())
}

// flagNames starts at bit 1.
var flagNames = [...]string{"IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE", "DEBUG", "ASCII"}

//py:def Pattern.__repr__()
func (p *Pattern) repr(t *object.Thread) (string, error) {
	flags := p.flags
	if p.forBytes.program == nil && flags&(sre.Locale|sre.Unicode|sre.ASCII) == sre.Unicode {
		flags &^= sre.Unicode // it goes without saying for a str
	}
	var names []string
	for i, name := range flagNames {
		if bit := 2 << i; flags&bit != 0 {
			names, flags = append(names, "re."+name), flags&^bit
		}
	}
	if flags != 0 {
		names = append(names, fmt.Sprintf("%#x", uint32(flags)))
	}
	text, err := shortRepr(t, p.source, 200)
	if names != nil {
		text += ", " + strings.Join(names, "|")
	}
	return "re.compile(" + text + ")", err
}

// shortRepr returns the first characters of repr(v).
func shortRepr(t *object.Thread, v object.Value, limit int) (string, error) {
	s, err := t.Repr(v)
	if err != nil {
		return "", err
	}
	return s.String()[:wtf8.Offset(s.String(), limit)], nil
}
