package pitu

// From Go to Python.

import (
	"cmp"
	"encoding"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/object"
)

// newStr keeps bytes that are not UTF-8 as Python keeps those of a file's name.
func newStr(t *object.Thread, s string) *object.Str {
	if utf8.ValidString(s) {
		return t.NewStr(s)
	}
	return t.DecodeFS(s)
}

// toPython converts x. name is what a function will be called.
func (in *Interpreter) toPython(t *object.Thread, name string, x any) (object.Value, error) {
	switch x := x.(type) {
	case nil:
		return object.None, nil
	case bool:
		return object.Bool(x), nil
	case int:
		return object.Int(x), nil
	case float64:
		return t.NewFloat(x), nil
	case string:
		return newStr(t, x).Value(), nil
	case Value:
		return in.unwrap(t, x)
	}
	return in.encode(t, name, reflect.ValueOf(x))
}

func (in *Interpreter) encode(t *object.Thread, name string, v reflect.Value) (object.Value, error) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return object.Bool(v.Bool()), nil
	case v.CanInt() && v.Type() == durationType:
		return fromDuration(t, time.Duration(v.Int()))
	case v.CanInt():
		return object.Int(v.Int()), nil
	case v.CanUint():
		return t.NewUint(v.Uint()), nil
	case v.CanFloat():
		return t.NewFloat(v.Float()), nil
	case v.CanComplex():
		return t.NewComplex(v.Complex()), nil
	case kind == reflect.String:
		return newStr(t, v.String()).Value(), nil
	case kind != reflect.Struct && kind != reflect.Array && kind != reflect.Slice && kind != reflect.Map && v.IsNil():
		return object.None, nil
	}
	if err := t.Enter(" while converting a Go value"); err != nil {
		return object.Value{}, err
	}
	defer t.Leave()
	return in.encodeComposite(t, name, v)
}

func (in *Interpreter) encodeComposite(t *object.Thread, name string, v reflect.Value) (object.Value, error) {
	switch v.Kind() {
	case reflect.Interface:
		return in.toPython(t, name, v.Interface())
	case reflect.Pointer:
		return in.encode(t, name, v.Elem())
	case reflect.Func:
		if isSeq(v.Type()) {
			return in.newIterator(t, v), nil
		}
		return in.newFunction(t, name, v, nil)
	case reflect.Chan:
		if v.Type().ChanDir()&reflect.RecvDir != 0 {
			return in.newIterator(t, v), nil
		}
	case reflect.Map:
		return in.encodeMap(t, v)
	case reflect.Struct:
		return in.encodeStruct(t, name, v)
	case reflect.Slice, reflect.Array:
		if marshaler, ok := textMarshaler(v); ok {
			return in.encodeText(t, marshaler)
		}
		return in.encodeItems(t, v)
	}
	return object.Value{}, cannotEncode(t, v)
}

func cannotEncode(t *object.Thread, v reflect.Value) error {
	return t.Raise(object.TypeError, "a Go %s has no form in Python", v.Type())
}

func (in *Interpreter) encodeItems(t *object.Thread, v reflect.Value) (_ object.Value, err error) {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		if err := t.Reserve(v.Len(), 1); err != nil {
			return object.Value{}, err
		}
		return t.CopyBytes(addressOf(v).Elem().Bytes()).Value(), nil
	}
	if err := t.Reserve(v.Len(), object.ValueSize); err != nil {
		return object.Value{}, err
	}
	list := t.NewListSized(v.Len())
	for i := 0; i < v.Len() && err == nil; i++ {
		if list.Items[i], err = in.encode(t, "", v.Index(i)); err == nil {
			err = t.Step(1)
		}
	}
	return list.Value(), err
}

