// Package functools is the module _functools: the parts of functools that are called most.
package functools

import "github.com/pitu/pitu/internal/object"

// setUp offers tools that make functions from functions.
//
//py:module Module _functools
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, PartialType, CacheType)
	return nil
}

// reduce combines the items from the left with a function of two arguments, starting from initial if that is given.
//
//py:def reduce(function, iterable, initial=?, /)
func reduce(t *object.Thread, fn, iterable, total object.Value) (object.Value, error) {
	if !t.IsIterable(iterable) {
		return object.Value{}, t.Raise(object.TypeError, "reduce() arg 2 must support iteration")
	}
	pin := t.Pin(total)
	defer t.Unpin(pin)
	err := t.Iterate(iterable, func(item object.Value) (err error) {
		if total.IsNil() {
			total = item
		} else {
			total, err = t.Call(fn, total, item)
		}
		t.Repin(pin, total)
		return err
	})
	if total.IsNil() && err == nil {
		err = t.Raise(object.TypeError, "reduce() of empty iterable with no initial value")
	}
	return total, err
}

// copyAttributes gives a wrapper those of the named attributes that what it wraps has.
//
//py:def _copy_attributes(wrapper, wrapped, names, /)
func copyAttributes(t *object.Thread, wrapper, wrapped, names object.Value) error {
	return t.Iterate(names, func(item object.Value) error {
		var name object.AttrName
		if err := name.FromPython(t, item); err != nil {
			return err
		}
		v, err := t.FindAttr(wrapped, name.Str)
		if v.IsNil() || err != nil {
			return err
		}
		return t.SetAttr(wrapper, name.Str, v)
	})
}
