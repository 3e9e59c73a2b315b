package sre

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

type nodeKind uint8

const (
	nodeSequence  nodeKind = iota // subs, one after another
	nodeBranch                    // the first of subs that lets the rest match; with none, a failure
	nodeLiteral                   // literal
	nodeClass                     // one character of class
	nodeRun                       // min to max characters of class
	nodeRepeat                    // subs[0], min to max times
	nodeAt                        // the position that arg names
	nodeMark                      // note the position in register arg
	nodeBackref                   // the text of the group at register arg
	nodeIfGroup                   // subs[0] if the group at register arg matched, else subs[1]
	nodeAtomic                    // the first match of subs[0]
	nodeAssert                    // subs[0] matches, starting arg characters back
	nodeAssertNot                 // it does not
)

// A greed is the order in which a repetition tries its counts.
type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

const unbounded = math.MaxInt

type node struct {
	kind     nodeKind
	greed    greed
	fold     folding
	arg      int
	min, max int
	literal  []byte
	class    *class
	subs     []*node
	outlook
}

// A parser turns code words into a tree. It follows no jump but checks each
// against the structure, so that hostile code cannot make a tree that loops.
// After an error it reads zeros, and what it returns is thrown away.
type parser struct {
	code       []uint32 // what is left of the innermost block
	err        error
	depth      int
	groups     int
	text       bool
	classes    map[string]*class
	minWidth   int
	readsMarks bool // the pattern has a backreference or a conditional
}

func (p *parser) require(ok bool) {
	if !ok && p.err == nil {
		p.err = ErrInvalid
	}
}

func (p *parser) take(n int) []uint32 {
	if p.require(0 <= n && n <= len(p.code)); p.err != nil {
		return nil
	}
	words := p.code[:n]
	p.code = p.code[n:]
	return words
}

func (p *parser) word() uint32 {
	if words := p.take(1); words != nil {
		return words[0]
	}
	return 0
}

// count reads a word that may be MaxRepeat.
func (p *parser) count() int {
	if n := p.word(); n != MaxRepeat {
		return int(min(uint64(n), unbounded))
	}
	return unbounded
}

// block reads a length, which counts itself, and returns the words it covers.
func (p *parser) block() []uint32 { return p.take(p.count() - 1) }

// without returns words less the last, which must be that operator.
func (p *parser) without(words []uint32, last uint32) []uint32 {
	if p.require(len(words) > 0 && words[len(words)-1] == last); p.err != nil {
		return nil
	}
	return words[:len(words)-1]
}

func (p *parser) pattern(code []uint32) *node {
	if p.code = p.without(code, codeSuccess); len(p.code) > 0 && p.code[0] == codeInfo {
		p.word()
		info := p.block() // flags, least width, and hints that our own analysis outdoes
		if p.require(len(info) >= 3); p.err == nil {
			p.minWidth = int(min(info[1], math.MaxInt32))
		}
	}
	return p.sequence(p.code)
}

// sequence parses all of code, and then goes on where it was.
func (p *parser) sequence(code []uint32) *node {
	seq, rest := p.items(code)
	p.require(len(rest) == 0)
	return seq
}

// items is sequence, but stops at a JUMP.
func (p *parser) items(code []uint32) (seq *node, rest []uint32) {
	seq, outer := &node{kind: nodeSequence, outlook: transparent}, p.code
	if p.depth++; p.depth > maxNesting && p.err == nil {
		p.err = ErrTooDeep
	}
	for p.code = code; len(p.code) > 0 && p.code[0] != codeJump && p.err == nil; {
		n := p.item()
		seq.subs, seq.outlook = append(seq.subs, n), seq.then(n.outlook)
	}
	p.depth--
	rest, p.code = p.code, outer
	return seq, rest
}

