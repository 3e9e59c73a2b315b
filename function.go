package pitu

// Go functions that Python calls.

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/goroutine"
	"github.com/pitu/pitu/internal/object"
)

// Func names the parameters of a Go function, after its context, so that Python can
// pass them by keyword. One whose name ends in "?" may be left out, and is then zero.
func Func(fn any, names ...string) any { return offered{value: fn, names: slices.Clone(names)} }

var (
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()
	kwargsType  = reflect.TypeFor[Kwargs]()
)

// signature is what both directions need to know of a Go function's type.
type signature struct {
	params, results          []reflect.Type // without the context and the error
	takesContext, givesError bool
}

func signatureOf(goType reflect.Type) (s signature) {
	s.params, s.results = slices.Collect(goType.Ins()), slices.Collect(goType.Outs())
	if s.takesContext = len(s.params) > 0 && s.params[0] == contextType; s.takesContext {
		s.params = s.params[1:]
	}
	if s.givesError = len(s.results) > 0 && s.results[len(s.results)-1] == errorType; s.givesError {
		s.results = s.results[:len(s.results)-1]
	}
	return s
}

// hostFunction is a Go function as a built-in.
type hostFunction struct {
	signature
	in       *Interpreter
	fn       reflect.Value
	keywords bool     // the last parameter takes the keyword arguments that have no other
	callsOut bool     // it is handed a way back into the interpreter
	labels   []string // of the parameters, for errors
}

// maxParams is what object.Native can describe.
const maxParams = 32

func (in *Interpreter) newFunction(t *object.Thread, name string, fn reflect.Value, names []string) (object.Value, error) {
	f := &hostFunction{signature: signatureOf(fn.Type()), in: in, fn: fn}
	n := &object.Native{Name: newStr(t, cmp.Or(name, "function")).String(), Fn: f.call, VarArgs: fn.Type().IsVariadic()}
	count := len(f.params)
	if n.VarArgs {
		count--
	} else if len(names) < count {
		last := f.params[count-1]
		if f.keywords = last == kwargsType || last.Kind() == reflect.Struct && len(fieldsOf(last)) > 0; last == kwargsType {
			count--
		}
	}
	if count > maxParams || len(names) > count || len(names) > 0 && len(names) < count && (!f.keywords || len(names) < len(f.params)-1) {
		return object.Value{}, t.Raise(object.TypeError, "%s: %d names do not suit the parameters of a Go %s", n.Name, len(names), fn.Type())
	}
	n.Positional, n.VarKeywords, f.callsOut = uint8(count), f.keywords, f.takesContext
	for i, param := range f.params {
		label, optional := strconv.Itoa(i+1), f.keywords && i == len(f.params)-1
		if i < len(names) {
			label, optional = strings.CutSuffix(names[i], "?")
		}
		if i < count {
			if n.Params = append(n.Params, label); !optional {
				n.Required |= 1 << i
			}
		}
		f.labels, f.callsOut = append(f.labels, n.Name+"() argument "+label), f.callsOut || param.Kind() == reflect.Func
	}
	if len(names) == 0 {
		n.PosOnly = n.Positional
		f.shortcut(n)
	}
	return t.NewBuiltin(n, object.None).Value(), nil
}

func (f *hostFunction) call(t *object.Thread, n *object.Native, args []object.Value, names *object.Tuple) (object.Value, error) {
	var room [4]object.Value
	bound := append(room[:0], make([]object.Value, len(n.Params))...)
	rest, extra, err := n.BindRest(t, args, names, bound)
	if err != nil {
		return object.Value{}, err
	}
	var results []reflect.Value
	err = f.in.guard(t, f.callsOut, func(c *hostCall) error {
		var room [4]reflect.Value
		inputs, err := f.inputs(t, c, room[:0], n, append(bound, rest...), extra)
		if err != nil {
			return passOn{err}
		}
		if results = f.fn.Call(inputs); f.givesError {
			err, _ = reflect.TypeAssert[error](results[len(f.results)])
		}
		return err
	})
	switch {
	case err != nil || len(f.results) == 0:
		return object.None, err
	case len(f.results) == 1:
		return f.in.encode(t, "", results[0])
	}
	return f.in.encodeTuple(t, results[:len(f.results)])
}

