package wtf8

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRandomTextRoundTrips(t *testing.T) {
	alphabet := []rune{0, 'a', 'b', 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xFFFD, 0x10000, 0x10FFFF}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		rs := make([]rune, random.IntN(70))
		spread := 1 + random.IntN(len(alphabet))
		for i := range rs {
			rs[i] = alphabet[random.IntN(spread)]
		}
		s := FromRunes(rs)
		if !Valid(s) || Count(s) != len(rs) || !slices.Equal(Runes(s), rs) || IsASCII(s) != (len(s) == len(rs)) {
			t.Fatalf("%U does not survive as %q", rs, s)
		}
		for i, want := range rs {
			if got, _ := DecodeLastRune(s[:Offset(s, i+1)]); got != want {
				t.Fatalf("code point %d of %q is %U, want %U", i, s, got, want)
			}
		}
		want := slices.IndexFunc(rs, IsSurrogate)
		if want >= 0 {
			want = Offset(s, want)
		}
		if got := IndexSurrogate(s); got != want {
			t.Fatalf("IndexSurrogate(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestMalformed(t *testing.T) {
	for _, s := range []string{"\x80", "\xc0\xaf", "\xe0\x80\x80", "\xe2\x82", "\xf4\x90\x80\x80", "\xff"} {
		if r, size := DecodeRune(s); Valid(s) || r != 0xFFFD || size != 1 {
			t.Errorf("%q passes for text", s)
		}
	}
}
