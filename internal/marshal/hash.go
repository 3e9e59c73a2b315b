package marshal

import (
	"encoding/binary"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/strhash"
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
	binary.LittleEndian.PutUint64(hash[:], strhash.Sip(key, 0, perWord, final, data))
	return hash
}
