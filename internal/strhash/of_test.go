package strhash

import "testing"

func TestOfIsSipHash(t *testing.T) {
	const text = "the quick brown fox jumps over"
	for n := 1; n <= len(text); n++ {
		if got, want := Of(text[:n]), int64(Sip(key[0], key[1], 1, 3, []byte(text[:n]))); got != want {
			t.Errorf("Of(%q) = %d, want %d", text[:n], got, want)
		}
	}
}

func BenchmarkWord(b *testing.B) {
	for b.Loop() {
		Of("keyword")
	}
}
