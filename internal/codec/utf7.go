package codec

import (
	"strings"
	"unicode/utf16"

	"github.com/pitu/pitu/internal/wtf8"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// isDirect reports whether UTF-7 writes r as itself.
func isDirect(r rune) bool {
	return ' ' <= r && r <= '}' && r != '+' && r != '\\' || r == '\t' || r == '\n' || r == '\r'
}

func encodeUTF7(s string) string {
	out := make([]byte, 0, len(s))
	for s != "" {
		switch {
		case isDirect(rune(s[0])):
			out, s = append(out, s[0]), s[1:]
		case s[0] == '+':
			out, s = append(out, "+-"...), s[1:]
		default:
			out, s = appendShifted(out, s)
		}
	}
	return wtf8.Seal(out)
}

// appendShifted writes the start of s as one base-64 section, and returns the rest.
func appendShifted(out []byte, s string) ([]byte, string) {
	out = append(out, '+')
	var bits uint64
	count := 0
	for s != "" && !isDirect(rune(s[0])) {
		r, size := wtf8.DecodeRune(s)
		if s = s[size:]; r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			bits, count, r = bits<<16|uint64(high), count+16, low
		}
		for bits, count = bits<<16|uint64(r), count+16; count >= 6; count -= 6 {
			out = append(out, base64Digits[bits>>(count-6)&63])
		}
	}
	if count > 0 {
		out = append(out, base64Digits[bits<<(6-count)&63])
	}
	if s == "" || strings.IndexByte(base64Digits+"-", s[0]) >= 0 {
		out = append(out, '-')
	}
	return out, s
}

func decodeUTF7(out []byte, data string, final bool) ([]byte, stop) {
	for i := 0; i < len(data); {
		switch c := data[i]; {
		case c >= 0x80:
			return out, stop{start: i, end: i + 1, reason: "unexpected special character"}
		case c != '+':
			out = append(out, c)
			i++
		case strings.HasPrefix(data[i:], "+-"):
			out = append(out, '+')
			i += 2
		default:
			longer, size, reason, open := decodeShifted(out, data[i:])
			if open && !final {
				return out, stopAt(i)
			}
			if out = longer; reason != "" {
				return out, stop{start: i, end: i + size, reason: reason}
			}
			i += size
		}
	}
	return out, stopAt(len(data))
}

// decodeShifted reads the base-64 section that starts data. It is open if data ends inside it.
func decodeShifted(out []byte, data string) (longer []byte, size int, reason string, open bool) {
	var bits, high rune
	count := 0
	for size = 1; size < len(data); size++ {
		digit := strings.IndexByte(base64Digits, data[size])
		if digit < 0 {
			break
		}
		if bits, count = bits<<6|rune(digit), count+6; count < 16 {
			continue
		}
		count -= 16
		r := bits >> count
		bits &= 1<<count - 1
		if high != 0 && isLowSurrogate(r) {
			r = utf16.DecodeRune(high, r)
		} else if high != 0 {
			out = wtf8.AppendRune(out, high)
		}
		if high = 0; isHighSurrogate(r) {
			high = r
		} else {
			out = wtf8.AppendRune(out, r)
		}
	}
	switch {
	case size == len(data):
		if high != 0 || count >= 6 || bits != 0 {
			reason = "unterminated shift sequence"
		}
		return out, size, reason, true
	case size == 1:
		return out, 2, "ill-formed sequence", false
	case count >= 6:
		return out, size + 1, "partial character in shift sequence", false
	case bits != 0:
		return out, size + 1, "non-zero padding bits in shift sequence", false
	}
	if high != 0 && data[size] < 0x80 {
		out = wtf8.AppendRune(out, high)
	}
	if data[size] == '-' {
		size++
	}
	return out, size, "", false
}
