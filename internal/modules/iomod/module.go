// Package iomod is the module _io: raw files, the buffers over them, the text
// layer over those, and files in memory.
//
// Each layer talks to the one below through Python methods, so that any object
// can stand there, and takes a direct path when that object is exactly ours.
package iomod

import (
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

const (
	defaultBufferSize = 8192
	// diskBufferSize is for regular files, where nobody waits for the next few bytes.
	diskBufferSize = 64 << 10
)

// state is what the module keeps for one interpreter.
type state struct {
	unsupported *object.Type
	open        object.Value
	unflushed   []unflushed
	room        []byte // for File.read
	standard    []*Text
}

// initModule has the classes behind open() and the io module.
//
//py:module Module _io
func initModule(t *object.Thread, m *object.Module) error {
	unsupported, err := unsupportedType(t)
	if err != nil {
		return err
	}
	m.AddTypes(t, BaseType, RawBaseType, BufferedBaseType, TextBaseType, FileType, ReaderType, WriterType, RandomType,
		PairType, TextType, NewlineDecoderType, BytesIOType, StringIOType, object.BlockingIOError)
	m.Set(t, "UnsupportedOperation", unsupported.Value())
	m.Set(t, "open", OpenFunction(t))
	m.Set(t, "DEFAULT_BUFFER_SIZE", object.Int(defaultBufferSize))
	return nil
}

// OpenFunction returns the built-in open, which exists before the module does.
func OpenFunction(t *object.Thread) object.Value {
	s := object.State[state](t)
	if s.open.IsNil() {
		s.open = oscall.Function(t, Module, "open")
	}
	return s.open
}

func unsupportedType(t *object.Thread) (_ *object.Type, err error) {
	s := object.State[state](t)
	if s.unsupported == nil {
		s.unsupported, err = t.NewClass("io.UnsupportedOperation", nil, object.OSError, object.ValueError)
	}
	return s.unsupported, err
}

func unsupported(t *object.Thread, message string) error {
	ty, err := unsupportedType(t)
	if err != nil {
		return err
	}
	return t.Raise(ty, "%s", message)
}
