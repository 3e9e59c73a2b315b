package strhash

import (
	"encoding/binary"
	"math/bits"
)

// Sip is SipHash under the key (k0, k1), with so many rounds for each word and at the end.
func Sip(k0, k1 uint64, perWord, final int, data []byte) uint64 {
	var s sipState
	s.a, s.b, s.c, s.d = sipStart(k0, k1)
	last := [8]byte{7: byte(len(data))}
	for ; len(data) >= 8; data = data[8:] {
		s = s.absorb(binary.LittleEndian.Uint64(data), perWord)
	}
	copy(last[:], data)
	s = s.absorb(binary.LittleEndian.Uint64(last[:]), perWord)
	s.c ^= 0xff
	s = s.absorb(0, final)
	return s.a ^ s.b ^ s.c ^ s.d
}

type sipState struct{ a, b, c, d uint64 }

func (s sipState) absorb(word uint64, rounds int) sipState {
	a, b, c, d := s.a, s.b, s.c, s.d^word
	for range rounds {
		a, b, c, d = sipRound(a, b, c, d)
	}
	return sipState{a ^ word, b, c, d}
}

func sipStart(k0, k1 uint64) (a, b, c, d uint64) {
	return k0 ^ 0x736f6d6570736575, k1 ^ 0x646f72616e646f6d, k0 ^ 0x6c7967656e657261, k1 ^ 0x7465646279746573
}

func sipRound(a, b, c, d uint64) (_, _, _, _ uint64) {
	a += b
	c += d
	b = bits.RotateLeft64(b, 13) ^ a
	d = bits.RotateLeft64(d, 16) ^ c
	a = bits.RotateLeft64(a, 32) + d
	c += b
	return a, bits.RotateLeft64(b, 17) ^ c, bits.RotateLeft64(c, 32), bits.RotateLeft64(d, 21) ^ a
}
