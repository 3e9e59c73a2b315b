// Package interp runs the register form: calls, the loop, unwinding and resuming.
//
// A call from Python to Python, and the resumption of a generator by a "for" or a
// "yield from", stay inside one loop and use no Go stack. The loop holds only fast
// paths. All else is a method of the form pc, r = t.op(pc, r), which returns where
// to go on: the next instruction, a callee's first, or a handler's.
package interp

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/object"
)

// Engine implements [object.Engine].
type Engine struct {
	JIT jit.Mode
	// Roomy starts the main thread with a large register stack. Calls across the end of a chunk are slow.
	Roomy bool
}

// thread is an object.Thread with its stacks.
type thread struct {
	object.Thread

	// fp is the address of the running frame's record. A call may take the fast
	// path while fp is below fpLimit and its registers end below limit.
	fp, fpLimit, limit uintptr

	records []record         // the first stands for no frame
	frames  []stackFrame     // by depth, for the records that have hasFrame
	chunks  [][]object.Value // the register stack; a chunk never moves
	chunk   int              // the one in use

	// What the loop leaves with.
	result object.Value
	err    error

	spareArgs       []object.Value // for one call with * or **
	spareGenerators [len(generatorSizes)]*generator
	spareNames      object.Tuple

	polls  uint
	native *native // shared by the interpreter's threads
	watch
}

// NewThread returns a thread with an empty stack.
func (e Engine) NewThread(in *object.Interp) *object.Thread {
	size := firstChunk
	if e.Roomy && in.Main == nil {
		size = maxChunk / 2
	}
	t := &thread{records: make([]record, 16), chunks: [][]object.Value{make([]object.Value, size)}}
	if t.Interp = in; in.Main == nil {
		t.native = &native{mode: e.JIT}
	} else {
		t.native = threadOf(in.Main).native
	}
	t.setDepth(0)
	t.records[0].top, t.limit = bounds(t.chunks[0])
	t.updateLimit()
	t.inheritObserver()
	return &t.Thread
}

// Call calls a Python function.
func (Engine) Call(ot *object.Thread, fn *object.Function, args []object.Value, names *object.Tuple) (object.Value, error) {
	t := threadOf(ot)
	if err := t.reenter(); err != nil {
		return object.Value{}, err
	}
	return t.enter(t.push(fn, object.Value{}, args, names, entered))
}

// CallShort implements [object.Engine].
func (Engine) CallShort(ot *object.Thread, fn *object.Function, a, b, c object.Value) (object.Value, error) {
	t, run := threadOf(ot), &fn.Code.Run
	start := t.current().top + framePrefix
	// Any frame has room for three registers.
	if start+run.FrameSize >= t.limit || run.Arity == 0 || t.fp >= t.fpLimit || t.Countdown <= 0 {
		return object.Value{}, nil
	}
	r, count := regsAt(start), uint32(0)
	add := func(v object.Value) {
		if !v.IsNil() {
			*r.at(ir.Reg(count) * ir.RegSize) = v
			count++
		}
	}
	add(a)
	add(b)
	if add(c); run.Arity != count+1 {
		return object.Value{}, nil
	}
	if err := t.Enter(""); err != nil {
		return object.Value{}, err
	}
	for ; count < run.Locals; count++ {
		*r.at(ir.Reg(count) * ir.RegSize) = object.Value{}
	}
	t.Countdown--
	t.link(r, fn, object.Value{}, start+run.FrameSize, entered)
	return t.enter(entryOf(run), r, nil)
}

// Eval runs the code of a module or a class body.
func (Engine) Eval(ot *object.Thread, fn *object.Function, names object.Value) (object.Value, error) {
	t := threadOf(ot)
	form, err := t.formFor(fn.Code, names == fn.Globals.Value() && names.IsExactDict())
	if err == nil {
		err = t.reenter()
	}
	if err != nil {
		return object.Value{}, err
	}
	r, err := t.pushForm(form, fn, object.Value{}, nil, nil, entered|evaluated)
	if err == nil && form.UsesNamespace {
		*r.at(form.Namespace) = names
	}
	return t.enter(&form.Instrs[0], r, err)
}

// reenter counts a call of the loop from Go. Unless it fails, enter must follow.
func (t *thread) reenter() error {
	if err := t.StepPinned(); err != nil {
		return err
	}
	return t.Enter("")
}

// enter runs a frame that has just been pushed with the flag entered, unless
// pushing it failed, until it returns, yields or raises.
func (t *thread) enter(pc *ir.Instr, r regs, err error) (object.Value, error) {
	if err != nil {
		t.Leave()
		return object.Value{}, err
	}
	horizon := t.Horizon
	if t.depth() > 1 && t.current().flags&evaluated == 0 {
		t.RaiseHorizon()
	}
	if pc.Tier == ir.Compiled && !jit.Paused() {
		pc, r = t.attend(pc, r)
	} else if pc != &exit {
		if pc.Heat++; pc.Heat == 0 {
			t.warm(pc, r)
		}
	}
	if pc != &exit {
		t.run(pc, r)
	}
	t.Horizon = horizon
	t.Leave()
	result, err := t.result, t.err
	t.result, t.err = object.Value{}, nil
	return result, err
}

// Depth returns how many frames are running.
func (Engine) Depth(t *object.Thread) int { return threadOf(t).depth() }

// Reconfigure takes note of a new recursion limit, or of a trace or profile function.
func (Engine) Reconfigure(t *object.Thread) {
	for _, other := range t.Interp.Threads {
		threadOf(other).reconfigure()
	}
}
