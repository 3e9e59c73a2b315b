package syntax

import (
	"strings"
	"unicode/utf8"
)

// A source that does not parse is parsed twice, as in CPython. The first pass finds
// the token at which it stops being Python. The second is lenient: an expression
// ends where it last made sense, and the rules look around for a likely mistake
// (diagnose.go). If they find none, the error is "invalid syntax" at that token.

// backtracking is the state of a parser that goes back and tries again.
type backtracking struct {
	lenient bool // this is the second pass
	plain   bool // no looking around: this is the first pass, or a guess is being tried

	furthest int // the last token that an attempt has looked at
	deadEnd  int // the last token from which an expression failed to go on
	budget   int // how many more tokens the second pass may go back over
}

// bailout carries a fault up to pass, or to attempt.
type bailout struct {
	err   error // nil for "invalid syntax"
	final bool  // it is not about the grammar, so nothing can improve on it
}

func asBailout(recovered any) bailout {
	stop, ok := recovered.(bailout)
	if !ok {
		panic(recovered)
	}
	return stop
}

// invalid stops at the current token, with nothing better to say than "invalid syntax".
func (p *parser) invalid() { panic(bailout{}) }

func (p *parser) fail(at Pos, format string, args ...any) {
	if p.lenient && p.plain {
		p.invalid()
	}
	panic(bailout{err: p.errorAt(at, format, args...)})
}

// pass runs a rule from the first token.
func (p *parser) pass(rule func()) (stop bailout, failed bool) {
	p.seek(0)
	p.depth, p.exprStack, p.stmtStack = 0, p.exprStack[:0], p.stmtStack[:0]
	stop, ok := catch(rule)
	p.furthest = max(p.furthest, p.at)
	return stop, !ok
}

// attempt runs a rule, and goes back if that meets invalid syntax. A fault with a
// message of its own is passed on.
func (p *parser) attempt(rule func()) (ok bool) {
	at, depth, plain, exprs, stmts := p.at, p.depth, p.plain, len(p.exprStack), len(p.stmtStack)
	stop, ok := catch(rule)
	if ok {
		return true
	}
	p.furthest = max(p.furthest, p.at)
	if stop.err != nil || stop.final || p.is(ERRORTOKEN) {
		panic(stop)
	}
	// Guesses within guesses could take exponential time.
	if p.budget -= max(p.at-at, 0) + attemptCost; p.lenient && p.budget < 0 {
		panic(bailout{final: true})
	}
	p.seek(at)
	p.depth, p.plain, p.exprStack, p.stmtStack = depth, plain, p.exprStack[:exprs], p.stmtStack[:stmts]
	return false
}

// attemptCost is what a failed attempt takes beyond its tokens, counted in tokens.
const attemptCost = 20

func catch(rule func()) (stop bailout, ok bool) {
	defer func() {
		if !ok {
			stop = asBailout(recover())
		}
	}()
	rule()
	return stop, true
}

// optional runs a rule that continues what is already whole. In the first pass a
// fault in it is the end. In the second it is given up.
func (p *parser) optional(rule func()) bool {
	if !p.lenient {
		rule()
		return true
	}
	if p.at != p.deadEnd && p.attempt(rule) {
		return true
	}
	p.deadEnd = p.at
	return false
}

// lastRead returns the furthest token that either pass has looked at.
func (p *parser) lastRead() *Token { return &p.tokens[max(p.at, p.furthest)] }

// explain chooses the error to report, after the first pass has stopped.
func (p *parser) explain(first bailout) error {
	if first.final {
		return first.err
	}
	tok := p.lastRead()
	incomplete := p.touchesEnd(tok)
	stop := first
	if tok.Kind != ERRORTOKEN {
		p.backtracking = backtracking{lenient: true, furthest: p.furthest, deadEnd: -1, budget: 4*len(p.tokens) + 200_000}
		if second, failed := p.pass(func() { p.module() }); failed && second.err != nil && !second.final {
			stop = second
		}
	}
	err, readTo := p.choose(stop, tok)
	if err.Incomplete = incomplete; incomplete && p.AllowIncomplete {
		err.Class, err.Msg = "_IncompleteInputError", "incomplete input"
	}
	// With no file to read a line from, CPython keeps its end only if that is the last one read.
	if p.IsText && err.Line < int(readTo) && p.lineText(int32(err.Line)+1) != "" {
		err.Text = strings.TrimSuffix(err.Text, "\n")
		err.EndOffset = min(err.EndOffset, utf8.RuneCountInString(err.Text)+1)
	}
	return err
}

// choose weighs the parser's fault at tok against one of the lexer's, which may be the real
// cause though it lies further on. It also returns the line that CPython would have read to.
func (p *parser) choose(stop bailout, tok *Token) (err *Error, readTo int32) {
	last, l := p.lastRead(), p.lexer
	err, _ = stop.err.(*Error)
	switch {
	case last.Kind == ERRORTOKEN:
		return l.err, l.line
	case err == nil && (tok.Kind == INDENT || tok.Kind == DEDENT):
		err = p.errorAt(p.lastSeen(tok), "unexpected indent")
		if err.Class, err.EndOffset = "IndentationError", -1; tok.Kind == DEDENT {
			err.Msg = "unexpected unindent"
		}
	case l.urgent:
		return l.err, l.line
	case l.err != nil && len(l.fstrings) == 0 && len(l.brackets) > 0 && last.Line > l.brackets[len(l.brackets)-1].Line:
		return l.neverClosed(), l.line
	case err == nil && tok.Kind == ENDMARKER:
		err = p.errorAt(Pos{tok.Line - 1, tok.Line - 1, -1, -1}, "invalid syntax")
	case err == nil:
		err = p.errorAt(tok.Pos, "invalid syntax")
	}
	return err, last.EndLine
}

// touchesEnd reports whether the lexer met the end of the source in reading tok.
func (p *parser) touchesEnd(tok *Token) bool {
	if tok.Kind == ERRORTOKEN {
		return p.lexer.err.Incomplete
	}
	text := p.textOf(tok)
	complete := strings.HasSuffix(text, "\n") || len(text) > 2 && tok.Kind != NEWLINE && tok.Kind != NAME && tok.Kind != NUMBER && tok.Kind < kwFalse
	return int(tok.End) == len(p.text) && !complete
}

// rewind goes back to a token, remembering how far the parser had read.
func (p *parser) rewind(at int) {
	p.furthest = max(p.furthest, p.at)
	p.budget -= p.at - at
	p.seek(at)
}

// atEnd reports whether nothing but layout is left from tok on.
func (p *parser) atEnd(tok *Token) bool { return int(tok.Start) == len(p.text) }

// lastSeen returns where to report a fault at tok. Layout tokens have no range.
func (p *parser) lastSeen(tok *Token) Pos {
	if tok.Kind != INDENT && tok.Kind != DEDENT && tok.Kind != ENDMARKER {
		return tok.Pos
	}
	if !p.atEnd(tok) {
		return Pos{tok.Line, tok.Line, tok.EndCol - 1, -2}
	}
	return Pos{tok.Line - 1, tok.Line - 1, int32(len(p.lineText(tok.Line-1))) - 1, -2}
}
