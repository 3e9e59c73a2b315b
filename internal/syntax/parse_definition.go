package syntax

// decorated: ('@' named_expression NEWLINE)+ (function | class)
func (p *parser) decorated() Stmt {
	first := p.tok
	var decorators []Expr
	for p.accept(AT) {
		decorator := p.namedExpression()
		if p.Minor < 9 && !isOldDecorator(decorator) {
			p.targetNeeds(9, decorator.Position(), "A decorator other than a dotted name or its call is")
		}
		decorators = append(decorators, decorator)
		p.expect(NEWLINE)
	}
	if p.is(kwClass) {
		s := p.class(decorators)
		p.datedByContent(&s.Pos, first)
		return s
	}
	start := p.tok
	if p.accept(kwAsync); !p.is(kwDef) {
		p.invalid()
	}
	s := p.function(start, decorators)
	p.datedByContent(&s.Pos, first)
	return s
}

func isOldDecorator(e Expr) bool {
	if call, ok := e.(*Call); ok {
		e = call.Func
	}
	for dotted, ok := e.(*Attribute); ok; dotted, ok = e.(*Attribute) {
		e = dotted.Value
	}
	_, ok := e.(*Name)
	return ok
}

func (p *parser) function(start *Token, decorators []Expr) *FunctionDef {
	keyword := p.next()
	s := &FunctionDef{Async: start != keyword, Decorators: decorators, Name: p.identifier()}
	p.optional(func() { s.TypeParams = p.typeParams() })
	p.demand(LPAR, "(")
	s.Args = p.parameters(RPAR)
	p.expect(RPAR)
	if p.is(RARROW) {
		p.optional(func() { s.Returns = p.expressionAfter(RARROW) })
	}
	p.demand(COLON, ":")
	s.TypeComment = p.signatureComment()
	s.Body = p.block("function definition", keyword)
	s.Pos = p.since(start)
	return s
}

func (p *parser) class(decorators []Expr) *ClassDef {
	start := p.next()
	s := &ClassDef{Decorators: decorators, Name: p.identifier(), TypeParams: p.typeParams()}
	if p.is(LPAR) {
		s.Bases, s.Keywords = p.arguments(false)
	}
	p.colon()
	s.Body = p.block("class definition", start)
	s.Pos = p.since(start)
	return s
}

// parameters parses those of a def up to its RPAR, or of a lambda up to its COLON.
func (p *parser) parameters(end TokenKind) *Arguments {
	a, starred := new(Arguments), false
	for !p.is(end) {
		var arg *Arg
		start := p.tok
		if a.Kwarg != nil && (p.is(NAME) || p.is(STAR) || p.is(DOUBLESTAR) || p.is(SLASH)) {
			p.fail(start.Pos, "arguments cannot follow var-keyword argument")
		}
		switch start.Kind {
		case SLASH:
			p.slash(a, starred)
		case STAR:
			if p.next(); starred {
				p.fail(start.Pos, "* argument may appear only once")
			}
			arg = p.varPositional(start, end)
			starred, a.Vararg = true, arg
		case DOUBLESTAR:
			p.next()
			arg = p.parameter(end, false)
			if a.Kwarg = arg; p.is(EQUAL) {
				p.fail(p.tok.Pos, "var-keyword argument cannot have default value")
			}
		case LPAR:
			if !starred && a.Defaults == nil && a.PosOnly == nil {
				p.diagnoseNestedParameters(end)
			}
			p.invalid()
		default:
			arg = p.parameter(end, false)
			value := p.defaultValue()
			if starred {
				a.KwOnly, a.KwDefaults = append(a.KwOnly, arg), append(a.KwDefaults, value)
			} else if a.Args = append(a.Args, arg); value != nil {
				a.Defaults = append(a.Defaults, value)
			} else if a.Defaults != nil && (p.is(COMMA) || p.is(end)) {
				p.fail(arg.Pos, "parameter without a default follows parameter with a default")
			}
		}
		more := p.accept(COMMA)
		if arg != nil && end == RPAR {
			arg.TypeComment = p.typeComment()
		} else if start.Kind == STAR && p.is(TYPE_COMMENT) {
			p.fail(p.tok.Pos, "bare * has associated type comment")
		}
		if !more {
			break
		}
	}
	return a
}

