package flowgraph

import (
	"slices"
	"strconv"
	"strings"
)

// A Picture is a drawing in parts, so that a page that has [Style] need hold only those in view.
type Picture struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Arrows []Arrow `json:"arrows"`
	Boxes  []Box   `json:"boxes"` // by block
}

// An Arrow is an edge as drawn.
type Arrow struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Top    int    `json:"top"`
	Bottom int    `json:"bottom"`
	Class  string `json:"class"`
	SVG    string `json:"svg"` // what goes in a <g> of that class
}

// A Box is a block as drawn.
type Box struct {
	Class string `json:"class"`
	Place [4]int `json:"place"` // x, y, width and height
	// Lines each start with a number, after spaces that line the numbers up.
	Lines []string `json:"lines"`
	Rows  []int    `json:"rows"` // by line; -1 for source
}

// addArrow takes what d has drawn as the edge with those corners.
func (p *Picture) addArrow(d *drawing, e *Edge, class string, corners []point) {
	byHeight := func(a, b point) int { return a.y - b.y }
	p.Arrows = append(p.Arrows, Arrow{e.From, e.To, slices.MinFunc(corners, byHeight).y, slices.MaxFunc(corners, byHeight).y, class, string(d.svg)})
	d.svg = d.svg[:0]
}

// Picture returns the graph alone.
func (g *Graph) Picture() Picture {
	l := g.layOut()
	p := Picture{l.width, l.height, make([]Arrow, 0, len(l.Edges)), make([]Box, len(l.boxes))}
	var d drawing
	for i := range l.Edges {
		e, path := &l.Edges[i], l.path(i)
		d.edge(path, e.Label)
		p.addArrow(&d, e, l.edgeClass(e), path)
	}
	for i, b := range l.boxes {
		box := Box{l.shade(i), [4]int{b.x, b.y, b.width, b.height}, make([]string, len(b.lines)), make([]int, len(b.lines))}
		for n, line := range b.lines {
			number := strconv.Itoa(line.number)
			box.Lines[n], box.Rows[n] = strings.Repeat(" ", l.digits-len(number))+number+" "+line.text(), line.row
		}
		p.Boxes[i] = box
	}
	return p
}

// Jumps returns the arrows that go beside a listing whose rows are so high.
func (g *Graph) Jumps(rowHeight int) Picture {
	a := g.placeArrows()
	p := Picture{Width: a.width, Height: len(g.Rows) * rowHeight, Arrows: make([]Arrow, 0, len(a.jumps))}
	var d drawing
	for i, e := range a.jumps {
		path := a.path(i, func(row int) int { return row*rowHeight + rowHeight/2 })
		d.arrow(path...)
		p.addArrow(&d, e, g.edgeClass(e), path)
	}
	return p
}
