package lzma

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"hash/crc32"
	"hash/crc64"
	"math/bits"
	"slices"

	"github.com/pitu/pitu/internal/feed"
)

// Format is what surrounds the compressed data.
type Format int

// The formats.
const (
	Auto Format = iota // XZ or Alone, when decoding
	XZ
	Alone
	Raw
)

// Check is the kind of checksum in an XZ stream.
type Check int

// The checks.
const (
	CheckNone    Check = 0
	CheckCRC32   Check = 1
	CheckCRC64   Check = 4
	CheckSHA256  Check = 10
	CheckUnknown Check = 16
)

const xzMagic = "\xFD7zXZ\x00"

// Supported reports whether the checksum can be computed.
func (c Check) Supported() bool {
	return c == CheckNone || c == CheckCRC32 || c == CheckCRC64 || c == CheckSHA256
}

// summer computes a check, and the data's length.
type summer struct {
	hash hash.Hash // nil for none
	size uint64
}

func (c Check) newSummer() *summer {
	switch c {
	case CheckCRC32:
		return &summer{hash: crc32.NewIEEE()}
	case CheckCRC64:
		return &summer{hash: crc64.New(crc64.MakeTable(crc64.ECMA))}
	case CheckSHA256:
		return &summer{hash: sha256.New()}
	}
	return &summer{}
}

func (s *summer) add(data []byte) {
	if s.size += uint64(len(data)); s.hash != nil {
		s.hash.Write(data)
	}
}

func (s *summer) sum() (sum []byte) {
	if s.hash != nil {
		if sum = s.hash.Sum(nil); len(sum) < sha256.Size {
			slices.Reverse(sum)
		}
	}
	return sum
}

func sealed(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func padding(size int64) []byte { return make([]byte, -size&3) }

func streamHeader(c Check) []byte { return append([]byte(xzMagic), sealed([]byte{0, byte(c)})...) }

// streamEnd returns the index and the footer. sizes has two for each block: as stored, and plain.
func streamEnd(c Check, sizes []uint64) []byte {
	index := binary.AppendUvarint([]byte{0}, uint64(len(sizes)/2))
	for _, size := range sizes {
		index = binary.AppendUvarint(index, size)
	}
	index = sealed(append(index, padding(int64(len(index)))...))
	footer := sealed(append(binary.LittleEndian.AppendUint32(nil, uint32(len(index)/4-1)), 0, byte(c)))
	return slices.Concat(index, footer[6:], footer[:6], []byte("YZ"))
}

// Stream is the settings for decoding one stream, and what its header says.
type Stream struct {
	Format      Format
	Chain       []Filter // for Raw; it must be valid
	MemoryLimit uint64
	Check       Check // set once it is known
}

// Decode expands the stream.
func (s *Stream) Decode(p *feed.Pipe) error {
	switch {
	case s.Format == Raw:
		return decodeChain(p, s.Chain, unknownSize, p.Emit)
	case s.Format == XZ || s.Format == Auto && p.Peek() == xzMagic[0]:
		return s.decodeXZ(p)
	}
	s.Check = CheckNone
	f := Filter{ID: LZMA1}
	if !f.setModelByte(p.Byte()) {
		return ErrFormat
	}
	// The format has no magic number, so a guess must find likely sizes.
	f.DictSize = binary.LittleEndian.Uint32(p.Bytes(4))
	if s.Format == Auto && f.DictSize != 0xFFFFFFFF && f.DictSize>>bits.TrailingZeros32(f.DictSize) > 3 {
		return ErrFormat
	}
	size := int64(binary.LittleEndian.Uint64(p.Bytes(8)))
	if size < unknownSize || s.Format == Auto && size >= 1<<38 {
		return ErrFormat
	}
	return s.decodeWithinLimit(p, []Filter{f}, size, p.Emit)
}

func (s *Stream) decodeWithinLimit(p *feed.Pipe, chain []Filter, size int64, emit func([]byte)) error {
	if uint64(chain[len(chain)-1].DictSize)+chunkSize > s.MemoryLimit {
		return ErrMemoryLimit
	}
	return decodeChain(p, chain, size, emit)
}

func (s *Stream) decodeXZ(p *feed.Pipe) error {
	header := p.Bytes(12)
	check := Check(header[7] & 15)
	if !bytes.HasPrefix(header, []byte(xzMagic)) {
		return ErrFormat
	} else if !bytes.Equal(header, streamHeader(check)) {
		return ErrCorrupt
	} else if s.Check = check; !check.Supported() {
		return ErrOptions
	}
	follows := func(want []byte) bool { return bytes.Equal(p.Bytes(len(want)), want) }
	var sizes []uint64
	for p.Peek() != 0 {
		start := p.Taken()
		chain, err := parseBlockHeader(p.Bytes(4 * (int(p.Peek()) + 1)))
		if err != nil {
			return err
		}
		plain := check.newSummer()
		if err := s.decodeWithinLimit(p, chain, unknownSize, func(data []byte) { plain.add(data); p.Emit(data) }); err != nil {
			return err
		}
		stored, sum := p.Taken()-start, plain.sum()
		if sizes = append(sizes, uint64(stored)+uint64(len(sum)), plain.size); !follows(append(padding(stored), sum...)) {
			return ErrCorrupt
		}
	}
	if !follows(streamEnd(check, sizes)) {
		return ErrCorrupt
	}
	return nil
}

func parseBlockHeader(header []byte) ([]Filter, error) {
	body := slices.Clone(header[:len(header)-4])
	if !bytes.Equal(sealed(body), header) {
		return nil, ErrCorrupt
	}
	flags, r := body[1], bytes.NewBuffer(body[2:])
	number := func() uint64 {
		n, _ := binary.ReadUvarint(r) // 0 is no filter's ID
		return n
	}
	for range bits.OnesCount8(flags & 0xC0) {
		number() // a size, which the index has too
	}
	chain := make([]Filter, flags&3+1)
	for i := range chain {
		var err error
		if chain[i], err = ParseProperties(number(), r.Next(int(min(number(), 1024)))); err != nil {
			return nil, err
		}
	}
	if flags&0x3C != 0 || !ValidChain(chain) || chain[len(chain)-1].ID != LZMA2 {
		return nil, ErrOptions
	}
	return chain, nil
}

func blockHeader(chain []Filter) []byte {
	header := []byte{0, byte(len(chain) - 1)}
	for _, f := range chain {
		properties, _ := f.Properties()
		header = append(append(binary.AppendUvarint(header, f.ID), byte(len(properties))), properties...)
	}
	header = append(header, padding(int64(len(header)))...)
	header[0] = byte(len(header) / 4)
	return sealed(header)
}
