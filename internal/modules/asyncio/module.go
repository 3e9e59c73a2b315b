// Package asyncio is module _asyncio: futures and tasks, and the record of which
// loop and task are running. The event loops themselves are the Lib's.
package asyncio

import "github.com/pitu/pitu/internal/object"

// state is what the module keeps for an interpreter.
type state struct {
	running   map[*object.Thread]object.Value // the loop of each thread that has one
	current   *object.Dict                    // the task of each loop that has one
	scheduled object.Value                    // a WeakSet of tasks
	eager     *object.Set
	made      int // tasks, for their default names

	cancelled, invalidState *object.Type
}

var (
	nameAdd     = object.Name("add")
	nameDiscard = object.Name("discard")
)

// setUp speeds up asyncio's futures and tasks.
//
//py:module Module _asyncio
func setUp(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.current == nil {
		if s.scheduled, err = callFrom(t, "weakref", "WeakSet"); err != nil {
			return err
		}
		s.running, s.current, s.eager = map[*object.Thread]object.Value{}, t.NewDict(), t.NewSet()
	}
	m.AddTypes(t, futureType, taskType)
	m.Set(t, "_current_tasks", s.current.Value())
	m.Set(t, "_scheduled_tasks", s.scheduled)
	m.Set(t, "_eager_tasks", s.eager.Value())
	return nil
}

func callFrom(t *object.Thread, module, name string, args ...object.Value) (object.Value, error) {
	fn, err := t.ImportFrom(module, name)
	if err != nil {
		return fn, err
	}
	return t.Call(fn, args...)
}

// exceptionClass returns a class of asyncio.exceptions, which it remembers in cache.
func exceptionClass(t *object.Thread, cache **object.Type, name string) (*object.Type, error) {
	if *cache == nil {
		v, err := t.ImportFrom("asyncio.exceptions", name)
		if err != nil {
			return nil, err
		}
		if !object.IsExceptionType(v) {
			return nil, t.Raise(object.TypeError, "asyncio.exceptions.%s is not an exception class", name)
		}
		*cache = object.Cast[object.Type](v)
	}
	return *cache, nil
}

func cancelledClass(t *object.Thread) (*object.Type, error) {
	return exceptionClass(t, &object.State[state](t).cancelled, "CancelledError")
}

func invalidState(t *object.Thread, message string) error {
	cls, err := exceptionClass(t, &object.State[state](t).invalidState, "InvalidStateError")
	if err != nil {
		return err
	}
	return t.Raise(cls, "%s", message)
}

// runningLoopOrNone returns the loop that runs in this thread, or None.
//
//py:def _get_running_loop()
func runningLoopOrNone(t *object.Thread) object.Value {
	return object.State[state](t).running[t].OrNone()
}

// setRunningLoop records which loop runs in this thread.
//
//py:def _set_running_loop(loop, /)
func setRunningLoop(t *object.Thread, loop object.Value) {
	if running := object.State[state](t).running; loop.IsNone() {
		delete(running, t)
	} else {
		running[t] = loop
	}
}

// runningLoop returns the loop that runs in this thread.
//
//py:def get_running_loop()
func runningLoop(t *object.Thread) (object.Value, error) {
	if loop := runningLoopOrNone(t); !loop.IsNone() {
		return loop, nil
	}
	return object.Value{}, t.Raise(object.RuntimeError, "no running event loop")
}

// eventLoop returns the running loop, or else the one that the policy gives.
//
//py:def get_event_loop()
func eventLoop(t *object.Thread) (object.Value, error) {
	if loop := runningLoopOrNone(t); !loop.IsNone() {
		return loop, nil
	}
	policy, err := callFrom(t, "asyncio.events", "get_event_loop_policy")
	if err != nil {
		return policy, err
	}
	return t.CallMethod(policy, t.Intern("get_event_loop"))
}

// currentTask returns the task that a loop is running, or None.
//
//py:def current_task(loop=None)
func currentTask(t *object.Thread, loop object.Value) (_ object.Value, err error) {
	if loop.IsNone() {
		if loop, err = runningLoop(t); err != nil {
			return loop, err
		}
	}
	task, err := object.State[state](t).current.Get(t, loop)
	return task.OrNone(), err
}

//py:def _register_task(task)
func register(t *object.Thread, task object.Value) error {
	_, err := t.CallMethod(object.State[state](t).scheduled, nameAdd, task)
	return err
}

//py:def _unregister_task(task)
func unregister(t *object.Thread, task object.Value) error {
	_, err := t.CallMethod(object.State[state](t).scheduled, nameDiscard, task)
	return err
}

//py:def _register_eager_task(task)
func registerEager(t *object.Thread, task object.Value) error {
	return object.State[state](t).eager.Add(t, task)
}

//py:def _unregister_eager_task(task)
func unregisterEager(t *object.Thread, task object.Value) error {
	_, err := object.State[state](t).eager.Discard(t, task)
	return err
}

func raiseAbout(t *object.Thread, format string, args ...any) error {
	message, err := t.Interpolate(format, args...)
	if err != nil {
		return err
	}
	return t.RaiseArgs(object.RuntimeError, message)
}

//py:def _enter_task(loop, task)
func enter(t *object.Thread, loop, task object.Value) error {
	current := object.State[state](t).current
	other, err := current.Get(t, loop)
	if err != nil {
		return err
	} else if !other.IsNil() {
		return raiseAbout(t, "Cannot enter into task %R while another task %R is being executed.", task, other)
	}
	return current.Set(t, loop, task)
}

//py:def _leave_task(loop, task)
func leave(t *object.Thread, loop, task object.Value) error {
	current := object.State[state](t).current
	other, err := current.Get(t, loop)
	if err == nil && other != task {
		return raiseAbout(t, "Leaving task %R does not match the current task %R.", task, other.OrNone())
	} else if err == nil {
		_, err = current.Pop(t, loop)
	}
	return err
}

// swapCurrent makes a task, or None, the current one, and returns the former.
//
//py:def _swap_current_task(loop, task)
func swapCurrent(t *object.Thread, loop, task object.Value) (object.Value, error) {
	current := object.State[state](t).current
	former, err := current.Pop(t, loop)
	if err == nil && !task.IsNone() {
		err = current.Set(t, loop, task)
	}
	return former.OrNone(), err
}

// callWithKeyword calls a method whose last argument goes by name.
func callWithKeyword(t *object.Thread, self object.Value, method, keyword *object.Str, args ...object.Value) (object.Value, error) {
	fn, err := t.GetAttr(self, method)
	if err != nil {
		return fn, err
	}
	return t.CallVector(fn, args, t.NewTuple(keyword.Value()))
}