func (p *parser) item() *node {
	if n := p.literal(); n != nil {
		return n
	}
	switch op := p.word(); op {
	case codeFailure:
		return &node{kind: nodeBranch}
	case codeAt:
		return p.at()
	case codeMark:
		mark := p.count()
		p.require(mark <= 2*p.groups+1)
		return &node{kind: nodeMark, arg: mark + 2, outlook: transparent}
	case codeBranch:
		return p.branch()
	case codeRepeatOne:
		return p.run(greedy)
	case codeMinRepeatOne:
		return p.run(lazy)
	case codePossessiveRepeatOne:
		return p.run(possessive)
	case codeRepeat, codePossessiveRepeat:
		return p.repeat(op)
	case codeAtomicGroup:
		return atomic(p.sequence(p.without(p.block(), codeSuccess)))
	case codeAssert, codeAssertNot:
		return p.assertion(op)
	case codeGroupRef, codeGroupRefIgnore, codeGroupRefLocIgnore, codeGroupRefUniIgnore:
		return &node{kind: nodeBackref, arg: p.group(), fold: foldingOf(op), outlook: outlook{anything, anything}}
	case codeGroupRefExists:
		return p.conditional()
	default:
		c := p.class(op)
		return &node{kind: nodeClass, class: c, outlook: outlook{first: c.first}}
	}
}

// literal joins the plain characters that come next, if there are any.
func (p *parser) literal() *node {
	var b []byte
	for ; len(p.code) >= 2 && p.code[0] == codeLiteral; p.code = p.code[2:] {
		if c := p.code[1]; p.text && c <= utf8.MaxRune {
			b = wtf8.AppendRune(b, rune(c))
		} else if c <= math.MaxUint8 {
			b = append(b, byte(c))
		} else {
			break
		}
	}
	if b == nil {
		return nil
	}
	return &node{kind: nodeLiteral, literal: b, outlook: outlook{first: setOf(int(b[0]))}}
}

func (p *parser) at() *node {
	n := &node{kind: nodeAt, arg: p.count(), outlook: transparent}
	p.require(n.arg < atCount)
	switch n.arg {
	case atEnd, atEndLine:
		n.empty = setOf('\n', endOfInput)
	case atEndString:
		n.empty = setOf(endOfInput)
	}
	return n
}

// group reads a group's number and returns the register of its start.
func (p *parser) group() int {
	group := p.count()
	p.require(group < p.groups)
	p.readsMarks = true
	return 2*group + 2
}

// branch parses: (length ... JUMP distance)* 0
func (p *parser) branch() *node {
	n := &node{kind: nodeBranch}
	var leftAtEnd int
	for p.err == nil && len(p.code) > 0 && p.code[0] != 0 {
		words := p.block()
		if p.require(len(words) >= 2); p.err != nil {
			break
		}
		left := len(p.code) + 1 - int(words[len(words)-1])
		p.require(n.subs == nil || left == leftAtEnd)
		alt := p.sequence(p.without(words[:len(words)-1], codeJump))
		n.subs, n.outlook, leftAtEnd = append(n.subs, alt), n.or(alt.outlook), left
	}
	p.word()
	p.require(n.subs == nil || len(p.code) == leftAtEnd)
	return n
}

// repetition parses: length min max ...
func (p *parser) repetition(kind nodeKind) (n *node, body []uint32) {
	length := p.count()
	n = &node{kind: kind, min: p.count(), max: p.count()}
	p.require(n.min <= n.max)
	if n.min == 0 {
		n.outlook = transparent
	}
	return n, p.take(length - 3)
}

func (p *parser) run(g greed) *node {
	n, body := p.repetition(nodeRun)
	after := p.code
	p.code = p.without(body, codeSuccess)
	n.class, n.greed = p.class(p.word()), g
	p.require(len(p.code) == 0)
	p.code, n.first = after, n.class.first
	return n
}

func (p *parser) repeat(op uint32) *node {
	n, words := p.repetition(nodeRepeat)
	body, closer := p.sequence(words), p.word()
	n.outlook = n.or(body.outlook)
	if op == codePossessiveRepeat {
		p.require(closer == codeSuccess)
		n.subs = []*node{atomic(body)} // Python does not go back into an earlier round either
		return atomic(n)
	}
	if n.subs = []*node{body}; closer != codeMaxUntil {
		p.require(closer == codeMinUntil)
		n.greed = lazy
	}
	return n
}

