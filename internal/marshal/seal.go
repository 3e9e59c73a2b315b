package marshal

import (
	"encoding/binary"
	"hash/adler32"
)

// A changed bit can leave a .pyc readable and wrong. So one that pitu caches ends
// with a mark and a checksum of its code, which every reader of marshal data ignores.
// The header is left out, since a change there already makes the cache stale.
const (
	sealMark   = "pitu"
	sealSize   = len(sealMark) + 4
	headerSize = 16
)

// Seal appends the mark and the checksum to a .pyc of 3.13.
func Seal(pyc []byte) []byte {
	sum := adler32.Checksum(pyc[min(headerSize, len(pyc)):])
	return binary.LittleEndian.AppendUint32(append(pyc, sealMark...), sum)
}

// BreaksSeal reports whether a .pyc was sealed, and has changed since.
func BreaksSeal(pyc []byte) bool {
	end := len(pyc) - sealSize
	return end >= headerSize && string(pyc[end:end+len(sealMark)]) == sealMark &&
		binary.LittleEndian.Uint32(pyc[end+len(sealMark):]) != adler32.Checksum(pyc[headerSize:end])
}
