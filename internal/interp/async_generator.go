package interp

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// asyncState is what an async generator gains when it is first used.
type asyncState struct {
	finalizer object.Value
	closed    bool
	busy      bool       // an asyncStep has begun and not ended
	step      *asyncStep // the last one that a Send has run without leaving the loop
}

// asyncStep is the awaitable that takes an async generator to its next yield.
//
//py:type ASendType async_generator_asend iterator
//py:type AThrowType async_generator_athrow iterator
type asyncStep struct {
	object.Header
	g      *generator
	sent   object.Value   // for asend
	thrown []object.Value // for athrow; nil for aclose
	state  generatorState // created, running or finished
	unseen bool           // only the "async for" that runs it has ever held it
}

func (g *generator) newStep(t *object.Thread, ty *object.Type, sent object.Value, thrown []object.Value) (*asyncStep, error) {
	if g.async == nil {
		g.async = &asyncState{finalizer: t.AsyncGenFinalizer}
		if !g.async.finalizer.IsNil() {
			g.watch(threadOf(t))
		}
		if hook := t.AsyncGenFirstIter; !hook.IsNil() {
			if _, err := t.Call(hook, g.Value()); err != nil {
				return nil, err
			}
		}
	}
	step := object.New[asyncStep](t, ty)
	step.g, step.sent, step.thrown = g, sent, slices.Clone(thrown)
	return step, nil
}

// newWatchedStep is newStep for the methods that a program may forget to await.
func (g *generator) newWatchedStep(t *object.Thread, ty *object.Type, sent object.Value, thrown []object.Value) (*asyncStep, error) {
	step, err := g.newStep(t, ty, sent, thrown)
	if err == nil {
		t.WatchFinalizer(step.Value())
	}
	return step, err
}

//py:def async_generator.__aiter__()
//py:def async_generator_asend,async_generator_athrow.__await__()
func itself(self object.Value) object.Value { return self }

//py:def async_generator.__anext__()
func (g *generator) anext(t *object.Thread) (*asyncStep, error) {
	return g.newStep(t, ASendType, object.None, nil)
}

// nextStep is anext for an "async for", which mostly gets the same step again.
func (g *generator) nextStep(t *object.Thread) (*asyncStep, error) {
	if a := g.async; a != nil && a.step != nil && a.step.unseen && a.step.state == finished {
		a.step.state = created
		return a.step, nil
	}
	step, err := g.anext(t)
	if err == nil {
		step.unseen = true
	}
	return step, err
}

// canRunInline reports whether send would come down to resuming the generator with None.
func (s *asyncStep) canRunInline() bool {
	g := s.g
	return g.state <= suspended && (s.state == running || s.state == created && !g.async.busy && s.sent.IsNone())
}

// runInline is send(None) for the saved Send, without leaving the loop.
func (t *thread) runInline(s *asyncStep) (*ir.Instr, regs) {
	g := s.g
	if err := t.resume(g, object.None, 0); err != nil {
		return t.fail(err)
	}
	if s.state, g.async.busy = running, true; g.async.step != s {
		g.async.step = s
	}
	return t.current().instr().Next(), g.r
}

// endInline ends the Send that has run an async generator to its end. The loop
// that would catch the StopAsyncIteration needs none.
func (t *thread) endInline(g *generator) (*ir.Instr, regs) {
	pc, r := t.here()
	if form, site := locate(pc, r); site.Handler >= 0 && !t.watched {
		h := &form.Handlers[site.Handler]
		if int(h.Target) > form.Index(pc) && !h.Triple && !h.Lasti && site.Owned>>h.Depth == 0 && form.Instrs[h.Target].Runs(ir.EndAsyncFor) {
			g.async.step.state, g.async.busy, g.async.closed = finished, false, true
			return form.Instrs[h.Target].Next(), r
		}
	}
	return t.finish(g.async.step.end(t, object.None, nil))
}

// asend returns an awaitable that resumes the generator with a value.
//
//py:def async_generator.asend(object, /)
func (g *generator) asend(t *object.Thread, v object.Value) (*asyncStep, error) {
	return g.newWatchedStep(t, ASendType, v, nil)
}

// athrow returns an awaitable that raises an exception in the generator.
//
//py:def async_generator.athrow(*args)
func (g *generator) athrow(t *object.Thread, args []object.Value) (*asyncStep, error) {
	if err := checkThrowArgs(t, "athrow", args); err != nil {
		return nil, err
	}
	return g.newWatchedStep(t, AThrowType, object.None, args)
}

