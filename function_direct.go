package pitu

// Calling by reflection takes over 100 ns. A function whose parameters are all of one
// plain type is called directly, whenever its arguments need no conversion.

import (
	"context"

	"github.com/pitu/pitu/internal/object"
)

func (f *hostFunction) shortcut(n *object.Native) {
	fn := f.fn.Interface()
	_ = direct(f, n, fn, exactInt, func(_ *object.Thread, i int) object.Value { return object.Int(i) }) ||
		direct(f, n, fn, exactInt64, func(_ *object.Thread, i int64) object.Value { return object.Int(i) }) ||
		direct(f, n, fn, exactFloat, (*object.Thread).NewFloat) ||
		direct(f, n, fn, exactString, func(t *object.Thread, s string) object.Value { return newStr(t, s).Value() })
}

// direct gives n a quicker Fn, if fn is one of the functions of T that it knows.
func direct[T any](f *hostFunction, n *object.Native, fn any, read func(object.Value) (T, bool), write func(*object.Thread, T) object.Value) bool {
	var call func(c *hostCall, a, b T) (T, error)
	switch fn := fn.(type) {
	case func() T:
		call = func(*hostCall, T, T) (T, error) { return fn(), nil }
	case func(T):
		call = func(_ *hostCall, a, _ T) (T, error) { fn(a); return a, nil }
	case func(T) T:
		call = func(_ *hostCall, a, _ T) (T, error) { return fn(a), nil }
	case func(T, T) T:
		call = func(_ *hostCall, a, b T) (T, error) { return fn(a, b), nil }
	case func(T) (T, error):
		call = func(_ *hostCall, a, _ T) (T, error) { return fn(a) }
	case func(T, T) (T, error):
		call = func(_ *hostCall, a, b T) (T, error) { return fn(a, b) }
	case func(context.Context, T) (T, error):
		call = func(c *hostCall, a, _ T) (T, error) { return fn(c, a) }
	case func(context.Context, T, T) (T, error):
		call = func(c *hostCall, a, b T) (T, error) { return fn(c, a, b) }
	default:
		return false
	}
	n.Fn = func(t *object.Thread, n *object.Native, args []object.Value, names *object.Tuple) (object.Value, error) {
		var a, b T
		ok := names == nil && len(args) == len(f.params)
		if ok && len(args) > 0 {
			a, ok = read(args[0])
		}
		if ok && len(args) > 1 {
			b, ok = read(args[1])
		}
		if !ok {
			return f.call(t, n, args, names)
		}
		err := f.in.guard(t, f.callsOut, func(c *hostCall) (err error) {
			a, err = call(c, a, b)
			return err
		})
		if err != nil || len(f.results) == 0 {
			return object.None, err
		}
		return write(t, a), nil
	}
	return true
}
