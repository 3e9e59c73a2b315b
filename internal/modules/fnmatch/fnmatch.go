// Package fnmatch is the module _fnmatch, which matches names against a shell's wildcards.
package fnmatch

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// The native half of fnmatch.
//
//py:module Module _fnmatch

// pattern is the text of a pattern, and whether each byte of it and of a name is one character.
type pattern struct {
	text    string
	isBytes bool
}

// FromPython accepts a str or bytes.
func (p *pattern) FromPython(t *object.Thread, v object.Value) error {
	if s, ok := object.AsStr(v); ok {
		p.text = s.String()
	} else if b, ok := object.AsBytes(v); ok {
		p.text, p.isBytes = b.String(), true
	} else {
		return t.Raise(object.TypeError, "expected string or bytes-like object, got '%s'", v.TypeName())
	}
	return nil
}

func (p pattern) first(s string) (r rune, size int) {
	if p.isBytes || s[0] < 0x80 {
		return rune(s[0]), 1
	}
	return wtf8.DecodeRune(s)
}

// accept reports whether the first item of rest, which is not a star, takes c. It returns what follows that item.
func (p pattern) accept(rest string, c rune) (after string, ok bool) {
	if rest[0] == '[' {
		set, negated := strings.CutPrefix(rest[1:], "!")
		if end := strings.IndexByte(set[min(1, len(set)):], ']'); end >= 0 {
			return set[end+2:], p.holds(set[:end+1], c) != negated
		}
	}
	literal, size := p.first(rest)
	return rest[size:], literal == c || literal == '?'
}

// holds reports whether c is among the characters and ranges of a set.
func (p pattern) holds(set string, c rune) bool {
	for set != "" {
		low, size := p.first(set)
		high := low
		if set = set[size:]; len(set) > 1 && set[0] == '-' {
			high, size = p.first(set[1:])
			set = set[1+size:]
		}
		if low <= c && c <= high {
			return true
		}
	}
	return false
}

// match reports whether a whole name fits a pattern, with regard to case.
//
//py:def match(name, pattern, /)
func match(t *object.Thread, subject, p pattern) (bool, error) {
	if subject.isBytes && !p.isBytes {
		return false, t.Raise(object.TypeError, "cannot use a string pattern on a bytes-like object")
	}
	if p.isBytes && !subject.isBytes {
		return false, t.Raise(object.TypeError, "cannot use a bytes pattern on a string-like object")
	}
	// Only the last star so far ever needs to take more, so no stack is needed.
	name, rest, starred := subject.text, p.text, false
	var retryName, retryRest string
	for name != "" {
		if strings.HasPrefix(rest, "*") {
			if rest = rest[1:]; len(rest) <= 32 && isLiteral(rest) {
				return strings.HasSuffix(name, rest), nil
			}
			retryRest, retryName, starred = rest, name, true
			continue
		}
		if rest != "" && rest[0] == name[0] && int8(rest[0]) > 0 && rest[0] != '[' {
			name, rest = name[1:], rest[1:]
			continue
		}
		if c, size := p.first(name); rest != "" {
			// Finding the end of a set may take all the rest of the pattern.
			if rest[0] == '[' {
				if err := t.Step(len(rest) / 16); err != nil {
					return false, err
				}
			}
			if after, ok := p.accept(rest, c); ok {
				name, rest = name[size:], after
				continue
			}
		}
		if !starred || retryRest == "" {
			return starred, nil
		}
		if err := t.Step(1 + (len(retryRest)-len(rest))/16); err != nil {
			return false, err
		}
		_, size := p.first(retryName)
		retryName = retryName[size:]
		name, rest = retryName, retryRest
	}
	return strings.TrimLeft(rest, "*") == "", nil
}

// isLiteral reports whether a pattern matches only itself.
func isLiteral(p string) bool {
	for i := range len(p) {
		if p[i] == '*' || p[i] == '?' || p[i] == '[' {
			return false
		}
	}
	return true
}
