package flow

import bc "github.com/pitu/pitu/internal/bytecode"

// trackedLocals is how many locals are followed from block to block. The others
// count as bound only after a store in the same block, which keeps this linear.
const trackedLocals = 64

// checkUnboundLocals turns LOAD_FAST into LOAD_FAST_CHECK wherever the local may
// be unbound.
func (g *graph) checkUnboundLocals(frame Frame) {
	if frame.Locals == 0 {
		return
	}
	if frame.Locals > trackedLocals {
		g.checkUntrackedLocals(frame.Locals)
	}
	for i := frame.Params; i < min(frame.Locals, trackedLocals); i++ {
		g.entry.unbound |= 1 << i
	}
	// A block counts as seen while a scan of it is still to come.
	for b := g.entry; b != nil; b = b.next {
		b.seen = true
	}
	for b := g.entry; b != nil; b = b.next {
		g.scanLocals(b)
	}
	for b := g.take(); b != nil; b = g.take() {
		g.scanLocals(b)
	}
}

func (g *graph) scanLocals(b *block) {
	b.seen = false
	unbound := b.unbound
	flowTo := func(next *block) {
		if next != nil && unbound&^next.unbound != 0 {
			next.unbound |= unbound
			g.visit(next)
		}
	}
	for i := range b.instrs {
		in := &b.instrs[i]
		if in.handler != 0 {
			flowTo(g.blocks[in.handler])
		}
		bit := uint64(1) << uint32(in.arg) // 0 for an untracked local
		switch in.op {
		case bc.DELETE_FAST, bc.LOAD_FAST_AND_CLEAR, bc.STORE_FAST_MAYBE_NULL:
			unbound |= bit
		case bc.LOAD_FAST, bc.LOAD_FAST_CHECK, bc.STORE_FAST:
			if in.op == bc.LOAD_FAST && unbound&bit != 0 {
				in.op = bc.LOAD_FAST_CHECK
			}
			unbound &^= bit
		}
	}
	if b.fallsThrough() {
		flowTo(b.next)
	}
	flowTo(g.jumpTarget(b))
}

func (g *graph) checkUntrackedLocals(locals int) {
	boundIn := g.zeroes(locals)
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.arg < trackedLocals {
				continue
			}
			switch in.op {
			case bc.DELETE_FAST, bc.LOAD_FAST_AND_CLEAR, bc.STORE_FAST_MAYBE_NULL:
				boundIn[in.arg] = 0
			case bc.LOAD_FAST, bc.STORE_FAST:
				if in.op == bc.LOAD_FAST && boundIn[in.arg] != b.id {
					in.op = bc.LOAD_FAST_CHECK
				}
				boundIn[in.arg] = b.id
			}
		}
	}
}
