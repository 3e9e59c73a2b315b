// Package lzma reads and writes the .xz and .lzma formats and their raw streams.
//
// Decoding is done here, since it must give output as early as it can and stop
// exactly at a stream's end. The LZMA encoder is that of ulikunitz/xz.
package lzma

import (
	"encoding/binary"
	"errors"

	"github.com/pitu/pitu/internal/feed"
)

// The ways in which input or settings can be wrong.
var (
	ErrFormat      = errors.New("unknown format")
	ErrCorrupt     = errors.New("corrupt data")
	ErrOptions     = errors.New("invalid or unsupported options")
	ErrMemoryLimit = errors.New("memory limit exceeded")
)

const (
	states      = 12
	maxPosBits  = 4
	evenOdds    = 1024 // a probability has 11 bits
	unknownSize = -1
	chunkSize   = 64 << 10
)

// model holds the probabilities that an LZMA stream adapts, at these offsets.
const (
	isMatch      = 0
	isRep        = isMatch + states<<maxPosBits
	isRep0       = isRep + states
	isRep1       = isRep0 + states
	isRep2       = isRep1 + states
	isRep0Long   = isRep2 + states
	distanceSlot = isRep0Long + states<<maxPosBits
	distanceBits = distanceSlot + 4<<6
	distanceLow  = distanceBits + 128
	matchLength  = distanceLow + 16
	repLength    = matchLength + lengthModel
	literals     = repLength + lengthModel

	lengthModel = 2 + 2*8<<maxPosBits + 256
)

// decoder expands LZMA data into a window of recent output.
type decoder struct {
	pipe *feed.Pipe
	emit func([]byte)
	Filter

	width, code uint32 // of the range coder
	model       []uint16
	state       int
	recent      [4]uint32 // distances, less one

	window  []byte
	emitted int   // how much of the window has been passed on
	slid    int64 // how much has left it since it was reset
}

func (d *decoder) resetModel() {
	d.model = append(d.model[:0], make([]uint16, literals+0x300<<(d.LC+d.LP))...)
	for i := range d.model {
		d.model[i] = evenOdds
	}
	d.state, d.recent = 0, [4]uint32{}
}

func (d *decoder) startRange() bool {
	if d.pipe.Byte() != 0 {
		return false
	}
	d.width, d.code = 0xFFFFFFFF, binary.BigEndian.Uint32(d.pipe.Bytes(4))
	return true
}

func (d *decoder) bit(at int) (bit int) {
	p := &d.model[at]
	if bound := d.width >> 11 * uint32(*p); d.code < bound {
		d.width = bound
		*p += (2*evenOdds - *p) >> 5
	} else {
		d.width, d.code, bit = d.width-bound, d.code-bound, 1
		*p -= *p >> 5
	}
	if d.width < 1<<24 {
		d.refill()
	}
	return bit
}

func (d *decoder) refill() { d.width, d.code = d.width<<8, d.code<<8|uint32(d.pipe.Byte()) }

func (d *decoder) tree(at, bits int) int {
	node := 1
	for range bits {
		node = node<<1 | d.bit(at+node)
	}
	return node - 1<<bits
}

func (d *decoder) reverseTree(at, bits int) (n uint32) {
	for i, node := 0, 1; i < bits; i++ {
		bit := d.bit(at + node)
		node, n = node<<1|bit, n|uint32(bit)<<i
	}
	return n
}

func (d *decoder) length(at, posState int) int {
	if d.bit(at) == 0 {
		return 2 + d.tree(at+2+posState*8, 3)
	}
	if d.bit(at+1) == 0 {
		return 10 + d.tree(at+2+8<<maxPosBits+posState*8, 3)
	}
	return 18 + d.tree(at+2+16<<maxPosBits, 8)
}

func (d *decoder) distance(length int) uint32 {
	slot := d.tree(distanceSlot+min(length-2, 3)<<6, 6)
	if slot < 4 {
		return uint32(slot)
	}
	bits := slot>>1 - 1
	base := uint32(2|slot&1) << bits
	if slot < 14 {
		return base + d.reverseTree(distanceBits+int(base)-slot, bits)
	}
	for bits--; bits >= 4; bits-- {
		if d.width >>= 1; d.code >= d.width {
			d.code, base = d.code-d.width, base+1<<bits
		}
		if d.width < 1<<24 {
			d.refill()
		}
	}
	return base + d.reverseTree(distanceLow, 4)
}

func (d *decoder) literal(position int) {
	previous, node := 0, 1
	if len(d.window) > 0 {
		previous = int(d.window[len(d.window)-1])
	}
	at := literals + 0x300*(position&(1<<d.LP-1)<<d.LC+previous>>(8-d.LC))
	if d.state >= 7 { // after a match, the byte that would have continued it is a guide
		for guide, agrees := int(d.window[len(d.window)-1-int(d.recent[0])]), true; agrees && node < 0x100; guide <<= 1 {
			expected := guide >> 7 & 1
			bit := d.bit(at + (1+expected)<<8 + node)
			node, agrees = node<<1|bit, bit == expected
		}
	}
	for node < 0x100 {
		node = node<<1 | d.bit(at+node)
	}
	d.window = append(d.window, byte(node))
	d.state = int("\x00\x00\x00\x00\x01\x02\x03\x04\x05\x06\x04\x05"[d.state])
}

