package object

// Invariant: while start is alive, it begins an allocation of room bytes, and
// nothing shows more than the first used of them.

import (
	"slices"
	"unsafe"
	"weak"

	"github.com/pitu/pitu/internal/wtf8"
)

// minGrowingBytes is the size from which a sum of bytes may get room to grow.
const minGrowingBytes = 512

// growingBytes makes "data += piece" take linear time, as Concat does for a str.
// Bytes have no field for that, so an interpreter remembers its last few long sums.
type growingBytes struct {
	sums   [4]longSum
	oldest int
}

type longSum struct {
	address    uintptr // only a hint, since the memory may be another's by now
	start      weak.Pointer[byte]
	used, room int
}

// add returns left + right. Room is only given to a sum that is added to again, since most never are.
func (all *growingBytes) add(t *Thread, left string, right []byte) (*Bytes, error) {
	first, size := unsafe.StringData(left), len(left)+len(right)
	room, known := size, slices.IndexFunc(all.sums[:], func(sum longSum) bool { return sum.address == uintptr(unsafe.Pointer(first)) })
	if known >= 0 {
		room = max(min(size+size/2, t.Interp.MaxRequest), size)
	} else {
		known, all.oldest = all.oldest, (all.oldest+1)%len(all.sums)
	}
	g := &all.sums[known]
	if len(left) == g.used && size <= g.room && g.start.Value() == first {
		g.used = size
		copy(unsafe.Slice(first, size)[len(left):], right)
		t.Charge(32 + len(right))
		return &Bytes{Header: Header{&bytesTypeData.root}, s: unsafe.String(first, size)}, nil
	}
	if err := t.Reserve(room, 1); err != nil {
		return nil, err
	}
	sum := append(append(wtf8.Room(room)[:0], left...), right...)
	if *g = (longSum{address: uintptr(unsafe.Pointer(&sum[0]))}); room > size {
		g.start, g.used, g.room = weak.Make(&sum[0]), size, room
	}
	return t.BytesOf(sum), nil
}
