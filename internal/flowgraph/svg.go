package flowgraph

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/dis"
)

// A drawing is SVG in the making.
type drawing struct{ bytes.Buffer }

func (d *drawing) add(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *drawing) text(class string, at point, text string) {
	if text != "" {
		// Most of a picture is this, and fmt takes three times as long.
		b := append(append(d.AvailableBuffer(), `<text class="`...), class...)
		b = strconv.AppendInt(append(b, `" x="`...), int64(at.x), 10)
		b = strconv.AppendInt(append(b, `" y="`...), int64(at.y), 10)
		d.Write(append(append(append(b, `">`...), html.EscapeString(text)...), "</text>"...))
	}
}

// baseline is how far below the top of its line the text stands.
const baseline = 13

// line draws a line of text whose top left corner is at, with room for a number of so many digits.
func (d *drawing) line(l line, at point, digits int) {
	at.y += baseline
	number := point{at.x + textWidth(digits), at.y}
	if at.x += textWidth(digits + 1); l.row == nowhere {
		d.text("line", number, strconv.Itoa(l.number))
		d.text("source", at, l.operand)
		return
	}
	d.text("number", number, strconv.Itoa(l.number))
	d.text("op", at, l.op)
	d.text("operand", point{at.x + textWidth(len(l.op)+1), at.y}, l.operand)
}

// arrow draws a line with round corners through points, and a head at the last.
func (d *drawing) arrow(points []point) {
	toward := func(from, to point, distance int) point {
		return point{from.x + cmp.Compare(to.x, from.x)*distance, from.y + cmp.Compare(to.y, from.y)*distance}
	}
	apart := func(a, b point) int { return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) }
	tip := points[len(points)-1]
	base := toward(tip, points[len(points)-2], 7)
	// It is drawn from its head, so that the dashes of edges that share a trunk fall together.
	d.add(`<path class="way" d="M%d %d`, base.x, base.y)
	for i := len(points) - 2; i > 0; i-- {
		corner := points[i]
		radius := min(6, apart(corner, points[i-1])/2, apart(corner, points[i+1])/2)
		in, out := toward(corner, points[i+1], radius), toward(corner, points[i-1], radius)
		d.add("L%d %dQ%d %d %d %d", in.x, in.y, corner.x, corner.y, out.x, out.y)
	}
	wing := point{(base.y - tip.y) * 4 / 7, (base.x - tip.x) * 4 / 7}
	d.add(`L%d %d"/><path class="head" d="M%d %dL%d %dL%d %dZ"/>`, points[0].x, points[0].y, tip.x, tip.y, base.x+wing.x, base.y+wing.y, base.x-wing.x, base.y-wing.y)
}

func (g *Graph) shade(block int) string {
	if !g.Blocks[block].Reached {
		return "unreached"
	}
	return "shade" + strconv.Itoa(block%shadeCount)
}

func (g *Graph) edgeClass(e Edge) string {
	if !g.Blocks[e.From].Reached {
		return "edge unreached " + e.Kind.String()
	}
	return "edge " + e.Kind.String()
}

func (l *layout) draw(d *drawing) {
	for i, e := range l.Edges {
		path := l.path(i)
		d.add(`<g class="%s" data-edge="%d %d">`, l.edgeClass(e), e.From, e.To)
		d.arrow(path)
		d.text("label", point{path[0].x + 5, path[0].y + baseline}, e.Label)
		d.add("</g>\n")
	}
	for i, b := range l.boxes {
		d.add(`<g class="block %s"><rect class="box" x="%d" y="%d" width="%d" height="%d" rx="6"/>`, l.shade(i), b.x, b.y, b.width, b.height)
		for n, line := range b.lines {
			at := point{b.x + padding, b.y + padding/2 + n*lineHeight}
			if line.row != nowhere {
				d.add(`<rect class="row" x="%d" y="%d" width="%d" height="%d"/>`, b.x+2, at.y, b.width-4, lineHeight)
			}
			d.line(line, at, l.digits)
		}
		d.add("</g>\n")
	}
}

// mostArrowLanes bounds the room for arrows beside a listing. Further ones share the last lane.
const mostArrowLanes = 12

// drawArrows draws the jumps to stand at the left of a listing, given each row's y. It returns their width.
func (g *Graph) drawArrows(d *drawing, middle func(row int) int) int {
	var jumps []Edge
	var spans []span
	for _, e := range g.Edges {
		if from, to := g.Blocks[e.From].End-1, g.Blocks[e.To].First; e.Jumps {
			jumps, spans = append(jumps, e), append(spans, span{min(from, to), max(from, to)})
		}
	}
	of, count := lanes(spans)
	if count == 0 {
		return 0
	}
	const lane = 7
	width := min(count, mostArrowLanes)*lane + 12
	for i, e := range jumps {
		row := g.Blocks[e.From].End - 1
		x, from, to := width-14-min(of[i], mostArrowLanes-1)*lane, middle(row)+3, middle(g.Blocks[e.To].First)-2
		d.add(`<g class="%s" data-row="%d">`, g.edgeClass(e), row)
		d.arrow([]point{{width, from}, {x, from}, {x, to}, {width, to}})
		d.add("</g>\n")
	}
	return width
}

