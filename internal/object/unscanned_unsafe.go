package object

// Invariant: the objects made here lie in memory that the collector never scans,
// which is quicker to allocate and to mark. So their pointers may lead only to
// static data or into the object itself. They are immutable and of an exact
// built-in type, so nothing changes those pointers later. A set's table is moved first.

import (
	"math/big"
	"unsafe"
)

// maxInlineWords is the most words that count as a short number.
const maxInlineWords = 11

const bigIntWords = unsafe.Sizeof(BigInt{}) / unsafe.Sizeof(big.Word(0))

// newIntRoom returns a zero BigInt and room for its n words.
func (t *Thread) newIntRoom(n int) (*BigInt, []big.Word) {
	t.Charge(48 + 8*n)
	var memory []big.Word
	switch { // the capacities fill Go's size classes
	case n <= 1:
		memory = new([bigIntWords + 1]big.Word)[:]
	case n <= 3:
		memory = new([bigIntWords + 3]big.Word)[:]
	case n <= 7:
		memory = new([bigIntWords + 7]big.Word)[:]
	case n <= maxInlineWords:
		memory = new([bigIntWords + maxInlineWords]big.Word)[:]
	default:
		memory = make([]big.Word, int(bigIntWords)+n)
	}
	o := (*BigInt)(unsafe.Pointer(&memory[0]))
	o.Shape = &bigIntShape
	return o, memory[bigIntWords:][:n]
}

// NewComplex returns c as a complex.
func (t *Thread) NewComplex(c complex128) Value {
	t.Charge(24)
	o := (*Complex)(unsafe.Pointer(new([(unsafe.Sizeof(Complex{}) + 7) / 8]uint64)))
	o.Shape, o.C = &complexTypeData.root, c
	return o.Value()
}

// NewUnscanned is New for a static type itself, and an instance that will never refer to other memory.
//
//go:nocheckptr
func NewUnscanned[T any](t *Thread, cls *Type) *T {
	var memory unsafe.Pointer
	switch size := unsafe.Sizeof(*new(T)); {
	case size <= 24:
		memory = unsafe.Pointer(new([3]uint64))
	case size <= 32:
		memory = unsafe.Pointer(new([4]uint64))
	case size <= 48:
		memory = unsafe.Pointer(new([6]uint64))
	default:
		return New[T](t, cls)
	}
	t.allocated += int(cls.size)
	(*Header)(memory).Shape = cls.fresh
	return (*T)(memory)
}

// newShortStr returns a str whose size bytes, at most strMaxInline, follow it.
//
//go:nocheckptr
func newShortStr(size int) (*Str, []byte) {
	const words = StrSize / 8
	var memory unsafe.Pointer
	switch {
	case size <= 16:
		memory = unsafe.Pointer(new([words + 2]uint64))
	case size <= 32:
		memory = unsafe.Pointer(new([words + 4]uint64))
	case size <= 48:
		memory = unsafe.Pointer(new([words + 6]uint64))
	default:
		memory = unsafe.Pointer(new([words + strMaxInline/8]uint64))
	}
	s, text := (*Str)(memory), unsafe.Slice((*byte)(unsafe.Add(memory, StrSize)), size)
	s.Shape, s.s = &strTypeData.root, stringOf(text)
	return s, text
}

// copyShortStr is newShortStr for a copy of text, which has n code points and more than one byte.
// It is the commonest allocation of all.
//
//go:nocheckptr
func copyShortStr(text string, n int) *Str {
	size := len(text)
	if size > 16 {
		s, room := newShortStr(size)
		s.n = n
		copy(room, text)
		return s
	}
	s := (*Str)(unsafe.Pointer(new([StrSize/8 + 2]uint64)))
	to := unsafe.Add(unsafe.Pointer(s), StrSize)
	moveShort(to, unsafe.Pointer(unsafe.StringData(text)), size)
	s.Shape, s.s, s.n = &strTypeData.root, unsafe.String((*byte)(to), size), n
	return s
}

