package object

// Invariant: a dictIndex with a mask points at mask+1 slots. An entry's key words
// are a Value only for a scalar: use Key for any other.

import (
	"slices"
	"unsafe"
)

// dictEntry is a key and its value. A key that is an object has no use for its
// second word, so that holds its hash; a scalar's hash is cheap to work out again.
type dictEntry struct{ key, value Value }

func keyWords(key Value, hash int64) Value {
	if !key.IsScalar() {
		key.n = uint64(hash)
	}
	return key
}

// keyOf undoes keyWords.
func keyOf(words Value) Value {
	if words.IsScalar() {
		return words
	}
	return Value{p: words.p}
}

// hashOf returns the hash that keyWords was given.
func hashOf(words Value) int64 {
	if words.IsScalar() {
		return scalarHash(words)
	}
	return int64(words.n)
}

// Key returns the entry's key, which is nil in a hole.
func (e *dictEntry) Key() Value { return keyOf(e.key) }

func (e *dictEntry) hash() int64 { return hashOf(e.key) }

// setTombstone marks the slot of a set's deleted key. Like an empty slot it is nil.
var setTombstone = Value{n: 1}

// clone returns a copy of the index.
func (x dictIndex) clone() dictIndex {
	if x.mask != 0 {
		x.slots = &slices.Clone(unsafe.Slice(x.slots, int(x.mask)+1))[0]
	}
	return x
}

// HiddenBytes implements [Weigher].
func (d *Dict) HiddenBytes() int { return 4 * int(d.index.mask) }

// dictIndex is an open-addressed table whose slots are 0, or a tag and a position plus one.
type dictIndex struct {
	slots *uint32
	mask  uint32
}

func newDictIndex(size int) dictIndex { return dictIndex{&make([]uint32, size)[0], uint32(size - 1)} }

func (x dictIndex) slot(at uint64) *uint32 {
	return (*uint32)(unsafe.Add(unsafe.Pointer(x.slots), (at&uint64(x.mask))*4))
}

// HintedRef returns the place of name's value if the entry at that position has
// this very name as its key, and otherwise nil.
func (d *Dict) HintedRef(position int, name *Str) *Value {
	if uint(position) < uint(len(d.entries)) && d.entries[position].key.p == unsafe.Pointer(name) {
		return &d.entries[position].value
	}
	return nil
}

// Hint returns the arguments with which HintedRef finds name, or a nil key.
func (d *Dict) Hint(name *Str) (position int, key *Str) {
	e := d.findStr(name)
	if e == nil {
		return 0, nil
	}
	return int((uintptr(unsafe.Pointer(e)) - uintptr(unsafe.Pointer(&d.entries[0]))) / unsafe.Sizeof(*e)), Cast[Str](e.key)
}
