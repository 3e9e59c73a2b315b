package object

// Range is an arithmetic sequence. The engine loops over one without an iterator.
//
//py:type RangeType range sequence
type Range struct {
	Header
	// Item i is Start + i*Step for i below Count. Where the numbers do not fit,
	// Large holds them instead.
	Start, Stop, Step, Count int64
	Large                    *largeRange
}

type largeRange struct{ start, stop, step, count Value }
