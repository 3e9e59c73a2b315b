package asyncio

import "github.com/pitu/pitu/internal/object"

// awaiter is what awaiting a future drives.
//
//py:type awaiterType _asyncio.FutureIter iterator
type awaiter struct {
	object.Header
	future *future // nil once closed
}

//py:def Future.__await__()
//py:def Future.__iter__()
func (f *future) await(t *object.Thread) (*awaiter, error) {
	a := object.New[awaiter](t, awaiterType)
	a.future = f
	return a, f.check(t)
}

//py:def FutureIter.__next__()
func (a *awaiter) next(t *object.Thread) (object.Value, error) {
	switch f := a.future; {
	case f == nil:
		return object.Value{}, nil
	case f.progress != pending:
		result, err := f.outcome(t)
		if err != nil || result.IsNone() {
			return object.Value{}, err
		}
		return object.Value{}, t.RaiseStopIteration(result)
	case f.blocking:
		return object.Value{}, t.Raise(object.RuntimeError, "await wasn't used with future")
	default:
		f.blocking = true
		return f.Value(), nil
	}
}

//py:def FutureIter.send(value, /)
func (a *awaiter) send(t *object.Thread, _ object.Value) (object.Value, error) {
	return t.NextOrStop(a.Value())
}

//py:def FutureIter.throw(type, value=?, traceback=?, /)
func (a *awaiter) throw(t *object.Thread, kind, value, traceback object.Value) (err error) {
	if !value.IsNil() {
		if err := t.Warn(object.DeprecationWarning, 1, "the (type, exc, tb) signature of throw() is deprecated, use the single-arg signature instead."); err != nil {
			return err
		}
	}
	e, isInstance := object.AsException(kind)
	switch {
	case !traceback.IsNilOrNone() && traceback.Type() != object.TracebackType:
		return t.Raise(object.TypeError, "throw() third argument must be a traceback")
	case isInstance && !value.IsNilOrNone():
		return t.Raise(object.TypeError, "instance exception may not have a separate value")
	case isInstance:
	case !object.IsExceptionType(kind):
		return t.Raise(object.TypeError, "exceptions must be classes deriving BaseException or instances of such a class")
	case value.IsNilOrNone():
		e, err = t.Instantiate(kind)
	case value.IsInstance(object.Cast[object.Type](kind)):
		e, _ = object.AsException(value)
	default:
		e, err = t.Instantiate(kind, value)
	}
	if err != nil {
		return err
	}
	if a.close(); !traceback.IsNilOrNone() {
		e.Traceback = object.Cast[object.Traceback](traceback)
	}
	return e
}

//py:def FutureIter.close()
func (a *awaiter) close() { a.future = nil }
