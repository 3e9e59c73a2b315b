package threadmod

import (
	"strconv"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

var hookArgs = &object.StructSeq{
	Name: "_thread._ExceptHookArgs", Doc: "What threading.excepthook is told.",
	Fields: []string{"exc_type", "exc_value", "exc_traceback", "thread"},
}

// exceptHook prints an exception that ended a thread.
//
//py:def _excepthook(args, /)
func exceptHook(t *object.Thread, args object.Value) (err error) {
	if args.Type() != hookArgs.Type(t) {
		return t.Raise(object.TypeError, "_thread.excepthook argument type must be ExceptHookArgs")
	}
	if hookArgs.Field(args, 0) == object.SystemExit.Value() {
		return nil
	}
	failed, name := hookArgs.Field(args, 3), t.NewStr(strconv.FormatInt(Ident(t), 10))
	file := t.Sys().GetStr(t.Intern("stderr"))
	if file.IsNilOrNone() && !failed.IsNone() {
		file, err = t.GetAttr(failed, t.Intern("_stderr"))
	}
	if file.IsNilOrNone() {
		return err
	}
	own, err := t.FindAttr(failed, t.Intern("name"))
	if !own.IsNil() {
		name, err = t.Str(own)
	}
	if err != nil {
		return err
	}
	report := "Exception in thread " + name.String() + ":\n"
	if e, ok := object.AsException(hookArgs.Field(args, 1)); ok {
		report += traceback.Format(t, e)
	}
	if _, err = t.CallMethod(file, t.Intern("write"), t.NewStr(report).Value()); err == nil {
		_, err = t.CallMethod(file, t.Intern("flush"))
	}
	return err
}
