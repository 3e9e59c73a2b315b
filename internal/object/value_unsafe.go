package object

// Invariant: a Value's p is nil, one of the scalar tags, or points at a live
// struct that starts with a Header and has the Go type that its shape's layout
// names. n is zero unless p is a scalar tag.

import (
	"math"
	"unsafe"
)

// Value is a Python value. The zero Value is nil: no value at all, as in an
// unbound variable or an argument that was left out. == is Python's "is".
type Value struct {
	p unsafe.Pointer
	n uint64
}

// Header starts every object.
type Header struct{ Shape *Shape }

// scalars are adjacent so that one comparison tells whether a pointer is a tag.
var scalars = struct{ int, float, bool Header }{
	Header{&intTypeData.root}, Header{&floatTypeData.root}, Header{&boolTypeData.root},
}

var (
	noneHeader           = Header{&noneTypeData.root}
	notImplementedHeader = Header{&notImplementedTypeData.root}
	ellipsisHeader       = Header{&ellipsisTypeData.root}
)

// The singletons.
var (
	None           = Value{p: unsafe.Pointer(&noneHeader)}
	NotImplemented = Value{p: unsafe.Pointer(&notImplementedHeader)}
	Ellipsis       = Value{p: unsafe.Pointer(&ellipsisHeader)}
	False          = Value{p: unsafe.Pointer(&scalars.bool)}
	True           = Value{p: unsafe.Pointer(&scalars.bool), n: 1}
)

// Value returns the object as a Value. The object must not be nil.
func (h *Header) Value() Value { return Value{p: unsafe.Pointer(h)} }

// Type returns the object's type.
func (h *Header) Type() *Type { return h.Shape.Type }

func (h *Header) header() *Header { return h }

// Object is a pointer to any struct that starts with a Header.
type Object interface{ header() *Header }

// OrNone returns the object as a Value, or None for a nil pointer.
func OrNone[T any, P interface {
	*T
	Object
}](p P) Value {
	if p == nil {
		return None
	}
	return Value{p: unsafe.Pointer((*T)(p))}
}

// Int returns a small int.
func Int[I ~int | ~int64 | ~int32 | ~int16 | ~int8 | ~uint32 | ~uint16 | ~uint8](i I) Value {
	return Value{unsafe.Pointer(&scalars.int), uint64(i)}
}

// Float returns an unboxed float. For a NaN that needs an identity of its own,
// see [Thread.NewFloat].
func Float(f float64) Value { return Value{unsafe.Pointer(&scalars.float), math.Float64bits(f)} }

// Bool returns True or False.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{unsafe.Pointer(&scalars.bool), n}
}

// IsNil reports whether v is no value at all.
func (v Value) IsNil() bool { return v.p == nil }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.p == unsafe.Pointer(&noneHeader) }

// IsNilOrNone reports whether v is missing or None.
func (v Value) IsNilOrNone() bool { return v.p == nil || v.IsNone() }

// IsNotImplemented reports whether v is NotImplemented.
func (v Value) IsNotImplemented() bool { return v.p == unsafe.Pointer(&notImplementedHeader) }

// IsInt reports whether v is exactly an int and fits 64 bits.
func (v Value) IsInt() bool { return v.p == unsafe.Pointer(&scalars.int) }

// IsFloat reports whether v is an unboxed float.
func (v Value) IsFloat() bool { return v.p == unsafe.Pointer(&scalars.float) }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.p == unsafe.Pointer(&scalars.bool) }

// IsScalar reports whether v is a small int, an unboxed float or a bool.
func (v Value) IsScalar() bool {
	return uintptr(v.p)-uintptr(unsafe.Pointer(&scalars)) < unsafe.Sizeof(scalars)
}

// Int returns the number in a small int or a bool.
func (v Value) Int() int64 { return int64(v.n) }

// Float returns the number in an unboxed float.
func (v Value) Float() float64 { return *(*float64)(unsafe.Pointer(&v.n)) }

// Shape returns v's shape. v must not be nil.
func (v Value) Shape() *Shape { return (*Header)(v.p).Shape }

// Type returns v's type. v must not be nil.
func (v Value) Type() *Type { return (*Header)(v.p).Shape.Type }

// Header returns the object that v points at, which for a scalar is its tag.
func (v Value) Header() *Header { return (*Header)(v.p) }

// OrNone returns v, or None in place of nil.
func (v Value) OrNone() Value {
	if v.p == nil {
		return None
	}
	return v
}

// ID returns id(v). A scalar's is made from its bits, and is odd so that it is
// never an address.
func (v Value) ID() uint64 {
	if v.IsScalar() {
		return v.n*0x9E3779B97F4A7C18 + v.n>>61<<32 + uint64(uintptr(v.p)) | 1
	}
	return uint64(uintptr(v.p))
}

// Go returns the pointer to v's struct, for a type switch or an interface
// assertion. It is nil for a scalar.
func (v Value) Go() any {
	if v.IsScalar() {
		return nil
	}
	return v.Type().Layout.wrap(v.Header())
}

// Set stores x and leaves an unchanged pointer word alone, which avoids the
// write barrier.
func (v *Value) Set(x Value) {
	if v.p != x.p {
		v.p = x.p
	}
	v.n = x.n
}

// SetInt is Set(Int(i)), small enough to be inlined anywhere.
func (v *Value) SetInt(i int64) {
	if v.p != unsafe.Pointer(&scalars.int) {
		v.p = unsafe.Pointer(&scalars.int)
	}
	v.n = uint64(i)
}

// SetFloat is Set(Float(f)), likewise.
func (v *Value) SetFloat(f float64) {
	if v.p != unsafe.Pointer(&scalars.float) {
		v.p = unsafe.Pointer(&scalars.float)
	}
	*(*float64)(unsafe.Pointer(&v.n)) = f
}

// Cursor returns the second word of a register in which the engine lets a
// sequence stand for its own iterator. Such a register is not a Value.
func (v *Value) Cursor() *uint64 { return &v.n }

// Cast returns v's struct, which the caller has already checked to be a T.
// Callers may cast first and check after, which the checks of -race would refuse.
//
//go:nocheckptr
func Cast[T any](v Value) *T { return (*T)(v.p) }

// As returns v's struct if v is an instance of ty, whose layout must be T.
func As[T any](v Value, ty *Type) (*T, bool) {
	if own := v.Type(); own == ty || own.IsSubtype(ty) {
		return (*T)(v.p), true
	}
	return nil, false
}

// asKind is As for the types that have a Kind.
func asKind[T any](v Value, kind Kind) (*T, bool) {
	if v.Shape().Kind == kind {
		return (*T)(v.p), true
	}
	return nil, false
}

// stringOf returns b's bytes as a string. Nothing may write to b afterwards.
func stringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// bytesOf returns s's bytes, which must not be written to.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// ValueSize is the size of a Value in bytes.
const ValueSize = int(unsafe.Sizeof(Value{}))

// offsetIn returns where part, which lies within whole, starts.
func offsetIn(whole, part string) int {
	return int(uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(whole))))
}
