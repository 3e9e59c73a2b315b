// Package atexit is the module atexit: functions to call when the program ends.
package atexit

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// Functions to call when the program ends.
//
//py:module Module atexit

type callback struct {
	fn   object.Value
	args []object.Value
	kw   object.Kwargs
}

// callbacks are in order of registration. One that was removed has a nil fn,
// so that a loop over them is not upset by the code that it calls.
type callbacks struct{ list []*callback }

// register has func(*args, **kwargs) called at exit, and returns func.
//
//py:def register(*args, **kwargs)
func register(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	if len(args) == 0 {
		return object.Value{}, t.Raise(object.TypeError, "register() takes at least 1 argument (0 given)")
	}
	if !t.Callable(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "the first argument must be callable")
	}
	kw.Values = slices.Clone(kw.Values)
	all := object.State[callbacks](t)
	all.list = append(all.list, &callback{args[0], slices.Clone(args[1:]), kw})
	return args[0], nil
}

// unregister undoes every registration of func.
//
//py:def unregister(func, /)
func unregister(t *object.Thread, fn object.Value) error {
	all := object.State[callbacks](t)
	for _, c := range all.list {
		if c.fn.IsNil() {
			continue
		}
		equal, err := t.Equal(c.fn, fn)
		if err != nil {
			return err
		}
		if equal {
			*c = callback{}
		}
	}
	all.list = slices.DeleteFunc(slices.Clone(all.list), func(c *callback) bool { return c.fn.IsNil() })
	return nil
}

// Run calls the registered functions, latest first, and forgets them.
//
// It reports their exceptions as unraisable, and fails only with a stop.
//
//py:def _run_exitfuncs()
func Run(t *object.Thread) error {
	defer forget(t)
	for _, c := range slices.Backward(object.State[callbacks](t).list) {
		fn := c.fn
		if fn.IsNil() {
			continue
		}
		_, err := t.CallKw(fn, c.args, c.kw)
		if _, raised := err.(*object.Exception); raised {
			t.ReportUnraisable(err, "Exception ignored in atexit callback "+t.SafeRepr(fn), object.None)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// forget drops every registered function.
//
//py:def _clear()
func forget(t *object.Thread) {
	all := object.State[callbacks](t)
	for _, c := range all.list {
		*c = callback{}
	}
	all.list = nil
}

// count returns how many functions are registered.
//
//py:def _ncallbacks()
func count(t *object.Thread) int { return len(object.State[callbacks](t).list) }
