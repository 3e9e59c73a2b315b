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

// pickleBuffer marks memory that protocol 5 may hand over outside the pickle.
//
//py:type BufferType pickle.PickleBuffer weak
type pickleBuffer struct {
	object.Header
	view *object.MemoryView // nil once released
}

//py:def PickleBuffer.__new__(buffer, /)
func newBuffer(t *object.Thread, cls *object.Type, v object.Value) (b *pickleBuffer, err error) {
	if !t.IsBytesLike(v) {
		return nil, t.Raise(object.TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	}
	b = object.New[pickleBuffer](t, cls)
	b.view, err = t.NewMemoryView(v)
	return b, err
}

func (b *pickleBuffer) check(t *object.Thread) error {
	if b.view == nil {
		return t.Raise(object.ValueError, "operation forbidden on released PickleBuffer object")
	}
	return nil
}

// Buffer returns the wrapped memory.
func (b *pickleBuffer) Buffer(t *object.Thread) (object.Buffer, error) {
	if err := b.check(t); err != nil {
		return object.Buffer{}, err
	}
	return b.view.Buffer(t)
}

// WrappedView makes a memoryview of b one of the wrapped object.
func (b *pickleBuffer) WrappedView() *object.MemoryView { return b.view }

//py:def PickleBuffer.__buffer__(flags, /)
func (b *pickleBuffer) export(t *object.Thread, flags int) (*object.MemoryView, error) {
	return object.BufferMethod(t, b.Value(), flags)
}

// raw returns a memoryview of the memory as plain bytes.
//
//py:def PickleBuffer.raw()
func (b *pickleBuffer) raw(t *object.Thread) (object.Value, error) {
	switch memory, err := b.Buffer(t); {
	case object.Matches(err, object.BufferError):
		return object.Value{}, t.Raise(object.BufferError, "cannot extract raw buffer from non-contiguous buffer")
	case err != nil:
		return object.Value{}, err
	case len(memory.Data) == 0:
		return t.MemoryViewOf(nil, memory.ReadOnly).Value(), nil
	}
	return t.CallMethod(b.view.Value(), t.Intern("cast"), object.ASCIIChar('B').Value())
}

// release lets go of the memory.
//
//py:def PickleBuffer.release()
func (b *pickleBuffer) release(t *object.Thread) (err error) {
	if b.view != nil {
		err, b.view = b.view.Release(t), nil
	}
	return err
}
