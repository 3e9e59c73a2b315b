package syntax

// startsExpression reports whether an expression, starred or not, can begin with kind.
func startsExpression(kind TokenKind) bool {
	switch kind {
	case NAME, NUMBER, STRING, FSTRING_START, LPAR, LSQB, LBRACE, PLUS, MINUS, TILDE, STAR, ELLIPSIS,
		kwNone, kwTrue, kwFalse, kwNot, kwLambda, kwAwait:
		return true
	}
	return false
}

// tupleOf: item (',' item)* [',']
func (p *parser) tupleOf(item func() Expr) Expr {
	start := p.tok
	first := item()
	if !p.is(COMMA) {
		return first
	}
	elts := p.restOf(first, item)
	return &Tuple{Pos: p.since(start), Elts: elts}
}

// restOf continues a list with commas whose first item is parsed.
func (p *parser) restOf(first Expr, item func() Expr) []Expr {
	mark := len(p.exprStack)
	p.push(first)
	for p.accept(COMMA) && startsExpression(p.tok.Kind) && p.optional(func() { p.push(item()) }) {
	}
	return p.collect(mark)
}

func (p *parser) starExpressions() Expr { return p.tupleOf(p.starExpression) }

// starExpression: '*' bitwise_or | expression
func (p *parser) starExpression() Expr {
	if p.is(STAR) {
		return p.starred(p.bitwiseOr)
	}
	return p.expression()
}

// starNamedExpression: '*' bitwise_or | named_expression
func (p *parser) starNamedExpression() Expr {
	if p.is(STAR) {
		return p.starred(p.bitwiseOr)
	}
	return p.namedExpression()
}

func (p *parser) starred(operand func() Expr) Expr {
	start := p.next()
	value := operand()
	return &Starred{Pos: p.since(start), Value: value}
}

// yieldOrStarExpressions is what may stand on the right of an assignment.
func (p *parser) yieldOrStarExpressions() Expr {
	if !p.is(kwYield) {
		return p.starExpressions()
	}
	start := p.next()
	if p.accept(kwFrom) {
		value := p.expression()
		return &YieldFrom{p.since(start), value}
	}
	value := p.result()
	return &Yield{p.since(start), value}
}

// result parses the value of a return or a yield, if there is one.
func (p *parser) result() Expr {
	if !startsExpression(p.tok.Kind) {
		return nil
	}
	return p.bareTuple(8, "Unpacking without parentheses in return and yield is")
}

// bareTuple is starExpressions, where a star outside brackets came with a release.
func (p *parser) bareTuple(minor int, what string) Expr {
	return p.tupleOf(func() Expr {
		if p.is(STAR) {
			p.targetNeeds(minor, p.tok.Pos, what)
		}
		return p.starExpression()
	})
}

// assignmentOrExpression: NAME ':=' expression | expression
func (p *parser) assignmentOrExpression() Expr {
	if !p.is(NAME) || p.peek(1).Kind != COLONEQUAL {
		return p.expression()
	}
	start := p.tok
	target := p.name(Store)
	p.next()
	value := p.expression()
	p.needs(8, p.since(start), "Assignment expressions are")
	return &NamedExpr{p.since(start), target, value}
}

func (p *parser) namedExpression() Expr {
	start := p.at
	e := p.assignmentOrExpression()
	if p.is(EQUAL) || p.is(COLONEQUAL) {
		p.diagnoseNamedExpression(start, e)
	}
	return e
}

// expression: disjunction ['if' disjunction 'else' expression] | lambda
func (p *parser) expression() Expr {
	p.descend()
	first, start := p.at, p.tok
	var e Expr
	if p.is(kwLambda) {
		e = p.lambda()
	} else if e = p.disjunction(); p.is(kwIf) {
		p.optional(func() { e = p.conditional(start, e) })
	} else if !p.plain && startsExpression(p.tok.Kind) {
		p.diagnoseJuxtaposition(first, e)
	}
	p.depth--
	return e
}

func (p *parser) conditional(start *Token, body Expr) Expr {
	p.next()
	test := p.disjunction()
	if !p.is(kwElse) && !p.is(COLON) && !p.plain {
		p.fail(between(body.Position(), test.Position()), "expected 'else' after 'if' expression")
	}
	p.expect(kwElse)
	orelse := p.expression()
	return &IfExp{p.since(start), test, body, orelse}
}

