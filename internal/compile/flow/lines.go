package flow

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
)

func (g *graph) dropNops() (changed bool) {
	for b := g.entry; b != nil; b = b.next {
		if g.dropBlockNops(b) {
			changed = true
		}
	}
	return changed
}

// dropBlockNops keeps only the NOPs without which a tracer would miss a line.
func (g *graph) dropBlockNops(b *block) (changed bool) {
	instrs := b.instrs
	kept := 0
	for kept < len(instrs) && instrs[kept].op != bc.NOP {
		kept++
	}
	for i := kept; i < len(instrs); i++ {
		if in := &instrs[i]; in.op == bc.NOP {
			line := in.pos.Line
			if line < 0 || kept > 0 && instrs[kept-1].pos.Line == line {
				continue
			}
			if i+1 == len(instrs) {
				if g.firstLine(b.next) == line {
					continue
				}
			} else if next := &instrs[i+1]; next.pos.Line == line {
				continue
			} else if next.pos.Line < 0 {
				next.pos = in.pos
				continue
			}
		}
		instrs[kept] = instrs[i]
		kept++
	}
	if kept == len(instrs) {
		return false
	}
	b.instrs = instrs[:kept]
	return true
}

// firstLine returns the line on which the code from b onward starts, or -1.
func (g *graph) firstLine(b *block) int32 {
	if b = firstNonEmpty(b); b == nil {
		return -1
	}
	for i := range b.instrs {
		if in := &b.instrs[i]; in.op != bc.NOP || in.pos.Line >= 0 || g.version < bc.V313 {
			return in.pos.Line
		}
	}
	return -1
}

// needsLine reports whether b has no line though a tracer or a signal handler
// could ask for one there.
func (g *graph) needsLine(b *block) bool {
	if !b.hasNoLine() {
		return false
	}
	return b.exits() || g.version >= bc.V313 && slices.ContainsFunc(b.instrs, func(in instr) bool {
		return in.op == bc.JUMP || in.op == bc.CALL || in.op == bc.CALL_KW || in.op == bc.CALL_FUNCTION_EX || in.op == bc.RESUME
	})
}

// resolveLines gives instructions without a position that of the one before
// them. A block that needs a line and has several ways in is copied for each.
func (g *graph) resolveLines() {
	for b := g.entry; b != nil; b = b.next {
		target := firstNonEmpty(g.jumpTarget(b))
		if target == nil || target.preds <= 1 || !g.needsLine(target) {
			continue
		}
		own := g.insertAfter(target, slices.Clone(target.instrs)...)
		own.instrs[0].pos = b.last().pos
		own.preds, own.labelled = 1, true
		target.preds--
		b.last().target = own.id
	}
	for b := g.entry; b != nil; b = b.next {
		if len(b.instrs) > 0 && b.next != nil && b.fallsThrough() && g.needsLine(b.next) {
			b.next.instrs[0].pos = b.last().pos
		}
	}
	for b := g.entry; b != nil; b = b.next {
		if len(b.instrs) == 0 {
			continue
		}
		for i := 1; i < len(b.instrs); i++ {
			if b.instrs[i].pos.Line < 0 {
				b.instrs[i].pos = b.instrs[i-1].pos
			}
		}
		if b.fallsThrough() {
			b.handPositionTo(b.next)
		}
		b.handPositionTo(g.jumpTarget(b))
	}
}

func (b *block) handPositionTo(next *block) {
	if next != nil && next.preds == 1 && len(next.instrs) > 0 && next.instrs[0].pos.Line < 0 {
		next.instrs[0].pos = b.last().pos
	}
}

// lineBareReturns is 3.12's last resort for a return that still has no line.
func (g *graph) lineBareReturns(line int32) {
	for b := g.entry; b != nil; b = b.next {
		switch last := b.last(); {
		case last == nil:
		case last.pos.Line >= 0:
			line = last.pos.Line
		case last.op == bc.RETURN_VALUE:
			for i := range b.instrs {
				b.instrs[i].pos.Line = line
			}
		}
	}
}
