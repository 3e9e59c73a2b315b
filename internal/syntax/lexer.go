package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// CPython's limits on nesting.
const (
	maxBrackets = 200
	maxIndents  = 100
	maxFStrings = 150
)

// lexer cuts a whole source into tokens, so that the parser can look ahead and go
// back freely. At a fault it ends them with an ERRORTOKEN, which is an error only
// if the parser gets that far.
type lexer struct {
	source
	// verbatim is for tokenize: comments and blank lines are tokens, keywords are
	// names, and what only the parser would mind is let through.
	verbatim     bool
	typeComments bool
	endsAsIs     bool // no last line end is implied

	at, lineStart int
	line          int32
	tokens        []Token
	indents       []indent
	brackets      []Token
	fstrings      []fstringLevel
	warnings      []*Error
	ignores       []*TypeIgnore

	err *Error
	// urgent is set if err is reported even after a syntax error that comes before it.
	urgent bool
}

// indent is an indentation's width, with tab stops every 8 columns and every
// column. Lines must compare alike both ways.
type indent struct{ wide, narrow int }

// source is a text, with what is needed to report its faults.
type source struct{ text, filename string }

// errorAt makes a SyntaxError. The columns of at count bytes, and -1 is none.
func (s *source) errorAt(at Pos, format string, args ...any) *Error {
	err := ErrorAt(s.filename, at, format, args...)
	err.Text = s.lineText(at.Line)
	characters := func(line string, offset int) int {
		if offset <= 0 {
			return offset
		}
		return wtf8.Count(strings.ToValidUTF8(line[:min(offset-1, len(line))], "?")) + 1
	}
	err.Offset, err.EndOffset = characters(err.Text, err.Offset), characters(err.Text, err.EndOffset)
	err.Text = strings.ToValidUTF8(err.Text, "\ufffd")
	return err
}

