// Package strhash hashes the contents of str and bytes, with SipHash-1-3 as CPython does.
//
// The key is random for each process, so that nobody can choose keys that
// collide. A number in PYTHONHASHSEED gives CPython's own hashes for that seed,
// for bytes and for ASCII text. Names that all interpreters share are hashed as
// the process starts, so the choice cannot be an interpreter's.
package strhash

import (
	"math/rand/v2"
	"os"
	"strconv"
)

var key, fixed = keyOf(os.Getenv("PYTHONHASHSEED"))

// keyOf spreads a seed over a key with the generator that CPython uses.
func keyOf(setting string) (key [2]uint64, ok bool) {
	n, err := strconv.ParseUint(setting, 10, 32)
	if err != nil {
		return [2]uint64{rand.Uint64(), rand.Uint64()}, false // ChaCha8, which the system has seeded
	}
	for i, x := 0, uint32(n); n != 0 && i < 16; i++ {
		x = x*214013 + 2531011
		key[i/8] |= uint64(x>>16&0xff) << (i % 8 * 8)
	}
	return key, true
}

// Fixed reports whether PYTHONHASHSEED has fixed the hashes.
func Fixed() bool { return fixed }

// Start returns the state from which every hash starts, for generated code.
func Start() [4]uint64 {
	a, b, c, d := sipStart(key[0], key[1])
	return [...]uint64{a, b, c, d}
}

// Of returns the hash of s. It is 0 for the empty string and never -1.
//
// This is Sip with its rounds written out, as most strings are short.
func Of(s string) int64 {
	if s == "" {
		return 0
	}
	a, b, c, d := sipStart(key[0], key[1])
	last := uint64(len(s)) << 56
	for ; len(s) >= 8; s = s[8:] {
		word := load32(s) | load32(s[4:])<<32
		a, b, c, d = sipRound(a, b, c, d^word)
		a ^= word
	}
	if n := len(s); n >= 4 { // the loads overlap, which spares a loop
		last |= load32(s) | load32(s[n-4:])<<(8*(n-4)&63)
	} else if n > 0 {
		last |= uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)&63) | uint64(s[n-1])<<(8*(n-1)&63)
	}
	a, b, c, d = sipRound(a, b, c, d^last)
	a, b, c, d = sipRound(sipRound(sipRound(a^last, b, c^0xff, d)))
	if h := int64(a ^ b ^ c ^ d); h != -1 {
		return h
	}
	return -2
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}