func (f *hostFunction) inputs(t *object.Thread, c *hostCall, inputs []reflect.Value, n *object.Native, args []object.Value, extra object.Kwargs) ([]reflect.Value, error) {
	var path [1]step
	d := decoder{in: f.in, t: t, ctx: context.Background(), path: path[:]}
	if c != nil {
		// A callback may be kept after the run, whose end must not end it.
		d.ctx = context.WithoutCancel(c)
	}
	if f.takesContext {
		inputs = append(inputs, reflect.ValueOf(c))
	}
	for i, v := range args {
		at := min(i, len(f.params)-1)
		goType := f.params[at]
		if n.VarArgs && at == len(f.params)-1 {
			goType = goType.Elem()
		}
		inputs, path[0].label = append(inputs, reflect.New(goType).Elem()), f.labels[at]
		if !v.IsNil() {
			if err := d.decode(v, inputs[len(inputs)-1]); err != nil {
				return nil, err
			}
		}
	}
	if !f.keywords {
		return inputs, nil
	}
	path[0].label = n.Name + "()"
	if f.params[len(f.params)-1] == kwargsType {
		kw := reflect.New(kwargsType).Elem()
		return append(inputs, kw), d.entries(extra.Dict(t), kw)
	}
	options := inputs[len(inputs)-1]
	fields := fieldsOf(options.Type())
	for i, v := range extra.Values {
		field := findField(fields, extra.Name(i).String())
		if field == nil {
			known := make([]string, len(fields))
			for i := range fields {
				known[i] = fields[i].name
			}
			return nil, t.UnexpectedKeyword(n.Name, extra.Name(i).String(), known)
		}
		if err := d.field(field, v, options); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

func (in *Interpreter) encodeTuple(t *object.Thread, items []reflect.Value) (_ object.Value, err error) {
	tuple := t.NewTupleSized(len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		tuple.Items[i], err = in.encode(t, "", items[i])
	}
	return tuple.Value(), err
}

// passOn has guard return an error of the interpreter's own as it is.
type passOn struct{ error }

// guard runs the host's code. Its error becomes an exception, and its panic halts
// the run. f gets a hostCall if it asks for one, and otherwise perhaps nil.
func (in *Interpreter) guard(t *object.Thread, needsCall bool, f func(*hostCall) error) (err error) {
	var c *hostCall
	if needsCall || t != t.Interp.Main {
		c = in.openCall(t, goroutine.ID())
	}
	returned := false
	defer func() {
		if !returned {
			err = in.recovered(t, c, recover())
		}
	}()
	if err = f(c); c != nil {
		c.close()
	}
	if err != nil || in.fault != nil || t.Countdown <= 0 {
		err = in.afterHost(t, err)
	}
	returned = true
	return err
}

func (in *Interpreter) afterHost(t *object.Thread, err error) error {
	if in.fault != nil {
		panic(in.fault) // the thread's stack is beyond repair
	}
	if own, ok := err.(passOn); ok {
		return own.error
	}
	if err != nil {
		return in.raise(t, err)
	}
	return t.Halted()
}

// callbackPanic carries the error of a Python function out of a Go func that cannot return one.
type callbackPanic struct{ error }

func (p callbackPanic) Unwrap() error { return p.error }

func (in *Interpreter) recovered(t *object.Thread, c *hostCall, value any) error {
	if c != nil {
		c.close()
	}
	if p, ok := value.(callbackPanic); ok || in.fault != nil {
		return in.afterHost(t, p.error)
	}
	return t.Halt(newPanicError(value))
}
