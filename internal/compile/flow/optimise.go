package flow

import bc "github.com/pitu/pitu/internal/bytecode"

func (g *graph) optimise313() {
	for g.inlineJumpTargets() {
	}
	g.dropUnreachable()
	g.resolveLines()
	for b := g.entry; b != nil; b = b.next {
		loaded := noConst
		for i := range b.instrs {
			loaded = g.useConst(b, i, loaded)
		}
	}
	for b := g.entry; b != nil; b = b.next {
		for i := 0; i < len(b.instrs); i++ {
			g.rewrite(b, i)
			g.rewrite313(b, i)
		}
		for i := 0; i < len(b.instrs); i++ {
			if b.instrs[i].op == bc.SWAP {
				i = b.simplifySwaps(i)
			}
		}
	}
	g.dropUnusedPushes()
	g.dropUnreachable()
	g.dropNopsAndJumps()
}

func (g *graph) optimise312() {
	g.inlineJumpTargets()
	for b := g.entry; b != nil; b = b.next {
		loaded := noConst
		for i := 0; i < len(b.instrs); i++ {
			loaded = g.useConst(b, i, loaded)
			g.rewrite(b, i)
			switch in := &b.instrs[i]; {
			case in.op == bc.SWAP:
				i = b.simplifySwaps(i)
			case in.op == bc.PUSH_NULL && b.opAt(i+1) == bc.LOAD_GLOBAL:
				in.erase()
				b.instrs[i+1].arg |= 1
			}
		}
	}
	g.dropUnusedPushes()
	g.inlineJumpTargets()
	g.dropUnreachable()
	g.dropNops()
	g.unlinkEmptyBlocks()
	g.dropJumpsToNext()
}

// maxInlinedExit is the size of the longest exit that replaces a jump to it.
const maxInlinedExit = 4

// inlineJumpTargets replaces jumps with copies of their targets, where those are
// short exits or, from 3.13, have no line number of their own.
func (g *graph) inlineJumpTargets() (changed bool) {
	for b := g.entry; b != nil; b = b.next {
		jump := b.last()
		if jump == nil || !jump.alwaysJumps() {
			continue
		}
		target := g.blocks[jump.target]
		lineless := g.version >= bc.V313 && !target.fallsThrough() && target.hasNoLine()
		if target == b || !lineless && (!target.exits() || len(target.instrs) > maxInlinedExit) {
			continue
		}
		polls := jump.op == bc.JUMP
		jump.erase()
		b.instrs = append(b.instrs, target.instrs...)
		if last := b.last(); polls && last.op == bc.JUMP_NO_INTERRUPT {
			last.op = bc.JUMP
		}
		changed = true
	}
	return changed
}

const noConst int32 = -1

// useConst works out what follows instruction i, if that pushes a constant. It
// takes and returns the constant on top of the stack, which COPY 1 repeats.
func (g *graph) useConst(b *block, i int, loaded int32) int32 {
	in := &b.instrs[i]
	if in.op == bc.LOAD_CONST {
		loaded = in.arg
	} else if loaded == noConst || in.op != bc.COPY || in.arg != 1 {
		return noConst
	}
	value := g.consts.values[loaded]
	switch op := b.opAt(i + 1); op {
	case bc.POP_JUMP_IF_FALSE, bc.POP_JUMP_IF_TRUE:
		in.erase()
		if next := &b.instrs[i+1]; Truth(value) == (op == bc.POP_JUMP_IF_TRUE) {
			next.op = bc.JUMP
		} else {
			next.erase()
		}
	case bc.IS_OP:
		if value == (bc.None{}) {
			b.jumpOnNone(i)
		}
	case bc.RETURN_VALUE:
		in.erase()
		b.instrs[i+1].set(bc.RETURN_CONST, loaded)
	case bc.TO_BOOL:
		in.erase()
		b.instrs[i+1].set(bc.LOAD_CONST, int32(g.consts.Add(Truth(value))))
	}
	return loaded
}

// jumpOnNone joins the test "is None" at i with the jump that uses it.
func (b *block) jumpOnNone(i int) {
	at := i + 2
	if b.opAt(at) == bc.TO_BOOL {
		b.instrs[at].erase()
		at++
	}
	op := b.opAt(at)
	if op != bc.POP_JUMP_IF_FALSE && op != bc.POP_JUMP_IF_TRUE {
		return
	}
	b.instrs[at].op = bc.POP_JUMP_IF_NONE
	if isNot := b.instrs[i+1].arg != 0; isNot == (op == bc.POP_JUMP_IF_TRUE) {
		b.instrs[at].op = bc.POP_JUMP_IF_NOT_NONE
	}
	b.instrs[i].erase()
	b.instrs[i+1].erase()
}

// rewrite makes the improvements at instruction i that 3.12 and 3.13 share.
func (g *graph) rewrite(b *block, i int) {
	switch in := &b.instrs[i]; in.op {
	case bc.BUILD_TUPLE:
		n := in.arg
		if b.opAt(i+1) != bc.UNPACK_SEQUENCE || b.instrs[i+1].arg != n || n < 1 || n > 3 {
			g.foldTuple(b, i)
			return
		}
		in.erase()
		if n == 1 {
			b.instrs[i+1].erase()
		} else {
			b.instrs[i+1].op = bc.SWAP
		}
	case bc.SWAP:
		if in.arg == 1 {
			in.erase()
		}
	case bc.JUMP, bc.JUMP_NO_INTERRUPT, bc.POP_JUMP_IF_FALSE, bc.POP_JUMP_IF_TRUE, bc.POP_JUMP_IF_NONE, bc.POP_JUMP_IF_NOT_NONE:
		if g.version >= bc.V313 {
			g.threadJump313(b, in)
		} else {
			g.threadJump312(in)
		}
	}
}

