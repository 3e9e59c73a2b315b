package codec

import (
"encoding/binary"
"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

// wide is UTF-16 or UTF-32 in one byte order.
type wide struct {
	size      int
	bigEndian bool
}

func (c Codec) wide() wide {
	if c >= UTF32 {
		return wide{4, c == UTF32BE}
	}
	return wide{2, c == UTF16BE}
}

// InOrder returns the form of UTF16 or UTF32 that has the given byte order and no mark.
func (c Codec) InOrder(bigEndian bool) Codec {
	if bigEndian {
		return c + 2
	}
	return c + 1
}

// ByteOrder returns, for UTF16 or UTF32, the codec that the mark at the start of
// data selects, and the size of the mark. Without one the order is little-endian.
func (c Codec) ByteOrder(data string) (ordered Codec, markSize int) {
	little, big := c.InOrder(false), c.InOrder(true)
	if size := c.wide().size; len(data) >= size {
		for _, ordered := range [...]Codec{little, big} {
			if ordered.wide().unit(data) == 0xFEFF {
				return ordered, size
			}
		}
	}
	return little, 0
}

// shift returns the place in a code unit of its byte number i.
func (w wide) shift(i int) int {
	if w.bigEndian {
		return 8 * (w.size - 1 - i)
	}
	return 8 * i
}

func (w wide) unit(data string) (u rune) {
	for i := range w.size {
		u |= rune(data[i]) << w.shift(i)
	}
	return u
}

func (w wide) appendUnit(out []byte, u rune) []byte {
	if w == (wide{2, false}) {
		return append(out, byte(u), byte(u>>8))
	}
	for i := range w.size {
		out = append(out, byte(u>>w.shift(i)))
	}
	return out
}

func (w wide) encode(out []byte, s string) ([]byte, stop) {
	for i := 0; i < len(s); {
		if w == (wide{2, false}) {
			for out, i = widen(out, s, i); i < len(s) && s[i] < utf8.RuneSelf; i++ {
				out = append(out, s[i], 0)
			}
			if i == len(s) {
				break
			}
		}
		r, size := wtf8.DecodeRune(s[i:])
		if wtf8.IsSurrogate(r) {
			return out, stop{start: i, end: i + size}
		}
		if r > 0xFFFF && w.size == 2 {
			high, low := utf16.EncodeRune(r)
			out, r = w.appendUnit(out, high), low
		}
		out = w.appendUnit(out, r)
		i += size
	}
	return out, stopAt(len(s))
}

// widen appends s, from i on, as little-endian UTF-16. It stops near the end, or at a code point from U+D000 on.
func widen(out []byte, s string, i int) ([]byte, int) {
	spread := func(w uint64) uint64 {
		w = (w | w<<16) & 0x0000FFFF0000FFFF
		return (w | w<<8) & 0x00FF00FF00FF00FF
	}
	room, at := out[:cap(out)], len(out)
	for i+12 <= len(s) && at+20 <= len(room) {
		// Eight bytes are taken for ASCII, and the rest written over from the first that is not.
		word := wtf8.Word(s[i:])
		binary.LittleEndian.PutUint64(room[at:], spread(word&0xFFFFFFFF))
		binary.LittleEndian.PutUint64(room[at+8:], spread(word>>32))
		plain := bits.TrailingZeros64(word&0x8080808080808080) >> 3
		for i, at = i+plain, at+2*plain; i+3 <= len(s) && at+2 <= len(room) && s[i] >= utf8.RuneSelf; at += 2 {
			unit := uint16(s[i]&0x1F)<<6 | uint16(s[i+1]&0x3F)
			if s[i] >= 0xED {
				return room[:at], i
			} else if s[i] >= 0xE0 {
				unit, i = unit<<6|uint16(s[i+2]&0x3F), i+1
			}
			binary.LittleEndian.PutUint16(room[at:], unit)
			i += 2
		}
	}
	return room[:at], i
}

// narrow is the inverse of widen. It stops near the end, or at a unit from U+D800 on.
func narrow(out []byte, data string, i int) ([]byte, int) {
	room, at := out[:cap(out)], len(out)
	for i+12 <= len(data) && at+8 <= len(room) {
		word := wtf8.Word(data[i:])
		low := word & 0x00FF00FF00FF00FF
		low = (low | low>>8) & 0x0000FFFF0000FFFF
		binary.LittleEndian.PutUint32(room[at:], uint32(low|low>>16))
		beyond := word & 0xFF80FF80FF80FF80
		if beyond == 0 {
			i, at = i+8, at+4
			continue
		}
		plain := bits.TrailingZeros64(beyond) >> 4
		i, at = i+2*plain, at+plain
		unit := uint16(word >> (16 * plain & 63))
		if unit >= 0xD800 {
			break
		}
		i, at = i+2, len(appendBeyondASCII(room[:at], rune(unit)))
	}
	return room[:at], i
}

func isHighSurrogate(r rune) bool { return r&^0x3FF == 0xD800 }
func isLowSurrogate(r rune) bool  { return r&^0x3FF == 0xDC00 }

func (w wide) decode(out []byte, data string, final bool) ([]byte, stop) {
	i := 0
	for ; len(data)-i >= w.size; i += w.size {
		if w == (wide{2, false}) {
			for out, i = narrow(out, data, i); i+3 < len(data) && data[i+1] < 0xD8; i += 2 {
				if r := rune(data[i]) | rune(data[i+1])<<8; r < utf8.RuneSelf {
					out = append(out, byte(r))
				} else {
					out = appendBeyondASCII(out, r)
				}
			}
		}
		r, reason := w.unit(data[i:]), ""
		switch {
		case uint32(r) > utf8.MaxRune:
			reason = "code point not in range(0x110000)"
		case !wtf8.IsSurrogate(r):
		case w.size == 4:
			reason = "code point in surrogate code point range(0xd800, 0xe000)"
		case isLowSurrogate(r):
			reason = "illegal encoding"
		case len(data)-i < 4:
			return out, incomplete(i, len(data), "unexpected end of data", final)
		case !isLowSurrogate(w.unit(data[i+2:])):
			reason = "illegal UTF-16 surrogate"
		default:
			i += 2
			r = utf16.DecodeRune(r, w.unit(data[i:]))
		}
		if reason != "" {
			return out, stop{start: i, end: i + w.size, reason: reason}
		}
		out = wtf8.AppendRune(out, r)
	}
	return out, incomplete(i, len(data), "truncated data", final)
}
