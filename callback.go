package pitu

// Python functions that Go calls.

import (
	"context"
	"reflect"

	"github.com/pitu/pitu/internal/object"
)

// callback returns a Go function that calls fn.
func (d *decoder) callback(fn object.Value, goType reflect.Type) reflect.Value {
	in, held, outer, s := d.in, d.t.Hold(fn), d.ctx, signatureOf(goType)
	return reflect.MakeFunc(goType, func(inputs []reflect.Value) []reflect.Value {
		ctx, args := outer, make([]any, 0, len(inputs))
		for i, input := range inputs {
			switch {
			case i == 0 && s.takesContext:
				ctx = input.Interface().(context.Context)
			case i == len(inputs)-1 && goType.IsVariadic():
				for _, item := range input.Seq2() {
					args = append(args, item.Interface())
				}
			default:
				args = append(args, input.Interface())
			}
		}
		outputs := zeros(s.results)
		err := in.do(ctx, func(t *object.Thread) error {
			result, err := in.call(t, held.Value, args)
			if err != nil {
				return err
			}
			return (&decoder{in: in, t: t, ctx: outer}).several(result, outputs)
		})
		return s.withError(outputs, err)
	})
}

func zeros(types []reflect.Type) []reflect.Value {
	values := make([]reflect.Value, len(types), len(types)+1)
	for i, goType := range types {
		values[i] = reflect.New(goType).Elem()
	}
	return values
}

// withError adds err to the results, or panics with it if it has no place there.
func (s signature) withError(outputs []reflect.Value, err error) []reflect.Value {
	if err != nil {
		if outputs = zeros(s.results); !s.givesError {
			panic(callbackPanic{err})
		}
	}
	if s.givesError {
		return append(outputs, reflect.ValueOf(&err).Elem())
	}
	return outputs
}

// several decodes v into one value, or a tuple into more.
func (d *decoder) several(v object.Value, outputs []reflect.Value) error {
	defer d.t.Unpin(d.t.Pin(v))
	switch len(outputs) {
	case 0:
		return nil
	case 1:
		return d.decode(v, outputs[0])
	}
	tuple, ok := object.AsTuple(v)
	if !ok || len(tuple.Items) != len(outputs) {
		return d.fail(object.TypeError, "expected a tuple of %d, not %.60s", len(outputs), d.t.SafeRepr(v))
	}
	for i, item := range tuple.Items {
		if err := d.within(step{index: i}, item, outputs[i]); err != nil {
			return err
		}
	}
	return nil
}
