// Package amd64 encodes the few machine instructions that the JIT uses, and names
// the registers by their roles. Destinations come first. Operations are on 64 bits
// unless they take a size.
package amd64

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Reg is a general register, or from X0 on a floating-point one.
type Reg uint8

// The registers that have a role. Go keeps its own in R14, X15, SP and BP.
const (
	// T0, T1 and T2 never hold anything from one IR instruction to the next.
	// Dividing overwrites T0 and T2, and a shift's count must be in T1.
	T0 Reg = 0
	T1 Reg = 1
	T2 Reg = 2

	Thread Reg = 12
	Frame  Reg = 13
	Stack  Reg = 4

	// A helper is called with its instruction in HelperInstr and its closure in T2.
	// One that calls a built-in takes three more arguments.
	HelperInstr  Reg = 3
	HelperNative Reg = 7
	HelperArgs   Reg = 6
	HelperCount  Reg = 8

	X0        Reg = 16
	FloatTemp Reg = X0 + 13
	FloatAux  Reg = X0 + 14
	FloatZero Reg = X0 + 15

	// Integers and Floats are the sets of registers that hold Python's values.
	Integers uint32 = 1<<3 | 1<<6 | 1<<7 | 1<<8 | 1<<9 | 1<<10 | 1<<15
	Floats   uint32 = (1<<13 - 1) << X0

	wide Reg = 11 // the assembler's own, for constants beyond 32 bits

)

// IsFloat reports whether r is a floating-point register.
func (r Reg) IsFloat() bool { return r >= X0 }

// Mem is an address.
type Mem struct {
	base, index Reg
	scale       uint8 // 0 if there is no index
	offset      int64
}

// At returns the address base + offset.
func At[N ~int | ~int32 | ~uint32 | ~uintptr](base Reg, offset N) Mem {
	return Mem{base: base, offset: int64(offset)}
}

// Indexed returns the address base + index*scale, for a scale of 1, 2, 4 or 8.
func Indexed(base, index Reg, scale uint8) Mem { return Mem{base: base, index: index, scale: scale} }

// Plus returns an address further on.
func (m Mem) Plus(offset int) Mem {
	m.offset += int64(offset)
	return m
}

// Cond is a condition on the latest comparison or arithmetic.
type Cond uint8

// The conditions. Below and Above are unsigned, and also serve floats.
const (
	Overflow Cond = iota
	NoOverflow
	Below
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Negative
	NotNegative
	Unordered
	Ordered
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
)

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }

// Op is an operation on two integers.
type Op uint8

// The operations. Cmp only sets the conditions.
const (
	Add       Op = 0
	Or        Op = 1
	AddCarry  Op = 2
	SubBorrow Op = 3
	And       Op = 4
	Sub       Op = 5
	Xor       Op = 6
	Cmp       Op = 7
)

// Shift is a kind of shift.
type Shift uint8

// The shifts.
const (
	RotateLeft    Shift = 0
	Left          Shift = 4
	RightUnsigned Shift = 5
	Right         Shift = 7
)

// FloatOp is an operation on two floats. Sqrt ignores the first.
type FloatOp uint8

// The operations on floats.
const (
	Sqrt     FloatOp = 0x51
	FloatAdd FloatOp = 0x58
	FloatMul FloatOp = 0x59
	FloatSub FloatOp = 0x5c
	FloatMin FloatOp = 0x5d // the first if it is less, else the second
	FloatDiv FloatOp = 0x5e
	FloatMax FloatOp = 0x5f // the first if it is greater, else the second
)

// Label is a place in the code. The zero Label is none.
type Label int32

// Assembler gathers code that will lie at Origin bytes into an arena. No
// instruction that only moves data changes the conditions.
type Assembler struct {
	Origin int
	code   []byte
	labels []int // offsets in the arena
	uses   []labelUse
}

type labelUse struct {
	end   int // of the displacement, in code
	label Label
}

// Reset discards all code and labels.
func (a *Assembler) Reset(origin int) {
	*a = Assembler{Origin: origin, code: a.code[:0], labels: a.labels[:0], uses: a.uses[:0]}
}

