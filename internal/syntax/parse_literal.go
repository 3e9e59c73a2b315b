package syntax

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/wtf8"
)

func (p *parser) numberValue(tok *Token) any {
	text := strings.ReplaceAll(p.textOf(tok), "_", "")
	if len(text) < int(tok.End-tok.Start) {
		p.needs(6, tok.Pos, "Underscores in numeric literals are")
	}
	base := 10
	if len(text) > 2 && text[0] == '0' && strings.Contains("xXoObB", text[1:2]) {
		base = 0
	} else if text[len(text)-1]|0x20 == 'j' {
		f, _ := strconv.ParseFloat(text[:len(text)-1], 64) // out of range gives infinity
		return complex(0, f)
	} else if strings.ContainsAny(text, ".eE") {
		f, _ := strconv.ParseFloat(text, 64)
		return f
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return n
	}
	if base == 10 && p.MaxDigits > 0 && len(text) > p.MaxDigits {
		p.fail(Pos{tok.Line, tok.Line, -1, -1}, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit - "+
			"Consider hexadecimal for huge integer literals to avoid decimal conversion limits.", p.MaxDigits, len(text))
	}
	n, _ := new(big.Int).SetString(text, base)
	return n
}

// strings parses literals that stand side by side, as one.
func (p *parser) strings() Expr {
	start, mark := p.tok, len(p.exprStack)
	formatted, bytes, texts := false, 0, 0
	for ; p.is(STRING) || p.is(FSTRING_START); texts++ {
		if p.is(FSTRING_START) {
			formatted = true
			p.fstring()
			continue
		}
		literal := p.stringLiteral()
		if _, ok := literal.Value.(BytesValue); ok {
			bytes++
		}
		p.push(literal)
	}
	if bytes > 0 && bytes < texts {
		p.fail(p.tok.Pos, "cannot mix bytes and nonbytes literals")
	}
	if formatted {
		e := &JoinedStr{p.since(start), p.joinLiterals(mark)}
		if p.Minor < 8 {
			redate(e, start.Line)
		}
		return e
	}
	whole := joined(p.exprStack[mark:])
	p.exprStack = p.exprStack[:mark]
	return whole
}

// joined makes the first of some string or bytes constants hold them all.
func joined(parts []Expr) *Constant {
	first := parts[0].(*Constant)
	if len(parts) == 1 {
		return first
	}
	var all strings.Builder
	for _, part := range parts {
		switch value := part.(*Constant).Value.(type) {
		case string:
			all.WriteString(value)
		case BytesValue:
			all.WriteString(string(value))
		}
	}
	first.Pos = between(first.Pos, parts[len(parts)-1].Position())
	if _, ok := first.Value.(BytesValue); ok {
		first.Value = BytesValue(all.String())
	} else {
		first.Value = all.String()
	}
	return first
}

// joinLiterals collects the parts of an f-string, with neighbouring constants
// joined and empty ones dropped.
func (p *parser) joinLiterals(mark int) []Expr {
	parts, kept := p.exprStack[mark:], 0
	for i := 0; i < len(parts); {
		part, end := parts[i], i
		for end < len(parts) && isConstant(parts[end]) {
			end++
		}
		if end > i {
			part = joined(parts[i:end])
		}
		if i = max(end, i+1); !isConstant(part) || part.(*Constant).Value != "" {
			parts[kept] = part
			kept++
		}
	}
	p.exprStack = p.exprStack[:mark+kept]
	return p.collect(mark)
}

func isConstant(e Expr) bool {
	_, ok := e.(*Constant)
	return ok
}

func (p *parser) stringLiteral() *Constant {
	tok := p.tok
	text := p.textOf(tok)
	literal, raw, bytes := p.constants.hold(Constant{Pos: tok.Pos}), false, false
	for ; text[0] != '"' && text[0] != '\''; text = text[1:] {
		raw, bytes = raw || text[0]|0x20 == 'r', bytes || text[0]|0x20 == 'b'
		if text[0] == 'u' {
			literal.Kind = "u"
		}
	}
	quote := 1
	if len(text) >= 6 && text[1] == text[0] {
		quote = 3
	}
	text = text[quote : len(text)-quote]
	if bytes {
		literal.Value = BytesValue(p.bytesValue(text, raw))
	} else {
		literal.Value = p.textValue(text, raw)
	}
	p.next()
	return literal
}

func (p *parser) bytesValue(text string, raw bool) string {
	if !wtf8.IsASCII(text) {
		p.fail(p.tok.Pos, "bytes can only contain ASCII literal characters")
	}
	if raw {
		return strings.Clone(text)
	}
	value, warning, problem := codec.DecodeBytesEscape(text, "strict")
	if problem != "" {
		p.fail(p.tok.Pos, "(value error) %s", problem)
	}
	p.warnOfEscape(warning)
	return value
}

// notUTF8 describes why text is not UTF-8, or returns "".
func notUTF8(text string) string {
	if utf8.ValidString(text) {
		return ""
	}
	_, err := codec.UTF8.Decode(text, nil)
	return fmt.Sprintf("(unicode error) %v", err)
}

// textValue returns the value of the text in the current token.
func (p *parser) textValue(text string, raw bool) string {
	ascii := wtf8.IsASCII(text)
	if problem := ""; !ascii {
		if problem = notUTF8(text); problem != "" {
			p.fail(p.tok.Pos, "%s", problem)
		}
	}
	if raw || !strings.Contains(text, `\`) {
		return strings.Clone(text)
	}
	inFString := p.is(FSTRING_MIDDLE)
	if !ascii || inFString {
		text = asciiEscapes(text)
	}
	value, _, warning, err := codec.DecodeUnicodeEscape(text, nil, true)
	if err != nil {
		for inFString && !p.is(FSTRING_END) && p.at < len(p.tokens)-1 {
			p.next() // CPython decodes an f-string when it reaches its end
		}
		p.fail(p.tok.Pos, "(unicode error) %v", err)
	}
	p.warnOfEscape(warning)
	return value
}

// asciiEscapes spells other characters as escapes, since the unicode_escape codec
// reads Latin-1. A backslash before one, or at the end, stands for itself.
func asciiEscapes(text string) string {
	var out []byte
	escaping := false
	for _, r := range text {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		} else {
			if escaping {
				out = append(out, "u005c"...)
			}
			out = fmt.Appendf(out, `\U%08x`, r)
		}
		escaping = r == '\\' && !escaping
	}
	if escaping {
		out = append(out, "u005c"...)
	}
	return string(out)
}

func (p *parser) warnOfEscape(message string) {
	if message == "" || p.at < p.warnedUntil {
		return
	}
	p.warnedUntil = p.at + 1
	warning := ErrorAt(p.filename, p.tok.Pos, "%s", message)
	if warning.Class = "SyntaxWarning"; p.Minor < 12 {
		warning.Class = "DeprecationWarning"
	}
	p.warn(warning)
}
