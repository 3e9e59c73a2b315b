// Package bzip2 expands one bzip2 stream and reads no byte past its end, which
// Go's compress/bzip2 cannot be made to do.
package bzip2

import (
	"errors"
	"hash/crc32"
	"math/bits"

	"github.com/pitu/pitu/internal/feed"
)

// ErrCorrupt says that the input is not a valid stream.
var ErrCorrupt = errors.New("invalid bzip2 data")

const (
	blockMagic = 0x314159265359
	endMagic   = 0x177245385090

	maxCodeLength = 20
	groupSize     = 50 // symbols that share one Huffman table
	chunkSize     = 32 << 10
)

type decoder struct {
	pipe     *feed.Pipe
	held     uint64
	heldBits uint
	maxBlock int
	block    []uint32 // a byte each; then, above it, where the next one is
	chunk    []byte
}

func (d *decoder) bits(n uint) uint64 {
	for ; d.heldBits < n; d.heldBits += 8 {
		d.held = d.held<<8 | uint64(d.pipe.Byte())
	}
	d.heldBits -= n
	return d.held >> d.heldBits & (1<<n - 1)
}

// Decode expands a stream.
func Decode(p *feed.Pipe) error {
	for _, want := range []byte("BZh") {
		if p.Byte() != want {
			return ErrCorrupt
		}
	}
	level := int(p.Byte()) - '0'
	if level < 1 || level > 9 {
		return ErrCorrupt
	}
	d := &decoder{pipe: p, maxBlock: level * 100_000}
	for total := uint32(0); ; {
		magic := d.bits(48)
		if magic != blockMagic && magic != endMagic {
			return ErrCorrupt
		}
		sum := uint32(d.bits(32))
		if magic == endMagic && sum == total {
			return nil
		}
		if magic == endMagic || d.bits(1) != 0 { // randomised blocks went out with version 0.9.5
			return ErrCorrupt
		}
		origin := int(d.bits(24))
		if !d.readBlock() || origin >= len(d.block) || d.emitBlock(origin) != sum {
			return ErrCorrupt
		}
		total = bits.RotateLeft32(total, 1) ^ sum
	}
}

// table is a canonical Huffman code.
type table struct {
	end     [maxCodeLength + 1]int32 // above every code of that length
	base    [maxCodeLength + 1]int32 // from a code of that length to its place in symbols
	symbols []uint16
}

func (d *decoder) readTable(count int) *table {
	lengths, length := make([]uint8, count), int(d.bits(5))
	for i := range lengths {
		for length >= 1 && length <= maxCodeLength && d.bits(1) == 1 {
			length += 1 - 2*int(d.bits(1))
		}
		if length < 1 || length > maxCodeLength {
			return nil
		}
		lengths[i] = uint8(length)
	}
	t, code := &table{}, 0
	for length := 1; length <= maxCodeLength; length, code = length+1, code<<1 {
		t.base[length] = int32(len(t.symbols) - code)
		for symbol, own := range lengths {
			if int(own) == length {
				t.symbols, code = append(t.symbols, uint16(symbol)), code+1
			}
		}
		t.end[length] = int32(code)
	}
	return t
}

// symbol returns -1 for a code that is not in the table.
func (d *decoder) symbol(t *table) int {
	for length := uint(1); length <= maxCodeLength; length++ {
		if d.heldBits < length {
			d.held, d.heldBits = d.held<<8|uint64(d.pipe.Byte()), d.heldBits+8
		}
		if code := int32(d.held >> (d.heldBits - length) & (1<<length - 1)); code < t.end[length] {
			d.heldBits -= length
			return int(t.symbols[code+t.base[length]])
		}
	}
	return -1
}

func toFront(order []byte, i int) byte {
	b := order[i]
	copy(order[1:i+1], order[:i])
	order[0] = b
	return b
}

// readAlphabet returns the bytes that the block uses.
func (d *decoder) readAlphabet() (used []byte) {
	rows := d.bits(16)
	for row := range 16 {
		if rows>>(15-row)&1 == 0 {
			continue
		}
		for column := range 16 {
			if d.bits(1) == 1 {
				used = append(used, byte(row*16+column))
			}
		}
	}
	return used
}

// readTables returns the table of each group of symbols, or nil if they are invalid.
func (d *decoder) readTables(symbols int) []*table {
	tables, choices := make([]*table, d.bits(3)), make([]byte, d.bits(15))
	if len(tables) < 2 || len(tables) > 6 {
		return nil
	}
	order := []byte{0, 1, 2, 3, 4, 5}
	for i := range choices {
		rank := 0
		for d.bits(1) == 1 {
			if rank++; rank == len(tables) {
				return nil
			}
		}
		choices[i] = toFront(order, rank)
	}
	for i := range tables {
		if tables[i] = d.readTable(symbols); tables[i] == nil {
			return nil
		}
	}
	chosen := make([]*table, len(choices))
	for i, choice := range choices {
		chosen[i] = tables[choice]
	}
	return chosen
}

// readBlock undoes the Huffman, zero-run and move-to-front codings.
func (d *decoder) readBlock() bool {
	order := d.readAlphabet()
	if len(order) == 0 {
		return false
	}
	d.block = d.block[:0]
	run, weight := 0, 1
	for _, t := range d.readTables(len(order) + 2) {
		for range groupSize {
			symbol := d.symbol(t)
			if symbol < 0 || len(d.block)+run > d.maxBlock {
				return false
			}
			if symbol < 2 {
				run, weight = run+weight<<symbol, weight*2
				continue
			}
			for weight = 1; run > 0; run-- {
				d.block = append(d.block, uint32(order[0]))
			}
			if symbol > len(order) {
				return true
			}
			d.block = append(d.block, uint32(toFront(order, symbol-1)))
		}
	}
	return false
}

// emitBlock undoes the Burrows-Wheeler transform and the first run coding, and returns the checksum.
func (d *decoder) emitBlock(origin int) (sum uint32) {
	block, starts := d.block, [257]int{}
	for _, entry := range block {
		starts[entry+1]++
	}
	for b := range 256 {
		starts[b+1] += starts[b]
	}
	for i := range block {
		b := byte(block[i])
		block[starts[b]] |= uint32(i) << 8
		starts[b]++
	}
	chunk, at, previous, repeats := d.chunk[:0], block[origin]>>8, byte(0), 0
	for left := len(block) - 1; left >= 0; left-- {
		b := byte(block[at])
		switch at = block[at] >> 8; {
		case repeats == 4:
			for repeats = 0; b > 0; b-- {
				chunk = append(chunk, previous)
			}
		case b == previous:
			chunk, repeats = append(chunk, b), repeats+1
		default:
			chunk, previous, repeats = append(chunk, b), b, 1
		}
		if len(chunk) >= chunkSize || left == 0 {
			d.pipe.Emit(chunk)
			// The format's CRC is the usual one with every bit in reverse order.
			for i, b := range chunk {
				chunk[i] = bits.Reverse8(b)
			}
			sum, chunk = crc32.Update(sum, crc32.IEEETable, chunk), chunk[:0]
		}
	}
	d.chunk = chunk
	return bits.Reverse32(sum)
}
