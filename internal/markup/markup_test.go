package markup

import "testing"

func TestPieces(t *testing.T) {
	rest := "a{{b{0[}].x!r:>{w}}c"
	for _, want := range []Piece{
		{Literal: "a{"},
		{Literal: "b", Name: "0[}].x", Spec: ">{w}", Conversion: 'r', HasField: true, Nested: true},
		{Literal: "c"},
	} {
		var got Piece
		var err error
		if rest, err = got.Next(rest); got != want || err != nil {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for template, want := range map[string]Error{
		"a}":    "Single '}' encountered in format string",
		"{a":    "expected '}' before end of string",
		"{a!rr": "expected ':' after conversion specifier",
		"{:{}":  "unmatched '{' in format spec",
	} {
		if _, err := new(Piece).Next(template); err != want {
			t.Errorf("%s: got %v, want %v", template, err, want)
		}
	}
}
