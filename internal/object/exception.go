package object

// Exception is the root of all exceptions.
//
// It is also a Go error. An error of any
// other type is a stop, which no Python code can catch.
//
//py:type BaseException BaseException subclass dict kind=KindException
type Exception struct {
	Header
	Attrs           Attrs
	Args            *Tuple     //py:field BaseException.args
	Traceback       *Traceback //py:field BaseException.__traceback__
	Context         *Exception //py:field BaseException.__context__
	Cause           *Exception //py:field BaseException.__cause__
	SuppressContext bool       //py:field BaseException.__suppress_context__

	fields []Value
}

// Field numbers an attribute that a family of exceptions adds. The families have
// FlagSolid, so no class belongs to two.
type Field int

// The fields that the engine itself needs.
const (
	FieldValue Field = 0 // StopIteration.value
	FieldCode  Field = 0 // SystemExit.code
	FieldName  Field = 0 // of AttributeError, NameError and ImportError
	FieldObj   Field = 1 // AttributeError.obj
)

// Field returns a field, or nil if it was never set.
func (e *Exception) Field(f Field) Value {
	if int(f) < len(e.fields) {
		return e.fields[f]
	}
	return Value{}
}

// SetField sets a field.
func (e *Exception) SetField(f Field, v Value) {
	if e.fields == nil {
		e.fields = make([]Value, max(int(f)+1, 2))
	} else if int(f) >= len(e.fields) {
		e.fields = append(e.fields, make([]Value, int(f)+1-len(e.fields))...)
	}
	e.fields[f] = v
}

// Error gives the type and a plain message. It runs no Python code.
func (e *Exception) Error() string {
	if e.Args != nil && len(e.Args.Items) == 1 {
		if s, ok := AsStr(e.Args.Items[0]); ok {
			return e.Type().Name + ": " + s.s
		}
	}
	return e.Type().Name
}

// AsException returns v as an exception.
func AsException(v Value) (*Exception, bool) { return asKind[Exception](v, KindException) }

// IsExceptionType reports whether v is a class that can be raised.
func IsExceptionType(v Value) bool {
	cls, ok := AsType(v)
	return ok && cls.root.Kind == KindException
}

// Matches reports whether err is an exception of that type.
func Matches(err error, ty *Type) bool {
	e, ok := err.(*Exception)
	return ok && e.Value().IsInstance(ty)
}

// Raise returns an exception with a message, ready to be passed up.
func (t *Thread) Raise(ty *Type, format string, args ...any) error {
	return t.RaiseArgs(ty, t.Sprintf(format, args...))
}

// RaiseArgs returns ty(args...), ready to be passed up.
func (t *Thread) RaiseArgs(ty *Type, args ...Value) error {
	if t.IsPlainException(ty) || ty.heap == nil && len(args) == 0 ||
		ty == AttributeError || ty == NameError {
		e := t.NewException(ty, args)
		e.Context = t.Handled
		return e
	}
	v, err := t.Call(ty.Value(), args...)
	if err != nil {
		return err
	}
	e, ok := AsException(v)
	if !ok {
		return t.Raise(TypeError, "calling <class '%s'> should have returned an instance of BaseException, not %s", ty.Name, v.TypeName())
	}
	return t.Throw(e)
}

// IsPlainException reports whether calling a class makes an exception that only keeps the arguments.
func (t *Thread) IsPlainException(ty *Type) bool {
	if ty.heap == nil {
		return ty.Flags&flagKeepsArgs != 0
	}
	return ty.root.Kind == KindException && t.Special(ty, SlotInit).Header() == baseExceptionData.slots[SlotInit] && t.Special(ty, SlotNew).Header() == baseExceptionData.slots[SlotNew]
}

// Throw returns e ready to be passed up, with the handled exception as its context.
func (t *Thread) Throw(e *Exception) error {
	e.SetContext(t.Handled)
	return e
}

// SetContext makes context, unless it is nil, the __context__ of e, and cuts any
// cycle that this would close.
func (e *Exception) SetContext(context *Exception) {
	if context == nil || context == e {
		return
	}
	// The slow pointer notices a cycle that a program made by hand.
	slow := context
	for link, steps := context, 0; link.Context != nil; steps++ {
		if link.Context == e {
			link.Context = nil
			break
		}
		if link = link.Context; link == slow {
			break
		}
		if steps%2 == 1 {
			slow = slow.Context
		}
	}
	e.Context = context
}

// RaiseFrom is Raise with cause as both __cause__ and __context__. A stop stays a stop.
func (t *Thread) RaiseFrom(cause error, ty *Type, format string, args ...any) error {
	c, ok := cause.(*Exception)
	if !ok {
		return cause
	}
	err := t.Raise(ty, format, args...)
	if e, ok := err.(*Exception); ok {
		e.Cause, e.Context, e.SuppressContext = c, c, true
	}
	return err
}

// Instantiate turns the operand of "raise" into an exception, calling a class with args.
// It returns nil if v is neither an exception nor such a class.
func (t *Thread) Instantiate(v Value, args ...Value) (*Exception, error) {
	if e, ok := AsException(v); ok || !IsExceptionType(v) {
		return e, nil
	}
	made, err := t.Call(v, args...)
	if err != nil {
		return nil, err
	}
	e, ok := AsException(made)
	if !ok {
		return nil, t.Raise(TypeError, "calling %s should have returned an instance of BaseException, not %s", t.SafeRepr(v), t.SafeRepr(made.Type().Value()))
	}
	return e, nil
}

// RaiseStopIteration returns the StopIteration that carries a generator's result.
func (t *Thread) RaiseStopIteration(result Value) error {
	if result.IsNone() {
		return t.RaiseArgs(StopIteration)
	}
	e := t.NewException(StopIteration, []Value{result})
	e.Context, e.fields = t.Handled, []Value{FieldValue: result}
	return e
}

// RaiseKeyError returns the KeyError for a missing key.
func (t *Thread) RaiseKeyError(key Value) error { return t.RaiseArgs(KeyError, key) }

// Traceback is one step of the way that an exception came.
//
//py:type TracebackType traceback
type Traceback struct {
	Header
	Next   *Traceback //py:field traceback.tb_next
	Frame  *Frame     //py:field traceback.tb_frame
	Offset int        //py:field traceback.tb_lasti
	Line   int        // tb_lineno if a program gave one, else -1: it follows from Offset
}

// AddTraceback notes, in tb, that e has reached that instruction of f.
func (t *Thread) AddTraceback(e *Exception, tb *Traceback, f *Frame, offset int) {
	t.Charge(48)
	tb.Shape, tb.Next, tb.Frame, tb.Offset, tb.Line = &tracebackTypeData.root, e.Traceback, f, offset, -1
	e.Traceback = tb
}
