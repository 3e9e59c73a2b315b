// Package newline finds and translates line endings as Python's text files do.
package newline

import "strings"

// Kinds is a set of line endings.
type Kinds uint8

// The line endings.
const (
	CR Kinds = 1 << iota
	LF
	CRLF
)

// Texts lists the endings in the set, in the order of a file's newlines attribute.
func (k Kinds) Texts() (texts []string) {
	for i, text := range [...]string{"\r", "\n", "\r\n"} {
		if k&(1<<i) != 0 {
			texts = append(texts, text)
		}
	}
	return texts
}

// Decoder handles universal newlines in text that comes in pieces. It holds a
// final "\r" back, so that "\r\n" is never split.
type Decoder struct {
	Translate bool // turn every ending into "\n"
	HeldCR    bool
	Seen      Kinds
}

// Decode takes the next piece of text.
func (d *Decoder) Decode(text string, final bool) string {
	if d.HeldCR && (text != "" || final) {
		text, d.HeldCR = "\r"+text, false
	}
	if !final && strings.HasSuffix(text, "\r") {
		text, d.HeldCR = text[:len(text)-1], true
	}
	if strings.IndexByte(text, '\r') < 0 {
		if d.Seen&LF == 0 && strings.IndexByte(text, '\n') >= 0 {
			d.Seen |= LF
		}
		return text
	}
	pairs := strings.Count(text, "\r\n")
	if pairs > 0 {
		d.Seen |= CRLF
	}
	if strings.Count(text, "\r") > pairs {
		d.Seen |= CR
	}
	if strings.Count(text, "\n") > pairs {
		d.Seen |= LF
	}
	if d.Translate {
		return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text
}

// Mode is the meaning of a newline argument.
type Mode uint8

// The modes, by argument.
const (
	Translated Mode = iota // None
	Universal              // ""
	OnlyLF                 // "\n"
	OnlyCR                 // "\r"
	OnlyCRLF               // "\r\n"
)

// ParseMode returns the mode for an argument that is a string.
func ParseMode(argument string) (Mode, bool) {
	for m := Universal; m <= OnlyCRLF; m++ {
		if m.Argument() == argument {
			return m, true
		}
	}
	return 0, false
}

// Argument is the inverse of [ParseMode].
func (m Mode) Argument() string { return [...]string{"", "", "\n", "\r", "\r\n"}[m] }

// IsUniversal reports whether text that is read goes through a [Decoder].
func (m Mode) IsUniversal() bool { return m <= Universal }

// Encode turns each "\n" into the ending that the mode writes.
func (m Mode) Encode(text string) string {
	if m < OnlyCR {
		return text
	}
	return strings.ReplaceAll(text, "\n", m.Argument())
}

// LineLength returns the length of the first line of decoded text with its ending, or -1 if it has none.
func (m Mode) LineLength(text string) int {
	at, size := 0, 1
	switch m {
	case Translated, OnlyLF:
		at = strings.IndexByte(text, '\n')
	case Universal:
		for at < len(text) && (text[at] > '\r' || text[at] != '\r' && text[at] != '\n') {
			at++
		}
		if at == len(text) {
			return -1
		}
		if strings.HasPrefix(text[at:], "\r\n") {
			size = 2
		}
	default:
		at, size = strings.Index(text, m.Argument()), len(m.Argument())
	}
	if at < 0 {
		return -1
	}
	return at + size
}