// encodeMap sorts the keys, so that a run can be repeated.
func (in *Interpreter) encodeMap(t *object.Thread, v reflect.Value) (object.Value, error) {
	if err := t.Reserve(v.Len(), 3*object.ValueSize); err != nil {
		return object.Value{}, err
	}
	entries := sortedEntries(v)
	dict := t.NewDictSized(len(entries))
	for i, entry := range entries {
		name := ""
		if entry.key.Kind() == reflect.String {
			name = entry.text
		}
		key, err := in.encode(t, "", entry.key)
		if err != nil {
			return key, err
		}
		if items, ok := object.AsList(key); ok && entry.key.Kind() == reflect.Array {
			key = t.NewTuple(items.Items...).Value()
		}
		item, err := in.encode(t, name, entry.item)
		if err == nil {
			err = cmp.Or(dict.Set(t, key, item), t.Step(1))
		}
		if err == nil && dict.Len() != i+1 {
			err = t.Raise(object.ValueError, "two keys of a Go %s are both %s in Python", v.Type(), t.SafeRepr(key))
		}
		if err != nil {
			return item, err
		}
	}
	return dict.Value(), nil
}

type mapEntry struct {
	key, item reflect.Value
	text      string // what a key that is no number sorts by
}

func sortedEntries(v reflect.Value) []*mapEntry {
	entries, sorted := make([]mapEntry, 0, v.Len()), make([]*mapEntry, 0, v.Len())
	for key, item := range v.Seq2() {
		e := mapEntry{key: key, item: item}
		if key.Kind() == reflect.String {
			e.text = key.String()
		} else if !key.CanInt() && !key.CanUint() && !key.CanFloat() {
			e.text = fmt.Sprintf("%#v", key)
		}
		entries = append(entries, e)
		sorted = append(sorted, &entries[len(entries)-1])
	}
	compare := func(a, b *mapEntry) int { return strings.Compare(a.text, b.text) }
	switch key := reflect.Zero(v.Type().Key()); {
	case key.CanInt():
		compare = func(a, b *mapEntry) int { return cmp.Compare(a.key.Int(), b.key.Int()) }
	case key.CanUint():
		compare = func(a, b *mapEntry) int { return cmp.Compare(a.key.Uint(), b.key.Uint()) }
	case key.CanFloat():
		compare = func(a, b *mapEntry) int { return cmp.Compare(a.key.Float(), b.key.Float()) }
	}
	slices.SortFunc(sorted, compare)
	return sorted
}

var (
	valueType   = reflect.TypeFor[Value]()
	bigIntType  = reflect.TypeFor[big.Int]()
	offeredType = reflect.TypeFor[offered]()
)

func (in *Interpreter) encodeStruct(t *object.Thread, name string, v reflect.Value) (object.Value, error) {
	switch v.Type() {
	case valueType:
		return in.unwrap(t, v.Interface().(Value))
	case bigIntType:
		return t.NewInt(new(big.Int).Set(addressOf(v).Interface().(*big.Int))), nil
	case timeType:
		return fromTime(t, v.Interface().(time.Time))
	case offeredType:
		return in.offer(t, name, v.Interface().(offered))
	}
	fields := fieldsOf(v.Type())
	if len(fields) == 0 && v.NumField() > 0 {
		if marshaler, ok := textMarshaler(v); ok {
			return in.encodeText(t, marshaler)
		}
		return object.Value{}, t.Raise(object.TypeError, "a Go %s has no exported fields; pitu.Object offers its methods", v.Type())
	}
	dict := t.NewDictSized(len(fields))
	for _, f := range fields {
		item, err := in.encodeField(t, v, f)
		if err != nil {
			return item, err
		}
		dict.SetStr(t, t.Intern(f.name), item)
	}
	return dict.Value(), t.Step(len(fields))
}

func (in *Interpreter) encodeField(t *object.Thread, v reflect.Value, f field) (object.Value, error) {
	inner, err := v.FieldByIndexErr(f.index)
	if err != nil {
		return object.None, nil // it lies in an embedded pointer that is nil
	}
	return in.encode(t, f.name, inner)
}

// addressOf returns a pointer to v, or to a copy.
func addressOf(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v.Addr()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}

// textMarshaler serves the types that have no data to show but their text, such as an address.
func textMarshaler(v reflect.Value) (encoding.TextMarshaler, bool) {
	if v.Type().PkgPath() == "" {
		return nil, false
	}
	return reflect.TypeAssert[encoding.TextMarshaler](addressOf(v))
}

func (in *Interpreter) encodeText(t *object.Thread, marshaler encoding.TextMarshaler) (object.Value, error) {
	var text []byte
	err := in.guard(t, false, func(*hostCall) (err error) {
		text, err = marshaler.MarshalText()
		return err
	})
	return newStr(t, string(text)).Value(), err
}
