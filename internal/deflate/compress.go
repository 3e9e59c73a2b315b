package deflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// Strategy tunes the search for matches. The numbers are zlib's.
type Strategy int

// The strategies.
const (
	Default Strategy = iota
	Filtered
	HuffmanOnly
	RunLength
	Fixed
)

// Flush says how a part of the stream ends. The numbers are zlib's.
type Flush int

// The ways to flush.
const (
	NoFlush Flush = iota
	PartialFlush
	SyncFlush
	FullFlush
	Finish
	BlockFlush
)

// Options are a compressor's settings, which must be in range.
type Options struct {
	Wrapper     Wrapper
	Level       int // 0 to 9
	WindowBits  int // 9 to 15
	MemoryLevel int // 1 to 9
	Strategy    Strategy
	Dictionary  []byte
}

// effort bounds the search at one level.
type effort struct {
	good  int // past a match this long, search a quarter as far
	lazy  int // past a match this long, do not look for a better one a byte later
	nice  int // a match this long ends the search
	chain int // candidates to try
}

var efforts = [...]effort{
	{},
	{4, 4, 8, 4},
	{4, 5, 16, 8},
	{4, 6, 32, 32},
	{4, 4, 16, 16},
	{8, 16, 32, 32},
	{8, 16, 128, 128},
	{8, 32, 128, 256},
	{32, 128, 258, 1024},
	{32, 258, 258, 4096},
}

const (
	firstLazyLevel = 4
	minLookahead   = maxMatch + minMatch + 1
	tooFar         = 4096 // for a match of the least length to pay
	maxStored      = 1<<16 - 1
)

// Compressor turns plain data into a stream.
type Compressor struct {
	Options
	effort
	blocks   blockWriter
	checksum checksum

	// window has two halves of size bytes; when it is full the upper moves down.
	window         []byte
	size           int
	at, end        int // the data still to be coded
	used           int // the furthest that end has been
	blockStart     int // negative once it has left the window
	unhashed       int // positions before at that were too near the end to hash
	head, previous []uint16
	hashShift      uint
	length, start  int  // the latest match
	waiting        bool // the byte before at is not coded yet
	lastFlush      Flush
}

// NewCompressor starts a stream.
func NewCompressor(o Options) *Compressor {
	c := &Compressor{Options: o, effort: efforts[o.Level], checksum: newChecksum(o.Wrapper), size: 1 << o.WindowBits, length: minMatch - 1}
	if old, _ := finished.Get().(*Compressor); old != nil && old.size == c.size && old.MemoryLevel == o.MemoryLevel {
		c.window, c.head, c.previous = old.window, old.head, old.previous
	} else {
		c.window = make([]byte, 2*c.size+minLookahead) // comparisons read past the end
		c.head, c.previous = make([]uint16, 128<<o.MemoryLevel), make([]uint16, c.size)
	}
	c.hashShift = uint(o.MemoryLevel+9) / 3
	c.writeHeader()
	if o.Level > 0 {
		c.fill(o.Dictionary[max(len(o.Dictionary)-c.size, 0):])
		c.at, c.blockStart, c.unhashed = c.end, c.end, c.end
	}
	return c
}

func (c *Compressor) writeHeader() {
	speed := [...]int{0, 0, 1, 1, 1, 1, 2, 3, 3, 3}[c.Level]
	if c.Strategy >= HuffmanOnly {
		speed = 0
	}
	switch out := &c.blocks.out; c.Wrapper {
	case Zlib:
		header := (8+(c.WindowBits-8)<<4)<<8 | speed<<6 | min(len(c.Dictionary), 1)<<5
		if *out = binary.BigEndian.AppendUint16(*out, uint16(header+31-header%31)); len(c.Dictionary) > 0 {
			*out = binary.BigEndian.AppendUint32(*out, Adler32(1, c.Dictionary))
		}
	case Gzip:
		const unix = 3
		var hint byte
		if c.Level == 9 {
			hint = 2
		} else if speed == 0 {
			hint = 4
		}
		*out = append(*out, 0x1F, 0x8B, 8, 0, 0, 0, 0, 0, hint, unix)
	}
}

// finished holds compressors for the sake of their tables, which are 200 KB however short the data.
var finished sync.Pool

// Release ends the use of c, and lets another compressor have its memory.
func (c *Compressor) Release() {
	// previous is read only where head leads.
	if c.used > min(c.size, 2048) {
		clear(c.head)
	} else {
		for at := range c.end {
			*c.headOf(at) = 0
		}
	}
	clear(c.window[:c.used])
	c.Dictionary, c.blocks = nil, blockWriter{}
	finished.Put(c)
}

