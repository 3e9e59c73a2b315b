// Package urlquote is module _urlparse: the inner loops of urllib.parse.
package urlquote

import (
	"net/netip"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// Percent-encoding, and the parts of a URL.
//
//py:module Module _urlparse

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// quote writes each byte as %XX, except the unreserved characters of RFC 3986 and those of ASCII in safe.
//
//py:def quote(data, safe, /)
func quote(t *object.Thread, data []byte, safe string) (string, error) {
	const hex = "0123456789ABCDEF"
	var kept [256]bool
	for _, c := range []byte(safe + "-._~") {
		kept[c] = c < 0x80
	}
	if err := t.Reserve(len(data), 3); err != nil {
		return "", err
	}
	out := make([]byte, 0, len(data)+len(data)/2+8)
	for _, c := range data {
		if isLetter(c) || c-'0' < 10 || kept[c] {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return wtf8.Seal(out), t.Step(len(data) >> 5)
}

func hexValue(c byte) (byte, bool) {
	if c-'0' < 10 {
		return c - '0', true
	}
	return c | 0x20 - 'a' + 10, c|0x20-'a' < 6
}

// unquoteBytes replaces each %XX with its byte.
//
//py:def unquote_bytes(data, /)
func unquoteBytes(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for i := 0; i < len(data); i++ {
		c := data[i]
		if c == '%' && i+2 < len(data) {
			high, ok := hexValue(data[i+1])
			if low, alsoOK := hexValue(data[i+2]); ok && alsoOK {
				c, i = high<<4|low, i+2
			}
		}
		out = append(out, c)
	}
	return out
}

// unquoteText unquotes and decodes each run of ASCII, and keeps the other characters.
//
//py:def unquote_text(text, encoding, errors, /)
func unquoteText(t *object.Thread, text, encoding, errors string) (string, error) {
	var out strings.Builder
	for text != "" {
		n := wtf8.ASCIIPrefix(text)
		run, err := t.DecodeString(wtf8.Seal(unquoteBytes([]byte(text[:n]))), encoding, errors)
		if err != nil {
			return "", err
		}
		end := n
		for end < len(text) && text[end] >= 0x80 {
			end++
		}
		out.WriteString(run.String())
		out.WriteString(text[n:end])
		text = text[end:]
	}
	return out.String(), nil
}

// clean drops what a browser would: leading control characters and spaces, and any tab or line break.
func clean(s string) string {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return r <= ' ' })
	for _, c := range [...]string{"\t", "\n", "\r"} {
		s = strings.ReplaceAll(s, c, "")
	}
	return s
}

// split returns the scheme, the location, the path, the query and the fragment.
//
//py:def split(url, scheme, allow_fragments, /)
func split(t *object.Thread, url *object.Str, scheme string, allowFragments bool) *object.Tuple {
	var location, query, fragment string
	rest, n := clean(url.String()), 0
	for n < len(rest) && (isLetter(rest[n]) || n > 0 && strings.IndexByte("0123456789+-.", rest[n]) >= 0) {
		n++
	}
	if n > 0 && strings.HasPrefix(rest[n:], ":") {
		scheme, rest = strings.ToLower(rest[:n]), rest[n+1:]
	} else {
		scheme = strings.TrimRightFunc(clean(scheme), func(r rune) bool { return r <= ' ' })
	}
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		if n = strings.IndexAny(after, "/?#"); n < 0 {
			n = len(after)
		}
		location, rest = after[:n], after[n:]
	}
	if allowFragments {
		rest, fragment, _ = strings.Cut(rest, "#")
	}
	rest, query, _ = strings.Cut(rest, "?")
	parts := t.NewTupleSized(5)
	for i, part := range [...]string{scheme, location, rest, query, fragment} {
		parts.Items[i] = t.NewStr(part).Value()
	}
	return parts
}

// isIPv6 reports whether text is such an address, perhaps with a zone.
//
//py:def is_ipv6(text, /)
func isIPv6(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is6()
}
