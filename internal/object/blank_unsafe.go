package object

// Invariant: the objects made here wait in the JIT's pools, and no program sees
// one before generated code has filled it in.

import "unsafe"

// BlankInstance returns an Instance with room for so many attributes, whose shape generated code must set.
func (t *Thread) BlankInstance(inline int) *Header {
	t.ChargeSpace(InlineOffset + inline*ValueSize)
	return allocInstance(inline)
}

// These have room for iterators over lists, tuples or strs, which all have one layout.
type (
	roomyZip struct {
		Zip
		room [2]ListIter
	}
	roomyEnumerate struct {
		Enumerate
		room ListIter
	}
)

// BlankZip returns a zip of two sources, which generated code must fill in.
func (t *Thread) BlankZip() *Header {
	t.Charge(int(unsafe.Sizeof(roomyZip{})))
	it := new(roomyZip)
	it.Shape, it.sources = &zipTypeData.root, it.two[:]
	return &it.Header
}

// BlankEnumerate is BlankZip for an enumerate.
func (t *Thread) BlankEnumerate() *Header {
	t.Charge(int(unsafe.Sizeof(roomyEnumerate{})))
	it := new(roomyEnumerate)
	it.Shape = &enumerateTypeData.root
	return &it.Header
}

// BlankStrSize is how many bytes of text follow a BlankStr.
const BlankStrSize = 16

// BlankStr returns a short str, which generated code must fill in.
func (t *Thread) BlankStr() *Header {
	s, _ := t.allocStr(BlankStrSize, BlankStrSize)
	return &s.Header
}

// BlankWide returns a positive int with room for two words, which generated code must fill in.
func (t *Thread) BlankWide() *Header { return t.newWideInt(false, 1, 0).Header() }
