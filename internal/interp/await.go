package interp

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// coroutineWrapper is the iterator that a coroutine's __await__ returns.
//
//py:type CoroutineWrapperType coroutine_wrapper iterator
type coroutineWrapper struct {
	object.Header
	coroutine *generator
}

//py:def coroutine.__await__()
func (g *generator) await(t *object.Thread) *coroutineWrapper {
	w := object.New[coroutineWrapper](t, CoroutineWrapperType)
	w.coroutine = g
	return w
}

//py:def coroutine_wrapper.__next__()
func (w *coroutineWrapper) next(t *object.Thread) (object.Value, error) {
	if w.coroutine.state == finished {
		return w.coroutine.send(t, object.None) // which refuses
	}
	return w.coroutine.next(t)
}

//py:def coroutine_wrapper.send(arg, /)
func (w *coroutineWrapper) send(t *object.Thread, arg object.Value) (object.Value, error) {
	return w.coroutine.send(t, arg)
}

//py:def coroutine_wrapper.throw(*args)
func (w *coroutineWrapper) throw(t *object.Thread, args []object.Value) (object.Value, error) {
	return w.coroutine.throw(t, args)
}

//py:def coroutine_wrapper.close()
func (w *coroutineWrapper) close(t *object.Thread) (object.Value, error) { return w.coroutine.close(t) }

// isCoroutine also accepts a generator that types.coroutine has marked.
func isCoroutine(v object.Value) bool {
	g, ok := asResumable(v)
	return ok && g.form.Code.Data.Flags&(bytecode.Coroutine|bytecode.IterableCoroutine) != 0
}

// Awaitable returns the iterator that "await v" runs.
func Awaitable(t *object.Thread, v object.Value) (object.Value, error) {
	if isCoroutine(v) {
		return v, nil
	}
	method := t.Special(v.Type(), object.SlotAwait)
	if method.IsNil() {
		return object.Value{}, t.Raise(object.TypeError, "object %s can't be used in 'await' expression", v.TypeName())
	}
	it, err := t.CallUnbound(method, v)
	switch {
	case err != nil:
	case isCoroutine(it):
		err = t.Raise(object.TypeError, "__await__() returned a coroutine")
	case !t.IsIterator(it):
		err = t.Raise(object.TypeError, "__await__() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, err
}

// getAwaitable is Awaitable for the result of __aenter__ if source is 1, of
// __aexit__ if it is 2, and otherwise for "await".
func (t *thread) getAwaitable(v object.Value, source int) (object.Value, error) {
	if source != 0 && !isCoroutine(v) && t.Special(v.Type(), object.SlotAwait).IsNil() {
		method := [...]string{1: "__aenter__", 2: "__aexit__"}[source]
		return object.Value{}, t.Raise(object.TypeError, "'async with' received an object from %s that does not implement __await__: %s", method, v.TypeName())
	}
	if v.Type() == CoroutineType && !object.Cast[generator](v).delegate().IsNil() {
		return object.Value{}, t.Raise(object.RuntimeError, "coroutine is being awaited already")
	}
	return Awaitable(&t.Thread, v)
}

func (t *thread) getYieldFromIter(v object.Value, r regs) (*ir.Instr, regs) {
	if _, ok := asResumable(v); !ok {
		return t.iterate(v)
	}
	if v.Type() == CoroutineType && r.function().Code.Data.Flags&(bytecode.Coroutine|bytecode.IterableCoroutine) == 0 {
		return t.fail(t.Raise(object.TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator"))
	}
	return t.finish(v, nil)
}

func (t *thread) getAIter(v object.Value) (object.Value, error) {
	method := t.Special(v.Type(), object.SlotAIter)
	if method.IsNil() {
		return object.Value{}, t.Raise(object.TypeError, "'async for' requires an object with __aiter__ method, got %s", v.TypeName())
	}
	it, err := t.CallUnbound(method, v)
	if err == nil && t.Special(it.Type(), object.SlotANext).IsNil() {
		err = t.Raise(object.TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: %s", it.TypeName())
	}
	return it, err
}

func (t *thread) getANext(it object.Value) (object.Value, error) {
	if it.Type() == AsyncGeneratorType {
		step, err := object.Cast[generator](it).nextStep(&t.Thread)
		return object.OrNone(step), err
	}
	method := t.Special(it.Type(), object.SlotANext)
	if method.IsNil() {
		return object.Value{}, t.Raise(object.TypeError, "'async for' requires an iterator with __anext__ method, got %s", it.TypeName())
	}
	next, err := t.CallUnbound(method, it)
	if err != nil {
		return next, err
	}
	awaitable, err := Awaitable(&t.Thread, next)
	if err != nil {
		err = t.RaiseFrom(err, object.TypeError, "'async for' received an invalid object from __anext__: %s", next.TypeName())
	}
	return awaitable, err
}

// readyResult is an awaitable that has its result at once.
//
//py:type AIterWrapperType aiter_wrapper iterator
type readyResult struct {
	object.Header
	result object.Value
}

//py:def aiter_wrapper.__next__()
func (w *readyResult) next(t *object.Thread) (object.Value, error) {
	return object.Value{}, t.RaiseStopIteration(w.result)
}

// awaitedAIter is getAIter for 3.6, whose bytecode awaits the result.
func (t *thread) awaitedAIter(v object.Value) (object.Value, error) {
	it, err := t.getAIter(v)
	w := object.New[readyResult](&t.Thread, AIterWrapperType)
	w.result = it
	return w.Value(), err
}
