package launch

import (
	"errors"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

// SetFile names the file that the main module comes from.
func (py *Python) SetFile(path string) {
	py.Main.Set(py.Thread, "__file__", py.DecodeFS(path).Value())
	py.Main.Set(py.Thread, "__cached__", object.None)
}

// RunSource runs source code as the main module.
func (py *Python) RunSource(source []byte, filename string) error {
	code, err := builtins.CompileFile(py.Thread, source, py.DecodeFS(filename).String())
	if err != nil {
		return err
	}
	return py.eval(code)
}

// RunCode runs bytecode as the main module.
func (py *Python) RunCode(code *bytecode.Code) error { return py.eval(py.NewCode(code)) }

func (py *Python) eval(code *object.Code) error {
	globals := py.Main.Dict(py.Thread)
	_, err := py.Interp.Engine.Eval(py.Thread, py.NewFunction(code, globals, py.Interp.Builtins), globals.Value())
	return err
}

// RunModule runs a module as the main one. "__main__" names the one in the first
// entry of sys.path. That there is no such module is an error but no exception.
func (py *Python) RunModule(name string) error {
	prepare, err := py.ImportFrom("_pitu_main", "prepare")
	if err != nil {
		return err
	}
	found, err := py.Call(prepare, py.DecodeFS(name).Value(), py.Main.Dict(py.Thread).Value())
	if err != nil {
		return err
	}
	if code, ok := object.As[object.Code](found, object.CodeType); ok {
		return py.eval(code)
	}
	reason, err := py.Str(found)
	if err != nil {
		return err
	}
	return errors.New(reason.String())
}

// Report shows an exception that ended the main program, and returns the exit status for it.
func (py *Python) Report(e *object.Exception) int {
	_ = py.flush("stdout") // so that a terminal shows things in order; Close reports a failure
	if object.Matches(e, object.SystemExit) {
		return py.exitStatus(e)
	}
	details := []object.Value{e.Type().Value(), e.Value(), object.OrNone(e.Traceback)}
	for i, name := range [...]string{"last_type", "last_value", "last_traceback"} {
		py.Sys().SetStr(py.Thread, py.Intern(name), details[i])
	}
	py.Sys().SetStr(py.Thread, py.Intern("last_exc"), e.Value())
	hook := py.Sys().GetStr(py.Intern("excepthook"))
	if hook.IsNil() {
		_ = py.WriteStderr("sys.excepthook is missing\n" + traceback.Format(py.Thread, e))
		return 1
	}
	_, err := py.Call(hook, details...)
	if failure, ok := err.(*object.Exception); ok {
		if object.Matches(failure, object.SystemExit) {
			return py.exitStatus(failure)
		}
		_ = py.WriteStderr("Error in sys.excepthook:\n" + traceback.Format(py.Thread, failure) + "\nOriginal exception was:\n" + traceback.Format(py.Thread, e))
	}
	return 1
}

func (py *Python) exitStatus(e *object.Exception) int {
	status, message := ExitStatus(py.Thread, e)
	if code, _ := py.FindAttr(e.Value(), py.Intern("code")); status == 1 && code.OrNone().Shape().Kind != object.KindInt {
		_ = py.WriteStderr(message + "\n") // there is nowhere else to say it
	}
	return status & 0xff
}

// ExitStatus returns the code of a SystemExit. For one that is no number it is 1, with a message.
func ExitStatus(t *object.Thread, e *object.Exception) (status int, message string) {
	code, _ := t.FindAttr(e.Value(), t.Intern("code"))
	switch small, large, isInt := object.AsInteger(code.OrNone()); {
	case code.IsNilOrNone():
		return 0, ""
	case large != nil:
		return -1, ""
	case isInt:
		return int(small), ""
	}
	if text, err := t.Str(code); err == nil {
		message = text.String()
	}
	return 1, message
}
