package compile

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// matcher emits one pattern, which consumes the subject on top of the stack.
// Captured values collect under the values still to be matched, and are stored
// only when the whole pattern has matched.
type matcher struct {
	*compiler
	captures symtable.Names
	pending  int          // how many values lie over the captures, besides the subject
	failures []flow.Label // where to go on failure, by how many values to pop
	mayCatch bool         // whether a pattern that cannot fail is allowed
}

func isWildcard(p syntax.Pattern) bool {
	as, ok := p.(*syntax.MatchAs)
	return ok && as.Name == ""
}

func isStar(p syntax.Pattern) bool {
	_, ok := p.(*syntax.MatchStar)
	return ok
}

// ignores reports whether p is "_" or "*_".
func ignores(p syntax.Pattern) bool {
	star, ok := p.(*syntax.MatchStar)
	return ok && star.Name == "" || isWildcard(p)
}

func (c *compiler) match(s *syntax.Match) {
	c.expr(s.Subject)
	cases, end := s.Cases, c.NewLabel()
	last := cases[len(cases)-1]
	hasDefault := len(cases) > 1 && isWildcard(last.Pattern)
	if hasDefault {
		cases = cases[:len(cases)-1]
	}
	for i, clause := range cases {
		at, keepSubject := clause.Pattern.Position(), i < len(cases)-1
		if keepSubject {
			c.dup(at)
		}
		m := matcher{compiler: c, mayCatch: clause.Guard != nil || clause == last}
		m.pattern(clause.Pattern)
		for _, name := range m.captures.List {
			c.store(name, at)
		}
		if clause.Guard != nil {
			c.jumpIf(clause.Guard, false, m.failure(0))
		}
		if keepSubject {
			c.emit(bc.POP_TOP, at)
		}
		c.stmts(clause.Body)
		c.jump(bc.JUMP, end, nowhere)
		m.emitFailures(at)
	}
	if hasDefault {
		c.markLine(last.Pattern.Position())
		if last.Guard != nil {
			c.jumpIf(last.Guard, false, end)
		}
		c.stmts(last.Body)
	}
	c.Bind(end)
}

func (m *matcher) failure(pops int) flow.Label {
	for len(m.failures) <= pops {
		m.failures = append(m.failures, m.NewLabel())
	}
	return m.failures[pops]
}

// failIf emits a jump that gives up on the pattern.
func (m *matcher) failIf(op bc.Op, at syntax.Pos) {
	m.jump(op, m.failure(m.pending+len(m.captures.List)), at)
}

func (m *matcher) emitFailures(at syntax.Pos) {
	for pops, label := range slices.Backward(m.failures) {
		m.Bind(label)
		if pops > 0 {
			m.emit(bc.POP_TOP, at)
		}
	}
}

func (m *matcher) addCapture(name string, at syntax.Pos) {
	if known := len(m.captures.List); m.captures.Add(name) < known {
		m.fail(at, "multiple assignments to name %s in pattern", reprOf(name))
	}
}

// capture keeps the top of the stack for a name, or drops it if there is none.
func (m *matcher) capture(name string, at syntax.Pos) {
	if name == "" {
		m.emit(bc.POP_TOP, at)
		return
	}
	m.checkTarget(name, syntax.Store, at)
	m.addCapture(name, at)
	m.sink(m.pending+len(m.captures.List), at)
}

func (m *matcher) subpattern(p syntax.Pattern) {
	outer := m.mayCatch
	m.mayCatch = true
	m.pattern(p)
	m.mayCatch = outer
}

// unpacked matches patterns against as many values on the stack.
func (m *matcher) unpacked(patterns []syntax.Pattern) {
	m.pending += len(patterns)
	for _, p := range patterns {
		m.pending--
		m.subpattern(p)
	}
}

