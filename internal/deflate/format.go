// Package deflate compresses and expands the streams of RFC 1951, bare or in the
// wrappers of zlib (RFC 1950) and gzip (RFC 1952).
//
// Go's compress/flate does not fit Python's zlib module. Programs see the size and
// the bytes of what they compress, so the compressor here makes zlib's choices. And
// a stream must take input in any pieces, stop at a limit, and be copied in mid-run.
package deflate

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// Wrapper is the header and checksum around a stream.
type Wrapper uint8

// The wrappers.
const (
	Raw Wrapper = iota
	Zlib
	Gzip
	Either // for reading: zlib or gzip, whichever comes
)

const (
	minMatch, maxMatch = 3, 258
	maxWindow          = 1 << 15
	maxCodeBits        = 15
	endOfBlock         = 256
	literalSymbols     = 286 // literals, endOfBlock and lengths
	distanceSymbols    = 30
)

// The kinds of block.
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

// lengthOrder is the order in which a block lists the code for its code lengths.
var lengthOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// repeats describes the symbols 16 to 18 of that code.
var repeats = [...]struct{ least, extraBits int }{{3, 2}, {3, 3}, {11, 7}}

// Lengths and distances are coded like tiny floats: a symbol holds the exponent and
// that many leading bits, and the other bits follow it.
const lengthPrecision, distancePrecision = 2, 1

func symbolOf(n, precision int) (symbol, extraBits int) {
	extraBits = max(bits.Len(uint(n))-1-precision, 0)
	return extraBits<<precision + n>>extraBits, extraBits
}

func rangeOf(symbol, precision int) (least, extraBits int) {
	extraBits = max(symbol>>precision-1, 0)
	return (symbol - extraBits<<precision) << extraBits, extraBits
}

// fixedLengths returns the code lengths of a fixed block.
func fixedLengths() (literals [288]uint8, distances [32]uint8) {
	for i := range literals {
		switch {
		case i < 144 || i >= 280:
			literals[i] = 8
		case i < 256:
			literals[i] = 9
		default:
			literals[i] = 7
		}
		distances[i%32] = 5
	}
	return literals, distances
}

// assignCodes gives each symbol its canonical code, with the first bit lowest.
func assignCodes(codes []uint16, lengths []uint8) {
	var next [maxCodeBits + 2]uint16
	for _, n := range lengths {
		next[n+1]++
	}
	next[1] = 0
	for n := 2; n <= maxCodeBits; n++ {
		next[n] = (next[n] + next[n-1]) << 1
	}
	for symbol, n := range lengths {
		codes[symbol] = bits.Reverse16(next[n]) >> (16 - n)
		next[n]++
	}
}

// Adler32 continues a checksum, which hash/adler32 cannot do from a given value.
func Adler32(sum uint32, data []byte) uint32 {
	const modulus, run = 65521, 1 << 20 // 64 bits hold the sums of a run
	a, b := uint64(sum&0xFFFF)%modulus, uint64(sum>>16)%modulus
	for len(data) > 0 {
		part := data[:min(len(data), run)]
		for data = data[len(part):]; len(part) >= 8; part = part[8:] {
			// The top quarter of a product is the sum of four bytes, each by its weight.
			const quarters = 0x00FF00FF00FF00FF
			word := binary.LittleEndian.Uint64(part)
			even, odd := word&quarters, word>>8&quarters
			b += 8*a + (even*0x0008_0006_0004_0002+odd*0x0007_0005_0003_0001)>>48
			a += (even + odd) * 0x0001_0001_0001_0001 >> 48
		}
		for _, c := range part {
			a += uint64(c)
			b += a
		}
		a, b = a%modulus, b%modulus
	}
	return uint32(b<<16 | a)
}

// checksum is what a wrapper records of the plain data.
type checksum struct {
	wrapper   Wrapper
	sum, size uint32
}

func newChecksum(wrapper Wrapper) checksum {
	if wrapper == Zlib {
		return checksum{wrapper: wrapper, sum: 1}
	}
	return checksum{wrapper: wrapper}
}

func (c *checksum) add(data []byte) {
	switch c.size += uint32(len(data)); c.wrapper {
	case Zlib:
		c.sum = Adler32(c.sum, data)
	case Gzip:
		c.sum = crc32.Update(c.sum, crc32.IEEETable, data)
	}
}
