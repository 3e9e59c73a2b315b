// Package dismod is the module _dis, through which dis shares the listings of package dis.
package dismod

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/object"
)

// fill has the number of each operation, and the units of cache that follow it.
//
//py:module Module _dis
func fill(t *object.Thread, m *object.Module) error {
	numbers, caches := t.NewDict(), t.NewDict()
	for op := range bytecode.NumOps {
		if info := bytecode.V313.Info(op); info.Defined {
			numbers.SetStr(t, t.Intern(op.String()), object.Int(info.Number))
			caches.SetStr(t, t.Intern(op.String()), object.Int(info.Caches))
		}
	}
	m.Set(t, "numbers", numbers.Value())
	m.Set(t, "caches", caches.Value())
	return nil
}

// listing is a parameter that takes a code object, or the bytes of its instructions alone.
type listing struct{ *dis.Listing }

// FromPython disassembles the code. Constants are left for Python to show, so their values play no part.
func (l *listing) FromPython(t *object.Thread, v object.Value) (err error) {
	data := bytecode.Code{Version: bytecode.V313}
	if code, ok := object.As[object.Code](v, object.CodeType); ok {
		data = *code.Data
		data.Consts = nil
	} else if data.Code, err = t.CopyBuffer(v); err != nil {
		return err
	}
	if data.Version != bytecode.V313 {
		return t.Raise(object.ValueError, "this is bytecode of Python %v, which \"pitu dis\" lists", data.Version)
	}
	if err := t.Step(len(data.Code)); err != nil {
		return err
	}
	if err := t.Reserve(len(data.Code), 256); err != nil {
		return err
	}
	l.Listing = dis.Disassemble(&data)
	return nil
}

func orNone[N int | int32](n, least N) object.Value {
	if n < least {
		return object.None
	}
	return object.Int(n)
}

// rows describes each instruction: its opcode, argument, the argument's text, offset, start, whether it starts
// a line, its label, its target, and the four numbers of its position.
//
//py:def rows(code, /)
func rows(t *object.Thread, l listing) *object.List {
	list := t.NewListSized(len(l.Rows))
	for i, r := range l.Rows {
		arg, at := object.None, r.Position
		if r.HasArg {
			arg = object.Int(r.Arg)
		}
		list.Items[i] = t.NewTuple(object.Int(r.Opcode), arg, t.NewStr(r.ArgRepr).Value(), object.Int(r.Offset), object.Int(r.Start),
			object.Bool(r.StartsLine), orNone(r.Label, 1), orNone(r.Target, 0),
			orNone(at.Line, 0), orNone(at.EndLine, 0), orNone(at.Col, 0), orNone(at.EndCol, 0)).Value()
	}
	return list
}

// handlers returns the entries of the exception table: start, end, target, depth and lasti, and then the labels of the first three.
//
//py:def handlers(code, /)
func handlers(t *object.Thread, l listing) *object.List {
	list := t.NewListSized(len(l.Handlers))
	for i, h := range l.Handlers {
		list.Items[i] = t.NewTuple(object.Int(h.Start), object.Int(h.End), object.Int(h.Target), object.Int(h.Depth), object.Bool(h.Lasti),
			object.Int(l.Label(h.Start)), object.Int(l.Label(h.End)), object.Int(l.Label(h.Target))).Value()
	}
	return list
}
