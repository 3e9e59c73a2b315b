package syntax

// The methods here run where the source is already known to be wrong. Each fails
// with a better message than "invalid syntax" if it recognises the mistake, and
// otherwise returns with the parser where it was.

const meantComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"

// diagnose runs a guess, and leaves no trace of it unless it fails with a message.
func (p *parser) diagnose(guess func()) {
	if p.plain {
		return
	}
	furthest := p.furthest
	p.attempt(func() {
		guess()
		p.invalid()
	})
	p.furthest = furthest
}

// toLastSeen returns the range from a position up to the current token.
func (p *parser) toLastSeen(from Pos) Pos {
	at := between(from, p.tok.Pos)
	at.EndCol--
	return at
}

// diagnoseJuxtaposition looks at an expression, from token first on, that another follows.
func (p *parser) diagnoseJuxtaposition(first int, e Expr) {
	start := &p.tokens[first]
	word := p.textOf(start)
	name, _ := e.(*Name)
	legacy := word == "print" || word == "exec"
	soft := word == "match" || word == "case" || word == "type" || word == "_"
	prefixLike := start.Kind == NAME && p.tokens[first+1].Kind == STRING
	if !soft && !prefixLike && (name == nil || !legacy) && p.tokens[p.at-1].level > 0 {
		p.diagnose(func() {
			p.plain = true
			second := p.longestExpression()
			p.fail(between(e.Position(), second.Position()), "invalid syntax. Perhaps you forgot a comma?")
		})
	}
	if legacy && p.tokens[first+1].Kind != LPAR {
		p.diagnose(func() {
			p.seek(first + 1)
			p.plain = true
			rest := p.tupleOf(p.longestExpression)
			p.fail(between(start.Pos, rest.Position()), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", word)
		})
	}
}

// longestExpression parses an expression, or if that goes wrong its first atom.
func (p *parser) longestExpression() (e Expr) {
	if !p.attempt(func() { e = p.expression() }) {
		e = p.atom()
	}
	return e
}

// diagnoseNamedExpression looks at an expression, from token first on, before = or :=.
func (p *parser) diagnoseNamedExpression(first int, e Expr) {
	start, end := &p.tokens[first], p.at
	p.diagnose(func() {
		if p.accept(COLONEQUAL) {
			p.expression()
			p.fail(e.Position(), "cannot use assignment expressions with %s", describe(e))
		}
		p.next()
		p.plain = true
		value := p.bitwiseOr()
		if p.is(EQUAL) || p.is(COLONEQUAL) {
			return
		}
		if start.Kind == NAME && end == first+1 {
			p.fail(between(start.Pos, value.Position()), meantComparison)
		}
		p.seek(first)
		switch head := p.prefixedAtom().(type) {
		case *List, *Tuple:
			return
		case *Comp:
			if head.Kind == GeneratorExp {
				return
			}
		}
		p.seek(first)
		if p.bitwiseOr(); p.at == end && (start.Kind < kwFalse || start.Kind > kwTrue) {
			p.fail(e.Position(), "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(e))
		}
	})
}

// prefixedAtom returns the atom that starts here, if it is in brackets of its own.
func (p *parser) prefixedAtom() Expr {
	if start := p.tok; p.is(LPAR) || p.is(LSQB) {
		if e := p.atom(); e.Position().Col == start.Col {
			return e
		}
	}
	return nil
}

// diagnoseAssignment fails for a statement, from token first on, with a bad target.
func (p *parser) diagnoseAssignment(first int, bad Expr, isYield bool) {
	p.diagnose(func() {
		p.seek(first)
		p.tupleOf(p.starNamedExpression)
	})
	if isYield {
		p.fail(bad.Position(), "assignment to yield expression not possible")
	}
	p.makeTarget(bad, Store)
}

func (p *parser) diagnoseAnnotated(start *Token, target Expr) {
	p.diagnose(func() {
		p.next()
		p.expression()
		switch target := target.(type) {
		case *Tuple:
			at := target.Pos
			if len(target.Elts) > 0 && (start.Kind != LPAR || at.Col == target.Elts[0].Position().Col) {
				at = target.Elts[0].Position()
			}
			p.fail(at, "only single target (not tuple) can be annotated")
		case *List:
			p.fail(target.Pos, "only single target (not list) can be annotated")
		case *Starred:
		default:
			if start.Kind != kwYield {
				p.fail(target.Position(), "illegal target for annotation")
			}
		}
	})
}

// diagnoseNot looks at "not" after an arithmetic operator.
func (p *parser) diagnoseNot() {
	p.diagnose(func() {
		start := p.next()
		operand := p.operation(levelNot)
		p.fail(between(start.Pos, operand.Position()), "'not' after an operator must be parenthesized")
	})
}
