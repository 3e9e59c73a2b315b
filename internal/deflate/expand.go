package deflate

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"sync"
)

// Corrupt is a fault in a stream, in zlib's words.
type Corrupt string

func (c Corrupt) Error() string { return string(c) }

// The errors about a stream's preset dictionary.
var (
	ErrNeedDictionary  = errors.New("the stream needs a dictionary")
	ErrWrongDictionary = errors.New("the stream needs another dictionary")
)

// errStarved says that the input ends within a unit: a header, a code table or a
// token. The unit is read again from its start when more has come.
var errStarved = errors.New("more input is needed")

type phase uint8

const (
	atHeader phase = iota
	atBlock
	inStored
	inCoded
	atTrailer
	done
)

// Expander turns a stream back into plain data.
type Expander struct {
	phase      phase
	checksum   checksum
	windowBits int
	dictionary []byte
	lastBlock  bool
	storedLeft int

	input []byte // between calls, what is left of an unfinished unit
	bit   int    // the position in input

	// plain ends with output that was not handed over yet, from delivered on.
	// What lies before is there for matches.
	plain               []byte
	delivered, summed   int
	literals, distances *decoder // the fixed ones, or those of own
	own                 *[2]decoder
}

// NewExpander starts reading a stream whose window has at most that many bits.
func NewExpander(wrapper Wrapper, windowBits int, dictionary []byte) *Expander {
	return &Expander{checksum: newChecksum(wrapper), windowBits: windowBits, dictionary: dictionary}
}

// Clone returns an expander that goes on by itself.
func (e *Expander) Clone() *Expander {
	clone := *e
	if clone.plain = slices.Clone(e.plain); e.own != nil {
		if clone.own = new(*e.own); e.literals == &e.own[0] {
			clone.literals, clone.distances = &clone.own[0], &clone.own[1]
		}
	}
	return &clone
}

// Done reports whether the stream has ended.
func (e *Expander) Done() bool { return e.phase == done }

// Expand appends at most limit bytes of plain data to out. It returns the input
// that it has not used, because of the limit or because the stream has ended.
func (e *Expander) Expand(out, data []byte, limit int) (_, rest []byte, err error) {
	if len(e.input) > 0 {
		data = slices.Concat(e.input, data)
	}
	if stale := e.delivered - maxWindow; stale > maxWindow {
		e.plain = e.plain[:copy(e.plain, e.plain[stale:])]
		e.delivered, e.summed = maxWindow, e.summed-stale
	}
	e.input, e.plain = data, slices.Grow(e.plain, min(limit+maxMatch+16, 8*len(data)))
	for going := true; going && err == nil; {
		start := e.bit
		if going, err = e.step(e.delivered + limit); e.starved() || err == errStarved {
			e.bit, err = start, errStarved
		}
	}
	used := (e.bit + 7) / 8
	if err == errStarved {
		used, err = len(data), nil
	}
	e.input, e.bit = slices.Clone(data[e.bit/8:used]), e.bit%8
	e.sum()
	fresh := e.plain[e.delivered:min(len(e.plain), e.delivered+limit)]
	e.delivered += len(fresh)
	return append(out, fresh...), data[used:], err
}

func (e *Expander) sum() {
	e.checksum.add(e.plain[e.summed:])
	e.summed = len(e.plain)
}

func (e *Expander) starved() bool { return e.bit > 8*len(e.input) }

// peek returns the 57 or more bits from a position on, with zeros past the end.
func peek(input []byte, bit int) uint64 {
	if at := bit >> 3; at+8 <= len(input) {
		return binary.LittleEndian.Uint64(input[at:]) >> (bit & 7)
	}
	var word [8]byte
	copy(word[:], input[min(bit>>3, len(input)):])
	return binary.LittleEndian.Uint64(word[:]) >> (bit & 7)
}

func (e *Expander) take(n int) int {
	e.bit += n
	return int(peek(e.input, e.bit-n) & (1<<n - 1))
}

func (e *Expander) align() { e.bit += -e.bit & 7 }

// advance moves to the next phase, if the unit that was just read was whole.
func (e *Expander) advance(next phase, err error) (bool, error) {
	if err == nil && !e.starved() {
		e.phase = next
	}
	return true, err
}

// step reads one unit or a run of data, and stops once plain has reached full.
func (e *Expander) step(full int) (going bool, err error) {
	switch {
	case e.phase == done || len(e.plain) > full:
		return false, nil
	case e.phase == atHeader:
		return e.advance(atBlock, e.readHeader())
	case e.phase == atBlock:
		return e.advance(e.readBlockHeader())
	case e.phase == atTrailer:
		return e.advance(done, e.readTrailer())
	case e.phase == inCoded:
		return e.readTokens(full)
	case e.storedLeft == 0:
		e.endBlock()
		return true, nil
	}
	rest := e.input[e.bit/8:]
	n := min(e.storedLeft, len(rest), full-len(e.plain))
	e.plain, e.storedLeft, e.bit = append(e.plain, rest[:n]...), e.storedLeft-n, e.bit+8*n
	return n > 0, nil
}

