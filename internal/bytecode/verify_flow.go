package bytecode

import (
	"fmt"
	"sort"
)

// HandlerAt returns the handler that covers the instruction at offset, or nil.
func (v *Verified) HandlerAt(offset int) *Handler {
	i := sort.Search(len(v.Handlers), func(i int) bool { return v.Handlers[i].End > offset })
	if i == len(v.Handlers) || v.Handlers[i].Start > offset {
		return nil
	}
	return &v.Handlers[i]
}

// A flow follows every path through the code, each instruction once.
type flow struct {
	*Verified
	pending []int32 // instructions that have a depth but are not yet visited
	err     error
}

func (v *Verified) checkFlow() error {
	f := flow{Verified: v, pending: make([]int32, 0, 16)}
	f.reach(&v.Instrs[0], 0, 0)
	for len(f.pending) > 0 && f.err == nil {
		last := len(f.pending) - 1
		i := int(f.pending[last])
		f.pending = f.pending[:last]
		f.visit(i)
	}
	return f.err
}

func (f *flow) visit(i int) {
	in, version := &f.Instrs[i], f.code.Version
	depth := int(f.Depths[i])
	falling, jumping := 0, 0
	if version >= V311 {
		falling, jumping = depth+runEffect(version, in, false), depth+runEffect(version, in, true)
		if falling < results(version, in) {
			f.err = f.fault(in, fmt.Sprintf("needs more than the %d values on the stack", depth))
			return
		}
	}
	if h := f.HandlerAt(in.Offset); h != nil {
		if depth < h.Depth {
			f.err = f.fault(in, fmt.Sprintf("has %d values on the stack, but its handler keeps %d", depth, h.Depth))
			return
		}
		entry := h.Depth + 1
		if h.Lasti {
			entry++
		}
		f.reach(in, f.Index(h.Target), entry)
	}
	if in.Target != NoTarget {
		f.reach(in, f.Index(in.Target), jumping)
	}
	if in.Op.FallsThrough() {
		f.reach(in, i+1, falling)
	}
}

// reach notes that from leads to instruction i with depth values on the stack.
func (f *flow) reach(from *Instr, i, depth int) {
	switch {
	case i == len(f.Instrs):
		f.err = f.fault(from, "runs off the end of the code")
	case depth > f.code.StackSize:
		f.err = f.fault(from, fmt.Sprintf("overflows the stack size, %d", f.code.StackSize))
	case f.Depths[i] == Unreachable:
		f.Depths[i] = int32(depth)
		f.pending = append(f.pending, int32(i))
	case int(f.Depths[i]) != depth:
		f.err = f.fault(&f.Instrs[i], fmt.Sprintf("is reached with both %d and %d values on the stack", f.Depths[i], depth))
	}
}

// runEffect is StackEffect, corrected where the compiler counts a change at
// another instruction than the one that makes it.
func runEffect(v Version, in *Instr, jump bool) int {
	switch in.Op {
	case RETURN_GENERATOR:
		return 1 // the value that first resumes the generator
	case PRECALL:
		return 0
	case CALL:
		return -1 - in.Arg
	}
	return StackEffect(v, in.Op, in.Arg, jump)
}

// results returns how many slots an instruction of 3.11 to 3.13 has written or
// looked at and left on the stack, when it does not jump. With the effect, that
// gives how many it needs.
func results(v Version, in *Instr) int {
	switch in.Op {
	case NOP, RESUME, POP_TOP, END_FOR, POP_EXCEPT, END_ASYNC_FOR, PRINT_EXPR, IMPORT_STAR, KW_NAMES,
		SETUP_ANNOTATIONS, MAKE_CELL, COPY_FREE_VARS, RETURN_VALUE, RETURN_CONST, RAISE_VARARGS,
		STORE_FAST, STORE_FAST_STORE_FAST, STORE_NAME, STORE_GLOBAL, STORE_DEREF, STORE_ATTR, STORE_SUBSCR, STORE_SLICE,
		DELETE_FAST, DELETE_NAME, DELETE_GLOBAL, DELETE_DEREF, DELETE_ATTR, DELETE_SUBSCR:
		return 0
	case FOR_ITER, SEND, GET_ANEXT, GET_LEN, IMPORT_FROM, BEFORE_WITH, BEFORE_ASYNC_WITH, LOAD_METHOD, CLEANUP_THROW,
		PUSH_EXC_INFO, CHECK_EXC_MATCH, CHECK_EG_MATCH, MATCH_MAPPING, MATCH_SEQUENCE:
		return 2
	case MATCH_KEYS:
		return 3
	case WITH_EXCEPT_START:
		return 5
	case LOAD_ATTR, LOAD_SUPER_ATTR:
		if v >= V312 {
			return 1 + in.Arg&1
		}
	case SWAP, RERAISE, UNPACK_SEQUENCE, LIST_APPEND, LIST_EXTEND, SET_ADD, SET_UPDATE, MAP_ADD, DICT_UPDATE, DICT_MERGE:
		return in.Arg
	case COPY:
		return in.Arg + 1
	case PRECALL:
		return in.Arg + 2
	case UNPACK_EX:
		return termByteSum.of(in.Arg) + 1
	}
	if in.Target != NoTarget {
		return 0
	}
	return 1
}
