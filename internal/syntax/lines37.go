package syntax

import "strings"

// Before 3.8 some nodes had a line other than their first, and that shows in
// the line tables of code compiled for 3.7.

// datedByContent gives a display the line of its first token, as 3.7 did.
func (p *parser) datedByContent(at *Pos, first *Token) {
	if p.Minor < 8 {
		at.Line = first.Line
	}
}

// redate gives the parts of an f-string its own line, as 3.7 did.
func redate(e Expr, line int32) {
	switch e := e.(type) {
	case *Constant:
		e.Line = line
	case *FormattedValue:
		e.Line = line
		redate(e.FormatSpec, line)
	case *JoinedStr:
		e.Line = line
		for _, part := range e.Values {
			redate(part, line)
		}
	}
}

// dateStrings gives a string the line on which it ends, and moves the expressions
// of f-strings to where 3.7 took them to be.
func (p *parser) dateStrings() {
	var first *Token // of the literals that stand side by side here
	var firstText string
	for i := 0; i < len(p.tokens); i++ {
		tok, start := &p.tokens[i], i
		if tok.Kind != STRING && tok.Kind != FSTRING_START {
			first = nil
			continue
		}
		for open := 0; i < len(p.tokens)-1; i++ {
			if kind := p.tokens[i].Kind; kind == FSTRING_START {
				open++
			} else if kind == FSTRING_END {
				open--
			}
			if open == 0 {
				break
			}
		}
		if tok.Line = p.tokens[i].EndLine; first == nil {
			first, firstText = tok, p.text[tok.Start:p.tokens[i].End]
		}
		p.dateFields(p.tokens[start:i], first.Line, firstText)
	}
}

// dateFields dates the expressions among an f-string's tokens. 3.7 searched the
// first literal for "{expression}", and counted back from that literal's last line.
func (p *parser) dateFields(tokens []Token, lastLine int32, literal string) {
	for i := 0; i < len(tokens); i++ {
		open := tokens[i]
		if open.Kind != LBRACE {
			continue
		}
		start := i + 1
		for i++; i < len(tokens)-1 && tokens[i].level >= open.level; i++ {
			if kind := tokens[i].Kind; tokens[i].level == open.level && (kind == COLON || kind == EXCLAMATION) {
				break
			}
		}
		if i == len(tokens) {
			return
		}
		line := lastLine
		if strings.Contains(literal, "\n") {
			if at := strings.Index(literal, p.text[open.Start:tokens[i].Start]+"}"); at >= 0 {
				line -= int32(strings.Count(literal[at:], "\n"))
			}
		}
		for j := start; j < i; j++ {
			tokens[j].Line = line + tokens[j].EndLine - open.Line
		}
	}
}
