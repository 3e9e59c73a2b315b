// Package signalmod is the module _signal. A signal that has a Python handler
// is posted to the interpreter, whose main thread runs the handler at its next poll.
package signalmod

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// The numbers that all systems agree on, and the two handlers that are not functions.
const (
	sigint      = 2
	sigkill     = 9
	sigpipe     = 13
	sigalrm     = 14
	signalCount = 65

	defaultAction = 0
	ignoreAction  = 1
)

type state struct {
	handlers [signalCount]object.Value // nil where the program has chosen nothing
	pending  [signalCount]atomic.Bool
	wakeupFD atomic.Int64 // plus 1, so that 0 is none
	timer    intervalTimer
}

// initModule lets a program choose what signals do.
//
//py:module Module _signal
func initModule(t *object.Thread, m *object.Module) error {
	for number, name := range host.SignalNames() {
		if name != "" {
			m.Set(t, name, object.Int(number))
		}
	}
	oscall.AddConstants(t, m, []oscall.Constant{
		{Name: "SIG_DFL", Value: defaultAction},
		{Name: "SIG_IGN", Value: ignoreAction},
		{Name: "NSIG", Value: signalCount},
		{Name: "ITIMER_REAL"},
	})
	m.Set(t, "default_int_handler", defaultHandler(t))
	failure, err := t.NewClass("signal.ItimerError", nil, object.OSError)
	m.Set(t, "ItimerError", object.OrNone(failure))
	object.State[state](t).timer.failure = failure
	return err
}

// interrupt raises KeyboardInterrupt. It is the usual handler of SIGINT.
//
//py:def default_int_handler(signalnum, frame, /)
func interrupt(t *object.Thread, _ int, _ object.Value) error {
	return t.RaiseArgs(object.KeyboardInterrupt)
}

// defaultHandler is the interpreter's one default_int_handler, which exists before the module does.
func defaultHandler(t *object.Thread) object.Value {
	s := object.State[state](t)
	if s.handlers[0].IsNil() {
		s.handlers[0] = oscall.Function(t, Module, "default_int_handler")
	}
	return s.handlers[0]
}

// Install makes Ctrl-C raise KeyboardInterrupt, unless the process was told to ignore it.
func Install(t *object.Thread) error {
	if t.Interp.Host.SignalIgnored(sigint) {
		return nil
	}
	_, err := setHandler(t, sigint, defaultHandler(t))
	return err
}

func checkNumber(t *object.Thread, number int) error {
	if number < 1 || number >= signalCount {
		return t.Raise(object.ValueError, "signal number out of range")
	}
	return nil
}

func checkMainThread(t *object.Thread, function string) error {
	if t != t.Interp.Main {
		return t.Raise(object.ValueError, "%s only works in main thread of the main interpreter", function)
	}
	return nil
}

// getHandler returns what a signal does: SIG_DFL, SIG_IGN or a function.
//
//py:def getsignal(signalnum, /)
func getHandler(t *object.Thread, number int) (object.Value, error) {
	if err := checkNumber(t, number); err != nil {
		return object.Value{}, err
	}
	if handler := object.State[state](t).handlers[number]; !handler.IsNil() {
		return handler, nil
	}
	if number == sigpipe || t.Interp.Host.SignalIgnored(number) {
		return object.Int(ignoreAction), nil
	}
	return object.Int(defaultAction), nil
}

