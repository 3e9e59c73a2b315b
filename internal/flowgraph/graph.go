// Package flowgraph finds a code object's basic blocks and the ways between them,
// and draws them as SVG, or writes them for Graphviz or Mermaid.
//
// It reads the bytecode of any version, and needs it neither verified nor run.
package flowgraph

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/dis"
)

// Graph is the control-flow graph of one code object.
type Graph struct {
	*dis.Listing
	Name    string
	Blocks  []Block
	Edges   []Edge // in the order of the blocks that they leave
	BlockOf []int  // by row

	source []string
}

// Block is a run of instructions that is entered only at its first, and that has one handler.
type Block struct {
	First, End int  // rows; End is not one of them
	Reached    bool // some path leads here

	out []int // indexes into Edges
}

// Edge is a way from one block to another.
type Edge struct {
	From, To int
	Kind     Kind
	Label    string
	Jumps    bool // the block's last instruction takes it by a jump

	back bool // it closes a cycle, or leads back from dead code
}

// Kind says why an edge is taken, and so what colour it has.
type Kind uint8

// The kinds of edge.
const (
	Next Kind = iota
	True
	False
	Loop
	Exception
)

func (k Kind) String() string { return [...]string{"next", "true", "false", "loop", "exception"}[k] }

// New returns the graph of a unit. source holds the lines of its file, or is nil.
func New(unit dis.Unit, source []string) *Graph {
	g := Of(dis.Disassemble(unit.Code), source)
	g.Name = dis.Printable(unit.QualName)
	return g
}

// Of is New for code that has been listed already. The graph has no name.
func Of(l *dis.Listing, source []string) *Graph {
	g := &Graph{Listing: l, source: source}
	flow := follow(g.Listing)
	g.findBlocks(flow)
	for i := range g.Blocks {
		last := flow[g.Blocks[i].End-1]
		for _, e := range last.exits {
			g.addEdge(Edge{From: i, To: g.BlockOf[e.row], Kind: e.kind, Label: e.label, Jumps: e.jumps})
		}
		if last.handler != nowhere {
			g.addEdge(Edge{From: i, To: g.BlockOf[last.handler], Kind: Exception, Label: "exception"})
		}
	}
	g.findLoops()
	return g
}

func (g *Graph) findBlocks(flow []passage) {
	g.BlockOf = make([]int, len(flow))
	starts := make([]bool, len(flow)+1)
	for i, p := range flow {
		if len(p.exits) != 1 || p.exits[0] != (exit{row: i + 1}) {
			starts[i+1] = true
			for _, e := range p.exits {
				starts[e.row] = true
			}
		}
		if p.handler != nowhere {
			starts[p.handler] = true
		}
	}
	for i, p := range flow {
		if i == 0 || starts[i] || p.handler != flow[i-1].handler {
			g.Blocks = append(g.Blocks, Block{First: i})
		}
		g.Blocks[len(g.Blocks)-1].End = i + 1
		g.BlockOf[i] = len(g.Blocks) - 1
	}
}

func (g *Graph) addEdge(e Edge) {
	g.Blocks[e.From].out = append(g.Blocks[e.From].out, len(g.Edges))
	g.Edges = append(g.Edges, e)
}

// findLoops marks the edges that close a cycle. A backward jump need not: from
// 3.12 a handler lies at the end of the code, and jumps back to what follows its "try".
func (g *Graph) findLoops() {
	seen, onPath := make([]bool, len(g.Blocks)), make([]bool, len(g.Blocks))
	var visit func(b int, reached bool)
	visit = func(b int, reached bool) {
		seen[b], onPath[b], g.Blocks[b].Reached = true, true, reached
		for _, i := range g.Blocks[b].out {
			switch e := &g.Edges[i]; {
			case !seen[e.To]:
				visit(e.To, reached)
			case onPath[e.To] && e.Kind == Exception, !reached && g.Blocks[e.To].Reached && e.To < b:
				e.back = true
			case onPath[e.To]:
				e.back, e.Kind, e.Label = true, Loop, strings.TrimPrefix(e.Label+", loop", ", ")
			}
		}
		onPath[b] = false
	}
	for b := range g.Blocks {
		if !seen[b] {
			visit(b, b == 0)
		}
	}
}

// A line is a line of text in a block: an instruction, or the source of those below it.
type line struct {
	row         int // or nowhere, for source
	number      int // the offset, or the line's number
	op, operand string
}

// mostColumns bounds the text of a line.
const mostColumns = 44

func (g *Graph) lines(b Block) []line {
	lines, last := make([]line, 0, (b.End-b.First)*5/4+1), 0
	for row := b.First; row < b.End; row++ {
		r := &g.Rows[row]
		if n := int(r.Position.Line); n > 0 && n != last {
			lines, last = append(lines, line{row: nowhere, number: n, operand: g.sourceLine(n)}), n
		}
		op := r.OpName()
		lines = append(lines, line{row, r.Offset, op, dis.Shorten(g.Operand(row), max(mostColumns-len(op)-1, 10))})
	}
	return lines
}

func (g *Graph) sourceLine(n int) string {
	if n > len(g.source) {
		return "line " + strconv.Itoa(n)
	}
	return dis.Printable(strings.ReplaceAll(dis.Shorten(strings.TrimSpace(g.source[n-1]), mostColumns), "\t", " "))
}

func (l line) text() string { return strings.TrimSpace(l.op + " " + l.operand) }

// columns is the width of its text.
func (l line) columns() int {
	if l.op != "" && l.operand != "" {
		return len(l.op) + 1 + dis.Columns(l.operand)
	}
	return len(l.op) + dis.Columns(l.operand)
}

// title names the graph.
func (g *Graph) title() string { return fmt.Sprintf("%s (Python %v)", g.Name, g.Code.Version) }
