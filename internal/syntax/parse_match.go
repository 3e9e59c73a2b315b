package syntax

// match parses a match statement, or returns nil if "match" is only a name here.
func (p *parser) match() Stmt {
	first, start, s := p.at, p.tok, new(Match)
	header := func() {
		p.next()
		s.Subject = p.tupleOf(p.starNamedExpression)
		if _, starred := s.Subject.(*Starred); starred {
			p.invalid()
		}
	}
	end := first
	for end < len(p.tokens)-1 && p.tokens[end].Kind != NEWLINE {
		end++
	}
	// No other statement that starts with a name ends its line with a colon.
	if p.tokens[end-1].Kind != COLON {
		mark := len(p.stmtStack)
		if !p.attempt(p.simpleStatements) {
			header()
			if !p.plain {
				p.colon()
			}
			p.invalid()
		}
		p.stmtStack = p.stmtStack[:mark]
		p.seek(first)
		return nil
	}
	if !p.attempt(func() { header(); p.expect(COLON) }) {
		return nil // and what fails next is as far as either reading gets
	}
	p.needs(10, p.since(start), "Pattern matching is")
	for p.indent("'match' statement", start); !p.accept(DEDENT); {
		s.Cases = append(s.Cases, p.matchCase())
	}
	s.Pos = p.since(start)
	return s
}

func (p *parser) matchCase() *MatchCase {
	if !p.isWord("case") {
		p.invalid()
	}
	keyword := p.next()
	start := p.tok
	clause := &MatchCase{Pattern: p.maybeStarPattern()}
	if patterns, sequence := p.restOfPatterns(clause.Pattern); sequence {
		clause.Pattern = &MatchSequence{p.since(start), patterns}
	}
	if p.accept(kwIf) {
		clause.Guard = p.namedExpression()
	}
	p.colon()
	clause.Body = p.block("'case' statement", keyword)
	return clause
}

// restOfPatterns continues a sequence without square brackets, if first starts one.
func (p *parser) restOfPatterns(first Pattern) (patterns []Pattern, sequence bool) {
	if !p.is(COMMA) {
		if _, star := first.(*MatchStar); star {
			p.invalid()
		}
		return nil, false
	}
	patterns = []Pattern{first}
	for p.accept(COMMA) && startsExpression(p.tok.Kind) {
		patterns = append(patterns, p.maybeStarPattern())
	}
	return patterns, true
}

// captureName passes a name, and returns "" for the wildcard.
func (p *parser) captureName() string {
	if name := p.identifier(); name != "_" {
		return name
	}
	return ""
}

func (p *parser) maybeStarPattern() Pattern {
	start := p.tok
	if !p.accept(STAR) {
		return p.pattern()
	}
	name := p.captureName()
	return &MatchStar{p.since(start), name}
}

// pattern: closed ('|' closed)* ['as' NAME]
func (p *parser) pattern() Pattern {
	start := p.tok
	pattern := p.closedPattern()
	if p.is(VBAR) {
		patterns := []Pattern{pattern}
		for p.accept(VBAR) {
			patterns = append(patterns, p.closedPattern())
		}
		pattern = &MatchOr{p.since(start), patterns}
	}
	if !p.accept(kwAs) {
		return pattern
	}
	if p.isWord("_") {
		p.fail(p.tok.Pos, "cannot use '_' as a target")
	} else if !p.is(NAME) {
		p.fail(p.expression().Position(), "invalid pattern target")
	}
	name := p.identifier()
	return &MatchAs{p.since(start), pattern, name}
}

func (p *parser) closedPattern() Pattern {
	start := p.tok
	switch start.Kind {
	case kwNone, kwTrue, kwFalse:
		return &MatchSingleton{start.Pos, p.atom().(*Constant).Value}
	case LPAR, LSQB:
		return p.sequencePattern()
	case LBRACE:
		return p.mappingPattern()
	case NAME:
		if next := p.peek(1).Kind; next != DOT && next != LPAR || p.isWord("_") {
			return &MatchAs{Pos: start.Pos, Name: p.captureName()}
		}
	}
	value := p.patternValue()
	if start.Kind == NAME && p.is(LPAR) {
		return p.classPattern(start, value)
	}
	return &MatchValue{p.since(start), value}
}

