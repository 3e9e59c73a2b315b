// Package jit compiles hot IR to machine code that runs on the interpreter's own
// registers and frames.
//
// A form that has been seen running is first profiled, for a few dozen runs of
// each instruction, and then compiled with fast paths for what was seen. For all
// else the code calls the interpreter's own Go function for the instruction. A guard
// that fails writes back what is in machine registers and leaves the instruction to
// the interpreter, which enters machine code again at the next instruction that has
// an entry. No return address of generated code is ever stored, so any of it may be
// replaced at any time. docs/architecture.md has the rules and their reasons.
package jit

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// Mode says when code is compiled.
type Mode uint8

// The modes.
const (
	Hot   Mode = iota // when it has run for a while
	Off               // never
	Eager             // almost at once, for tests
)

// Engine is what the tier needs of the interpreter.
type Engine interface {
	// Layout describes the interpreter's own structures.
	Layout() *Layout
	// Locate returns the form that an instruction lies in.
	Locate(pc *ir.Instr, r Registers) *ir.Form
	// Form returns the form in which calls run that code, or nil if it is bad.
	Form(t *object.Thread, code *object.Code) *ir.Form
	// Spares returns where a thread lists the generators that are ready for a form, and what
	// adds to that list. It returns nil if such a generator's registers lie apart from it.
	Spares(form *ir.Form) (offset int, refill func(*object.Thread))
	// SlowPath returns the function that runs an instruction in full, or nil if only the loop does.
	SlowPath(pc *ir.Instr) Helper
	// NativeCall returns the function that calls a built-in with so many arguments, and takes
	// the built-in, their address and their number after the usual three. It may return nil.
	NativeCall(n *object.Native, count int, hasNames bool) Helper
	// Conversion is the same for a class that [object.Converts], and one argument.
	Conversion() Helper
	// ExceptionMaker returns the helper that is NewException.
	ExceptionMaker() Helper
	// SoleMaker returns the __new__ of a static class, if calling that is all there is to calling the class.
	SoleMaker(t *object.Thread, cls *object.Type) *object.Native
	// Named is Access for getattr, or for object.__setattr__, on the instances of a heap type.
	Named(t *object.Thread, shape *object.Shape, name *object.Str, store bool) ir.Access
	// Access says how an instruction that reads or writes an attribute reaches that of v.
	Access(t *object.Thread, pc *ir.Instr, v object.Value) (a ir.Access, name *object.Str)
	// Super returns the class, or nil if none is known yet, and the name for which a LoadSuper has found a method.
	Super(pc *ir.Instr) (cls object.Value, name *object.Str)
}

// Layout holds offsets in bytes, and the values of flags and states.
type Layout struct {
	// In a thread: the address of the running frame's record, its bound, the bound
	// of the registers, and what the loop leaves with.
	Record, RecordLimit, Limit, Result int

	// In a record.
	RecordInstr, RecordRegs, RecordTop, RecordFlags, RecordSize int
	Entered, Initializer, Operator, Discarded, Resumed, Pouring int64
	// Prefix is the room before a pushed frame.
	Prefix int

	Generator, Coroutine *object.Shape
	// In a generator, whose registers follow it at GenSize.
	GenForm, GenInstr, GenRegs, GenFrame, GenHandled, GenSize int
	GenName, GenQualName, GenOrigin, GenNextSpare             int
	SinkValue, SinkLost                                       int
	// Bytes in a generator.
	SinkKind, GenState, GenOwned, GenUnseen, GenWatched, GenSwaps int
	Created, Suspended, Running, Finished                         int64
	// Exit is the instruction that leaves the loop.
	Exit *ir.Instr
}

// Tier is the machine code of one interpreter.
type Tier struct {
	engine Engine
	*Layout
	mode Mode

	unmap    func()
	arena    []byte // nil once the system has refused
	used     int
	routines routines
	compiled []weak.Pointer[profile]
	pools    map[poolKey]*pool
	scratch  amd64.Assembler
	// The compiler's lists, which are kept for their memory.
	ways   []wayOut
	stores []pendingWord
}

const (
	// MaxSize bounds an interpreter's code. When that is used up, all of it is discarded.
	MaxSize = 32 << 20
	// maxInstrs keeps generated source from holding up a run while it is compiled.
	maxInstrs = 20_000

	// A form is compiled when one instruction has been profiled so often, and again
	// after so many exits, twice as many each time.
	profiledRuns, eagerRuns      = 40, 2
	firstPatience, eagerPatience = 200, 2
	// instrsPerSample is about how many are compiled in the time between two polls.
	instrsPerSample = 40
)

// New returns a tier with room for size bytes of code, or says why this machine cannot have one.
func New(engine Engine, mode Mode, size int) (*Tier, error) {
	if mode == Off {
		return nil, errors.New("it is switched off")
	}
	if unsupported != "" {
		return nil, errors.New(unsupported)
	}
	arena, err := reserve(size)
	if err != nil {
		return nil, err
	}
	j := &Tier{engine: engine, Layout: engine.Layout(), mode: mode, arena: arena}
	unmap := sync.OnceFunc(func() { release(arena) })
	j.unmap = unmap
	runtime.AddCleanup(j, func(struct{}) { unmap() }, struct{}{})
	if err := j.reset(); err != nil {
		return nil, errors.New("the system refuses executable memory: " + err.Error())
	}
	return j, nil
}

