package bytecode

// Handler is an entry of the exception table. Offsets count bytes.
type Handler struct {
	Start, End int  // the instructions that it covers; End is not one of them
	Target     int  // where the handler begins
	Depth      int  // the stack depth to unwind to
	Lasti      bool // whether the raising instruction's index is pushed under the exception
}

// The exception table's numbers are big-endian, six bits to a byte.
const (
	moreBit  = 0x40
	entryBit = 0x80
)

// Handlers decodes the exception table. If that is cut short or holds an absurd
// number, ok is false and the entries before the damage are returned.
func (c *Code) Handlers() (handlers []Handler, ok bool) {
	table := c.ExceptionTable
	if len(table) > 0 {
		handlers = make([]Handler, 0, len(table)/4)
	}
	for len(table) > 0 {
		var fields [4]int
		for i := range fields {
			for more := true; more; table = table[1:] {
				if len(table) == 0 || fields[i] > maxArg>>7 {
					return handlers, false
				}
				fields[i] = fields[i]<<6 | int(table[0]&63)
				more = table[0]&moreBit != 0
			}
		}
		handlers = append(handlers, Handler{
			Start: 2 * fields[0], End: 2 * (fields[0] + fields[1]), Target: 2 * fields[2],
			Depth: fields[3] >> 1, Lasti: fields[3]&1 != 0,
		})
	}
	return handlers, true
}

// AppendHandler appends h to an encoded exception table.
func AppendHandler(table []byte, h Handler) []byte {
	depth := h.Depth << 1
	if h.Lasti {
		depth |= 1
	}
	first := len(table)
	for _, n := range [...]int{h.Start / 2, (h.End - h.Start) / 2, h.Target / 2, depth} {
		for shift := 24; shift > 0; shift -= 6 {
			if n>>shift != 0 {
				table = append(table, byte(n>>shift&63)|moreBit)
			}
		}
		table = append(table, byte(n&63))
	}
	table[first] |= entryBit
	return table
}