func (p *parser) lambda() Expr {
	start := p.next()
	args := p.parameters(COLON)
	colon := p.tok
	p.expect(COLON)
	if p.is(FSTRING_MIDDLE) || p.is(RBRACE) && p.tok.Start == colon.End && p.inField(start) {
		p.fail(between(start.Pos, colon.Pos), "f-string: lambda expressions are not allowed without parentheses")
	}
	body := p.expression()
	return &Lambda{p.since(start), args, body}
}

// The levels at which operators bind, loosest first.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelCompare
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelSum
	levelProduct
	levelSign
	levelPower
)

// infix describes each token that can follow an operand.
var infix = [256]struct {
	level uint8
	op    Operator
	cmp   CmpOperator
}{
	kwOr: {level: levelOr}, kwAnd: {level: levelAnd},
	EQEQUAL: {level: levelCompare, cmp: Eq}, NOTEQUAL: {level: levelCompare, cmp: NotEq},
	LESS: {level: levelCompare, cmp: Lt}, LESSEQUAL: {level: levelCompare, cmp: LtE},
	GREATER: {level: levelCompare, cmp: Gt}, GREATEREQUAL: {level: levelCompare, cmp: GtE},
	kwIs: {level: levelCompare, cmp: Is}, kwIn: {level: levelCompare, cmp: In}, kwNot: {level: levelCompare, cmp: NotIn},
	VBAR: {level: levelBitOr, op: BitOr}, CIRCUMFLEX: {level: levelBitXor, op: BitXor}, AMPER: {level: levelBitAnd, op: BitAnd},
	LEFTSHIFT: {level: levelShift, op: LShift}, RIGHTSHIFT: {level: levelShift, op: RShift},
	PLUS: {level: levelSum, op: Add}, MINUS: {level: levelSum, op: Sub},
	STAR: {level: levelProduct, op: Mult}, SLASH: {level: levelProduct, op: Div}, DOUBLESLASH: {level: levelProduct, op: FloorDiv},
	PERCENT: {level: levelProduct, op: Mod}, AT: {level: levelProduct, op: MatMult},
	DOUBLESTAR: {level: levelPower, op: Pow},
}

func (p *parser) disjunction() Expr { return p.operation(levelOr) }
func (p *parser) bitwiseOr() Expr   { return p.operation(levelBitOr) }

// operation parses an expression whose operators bind at least as tightly as lowest.
func (p *parser) operation(lowest uint8) Expr {
	start := p.tok
	e := p.prefixed(lowest)
	for previous := uint8(0); ; {
		level := infix[p.tok.Kind].level
		if level < lowest || !p.optional(func() { e = p.infix(start, e, level == previous) }) {
			return e
		}
		previous = level
	}
}

// infix continues left with the current operator, which is chained if it follows one of its level.
func (p *parser) infix(start *Token, left Expr, chained bool) Expr {
	operator, level := p.tok, infix[p.tok.Kind].level
	if level == levelCompare {
		return p.comparison(start, left)
	}
	if level <= levelAnd {
		mark, op := len(p.exprStack), And
		if operator.Kind == kwOr {
			op = Or
		}
		operand := func() {
			p.next()
			p.push(p.operation(level + 1))
		}
		p.push(left)
		for operand(); p.is(operator.Kind) && p.optional(operand); {
		}
		return &BoolOp{p.since(start), op, p.collect(mark)}
	}
	if p.next(); operator.Kind == AT {
		p.needs(5, operator.Pos, "The '@' operator is")
	}
	p.descend()
	right := p.operand(min(level+1, levelSign))
	p.depth--
	at := p.since(start)
	if p.Minor < 8 && chained {
		at.Line = operator.Line
	}
	return &BinOp{at, left, infix[operator.Kind].op, right}
}

// operand is operation after an arithmetic operator.
func (p *parser) operand(lowest uint8) Expr {
	if p.is(kwNot) && lowest >= levelProduct && p.tokens[p.at-1].Kind != DOUBLESTAR {
		p.diagnoseNot()
	}
	return p.operation(lowest)
}

// prefixed: ('not' | '+' | '-' | '~') operand | ['await'] primary
func (p *parser) prefixed(lowest uint8) Expr {
	start, op, level := p.tok, Not, uint8(levelSign)
	switch start.Kind {
	case kwNot:
		if level = levelNot; lowest > levelNot {
			p.invalid()
		}
	case PLUS:
		op = UAdd
	case MINUS:
		op = USub
	case TILDE:
		op = Invert
	case kwAwait:
		p.next()
		value := p.primary()
		p.needs(5, start.Pos, "Await expressions are")
		return &Await{p.since(start), value}
	default:
		return p.primary()
	}
	p.next()
	p.descend()
	operand := p.operand(level)
	p.depth--
	return &UnaryOp{p.since(start), op, operand}
}

