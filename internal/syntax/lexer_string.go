package syntax

import "strings"

// fstringLevel is an open f-string, or an open replacement field in one.
type fstringLevel struct {
	state    fstringState
	quote    string
	raw      bool
	start    Pos
	brackets int // how many are open, with the field's own
	fields   int // how many of this f-string's fields are open
	strings  int // how many f-strings are open
}

type fstringState uint8

const (
	inText fstringState = iota
	inField
	inSpec // after a field's colon
)

// maxFields is how deep fields may nest in format specifications.
const maxFields = 3

func isStringPrefix(name string) bool {
	if len(name) > 2 {
		return false
	}
	switch strings.ToLower(name) {
	case "r", "u", "b", "f", "br", "rb", "fr", "rf":
		return true
	}
	return false
}

// openField returns the replacement field that is the innermost open bracket, or nil.
func (l *lexer) openField() *fstringLevel {
	if n := len(l.fstrings); n > 0 && l.fstrings[n-1].brackets == len(l.brackets) {
		return &l.fstrings[n-1]
	}
	return nil
}

// step passes one byte of a string.
func (l *lexer) step() {
	if l.at++; l.text[l.at-1] == '\n' {
		l.newLine()
	}
}

// stepEscaped passes the character after a backslash.
func (l *lexer) stepEscaped() {
	if l.lineEnd() == 2 {
		l.at++
	}
	if l.at < len(l.text) {
		l.step()
	}
}

// quoted handles a string whose prefix runs from start to the current offset.
func (l *lexer) quoted(start int) {
	prefix, mark, from := l.text[start:l.at], l.peek(0), l.point(start)
	quote := l.text[l.at : l.at+1]
	if l.peek(1) == mark && l.peek(2) == mark {
		quote = l.text[l.at : l.at+3]
	}
	l.at += len(quote)
	if strings.ContainsAny(prefix, "fF") {
		level := fstringLevel{quote: quote, raw: len(prefix) == 2, start: from, strings: 1}
		if n := len(l.fstrings); n > 0 {
			level.strings += l.fstrings[n-1].strings
		}
		if level.strings >= maxFStrings {
			l.fail(l.point(l.at-1), "too many nested f-strings")
			return
		}
		l.fstrings = append(l.fstrings, level)
		l.emit(FSTRING_START, start)
		return
	}
	escapedQuote := false
	for text := l.text; l.at < len(text); {
		at := l.at
		for at < len(text)-1 && text[at] != mark && text[at] != '\\' && text[at] != '\n' {
			at++
		}
		l.at = at
		if strings.HasPrefix(text[at:], quote) {
			l.at += len(quote)
			l.emitFrom(STRING, start, from)
			return
		}
		if text[at] == '\n' && len(quote) == 1 {
			break
		}
		if l.step(); text[at] == '\\' {
			escapedQuote = escapedQuote || l.peek(0) == mark
			l.stepEscaped()
		}
	}
	switch n := len(l.fstrings); {
	case n > 0 && l.fstrings[n-1].quote == quote:
		l.fail(from, "f-string: expecting '}'")
	case escapedQuote && len(quote) == 1:
		l.unterminated(from, quote, "string", "; perhaps you escaped the end quote?")
	default:
		l.unterminated(from, quote, "string", "")
	}
}

func (l *lexer) unterminated(from Pos, quote, what, hint string) {
	line := l.line
	if l.at == len(l.text) && l.at == l.lineStart {
		line--
	}
	if len(quote) == 3 {
		what = "triple-quoted " + what
	}
	l.fail(from, "unterminated %s literal (detected at line %d)%s", what, line, hint)
	l.err.Incomplete = l.at == len(l.text) && (what != "f-string" || l.at == l.lineStart)
}

// fstringText handles the literal text of an f-string or a format specification,
// and the brace or quote that ends it.
func (l *lexer) fstringText() {
	top := len(l.fstrings) - 1
	f, start, from := &l.fstrings[top], l.at, l.point(l.at)
	flush := func() {
		if l.at > start {
			l.emitFrom(FSTRING_MIDDLE, start, from)
		}
	}
	for named := false; ; { // named: within \N{...}
		switch c := l.peek(0); {
		case l.at == len(l.text) || c == '\n' && len(f.quote) == 1:
			if c == '\n' && f.state == inSpec {
				flush()
				f.state = inField
			} else {
				l.unterminated(f.start, f.quote, "f-string", "")
			}
			return
		case c == f.quote[0] && strings.HasPrefix(l.text[l.at:], f.quote):
			flush()
			l.at += len(f.quote)
			l.emit(FSTRING_END, l.at-len(f.quote))
			l.fstrings = l.fstrings[:top-f.fields]
			return
		case c == '}' && named:
			l.at++
			flush()
			return
		case (c == '{' || c == '}') && l.peek(1) == c && f.state == inText:
			l.at++
			flush()
			if l.at++; !l.verbatim {
				l.tokens[len(l.tokens)-1].EndCol++
			}
			return
		case c == '{':
			flush()
			l.startField(*f)
			return
		case c == '}' && f.state == inSpec:
			if l.at > start || l.verbatim {
				l.emitFrom(FSTRING_MIDDLE, start, from)
			}
			f.state = inField
			return
		case c == '}':
			l.fail(l.point(l.at), "f-string: single '}' is not allowed")
			return
		case c != '\\':
			l.step()
		case !f.raw && l.peek(1) == 'N' && l.peek(2) == '{':
			l.at += 3
			named = true
		default:
			if l.at++; l.peek(0) != '{' && l.peek(0) != '}' {
				l.stepEscaped()
			}
		}
	}
}

func (l *lexer) startField(field fstringLevel) {
	if field.fields++; field.fields > maxFields {
		l.fail(l.point(l.at-1), "f-string: expressions nested too deeply")
		return
	}
	l.at++
	l.openBracket(LBRACE, l.at-1)
	field.state, field.brackets = inField, len(l.brackets)
	l.fstrings = append(l.fstrings, field)
}
