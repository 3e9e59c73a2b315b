package interp

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

var (
	nameGet       = object.Name("get")
	nameMatchArgs = object.Name("__match_args__")
)

// matchKeys returns the values that a mapping pattern asks for, or None if one is missing.
func (t *thread) matchKeys(subject, keys object.Value) (object.Value, error) {
	wanted, ok := object.AsTuple(keys)
	if !ok {
		return object.Value{}, t.badOperand("a tuple of keys", keys)
	}
	if subject.IsExactDict() && plainlyDistinct(wanted.Items) {
		values := t.NewTupleSized(len(wanted.Items))
		for i := range values.Items {
			values.Items[i] = object.None
		}
		defer t.Unpin(t.Pin(values.Value()))
		for i, key := range wanted.Items {
			v, err := object.Cast[object.Dict](subject).Get(&t.Thread, key)
			if v.IsNil() {
				return object.None, err
			}
			values.Items[i] = v
		}
		return values.Value(), nil
	}
	seen, values, missing := t.NewDict(), t.ListOf(nil), t.NewInstance(object.ObjectType)
	defer t.Unpin(t.Pin(values.Value()))
	for i, key := range wanted.Items {
		if err := seen.Set(&t.Thread, key, key); err != nil {
			return object.Value{}, err
		}
		if seen.Len() == i {
			return object.Value{}, t.Raise(object.ValueError, "mapping pattern checks duplicate key (%s)", t.SafeRepr(key))
		}
		// get, so that a defaultdict gains no key.
		v, err := t.CallMethod(subject, nameGet, key, missing)
		if err != nil || v == missing {
			return object.None, err
		}
		values.Items = append(values.Items, v)
	}
	return t.TupleOf(values.Items).Value(), nil
}

// plainlyDistinct reports whether keys are seen to differ without hashing them.
func plainlyDistinct(keys []object.Value) bool {
	if len(keys) == 0 || len(keys) > 8 {
		return false
	}
	for i, key := range keys[1:] {
		for _, earlier := range keys[:i+1] {
			if !key.IsExactStr() || !earlier.IsExactStr() || object.Cast[object.Str](key).String() == object.Cast[object.Str](earlier).String() {
				return false
			}
		}
	}
	return true
}

// matchClass returns the attributes that a class pattern asks for, or None if it does not match.
func (t *thread) matchClass(subject, class object.Value, positional int, keywords object.Value) (object.Value, error) {
	cls, ok := object.AsType(class)
	if !ok {
		return object.Value{}, t.Raise(object.TypeError, "called match pattern must be a class")
	}
	named, ok := object.AsTuple(keywords)
	if !ok {
		return object.Value{}, t.badOperand("a tuple of names", keywords)
	}
	if is, err := t.IsInstance(subject, class); !is {
		return object.None, err
	}
	if positional+len(named.Items) == 0 {
		return object.EmptyTuple.Value(), nil
	}
	names, values := named.Items, t.NewListSized(min(positional, 16)+len(named.Items))
	values.Items = values.Items[:0]
	defer t.Unpin(t.Pin(values.Value()))
	if positional > 0 {
		order, err := t.FindAttr(class, nameMatchArgs)
		allowed := 0
		switch {
		case err != nil:
			return object.Value{}, err
		case order.IsNil() && cls.Flags&object.FlagMatchSelf != 0:
			allowed, values.Items = 1, append(values.Items, subject)
		case order.IsNil():
		case !order.IsExactTuple():
			return object.Value{}, t.Raise(object.TypeError, "%s.__match_args__ must be a tuple (got %s)", cls.Name, order.TypeName())
		default:
			leading := object.Cast[object.Tuple](order).Items
			allowed = len(leading)
			names = append(slices.Clip(leading[:min(positional, allowed)]), names...)
		}
		if positional > allowed {
			return object.Value{}, t.Raise(object.TypeError, "%s() accepts %d positional sub-pattern%s (%d given)", cls.Name, allowed, object.Plural(allowed), positional)
		}
	}
	for i, name := range names {
		if !name.IsExactStr() {
			return object.Value{}, t.Raise(object.TypeError, "__match_args__ elements must be strings (got %s)", name.TypeName())
		}
		attr := object.Cast[object.Str](name)
		if slices.ContainsFunc(names[:i], func(other object.Value) bool { return object.Cast[object.Str](other).Equal(attr) }) {
			return object.Value{}, t.Raise(object.TypeError, "%s() got multiple sub-patterns for attribute %s", cls.Name, t.SafeRepr(name))
		}
		v, err := t.FindAttr(subject, attr)
		if v.IsNil() {
			return object.None, err
		}
		values.Items = append(values.Items, v)
	}
	values.Shape = object.TupleType.InstanceShape() // the two have one layout
	return values.Value(), nil
}

// restOfMapping returns what "**rest" captures, for 3.10.
func (t *thread) restOfMapping(subject, keys object.Value) (object.Value, error) {
	rest := t.NewDict()
	if err := rest.Update(&t.Thread, subject); err != nil {
		return object.Value{}, err
	}
	return rest.Value(), t.Iterate(keys, func(key object.Value) error { return t.DelItem(rest.Value(), key) })
}
