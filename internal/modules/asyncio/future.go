package asyncio

import (
	"slices"

	"github.com/pitu/pitu/internal/modules/contextvars"
	"github.com/pitu/pitu/internal/object"
)

var (
	nameCallSoon  = object.Name("call_soon")
	nameContext   = object.Name("context")
	nameGetDebug  = object.Name("get_debug")
	nameException = object.Name("exception")
)

type progress uint8

const (
	pending progress = iota
	cancelled
	finished
)

// future is a result that an event loop will have later.
//
//py:type futureType _asyncio.Future subclass dict weak generic new
type future struct {
	object.Header
	Attrs object.Attrs

	loop            object.Value //py:field Future._loop
	sourceTraceback object.Value //py:field Future._source_traceback
	cancelMessage   object.Value //py:field Future._cancel_message

	progress  progress
	result    object.Value
	exception *object.Exception
	traceback *object.Traceback // the exception's, when it was set
	// cancellation is the CancelledError that ended a task, until it is raised again.
	cancellation *object.Exception
	callbacks    []callback

	blocking  bool // it is being awaited, and has been yielded
	unnoticed bool // nobody has asked for its exception
	watched   bool
}

type callback struct{ fn, context object.Value }

//py:def Future.__init__(*, loop=None)
func (f *future) init(t *object.Thread, loop object.Value) (err error) {
	*f = future{Header: f.Header, Attrs: f.Attrs, watched: f.watched}
	if loop.IsNone() {
		if loop, err = eventLoop(t); err != nil {
			return err
		}
	}
	f.loop = loop
	debug, err := t.CallMethod(loop, nameGetDebug)
	if err != nil {
		return err
	}
	if on, err := t.Truth(debug); !on {
		return err
	}
	f.sourceTraceback, err = callFrom(t, "traceback", "extract_stack")
	return err
}

func (f *future) check(t *object.Thread) error {
	if f.loop.IsNil() {
		return t.Raise(object.RuntimeError, "Future object is not initialized.")
	}
	return nil
}

// watch has __del__ called, which matters only while there is something to report.
func (f *future) watch(t *object.Thread) {
	if !f.watched {
		f.watched = true
		t.WatchFinalizer(f.Value())
	}
}

// Unwatch reports whether the future has ended with nothing to report.
func (f *future) Unwatch() bool {
	f.watched = f.progress == pending || f.unnoticed
	return !f.watched
}

func (f *future) callSoon(t *object.Thread, args ...object.Value) error {
	_, err := callWithKeyword(t, f.loop, nameCallSoon, nameContext, args...)
	return err
}

// settle ends the wait, and has the loop run the callbacks.
func (f *future) settle(t *object.Thread, how progress) error {
	callbacks := f.callbacks
	f.progress, f.callbacks = how, nil
	// A task that has ended would stay in the set until a collection, and slow all_tasks.
	if f.Value().IsInstance(taskType) {
		if err := unregister(t, f.Value()); err != nil {
			return err
		}
	}
	for _, c := range callbacks {
		if err := f.callSoon(t, c.fn, f.Value(), c.context); err != nil {
			return err
		}
	}
	return nil
}

func (f *future) checkPending(t *object.Thread) error {
	if f.progress != pending {
		return invalidState(t, "invalid state")
	}
	return f.check(t)
}

// setResult ends the future with a result.
//
//py:def Future.set_result(result, /)
func (f *future) setResult(t *object.Thread, result object.Value) error {
	if err := f.checkPending(t); err != nil {
		return err
	}
	f.result = result
	return f.settle(t, finished)
}