// Offset returns where in the arena the next instruction will lie.
func (a *Assembler) Offset() int { return a.Origin + len(a.code) }

// LabelAt returns a label for an offset in the arena.
func (a *Assembler) LabelAt(offset int) Label {
	a.labels = append(a.labels, offset)
	return Label(len(a.labels))
}

// NewLabel returns a label that Bind must place.
func (a *Assembler) NewLabel() Label { return a.LabelAt(-1) }

// Bind places a label at the next instruction.
func (a *Assembler) Bind(l Label) { a.labels[l-1] = a.Offset() }

// Finish returns the code.
func (a *Assembler) Finish() []byte {
	for _, use := range a.uses {
		if a.labels[use.label-1] < 0 {
			panic("amd64: a label was never placed")
		}
		binary.LittleEndian.PutUint32(a.code[use.end-4:], uint32(a.labels[use.label-1]-a.Origin-use.end))
	}
	return a.code
}

func (a *Assembler) emit(b ...byte) { a.code = append(a.code, b...) }

func (a *Assembler) emit32(n int64) { a.code = binary.LittleEndian.AppendUint32(a.code, uint32(n)) }

// Word adds eight bytes of data.
func (a *Assembler) Word(n uint64) { a.code = binary.LittleEndian.AppendUint64(a.code, n) }

func (a *Assembler) refer(l Label) {
	a.emit32(0)
	a.uses = append(a.uses, labelUse{len(a.code), l})
}

// Fits reports whether a constant can be an operand.
func Fits(n int64) bool { return n == int64(int32(n)) }

// opcode is up to three bytes: a prefix, 0x0f and the operation.
type opcode uint32

func (a *Assembler) head(op opcode, size int, reg, index, base Reg) {
	if op > 0xffff {
		a.emit(byte(op >> 16))
	}
	rex := byte(reg&8>>1 | index&8>>2 | base&8>>3)
	if size == 8 {
		rex |= 8
	}
	if rex != 0 || size == 1 { // without it, four of the byte registers mean others
		a.emit(0x40 | rex)
	}
	if op&0xff00 != 0 {
		a.emit(0x0f)
	}
	a.emit(byte(op))
}

func (a *Assembler) onReg(op opcode, size int, reg, rm Reg) {
	a.head(op, size, reg, 0, rm)
	a.emit(byte(0xc0 | reg&7<<3 | rm&7))
}

func (a *Assembler) onMem(op opcode, size int, reg Reg, m Mem) {
	a.head(op, size, reg, m.index, m.base)
	mode := reg&7<<3 | 0x80
	if m.offset == 0 && m.base&7 != 5 {
		mode &^= 0x80
	} else if m.offset == int64(int8(m.offset)) {
		mode ^= 0xc0
	}
	switch {
	case m.scale != 0:
		a.emit(byte(mode|4), byte(bits.TrailingZeros8(m.scale)<<6)|byte(m.index&7<<3|m.base&7))
	case m.base&7 == 4:
		a.emit(byte(mode|4), 0x24)
	default:
		a.emit(byte(mode | m.base&7))
	}
	if mode&0x40 != 0 {
		a.emit(byte(m.offset))
	} else if mode&0x80 != 0 {
		a.emit32(m.offset)
	}
}

// widen puts a constant beyond 32 bits in a register.
func (a *Assembler) widen(n int64) Reg {
	a.Const(wide, uint64(n))
	return wide
}

// Move copies a register's bits, of either kind.
func (a *Assembler) Move(to, from Reg) {
	switch {
	case to == from:
	case to.IsFloat() && from.IsFloat():
		a.onReg(0x0f28, 4, to, from)
	case to.IsFloat():
		a.onReg(0x660f6e, 8, to, from)
	case from.IsFloat():
		a.onReg(0x660f7e, 8, from, to)
	default:
		a.onReg(0x8b, 8, to, from)
	}
}

