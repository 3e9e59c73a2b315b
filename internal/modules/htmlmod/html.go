// Package htmlmod is the modules _html and html.entities: HTML's character references.
package htmlmod

//go:generate go run ../../../tools/pyrun ../../../tools/genentities/genentities.py references_gen.go

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// The functions of module html.
//
//py:module Module _html

type reference struct{ name, text string }

func lookup(name string) (text string, ok bool) {
	i, ok := slices.BinarySearchFunc(references[:], name, func(r reference, name string) int { return strings.Compare(r.name, name) })
	if ok {
		text = references[i].text
	}
	return text, ok
}

// initEntities lists the named character references of HTML.
//
//py:module Entities html.entities
func initEntities(t *object.Thread, m *object.Module) error {
	all, points, names, texts := t.NewDictSized(len(references)), t.NewDict(), t.NewDict(), t.NewDict()
	for _, r := range references {
		all.SetStr(t, t.NewStr(r.name), t.NewStr(r.text).Value())
	}
	for word := range strings.FieldsSeq(namesOfHTML4) {
		text, _ := lookup(word + ";")
		r, _ := utf8.DecodeRuneInString(text)
		if word == "lang" || word == "rang" {
			r += '\u2329' - '\u27e8'
		}
		name := t.NewStr(word)
		points.SetStr(t, name, object.Int(r))
		texts.SetStr(t, name, t.Char(r).Value())
		if err := names.Set(t, object.Int(r), name.Value()); err != nil {
			return err
		}
	}
	public := t.NewList()
	for i, name := range [...]string{"html5", "name2codepoint", "codepoint2name", "entitydefs"} {
		m.Set(t, name, [...]*object.Dict{all, points, names, texts}[i].Value())
		public.Items = append(public.Items, t.Intern(name).Value())
	}
	m.Set(t, "__all__", public.Value())
	return nil
}

// escape writes &, < and > as references, and both quotation marks too if quote is true.
//
//py:def _html.escape(s, quote, /)
func escape(t *object.Thread, s *object.Str, quote bool) (*object.Str, error) {
	text, done := s.String(), 0
	var out []byte
	for i := range len(text) {
		var escaped string
		switch c := text[i]; {
		case c > '>':
			continue
		case c == '&':
			escaped = "&amp;"
		case c == '<':
			escaped = "&lt;"
		case c == '>':
			escaped = "&gt;"
		case c == '"' && quote:
			escaped = "&quot;"
		case c == '\'' && quote:
			escaped = "&#x27;"
		default:
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(text)+len(text)/2+16)
		}
		out, done = append(append(out, text[done:i]...), escaped...), i+1
	}
	if out == nil {
		return s, t.Step(len(text) >> 5)
	}
	return t.NewStr(wtf8.Seal(append(out, text[done:]...))), t.Step(len(text) >> 5)
}

// numbered reads the reference that follows "&#". Its size is 0 if there is none.
func numbered(s string) (text string, size int) {
	base, first := 10, 0
	if s != "" && s[0]|0x20 == 'x' {
		base, first = 16, 1
	}
	n := 0
	for size = first; size < len(s) && s[size] >= '0'; size++ {
		digit := strings.IndexByte("0123456789abcdef"[:base], s[size]|0x20)
		if digit < 0 {
			break
		}
		n = min(n*base+digit, utf8.MaxRune+1)
	}
	if size == first {
		return "", 0
	} else if size < len(s) && s[size] == ';' {
		size++
	}
	switch {
	case n == 0 || n > utf8.MaxRune:
		n = utf8.RuneError
	case 0x80 <= n && n <= 0x9F: // pages mean the characters of Windows
		windows, _ := codec.Lookup("cp1252")
		if text, err := windows.Decode(string([]byte{byte(n)}), nil); err == nil {
			return text, size
		}
	case n < ' ' && !strings.ContainsRune("\t\n\f\r", rune(n)), n == 0x7F, 0xFDD0 <= n && n <= 0xFDEF, n&0xFFFE == 0xFFFE:
		return "", size
	}
	return string(rune(n)), size
}

// named reads the longest name at the start of s. Some of the old ones need no semicolon.
func named(s string) (text string, size int) {
	const longest = 32
	for size < min(len(s), longest) && (s[size]|0x20-'a' < 26 || s[size]-'0' < 10) {
		size++
	}
	for size = min(size+1, len(s)); size > 1; size-- {
		if text, ok := lookup(s[:size]); ok {
			return text, size
		}
	}
	return "", 0
}

// unescape replaces each character reference with what it stands for, as HTML 5 reads them.
//
//py:def _html.unescape(s, /)
func unescape(t *object.Thread, s *object.Str) (*object.Str, error) {
	out := make([]byte, 0, len(s.String()))
	for rest := s.String(); ; {
		before, after, found := strings.Cut(rest, "&")
		if out = append(out, before...); !found {
			return t.NewStr(wtf8.Seal(out)), nil
		}
		text, size := named(after)
		if strings.HasPrefix(after, "#") {
			if text, size = numbered(after[1:]); size > 0 {
				size++
			}
		}
		if size == 0 {
			text = "&"
		}
		out, rest = append(out, text...), after[size:]
		if err := t.Step(1); err != nil {
			return nil, err
		}
	}
}
