package asyncio

import (
	"cmp"

	"github.com/pitu/pitu/internal/modules/contextvars"
	"github.com/pitu/pitu/internal/object"
)

var (
	nameAddCallback = object.Name("add_done_callback")
	nameBlocking    = object.Name("_asyncio_future_blocking")
	nameCancel      = object.Name("cancel")
	nameGetLoop     = object.Name("get_loop")
	nameLoop        = object.Name("_loop")
	nameMessage     = object.Name("msg")
	nameResult      = object.Name("result")
	nameSend        = object.Name("send")
	nameThrow       = object.Name("throw")
	nameWakeUp      = object.Name("task_wakeup")
)

// task is a coroutine wrapped in a future.
//
//py:type taskType _asyncio.Task base=futureType subclass dict weak generic new
type task struct {
	future
	coroutine object.Value //py:field Task._coro
	waitsFor  object.Value //py:field Task._fut_waiter
	//py:field Task._must_cancel
	mustCancel bool
	//py:field Task._log_destroy_pending
	reportsPending bool

	context        object.Value
	name           object.Value // nil until a default name is asked for
	number         int
	cancelRequests int
}

//py:def Task.__init__(coro, *, loop=None, name=None, context=None, eager_start=False)
func (k *task) init(t *object.Thread, coroutine, loop, name, context object.Value, eager bool) error {
	if err := k.future.init(t, loop); err != nil {
		return err
	}
	if err := checkCoroutine(t, coroutine); err != nil {
		k.reportsPending = false
		return err
	}
	if context.IsNone() {
		context = contextvars.CopyCurrent(t).Value()
	}
	*k = task{future: k.future, coroutine: coroutine, context: context, reportsPending: true}
	if s := object.State[state](t); name.IsNone() {
		s.made++
		k.number = s.made
	} else if err := k.setName(t, name); err != nil {
		return err
	}
	k.watch(t)
	if eager {
		running, err := t.CallMethod(k.loop, t.Intern("is_running"))
		if err != nil {
			return err
		} else if running == object.True {
			return k.startEagerly(t)
		}
	}
	if err := k.stepSoon(t, nil); err != nil {
		return err
	}
	return register(t, k.Value())
}

func checkCoroutine(t *object.Thread, v object.Value) error {
	if !v.Type().IsHeap() && v.Type().Name == "coroutine" {
		return nil
	}
	is, err := callFrom(t, "asyncio.coroutines", "iscoroutine", v)
	if err == nil && is != object.True {
		return t.RaiseAbout(object.TypeError, "a coroutine was expected, got %s", v)
	}
	return err
}

// startEagerly takes the first step at once, inside whichever task is running.
func (k *task) startEagerly(t *object.Thread) error {
	former, err := swapCurrent(t, k.loop, k.Value())
	if err != nil {
		return err
	}
	if err = registerEager(t, k.Value()); err == nil {
		first := object.New[stepper](t, stepperType)
		first.task, first.entered = k, true
		_, err = t.CallMethod(k.context, t.Intern("run"), first.Value())
	}
	_, restored := swapCurrent(t, k.loop, former)
	err = cmp.Or(err, restored, unregisterEager(t, k.Value()))
	if k.progress == pending {
		return cmp.Or(err, register(t, k.Value()))
	}
	k.coroutine = object.Value{}
	return err
}

// stepper is a callback that moves a task on.
//
//py:type stepperType _asyncio.TaskStepMethWrapper
type stepper struct {
	object.Header
	task    *task //py:field TaskStepMethWrapper.__self__
	thrown  *object.Exception
	entered bool // the task is the current one already
}

//py:def TaskStepMethWrapper.__call__()
func (s *stepper) call(t *object.Thread) error {
	if s.entered {
		return s.task.advance(t, nil)
	}
	return s.task.step(t, s.thrown)
}

func (k *task) stepSoon(t *object.Thread, thrown *object.Exception) error {
	s := object.New[stepper](t, stepperType)
	s.task, s.thrown = k, thrown
	return k.callSoon(t, s.Value(), k.context)
}

// wakeUp resumes the task, as the future that it waits for is done.
//
//py:def Task.task_wakeup(future, /)
func (k *task) wakeUp(t *object.Thread, done object.Value) (err error) {
	if f, ok := plainFuture(done); ok {
		_, err = f.outcome(t)
	} else {
		_, err = t.CallMethod(done, nameResult)
	}
	thrown, ok := err.(*object.Exception)
	if err != nil && !ok {
		return err
	}
	return k.step(t, thrown)
}

