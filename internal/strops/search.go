package strops

import (
	"math/bits"
	"strings"

	"github.com/pitu/pitu/internal/wtf8"
)

// A one in each byte of a word, and the top bit of each.
const ones, tops = 0x0101010101010101, 0x8080808080808080

// zeros returns the top bit of each byte of a word that is zero.
func zeros(word uint64) uint64 { return ^((word&^tops + ^uint64(tops)) | word) & tops }

// Index is [strings.Index], made quick for a match that is near, and for a first byte that is common,
// as is that of most letters outside ASCII.
func Index(s, sub string) int {
	switch {
	case len(sub) == 1:
		return strings.IndexByte(s, sub[0])
	case sub == "":
		return 0
	}
	var at [1]int
	if find(at[:], s, sub) == 0 {
		return -1
	}
	return at[0]
}

// find fills found with the offsets of the first occurrences of sub that do not overlap, and returns
// how many there are. Neither found nor sub is empty. It tests the first and the last byte at eight places at once.
func find(found []int, s, sub string) (count int) {
	n := len(sub) - 1
	first, last := uint64(sub[0])*ones, uint64(sub[n])*ones
	i, end, free, alarms := 0, len(s)-n, 0, 0
	for stretch, probe := 32, n; i+8 <= end; stretch, probe = 256, n-probe {
		for stop := min(i+stretch, end-7); i < stop; i += 8 {
			for hits := zeros((wtf8.Word(s[i:i+8]) ^ first) | (wtf8.Word(s[i+n:i+n+8]) ^ last)); hits != 0; hits &= hits - 1 {
				if at := i + bits.TrailingZeros64(hits)>>3; at >= free && sameWithin(s[at:at+n+1], sub) {
					if found[count], count, free = at, count+1, at+n+1; count == len(found) {
						return count
					}
				} else if alarms++; n >= 32 && alarms > 16+i/n*4 { // with so long a one, they could take quadratic time
					return count + findSurely(found[count:], s, sub, max(i, free))
				}
			}
		}
		if end-i >= 32 {
			// Either byte may be rare, and then vector instructions go faster.
			gap := strings.IndexByte(s[i+probe:], sub[probe])
			if gap < 0 {
				return count
			}
			i += gap
		}
	}
	for i = max(i, free); i < end && count < len(found); i++ {
		if s[i] == sub[0] && s[i+n] == sub[n] && sameWithin(s[i:i+n+1], sub) {
			found[count], count, i = i, count+1, i+n
		}
	}
	return count
}

// findSurely is find in linear time, from an offset on.
func findSurely(found []int, s, sub string, from int) (count int) {
	for ; count < len(found); count++ {
		at := strings.Index(s[from:], sub)
		if at < 0 {
			break
		}
		found[count], from = from+at, from+at+len(sub)
	}
	return count
}

// sameWithin compares two strings of one length, apart from their ends. A call would take longer.
func sameWithin(a, b string) bool {
	for i := len(b) - 2; i > 0; i-- {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

// LastIndex is [strings.LastIndex]. It rules out long stretches by searching them
// forward, which is several times as fast.
func LastIndex(s, sub string) int {
	const near, stretch = 128, 2048
	if n := len(sub); n > 0 && n <= near/2 {
		// The last few places need no hash.
		for i, stop := len(s)-n, max(len(s)-n-32, 0); i >= stop; i-- {
			if s[i] == sub[0] && s[i+n-1] == sub[n-1] && (n <= 2 || s[i:i+n] == sub) {
				return i
			}
		}
		if len(s) <= n+32 {
			return -1
		}
	}
	for size := near; len(s) > size && len(sub) <= near/2; size = stretch {
		start := len(s) - size
		if Index(s[start:], sub) >= 0 {
			if at := strings.LastIndex(s[start:], sub); at >= 0 {
				return start + at
			}
		}
		s = s[:start+len(sub)-1]
	}
	return strings.LastIndex(s, sub)
}
