package interp

import (
	"cmp"
	"errors"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

func (t *thread) makeGenerator(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	if t.current().flags&resumed != 0 {
		return t.fail(t.Raise(object.SystemError, "bad bytecode: a generator makes itself again"))
	}
	form, _ := locate(pc, r)
	ty := GeneratorType
	if flags := form.Code.Data.Flags; flags&bytecode.Coroutine != 0 {
		ty = CoroutineType
	} else if flags&bytecode.AsyncGenerator != 0 {
		ty = AsyncGeneratorType
	}
	fn, size := r.function(), int(form.Size/ir.RegSize)
	g, registers := t.newGenerator(2 + size)
	g.Shape, g.form, g.pc, g.name, g.qualName = ty.InstanceShape(), form, pc, fn.Details().Name, fn.Details().QualName
	g.swapsHandled = form.SwapsHandled()
	registers[0], registers[1], g.r = g.Value(), fn.Value(), regsOf(registers[2:])
	copy(registers[2:], r.window(0, len(form.Code.Data.Locals)))
	if form.UsesNamespace {
		*g.r.at(form.Namespace) = *r.at(form.Namespace)
	}
	if rec, depth := t.current(), t.depth(); rec.flags&hasFrame != 0 {
		g.frame, t.frames[depth], rec.flags = t.frames[depth].Frame, stackFrame{}, rec.flags&^hasFrame
		g.frame.Vars, g.frame.Thread, g.frame.Generator = g.r.window(0, len(g.frame.Vars)), nil, g.Value()
	}
	if t.OriginDepth > 0 && ty == CoroutineType {
		g.origin = t.callers()
	}
	direct, use := t.current().flags&(entered|initializer) == 0, ir.Kept
	if pc, r = t.deliver(g.Value()); direct {
		call := t.current().instr()
		use = call.Use()
		g.owned = use == ir.ByLoop
		g.unseen = use != ir.Kept && !t.watched && (use != ir.Passed || pc.IsCall() && drains(*r.at(pc.B)))
		if call.IsCall() && call.Sub&ir.OwnsCallee != 0 {
			spare(fn)
		}
	}
	if ty == CoroutineType && use != ir.Awaited {
		if err := t.expectAwait(g, direct && use == ir.Kept); err != nil {
			return t.fail(err)
		}
	}
	return pc, r
}

// spare keeps a function for the next MakeClosure. Its generator needs no more than its code and globals.
func spare(fn *object.Function) {
	if fn.Code.Run.Spare = fn; fn.Closure != nil {
		for i := range fn.Closure.Items {
			fn.Closure.Items[i] = object.None
		}
	}
}

// drains is [object.Drains] for any callable.
func drains(callee object.Value) bool {
	switch {
	case callee.IsBuiltin():
		return object.Drains(object.Cast[object.Builtin](callee).Native, nil)
	case callee.IsMethodDescriptor():
		return object.Drains(object.Cast[object.Native](callee), nil)
	}
	return object.Drains(nil, object.Cast[object.Type](callee))
}

// resume pushes the frame of a generator that has not finished, and hands it sent.
func (t *thread) resume(g *generator, sent object.Value, flags frameFlags) error {
	switch {
	case g.state == running:
		return t.Raise(object.ValueError, "%s already executing", g.kind())
	case g.state == created && !sent.IsNone():
		return t.Raise(object.TypeError, "can't send non-None value to a just-started %s", g.kind())
	case t.fp >= t.fpLimit:
		if err := t.makeRoom(); err != nil {
			return err
		}
	}
	top := t.current().top
	t.fp += recordSize
	rec := t.current()
	rec.r, rec.top, rec.flags = g.r.address(), top, flags|resumed
	rec.setInstr(g.pc)
	g.state = running
	*g.r.at(g.pc.A) = sent
	if g.handled != nil || g.swapsHandled {
		g.outer, t.Handled = t.Handled, cmp.Or(g.handled, t.Handled)
	}
	if g.frame != nil {
		g.frame.Thread, g.frame.Depth = &t.Thread, t.depth()
	}
	if t.watched {
		_ = t.divert(rec) // it has been lowered once, so it can be again
	}
	return nil
}

// resumeInline resumes a generator for the saved ForIter or Send.
func (t *thread) resumeInline(g *generator, sent object.Value) (*ir.Instr, regs) {
	if err := t.resume(g, sent, 0); err != nil {
		return t.fail(err)
	}
	return t.current().instr().Next(), g.r
}

// setAside gives the caller of a generator its own handled exception back.
func (t *thread) setAside(g *generator) {
	if g.swapsHandled {
		if g.handled = nil; g.pc.Sub&ir.Handling != 0 {
			g.handled = t.Handled
		}
	}
	if g.handled != nil || g.swapsHandled {
		t.Handled, g.outer = g.outer, nil
	}
}

func (t *thread) yield(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	flags := t.current().flags
	if flags&resumed == 0 {
		t.save(pc)
		return t.fail(t.Raise(object.SystemError, "bad bytecode: a yield comes before the generator is made"))
	}
	g, v := r.generator(), *r.at(pc.B)
	if flags >= pouring && t.Countdown > 0 && !t.watched && g.sink.Take(v) {
		t.Countdown--
		*r.at(pc.A) = object.None
		return pc.Next(), r
	}
	if g.state = suspended; g.pc != pc {
		g.pc = pc
	}
	t.setAside(g)
	if g.frame != nil {
		g.frame.Thread = nil
	}
	if pc.Sub&ir.Guarded != 0 {
		g.watch(t)
	}
	if t.fp -= recordSize; flags&entered != 0 {
		t.result = v
		return &exit, regs{}
	}
	if flags >= pouring {
		return t.handBack(g)
	}
	pc, r = t.here()
	if *r.at(pc.A) = v; g.async != nil && g.pc.Sub&ir.Delegating == 0 {
		g.async.step.state, g.async.busy = finished, false // and so the Send has ended
	} else if pc.Op != ir.ForIter && pc.Op != ir.ForIterPair {
		return pc.Next(), r
	}
	return pc.Target(), r
}

// complete ends the running generator with what it returns.
func (t *thread) complete(g *generator, result object.Value) (*ir.Instr, regs) {
	flags, reusable := t.current().flags, g.unseen && g.frame == nil && !g.watched && !t.watched
	t.endGenerator(g)
	if t.pop(); flags >= pouring && flags&entered == 0 {
		return t.handBack(g)
	}
	if flags&entered == 0 && g.async != nil {
		return t.endInline(g)
	}
	if reusable {
		t.recycle(g)
	}
	if flags&entered != 0 {
		t.result = result
		return &exit, regs{}
	}
	if pc, r := t.here(); pc.IsCall() { // machine code has begun a call of next or send
		if pc.K == 1 && !result.IsNone() {
			return t.fail(t.RaiseStopIteration(result))
		}
		return t.call(pc, r)
	}
	if !t.Trace.IsNil() {
		if err := t.traceStopIteration(result); err != nil {
			return t.fail(err)
		}
	}
	pc, r := t.here()
	if pc.Op != ir.Send {
		return pc.Next(), r
	}
	*r.at(pc.A) = result
	return pc.Target(), r
}

// endGenerator marks the running generator as finished.
func (t *thread) endGenerator(g *generator) {
	t.setAside(g)
	if g.frame != nil {
		t.markEnded(g.frame)
	}
	g.discard()
}

// escape returns what a generator raises when err leaves its frame.
func (t *thread) escape(g *generator, err error) error {
	switch {
	case object.Matches(err, object.StopIteration):
		return t.RaiseFrom(err, object.RuntimeError, "%s raised StopIteration", g.kind())
	case g.Type() == AsyncGeneratorType && object.Matches(err, object.StopAsyncIteration):
		return t.RaiseFrom(err, object.RuntimeError, "async generator raised StopAsyncIteration")
	}
	return err
}

var (
	nameSend  = object.Name("send")
	nameThrow = object.Name("throw")
	nameClose = object.Name("close")
)

// asResumable returns v as a generator or a coroutine.
func asResumable(v object.Value) (*generator, bool) {
	ty := v.Type()
	return object.Cast[generator](v), ty == GeneratorType || ty == CoroutineType
}

func (t *thread) send(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	if err := t.step(); err != nil {
		return t.fail(err)
	}
	receiver, sent := *r.at(pc.B), *r.at(pc.C)
	if g, ok := asResumable(receiver); ok && g.state != finished {
		return t.resumeInline(g, sent)
	}
	if step := object.Cast[asyncStep](receiver); receiver.Type() == ASendType && sent.IsNone() && !t.watched && step.canRunInline() {
		return t.runInline(step)
	}
	var v object.Value
	var err error
	if sent.IsNone() && t.IsIterator(receiver) {
		v, err = t.NextOrStop(receiver)
	} else {
		v, err = t.CallMethod(receiver, nameSend, sent)
	}
	if !v.IsNil() || err != nil && !object.Matches(err, object.StopIteration) {
		return t.finish(v, err)
	}
	if e, ok := err.(*object.Exception); ok {
		if err := t.traceException(e); err != nil {
			return t.fail(err)
		}
	}
	pc, r = t.here()
	*r.at(pc.A) = stopValue(err)
	return pc.Target(), r
}

// stopValue returns the value of a StopIteration, or None if there is no error.
func stopValue(err error) object.Value {
	if e, ok := err.(*object.Exception); ok {
		return e.Field(object.FieldValue).OrNone()
	}
	return object.None
}

// drive resumes a generator from Go, with a value or, unless it is nil, an
// exception. It returns what the generator yields, or, if that leaves it
// finished, what it returns.
func (t *thread) drive(g *generator, sent object.Value, thrown error) (object.Value, error) {
	if g.state == finished {
		if g.Type() == CoroutineType {
			return object.Value{}, t.Raise(object.RuntimeError, "cannot reuse already awaited coroutine")
		}
		return object.None, thrown
	}
	if err := t.reenter(); err != nil {
		return object.Value{}, err
	}
	g.unseen = false // its caller looks at it again
	if thrown != nil && thrown != errDelegateReturned && g.swapsHandled {
		g.handled = nil
	}
	if err := t.resume(g, sent, entered); err != nil {
		return t.enter(nil, regs{}, err)
	}
	switch pc := t.current().instr(); {
	case thrown == nil:
		return t.enter(pc.Next(), g.r, nil)
	case thrown == errDelegateReturned:
		return t.enter(pc.Target(), g.r, nil)
	case t.watched:
		thrown = cmp.Or(t.reportResume(), thrown)
	}
	if e, ok := thrown.(*object.Exception); ok && g.form.Code.Data.Version >= bytecode.V39 { // before, a throw gave no context
		e.SetContext(g.handled)
	}
	pc, r := t.fail(thrown)
	return t.enter(pc, r, nil)
}

// delegate returns the iterator that a suspended generator is waiting on, or nil.
func (g *generator) delegate() object.Value {
	if g.state != suspended || g.pc.Sub&ir.Delegating == 0 {
		return object.Value{}
	}
	return *g.r.at(g.pc.C)
}

// asRunning calls f with g on the stack, as it is while its delegate runs.
func (t *thread) asRunning(g *generator, f func() (object.Value, error)) (object.Value, error) {
	if err := t.Enter(""); err != nil {
		return object.Value{}, err
	}
	defer t.Leave()
	handled := g.handled
	g.handled = nil
	err := t.resume(g, object.None, entered)
	if g.handled = handled; err != nil {
		return object.Value{}, err
	}
	v, err := f()
	t.fp -= recordSize
	g.outer = nil
	if g.state = suspended; g.frame != nil {
		g.frame.Thread = nil
	}
	return v, err
}

// throw raises what args describe inside a generator, as drive. A GeneratorExit
// closes the delegate instead of going to it if closes is set.
func (t *thread) throw(g *generator, args []object.Value, closes bool) (object.Value, error) {
	if inner := g.delegate(); !inner.IsNil() {
		if exiting, _ := t.matchException(args[0], object.GeneratorExit.Value()); exiting && closes {
			if err := t.closeDelegate(g, inner); err != nil {
				return t.drive(g, object.None, err)
			}
		} else {
			throw, err := t.FindAttr(inner, nameThrow)
			if err != nil {
				return object.Value{}, err
			}
			if !throw.IsNil() {
				return t.throwThrough(g, inner, throw, args, closes)
			}
		}
	}
	e, err := t.thrownException(args)
	if err != nil {
		return object.Value{}, err
	}
	return t.drive(g, object.None, e)
}

func (t *thread) throwThrough(g *generator, inner, throw object.Value, args []object.Value, closes bool) (object.Value, error) {
	v, err := t.asRunning(g, func() (object.Value, error) {
		if sub, ok := asResumable(inner); ok {
			return t.outcome(sub)(t.throw(sub, args, closes))
		}
		return t.Call(throw, args...)
	})
	if err == nil {
		return v, nil
	}
	if g.pc.J != 0 && object.Matches(err, object.StopIteration) {
		return t.drive(g, stopValue(err), errDelegateReturned)
	}
	return t.drive(g, object.None, err)
}

// errDelegateReturned tells drive that a throw has ended the "yield from" at which
// a generator stands. From 3.12 the bytecode sees to that itself.
var errDelegateReturned = errors.New("the delegate returned")

// outcome returns the function that turns drive's results into those of send().
func (t *thread) outcome(g *generator) func(object.Value, error) (object.Value, error) {
	return func(v object.Value, err error) (object.Value, error) {
		switch {
		case err != nil:
			return object.Value{}, err
		case g.state != finished:
			return v, nil
		case g.Type() == AsyncGeneratorType:
			return object.Value{}, t.RaiseArgs(object.StopAsyncIteration)
		}
		return object.Value{}, t.RaiseStopIteration(v)
	}
}

// thrownException makes the exception of throw(type[, value[, traceback]]).
func (t *thread) thrownException(args []object.Value) (*object.Exception, error) {
	kind, value, traceback := args[0], object.None, object.None
	if len(args) > 1 {
		value = args[1]
	}
	if len(args) > 2 {
		if traceback = args[2]; !traceback.IsNone() && traceback.Type() != object.TracebackType {
			return nil, t.Raise(object.TypeError, "throw() third argument must be a traceback object")
		}
	}
	e, isInstance := object.AsException(kind)
	var err error
	switch tuple, isTuple := object.AsTuple(value); {
	case isInstance && !value.IsNone():
		return nil, t.Raise(object.TypeError, "instance exception may not have a separate value")
	case isInstance:
	case !object.IsExceptionType(kind):
		return nil, t.Raise(object.TypeError, "exceptions must be classes or instances deriving from BaseException, not %s", kind.TypeName())
	case value.IsInstance(object.Cast[object.Type](kind)):
		e = object.Cast[object.Exception](value)
	case value.IsNone():
		e, err = t.Instantiate(kind)
	case isTuple:
		e, err = t.Instantiate(kind, tuple.Items...)
	default:
		e, err = t.Instantiate(kind, value)
	}
	if failure, ok := err.(*object.Exception); ok {
		return failure, nil
	}
	if err == nil && !traceback.IsNone() {
		e.Traceback = object.Cast[object.Traceback](traceback)
	}
	return e, err
}

func (t *thread) closeDelegate(g *generator, inner object.Value) error {
	_, err := t.asRunning(g, func() (object.Value, error) {
		if sub, ok := asResumable(inner); ok {
			return t.close(sub)
		}
		method, err := t.FindAttr(inner, nameClose)
		if err != nil {
			return object.None, t.unraisable(err, inner)
		}
		if method.IsNil() {
			return object.None, nil
		}
		return t.Call(method)
	})
	return err
}

// close ends a generator, and returns what it returns on the way.
func (t *thread) close(g *generator) (object.Value, error) {
	if g.state == finished {
		return object.None, nil
	}
	if g.state == created || g.state == suspended && g.pc.Sub == 0 {
		if stop := t.leaveLoops(g.form, g.r, g.site().Owned); stop != nil || g.state == finished {
			return object.None, stop
		}
		if f := g.frame; f != nil {
			f.LastOffset, f.Generator = int(g.site().Offset), object.Value{}
		}
		g.discard()
		return object.None, nil
	}
	var err error
	if inner := g.delegate(); !inner.IsNil() {
		err = t.closeDelegate(g, inner)
	}
	if err == nil {
		err = t.RaiseArgs(object.GeneratorExit)
	}
	switch v, err := t.drive(g, object.None, err); {
	case object.Matches(err, object.GeneratorExit):
		return object.None, nil
	case err == nil && g.state != finished:
		return object.Value{}, t.Raise(object.RuntimeError, "%s ignored GeneratorExit", g.kind())
	default:
		return v, err
	}
}

// closeOwned closes a loop's iterator if it is a generator that nothing else holds.
func (t *thread) closeOwned(it object.Value) error {
	if g := object.Cast[generator](it); it.Type() == GeneratorType && g.owned {
		_, err := t.close(g)
		return t.unraisable(err, it)
	}
	return nil
}

// unraisable reports an exception that has nowhere to go, and passes on a stop.
func (t *thread) unraisable(err error, culprit object.Value) error {
	if _, ok := err.(*object.Exception); ok {
		t.ReportUnraisable(err, "", culprit)
		return nil
	}
	return err
}
