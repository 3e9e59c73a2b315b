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

// directWriter is a built-in file that can take an object with no call of its write method.
type directWriter interface {
	WriteObject(t *object.Thread, v object.Value) error
}

// printer writes objects to a file as text.
type printer struct {
	file   object.Value
	direct directWriter // or nil
}

func newPrinter(file object.Value) printer {
	p := printer{file: file}
	if !file.Type().IsHeap() && file.OwnAttr(nameWrite).IsNil() {
		p.direct, _ = file.Go().(directWriter)
	}
	return p
}

func (p printer) write(t *object.Thread, v object.Value) error {
	if p.direct != nil {
		return p.direct.WriteObject(t, v)
	}
	write, err := t.GetAttr(p.file, nameWrite)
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
		if file = t.Interp.Sys.GetStr(nameStdout); file.IsNil() {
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
	p := newPrinter(file)
	for i := 0; i < len(args) && err == nil; i++ {
		if i > 0 {
			err = p.write(t, sep)
		}
		if err == nil {
			err = p.write(t, args[i])
		}
	}
	if err == nil {
		err = p.write(t, end)
	}
	if err == nil && flush {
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
		if files[i] = t.Interp.Sys.GetStr(name); files[i].IsNilOrNone() {
			return object.Value{}, t.Raise(object.RuntimeError, "input(): lost sys.%s", name)
		}
	}
	if prompt != object.EmptyStr.Value() {
		if err := newPrinter(files[1]).write(t, prompt); err != nil {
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
	hook := t.Interp.Sys.GetStr(t.Intern("breakpointhook"))
	if hook.IsNil() {
		return hook, t.Raise(object.RuntimeError, "lost sys.breakpointhook")
	}
	return t.CallKw(hook, args, kw)
}
