package flow

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
)

// block is a basic block: only its last instruction may jump.
type block struct {
	instrs []instr
	next   *block // in the order of the final code
	id     int32

	preds   int32
	depth   int32  // of the value stack on entry
	offset  int32  // in code units
	growth  int32  // of its jump, in the last round of layOut
	unbound uint64 // which of the first 64 locals may be unbound on entry

	// A handler's enclosing handler, and how many enclose its range, itself included.
	outer, nesting int32
	active         int32 // the handler in force on entry

	labelled, seen     bool
	isHandler, isLasti bool
	warm, cold         bool
}

func (b *block) last() *instr {
	if len(b.instrs) == 0 {
		return nil
	}
	return &b.instrs[len(b.instrs)-1]
}

func (b *block) exits() bool { return len(b.instrs) > 0 && b.last().exits() }

func (b *block) fallsThrough() bool {
	last := b.last()
	return last == nil || !last.exits() && !last.alwaysJumps()
}

// opAt returns the operation of instruction i, or Invalid past the end.
func (b *block) opAt(i int) bc.Op {
	if i < len(b.instrs) {
		return b.instrs[i].op
	}
	return bc.Invalid
}

func (b *block) hasNoLine() bool {
	for i := range b.instrs {
		if b.instrs[i].pos.Line >= 0 {
			return false
		}
	}
	return true
}

func firstNonEmpty(b *block) *block {
	for b != nil && len(b.instrs) == 0 {
		b = b.next
	}
	return b
}

type graph struct {
	version bc.Version
	consts  *Pool
	entry   *block
	blocks  []*block // by id, from 1; those past its length wait to be used again

	work    []*block
	scratch []int32
	bytes   []byte
}

func (g *graph) newBlock() *block {
	id := len(g.blocks)
	if id == cap(g.blocks) {
		// The passes walk the blocks in order, and do that faster if they lie together.
		more := make([]block, max(id/2, 8))
		g.blocks = append(make([]*block, 0, id+len(more)), g.blocks...)
		for i := range more {
			g.blocks = append(g.blocks, &more[i])
		}
	}
	g.blocks = g.blocks[:id+1]
	*g.blocks[id] = block{id: int32(id)}
	return g.blocks[id]
}

// insertAfter adds a block with the given instructions behind b.
func (g *graph) insertAfter(b *block, instrs ...instr) *block {
	added := g.newBlock()
	added.instrs, added.next, b.next = instrs, b.next, added
	return added
}

// zeroes returns n zeroes that are good until the next call.
func (g *graph) zeroes(n int) []int32 {
	g.scratch = slices.Grow(g.scratch[:0], n)[:n]
	clear(g.scratch)
	return g.scratch
}

// jumpTarget returns where b's last instruction jumps to, or nil.
func (g *graph) jumpTarget(b *block) *block {
	if last := b.last(); last != nil && last.jumps() {
		return g.blocks[last.target]
	}
	return nil
}

// startWalk forgets which blocks were seen.
func (g *graph) startWalk() {
	for b := g.entry; b != nil; b = b.next {
		b.seen = false
	}
}

// visit queues b unless it was seen.
func (g *graph) visit(b *block) bool {
	if b == nil || b.seen {
		return false
	}
	b.seen = true
	g.work = append(g.work, b)
	return true
}

// take returns the block queued last, or nil.
func (g *graph) take() *block {
	if len(g.work) == 0 {
		return nil
	}
	b := g.work[len(g.work)-1]
	g.work = g.work[:len(g.work)-1]
	return b
}

// build cuts the builder's instructions into blocks, which share its memory.
func (g *graph) build(src *Builder) {
	g.version, g.consts = src.version, &src.Consts
	g.blocks = g.blocks[:0]
	g.newBlock() // no block has the id 0
	instrs := src.instrs
	blockAt := g.zeroes(len(instrs) + 1)
	if g.version >= bc.V313 {
		for i := range instrs {
			if l := instrs[i].target; l != 0 {
				blockAt[src.labels[l]] = 1
			}
		}
	} else { // even a label that nothing jumps to starts a block
		for _, at := range src.labels {
			if at >= 0 {
				blockAt[at] = 1
			}
		}
	}
	g.entry = g.newBlock()
	b, start := g.entry, 0
	for i := range instrs {
		if i > 0 && (blockAt[i] != 0 || instrs[i-1].jumps() || instrs[i-1].exits()) {
			b.instrs = instrs[start:i:i]
			b, start = g.insertAfter(b), i
		}
		if blockAt[i] != 0 {
			b.labelled, blockAt[i] = true, b.id
		}
	}
	b.instrs = slices.Clip(instrs[start:])
	for i := range instrs {
		if in := &instrs[i]; in.target != 0 {
			in.target = blockAt[src.labels[in.target]]
			if in.opensHandler() {
				g.blocks[in.target].isHandler = true
			}
		}
	}
}

