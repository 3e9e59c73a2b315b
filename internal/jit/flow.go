package jit

import "github.com/pitu/pitu/internal/ir"

// flow is what follows from a form's jumps.
type flow struct {
	heads []bool // the instructions that something jumps back to
	loops bool

	// What is in use before each instruction, of the first 32 stack registers and the
	// first 64 variables. The first is exact. The second only guides what is kept in
	// machine registers, as variables are always written back.
	stack     []uint32
	variables []uint64
}

func jumpTarget(i int, distance int32) int { return i + int(distance/ir.InstrSize) }

// successors returns the instructions that can follow the i'th, other than handlers.
func successors(form *ir.Form, i int, room *[3]int) []int {
	pc, next := &form.Instrs[i], room[:0]
	switch op := pc.Op; {
	case op == ir.Exit || op == ir.Return || op == ir.ReturnK || op == ir.Run && (ir.Routine(pc.Sub) == ir.Raise || ir.Routine(pc.Sub) == ir.Reraise):
		return nil
	case op == ir.Jump || op == ir.Loop:
		return append(next, jumpTarget(i, pc.J))
	case op == ir.ForIterPair:
		next = append(next, jumpTarget(i, pc.J), jumpTarget(i, pc.K))
	case op >= ir.JumpIfTrue && op <= ir.CompareJumpK || op == ir.ForIter || op == ir.Send:
		next = append(next, jumpTarget(i, pc.J))
	}
	return append(next, i+1)
}

// effects calls read for the registers that an instruction reads outside a window
// of the stack, and write for those that it always writes.
func effects(pc *ir.Instr, read, write func(ir.Reg)) {
	switch op := pc.Op; {
	case op == ir.Const || op == ir.Clear || op >= ir.LoadGlobal && op <= ir.CachedBuiltin || op >= ir.BuildTuple && op <= ir.BuildString || op == ir.Run:
		write(pc.A)
	case op == ir.Move2:
		write(pc.A + ir.RegSize)
		read(pc.C)
		write(pc.A)
		read(pc.B)
	case op == ir.Move || op == ir.Unary || op == ir.Truth || op == ir.LoadCell || op >= ir.LoadAttr && op <= ir.CachedMethod ||
		op >= ir.Call && op <= ir.CallAppend || op == ir.GetIter || op == ir.Format || op == ir.Yield:
		write(pc.A)
		read(pc.B)
	case op >= ir.Add && op <= ir.GetSlice && op != ir.SetItem:
		write(pc.A)
		fallthrough
	case op >= ir.JumpIfIs && op <= ir.CompareJumpK || op == ir.ListAppend:
		if read(pc.B); pc.P == nil {
			read(pc.C)
		}
		if op == ir.GetSlice {
			read(ir.Reg(pc.K))
		}
	case op == ir.SetItem:
		read(pc.C)
		fallthrough
	case op == ir.StoreCell || op >= ir.StoreAttr && op <= ir.CachedStore:
		read(pc.A)
		read(pc.B)
	case op == ir.Unpack2:
		write(pc.A)
		write(pc.C)
		read(pc.B)
	case op == ir.Unpack:
		for _, reg := range *ir.Ref[[]ir.Reg](pc) {
			write(reg)
		}
		read(pc.B)
	case op == ir.ForIterPair:
		write(pc.C)
		write(ir.Reg(pc.N))
	case op == ir.ForIter:
		write(pc.A)
	case op == ir.JumpIfTrue || op == ir.JumpIfFalse || op == ir.Return || op == ir.StoreGlobal || op == ir.CachedStoreGlobal:
		read(pc.B)
	}
}

// hasSite reports whether lowering has noted the stack at that instruction.
func hasSite(op ir.Op) bool { return op > ir.Clear && op != ir.Jump }

func newFlow(form *ir.Form) *flow {
	n := len(form.Instrs)
	fl := &flow{heads: make([]bool, n), stack: make([]uint32, n), variables: make([]uint64, n)}
	var room [3]int
	var stack uint32
	var variables uint64
	bits := func(reg ir.Reg) (uint32, uint64) {
		if reg >= form.Stack {
			return 1 << ((reg - form.Stack) / ir.RegSize), 0
		}
		return 0, 1 << (reg / ir.RegSize)
	}
	read := func(reg ir.Reg) {
		s, v := bits(reg)
		stack, variables = stack|s, variables|v
	}
	write := func(reg ir.Reg) {
		s, v := bits(reg)
		stack, variables = stack&^s, variables&^v
	}
	for changed := true; changed; {
		changed = false
		for i := n - 2; i >= 0; i-- {
			stack, variables = 0, 0
			for _, next := range successors(form, i, &room) {
				if stack, variables = stack|fl.stack[next], variables|fl.variables[next]; next <= i {
					fl.heads[next], fl.loops = true, true
				}
			}
			if effects(&form.Instrs[i], read, write); hasSite(form.Instrs[i].Op) {
				stack = form.Sites[i].Live
			}
			changed = changed || stack != fl.stack[i] || variables != fl.variables[i]
			fl.stack[i], fl.variables[i] = stack, variables
		}
	}
	return fl
}
