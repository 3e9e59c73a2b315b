package object

// Invariant: an object is allocated only from its type's Layout, followed by an
// Attrs where the shape's attrsOffset lies past that struct, and by as many
// Values as the shape's inline count says.

import (
	"reflect"
	"unsafe"
)

// Layout is the Go struct behind the instances of a type.
type Layout interface {
	// GoType returns the struct's type.
	GoType() reflect.Type
	size() uintptr
	alloc(withAttrs bool) *Header
	wrap(h *Header) any
}

// LayoutOf is the Layout for the struct T.
type LayoutOf[T any] struct{}

// GoType returns T.
func (LayoutOf[T]) GoType() reflect.Type { return reflect.TypeFor[T]() }

func (LayoutOf[T]) size() uintptr { return unsafe.Sizeof(*new(T)) }

func (LayoutOf[T]) wrap(h *Header) any { return (*T)(unsafe.Pointer(h)) }

func (LayoutOf[T]) alloc(withAttrs bool) *Header {
	if withAttrs {
		return (*Header)(unsafe.Pointer(new(struct {
			base  T
			attrs Attrs
		})))
	}
	return (*Header)(unsafe.Pointer(new(T)))
}

// New allocates a zeroed instance of cls, whose layout is T or starts with T.
func New[T any](t *Thread, cls *Type) *T { return (*T)(unsafe.Pointer(t.alloc(cls))) }

// NewInstance allocates a zeroed instance of cls.
func (t *Thread) NewInstance(cls *Type) Value { return t.alloc(cls).Value() }

// Instance is the layout of object, and of the classes that add nothing native
// to it. Its first attributes follow it in the same allocation.
type Instance struct {
	Header
	Attrs Attrs
}

// InlineOffset is the offset in bytes of an Instance's first inline attribute.
const InlineOffset = int(unsafe.Sizeof(Instance{}))

// maxInline bounds the attributes that lie inside an Instance.
const maxInline = 24

// roundInline returns the smallest capacity that alloc offers for n attributes.
func roundInline(n int) int {
	switch {
	case n <= 8:
		return n
	case n <= 12:
		return (n + 1) &^ 1
	case n <= 16:
		return 16
	}
	return maxInline
}

func allocInline[A any]() *Header {
	return &new(struct {
		Instance
		inline A
	}).Header
}

func (t *Thread) alloc(cls *Type) *Header {
	shape := cls.fresh
	var h *Header
	if shape.inline == 0 {
		h = cls.Layout.alloc(uintptr(shape.attrsOffset) >= cls.size)
	} else {
		h = allocInstance(int(shape.inline))
	}
	h.Shape = shape
	if cls.Flags&flagFinalizer != 0 {
		t.watch(h)
	}
	t.Charge(int(cls.size) + int(shape.inline)*ValueSize)
	return h
}

func allocInstance(inline int) (h *Header) {
	switch inline {
	case 0:
		h = &new(Instance).Header
	case 1:
		h = allocInline[[1]Value]()
	case 2:
		h = allocInline[[2]Value]()
	case 3:
		h = allocInline[[3]Value]()
	case 4:
		h = allocInline[[4]Value]()
	case 5:
		h = allocInline[[5]Value]()
	case 6:
		h = allocInline[[6]Value]()
	case 7:
		h = allocInline[[7]Value]()
	case 8:
		h = allocInline[[8]Value]()
	case 10:
		h = allocInline[[10]Value]()
	case 12:
		h = allocInline[[12]Value]()
	case 16:
		h = allocInline[[16]Value]()
	default:
		h = allocInline[[maxInline]Value]()
	}
	return h
}

// attrs returns where the object keeps the attributes that are not inline. Its
// shape must have an attrsOffset.
func (h *Header) attrs() *Attrs { return (*Attrs)(unsafe.Add(unsafe.Pointer(h), h.Shape.attrsOffset)) }

// inline returns the attributes that lie inside the object.
func (h *Header) inline() []Value {
	if h.Shape.inline == 0 {
		return nil
	}
	return unsafe.Slice((*Value)(unsafe.Add(unsafe.Pointer(h), InlineOffset)), h.Shape.inline)
}
