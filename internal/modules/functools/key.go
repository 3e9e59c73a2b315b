package functools

import "github.com/pitu/pitu/internal/object"

// keyWrapper orders an object by a function that compares two.
//
//py:type KeyWrapperType functools.KeyWrapper unhashable
type keyWrapper struct {
	object.Header
	cmp object.Value
	//py:field KeyWrapper.obj
	wrapped object.Value
}

// cmpToKey makes a sort key of a function that returns a negative number, zero or a positive one.
//
//py:def cmp_to_key(mycmp)
func cmpToKey(t *object.Thread, cmp object.Value) *keyWrapper {
	k := object.New[keyWrapper](t, KeyWrapperType)
	k.cmp = cmp
	return k
}

//py:def KeyWrapper.__call__(obj)
func (k *keyWrapper) call(t *object.Thread, v object.Value) *keyWrapper {
	key := cmpToKey(t, k.cmp)
	key.wrapped = v
	return key
}

//py:get KeyWrapper.__text_signature__
func (*keyWrapper) signature() string { return "(obj)" }

func (k *keyWrapper) compare(t *object.Thread, op object.CompareOp, v object.Value) (object.Value, error) {
	other, ok := object.As[keyWrapper](v, KeyWrapperType)
	if !ok {
		return object.Value{}, t.Raise(object.TypeError, "other argument must be K instance")
	}
	if k.wrapped.IsNil() || other.wrapped.IsNil() {
		return object.Value{}, t.Raise(object.AttributeError, "object")
	}
	sign, err := t.Call(k.cmp, k.wrapped, other.wrapped)
	if err != nil {
		return object.Value{}, err
	}
	return t.Compare(op, sign, object.Int(0))
}

//py:def KeyWrapper.__eq__(value, /)
func (k *keyWrapper) eq(t *object.Thread, other object.Value) (object.Value, error) {
	return k.compare(t, object.Eq, other)
}

//py:def KeyWrapper.__ne__(value, /)
func (k *keyWrapper) ne(t *object.Thread, other object.Value) (object.Value, error) {
	return k.compare(t, object.Ne, other)
}

//py:def KeyWrapper.__lt__(value, /)
func (k *keyWrapper) lt(t *object.Thread, other object.Value) (object.Value, error) {
	return k.compare(t, object.Lt, other)
}

//py:def KeyWrapper.__le__(value, /)
func (k *keyWrapper) le(t *object.Thread, other object.Value) (object.Value, error) {
	return k.compare(t, object.Le, other)
}

//py:def KeyWrapper.__gt__(value, /)
func (k *keyWrapper) gt(t *object.Thread, other object.Value) (object.Value, error) {
	return k.compare(t, object.Gt, other)
}

//py:def KeyWrapper.__ge__(value, /)
func (k *keyWrapper) ge(t *object.Thread, other object.Value) (object.Value, error) {
	return k.compare(t, object.Ge, other)
}
