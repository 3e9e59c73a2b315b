package object

// Invariant: these only describe memory. What generated code does with them must
// be what the Go code of each type would do.

import (
	"math/big"
	"reflect"
	"unsafe"
)

// Where generated code finds the fields of objects.
const (
	OffsetStamp       = int(unsafe.Offsetof(Shape{}.Stamp))
	OffsetKind        = int(unsafe.Offsetof(Shape{}.Kind))
	OffsetShapeType   = int(unsafe.Offsetof(Shape{}.Type))
	OffsetHeap        = int(unsafe.Offsetof(Type{}.heap))
	OffsetHeapName    = int(unsafe.Offsetof(heapType{}.name))
	OffsetFlags       = int(unsafe.Offsetof(Type{}.Flags))
	OffsetFresh       = int(unsafe.Offsetof(Type{}.fresh))
	OffsetHandled     = int(unsafe.Offsetof(Thread{}.Handled))
	OffsetOriginDepth = int(unsafe.Offsetof(Thread{}.OriginDepth))
	OffsetCountdown   = int(unsafe.Offsetof(Thread{}.Countdown))

	OffsetAttrDict   = int(unsafe.Offsetof(moreAttrs{}.dict))
	OffsetAttrValues = int(unsafe.Offsetof(moreAttrs{}.values))

	OffsetItems    = int(unsafe.Offsetof(List{}.Items))
	OffsetContents = int(unsafe.Offsetof(Cell{}.Contents))

	OffsetText      = int(unsafe.Offsetof(Str{}.s))
	OffsetStrLen    = int(unsafe.Offsetof(Str{}.n))
	OffsetStrHash   = int(unsafe.Offsetof(Str{}.hash))
	OffsetComplex   = int(unsafe.Offsetof(Complex{}.C))
	OffsetBytes     = int(unsafe.Offsetof(Bytes{}.s))
	OffsetByteArray = int(unsafe.Offsetof(ByteArray{}.Data))
	StrSize         = int(unsafe.Sizeof(Str{}))

	OffsetEntries      = int(unsafe.Offsetof(Dict{}.entries))
	OffsetDictSlots    = int(unsafe.Offsetof(Dict{}.slots))
	OffsetDictMask     = int(unsafe.Offsetof(Dict{}.mask))
	OffsetDictUsed     = int(unsafe.Offsetof(Dict{}.used))
	OffsetDictFirst    = int(unsafe.Offsetof(Dict{}.first))
	OffsetDictRoom     = int(unsafe.Offsetof(Dict{}.room))
	OffsetDictStamp    = int(unsafe.Offsetof(Dict{}.Stamp))
	OffsetSetSlots     = int(unsafe.Offsetof(Set{}.slots))
	OffsetSetFill      = int(unsafe.Offsetof(Set{}.fill))
	OffsetSetUnscanned = int(unsafe.Offsetof(Set{}.unscanned))
	OffsetSetUsed      = int(unsafe.Offsetof(Set{}.used))

	OffsetRangeStart = int(unsafe.Offsetof(Range{}.Start))
	OffsetRangeStop  = int(unsafe.Offsetof(Range{}.Stop))
	OffsetRangeStep  = int(unsafe.Offsetof(Range{}.Step))
	OffsetRangeCount = int(unsafe.Offsetof(Range{}.Count))
	OffsetRangeLarge = int(unsafe.Offsetof(Range{}.Large))

	OffsetListIterSeq     = int(unsafe.Offsetof(ListIter{}.Seq))
	OffsetListIterIndex   = int(unsafe.Offsetof(ListIter{}.Index))
	OffsetRangeIterNext   = int(unsafe.Offsetof(RangeIter{}.Next))
	OffsetRangeIterStep   = int(unsafe.Offsetof(RangeIter{}.Step))
	OffsetRangeIterLeft   = int(unsafe.Offsetof(RangeIter{}.Left))
	OffsetStrIterStr      = int(unsafe.Offsetof(StrIter{}.str))
	OffsetStrIterOffset   = int(unsafe.Offsetof(StrIter{}.offset))
	OffsetDictIterDict    = int(unsafe.Offsetof(DictIter{}.dict))
	OffsetDictIterAt      = int(unsafe.Offsetof(DictIter{}.at))
	OffsetDictIterUsed    = int(unsafe.Offsetof(DictIter{}.used))
	OffsetDictIterLeft    = int(unsafe.Offsetof(DictIter{}.left))
	OffsetDictIterStep    = int(unsafe.Offsetof(DictIter{}.step))
	OffsetDictIterPart    = int(unsafe.Offsetof(DictIter{}.part))
	OffsetViewDict        = int(unsafe.Offsetof(DictView{}.Dict))
	OffsetSetIterSet      = int(unsafe.Offsetof(SetIter{}.set))
	OffsetSetIterAt       = int(unsafe.Offsetof(SetIter{}.at))
	OffsetSetIterUsed     = int(unsafe.Offsetof(SetIter{}.used))
	OffsetSetIterLeft     = int(unsafe.Offsetof(SetIter{}.left))
	OffsetViewPart        = int(unsafe.Offsetof(DictView{}.Part))
	OffsetZipTwo          = int(unsafe.Offsetof(Zip{}.two))
	OffsetZipUnseen       = int(unsafe.Offsetof(Zip{}.unseen))
	OffsetZipRoom         = int(unsafe.Offsetof(roomyZip{}.room))
	OffsetEnumerateUnseen = int(unsafe.Offsetof(Enumerate{}.unseen))
	OffsetEnumerateRoom   = int(unsafe.Offsetof(roomyEnumerate{}.room))
	ListIterSize          = int(unsafe.Sizeof(ListIter{}))
	OffsetZipStrict       = int(unsafe.Offsetof(Zip{}.strict))
	OffsetEnumerated      = int(unsafe.Offsetof(Enumerate{}.source))
	OffsetEnumerateAt     = int(unsafe.Offsetof(Enumerate{}.count))
	OffsetZipSources      = int(unsafe.Offsetof(Zip{}.sources))

	OffsetCode       = int(unsafe.Offsetof(Function{}.Code))
	OffsetGlobals    = int(unsafe.Offsetof(Function{}.Globals))
	OffsetBuiltins   = int(unsafe.Offsetof(Function{}.Builtins))
	OffsetClosure    = int(unsafe.Offsetof(Function{}.Closure))
	OffsetDefaults   = int(unsafe.Offsetof(Function{}.Defaults))
	OffsetDetails    = int(unsafe.Offsetof(Function{}.rare))
	OffsetModule     = int(unsafe.Offsetof(Function{}.Module))
	OffsetName       = int(unsafe.Offsetof(FunctionDetails{}.Name))
	OffsetQualName   = int(unsafe.Offsetof(FunctionDetails{}.QualName))
	OffsetKwDefaults = int(unsafe.Offsetof(FunctionDetails{}.KwDefaults))
	OffsetMethodFunc = int(unsafe.Offsetof(Method{}.Func))
	OffsetMethodSelf = int(unsafe.Offsetof(Method{}.Self))
	OffsetNative     = int(unsafe.Offsetof(Builtin{}.Native))
	OffsetBoundSelf  = int(unsafe.Offsetof(Builtin{}.Self))

	OffsetEntry     = int(unsafe.Offsetof(Code{}.Run) + unsafe.Offsetof(Runnable{}.Entry))
	OffsetFrameSize = int(unsafe.Offsetof(Code{}.Run) + unsafe.Offsetof(Runnable{}.FrameSize))
	OffsetArity     = int(unsafe.Offsetof(Code{}.Run) + unsafe.Offsetof(Runnable{}.Arity))
	OffsetLocals    = int(unsafe.Offsetof(Code{}.Run) + unsafe.Offsetof(Runnable{}.Locals))

	// The tags of the scalars span ScalarsSize bytes from that of an int.
	ScalarsSize = int(unsafe.Sizeof(scalars))
)

