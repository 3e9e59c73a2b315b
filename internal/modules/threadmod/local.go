package threadmod

import (
	"slices"
	"weak"

	"github.com/pitu/pitu/internal/object"
)

// Local is an object whose attributes each thread has its own of.
//
//py:type LocalType _thread._local subclass weak dict
type Local struct {
	object.Header
	Attrs  object.Attrs // those of the thread that used it last
	dicts  map[*object.Thread]*object.Dict
	user   *object.Thread
	args   []object.Value // for __init__, which runs once in each thread
	kwargs object.Kwargs
}

//py:def _local.__new__(*args, **kwargs)
func newLocal(t *object.Thread, cls *object.Type, args []object.Value, kwargs object.Kwargs) (*Local, error) {
	if len(args)+kwargs.Len() > 0 && t.Inherits(cls, object.ObjectType, object.SlotInit) {
		return nil, t.Raise(object.TypeError, "Initialization arguments are not supported")
	}
	l := object.New[Local](t, cls)
	l.args, l.kwargs = slices.Clone(args), object.Kwargs{Names: kwargs.Names, Values: slices.Clone(kwargs.Values)}
	l.dicts = map[*object.Thread]*object.Dict{}
	l.addThread(t)
	return l, nil
}

func (l *Local) addThread(t *object.Thread) {
	l.dicts[t] = t.NewDict()
	l.show(t)
	if s := object.State[state](t); t != t.Interp.Main {
		if s.locals == nil {
			s.locals = map[*object.Thread][]weak.Pointer[Local]{}
		}
		s.locals[t] = append(s.locals[t], weak.Make(l))
	}
}

func (l *Local) show(t *object.Thread) {
	l.user = t
	t.SetInstanceDict(l.Value(), l.dicts[t])
}

// dropLocals frees the attributes of a thread that has ended.
func dropLocals(t *object.Thread) {
	s := object.State[state](t)
	for _, pointer := range s.locals[t] {
		if l := pointer.Value(); l != nil {
			l.forget(t)
		}
	}
	delete(s.locals, t)
}

func (l *Local) forget(t *object.Thread) {
	if delete(l.dicts, t); l.user == t {
		l.user = nil
		t.SetInstanceDict(l.Value(), t.NewDict())
	}
}

// enter makes the attributes those of the running thread.
func (l *Local) enter(t *object.Thread) error {
	if l.user == t {
		return nil
	}
	if l.dicts[t] == nil {
		l.addThread(t)
		if !t.Inherits(l.Type(), object.ObjectType, object.SlotInit) {
			init, err := t.Bind(t.Special(l.Type(), object.SlotInit), l.Value(), l.Type())
			if err == nil {
				_, err = t.CallKw(init, l.args, l.kwargs)
			}
			if err != nil {
				l.forget(t)
				return err
			}
		}
	}
	l.show(t)
	return nil
}

//py:def _local.__getattribute__(name, /)
func (l *Local) getAttribute(t *object.Thread, name object.AttrName) (object.Value, error) {
	if err := l.enter(t); err != nil {
		return object.Value{}, err
	}
	v, err := t.GenericGetAttr(l.Value(), name.Str)
	if v.IsNil() && err == nil {
		err = t.NoAttribute(l.Value(), name.Str)
	}
	return v, err
}

//py:def _local.__setattr__(name, value, /)
func (l *Local) setAttribute(t *object.Thread, name object.AttrName, v object.Value) error {
	if name.String() == "__dict__" {
		return t.Raise(object.AttributeError, "'%s' object attribute '__dict__' is read-only", l.Type().Name)
	}
	if err := l.enter(t); err != nil {
		return err
	}
	return t.GenericSetAttr(l.Value(), name.Str, v)
}

//py:def _local.__delattr__(name, /)
func (l *Local) deleteAttribute(t *object.Thread, name object.AttrName) error {
	return l.setAttribute(t, name, object.Value{})
}