// resumeInOutermostTry marks a RESUME that only the generator's own handler covers.
const resumeInOutermostTry = 4

// assignHandlers gives each instruction the handler that covers it.
func (g *graph) assignHandlers() {
	nesting := func(handler int32) int32 {
		if handler == 0 {
			return 0
		}
		return g.blocks[handler].nesting
	}
	reach := func(b *block, handler int32) {
		if g.visit(b) {
			b.active = handler
		}
	}
	reach(g.entry, 0)
	for b := g.take(); b != nil; b = g.take() {
		handler, yieldNesting := b.active, int32(0)
		for i := range b.instrs {
			in := &b.instrs[i]
			switch {
			case in.opensHandler():
				h := g.blocks[in.target]
				reach(h, handler)
				h.outer, h.nesting, h.isLasti = handler, nesting(handler)+1, in.op != bc.SETUP_FINALLY
				handler = h.id
				continue
			case in.op == bc.POP_BLOCK:
				handler = g.blocks[handler].outer
				if g.version >= bc.V313 {
					in.erase()
				}
				continue
			case in.target != 0:
				reach(g.blocks[in.target], handler)
			case in.op == bc.YIELD_VALUE:
				if yieldNesting = nesting(handler); g.version < bc.V313 {
					in.arg = yieldNesting
				}
			case in.op == bc.RESUME && yieldNesting == 1 && g.version >= bc.V313:
				in.arg |= resumeInOutermostTry
			}
			in.handler = handler
		}
		if b.fallsThrough() {
			reach(b.next, handler)
		}
	}
}

// dropUnreachable counts each block's predecessors, and empties those with none.
func (g *graph) dropUnreachable() {
	for b := g.entry; b != nil; b = b.next {
		b.preds, b.seen = 0, false
	}
	reach := func(b *block) {
		b.preds++
		g.visit(b)
	}
	reach(g.entry)
	for b := g.take(); b != nil; b = g.take() {
		if b.next != nil && b.fallsThrough() {
			reach(b.next)
		}
		for i := range b.instrs {
			if to := b.instrs[i].target; to != 0 {
				reach(g.blocks[to])
			}
		}
	}
	for b := g.entry; b != nil; b = b.next {
		if b.preds == 0 {
			b.instrs, b.isHandler = nil, false
		}
	}
}

// unlinkEmptyBlocks takes empty blocks out of the order and out of jumps.
func (g *graph) unlinkEmptyBlocks() {
	g.entry = firstNonEmpty(g.entry)
	for b := g.entry; b != nil; b = b.next {
		b.next = firstNonEmpty(b.next)
		for i := range b.instrs {
			if in := &b.instrs[i]; in.target != 0 {
				in.target = firstNonEmpty(g.blocks[in.target]).id
			}
		}
	}
}

// moveColdBlocksLast moves what only an exception can reach behind the rest.
func (g *graph) moveColdBlocksLast() {
	if g.entry.next == nil {
		return
	}
	spread := func(mark func(*block)) {
		for b := g.take(); b != nil; b = g.take() {
			mark(b)
			if b.fallsThrough() {
				g.visit(b.next)
			}
			g.visit(g.jumpTarget(b))
		}
	}
	g.startWalk()
	g.visit(g.entry)
	spread(func(b *block) { b.warm = true })
	for b := g.entry; b != nil; b = b.next {
		if b.isHandler {
			g.visit(b)
		}
	}
	spread(func(b *block) { b.cold = true })

	back := bc.JUMP_NO_INTERRUPT
	if g.version < bc.V313 {
		back = bc.JUMP
	}
	var coldHead block
	warmTail, coldTail := g.entry, &coldHead
	for b := g.entry.next; b != nil; b = b.next {
		if !b.cold {
			warmTail.next, warmTail = b, b
			continue
		}
		if b.fallsThrough() && b.next != nil && b.next.warm {
			jump := g.insertAfter(b, instr{op: back, target: b.next.id, pos: bc.NoPosition})
			jump.cold = true
			if g.version >= bc.V313 {
				jump.preds = 1
			}
		}
		coldTail.next, coldTail = b, b
	}
	if coldHead.next == nil {
		return
	}
	warmTail.next, coldTail.next = coldHead.next, nil
	if g.version >= bc.V313 {
		g.dropNopsAndJumps()
	} else {
		g.dropJumpsToNext()
	}
}
