package object

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
)

// localsProxy is a view of a frame's variables, through which they can be changed.
//
//py:type LocalsProxyType FrameLocalsProxy mapping unhashable
type localsProxy struct {
	Header
	frame *Frame
}

//py:def FrameLocalsProxy.__new__(frame, /)
func localsProxyNew(t *Thread, cls *Type, f *Frame) *localsProxy {
	p := New[localsProxy](t, cls)
	p.frame = f
	return p
}

// index returns the variable that key names, or -1. Reading passes over one that
// is unbound, and writing over one that belongs to a comprehension.
func (p *localsProxy) index(t *Thread, key Value, reading bool) (int, error) {
	hash, err := t.Hash(key)
	if err != nil {
		return -1, err
	}
	f, code := p.frame, p.frame.Code.Data
	for i := len(code.Locals) - 1; i >= 0; i-- {
		name := t.Intern(code.Locals[i])
		if name.Hash() != hash || reading && f.Variable(i).IsNil() || !reading && code.Kinds[i]&bytecode.Hidden != 0 {
			continue
		}
		if same, err := t.Equal(name.Value(), key); same || err != nil {
			return i, err
		}
	}
	return -1, nil
}

// find returns the value of key, or nil.
func (p *localsProxy) find(t *Thread, key Value) (Value, error) {
	switch i, err := p.index(t, key, true); {
	case err != nil:
		return Value{}, err
	case i >= 0:
		return p.frame.Variable(i), nil
	case p.frame.ExtraLocals != nil:
		return p.frame.ExtraLocals.Get(t, key)
	}
	return Value{}, nil
}

//py:def FrameLocalsProxy.__getitem__(key, /)
func (p *localsProxy) getItem(t *Thread, key Value) (Value, error) {
	v, err := p.find(t, key)
	if v.IsNil() && err == nil {
		err = t.Raise(KeyError, "local variable '%s' is not defined", t.SafeRepr(key))
	}
	return v, err
}

//py:def FrameLocalsProxy.__contains__(key, /)
func (p *localsProxy) contains(t *Thread, key Value) (bool, error) {
	v, err := p.find(t, key)
	return !v.IsNil(), err
}

//py:def FrameLocalsProxy.__setitem__(key, value, /)
func (p *localsProxy) setItem(t *Thread, key, value Value) error {
	i, err := p.index(t, key, false)
	switch f := p.frame; {
	case err != nil:
		return err
	case i < 0:
		if f.ExtraLocals == nil {
			f.ExtraLocals = t.NewDict()
		}
		return f.ExtraLocals.Set(t, key, value)
	case f.cellAt(i) != nil:
		f.cellAt(i).Contents = value
	default:
		if f.Vars == nil {
			f.Vars = make([]Value, len(f.Code.Data.Locals))
		}
		f.Vars[i] = value
	}
	return nil
}

// pop removes a name that is no variable of the code, and returns its value.
//
//py:def FrameLocalsProxy.pop(key, default=?, /)
func (p *localsProxy) pop(t *Thread, key, fallback Value) (v Value, err error) {
	i, err := p.index(t, key, false)
	switch {
	case err != nil:
		return v, err
	case i >= 0:
		return v, t.Raise(ValueError, "cannot remove local variables from FrameLocalsProxy")
	case p.frame.ExtraLocals != nil:
		if v, err = p.frame.ExtraLocals.Pop(t, key); !v.IsNil() || err != nil {
			return v, err
		}
	}
	if fallback.IsNil() {
		err = t.RaiseKeyError(key)
	}
	return fallback, err
}

//py:def FrameLocalsProxy.__delitem__(key, /)
func (p *localsProxy) delItem(t *Thread, key Value) error {
	_, err := p.pop(t, key, Value{})
	return err
}

// get returns the value of a name, or default.
//
//py:def FrameLocalsProxy.get(key, default=None, /)
func (p *localsProxy) get(t *Thread, key, fallback Value) (Value, error) {
	v, err := p.find(t, key)
	if v.IsNil() {
		return fallback, err
	}
	return v, err
}

// setDefault returns the value of a name, which it first sets to default if it has none.
//
//py:def FrameLocalsProxy.setdefault(key, default=None, /)
func (p *localsProxy) setDefault(t *Thread, key, fallback Value) (Value, error) {
	v, err := p.find(t, key)
	if v.IsNil() && err == nil {
		return fallback, p.setItem(t, key, fallback)
	}
	return v, err
}

