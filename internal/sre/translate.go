package sre

import (
	"math"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/quote"
)

// The flags of a pattern.
const (
	IgnoreCase = 2 << iota
	Locale
	Multiline
	DotAll
	Unicode
	Verbose
	Debug
	ASCII

	alphabets   = Locale | Unicode | ASCII
	flagLetters = "iLmsux\x00a" // in the order of their bits
)

// maxGroupDepth keeps within maxNesting, since a group may nest three nodes.
const maxGroupDepth = maxNesting / 4

// Translation is a pattern as code words.
type Translation struct {
	Code     []uint32
	Flags    int      // with those that the pattern itself sets
	Names    []string // of each group from 0 on; "" where it has none
	Warnings []string // of sets whose meaning may change
}

// width bounds how many characters something matches.
type width struct{ least, most uint64 }

// boundless is where widths stop growing.
const boundless = 1 << 62

func (w width) plus(v width) width {
	return width{min(w.least+v.least, boundless), min(w.most+v.most, boundless)}
}

func (w width) or(v width) width { return width{min(w.least, v.least), max(w.most, v.most)} }

func times(n, count uint64) uint64 {
	if n != 0 && count > boundless/n {
		return boundless
	}
	return n * count
}

type pieceKind uint8

const (
	pieceNothing pieceKind = iota // empty, or an anchor
	pieceCharacter
	pieceRepeat
	pieceOther
)

// A piece is a part of a pattern whose code has been written, from start to the end.
type piece struct {
	start int
	kind  pieceKind
	width
}

// A translator writes code in one pass. All jumps in the code are relative, so it
// can slip an operator in before code that turns out to be its operand.
type translator struct {
	scanner
	Translation
	host        Host
	flags       int // those in force here
	depth       int
	numbers     map[string]int // of the named groups
	widths      []*width       // of each group, or nil while it is open
	behind      int            // the first group of the outermost look-behind in progress, or 0
	highest     int            // the highest group that a condition asks about
	highestAt   int
	lookedBadly string // reported only if the pattern has no other fault
}

// Translate reads a pattern for text or for bytes. An error that is not an [*Error] or
// [ErrTooDeep] is the host's.
func Translate(host Host, source string, text bool, flags int) (*Translation, error) {
	if err := host.Reserve(len(source), 64); err != nil {
		return nil, err
	}
	t := &translator{scanner: newScanner(source, text), host: host, flags: flags, widths: []*width{nil}}
	t.Names, t.Code = []string{""}, append(make([]uint32, 0, 8+3*len(source)), codeInfo, 4, 0, 0, 0)
	whole := t.alternatives()
	t.settleFlags()
	if t.peek() != endOfSource {
		t.fail(t.pos, "unbalanced parenthesis")
	}
	if t.highest >= len(t.Names) {
		t.fail(t.highestAt, "invalid group reference %d", t.highest)
	}
	if t.lookedBadly != "" {
		t.fail(-1, "%s", t.lookedBadly)
	}
	t.emit(codeSuccess)
	t.Code[3] = uint32(min(whole.least, math.MaxUint32))
	return &t.Translation, t.err
}

func (t *translator) settleFlags() {
	complaint := ""
	switch t.Flags = t.flags; {
	case t.text && t.flags&Locale != 0:
		complaint = "cannot use LOCALE flag with a str pattern"
	case t.text && t.flags&ASCII == 0:
		t.Flags |= Unicode
	case t.text && t.flags&Unicode != 0:
		complaint = "ASCII and UNICODE flags are incompatible"
	case t.flags&Unicode != 0:
		complaint = "cannot use UNICODE flag with a bytes pattern"
	case t.flags&Locale != 0 && t.flags&ASCII != 0:
		complaint = "ASCII and LOCALE flags are incompatible"
	}
	if complaint != "" {
		t.stop(&Error{ValueError, complaint, -1})
	}
}

func (t *translator) isUnicode() bool { return t.text && t.flags&ASCII == 0 }

func (t *translator) emit(words ...uint32) { t.Code = append(t.Code, words...) }

// wrap puts an operator, its length and its operands before the code from start on.
func (t *translator) wrap(start int, op uint32, operands ...uint32) {
	var room [4]uint32
	t.stop(t.host.Step(1 + (len(t.Code)-start)>>8))
	head := append(append(room[:0], op, uint32(len(t.Code)-start+1+len(operands))), operands...)
	t.Code = slices.Insert(t.Code, start, head...)
}

