package flow

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
)

// stackSize finds the depth of the value stack at each block, and returns the greatest.
func (g *graph) stackSize() int {
	deepest := 0
	reach := func(b *block, depth int) {
		deepest = max(deepest, depth)
		if g.visit(b) {
			b.depth = int32(depth)
		}
	}
	g.startWalk()
	reach(g.entry, 0)
	for b := g.take(); b != nil; b = g.take() {
		depth := int(b.depth)
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.target != 0 {
				reach(g.blocks[in.target], depth+bc.StackEffect(g.version, in.op, int(in.arg), true))
			}
			depth += bc.StackEffect(g.version, in.op, int(in.arg), false)
			deepest = max(deepest, depth)
		}
		if b.fallsThrough() {
			reach(b.next, depth)
		}
	}
	return deepest
}

func suspends(code *bc.Code) bool {
	return code.Flags&(bc.Generator|bc.Coroutine|bc.AsyncGenerator) != 0
}

// addPrologue puts first what sets up the frame: its cells and its generator.
func (g *graph) addPrologue(code *bc.Code, frame Frame) {
	var prologue []instr
	if free := len(frame.Slots) - frame.Cells; free > 0 {
		prologue = append(prologue, instr{op: bc.COPY_FREE_VARS, arg: int32(free), pos: bc.NoPosition})
	}
	cells := len(prologue)
	for cell := range frame.Cells {
		prologue = append(prologue, instr{op: bc.MAKE_CELL, arg: int32(cell), pos: bc.NoPosition})
	}
	slices.SortFunc(prologue[cells:], func(a, b instr) int { return int(frame.Slots[a.arg] - frame.Slots[b.arg]) })
	if suspends(code) {
		pos := bc.Position{Line: int32(code.FirstLine), EndLine: int32(code.FirstLine), Col: -1, EndCol: -1}
		prologue = append(prologue, instr{op: bc.RETURN_GENERATOR, pos: pos}, instr{op: bc.POP_TOP, pos: pos})
		if g.version < bc.V313 {
			prologue[len(prologue)-1].pos = bc.NoPosition
		}
	}
	if len(prologue) > 0 {
		g.entry.instrs = append(prologue, g.entry.instrs...)
	}
}

// dropPseudoOps leaves only real instructions, apart from jumps, and gives cells
// their places in the frame.
func (g *graph) dropPseudoOps(frame Frame) {
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			switch in := &b.instrs[i]; in.op {
			case bc.SETUP_FINALLY, bc.SETUP_CLEANUP, bc.SETUP_WITH, bc.POP_BLOCK:
				in.erase()
			case bc.STORE_FAST_MAYBE_NULL:
				in.op = bc.STORE_FAST
			case bc.MAKE_CELL, bc.LOAD_CLOSURE, bc.LOAD_DEREF, bc.STORE_DEREF, bc.DELETE_DEREF, bc.LOAD_FROM_DICT_OR_DEREF:
				in.arg = frame.Slots[in.arg]
				if in.op == bc.LOAD_CLOSURE && g.version >= bc.V313 {
					in.op = bc.LOAD_FAST
				}
			}
		}
	}
	if g.version >= bc.V313 {
		g.dropNopsAndJumps()
	} else {
		g.dropNops()
	}
}

// turnConditionalJumpsForward gives each jump its direction. Conditional jumps
// only go forward, so one that goes back becomes its opposite over a plain jump.
func (g *graph) turnConditionalJumpsForward() {
	g.startWalk()
	for b := g.entry; b != nil; b = b.next {
		b.seen = true
		target := g.jumpTarget(b)
		if target == nil {
			continue
		}
		jump := b.last()
		if !target.seen {
			if jump.alwaysJumps() {
				jump.op = bc.JUMP_FORWARD
			}
			continue
		}
		switch jump.op {
		case bc.JUMP:
			jump.op = bc.JUMP_BACKWARD
			continue
		case bc.JUMP_NO_INTERRUPT:
			jump.op = bc.JUMP_BACKWARD_NO_INTERRUPT
			continue
		case bc.POP_JUMP_IF_FALSE:
			jump.op = bc.POP_JUMP_IF_TRUE
		case bc.POP_JUMP_IF_TRUE:
			jump.op = bc.POP_JUMP_IF_FALSE
		case bc.POP_JUMP_IF_NONE:
			jump.op = bc.POP_JUMP_IF_NOT_NONE
		case bc.POP_JUMP_IF_NOT_NONE:
			jump.op = bc.POP_JUMP_IF_NONE
		}
		jump.target = b.next.id
		g.insertAfter(b, instr{op: bc.JUMP, target: target.id, pos: jump.pos})
	}
}