// patternValue parses a literal or a dotted name.
func (p *parser) patternValue() Expr {
	start := p.tok
	switch start.Kind {
	case STRING, FSTRING_START, kwNone, kwTrue, kwFalse:
		return p.atom()
	case NAME:
		var e Expr = p.name(Load)
		for p.accept(DOT) {
			attr := p.identifier()
			e = &Attribute{Pos: p.since(start), Value: e, Attr: attr}
		}
		return e
	}
	number := func() (*Constant, bool) {
		if !p.is(NUMBER) {
			p.invalid()
		}
		constant := p.atom().(*Constant)
		_, imaginary := constant.Value.(complex128)
		return constant, imaginary
	}
	negative := p.accept(MINUS)
	first, imaginary := number()
	var e Expr = first
	if negative {
		e = &UnaryOp{p.since(start), USub, first}
	}
	if !p.is(PLUS) && !p.is(MINUS) {
		return e
	}
	if imaginary {
		p.fail(first.Pos, "real number required in complex literal")
	}
	op := infix[p.next().Kind].op
	second, imaginary := number()
	if !imaginary {
		p.fail(second.Pos, "imaginary number required in complex literal")
	}
	return &BinOp{p.since(start), e, op, second}
}

// sequencePattern also parses a pattern that is only in brackets.
func (p *parser) sequencePattern() Pattern {
	open := p.next()
	var patterns []Pattern
	if !p.is(closer(open)) {
		first, sequence := p.maybeStarPattern(), true
		if open.Kind == LSQB && p.is(RSQB) {
			patterns = []Pattern{first}
		} else if patterns, sequence = p.restOfPatterns(first); !sequence && open.Kind == LPAR {
			p.expect(RPAR)
			return first
		}
	}
	p.expect(closer(open))
	return &MatchSequence{p.since(open), patterns}
}

func (p *parser) mappingPattern() Pattern {
	open, m := p.next(), new(MatchMapping)
	for more := !p.is(RBRACE); more; more = p.accept(COMMA) && !p.is(RBRACE) && m.Rest == "" {
		if p.accept(DOUBLESTAR) {
			if p.isWord("_") {
				p.invalid()
			}
			m.Rest = p.identifier()
			continue
		}
		key := p.patternValue()
		if _, bare := key.(*Name); bare {
			p.invalid()
		}
		p.expect(COLON)
		m.Keys, m.Patterns = append(m.Keys, key), append(m.Patterns, p.pattern())
	}
	p.expect(RBRACE)
	m.Pos = p.since(open)
	return m
}

func (p *parser) classPattern(start *Token, class Expr) Pattern {
	m := &MatchClass{Cls: class}
	startsKeyword := func() bool { return p.is(NAME) && p.peek(1).Kind == EQUAL }
	p.next()
	for more := !p.is(RPAR); more; more = p.accept(COMMA) && !p.is(RPAR) {
		if startsKeyword() {
			m.KwdAttrs = append(m.KwdAttrs, p.identifier())
			p.next()
			m.KwdPatterns = append(m.KwdPatterns, p.pattern())
			continue
		}
		pattern := p.pattern()
		if at := pattern.Position(); m.KwdAttrs != nil {
			for p.accept(COMMA) && !p.is(RPAR) && !startsKeyword() {
				at = between(at, p.pattern().Position())
			}
			p.fail(at, "positional patterns follow keyword patterns")
		}
		m.Patterns = append(m.Patterns, pattern)
	}
	p.expect(RPAR)
	m.Pos = p.since(start)
	return m
}
