// Package zlib is module zlib: the objects that compress and expand streams, over
// package deflate.
package zlib

import (
	"hash/crc32"

	"github.com/pitu/pitu/internal/deflate"
	"github.com/pitu/pitu/internal/object"
)

// state is what the module keeps for an interpreter.
type state struct{ errorType *object.Type }

var constants = [...]struct {
	name  string
	value int
}{
	{"MAX_WBITS", 15},
	{"DEFLATED", 8},
	{"DEF_MEM_LEVEL", 8},
	{"DEF_BUF_SIZE", 16384},
	{"Z_NO_COMPRESSION", 0},
	{"Z_BEST_SPEED", 1},
	{"Z_BEST_COMPRESSION", 9},
	{"Z_DEFAULT_COMPRESSION", -1},
	{"Z_DEFAULT_STRATEGY", 0},
	{"Z_FILTERED", 1},
	{"Z_HUFFMAN_ONLY", 2},
	{"Z_RLE", 3},
	{"Z_FIXED", 4},
	{"Z_NO_FLUSH", 0},
	{"Z_PARTIAL_FLUSH", 1},
	{"Z_SYNC_FLUSH", 2},
	{"Z_FULL_FLUSH", 3},
	{"Z_FINISH", 4},
	{"Z_BLOCK", 5},
	{"Z_TREES", 6},
}

// version is the release of zlib whose output pitu's compressor matches.
const version = "1.2.13"

// piece is how many plain bytes are worked on between polls.
const piece = 1 << 16

// initModule fills the compression of zlib and gzip, and their checksums.
//
//py:module Module zlib
func initModule(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.errorType == nil {
		if s.errorType, err = t.NewClass("zlib.error", nil, object.ExceptionType); err != nil {
			return err
		}
	}
	for _, c := range constants {
		m.Set(t, c.name, object.Int(c.value))
	}
	m.SetStr(t, "ZLIB_VERSION", version)
	m.SetStr(t, "ZLIB_RUNTIME_VERSION", version)
	m.SetStr(t, "__version__", "1.0")
	m.AddTypes(t, s.errorType, bufferedType)
	return nil
}

// fail returns a zlib.error.
func fail(t *object.Thread, format string, args ...any) error {
	return t.Raise(object.State[state](t).errorType, format, args...)
}

// adler32 continues an Adler-32 checksum over the data.
//
//py:def adler32(data, value=1, /)
func adler32(t *object.Thread, data []byte, value object.LowBits) (uint32, error) {
	sum := uint32(value)
	err := t.InPieces(data, 32, func(piece []byte) { sum = deflate.Adler32(sum, piece) })
	return sum, err
}

// checksum continues a CRC-32 over the data.
//
//py:def crc32(data, value=0, /)
func checksum(data []byte, value object.LowBits) uint32 {
	return crc32.Update(uint32(value), crc32.IEEETable, data)
}

// splitWindowBits takes apart the argument wbits, which names both a wrapper and a window.
func splitWindowBits(wbits int) (_ deflate.Wrapper, bits int, ok bool) {
	if wbits < 0 {
		return deflate.Raw, -wbits, -15 <= wbits && wbits <= -8
	}
	return deflate.Zlib + deflate.Wrapper(wbits>>4), wbits & 15, wbits < 48 && (wbits&15 == 0 || wbits&15 >= 8)
}
