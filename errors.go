package pitu

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/modules/posix"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

// ErrClosed is the error of every call after [Interpreter.Close].
var ErrClosed = errors.New("pitu: the interpreter is closed")

// Error is an exception that Python code did not catch, or a failed conversion.
//
// An error that a host function returns becomes a RuntimeError. To raise another
// built-in class, return an Error with only Type and Message, and Err if you like.
type Error struct {
	Type      string  // such as "KeyError" or "json.decoder.JSONDecodeError"
	Message   string  // str of the exception
	Traceback string  // as Python prints it
	Frames    []Frame // outermost first
	Value     Value   // the exception itself
	Err       error   // what a host function returned, if that caused it
}

func (e *Error) Error() string {
	if e.Message == "" {
		return e.Type
	}
	return e.Type + ": " + e.Message
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Frame is one call in a traceback.
type Frame struct {
	File, Function string
	Line           int
}

// Limit says which limit stopped a run.
type Limit string

// The limits that stop a run.
const (
	TimeLimit   Limit = "time" // the context ended
	StepLimit   Limit = "steps"
	MemoryLimit Limit = "memory"
	OutputLimit Limit = "output"
)

// LimitError says that a run was stopped, why, and where.
type LimitError struct {
	Limit     Limit
	Traceback string
	Frames    []Frame // outermost first
	stop      object.Stop
}

func (e *LimitError) Error() string { return e.stop.Error() }

// Unwrap returns the context's error for [TimeLimit].
func (e *LimitError) Unwrap() error { return e.stop.Cause }

// ExitError says that the program called sys.exit or os._exit. Run, RunFile and
// Exec return no error for the code 0.
type ExitError struct {
	Code    int
	Message string // what sys.exit was given in place of a code, which is then 1
}

func (e *ExitError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("exit status %d: %s", e.Code, e.Message), ": ")
}

// PanicError says that a host function panicked. That ends the run, and Python
// code cannot catch it. A panic anywhere else also closes the interpreter.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v", e.Value) }

// Unwrap returns the value of the panic if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

func newPanicError(recovered any) *PanicError { return &PanicError{recovered, debug.Stack()} }

// waitError is for a context that ended before the call's turn came.
func waitError(cause error) error {
	stop := object.Stop{Limit: object.TimeLimit, Cause: cause}
	return &LimitError{Limit: TimeLimit, Traceback: stop.Error() + "\n", stop: stop}
}

func frames(tb *object.Traceback) (all []Frame) {
	for ; tb != nil; tb = tb.Next {
		code := tb.Frame.Code.Data
		all = append(all, Frame{code.Filename, code.Name, tb.LineNumber()})
	}
	return all
}

// fromStop returns the public form of an error that is no exception.
func fromStop(t *object.Thread, err error) error {
	switch stop := err.(type) {
	case *object.Stop:
		limit := [...]Limit{object.TimeLimit: TimeLimit, object.StepLimit: StepLimit, object.MemoryLimit: MemoryLimit, object.OutputLimit: OutputLimit}[stop.Limit]
		return &LimitError{limit, traceback.FormatStop(t, stop), frames(stop.Where), object.Stop{Limit: stop.Limit, Cause: stop.Cause}}
	case *object.Fault:
		return &PanicError{stop.Value, stop.Stack}
	case posix.Exit:
		return &ExitError{Code: int(stop)}
	}
	return err
}

func (in *Interpreter) fromException(t *object.Thread, e *object.Exception) error {
	defer t.Unpin(t.Pin(e.Value()))
	if object.Matches(e, object.SystemExit) {
		code, message := launch.ExitStatus(t, e)
		return &ExitError{code, message}
	}
	public := &Error{
		Type: traceback.ClassName(t, e), Message: "<exception str() failed>", Traceback: traceback.Format(t, e),
		Frames: frames(e.Traceback), Value: in.wrap(t, e.Value()),
	}
	if message, err := t.Str(e.Value()); err == nil {
		public.Message = message.String()
	}
	const maxCauses = 100 // they may form a cycle
	for cause, n := e, 0; cause != nil && n < maxCauses && public.Err == nil; cause, n = cause.Cause, n+1 {
		if carrier, ok := object.As[goError](cause.Value().OwnAttr(nameGoError).OrNone(), goErrorType); ok {
			public.Err = carrier.err
		}
	}
	return public
}

// goError carries a host function's error in an attribute of its exception.
//
//py:type goErrorType pitu.GoError
type goError struct {
	object.Header
	err error
}

var nameGoError = object.Name("__go_error__")

// raise returns the exception for a host function's error.
func (in *Interpreter) raise(t *object.Thread, err error) error {
	// A function that gave up because the run is over must not make that catchable.
	if stop := t.CheckLimits(); stop != nil {
		return stop
	}
	class, message := object.RuntimeError, err.Error()
	switch e := err.(type) {
	case *ExitError:
		if e.Message != "" {
			return t.RaiseArgs(object.SystemExit, newStr(t, e.Message).Value())
		}
		return t.RaiseArgs(object.SystemExit, object.Int(e.Code))
	case *Error:
		if original, failure := in.unwrap(t, e.Value); failure == nil && original.IsInstance(object.BaseException) {
			return object.Cast[object.Exception](original)
		}
		for _, builtin := range object.BuiltinExceptions() {
			if builtin.Name == e.Type {
				class, message = builtin, e.Message
			}
		}
	}
	raised := t.RaiseArgs(class, newStr(t, message).Value())
	if e, ok := raised.(*object.Exception); ok {
		carrier := object.New[goError](t, goErrorType)
		carrier.err = err
		t.SetOwnAttr(e.Value(), nameGoError, carrier.Value())
	}
	return raised
}
