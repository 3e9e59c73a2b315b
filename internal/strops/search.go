package strops

import "strings"

// Index is [strings.Index], made quick for letters outside ASCII. That function
// looks for the first byte, which most letters of an alphabet share.
func Index(s, sub string) int {
	if len(s) < 64 || len(sub) < 2 || len(sub) > 32 || sub[0] < 0xC0 {
		return strings.Index(s, sub)
	}
	for at := 0; at < len(s); at++ {
		skipped := strings.Index(s[at+1:], sub[1:])
		if skipped < 0 {
			break
		}
		if at += skipped; s[at] == sub[0] {
			return at
		}
	}
	return -1
}

// LastIndex is [strings.LastIndex]. It rules out long stretches by searching them
// forward, which is several times as fast.
func LastIndex(s, sub string) int {
	const near, stretch = 128, 2048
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
