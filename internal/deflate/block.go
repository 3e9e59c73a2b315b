package deflate

import "encoding/binary"

// token is a literal, or with a distance a match of length value+minMatch.
type token struct {
	distance uint16
	value    uint8
}

// blockWriter gathers tokens and writes them in the kind of block that is shortest.
type blockWriter struct {
	out       []byte
	held      uint64
	heldBits  int
	tokens    []token
	literals  [literalSymbols]int32
	distances [distanceSymbols]int32
	extraBits int // that follow the tokens' symbols
}

func lengthSymbol(value uint8) (symbol, extraBits int) {
	if value == maxMatch-minMatch {
		return literalSymbols - 1, 0
	}
	symbol, extraBits = symbolOf(int(value), lengthPrecision)
	return endOfBlock + 1 + symbol, extraBits
}

func (w *blockWriter) add(t token) {
	if w.tokens = append(w.tokens, t); t.distance == 0 {
		w.literals[t.value]++
		return
	}
	length, lengthBits := lengthSymbol(t.value)
	distance, distanceBits := symbolOf(int(t.distance-1), distancePrecision)
	w.literals[length]++
	w.distances[distance]++
	w.extraBits += lengthBits + distanceBits
}

// put writes the lowest bits of a value, at most 32.
func (w *blockWriter) put(value, bits int) {
	w.held |= uint64(value) & (1<<bits - 1) << w.heldBits
	if w.heldBits += bits; w.heldBits >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.held))
		w.held, w.heldBits = w.held>>32, w.heldBits-32
	}
}

func (w *blockWriter) flushBytes() {
	for ; w.heldBits >= 8; w.held, w.heldBits = w.held>>8, w.heldBits-8 {
		w.out = append(w.out, byte(w.held))
	}
}

func (w *blockWriter) align() {
	w.put(0, -w.heldBits&7)
	w.flushBytes()
}

func (w *blockWriter) begin(kind int, last bool) {
	if kind <<= 1; last {
		kind++
	}
	w.put(kind, 3)
}

func (w *blockWriter) writeStored(plain []byte, last bool) {
	w.begin(storedBlock, last)
	w.align()
	w.put(len(plain)|^len(plain)<<16, 32)
	w.out = append(w.out, plain...)
}

// huffmanCode is a code for writing.
type huffmanCode struct {
	lengths []uint8
	codes   [288]uint16
}

func newCode(lengths []uint8) (c huffmanCode) {
	c.lengths = lengths
	assignCodes(c.codes[:], lengths)
	return c
}

func (w *blockWriter) putSymbol(c *huffmanCode, symbol, extra, extraBits int) {
	n := int(c.lengths[symbol])
	w.put(int(c.codes[symbol])|extra<<n, n+extraBits)
}

func cost(counts []int32, lengths []uint8) (bits int) {
	for symbol, n := range lengths[:min(len(counts), len(lengths))] {
		bits += int(counts[symbol]) * int(n)
	}
	return bits
}

// writeBlock writes the tokens, whose data is plain unless that is nil.
func (w *blockWriter) writeBlock(plain []byte, fixedOnly, last bool) {
	w.literals[endOfBlock] = 1
	literals, distances := codeLengths(w.literals[:], maxCodeBits), codeLengths(w.distances[:], maxCodeBits)
	fixedLiterals, fixedDistances := fixedLengths()
	table := describe(literals, distances)
	size := func(literals, distances []uint8, tableBits int) int {
		return (3 + tableBits + cost(w.literals[:], literals) + cost(w.distances[:], distances) + w.extraBits + 7) / 8
	}
	fixedSize := size(fixedLiterals[:], fixedDistances[:], 0)
	best := min(fixedSize, size(literals, distances, table.bits))
	if fixedOnly {
		best = fixedSize
	}
	switch {
	case plain != nil && len(plain)+4 <= best && len(plain) <= maxStored:
		w.writeStored(plain, last)
	case best == fixedSize:
		w.begin(fixedBlock, last)
		w.writeTokens(newCode(fixedLiterals[:]), newCode(fixedDistances[:]))
	default:
		w.begin(dynamicBlock, last)
		w.put(len(literals)-endOfBlock-1, 5)
		w.put(len(distances)-1, 5)
		w.writeTable(&table)
		w.writeTokens(newCode(literals), newCode(distances))
	}
	*w = blockWriter{out: w.out, held: w.held, heldBits: w.heldBits, tokens: w.tokens[:0]}
}

func (w *blockWriter) writeTokens(literals, distances huffmanCode) {
	for _, t := range w.tokens {
		if t.distance == 0 {
			w.putSymbol(&literals, int(t.value), 0, 0)
			continue
		}
		symbol, extraBits := lengthSymbol(t.value)
		w.putSymbol(&literals, symbol, int(t.value), extraBits)
		symbol, extraBits = symbolOf(int(t.distance-1), distancePrecision)
		w.putSymbol(&distances, symbol, int(t.distance-1), extraBits)
	}
	w.putSymbol(&literals, endOfBlock, 0, 0)
}

// codeTable is how a dynamic block spells its code lengths.
type codeTable struct {
	runs    []lengthRun
	lengths [len(lengthOrder)]uint8 // of the runs' symbols
	listed  int                     // how many of those are written
	bits    int
}

type lengthRun struct{ symbol, extra, extraBits uint8 }

func describe(literals, distances []uint8) codeTable {
	table := codeTable{runs: appendRuns(appendRuns(nil, literals), distances), listed: len(lengthOrder)}
	var counts [len(lengthOrder)]int32
	for _, run := range table.runs {
		counts[run.symbol]++
		table.bits += int(run.extraBits)
	}
	copy(table.lengths[:], codeLengths(counts[:], 7))
	for table.listed > 4 && table.lengths[lengthOrder[table.listed-1]] == 0 {
		table.listed--
	}
	table.bits += 5 + 5 + 4 + 3*table.listed + cost(counts[:], table.lengths[:])
	return table
}

func appendRuns(runs []lengthRun, lengths []uint8) []lengthRun {
	for i := 0; i < len(lengths); {
		length, most := lengths[i], 138
		if length != 0 {
			if most = 6; i == 0 || lengths[i-1] != length {
				runs = append(runs, lengthRun{symbol: length})
				i++
			}
		}
		count := 0
		for ; count < most && i < len(lengths) && lengths[i] == length; i++ {
			count++
		}
		if count < 3 {
			for range count {
				runs = append(runs, lengthRun{symbol: length})
			}
			continue
		}
		kind := 0
		if length == 0 {
			kind = 1 + min(count/repeats[2].least, 1)
		}
		runs = append(runs, lengthRun{uint8(16 + kind), uint8(count - repeats[kind].least), uint8(repeats[kind].extraBits)})
	}
	return runs
}

func (w *blockWriter) writeTable(table *codeTable) {
	w.put(table.listed-4, 4)
	for _, symbol := range lengthOrder[:table.listed] {
		w.put(int(table.lengths[symbol]), 3)
	}
	code := newCode(table.lengths[:])
	for _, run := range table.runs {
		w.putSymbol(&code, int(run.symbol), int(run.extra), int(run.extraBits))
	}
}
