package object

import (
	"cmp"
	"slices"
	"weak"
)

// WeakRef refers to an object without keeping it alive. Calling it gives the
// object, or None once that is gone.
//
//py:type WeakRefType weakref.ReferenceType subclass generic
type WeakRef struct {
	Header
	target   weak.Pointer[Header]
	callback Value //py:field ReferenceType.__callback__
	hash     int64 // 0 until needed
	serial   int
	held     *Header // the target of a stand-in
}

// weakRegistry lists the references to each object, oldest first. It keeps neither alive.
type weakRegistry struct {
	byTarget map[weak.Pointer[Header]][]weak.Pointer[WeakRef]
	made     int

	// What has happened since the last sweep, and what that left.
	madeSince, bytesSince, survivors int
}

// isDue takes note of new allocation, and reports whether a sweep would be cheap beside it.
func (r *weakRegistry) isDue(allocated int) bool {
	r.bytesSince += allocated
	return len(r.byTarget) > 0 && (r.madeSince > r.survivors+1000 || r.bytesSince > 32<<20+r.survivors<<12)
}

// Target returns the object, or nil if it is gone.
func (r *WeakRef) Target() Value {
	if r.held != nil {
		return r.held.Value()
	}
	return r.target.Value().Value()
}

// LookupKey returns a stand-in for a weak reference, to find one by in a dict or a set. It holds its
// target strongly, which costs a twentieth of what a weak pointer does.
func (t *Thread) LookupKey(target Value) (*WeakRef, error) {
	if target.Type().Flags&FlagWeak == 0 {
		return t.NewWeakRef(WeakRefType, target, None, true) // which refuses
	}
	r := New[WeakRef](t, WeakRefType)
	r.held = target.Header()
	return r, nil
}

// NewWeakRef returns an instance of cls, whose layout starts with WeakRef, that
// refers to target. If shared, and with no callback, it may be one that exists.
func (t *Thread) NewWeakRef(cls *Type, target, callback Value, shared bool) (*WeakRef, error) {
	if target.Type().Flags&FlagWeak == 0 {
		return nil, t.Raise(TypeError, "cannot create weak reference to '%s' object", target.TypeName())
	}
	registry, key := &t.Interp.life.weak, weak.Make(target.Header())
	if registry.byTarget == nil {
		registry.byTarget = map[weak.Pointer[Header]][]weak.Pointer[WeakRef]{}
	}
	list := registry.byTarget[key]
	shared = shared && callback.IsNilOrNone()
	// The shared ones, a reference and a proxy, stand first.
	for _, p := range list[:min(len(list), 2)] {
		if r := p.Value(); shared && r != nil && r.Type() == cls && r.callback.IsNil() {
			return r, nil
		}
	}
	registry.made++
	registry.madeSince++
	r := New[WeakRef](t, cls)
	r.target, r.callback, r.serial = key, nilIfNone(callback), registry.made
	if shared {
		list = slices.Insert(slices.DeleteFunc(list, func(p weak.Pointer[WeakRef]) bool { return p.Value() == nil }), 0, weak.Make(r))
	} else {
		list = append(list, weak.Make(r))
	}
	registry.byTarget[key] = list
	return r, nil
}

// WeakRefs returns the weak references to v.
func (t *Thread) WeakRefs(v Value) (refs []Value) {
	if v.Type().Flags&FlagWeak != 0 {
		for _, p := range t.Interp.life.weak.byTarget[weak.Make(v.Header())] {
			if r := p.Value(); r != nil {
				refs = append(refs, r.Value())
			}
		}
	}
	return refs
}

func objectWeakRef(t *Thread, self Value) (Value, error) {
	return append(t.WeakRefs(self), None)[0], nil
}