func (m *matcher) pattern(p syntax.Pattern) {
	switch p := p.(type) {
	case *syntax.MatchValue:
		if _, dotted := p.Value.(*syntax.Attribute); !dotted && !isConstant(p.Value) {
			m.fail(p.Pos, "patterns may only match literals and attribute lookups")
		}
		m.expr(p.Value)
		m.comparison(syntax.Eq, p.Pos)
		m.toBool(p.Pos)
		m.failIf(bc.POP_JUMP_IF_FALSE, p.Pos)
	case *syntax.MatchSingleton:
		m.loadConst(m.constant(p.Value), p.Pos)
		m.comparison(syntax.Is, p.Pos)
		m.failIf(bc.POP_JUMP_IF_FALSE, p.Pos)
	case *syntax.MatchSequence:
		m.sequencePattern(p)
	case *syntax.MatchMapping:
		m.mappingPattern(p)
	case *syntax.MatchClass:
		m.classPattern(p)
	case *syntax.MatchStar:
		m.capture(p.Name, p.Pos)
	case *syntax.MatchAs:
		switch {
		case p.Pattern != nil:
			m.dup(p.Pos)
			m.pending++
			m.pattern(p.Pattern)
			m.pending--
		case !m.mayCatch && p.Name != "":
			m.fail(p.Pos, "name capture %s makes remaining patterns unreachable", reprOf(p.Name))
		case !m.mayCatch:
			m.fail(p.Pos, "wildcard makes remaining patterns unreachable")
		}
		m.capture(p.Name, p.Pos)
	case *syntax.MatchOr:
		m.orPattern(p)
	}
}

func (m *matcher) requireLength(op syntax.CmpOperator, n int, at syntax.Pos) {
	m.emit(bc.GET_LEN, at)
	m.loadConst(int64(n), at)
	m.comparison(op, at)
	m.failIf(bc.POP_JUMP_IF_FALSE, at)
}

func (m *matcher) sequencePattern(p *syntax.MatchSequence) {
	n, star := len(p.Patterns), slices.IndexFunc(p.Patterns, isStar)
	if slices.ContainsFunc(p.Patterns[star+1:], isStar) {
		m.fail(p.Pos, "multiple starred names in sequence pattern")
	}
	m.pending++
	m.emit(bc.MATCH_SEQUENCE, p.Pos)
	m.failIf(bc.POP_JUMP_IF_FALSE, p.Pos)
	if star < 0 {
		m.requireLength(syntax.Eq, n, p.Pos)
	} else if n > 1 {
		m.requireLength(syntax.GtE, n-1, p.Pos)
	}
	looks := slices.ContainsFunc(p.Patterns, func(p syntax.Pattern) bool { return !ignores(p) })
	if looks && (star < 0 || !ignores(p.Patterns[star])) {
		m.pending--
		m.unpack(n, star, "sequence pattern", p.Pos)
		m.unpacked(p.Patterns)
		return
	}
	// With "*_", indexing spares making a list of what it skips.
	for i, item := range p.Patterns {
		if ignores(item) {
			continue
		}
		m.dup(p.Pos)
		if i < star {
			m.loadConst(int64(i), p.Pos)
		} else { // the subject need not take negative indexes
			m.emit(bc.GET_LEN, p.Pos)
			m.loadConst(int64(n-i), p.Pos)
			m.binary(syntax.Sub, false, p.Pos)
		}
		m.emit(bc.BINARY_SUBSCR, p.Pos)
		m.subpattern(item)
	}
	m.pending--
	m.emit(bc.POP_TOP, p.Pos)
}

// spreadOrFail unpacks the tuple of n values that a MATCH instruction left, or
// fails if it left None.
func (m *matcher) spreadOrFail(n int, at syntax.Pos) {
	m.dup(at)
	m.loadNone(at)
	m.comparison(syntax.IsNot, at)
	m.pending++
	m.failIf(bc.POP_JUMP_IF_FALSE, at)
	m.pending--
	m.emitArg(bc.UNPACK_SEQUENCE, n, at)
}

