package codec

import (
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

func encodeUTF8(out []byte, s string) ([]byte, stop) {
	start := wtf8.IndexSurrogate(s)
	if start < 0 {
		return append(out, s...), stopAt(len(s))
	}
	end := start
	for end < len(s) && s[end] == 0xED && s[end+1] >= 0xA0 {
		end += 3
	}
	return append(out, s[:start]...), stop{start: start, end: end}
}

func decodeUTF8(data string, h Handler, final bool) (string, int, error) {
	if _, ok := wtf8.CountUTF8(data); ok {
		return data, len(data), nil
	}
	return decode("utf-8", data, 0, h, final, decodeUTF8Run)
}

func decodeUTF8Run(out []byte, data string, final bool) ([]byte, stop) {
	for i := 0; i < len(data); {
		if data[i] < utf8.RuneSelf {
			i += wtf8.ASCIIPrefix(data[i:])
			continue
		}
		_, size := utf8.DecodeRuneInString(data[i:])
		if size == 1 {
			return append(out, data[:i]...), diagnoseUTF8(data, i, final)
		}
		i += size
	}
	return append(out, data...), stopAt(len(data))
}

// diagnoseUTF8 describes the malformed sequence at data[start]: its longest part that could begin a good one.
func diagnoseUTF8(data string, start int, final bool) stop {
	rest := data[start:]
	if rest[0] < 0xC2 || rest[0] > 0xF4 {
		return stop{start: start, end: start + 1, reason: "invalid start byte"}
	}
	// Two thirds of a surrogate wait for the rest, since the handler may let it pass.
	if !utf8.FullRuneInString(rest) || !final && len(rest) == 2 && rest[0] == 0xED && rest[1]&0xE0 == 0xA0 {
		return incomplete(start, len(data), "unexpected end of data", final)
	}
	good := 1
	for !utf8.FullRuneInString(rest[:good+1]) {
		good++
	}
	return stop{start: start, end: start + good, reason: "invalid continuation byte"}
}