// sweepWeakRefs clears the references to what Go has freed or isDead condemns, and
// returns those whose callbacks are to run. w and isDead may both be nil.
func (t *Thread) sweepWeakRefs(w *walker, isDead func(*Header) bool) (callbacks []*WeakRef) {
	registry := &t.Interp.life.weak
	registry.madeSince, registry.bytesSince, registry.survivors = 0, 0, 0
	for key, list := range registry.byTarget {
		target := key.Value()
		gone := target == nil || isDead != nil && isDead(target)
		list = slices.DeleteFunc(list, func(p weak.Pointer[WeakRef]) bool {
			r := p.Value()
			if r == nil {
				return true
			}
			if gone {
				r.target = weak.Pointer[Header]{}
				if !r.callback.IsNil() && (w == nil || w.reached(&r.Header)) {
					callbacks = append(callbacks, r)
				}
			}
			return gone || isDead != nil && isDead(&r.Header)
		})
		if registry.survivors += len(list); len(list) == 0 {
			delete(registry.byTarget, key)
		} else {
			registry.byTarget[key] = list
		}
	}
	return callbacks
}

// runCallbacks goes from the newest reference to the oldest, as CPython does for one object.
func (t *Thread) runCallbacks(refs []*WeakRef) {
	slices.SortFunc(refs, func(a, b *WeakRef) int { return cmp.Compare(b.serial, a.serial) })
	for _, r := range refs {
		callback := r.callback
		r.callback = Value{}
		if _, err := t.Call(callback, r.Value()); err != nil {
			t.ReportUnraisable(err, "", callback)
		}
	}
}

//py:def ReferenceType.__new__(ob, callback=None, /, **kwargs)
func weakRefNew(t *Thread, cls *Type, target, callback Value) (*WeakRef, error) {
	return t.NewWeakRef(cls, target, callback, cls == WeakRefType)
}

//py:def ReferenceType.__init__(ob, callback=None, /)
func (*WeakRef) init(_, _ Value) {}

//py:def ReferenceType.__call__()
func (r *WeakRef) call() Value { return r.Target().OrNone() }

//py:def ReferenceType.__hash__()
func (r *WeakRef) hashOfTarget(t *Thread) (_ int64, err error) {
	if r.hash == 0 {
		target := r.Target()
		if target.IsNil() {
			return 0, t.Raise(TypeError, "weak object has gone away")
		}
		if r.hash, err = t.Hash(target); r.hash == 0 && err == nil {
			r.hash = -1 // no hash is -1, so that stands for 0
		}
	}
	if r.hash == -1 {
		return 0, nil
	}
	return r.hash, err
}

func (r *WeakRef) compare(t *Thread, op CompareOp, v Value) (Value, error) {
	other, ok := As[WeakRef](v, WeakRefType)
	if !ok {
		return NotImplemented, nil
	}
	if a, b := r.Target(), other.Target(); !a.IsNil() && !b.IsNil() {
		if a == b && op == Eq && t.Inherits(a.Type(), ObjectType, SlotEq) {
			return True, nil
		}
		return t.Compare(op, a, b)
	}
	return Bool((r == other) == (op == Eq)), nil
}

//py:def ReferenceType.__eq__(value, /)
func (r *WeakRef) eq(t *Thread, v Value) (Value, error) { return r.compare(t, Eq, v) }

//py:def ReferenceType.__ne__(value, /)
func (r *WeakRef) ne(t *Thread, v Value) (Value, error) { return r.compare(t, Ne, v) }

// Describe returns the repr of a weak reference or a proxy, which kind names.
func (r *WeakRef) Describe(t *Thread, kind string) string {
	target, text := r.Target(), "<"+kind+" at "+r.Value().Address()
	if target.IsNil() {
		return text + "; dead>"
	}
	text += "; to '" + t.fullTypeName(target.Type()) + "' at " + target.Address()
	if name, _ := t.FindSpecial(target, nameName); kind == "weakref" && !name.IsNil() && name.Shape().Kind == KindStr {
		text += " (" + Cast[Str](name).String() + ")"
	}
	return text + ">"
}

//py:def ReferenceType.__repr__()
func (r *WeakRef) repr(t *Thread) string { return r.Describe(t, "weakref") }
