package codec

import (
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
			for ; i < len(s) && s[i] < utf8.RuneSelf; i++ {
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

func isHighSurrogate(r rune) bool { return r&^0x3FF == 0xD800 }
func isLowSurrogate(r rune) bool  { return r&^0x3FF == 0xDC00 }

func (w wide) decode(out []byte, data string, final bool) ([]byte, stop) {
	i := 0
	for ; len(data)-i >= w.size; i += w.size {
		if w == (wide{2, false}) {
			for ; i+3 < len(data) && data[i+1] < 0xD8; i += 2 {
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