func atomic(body *node) *node {
	return &node{kind: nodeAtomic, subs: []*node{body}, outlook: body.outlook}
}

// assertion parses: length back ... SUCCESS
func (p *parser) assertion(op uint32) *node {
	length := p.count()
	n := &node{kind: nodeAssert, arg: p.count(), outlook: transparent}
	n.subs = []*node{p.sequence(p.without(p.take(length-2), codeSuccess))}
	if op == codeAssertNot {
		n.kind = nodeAssertNot
	} else if n.arg == 0 {
		n.empty = n.subs[0].before(anything)
	}
	return n
}

// conditional parses: group length yes... [JUMP length no...]
func (p *parser) conditional() *node {
	n := &node{kind: nodeIfGroup, arg: p.group()}
	// An operand may equal JUMP, so only parsing can tell whether there is a second arm.
	yes, jump := p.items(p.take(p.count() - 2))
	var no []uint32
	if len(jump) > 0 {
		if p.require(len(jump) == 2); p.err == nil {
			no = p.take(int(jump[1]) - 1)
		}
	}
	n.subs = []*node{yes, p.sequence(no)}
	n.outlook = n.subs[0].or(n.subs[1].outlook)
	return n
}

func foldingOf(op uint32) folding {
	switch {
	case op >= codeGroupRefUniIgnore:
		return foldUnicode
	case op >= codeGroupRefLocIgnore:
		return foldLocale
	case op >= codeGroupRefIgnore:
		return foldASCII
	}
	return foldNone
}

// class parses the operands of an operator that consumes one character.
func (p *parser) class(op uint32) *class {
	var members []member
	start, negated, fold := p.code, false, foldingOf(op)
	switch op {
	case codeAnyAll:
		negated = true
	case codeAny:
		members, negated = []member{{codeLiteral, []uint32{'\n'}}}, true
	case codeLiteral, codeLiteralIgnore, codeLiteralLocIgnore, codeLiteralUniIgnore:
		members = []member{{codeLiteral, p.take(1)}}
	case codeNotLiteral, codeNotLiteralIgnore, codeNotLiteralUniIgnore:
		members, negated = []member{{codeLiteral, p.take(1)}}, true
	case codeNotLiteralLocIgnore:
		members, negated, fold = []member{{codeLiteral, []uint32{uint32(LowerASCII(rune(p.word())))}}}, true, foldASCII
	case codeIn, codeInIgnore, codeInLocIgnore, codeInUniIgnore:
		members, negated = p.members(p.without(p.block(), codeFailure))
	default:
		p.require(false)
	}
	if p.err != nil {
		return &class{}
	}
	key := []byte{byte(op)}
	for _, word := range start[:len(start)-len(p.code)] {
		key = binary.AppendUvarint(key, uint64(word))
	}
	c := p.classes[string(key)]
	if c == nil {
		c = newClass(members, negated, fold, p.text)
		p.classes[string(key)] = c
	}
	return c
}

func (p *parser) members(words []uint32) (members []member, negated bool) {
	after := p.code
	for p.code = slices.Clone(words); len(p.code) > 0 && p.err == nil; {
		m := member{op: p.word()}
		switch m.op {
		case codeNegate:
			negated = !negated
			continue
		case codeLiteral:
			m.args = p.take(1)
		case codeCategory:
			m.args = []uint32{p.word()}
			p.require(m.args[0] < categoryCount)
		case codeRange, codeRangeUniIgnore:
			m.args = p.take(2)
		case codeRanges:
			m.args = p.take(2 * min(p.count(), len(p.code)))
			p.require(len(m.args) > 0 && slices.IsSorted(m.args))
		case codeCharset:
			m.args = p.take(bitmapWords)
		case codeBigCharset:
			blocks := p.word()
			p.require(blocks <= 256)
			m.args = p.take(indexWords + int(blocks)*bitmapWords)
			for page := uint32(0); page < 256 && p.err == nil; page++ {
				p.require(m.block(page) < blocks)
			}
		default:
			p.require(false)
		}
		members = append(members, m)
	}
	p.code = after
	return members, negated
}
