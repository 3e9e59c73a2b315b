// Package pickle is the module _pickle: it turns objects into bytes and back, in
// protocols 0 to 5, and chooses the opcodes that CPython does.
package pickle

import (
	"cmp"

	"github.com/pitu/pitu/internal/object"
)

const (
	defaultProtocol = 4
	highestProtocol = 5
)

// state holds an interpreter's exceptions, and the tables of copyreg.
type state struct {
	failure, pickling, unpickling *object.Type

	reducers, codeByName, nameByCode, objectByCode object.Value
}

// setUp turns objects into bytes and back.
//
//py:module Module _pickle
func setUp(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.failure == nil {
		if s.failure, err = t.NewClass("_pickle.PickleError", nil, object.ExceptionType); err != nil {
			return err
		}
		var errA, errB error
		s.pickling, errA = t.NewClass("_pickle.PicklingError", nil, s.failure)
		s.unpickling, errB = t.NewClass("_pickle.UnpicklingError", nil, s.failure)
		err = cmp.Or(errA, errB)
	}
	tables := [...]*object.Value{&s.reducers, &s.codeByName, &s.nameByCode, &s.objectByCode}
	for i, name := range [...]string{"dispatch_table", "_extension_registry", "_inverted_registry", "_extension_cache"} {
		if err == nil {
			*tables[i], err = t.ImportFrom("copyreg", name)
		}
	}
	if err == nil {
		m.AddTypes(t, s.failure, s.pickling, s.unpickling, PicklerType, UnpicklerType, BufferType)
	}
	return err
}

// raise is Raise with the verbs of Interpolate.
func raise(t *object.Thread, ty *object.Type, format string, args ...any) error {
	message, err := t.Interpolate(format, args...)
	if err != nil {
		return err
	}
	return t.RaiseArgs(ty, message)
}

// dump writes the pickle of obj to a binary file.
//
//py:def dump(obj, file, protocol=None, *, fix_imports=True, buffer_callback=None)
func dump(t *object.Thread, v, file, protocol object.Value, fixImports bool, bufferCallback object.Value) error {
	p := object.New[pickler](t, PicklerType)
	defer t.Unpin(t.Pin(p.Value()))
	if err := p.init(t, file, protocol, fixImports, bufferCallback); err != nil {
		return err
	}
	return p.dump(t, v)
}

// dumps returns the pickle of obj.
//
//py:def dumps(obj, protocol=None, *, fix_imports=True, buffer_callback=None)
func dumps(t *object.Thread, v, protocol object.Value, fixImports bool, bufferCallback object.Value) ([]byte, error) {
	p := object.New[pickler](t, PicklerType)
	defer t.Unpin(t.Pin(p.Value()))
	if err := p.configure(t, protocol, fixImports, bufferCallback); err != nil {
		return nil, err
	}
	err := p.run(t, v)
	return p.out, err
}

// load reads one pickle from a binary file and returns its object. A pickle can
// run any code: load only those that you trust.
//
//py:def load(file, *, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)
func load(t *object.Thread, file object.Value, fixImports bool, encoding, errors string, buffers object.Value) (object.Value, error) {
	u := object.New[unpickler](t, UnpicklerType)
	defer t.Unpin(t.Pin(u.Value()))
	if err := u.init(t, file, fixImports, encoding, errors, buffers); err != nil {
		return object.Value{}, err
	}
	return u.run(t)
}

// loads returns the object of a pickle. A pickle can run any code: load only those that you trust.
//
//py:def loads(data, /, *, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)
func loads(t *object.Thread, data []byte, fixImports bool, encoding, errors string, buffers object.Value) (object.Value, error) {
	u := object.New[unpickler](t, UnpicklerType)
	defer t.Unpin(t.Pin(u.Value()))
	if err := u.configure(t, fixImports, encoding, errors, buffers); err != nil {
		return object.Value{}, err
	}
	u.data = data
	return u.run(t)
}
