package bytecode

// LineEncoder builds a version's line table, one Add at a time.
type LineEncoder struct {
	Table []byte // the result so far

	version Version
	line    int32
	pending int // for co_lnotab: the bytes of code since the last entry
}

// NewLineEncoder returns an encoder for code whose co_firstlineno is firstLine.
func NewLineEncoder(v Version, firstLine int) LineEncoder {
	return LineEncoder{version: v, line: int32(firstLine)}
}

// Add gives the next size bytes of code a position. It never joins neighbours,
// since the compilers differ in that: 3.12 and later join equal positions, 3.11
// does not, and 3.7 starts an entry at each statement, even on the same line.
func (e *LineEncoder) Add(size int, p Position) {
	switch {
	case e.version >= V311:
		for units := size / 2; units > 0; units -= 8 {
			e.addPosition(min(units, 8), p)
		}
	case e.version == V310:
		e.addLineRange(size, p.Line)
	default:
		e.addLnotab(p.Line)
		e.pending += size
	}
}

func (e *LineEncoder) addLnotab(line int32) {
	delta := line - e.line
	if line < 0 || delta == 0 && e.pending == 0 {
		return
	}
	for e.pending > 255 {
		e.Table = append(e.Table, 255, 0)
		e.pending -= 255
	}
	step := int32(127)
	switch {
	case e.version == V27:
		step = 255
	case delta < 0:
		step = -128
	}
	if delta/step > 0 && delta != step {
		// Whole steps come first, then the remainder, even if that is 0.
		for range delta / step {
			e.Table = append(e.Table, byte(e.pending), byte(step))
			e.pending = 0
		}
		delta %= step
	}
	e.Table = append(e.Table, byte(e.pending), byte(delta))
	e.line, e.pending = line, 0
}

func (e *LineEncoder) addLineRange(size int, line int32) {
	delta, again := int32(noLine), int32(noLine)
	if line >= 0 {
		delta, again, e.line = line-e.line, 0, line
		for delta > 127 || delta < -127 {
			step := max(min(delta, 127), -127)
			e.Table = append(e.Table, 0, byte(step))
			delta -= step
		}
	}
	for ; size > 254; size -= 254 {
		e.Table = append(e.Table, 254, byte(delta))
		delta = again
	}
	e.Table = append(e.Table, byte(size), byte(delta))
}

func (e *LineEncoder) addPosition(units int, p Position) {
	head := func(form int32) byte { return entryBit | byte(form)<<3 | byte(units-1) }
	if p.Line < 0 {
		e.Table = append(e.Table, head(formNone))
		return
	}
	delta := p.Line - e.line
	e.line = p.Line
	hasColumns := p.Col >= 0 && p.EndCol >= 0
	oneLine := hasColumns && p.EndLine == p.Line
	switch width := p.EndCol - p.Col; {
	case !hasColumns && (p.EndLine == p.Line || p.EndLine == -1):
		e.Table = appendSigned(append(e.Table, head(formNoColumns)), delta)
	case oneLine && delta == 0 && p.Col < 8*formOneLine && width >= 0 && width < 16:
		e.Table = append(e.Table, head(p.Col>>3), byte(p.Col&7<<4|width))
	case oneLine && delta >= 0 && delta < 3 && p.Col < 128 && p.EndCol < 128:
		e.Table = append(e.Table, head(formOneLine+delta), byte(p.Col), byte(p.EndCol))
	default:
		e.Table = appendSigned(append(e.Table, head(formLong)), delta)
		for _, n := range [...]int32{p.EndLine - p.Line, p.Col + 1, p.EndCol + 1} {
			e.Table = appendUnsigned(e.Table, uint32(n))
		}
	}
}

func appendUnsigned(table []byte, n uint32) []byte {
	for ; n >= 64; n >>= 6 {
		table = append(table, moreBit|byte(n&63))
	}
	return append(table, byte(n))
}

func appendSigned(table []byte, n int32) []byte {
	if n < 0 {
		return appendUnsigned(table, uint32(-n)<<1|1)
	}
	return appendUnsigned(table, uint32(n)<<1)
}
