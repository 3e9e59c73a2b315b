package syntax

import "strings"

// typeComment handles the comment that was just passed, if it starts with "type:".
// It reports whether that made a token.
func (l *lexer) typeComment(start int, aloneOnLine bool) bool {
	text, ok := strings.CutPrefix(strings.TrimLeft(l.text[start+1:l.at], " \t"), "type:")
	if !ok {
		return false
	}
	text = strings.TrimLeft(text, " \t")
	if tag, ok := strings.CutPrefix(text, "ignore"); ok && (tag == "" || tag[0] == '_' || !isNameByte(tag[0])) {
		if aloneOnLine {
			tag += "\n" // as in CPython
		}
		l.ignores = append(l.ignores, &TypeIgnore{l.line, tag})
		return false
	}
	l.emit(TYPE_COMMENT, l.at-len(text))
	return true
}

// typeComment: [TYPE_COMMENT]
func (p *parser) typeComment() *string {
	if !p.is(TYPE_COMMENT) {
		return nil
	}
	return new(strings.Clone(p.textOf(p.next())))
}

// signatureComment passes a function's type comment, which may have a line to itself.
func (p *parser) signatureComment() *string {
	comment := p.typeComment()
	if p.is(NEWLINE) && p.peek(1).Kind == TYPE_COMMENT && p.peek(2).Kind == NEWLINE && p.peek(3).Kind == INDENT {
		if comment != nil {
			p.fail(p.lastSeen(p.peek(3)), "Cannot have two type comments on def")
		}
		p.next()
		return p.typeComment()
	}
	return comment
}

// argumentTypes: '(' expression, ... ['*' expression] ['**' expression] ')' '->'
func (p *parser) argumentTypes() (types []Expr) {
	p.expect(LPAR)
	starred := false
	for more := !p.is(RPAR); more; {
		last := p.accept(DOUBLESTAR)
		if starred && !last {
			p.invalid()
		}
		starred = !last && p.accept(STAR)
		types = append(types, p.expression())
		more = !last && p.accept(COMMA)
	}
	p.expect(RPAR)
	p.expect(RARROW)
	return types
}
