package builtins

import (
	"strconv"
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

// printer writes the pieces of one call of print. A built-in file gets them
// joined, as far as no Python code could tell.
type printer struct {
	file    object.Value
	joins   bool
	pending []byte
}

// maxJoined is the size of a piece that is cheaper to write than to copy.
const maxJoined = 4096

func (p *printer) write(t *object.Thread, v object.Value) error {
	switch {
	case p.joins && v.IsInt():
		p.pending = strconv.AppendInt(p.pending, v.Int(), 10)
		return nil
	case !v.IsScalar() && !v.IsExactStr():
		if err := p.drain(t); err != nil {
			return err
		}
	}
	s, err := t.Str(v)
	if err != nil {
		return err
	}
	if p.joins && len(s.String()) < maxJoined {
		p.pending = append(p.pending, s.String()...)
		return nil
	}
	if err = p.drain(t); err == nil {
		_, err = t.CallMethod(p.file, nameWrite, s.Value())
	}
	return err
}

func (p *printer) drain(t *object.Thread) (err error) {
	if len(p.pending) > 0 {
		_, err = t.CallMethod(p.file, nameWrite, t.CopyStr(p.pending).Value())
		p.pending = p.pending[:0]
	}
	return err
}

// printBuffer is the room for joining that an interpreter's calls of print share.
type printBuffer struct{ free []byte }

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
	shared := object.State[printBuffer](t)
	p := printer{file, !file.Type().IsHeap() && file.OwnAttr(nameWrite).IsNil(), shared.free}
	shared.free = nil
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
	if err == nil {
		err = p.drain(t)
	}
	if shared.free = p.pending[:0]; err == nil && flush {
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
		if err := (&printer{file: files[1]}).write(t, prompt); err != nil {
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
