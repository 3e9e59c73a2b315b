package object

// Invariant: a Dict with a mask points at mask+1 slots. An entry's key words
// are a Value only for a scalar: use Key for any other.

import (
	"slices"
	"unsafe"

	"github.com/pitu/pitu/internal/arith"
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
func hashOf(words Value) int64 { return hashOr(words, scalarHash) }

// hashOr takes the rare case as a parameter, since Go then finds it small enough to inline.
func hashOr(words Value, rare func(Value) int64) int64 {
	if words.IsScalar() && (words.p != unsafe.Pointer(&scalars.int) || words.n >= arith.HashModulus) {
		return rare(words)
	}
	return int64(words.n)
}

// Key returns the entry's key, which is nil in a hole.
func (e *dictEntry) Key() Value { return keyOf(e.key) }

func (e *dictEntry) hash() int64 { return hashOf(e.key) }

// setTombstone marks the slot of a set's deleted key. Like an empty slot it is nil.
var setTombstone = Value{n: 1}

// copyIndex gives d a copy of other's index.
func (d *Dict) copyIndex(other *Dict) {
	if d.slots, d.mask = nil, other.mask; d.mask != 0 {
		d.slots = &slices.Clone(unsafe.Slice(other.slots, int(d.mask)+1))[0]
	}
}

// slot returns a slot of the index, an open-addressed table whose slots are 0, or a tag and a position plus one.
func (d *Dict) slot(at uint64) *uint32 {
	return (*uint32)(unsafe.Add(unsafe.Pointer(d.slots), (at&uint64(d.mask))*4))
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

// index returns all the slots of a dict that has them.
func (d *Dict) index() []uint32 { return unsafe.Slice(d.slots, d.mask+1) }
