// Package weakref is the module _weakref. References themselves are in package
// object, beside the walk that clears them; proxies are here.
package weakref

import "github.com/pitu/pitu/internal/object"

// fill offers references that do not keep an object alive.
//
//py:module Module _weakref
func fill(t *object.Thread, m *object.Module) (err error) {
	classes := object.State[proxyClasses](t)
	if classes.plain == nil {
		if err := classes.define(t); err != nil {
			return err
		}
	}
	m.Set(t, "ref", object.WeakRefType.Value())
	m.AddTypes(t, object.WeakRefType, classes.plain, classes.callable)
	return nil
}

// newProxy returns a stand-in for an object that does not keep it alive.
//
//py:def proxy(object, callback=None, /)
func newProxy(t *object.Thread, target, callback object.Value) (*object.WeakRef, error) {
	classes := object.State[proxyClasses](t)
	if t.Callable(target) {
		return t.NewWeakRef(classes.callable, target, callback, true)
	}
	return t.NewWeakRef(classes.plain, target, callback, true)
}

// lookupKey returns what finds a weak reference to an object in a dict or a set.
//
//py:def _key(object, /)
func lookupKey(t *object.Thread, v object.Value) (*object.WeakRef, error) { return t.LookupKey(v) }

// count returns how many weak references and proxies an object has.
//
//py:def getweakrefcount(object, /)
func count(t *object.Thread, v object.Value) int { return len(t.WeakRefs(v)) }

// list returns an object's weak references and proxies.
//
//py:def getweakrefs(object, /)
func list(t *object.Thread, v object.Value) *object.List { return t.ListOf(t.WeakRefs(v)) }

// removeDead deletes a key if its value is a reference to an object that is gone.
//
//py:def _remove_dead_weakref(dct, key, /)
func removeDead(t *object.Thread, d *object.Dict, key object.Value) error {
	v, err := d.Get(t, key)
	if v.IsNil() {
		return err
	}
	r, ok := object.As[object.WeakRef](v, object.WeakRefType)
	if !ok {
		return t.Raise(object.TypeError, "not a weakref")
	}
	if r.Target().IsNil() {
		_, err = d.Pop(t, key)
	}
	return err
}
