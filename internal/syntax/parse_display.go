package syntax

// startsLoop reports whether a comprehension's for clause comes next.
func (p *parser) startsLoop() bool { return p.is(kwFor) || p.is(kwAsync) && p.peek(1).Kind == kwFor }

// loops: (['async'] 'for' targets 'in' disjunction ('if' disjunction)*)+
func (p *parser) loops() (loops []*Comprehension) {
	for p.startsLoop() {
		loop := &Comprehension{Async: p.accept(kwAsync)}
		if keyword := p.next(); loop.Async {
			p.needs(6, keyword.Pos, "Async comprehensions are")
		}
		loop.Target = p.loopTarget(true)
		loop.Iter = p.disjunction()
		for p.accept(kwIf) {
			loop.Ifs = append(loop.Ifs, p.disjunction())
		}
		loops = append(loops, loop)
	}
	return loops
}

// comprehension parses the rest of one, up to and including its closing bracket.
func (p *parser) comprehension(kind CompKind, open *Token, elt, value Expr) Expr {
	loops := p.loops()
	if _, starred := elt.(*Starred); starred {
		p.fail(elt.Position(), "iterable unpacking cannot be used in comprehension")
	}
	p.expect(closer(open))
	return &Comp{p.since(open), kind, elt, value, loops}
}

func closer(open *Token) TokenKind { return open.Kind + 1 }

// parenthesised parses a tuple, a generator expression, or any expression in brackets.
func (p *parser) parenthesised() Expr {
	open := p.next()
	inner := p.tok
	switch inner.Kind {
	case RPAR:
		p.next()
		return &Tuple{Pos: p.since(open)}
	case kwYield:
		e := p.yieldOrStarExpressions()
		p.expect(RPAR)
		return e
	case DOUBLESTAR:
		p.diagnose(func() {
			p.next()
			p.expression()
			p.expect(RPAR)
			p.fail(inner.Pos, "cannot use double starred expression here")
		})
	}
	first := p.firstItem()
	if p.startsLoop() {
		e := p.comprehension(GeneratorExp, open, first, nil).(*Comp)
		p.datedByContent(&e.Pos, inner)
		return e
	}
	if !p.is(COMMA) {
		if _, starred := first.(*Starred); starred && p.is(RPAR) {
			p.fail(first.Position(), "cannot use starred expression here")
		}
		p.expect(RPAR)
		return first
	}
	elts := p.restOf(first, p.starNamedExpression)
	p.expect(RPAR)
	e := &Tuple{Pos: p.since(open), Elts: elts}
	p.datedByContent(&e.Pos, inner)
	return e
}

// firstItem is starNamedExpression at the start of a display.
func (p *parser) firstItem() Expr {
	if p.is(STAR) && !startsExpression(p.peek(1).Kind) {
		return p.starredArgument()
	}
	return p.starNamedExpression()
}

// items parses the rest of a list or set display, and its closing bracket.
func (p *parser) items(open *Token, first Expr) []Expr {
	elts := p.restOf(first, p.starNamedExpression)
	if p.startsLoop() {
		at := between(first.Position(), elts[len(elts)-1].Position())
		if len(elts) == 1 {
			at = between(at, p.tokens[p.at-1].Pos)
		}
		p.diagnose(func() {
			p.loops()
			p.fail(at, "did you forget parentheses around the comprehension target?")
		})
	}
	p.expect(closer(open))
	return elts
}

func (p *parser) list() Expr {
	open := p.next()
	if p.accept(RSQB) {
		return &List{Pos: p.since(open)}
	}
	inner := p.tok
	first := p.firstItem()
	if p.startsLoop() {
		e := p.comprehension(ListComp, open, first, nil).(*Comp)
		p.datedByContent(&e.Pos, inner)
		return e
	}
	elts := p.items(open, first)
	return &List{Pos: p.since(open), Elts: elts}
}

func (p *parser) dictOrSet() Expr {
	open := p.next()
	var key Expr
	if !p.is(RBRACE) && !p.is(DOUBLESTAR) {
		onlyInSet := p.is(STAR) || p.peek(1).Kind == COLONEQUAL
		if key = p.firstItem(); p.startsLoop() {
			return p.comprehension(SetComp, open, key, nil)
		}
		if onlyInSet || !p.is(COLON) {
			elts := p.items(open, key)
			return &Set{p.since(open), elts}
		}
	}
	dict := new(Dict)
	for ; key != nil || !p.is(RBRACE); key = nil {
		var value Expr
		if stars := p.tok; key == nil && p.accept(DOUBLESTAR) {
			if value = p.bitwiseOr(); p.startsLoop() && dict.Keys == nil {
				p.fail(stars.Pos, "dict unpacking cannot be used in dict comprehension")
			}
		} else {
			if key == nil {
				key = p.dictKey()
			}
			if value = p.dictValue(); p.startsLoop() && dict.Keys == nil {
				return p.comprehension(DictComp, open, key, value)
			}
		}
		dict.Keys, dict.Values = append(dict.Keys, key), append(dict.Values, value)
		if !p.accept(COMMA) {
			break
		}
	}
	p.expect(RBRACE)
	dict.Pos = p.since(open)
	return dict
}