// Const sets a register's bits.
func (a *Assembler) Const(to Reg, n uint64) {
	switch {
	case to.IsFloat():
		a.Const(wide, n)
		a.Move(to, wide)
	case n <= math.MaxUint32:
		a.head(0xb8|opcode(to&7), 4, 0, 0, to)
		a.emit32(int64(n))
	case Fits(int64(n)):
		a.onReg(0xc7, 8, 0, to)
		a.emit32(int64(n))
	default:
		a.head(0xb8|opcode(to&7), 8, 0, 0, to)
		a.Word(n)
	}
}

// Load reads eight bytes.
func (a *Assembler) Load(to Reg, m Mem) {
	if to.IsFloat() {
		a.onMem(0xf20f10, 4, to, m)
	} else {
		a.onMem(0x8b, 8, to, m)
	}
}

// LoadByte reads an unsigned byte.
func (a *Assembler) LoadByte(to Reg, m Mem) { a.onMem(0x0fb6, 4, to, m) }

// LoadUint32 reads four bytes, unsigned.
func (a *Assembler) LoadUint32(to Reg, m Mem) { a.onMem(0x8b, 4, to, m) }

// LoadInt32 reads four bytes, signed.
func (a *Assembler) LoadInt32(to Reg, m Mem) { a.onMem(0x63, 8, to, m) }

// Store writes eight bytes.
func (a *Assembler) Store(m Mem, from Reg) { a.StoreSized(8, m, from) }

// StoreSized writes 1, 4 or 8 bytes.
func (a *Assembler) StoreSized(size int, m Mem, from Reg) {
	switch {
	case from.IsFloat():
		a.onMem(0xf20f11, 4, from, m)
	case size == 1:
		a.onMem(0x88, 1, from, m)
	default:
		a.onMem(0x89, size, from, m)
	}
}

// StoreConst writes a constant of 1, 4 or 8 bytes.
func (a *Assembler) StoreConst(size int, m Mem, n int64) {
	switch {
	case size == 1:
		a.onMem(0xc6, 4, 0, m)
		a.emit(byte(n))
	case size == 4 || Fits(n):
		a.onMem(0xc7, size, 0, m)
		a.emit32(n)
	default:
		a.Store(m, a.widen(n))
	}
}

// Address computes an address.
func (a *Assembler) Address(to Reg, m Mem) { a.onMem(0x8d, 8, to, m) }

// LabelAddress gives the address of a label.
func (a *Assembler) LabelAddress(to Reg, l Label) {
	a.head(0x8d, 8, to, 0, 0)
	a.emit(byte(to&7<<3 | 5))
	a.refer(l)
}

// Op does to = to op from.
func (a *Assembler) Op(op Op, to, from Reg) { a.onReg(opcode(op<<3|3), 8, to, from) }

// OpMem does to = to op the eight bytes at m.
func (a *Assembler) OpMem(op Op, to Reg, m Mem) { a.onMem(opcode(op<<3|3), 8, to, m) }

// OpConst does to = to op n.
func (a *Assembler) OpConst(op Op, to Reg, n int64) {
	switch {
	case n == int64(int8(n)):
		a.onReg(0x83, 8, Reg(op), to)
		a.emit(byte(n))
	case Fits(n):
		a.onReg(0x81, 8, Reg(op), to)
		a.emit32(n)
	default:
		a.Op(op, to, a.widen(n))
	}
}

// MemOpConst does m = m op n, on 1, 4 or 8 bytes.
func (a *Assembler) MemOpConst(op Op, size int, m Mem, n int64) {
	switch {
	case size == 1:
		a.onMem(0x80, 4, Reg(op), m)
		a.emit(byte(n))
	case n == int64(int8(n)):
		a.onMem(0x83, size, Reg(op), m)
		a.emit(byte(n))
	case size == 4 || Fits(n):
		a.onMem(0x81, size, Reg(op), m)
		a.emit32(n)
	default:
		a.onMem(opcode(op<<3|1), 8, a.widen(n), m)
	}
}

// Test sets the conditions by x & y.
func (a *Assembler) Test(x, y Reg) { a.onReg(0x85, 8, x, y) }

// Mul does to *= from, and sets Overflow.
func (a *Assembler) Mul(to, from Reg) { a.onReg(0x0faf, 8, to, from) }

