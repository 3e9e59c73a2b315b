package ir

// Invariant: an Instr lies in its Form's Instrs, its jumps stay inside them, the
// last one never falls through, and the type behind P follows from Op and Sub.

import (
	"unsafe"

	"github.com/pitu/pitu/internal/object"
)

// Instr is one instruction. It belongs to one interpreter, which caches in it.
type Instr struct {
	Op      Op
	Tier    Tier
	Sub     uint8
	Heat    uint8 // counts arrivals from Go or machine code
	N       uint16
	A, B, C Reg
	Native  uint32 // where in the interpreter's machine code it is entered, or 0
	K, J    int32
	P       unsafe.Pointer
}

// Tier says whether the JIT has to see an instruction before the interpreter runs it.
type Tier uint8

// The tiers.
const (
	Interpreted Tier = iota
	Profiled
	Compiled
)

// Case is an Op, or a greater number than any for an instruction whose Tier is set.
type Case uint16

// Case takes one load, so the loop pays nothing for noticing the JIT.
func (in *Instr) Case() Case { return Case(in.Op) | Case(in.Tier)<<8 }

// Operator returns the operator of an arithmetic instruction.
func (in *Instr) Operator() object.BinaryOp { return object.BinaryOp(in.Sub &^ (InPlace | Swapped)) }

// InstrSize is the unit of jumps.
const InstrSize = int32(unsafe.Sizeof(Instr{}))

// Next returns the instruction that follows.
//
//go:nocheckptr
func (in *Instr) Next() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), InstrSize)) }

// Target returns the instruction that J leads to.
func (in *Instr) Target() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), in.J)) }

// PairTarget returns the instruction that a ForIterPair's K leads to.
func (in *Instr) PairTarget() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), in.K)) }

// Stamp returns K and J as one number.
func (in *Instr) Stamp() *uint64 { return (*uint64)(unsafe.Pointer(&in.K)) }

// Const returns P as a constant.
func (in *Instr) Const() *object.Value { return (*object.Value)(in.P) }

// Name returns P as a name.
func (in *Instr) Name() *object.Str { return (*object.Str)(in.P) }

// Ref returns P as a T.
func Ref[T any](in *Instr) *T { return (*T)(in.P) }

// SetRef sets P.
func SetRef[T any](in *Instr, p *T) { in.P = unsafe.Pointer(p) }

// with returns in with P set.
func with[T any](in Instr, p *T) Instr {
	in.P = unsafe.Pointer(p)
	return in
}

// Index returns the place of in among f's instructions, or -1.
func (f *Form) Index(in *Instr) int {
	if i := (uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(&f.Instrs[0]))) / uintptr(InstrSize); i < uintptr(len(f.Instrs)) {
		return int(i)
	}
	return -1
}
