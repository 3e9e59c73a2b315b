package sys

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

// displayHook prints the value of an expression at the prompt, and keeps it in _.
//
//py:def displayhook(object, /)
func displayHook(t *object.Thread, v object.Value) error {
	if v.IsNone() {
		return nil
	}
	last := t.Intern("_")
	t.Interp.Builtins.SetStr(t, last, object.None)
	out := t.Sys().GetStr(t.Intern("stdout"))
	if out.IsNilOrNone() {
		return t.Raise(object.RuntimeError, "lost sys.stdout")
	}
	text, err := t.Repr(v)
	if err == nil {
		_, err = t.CallMethod(out, t.Intern("write"), text.Value())
	}
	if object.Matches(err, object.UnicodeEncodeError) {
		if text, err = t.ASCII(v); err == nil {
			_, err = t.CallMethod(out, t.Intern("write"), text.Value())
		}
	}
	if err == nil {
		_, err = t.CallMethod(out, t.Intern("write"), object.ASCIIChar('\n').Value())
		t.Interp.Builtins.SetStr(t, last, v)
	}
	return err
}

// exceptHook prints an uncaught exception.
//
//py:def excepthook(exctype, value, traceback, /)
func exceptHook(t *object.Thread, _, v, tb object.Value) error { return traceback.Print(t, v, tb) }

// unraisableHook prints an exception that no caller could take.
//
//py:def unraisablehook(unraisable, /)
func unraisableHook(t *object.Thread, args object.Value) error {
	return traceback.PrintUnraisable(t, args)
}

// breakpointHook calls the function that PYTHONBREAKPOINT names, or pdb.set_trace.
//
//py:def breakpointhook(*args, **kws)
func breakpointHook(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	target, _ := t.Interp.Host.Getenv("PYTHONBREAKPOINT")
	if ignore, _ := t.FindAttr(t.Sys().GetStr(t.Intern("flags")).OrNone(), t.Intern("ignore_environment")); target == "" || ignore == object.Int(1) {
		target = "pdb.set_trace"
	}
	if target == "0" {
		return object.None, nil
	}
	target = t.DecodeFS(target).String()
	module, name := "builtins", target
	if dot := strings.LastIndexByte(target, '.'); dot >= 0 {
		module, name = target[:dot], target[dot+1:]
	}
	hook, err := t.ImportFrom(module, name)
	if object.Matches(err, object.ImportError) || object.Matches(err, object.AttributeError) || err != nil && strings.HasPrefix(target, ".") {
		return object.None, t.Warn(object.RuntimeWarning, 0, `Ignoring unimportable $PYTHONBREAKPOINT: "%s"`, target)
	}
	if err != nil {
		return hook, err
	}
	return t.CallKw(hook, args, kw)
}

type auditHooks struct{ hooks []object.Value }

// addAuditHook adds a function that sys.audit calls.
//
//py:def addaudithook(hook)
func addAuditHook(t *object.Thread, hook object.Value) error {
	err := audit(t, t.Intern("sys.addaudithook"), nil)
	if object.Matches(err, object.RuntimeError) {
		return nil
	}
	if state := object.State[auditHooks](t); err == nil {
		state.hooks = append(state.hooks, hook)
	}
	return err
}

// audit passes an event to the audit hooks.
//
//py:def audit(event, /, *args)
func audit(t *object.Thread, event *object.Str, args []object.Value) error {
	for _, hook := range object.State[auditHooks](t).hooks {
		if _, err := t.Call(hook, event.Value(), t.NewTuple(args...).Value()); err != nil {
			return err
		}
	}
	return nil
}

var asyncGenHooks = &object.StructSeq{Name: "builtins.asyncgen_hooks", Doc: "The hooks on async generators.", Fields: []string{"firstiter", "finalizer"}}

// getAsyncGenHooks returns what set_asyncgen_hooks was given.
//
//py:def get_asyncgen_hooks()
func getAsyncGenHooks(t *object.Thread) object.Value {
	return asyncGenHooks.New(t, t.AsyncGenFirstIter.OrNone(), t.AsyncGenFinalizer.OrNone())
}

// setAsyncGenHooks sets what is called when an async generator is first used, and when it is dropped.
//
//py:def set_asyncgen_hooks(firstiter=?, finalizer=?)
func setAsyncGenHooks(t *object.Thread, firstIter, finalizer object.Value) error {
	hooks := [...]struct {
		name  string
		v     object.Value
		field *object.Value
	}{{"finalizer", finalizer, &t.AsyncGenFinalizer}, {"firstiter", firstIter, &t.AsyncGenFirstIter}}
	for _, hook := range hooks {
		if !hook.v.IsNilOrNone() && !t.Callable(hook.v) {
			return t.Raise(object.TypeError, "callable %s expected, got %s", hook.name, hook.v.TypeName())
		}
	}
	for _, hook := range hooks {
		if !hook.v.IsNil() {
			*hook.field = nilIfNone(hook.v)
		}
	}
	return nil
}

func nilIfNone(v object.Value) object.Value {
	if v.IsNone() {
		return object.Value{}
	}
	return v
}
