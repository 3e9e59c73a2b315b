package sremod

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/sre"
)

// An engine is a pattern's program for one kind of subject.
type engine struct {
	program *sre.Program
	idle    *sre.Matcher // nil while in use, since a callback or a signal handler may match too
}

// A cursor goes through the matches of a pattern in a subject.
type cursor struct {
	subject
	pattern     *Pattern
	engine      *engine
	matcher     *sre.Matcher // between acquire and release
	pos, endPos int          // as byte offsets, like next
	next        int
	afterEmpty  bool // the last match was empty, so the next may not be empty in the same place
}

// open starts c on v, from the index pos up to endPos. Unless it fails, release must follow.
func (c *cursor) open(t *object.Thread, p *Pattern, v object.Value, pos, endPos int) (err error) {
	if c.subject, err = newSubject(t, v); err != nil {
		return err
	}
	if c.str != nil {
		if c.engine = &p.forText; c.engine.program == nil {
			return t.Raise(object.TypeError, "cannot use a bytes pattern on a string-like object")
		}
	} else if c.engine = &p.forBytes; c.engine.program == nil {
		return t.Raise(object.TypeError, "cannot use a string pattern on a bytes-like object")
	}
	c.pattern, c.pos, c.endPos = p, c.offset(pos), c.offset(endPos)
	c.next = c.pos
	c.acquire(t)
	return nil
}

func (c *cursor) acquire(t *object.Thread) {
	if c.matcher, c.engine.idle = c.engine.idle, nil; c.matcher == nil {
		c.matcher = c.engine.program.NewMatcher()
	}
	c.matcher.Reset(t, c.cut(0, c.endPos), c.isNarrow())
}

func (c *cursor) release() {
	c.matcher.Release()
	c.engine.idle, c.matcher = c.matcher, nil
}

// find returns the spans of the next match, or nil. They last until the next call.
func (c *cursor) find(mode sre.Mode) ([]int, error) {
	if found, err := c.matcher.Find(mode, c.next, c.afterEmpty); !found {
		return nil, err
	}
	spans := c.matcher.Spans()
	c.next, c.afterEmpty = spans[1], spans[0] == spans[1]
	return spans, nil
}

// findMatch is find for a Match.
func (c *cursor) findMatch(t *object.Thread, mode sre.Mode) (*Match, error) {
	spans, err := c.find(mode)
	if spans == nil {
		return nil, err
	}
	return c.newMatch(t, spans), nil
}

// Scanner finds one match after another.
//
//py:type ScannerType _sre.SRE_Scanner
type Scanner struct {
	object.Header
	cursor cursor
	done   bool
}

// matchIterator yields the matches of finditer.
//
//py:type IteratorType callable_iterator iterator
type matchIterator struct{ Scanner }

func (s *Scanner) open(t *object.Thread, p *Pattern, v object.Value, pos, endPos int) error {
	err := s.cursor.open(t, p, v, pos, endPos)
	if err == nil {
		s.cursor.release()
	}
	return err
}

func (s *Scanner) advance(t *object.Thread, mode sre.Mode) (m *Match, err error) {
	c := &s.cursor
	if c.matcher != nil {
		return nil, t.Raise(object.ValueError, "regular expression scanner already executing")
	}
	if s.done {
		return nil, nil
	}
	if c.str == nil { // a buffer may have moved
		fresh, err := newSubject(t, c.object)
		if err != nil {
			return nil, err
		}
		c.subject = fresh
	}
	c.acquire(t)
	m, err = c.findMatch(t, mode)
	c.release()
	s.done = m == nil && err == nil
	return m, err
}

// match returns the match that starts where the last one ended, or None.
//
//py:def SRE_Scanner.match()
func (s *Scanner) match(t *object.Thread) (*Match, error) { return s.advance(t, sre.Match) }

// search returns the next match, or None.
//
//py:def SRE_Scanner.search()
func (s *Scanner) search(t *object.Thread) (*Match, error) { return s.advance(t, sre.Search) }

//py:get SRE_Scanner.pattern
func (s *Scanner) getPattern() *Pattern { return s.cursor.pattern }

//py:def callable_iterator.__next__()
func (it *matchIterator) next(t *object.Thread) (object.Value, error) {
	m, err := it.search(t)
	if m == nil {
		return object.Value{}, err
	}
	return m.Value(), nil
}
