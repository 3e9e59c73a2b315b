package bytecode

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLineTablesKeepPositions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range Versions {
		encoder, p := NewLineEncoder(v, 7), wholeLine(7)
		var want []Position
		for range 300 {
			scale := int32(1) << random.IntN(11)
			if v == V27 { // its lines never go down
				p = wholeLine(p.Line + random.Int32N(scale))
			} else {
				p = wholeLine(1 + random.Int32N(scale))
			}
			if v >= V311 {
				p.EndLine, p.Col, p.EndCol = p.Line+random.Int32N(2), random.Int32N(scale), random.Int32N(scale)
			}
			if v >= V310 && random.IntN(9) == 0 {
				p = NoPosition
			}
			units := 1 + random.IntN(int(scale))
			encoder.Add(2*units, p)
			want = append(want, slices.Repeat([]Position{p}, units)...)
		}
		c := &Code{Version: v, FirstLine: 7, LineTable: encoder.Table, Code: make([]byte, 2*len(want))}
		var got []Position
		for span := range c.Spans() {
			for 2*len(got) < span.End {
				got = append(got, span.Position)
			}
		}
		for offset := 0; offset < len(c.Code); offset += 202 {
			if p := c.PositionAt(offset); p != want[offset/2] {
				t.Fatalf("%v: offset %d has %v, not %v", v, offset, p, want[offset/2])
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: the spans differ", v)
		}
	}
}
