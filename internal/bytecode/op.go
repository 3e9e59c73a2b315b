package bytecode

import "math/bits"

//go:generate go run ../../tools/genopcodes

// Op is an operation, by CPython's name for it. It is the same in every
// version; Version.Op and Version.Info translate from and to opcode numbers.
type Op uint16

// String returns the name that dis prints.
func (op Op) String() string { return opNames[op] }

// ArgKind says what an instruction's argument stands for.
type ArgKind uint8

// The kinds of argument.
const (
	ArgNone      ArgKind = iota // the argument is ignored
	ArgNumber                   // a count, flags, or one of Version.Choices
	ArgConst                    // an index into Consts
	ArgName                     // an index into Names: see Version.NameIndex
	ArgLocal                    // an index into Locals
	ArgLocalPair                // two indexes into Locals, four bits each, high first
	ArgFree                     // a cell or free variable: see Code.CellBase
	ArgCompare                  // a comparison: see Version.CompareIndex
	ArgJump                     // see JumpKind
)

// JumpKind says how a jump's argument gives its target.
type JumpKind uint8

// The kinds of jump. A distance counts bytes before 3.10, and two-byte code
// units from then on.
const (
	NoJump       JumpKind = iota
	JumpAbsolute          // from the start of the code
	JumpForward           // from the end of the instruction and its caches
	JumpBackward          // likewise, but backward
)

// Info describes an operation in one version.
type Info struct {
	Number  uint16 // the opcode; above 255 for the compiler's pseudo-operations
	Defined bool   // whether the version has the operation at all
	Arg     ArgKind
	Jump    JumpKind
	Caches  uint8 // the code units of inline cache that follow the instruction
	effect  effect
}

// An effect is a change in stack depth: falling or jumping, plus scale times
// a term of the argument.
type effect struct {
	falling, jumping, scale int8
	term                    term
}

type term uint8

const (
	termArg term = iota
	termBit0
	termBit2
	termLowBits
	termByteSum
	termIsThree
)

func (t term) of(arg int) int {
	switch t {
	case termArg:
		return arg
	case termBit0:
		return arg & 1
	case termBit2:
		return arg >> 2 & 1
	case termLowBits:
		return bits.OnesCount(uint(arg & 15))
	case termByteSum:
		return arg&255 + arg>>8
	case termIsThree:
		if arg == 3 {
			return 1
		}
	}
	return 0
}

// StackEffect returns the change in stack depth that a version's compiler
// counts for an instruction, when it jumps or when it does not. It is 0 for
// all of 2.7, which does not publish its effects.
func StackEffect(v Version, op Op, arg int, jump bool) int {
	return v.Info(op).effect.at(arg, jump)
}

func (e effect) at(arg int, jump bool) int {
	n := int(e.falling)
	if jump {
		n = int(e.jumping)
	}
	if e.scale != 0 {
		n += int(e.scale) * e.term.of(arg)
	}
	return n
}

// FallsThrough reports whether the next instruction can run straight after op.
func (op Op) FallsThrough() bool {
	switch op {
	case RETURN_VALUE, RETURN_CONST, RAISE_VARARGS, RERAISE, BREAK_LOOP, CONTINUE_LOOP,
		JUMP, JUMP_NO_INTERRUPT, JUMP_ABSOLUTE, JUMP_FORWARD, JUMP_BACKWARD, JUMP_BACKWARD_NO_INTERRUPT:
		return false
	}
	return true
}