// How dicts and sets are searched.
const (
	DictEntrySize = int(unsafe.Sizeof(dictEntry{}))
	DictTagFactor = dictTagFactor
	PerturbShift  = perturbShift
	SetRun        = setRun
	// MaxItemsInside is the most items that share an allocation with their tuple or list.
	MaxItemsInside = maxItemsInside
	// MaxUnindexed is the most keys that a dict holds without an index.
	MaxUnindexed = maxUnindexed
)

// Sized is a layout that keeps its __len__ in a field.
type Sized interface{ SizeField() *int }

// SizeOffset returns where the instances of a static type have that field, or 0.
func (t *Thread) SizeOffset(ty *Type) int {
	if ty.heap != nil || !reflect.PointerTo(ty.Layout.GoType()).Implements(reflect.TypeFor[Sized]()) {
		return 0
	}
	h := ty.Layout.alloc(false)
	return int(uintptr(unsafe.Pointer(ty.Layout.wrap(h).(Sized).SizeField())) - uintptr(unsafe.Pointer(h)))
}

// AttrsOffset returns where an instance of that shape has its Attrs.
func (s *Shape) AttrsOffset() int { return int(s.attrsOffset) }

// Sources returns the iterators that an enumerate or a zip draws on, or nil for any other object.
func Sources(it Value) []Value {
	switch it.Shape() {
	case &enumerateTypeData.root:
		return unsafe.Slice(&Cast[Enumerate](it).source, 1)
	case &zipTypeData.root:
		return Cast[Zip](it).sources
	}
	return nil
}

// BigIntShape is that of the ints that do not fit 64 bits.
func BigIntShape() *Shape { return &bigIntShape }

// BigIntOffsets returns where such an int has its sign, a bool, and its words, a slice.
func BigIntOffsets() (negative, words int) {
	offset := func(name string) int {
		field, _ := reflect.TypeFor[big.Int]().FieldByName(name)
		return int(unsafe.Offsetof(BigInt{}.N) + field.Offset)
	}
	return offset("neg"), offset("abs")
}
