package codec

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// A Failure is a stretch of input that a codec cannot convert. As an error it
// stands for UnicodeEncodeError or UnicodeDecodeError.
type Failure struct {
	Decoding         bool
	Encoding, Reason string
	Input            string // a decoding handler may replace it
	Start, End       int    // in bytes when decoding, in code points when encoding
	Bad              string // the part of Input from Start to End
}

// Error returns the text of the Python exception.
func (f *Failure) Error() string {
	verb, what, where := "encode", "characters", fmt.Sprintf("%d-%d", f.Start, f.End-1)
	if f.Decoding {
		verb, what = "decode", "bytes"
	}
	if f.End == f.Start+1 && f.Bad != "" {
		r, _ := wtf8.DecodeRune(f.Bad)
		what, where = fmt.Sprintf("character '%s'", quote.AppendEscape(nil, r)), strconv.Itoa(f.Start)
		if f.Decoding {
			what = fmt.Sprintf("byte 0x%02x", f.Bad[0])
		}
	}
	return fmt.Sprintf("'%s' codec can't %s %s in position %s: %s", f.Encoding, verb, what, where, f.Reason)
}

// A Fix is a handler's answer to a Failure.
type Fix struct {
	Text    string
	IsBytes bool // when encoding: Text is output, not text to encode
	Resume  int  // where to go on; it must lie within the Failure's Input
}

// A Handler mends a Failure, or returns an error that ends the conversion.
type Handler func(*Failure) (Fix, error)

func (h Handler) call(f *Failure) (Fix, error) {
	if h == nil {
		return Strict(f)
	}
	return h(f)
}

// Builtin returns the standard handler of the given name, or nil. Those that
// only serve encoders are not returned for decoding.
func Builtin(name string, decoding bool) Handler {
	switch {
	case name == "strict":
		return Strict
	case name == "ignore":
		return ignore
	case name == "replace":
		return replace
	case name == "backslashreplace":
		return backslashReplace
	case name == "surrogateescape":
		return SurrogateEscape
	case name == "surrogatepass":
		return SurrogatePass
	case name == "xmlcharrefreplace" && !decoding:
		return xmlCharRefReplace
	case name == "namereplace" && !decoding:
		return nameReplace
	}
	return nil
}

// Strict is the handler that gives up.
func Strict(f *Failure) (Fix, error) { return Fix{}, f }

func ignore(f *Failure) (Fix, error) { return Fix{Resume: f.End}, nil }

func replace(f *Failure) (Fix, error) {
	if f.Decoding {
		return Fix{Text: "\uFFFD", Resume: f.End}, nil
	}
	const marks = "????????????????"
	if n := wtf8.Count(f.Bad); n <= len(marks) {
		return Fix{Text: marks[:n], Resume: f.End}, nil
	}
	return Fix{Text: strings.Repeat("?", wtf8.Count(f.Bad)), Resume: f.End}, nil
}

// spellEach replaces each bad byte or code point by what spell appends for it.
func spellEach(f *Failure, spell func([]byte, rune) []byte) (Fix, error) {
	var out []byte
	for rest := f.Bad; rest != ""; {
		r, size := rune(rest[0]), 1
		if !f.Decoding {
			r, size = wtf8.DecodeRune(rest)
		}
		out, rest = spell(out, r), rest[size:]
	}
	return Fix{Text: wtf8.Seal(out), Resume: f.End}, nil
}

func backslashReplace(f *Failure) (Fix, error) { return spellEach(f, quote.AppendEscape) }

func xmlCharRefReplace(f *Failure) (Fix, error) {
	return spellEach(f, func(b []byte, r rune) []byte { return fmt.Appendf(b, "&#%d;", r) })
}

func nameReplace(f *Failure) (Fix, error) {
	return spellEach(f, func(b []byte, r rune) []byte {
		if name := ucd.Current.Name(r); name != "" {
			return fmt.Appendf(b, `\N{%s}`, name)
		}
		return quote.AppendEscape(b, r)
	})
}

// SurrogateEscape is the handler that carries the bytes 0x80..0xFF as U+DC80..U+DCFF.
// It mends as much of the failure as it can, and the codec reports the rest anew.
func SurrogateEscape(f *Failure) (Fix, error) {
	var out []byte
	mended := 0
	if f.Decoding {
		for ; mended < min(len(f.Bad), 4) && f.Bad[mended] >= 0x80; mended++ {
			out = wtf8.AppendRune(out, 0xDC00+rune(f.Bad[mended]))
		}
	} else {
		for rest := f.Bad; ; mended++ {
			r, size := wtf8.DecodeRune(rest)
			if r < 0xDC80 || r > 0xDCFF {
				break
			}
			out, rest = append(out, byte(r)), rest[size:]
		}
	}
	if mended == 0 {
		return Strict(f)
	}
	return Fix{Text: wtf8.Seal(out), IsBytes: !f.Decoding, Resume: f.Start + mended}, nil
}

// SurrogatePass is the handler that lets the UTF codecs treat a surrogate like any code point.
func SurrogatePass(f *Failure) (Fix, error) {
	c, ok := Lookup(f.Encoding)
	if !ok || c != UTF8 && (c < UTF16 || c > UTF32BE) {
		return Strict(f)
	}
	if f.Decoding {
		rest := f.Input[f.Start:]
		r, size := wtf8.DecodeRune(rest)
		if c != UTF8 {
			if r, size = 0, c.wide().size; len(rest) >= size {
				r = c.wide().unit(rest)
			}
		}
		if !wtf8.IsSurrogate(r) {
			return Strict(f)
		}
		return Fix{Text: wtf8.FromRune(r), Resume: f.Start + size}, nil
	}
	var out []byte
	for _, r := range wtf8.Runes(f.Bad) {
		switch {
		case !wtf8.IsSurrogate(r):
			return Strict(f)
		case c == UTF8:
			out = wtf8.AppendRune(out, r)
		default:
			out = c.wide().appendUnit(out, r)
		}
	}
	return Fix{Text: wtf8.Seal(out), IsBytes: true, Resume: f.End}, nil
}

// Length returns the length of Input, in the unit of Start and End.
func (f *Failure) Length() int {
	if f.Decoding {
		return len(f.Input)
	}
	return wtf8.Count(f.Input)
}
