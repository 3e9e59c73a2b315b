// Package flow turns the instructions that the code generator emits into a code
// object's bytes and tables.
//
// For 3.12 and 3.13 it cuts them into basic blocks, optimises that graph and
// assembles it. The order of the passes and their blind spots are CPython's,
// because the result must equal its code objects byte for byte.
package flow

import (
	bc "github.com/pitu/pitu/internal/bytecode"
)

// Label names a place in the instructions. The zero Label names none.
type Label int32

// instr is one instruction. It holds no pointer, so the collector skips it.
type instr struct {
	op  bc.Op
	arg int32
	// target is a Label in a Builder, and a block's id in a graph. handler is
	// the id of the block that catches this instruction's exceptions. 0 is none.
	target, handler int32
	pos             bc.Position
}

func (in *instr) set(op bc.Op, arg int32) { in.op, in.arg, in.target = op, arg, 0 }
func (in *instr) erase()                  { in.set(bc.NOP, 0) }

// opensHandler reports whether the instruction begins a protected range.
func (in *instr) opensHandler() bool {
	return in.op == bc.SETUP_FINALLY || in.op == bc.SETUP_CLEANUP || in.op == bc.SETUP_WITH
}

func (in *instr) jumps() bool { return in.target != 0 && !in.opensHandler() }

func (in *instr) alwaysJumps() bool { return in.op == bc.JUMP || in.op == bc.JUMP_NO_INTERRUPT }

func (in *instr) exits() bool {
	return in.op == bc.RETURN_VALUE || in.op == bc.RETURN_CONST || in.op == bc.RAISE_VARARGS || in.op == bc.RERAISE
}

// Builder collects the instructions and constants of one code object. Reset
// keeps its memory, so that one Builder serves many.
type Builder struct {
	Consts Pool

	version bc.Version
	instrs  []instr
	labels  []int32 // the index of the instruction that each Label stands before
	graph   graph
}

// Reset empties b, ready for code of version v.
func (b *Builder) Reset(v bc.Version) {
	b.version = v
	b.instrs = b.instrs[:0]
	b.labels = append(b.labels[:0], -1)
	b.Consts.reset()
}

func (b *Builder) add(in instr) {
	// append would grow by quarters, and so allocate five times the length of a long function.
	if len(b.instrs) == cap(b.instrs) {
		b.instrs = append(make([]instr, 0, 4*len(b.instrs)+16), b.instrs...)
	}
	b.instrs = append(b.instrs, in)
}

// Emit appends an instruction.
func (b *Builder) Emit(op bc.Op, arg int, pos bc.Position) {
	b.add(instr{op: op, arg: int32(arg), pos: pos})
}

// Jump appends an instruction that jumps, or that sets up a handler.
func (b *Builder) Jump(op bc.Op, to Label, pos bc.Position) {
	b.add(instr{op: op, target: int32(to), pos: pos})
}

// NewLabel returns a label that is not yet bound.
func (b *Builder) NewLabel() Label {
	b.labels = append(b.labels, -1)
	return Label(len(b.labels) - 1)
}

// Bind puts l before the next instruction.
func (b *Builder) Bind(l Label) { b.labels[l] = int32(len(b.instrs)) }

// JumpFirst is like Jump, but puts the instruction before all others.
func (b *Builder) JumpFirst(op bc.Op, to Label, pos bc.Position) {
	b.instrs = append(b.instrs, instr{})
	copy(b.instrs[1:], b.instrs)
	b.instrs[0] = instr{op: op, target: int32(to), pos: pos}
	for l, at := range b.labels {
		if at >= 0 {
			b.labels[l]++
		}
	}
}

// Frame describes the variables of the code being assembled.
type Frame struct {
	Params, Locals int
	// Slots maps the argument of a cell instruction, which counts cells and then
	// free variables, to its place in the frame.
	Slots []int32
	Cells int
}

// Assemble fills in the instructions, constants, stack size and tables of code,
// whose flags and first line must be set already.
func (b *Builder) Assemble(code *bc.Code, frame Frame) {
	g := &b.graph
	g.build(b)
	g.assignHandlers()
	if g.version >= bc.V313 {
		g.optimise313()
	} else {
		g.optimise312()
	}
	code.Consts = g.usedConsts()
	g.checkUnboundLocals(frame)
	if g.version >= bc.V313 {
		g.pairLocals()
	}
	g.moveColdBlocksLast()
	g.resolveLines()
	if g.version < bc.V313 {
		g.lineBareReturns(int32(code.FirstLine))
	}
	if code.StackSize = g.stackSize(); g.version >= bc.V313 || suspends(code) {
		code.StackSize = max(code.StackSize, 1)
	}
	g.addPrologue(code, frame)
	g.dropPseudoOps(frame)
	g.turnConditionalJumpsForward()
	g.encode(code)
}