// setException ends the future with an exception.
//
//py:def Future.set_exception(exception, /)
func (f *future) setException(t *object.Thread, v object.Value) error {
	err := f.checkPending(t)
	if err == nil && object.IsExceptionType(v) {
		if v, err = t.Call(v); err == nil {
			err = f.checkPending(t)
		}
	}
	if err != nil {
		return err
	}
	e, ok := object.AsException(v)
	if !ok {
		return t.Raise(object.TypeError, "invalid exception object")
	}
	if v.IsInstance(object.StopIteration) {
		cause := e
		if e, err = t.Instantiate(object.RuntimeError.Value(), t.Sprintf("StopIteration interacts badly with generators and cannot be raised into a Future")); err != nil {
			return err
		}
		e.Cause, e.Context, e.SuppressContext = cause, cause, true
	}
	f.exception, f.traceback = e, e.Traceback
	if err := f.settle(t, finished); err != nil {
		return err
	}
	f.unnoticed = true
	f.watch(t)
	return nil
}

// cancel ends a pending future as cancelled, and reports whether it was pending.
//
//py:def Future.cancel(msg=None)
func (f *future) cancel(t *object.Thread, message object.Value) (bool, error) {
	if err := f.check(t); err != nil {
		return false, err
	}
	if f.unnoticed = false; f.progress != pending {
		return false, nil
	}
	f.cancelMessage = message
	return true, f.settle(t, cancelled)
}

// cancelledError returns the exception that stands for the future's cancellation.
//
//py:def Future._make_cancelled_error()
func (f *future) cancelledError(t *object.Thread) (*object.Exception, error) {
	if e := f.cancellation; e != nil {
		f.cancellation = nil
		return e, nil
	}
	cls, err := cancelledClass(t)
	if err != nil {
		return nil, err
	} else if f.cancelMessage.IsNilOrNone() {
		return t.Instantiate(cls.Value())
	}
	return t.Instantiate(cls.Value(), f.cancelMessage)
}

// notice fails unless the future has a result or an exception.
func (f *future) notice(t *object.Thread, complaint string) error {
	switch {
	case f.loop.IsNil():
		return invalidState(t, "Future object is not initialized.")
	case f.progress == pending:
		return invalidState(t, complaint)
	case f.progress == cancelled:
		e, err := f.cancelledError(t)
		if err != nil {
			return err
		}
		return t.Throw(e)
	}
	f.unnoticed = false
	return nil
}

// outcome returns the result, or raises the exception.
//
//py:def Future.result()
func (f *future) outcome(t *object.Thread) (object.Value, error) {
	if err := f.notice(t, "Result is not set."); err != nil || f.exception == nil {
		return f.result, err
	}
	f.exception.Traceback = f.traceback
	return object.Value{}, t.Throw(f.exception)
}

// failure returns the exception, or None if there is a result.
//
//py:def Future.exception()
func (f *future) failure(t *object.Thread) (*object.Exception, error) {
	return f.exception, f.notice(t, "Exception is not set.")
}

// addCallback has the loop call fn with the future, once that is done.
//
//py:def Future.add_done_callback(fn, /, *, context=None)
func (f *future) addCallback(t *object.Thread, fn, context object.Value) error {
	if f.loop.IsNil() {
		return t.Raise(object.RuntimeError, "uninitialized Future object")
	}
	if context.IsNone() {
		context = contextvars.CopyCurrent(t).Value()
	}
	if f.progress != pending {
		return f.callSoon(t, fn, f.Value(), context)
	}
	f.callbacks = append(f.callbacks, callback{fn, context})
	return nil
}

// removeCallback takes back every callback that equals fn, and returns how many did.
//
//py:def Future.remove_done_callback(fn, /)
func (f *future) removeCallback(t *object.Thread, fn object.Value) (int, error) {
	doomed := map[object.Value]bool{}
	for _, c := range slices.Clone(f.callbacks) { // comparing may change them
		var err error
		if doomed[c.fn], err = t.Equal(c.fn, fn); err != nil {
			return 0, err
		}
	}
	before := len(f.callbacks)
	f.callbacks = slices.DeleteFunc(f.callbacks, func(c callback) bool { return doomed[c.fn] })
	return before - len(f.callbacks), f.check(t)
}

