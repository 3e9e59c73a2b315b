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
// as is that of most letters outside ASCII. It tests the first and the last byte at eight places at once.
func Index(s, sub string) int {
	n := len(sub) - 1
	switch {
	case n == 0:
		return strings.IndexByte(s, sub[0])
	case uint(n) >= 32: // with a longer one, false alarms could take quadratic time
		return strings.Index(s, sub)
	}
	first, last := uint64(sub[0])*ones, uint64(sub[n])*ones
	i, end := 0, len(s)-n
	for stretch, probe := 32, n; i+8 <= end; stretch, probe = 256, n-probe {
		for stop := min(i+stretch, end-7); i < stop; i += 8 {
			for hits := zeros((wtf8.Word(s[i:i+8]) ^ first) | (wtf8.Word(s[i+n:i+n+8]) ^ last)); hits != 0; hits &= hits - 1 {
				if at := i + bits.TrailingZeros64(hits)>>3; n == 1 || s[at+1:at+n] == sub[1:n] {
					return at
				}
			}
		}
		if end-i >= 32 {
			// Either byte may be rare, and then vector instructions go faster.
			gap := strings.IndexByte(s[i+probe:], sub[probe])
			if gap < 0 {
				return -1
			}
			i += gap
		}
	}
	for ; i < end; i++ {
		if s[i] == sub[0] && s[i+n] == sub[n] && (n == 1 || s[i+1:i+n] == sub[1:n]) {
			return i
		}
	}
	return -1
}

// LastIndex is [strings.LastIndex]. It rules out long stretches by searching them
// forward, which is several times as fast.
func LastIndex(s, sub string) int {
	const near, stretch = 128, 2048
	if n := len(sub); n > 0 && n <= 32 {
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
		if size == near || Index(s[start:], sub) >= 0 {
			if at := strings.LastIndex(s[start:], sub); at >= 0 {
				return start + at
			}
		}
		s = s[:start+len(sub)-1]
	}
	return strings.LastIndex(s, sub)
}
