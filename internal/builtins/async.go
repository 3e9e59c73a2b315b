package builtins

import (
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// aiter returns an asynchronous iterator over an object.
//
//py:def aiter(async_iterable, /)
func aiter(t *object.Thread, iterable object.Value) (object.Value, error) {
	method := t.Special(iterable.Type(), object.SlotAIter)
	if method.IsNil() {
		return method, t.Raise(object.TypeError, "'%s' object is not an async iterable", iterable.TypeName())
	}
	it, err := t.CallUnbound(method, iterable)
	if err == nil && t.Special(it.Type(), object.SlotANext).IsNil() {
		err = t.Raise(object.TypeError, "aiter() returned not an async iterator of type '%s'", it.TypeName())
	}
	return it, err
}

// anext returns an awaitable for the next item, or for default if it is given and there is none.
//
//py:def anext(aiterator, default=?, /)
func anext(t *object.Thread, iterator, fallback object.Value) (object.Value, error) {
	method := t.Special(iterator.Type(), object.SlotANext)
	if method.IsNil() {
		return method, t.Raise(object.TypeError, "'%s' object is not an async iterator", iterator.TypeName())
	}
	awaitable, err := t.CallUnbound(method, iterator)
	if err != nil || fallback.IsNil() {
		return awaitable, err
	}
	wrapper := object.New[nextOrDefault](t, NextOrDefaultType)
	wrapper.awaitable, wrapper.fallback = awaitable, fallback
	return wrapper.Value(), nil
}

// nextOrDefault awaits the next item of an asynchronous iterator, and gives a default at its end.
//
//py:type NextOrDefaultType anext_awaitable iterator
type nextOrDefault struct {
	object.Header
	awaitable, fallback object.Value
	steps               object.Value // the awaitable's iterator, once it has begun
}

//py:def anext_awaitable.__await__()
func (n *nextOrDefault) await() *nextOrDefault { return n }

// drive applies step to the awaitable's iterator.
func (n *nextOrDefault) drive(t *object.Thread, step func(steps object.Value) (object.Value, error)) (object.Value, error) {
	if n.steps.IsNil() {
		steps, err := interp.Awaitable(t, n.awaitable)
		if err == nil && steps.Type() == interp.CoroutineType {
			steps, err = t.CallUnbound(t.Special(steps.Type(), object.SlotAwait), steps)
		}
		if err != nil {
			return object.Value{}, err
		}
		n.steps = steps
	}
	v, err := step(n.steps)
	if object.Matches(err, object.StopAsyncIteration) {
		err = t.RaiseStopIteration(n.fallback)
	}
	return v, err
}

func (n *nextOrDefault) forward(t *object.Thread, method string, args ...object.Value) (object.Value, error) {
	return n.drive(t, func(steps object.Value) (object.Value, error) { return t.CallMethod(steps, t.Intern(method), args...) })
}

//py:def anext_awaitable.__next__()
func (n *nextOrDefault) next(t *object.Thread) (object.Value, error) { return n.drive(t, t.NextOrStop) }

// send resumes the awaitable with a value.
//
//py:def anext_awaitable.send(arg, /)
func (n *nextOrDefault) send(t *object.Thread, v object.Value) (object.Value, error) {
	return n.forward(t, "send", v)
}

// throw raises an exception inside the awaitable.
//
//py:def anext_awaitable.throw(*args)
func (n *nextOrDefault) throw(t *object.Thread, args []object.Value) (object.Value, error) {
	return n.forward(t, "throw", args...)
}

// close raises GeneratorExit inside the awaitable.
//
//py:def anext_awaitable.close()
func (n *nextOrDefault) close(t *object.Thread) (object.Value, error) { return n.forward(t, "close") }
