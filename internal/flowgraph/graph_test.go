package flowgraph

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/flowgen"
	"github.com/pitu/pitu/internal/marshal"
)

func graphsOf(code *bc.Code, source string) (graphs []*Graph) {
	for _, unit := range dis.Units(code) {
		graphs = append(graphs, New(unit, strings.Split(source, "\n")))
	}
	return graphs
}

func compiled(t testing.TB, source string, v bc.Version) []*Graph {
	code, err := compile.Source([]byte(source), "test.py", compile.Options{Version: v})
	if err != nil {
		t.Fatal(err)
	}
	return graphsOf(code, source)
}

func TestEdges(t *testing.T) {
	for _, c := range []struct {
		version      bc.Version
		source, want string
	}{
		{bc.V37, "if a: b\nelse: c\nd", "0-4 true, 0-10 false, 4-14, 10-14"},
		{bc.V37, "for i in a:\n try: break\n finally: b\nc", "0-6, 6-8 next item, 6-26 exhausted, 8-12, 12-18 break, 12-18 exception, 14-18, 18-24, 18-28 break, 24-6 loop, 26-28"},
		{bc.V37, "try: a\nexcept E: b", "0-2, 2-8, 2-10 exception, 8-34, 10-18 true, 10-32 false, 18-34"},
		// The handler jumps backward, but makes no loop.
		{bc.V313, "try: a\nexcept: b\nif c: d\nelse: e", "0-2, 2-6, 2-32 exception, 6-20 true, 6-26 false, 32-40, 32-44 exception, 40-6"},
	} {
		g := compiled(t, c.source, c.version)[0]
		var got []string
		for _, e := range g.Edges {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%d-%d %s", g.Rows[g.Blocks[e.From].First].Offset, g.Rows[g.Blocks[e.To].First].Offset, e.Label)))
		}
		if got := strings.Join(got, ", "); got != c.want {
			t.Errorf("%v, %q:\n got %s\nwant %s", c.version, c.source, got, c.want)
		}
	}
}

// checkLayout makes sure that every edge runs along the grid from its block to its target, and through no block.
func checkLayout(t *testing.T, g *Graph) *layout {
	l := g.layOut()
	taken := map[cell]bool{}
	for _, c := range l.cells {
		if taken[c] {
			t.Fatalf("%s: two blocks are at %v", g.title(), c)
		}
		taken[c] = true
	}
	for edge := range l.Edges {
		path := l.path(edge)
		for i, b := range path[1:] {
			a := path[i]
			if a.x != b.x && a.y != b.y || b.x < 0 || b.x > l.width || b.y < 0 || b.y > l.height {
				t.Fatalf("%s: an edge goes from %v to %v", g.title(), a, b)
			}
			for _, box := range l.boxes {
				if max(a.x, b.x) > box.x && min(a.x, b.x) < box.x+box.width && max(a.y, b.y) > box.y && min(a.y, b.y) < box.y+box.height {
					t.Fatalf("%s: an edge crosses the block at %v", g.title(), box.point)
				}
			}
		}
	}
	return l
}

func TestEdgesAvoidBlocks(t *testing.T) {
	for _, v := range []bc.Version{bc.V37, bc.V313} {
		for number := range 100 {
			for _, g := range compiled(t, flowgen.Generate(1, number, int(v%100)).Source, v) {
				checkLayout(t, g)
			}
		}
	}
}

func TestSpansInALaneDoNotMeet(t *testing.T) {
	random, spans := rand.New(rand.NewPCG(1, 2)), make([]span, 1000)
	for i := range spans {
		from := random.IntN(5000)
		spans[i] = span{from, from + random.IntN(1000)}
	}
	of, count := lanes(spans)
	if count <= searchedLanes || count > len(spans)/3 || slices.Max(of) != count-1 {
		t.Errorf("there are %d lanes", count)
	}
	for i, a := range spans {
		for j, b := range spans[:i] {
			if of[i] == of[j] && a.from <= b.to && b.from <= a.to {
				t.Fatalf("%v and %v share a lane", a, b)
			}
		}
	}
}

