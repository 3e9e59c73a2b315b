package collections

import "github.com/pitu/pitu/internal/object"

// defaultDict is a dict that gives a missing key what default_factory() returns.
//
//py:type DefaultDictType collections.defaultdict base=object.DictType subclass generic
type defaultDict struct {
	object.Dict
	factory object.Value // may be nil
}

//py:def defaultdict.__init__(*args, **kwargs)
func (d *defaultDict) init(t *object.Thread, args []object.Value, kw object.Kwargs) error {
	factory := object.None
	if len(args) > 0 {
		if factory, args = args[0], args[1:]; !factory.IsNone() && !t.Callable(factory) {
			return t.Raise(object.TypeError, "first argument must be callable or None")
		}
	}
	if d.factory = factory; len(args) == 0 && kw.Len() == 0 {
		return nil
	}
	_, err := t.CallWithSelf(t.Special(object.DictType, object.SlotInit), d.Value(), args, kw)
	return err
}

// getFactory is what makes the value of a missing key, or None.
//
//py:get defaultdict.default_factory
func (d *defaultDict) getFactory() object.Value { return d.factory.OrNone() }

//py:set defaultdict.default_factory
func (d *defaultDict) setFactory(factory object.Value) { d.factory = factory }

// missing stores a new value for key and returns it, or raises KeyError if there is no factory.
//
//py:def defaultdict.__missing__(key, /)
func (d *defaultDict) missing(t *object.Thread, key object.Value) (object.Value, error) {
	if d.factory.IsNilOrNone() {
		return object.Value{}, t.RaiseKeyError(key)
	}
	var v object.Value
	var err error
	switch d.factory {
	case object.ListType.Value():
		list := t.NewListSized(3) // so that the first items need no allocation of their own
		v, list.Items = list.Value(), list.Items[:0]
	case object.IntType.Value():
		v = object.Int(0)
	default:
		v, err = t.Call(d.factory)
	}
	switch {
	case err != nil:
		return object.Value{}, err
	case d.Type() == DefaultDictType:
		return v, d.Set(t, key, v)
	}
	return v, t.SetItem(d.Value(), key, v)
}

func (d *defaultDict) like(t *object.Thread, items object.Value) (object.Value, error) {
	return t.Call(d.Type().Value(), d.getFactory(), items)
}

// copy returns a dict of the same class, with the same factory and items.
//
//py:def defaultdict.copy()
//py:def defaultdict.__copy__()
func (d *defaultDict) copy(t *object.Thread) (object.Value, error) { return d.like(t, d.Value()) }

func (d *defaultDict) union(t *object.Thread, left, right object.Value) (object.Value, error) {
	if left.Shape().Kind != object.KindDict || right.Shape().Kind != object.KindDict {
		return object.NotImplemented, nil
	}
	made, err := d.like(t, left)
	if err != nil {
		return object.Value{}, err
	}
	union, ok := object.AsDict(made)
	if !ok {
		return object.Value{}, t.Raise(object.TypeError, "%s() did not return a dict", d.Type().Name)
	}
	return made, union.Update(t, right)
}

//py:def defaultdict.__or__(value, /)
func (d *defaultDict) or(t *object.Thread, other object.Value) (object.Value, error) {
	return d.union(t, d.Value(), other)
}

//py:def defaultdict.__ror__(value, /)
func (d *defaultDict) reflectedOr(t *object.Thread, other object.Value) (object.Value, error) {
	return d.union(t, other, d.Value())
}

//py:def defaultdict.__repr__()
func (d *defaultDict) repr(t *object.Thread) (object.Value, error) {
	items, err := t.CallUnbound(t.Special(object.DictType, object.SlotRepr), d.Value())
	if err != nil {
		return object.Value{}, err
	}
	factory := []byte("...")
	if v := d.getFactory(); t.EnterRepr(v) {
		factory, err = t.AppendRepr(nil, v)
		t.LeaveRepr()
	}
	return t.Sprintf("%s(%s, %s)", d.Type().ShortName(), factory, object.Cast[object.Str](items)), err
}

//py:def defaultdict.__reduce__()
func (d *defaultDict) reduce(t *object.Thread) (*object.Tuple, error) {
	if d.factory.IsNilOrNone() {
		return reduceMapping(t, d.Value(), object.None)
	}
	return reduceMapping(t, d.Value(), object.None, d.factory)
}
