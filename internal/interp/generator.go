package interp

import (
	"cmp"
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// generator is a call that can be suspended and resumed. It runs in registers of
// its own, so neither costs a copy.
//
//py:type GeneratorType generator weak iterator generic pours
//py:type CoroutineType coroutine weak generic
//py:type AsyncGeneratorType async_generator weak generic
type generator struct {
	object.Header
	form  *ir.Form
	pc    *ir.Instr // the MakeGenerator or Yield at which it stopped
	r     regs
	frame *object.Frame // if one has been asked for

	// handled is the exception that it is handling, and outer the one that this
	// hides while it runs.
	handled, outer *object.Exception

	sink object.Sink // that it yields into, while its frame has a flag that says so

	name, qualName *object.Str // or nil for the code's
	async          *asyncState
	origin         *object.Tuple
	nextSpare      *generator

	state   generatorState
	owned   bool // only a loop holds it, and closes it on leaving
	unseen  bool // only the loop, "yield from" or "await" that runs it has ever held it
	watched bool // it is listed to be finalised
	holding bool // the next Pour is to report how the last one ended: see handBack
	// swapsHandled selects 3.6's way: the thread has one handled exception, which a
	// yield inside a handler takes along and a throw does not bring back.
	swapsHandled bool
}

type generatorState uint8

const (
	created generatorState = iota
	suspended
	running
	finished
)

func (g *generator) kind() string {
	if g.Type() == AsyncGeneratorType {
		return "async generator"
	}
	return g.Type().Name
}

func (g *generator) site() *ir.Site {
	_, site := locate(g.pc, g.r)
	return site
}

// futureGeneratorStop is the flag of "from __future__ import generator_stop" in 3.6.
const futureGeneratorStop = 0x80000

// endsOnStopIteration reports whether that exception ends g quietly, as it did before 3.7.
func (g *generator) endsOnStopIteration() bool {
	code := g.form.Code.Data
	return code.Version == bytecode.V36 && code.Flags&(futureGeneratorStop|bytecode.Coroutine|bytecode.IterableCoroutine|bytecode.AsyncGenerator) == 0
}

// discard lets go of all that a finished generator held.
func (g *generator) discard() {
	if g.state == finished {
		return
	}
	// The registers may share an allocation with g, and so live as long.
	if g.frame != nil {
		g.frame.Vars = slices.Clone(g.frame.Vars)
	}
	clear(g.r.window(0, int(g.form.Size/ir.RegSize)))
	g.state, g.r, g.frame, g.handled = finished, regs{}, nil, nil
}

// generatorSizes are the numbers of registers that can share an allocation with a generator.
var generatorSizes = [...]int{13, 17, 23}

// newGenerator returns a zeroed generator and its n registers.
func (t *thread) newGenerator(n int) (*generator, []object.Value) {
	class := sizeClass(n)
	if class == len(generatorSizes) {
		t.ChargeSpace(generatorBytes + n*object.ValueSize)
		return new(generator), make([]object.Value, n)
	}
	g := t.spareGenerators[class]
	if g == nil {
		g = t.allocateGenerator(class)
	} else {
		t.spareGenerators[class] = g.nextSpare
		*g = generator{}
	}
	return g, g.registersInside(n)
}

func (t *thread) allocateGenerator(class int) *generator {
	t.ChargeSpace(generatorBytes + generatorSizes[class]*object.ValueSize)
	switch class {
	case 0:
		return &new(withValues[generator, [13]object.Value]).head
	case 1:
		return &new(withValues[generator, [17]object.Value]).head
	}
	return &new(withValues[generator, [23]object.Value]).head
}

func sizeClass(registers int) (class int) {
	for class < len(generatorSizes) && registers > generatorSizes[class] {
		class++
	}
	return class
}

// recycle keeps a generator that has ended for the next one of its size. Polls empty the lists.
func (t *thread) recycle(g *generator) {
	if class := sizeClass(2 + int(g.form.Size/ir.RegSize)); class < len(generatorSizes) {
		g.nextSpare, t.spareGenerators[class] = t.spareGenerators[class], g
	}
}

type withValues[H, V any] struct {
	head   H
	values V
}

// HiddenBytes is the size of the generator's registers.
func (g *generator) HiddenBytes() int {
	if g.state == finished {
		return 0
	}
	return int(g.form.Size)
}

// VisitRefs visits what the generator keeps alive. Its thread does the registers of a running one.
func (g *generator) VisitRefs(visit func(object.Value)) {
	if g.unseen = false; g.state == created || g.state == suspended { // gc.get_objects walks too
		visitFrame(g.pc, g.r, ^uintptr(0), visit)
	}
	visit(g.form.Code.Value())
	visit(object.OrNone(g.frame))
	visit(object.OrNone(g.handled))
	visit(object.OrNone(g.outer))
	if g.async != nil {
		visit(g.async.finalizer.OrNone())
	}
}

func (g *generator) frameObject(t *thread) *object.Frame {
	if g.frame == nil {
		g.frame = t.fillFrame(new(object.Frame), g.form, g.r)
		g.frame.Generator = g.Value()
	}
	return g.frame
}

// Pour implements [object.Engine].
func (Engine) Pour(ot *object.Thread, it object.Value, sink object.Sink) (object.Value, object.Sink, error) {
	g := object.Cast[generator](it)
	if g.holding {
		if g.holding = false; g.state == finished {
			return object.Value{}, g.sink, nil
		}
		return *g.r.at(g.pc.B), g.sink, nil
	}
	outer := g.sink // it may be running already
	g.sink = sink
	v, err := threadOf(ot).nextOf(g, frameFlags(sink.Kind)*pouring)
	sink, g.sink = g.sink, outer
	return v, sink, err
}

// handBack goes on with a built-in such as sum, whose call machine code has begun by
// resuming g itself. g has ended, or has yielded what its sink does not take. So the
// saved call is really made, and the built-in's first Pour finds all as g left it.
func (t *thread) handBack(g *generator) (*ir.Instr, regs) {
	g.holding = true
	pc, r := t.call(t.here())
	g.holding = false
	return pc, r
}

//py:def generator.__next__()
func (g *generator) next(t *object.Thread) (object.Value, error) { return threadOf(t).nextOf(g, 0) }

func (t *thread) nextOf(g *generator, flags frameFlags) (v object.Value, err error) {
	if g.state == finished {
		return v, nil
	}
	if err = t.reenter(); err != nil {
		return v, err
	}
	if g.state == finished { // in the poll
		t.Leave()
		return v, nil
	}
	err = t.resume(g, object.None, entered|flags)
	if err != nil {
		return t.enter(nil, regs{}, err)
	}
	v, err = t.enter(t.current().instr().Next(), g.r, nil)
	switch {
	case err != nil || g.state != finished:
		return v, err
	case v.IsNone():
		return object.Value{}, nil
	}
	return object.Value{}, t.RaiseStopIteration(v)
}

// send resumes it with a value, and returns the next one that it yields.
//
//py:def generator,coroutine.send(arg, /)
func (g *generator) send(ot *object.Thread, arg object.Value) (object.Value, error) {
	t := threadOf(ot)
	return t.outcome(g)(t.drive(g, arg, nil))
}

// checkThrowArgs checks the arguments of throw() or athrow().
func checkThrowArgs(t *object.Thread, method string, args []object.Value) error {
	switch {
	case len(args) == 0:
		return t.Raise(object.TypeError, "%s expected at least 1 argument, got 0", method)
	case len(args) > 3:
		return t.Raise(object.TypeError, "%s expected at most 3 arguments, got %d", method, len(args))
	case len(args) > 1:
		return t.Warn(object.DeprecationWarning, 1, "the (type, exc, tb) signature of %s() is deprecated, use the single-arg signature instead.", method)
	}
	return nil
}

// throw raises an exception where it is suspended, and returns the next value that it yields.
//
//py:def generator,coroutine.throw(*args)
func (g *generator) throw(ot *object.Thread, args []object.Value) (object.Value, error) {
	if err := checkThrowArgs(ot, "throw", args); err != nil {
		return object.Value{}, err
	}
	t := threadOf(ot)
	return t.outcome(g)(t.throw(g, args, true))
}

// close raises GeneratorExit where it is suspended.
//
//py:def generator,coroutine.close()
func (g *generator) close(t *object.Thread) (object.Value, error) { return threadOf(t).close(g) }

//py:def generator,coroutine,async_generator.__repr__()
func (g *generator) repr(t *object.Thread) object.Value {
	return t.Sprintf("<%s object %s at %#x>", g.Type().Name, g.getQualName(t), g.Value().ID())
}

//py:get generator,coroutine,async_generator.__name__
func (g *generator) getName(t *object.Thread) *object.Str { return cmp.Or(g.name, g.form.Code.Name(t)) }

//py:get generator,coroutine,async_generator.__qualname__
func (g *generator) getQualName(t *object.Thread) *object.Str {
	return cmp.Or(g.qualName, g.form.Code.QualName(t))
}

//py:set generator,coroutine,async_generator.__name__
func (g *generator) setName(t *object.Thread, v object.Value) error {
	return setName(t, &g.name, "__name__", v)
}

//py:set generator,coroutine,async_generator.__qualname__
func (g *generator) setQualName(t *object.Thread, v object.Value) error {
	return setName(t, &g.qualName, "__qualname__", v)
}

func setName(t *object.Thread, field **object.Str, attribute string, v object.Value) error {
	if v.IsNil() || v.Shape().Kind != object.KindStr {
		return t.Raise(object.TypeError, "%s must be set to a string object", attribute)
	}
	*field = object.Cast[object.Str](v)
	return nil
}

//py:get generator.gi_code
//py:get coroutine.cr_code
//py:get async_generator.ag_code
func (g *generator) code() *object.Code { return g.form.Code }

//py:get generator.gi_frame
//py:get coroutine.cr_frame
//py:get async_generator.ag_frame
func (g *generator) getFrame(ot *object.Thread) *object.Frame {
	if g.state == running && g.frame == nil {
		for _, other := range ot.Interp.Threads {
			for t, depth := threadOf(other), threadOf(other).depth(); depth > 0; depth-- {
				if t.records[depth].r == g.r.address() {
					return t.frameAt(depth)
				}
			}
		}
	}
	if g.state == finished {
		return nil
	}
	return g.frameObject(threadOf(ot))
}

//py:get generator.gi_running
//py:get coroutine.cr_running
func (g *generator) isRunning() bool { return g.state == running }

//py:get generator.gi_suspended
//py:get coroutine.cr_suspended
//py:get async_generator.ag_suspended
func (g *generator) isSuspended() bool { return g.state == suspended }

//py:get generator.gi_yieldfrom
//py:get coroutine.cr_await
//py:get async_generator.ag_await
func (g *generator) awaited() object.Value {
	inner := g.delegate().OrNone()
	if sub, ok := asResumable(inner); ok {
		sub.unseen = false
	} else if inner.Type() == ASendType {
		object.Cast[asyncStep](inner).unseen = false
	}
	return inner
}

//py:get coroutine.cr_origin
func (g *generator) getOrigin() *object.Tuple { return g.origin }