// match reads a match, leaves its distance in recent[0], and returns its length.
func (d *decoder) match(posState int) int {
	state, recent := d.state, &d.recent
	next := func(afterLiteral, afterMatch int) {
		if d.state = afterLiteral; state >= 7 {
			d.state = afterMatch
		}
	}
	if d.bit(isRep+state) == 0 {
		next(7, 10)
		length := d.length(matchLength, posState)
		*recent = [4]uint32{d.distance(length), recent[0], recent[1], recent[2]}
		return length
	}
	switch {
	case d.bit(isRep0+state) == 0:
		if d.bit(isRep0Long+state<<maxPosBits+posState) == 0 {
			next(9, 11)
			return 1
		}
	case d.bit(isRep1+state) == 0:
		recent[0], recent[1] = recent[1], recent[0]
	case d.bit(isRep2+state) == 0:
		recent[0], recent[1], recent[2] = recent[2], recent[0], recent[1]
	default:
		*recent = [4]uint32{recent[3], recent[0], recent[1], recent[2]}
	}
	next(8, 11)
	return d.length(repLength, posState)
}

func (d *decoder) flush() {
	pending := d.window[d.emitted:]
	d.emitted = len(d.window)
	d.emit(pending)
}

// drain passes the output on, and forgets what no match can reach any more.
func (d *decoder) drain() {
	d.flush()
	if spare := int64(len(d.window)) - int64(d.DictSize); spare > int64(d.DictSize)+1<<20 {
		d.window = append(d.window[:0], d.window[spare:]...)
		d.emitted, d.slid = len(d.window), d.slid+spare
	}
}

// expand decodes size bytes, or up to the end marker if the size is unknown.
func (d *decoder) expand(size int64) error {
	for left := size; left != 0; {
		if len(d.window)-d.emitted >= chunkSize {
			d.drain()
		}
		position := int(d.slid) + len(d.window)
		posState := position & (1<<d.PB - 1)
		if d.bit(isMatch+d.state<<maxPosBits+posState) == 0 {
			d.literal(position)
			left--
			continue
		}
		length := d.match(posState)
		if d.recent[0] == 0xFFFFFFFF && size == unknownSize && d.code == 0 {
			break
		}
		if int64(d.recent[0]) >= min(int64(len(d.window)), int64(max(d.DictSize, minDictSize))) || size != unknownSize && int64(length) > left {
			return ErrCorrupt
		}
		left -= int64(length)
		for from := len(d.window) - 1 - int(d.recent[0]); length > 0; {
			n := min(length, len(d.window)-from)
			d.window, length = append(d.window, d.window[from:from+n]...), length-n
		}
	}
	d.drain()
	return nil
}

func (d *decoder) decodeLZMA1(size int64) error {
	if d.resetModel(); !d.startRange() {
		return ErrCorrupt
	}
	if err := d.expand(size); err != nil || size == unknownSize || d.code == 0 {
		return err
	}
	return d.expand(unknownSize) // a stream of known size may have the marker too
}

// decodeLZMA2 reads chunks, each of them stored or LZMA data.
func (d *decoder) decodeLZMA2() error {
	size := func() int { return int(binary.BigEndian.Uint16(d.pipe.Bytes(2))) + 1 }
	for started, hasProperties := false, false; ; {
		control := d.pipe.Byte()
		if control == 1 || control >= 0xE0 {
			d.window, d.emitted, d.slid, started, hasProperties = d.window[:0], 0, 0, true, false
		}
		switch {
		case control == 0:
			return nil
		case !started || control > 2 && control < 0x80:
			return ErrCorrupt
		case control <= 2:
			for range size() {
				d.window = append(d.window, d.pipe.Byte())
			}
			d.drain()
			continue
		}
		plain, packed := int(control&0x1F)<<16+size(), size()
		if control >= 0xC0 {
			hasProperties = d.setModelByte(d.pipe.Byte())
		}
		start := d.pipe.Taken()
		if !hasProperties || !d.startRange() {
			return ErrCorrupt
		}
		if control >= 0xA0 {
			d.resetModel()
		}
		if d.expand(int64(plain)) != nil || d.code != 0 || d.pipe.Taken()-start != int64(packed) {
			return ErrCorrupt
		}
	}
}

// decodeChain expands a stream through a valid chain of filters.
func decodeChain(p *feed.Pipe, chain []Filter, size int64, emit func([]byte)) (err error) {
	last := len(chain) - 1
	var stages []*stage
	for _, f := range chain[:last] {
		stages = append(stages, newStage(f, false, emit))
		emit = stages[len(stages)-1].write
	}
	d := &decoder{pipe: p, emit: emit, Filter: chain[last]}
	d.DictSize = max(d.DictSize, minDictSize)
	if p.BeforeWait = d.flush; d.ID == LZMA1 {
		err = d.decodeLZMA1(size)
	} else {
		err = d.decodeLZMA2()
	}
	p.BeforeWait = nil
	for i := last - 1; i >= 0 && err == nil; i-- {
		stages[i].finish()
	}
	return err
}
