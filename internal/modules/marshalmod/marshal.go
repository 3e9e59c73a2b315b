// Package marshalmod is the module marshal. It converts between objects and the
// plain data that package marshal reads and writes.
package marshalmod

import (
	"cmp"
	"errors"
	"io"
	"math/big"
	"reflect"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/object"
)

const version = 4

// initMarshal reads and writes the format in which .pyc files hold values.
//
//py:module Module marshal
func initMarshal(t *object.Thread, m *object.Module) error {
	m.Set(t, "version", object.Int(version))
	return nil
}

// raise turns a fault in the data into an exception, and passes any other error on.
func raise(t *object.Thread, err error) error {
	fault, ok := errors.AsType[*marshal.Error](err)
	if !ok {
		return err
	}
	class := object.ValueError
	for _, other := range [...]*object.Type{object.EOFError, object.TypeError} {
		if other.Name == fault.Class {
			class = other
		}
	}
	return t.Raise(class, "%s", fault.Message)
}

func spender(t *object.Thread) func(int) error {
	return func(bytes int) error {
		if err := t.Reserve(bytes, 1); err != nil {
			return err
		}
		return t.Step(bytes >> 6)
	}
}

// dumps returns the bytes that stand for a value.
//
//py:def dumps(value, version=version, /, *, allow_code=True)
func dumps(t *object.Thread, value object.Value, format int, allowCode bool) ([]byte, error) {
	plain, err := (&flattener{t: t, seen: map[object.Value]any{}}).flatten(value, 0)
	if err != nil {
		return nil, err
	}
	data, err := marshal.Append(nil, plain, marshal.Options{Format: min(format, version), NoCode: !allowCode, Spend: spender(t), SortSets: true})
	return data, raise(t, err)
}

// dump writes a value to a binary file.
//
//py:def dump(value, file, version=version, /, *, allow_code=True)
func dump(t *object.Thread, value, file object.Value, format int, allowCode bool) (object.Value, error) {
	data, err := dumps(t, value, format, allowCode)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(file, t.Intern("write"), t.BytesOf(data).Value())
}

// loads returns the value at the start of some bytes.
//
//py:def loads(bytes, /, *, allow_code=True)
func loads(t *object.Thread, data []byte, allowCode bool) (object.Value, error) {
	plain, err := marshal.Decode(data, marshal.Options{Version: bytecode.V313, NoCode: !allowCode, Spend: spender(t)})
	if err != nil {
		return object.Value{}, raise(t, err)
	}
	return (&builder{t, map[any]object.Value{}}).build(plain)
}

// load reads one value from a binary file.
//
//py:def load(file, /, *, allow_code=True)
func load(t *object.Thread, file object.Value, allowCode bool) (object.Value, error) {
	plain, err := marshal.DecodeFrom(fileReader{t, file}, marshal.Options{Version: bytecode.V313, NoCode: !allowCode, Spend: spender(t)})
	if err != nil {
		return object.Value{}, raise(t, err)
	}
	return (&builder{t, map[any]object.Value{}}).build(plain)
}

type fileReader struct {
	t    *object.Thread
	file object.Value
}

func (r fileReader) Read(p []byte) (int, error) {
	v, err := r.t.CallMethod(r.file, r.t.Intern("read"), object.Int(len(p)))
	if err != nil {
		return 0, err
	}
	switch data, ok := object.AsBytes(v); {
	case !ok:
		return 0, r.t.Raise(object.TypeError, "file.read() returned not bytes but %s", v.TypeName())
	case len(data.String()) > len(p):
		return 0, r.t.Raise(object.ValueError, "read() returned too much data: %d bytes requested, %d returned", len(p), len(data.String()))
	case data.String() == "":
		return 0, io.EOF
	default:
		return copy(p, data.String()), nil
	}
}

// flattener turns objects into plain data, keeping what they share.
type flattener struct {
	t    *object.Thread
	seen map[object.Value]any
}

