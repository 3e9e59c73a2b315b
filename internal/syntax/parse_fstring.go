package syntax

import "strings"

// fstring pushes the parts of one f-string.
func (p *parser) fstring() {
	first := p.at
	opening := p.textOf(p.next())
	p.fstringParts(strings.ContainsAny(opening, "rR"))
	p.expect(FSTRING_END)
	if p.Minor < 12 {
		p.checkOldFString(first, strings.TrimLeft(opening, "fFrR"))
	}
}

// checkOldFString refuses what a field could not hold while an f-string was one token.
func (p *parser) checkOldFString(first int, quote string) {
	for i := first + 1; i < p.at-1; i++ {
		tok := &p.tokens[i]
		if text := p.textOf(tok); tok.Kind != FSTRING_MIDDLE && (strings.Contains(text, quote) || strings.Contains(text, `\`)) {
			p.targetNeeds(12, tok.Pos, "A backslash or the enclosing quote in an f-string's expression is")
		}
		if gap := p.text[tok.End:p.tokens[i+1].Start]; strings.Contains(gap, "#") || len(quote) == 1 && strings.Contains(gap, "\n") {
			p.targetNeeds(12, tok.Pos, "A comment or line break in an f-string's expression is")
		}
	}
}

func (p *parser) fstringParts(raw bool) {
	for {
		switch p.tok.Kind {
		case FSTRING_MIDDLE:
			text := p.textOf(p.tok)
			p.push(p.constants.hold(Constant{Pos: p.tok.Pos, Value: p.textValue(text, raw)}))
			if brace := p.text[p.tok.End]; !raw && (brace == '{' || brace == '}') && (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 {
				p.warnOfEscape(`invalid escape sequence '\` + string(brace) + `'`)
			}
			p.next()
		case LBRACE:
			p.field(raw)
		default:
			return
		}
	}
}

// inField reports whether tok comes straight after the brace of a replacement field.
func (p *parser) inField(tok *Token) bool {
	for i := p.at; i > 1; i-- {
		if &p.tokens[i] == tok {
			before := p.tokens[i-2].Kind
			return p.tokens[i-1].Kind == LBRACE && (before == FSTRING_START || before == FSTRING_MIDDLE || before == RBRACE)
		}
	}
	return false
}

// field: '{' expressions ['='] ['!' NAME] [':' parts] '}'
func (p *parser) field(raw bool) {
	open := p.next()
	if p.is(EQUAL) || p.is(EXCLAMATION) || p.is(COLON) || p.is(RBRACE) {
		p.fail(p.tok.Pos, "f-string: valid expression required before '%s'", p.textOf(p.tok))
	}
	field, first := &FormattedValue{Conversion: -1}, p.at
	if !p.optional(func() { field.Value = p.yieldOrStarExpressions() }) {
		p.fail(p.tok.Pos, "f-string: expecting a valid expression after '{'")
	}
	expecting := "'=', or '!', or ':', or '}'"
	echoes := p.accept(EQUAL)
	if echoes {
		p.targetNeeds(8, p.tokens[p.at-1].Pos, "'=' in an f-string is")
		at := Pos{open.Line, p.tok.Line, open.EndCol, p.tok.Col}
		p.push(&Constant{Pos: at, Value: p.textWithoutComments(first)})
		expecting = "'!', or ':', or '}'"
	}
	if p.is(EXCLAMATION) {
		field.Conversion, expecting = p.conversion(), "':' or '}'"
	}
	if colon := p.tok; p.accept(COLON) {
		mark := len(p.exprStack)
		p.fstringParts(raw)
		parts := p.joinLiterals(mark)
		if p.Minor == 12 && p.tokens[p.at-1].Kind == RBRACE { // 3.12 ends such a specification with an empty text
			parts = append(parts, &Constant{Pos: Pos{p.tok.Line, p.tok.Line, p.tok.Col, p.tok.Col}, Value: ""})
		}
		field.FormatSpec, expecting = &JoinedStr{p.since(colon), parts}, "'}', or format specs"
	}
	if !p.accept(RBRACE) {
		p.fail(p.tok.Pos, "f-string: expecting %s", expecting)
	}
	if echoes && field.Conversion < 0 && field.FormatSpec == nil {
		field.Conversion = 'r'
	}
	field.Pos = p.since(open)
	p.push(field)
}

// textWithoutComments returns the source between the token before first and the current one.
func (p *parser) textWithoutComments(first int) string {
	var out strings.Builder
	for i := first; i <= p.at; i++ {
		for line := range strings.Lines(p.text[p.tokens[i-1].End:p.tokens[i].Start]) {
			space, _, comment := strings.Cut(line, "#")
			if out.WriteString(space); comment {
				out.WriteByte('\n')
			}
		}
		if i < p.at {
			out.WriteString(p.textOf(&p.tokens[i]))
		}
	}
	return out.String()
}

func (p *parser) conversion() rune {
	mark := p.next()
	letter := p.tok
	switch {
	case p.is(COLON) || p.is(RBRACE):
		p.fail(letter.Pos, "f-string: missing conversion character")
	case !p.is(NAME):
		p.fail(letter.Pos, "f-string: invalid conversion character")
	case mark.End != letter.Start:
		p.fail(between(mark.Pos, letter.Pos), "f-string: conversion type must come right after the exclamanation mark")
	}
	name := p.identifier()
	if name != "s" && name != "r" && name != "a" {
		p.fail(letter.Pos, "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", name)
	}
	return rune(name[0])
}