// setHandler chooses what a signal does, and returns what it did. A function gets the number and a frame.
//
//py:def signal(signalnum, handler, /)
func setHandler(t *object.Thread, number int, handler object.Value) (object.Value, error) {
	old, err := getHandler(t, number)
	if err = cmp.Or(checkMainThread(t, "signal"), err); err != nil {
		return object.Value{}, err
	}
	s, in := object.State[state](t), t.Interp
	switch {
	case handler != object.Int(defaultAction) && handler != object.Int(ignoreAction) && !t.Callable(handler):
		err = t.Raise(object.TypeError, "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
	case number == sigkill || number == slices.Index(host.SignalNames(), "SIGSTOP"):
		err = host.EINVAL
	case handler == object.Int(defaultAction):
		err = in.Host.ResetSignal(number)
	case handler == object.Int(ignoreAction):
		err = in.Host.IgnoreSignal(number)
	default:
		err = in.Host.CatchSignal(number, func(number int) { s.deliver(in, number) })
	}
	if err == nil {
		s.handlers[number] = handler
	}
	return old, oscall.Error(t, err)
}

// deliver has the handler run soon. Any goroutine may call it.
func (s *state) deliver(in *object.Interp, number int) {
	if !s.pending[number].Swap(true) {
		in.Post(func(t *object.Thread) error { return s.handle(t, number) })
	}
	if fd := s.wakeupFD.Load() - 1; fd >= 0 {
		_, _ = in.Host.Write(nil, int(fd), []byte{byte(number)}) // if it is full, its reader will wake anyway
	}
}

func (s *state) isCaught(number int) bool {
	return !s.handlers[number].IsNil() && !s.handlers[number].IsInt()
}

func (s *state) handle(t *object.Thread, number int) (err error) {
	if s.pending[number].Store(false); s.isCaught(number) {
		_, err = t.Call(s.handlers[number], object.Int(number), object.OrNone(t.Interp.Engine.Frame(t, 0)))
	}
	return err
}

// Simulate acts as if a signal had arrived, if that has a Python handler.
func Simulate(t *object.Thread, number int) error {
	if err := checkNumber(t, number); err != nil {
		return err
	}
	if s := object.State[state](t); s.isCaught(number) {
		s.deliver(t.Interp, number)
	}
	return t.Poll()
}

// Raise sends a signal to this process.
//
//py:def raise_signal(signalnum, /)
func Raise(t *object.Thread, number oscall.Int) error {
	if number > 0 && number < signalCount && object.State[state](t).isCaught(int(number)) {
		return Simulate(t, int(number)) // through the system, it could come after the next statement
	}
	return oscall.Error(t, t.Interp.Host.Kill(t.Interp.Host.Identity().PID, int(number)))
}

// pause waits for a signal.
//
//py:def pause()
func pause(t *object.Thread) error {
	_ = oscall.Blocking(t, func(wake host.Wake) error {
		<-wake
		return nil
	})
	return t.Poll()
}

// setWakeupFD has the number of each signal written to a descriptor, or to none for -1, and returns the old one.
//
//py:def set_wakeup_fd(fd, /, *, warn_on_full_buffer=True)
func setWakeupFD(t *object.Thread, fd oscall.Int, _ bool) (int64, error) {
	if err := checkMainThread(t, "set_wakeup_fd"); err != nil {
		return 0, err
	}
	if fd != -1 {
		flags, err := t.Interp.Host.Fcntl(int(fd), host.GetFlags, 0)
		if err != nil {
			return 0, oscall.Error(t, err)
		}
		if flags&host.NonBlock == 0 {
			return 0, t.Raise(object.ValueError, "the fd %d must be in non-blocking mode", fd)
		}
	}
	return object.State[state](t).wakeupFD.Swap(int64(fd)+1) - 1, nil
}

// sigInterrupt only checks the number: here every signal that has a handler interrupts waits.
//
//py:def siginterrupt(signalnum, flag, /)
func sigInterrupt(t *object.Thread, number, _ int) error { return checkNumber(t, number) }

// describe returns what a signal means, such as 'Interrupt'.
//
//py:def strsignal(signalnum, /)
func describe(t *object.Thread, number int) (object.Value, error) {
	if err := checkNumber(t, number); err != nil || number >= len(host.SignalNames()) {
		return object.None, err
	}
	text := syscall.Signal(number).String()
	return t.NewStr(strings.ToUpper(text[:1]) + text[1:]).Value(), nil
}

// validSignals returns the set of the signals' numbers.
//
//py:def valid_signals()
func validSignals(t *object.Thread) (object.Value, error) {
	var numbers []object.Value
	for number, name := range host.SignalNames() {
		if name != "" {
			numbers = append(numbers, object.Int(number))
		}
	}
	return t.Call(object.SetType.Value(), t.ListOf(numbers).Value())
}
