// Package strhash hashes the contents of str and bytes.
//
// The hash is seeded for each process, so that nobody can choose keys that
// collide. A number in PYTHONHASHSEED gives CPython's own hashes for that seed,
// for bytes and for ASCII text. Names that all interpreters share are hashed as
// the process starts, so the choice cannot be an interpreter's.
package strhash

import (
	"hash/maphash"
	"os"
	"strconv"
)

var (
	seed       = maphash.MakeSeed()
	key, fixed = keyOf(os.Getenv("PYTHONHASHSEED"))
)

// keyOf spreads a seed over a key with the generator that CPython uses.
func keyOf(setting string) (key [2]uint64, ok bool) {
	n, err := strconv.ParseUint(setting, 10, 32)
	for i, x := 0, uint32(n); n != 0 && i < 16; i++ {
		x = x*214013 + 2531011
		key[i/8] |= uint64(x>>16&0xff) << (i % 8 * 8)
	}
	return key, err == nil
}

// Fixed reports whether PYTHONHASHSEED has fixed the hashes.
func Fixed() bool { return fixed }

// Of returns the hash of s. It is 0 for the empty string and never -1.
func Of(s string) int64 {
	var h int64
	switch {
	case s == "":
	case fixed:
		h = int64(Sip(key[0], key[1], 1, 3, []byte(s)))
	default:
		h = int64(maphash.String(seed, s))
	}
	if h == -1 {
		return -2
	}
	return h
}
