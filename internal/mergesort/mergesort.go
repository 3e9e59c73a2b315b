// Package mergesort sorts stably: by a comparison, or by numbers worked out beforehand.
//
// [Sort] finds the runs that are already in order and merges them in the order that
// Munro and Wild's powersort gives. It asks the questions that CPython's list.sort
// asks, so that the two also agree where the order is not total, as with NaNs.
package mergesort

import (
	"math/bits"
	"slices"
)

// gallopAfter is how many wins in a row make a merge search ahead for the next loss.
const gallopAfter = 7

type merger[E any] struct {
	less      func(a, b E) bool
	spare     []E
	threshold int // gallopAfter, as adjusted by how well galloping has paid
}

// run is a sorted stretch that waits to be merged with what follows it.
type run struct{ start, power int }

// Sort orders items by less. Whatever less answers, it ends with the same items.
func Sort[E any](items []E, less func(a, b E) bool) {
	m := merger[E]{less: less, threshold: gallopAfter}
	shortest := shortestRun(len(items))
	pending := make([]run, 0, 8)
	start, end := 0, m.nextRun(items, shortest)
	for end < len(items) {
		next := end + m.nextRun(items[end:], shortest)
		power := boundaryPower(start, end, next, len(items))
		for len(pending) > 0 && pending[len(pending)-1].power > power {
			before := pending[len(pending)-1].start
			m.merge(items[before:end], start-before)
			start, pending = before, pending[:len(pending)-1]
		}
		pending = append(pending, run{start, power})
		start, end = end, next
	}
	for n := len(pending); n > 0; n-- {
		before := pending[n-1].start
		if n > 1 && before-pending[n-2].start < end-start {
			m.merge(items[pending[n-2].start:start], before-pending[n-2].start)
		} else {
			m.merge(items[before:], start-before)
			start = before
		}
	}
}

// shortestRun returns a length up to 64 that cuts n into a power of two of runs, or just under.
func shortestRun(n int) int {
	shift := max(bits.Len(uint(n))-6, 0)
	return (n + 1<<shift - 1) >> shift
}

// boundaryPower returns the first binary digit in which the midpoints of two
// neighbouring runs differ, as fractions of n.
func boundaryPower(start, middle, end, n int) int {
	a, _ := bits.Div64(uint64(start+middle), 0, 2*uint64(n))
	b, _ := bits.Div64(uint64(middle+end), 0, 2*uint64(n))
	return bits.LeadingZeros64(a ^ b)
}

