package flowgraph

// Before 3.11 the block stack decides where an exception goes, and before 3.8 also
// where "break", "continue" and "return" do. Compilers give each instruction just
// one block stack, so one pass finds it.

import (
	"slices"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
)

// A stacked is the top of a block stack.
type stacked struct {
	under *stacked
	depth int
	kind  blockKind
	row   int // its handler, or the end of its loop
	// pending has the ways of leaving that a "finally" has held up. Its body shares it.
	pending *[]leaving
}

type blockKind uint8

const (
	loopBlock blockKind = iota
	exceptBlock
	finallyBlock
	finallyBody // no block of CPython's: it lasts from a finally handler to its END_FINALLY
)

// maxBlocks is above what any CPython allows.
const maxBlocks = 64

// A leaving is a "break", a "return", or a "continue" to a row.
type leaving struct {
	word string
	row  int
}

type blockWalk struct {
	*dis.Listing
	flow               []passage
	stacks             []*stacked
	visited, unmatched []bool
	queue              []int
}

// followBlocks adds to flow what the block stack decides.
func followBlocks(l *dis.Listing, flow []passage) {
	w := blockWalk{Listing: l, flow: flow, stacks: make([]*stacked, len(flow))}
	w.visited, w.unmatched = make([]bool, len(flow)), make([]bool, len(flow))
	w.findUnmatched()
	for w.reach(0, nil); len(w.queue) > 0; {
		i := w.queue[len(w.queue)-1]
		w.queue = w.queue[:len(w.queue)-1]
		w.visit(i)
	}
	// An inner "finally" ends before the outer one to which it passes things on.
	for i, top := range w.stacks {
		if top != nil && top.kind == finallyBody && l.Rows[i].Op == bc.END_FINALLY && !w.unmatched[i] {
			for _, how := range *top.pending {
				w.leave(i, top.under, how)
			}
		}
	}
}

func (w *blockWalk) reach(i int, stack *stacked) {
	if i != nowhere && i < len(w.visited) && !w.visited[i] {
		w.visited[i], w.stacks[i], w.queue = true, stack, append(w.queue, i)
	}
}

func (w *blockWalk) visit(i int) {
	r, p, stack := &w.Rows[i], &w.flow[i], w.stacks[i]
	for b := stack; b != nil && p.handler == nowhere; b = b.under {
		if b.kind == exceptBlock || b.kind == finallyBlock {
			p.handler = b.row
		}
	}
	switch unwinds := w.Code.Version < bc.V38; {
	case r.Target != bc.NoTarget && strings.HasPrefix(r.Op.String(), "SETUP_"):
		stack = w.setUp(r, stack)
	case r.Op == bc.POP_BLOCK && stack != nil:
		stack = stack.under
	case r.Op == bc.END_FINALLY && w.unmatched[i]:
		p.exits = nil
	case r.Op == bc.END_FINALLY && stack != nil && stack.kind == finallyBody:
		stack = stack.under
	case r.Op == bc.BREAK_LOOP:
		w.leave(i, stack, leaving{word: "break"})
		return
	case r.Op == bc.CONTINUE_LOOP:
		p.exits = nil
		w.leave(i, stack, leaving{"continue", rowAt(w.Listing, r.Target)})
		return
	case r.Op == bc.RETURN_VALUE && unwinds:
		w.leave(i, stack, leaving{word: "return"})
		return
	}
	for _, e := range p.exits {
		w.reach(e.row, stack)
	}
}

// setUp returns the stack with r's block on it, and reaches the place that it names.
func (w *blockWalk) setUp(r *dis.Row, stack *stacked) *stacked {
	b := &stacked{under: stack, kind: exceptBlock, row: rowAt(w.Listing, r.Target)}
	if stack != nil {
		b.depth = stack.depth + 1
	}
	switch {
	case b.depth > maxBlocks || b.row == nowhere:
		return stack
	case r.Op == bc.SETUP_LOOP:
		b.kind = loopBlock
	case r.Op != bc.SETUP_EXCEPT && w.Code.Version < bc.V38:
		b.kind, b.pending = finallyBlock, new([]leaving)
		stack = &stacked{under: stack, depth: b.depth, kind: finallyBody, pending: b.pending}
	}
	w.reach(b.row, stack)
	return b
}

// findUnmatched marks the rows to which an exception goes that an "except" does not match.
// An END_FINALLY there always raises it again.
func (w *blockWalk) findUnmatched() {
	comparing := false
	for i, r := range w.Rows {
		for _, e := range w.flow[i].exits {
			if comparing && e.kind == False {
				w.unmatched[e.row] = true
			}
		}
		if r.Op != bc.EXTENDED_ARG {
			comparing = r.Op == bc.COMPARE_OP && r.ArgRepr == "exception match"
		}
	}
}

// leave gives row i the exit by which it leaves the blocks of stack.
func (w *blockWalk) leave(i int, stack *stacked, how leaving) {
	to := nowhere
	for b := stack; b != nil && to == nowhere; b = b.under {
		switch {
		case b.kind == finallyBlock:
			if to = b.row; !slices.Contains(*b.pending, how) {
				*b.pending = append(*b.pending, how)
			}
		case b.kind == loopBlock && how.word == "break":
			to = b.row
		case b.kind == loopBlock && how.word == "continue":
			to = how.row
		}
	}
	if to != nowhere {
		w.flow[i].exits = append(w.flow[i].exits, exit{row: to, label: how.word, jumps: true})
	}
}