// alternatives translates: sequence ("|" sequence)*
func (t *translator) alternatives() piece {
	whole := t.sequence(t.depth == 0)
	if t.peek() != '|' {
		return whole
	}
	starts, characters := []int{whole.start}, whole.kind == pieceCharacter
	for t.accept('|') {
		next := t.sequence(false)
		starts, whole.width, characters = append(starts, next.start), whole.or(next.width), characters && next.kind == pieceCharacter
	}
	arms := make([][]uint32, len(starts))
	code := slices.Clone(t.Code[whole.start:])
	for i, start := range slices.Backward(starts) {
		arms[i], code = code[start-whole.start:], code[:start-whole.start]
	}
	size := len(t.Code) + 3*len(arms) + 2 // with the words added below
	if t.Code = t.Code[:whole.start]; characters && t.union(arms) {
		return whole
	}
	t.emit(codeBranch)
	for _, arm := range arms {
		t.emit(uint32(len(arm) + 3))
		t.emit(arm...)
		t.emit(codeJump, uint32(size-len(t.Code)-1))
	}
	t.emit(0)
	whole.kind = pieceOther
	return whole
}

// sequence translates items up to a bar or a parenthesis. Only the first of a pattern may set its flags.
func (t *translator) sequence(first bool) piece {
	whole := piece{start: len(t.Code), kind: pieceOther}
	last, count := piece{}, 0
	for c := t.peek(); c != endOfSource && c != '|' && c != ')'; c = t.peek() {
		at := t.pos
		t.pos++
		if t.flags&Verbose != 0 && t.skipped(c) {
			continue
		}
		if least, most, ok := t.counts(c); ok {
			last = t.repeat(last, least, most, at)
		} else if next, ok := t.item(c, first && count == 0); ok {
			whole.width, last = whole.plus(last.width), next
			count++
		}
	}
	if whole.width = whole.plus(last.width); count == 1 && last.kind == pieceCharacter {
		whole.kind = pieceCharacter
	}
	return whole
}

// skipped passes over the white space and the comments of a verbose pattern.
func (t *translator) skipped(c rune) bool {
	if c != '#' {
		return c == ' ' || '\t' <= c && c <= '\r'
	}
	for c != '\n' && c != endOfSource {
		c = t.token()
	}
	return true
}

// counts reads a quantifier, if c starts one.
func (t *translator) counts(c rune) (least, most int64, ok bool) {
	switch c {
	case '*':
		return 0, MaxRepeat, true
	case '+':
		return 1, MaxRepeat, true
	case '?':
		return 0, 1, true
	}
	if c != '{' || t.peek() == '}' {
		return 0, 0, false
	}
	start := t.pos
	least, given := t.digits(10, math.MaxInt)
	if most = least; t.accept(',') {
		most, given = t.digits(10, math.MaxInt)
	}
	switch {
	case !t.accept('}'):
		t.pos = start
		return 0, 0, false
	case max(least, most) >= MaxRepeat:
		t.stop(&Error{OverflowError, "the repetition number is too large", -1})
	case given == 0:
		most = MaxRepeat
	case most < least:
		t.fail(start, "min repeat greater than max repeat")
	}
	return least, most, true
}

func (t *translator) repeat(body piece, least, most int64, at int) piece {
	switch body.kind {
	case pieceNothing:
		t.fail(at, "nothing to repeat")
	case pieceRepeat:
		t.fail(at, "multiple repeat")
	}
	single, general, closer := uint32(codeRepeatOne), uint32(codeRepeat), uint32(codeMaxUntil)
	if t.accept('?') {
		single, closer = codeMinRepeatOne, codeMinUntil
	} else if t.accept('+') {
		single, general, closer = codePossessiveRepeatOne, codePossessiveRepeat, codeSuccess
	}
	if body.kind == pieceCharacter {
		t.emit(codeSuccess)
		t.wrap(body.start, single, uint32(least), uint32(most))
	} else {
		t.wrap(body.start, general, uint32(least), uint32(most))
		t.emit(closer)
	}
	return piece{body.start, pieceRepeat, width{times(body.least, uint64(least)), times(body.most, uint64(most))}}
}

