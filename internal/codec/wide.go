package codec

import (
	"encoding/binary"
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
			if out, i = encodeBasic(out, s, i); i == len(s) {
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

// widen appends whole words of ASCII in s, from i on, as little-endian UTF-16.
func widen(out []byte, s string, i int) ([]byte, int) {
	spread := func(w uint64) uint64 {
		w = (w | w<<16) & 0x0000FFFF0000FFFF
		return (w | w<<8) & 0x00FF00FF00FF00FF
	}
	for ; i+8 <= len(s) && wtf8.Word(s[i:])&0x8080808080808080 == 0; i += 8 {
		word := wtf8.Word(s[i:])
		out = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(out, spread(word&0xFFFFFFFF)), spread(word>>32))
	}
	return out, i
}

// encodeBasic appends s, from i on, as little-endian UTF-16. It stops at a code point from U+D000 on, or if out is full.
func encodeBasic(out []byte, s string, i int) ([]byte, int) {
	out, i = widen(out, s, i)
	room := out[len(out):cap(out)]
	for ; i < len(s) && len(room) >= 2; room = room[2:] {
		if c := s[i]; c < utf8.RuneSelf {
			room[0], room[1], i = c, 0, i+1
		} else if c < 0xE0 {
			room[0], room[1], i = c<<6|s[i+1]&0x3F, c>>2&7, i+2
		} else if c < 0xED {
			room[0], room[1], i = s[i+1]<<6|s[i+2]&0x3F, c<<4|s[i+1]>>2&15, i+3
		} else {
			break
		}
	}
	return out[:cap(out)-len(room)], i
}

// decodeBasic is the inverse of encodeBasic. It stops before the last unit, at one from U+D800 on, or if out is full.
func decodeBasic(out []byte, data string, i int) ([]byte, int) {
	for ; i+10 <= len(data) && wtf8.Word(data[i:])&0xFF80FF80FF80FF80 == 0; i += 8 {
		word := wtf8.Word(data[i:])
		word = (word | word>>8) & 0x0000FFFF0000FFFF
		out = binary.LittleEndian.AppendUint32(out, uint32(word|word>>16))
	}
	room, at := out[:cap(out)], len(out)
	for ; i+3 < len(data) && at+3 <= len(room); i += 2 {
		if unit := uint(data[i]) | uint(data[i+1])<<8; unit < utf8.RuneSelf {
			room[at], at = byte(unit), at+1
		} else if unit < 0x800 {
			room[at], room[at+1], at = 0xC0|byte(unit>>6), 0x80|byte(unit)&0x3F, at+2
		} else if unit < 0xD800 {
			room[at], room[at+1], room[at+2], at = 0xE0|byte(unit>>12), 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F, at+3
		} else {
			break
		}
	}
	return room[:at], i
}

func isHighSurrogate(r rune) bool { return r&^0x3FF == 0xD800 }
func isLowSurrogate(r rune) bool  { return r&^0x3FF == 0xDC00 }

func (w wide) decode(out []byte, data string, final bool) ([]byte, stop) {
	i := 0
	for ; len(data)-i >= w.size; i += w.size {
		if w == (wide{2, false}) {
			out, i = decodeBasic(out, data, i)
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