func (s *source) lineText(number int32) string {
	for line := range strings.Lines(s.text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

// Tokenize returns the tokens of a text as the tokenize module gives them, up to
// the first fault. That is an *Error. With extra unset they are those that the
// parser sees, without comments and blank lines.
func Tokenize(text, filename string, extra bool) ([]Token, error) {
	l := lexer{source: source{text, filename}, verbatim: extra}
	l.run()
	for i := range l.tokens {
		if tok := &l.tokens[i]; tok.Kind > ERRORTOKEN {
			tok.Kind = NAME
		}
	}
	if l.err != nil {
		return l.tokens[:len(l.tokens)-1], l.err
	}
	return l.tokens, nil
}

func (l *lexer) run() {
	l.line, l.indents = 1, append(l.indents, indent{})
	for l.err == nil && l.startLine() {
		l.logicalLine()
	}
	if l.err != nil {
		l.emit(ERRORTOKEN, l.at)
		return
	}
	for range l.indents[1:] {
		l.emit(DEDENT, l.at)
	}
	l.emit(ENDMARKER, l.at)
}

// peek returns the byte n ahead, or 0 at the end.
func (l *lexer) peek(n int) byte {
	if l.at+n < len(l.text) {
		return l.text[l.at+n]
	}
	return 0
}

// span returns the position from an offset on this line to the current one.
func (l *lexer) span(start int) Pos {
	return Pos{l.line, l.line, int32(start - l.lineStart), int32(l.at - l.lineStart)}
}

func (l *lexer) emit(kind TokenKind, start int) {
	if len(l.tokens) == cap(l.tokens) {
		l.tokens = slices.Grow(l.tokens, len(l.tokens)) // append would grow by quarters
	}
	l.tokens = append(l.tokens, Token{l.span(start), int32(start), int32(l.at), kind, uint8(len(l.brackets))})
}

// emitFrom emits a token that may have begun on an earlier line.
func (l *lexer) emitFrom(kind TokenKind, start int, from Pos) {
	l.emit(kind, start)
	tok := &l.tokens[len(l.tokens)-1]
	tok.Line, tok.Col = from.Line, from.Col
}

// point returns the position of the character at an offset on this line.
func (l *lexer) point(offset int) Pos {
	col := int32(offset - l.lineStart)
	return Pos{l.line, l.line, col, col}
}

func (l *lexer) fail(at Pos, format string, args ...any) {
	if l.err == nil {
		l.err, l.urgent = l.errorAt(at, format, args...), len(l.fstrings) == 0
		l.err.Text = strings.TrimSuffix(l.err.Text, "\n")
	}
}

// failOnLine reports a fault in how lines are put together.
func (l *lexer) failOnLine(class string, col int, msg string) {
	if l.err == nil {
		l.err = l.errorAt(Pos{l.line, l.line, int32(col), -1}, "%s", msg)
		l.err.Class = class
	}
}

// lineEnd returns the length of the line end at the current offset, or 0.
func (l *lexer) lineEnd() int {
	switch {
	case l.peek(0) == '\n':
		return 1
	case l.peek(0) == '\r' && l.peek(1) == '\n':
		return 2
	}
	return 0
}

func (l *lexer) newLine() { l.line, l.lineStart = l.line+1, l.at }

// endLine passes a line's end, emitting it as kind unless that is ENDMARKER.
func (l *lexer) endLine(kind TokenKind, start int) {
	size := l.lineEnd()
	l.at += size
	if kind != ENDMARKER {
		l.emit(kind, start)
		if size == 0 && kind == NEWLINE {
			l.tokens[len(l.tokens)-1].EndCol++ // for the line end that is implied
		}
	}
	l.newLine()
}

// skipLineEnd passes the end of a line that does not end a statement.
func (l *lexer) skipLineEnd() {
	if l.verbatim {
		l.endLine(NL, l.at)
	} else {
		l.endLine(ENDMARKER, l.at)
	}
}

// comment passes one, and reports whether it is a token for the parser.
func (l *lexer) comment(aloneOnLine bool) bool {
	start := l.at
	if n := strings.IndexByte(l.text[start:], '\n'); n < 0 {
		l.at = len(l.text)
	} else if l.at += n; l.text[l.at-1] == '\r' {
		l.at--
	}
	if l.verbatim {
		l.emit(COMMENT, start)
	}
	return l.typeComments && l.typeComment(start, aloneOnLine)
}

// startLine skips blank lines and handles the next one's indentation. It reports
// false at the end of the source.
func (l *lexer) startLine() bool {
	var width indent
	continuedAt := 0 // the width before a backslash, which fixes it
	for l.err == nil {
		switch c := l.peek(0); {
		case c == ' ':
			width.wide, width.narrow = width.wide+1, width.narrow+1
			l.at++
		case c == '\t':
			width.wide, width.narrow = width.wide/8*8+8, width.narrow+1
			l.at++
		case c == '\f':
			width = indent{}
			l.at++
		case c == '\\':
			if continuedAt == 0 {
				continuedAt = width.wide
			}
			l.continuation()
		case l.at == len(l.text) && l.at == l.lineStart:
			return false
		case l.at == len(l.text) && !l.verbatim && width.wide < l.indents[len(l.indents)-1].wide:
			l.indentTo(width) // with no line end, it does not count as blank
			return false
		case c == '#' || l.lineEnd() > 0 || l.at == len(l.text):
			if c == '#' && l.comment(true) {
				l.endLine(NEWLINE, l.at)
			} else {
				l.skipLineEnd()
			}
			width, continuedAt = indent{}, 0
		default:
			if continuedAt != 0 {
				width = indent{continuedAt, continuedAt}
			}
			l.indentTo(width)
			return true
		}
	}
	return false
}

func (l *lexer) indentTo(width indent) {
	const mixed = "inconsistent use of tabs and spaces in indentation"
	depth := len(l.indents) - 1
	if current := l.indents[depth]; width.wide > current.wide {
		if depth+1 >= maxIndents {
			l.failOnLine("IndentationError", 0, "too many levels of indentation")
		} else if width.narrow <= current.narrow {
			l.failOnLine("TabError", 0, mixed)
		} else {
			l.indents = append(l.indents, width)
			l.emit(INDENT, l.lineStart)
		}
		return
	}
	for width.wide < l.indents[depth].wide {
		depth--
	}
	if width.wide != l.indents[depth].wide {
		end := len(l.lineText(l.line)) - 1
		l.failOnLine("IndentationError", end, "unindent does not match any outer indentation level")
		l.err.EndOffset = -1
	} else if width.narrow != l.indents[depth].narrow {
		l.failOnLine("TabError", 0, mixed)
	}
	for ; len(l.indents) > depth+1 && l.err == nil; l.indents = l.indents[:len(l.indents)-1] {
		l.emit(DEDENT, l.at)
	}
}

// continuation passes a backslash and the line end after it.
func (l *lexer) continuation() {
	l.at++
	size := l.lineEnd()
	switch {
	case l.at+size == len(l.text) && (size > 0 || !l.endsAsIs):
		l.endTooSoon()
	case size == 0:
		l.failOnLine("SyntaxError", l.at-l.lineStart, "unexpected character after line continuation character")
	default:
		l.at += size
		l.newLine()
	}
}

func (l *lexer) endTooSoon() {
	if n := len(l.brackets); n > 0 {
		l.err = l.neverClosed()
	} else {
		l.failOnLine("SyntaxError", l.at-l.lineStart, "unexpected EOF while parsing")
		l.err.EndOffset = -1
	}
	l.err.Incomplete = true
}

func (l *lexer) neverClosed() *Error {
	open := l.brackets[len(l.brackets)-1]
	open.EndCol = -1
	return l.errorAt(open.Pos, "'%c' was never closed", l.text[open.Start])
}

// logicalLine emits the tokens up to and including a NEWLINE.
func (l *lexer) logicalLine() {
	for l.err == nil {
		if n := len(l.fstrings); n > 0 && l.fstrings[n-1].state != inField {
			l.fstringText()
			continue
		}
		c := l.peek(0)
		for c == ' ' || c == '\t' || c == '\f' {
			l.at++
			c = l.peek(0)
		}
		switch {
		case isNameByte(c) && !isDigit(c):
			l.name()
		case isDigit(c) || c == '.' && isDigit(l.peek(1)):
			l.number()
		case c == '"' || c == '\'':
			l.quoted(l.at)
		case c == '\\':
			l.continuation()
		case c == '#' || l.lineEnd() > 0 || l.at == len(l.text):
			start := l.at
			if c == '#' && (l.comment(false) || l.verbatim) {
				start = l.at
			}
			if len(l.brackets) == 0 {
				l.endLine(NEWLINE, start)
				return
			}
			if l.at == len(l.text) {
				l.endTooSoon()
			} else {
				l.skipLineEnd()
			}
		default:
			l.operator(c)
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= utf8.RuneSelf
}

func (l *lexer) name() {
	start, end, all := l.at, l.at, byte(0)
	for text := l.text; end < len(text) && isNameByte(text[end]); end++ {
		all |= text[end]
	}
	l.at = end
	name := l.text[start:end]
	if c := l.peek(0); (c == '"' || c == '\'') && isStringPrefix(name) {
		l.quoted(start)
		return
	}
	if all >= utf8.RuneSelf && !l.verbatim && !l.checkName(start) {
		return
	}
	l.emit(nameKind(name), start)
}

func (l *lexer) checkName(start int) bool {
	name := l.text[start:l.at]
	if problem := notUTF8(name); problem != "" {
		l.fail(l.point(l.at-1), "%s", problem)
		return false
	}
	for i, r := range name {
		if i == 0 && (r == '_' || ucd.IsIDStart(r)) || i > 0 && ucd.IsIDContinue(r) {
			continue
		}
		l.badCharacter(start+i, r)
		return false
	}
	return true
}

func (l *lexer) badCharacter(offset int, r rune) {
	if ucd.IsPrintable(r) {
		l.fail(l.point(offset), "invalid character '%c' (U+%04X)", r, r)
	} else {
		l.fail(l.point(offset), "invalid non-printable character U+%04X", r)
	}
}

func (l *lexer) operator(c byte) {
	if c < ' ' || c == 0x7f {
		l.badCharacter(l.at, rune(c))
		return
	}
	start, field := l.at, l.openField()
	kind := operatorKind(l.text[start : start+1])
	l.at++
	if second := l.peek(0); (second == '=' || second == '>' || second == c) && (field == nil || c != ':') {
		for size := min(3, len(l.text)-start); size > 1; size-- {
			if longer := operatorKind(l.text[start : start+size]); longer != OP {
				kind, l.at = longer, start+size
				break
			}
		}
	}
	switch kind {
	case LPAR, LSQB, LBRACE:
		l.openBracket(kind, start)
		return
	case RPAR, RSQB, RBRACE:
		l.closeBracket(c, field != nil)
	case COLON:
		if field != nil {
			field.state = inSpec
		}
	}
	if l.err == nil {
		l.emit(kind, start)
	}
}

func (l *lexer) openBracket(kind TokenKind, start int) {
	if len(l.brackets) >= maxBrackets {
		l.fail(l.point(start), "too many nested parentheses")
		return
	}
	l.brackets = append(l.brackets, Token{Pos: l.span(start), Start: int32(start)})
	l.emit(kind, start)
}

func (l *lexer) closeBracket(c byte, endsField bool) {
	at, depth := l.point(l.at-1), len(l.brackets)-1
	if depth < 0 {
		if !l.verbatim {
			l.fail(at, "unmatched '%c'", c)
		}
		return
	}
	open := l.brackets[depth]
	l.brackets = l.brackets[:depth]
	opener := l.text[open.Start]
	switch matches := strings.IndexByte("([{", opener) == strings.IndexByte(")]}", c); {
	case endsField && (matches || l.verbatim):
		l.fstrings = l.fstrings[:len(l.fstrings)-1]
	case endsField:
		l.fail(at, "f-string: unmatched '%c'", c)
	case !matches && !l.verbatim:
		where := ""
		if open.Line != l.line {
			where = fmt.Sprintf(" on line %d", open.Line)
		}
		l.fail(at, "closing parenthesis '%c' does not match opening parenthesis '%c'%s", c, opener, where)
	}
}
