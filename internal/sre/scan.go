package sre

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// ErrorClass names the Python exception that an [Error] becomes.
type ErrorClass uint8

// The classes of error.
const (
	PatternError ErrorClass = iota
	ValueError
	OverflowError
	IndexError
)

// Error is a fault in a pattern or a replacement.
type Error struct {
	Class ErrorClass
	Msg   string
	Pos   int // in characters, or -1
}

func (e *Error) Error() string { return e.Msg }

const endOfSource = -1

// A scanner reads the characters of a pattern or a replacement. Its first error
// sticks, and from then on it is at the end.
type scanner struct {
	source []rune
	pos    int
	text   bool
	err    error
}

func newScanner(source string, text bool) scanner {
	if text {
		return scanner{source: wtf8.Runes(source), text: true}
	}
	s := scanner{source: make([]rune, len(source))}
	for i := range s.source {
		s.source[i] = rune(source[i])
	}
	return s
}

func (s *scanner) stop(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *scanner) fail(pos int, format string, args ...any) {
	msg := fmt.Sprintf(format, args...)
	if !s.text {
		msg = quote.EscapeNonASCII(msg)
	}
	s.stop(&Error{PatternError, msg, pos})
}

func (s *scanner) peek() rune {
	if s.pos >= len(s.source) || s.err != nil {
		return endOfSource
	}
	return s.source[s.pos]
}

func (s *scanner) next() rune {
	c := s.peek()
	if c != endOfSource {
		s.pos++
	}
	return c
}

func (s *scanner) accept(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// escaped returns the character after a backslash.
func (s *scanner) escaped() rune {
	c := s.next()
	if c == endOfSource {
		s.fail(len(s.source)-1, "bad escape (end of pattern)")
	}
	return c
}

// token is next, but also skips what a backslash escapes.
func (s *scanner) token() rune {
	c := s.next()
	if c == '\\' {
		s.escaped()
	}
	return c
}

// since returns what has been read from start on.
func (s *scanner) since(start int) string { return wtf8.FromRunes(s.source[start:s.pos]) }

// digits reads up to most digits of a base. The value stops growing past 2**40.
func (s *scanner) digits(base, most int) (value int64, count int) {
	for ; count < most; count++ {
		d := strings.IndexRune("0123456789abcdef"[:base], LowerASCII(s.peek()))
		if d < 0 {
			break
		}
		value = min(value*int64(base)+int64(d), 1<<40)
		s.pos++
	}
	return value, count
}

// name reads up to a closing character, and returns where it started.
func (s *scanner) name(closer rune, what string) (name string, start int) {
	start = s.pos
	for s.peek() != closer && s.peek() != endOfSource {
		s.token()
	}
	if name = s.since(start); name == "" {
		s.fail(start, "missing %s", what)
	} else if !s.accept(closer) {
		s.fail(start, "missing %c, unterminated name", closer)
	}
	return name, start
}

func (s *scanner) checkGroupName(name string, start int) {
	if !ucd.IsIdentifier(name) || !s.text && !wtf8.IsASCII(name) {
		s.fail(start, "bad character in group name %s", quote.Str(name))
	}
}

// groupNumber returns the number that a name spells, or -1 if it is an identifier.
func (s *scanner) groupNumber(name string, start int) int {
	if strings.Trim(name, "0123456789") != "" {
		s.checkGroupName(name, start)
		return -1
	}
	n, err := strconv.Atoi(name)
	if err != nil || n >= MaxGroups {
		s.fail(start, "invalid group reference %s", strings.TrimLeft(name, "0"))
		return 0
	}
	return n
}

// control returns the character that a letter stands for after a backslash, or -1.
func control(c rune) rune {
	if i := strings.IndexRune("abtnvfr", c); i >= 0 {
		return '\a' + rune(i)
	}
	return -1
}

// octal reads the digits of an octal escape that starts at start.
func (s *scanner) octal(start int) rune {
	s.pos = start + 1
	n, _ := s.digits(8, 3)
	if n > 0o377 {
		s.fail(start, "octal escape value %s outside of range 0-0o377", s.since(start))
	}
	return rune(n)
}

// numbered reads an escape that starts with a digit: a character, or else a group's number.
func (s *scanner) numbered(start int) (c rune, group int) {
	s.pos = start + 1
	if s.peek() == '0' {
		return s.octal(start), 0
	} else if _, count := s.digits(8, 3); count == 3 {
		return s.octal(start), 0
	}
	s.pos = start + 1
	n, _ := s.digits(10, 2)
	return 0, int(n)
}

// character finishes an escape for one character, of which c follows the backslash.
func (s *scanner) character(c rune, start int) rune {
	switch {
	case control(c) >= 0:
		return control(c)
	case c == 'x' || s.text && (c == 'u' || c == 'U'):
		want := 2 << strings.IndexRune("xuU", c)
		n, count := s.digits(16, want)
		if count < want {
			s.fail(start, "incomplete escape %s", s.since(start))
		} else if n <= unicode.MaxRune {
			return rune(n)
		}
	case c == 'N' && s.text:
		if !s.accept('{') {
			s.fail(s.pos, "missing {")
		}
		name, _ := s.name('}', "character name")
		r, ok := ucd.Lookup(name)
		if !ok {
			s.fail(start, "undefined character name %s", quote.Str(name))
		}
		return r
	case '0' <= c && c <= '7':
		return s.octal(start)
	case !IsLetterASCII(c) && c != '8' && c != '9':
		return max(c, 0)
	}
	s.fail(start, "bad escape %s", s.since(start))
	return 0
}
