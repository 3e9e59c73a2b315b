package pitu

// From Python to Go.

import (
	"context"
	"encoding"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/object"
)

// Decode converts v to a Go type, and fails rather than lose anything. As an any, v
// becomes nil, a bool, int, *big.Int, float64, complex128, string, []byte, []any,
// map[string]any, map[any]any, time.Time or time.Duration, or else stays a [Value].
//
// A func or an iterator calls into the interpreter whenever it is used, under ctx
// unless it takes a context itself. If it has no error to return, it panics with one.
func Decode[T any](ctx context.Context, v Value) (T, error) {
	var out T
	if v.held == nil && decodeExact(v.plain.OrNone(), &out) {
		return out, nil
	}
	target := new(T)
	use := Value.with
	if isData(reflect.TypeFor[T]()) {
		use = Value.read
	}
	_, err := use(v, ctx, func(in *Interpreter, t *object.Thread, own object.Value) (object.Value, error) {
		return object.None, (&decoder{in: in, t: t, ctx: ctx}).decode(own, reflect.ValueOf(target).Elem())
	})
	if err != nil {
		return out, err
	}
	return *target, nil
}

// isData reports whether a plain value that is decoded as that type can hold no function or iterator.
func isData(goType reflect.Type) bool {
	switch kind := goType.Kind(); kind {
	case reflect.Pointer, reflect.Slice:
		return goType == reflect.TypeFor[*big.Int]() || goType.Elem().Kind() == reflect.Uint8
	default:
		return kind <= reflect.Complex128 || kind == reflect.String || kind == reflect.Interface || goType == valueType
	}
}

// decodeExact does the commonest conversions, which need no interpreter.
func decodeExact(v object.Value, out any) (ok bool) {
	switch out := out.(type) {
	case *int:
		*out, ok = exactInt(v)
	case *int64:
		*out, ok = exactInt64(v)
	case *float64:
		*out, ok = exactFloat(v)
	case *string:
		*out, ok = exactString(v)
	case *bool:
		*out, ok = v == object.True, v.IsBool()
	}
	return ok
}

// decoder makes one conversion.
type decoder struct {
	in  *Interpreter
	t   *object.Thread
	ctx context.Context // for the functions and iterators that it makes

	path []step // to the value in hand
	// size is that of the Go value so far. What Python shares counts each time, so it can be far more.
	size     int
	roomMade int // in bytes
}

// step is the first of these that it has.
type step struct {
	label string
	field *field
	key   object.Value
	index int
}

func exactInt64(v object.Value) (int64, bool) { return v.Int(), v.IsInt() }

func exactInt(v object.Value) (int, bool) {
	return int(v.Int()), v.IsInt() && int64(int(v.Int())) == v.Int()
}

func exactFloat(v object.Value) (float64, bool) { return v.Float(), v.IsFloat() }

func exactString(v object.Value) (string, bool) {
	s, ok := object.AsStr(v)
	if !ok {
		return "", false
	}
	return s.String(), s.IsASCII() || utf8.ValidString(s.String())
}

func (d *decoder) fail(class *object.Type, format string, args ...any) error {
	var where strings.Builder
	const shown = 20
	for _, s := range d.path[:min(len(d.path), shown)] {
		switch {
		case s.label != "":
			where.WriteString(s.label)
		case s.field != nil:
			where.WriteString("." + s.field.name)
		case !s.key.IsNil():
			fmt.Fprintf(&where, "[%.60s]", d.t.SafeRepr(s.key))
		default:
			fmt.Fprintf(&where, "[%d]", s.index)
		}
	}
	if where.Len() > 0 {
		where.WriteString(": ")
	}
	return d.t.Raise(class, "%s%s", strings.TrimPrefix(where.String(), "."), fmt.Sprintf(format, args...))
}

func (d *decoder) mismatch(v object.Value, out reflect.Value) error {
	return d.fail(object.TypeError, "cannot convert '%s' to a Go %s", v.TypeName(), out.Type())
}

func (d *decoder) lossy(class *object.Type, v object.Value, out reflect.Value) error {
	return d.fail(class, "%.60s does not fit a Go %s", d.t.SafeRepr(v), out.Type())
}

