package codecs

import (
	"strings"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/object"
)

// registerError names a function that takes a UnicodeError, and returns a replacement and where to go on.
//
//py:def register_error(errors, handler, /)
func registerError(t *object.Thread, name string, handler object.Value) error {
	if !t.Callable(handler) {
		return t.Raise(object.TypeError, "handler must be callable")
	}
	registry := object.State[object.Codecs](t)
	if registry.Handlers == nil {
		registry.Handlers = map[string]object.Value{}
	}
	registry.Handlers[name] = handler
	return nil
}

// standardHandlers keeps the objects for the built-in handlers, so that each is made once.
type standardHandlers struct{ byName map[string]object.Value }

// lookupError returns the error handler of that name, or raises LookupError.
//
//py:def lookup_error(name, /)
func lookupError(t *object.Thread, name string) (object.Value, error) {
	if handler, ok := object.State[object.Codecs](t).Handlers[name]; ok {
		return handler, nil
	}
	if codec.Builtin(name, false) == nil {
		return object.Value{}, t.Raise(object.LookupError, "unknown error handler name '%s'", name)
	}
	standard := object.State[standardHandlers](t)
	if standard.byName == nil {
		standard.byName = map[string]object.Value{}
	}
	if standard.byName[name].IsNil() {
		standard.byName[name] = t.NewBuiltin(&object.Native{
			Name: name + "_errors", PosOnly: 1, Positional: 1, Required: 1, Params: []string{"exc"},
			Doc: "The error handler '" + name + "'.", Signature: "(exc, /)",
			F1: func(t *object.Thread, exception object.Value) (object.Value, error) {
				return handle(t, name, exception)
			},
		}, object.None).Value()
	}
	return standard.byName[name], nil
}

// handle applies a built-in handler to an exception.
func handle(t *object.Thread, name string, v object.Value) (object.Value, error) {
	e, isException := object.AsException(v)
	if name == "strict" {
		if !isException {
			return object.Value{}, t.Raise(object.TypeError, "codec must pass exception instance")
		}
		return object.Value{}, t.Throw(e)
	}
	decoding, translating := v.IsInstance(object.UnicodeDecodeError), v.IsInstance(object.UnicodeTranslateError)
	handler := codec.Builtin(name, decoding)
	if translating && name != "ignore" && name != "replace" && name != "backslashreplace" {
		handler = nil
	}
	if handler == nil || !decoding && !translating && !v.IsInstance(object.UnicodeEncodeError) {
		return object.Value{}, t.Raise(object.TypeError, "don't know how to handle %s in error callback", v.TypeName())
	}
	f, err := failureOf(t, v, decoding)
	if err != nil {
		return object.Value{}, err
	}
	fix, err := handler(f)
	if err != nil {
		return object.Value{}, t.Throw(e)
	}
	if translating && name == "replace" {
		fix.Text = strings.ReplaceAll(fix.Text, "?", "\uFFFD")
	}
	if fix.IsBytes {
		return t.NewTuple(t.NewBytes(fix.Text).Value(), object.Int(fix.Resume)).Value(), nil
	}
	return t.NewTuple(t.NewStr(fix.Text).Value(), object.Int(fix.Resume)).Value(), nil
}

// failureOf reads the attributes of a UnicodeError, and brings its positions within its object.
func failureOf(t *object.Thread, exception object.Value, decoding bool) (_ *codec.Failure, err error) {
	var fields [4]object.Value
	for i, name := range [...]string{"encoding", "object", "start", "end"} {
		if fields[i], err = t.GetAttr(exception, t.Intern(name)); err != nil {
			return nil, err
		}
	}
	f := &codec.Failure{Decoding: decoding}
	if encoding, ok := object.AsStr(fields[0]); ok {
		f.Encoding = encoding.String()
	}
	if f.Start, err = t.ToInt(fields[2]); err != nil {
		return nil, err
	}
	if f.End, err = t.ToInt(fields[3]); err != nil {
		return nil, err
	}
	clamp := func(length int) (start, end int) {
		f.Start, f.End = max(min(f.Start, length-1), 0), min(max(f.End, 1), length)
		return f.Start, max(f.Start, f.End)
	}
	if b, ok := object.AsBytes(fields[1]); ok && decoding {
		start, end := clamp(len(b.String()))
		f.Input, f.Bad = b.String(), b.String()[start:end]
	} else if s, ok := object.AsStr(fields[1]); ok && !decoding {
		start, end := clamp(s.Len())
		f.Input, f.Bad = s.String(), s.Slice(t, start, end).String()
	} else if decoding {
		err = t.Raise(object.TypeError, "object attribute must be bytes")
	} else {
		err = t.Raise(object.TypeError, "object attribute must be unicode")
	}
	return f, err
}
