package sys

import (
	"time"

	"github.com/pitu/pitu/internal/object"
)

type state struct {
	finalizing bool
}

// BeginFinalizing makes sys.is_finalizing return True.
func BeginFinalizing(t *object.Thread) { object.State[state](t).finalizing = true }

// IsFinalizing reports whether the interpreter is shutting down.
//
//py:def is_finalizing()
func IsFinalizing(t *object.Thread) bool { return object.State[state](t).finalizing }

// exit raises SystemExit.
//
//py:def exit(status=None, /)
func exit(t *object.Thread, status object.Value) error {
	if status.IsNone() {
		return t.RaiseArgs(object.SystemExit)
	}
	if args, ok := object.AsTuple(status); ok {
		return t.RaiseArgs(object.SystemExit, args.Items...)
	}
	return t.RaiseArgs(object.SystemExit, status)
}

// exception returns the exception that is being handled, or None.
//
//py:def exception()
func exception(t *object.Thread) *object.Exception { return t.Handled }

// excInfo returns the type, value and traceback of the exception that is being handled.
//
//py:def exc_info()
func excInfo(t *object.Thread) *object.Tuple {
	if e := t.Handled; e != nil {
		return t.NewTuple(e.Type().Value(), e.Value(), object.OrNone(e.Traceback))
	}
	return noException
}

var noException = &object.Tuple{
	Header: object.EmptyTuple.Header,
	Items:  []object.Value{object.None, object.None, object.None},
}

// getFrame returns the frame that many calls up the stack.
//
//py:def _getframe(depth=0, /)
func getFrame(t *object.Thread, depth int) (*object.Frame, error) {
	f := t.Interp.Engine.Frame(t, max(depth, 0))
	if f == nil {
		return nil, t.Raise(object.ValueError, "call stack is not deep enough")
	}
	return f, nil
}

// getFrameModuleName returns the name of the module whose code runs that many calls up, or None.
//
//py:def _getframemodulename(depth=0)
func getFrameModuleName(t *object.Thread, depth int) object.Value {
	if fn := t.Interp.Engine.Caller(t, max(depth, 0)); fn != nil {
		return fn.Module.OrNone()
	}
	return object.None
}

func byThread(t *object.Thread, of func(*object.Thread) object.Value) (*object.Dict, error) {
	d := t.NewDict()
	for _, thread := range t.Interp.Threads {
		if t.Interp.Engine.Depth(thread) > 0 {
			if err := d.Set(t, object.Int(thread.ID), of(thread)); err != nil {
				return nil, err
			}
		}
	}
	return d, nil
}

// currentFrames returns each thread's running frame, by its identifier.
//
//py:def _current_frames()
func currentFrames(t *object.Thread) (*object.Dict, error) {
	return byThread(t, func(thread *object.Thread) object.Value { return t.Interp.Engine.Frame(thread, 0).Value() })
}

// currentExceptions returns the exception that each thread is handling, by its identifier.
//
//py:def _current_exceptions()
func currentExceptions(t *object.Thread) (*object.Dict, error) {
	return byThread(t, func(thread *object.Thread) object.Value { return object.OrNone(thread.Handled) })
}

// getRecursionLimit returns how deep Python calls may nest.
//
//py:def getrecursionlimit()
func getRecursionLimit(t *object.Thread) int { return t.Interp.RecursionLimit }

// setRecursionLimit sets how deep Python calls may nest.
//
//py:def setrecursionlimit(limit, /)
func setRecursionLimit(t *object.Thread, limit int) error {
	switch depth := t.Interp.Engine.Depth(t); {
	case limit != int(int32(limit)):
		return t.Raise(object.OverflowError, "Python int too large to convert to C int")
	case limit < 1:
		return t.Raise(object.ValueError, "recursion limit must be greater or equal than 1")
	case limit <= depth:
		return t.Raise(object.RecursionError, "cannot set the recursion limit to %d at the recursion depth %d: the limit is too low", limit, depth)
	}
	if most := t.Interp.Limits().Depth; most > 0 {
		limit = min(limit, most) // programs ask for far more than they need
	}
	t.Interp.RecursionLimit = limit
	t.Interp.Engine.Reconfigure(t)
	return nil
}

