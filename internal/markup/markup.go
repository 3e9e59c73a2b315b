// Package markup takes apart the templates of str.format, without allocating.
// Its errors carry the text of Python's ValueError.
package markup

import (
	"math"
	"strings"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// An Error is a fault in a template.
type Error string

func (e Error) Error() string { return string(e) }

// A Piece is literal text and the replacement field after it, if there is one.
type Piece struct {
	Literal    string
	Name, Spec string
	Conversion rune // 0 for none
	HasField   bool
	Nested     bool // Spec holds fields of its own
}

// Next reads the first piece of s into p, and returns the rest. A doubled brace ends a piece.
func (p *Piece) Next(s string) (rest string, err error) {
	i := 0
	for i < len(s) && s[i] != '{' && s[i] != '}' {
		// A bounded stretch at a time, or a text with many "}}" and no "{" would take quadratic time.
		if i++; i >= 16 {
			i = braceIndex(s[:min(len(s), 4*i)], i)
		}
	}
	*p = Piece{Literal: s[:i]}
	switch {
	case i == len(s):
		return "", nil
	case i+1 < len(s) && s[i+1] == s[i]:
		p.Literal = s[:i+1]
		return s[i+2:], nil
	case i+1 == len(s) || s[i] == '}':
		return "", Error("Single '" + s[i:i+1] + "' encountered in format string")
	}
	if p.HasField = true; s[i+1] == '}' {
		return s[i+2:], nil
	}
	return p.field(s[i+1:])
}

// braceIndex returns where the first brace of s from i on is, or len(s).
func braceIndex(s string, i int) int {
	if open := strings.IndexByte(s[i:], '{'); open >= 0 {
		s = s[:i+open]
	}
	if closing := strings.IndexByte(s[i:], '}'); closing >= 0 {
		return i + closing
	}
	return len(s)
}

// field reads: name ["!" conversion] [":" spec] "}".
func (p *Piece) field(s string) (rest string, err error) {
	i := 0
	for inBrackets := false; ; i++ {
		if i == len(s) {
			return "", Error("expected '}' before end of string")
		}
		if c := s[i]; inBrackets || c == '[' {
			inBrackets = c != ']'
		} else if c == '{' {
			return "", Error("unexpected '{' in field name")
		} else if c == '}' || c == ':' || c == '!' {
			break
		}
	}
	p.Name, s = s[:i], s[i:]
	if s[0] == '!' {
		var size int
		if p.Conversion, size = wtf8.DecodeRune(s[1:]); size == 0 {
			return "", Error("end of string while looking for conversion specifier")
		}
		if s = s[1+size:]; s != "" && s[0] != '}' && s[0] != ':' {
			return "", Error("expected ':' after conversion specifier")
		}
	}
	s = strings.TrimPrefix(s, ":")
	for i, depth := 0, 0; i < len(s); i++ {
		switch {
		case s[i] == '{':
			p.Nested = true
			depth++
		case s[i] != '}':
		case depth == 0:
			p.Spec = s[:i]
			return s[i+1:], nil
		default:
			depth--
		}
	}
	return "", Error("unmatched '{' in format spec")
}

// A Step is one part of a field's name: an argument, an attribute or a key.
type Step struct {
	Name        string
	Index       int // Name as a number, or -1
	IsAttribute bool
}

// FirstStep returns the argument that a field's name starts with, and the rest of the name.
func FirstStep(name string) (step Step, rest string, err error) {
	step.Name, rest = cutName(name)
	step.Index, err = number(step.Name)
	return step, rest, err
}

// NextStep reads the ".attribute" or "[key]" that starts rest, which is not empty.
func NextStep(rest string) (step Step, after string, err error) {
	switch rest[0] {
	case '.':
		step.Name, after = cutName(rest[1:])
		step.Index, step.IsAttribute = -1, true
	case '[':
		var closed bool
		if step.Name, after, closed = strings.Cut(rest[1:], "]"); !closed {
			return step, "", Error("Missing ']' in format string")
		}
		step.Index, err = number(step.Name)
	default:
		return step, "", Error("Only '.' or '[' may follow ']' in format field specifier")
	}
	if step.Name == "" {
		err = Error("Empty attribute in format string")
	}
	return step, after, err
}

func cutName(s string) (name, rest string) {
	i := 0
	for i < len(s) && s[i] != '.' && s[i] != '[' {
		i++
	}
	return s[:i], s[i:]
}

// number returns the value of s if it is all decimal digits, and otherwise -1.
func number(s string) (int, error) {
	n := -1
	for _, r := range s {
		digit := ucd.Decimal(r)
		if digit < 0 {
			return -1, nil
		}
		if n > (math.MaxInt-digit)/10 {
			return -1, Error("Too many decimal digits in format string")
		}
		n = max(n, 0)*10 + digit
	}
	return n, nil
}