// item translates what starts with c, unless it is a comment or sets the pattern's flags.
func (t *translator) item(c rune, first bool) (p piece, ok bool) {
	p = piece{len(t.Code), pieceCharacter, width{1, 1}}
	switch c {
	case '(':
		return t.group(first)
	case '\\':
		return t.escape(p), true
	case '[':
		t.set()
	case '.':
		t.emit(t.choose(DotAll, codeAnyAll, codeAny))
	case '^':
		return t.anchor(t.choose(Multiline, atBeginningLine, atBeginning)), true
	case '$':
		return t.anchor(t.choose(Multiline, atEndLine, atEnd)), true
	default:
		t.literal(c)
	}
	return p, true
}

func (t *translator) choose(flag int, with, without uint32) uint32 {
	if t.flags&flag != 0 {
		return with
	}
	return without
}

func (t *translator) anchor(at uint32) piece {
	t.emit(codeAt, at)
	return piece{start: len(t.Code) - 2}
}

// escape translates what follows a backslash. p is the piece if that is one character.
func (t *translator) escape(p piece) piece {
	start := t.pos - 1
	switch c := t.escaped(); {
	case c == 'A':
		return t.anchor(atBeginningString)
	case c == 'Z':
		return t.anchor(atEndString)
	case c|0x20 == 'b':
		at := uint32(atBoundary)
		if t.isUnicode() {
			at = atUniBoundary
		}
		return t.anchor(at + uint32(^c>>5&1))
	case isCategory(c):
		t.emit(codeIn, 4, codeCategory, t.category(c), codeFailure)
	case '0' <= c && c <= '9':
		c, group := t.numbered(start)
		if group >= len(t.Names) {
			t.fail(start+1, "invalid group reference %d", group)
		} else if group > 0 {
			return t.backreference(group, start)
		}
		t.literal(c)
	default:
		t.literal(t.character(c, start))
	}
	return p
}

func (t *translator) backreference(group, at int) piece {
	p := piece{start: len(t.Code), kind: pieceOther}
	if t.widths[group] == nil {
		t.fail(at, "cannot refer to an open group")
		return p
	}
	t.checkBehind(group)
	t.emit(t.folded(codeGroupRef, codeGroupRefIgnore, codeGroupRefUniIgnore), uint32(group-1))
	p.width = *t.widths[group]
	return p
}

func (t *translator) checkBehind(group int) {
	switch {
	case t.behind == 0:
	case group >= len(t.widths) || t.widths[group] == nil:
		t.fail(t.pos, "cannot refer to an open group")
	case group >= t.behind:
		t.fail(t.pos, "cannot refer to group defined in the same lookbehind subpattern")
	}
}

// group translates what follows an opening parenthesis.
func (t *translator) group(first bool) (p piece, ok bool) {
	open := t.pos - 1
	if t.depth++; t.depth > maxGroupDepth {
		t.stop(ErrTooDeep)
	}
	defer func() { t.depth-- }()
	if !t.accept('?') {
		return t.capture("", open, open), true
	}
	c := t.token()
	switch {
	case c == 'P' && t.accept('<'):
		name, at := t.name('>', "group name")
		t.checkGroupName(name, at)
		return t.capture(name, at, open), true
	case c == 'P' && t.accept('='):
		name, at := t.name(')', "group name")
		t.checkGroupName(name, at)
		return t.backreference(t.named(name, at), at), true
	case c == ':':
		return t.enclosed(open), true
	case c == '>':
		p = t.enclosed(open)
		t.emit(codeSuccess)
		t.wrap(p.start, codeAtomicGroup)
		return piece{p.start, pieceOther, p.width}, true
	case c == '=' || c == '!':
		return t.lookAround(c, false, open), true
	case c == '<' && (t.peek() == '=' || t.peek() == '!'):
		return t.lookAround(t.next(), true, open), true
	case c == '(':
		return t.conditional(open), true
	case c == '#':
		for c != ')' && c != endOfSource {
			c = t.token()
		}
		if c != ')' {
			t.fail(open, "missing ), unterminated comment")
		}
		return p, false
	case c == '-' || flagOf(c) != 0:
		return t.flagged(c, first, open)
	case c == 'P' || c == '<':
		c = t.token()
	}
	if c == endOfSource {
		t.fail(t.pos, "unexpected end of pattern")
	}
	t.fail(open+1, "unknown extension %s", t.since(open+1))
	return p, false
}

func (t *translator) close(open int) {
	if !t.accept(')') {
		t.fail(open, "missing ), unterminated subpattern")
	}
}

func (t *translator) enclosed(open int) piece {
	p := t.alternatives()
	t.close(open)
	return p
}

func (t *translator) named(name string, at int) int {
	group := t.numbers[name]
	if group == 0 {
		t.fail(at, "unknown group name %s", quote.Str(name))
	}
	return group
}