// snapshot returns the names and values as a dict.
//
//py:def FrameLocalsProxy.copy()
func (p *localsProxy) snapshot(t *Thread) (*Dict, error) {
	d := t.NewDict()
	return d, p.frame.addVariables(t, d)
}

func (p *localsProxy) list(t *Thread, item func(key, value Value) Value) (*List, error) {
	d, err := p.snapshot(t)
	var items []Value
	for key, value := range d.All() {
		items = append(items, item(key, value))
	}
	return t.ListOf(items), err
}

// keys lists the names.
//
//py:def FrameLocalsProxy.keys()
func (p *localsProxy) keys(t *Thread) (*List, error) {
	return p.list(t, func(key, _ Value) Value { return key })
}

// values lists the values.
//
//py:def FrameLocalsProxy.values()
func (p *localsProxy) values(t *Thread) (*List, error) {
	return p.list(t, func(_, value Value) Value { return value })
}

// items lists the names with their values.
//
//py:def FrameLocalsProxy.items()
func (p *localsProxy) items(t *Thread) (*List, error) {
	return p.list(t, func(key, value Value) Value { return t.NewTuple(key, value).Value() })
}

//py:def FrameLocalsProxy.__iter__()
func (p *localsProxy) iter(t *Thread) (Value, error) {
	keys, err := p.keys(t)
	if err != nil {
		return Value{}, err
	}
	return t.Iter(keys.Value())
}

//py:def FrameLocalsProxy.__reversed__()
func (p *localsProxy) reversed(t *Thread) (*List, error) {
	keys, err := p.keys(t)
	slices.Reverse(keys.Items)
	return keys, err
}

//py:def FrameLocalsProxy.__len__()
func (p *localsProxy) length(t *Thread) (int, error) {
	d, err := p.snapshot(t)
	return d.Len(), err
}

//py:def FrameLocalsProxy.__repr__()
func (p *localsProxy) repr(t *Thread) (*Str, error) {
	if !t.EnterRepr(p.Value()) {
		return t.NewStr("{...}"), nil
	}
	defer t.LeaveRepr()
	d, err := p.snapshot(t)
	if err != nil {
		return nil, err
	}
	return t.Repr(d.Value())
}

//py:def FrameLocalsProxy.__eq__(value, /)
func (p *localsProxy) eq(t *Thread, v Value) (Value, error) {
	if other, ok := As[localsProxy](v, LocalsProxyType); ok {
		return Bool(p.frame == other.frame), nil
	}
	d, err := p.snapshot(t)
	if v.Shape().Kind != KindDict || err != nil {
		return NotImplemented, err
	}
	return t.Compare(Eq, d.Value(), v)
}

// mergeLocals returns a dict of the items of each of parts, or nil unless all are dicts or proxies.
func (t *Thread) mergeLocals(parts ...Value) (*Dict, error) {
	merged := t.NewDict()
	for _, part := range parts {
		if part.Shape().Kind != KindDict && part.Type() != LocalsProxyType {
			return nil, nil
		}
		if err := merged.Update(t, part); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

//py:def FrameLocalsProxy.__or__(value, /)
func localsProxyOr(t *Thread, left, right Value) (Value, error) {
	merged, err := t.mergeLocals(left, right)
	if merged == nil {
		return NotImplemented, err
	}
	return merged.Value(), nil
}

//py:def FrameLocalsProxy.__ror__(value, /)
func localsProxyROr(t *Thread, right, left Value) (Value, error) {
	return localsProxyOr(t, left, right)
}

//py:def FrameLocalsProxy.__ior__(value, /)
func (p *localsProxy) merge(t *Thread, other Value) (Value, error) {
	changes, err := t.mergeLocals(other)
	if changes == nil {
		return NotImplemented, err
	}
	for key, value := range changes.All() {
		if err := p.setItem(t, key, value); err != nil {
			return Value{}, err
		}
	}
	return p.Value(), nil
}

// update assigns the names in a dict or another proxy.
//
//py:def FrameLocalsProxy.update(other, /)
func (p *localsProxy) update(t *Thread, other Value) error {
	result, err := p.merge(t, other)
	if result.IsNotImplemented() && err == nil {
		err = t.Raise(TypeError, "update() argument must be dict or another FrameLocalsProxy")
	}
	return err
}
