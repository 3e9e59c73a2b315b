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
func Decode(src []byte, filename string) (string, error) {
	text, marked := strings.CutPrefix(string(src), byteOrderMark)
	name := commonEncoding(Encoding(text))
	if name == "utf-8" {
		return text, nil
	}
	problem := "unknown encoding: " + name
	if marked {
		problem = fmt.Sprintf("encoding problem: %s with BOM", name)
	} else if c, ok := codec.Lookup(name); ok {
		decoded, err := c.Decode(text, nil)
		if err == nil {
			return decoded, nil
		}
		problem = err.Error()
	}
	return "", &Error{Class: "SyntaxError", Msg: problem, Filename: filename, Offset: -1}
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
