package codec

import (
	"encoding/binary"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

// encodeBelow returns the run of the codec that maps the code points below limit to themselves.
func encodeBelow(limit rune) func([]byte, string) ([]byte, stop) {
	return func(out []byte, s string) ([]byte, stop) {
		var at stop
		for at.end < len(s) {
			r, size := wtf8.DecodeRune(s[at.end:])
			if r < limit {
				if at.start != at.end {
					break
				}
				out, at.start = append(out, byte(r)), at.start+size
			}
			at.end += size
		}
		return out, at
	}
}

func decodeASCII(out []byte, data string, _ bool) ([]byte, stop) {
	good := wtf8.ASCIIPrefix(data)
	return append(out, data[:good]...), stop{start: good, end: min(good+1, len(data)), reason: "ordinal not in range(128)"}
}

func decodeLatin1(data string) string {
	out, i := wtf8.Room(len(data) + len(data)/4)[:0], 0
	if len(data) >= 1024 {
		out, i = decodeLong(out, data, func(c int) rune { return rune(c) })
	}
	for ; i < len(data); i++ {
		out = wtf8.AppendRune(out, rune(data[i]))
	}
	return wtf8.Seal(out)
}

const unmapped = "character maps to <undefined>"

// An EncodeMap appends the bytes of r, or reports that it has none.
type EncodeMap func(out []byte, r rune) (extended []byte, ok bool, err error)

// run stops at the first stretch of code points that have no bytes.
func (m EncodeMap) run(out []byte, s string) ([]byte, stop) {
	var at stop
	for at.end < len(s) {
		r, size := wtf8.DecodeRune(s[at.end:])
		extended, ok, err := m(out, r)
		if err != nil {
			return out, stop{err: err}
		}
		if ok {
			if at.start != at.end {
				break
			}
			out = extended
			at.start += size
		}
		at.end += size
	}
	return out, at
}

// EncodeMapped is the encoder of the charmap codec.
func EncodeMapped(s string, h Handler, m EncodeMap) (string, error) {
	return encoder{name: "charmap", reason: unmapped, run: m.run}.encode(s, h)
}

// A DecodeMap appends the text of c, or reports that it has none.
type DecodeMap func(out []byte, c byte) (extended []byte, ok bool, err error)

// DecodeMapped is the decoder of the charmap codec.
func DecodeMapped(data string, h Handler, m DecodeMap) (text string, used int, err error) {
	return decode("charmap", data, 0, h, true, func(out []byte, data string, _ bool) ([]byte, stop) {
		for i := range len(data) {
			extended, ok, err := m(out, data[i])
			if !ok || err != nil {
				return out, stop{start: i, end: i + 1, reason: unmapped, err: err}
			}
			out = extended
		}
		return out, stopAt(len(data))
	})
}

// Undefined stands in a decoding table for a byte that has no code point.
const Undefined = 0xFFFE

// A codePage has one byte for each of its characters. Code points take two bytes, high first.
type codePage struct {
	name    string
	forward string // the code point of each byte
	reverse string // sorted pairs of a code point and its byte, where the two differ
}

func codePoint(table string, offset int) rune { return rune(table[offset])<<8 | rune(table[offset+1]) }

func (p *codePage) decodeRun(out []byte, data string, _ bool) ([]byte, stop) {
	forward, i := p.forward[:2*256], 0
	if len(data) >= 1024 {
		out, i = decodeLong(out, data, func(c int) rune { return codePoint(forward, 2*c) })
	}
	for ; i < len(data); i++ {
		if r := codePoint(forward, 2*int(data[i])); r < utf8.RuneSelf {
			out = append(out, byte(r))
		} else if r == Undefined {
			return out, stop{start: i, end: i + 1, reason: unmapped}
		} else {
			out = appendBeyondASCII(out, r)
		}
	}
	return out, stopAt(len(data))
}

// decodeLong appends the text of data up to a byte that has none, and says how far it got.
// It first spells every byte, so that it needs no branch for each.
func decodeLong(out []byte, data string, meaning func(c int) rune) ([]byte, int) {
	var spellings [256]uint32 // three bytes of text, and then their number
	for c := range spellings {
		var text [4]byte
		if r := meaning(c); r != Undefined {
			text[3] = byte(len(wtf8.AppendRune(text[:0], r)))
			spellings[c] = binary.LittleEndian.Uint32(text[:])
		}
	}
	for i := 0; ; {
		room, at := out[:cap(out)], len(out)
		for ; i+4 <= len(data) && at+16 <= len(room); i += 4 {
			// All four are read first, since a read may have to wait for the place of an earlier write.
			a, b, c, d := spellings[data[i]], spellings[data[i+1]], spellings[data[i+2]], spellings[data[i+3]]
			if min(a, b, c, d) == 0 {
				break
			}
			to := (*[16]byte)(room[at:])
			binary.LittleEndian.PutUint32(to[:], a)
			binary.LittleEndian.PutUint32(to[a>>24&3:], b)
			binary.LittleEndian.PutUint32(to[a>>24&3+b>>24&3:], c)
			binary.LittleEndian.PutUint32(to[a>>24&3+b>>24&3+c>>24&3:], d)
			at += int(a>>24 + b>>24 + c>>24 + d>>24)
		}
		for ; i < len(data) && at+4 <= len(room); i++ {
			spelling := spellings[data[i]]
			if spelling == 0 {
				return room[:at], i
			}
			binary.LittleEndian.PutUint32(room[at:], spelling)
			at += int(spelling >> 24)
		}
		if out = room[:at]; i == len(data) {
			return out, i
		}
		out = slices.Grow(out, 2*(len(data)-i)+4)
	}
}

// appendBeyondASCII is wtf8.AppendRune, with the commonest case in line.
func appendBeyondASCII(out []byte, r rune) []byte {
	if r < 0x800 {
		return append(out, 0xC0|byte(r>>6), 0x80|byte(r)&0x3F)
	}
	return wtf8.AppendRune(out, r)
}

func (p *codePage) encodeRun(out []byte, s string) ([]byte, stop) {
	forward, keepsOwn := p.forward[:2*256], p.keepsOwnBytes()
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if r&0xE0 == 0xC0 {
			r, size = r&0x1F<<6|rune(s[i+1]&0x3F), 2
		} else if r >= utf8.RuneSelf {
			r, size = wtf8.DecodeRune(s[i:])
		}
		if r <= 0xFF && codePoint(forward, 2*int(r)) == r && keepsOwn {
			out = append(out, byte(r))
		} else if longer, ok, _ := p.encode(out, r); ok {
			out = longer
		} else {
			_, at := EncodeMap(p.encode).run(nil, s[i:])
			return out, stop{start: i, end: i + at.end}
		}
		i += size
	}
	return out, stopAt(len(s))
}

// keepsOwnBytes reports whether a code point that is the same as its byte is always written so.
func (p *codePage) keepsOwnBytes() bool {
	for i := 0; i < len(p.reverse) && p.reverse[i] == 0; i += 3 {
		if r := codePoint(p.reverse, i); codePoint(p.forward, 2*int(r)) == r {
			return false
		}
	}
	return true
}

func (p *codePage) encode(out []byte, r rune) ([]byte, bool, error) {
	if i, ok := sort.Find(len(p.reverse)/3, func(i int) int { return int(r - codePoint(p.reverse, 3*i)) }); ok {
		return append(out, p.reverse[3*i+2]), true, nil
	}
	return append(out, byte(r)), r <= 0xFF && codePoint(p.forward, 2*int(r)) == r, nil
}
