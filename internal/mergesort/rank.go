package mergesort

import "math/bits"

// Entry stands for an item while it is sorted. It holds no pointer, so it moves
// without the collector's notice.
type Entry struct {
	Rank  uint64
	Index int
}

const (
	maxInsertion = 32 // the most entries that insertion sorts faster than buckets do
	maxDigitBits = 11 // more buckets than this would not stay in the cache
)

// ByRank orders entries by their Rank.
func ByRank(entries []Entry) {
	if len(entries) <= maxInsertion {
		insertionSort(entries)
		return
	}
	descents := 0
	for i := 1; i < len(entries); i++ {
		if entries[i].Rank < entries[i-1].Rank {
			descents++
		}
	}
	if descents <= 8 || descents == len(entries)-1 {
		Sort(entries, func(a, b Entry) bool { return a.Rank < b.Rank })
		return
	}
	distribute(entries, make([]Entry, len(entries)))
}

func insertionSort(entries []Entry) {
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0 && e.Rank < entries[at-1].Rank; at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
}

// distribute deals entries into buckets by the leading bits in which they differ,
// and then sorts each bucket. Every level uses up at least five bits.
func distribute(entries, spare []Entry) {
	low, high := entries[0].Rank, entries[0].Rank
	for _, e := range entries {
		low, high = min(low, e.Rank), max(high, e.Rank)
	}
	if low == high {
		return
	}
	shift := uint(max(bits.Len64(high-low)-min(bits.Len(uint(len(entries))), maxDigitBits), 0)) & 63
	var counts [1 << maxDigitBits]uint32
	ends := counts[:(high-low)>>shift+1]
	for _, e := range entries {
		ends[(e.Rank-low)>>shift]++
	}
	var total uint32
	for i, count := range ends {
		ends[i], total = total, total+count
	}
	for _, e := range entries {
		next := &ends[(e.Rank-low)>>shift]
		spare[*next] = e
		*next++
	}
	if copy(entries, spare); shift == 0 {
		return
	}
	var start uint32
	for _, end := range ends {
		if end-start > maxInsertion {
			distribute(entries[start:end], spare[start:end])
		} else {
			insertionSort(entries[start:end])
		}
		start = end
	}
}
