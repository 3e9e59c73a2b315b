package deflate

// quickBits is the length up to which a code is found by one look-up.
const quickBits = 10

// noSymbol is past every alphabet. It is what a code that was never assigned decodes to.
const noSymbol = 511

// decoder is a Huffman code for reading.
type decoder struct {
	quick     [1 << quickBits]uint16 // symbol<<4 | length, or 0
	perLength [maxCodeBits + 1]int
	sorted    [288]uint16 // the symbols in the order of their codes
}

// build reports whether the lengths make a code. It may have gaps only if it has one symbol or none.
func (d *decoder) build(lengths []uint8) bool {
	*d = decoder{}
	for _, n := range lengths {
		d.perLength[n]++
	}
	var next [maxCodeBits + 2]int
	room := 1 << maxCodeBits
	for n := 1; n <= maxCodeBits; n++ {
		room -= d.perLength[n] << (maxCodeBits - n)
		next[n+1] = next[n] + d.perLength[n]
	}
	if used := len(lengths) - d.perLength[0]; room < 0 || room > 0 && used > d.perLength[1] {
		return false
	}
	var codes [len(d.sorted)]uint16
	assignCodes(codes[:], lengths)
	for symbol, n := range lengths {
		if n == 0 {
			continue
		}
		d.sorted[next[n]] = uint16(symbol)
		next[n]++
		for i := int(codes[symbol]); n <= quickBits && i < len(d.quick); i += 1 << n {
			d.quick[i] = uint16(symbol)<<4 | uint16(n)
		}
	}
	return true
}

// decode returns the symbol that starts word, and the length of its code.
func (d *decoder) decode(word uint64) (symbol, length int) {
	entry := int(d.quick[word&(1<<quickBits-1)])
	if entry == 0 {
		entry = d.decodeLong(word)
	}
	return entry >> 4, entry & 15
}

func (d *decoder) decodeLong(word uint64) (entry int) {
	for n, rank, passed := 1, 0, 0; n <= maxCodeBits; n, word = n+1, word>>1 {
		if rank = rank<<1 | int(word&1); rank < d.perLength[n] {
			return int(d.sorted[passed+rank])<<4 | n
		}
		rank, passed = rank-d.perLength[n], passed+d.perLength[n]
	}
	return noSymbol<<4 | 1
}