// plainFuture returns v if no subclass can have changed its methods.
func plainFuture(v object.Value) (*future, bool) {
	if v.Type() != futureType && v.Type() != taskType {
		return nil, false
	}
	return object.Cast[future](v), true
}

func (k *task) step(t *object.Thread, thrown *object.Exception) error {
	if err := cmp.Or(k.check(t), enter(t, k.loop.OrNone(), k.Value())); err != nil {
		return err
	}
	return cmp.Or(k.advance(t, thrown), leave(t, k.loop, k.Value()))
}

// advance runs the coroutine to its next wait, or its end.
func (k *task) advance(t *object.Thread, thrown *object.Exception) error {
	if k.progress != pending {
		return invalidState(t, "__step(): already done: "+t.SafeRepr(k.Value())+" "+t.SafeRepr(object.OrNone(thrown)))
	}
	cancellation, err := cancelledClass(t)
	if err == nil && k.mustCancel && (thrown == nil || !thrown.Value().IsInstance(cancellation)) {
		thrown, err = k.cancelledError(t)
	}
	if err != nil {
		return err
	} else if k.coroutine.IsNil() {
		return t.Raise(object.RuntimeError, "uninitialized Task object")
	}
	k.mustCancel, k.waitsFor = false, object.Value{}
	var yielded object.Value
	if thrown == nil {
		yielded, err = t.CallMethod(k.coroutine, nameSend, object.None)
	} else {
		yielded, err = t.CallMethod(k.coroutine, nameThrow, thrown.Value())
	}
	e, raised := err.(*object.Exception)
	switch {
	case err == nil:
		return k.waitFor(t, yielded)
	case !raised:
	case object.Matches(e, object.StopIteration) && k.mustCancel:
		k.mustCancel = false
		_, err = k.future.cancel(t, k.cancelMessage)
	case object.Matches(e, object.StopIteration):
		err = k.future.setResult(t, e.Field(object.FieldValue).OrNone())
	case object.Matches(e, cancellation):
		k.cancellation = e
		_, err = k.future.cancel(t, object.None)
	case object.Matches(e, object.KeyboardInterrupt) || object.Matches(e, object.SystemExit):
		err = cmp.Or(k.future.setException(t, e.Value()), err)
	default:
		err = k.future.setException(t, e.Value())
	}
	return err
}

// refuse has a RuntimeError thrown into the coroutine.
func (k *task) refuse(t *object.Thread, format string, args ...any) error {
	err := raiseAbout(t, format, args...)
	if e, ok := err.(*object.Exception); ok {
		return k.stepSoon(t, e)
	}
	return err
}

// describeFuture returns the loop of what looks like a future, or nil, and whether it is being awaited.
func describeFuture(t *object.Thread, v object.Value) (loop object.Value, blocking bool, err error) {
	if f, ok := plainFuture(v); ok {
		return f.loop.OrNone(), f.blocking, nil
	}
	flag, err := t.FindAttr(v, nameBlocking)
	if err != nil || flag.IsNilOrNone() {
		return loop, false, err
	}
	if blocking, err = t.Truth(flag); err != nil {
		return loop, false, err
	}
	getLoop, err := t.FindAttr(v, nameGetLoop)
	if err == nil && getLoop.IsNil() {
		loop, err = t.GetAttr(v, nameLoop)
	} else if err == nil {
		loop, err = t.Call(getLoop)
	}
	return loop, blocking, err
}

// waitFor arranges the next step, given what the coroutine has yielded.
func (k *task) waitFor(t *object.Thread, v object.Value) error {
	if v.IsNone() {
		return k.stepSoon(t, nil)
	}
	self := k.Value()
	switch loop, blocking, err := describeFuture(t, v); {
	case err != nil:
		return err
	case loop.IsNil() && v.TypeName() == "generator":
		return k.refuse(t, "yield was used instead of yield from for generator in task %R with %R", self, v)
	case loop.IsNil():
		return k.refuse(t, "Task got bad yield: %R", v)
	case loop != k.loop:
		return k.refuse(t, "Task %R got Future %R attached to a different loop", self, v)
	case !blocking:
		return k.refuse(t, "yield was used instead of yield from in task %R with %R", self, v)
	case v == self:
		return k.refuse(t, "Task cannot await on itself: %R", self)
	}
	wakeUp, err := t.Bind(t.Lookup(taskType, nameWakeUp), self, taskType)
	if f, plain := plainFuture(v); plain && err == nil {
		f.blocking, err = false, f.addCallback(t, wakeUp, k.context)
	} else if err = cmp.Or(err, t.SetAttr(v, nameBlocking, object.False)); err == nil {
		_, err = callWithKeyword(t, v, nameAddCallback, nameContext, wakeUp, k.context)
	}
	if err != nil {
		return err
	}
	if k.waitsFor = v; k.mustCancel {
		passedOn, err := k.cancelWait(t, k.cancelMessage.OrNone())
		k.mustCancel = !passedOn
		return err
	}
	return nil
}