// threadJump313 sends a jump to a jump straight on. The first one leaves a NOP
// behind, so that both lines are still traced.
func (g *graph) threadJump313(b *block, in *instr) {
	target := g.blocks[in.target]
	op := target.opAt(0)
	if op != bc.JUMP && (op != bc.JUMP_NO_INTERRUPT || !in.alwaysJumps()) || target.instrs[0].target == in.target {
		return
	}
	direct := instr{op: in.op, target: target.instrs[0].target, pos: target.instrs[0].pos}
	if op == bc.JUMP && in.alwaysJumps() {
		direct.op = bc.JUMP
	}
	in.erase()
	b.instrs = append(b.instrs, direct)
}

// threadJump312 sends a jump to a jump straight on, if no line is lost by that.
func (g *graph) threadJump312(in *instr) {
	// The bound ends a cycle of jumps.
	for range g.blocks {
		second := &g.blocks[in.target].instrs[0]
		if in.op == bc.JUMP_NO_INTERRUPT || second.op != bc.JUMP || second.target == in.target ||
			second.pos.Line != in.pos.Line && second.pos.Line >= 0 {
			return
		}
		in.target = second.target
	}
}

// foldTuple makes a constant of the BUILD_TUPLE at i, if its items all are.
func (g *graph) foldTuple(b *block, i int) {
	n := int(b.instrs[i].arg)
	if n > i {
		return
	}
	loads := b.instrs[i-n : i]
	for j := range loads {
		if loads[j].op != bc.LOAD_CONST {
			return
		}
	}
	tuple := make(bc.Tuple, n)
	for j := range loads {
		tuple[j] = g.consts.values[loads[j].arg]
		loads[j].erase()
	}
	b.instrs[i].set(bc.LOAD_CONST, int32(g.consts.Add(tuple)))
}

// compareToBool makes COMPARE_OP convert its result.
const compareToBool = 16

// rewrite313 improves the pair of instructions at i in the ways new to 3.13.
func (g *graph) rewrite313(b *block, i int) {
	if i+1 >= len(b.instrs) {
		return
	}
	switch in, next := &b.instrs[i], &b.instrs[i+1]; next.op {
	case bc.TO_BOOL:
		switch in.op {
		case bc.COMPARE_OP:
			next.set(in.op, in.arg|compareToBool)
			in.erase()
		case bc.IS_OP, bc.CONTAINS_OP, bc.UNARY_NOT, bc.TO_BOOL:
			next.set(in.op, in.arg)
			in.erase()
		}
	case bc.STORE_FAST:
		if in.op == bc.STORE_FAST && in.arg == next.arg && in.pos.Line == next.pos.Line {
			in.set(bc.POP_TOP, 0)
		}
	case bc.PUSH_NULL:
		if in.op == bc.LOAD_GLOBAL && in.arg&1 == 0 {
			in.arg |= 1
			next.erase()
		}
	case bc.UNARY_NOT:
		if in.op == bc.UNARY_NOT {
			in.erase()
			next.erase()
		}
	}
}

// dropUnusedPushes removes a constant or a copy that is popped at once.
func (g *graph) dropUnusedPushes() {
	for again := true; again; {
		again = false
		var prev *instr
		for b := g.entry; b != nil; b = b.next {
			g.dropBlockNops(b)
			if b.labelled {
				prev = nil
			}
			for i := range b.instrs {
				in := &b.instrs[i]
				if in.op == bc.POP_TOP && prev != nil && (prev.op == bc.LOAD_CONST || prev.op == bc.COPY && prev.arg == 1) {
					prev.erase()
					in.erase()
					again = true
				}
				prev = in
			}
		}
	}
}

// dropJumpsToNext makes a NOP of each jump to the instruction after it.
func (g *graph) dropJumpsToNext() (changed bool) {
	for b := g.entry; b != nil; b = b.next {
		if last := b.last(); last != nil && last.alwaysJumps() && firstNonEmpty(g.blocks[last.target]) == firstNonEmpty(b.next) {
			last.erase()
			changed = true
		}
	}
	return changed
}

func (g *graph) dropNopsAndJumps() {
	for {
		nops, jumps := g.dropNops(), g.dropJumpsToNext()
		if !nops && !jumps {
			return
		}
	}
}

// pairLocals joins neighbouring loads and stores of locals into one instruction.
func (g *graph) pairLocals() {
	for b := g.entry; b != nil; b = b.next {
		for i := 0; i+1 < len(b.instrs); i++ {
			first, second := &b.instrs[i], &b.instrs[i+1]
			var pair bc.Op
			switch {
			case first.op == bc.LOAD_FAST && second.op == bc.LOAD_FAST:
				pair = bc.LOAD_FAST_LOAD_FAST
			case first.op == bc.STORE_FAST && second.op == bc.LOAD_FAST:
				pair = bc.STORE_FAST_LOAD_FAST
			case first.op == bc.STORE_FAST && second.op == bc.STORE_FAST:
				pair = bc.STORE_FAST_STORE_FAST
			default:
				continue
			}
			if x, y := first.pos.Line, second.pos.Line; (x < 0 || y < 0 || x == y) && first.arg < 16 && second.arg < 16 {
				first.set(pair, first.arg<<4|second.arg)
				second.erase()
			}
		}
	}
	g.dropNops()
}