func (p *parser) comparison(start *Token, left Expr) Expr {
	var ops []CmpOperator
	mark := len(p.exprStack)
	link := func() {
		if p.is(NOTEQUAL) && (p.textOf(p.tok) == "<>") != p.Barry {
			if p.Barry {
				p.fail(p.tok.Pos, "with Barry as BDFL, use '<>' instead of '!='")
			}
			p.invalid()
		}
		op := infix[p.next().Kind].cmp
		if op == NotIn {
			p.expect(kwIn)
		} else if op == Is && p.accept(kwNot) {
			op = IsNot
		}
		p.push(p.bitwiseOr())
		ops = append(ops, op)
	}
	for link(); infix[p.tok.Kind].level == levelCompare && p.optional(link); {
	}
	return &Compare{p.since(start), left, ops, p.collect(mark)}
}

// primary: atom trailer*
func (p *parser) primary() Expr {
	start := p.tok
	e := p.atom()
	for (p.is(DOT) || p.is(LPAR) || p.is(LSQB)) && p.optional(func() { e = p.trailer(start, e) }) {
	}
	return e
}

// trailer: '.' NAME | '(' arguments ')' | '[' slices ']'
func (p *parser) trailer(start *Token, e Expr) Expr {
	if p.is(LPAR) {
		args, keywords := p.arguments(true)
		return p.calls.hold(Call{p.throughTrailer(start, e), e, args, keywords})
	}
	if p.next().Kind == DOT {
		attr := p.identifier()
		return p.dots.hold(Attribute{Pos: p.throughTrailer(start, e), Value: e, Attr: attr})
	}
	index := p.slices()
	p.expect(RSQB)
	return &Subscript{Pos: p.throughTrailer(start, e), Value: e, Slice: index}
}

// throughTrailer returns the position of an attribute, call or subscript of e that just ended.
func (p *parser) throughTrailer(start *Token, e Expr) Pos {
	at := between(start.Pos, p.tokens[p.at-1].Pos)
	if p.Minor < 8 {
		at.Line = e.Position().Line
	}
	return at
}

func (p *parser) slices() Expr {
	start := p.tok
	first := p.slice()
	if _, starred := first.(*Starred); !starred && !p.is(COMMA) {
		return first
	}
	mark := len(p.exprStack)
	for p.push(first); p.accept(COMMA) && !p.is(RSQB); {
		p.push(p.slice())
	}
	return &Tuple{Pos: p.since(start), Elts: p.collect(mark)}
}

// slice: [expression] ':' [expression] [':' [expression]] | named_expression | '*' expression
func (p *parser) slice() Expr {
	start := p.tok
	if p.is(STAR) {
		p.targetNeeds(11, start.Pos, "Unpacking in a subscript is")
		return p.starredArgument()
	}
	var lower Expr
	if !p.is(COLON) {
		walrus := p.peek(1).Kind == COLONEQUAL
		if lower = p.namedExpression(); walrus || !p.is(COLON) {
			return lower
		}
	}
	part := func() Expr {
		if p.accept(COLON) && startsExpression(p.tok.Kind) {
			return p.expression()
		}
		return nil
	}
	upper, step := part(), part()
	return &Slice{p.since(start), lower, upper, step}
}

func (p *parser) name(ctx Context) *Name {
	at := p.tok.Pos
	return p.names.hold(Name{at, p.identifier(), ctx})
}

func (p *parser) atom() Expr {
	var value any
	switch p.tok.Kind {
	case NAME:
		return p.name(Load)
	case STRING, FSTRING_START:
		return p.strings()
	case LPAR:
		return p.parenthesised()
	case LSQB:
		return p.list()
	case LBRACE:
		return p.dictOrSet()
	case NUMBER:
		value = p.numberValue(p.tok)
	case kwNone:
		value = NoneValue{}
	case kwTrue, kwFalse:
		value = p.is(kwTrue)
	case ELLIPSIS:
		value = EllipsisValue{}
	default:
		p.invalid()
	}
	return p.constants.hold(Constant{Pos: p.next().Pos, Value: value})
}