// Clone returns a compressor that goes on by itself.
func (c *Compressor) Clone() *Compressor {
	clone := *c
	clone.window, clone.head, clone.previous = slices.Clone(c.window), slices.Clone(c.head), slices.Clone(c.previous)
	clone.blocks.out, clone.blocks.tokens = slices.Clone(c.blocks.out), slices.Clone(c.blocks.tokens)
	return &clone
}

// Output hands over what has been produced since the last call.
func (c *Compressor) Output() []byte {
	c.blocks.flushBytes()
	out := c.blocks.out
	c.blocks.out = nil
	return out
}

// Write takes in data, and holds back what later data may still improve.
func (c *Compressor) Write(data []byte) {
	c.checksum.add(data)
	for len(data) > 0 {
		c.lastFlush = NoFlush
		data = c.fill(data)
		c.code(minLookahead)
	}
}

// Flush codes all that was taken in. After Finish nothing more may be written.
func (c *Compressor) Flush(mode Flush) {
	if mode == NoFlush || mode == c.lastFlush {
		return
	}
	if c.code(1); c.waiting {
		c.blocks.add(token{value: c.window[c.at-1]})
	}
	c.waiting, c.unhashed, c.lastFlush = false, min(c.at, minMatch-1), mode
	if mode == Finish || c.blockStart < c.at {
		c.endBlock(c.at, mode == Finish)
	}
	switch w := &c.blocks; mode {
	case PartialFlush:
		w.put(fixedBlock<<1, 3+7) // an empty block
	case SyncFlush:
		w.writeStored(nil, false)
	case FullFlush:
		w.writeStored(nil, false)
		clear(c.head)
		c.at, c.end, c.blockStart, c.unhashed = 0, 0, 0, 0
	case Finish:
		if w.align(); c.Wrapper == Zlib {
			w.out = binary.BigEndian.AppendUint32(w.out, c.checksum.sum)
		} else if c.Wrapper == Gzip {
			w.out = binary.LittleEndian.AppendUint64(w.out, uint64(c.checksum.size)<<32|uint64(c.checksum.sum))
		}
	}
}

// fill copies as much data into the window as fits, and returns the rest.
func (c *Compressor) fill(data []byte) []byte {
	if c.Level == 0 {
		room := min(2*c.size, maxStored)
		if c.end == room {
			c.endBlock(c.end, false)
			c.at, c.end, c.blockStart = 0, 0, 0
		}
		n := copy(c.window[c.end:room], data)
		c.at, c.end, c.used = c.end+n, c.end+n, max(c.used, c.end+n)
		return data[n:]
	}
	if c.at >= 2*c.size-minLookahead {
		copy(c.window, c.window[c.size:c.end])
		c.at, c.end, c.blockStart, c.start = c.at-c.size, c.end-c.size, c.blockStart-c.size, c.start-c.size
		for _, table := range [...][]uint16{c.head, c.previous} {
			for i, position := range table {
				table[i] = uint16(max(int(position)-c.size, 0))
			}
		}
	}
	n := copy(c.window[c.end:2*c.size], data)
	c.end, c.used = c.end+n, max(c.used, c.end+n)
	return data[n:]
}

// insert notes a position under the hash of its three bytes, and returns the
// previous one with that hash, or 0.
func (c *Compressor) insert(at int) int {
	if at+minMatch > c.end {
		return 0
	}
	head := c.headOf(at)
	former := *head
	c.previous[at&(c.size-1)], *head = former, uint16(at)
	return int(former)
}

// headOf returns the place of the latest position whose three bytes hash as those at this one do.
func (c *Compressor) headOf(at int) *uint16 {
	w, shift := c.window[at:at+minMatch], c.hashShift&31
	return &c.head[((int(w[0])<<shift^int(w[1]))<<shift^int(w[2]))&(len(c.head)-1)]
}

// insertRun is insert for the positions from at up to the current one.
func (c *Compressor) insertRun(at int) {
	window, heads, previous, shift := c.window, c.head, c.previous, c.hashShift&31
	hash := int(window[at])<<shift ^ int(window[at+1])
	for stop := min(c.at, c.end-minMatch+1); at < stop; at++ {
		hash = (hash<<shift ^ int(window[at+2])) & (len(heads) - 1)
		previous[at&(len(previous)-1)], heads[hash] = heads[hash], uint16(at)
	}
}

// sharedLength returns how far two places in the window agree, up to maxMatch.
func sharedLength(a, b []byte) int {
	for n := 0; n < maxMatch; n += 8 {
		if difference := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); difference != 0 {
			return min(n+bits.TrailingZeros64(difference)/8, maxMatch)
		}
	}
	return maxMatch
}

