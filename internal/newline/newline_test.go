package newline

import "testing"

func TestDecodeDoesNotDependOnTheSplit(t *testing.T) {
	const text, want = "a\r\nb\r\r\nc\n\r", "a\nb\n\nc\n\n"
	for cut := range len(text) + 1 {
		d := Decoder{Translate: true}
		if got := d.Decode(text[:cut], false) + d.Decode(text[cut:], true); got != want || d.Seen != CR|LF|CRLF {
			t.Errorf("cut at %d: %q, seen %b", cut, got, d.Seen)
		}
	}
}

func TestLineLength(t *testing.T) {
	for mode, want := range map[Mode]int{Universal: 2, OnlyLF: 4, OnlyCR: 2, OnlyCRLF: 7} {
		if got := mode.LineLength("a\rb\nc\r\nd"); got != want {
			t.Errorf("%q: got %d, want %d", mode.Argument(), got, want)
		}
	}
}