func (d *decoder) grow(size int) error {
	if d.size += size; d.size > d.t.Interp.MaxRequest {
		return d.t.TooLarge()
	}
	return d.t.Step(1 + size>>8)
}

// room returns for how many of count parts of a size to make room at once. That is none if the room made
// would run far ahead of what has been decoded, as it would for a long list that holds itself.
func (d *decoder) room(count int, size uintptr) int {
	const lead = 4 << 20
	if count > (lead+d.size-d.roomMade)/max(int(size), 1) {
		return 0
	}
	d.roomMade += count * int(size)
	return count
}

// within decodes a part of a value.
func (d *decoder) within(s step, v object.Value, out reflect.Value) error {
	if err := d.grow(int(out.Type().Size())); err != nil {
		return err
	}
	if err := d.t.Enter(" while converting to a Go value"); err != nil {
		return err
	}
	d.path = append(d.path, s)
	err := d.decode(v, out)
	d.path = d.path[:len(d.path)-1]
	d.t.Leave()
	return err
}

// decode stores v in out, which is zero.
func (d *decoder) decode(v object.Value, out reflect.Value) error {
	goType := out.Type()
	if v.Type() == goObjectType && goType != valueType {
		if original := object.Cast[goObject](v).value; original.Type().AssignableTo(goType) {
			out.Set(original)
			return nil
		}
	}
	switch kind := out.Kind(); {
	case goType == durationType:
		return d.duration(v, out)
	case out.CanInt() || out.CanUint() || goType == bigIntType:
		return d.integer(v, out)
	case out.CanFloat() || out.CanComplex():
		return d.number(v, out)
	case kind == reflect.Bool && v.IsBool():
		out.SetBool(v == object.True)
		return nil
	case kind == reflect.String && v.Shape().Kind == object.KindStr:
		text, err := d.text(v)
		out.SetString(text)
		return err
	case kind == reflect.Bool || kind == reflect.String:
		return d.mismatch(v, out)
	case goType == valueType:
		out.Set(reflect.ValueOf(d.in.wrap(d.t, v)))
		return d.grow(128)
	case goType == timeType:
		return d.time(v, out)
	case v.IsNone() && kind != reflect.Struct && kind != reflect.Array:
		return nil
	}
	if v.Shape().Kind == object.KindStr && goType.PkgPath() != "" {
		if target, ok := reflect.TypeAssert[encoding.TextUnmarshaler](out.Addr()); ok {
			return d.unmarshal(v, target)
		}
	}
	return d.composite(v, out)
}

func (d *decoder) composite(v object.Value, out reflect.Value) error {
	switch goType := out.Type(); out.Kind() {
	case reflect.Pointer:
		out.Set(reflect.New(goType.Elem()))
		if err := d.grow(int(goType.Elem().Size())); err != nil {
			return err
		}
		return d.decode(v, out.Elem())
	case reflect.Interface:
		if goType.NumMethod() == 0 {
			return d.natural(v, out)
		}
	case reflect.Slice, reflect.Array:
		return d.items(v, out)
	case reflect.Map:
		if dict, ok := object.AsDict(v); ok {
			return d.entries(dict, out)
		}
	case reflect.Struct:
		return d.fields(v, out)
	case reflect.Func:
		if isSeq(goType) && d.t.IsIterable(v) {
			out.Set(d.seq(v, goType))
			return nil
		}
		if d.t.Callable(v) {
			out.Set(d.callback(v, goType))
			return nil
		}
	}
	return d.mismatch(v, out)
}

func (d *decoder) text(v object.Value) (string, error) {
	if text, ok := exactString(v); ok {
		return text, d.grow(len(text))
	}
	text, err := d.t.EncodeFS(object.Cast[object.Str](v))
	if err != nil {
		return "", err
	}
	return text, d.grow(len(text))
}

