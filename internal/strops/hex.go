package strops

import (
	"encoding/hex"

	"github.com/pitu/pitu/internal/wtf8"
)

// Hex spells data in hexadecimal, with sep between groups of so many bytes. They
// are counted from the end, or from the start if group is negative.
func Hex(data []byte, sep string, group int) string {
	if sep == "" || group == 0 {
		return wtf8.Seal(hex.AppendEncode(make([]byte, 0, 2*len(data)), data))
	}
	size := max(group, -group)
	next := size
	if group > 0 {
		next = (len(data)-1)%size + 1
	}
	var out []byte
	for ; len(data) > next; data, next = data[next:], size {
		out = append(hex.AppendEncode(out, data[:next]), sep...)
	}
	return wtf8.Seal(hex.AppendEncode(out, data))
}

// FromHex reads pairs of hexadecimal digits, with any white space between pairs.
// fault is the position of the first bad character, or -1.
func FromHex(s string) (data []byte, fault int) {
	if plain := wtf8.ASCIIPrefix(s); plain < len(s) {
		return nil, plain
	}
	data, err := hex.AppendDecode(make([]byte, 0, len(s)/2), []byte(s))
	if err == nil {
		return data, -1
	}
	data = data[:0]
	for i := 0; i < len(s); i++ {
		if Bytes.isSpace(rune(s[i])) {
			continue
		}
		high := hexDigit(s[i])
		if high < 0 {
			return nil, i
		}
		if i++; i == len(s) || hexDigit(s[i]) < 0 {
			return nil, i
		}
		data = append(data, byte(high<<4|hexDigit(s[i])))
	}
	return data, -1
}

func hexDigit(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case c|0x20-'a' < 6:
		return int(c|0x20-'a') + 10
	}
	return -1
}