func (e *Expander) endBlock() {
	if e.phase = atBlock; e.lastBlock {
		e.phase = atTrailer
	}
}

func (e *Expander) useDictionary() {
	e.plain = slices.Clone(e.dictionary[max(len(e.dictionary)-maxWindow, 0):])
	e.delivered, e.summed = len(e.plain), len(e.plain)
}

func (e *Expander) readHeader() error {
	if e.checksum.wrapper == Raw {
		e.useDictionary()
		return nil
	}
	method, flags := e.take(8), e.take(8)
	switch {
	case e.starved():
		return errStarved
	case e.checksum.wrapper != Zlib && method == 0x1F && flags == 0x8B:
		e.checksum = newChecksum(Gzip)
		return e.readGzipHeader()
	case e.checksum.wrapper == Gzip || (method<<8|flags)%31 != 0:
		return Corrupt("incorrect header check")
	case method&15 != 8:
		return Corrupt("unknown compression method")
	case method>>4+8 > e.windowBits:
		return Corrupt("invalid window size")
	}
	if e.checksum = newChecksum(Zlib); flags&0x20 == 0 {
		return nil
	}
	switch id := bits.ReverseBytes32(uint32(e.take(32))); {
	case e.dictionary == nil:
		return ErrNeedDictionary
	case id != Adler32(1, e.dictionary):
		return ErrWrongDictionary
	}
	e.useDictionary()
	return nil
}

func (e *Expander) readGzipHeader() error {
	const hasCRC, hasExtra, hasName, hasComment = 2, 4, 8, 16
	method, flags := e.take(8), e.take(8)
	if method != 8 {
		return Corrupt("unknown compression method")
	}
	if flags >= 2*hasComment {
		return Corrupt("unknown header flags set")
	}
	if e.bit += 6 * 8; flags&hasExtra != 0 {
		size := e.take(16)
		e.bit += 8 * size
	}
	for range bits.OnesCount(uint(flags & (hasName | hasComment))) {
		end := bytes.IndexByte(e.input[min(e.bit/8, len(e.input)):], 0)
		if end < 0 {
			return errStarved
		}
		e.bit += 8 * (end + 1)
	}
	if flags&hasCRC != 0 && !e.starved() {
		header := newChecksum(Gzip)
		if header.add(e.input[:e.bit/8]); uint16(header.sum) != uint16(e.take(16)) {
			return Corrupt("header crc mismatch")
		}
	}
	return nil
}

func (e *Expander) readTrailer() error {
	e.sum()
	e.align()
	switch c := e.checksum; {
	case c.wrapper == Zlib && bits.ReverseBytes32(uint32(e.take(32))) != c.sum, c.wrapper == Gzip && uint32(e.take(32)) != c.sum:
		return Corrupt("incorrect data check")
	case c.wrapper == Gzip && uint32(e.take(32)) != c.size:
		return Corrupt("incorrect length check")
	}
	return nil
}

func (e *Expander) readBlockHeader() (phase, error) {
	e.lastBlock = e.take(1) == 1
	switch e.take(2) {
	case storedBlock:
		e.align()
		if e.storedLeft = e.take(16); e.storedLeft^e.take(16) != maxStored {
			return 0, Corrupt("invalid stored block lengths")
		}
		return inStored, nil
	case fixedBlock:
		fixed := fixedDecoders()
		e.literals, e.distances = &fixed[0], &fixed[1]
		return inCoded, nil
	case dynamicBlock:
		return inCoded, e.readTables()
	}
	return 0, Corrupt("invalid block type")
}

var fixedDecoders = sync.OnceValue(func() *[2]decoder {
	var fixed [2]decoder
	literals, distances := fixedLengths()
	fixed[0].build(literals[:])
	fixed[1].build(distances[:])
	return &fixed
})

func (e *Expander) readTables() error {
	literals, distances, listed := e.take(5)+endOfBlock+1, e.take(5)+1, e.take(4)+4
	if literals > literalSymbols || distances > distanceSymbols {
		return Corrupt("too many length or distance symbols")
	}
	if e.own == nil {
		e.own = new([2]decoder)
	}
	e.literals, e.distances = &e.own[0], &e.own[1]
	var runLengths [len(lengthOrder)]uint8
	for _, symbol := range lengthOrder[:listed] {
		runLengths[symbol] = uint8(e.take(3))
	}
	if !e.literals.build(runLengths[:]) {
		return Corrupt("invalid code lengths set")
	}
	lengths := make([]uint8, 0, literalSymbols+distanceSymbols)
	for len(lengths) < literals+distances {
		symbol, n := e.literals.decode(peek(e.input, e.bit))
		if e.bit += n; symbol < 16 {
			lengths = append(lengths, uint8(symbol))
			continue
		}
		if symbol >= len(lengthOrder) {
			return Corrupt("invalid code lengths set")
		}
		count, length := repeats[symbol-16].least+e.take(repeats[symbol-16].extraBits), uint8(0)
		if len(lengths)+count > literals+distances || symbol == 16 && len(lengths) == 0 {
			return Corrupt("invalid bit length repeat")
		}
		if symbol == 16 {
			length = lengths[len(lengths)-1]
		}
		for range count {
			lengths = append(lengths, length)
		}
	}
	switch {
	case lengths[endOfBlock] == 0:
		return Corrupt("invalid code -- missing end-of-block")
	case !e.literals.build(lengths[:literals]):
		return Corrupt("invalid literal/lengths set")
	case !e.distances.build(lengths[literals:]):
		return Corrupt("invalid distances set")
	}
	return nil
}