// MulConst does to = from * n, and sets Overflow.
func (a *Assembler) MulConst(to, from Reg, n int32) {
	a.onReg(0x69, 8, to, from)
	a.emit32(int64(n))
}

// MulHigh puts the upper half of the unsigned product T0 * by in T2, and overwrites T0.
func (a *Assembler) MulHigh(by Reg) { a.onReg(0xf7, 8, 4, by) }

// Divide divides T0, leaving the quotient, rounded towards zero, in T0 and the remainder in T2.
func (a *Assembler) Divide(by Reg) {
	a.emit(0x48, 0x99)
	a.onReg(0xf7, 8, 7, by)
}

// DivideWide is Divide for the unsigned number whose halves are T2 and T0. The quotient must fit.
func (a *Assembler) DivideWide(by Reg) { a.onReg(0xf7, 8, 6, by) }

// Negate does r = -r, and sets Overflow.
func (a *Assembler) Negate(r Reg) { a.onReg(0xf7, 8, 3, r) }

// Shift shifts r by T1.
func (a *Assembler) Shift(kind Shift, r Reg) { a.onReg(0xd3, 8, Reg(kind), r) }

// ShiftConst shifts r by n, which is below 64.
func (a *Assembler) ShiftConst(kind Shift, r Reg, n int) {
	a.onReg(0xc1, 8, Reg(kind), r)
	a.emit(byte(n))
}

// SetIf sets r to 1 if the condition holds, and else to 0.
func (a *Assembler) SetIf(c Cond, r Reg) {
	a.onReg(0x0f90|opcode(c), 1, 0, r)
	a.onReg(0x0fb6, 1, r, r)
}

// MoveIf copies a register if the condition holds.
func (a *Assembler) MoveIf(c Cond, to, from Reg) { a.onReg(0x0f40|opcode(c), 8, to, from) }

// FloatOp does to = to op from.
func (a *Assembler) FloatOp(op FloatOp, to, from Reg) { a.onReg(0xf20f00|opcode(op), 4, to, from) }

// CompareFloats sets Above, Equal or Below. A NaN sets Unordered, and the last two as well.
func (a *Assembler) CompareFloats(x, y Reg) { a.onReg(0x660f2e, 4, x, y) }

// IntToFloat rounds an integer to the nearest float.
func (a *Assembler) IntToFloat(to, from Reg) {
	a.Move(to, FloatZero) // or it would wait for what was there
	a.onReg(0xf20f2a, 8, to, from)
}

// FloatToInt cuts off a fraction. What does not fit gives the lowest integer.
func (a *Assembler) FloatToInt(to, from Reg) { a.onReg(0xf20f2c, 8, to, from) }

// RoundToInt is FloatToInt for the nearest integer, and the even one in a tie.
func (a *Assembler) RoundToInt(to, from Reg) { a.onReg(0xf20f2d, 8, to, from) }

// Jump goes to a label.
func (a *Assembler) Jump(l Label) {
	a.emit(0xe9)
	a.refer(l)
}

// JumpIf goes to a label if the condition holds.
func (a *Assembler) JumpIf(c Cond, l Label) {
	a.emit(0x0f, 0x80|byte(c))
	a.refer(l)
}

// JumpTo goes to the address in a register.
func (a *Assembler) JumpTo(r Reg) { a.onReg(0xff, 4, 4, r) }

// CallThrough calls the address that is stored at a label.
func (a *Assembler) CallThrough(l Label) {
	a.emit(0xff, 0x15)
	a.refer(l)
}

// Call calls a routine, which must not reach Go code before it returns.
func (a *Assembler) Call(l Label) {
	a.emit(0xe8)
	a.refer(l)
}

// Return ends a routine. Outside one, it leaves machine code.
func (a *Assembler) Return() { a.emit(0xc3) }

// Push saves a register on the stack, inside a routine.
func (a *Assembler) Push(r Reg) { a.head(0x50|opcode(r&7), 4, 0, 0, r) }

// Pop restores a register.
func (a *Assembler) Pop(r Reg) { a.head(0x58|opcode(r&7), 4, 0, 0, r) }