// copyShortBytes is newShortBytes for a copy of 2 to 16 bytes.
//
//go:nocheckptr
func copyShortBytes(data []byte) *Bytes {
	const words = (unsafe.Sizeof(Bytes{}) + 7) / 8
	b := (*Bytes)(unsafe.Pointer(new([words + 2]uint64)))
	to := unsafe.Add(unsafe.Pointer(b), 8*words)
	moveShort(to, unsafe.Pointer(&data[0]), len(data))
	b.Shape, b.s = &bytesTypeData.root, unsafe.String((*byte)(to), len(data))
	return b
}

// moveShort copies 2 to 16 bytes by two moves, which may overlap.
func moveShort(to, from unsafe.Pointer, size int) {
	switch {
	case size >= 8:
		moveEnds[[8]byte](to, from, size-8)
	case size >= 4:
		moveEnds[[4]byte](to, from, size-4)
	default:
		moveEnds[[2]byte](to, from, size-2)
	}
}

func moveEnds[T any](to, from unsafe.Pointer, last int) {
	*(*T)(to) = *(*T)(from)
	*(*T)(unsafe.Add(to, last)) = *(*T)(unsafe.Add(from, last))
}

// newShortBytes returns bytes whose size bytes, at most bytesMaxInline, follow them.
// It cannot share newShortStr's switch, since the length of each array must be a constant.
//
//go:nocheckptr
func newShortBytes(size int) (*Bytes, []byte) {
	const words = (unsafe.Sizeof(Bytes{}) + 7) / 8
	var memory unsafe.Pointer
	switch {
	case size <= 16:
		memory = unsafe.Pointer(new([words + 2]uint64))
	case size <= 32:
		memory = unsafe.Pointer(new([words + 4]uint64))
	case size <= 48:
		memory = unsafe.Pointer(new([words + 6]uint64))
	default:
		memory = unsafe.Pointer(new([words + bytesMaxInline/8]uint64))
	}
	b, room := (*Bytes)(memory), unsafe.Slice((*byte)(unsafe.Add(memory, 8*words)), size)
	b.Shape, b.s = &bytesTypeData.root, stringOf(room)
	return b, room
}

// computeInt returns what op leaves in z, working in memory for n words that becomes the result's own.
func (t *Thread) computeInt(n int, op func(z, a, b *big.Int) *big.Int, a, b *big.Int) Value {
	o, room := t.newIntRoom(n)
	z := t.bigScratch.borrowed.SetBits(room[:0:n])
	words := op(z, a, b).Bits()
	if unsafe.SliceData(words) != &room[0] || len(words) <= n/2 {
		return t.takeInt(z) // it outgrew the room, or has little use for it
	}
	o.N = *z
	return o.Value()
}

// unscannedValues returns room for n scalars, whose tags are static.
func unscannedValues(n int) []Value {
	return unsafe.Slice((*Value)(unsafe.Pointer(&makePaged[uint64](2*n, 2*n)[0])), n)
}

func indexIn(values []Value, v *Value) int {
	return int(uintptr(unsafe.Pointer(v))-uintptr(unsafe.Pointer(&values[0]))) / ValueSize
}

// makePaged is make for a slice whose n items are about to be used. It writes to each of
// their pages first. One that is read first, by a search or by Go's write barrier, faults
// twice, and the second fault interrupts every other core.
func makePaged[T any](n, room int) []T {
	const page = 4096
	switch room { // Go describes a small array to the collector at once, and a slice item by item
	case 4:
		return new([4]T)[:n]
	case 8:
		return new([8]T)[:n]
	case 16:
		return new([16]T)[:n]
	case 32:
		return new([32]T)[:n]
	}
	s := make([]T, n, room)
	if size := uintptr(n) * unsafe.Sizeof(s[0]); size > 8*page {
		for at := uintptr(0); at < size; at += page {
			*(*byte)(unsafe.Add(unsafe.Pointer(&s[0]), at)) = 0
		}
	}
	return s
}
