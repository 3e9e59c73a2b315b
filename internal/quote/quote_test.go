package quote

import "testing"

func TestSpelling(t *testing.T) {
	for _, c := range [][2]string{
		{Str("it's"), `"it's"`},
		{Str(`'"\`), `'\'"\\'`},
		{Str("é\t\x7f\u00a0\xed\xa0\x80\U000e0001"), `'é\t\x7f\xa0\ud800\U000e0001'`},
		{Bytes("é\r\n"), `b'\xc3\xa9\r\n'`},
		{EscapeNonASCII("aé€🎉z"), `a\xe9\u20ac\U0001f389z`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