// drawListing draws every instruction in order, each on its block's shade, and returns its size.
func (l *layout) drawListing(d *drawing) point {
	tops, bottom := make([]int, len(l.Rows)), 0
	for i, b := range l.Blocks {
		if l.stacked { // the rows keep level with their block
			bottom = max(bottom, l.boxes[i].y-arrowBand)
		}
		for row := b.First; row < b.End; row++ {
			tops[row], bottom = bottom, bottom+lineHeight
		}
	}
	left := l.drawArrows(d, func(row int) int { return tops[row] + lineHeight/2 })
	columns := 0
	for row := range l.Rows {
		columns = max(columns, dis.Columns(l.instruction(row).text()))
	}
	width := textWidth(2*l.digits+3+columns) + 2*padding
	for i, b := range l.Blocks {
		d.add(`<g class="%s"><rect class="band" x="%d" y="%d" width="%d" height="%d"/>`, l.shade(i), left, tops[b.First], width, (b.End-b.First)*lineHeight)
		for row := b.First; row < b.End; row++ {
			at := point{left + padding, tops[row]}
			if r := l.Rows[row]; r.StartsLine && r.Position.Line > 0 {
				d.text("line", point{at.x + textWidth(l.digits), at.y + baseline}, strconv.Itoa(int(r.Position.Line)))
			}
			d.line(l.instruction(row), point{at.x + textWidth(l.digits+2), at.y}, l.digits)
		}
		d.add("</g>\n")
	}
	return point{left + width, bottom}
}

// svgStart is the opening tag, given a width and a height.
const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" class="flow" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">` + "\n"

// element wraps a drawing as an <svg>.
func (d *drawing) element(size point) string {
	return fmt.Sprintf(svgStart, size.x, size.y) + d.String() + "</svg>\n"
}

// Picture returns the graph alone, as an <svg> for a page that has [Style].
// It has a "block" for each block and a "row" for each row, in order.
func (g *Graph) Picture() string {
	var d drawing
	l := g.layOut()
	l.draw(&d)
	return d.element(point{l.width, l.height})
}

// Arrows is like Picture, but has the jumps that go beside a listing whose rows are so high.
func (g *Graph) Arrows(rowHeight int) string {
	var d drawing
	width := g.drawArrows(&d, func(row int) int { return row*rowHeight + rowHeight/2 })
	return d.element(point{width, len(g.Rows) * rowHeight})
}

// WriteSVG writes a picture of graphs, one below another, each with its listing beside it.
func WriteSVG(w io.Writer, graphs []*Graph) error {
	const margin, gap, heading = 20, 36, 30
	var d drawing
	d.add("<style>%s</style>\n", strings.TrimSpace(Style("@media (prefers-color-scheme: dark)")))
	d.add(`<rect class="paper" width="100%%" height="100%%"/>` + "\n")
	size := point{d.legend(point{margin, margin}), margin + heading}
	for _, g := range graphs {
		l := g.layOut()
		d.text("title", point{margin, size.y + baseline}, g.title())
		size.y += heading
		d.add(`<g transform="translate(%d %d)">`+"\n", margin, size.y)
		listing := l.drawListing(&d)
		d.add(`</g><g transform="translate(%d %d)">`+"\n", margin+listing.x+gap, size.y-arrowBand)
		l.draw(&d)
		d.add("</g>\n")
		size.x = max(size.x, margin+listing.x+gap+l.width, margin+textWidth(dis.Columns(g.title())*5/4))
		size.y += max(listing.y+gap, l.height)
	}
	d.add("</svg>\n")
	_, err := io.Copy(w, io.MultiReader(strings.NewReader(fmt.Sprintf(svgStart, size.x+margin, size.y)), &d))
	return err
}

// legend draws the key to the edges' colours, and returns where it ends.
func (d *drawing) legend(at point) int {
	for kind := range Exception + 1 {
		d.add(`<g class="edge %v">`, kind)
		d.arrow([]point{at, {at.x + 28, at.y}})
		d.text("label", point{at.x + 33, at.y + 4}, kind.String())
		d.add("</g>\n")
		at.x += 48 + textWidth(len(kind.String()))
	}
	return at.x
}