// aclose returns an awaitable that raises GeneratorExit in the generator.
//
//py:def async_generator.aclose()
func (g *generator) aclose(t *object.Thread) (*asyncStep, error) {
	return g.newWatchedStep(t, AThrowType, object.None, nil)
}

//py:get async_generator.ag_running
func (g *generator) isBusy() bool { return g.async != nil && g.async.busy }

func (s *asyncStep) closes() bool { return s.Type() == AThrowType && s.thrown == nil }

// begin checks that the step may go on.
func (s *asyncStep) begin(t *thread) error {
	methods, prefix := "__anext__()/asend()", "anext(): "
	if s.Type() == AThrowType {
		if methods, prefix = "aclose()/athrow()", "athrow(): "; s.closes() {
			prefix = "aclose(): "
		}
	}
	switch {
	case s.state == finished:
		return t.Raise(object.RuntimeError, "cannot reuse already awaited %s", methods)
	case s.state == created && s.g.async.busy:
		s.state = finished
		return t.Raise(object.RuntimeError, "%sasynchronous generator is already running", prefix)
	}
	return nil
}

// end turns what the generator did into what the awaitable does: an await inside
// passes through, and a yield ends the step.
func (s *asyncStep) end(t *thread, v object.Value, err error) (object.Value, error) {
	g := s.g
	if v, err = t.outcome(g)(v, err); err == nil && g.pc.Sub&ir.Delegating != 0 {
		return v, nil
	}
	s.state, g.async.busy = finished, false
	stopped := object.Matches(err, object.StopAsyncIteration) || object.Matches(err, object.GeneratorExit)
	g.async.closed = g.async.closed || stopped
	switch {
	case stopped && s.closes():
		err = t.RaiseStopIteration(object.None)
	case err != nil:
	case s.closes():
		err = t.Raise(object.RuntimeError, "async generator ignored GeneratorExit")
	default:
		err = t.RaiseStopIteration(v)
	}
	return object.Value{}, err
}

//py:def async_generator_asend,async_generator_athrow.__next__()
func (s *asyncStep) next(t *object.Thread) (object.Value, error) { return s.send(t, object.None) }

//py:def async_generator_asend,async_generator_athrow.send(arg, /)
func (s *asyncStep) send(ot *object.Thread, arg object.Value) (v object.Value, err error) {
	t, g, throws := threadOf(ot), s.g, s.Type() == AThrowType
	if throws && s.state != finished && g.state == finished {
		s.state = finished
		return v, t.RaiseStopIteration(object.None)
	}
	if err := s.begin(t); err != nil {
		return v, err
	}
	first := s.state == created
	switch {
	case first && throws && g.async.closed:
		s.state = finished
		return v, t.RaiseArgs(object.StopAsyncIteration)
	case first && throws && !arg.IsNone():
		return v, t.Raise(object.RuntimeError, "can't send non-None value to a just-started coroutine")
	case first && arg.IsNone():
		arg = s.sent
	}
	s.state, g.async.busy = running, true
	switch {
	case first && s.closes():
		g.async.closed = true
		v, err = t.throw(g, []object.Value{object.GeneratorExit.Value()}, false)
	case first && throws:
		v, err = t.throw(g, s.thrown, false)
	default:
		v, err = t.drive(g, arg, nil)
	}
	return s.end(t, v, err)
}

//py:def async_generator_asend,async_generator_athrow.throw(*args)
func (s *asyncStep) throw(ot *object.Thread, args []object.Value) (object.Value, error) {
	t := threadOf(ot)
	err := s.begin(t)
	if err == nil {
		err = checkThrowArgs(ot, "throw", args)
	}
	if err != nil {
		return object.Value{}, err
	}
	s.state, s.g.async.busy = running, true
	v, err := t.throw(s.g, args, true)
	return s.end(t, v, err)
}

//py:def async_generator_asend,async_generator_athrow.close()
func (s *asyncStep) close(t *object.Thread) error {
	if s.state == finished {
		return nil
	}
	switch _, err := s.throw(t, []object.Value{object.GeneratorExit.Value()}); {
	case err == nil:
		return t.Raise(object.RuntimeError, "coroutine ignored GeneratorExit")
	case object.Matches(err, object.StopIteration), object.Matches(err, object.StopAsyncIteration), object.Matches(err, object.GeneratorExit):
		return nil
	default:
		return err
	}
}