// nextRun sorts a prefix of items, of at least that length if there are so many, and returns its length.
func (m *merger[E]) nextRun(items []E, shortest int) int {
	n := m.naturalRun(items)
	for ; n < min(shortest, len(items)); n++ {
		item, low := items[n], 0
		for high := n; low < high; {
			if middle := (low + high) / 2; m.less(item, items[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(items[low+1:n+1], items[low:n])
		items[low] = item
	}
	return n
}

// ascend returns where the ascent that has reached n ends.
func (m *merger[E]) ascend(items []E, n int) int {
	for n < len(items) && !m.less(items[n], items[n-1]) {
		n++
	}
	return min(n, len(items))
}

// naturalRun returns the length of the prefix that ascends, once it has turned round one that descends.
func (m *merger[E]) naturalRun(items []E) int {
	n := m.ascend(items, 1)
	if n == len(items) || n > 1 && m.less(items[0], items[n-1]) {
		return n
	}
	// Each stretch of equal items is reversed twice, which keeps its order.
	slices.Reverse(items[:n])
	equalFrom := n
	for n++; n < len(items); n++ {
		if m.less(items[n], items[n-1]) {
			slices.Reverse(items[equalFrom:n])
			equalFrom = n
		} else if m.less(items[n-1], items[n]) {
			break
		}
	}
	slices.Reverse(items[equalFrom:n])
	slices.Reverse(items[:n])
	return m.ascend(items, n)
}

// gallop returns where key goes in sorted items, after those that equal it or before
// them. It looks outward from the first item or the last, in growing strides.
func (m *merger[E]) gallop(key E, items []E, afterEquals, fromEnd bool) int {
	precedes := func(i int) bool {
		if afterEquals {
			return !m.less(key, items[i])
		}
		return m.less(items[i], key)
	}
	low, high := 0, len(items)
	for reach := 1; reach <= len(items); reach *= 2 {
		i := reach - 1
		if fromEnd {
			i = len(items) - reach
		}
		before := precedes(i)
		if before {
			low = i + 1
		} else {
			high = i
		}
		if before == fromEnd {
			break
		}
	}
	for low < high {
		if middle := (low + high) / 2; precedes(middle) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// merge joins the sorted items[:middle] and items[middle:].
func (m *merger[E]) merge(items []E, middle int) {
	placed := m.gallop(items[middle], items[:middle], true, false)
	if items, middle = items[placed:], middle-placed; middle == 0 {
		return
	}
	switch right := m.gallop(items[middle-1], items[middle:], false, true); {
	case right == 0:
	case middle <= right:
		m.mergeUp(items[:middle+right], middle)
	default:
		m.mergeDown(items[:middle+right], middle)
	}
}

// mergeUp merges from the front, with the left run set aside. The right run's
// first item is known to be the least, and the left run's last the greatest.
func (m *merger[E]) mergeUp(items []E, middle int) {
	m.spare = append(m.spare[:0], items[:middle]...)
	left, right, out := m.spare, items[middle:], items
	take := func(from *[]E, n int) {
		if n == 1 {
			out[0] = (*from)[0]
		} else {
			copy(out, (*from)[:n])
		}
		out, *from = out[n:], (*from)[n:]
	}
	busy := func() bool { return len(left) > 1 && len(right) > 0 }
	take(&right, 1)
	for streak := 0; busy(); {
		if m.less(right[0], left[0]) {
			take(&right, 1)
			streak = max(streak, 0) + 1
		} else {
			take(&left, 1)
			streak = min(streak, 0) - 1
		}
		if max(streak, -streak) < m.threshold || !busy() {
			continue
		}
		streak = 0
		m.whileGallopingPays(func() (int, bool) {
			fromLeft := m.gallop(right[0], left, true, false)
			if take(&left, fromLeft); !busy() {
				return 0, false
			}
			if take(&right, 1); !busy() {
				return 0, false
			}
			fromRight := m.gallop(left[0], right, false, false)
			if take(&right, fromRight); busy() {
				take(&left, 1)
			}
			return max(fromLeft, fromRight), busy()
		})
	}
	take(&right, len(right))
	take(&left, len(left))
}

// mergeDown is mergeUp from the back, with the right run set aside.
func (m *merger[E]) mergeDown(items []E, middle int) {
	m.spare = append(m.spare[:0], items[middle:]...)
	left, right, end := items[:middle], m.spare, len(items)
	take := func(from *[]E, n int) {
		rest := len(*from) - n
		if end -= n; n == 1 {
			items[end] = (*from)[rest]
		} else {
			copy(items[end:], (*from)[rest:])
		}
		*from = (*from)[:rest]
	}
	busy := func() bool { return len(left) > 0 && len(right) > 1 }
	take(&left, 1)
	for streak := 0; busy(); {
		if m.less(right[len(right)-1], left[len(left)-1]) {
			take(&left, 1)
			streak = max(streak, 0) + 1
		} else {
			take(&right, 1)
			streak = min(streak, 0) - 1
		}
		if max(streak, -streak) < m.threshold || !busy() {
			continue
		}
		streak = 0
		m.whileGallopingPays(func() (int, bool) {
			fromLeft := len(left) - m.gallop(right[len(right)-1], left, true, true)
			if take(&left, fromLeft); !busy() {
				return 0, false
			}
			if take(&right, 1); !busy() {
				return 0, false
			}
			fromRight := len(right) - m.gallop(left[len(left)-1], right, false, true)
			if take(&right, fromRight); busy() {
				take(&left, 1)
			}
			return max(fromLeft, fromRight), busy()
		})
	}
	take(&left, len(left))
	take(&right, len(right))
}

// whileGallopingPays repeats round, which returns its longest leap and whether the
// merge goes on. Each round makes the next gallop start sooner; giving up, later.
func (m *merger[E]) whileGallopingPays(round func() (leap int, more bool)) {
	for m.threshold++; ; {
		m.threshold = max(m.threshold-1, 1)
		leap, more := round()
		if !more {
			return
		}
		if leap < gallopAfter {
			m.threshold++
			return
		}
	}
}
