package flow

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
)

// Assemble37 fills in the instructions, constants, stack size and line table of
// 3.7 code. There an instruction has a line only if it starts a table entry, and
// there is no flow graph: a peephole pass runs over the finished bytes.
func (b *Builder) Assemble37(code *bc.Code) {
	if code.FirstLine == 0 {
		if code.FirstLine = int(b.instrs[0].pos.Line); code.FirstLine == 0 || slices.Contains(b.labels, 0) {
			code.FirstLine = 1
		}
	}
	code.StackSize = b.stackSize37()
	offsets := b.layOut37()
	out := make([]byte, 0, offsets[len(b.instrs)])
	var starts []lineStart
	line, lineOffset := int32(code.FirstLine), 0
	for i := range b.instrs {
		in := &b.instrs[i]
		if in.pos.Line > 0 && (in.pos.Line != line || len(out) != lineOffset) {
			starts = appendLineStart(starts, len(out)-lineOffset, int(in.pos.Line-line))
			line, lineOffset = in.pos.Line, len(out)
		}
		out = appendInstr(out, bc.V37, in.op, in.arg, prefixes(in.arg))
	}
	p := peephole{code: out, consts: append([]bc.Const(nil), b.Consts.values...)}
	p.run(starts)
	code.Code, code.Consts = p.code, p.consts
	for _, s := range starts {
		code.LineTable = append(code.LineTable, s.bytes, byte(s.lines))
	}
}

// lineStart is an entry of co_lnotab. The peephole pass edits those in place, so
// they are kept as they will be stored.
type lineStart struct {
	bytes uint8
	lines int8
}

func appendLineStart(starts []lineStart, bytes, lines int) []lineStart {
	if bytes > 255 {
		for ; bytes >= 255; bytes -= 255 {
			starts = append(starts, lineStart{255, 0})
		}
	}
	if step := min(max(lines, -128), 127); step != lines {
		for range lines / step {
			starts = append(starts, lineStart{uint8(bytes), int8(step)})
			bytes = 0
		}
		lines %= step
	}
	return append(starts, lineStart{uint8(bytes), int8(lines)})
}

// layOut37 sets the argument of each jump, and returns each instruction's offset.
func (b *Builder) layOut37() []int32 {
	offsets := make([]int32, len(b.instrs)+1)
	for grew := true; grew; {
		grew = false
		for i := range b.instrs {
			offsets[i+1] = offsets[i] + 2 + 2*prefixes(b.instrs[i].arg)
		}
		for i := range b.instrs {
			if in := &b.instrs[i]; in.target != 0 {
				arg := offsets[b.labels[in.target]]
				if bc.V37.Info(in.op).Jump == bc.JumpForward {
					arg -= offsets[i+1]
				}
				grew = grew || prefixes(arg) != prefixes(in.arg)
				in.arg = arg
			}
		}
	}
	return offsets
}

func (b *Builder) stackSize37() int {
	depthAt := b.graph.zeroes(len(b.instrs) + 1) // the depth plus one
	var work []int32
	deepest := 0
	reach := func(at int32, depth int) bool {
		deepest = max(deepest, depth)
		if int(depthAt[at]) > depth {
			return false
		}
		depthAt[at] = int32(depth) + 1
		return true
	}
	reach(0, 0)
	for work = append(work, 0); len(work) > 0; {
		at := work[len(work)-1]
		work = work[:len(work)-1]
		for depth := int(depthAt[at]) - 1; int(at) < len(b.instrs); {
			in := &b.instrs[at]
			if in.target != 0 {
				there := depth + bc.StackEffect(bc.V37, in.op, int(in.arg), true)
				// CONTINUE_LOOP unwinds to its loop's depth, which is known already.
				if to := b.labels[in.target]; in.op != bc.CONTINUE_LOOP && reach(to, there) {
					work = append(work, to)
				}
			}
			depth += bc.StackEffect(bc.V37, in.op, int(in.arg), false)
			if at++; !in.op.FallsThrough() || !reach(at, depth) {
				break
			}
		}
	}
	return deepest
}

// HasReturned reports whether a RETURN_VALUE was emitted since the last label.
func (b *Builder) HasReturned() bool {
	since := max(slices.Max(b.labels), 0)
	return slices.ContainsFunc(b.instrs[since:], func(in instr) bool { return in.op == bc.RETURN_VALUE })
}
