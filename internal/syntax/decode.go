package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/codec"
)

const byteOrderMark = "\ufeff"

// Encoding returns the name in a source file's coding line, or "".
func Encoding(src string) string {
	src = strings.TrimPrefix(src, byteOrderMark)
	for range 2 {
		end := strings.IndexAny(src, "\r\n")
		if end < 0 {
			end = len(src)
		}
		line := strings.TrimLeft(src[:end], " \t\f")
		if line != "" && line[0] != '#' {
			break
		}
		for found := true; found; {
			if _, line, found = strings.Cut(line, "coding"); line == "" || line[0] != ':' && line[0] != '=' {
				continue
			}
			name := strings.TrimLeft(line[1:], " \t")
			rest := strings.TrimLeftFunc(name, func(r rune) bool { return r == '-' || r == '.' || r < utf8.RuneSelf && isNameByte(byte(r)) })
			if len(rest) < len(name) {
				return name[:len(name)-len(rest)]
			}
		}
		src = strings.TrimPrefix(strings.TrimPrefix(src[end:], "\r"), "\n")
	}
	return ""
}

// commonEncoding gives the usual spelling of UTF-8 and Latin-1, which editors add suffixes to.
func commonEncoding(name string) string {
	plain := strings.ReplaceAll(strings.ToLower(name), "_", "-") + "-"
	switch {
	case name == "" || strings.HasPrefix(plain, "utf-8-"):
		return "utf-8"
	case strings.HasPrefix(plain, "latin-1-") || strings.HasPrefix(plain, "iso-8859-1-") || strings.HasPrefix(plain, "iso-latin-1-"):
		return "iso-8859-1"
	}
	return name
}

// Decode returns a source file's text, by its byte order mark or coding line. Line
// ends stay as they are, and so do bytes that should be UTF-8 and are not, which
// a comment may hold. A failure is an *Error.
func Decode(src []byte, filename string) (string, error) { return new(Reading).decode(src, filename) }

// DecodeFile is Decode for a file that must be text throughout.
func DecodeFile(src []byte, filename string) (string, error) {
	if _, err := (&Reading{IsFile: true}).read(src, filename); err != nil {
		return "", err
	}
	return Decode(src, filename)
}

// DecodedFrom returns the name of a source file's encoding, as tokenize gives it.
func DecodedFrom(src string) string { return commonEncoding(Encoding(src)) }

func (r *Reading) decode(src []byte, filename string) (string, error) {
	text, marked := strings.CutPrefix(string(src), byteOrderMark)
	name := DecodedFrom(text)
	if name == "utf-8" {
		return text, nil
	}
	err := fmt.Errorf("unknown encoding: %s", name)
	if marked {
		err = fmt.Errorf("encoding problem: %s with BOM", name)
	} else if c, ok := codec.Lookup(name); ok {
		text, err = c.Decode(text, nil)
	} else if r.Decoder != nil {
		text, err = r.Decoder(text, name)
	}
	switch {
	case err == nil:
		return text, nil
	case !r.IsFile:
		return "", &Error{Class: "SyntaxError", Msg: err.Error(), Filename: filename, Offset: -1}
	case !marked:
		err = fmt.Errorf("encoding problem: %s", name)
	}
	return "", &Error{Class: "SyntaxError", Msg: err.Error()}
}

// read returns a source's text with plain line ends, once it is known to be text.
func (r *Reading) read(src []byte, filename string) (text string, err error) {
	if r.IsText {
		text = string(src)
	} else if text, err = r.decode(src, filename); err != nil {
		return "", err
	}
	text = plainNewlines(text)
	null := strings.IndexByte(text, 0)
	if r.IsFile {
		return text, checkFile(text, filename, null, len(src) > 0 && src[0] == byteOrderMark[0] || Encoding(text) != "")
	}
	if null >= 0 {
		return "", &Error{Class: "SyntaxError", Msg: "source code string cannot contain null bytes" + wideHint(text)}
	}
	return text, nil
}

// checkFile refuses a script that holds a NUL, at the offset given, or that is not
// UTF-8 and does not say what it is.
func checkFile(text, filename string, null int, declared bool) error {
	lineOf := func(offset int) int { return strings.Count(text[:offset], "\n") + 1 }
	hint := wideHint(text)
	if !declared && !utf8.ValidString(text) {
		for i, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") && (null < 0 || i < null) {
				return &Error{Class: "SyntaxError", Msg: fmt.Sprintf("Non-UTF-8 code starting with '\\x%02x' in file %s on line %d, "+
					"but no encoding declared; see https://peps.python.org/pep-0263/ for details%s", text[i], filename, lineOf(i), hint)}
			}
		}
	}
	if null < 0 {
		return nil
	}
	return &Error{
		Class: "SyntaxError", Msg: "source code cannot contain null bytes" + hint, Filename: filename,
		Line: lineOf(null), EndLine: lineOf(null), Text: strings.ToValidUTF8(text[strings.LastIndexByte(text[:null], '\n')+1:null], "\ufffd"),
	}
}

// wideHint ends the message for a source that starts as UTF-16 does.
func wideHint(text string) string {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0) {
		return " (the file looks like UTF-16: save it as UTF-8)"
	}
	return ""
}

// plainNewlines turns each kind of line end into "\n".
func plainNewlines(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Lines splits text at each kind of line end.
func Lines(text string) []string { return strings.Split(plainNewlines(text), "\n") }
