package flowgraph

import (
	"slices"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
)

// nowhere stands for no row.
const nowhere = -1

// A passage says where control can go from one instruction.
type passage struct {
	exits   []exit
	handler int // the row to which an exception goes, or nowhere
}

type exit struct {
	row   int
	kind  Kind
	label string
	jumps bool
}

// follow returns the passage of each row.
func follow(l *dis.Listing) []passage {
	flow := make([]passage, len(l.Rows))
	exits := make([]exit, 0, len(flow)*5/4)
	for i := range flow {
		first := len(exits)
		exits = appendPlainExits(exits, l, i)
		flow[i] = passage{slices.Clip(exits[first:]), nowhere}
	}
	if l.Code.Version < bc.V311 {
		followBlocks(l, flow)
	}
	covered := 0 // a damaged table may cover a row many times
	for _, h := range l.Handlers {
		first, _ := l.Index(h.Start)
		target := rowAt(l, h.Target)
		for covered = max(covered, first); covered < len(flow) && l.Rows[covered].Offset < h.End; covered++ {
			flow[covered].handler = target
		}
	}
	return flow
}

func rowAt(l *dis.Listing, offset int) int {
	if offset == bc.NoTarget {
		return nowhere
	}
	if i, found := l.Index(offset); found {
		return i
	}
	return nowhere
}

// appendPlainExits appends the exits that an instruction has whatever blocks it is in.
func appendPlainExits(exits []exit, l *dis.Listing, i int) []exit {
	r := &l.Rows[i]
	next, jump := exit{row: i + 1}, exit{row: rowAt(l, r.Target), jumps: true}
	branch := func(onTrue, onFalse *exit, yes, no string) {
		onTrue.kind, onTrue.label, onFalse.kind, onFalse.label = True, yes, False, no
	}
	switch name := r.Op.String(); {
	case r.Target == bc.NoTarget:
	case strings.HasPrefix(name, "SETUP_"), r.Op == bc.END_ASYNC_FOR:
		jump.row = nowhere // it only names a place
	case strings.Contains(name, "IF_TRUE"):
		branch(&jump, &next, "true", "false")
	case strings.Contains(name, "IF_FALSE"):
		branch(&next, &jump, "true", "false")
	case strings.HasSuffix(name, "IF_NONE"):
		branch(&jump, &next, "None", "not None")
	case strings.HasSuffix(name, "IF_NOT_NONE"):
		branch(&next, &jump, "None", "not None")
	case r.Op == bc.JUMP_IF_NOT_EXC_MATCH:
		branch(&next, &jump, "true", "false")
	case r.Op == bc.FOR_ITER:
		branch(&next, &jump, "next item", "exhausted")
	case r.Op == bc.SEND:
		branch(&next, &jump, "yields", "finished")
	case r.Op == bc.CALL_FINALLY:
		jump.label, next.label = "finally", "afterwards"
	}
	if r.Op.FallsThrough() && next.row < len(l.Rows) {
		exits = append(exits, next)
	}
	if jump.row != nowhere {
		exits = append(exits, jump)
	}
	return exits
}
