package faulthandler

import (
	"slices"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// registration is a signal's handler that writes a report.
//
//py:type RegistrationType faulthandler.handler
type registration struct {
	object.Header
	target
	allThreads, chain bool
	previous          object.Value // the handler that it replaced
}

// handle writes the report, and may pass the signal on.
//
//py:def handler.__call__(signum, frame, /)
func (r *registration) handle(t *object.Thread, signal, frame object.Value) (err error) {
	if r.report(t, "", r.allThreads, true); r.chain && t.Callable(r.previous) {
		_, err = t.Call(r.previous, signal, frame)
	}
	return err
}

// setHandler is signal.signal, for a signal that is no fault.
func setHandler(t *object.Thread, signal int, handler object.Value) (object.Value, error) {
	if names := host.SignalNames(); signal >= 0 && signal < len(names) &&
		slices.Contains([]string{"SIGSEGV", "SIGFPE", "SIGABRT", "SIGBUS", "SIGILL"}, names[signal]) {
		return object.Value{}, t.Raise(object.RuntimeError, "signal %d cannot be registered, use enable() instead", signal)
	}
	set, err := t.ImportFrom("_signal", "signal")
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(set, object.Int(signal), handler)
}

// register has a signal write the stack of every thread, or only of the main one.
//
//py:def register(signum, file=None, all_threads=True, chain=False)
func register(t *object.Thread, signal int, file object.Value, allThreads, chain bool) error {
	to, err := targetOf(t, file)
	if err != nil {
		return err
	}
	s := object.State[state](t)
	r := s.signals[signal]
	if r == nil {
		r = object.New[registration](t, RegistrationType)
		if r.previous, err = setHandler(t, signal, r.Value()); err != nil {
			return err
		}
		if s.signals == nil {
			s.signals = map[int]*registration{}
		}
		s.signals[signal] = r
	}
	r.target, r.allThreads, r.chain = to, allThreads, chain
	return nil
}

// unregister undoes register, and returns whether there was anything to undo.
//
//py:def unregister(signum, /)
func unregister(t *object.Thread, signal int) (bool, error) {
	s := object.State[state](t)
	r := s.signals[signal]
	if r == nil {
		return false, nil
	}
	delete(s.signals, signal)
	_, err := setHandler(t, signal, r.previous)
	return true, err
}
