package pitu

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/pitu/pitu/internal/object"
)

// Value is a Python object. The zero Value is None. Numbers, strings and bytes can
// go to any interpreter and outlive their own; any other object stays with it.
type Value struct {
	plain object.Value // what cannot change, and so is read without the turn
	held  *held
}

type held struct {
	*object.Held
	in       *Interpreter
	typeName string
}

// Kwargs is keyword arguments: as the last argument of a call to Python, or as the
// last parameter of a host function.
type Kwargs map[string]any

func (in *Interpreter) wrap(t *object.Thread, v object.Value) Value {
	if v.IsScalar() || v.IsNilOrNone() {
		return Value{plain: v}
	}
	switch v.Type() {
	case object.StrType, object.BytesType, object.IntType, object.FloatType, object.ComplexType:
		return Value{plain: v}
	}
	return Value{held: &held{t.Hold(v), in, v.TypeName()}}
}

// unwrap returns v as an object of t's interpreter.
func (in *Interpreter) unwrap(t *object.Thread, v Value) (object.Value, error) {
	switch plain := v.plain.OrNone(); {
	case v.held != nil && v.held.in != in:
		return plain, t.Raise(object.TypeError, "this '%s' object belongs to another interpreter", v.held.typeName)
	case v.held != nil:
		return v.held.Value, nil
	// These keep their hash, so each interpreter needs its own.
	case plain.Type() == object.StrType:
		s := object.Cast[object.Str](plain)
		return t.NewStrLen(s.String(), s.Len()).Value(), nil
	case plain.Type() == object.BytesType:
		return t.NewBytes(object.Cast[object.Bytes](plain).String()).Value(), nil
	case plain.IsScalar() || plain.IsNone():
		return plain, nil
	default:
		return t.CopyNumber(plain), nil
	}
}

// A task is given a value as an object of the interpreter that it runs in.
type task func(*Interpreter, *object.Thread, object.Value) (object.Value, error)

// with runs f on v in its interpreter, or in a new one if it has none.
func (v Value) with(ctx context.Context, f task) (Value, error) {
	if v.held != nil {
		return v.within(ctx, v.held.in, f)
	}
	return v.within(ctx, spares.Get().(*Interpreter), f)
}

func (v Value) within(ctx context.Context, in *Interpreter, f task) (Value, error) {
	return in.result(ctx, func(t *object.Thread) (object.Value, error) {
		own, err := in.unwrap(t, v)
		if err != nil {
			return own, err
		}
		return f(in, t, own)
	})
}

// spares are interpreters that have only ever read plain values. A new one would cost a hundred times as much as the reading.
var spares = sync.Pool{New: func() any {
	in, _ := New(Options{}) // these options have no fault
	return in
}}

// read is with, for an f whose outcome, unless it is an error, keeps nothing of the interpreter.
func (v Value) read(ctx context.Context, f task) (Value, error) {
	if v.held != nil {
		return v.within(ctx, v.held.in, f)
	}
	in := spares.Get().(*Interpreter)
	result, err := v.within(ctx, in, f)
	if err == nil {
		spares.Put(in)
	}
	return result, err
}

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.held == nil && v.plain.IsNilOrNone() }

// Type returns the name of v's class.
func (v Value) Type() string {
	if v.held != nil {
		return v.held.typeName
	}
	return v.plain.OrNone().TypeName()
}

// String returns str(v), or only the name of its class if that fails or takes over a second.
func (v Value) String() string {
	if v.held == nil && v.plain.OrNone().IsExactStr() {
		return object.Cast[object.Str](v.plain).String()
	}
	ctx := context.Background()
	if v.held != nil { // a number or bytes runs no Python code
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Second)
		defer cancel()
	}
	text, err := v.read(ctx, func(_ *Interpreter, t *object.Thread, own object.Value) (object.Value, error) {
		text, err := t.Str(own)
		if err != nil {
			return own, err
		}
		return text.Exact(t).Value(), nil
	})
	if err != nil {
		return "<" + v.Type() + " object>"
	}
	return text.String()
}

// Attr returns an attribute of v.
func (v Value) Attr(ctx context.Context, name string) (Value, error) {
	return v.with(ctx, func(_ *Interpreter, t *object.Thread, own object.Value) (object.Value, error) {
		return t.GetAttr(own, newStr(t, name))
	})
}

// Call converts the arguments and calls v. The last may be [Kwargs].
func (v Value) Call(ctx context.Context, args ...any) (result Value, err error) {
	if v.held == nil {
		return v.with(ctx, func(in *Interpreter, t *object.Thread, own object.Value) (object.Value, error) { return t.Call(own) })
	}
	in := v.held.in
	err = in.do(ctx, func(t *object.Thread) error {
		returned, err := in.call(t, v.held.Value, args)
		if err == nil {
			result = in.wrap(t, returned)
		}
		return err
	})
	if err != nil {
		return Value{}, err
	}
	return result, nil
}

func (in *Interpreter) call(t *object.Thread, fn object.Value, args []any) (result object.Value, err error) {
	// A few numbers need no pins.
	var few [3]object.Value
	count := 0
	for ; count < min(len(args), len(few)); count++ {
		if n, ok := args[count].(int); ok {
			few[count] = object.Int(n)
		} else if f, ok := args[count].(float64); ok {
			few[count] = t.NewFloat(f)
		} else {
			break
		}
	}
	if count == len(args) && fn.IsFunction() {
		if result, err := t.Interp.Engine.CallShort(t, object.Cast[object.Function](fn), few[0], few[1], few[2]); !result.IsNil() || err != nil {
			return result, err
		}
	}
	var names *object.Tuple
	if len(args) > 0 {
		if kw, ok := args[len(args)-1].(Kwargs); ok {
			args, names = spread(t, args[:len(args)-1], kw)
		}
	}
	mark := t.Pin(fn)
	for _, arg := range args {
		var v object.Value
		if v, err = in.toPython(t, "", arg); err != nil {
			break
		}
		t.Pin(v)
	}
	if err == nil {
		result, err = t.CallVector(fn, t.Pinned(mark+1), names)
	}
	t.Unpin(mark)
	return result, err
}

// spread adds keyword arguments in the order of their names, since a map has none.
func spread(t *object.Thread, args []any, kw Kwargs) ([]any, *object.Tuple) {
	if len(kw) == 0 {
		return args, nil
	}
	all, names := slices.Clone(args), t.NewTupleSized(len(kw))
	for i, name := range slices.Sorted(maps.Keys(kw)) {
		all, names.Items[i] = append(all, kw[name]), newStr(t, name).Value()
	}
	return all, names
}
