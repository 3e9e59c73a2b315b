package syntax

// simpleStatements: simple (';' simple)* [';'] NEWLINE
func (p *parser) simpleStatements() {
	for {
		s := p.simpleStatement()
		p.stmtStack = append(p.stmtStack, s)
		if !p.accept(SEMI) || p.is(NEWLINE) {
			break
		}
	}
	p.expect(NEWLINE)
}

func (p *parser) simpleStatement() Stmt {
	start := p.tok
	switch start.Kind {
	case kwPass:
		return &Pass{p.next().Pos}
	case kwBreak:
		return &Break{p.next().Pos}
	case kwContinue:
		return &Continue{p.next().Pos}
	case kwReturn:
		p.next()
		value := p.result()
		return &Return{p.since(start), value}
	case kwRaise:
		var exc, cause Expr
		if p.next(); startsExpression(p.tok.Kind) {
			exc = p.expression()
			cause = p.expressionAfter(kwFrom)
		}
		return &Raise{p.since(start), exc, cause}
	case kwAssert:
		p.next()
		test := p.expression()
		msg := p.expressionAfter(COMMA)
		return &Assert{p.since(start), test, msg}
	case kwDel:
		p.next()
		item := func() Expr { return p.target(p.expression) }
		targets := p.restOf(item(), item)
		for _, target := range targets {
			p.makeTarget(target, Del)
		}
		return &Delete{p.since(start), targets}
	case kwGlobal, kwNonlocal:
		p.next()
		names := []string{p.identifier()}
		for p.accept(COMMA) {
			names = append(names, p.identifier())
		}
		if start.Kind == kwGlobal {
			return &Global{p.since(start), names}
		}
		return &Nonlocal{p.since(start), names}
	case kwImport:
		return p.importStatement()
	case kwFrom:
		return p.importFrom()
	case NAME:
		if p.peek(1).Kind == NAME && p.isWord("type") {
			return p.typeAlias()
		}
	}
	return p.assignment()
}

// expressionAfter: [kind expression]
func (p *parser) expressionAfter(kind TokenKind) Expr {
	if p.accept(kind) {
		return p.expression()
	}
	return nil
}

// nameAfterAs: ['as' NAME]
func (p *parser) nameAfterAs() string {
	if p.accept(kwAs) {
		return p.identifier()
	}
	return ""
}

var augmented = [...]Operator{
	PLUSEQUAL: Add, MINEQUAL: Sub, STAREQUAL: Mult, SLASHEQUAL: Div, PERCENTEQUAL: Mod, AMPEREQUAL: BitAnd, VBAREQUAL: BitOr,
	CIRCUMFLEXEQUAL: BitXor, LEFTSHIFTEQUAL: LShift, RIGHTSHIFTEQUAL: RShift, DOUBLESTAREQUAL: Pow, DOUBLESLASHEQUAL: FloorDiv,
	ATEQUAL: MatMult,
}

// assignment parses an expression, which what follows may turn into a target.
func (p *parser) assignment() Stmt {
	first, start := p.at, p.tok
	e := p.yieldOrStarExpressions()
	switch kind := p.tok.Kind; {
	case kind == EQUAL:
		mark, bare := len(p.exprStack), start
		for p.is(EQUAL) {
			if bad := invalidTarget(e, Store); bad != nil {
				p.diagnoseAssignment(first, bad, bare.Kind == kwYield)
			}
			p.push(setContext(e, Store))
			p.next()
			bare = p.tok
			e = p.yieldOrStarExpressions()
		}
		comment := p.typeComment()
		return &Assign{p.since(start), p.collect(mark), e, comment}
	case kind == COLON:
		return p.annotated(start, e)
	case kind >= PLUSEQUAL && kind <= ATEQUAL && kind != DOUBLESLASH && kind != AT:
		if !isSingleTarget(e) {
			p.diagnose(func() {
				p.next()
				if p.yieldOrStarExpressions(); start.Kind != kwYield {
					p.fail(e.Position(), "'%s' is an illegal expression for augmented assignment", describe(e))
				}
			})
			p.invalid()
		}
		p.next()
		value := p.yieldOrStarExpressions()
		return &AugAssign{p.since(start), setContext(e, Store), augmented[kind], value}
	case kind != NEWLINE && kind != SEMI:
		p.diagnoseItems(first)
	}
	return &ExprStmt{p.since(start), e}
}

func (p *parser) annotated(start *Token, target Expr) Stmt {
	if !isSingleTarget(target) {
		p.diagnoseAnnotated(start, target)
		p.invalid()
	}
	p.next()
	s := &AnnAssign{Target: setContext(target, Store), Annotation: p.expression()}
	_, isName := target.(*Name)
	if s.Simple = isName && start.Kind == NAME; p.accept(EQUAL) {
		s.Value = p.yieldOrStarExpressions()
	}
	s.Pos = p.since(start)
	p.needs(6, s.Pos, "Variable annotation syntax is")
	return s
}

// typeAlias: 'type' NAME [type_params] '=' expression
func (p *parser) typeAlias() Stmt {
	start := p.next()
	s := &TypeAlias{Name: p.name(Store), TypeParams: p.typeParams()}
	p.expect(EQUAL)
	s.Value = p.expression()
	s.Pos = p.since(start)
	p.needs(12, s.Pos, "Type statement is")
	return s
}

func (p *parser) dottedName() string {
	name := p.identifier()
	if !p.is(DOT) {
		return name
	}
	path := []byte(name)
	for p.accept(DOT) {
		path = append(append(path, '.'), p.identifier()...)
	}
	return string(path)
}

func (p *parser) alias(name func() string) *Alias {
	start := p.tok
	alias := &Alias{Name: name(), AsName: p.nameAfterAs()}
	alias.Pos = p.since(start)
	return alias
}

func (p *parser) refuseEmptyImport() {
	if p.is(NEWLINE) {
		p.fail(p.toLastSeen(p.tok.Pos), "Expected one or more names after 'import'")
	}
}

func (p *parser) importStatement() Stmt {
	start := p.next()
	p.refuseEmptyImport()
	names := []*Alias{p.alias(p.dottedName)}
	for p.accept(COMMA) {
		names = append(names, p.alias(p.dottedName))
	}
	if p.is(kwFrom) {
		p.diagnose(func() {
			p.next()
			p.dottedName()
			p.fail(p.toLastSeen(start.Pos), "Did you mean to use 'from ... import ...' instead?")
		})
	}
	return &Import{p.since(start), names}
}

func (p *parser) importFrom() Stmt {
	start, s := p.next(), new(ImportFrom)
	for p.is(DOT) || p.is(ELLIPSIS) {
		s.Level += len(p.textOf(p.next()))
	}
	if s.Level == 0 || !p.is(kwImport) {
		s.Module = p.dottedName()
	}
	p.expect(kwImport)
	p.refuseEmptyImport()
	if p.is(STAR) {
		s.Names = []*Alias{{Pos: p.next().Pos, Name: "*"}}
	} else {
		bracketed := p.accept(LPAR)
		for more := true; more; more = p.accept(COMMA) && (!bracketed || !p.is(RPAR)) {
			if p.is(NEWLINE) {
				p.fail(p.tok.Pos, "trailing comma not allowed without surrounding parentheses")
			}
			alias := p.alias(p.identifier)
			p.Barry = p.Barry || alias.Name == "barry_as_FLUFL" && s.Module == "__future__" && s.Level == 0
			s.Names = append(s.Names, alias)
		}
		if bracketed {
			p.expect(RPAR)
		}
	}
	s.Pos = p.since(start)
	return s
}
