package marshal

import (
	"encoding/binary"
	"math/bits"

	"github.com/pitu/pitu/internal/bytecode"
)

// SourceHash returns the hash of a source file that a version's hash-based .pyc holds.
func SourceHash(v bytecode.Version, source []byte) [8]byte {
	return KeyedHash(v, uint64(magicWord(v)), source)
}

// KeyedHash is _imp.source_hash: SipHash-2-4 before 3.11, and SipHash-1-3 since.
func KeyedHash(v bytecode.Version, key uint64, data []byte) (hash [8]byte) {
	perWord, final := 1, 3
	if v < bytecode.V311 {
		perWord, final = 2, 4
	}
	s := sipState{key ^ 0x736f6d6570736575, 0x646f72616e646f6d, key ^ 0x6c7967656e657261, 0x7465646279746573}
	last := [8]byte{7: byte(len(data))}
	for ; len(data) >= 8; data = data[8:] {
		s = s.absorb(binary.LittleEndian.Uint64(data), perWord)
	}
	copy(last[:], data)
	s = s.absorb(binary.LittleEndian.Uint64(last[:]), perWord)
	s.c ^= 0xff
	s = s.absorb(0, final)
	binary.LittleEndian.PutUint64(hash[:], s.a^s.b^s.c^s.d)
	return hash
}

type sipState struct{ a, b, c, d uint64 }

func (s sipState) absorb(word uint64, rounds int) sipState {
	a, b, c, d := s.a, s.b, s.c, s.d^word
	for range rounds {
		a, c = a+b, c+d
		b, d = bits.RotateLeft64(b, 13)^a, bits.RotateLeft64(d, 16)^c
		a, c = bits.RotateLeft64(a, 32)+d, c+b
		b, d = bits.RotateLeft64(b, 17)^c, bits.RotateLeft64(d, 21)^a
		c = bits.RotateLeft64(c, 32)
	}
	return sipState{a ^ word, b, c, d}
}
