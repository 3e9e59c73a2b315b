package interp

// Invariant: records hold addresses as integers, so that writing one needs no
// barrier. Go's heap objects never move, and each is kept alive otherwise: a chunk
// by its thread, instructions by the function in the register before the frame,
// and a generator's registers by whoever resumed it. Lowering keeps every register
// number inside the frame.

import (
	"unsafe"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// regs points at a frame's first register. The one before holds its function,
// and in a generator the one before that holds the generator.
type regs struct{ p unsafe.Pointer }

//go:nocheckptr
func (r regs) at(reg ir.Reg) *object.Value { return (*object.Value)(unsafe.Add(r.p, reg)) }

func (r regs) window(first ir.Reg, n int) []object.Value { return unsafe.Slice(r.at(first), n) }

// before returns the n'th register before the frame.
func (r regs) before(n int) *object.Value {
	return (*object.Value)(unsafe.Add(r.p, -n*object.ValueSize))
}

func (r regs) function() *object.Function {
	return *(**object.Function)(unsafe.Add(r.p, -object.ValueSize))
}

func (r regs) generator() *generator { return object.Cast[generator](*r.before(2)) }

func (r regs) address() uintptr { return uintptr(r.p) }

// pointerTo turns an address into a pointer. Reading the integer's memory as a
// pointer would not do: the compiler takes it that the two never overlap.
// The checks that -race adds would refuse this, and a pointer just past its object.
//
//go:nocheckptr
func pointerTo(address uintptr) unsafe.Pointer { return unsafe.Add(nil, address) }

func regsAt(address uintptr) regs { return regs{pointerTo(address)} }

func regsOf(values []object.Value) regs { return regs{unsafe.Pointer(&values[0])} }

// bounds returns the addresses of a chunk's first and last registers.
func bounds(chunk []object.Value) (first, last uintptr) {
	return uintptr(unsafe.Pointer(&chunk[0])), uintptr(unsafe.Pointer(&chunk[len(chunk)-1]))
}

// record is one call on the stack.
type record struct {
	pc    uintptr // saved before anything that could look
	r     uintptr
	top   uintptr // where the register stack is free while this frame runs
	flags frameFlags
}

const recordSize = unsafe.Sizeof(record{})

func (rec *record) instr() *ir.Instr { return (*ir.Instr)(pointerTo(rec.pc)) }

func (rec *record) regs() regs { return regs{pointerTo(rec.r)} }

func (rec *record) setInstr(pc *ir.Instr) { rec.pc = uintptr(unsafe.Pointer(pc)) }

// current returns the running frame's record. Any call may move the records.
func (t *thread) current() *record { return (*record)(pointerTo(t.fp)) }

func (t *thread) recordAddress(depth int) uintptr { return uintptr(unsafe.Pointer(&t.records[depth])) }

func threadOf(t *object.Thread) *thread { return (*thread)(unsafe.Pointer(t)) }

func entryOf(run *object.Runnable) *ir.Instr { return (*ir.Instr)(unsafe.Pointer(run.Entry)) }

func setEntry(run *object.Runnable, pc *ir.Instr) { run.Entry = (*byte)(unsafe.Pointer(pc)) }

// inlineAttr returns the attribute at an offset inside an instance, whose shape
// the caller has checked.
//
//go:nocheckptr
func inlineAttr(h *object.Header, offset int32) *object.Value {
	return (*object.Value)(unsafe.Add(unsafe.Pointer(h), offset))
}

// registersInside returns the registers that follow a generator in its allocation.
//
//go:nocheckptr
func (g *generator) registersInside(n int) []object.Value {
	return unsafe.Slice((*object.Value)(unsafe.Add(unsafe.Pointer(g), unsafe.Sizeof(*g))), n)
}

const generatorBytes = int(unsafe.Sizeof(generator{}))
