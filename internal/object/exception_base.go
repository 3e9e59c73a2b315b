package object

import (
	"slices"
	"strings"
)

var nameNotes = Name("__notes__")

//py:def BaseException.__new__(*args, **kwargs)
func exceptionNew(t *Thread, cls *Type, args []Value) *Exception { return t.NewException(cls, args) }

// NewException returns an exception whose __init__ has not run.
func (t *Thread) NewException(cls *Type, args []Value) *Exception {
	if len(args) != 1 || cls.Flags&flagKeepsArgs == 0 && (cls.HasFinalizer() || cls.Layout != baseExceptionData.Layout) {
		e := New[Exception](t, cls)
		e.Args = t.NewTuple(args...)
		return e
	}
	// The usual exception and its arguments are one allocation.
	t.Charge(128)
	b := new(struct {
		Exception
		args withItems[[1]Value]
	})
	b.args.Shape, b.args.items[0], b.args.Items = &tupleTypeData.root, args[0], b.args.items[:]
	b.Shape, b.Args = cls.fresh, &b.args.Tuple
	return &b.Exception
}

//py:def BaseException.__init__(*args, **kwargs)
func (e *Exception) init(t *Thread, args []Value, kw Kwargs) error {
	if kw.Len() > 0 {
		return t.Raise(TypeError, "%s() takes no keyword arguments", e.Type().Name)
	}
	e.keepArgs(t, args)
	return nil
}

// keepArgs makes args e.args, which __new__ has usually done already.
func (e *Exception) keepArgs(t *Thread, args []Value) {
	same := len(args) == len(e.Args.Items)
	for i := 0; same && i < len(args); i++ {
		same = args[i] == e.Args.Items[i]
	}
	if !same {
		e.Args = t.NewTuple(args...)
	}
}

//py:def BaseException.__str__()
func (e *Exception) str(t *Thread) (*Str, error) {
	switch len(e.Args.Items) {
	case 0:
		return EmptyStr, nil
	case 1:
		return t.Str(e.Args.Items[0])
	}
	return t.Str(e.Args.Value())
}

//py:def BaseException.__repr__()
func (e *Exception) repr(t *Thread) (Value, error) {
	name := e.Type().Name
	name = name[strings.LastIndexByte(name, '.')+1:]
	if len(e.Args.Items) == 1 {
		return t.Interpolate("%s(%R)", name, e.Args.Items[0])
	}
	return t.Interpolate("%s%R", name, e.Args.Value())
}

// reduce tells pickle how to rebuild the exception.
//
//py:def BaseException.__reduce__()
func (e *Exception) reduce(t *Thread) *Tuple { return e.recipe(t, e.Args, t.attributesOf(e.Value())) }

func (e *Exception) recipe(t *Thread, args *Tuple, state *Dict) *Tuple {
	if state == nil || state.Len() == 0 {
		return t.NewTuple(e.Type().Value(), args.Value())
	}
	return t.NewTuple(e.Type().Value(), args.Value(), state.Value())
}

// setState restores the attributes that __reduce__ saved.
//
//py:def BaseException.__setstate__(state, /)
func (e *Exception) setState(t *Thread, state Value) error {
	if state.IsNone() {
		return nil
	}
	d, ok := AsDict(state)
	if !ok {
		return t.Raise(TypeError, "state is not a dictionary")
	}
	for key, v := range d.All() {
		var name AttrName
		if err := name.FromPython(t, key); err != nil {
			return err
		}
		if err := t.SetAttr(e.Value(), name.Str, v); err != nil {
			return err
		}
	}
	return nil
}

// withTraceback sets __traceback__ and returns the exception.
//
//py:def BaseException.with_traceback(tb, /)
func (e *Exception) withTraceback(t *Thread, tb Value) (*Exception, error) {
	return e, e.setTraceback(t, tb)
}

// AddNote adds a line that is printed after the exception's message.
//
//py:def BaseException.add_note(note, /)
func (e *Exception) AddNote(t *Thread, note Value) error {
	if note.Shape().Kind != KindStr {
		return t.Raise(TypeError, "note must be a str, not '%s'", note.TypeName())
	}
	notes, err := t.FindAttr(e.Value(), nameNotes)
	if err != nil {
		return err
	}
	if notes.IsNil() {
		return t.SetAttr(e.Value(), nameNotes, t.NewList(note).Value())
	}
	list, ok := AsList(notes)
	if !ok {
		return t.Raise(TypeError, "Cannot add note: __notes__ is not a list")
	}
	return list.Append(t, note)
}

//py:set BaseException.args
func (e *Exception) setArgs(t *Thread, value Value) error {
	if value.IsNil() {
		return t.Raise(TypeError, "args may not be deleted")
	}
	items, err := t.Collect(value)
	if err == nil {
		e.Args = t.TupleOf(items)
	}
	return err
}

//py:set BaseException.__traceback__
func (e *Exception) setTraceback(t *Thread, value Value) error {
	if value.IsNil() {
		return t.Raise(TypeError, "__traceback__ may not be deleted")
	}
	tb, ok := As[Traceback](value, TracebackType)
	if !ok && !value.IsNone() {
		return t.Raise(TypeError, "__traceback__ must be a traceback or None")
	}
	e.Traceback = tb
	return nil
}

// storeLink sets __context__ or __cause__.
func (t *Thread) storeLink(link **Exception, name string, value Value) error {
	if value.IsNil() {
		return t.Raise(TypeError, "__%s__ may not be deleted", name)
	}
	other, ok := AsException(value)
	if !ok && !value.IsNone() {
		return t.Raise(TypeError, "exception %s must be None or derive from BaseException", name)
	}
	*link = other
	return nil
}

//py:set BaseException.__context__
func (e *Exception) assignContext(t *Thread, value Value) error {
	return t.storeLink(&e.Context, "context", value)
}

//py:set BaseException.__cause__
func (e *Exception) assignCause(t *Thread, value Value) error {
	err := t.storeLink(&e.Cause, "cause", value)
	e.SuppressContext = e.SuppressContext || err == nil
	return err
}

//py:set BaseException.__suppress_context__
func (e *Exception) assignSuppressContext(t *Thread, value Value) error {
	return t.storeBool(&e.SuppressContext, value)
}

func (t *Thread) storeBool(field *bool, value Value) error {
	switch {
	case value.IsNil():
		return t.Raise(TypeError, "can't delete numeric/char attribute")
	case !value.IsBool():
		return t.Raise(TypeError, "attribute value type must be bool")
	}
	*field = value == True
	return nil
}

// BuiltinExceptions returns the static exception classes that belong to no module.
func BuiltinExceptions() []*Type {
	classes := make([]*Type, 0, 80)
	for ty := lastStatic; ty != nil; ty = ty.earlierStatic {
		if ty.root.Kind == KindException && !strings.Contains(ty.Name, ".") {
			classes = append(classes, ty)
		}
	}
	slices.Reverse(classes)
	return classes
}