// long returns a function of ten lines for each part, in a loop and a "try", and then a chain of as many branches.
func long(parts int) string {
	part := "   for a in b:\n    if a: break\n    elif c: continue\n    try: d()\n    except E: return\n   while c:\n    c = a and b or d\n   print(c)\n"
	return "def f():\n while g():\n  try:\n" + strings.Repeat(part, parts) + "  except E: pass\n if a: b\n" + strings.Repeat(" elif a == 1:\n  b()\n", parts) + " c()\n"
}

func TestLongFunctionStaysNarrow(t *testing.T) {
	for _, v := range []bc.Version{bc.V37, bc.V313} {
		if l := checkLayout(t, compiled(t, long(50), v)[1]); l.width > 1400 {
			t.Errorf("%v: the graph is %d pixels wide", v, l.width)
		}
	}
}

func TestBushyFunctionReadsDownward(t *testing.T) {
	var branch func(indent string) string
	branch = func(indent string) string {
		if len(indent) > 7 {
			return indent + "b()\n"
		}
		return indent + "if a:\n" + branch(indent+" ") + indent + "else:\n" + branch(indent+" ")
	}
	l := checkLayout(t, compiled(t, "def f():\n"+branch(" "), bc.V313)[1])
	if l.width > 1400 || !slices.IsSortedFunc(l.boxes, func(a, b box) int { return a.y - b.y }) {
		t.Errorf("the graph is %d pixels wide, with its blocks at %v", l.width, l.cells)
	}
}

// texts returns all the text in an SVG, which must be well formed.
func texts(t testing.TB, graphs []*Graph) string {
	var svg, text bytes.Buffer
	if err := WriteSVG(&svg, graphs); err != nil {
		t.Fatal(err)
	}
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return text.String()
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
}

func TestSourceStaysText(t *testing.T) {
	graphs := compiled(t, "x = '</text><script>\"&\\\\' # \x1b\uffff好", bc.V313)
	if got := texts(t, graphs); !strings.Contains(got, `x = '</text><script>"&\\' # \x1b\uffff好`) {
		t.Errorf("SVG: %s", got)
	}
	var dot, mermaid strings.Builder
	if err := WriteDot(&dot, graphs); err != nil || !strings.Contains(dot.String(), `<script>\"&amp;\\\\'`) {
		t.Errorf("dot: %v, %s", err, &dot)
	}
	if err := WriteMermaid(&mermaid, graphs); err != nil || !strings.Contains(mermaid.String(), `#60;script#62;#34;#38;`) {
		t.Errorf("Mermaid: %v, %s", err, &mermaid)
	}
}

func samples(t testing.TB) (all [][]byte) {
	for _, v := range bc.Versions {
		data, err := os.ReadFile(filepath.Join("..", "dis", "testdata", "sample-"+v.String()+".pyc"))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, data)
	}
	return all
}

func TestEveryVersion(t *testing.T) {
	for _, data := range samples(t) {
		_, code, err := marshal.ReadPyc(data)
		if err != nil {
			t.Fatal(err)
		}
		kinds := map[Kind]bool{}
		for _, g := range graphsOf(code, "") {
			for _, e := range checkLayout(t, g).Edges {
				kinds[e.Kind] = true
			}
		}
		if len(kinds) != int(Exception)+1 {
			t.Errorf("%v has only %v", code.Version, kinds)
		}
	}
}

func FuzzPyc(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, code, err := marshal.ReadPyc(data); err == nil {
			texts(t, graphsOf(code, ""))
		}
	})
}

func BenchmarkSVG(b *testing.B) {
	for _, parts := range []int{50, 500} {
		code := compiled(b, long(parts), bc.V313)[0].Code
		b.Run(fmt.Sprint(10*parts, "lines"), func(b *testing.B) {
			for b.Loop() {
				if err := WriteSVG(io.Discard, graphsOf(code, "")); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
