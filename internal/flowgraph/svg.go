package flowgraph

import (
	"io"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/dis"
)

// baseline is how far below the top of its line the text stands.
const baseline = 13

// draw draws a line whose top left corner is at, with room for a number of so many digits.
func (l line) draw(d *drawing, at point, digits int) {
	at.y += baseline
	number := point{at.x + textWidth(digits), at.y}
	if at.x += textWidth(digits + 1); l.row == nowhere {
		d.number("line", number, l.number)
		d.text("source", at, l.operand)
		return
	}
	d.number("number", number, l.number)
	d.text("op", at, l.op)
	d.text("operand", point{at.x + textWidth(len(l.op)+1), at.y}, l.operand)
}

func (g *Graph) shade(block int) string {
	if !g.Blocks[block].Reached {
		return "unreached"
	}
	return "shade" + strconv.Itoa(block%shadeCount)
}

func (g *Graph) edgeClass(e *Edge) string {
	if !g.Blocks[e.From].Reached {
		return "edge unreached " + e.Kind.String()
	}
	return "edge " + e.Kind.String()
}

func (d *drawing) edge(path []point, label string) {
	d.arrow(path...)
	d.text("label", point{path[0].x + 5, path[0].y + baseline}, label)
}

func (l *layout) draw(d *drawing) {
	for i := range l.Edges {
		e, path := &l.Edges[i], l.path(i)
		d.open("g", l.edgeClass(e))
		d.add(">")
		d.edge(path, e.Label)
		d.add("</g>\n")
	}
	for i, b := range l.boxes {
		d.open("g", "block "+l.shade(i))
		d.add(`><rect class="box" x="#" y="#" width="#" height="#" rx="6"/>`, b.x, b.y, b.width, b.height)
		for n, line := range b.lines {
			line.draw(d, point{b.x + padding, b.y + padding/2 + n*lineHeight}, l.digits)
		}
		d.add("</g>\n")
	}
}

// Distances in a picture of several graphs.
const (
	margin  = 20
	gap     = 36
	heading = 30
)

// WriteSVG writes a picture of graphs, one below another, each with its listing beside it.
func WriteSVG(w io.Writer, graphs []*Graph) error {
	var legend drawing
	size := point{legend.legend(point{margin, margin}), margin + heading}
	listings, tops := make([]listing, len(graphs)), make([]int, len(graphs))
	for i, g := range graphs {
		l := g.layOut()
		listings[i], tops[i] = l.placeListing(), size.y
		size.x = max(size.x, margin+listings[i].size.x+gap+l.width, margin+textWidth(dis.Columns(g.title())*5/4))
		size.y += heading + max(listings[i].size.y+gap, l.height)
	}
	size.x += margin
	d := drawing{w: w}
	d.add(`<svg xmlns="http://www.w3.org/2000/svg" class="flow" width="#" height="#" viewBox="0 0 # #">`+"\n", size.x, size.y, size.x, size.y)
	d.add("<style>" + strings.TrimSpace(Style("@media (prefers-color-scheme: dark)")) + "</style>\n")
	d.add(`<rect class="paper" width="100%" height="100%"/>` + "\n" + string(legend.svg))
	for i, s := range listings {
		d.text("title", point{margin, tops[i] + baseline}, s.graph.title())
		d.add(`<g transform="translate(# #)">`+"\n", margin, tops[i]+heading)
		s.draw(&d)
		d.add(`</g><g transform="translate(# #)">`+"\n", margin+s.size.x+gap, tops[i]+heading-arrowBand)
		s.graph.draw(&d)
		d.add("</g>\n")
	}
	d.add("</svg>\n")
	d.flush()
	return d.err
}

// legend draws the key to the edges' colours, and returns where it ends.
func (d *drawing) legend(at point) int {
	for kind := range Exception + 1 {
		d.open("g", "edge "+kind.String())
		d.add(">")
		d.arrow(at, point{at.x + 28, at.y})
		d.text("label", point{at.x + 33, at.y + 4}, kind.String())
		d.add("</g>\n")
		at.x += 48 + textWidth(len(kind.String()))
	}
	return at.x
}