// getSwitchInterval returns how many seconds a thread runs while others wait.
//
//py:def getswitchinterval()
func getSwitchInterval(t *object.Thread) float64 { return t.Interp.SwitchInterval.Seconds() }

// setSwitchInterval sets how many seconds a thread runs while others wait.
//
//py:def setswitchinterval(interval, /)
func setSwitchInterval(t *object.Thread, seconds float64) error {
	if !(seconds > 0) {
		return t.Raise(object.ValueError, "switch interval must be strictly positive")
	}
	t.Interp.SwitchInterval = time.Duration(min(seconds, 1e9) * 1e9)
	return nil
}

const minMaxDigits = 640

// getIntMaxDigits returns how many digits an int may have as text, or 0 for any number.
//
//py:def get_int_max_str_digits()
func getIntMaxDigits(t *object.Thread) int { return t.Interp.IntMaxDigits }

// SetIntMaxDigits sets how many digits an int may have as text.
//
//py:def set_int_max_str_digits(maxdigits)
func SetIntMaxDigits(t *object.Thread, digits int) error {
	if digits != 0 && digits < minMaxDigits {
		return t.Raise(object.ValueError, "maxdigits must be 0 or larger than %d", minMaxDigits)
	}
	t.Interp.IntMaxDigits = digits
	return nil
}

// intern returns the one str that the interpreter keeps with this text.
//
//py:def intern(string, /)
func intern(t *object.Thread, s *object.Str) (*object.Str, error) {
	if !s.Value().IsExactStr() {
		return nil, t.Raise(object.TypeError, "can't intern subclass of string")
	}
	return t.InternStr(s), nil
}

// getRefCount returns how many references to an object there are. They are not
// kept count of, so this walks the whole heap. Numbers and None are immortal.
//
//py:def getrefcount(object, /)
func getRefCount(t *object.Thread, v object.Value) int64 {
	if v.IsScalar() || v.IsNone() {
		return 1<<32 - 1
	}
	return int64(t.CountReferences(v.Header()))
}

// getSizeOf returns roughly how many bytes an object takes, without those that it refers to.
//
//py:def getsizeof(object, default=?)
func getSizeOf(t *object.Thread, v, fallback object.Value) (object.Value, error) {
	method := t.Lookup(v.Type(), t.Intern("__sizeof__"))
	if method.IsNil() {
		return object.Int(object.ValueSize), nil
	}
	size, err := t.CallUnbound(method, v)
	if err == nil && size.Shape().Kind != object.KindInt {
		err = t.Raise(object.TypeError, "an integer is required")
	}
	if object.Matches(err, object.TypeError) && !fallback.IsNil() {
		return fallback, nil
	}
	if small, _, _ := object.AsInteger(size.OrNone()); err == nil && small < 0 {
		err = t.Raise(object.ValueError, "__sizeof__() should return >= 0")
	}
	return size, err
}

// utf8 returns the name of an encoding that is always UTF-8.
//
//py:def getdefaultencoding()
//py:def getfilesystemencoding()
func utf8() string { return "utf-8" }

// fileSystemErrors returns the error handler for the names of files.
//
//py:def getfilesystemencodeerrors()
func fileSystemErrors() string { return "surrogateescape" }

// isGILEnabled returns True: threads take turns.
//
//py:def _is_gil_enabled()
func isGILEnabled() bool { return true }

// cpuCountConfig returns -1: nothing overrides the count of processors.
//
//py:def _get_cpu_count_config()
func cpuCountConfig() int { return -1 }

// clearCaches does nothing, as no cache keeps an object from being finalised.
//
//py:def _clear_type_cache()
//py:def _clear_internal_caches()
func clearCaches() {}

// getOriginDepth returns what set_coroutine_origin_tracking_depth was given.
//
//py:def get_coroutine_origin_tracking_depth()
func getOriginDepth(t *object.Thread) int { return t.OriginDepth }

// setOriginDepth has this thread's new coroutines record so many frames in cr_origin.
//
//py:def set_coroutine_origin_tracking_depth(depth)
func setOriginDepth(t *object.Thread, depth int) error {
	if depth < 0 {
		return t.Raise(object.ValueError, "depth must be >= 0")
	}
	t.OriginDepth = depth
	return nil
}
