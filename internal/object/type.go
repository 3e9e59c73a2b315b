package object

import (
	"slices"
	"strings"
	"weak"
)

// Type is a class. type(x) gives the class of x, and type(name, bases, dict) makes one.
//
// A built-in type is static: all interpreters share it and
// nothing writes to it after [Link]. A class made by a program is a heap type.
//
//py:type TypeType type subclass dict weak kind=KindType
type Type struct {
	Header

	// Name is the name in error messages: "collections.deque" for a static
	// type, and __name__ for a heap type.
	Name  string
	Doc   string
	Base  *Type // the base whose layout this type extends
	Flags TypeFlags

	Layout      Layout
	AttrsOffset uintptr // of the layout's own Attrs field, or 0
	size        uintptr // of the layout

	root   Shape  // the shape of a static type's instances; its stamp is any type's version
	fresh  *Shape // the shape of a new instance
	slots  *Slots
	mro    []*Type  // nil where it is just the chain of Base
	static []Native // sorted by name

	earlierStatic *Type // see lastStatic
	heap          *heapType
}

// heapType is what only a heap type has.
type heapType struct {
	name, qualName *Str
	bases          *Tuple
	mroTuple       *Tuple // made on demand, unless a metaclass chose the order
	mroChanges     int
	dict           *Dict
	slotNames      []*Str // the __slots__ that this class adds
	slotCount      int    // those of its bases included
	shapes         []*Shape
	self           weak.Pointer[Type]
	dependents     []weak.Pointer[Type] // see dependentsOf
	dead           bool                 // the last full walk did not reach it
	cached         bool                 // a stamp or a slot may have been handed out since the last change
	slots          Slots
}

// TypeFlags says what a type allows. Where CPython has the flag, the bit is its.
type TypeFlags uint64

// The flags of a type. A directive names them in lower case, without "Flag".
const (
	FlagWeak      TypeFlags = 1 << 3 // instances can be weakly referenced
	FlagDict      TypeFlags = 1 << 4 // instances have a __dict__
	FlagSequence  TypeFlags = 1 << 5 // matches sequence patterns
	FlagMapping   TypeFlags = 1 << 6 // matches mapping patterns
	FlagHeap      TypeFlags = 1 << 9
	FlagSubclass  TypeFlags = 1 << 10 // may be a base
	FlagAbstract  TypeFlags = 1 << 20
	FlagMatchSelf TypeFlags = 1 << 22 // a class pattern's one argument matches the subject

	inheritedFlags = FlagWeak | FlagDict | FlagSequence | FlagMapping | FlagMatchSelf
)

// The flags that CPython lacks, and __flags__ hides.
const (
	FlagConcat     TypeFlags = 1 << (32 + iota) // its + and * are tried after the other operand's
	FlagSolid                                   // conflicts with other bases, though its layout is its base's
	FlagNew                                     // its __new__ returns a zeroed instance
	FlagUnhashable                              // its __hash__ is None
	FlagGeneric                                 // its __class_getitem__ makes a GenericAlias
	FlagKeyed                                   // its __getitem__ does not make it iterable
	FlagBlank                                   // object.__new__ may make a zeroed instance
	FlagPours                                   // it is the engine's generator, which can be given a Sink
	flagKeepsArgs                               // it is a static exception class with BaseException's __new__ and __init__
	flagFinalizer                               // its instances are listed for __del__ when they are made
)

// Kind marks the instances of the most used types, subclasses included, so that
// testing for one is a single comparison.
type Kind uint8

// The kinds. KindInt and KindFloat cover both the scalar and the boxed form.
const (
	KindOther Kind = iota
	KindInt
	KindFloat
	KindComplex
	KindStr
	KindBytes
	KindTuple
	KindList
	KindDict
	KindSet // set and frozenset
	KindType
	KindModule
	KindException
)

// staticStamps counts the stamps that Link has handed out.
var staticStamps uint32

// FirstHeapStamp leaves room for every static shape.
const FirstHeapStamp = 1 << 16

var noSlots Slots