func (f *flattener) flatten(v object.Value, depth int) (plain any, err error) {
	if plain, ok := f.seen[v]; ok {
		return plain, nil
	}
	if depth > marshal.MaxDepth {
		return nil, f.t.Raise(object.ValueError, "object too deeply nested to marshal")
	}
	var items []object.Value
	switch ty := v.Type(); ty {
	case object.NoneType:
		return bytecode.None{}, nil
	case object.EllipsisType:
		return bytecode.Ellipsis{}, nil
	case object.BoolType:
		return v == object.True, nil
	case object.IntType:
		small, large, _ := object.AsInteger(v)
		if large != nil {
			return large, nil
		}
		return small, nil
	case object.FloatType:
		return f.t.ToFloat(v)
	case object.ComplexType:
		return object.Cast[object.Complex](v).C, nil
	case object.StrType:
		return object.Cast[object.Str](v).String(), nil
	case object.CodeType:
		return f.t.CodeData(object.Cast[object.Code](v))
	case object.DictType:
		for key, value := range object.Cast[object.Dict](v).All() {
			items = append(items, key, value)
		}
	case object.TupleType, object.ListType, object.SetType, object.FrozenSetType:
		if items, err = f.t.Collect(v); err != nil {
			return nil, err
		}
	default:
		if v == object.StopIteration.Value() {
			return marshal.StopIteration{}, nil
		}
		if !f.t.IsBytesLike(v) {
			return nil, f.t.Raise(object.ValueError, "unmarshallable object")
		}
		if b, ok := object.AsBytes(v); ok {
			return bytecode.Bytes(b.String()), nil
		}
		data, err := f.t.BytesLike(v)
		if err == nil {
			err = f.t.Reserve(len(data), 1)
		}
		if err != nil {
			return nil, err
		}
		return bytecode.Bytes(data), nil
	}
	if err := f.t.Step(len(items)); err != nil {
		return nil, err
	}
	flat := make([]any, len(items))
	switch v.Type() {
	case object.TupleType:
		plain = bytecode.Tuple(flat)
	case object.FrozenSetType:
		plain = bytecode.FrozenSet(flat)
	case object.ListType:
		plain = &marshal.List{Items: flat}
	case object.SetType:
		plain = &marshal.Set{Items: flat}
	default:
		plain = &marshal.Dict{Items: flat}
	}
	f.seen[v] = plain
	for i := 0; i < len(items) && err == nil; i++ {
		flat[i], err = f.flatten(items[i], depth+1)
	}
	return plain, err
}

// builder turns plain data into objects, keeping what it shares.
type builder struct {
	t    *object.Thread
	made map[any]object.Value // by the address of a container, or of its first item
}

func (b *builder) build(plain any) (object.Value, error) {
	var items []any
	identity := plain
	switch plain := plain.(type) {
	case marshal.StopIteration:
		return object.StopIteration.Value(), nil
	case *marshal.List:
		items = plain.Items
	case *marshal.Set:
		items = plain.Items
	case *marshal.Dict:
		items = plain.Items
	case bytecode.Tuple:
		items, identity = plain, nil
	case bytecode.FrozenSet:
		items, identity = plain, nil
	case string, bytecode.Bytes, *big.Int:
		return b.leaf(plain)
	default:
		return b.t.Constant(plain)
	}
	if identity == nil {
		if len(items) == 0 {
			return b.t.Constant(plain)
		}
		identity = &items[0]
	}
	if v, ok := b.made[identity]; ok {
		return v, nil
	}
	if err := b.t.Enter(" while unmarshalling"); err != nil {
		return object.Value{}, err
	}
	defer b.t.Leave()
	// Only these can hold themselves, and so must exist before their items.
	list, dict := b.t.ListOf(nil), b.t.NewDict()
	switch plain.(type) {
	case *marshal.List:
		b.made[identity] = list.Value()
	case *marshal.Dict:
		b.made[identity] = dict.Value()
	}
	for _, item := range items {
		v, err := b.build(item)
		if err != nil {
			return v, err
		}
		if err := cmp.Or(list.Append(b.t, v), b.t.Step(1)); err != nil {
			return v, err
		}
	}
	v, err := list.Value(), error(nil)
	switch plain.(type) {
	case *marshal.Dict:
		for i := 0; i+1 < len(items) && err == nil; i += 2 {
			err = dict.Set(b.t, list.Items[i], list.Items[i+1])
		}
		v = dict.Value()
	case *marshal.Set:
		v, err = b.t.Call(object.SetType.Value(), v)
	case bytecode.FrozenSet:
		v, err = b.t.Call(object.FrozenSetType.Value(), v)
	case bytecode.Tuple:
		v = b.t.TupleOf(list.Items).Value()
	}
	b.made[identity] = v
	return v, err
}

// leaf makes one object of the text or the number that several references lead to.
func (b *builder) leaf(plain any) (v object.Value, err error) {
	identity := [2]any{reflect.ValueOf(plain).UnsafePointer(), plain}
	if v = b.made[identity]; v.IsNil() {
		v, err = b.t.Constant(plain)
		b.made[identity] = v
	}
	return v, err
}
