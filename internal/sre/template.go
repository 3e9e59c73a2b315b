package sre

import (
	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/wtf8"
)

// ParseTemplate splits a replacement into literals and, between them, the numbers
// of groups. named returns the number of a group, or 0 if there is none of that name.
func ParseTemplate(source string, text bool, groupCount int, named func(string) int) (literals []string, groups []int, err error) {
	s := newScanner(source, text)
	var literal []byte
	add := func(c rune) {
		if text {
			literal = wtf8.AppendRune(literal, c)
		} else {
			literal = append(literal, byte(c))
		}
	}
	refer := func(group, at int) {
		if group > groupCount {
			s.fail(at, "invalid group reference %d", group)
		}
		literals, groups, literal = append(literals, string(literal)), append(groups, group), literal[:0]
	}
	for c := s.next(); c != endOfSource; c = s.next() {
		if c != '\\' {
			add(c)
			continue
		}
		start := s.pos - 1
		switch c = s.escaped(); {
		case c == 'g':
			if !s.accept('<') {
				s.fail(s.pos, "missing <")
			}
			name, at := s.name('>', "group name")
			group := s.groupNumber(name, at)
			if group < 0 {
				if group = named(name); group <= 0 {
					s.stop(&Error{IndexError, "unknown group name " + quote.Str(name), at})
				}
			}
			refer(group, at)
		case '0' <= c && c <= '9':
			if c, group := s.numbered(start); group > 0 {
				refer(group, start+1)
			} else {
				add(c)
			}
		case control(c) >= 0:
			add(control(c))
		case IsLetterASCII(c):
			s.fail(start, "bad escape %s", s.since(start))
		case c != endOfSource:
			if add('\\'); c != '\\' {
				add(c)
			}
		}
	}
	return append(literals, string(literal)), groups, s.err
}
