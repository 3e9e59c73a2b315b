package decimalmod

import (
	"strings"

	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
)

// signals is the flags or the traps of a context, as a mapping from each signal to a bool.
//
//py:type signalsType decimal.SignalDictMixin subclass unhashable new
type signals struct {
	object.Header
	context *Context
	isTraps bool
}

func (c *Context) view(t *object.Thread, isTraps bool) (*signals, error) {
	s := c.state
	if s.signalDict == nil {
		mapping, err := t.ImportFrom("_collections_abc", "MutableMapping")
		if err != nil {
			return nil, err
		}
		names := t.NewDict()
		names.SetStr(t, t.Intern("__module__"), t.Intern("abc").Value())
		class, err := t.Call(mapping.Type().Value(), t.NewStr("SignalDict").Value(), t.NewPair(signalsType.Value(), mapping), names.Value())
		if err != nil {
			return nil, err
		} else if ty, ok := object.AsType(class); ok && ty.IsSubtype(signalsType) {
			s.signalDict = ty
		} else {
			return nil, t.Raise(object.TypeError, "MutableMapping cannot be subclassed")
		}
	}
	view := &c.views[object.Bool(isTraps).Int()]
	if *view == nil {
		*view = object.New[signals](t, s.signalDict)
		(*view).context, (*view).isTraps = c, isTraps
	}
	return *view, nil
}

func badSignal(t *object.Thread) error {
	return t.Raise(object.KeyError, "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"+
		"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]")
}

func (s *state) signalOf(t *object.Thread, v object.Value) (decimal.Condition, error) {
	for i, class := range s.conditions[:signalCount] {
		if v == class.Value() {
			return 1 << i, nil
		}
	}
	return 0, badSignal(t)
}

// assignSignals sets flags or traps from those of another context, or from a dict that has every signal.
func (c *Context) assignSignals(t *object.Thread, set *decimal.Condition, v object.Value) (err error) {
	if v.IsNil() {
		return undeletable(t)
	} else if view, ok := object.As[signals](v, signalsType); ok {
		other, err := view.set(t)
		if err == nil {
			*set = *other
		}
		return err
	}
	d, ok := object.AsDict(v)
	if !ok {
		return t.Raise(object.TypeError, "argument must be a signal dict")
	}
	var on decimal.Condition
	for i, class := range c.state.conditions[:signalCount] {
		if v, err = d.Get(t, class.Value()); err == nil && (v.IsNil() || d.Len() != signalCount) {
			return t.Raise(object.KeyError, "invalid signal dict")
		} else if err == nil {
			ok, err = t.Truth(v)
		}
		if err != nil {
			return err
		} else if ok {
			on |= 1 << i
		}
	}
	*set = on
	return nil
}

func (s *signals) set(t *object.Thread) (*decimal.Condition, error) {
	switch {
	case s.context == nil:
		return nil, t.Raise(object.ValueError, "invalid signal dict")
	case s.isTraps:
		return &s.context.traps, nil
	}
	return &s.context.flags, nil
}

// copy returns a plain dict.
//
//py:def SignalDictMixin.copy()
func (s *signals) copy(t *object.Thread) (*object.Dict, error) {
	set, err := s.set(t)
	d := t.NewDictSized(signalCount)
	for i := 0; i < signalCount && err == nil; i++ {
		err = d.Set(t, s.context.state.conditions[i].Value(), object.Bool(*set>>i&1 != 0))
	}
	return d, err
}

//py:def SignalDictMixin.__len__()
func (s *signals) length(t *object.Thread) (int, error) {
	_, err := s.set(t)
	return signalCount, err
}

//py:def SignalDictMixin.__iter__()
func (s *signals) iter(t *object.Thread) (object.Value, error) {
	d, err := s.copy(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.Iter(d.Value())
}

//py:def SignalDictMixin.__getitem__(key, /)
func (s *signals) getItem(t *object.Thread, key object.Value) (bool, error) {
	set, err := s.set(t)
	if err != nil {
		return false, err
	}
	bit, err := s.context.state.signalOf(t, key)
	return *set&bit != 0, err
}

//py:def SignalDictMixin.__setitem__(key, value, /)
func (s *signals) setItem(t *object.Thread, key object.Value, on bool) error {
	set, err := s.set(t)
	if err != nil {
		return err
	}
	bit, err := s.context.state.signalOf(t, key)
	if *set &^= bit; on {
		*set |= bit
	}
	return err
}

//py:def SignalDictMixin.__delitem__(key, /)
func (*signals) delItem(t *object.Thread, _ object.Value) error {
	return t.Raise(object.ValueError, "signal keys cannot be deleted")
}

//py:def SignalDictMixin.__eq__(other, /)
func (s *signals) equal(t *object.Thread, other object.Value) (object.Value, error) {
	set, err := s.set(t)
	var theirs decimal.Condition
	if err == nil {
		err = s.context.assignSignals(t, &theirs, other)
	}
	if object.Matches(err, object.TypeError) || object.Matches(err, object.KeyError) {
		return object.NotImplemented, nil
	}
	return object.Bool(err == nil && *set == theirs), err
}

//py:def SignalDictMixin.__repr__()
func (s *signals) repr(t *object.Thread) (string, error) {
	d, err := s.copy(t)
	return strings.ReplaceAll(t.SafeRepr(d.Value()), ": ", ":"), err
}
