package binascii

// Whole groups of base 64, at twice the speed of package base64, which is left the ends and the faults.

import (
	"encoding/base64"
	"encoding/binary"
	"sync"

	"github.com/pitu/pitu/internal/wtf8"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// digitPairs holds the two digits for each twelve bits.
var digitPairs = sync.OnceValue(func() *[1 << 12]uint16 {
	var pairs [1 << 12]uint16
	for i := range pairs {
		pairs[i] = uint16(alphabet[i>>6]) | uint16(alphabet[i&63])<<8
	}
	return &pairs
})

// encodeBase64 writes data, padded, at the start of out.
func encodeBase64(out, data []byte) {
	if len(data) >= 64 {
		pairs := digitPairs()
		for ; len(data) >= 8 && len(out) >= 8; data, out = data[6:], out[8:] {
			w := binary.BigEndian.Uint64(data)
			binary.LittleEndian.PutUint64(out, uint64(pairs[w>>52])|uint64(pairs[w>>40&0xFFF])<<16|
				uint64(pairs[w>>28&0xFFF])<<32|uint64(pairs[w>>16&0xFFF])<<48)
		}
	}
	base64.StdEncoding.Encode(out, data)
}

// digitBits holds what a digit adds to a group at each of its four places. Anything else sets the lowest bit.
var digitBits = sync.OnceValue(func() *[4][256]uint32 {
	var table [4][256]uint32
	for place := range table {
		for c := range table[place] {
			table[place][c] = 1
		}
		for value, c := range []byte(alphabet) {
			table[place][c] = uint32(value) << (26 - 6*place)
		}
	}
	return &table
})

// decodeBase64 reads text that is well formed, apart from line breaks.
func decodeBase64(text []byte) (data []byte, ok bool) {
	data = wtf8.Room(len(text) / 4 * 3)
	out, table := data, digitBits()
	for ; len(text) >= 8 && len(out) >= 8; text, out = text[8:], out[6:] {
		a := table[0][text[0]] | table[1][text[1]] | table[2][text[2]] | table[3][text[3]]
		b := table[0][text[4]] | table[1][text[5]] | table[2][text[6]] | table[3][text[7]]
		if (a|b)&1 != 0 {
			break
		}
		binary.BigEndian.PutUint64(out, uint64(a)<<32|uint64(b)<<8)
	}
	n, err := base64.StdEncoding.Decode(out, text)
	return data[:len(data)-len(out)+n], err == nil
}
