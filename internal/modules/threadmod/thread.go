// Package threadmod is the module _thread. A thread is a goroutine that takes
// turns on the interpreter's lock, which also guards all that is in this package.
package threadmod

import (
	"slices"
	"time"
	"weak"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/modules/signalmod"
	"github.com/pitu/pitu/internal/modules/sys"
	"github.com/pitu/pitu/internal/object"
)

type state struct {
	lastID    int64
	stackSize int
	joinable  []*Handle // of the threads that are not daemons and still run
	locals    map[*object.Thread][]weak.Pointer[Local]
}

// maxThreads is far above what programs use, and keeps the stacks of a runaway one within reason.
const maxThreads = 30_000

// initModule has threads and locks, on which threading is built.
//
//py:module Module _thread
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, LockType, RLockType, LocalType, HandleType, hookArgs.Type(t))
	m.Set(t, "LockType", LockType.Value())
	m.Set(t, "error", object.RuntimeError.Value())
	m.Set(t, "TIMEOUT_MAX", object.Float(maxTimeout.Seconds()))
	return nil
}

// Ident returns the number of the running thread, which is never 0.
//
//py:def get_ident()
//py:def get_native_id()
func Ident(t *object.Thread) int64 {
	if t.ID == 0 {
		s := object.State[state](t)
		s.lastID++
		t.ID = s.lastID
	}
	return t.ID
}

//py:def _get_main_thread_ident()
func mainIdent(t *object.Thread) int64 { return Ident(t.Interp.Main) }

// always is True: each interpreter is a main one.
//
//py:def _is_main_interpreter()
//py:def daemon_threads_allowed()
func always() bool { return true }

// count returns how many threads run beside the main one.
//
//py:def _count()
func count(t *object.Thread) int { return len(t.Interp.Threads) - 1 }

// stackSize notes a size for the stacks of new threads, and returns the old one. Stacks grow as needed.
//
//py:def stack_size(size=0, /)
func stackSize(t *object.Thread, size int) (int, error) {
	const smallest = 32 << 10
	if size < 0 {
		return 0, t.Raise(object.ValueError, "size must be 0 or a positive value")
	} else if size > 0 && size < smallest {
		return 0, t.Raise(object.ValueError, "size not valid: %d bytes", size)
	}
	s := object.State[state](t)
	size, s.stackSize = s.stackSize, size
	return size, nil
}

// exit ends the running thread, by raising SystemExit.
//
//py:def exit()
//py:def exit_thread()
func exit(t *object.Thread) error { return t.RaiseArgs(object.SystemExit) }

// interruptMain acts in the main thread as if a signal, by default SIGINT, had arrived.
//
//py:def interrupt_main(signum=2, /)
func interruptMain(t *object.Thread, number int) error { return signalmod.Simulate(t, number) }

// Handle stands for a thread, from before its start until after its end.
//
//py:type HandleType _thread._ThreadHandle new
type Handle struct {
	object.Header
	//py:field _ThreadHandle.ident
	ident  int64
	done   chan struct{} // nil before the start
	isDone bool
}

//py:def _make_thread_handle(ident, /)
func makeHandle(t *object.Thread, ident int64) *Handle {
	h := object.New[Handle](t, HandleType)
	h.ident, h.done = ident, make(chan struct{})
	return h
}

//py:def _ThreadHandle.is_done()
func (h *Handle) finished() bool { return h.isDone }

//py:def _ThreadHandle._set_done()
func (h *Handle) finish(t *object.Thread) error {
	if h.done == nil {
		return t.Raise(object.RuntimeError, "thread not started")
	}
	if !h.isDone {
		h.isDone = true
		close(h.done)
		s := object.State[state](t)
		s.joinable = slices.DeleteFunc(s.joinable, func(other *Handle) bool { return other == h })
	}
	return nil
}

//py:def _ThreadHandle.join(timeout=None, /)
func (h *Handle) join(t *object.Thread, timeout object.Value) (err error) {
	length := host.Forever
	if !timeout.IsNone() {
		length, err = oscall.Duration(t, timeout, time.Second)
	}
	switch {
	case err != nil || h.isDone:
		return err
	case h.done == nil:
		return t.Raise(object.RuntimeError, "thread not started")
	case h.ident == Ident(t):
		return t.Raise(object.RuntimeError, "Cannot join current thread")
	}
	if err := Await(t, h.done, length); err != nil {
		return err
	}
	select {
	case <-h.done:
	default:
		t.Interp.Host.Waited(length)
	}
	return nil
}

