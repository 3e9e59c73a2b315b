package object

// Reporting the errors that cannot be raised.

var (
	nameWrite    = Name("write")
	nameStderr   = Name("stderr")
	excNameHooks = [...]*Str{Name("unraisablehook"), Name("__unraisablehook__")}
)

// unraisableArgs is the argument of sys.unraisablehook.
var unraisableArgs = &StructSeq{
	Name: "builtins.UnraisableHookArgs", Doc: "An exception that had nowhere to go, and where it arose.",
	Fields: []string{"exc_type", "exc_value", "exc_traceback", "err_msg", "object"}, InSequence: 5,
}

// UnraisableArgsType returns the type of the argument of sys.unraisablehook.
func (t *Thread) UnraisableArgsType() *Type { return unraisableArgs.Type(t) }

// ReportUnraisable hands sys.unraisablehook an exception that no caller can take.
// message may be "" for "Exception ignored in", and obj nil. A stop halts
// the run instead.
func (t *Thread) ReportUnraisable(err error, message string, obj Value) {
	for _, name := range excNameHooks {
		e, ok := err.(*Exception)
		if !ok {
			_ = t.Halt(err)
			return
		}
		hook := t.Sys().GetStr(name)
		if hook.IsNilOrNone() {
			continue
		}
		args := unraisableArgs.New(t, e.Type().Value(), e.Value(), OrNone(e.Traceback), t.strOrNone(message), obj.OrNone())
		if _, err = t.Call(hook, args); err == nil {
			return
		}
		message, obj = "Exception ignored in sys.unraisablehook", hook
	}
}

// WriteStderr writes to sys.stderr, if there is one.
func (t *Thread) WriteStderr(text string) error {
	file := t.Sys().GetStr(nameStderr)
	if file.IsNilOrNone() {
		return nil
	}
	_, err := t.CallMethod(file, nameWrite, t.NewStr(text).Value())
	return err
}