// prefixes returns how many EXTENDED_ARGs an argument needs.
func prefixes(arg int32) int32 {
	switch {
	case arg < 1<<8:
		return 0
	case arg < 1<<16:
		return 1
	case arg < 1<<24:
		return 2
	}
	return 3
}

// layOut gives blocks their offsets and jumps their distances. A jump that
// outgrows its argument moves what follows, so this repeats until none does.
func (g *graph) layOut() (units int32) {
	// A jump of about 256 units can be consistent with and without a prefix. Which
	// it gets depends on the first guess, which in 3.13 is its target's index.
	if g.version >= bc.V313 {
		index := int32(0)
		for b := g.entry; b != nil; b = b.next {
			b.offset, index = index, index+int32(len(b.instrs))
		}
		for b := g.entry; b != nil; b = b.next {
			if target := g.jumpTarget(b); target != nil {
				b.last().arg = target.offset
			}
		}
	}
	for b := g.entry; b != nil; b = b.next {
		b.offset = units
		for i := range b.instrs {
			in := &b.instrs[i]
			units += 1 + prefixes(in.arg) + int32(g.version.Info(in.op).Caches)
		}
	}
	for {
		for b := g.entry; b != nil; b = b.next {
			b.growth = 0
			if target := g.jumpTarget(b); target != nil {
				end := units
				if b.next != nil {
					end = b.next.offset
				}
				jump, distance := b.last(), max(target.offset-end, end-target.offset)
				b.growth, jump.arg = prefixes(distance)-prefixes(jump.arg), distance
			}
		}
		growth, settled := int32(0), true
		for b := g.entry; b != nil; b = b.next {
			b.offset += growth
			growth, settled = growth+b.growth, settled && b.growth == 0
		}
		if settled {
			return units
		}
		units += growth
	}
}

// appendInstr encodes an instruction with the given number of EXTENDED_ARGs.
func appendInstr(out []byte, v bc.Version, op bc.Op, arg, extended int32) []byte {
	for ; extended > 0; extended-- {
		out = append(out, byte(v.Info(bc.EXTENDED_ARG).Number), byte(arg>>(8*extended)))
	}
	info := v.Info(op)
	out = append(out, byte(info.Number), byte(arg))
	return out[:len(out)+2*int(info.Caches)] // out was made zeroed, at its full size
}

// encode writes the instructions, the position table and the exception table.
func (g *graph) encode(code *bc.Code) {
	out := make([]byte, 0, 2*g.layOut())
	lines := bc.NewLineEncoder(g.version, code.FirstLine)
	lines.Table = g.bytes[:0]
	pos, posStart := bc.NoPosition, 0
	endPosition := func() {
		if len(out) > posStart {
			lines.Add(len(out)-posStart, pos)
		}
		posStart = len(out)
	}
	handler, handlerStart := int32(0), 0
	endHandler := func() {
		if handler != 0 {
			h := g.blocks[handler]
			entry := bc.Handler{Start: handlerStart, End: len(out), Target: 2 * int(h.offset), Depth: int(h.depth) - 1, Lasti: h.isLasti}
			if h.isLasti {
				entry.Depth--
			}
			code.ExceptionTable = bc.AppendHandler(code.ExceptionTable, entry)
		}
		handlerStart = len(out)
	}
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.pos != pos {
				endPosition()
				pos = in.pos
			}
			if in.handler != handler {
				endHandler()
				handler = in.handler
			}
			out = appendInstr(out, g.version, in.op, in.arg, prefixes(in.arg))
		}
	}
	endPosition()
	endHandler()
	g.bytes = lines.Table
	code.Code, code.LineTable = out, slices.Clone(lines.Table)
}
