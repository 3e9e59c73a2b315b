package sys

import "github.com/pitu/pitu/internal/object"

// setTrace sets the function that is told of each call, line, return and exception in this thread.
//
//py:def settrace(function, /)
func setTrace(t *object.Thread, fn object.Value) {
	t.Trace = nilIfNone(fn)
	t.Interp.Engine.Reconfigure(t)
}

// setProfile sets the function that is told of each call and return in this thread.
//
//py:def setprofile(function, /)
func setProfile(t *object.Thread, fn object.Value) {
	t.Profile = nilIfNone(fn)
	t.Interp.Engine.Reconfigure(t)
}

// setTraceAll is settrace for every thread.
//
//py:def _settraceallthreads(function, /)
func setTraceAll(t *object.Thread, fn object.Value) {
	for _, thread := range t.Interp.Threads {
		setTrace(thread, fn)
	}
}

// setProfileAll is setprofile for every thread.
//
//py:def _setprofileallthreads(function, /)
func setProfileAll(t *object.Thread, fn object.Value) {
	for _, thread := range t.Interp.Threads {
		setProfile(thread, fn)
	}
}

// getTrace returns what settrace was given.
//
//py:def gettrace()
func getTrace(t *object.Thread) object.Value { return t.Trace.OrNone() }

// getProfile returns what setprofile was given.
//
//py:def getprofile()
func getProfile(t *object.Thread) object.Value { return t.Profile.OrNone() }

// callTracing calls a function with tracing on, from inside a trace function.
//
//py:def call_tracing(func, args, /)
func callTracing(t *object.Thread, fn object.Value, args *object.Tuple) (object.Value, error) {
	set := func(inTrace bool) {
		t.InTrace = inTrace
		t.Interp.Engine.Reconfigure(t)
	}
	defer set(t.InTrace)
	set(false)
	return t.Call(fn, args.Items...)
}
