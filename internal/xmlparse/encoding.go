package xmlparse

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// decoder turns the input into UTF-8. What is not valid becomes a null, which no token allows.
type decoder struct {
	// Encoding overrides what the input declares, if it is set before parsing starts.
	Encoding string

	raw     []byte
	chosen  bool
	charset *[256]rune       // of an encoding with a byte for each character
	order   binary.ByteOrder // of UTF-16
}

// width returns how many bytes of input lie behind a byte of UTF-8.
func (d *decoder) width(c byte) int {
	switch {
	case d.charset == nil && d.order == nil:
		return 1
	case c&0xC0 == 0x80:
		return 0
	case d.charset != nil:
		return 1
	case c >= 0xF0:
		return 4
	}
	return 2
}

// choose settles the encoding, unless that takes more input.
func (p *Parser) choose(final bool) (err error) {
	start := string(p.raw[:min(len(p.raw), 5)])
	declaration, _, closed := bytes.Cut(p.raw, []byte("?>"))
	if !final && (len(p.raw) < 2 || len(start) < 3 && start[0] == 0xEF || strings.HasPrefix("<?xml", start) && !closed) {
		return nil
	}
	p.chosen = true
	name := p.Encoding
	switch {
	case strings.HasPrefix(start, "\xFE\xFF") || len(start) > 1 && start[0] == 0:
		p.order = binary.BigEndian
	case strings.HasPrefix(start, "\xFF\xFE") || len(start) > 1 && start[1] == 0:
		p.order = binary.LittleEndian
	case name == "" && start == "<?xml":
		values, _ := parseDeclaration(string(declaration), p.external)
		name, _ = values[1].(string)
	}
	for _, mark := range [...]string{"\xEF\xBB\xBF", "\xFE\xFF", "\xFF\xFE"} {
		if strings.HasPrefix(start, mark) {
			p.raw, p.position.Offset, p.position.Column = p.raw[len(mark):], len(mark), 1
		}
	}
	switch upper := strings.ToUpper(name); {
	case p.order != nil || name == "" || upper == "UTF-8":
	case strings.HasPrefix(upper, "UTF-16"):
		err = ErrIncorrectEncoding
	default:
		if p.charset, err = p.Sink.Charset(name); err == nil && (p.charset['<'] != '<' || p.charset['a'] != 'a') {
			err = ErrUnknownEncoding
		}
	}
	return err
}

// decode returns as much of the input as makes whole characters.
func (p *Parser) decode(final bool) (string, error) {
	if !p.chosen {
		if err := p.choose(final); err != nil || !p.chosen {
			return "", err
		}
	}
	raw, used := p.raw, len(p.raw)
	var text []byte
	switch {
	case p.charset != nil:
		for _, c := range raw {
			text = utf8.AppendRune(text, max(p.charset[c], 0))
		}
	case p.order != nil:
		for used = 0; used+2 <= len(raw); used += 2 {
			r := rune(p.order.Uint16(raw[used:]))
			if utf16.IsSurrogate(r) {
				if used+4 > len(raw) {
					break
				}
				if r, used = utf16.DecodeRune(r, rune(p.order.Uint16(raw[used+2:]))), used+2; r == utf8.RuneError {
					r = 0
				}
			}
			text = utf8.AppendRune(text, r)
		}
	default:
		for last := len(raw) - 1; last >= max(len(raw)-3, 0); last-- {
			if !utf8.FullRune(raw[last:]) {
				used = last
			}
		}
		text = raw[:used]
	}
	decoded := string(text)
	p.raw = append(raw[:0], raw[used:]...)
	return decoded, nil
}