// isCancelled reports whether the future was cancelled.
//
//py:def Future.cancelled()
func (f *future) isCancelled() bool { return f.progress == cancelled }

// isDone reports whether the future has a result or an exception, or was cancelled.
//
//py:def Future.done()
func (f *future) isDone() bool { return f.progress != pending }

// getLoop returns the future's event loop.
//
//py:def Future.get_loop()
func (f *future) getLoop(t *object.Thread) (object.Value, error) { return f.loop, f.check(t) }

//py:get Future._state
func (f *future) state(t *object.Thread) (*object.Str, error) {
	return t.Intern([...]string{"PENDING", "CANCELLED", "FINISHED"}[f.progress]), f.check(t)
}

//py:get Future._result
func (f *future) resultAttr(t *object.Thread) (object.Value, error) {
	return f.result.OrNone(), f.check(t)
}

//py:get Future._exception
func (f *future) exceptionAttr(t *object.Thread) (*object.Exception, error) {
	return f.exception, f.check(t)
}

//py:get Future._callbacks
func (f *future) callbacksAttr(t *object.Thread) (*object.List, error) {
	if len(f.callbacks) == 0 {
		return nil, f.check(t)
	}
	pairs := make([]object.Value, len(f.callbacks))
	for i, c := range f.callbacks {
		pairs[i] = t.NewPair(c.fn, c.context)
	}
	return t.ListOf(pairs), nil
}

func undeletable(t *object.Thread) error {
	return t.Raise(object.AttributeError, "cannot delete attribute")
}

func setFlag(t *object.Thread, flag *bool, v object.Value) error {
	if v.IsNil() {
		return undeletable(t)
	}
	on, err := t.Truth(v)
	if err == nil {
		*flag = on
	}
	return err
}

//py:set Future._cancel_message
func (f *future) setCancelMessage(t *object.Thread, v object.Value) error {
	if v.IsNil() {
		return undeletable(t)
	}
	f.cancelMessage = v
	return nil
}

//py:get Future._asyncio_future_blocking
func (f *future) isBlocking() bool { return f.blocking }

//py:set Future._asyncio_future_blocking
func (f *future) setBlocking(t *object.Thread, v object.Value) error {
	if err := f.check(t); err != nil {
		return err
	}
	return setFlag(t, &f.blocking, v)
}

//py:get Future._log_traceback
func (f *future) isUnnoticed(t *object.Thread) (bool, error) { return f.unnoticed, f.check(t) }

//py:set Future._log_traceback
func (f *future) setUnnoticed(t *object.Thread, v object.Value) error {
	var on bool
	if err := setFlag(t, &on, v); err != nil {
		return err
	} else if on {
		return t.Raise(object.ValueError, "_log_traceback can only be set to False")
	}
	f.unnoticed = false
	return nil
}

//py:def Future.__repr__()
func (f *future) repr(t *object.Thread) (object.Value, error) {
	if err := f.check(t); err != nil {
		return object.Value{}, err
	}
	return callFrom(t, "asyncio.base_futures", "_future_repr", f.Value())
}

// report gives the loop's exception handler a message, and the future under a key.
func (f *future) report(t *object.Thread, details *object.Dict, key, message string) error {
	details.SetStr(t, t.Intern("message"), t.NewStr(message).Value())
	details.SetStr(t, t.Intern(key), f.Value())
	if !f.sourceTraceback.IsNil() {
		details.SetStr(t, t.Intern("source_traceback"), f.sourceTraceback)
	}
	_, err := t.CallMethod(f.loop, t.Intern("call_exception_handler"), details.Value())
	return err
}

//py:def Future.__del__()
func (f *future) finalize(t *object.Thread) error {
	if !f.unnoticed {
		return nil
	}
	f.unnoticed = false
	details := t.NewDict()
	details.SetStr(t, nameException, object.OrNone(f.exception))
	return f.report(t, details, "future", f.Type().ShortName()+" exception was never retrieved")
}