// search follows a chain of candidates for a match longer than best. It sets
// start if it finds one, and returns the best length.
func (c *Compressor) search(candidate, best int) int {
	oldest := c.at - (c.size - minLookahead)
	if candidate == 0 || candidate < oldest {
		return minMatch - 1
	}
	tries, nice := c.chain, min(c.nice, c.end-c.at)
	if best >= c.good {
		tries /= 4
	}
	window, here, previous := c.window, c.window[c.at:], c.previous
	for oldest = max(oldest, 0); ; {
		// A longer match must agree in the bytes up to the one after the best.
		from := max(best-3, 0)
		mask := ^uint32(0) >> (8 * (3 - best + from) & 31)
		if candidate, tries = follow(window[from:], previous, binary.LittleEndian.Uint32(here[from:]), mask, candidate, oldest, tries); tries == 0 {
			break
		}
		if length := sharedLength(here, window[candidate:]); length > best {
			if c.start, best = candidate, length; length >= nice {
				break
			}
		}
		candidate = int(previous[candidate&(len(previous)-1)])
		if tries--; tries == 0 || candidate <= oldest {
			break
		}
	}
	return min(best, c.end-c.at)
}

// follow returns the first candidate of a chain at which the window has the wanted bytes, and the tries
// that are left, that one included. It stands alone so that all its variables stay in registers.
//
//go:noinline
func follow(window []byte, previous []uint16, wanted, mask uint32, candidate, oldest, tries int) (_, left int) {
	for last := len(previous) - 1; (binary.LittleEndian.Uint32(window[candidate:candidate+4])^wanted)&mask != 0; {
		candidate = int(previous[candidate&last])
		if tries--; tries == 0 || candidate <= oldest {
			return 0, 0
		}
	}
	return candidate, tries
}

// code turns the window into tokens while that many bytes lie ahead.
func (c *Compressor) code(lookahead int) {
	for ; c.unhashed > 0 && c.at-c.unhashed+minMatch <= c.end; c.unhashed-- {
		c.insert(c.at - c.unhashed)
	}
	for c.end-c.at >= lookahead {
		switch {
		case c.Strategy == HuffmanOnly:
			c.emit(c.at, 1, 0)
		case c.Strategy == RunLength && c.at > 0:
			c.emit(c.at, min(sharedLength(c.window[c.at:], c.window[c.at-1:]), c.end-c.at), 1)
		case c.Level < firstLazyLevel || c.Strategy == RunLength:
			c.stepGreedily()
		default:
			c.stepLazily()
		}
	}
}

// emit codes a match at a position, or its one byte if the match is too short, and moves past it.
func (c *Compressor) emit(at, length, distance int) {
	if length < minMatch {
		c.blocks.add(token{value: c.window[at]})
		c.at = at + 1
	} else {
		c.blocks.add(token{distance: uint16(distance), value: uint8(length - minMatch)})
		c.at = at + length
	}
	if len(c.blocks.tokens) == 64<<c.MemoryLevel-1 {
		c.endBlock(c.at, false)
	}
}

func (c *Compressor) stepGreedily() {
	at := c.at
	length := c.search(c.insert(at), minMatch-1)
	if c.emit(at, length, at-c.start); length <= c.lazy && c.end-c.at >= minMatch {
		c.insertRun(at + 1)
	}
}

// stepLazily takes the previous position's match only if this one has none longer.
func (c *Compressor) stepLazily() {
	at, heldLength, heldStart := c.at, c.length, c.start
	candidate := c.insert(at)
	if c.length = minMatch - 1; heldLength < c.lazy {
		c.length = c.search(candidate, heldLength)
		if c.length <= 5 && c.Strategy == Filtered || c.length == minMatch && at-c.start > tooFar {
			c.length = minMatch - 1
		}
	}
	if heldLength >= minMatch && c.length <= heldLength {
		c.emit(at-1, heldLength, at-1-heldStart)
		c.insertRun(at + 1)
		c.waiting, c.length = false, minMatch-1
		return
	}
	if c.waiting {
		c.emit(at-1, 1, 0)
	}
	c.waiting, c.at = true, at+1
}

func (c *Compressor) endBlock(end int, last bool) {
	var plain []byte
	if c.blockStart >= 0 {
		plain = c.window[c.blockStart:end]
	}
	if c.blockStart = end; c.Level == 0 {
		c.blocks.writeStored(plain, last)
	} else {
		c.blocks.writeBlock(plain, c.Strategy == Fixed, last)
	}
}
