package codec

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// EncodeUnicodeEscape is the encoder of the unicode_escape codec.
func EncodeUnicodeEscape(s string) string {
	// The backslash as the quotation mark leaves both real marks alone.
	return quote.EscapeNonASCII(wtf8.Seal(quote.AppendBody(nil, s, '\\', true)))
}

func encodeRawEscape(s string) string {
	out := make([]byte, 0, len(s))
	for s != "" {
		r, size := wtf8.DecodeRune(s)
		if s = s[size:]; r > 0xFF {
			out = quote.AppendEscape(out, r)
		} else {
			out = append(out, byte(r))
		}
	}
	return wtf8.Seal(out)
}

// An escape is what one backslash sequence stands for.
type escape struct {
	r      rune // -1 for nothing
	size   int
	reason string // set if it is malformed
	cut    bool   // the input ended inside it
}

// hexEscape reads \xhh, \uhhhh or \Uhhhhhhhh.
func hexEscape(s string, tooLarge string) escape {
	digits := 2 << strings.IndexByte("xuU", s[1])
	var code uint32
	for i := 2; i < 2+digits; i++ {
		value := -1
		if i < len(s) {
			value = strings.IndexByte("0123456789abcdefABCDEF", s[i])
		}
		if value < 0 {
			return escape{size: i, reason: "truncated " + s[:2] + strings.Repeat("X", digits) + " escape", cut: i == len(s)}
		}
		if value > 15 {
			value -= 6
		}
		code = code<<4 | uint32(value)
	}
	if code > utf8.MaxRune {
		return escape{size: 2 + digits, reason: tooLarge}
	}
	return escape{r: rune(code), size: 2 + digits}
}

// nameEscape reads \N{name}.
func nameEscape(s string) escape {
	const malformed = `malformed \N character escape`
	end := strings.IndexByte(s, '}')
	switch {
	case len(s) > 2 && s[2] != '{':
		return escape{size: 2, reason: malformed}
	case end < 0:
		return escape{size: len(s), reason: malformed, cut: true}
	case end == 3:
		return escape{size: end, reason: malformed}
	}
	if r, ok := ucd.Lookup(s[3:end]); ok {
		return escape{r: r, size: end + 1}
	}
	return escape{size: end + 1, reason: "unknown Unicode character name"}
}

// commonEscape reads the sequences that str and bytes literals share, apart from \x.
// It keeps in warning the complaint about the first one that Python deprecates.
func commonEscape(s string, warning *string) escape {
	if s[1] == '\n' {
		return escape{r: -1, size: 2}
	}
	if i := strings.IndexByte(`\'"abfnrtv`, s[1]); i >= 0 {
		return escape{r: rune("\\'\"\a\b\f\n\r\t\v"[i]), size: 2}
	}
	e := escape{size: 1}
	for ; e.size < min(len(s), 4) && '0' <= s[e.size] && s[e.size] <= '7'; e.size++ {
		e.r = e.r<<3 | rune(s[e.size]-'0')
	}
	if e.size == 1 {
		e.r = '\\'
	}
	switch {
	case *warning != "":
	case e.size == 1:
		*warning = fmt.Sprintf(`invalid escape sequence '\%c'`, s[1])
	case e.r > 0xFF:
		*warning = fmt.Sprintf(`invalid octal escape sequence '%s'`, s[:4])
	}
	return e
}

// decodeEscapes is a run over Latin-1 in which read interprets each backslash.
func decodeEscapes(out []byte, data string, final bool, read func(string) escape) ([]byte, stop) {
	for i := 0; i < len(data); {
		e := escape{r: rune(data[i]), size: 1}
		if e.r == '\\' {
			e = read(data[i:])
		}
		switch {
		case e.cut && !final:
			return out, stopAt(i)
		case e.reason != "":
			return out, stop{start: i, end: i + e.size, reason: e.reason}
		case e.r >= 0:
			out = wtf8.AppendRune(out, e.r)
		}
		i += e.size
	}
	return out, stopAt(len(data))
}

func decodeRawEscape(out []byte, data string, final bool) ([]byte, stop) {
	escaped := false // the backslash at hand is the second of a pair
	return decodeEscapes(out, data, final, func(s string) escape {
		switch {
		case escaped:
			escaped = false
		case len(s) == 1:
			return escape{r: '\\', size: 1, cut: true}
		case s[1] == 'u' || s[1] == 'U':
			return hexEscape(s, `\Uxxxxxxxx out of range`)
		default:
			escaped = s[1] == '\\'
		}
		return escape{r: '\\', size: 1}
	})
}

// DecodeUnicodeEscape is the decoder of the unicode_escape codec. warning is the
// text of the DeprecationWarning that is due, if any.
func DecodeUnicodeEscape(data string, h Handler, final bool) (text string, used int, warning string, err error) {
	read := func(s string) escape {
		switch {
		case len(s) == 1:
			return escape{size: 1, reason: `\ at end of string`, cut: true}
		case s[1] == 'x' || s[1] == 'u' || s[1] == 'U':
			return hexEscape(s, "illegal Unicode character")
		case s[1] == 'N':
			return nameEscape(s)
		}
		return commonEscape(s, &warning)
	}
	text, used, err = decode("unicodeescape", data, 0, h, final, func(out []byte, data string, final bool) ([]byte, stop) {
		return decodeEscapes(out, data, final, read)
	})
	return text, used, warning, err
}

// DecodeBytesEscape interprets the escapes of a bytes literal, under the error policy
// "strict", "replace" or "ignore". problem, if set, is the text of a ValueError.
func DecodeBytesEscape(data, policy string) (decoded, warning, problem string) {
	var out []byte
	for i := 0; i < len(data); {
		e := escape{r: rune(data[i]), size: 1}
		switch {
		case e.r != '\\':
		case i+1 == len(data):
			return "", "", `Trailing \ in string`
		case data[i+1] == 'x':
			e = hexEscape(data[i:], "")
		default:
			e = commonEscape(data[i:], &warning)
		}
		switch {
		case e.reason == "":
			if e.r >= 0 {
				out = append(out, byte(e.r))
			}
		case policy == "strict":
			return "", "", fmt.Sprintf(`invalid \x escape at position %d`, i)
		case policy == "replace":
			out = append(out, '?')
		case policy != "ignore":
			return "", "", "decoding error; unknown error handling code: " + policy
		}
		i += e.size
	}
	return wtf8.Seal(out), warning, ""
}
