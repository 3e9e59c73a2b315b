package strops

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/pitu/pitu/internal/wtf8"
)

// Hex spells data in hexadecimal, with sep, which is one byte or none, between groups of so many bytes. They
// are counted from the end, or from the start if group is negative.
func Hex(data []byte, sep string, group int) string {
	if sep == "" || group == 0 {
		return wtf8.Seal(EncodeHex(wtf8.Room(2*len(data)), data))
	}
	size := max(group, -group)
	next := size
	if group > 0 {
		next = (len(data)-1)%size + 1
	}
	out := wtf8.Room(2*len(data) + len(data)/size*len(sep))[:0]
	for _, c := range data {
		if next--; next < 0 {
			out, next = append(out, sep[0]), size-1
		}
		out = append(out, "0123456789abcdef"[c>>4], "0123456789abcdef"[c&0xF])
	}
	return wtf8.Seal(out)
}

// EncodeHex fills out with two digits for each byte, four bytes at a time, and returns it.
func EncodeHex(out, data []byte) []byte {
	rest := out
	for ; len(data) >= 4 && len(rest) >= 8; data, rest = data[4:], rest[8:] {
		w := uint64(binary.LittleEndian.Uint32(data))
		w = (w | w<<16) & 0x0000FFFF0000FFFF
		w = (w | w<<8) & 0x00FF00FF00FF00FF
		w = (w>>4 | w<<8) & (0x0F * ones)
		binary.LittleEndian.PutUint64(rest, w+'0'*ones+(w+6*ones)>>4&ones*('a'-'0'-10))
	}
	hex.Encode(rest, data)
	return out
}

// DecodeHex returns the bytes that pairs of hexadecimal digits stand for, or false if s holds anything else.
func DecodeHex(s string) ([]byte, bool) {
	out := wtf8.Room(len(s) / 2)
	rest := out
	for ; len(s) >= 8 && len(rest) >= 4; s, rest = s[8:], rest[4:] {
		w := wtf8.Word(s)
		low := w | 0x20*ones
		digits := (w + (0x80-'0')*ones) &^ (w + (0x80-'9'-1)*ones)
		letters := (low + (0x80-'a')*ones) &^ (low + (0x80-'f'-1)*ones) & tops
		if (digits|letters)&^w&tops != tops {
			return nil, false
		}
		w = w&(0x0F*ones) + letters>>7*9
		w = (w<<4 | w>>8) & 0x00FF00FF00FF00FF
		w = (w | w>>8) & 0x0000FFFF0000FFFF
		binary.LittleEndian.PutUint32(rest, uint32(w|w>>16))
	}
	_, err := hex.Decode(rest, []byte(s))
	return out, err == nil
}

// FromHex reads pairs of hexadecimal digits, with any white space between pairs.
// fault is the position of the first bad character, or -1.
func FromHex(s string) (data []byte, fault int) {
	if data, ok := DecodeHex(s); ok {
		return data, -1
	}
	if plain := wtf8.ASCIIPrefix(s); plain < len(s) {
		return nil, plain
	}
	data = make([]byte, 0, len(s)/2)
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
