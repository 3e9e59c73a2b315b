package codec

import (
	"encoding/hex"
	"os/exec"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
)

// TestAgreesWithCPython replays the seeded conversions of testdata/cases.py.
func TestAgreesWithCPython(t *testing.T) {
	cases, err := exec.Command(cpython.Require(t, "3.13.0").Exe, "-W", "ignore", "testdata/cases.py").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		f := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		decoding, name, want := f[0] == "decode", f[1], f[4]
		input, _ := hex.DecodeString(f[3])
		got, err := convert(name, decoding, string(input), Builtin(f[2], decoding))
		if got = hex.EncodeToString([]byte(got)); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%v %q: got %s, want %s", f[:3], input, got, want)
		}
	}
}

func convert(name string, decoding bool, input string, h Handler) (string, error) {
	c, _ := Lookup(name)
	switch {
	case name == "unicode_escape" && decoding:
		text, _, _, err := DecodeUnicodeEscape(input, h, true)
		return text, err
	case name == "unicode_escape":
		return EncodeUnicodeEscape(input), nil
	case decoding:
		return c.Decode(input, h)
	}
	return c.Encode(input, h)
}

func TestStreamsByteByByte(t *testing.T) {
	const text = "a+é€\\🎉z"
	for _, c := range []Codec{UTF8, UTF8Sig, UTF16, UTF16BE, UTF32, UTF32BE, UTF7} {
		encoder, decoder := Encoder{Codec: c}, c.NewDecoder()
		first, _ := encoder.Encode(text, nil)
		second, _ := encoder.Encode(text, nil)
		data, got := first+second, ""
		for i := range len(data) {
			piece, err := decoder.Decode(data[i:i+1], nil, i == len(data)-1)
			if err != nil {
				t.Fatal(c.Name(), err)
			}
			got += piece
			pending, flags := decoder.State()
			decoder = c.NewDecoder()
			decoder.SetState(pending, flags)
		}
		if got != text+text {
			t.Errorf("%s: got %q", c.Name(), got)
		}
	}
}
