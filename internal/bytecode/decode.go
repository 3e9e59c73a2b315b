package bytecode

import (
	"math"
	"slices"
)

// Instr is a decoded instruction. Offsets count bytes.
type Instr struct {
	Op     Op
	Offset int // of the instruction proper
	Start  int // of its first EXTENDED_ARG, or else Offset
	Next   int // past its caches; past the end of the code if that is cut short
	Arg    int // with its EXTENDED_ARGs folded in; 0 if the operation takes none
	Target int // where it jumps to, or NoTarget
}

// NoTarget is the Target of an instruction that is not a jump.
const NoTarget = -1

// Decode returns the instructions of c, leaving out EXTENDED_ARG and caches.
// It accepts any bytes: an unknown opcode becomes Invalid, and a target may be
// anywhere. Verify is what checks them.
func Decode(c *Code) []Instr { return decode(nil, c, false) }

// DecodeAll is like Decode, but keeps each EXTENDED_ARG as an instruction whose
// Arg is the value so far, as a listing shows it. It reuses the memory of spare.
func DecodeAll(spare []Instr, c *Code) []Instr { return decode(spare[:0], c, true) }

// OpAt returns the opcode of the instruction at an offset.
func (c *Code) OpAt(offset int) Op { return c.Version.table().byNumber[c.Code[offset]] }

// maxArg keeps the arithmetic on a hostile argument within an int32.
const maxArg = math.MaxInt32 >> 2

func decode(instrs []Instr, c *Code, keepPrefixes bool) []Instr {
	t, code := c.Version.table(), c.Code
	unit := 1
	if c.Version >= V310 {
		unit = 2
	}
	if cap(instrs) < len(code)/2 {
		instrs = slices.Grow(instrs, t.count(code, c.Version))
	}
	start, prefix := 0, 0
	for at := 0; at < len(code); {
		op := t.byNumber[code[at]]
		info := &t.info[op]
		in := Instr{Op: op, Offset: at, Start: start, Next: at + info.size(c.Version), Target: NoTarget}
		if info.Arg != ArgNone && in.Next <= len(code) {
			if c.Version == V27 {
				in.Arg = min(prefix, maxArg>>16)<<16 | int(code[at+2])<<8 | int(code[at+1])
			} else {
				in.Arg = min(prefix, maxArg>>8)<<8 | int(code[at+1])
			}
		}
		switch info.Jump {
		case JumpAbsolute:
			in.Target = in.Arg * unit
		case JumpForward:
			in.Target = in.Next + in.Arg*unit
		case JumpBackward:
			in.Target = in.Next - in.Arg*unit // even, so never NoTarget
		}
		at = in.Next
		if op != EXTENDED_ARG {
			start, prefix = at, 0
		} else if prefix = in.Arg; !keepPrefixes {
			continue
		}
		instrs = append(instrs, in)
	}
	return instrs
}

// count returns the number of instructions in code, EXTENDED_ARG included.
func (t *table) count(code []byte, v Version) int {
	n := 0
	for at := 0; at < len(code); n++ {
		at += t.info[t.byNumber[code[at]]].size(v)
	}
	return n
}

// size returns the bytes that an instruction and its caches take.
func (info *Info) size(v Version) int {
	switch {
	case v != V27:
		return 2 + 2*int(info.Caches)
	case info.Arg == ArgNone:
		return 1
	}
	return 3
}
