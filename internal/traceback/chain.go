package traceback

import (
	"fmt"

	"github.com/pitu/pitu/internal/object"
)

// A report is one exception among those that are printed together: a live one,
// or what the module traceback has kept of one. Equal reports are printed once.
type report interface {
	// earlier returns the cause, and the context unless that is suppressed. Either may be nil.
	earlier() (cause, context report)
	// members returns nil unless this is a group.
	members() []report
	hasStack(p *printer) bool
	printStack(p *printer)
	printSummary(p *printer)
}

type live struct{ *object.Exception }

func (e live) earlier() (cause, context report) {
	if e.Cause != nil {
		cause = live{e.Cause}
	}
	if e.Context != nil && !e.SuppressContext {
		context = live{e.Context}
	}
	return cause, context
}

func (e live) members() (members []report) {
	for _, member := range e.Members() {
		members = append(members, live{object.Cast[object.Exception](member)})
	}
	return members
}

func (e live) hasStack(p *printer) bool { return e.Traceback != nil && p.limit() > 0 }
func (e live) printStack(p *printer)    { p.stack(e.Traceback, true) }
func (e live) printSummary(p *printer)  { p.summary(e.Exception) }

// chain prints e after the exceptions that led to it.
func (p *printer) chain(e report) {
	p.seen[e] = true
	links, reasons := []report{e}, []string{""}
	for {
		earlier, context := e.earlier()
		reason := "\nThe above exception was the direct cause of the following exception:\n\n"
		if earlier == nil || p.seen[earlier] {
			earlier, reason = context, "\nDuring handling of the above exception, another exception occurred:\n\n"
		}
		if earlier == nil || p.seen[earlier] {
			break
		}
		e, p.seen[earlier] = earlier, true
		links, reasons = append(links, e), append(reasons, reason)
	}
	for i := len(links) - 1; i >= 0 && !p.full; i-- {
		if members := links[i].members(); members != nil {
			p.group(links[i], members)
		} else {
			p.single(links[i], '|', "")
		}
		p.write(reasons[i])
	}
}

func (p *printer) single(e report, margin byte, kind string) {
	if e.hasStack(p) {
		p.writeWithMargin(margin, kind+"Traceback (most recent call last):\n")
		e.printStack(p)
	}
	e.printSummary(p)
}

func (p *printer) rule(text string) {
	p.out.WriteString(p.indent() + text + "\n")
	p.endPiece()
}

func (p *printer) group(e report, members []report) {
	if p.depth > p.maxDepth {
		p.write(fmt.Sprintf("... (max_group_depth is %d)\n", p.maxDepth))
		return
	}
	margin := byte('|')
	if p.depth == 0 {
		p.depth, margin = 1, '+'
		defer func() { p.depth = 0 }()
	}
	p.single(e, margin, "Exception Group ")
	for _, member := range members {
		p.seen[member] = true
	}
	p.unended = false
	shown := min(len(members), p.maxWidth+1)
	for i, member := range members[:shown] {
		if p.full {
			return
		}
		corner, title := "  ", fmt.Sprint(i+1)
		if i == 0 {
			corner = "+-"
		}
		if i == p.maxWidth {
			title = "..."
		}
		p.rule(corner + "+---------------- " + title + " ----------------")
		p.unended = i == shown-1
		p.depth++
		if rest := len(members) - i; i == p.maxWidth {
			p.write(fmt.Sprintf("and %d more exception%s\n", rest, object.Plural(rest)))
		} else {
			p.chain(member)
		}
		if i == shown-1 && p.unended {
			p.rule("+------------------------------------")
			p.unended = false
		}
		p.depth--
	}
}