//py:def _ThreadHandle.__repr__()
func (h *Handle) repr(t *object.Thread) object.Value {
	return t.Sprintf("<%s object: ident=%d>", h.Type().Name, h.ident)
}

// start runs function(*args, **kwargs) in a new thread.
func (h *Handle) start(t *object.Thread, function object.Value, args *object.Tuple, kwargs object.Kwargs) error {
	if h.done != nil {
		return t.Raise(object.RuntimeError, "thread already started")
	}
	if sys.IsFinalizing(t) {
		return t.Raise(object.PythonFinalizationError, "can't create new thread at interpreter shutdown")
	}
	if len(t.Interp.Threads) >= maxThreads {
		return t.Raise(object.RuntimeError, "can't start new thread")
	}
	const stackGuess = 16 << 10
	t.Charge(stackGuess)
	child := t.Interp.NewThread()
	for _, v := range append([]object.Value{function, args.Value(), h.Value()}, kwargs.Values...) {
		child.Pin(v)
	}
	h.ident, h.done = Ident(child), make(chan struct{})
	go func() {
		child.Acquire()
		defer child.Exit()
		defer func() {
			if fault := recover(); fault != nil {
				_ = child.Halt(object.NewFault(fault))
			}
		}()
		_, err := child.CallKw(function, args.Items, kwargs)
		if _, raised := err.(*object.Exception); !raised && err != nil {
			_ = child.Halt(err) // a stop ends the whole run
		} else if raised && !object.Matches(err, object.SystemExit) {
			child.ReportUnraisable(err, "Exception ignored in thread started by "+child.SafeRepr(function), object.Value{})
		}
		dropLocals(child)
		_ = h.finish(child) // it has started
	}()
	return nil
}

// startJoinable runs a function in a new thread, and returns the handle of that.
//
//py:def start_joinable_thread(function, handle=None, daemon=True)
func startJoinable(t *object.Thread, function, handle object.Value, daemon bool) (*Handle, error) {
	if !t.Callable(function) {
		return nil, t.Raise(object.TypeError, "thread function must be callable")
	}
	if handle.IsNone() {
		handle = t.NewInstance(HandleType)
	}
	h, ok := object.As[Handle](handle, HandleType)
	if !ok {
		return nil, t.Raise(object.TypeError, "'handle' must be a _ThreadHandle")
	}
	err := h.start(t, function, t.NewTuple(), object.Kwargs{})
	if s := object.State[state](t); err == nil && !daemon {
		s.joinable = append(s.joinable, h)
	}
	return h, err
}

// startNew runs function(*args, **kwargs) in a new thread, and returns the number of that.
//
//py:def start_new_thread(function, args, kwargs=?, /)
//py:def start_new(function, args, kwargs=?, /)
func startNew(t *object.Thread, function, args, kwargs object.Value) (int64, error) {
	if !t.Callable(function) {
		return 0, t.Raise(object.TypeError, "first arg must be callable")
	}
	tuple, ok := object.AsTuple(args)
	if !ok {
		return 0, t.Raise(object.TypeError, "2nd arg must be a tuple")
	}
	var dict *object.Dict
	if !kwargs.IsNil() {
		if dict, ok = object.AsDict(kwargs); !ok {
			return 0, t.Raise(object.TypeError, "optional 3rd arg must be a dictionary")
		}
	}
	h := object.New[Handle](t, HandleType)
	keywords, err := t.KwargsOf(dict)
	if err == nil {
		err = h.start(t, function, tuple, keywords)
	}
	return h.ident, err
}

// shutdown waits for the threads that are not daemons.
//
//py:def _shutdown()
func shutdown(t *object.Thread) error {
	for s := object.State[state](t); ; {
		i := slices.IndexFunc(s.joinable, func(h *Handle) bool { return h.ident != Ident(t) })
		if i < 0 {
			return nil
		}
		if err := s.joinable[i].join(t, object.None); err != nil {
			return err
		}
	}
}