// Close gives the code's memory back. None of it may be running, or run again.
// A process can have only so many mappings, and the collector does not count them.
func (j *Tier) Close() { j.unmap() }

// dropAll makes all compiled code unreachable.
func (j *Tier) dropAll() {
	for _, ref := range j.compiled {
		if p := ref.Value(); p != nil {
			Drop(p.form)
		}
	}
	j.compiled = nil
}

// reset starts with an empty arena.
func (j *Tier) reset() error {
	j.dropAll()
	j.used, j.pools = 0, map[poolKey]*pool{}
	j.scratch.Reset(0)
	j.routines = emitRoutines(&j.scratch, j.Layout)
	return j.append(j.scratch.Finish())
}

func (j *Tier) append(code []byte) error {
	err := install(j.arena, j.used, code)
	j.used = (j.used + len(code) + 63) &^ 63
	return err
}

// Size returns how many bytes of code there are.
func (j *Tier) Size() int { return j.used }

// Sample notes that the interpreter was found running a form.
func (j *Tier) Sample(t *object.Thread, form *ir.Form) {
	if p := profileOf(form); p == nil {
		j.warm(form)
	} else if p.newLoop {
		// Waiting keeps a script of many loops from spending more on compiling than on them.
		if p.samples++; p.samples*instrsPerSample >= len(form.Instrs) {
			j.compile(t, p)
		}
	}
}

// warm starts profiling a form, unless that has been done.
func (j *Tier) warm(form *ir.Form) {
	if form.Profile != nil || form.Literal || form.Departing || len(form.Instrs) > maxInstrs || j.arena == nil {
		return
	}
	form.Profile = newProfile(form, j.threshold(firstPatience, eagerPatience))
	for i := range form.Instrs[:len(form.Instrs)-1] {
		form.Instrs[i].Tier = ir.Profiled
	}
}

func (j *Tier) threshold(usual, eager int) int {
	if j.mode == Eager {
		return eager
	}
	return usual
}

func (j *Tier) profile(t *object.Thread, pc *ir.Instr, r Registers) {
	form := j.engine.Locate(pc, r)
	p, i := profileOf(form), form.Index(pc)
	if p == nil { // the arena has been emptied
		pc.Tier = ir.Interpreted
		return
	}
	if j.record(t, p, i, r); int(p.seen[i].runs) >= j.threshold(profiledRuns, eagerRuns) {
		pc.Tier = ir.Interpreted
		p.newLoop = p.newLoop || p.flow != nil && p.flow.heads[i]
		if p.compilations == 0 || p.newLoop && j.mode == Eager {
			j.compile(t, p)
		}
	}
}

// wantEntry notes that machine code often leads to an instruction that has no entry.
func (j *Tier) wantEntry(t *object.Thread, pc *ir.Instr, r Registers) {
	form := j.engine.Locate(pc, r)
	if p := profileOf(form); p == nil {
		j.warm(form)
	} else if seen := &p.seen[form.Index(pc)]; p.compilations > 0 {
		seen.wantsEntry = true
		j.blame(t, p, j.threshold(256, 1))
	}
}

// blame counts exits against a form's code, and replaces that if it has had too many.
func (j *Tier) blame(t *object.Thread, p *profile, exits int) {
	if p.exits += exits; p.exits >= p.patience {
		p.exits, p.patience, p.failures = 0, 2*p.patience, p.failures+1
		j.compile(t, p)
	}
}

func (j *Tier) compile(t *object.Thread, p *profile) {
	if j.arena == nil || p.form.Profile != p {
		return
	}
	p.newLoop, p.samples = false, 0
	c := &compiler{Assembler: &j.scratch, Tier: j, t: t}
	// Nothing has changed yet, so a fault of the compiler need only cost speed. Tests must see it.
	defer func() {
		if j.mode != Eager && recover() != nil {
			p.patience, p.compilations = math.MaxInt, p.compilations+1
		}
	}()
	code := c.compileForm(p)
	if j.forgetWays(); p.form.Profile != p { // a limit on memory has dropped it meanwhile
		return
	}
	var err error
	if j.used+len(code)+64 > len(j.arena) {
		p.dropEntries()
		p.form.Profile, err = nil, j.reset()
	} else if err = j.append(code); err == nil {
		t.ChargeSpace(len(code))
		if p.compilations++; p.compilations == 1 {
			j.list(p)
		}
		p.dropEntries()
		p.kept = c.kept
		for _, e := range c.entries {
			e.pc.Tier, e.pc.Native = ir.Compiled, uint32(e.offset)
		}
	}
	if err != nil { // pages that hold earlier code may have lost the right to run
		j.dropAll()
		j.arena = nil
	}
}

// list notes that a form has code, without keeping it or what it refers to alive.
func (j *Tier) list(p *profile) {
	if len(j.compiled) == cap(j.compiled) {
		j.compiled = slices.DeleteFunc(j.compiled, func(ref weak.Pointer[profile]) bool { return ref.Value() == nil })
		j.compiled = slices.Grow(j.compiled, len(j.compiled))
	}
	j.compiled = append(j.compiled, weak.Make(p))
}

// forgetWays empties the compiler's lists, which would keep a form alive.
func (j *Tier) forgetWays() {
	clear(j.ways)
	clear(j.stores)
	j.ways, j.stores = j.ways[:0], j.stores[:0]
}
