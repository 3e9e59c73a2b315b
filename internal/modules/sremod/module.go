// Package sremod is module _sre: the objects of module re, over package sre.
package sremod

import (
	"math"
	"unicode"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/sre"
	"github.com/pitu/pitu/internal/ucd"
)

// initModule fills the engine under module re.
//
//py:module Module _sre
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, PatternType, MatchType)
	m.Set(t, "MAGIC", object.Int(sre.Magic))
	m.Set(t, "CODESIZE", object.Int(codeSize()))
	m.Set(t, "MAXREPEAT", object.Int(int64(sre.MaxRepeat)))
	m.Set(t, "MAXGROUPS", object.Int(sre.MaxGroups))
	return nil
}

// codeSize returns the size of a code word in bytes.
//
//py:def _sre.getcodesize()
func codeSize() int { return 4 }

// asciiIsCased tells whether a code point is an ASCII letter.
//
//py:def _sre.ascii_iscased(character, /)
func asciiIsCased(c int) bool { return sre.IsLetterASCII(rune(c)) }

// asciiToLower lowers the case of an ASCII letter.
//
//py:def _sre.ascii_tolower(character, /)
func asciiToLower(c int) int { return int(sre.LowerASCII(rune(c))) }

// unicodeIsCased tells whether a code point has another case.
//
//py:def _sre.unicode_iscased(character, /)
func unicodeIsCased(c int) bool {
	return unicodeToLower(c) != c || uint(c) <= unicode.MaxRune && ucd.ToUpper(rune(c)) != rune(c)
}

// unicodeToLower lowers the case of a code point.
//
//py:def _sre.unicode_tolower(character, /)
func unicodeToLower(c int) int {
	if uint(c) > unicode.MaxRune {
		return c
	}
	return int(ucd.ToLower(rune(c)))
}

// bytesPerWord is a generous guess at what one code word costs once compiled.
const bytesPerWord = 256

// compile makes a Pattern from the code words that module re produced.
//
//py:def _sre.compile(pattern, flags, code, groups, groupindex, indexgroup)
func compile(t *object.Thread, source object.Value, flags int, code *object.List, groups int,
	groupIndex *object.Dict, indexGroup *object.Tuple,
) (*Pattern, error) {
	p := object.New[Pattern](t, PatternType)
	p.source, p.flags, p.groups, p.groupIndex, p.indexGroup = source, flags, groups, groupIndex, indexGroup
	if err := t.Reserve(max(len(code.Items), groups), bytesPerWord); err != nil {
		return nil, err
	}
	p.code = make([]uint32, len(code.Items))
	for i, item := range code.Items {
		word, large, ok := object.AsInteger(item)
		if !ok {
			return nil, t.Raise(object.TypeError, "an integer is required")
		}
		if large != nil || word < 0 || word > math.MaxUint32 {
			return nil, t.Raise(object.OverflowError, "regular expression code size limit exceeded")
		}
		p.code[i] = uint32(word)
	}
	return p.link(t)
}

// link compiles the pattern's code. One with no source takes both kinds of subject.
func (p *Pattern) link(t *object.Thread) (*Pattern, error) {
	source, groups := p.source, p.groups
	_, isText := object.AsStr(source)
	var err error
	if !isText && !source.IsNone() {
		if _, err = newSubject(t, source); err != nil {
			return nil, err
		}
	}
	if isText || source.IsNone() {
		p.forText.program, err = sre.Compile(p.code, groups, true)
	}
	if !isText && err == nil {
		p.forBytes.program, err = sre.Compile(p.code, groups, false)
	}
	switch err {
	case nil:
		return p, nil
	case sre.ErrTooDeep:
		return nil, t.Raise(object.RecursionError, "%v", err)
	}
	return nil, t.Raise(object.RuntimeError, "%v", err)
}
