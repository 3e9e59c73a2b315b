package sre

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/ucd"
)

// kin lists the lower-case letters that share a capital, with a space after each family.
const kin = "i\u0131 s\u017f \u00b5\u03bc \u0345\u03b9\u1fbe \u0390\u1fd3 \u03b2\u03d0 \u03b5\u03f5 \u03b8\u03d1 " +
	"\u03ba\u03f0 \u03c0\u03d6 \u03c1\u03f1 \u03c2\u03c3 \u03c6\u03d5 \u03b0\u1fe3 \u0432\u1c80 \u0434\u1c81 " +
	"\u043e\u1c82 \u0441\u1c83 \u0442\u1c84\u1c85 \u044a\u1c86 \u0463\u1c87 \u1c88\ua64b \u1e61\u1e9b \ufb05\ufb06 "

// lastCased is the last character that has another case.
const lastCased = 0x1E943

type span struct{ low, high rune }

func isCategory(c rune) bool { return c|0x20 == 'd' || c|0x20 == 's' || c|0x20 == 'w' }

// category returns the category that a letter names. A capital names its negation.
func (t *translator) category(c rune) uint32 {
	category := uint32(2*strings.IndexRune("dsw", c|0x20)) + uint32(^c>>5&1)
	if t.isUnicode() {
		return category + categoryUniDigit
	}
	return category
}

// folded picks an operator by how case is ignored here.
func (t *translator) folded(exact, ascii, unicode uint32) uint32 {
	if t.isUnicode() {
		return t.choose(IgnoreCase, unicode, exact)
	}
	return t.choose(IgnoreCase, ascii, exact)
}

func (t *translator) literal(c rune) {
	if t.flags&IgnoreCase == 0 || c < 0x80 && !IsLetterASCII(c) {
		t.emit(codeLiteral, uint32(c))
		return
	}
	t.emitSet([]span{{c, c}}, nil, false)
}

// set translates what follows an opening bracket.
func (t *translator) set() {
	open := t.pos - 1
	if t.peek() == '[' {
		t.warn("nested set", t.pos)
	}
	negated := t.accept('^')
	var spans []span
	var categories []uint32
	// member reads a character, or else notes a category.
	member := func() (c rune, isCharacter bool) {
		switch c = t.next(); c {
		case endOfSource:
			t.fail(open, "unterminated character set")
		case '\\':
			start := t.pos - 1
			if c = t.escaped(); !isCategory(c) {
				return t.character(c, start), true
			}
			categories = append(categories, codeCategory, t.category(c))
		default:
			return c, true
		}
		return 0, false
	}
	for first := true; t.err == nil && (first || !t.accept(']')); first = false {
		start := t.pos
		low, isCharacter := member()
		if i := strings.IndexRune("-&~|", low); i >= 0 && !first && t.pos == start+1 && t.peek() == low {
			t.warn("set "+[...]string{"difference", "intersection", "symmetric difference", "union"}[i], start)
		}
		high := low
		if t.accept('-') {
			if t.peek() == ']' {
				spans = append(spans, span{'-', '-'})
			} else {
				if t.peek() == '-' {
					t.warn("set difference", t.pos-1)
				}
				var ok bool
				if high, ok = member(); !ok || !isCharacter || high < low {
					t.fail(start, "bad character range %s", t.since(start))
				}
			}
		}
		if isCharacter {
			spans = append(spans, span{low, high})
		}
	}
	t.emitSet(spans, categories, negated)
}

func (t *translator) warn(what string, at int) {
	t.Warnings = append(t.Warnings, fmt.Sprintf("Possible %s at position %d", what, at))
}

// withLowerCase adds what the matcher, which lowers each character of the subject,
// must find in the set. It also tells whether any member has a case.
func (t *translator) withLowerCase(spans []span) (_ []span, cased bool) {
	fold, last := foldASCII, 'z'
	if t.isUnicode() {
		fold, last = foldUnicode, lastCased
	}
	for _, s := range spans {
		if t.stop(t.host.Step(1 + int(max(min(s.high, last)-s.low, 0))>>4)); t.err != nil {
			break
		}
		for c := s.low; c <= min(s.high, last); c++ {
			lower := fold.lower(c)
			if lower < s.low || lower > s.high {
				spans = append(spans, span{lower, lower})
			}
			if lower == c && !IsLetterASCII(c) && (fold == foldASCII || !ucd.IsCased(c)) {
				continue
			}
			if cased = true; fold == foldASCII || lower < 0x80 && lower != 'i' && lower != 's' {
				continue
			}
			if i := strings.IndexRune(kin, lower); i >= 0 {
				family, _, _ := strings.Cut(kin[strings.LastIndexByte(kin[:i], ' ')+1:], " ")
				for _, relative := range family {
					spans = append(spans, span{relative, relative})
				}
			}
		}
	}
	return spans, cased
}

// merged sorts spans and joins those that touch.
func merged(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	out := spans[:0]
	for _, s := range spans {
		if last := len(out) - 1; last >= 0 && s.low <= out[last].high+1 {
			out[last].high = max(out[last].high, s.high)
		} else {
			out = append(out, s)
		}
	}
	return out
}

func (t *translator) emitSet(spans []span, categories []uint32, negated bool) {
	op, start := uint32(codeIn), len(t.Code)
	isLiteral := len(spans) == 1 && spans[0].low == spans[0].high && categories == nil
	if spans = merged(spans); t.flags&IgnoreCase != 0 && t.flags&Locale != 0 && !isLiteral {
		op = codeInLocIgnore // which tries both cases, even of a negated set
	} else if t.flags&IgnoreCase != 0 {
		if more, cased := t.withLowerCase(spans); cased {
			op, spans = t.folded(codeIn, codeInIgnore, codeInUniIgnore), merged(more)
		}
	}
	if op == codeIn && isLiteral && !negated {
		t.emit(codeLiteral, uint32(spans[0].low))
		return
	}
	if t.emit(op, 0); negated {
		t.emit(codeNegate)
	}
	if len(spans) > 0 {
		t.emit(codeRanges, uint32(len(spans)))
	}
	for _, s := range spans {
		t.emit(uint32(s.low), uint32(s.high))
	}
	t.emit(categories...)
	t.emit(codeFailure)
	t.Code[start+1] = uint32(len(t.Code) - start - 1)
}

// union writes alternatives of one character each as a set, which repeats without
// backtracking, if they are all plain enough.
func (t *translator) union(arms [][]uint32) bool {
	var members []uint32
	for _, arm := range arms {
		switch {
		case arm[0] == codeLiteral:
			members = append(members, arm...)
		case arm[0] == codeIn && arm[2] != codeNegate:
			members = append(members, arm[2:len(arm)-1]...)
		default:
			return false
		}
	}
	t.emit(codeIn, uint32(len(members)+2))
	t.emit(members...)
	t.emit(codeFailure)
	return true
}
