package syntax

import "strings"

// The methods here run where the source is already known to be wrong. Each fails
// with a better message than "invalid syntax" if it recognises the mistake, and
// otherwise returns with the parser where it was.

const meantComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"

// diagnose runs a guess, and leaves no trace of it unless it fails with a message.
func (p *parser) diagnose(guess func()) {
	if p.plain {
		return
	}
	p.attempt(func() {
		guess()
		p.invalid()
	})
}

// toLastSeen returns the range from a position up to the last token read.
func (p *parser) toLastSeen(from Pos) Pos {
	at := between(from, p.lastRead().Pos)
	at.EndCol--
	return at
}

// plainly runs a rule without looking around for mistakes within it.
func (p *parser) plainly(rule func() Expr) Expr {
	plain := p.plain
	p.plain = true
	e := rule()
	p.plain = plain
	return e
}

// mayBeSoftKeyword is true even of the start of one, as in CPython.
func mayBeSoftKeyword(word string) bool {
	return word == "_" || strings.HasPrefix("match", word) || strings.HasPrefix("case", word) || strings.HasPrefix("type", word)
}

// diagnoseJuxtaposition looks at an expression, from token first on, that another follows.
func (p *parser) diagnoseJuxtaposition(first int, e Expr) {
	start, next := &p.tokens[first], p.tokens[first+1].Kind
	word := p.textOf(start)
	_, isName := e.(*Name)
	legacy := word == "print" || word == "exec"
	if start.Kind != NAME || next != STRING && !mayBeSoftKeyword(word) {
		p.diagnose(func() {
			second := p.plainly(p.expression)
			if !(isName && legacy) && p.tokens[p.at-1].level > 0 {
				p.fail(between(e.Position(), second.Position()), "invalid syntax. Perhaps you forgot a comma?")
			}
		})
	}
	if start.Kind == NAME && next != LPAR && (legacy || isName) {
		p.diagnose(func() {
			p.rewind(first + 1)
			if rest := p.starExpressions(); legacy {
				p.fail(between(start.Pos, rest.Position()), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", word)
			}
		})
	}
}

// diagnoseNamedExpression looks at an expression, from token first on, before = or :=.
func (p *parser) diagnoseNamedExpression(first int, e Expr) {
	start, end := &p.tokens[first], p.at
	p.diagnose(func() {
		if p.accept(COLONEQUAL) {
			if start.Kind == NAME && (end == first+1 || p.tokens[first+1].Kind == COLONEQUAL) {
				return
			}
			p.expression()
			p.fail(e.Position(), "cannot use assignment expressions with %s", describe(e))
		}
		p.next()
		value := p.bitwiseOr()
		if p.is(EQUAL) || p.is(COLONEQUAL) {
			return
		}
		if start.Kind == NAME && end == first+1 {
			p.fail(between(start.Pos, value.Position()), meantComparison)
		}
		p.rewind(first)
		switch head := p.prefixedAtom().(type) {
		case *List, *Tuple:
			return
		case *Comp:
			if head.Kind == GeneratorExp {
				return
			}
		}
		p.rewind(first)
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

// diagnoseItems reads a statement again, from token first on, as if it were the items of a display.
func (p *parser) diagnoseItems(first int) {
	p.diagnose(func() {
		p.rewind(first)
		p.starNamedExpression()
		for p.expect(COMMA); ; p.accept(COMMA) {
			p.starNamedExpression()
		}
	})
}

// diagnoseAssignment fails for a statement, from token first on, with a bad target.
func (p *parser) diagnoseAssignment(first int, bad Expr, isYield bool) {
	p.diagnoseItems(first)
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