func (d *decoder) unmarshal(v object.Value, target encoding.TextUnmarshaler) error {
	text, err := d.text(v)
	if err != nil {
		return err
	}
	var refusal error
	if err = d.in.guard(d.t, false, func(*hostCall) error {
		refusal = target.UnmarshalText([]byte(text))
		return nil
	}); refusal != nil {
		return d.fail(object.ValueError, "%s", newStr(d.t, refusal.Error()))
	}
	return err
}

func (d *decoder) integer(v object.Value, out reflect.Value) error {
	small, large, ok := object.AsInteger(v)
	if f, isFloat := object.AsFloat(v); isFloat {
		if f != math.Trunc(f) || math.IsInf(f, 0) {
			return d.lossy(object.ValueError, v, out)
		}
		small, large, ok = object.AsInteger(d.t.NewInt(arith.FloatToBig(f)))
	}
	switch {
	case !ok:
		return d.mismatch(v, out)
	case out.Type() == bigIntType:
		if n := out.Addr().Interface().(*big.Int).SetInt64(small); large != nil {
			return d.grow(n.Set(large).BitLen() / 8)
		}
	case out.CanInt() && large == nil && !out.OverflowInt(small):
		out.SetInt(small)
	case out.CanUint() && large == nil && small >= 0 && !out.OverflowUint(uint64(small)):
		out.SetUint(uint64(small))
	case out.CanUint() && large != nil && large.IsUint64() && !out.OverflowUint(large.Uint64()):
		out.SetUint(large.Uint64())
	default:
		return d.lossy(object.OverflowError, v, out)
	}
	return nil
}

func (d *decoder) number(v object.Value, out reflect.Value) error {
	var c complex128
	if small, large, isInt := object.AsInteger(v); isInt {
		if large == nil {
			large = big.NewInt(small)
		}
		f, accuracy := large.Float64()
		if c = complex(f, 0); accuracy != big.Exact {
			return d.lossy(object.ValueError, v, out)
		}
	} else if f, isFloat := object.AsFloat(v); isFloat {
		c = complex(f, 0)
	} else if v.IsInstance(object.ComplexType) && out.CanComplex() {
		c, _ = d.t.ToComplex(v) // it is one
	} else {
		return d.mismatch(v, out)
	}
	var stored complex128
	if out.CanFloat() {
		out.SetFloat(real(c))
		stored = complex(out.Float(), 0)
	} else {
		out.SetComplex(c)
		stored = out.Complex()
	}
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) }
	if !same(real(c), real(stored)) || !same(imag(c), imag(stored)) {
		return d.lossy(object.ValueError, v, out)
	}
	return nil
}

// natural stores v in an any.
func (d *decoder) natural(v object.Value, out reflect.Value) error {
	var goType reflect.Type
	switch kind := v.Shape().Kind; {
	case v.IsBool():
		goType = reflect.TypeFor[bool]()
	case kind == object.KindInt:
		goType = reflect.TypeFor[*big.Int]()
		if small, large, _ := object.AsInteger(v); large == nil && int64(int(small)) == small {
			goType = reflect.TypeFor[int]()
		}
	case kind == object.KindFloat:
		goType = reflect.TypeFor[float64]()
	case kind == object.KindStr:
		goType = reflect.TypeFor[string]()
	case kind == object.KindBytes || v.IsInstance(object.ByteArrayType):
		goType = reflect.TypeFor[[]byte]()
	case kind == object.KindList || kind == object.KindTuple || kind == object.KindSet:
		goType = reflect.TypeFor[[]any]()
	case kind == object.KindDict:
		goType = reflect.TypeFor[map[string]any]()
		for key := range object.Cast[object.Dict](v).All() {
			if key.Shape().Kind != object.KindStr {
				goType = reflect.TypeFor[map[any]any]()
			}
		}
	case v.IsInstance(object.ComplexType):
		goType = reflect.TypeFor[complex128]()
	case isDatetime(v, "datetime"):
		goType = reflect.TypeFor[time.Time]()
	case isDatetime(v, "timedelta"):
		goType = durationType
	default:
		goType = valueType
	}
	inner := reflect.New(goType).Elem()
	err := d.decode(v, inner)
	out.Set(inner)
	d.size += int(goType.Size())
	return err
}

