package binascii

import (
	"bytes"
	"encoding/hex"
)

// fromQuoted returns the bytes that quoted-printable text spells. In a header, _ is a space.
//
//py:def a2b_qp(data, header=False)
func fromQuoted(text ascii, header bool) []byte {
	data := make([]byte, 0, len(text))
	for len(text) > 0 {
		c := text[0]
		switch text = text[1:]; {
		case c == '_' && header:
			c = ' '
		case c != '=':
		case len(text) == 0 || text[0] == '\n' || text[0] == '\r':
			_, text, _ = bytes.Cut(text, []byte{'\n'})
			continue
		case text[0] == '=':
			text = text[1:]
		case len(text) >= 2:
			var escaped [1]byte
			if _, err := hex.Decode(escaped[:], text[:2]); err == nil {
				c, text = escaped[0], text[2:]
			}
		}
		data = append(data, c)
	}
	return data
}

const maxQuotedLine = 76

func appendEscape(out []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '=', digits[c>>4], digits[c&15])
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// toQuoted spells the data as quoted-printable text. Lines end as the data's first one does.
//
//py:def b2a_qp(data, quotetabs=False, istext=True, header=False)
func toQuoted(data []byte, quoteTabs, isText, header bool) []byte {
	lineEnd := "\n"
	if i := bytes.IndexByte(data, '\n'); i > 0 && data[i-1] == '\r' {
		lineEnd = "\r\n"
	}
	var out []byte
	column := 0
	makeRoom := func(width int) {
		if column+width >= maxQuotedLine {
			out, column = append(append(out, '='), lineEnd...), 0
		}
	}
	for i, c := range data {
		var next byte
		last := i == len(data)-1
		if !last {
			next = data[i+1]
		}
		isBreak := c == '\n' || c == '\r'
		switch {
		case c > '~' || c == '=' || c == '_' && header,
			c == '.' && column == 0 && (next == '\n' || next == '\r' || next == 0),
			isBreak && !isText,
			isBlank(c) && (last || quoteTabs),
			c < ' ' && !isBreak && !isBlank(c):
			makeRoom(3)
			out, column = appendEscape(out, c), column+3
		case c == '\r' && next == '\n':
		case c == '\n':
			if end := len(out) - 1; end >= 0 && isBlank(out[end]) {
				out = appendEscape(out[:end], out[end])
			}
			out, column = append(out, lineEnd...), 0
		default:
			if !last && next != '\n' {
				makeRoom(1)
			}
			if c == ' ' && header {
				c = '_'
			}
			out, column = append(out, c), column+1
		}
	}
	return out
}