func (t *translator) capture(name string, at, open int) piece {
	group, start := len(t.Names), len(t.Code)
	if earlier := t.numbers[name]; earlier != 0 {
		t.fail(at, "redefinition of group name %s as group %d; was group %d", quote.Str(name), group, earlier)
	} else if name != "" {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		t.numbers[name] = group
	}
	t.Names, t.widths = append(t.Names, name), append(t.widths, nil)
	t.emit(codeMark, uint32(2*group-2))
	w := t.enclosed(open).width
	t.emit(codeMark, uint32(2*group-1))
	t.widths[group] = &w
	return piece{start, pieceOther, w}
}

func (t *translator) lookAround(sign rune, behind bool, open int) piece {
	outer := t.behind
	if behind && outer == 0 {
		t.behind = len(t.Names)
	}
	p := t.enclosed(open)
	switch t.behind = outer; {
	case !behind:
		p.least = 0
	case t.lookedBadly != "":
	case p.least > math.MaxUint32:
		t.lookedBadly = "looks too much behind"
	case p.least != p.most:
		t.lookedBadly = "look-behind requires fixed-width pattern"
	}
	op := uint32(codeAssert)
	if sign == '!' {
		op = codeAssertNot
	}
	t.emit(codeSuccess)
	t.wrap(p.start, op, uint32(p.least))
	return piece{start: p.start, kind: pieceOther}
}

// conditional translates: "(?(" group ")" sequence ["|" sequence] ")"
func (t *translator) conditional(open int) piece {
	name, at := t.name(')', "group name")
	group := t.groupNumber(name, at)
	switch {
	case group < 0:
		group = t.named(name, at)
	case group == 0:
		t.fail(at, "bad group number")
	case group > t.highest:
		t.highest, t.highestAt = group, at
	}
	t.checkBehind(group)
	start := len(t.Code)
	t.emit(codeGroupRefExists, uint32(group-1), 0)
	yes := t.sequence(false)
	t.emit(codeJump, 0)
	t.Code[start+2] = uint32(len(t.Code) - start - 1)
	no := piece{start: len(t.Code)}
	if t.accept('|') {
		if no = t.sequence(false); t.peek() == '|' {
			t.fail(t.pos, "conditional backref with more than two branches")
		}
	}
	t.Code[no.start-1] = uint32(len(t.Code) - no.start + 1)
	t.close(open)
	return piece{start, pieceOther, yes.or(no.width)}
}

func flagOf(c rune) int {
	if i := strings.IndexRune(flagLetters, c); i >= 0 && c != 0 {
		return IgnoreCase << i
	}
	return 0
}

// flagged translates: "(?" flags ")" | "(?" flags ["-" flags] ":" alternatives ")"
func (t *translator) flagged(c rune, first bool, open int) (piece, bool) {
	on, off := 0, 0
	for ; flagOf(c) != 0; c = t.token() {
		switch on |= flagOf(c); {
		case c == 'L' && t.text:
			t.fail(t.pos, "bad inline flags: cannot use 'L' flag with a str pattern")
		case c == 'u' && !t.text:
			t.fail(t.pos, "bad inline flags: cannot use 'u' flag with a bytes pattern")
		case on&alphabets&(on&alphabets-1) != 0:
			t.fail(t.pos, "bad inline flags: flags 'a', 'u' and 'L' are incompatible")
		}
	}
	missing := "-, : or )"
	switch c {
	case ')':
		if t.flags |= on; !first {
			t.fail(open, "global flags not at the start of the expression")
		}
		return piece{}, false
	case '-':
		for c, missing = t.token(), "flag"; flagOf(c) != 0; c, missing = t.token(), ":" {
			if off |= flagOf(c); off&alphabets != 0 {
				t.fail(t.pos, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'")
			}
		}
	}
	switch {
	case c == endOfSource:
		t.fail(t.pos, "missing %s", missing)
	case isWord(c) && c != '_' && (c < '0' || c > '9'):
		t.fail(t.pos-1, "unknown flag")
	case c != ':' || missing == "flag":
		t.fail(t.pos-1, "missing %s", missing)
	case on&off != 0:
		t.fail(t.pos-1, "bad inline flags: flag turned on and off")
	}
	outer := t.flags
	if on&alphabets != 0 {
		t.flags &^= alphabets
	}
	t.flags = (t.flags | on) &^ off
	p := t.enclosed(open)
	t.flags = outer
	return p, true
}