func (d *decoder) items(v object.Value, out reflect.Value) error {
	t, all := d.t, out
	if out.Kind() == reflect.Array {
		all = reflect.New(reflect.SliceOf(out.Type().Elem())).Elem()
	}
	var err error
	switch kind := v.Shape().Kind; {
	case out.Type().Elem().Kind() == reflect.Uint8 && t.IsBytesLike(v):
		var data []byte
		if data, err = t.BytesLike(v); err == nil {
			all.SetBytes(append([]byte{}, data...))
			err = d.grow(len(data))
		}
	case kind == object.KindStr || kind == object.KindBytes || kind == object.KindDict || !t.IsIterable(v):
		return d.mismatch(v, out)
	default:
		count := 0
		if v.IsExactList() || v.IsExactTuple() {
			count = len(object.Cast[object.List](v).Items)
		}
		all.Set(reflect.MakeSlice(all.Type(), 0, d.room(count, all.Type().Elem().Size())))
		err = t.Iterate(v, func(item object.Value) error {
			i := all.Len()
			all.Grow(1)
			all.SetLen(i + 1)
			return d.within(step{index: i}, item, all.Index(i))
		})
	}
	if err == nil && out.Kind() == reflect.Array && (reflect.Copy(out, all) != out.Len() || all.Len() != out.Len()) {
		return d.fail(object.ValueError, "%d items do not fit a Go %s", all.Len(), out.Type())
	}
	return err
}

func (d *decoder) entries(dict *object.Dict, out reflect.Value) error {
	const mapBytes = 256
	if err := d.grow(mapBytes); err != nil {
		return err
	}
	out.Set(reflect.MakeMapWithSize(out.Type(), d.room(dict.Len(), out.Type().Key().Size()+out.Type().Elem().Size())))
	key, item := reflect.New(out.Type().Key()).Elem(), reflect.New(out.Type().Elem()).Elem()
	for k, v := range dict.All() {
		key.SetZero()
		item.SetZero()
		if err := d.within(step{key: k}, k, key); err != nil {
			return err
		}
		if err := d.within(step{key: k}, v, item); err != nil {
			return err
		}
		if !key.Comparable() {
			return d.fail(object.TypeError, "a '%s' cannot be a key of a Go %s", k.TypeName(), out.Type())
		}
		count := out.Len()
		if out.SetMapIndex(key, item); out.Len() == count {
			return d.fail(object.ValueError, "the key %.60s is the same as another in a Go %s", d.t.SafeRepr(k), out.Type())
		}
	}
	return nil
}

// fields fills a struct from a dict, each of whose keys it must have, or from attributes.
func (d *decoder) fields(v object.Value, out reflect.Value) error {
	fields := fieldsOf(out.Type())
	if dict, ok := object.AsDict(v); ok {
		for key, item := range dict.All() {
			name, _ := exactString(key)
			f := findField(fields, name)
			if f == nil {
				return d.fail(object.ValueError, "a Go %s has no field for the key %.60s", out.Type(), d.t.SafeRepr(key))
			}
			if err := d.field(f, item, out); err != nil {
				return err
			}
		}
		return nil
	}
	found := false
	for i := range fields {
		f := &fields[i]
		item, err := d.t.FindAttr(v, d.t.Intern(f.name))
		// A method, such as a list's count, is not data.
		if err == nil && !item.IsNil() && !item.IsBuiltin() {
			found, err = true, d.field(f, item, out)
		}
		if err != nil {
			return err
		}
	}
	if !found {
		return d.mismatch(v, out)
	}
	return nil
}

func (d *decoder) field(f *field, v object.Value, out reflect.Value) error {
	for _, i := range f.index {
		if out.Kind() == reflect.Pointer {
			if out.IsNil() && !out.CanSet() {
				return d.fail(object.TypeError, "the field %s lies in a Go %s, which cannot be made", f.name, out.Type())
			} else if out.IsNil() {
				out.Set(reflect.New(out.Type().Elem()))
			}
			out = out.Elem()
		}
		out = out.Field(i)
	}
	out.SetZero()
	return d.within(step{field: f}, v, out)
}