func (k *task) cancelWait(t *object.Thread, message object.Value) (bool, error) {
	if k.waitsFor.IsNil() {
		return false, nil
	}
	accepted, err := callWithKeyword(t, k.waitsFor, nameCancel, nameMessage, message)
	if err != nil {
		return false, err
	}
	return t.Truth(accepted)
}

// cancel has a CancelledError thrown into the coroutine, unless the task is done.
//
//py:def Task.cancel(msg=None)
func (k *task) cancel(t *object.Thread, message object.Value) (bool, error) {
	if k.unnoticed = false; k.progress != pending {
		return false, nil
	}
	k.cancelRequests++
	passedOn, err := k.cancelWait(t, message)
	if !passedOn && err == nil {
		k.mustCancel, k.cancelMessage = true, message
	}
	return true, err
}

// cancelling returns how many requests to cancel the task stand.
//
//py:def Task.cancelling()
func (k *task) cancelling() int { return k.cancelRequests }

// uncancel takes back one request to cancel, and returns how many are left.
//
//py:def Task.uncancel()
func (k *task) uncancel() int {
	if k.cancelRequests > 0 {
		k.cancelRequests--
		k.mustCancel = k.mustCancel && k.cancelRequests > 0
	}
	return k.cancelRequests
}

//py:def Task.set_result(result, /)
func (*task) setResult(t *object.Thread, _ object.Value) error {
	return t.Raise(object.RuntimeError, "Task does not support set_result operation")
}

//py:def Task.set_exception(exception, /)
func (*task) setException(t *object.Thread, _ object.Value) error {
	return t.Raise(object.RuntimeError, "Task does not support set_exception operation")
}

// getCoroutine returns the coroutine that the task runs.
//
//py:def Task.get_coro()
func (k *task) getCoroutine() object.Value { return k.coroutine.OrNone() }

// getContext returns the context in which the task runs.
//
//py:def Task.get_context()
func (k *task) getContext() object.Value { return k.context.OrNone() }

// getName returns the task's name.
//
//py:def Task.get_name()
func (k *task) getName(t *object.Thread) object.Value {
	if k.name.IsNil() && k.number > 0 {
		k.name = t.Sprintf("Task-%d", k.number)
	}
	return k.name.OrNone()
}

// setName names the task str(value).
//
//py:def Task.set_name(value, /)
func (k *task) setName(t *object.Thread, v object.Value) error {
	name, err := t.Str(v)
	if err == nil {
		k.name = name.Value()
	}
	return err
}

// getStack returns the frames at which the task waits, or those of its traceback.
//
//py:def Task.get_stack(*, limit=None)
func (k *task) getStack(t *object.Thread, limit object.Value) (object.Value, error) {
	return callFrom(t, "asyncio.base_tasks", "_task_get_stack", k.Value(), limit)
}

// printStack prints what get_stack returns, as a traceback.
//
//py:def Task.print_stack(*, limit=None, file=None)
func (k *task) printStack(t *object.Thread, limit, file object.Value) (object.Value, error) {
	return callFrom(t, "asyncio.base_tasks", "_task_print_stack", k.Value(), limit, file)
}

//py:set Task._log_destroy_pending
func (k *task) setReportsPending(t *object.Thread, v object.Value) error {
	return setFlag(t, &k.reportsPending, v)
}

//py:def Task.__repr__()
func (k *task) repr(t *object.Thread) (object.Value, error) {
	if err := k.check(t); err != nil {
		return object.Value{}, err
	}
	return callFrom(t, "asyncio.base_tasks", "_task_repr", k.Value())
}

//py:def Task.__del__()
func (k *task) finalize(t *object.Thread) error {
	if k.progress == pending && k.reportsPending && !k.loop.IsNil() {
		return k.report(t, t.NewDict(), "task", "Task was destroyed but it is pending!")
	}
	return k.future.finalize(t)
}