// Link completes a static type, once its base is complete. Go refuses tables
// that refer to themselves, so generated code calls this as the program starts.
func Link(ty, base *Type, kind Kind, members []Native, slots *Slots) {
	ty.Shape, ty.Base, ty.static, ty.slots, ty.fresh = &typeTypeData.root, base, members, slots, &ty.root
	if slots == nil {
		ty.slots = &noSlots
	}
	if base != nil {
		ty.Flags |= base.Flags & inheritedFlags
		if kind == KindOther {
			kind = base.root.Kind
		}
		if ty.Layout == nil {
			ty.Layout = base.Layout
		}
		if ty.AttrsOffset == 0 && (base.Base != nil || ty.Layout == base.Layout) {
			ty.AttrsOffset = base.AttrsOffset
		}
	}
	if ty == &baseExceptionData || base != nil && base.Flags&flagKeepsArgs != 0 && ty.slots[SlotInit] == nil && ty.slots[SlotNew] == nil {
		ty.Flags |= flagKeepsArgs
	}
	ty.size = ty.Layout.size()
	ty.earlierStatic, lastStatic = lastStatic, ty
	staticStamps++
	ty.root = Shape{Type: ty, Kind: kind, Stamp: staticStamps, attrsOffset: uint32(ty.AttrsOffset)}
	ty.root.dictMode = ty.Flags&FlagDict != 0 && ty.AttrsOffset != 0
}

// InstanceShape returns the shape that a new instance of ty gets.
func (ty *Type) InstanceShape() *Shape { return ty.fresh }

// IsHeap reports whether a program made ty.
func (ty *Type) IsHeap() bool { return ty.heap != nil }

// ShortName returns __name__.
func (ty *Type) ShortName() string {
	if ty.heap != nil {
		return ty.heap.name.s
	}
	return ty.Name[strings.LastIndexByte(ty.Name, '.')+1:]
}

// QualName returns __qualname__.
func (ty *Type) QualName() string {
	if ty.heap != nil {
		return ty.heap.qualName.s
	}
	return ty.ShortName()
}

// IsSubtype reports whether base is in ty's method resolution order. Making a
// class ensures that its layout then starts with base's.
func (ty *Type) IsSubtype(base *Type) bool {
	if ty.mro != nil {
		return slices.Contains(ty.mro, base)
	}
	for ; ty != nil; ty = ty.Base {
		if ty == base {
			return true
		}
	}
	return false
}

// MRO returns the method resolution order, which the caller must not change.
func (ty *Type) MRO() []*Type {
	if ty.mro != nil {
		return ty.mro
	}
	var chain []*Type
	for ; ty != nil; ty = ty.Base {
		chain = append(chain, ty)
	}
	return chain
}

// AsType returns v as a type.
func AsType(v Value) (*Type, bool) { return asKind[Type](v, KindType) }

// IsInstance reports whether v's own type is ty or derives from it.
func (v Value) IsInstance(ty *Type) bool {
	own := v.Type()
	return own == ty || own.IsSubtype(ty)
}

// TypeName returns the name of v's type, for an error message.
func (v Value) TypeName() string { return v.Type().Name }

// layOut gives a heap type, whose Base, flags and slotCount are set, its layout
// and its first shape.
func (ty *Type) layOut() {
	base := ty.Base
	ty.Layout, ty.size, ty.AttrsOffset, ty.slots = base.Layout, base.size, base.AttrsOffset, &ty.heap.slots
	ty.root = Shape{Type: ty, Kind: base.root.Kind, attrsOffset: uint32(ty.AttrsOffset)}
	if ty.AttrsOffset == 0 {
		ty.root.attrsOffset = uint32(ty.size)
	}
	ty.heap.shapes = append(ty.heap.shapes, &ty.root)
	ty.expect(0)
}

// expect gives new instances of a heap type room for that many attributes.
func (ty *Type) expect(attributes int) {
	if ty.Flags&FlagDict == 0 {
		attributes = 0
	}
	ty.fresh = ty.emptyShape(ty.heap.slotCount + attributes)
	if ty.root.Kind == KindModule {
		ty.fresh = ty.keylessShape(0, true)
	}
}