func (p *parser) slash(a *Arguments, starred bool) {
	at := p.tok.Pos
	switch {
	case starred:
		p.fail(at, "/ must be ahead of *")
	case a.PosOnly != nil:
		p.fail(at, "/ may appear only once")
	case a.Args == nil && p.peek(1).Kind == COMMA:
		p.fail(at, "at least one argument must precede /")
	case a.Args == nil:
		p.invalid()
	}
	p.needs(8, at, "Positional-only parameters are")
	if p.next(); p.is(STAR) {
		p.fail(p.tok.Pos, "expected comma between / and *")
	}
	a.PosOnly, a.Args = a.Args, nil
}

// varPositional parses what follows a star: a parameter, or nothing.
func (p *parser) varPositional(star *Token, end TokenKind) *Arg {
	if next := p.peek(1).Kind; p.is(end) || p.is(COMMA) && (next == end || next == DOUBLESTAR) {
		if end == COLON {
			p.accept(COMMA)
			star = p.tok
		}
		p.fail(star.Pos, "named arguments must follow bare *")
	}
	if p.is(COMMA) {
		return nil
	}
	arg := p.parameter(end, true)
	if _, unpacks := arg.Annotation.(*Starred); p.is(EQUAL) && !unpacks {
		p.fail(p.tok.Pos, "var-positional argument cannot have default value")
	}
	return arg
}

// parameter: NAME [':' annotation]
func (p *parser) parameter(end TokenKind, variadic bool) *Arg {
	start := p.tok
	arg := &Arg{Name: p.identifier()}
	if end == RPAR && p.accept(COLON) {
		if variadic && p.is(STAR) {
			p.targetNeeds(11, p.tok.Pos, "A starred annotation is")
			arg.Annotation = p.starExpression()
		} else {
			arg.Annotation = p.expression()
		}
	}
	arg.Pos = p.since(start)
	return arg
}

func (p *parser) defaultValue() Expr {
	if next := p.peek(1).Kind; p.is(EQUAL) && (next == RPAR || next == COMMA) {
		p.fail(p.tok.Pos, "expected default value expression")
	}
	return p.expressionAfter(EQUAL)
}

func (p *parser) diagnoseNestedParameters(end TokenKind) {
	p.diagnose(func() {
		open, what := p.next(), "Function"
		for more := true; more; more = p.accept(COMMA) && !p.is(RPAR) {
			p.parameter(end, false)
		}
		if p.expect(RPAR); end == COLON {
			what = "Lambda expression"
		}
		p.fail(p.since(open), "%s parameters cannot be parenthesized", what)
	})
}

// typeParams: ['[' type_param (',' type_param)* [','] ']']
func (p *parser) typeParams() (params []*TypeParam) {
	open := p.tok
	if !p.accept(LSQB) {
		return nil
	}
	if p.is(RSQB) {
		p.fail(p.toLastSeen(p.tok.Pos), "Type parameter list cannot be empty")
	}
	for more := true; more; more = p.accept(COMMA) && !p.is(RSQB) {
		params = append(params, p.typeParam())
	}
	p.expect(RSQB)
	p.needs(12, p.since(open), "Type parameter lists are")
	return params
}

func (p *parser) typeParam() *TypeParam {
	start, param := p.tok, new(TypeParam)
	if p.accept(STAR) {
		param.Kind = TypeVarTuple
	} else if p.accept(DOUBLESTAR) {
		param.Kind = ParamSpec
	}
	param.Name = p.identifier()
	colon := p.tok
	if param.Bound = p.expressionAfter(COLON); param.Bound != nil && param.Kind != TypeVar {
		what := "bound"
		if _, ok := param.Bound.(*Tuple); ok {
			what = "constraints"
		}
		p.fail(p.toLastSeen(colon.Pos), "cannot use %s with %s", what, param.Kind)
	}
	if p.accept(EQUAL) {
		if param.Kind == TypeVarTuple {
			param.Default = p.starExpression()
		} else {
			param.Default = p.expression()
		}
		p.needs(13, param.Default.Position(), "Type parameter defaults are")
	}
	param.Pos = p.since(start)
	return param
}

// String returns the name of the class that such a parameter has.
func (k TypeParamKind) String() string {
	return [...]string{TypeVar: "TypeVar", ParamSpec: "ParamSpec", TypeVarTuple: "TypeVarTuple"}[k]
}
