package builtins

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
)

var (
	nameStdin    = object.Name("stdin")
	nameStdout   = object.Name("stdout")
	nameStderr   = object.Name("stderr")
	nameWrite    = object.Name("write")
	nameFlush    = object.Name("flush")
	nameReadLine = object.Name("readline")
)

// directPrinter is a built-in file that can print with no call of its write method.
type directPrinter interface {
	Print(t *object.Thread, values []object.Value, sep, end object.Value) error
}

func printTo(t *object.Thread, file object.Value, values []object.Value, sep, end object.Value) (err error) {
	if direct, ok := file.Go().(directPrinter); ok && !file.Type().IsHeap() && file.OwnAttr(nameWrite).IsNil() {
		return direct.Print(t, values, sep, end)
	}
	for i := 0; i < len(values) && err == nil; i++ {
		if i > 0 {
			err = writeObject(t, file, sep)
		}
		if err == nil {
			err = writeObject(t, file, values[i])
		}
	}
	if err == nil {
		err = writeObject(t, file, end)
	}
	return err
}

func writeObject(t *object.Thread, file, v object.Value) error {
	write, err := t.GetAttr(file, nameWrite)
	if err != nil {
		return err
	}
	text, err := t.Str(v)
	if err == nil {
		_, err = t.Call(write, text.Value())
	}
	return err
}

func separator(t *object.Thread, name string, given object.Value, otherwise byte) (object.Value, error) {
	if given.IsNone() {
		return object.ASCIIChar(otherwise).Value(), nil
	}
	if given.Shape().Kind != object.KindStr {
		return object.Value{}, t.Raise(object.TypeError, "%s must be None or a string, not %s", name, given.TypeName())
	}
	return given, nil
}

// printValues writes the arguments as text to file, or to sys.stdout, with sep between them and end after.
//
//py:def print(*args, sep=' ', end='\n', file=None, flush=False)
func printValues(t *object.Thread, args []object.Value, sep, end, file object.Value, flush bool) (err error) {
	if file.IsNone() {
		if file = t.Sys().GetStr(nameStdout); file.IsNil() {
			return t.Raise(object.RuntimeError, "lost sys.stdout")
		} else if file.IsNone() {
			return nil
		}
	}
	if sep, err = separator(t, "sep", sep, ' '); err != nil {
		return err
	}
	if end, err = separator(t, "end", end, '\n'); err != nil {
		return err
	}
	if err = printTo(t, file, args, sep, end); err == nil && flush {
		_, err = t.CallMethod(file, nameFlush)
	}
	return err
}

// input writes a prompt and returns a line of sys.stdin, without its end.
//
//py:def input(prompt='', /)
func input(t *object.Thread, prompt object.Value) (object.Value, error) {
	var files [3]object.Value
	for i, name := range [...]*object.Str{nameStdin, nameStdout, nameStderr} {
		if files[i] = t.Sys().GetStr(name); files[i].IsNilOrNone() {
			return object.Value{}, t.Raise(object.RuntimeError, "input(): lost sys.%s", name)
		}
	}
	if prompt != object.EmptyStr.Value() {
		if err := writeObject(t, files[1], prompt); err != nil {
			return object.Value{}, err
		}
	}
	for _, file := range [...]object.Value{files[2], files[1]} {
		if _, err := t.CallMethod(file, nameFlush); err != nil && !object.Matches(err, object.ExceptionType) {
			return object.Value{}, err
		}
	}
	result, err := t.CallMethod(files[0], nameReadLine)
	if err != nil {
		return object.Value{}, err
	}
	line, ok := object.AsStr(result)
	switch {
	case !ok:
		return object.Value{}, t.Raise(object.TypeError, "object.readline() returned non-string")
	case line.Len() == 0:
		return object.Value{}, t.Raise(object.EOFError, "EOF when reading a line")
	}
	return line.Part(t, strings.TrimSuffix(line.String(), "\n")).Value(), nil
}

// breakpoint calls sys.breakpointhook, which starts the debugger.
//
//py:def breakpoint(*args, **kws)
func breakpoint(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	hook := t.Sys().GetStr(t.Intern("breakpointhook"))
	if hook.IsNil() {
		return hook, t.Raise(object.RuntimeError, "lost sys.breakpointhook")
	}
	return t.CallKw(hook, args, kw)
}
