package object

import "github.com/pitu/pitu/internal/host"

// The fields of OSError.
const (
	FieldErrno Field = iota
	FieldStrerror
	FieldFilename
	FieldFilename2
	FieldWritten // BlockingIOError.characters_written
)

// RaiseOS returns the OSError for what a call of the host returned. An exception
// is passed on as it is, and nil filenames are left out.
func (t *Thread) RaiseOS(err error, filenames ...Value) error {
	if _, ok := err.(*Exception); ok || err == nil {
		return err
	}
	errno := host.ErrnoOf(err)
	args := []Value{Int(errno), t.NewStr(errno.Error()).Value()}
	if len(filenames) > 0 && !filenames[0].IsNil() {
		args = append(args, filenames[0])
		if len(filenames) > 1 && !filenames[1].IsNil() {
			args = append(args, None, filenames[1])
		}
	}
	return t.RaiseArgs(OSError, args...)
}

func osErrorClass(errno host.Errno) *Type {
	switch errno {
	case host.EAGAIN, host.EALREADY, host.EINPROGRESS:
		return BlockingIOError
	case host.ECHILD:
		return ChildProcessError
	case host.EPIPE, host.ESHUTDOWN:
		return BrokenPipeError
	case host.ECONNABORTED:
		return ConnectionAbortedError
	case host.ECONNREFUSED:
		return ConnectionRefusedError
	case host.ECONNRESET:
		return ConnectionResetError
	case host.EEXIST:
		return FileExistsError
	case host.ENOENT:
		return FileNotFoundError
	case host.EINTR:
		return InterruptedError
	case host.EISDIR:
		return IsADirectoryError
	case host.ENOTDIR:
		return NotADirectoryError
	case host.EACCES, host.EPERM:
		return PermissionError
	case host.ESRCH:
		return ProcessLookupError
	case host.ETIMEDOUT:
		return TimeoutError
	}
	return OSError
}

// osErrorWaitsForInit reports whether cls has its own __init__ and not its own
// __new__, so that the arguments of __new__ may mean something else.
func (t *Thread) osErrorWaitsForInit(cls *Type) bool {
	return !t.Inherits(cls, OSError, SlotInit) && t.Inherits(cls, OSError, SlotNew)
}

//py:def OSError.__new__(*args, **kwargs)
func osErrorNew(t *Thread, cls *Type, args []Value, kw Kwargs) (*Exception, error) {
	if t.osErrorWaitsForInit(cls) {
		return t.NewException(cls, nil), nil
	}
	if cls == OSError && len(args) >= 2 && len(args) <= 5 {
		if errno, _, ok := AsInteger(args[0]); ok {
			cls = osErrorClass(host.Errno(errno))
		}
	}
	e := t.NewException(cls, args)
	return e, e.fillOSError(t, args, kw)
}

//py:def OSError.__init__(*args, **kwargs)
func (e *Exception) initOSError(t *Thread, args []Value, kw Kwargs) error {
	if !t.osErrorWaitsForInit(e.Type()) {
		return nil
	}
	return e.fillOSError(t, args, kw)
}

func (e *Exception) fillOSError(t *Thread, args []Value, kw Kwargs) error {
	if err := e.init(t, args, kw); err != nil || len(args) < 2 || len(args) > 5 {
		return err
	}
	e.SetField(FieldErrno, args[0])
	e.SetField(FieldStrerror, args[1])
	switch {
	case len(args) == 2 || args[2].IsNone():
	case e.Type() == BlockingIOError && (t.HasIndex(args[2]) || args[2].Shape().Kind == KindFloat):
		return e.setWritten(t, args[2])
	default:
		e.Args = t.NewTuple(args[:2]...)
		if e.SetField(FieldFilename, args[2]); len(args) == 5 {
			e.SetField(FieldFilename2, nilIfNone(args[4]))
		}
	}
	return nil
}

//py:get OSError.characters_written
func (e *Exception) written(t *Thread) (Value, error) {
	if n := e.Field(FieldWritten); !n.IsNil() {
		return n, nil
	}
	return Value{}, t.Raise(AttributeError, "characters_written")
}

//py:set OSError.characters_written
func (e *Exception) setWritten(t *Thread, value Value) (err error) {
	if value.IsNil() {
		_, err = e.written(t)
	} else {
		var n int
		n, err = t.IndexOr(value, ValueError)
		value = Int(n)
	}
	if err == nil {
		e.SetField(FieldWritten, value)
	}
	return err
}

//py:def OSError.__str__()
func (e *Exception) strOSError(t *Thread) (Value, error) {
	switch {
	case !e.Field(FieldFilename).IsNil() && !e.Field(FieldFilename2).IsNil():
		return t.Interpolate("[Errno %S] %S: %R -> %R", e.field0(), e.field1(), e.field2(), e.field3())
	case !e.Field(FieldFilename).IsNil():
		return t.Interpolate("[Errno %S] %S: %R", e.field0(), e.field1(), e.field2())
	case !e.Field(FieldErrno).IsNil() && !e.Field(FieldStrerror).IsNil():
		return t.Interpolate("[Errno %S] %S", e.field0(), e.field1())
	}
	s, err := e.str(t)
	return OrNone(s), err
}

//py:def OSError.__reduce__()
func (e *Exception) reduceOSError(t *Thread) *Tuple {
	args := e.Args
	if len(args.Items) == 2 && !e.Field(FieldFilename).IsNil() {
		items := []Value{args.Items[0], args.Items[1], e.field2()}
		if !e.Field(FieldFilename2).IsNil() {
			items = append(items, None, e.field3())
		}
		args = t.TupleOf(items)
	}
	return e.recipe(t, args, t.attributesOf(e.Value()))
}