// readTokens reads up to the end of the block, or up to a token that is not whole or has no room.
func (e *Expander) readTokens(full int) (going bool, err error) {
	input, bit, plain := e.input, e.bit, e.plain
	for len(plain) <= full {
		if len(input)-bit>>3 > 16 {
			plain, bit = e.readQuickly(plain, bit, full)
		}
		word := peek(input, bit)
		symbol, n := e.literals.decode(word)
		var length, distance int
		if symbol > endOfBlock {
			length, distance, n, err = e.decodeMatch(symbol, word, n)
		}
		if bit+n > 8*len(input) {
			if going, err = true, nil; bit == e.bit {
				err = errStarved
			}
			break
		}
		if symbol == endOfBlock {
			e.endBlock()
			going, bit = true, bit+n
			break
		}
		if err == nil && distance > len(plain) {
			err = Corrupt("invalid distance too far back")
		}
		if err != nil || len(plain) == full {
			break
		}
		if bit += n; symbol < endOfBlock {
			plain = append(plain, byte(symbol))
			continue
		}
		for from, end := len(plain)-distance, len(plain)+length; len(plain) < end; {
			plain = append(plain, plain[from:min(len(plain), from+end-len(plain))]...)
		}
	}
	e.bit, e.plain = bit, plain
	return going, err
}

// readQuickly reads the usual tokens, while neither the input nor the room is near its end. It stops before any other.
func (e *Expander) readQuickly(plain []byte, bit, full int) ([]byte, int) {
	const mask = 1<<quickBits - 1
	input, out, at := e.input, plain[:cap(plain)], len(plain)
	literals, distances := &e.literals.quick, &e.distances.quick
	for stop := min(full, len(out)) - maxMatch - 16; at < stop && bit>>3+8 <= len(input); {
		word := binary.LittleEndian.Uint64(input[bit>>3:]) >> (bit & 7)
		entry := uint(literals[word&mask])
		if entry-1 < endOfBlock<<4-1 {
			out[at], at, bit = byte(entry>>4), at+1, bit+int(entry&15)
			if entry = uint(literals[word>>(entry&15)&mask]); entry-1 < endOfBlock<<4-1 {
				out[at], at, bit = byte(entry>>4), at+1, bit+int(entry&15)
			}
			continue
		}
		symbol := entry>>4 - endOfBlock - 1
		if symbol >= literalSymbols-endOfBlock-2 {
			break
		}
		length, extraBits := rangeOf(int(symbol), lengthPrecision)
		word >>= entry & 15
		length += minMatch + int(word)&(1<<(extraBits&63)-1)
		word >>= extraBits & 63
		used := int(entry&15) + extraBits
		if entry = uint(distances[word&mask]); entry-1 >= distanceSymbols<<4-1 {
			break
		}
		distance, extraBits := rangeOf(int(entry>>4), distancePrecision)
		if distance += 1 + int(word>>(entry&15))&(1<<(extraBits&63)-1); distance > at || distance < 16 && distance < length {
			break
		}
		// Copies of a fixed size need no call. What they write too much is written over.
		for to := at; to < at+length; to += 16 {
			copy(out[to:to+16], out[to-distance:to-distance+16])
		}
		at, bit = at+length, bit+used+int(entry&15)+extraBits
	}
	return out[:at], bit
}

// decodeMatch reads what follows a length symbol of n bits in word, and adds that to n.
func (e *Expander) decodeMatch(symbol int, word uint64, n int) (length, distance, _ int, err error) {
	length, extraBits := rangeOf(symbol-endOfBlock-1, lengthPrecision)
	if symbol == literalSymbols-1 {
		length, extraBits = maxMatch-minMatch, 0
	} else if symbol >= literalSymbols {
		return 0, 0, n, Corrupt("invalid literal/length code")
	}
	length += minMatch + int(word>>n)&(1<<extraBits-1)
	n += extraBits
	symbol, codeBits := e.distances.decode(word >> n)
	if n += codeBits; symbol >= distanceSymbols {
		return 0, 0, n, Corrupt("invalid distance code")
	}
	distance, extraBits = rangeOf(symbol, distancePrecision)
	return length, distance + 1 + int(word>>n)&(1<<extraBits-1), n + extraBits, nil
}
