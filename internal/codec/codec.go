// Package codec converts between text and bytes as Python's built-in codecs do,
// with the same error positions, reasons and handlers.
//
// Text is in the form of package wtf8, and bytes are Go strings too. Where the
// conversion changes nothing the result is the input itself, so a caller that
// passes a view of mutable memory must copy the result.
package codec

import (
	"strings"

	"github.com/pitu/pitu/internal/wtf8"
)

//go:generate go run ../../tools/pyrun ../../tools/gencodec/gencodec.py tables_gen.go

// A Codec is an encoding that needs no Python code.
type Codec uint8

// The codecs that are algorithms. The one-byte code pages follow them, then the multibyte ones.
const (
	UTF8 Codec = iota
	ASCII
	Latin1
	UTF8Sig
	UTF16
	UTF16LE
	UTF16BE
	UTF32
	UTF32LE
	UTF32BE
	UTF7
	RawUnicodeEscape
	firstCodePage

	firstMultibyte = firstCodePage + Codec(len(codePages))
)

var algorithmNames = [firstCodePage]string{
	"utf-8", "ascii", "iso8859-1", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be",
	"utf-32", "utf-32-le", "utf-32-be", "utf-7", "raw-unicode-escape",
}

// Lookup finds a codec under any of the spellings that Python accepts.
func Lookup(name string) (Codec, bool) {
	switch name {
	case "utf-8", "utf8", "UTF-8":
		return UTF8, true
	case "ascii":
		return ASCII, true
	case "latin-1", "latin1", "iso-8859-1": // which HTTP uses for every header
		return Latin1, true
	case "utf-16":
		return UTF16, true
	}
	name = NormalizeName(name)
	if c, ok := byNormalName(name); ok {
		return c, true
	}
	return byNormalName(strings.ReplaceAll(name, ".", "_"))
}

// NormalizeName lowers name, and joins its runs of letters, digits and dots with underscores.
func NormalizeName(name string) string {
	out, parted := make([]byte, 0, 32), false
	for _, c := range []byte(name) {
		if c != '.' && c-'0' > 9 && c|0x20-'a' >= 26 {
			parted = len(out) > 0
			continue
		}
		if parted {
			out, parted = append(out, '_'), false
		}
		out = append(out, c|0x20) // which leaves a digit or a dot as it is
	}
	if string(out) == name {
		return name
	}
	return string(out)
}

// Name returns what codecs.lookup reports as the name of c.
func (c Codec) Name() string {
	if c >= firstMultibyte {
		return multibytes[c-firstMultibyte].name
	}
	if c >= firstCodePage {
		return codePages[c-firstCodePage].name
	}
	return algorithmNames[c]
}

// KeepsASCII reports whether ASCII text and its bytes are the same in c, wherever they stand.
func (c Codec) KeepsASCII() bool { return c <= Latin1 }

// bom returns the mark that c writes before the first text.
func (c Codec) bom() string {
	switch c {
	case UTF8Sig:
		return "\xEF\xBB\xBF"
	case UTF16:
		return "\xFF\xFE"
	case UTF32:
		return "\xFF\xFE\x00\x00"
	}
	return ""
}

// Encode converts all of s. A nil handler means Strict.
func (c Codec) Encode(s string, h Handler) (string, error) {
	if c == UTF16 && wtf8.IndexSurrogate(s) < 0 { // spares joining the two
		out, _ := c.wide().encode(append(wtf8.Room(2 + 2*len(s))[:0], c.bom()...), s)
		return wtf8.Seal(out), nil
	}
	body, err := c.encodeBody(s, h)
	return c.bom() + body, err
}

func (c Codec) encodeBody(s string, h Handler) (string, error) {
	const noSurrogates = "surrogates not allowed"
	switch c {
	case UTF8, UTF8Sig:
		if wtf8.IndexSurrogate(s) < 0 {
			return s, nil
		}
		return encoder{name: "utf-8", reason: noSurrogates, unit: 1, run: encodeUTF8}.encode(s, h)
	case ASCII, Latin1:
		if wtf8.IsASCII(s) {
			return s, nil
		}
		if c == ASCII {
			return encoder{name: "ascii", reason: "ordinal not in range(128)", run: encodeBelow(0x80)}.encode(s, h)
		}
		return encoder{name: "latin-1", reason: "ordinal not in range(256)", run: encodeBelow(0x100)}.encode(s, h)
	case UTF16, UTF16LE, UTF16BE, UTF32, UTF32LE, UTF32BE:
		w := c.wide()
		return encoder{name: c.Name(), reason: noSurrogates, unit: w.size, run: w.encode}.encode(s, h)
	case UTF7:
		return encodeUTF7(s), nil
	case RawUnicodeEscape:
		return encodeRawEscape(s), nil
	}
	if c >= firstMultibyte {
		return encoder{name: c.Name(), reason: illegalSequence, run: multibytes[c-firstMultibyte].encode}.encode(s, h)
	}
	return encoder{name: "charmap", reason: unmapped, run: codePages[c-firstCodePage].encodeRun}.encode(s, h)
}

// Decode converts all of data. A nil handler means Strict.
func (c Codec) Decode(data string, h Handler) (string, error) {
	text, _, err := c.DecodePart(data, h, true)
	return text, err
}

// DecodePart converts the start of a stream. Unless final is set, it stops before
// an incomplete sequence at the end; used is the number of bytes converted.
func (c Codec) DecodePart(data string, h Handler, final bool) (text string, used int, err error) {
	switch c {
	case UTF8:
		return decodeUTF8(data, h, final)
	case UTF8Sig:
		if !final && len(data) < len(c.bom()) && strings.HasPrefix(c.bom(), data) {
			return "", 0, nil
		}
		body := strings.TrimPrefix(data, c.bom())
		text, used, err = decodeUTF8(body, h, final)
		return text, used + len(data) - len(body), err
	case ASCII, Latin1:
		if wtf8.IsASCII(data) {
			return data, len(data), nil
		}
		if c == ASCII {
			return decode("ascii", data, 0, h, final, decodeASCII)
		}
		return decodeLatin1(data), len(data), nil
	case UTF16, UTF32:
		c, skip := c.ByteOrder(data)
		return decode(c.Name(), data, skip, h, final, c.wide().decode)
	case UTF16LE, UTF16BE, UTF32LE, UTF32BE:
		return decode(c.Name(), data, 0, h, final, c.wide().decode)
	case UTF7:
		return decode("utf7", data, 0, h, final, decodeUTF7)
	case RawUnicodeEscape:
		return decode("rawunicodeescape", data, 0, h, final, decodeRawEscape)
	}
	if c >= firstMultibyte {
		return decode(c.Name(), data, 0, h, final, multibytes[c-firstMultibyte].decode)
	}
	return decode("charmap", data, 0, h, true, codePages[c-firstCodePage].decodeRun)
}

// IsMultibyte reports whether c is one of the Chinese, Japanese and Korean codecs.
func (c Codec) IsMultibyte() bool { return c >= firstMultibyte }
