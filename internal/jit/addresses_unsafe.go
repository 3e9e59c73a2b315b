package jit

// Invariant: Go's heap objects never move. Each one whose address goes into machine
// code is listed in the profile of the form whose code it is, and so lives as long as that.

import (
	"unsafe"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// Registers points at a frame's first register.
type Registers struct{ First unsafe.Pointer }

func (r Registers) at(reg ir.Reg) object.Value { return *(*object.Value)(unsafe.Add(r.First, reg)) }

func (r Registers) function() *object.Function {
	return *(**object.Function)(unsafe.Add(r.First, -object.ValueSize))
}

// Helper is a function pc, r = f(thread, pc, r...), with one word for each and at most six arguments.
type Helper *struct{ code uintptr }

// HelperOf returns f, which must be such a function, as a Helper.
func HelperOf[F any](f F) Helper { return *(*Helper)(unsafe.Pointer(&f)) }

// The fields of an instruction that machine code reads.
const (
	instrOp     = int(unsafe.Offsetof(ir.Instr{}.Op))
	instrA      = int(unsafe.Offsetof(ir.Instr{}.A))
	instrJ      = int(unsafe.Offsetof(ir.Instr{}.J))
	instrNative = int(unsafe.Offsetof(ir.Instr{}.Native))
)

// The fields of a Value, and of a slice or a string.
const (
	number = 8
	length = 8
	room   = 16
)

func addressOf[T any](p *T) int64 { return int64(uintptr(unsafe.Pointer(p))) }

// keep returns an address for use in machine code.
func keep[T any](c *compiler, p *T) int64 {
	c.kept = append(c.kept, p)
	return addressOf(p)
}

// frameFlags returns the flags of the running frame.
//
//go:nocheckptr
func (j *Tier) frameFlags(t *object.Thread) int64 {
	record := unsafe.Add(nil, *(*uintptr)(unsafe.Add(unsafe.Pointer(t), j.Record)))
	return int64(*(*uintptr)(unsafe.Add(record, j.RecordFlags)))
}

// Attend sees to an instruction whose Tier is set: it profiles it, or runs machine
// code from there. It returns an instruction that the interpreter must run itself.
//
//go:nocheckptr
func (j *Tier) Attend(t *object.Thread, pc *ir.Instr, r Registers) (*ir.Instr, Registers) {
	if pc.Tier == ir.Compiled {
		next, regs, why := enter(uintptr(unsafe.Pointer(t)), uintptr(unsafe.Pointer(pc)), uintptr(r.First), uintptr(unsafe.Pointer(unsafe.SliceData(j.arena))), markingFlag())
		if pc, r = (*ir.Instr)(unsafe.Add(nil, next)), (Registers{unsafe.Add(nil, regs)}); pc == j.Exit {
			return pc, r
		}
		if why > pollExit {
			j.afterExit(t, (*exit)(unsafe.Add(nil, why)), r)
			return pc, r
		}
		if pc.Tier == ir.Interpreted && why == noEntry && !Paused() {
			if pc.Heat++; pc.Heat == 0 || j.mode == Eager {
				j.wantEntry(t, pc, r)
			}
		}
	}
	if pc.Tier == ir.Profiled {
		j.profile(t, pc, r)
	}
	return pc, r
}