// dictKey parses a key after the first.
func (p *parser) dictKey() Expr {
	key := p.plainly(p.expression) // a missing colon is the better guess here
	if !p.is(COLON) {
		at := key.Position()
		p.fail(Pos{at.Line, at.EndLine, at.EndCol - 1, -1}, "':' expected after dictionary key")
	}
	return key
}

// dictValue: ':' expression
func (p *parser) dictValue() Expr {
	colon := p.next()
	switch p.tok.Kind {
	case RBRACE, COMMA:
		p.fail(colon.Pos, "expression expected after dictionary key and ':'")
	case STAR:
		p.fail(p.starred(p.bitwiseOr).Position(), "cannot use a starred expression in a dictionary value")
	}
	return p.expression()
}

// starredArgument: '*' expression
func (p *parser) starredArgument() (e Expr) {
	if !p.optional(func() { e = p.starred(p.expression) }) {
		p.fail(p.lastRead().Pos, "Invalid star expression")
	}
	p.refuseAssignment(e.Position(), "iterable argument unpacking")
	return e
}

// refuseAssignment reports "*args=value" and "**kwargs=value".
func (p *parser) refuseAssignment(from Pos, what string) {
	if p.is(EQUAL) {
		p.diagnose(func() {
			p.next()
			p.fail(between(from, p.expression().Position()), "cannot assign to %s", what)
		})
	}
}

// arguments parses those of a call or a class, with their brackets.
func (p *parser) arguments(isCall bool) (args []Expr, keywords []*Keyword) {
	open, mark := p.next(), len(p.exprStack)
	unpacked, misplaced := false, false
	for !p.is(RPAR) {
		start := p.tok
		switch {
		case p.is(STAR):
			comma := &p.tokens[p.at-1]
			p.push(p.starredArgument())
			if unpacked {
				p.fail(between(comma.Pos, p.tokens[p.at-1].Pos), "iterable argument unpacking follows keyword argument unpacking")
			}
		case p.accept(DOUBLESTAR):
			value := p.expression()
			p.refuseAssignment(start.Pos, "keyword argument unpacking")
			keywords, unpacked = append(keywords, &Keyword{Pos: p.since(start), Value: value}), true
		case p.peek(1).Kind == EQUAL && p.is(NAME):
			keywords = append(keywords, p.keyword())
		case len(keywords) > 0 && !p.lenient:
			p.accept(NAME)
			p.invalid()
		default:
			p.push(p.positional())
			misplaced = misplaced || len(keywords) > 0
		}
		if p.startsLoop() && len(p.exprStack) > mark {
			if !p.lenient && (!isCall || len(p.exprStack) > mark+1 || len(keywords) > 0) {
				p.invalid()
			}
			elt := p.exprStack[len(p.exprStack)-1]
			if _, starred := elt.(*Starred); starred && len(p.exprStack) == mark+1 {
				p.comprehension(GeneratorExp, open, elt, nil)
			}
			loops := p.loops()
			alone := len(p.exprStack) == mark+1 && len(keywords) == 0
			if !alone || p.is(COMMA) {
				p.fail(between(elt.Position(), p.tokens[p.at-1].Pos), "Generator expression must be parenthesized")
			}
			if !isCall {
				p.invalid()
			}
			comp := &Comp{between(open.Pos, p.tok.Pos), GeneratorExp, elt, nil, loops}
			p.datedByContent(&comp.Pos, start)
			p.exprStack[mark] = comp
		}
		if !p.accept(COMMA) {
			break
		}
	}
	if misplaced && unpacked {
		p.fail(p.lastRead().Pos, "positional argument follows keyword argument unpacking")
	} else if misplaced {
		p.fail(p.lastRead().Pos, "positional argument follows keyword argument")
	}
	p.expect(RPAR)
	return p.collect(mark), keywords
}

func (p *parser) positional() Expr {
	start := p.tok
	e := p.assignmentOrExpression()
	if !p.is(EQUAL) {
		return e
	}
	if at := between(e.Position(), p.tok.Pos); start == &p.tokens[p.at-1] && start.Kind >= kwFalse && start.Kind <= kwTrue {
		p.fail(at, "cannot assign to %s", p.textOf(start))
	} else {
		p.fail(at, `expression cannot contain assignment, perhaps you meant "=="?`)
	}
	return nil
}

// keyword: NAME '=' expression
func (p *parser) keyword() *Keyword {
	start := p.tok
	name := p.identifier()
	p.next()
	head := p.since(start)
	if p.is(COMMA) || p.is(RPAR) {
		p.fail(head, "expected argument value expression")
	}
	value := p.expression()
	if p.startsLoop() {
		p.loops()
		p.fail(head, meantComparison)
	}
	return &Keyword{p.since(start), name, value}
}
