package traceback

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/ucd"
)

// This file offers the parts of a report one by one, for the module traceback.

func colouredPrinter(t *object.Thread, colour bool) *printer {
	p := newPrinter(t)
	p.colour = colour
	return p
}

// pieces returns the output, cut where each write ended.
func (p *printer) pieces() (pieces []string) {
	text, start := p.out.String(), 0
	for _, end := range p.ends {
		if end > start {
			pieces = append(pieces, text[start:end])
		}
		start = end
	}
	return pieces
}

// Entry returns the text of one call in a stack. source is the lines that it spans.
func Entry(t *object.Thread, file, number, function, source string, start, end int, colour bool) string {
	var lines []string
	for line := range strings.Lines(source) {
		lines = append(lines, strings.TrimRightFunc(line, ucd.IsSpace))
	}
	p := colouredPrinter(t, colour)
	p.place(file, number, function, lines, start, end)
	return p.out.String()
}

// Suggestion returns what to add to the message of an exception about a missing name.
func Suggestion(t *object.Thread, e *object.Exception, tb *object.Traceback) string {
	return newPrinter(t).suggestion(e, tb)
}

// SyntaxError returns the lines that show where a fault is, and then its message. fault has a SyntaxError's attributes.
func SyntaxError(t *object.Thread, fault object.Value, colour bool) []string {
	p := colouredPrinter(t, colour)
	message := p.syntaxError(fault)
	return append(p.pieces(), message)
}

// Kept is an exception whose stack and summary are already text.
type Kept struct {
	Cause, Context *Kept
	Members        []*Kept // nil unless it is a group
	HasStack       bool
	Stack, Summary []string
}

func (k *Kept) earlier() (cause, context report) {
	if k.Cause != nil {
		cause = k.Cause
	}
	if k.Context != nil {
		context = k.Context
	}
	return cause, context
}

func (k *Kept) members() (members []report) {
	for _, member := range k.Members {
		members = append(members, member)
	}
	return members
}

func (k *Kept) hasStack(*printer) bool  { return k.HasStack }
func (k *Kept) printStack(p *printer)   { p.writeEach(k.Stack) }
func (k *Kept) printSummary(p *printer) { p.writeEach(k.Summary) }

func (p *printer) writeEach(pieces []string) {
	for _, piece := range pieces {
		p.write(piece)
	}
}

// LayOut returns the whole report of k, in pieces. It recurses once for each level of groups, up to maxDepth.
func LayOut(t *object.Thread, k *Kept, maxWidth, maxDepth int) []string {
	p := newPrinter(t)
	p.maxWidth, p.maxDepth = max(maxWidth, 0), min(maxDepth, t.Interp.RecursionLimit, deepestGroup)
	p.chain(k)
	return p.pieces()
}

// deepestGroup keeps LayOut far from the end of Go's stack, whatever limits a program sets.
const deepestGroup = 10_000
