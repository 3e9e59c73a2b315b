package fuzz

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"testing"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/cpython"
)

//go:embed testdata/parsers.py
var parsers string

// fuzzParser fuzzes a function of parsers.py, from seeds that come in pairs.
func fuzzParser(f *testing.F, name string, seeds ...string) {
	for i := 0; i < len(seeds); i += 2 {
		f.Add([]byte(seeds[i]), []byte(seeds[i+1]))
	}
	options := pitu.Options{Limits: limits, Lib: os.DirFS(cpython.Require(f, "3.13").Lib)}
	options.Limits.Steps *= 20 // imports count too
	var py *pitu.Interpreter
	f.Fuzz(func(t *testing.T, a, b []byte) {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		var err error
		if py == nil {
			if py, err = pitu.New(options); err == nil {
				_, err = py.Run(ctx, parsers)
			}
		}
		if err == nil {
			_, err = py.Call(ctx, name, a, b)
		}
		checkEnding(t, err)
		if _, limited := errors.AsType[*pitu.LimitError](err); limited {
			checkEnding(t, py.Close())
			py = nil
		} else if py.Output(); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzRegex(f *testing.F) {
	fuzzParser(f, "regex", `(?P<a>x+?|[^\d-f]){2,3}(?=\1)(?(a)\b|$)`, `xxxx\g<a>\1`, `(?i:é*+)(?<!\N{DASH})(?>.\Z)(?#c)`, "Éé\n")
}

func FuzzFormat(f *testing.F) {
	fuzzParser(f, "formats", "*^+z#012_.3f", "é", "{0:>{1}} {k[2].real!r:,}", "", "%(a)-#05.2x %*c %% %b", "a")
}

func FuzzJSON(f *testing.F) {
	fuzzParser(f, "json", `{"a": [1, -2.5e3, null, NaN], "\ud83d\ude00\n": {"": true}}`, " ")
}

func FuzzCSV(f *testing.F) {
	fuzzParser(f, "csv", "a,\"b\"\"c\r\nd\", 1.5\\,\n", ",\"\\", "1;'x'", ";'")
}

func FuzzStruct(f *testing.F) {
	fuzzParser(f, "struct", "<2hx3s?e", "0123456789abcdef", "@bP0l4pd", "0123456789abcdef0123456789abcdef")
}

func FuzzDecimal(f *testing.F) {
	fuzzParser(f, "decimal", "-1_0.50e+7", "*>+12,.3f", "sNaN12", "1e-9", "٣.0", "%")
}

func FuzzDates(f *testing.F) {
	fuzzParser(f, "dates", "2024-02-29T23:59:59.123456+05:30", "%Y-%m-%dT%H:%M:%S.%f%z", "2020-W53-7", "%G-W%V-%u %c %-5j", "T0102Z", "%p%Z%:z")
}

func FuzzCodecs(f *testing.F) {
	var seeds []string
	for encoding := range rune(20) {
		seeds = append(seeds, "\xff\xfea+AOk-\\N{DASH}\\U0001f600é中\x1b$B0!~{xn--9ca", string([]rune{encoding, encoding, 3}))
	}
	fuzzParser(f, "codecs", seeds...)
}