func (m *matcher) mappingPattern(p *syntax.MatchMapping) {
	n := len(p.Keys)
	m.pending++
	m.emit(bc.MATCH_MAPPING, p.Pos)
	m.failIf(bc.POP_JUMP_IF_FALSE, p.Pos)
	if n == 0 && p.Rest == "" {
		m.pending--
		m.emit(bc.POP_TOP, p.Pos)
		return
	}
	if n > 0 {
		m.requireLength(syntax.GtE, n, p.Pos)
	}
	var seen fold.Set
	for _, key := range p.Keys {
		if constant, ok := key.(*syntax.Constant); ok {
			if !seen.Add(constant.Value) {
				m.fail(p.Pos, "mapping pattern checks duplicate key (%s)", reprOf(constant.Value))
			}
		} else if _, dotted := key.(*syntax.Attribute); !dotted {
			m.fail(p.Pos, "mapping pattern keys may only match literals and attribute lookups")
		}
		m.expr(key)
	}
	m.emitArg(bc.BUILD_TUPLE, n, p.Pos)
	m.emit(bc.MATCH_KEYS, p.Pos)
	m.pending++ // the keys, over the subject
	m.spreadOrFail(n, p.Pos)
	m.unpacked(p.Patterns)
	m.pending -= 2
	if p.Rest == "" {
		m.emitAll(p.Pos, bc.POP_TOP, bc.POP_TOP)
		return
	}
	// The rest is a copy of the subject, less the keys.
	m.emit(bc.BUILD_MAP, p.Pos)
	m.emitArg(bc.SWAP, 3, p.Pos)
	m.emitArg(bc.DICT_UPDATE, 2, p.Pos)
	m.emitArg(bc.UNPACK_SEQUENCE, n, p.Pos)
	for ; n > 0; n-- {
		m.emitArg(bc.COPY, n+1, p.Pos)
		m.sink(2, p.Pos)
		m.emit(bc.DELETE_SUBSCR, p.Pos)
	}
	m.capture(p.Rest, p.Pos)
}

func (m *matcher) classPattern(p *syntax.MatchClass) {
	var seen symtable.Names
	names := make(bc.Tuple, len(p.KwdAttrs))
	for i, name := range p.KwdAttrs {
		at := p.KwdPatterns[i].Position()
		m.checkTarget(name, syntax.Store, at)
		if names[i] = name; seen.Add(name) < i {
			m.fail(at, "attribute name repeated in class pattern: %s", name)
		}
	}
	m.expr(p.Cls)
	m.loadConst(names, p.Pos)
	m.emitArg(bc.MATCH_CLASS, len(p.Patterns), p.Pos)
	items := slices.Concat(p.Patterns, p.KwdPatterns)
	m.spreadOrFail(len(items), p.Pos)
	for i, item := range items {
		if isWildcard(item) {
			items[i] = &syntax.MatchAs{Pos: p.Pos}
		}
	}
	m.unpacked(items)
}

func (m *matcher) orPattern(p *syntax.MatchOr) {
	matched := m.NewLabel()
	var names []string // in the order in which the first alternative leaves them
	for i, alternative := range p.Patterns {
		at := alternative.Position()
		inner := matcher{compiler: m.compiler, mayCatch: m.mayCatch && i == len(p.Patterns)-1}
		m.dup(at)
		inner.pattern(alternative)
		if i == 0 {
			names = inner.captures.List
		} else if !m.reorder(inner.captures.List, names, at) {
			m.fail(p.Pos, "alternative patterns bind different names")
		}
		m.jump(bc.JUMP, matched, at)
		inner.emitFailures(at)
	}
	m.emit(bc.POP_TOP, p.Pos)
	m.failIf(bc.JUMP, p.Pos)

	m.Bind(matched)
	depth := len(names) + 1 + m.pending + len(m.captures.List)
	for _, name := range names {
		m.sink(depth, p.Pos)
		m.addCapture(name, p.Pos)
	}
	m.emit(bc.POP_TOP, p.Pos)
}

// reorder moves captured values, the first of have on top, into the order of want.
func (m *matcher) reorder(have, want []string, at syntax.Pos) bool {
	if len(have) != len(want) {
		return false
	}
	for place, name := range slices.Backward(want) {
		found := slices.Index(have, name)
		if found < 0 {
			return false
		}
		if found != place {
			copy(have, slices.Concat(have[found+1:place+1], have[:found+1]))
			for range found + 1 {
				m.sink(place+1, at)
			}
		}
	}
	return true
}
