package syntax

// statement pushes the statements of one line or one compound statement, and reports which.
func (p *parser) statement() (compound bool) {
	var s Stmt
	start, kind := p.tok, p.tok.Kind
	if kind == kwAsync {
		p.next()
		if kind = p.tok.Kind; kind != kwDef && kind != kwFor && kind != kwWith {
			p.invalid()
		}
		p.needs(5, start.Pos, "Async statements are")
	}
	switch kind {
	case kwIf:
		s = p.ifStatement()
	case kwWhile:
		s = p.while()
	case kwFor:
		s = p.forStatement(start)
	case kwTry:
		s = p.try()
	case kwWith:
		s = p.with(start)
	case kwDef:
		s = p.function(start, nil)
	case kwClass:
		s = p.class(nil)
	case AT:
		s = p.decorated()
	case NAME:
		if p.isWord("match") {
			s = p.match()
		}
	}
	if s == nil {
		p.simpleStatements()
		return false
	}
	p.stmtStack = append(p.stmtStack, s)
	return true
}

// colon passes the colon that ends a header.
func (p *parser) colon() {
	if p.is(NEWLINE) {
		p.demand(COLON, ":")
	}
	p.expect(COLON)
}

// indent passes the start of an indented block, which what opened on a line calls for.
func (p *parser) indent(what string, opener *Token) {
	p.expect(NEWLINE)
	if !p.accept(INDENT) {
		err := p.errorAt(p.lastSeen(p.tok), "expected an indented block after %s on line %d", what, opener.Line)
		err.Class = "IndentationError"
		panic(bailout{err: err})
	}
}

// block: NEWLINE INDENT statement+ DEDENT | simple_statements
func (p *parser) block(what string, opener *Token) []Stmt {
	mark := len(p.stmtStack)
	if p.is(NEWLINE) {
		for p.indent(what, opener); !p.accept(DEDENT); {
			p.statement()
		}
	} else {
		p.simpleStatements()
	}
	return p.stmtLists.collect(&p.stmtStack, mark)
}

// clause: [keyword ':' block]
func (p *parser) clause(keyword TokenKind, what string) []Stmt {
	start := p.tok
	if !p.accept(keyword) {
		return nil
	}
	p.demand(COLON, ":")
	return p.block(what, start)
}

func (p *parser) elseClause() []Stmt { return p.clause(kwElse, "'else' statement") }

func (p *parser) ifStatement() Stmt {
	start, what := p.next(), "'if' statement"
	if start.Kind == kwElif {
		what = "'elif' statement"
	}
	s := &If{Test: p.namedExpression()}
	p.colon()
	if s.Body = p.block(what, start); p.is(kwElif) {
		p.descend()
		s.Orelse = []Stmt{p.ifStatement()}
		p.depth--
	} else {
		s.Orelse = p.elseClause()
	}
	s.Pos = p.since(start)
	return s
}

func (p *parser) while() Stmt {
	start := p.next()
	s := &While{Test: p.namedExpression()}
	p.colon()
	s.Body, s.Orelse = p.block("'while' statement", start), p.elseClause()
	s.Pos = p.since(start)
	return s
}

func (p *parser) forStatement(start *Token) Stmt {
	keyword := p.next()
	s := &For{Async: start != keyword, Target: p.loopTarget(false)}
	s.Iter = p.bareTuple(9, "Unpacking without parentheses in a for statement is")
	p.colon()
	s.TypeComment = p.typeComment()
	s.Body, s.Orelse = p.block("'for' statement", keyword), p.elseClause()
	s.Pos = p.since(start)
	return s
}

func (p *parser) try() Stmt {
	start := p.tok
	s := &Try{Body: p.clause(kwTry, "'try' statement")}
	if !p.is(kwExcept) && !p.is(kwFinally) {
		p.fail(p.lastSeen(p.tok), "expected 'except' or 'finally' block")
	}
	s.Star = p.is(kwExcept) && p.peek(1).Kind == STAR
	for p.is(kwExcept) {
		s.Handlers = append(s.Handlers, p.handler(s.Star))
	}
	if s.Handlers != nil {
		s.Orelse = p.elseClause()
	}
	s.Finalbody = p.clause(kwFinally, "'finally' statement")
	if s.Pos = p.since(start); s.Star {
		p.needs(11, s.Handlers[0].Pos, "Except* expressions are")
	}
	return s
}

func (p *parser) handler(wantStar bool) *ExceptHandler {
	start, what, h := p.next(), "'except' statement", new(ExceptHandler)
	star := p.accept(STAR)
	keywords := p.since(start)
	if p.is(COLON) || p.is(NEWLINE) {
		if star {
			p.fail(p.tok.Pos, "expected one or more exception types")
		}
	} else if h.Type = p.expression(); p.is(COMMA) {
		p.diagnose(func() {
			p.next()
			p.tupleOf(p.expression)
			p.nameAfterAs()
			if p.is(COLON) {
				p.fail(p.toLastSeen(h.Type.Position()), "multiple exception types must be parenthesized")
			}
		})
	}
	h.Name = p.nameAfterAs()
	if p.colon(); star != wantStar {
		p.fail(keywords, "cannot have both 'except' and 'except*' on the same 'try'")
	}
	if star {
		what = "'except*' statement"
	}
	h.Body = p.block(what, start)
	h.Pos = p.since(start)
	return h
}

// afterBracket returns the kind of token that follows the bracket opening here.
func (p *parser) afterBracket() TokenKind {
	n := 1
	for level := p.tok.level; p.peek(n).level >= level && p.at+n < len(p.tokens); {
		n++
	}
	return p.peek(n + 1).Kind
}

func (p *parser) with(start *Token) Stmt {
	keyword := p.next()
	s := &With{Async: start != keyword}
	items := func(bracketed bool) {
		s.Items = nil
		for more := true; more; more = p.accept(COMMA) && (!bracketed || !p.is(RPAR)) {
			item := &WithItem{Context: p.expression()}
			if p.accept(kwAs) {
				if bracketed {
					p.targetNeeds(9, keyword.Pos, "Parenthesized context managers are")
				}
				item.Vars = p.makeTarget(p.target(p.expression), Store)
			}
			s.Items = append(s.Items, item)
		}
	}
	// Brackets up to the colon hold a list of items if they can, or else an expression.
	bracketed := false
	if p.is(LPAR) {
		after := p.afterBracket()
		bracketed = (after == COLON || after == NEWLINE || after == ERRORTOKEN) && p.attempt(func() {
			p.next()
			items(true)
			if p.Minor < 9 { // it had no "as", so it is a tuple
				p.invalid()
			}
			p.expect(RPAR)
		})
	}
	if !bracketed {
		items(false)
	}
	p.colon()
	s.TypeComment = p.typeComment()
	s.Body = p.block("'with' statement", keyword)
	s.Pos = p.since(start)
	return s
}
