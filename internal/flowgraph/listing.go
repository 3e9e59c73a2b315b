package flowgraph

// The listing that stands beside a graph, and the arrows that stand beside that.

// mostArrowLanes bounds the room for arrows. Further ones share the last lane.
const mostArrowLanes = 12

const arrowLaneWidth = 7

// arrows are a graph's jumps, each in a lane.
type arrows struct {
	*Graph
	jumps []*Edge
	lanes []int
	width int
}

func (g *Graph) placeArrows() arrows {
	a := arrows{Graph: g}
	var spans []span
	for i := range g.Edges {
		if e := &g.Edges[i]; e.Jumps {
			from, to := g.Blocks[e.From].End-1, g.Blocks[e.To].First
			a.jumps, spans = append(a.jumps, e), append(spans, span{min(from, to), max(from, to)})
		}
	}
	var count int
	if a.lanes, count = lanes(spans); count > 0 {
		a.width = min(count, mostArrowLanes)*arrowLaneWidth + 12
	}
	return a
}

// path returns the corners of the i'th, given each row's y.
func (a arrows) path(i int, middle func(row int) int) []point {
	e := a.jumps[i]
	x, from, to := a.width-14-min(a.lanes[i], mostArrowLanes-1)*arrowLaneWidth, middle(a.Blocks[e.From].End-1)+3, middle(a.Blocks[e.To].First)-2
	return []point{{a.width, from}, {x, from}, {x, to}, {a.width, to}}
}

// A listing has every instruction in order, each on its block's shade.
type listing struct {
	graph  *layout
	arrows arrows
	tops   []int // by row
	size   point // with the arrows
}

func (l *layout) placeListing() listing {
	s := listing{graph: l, arrows: l.placeArrows(), tops: make([]int, len(l.Rows))}
	columns := 0
	for _, b := range l.boxes {
		if l.stacked { // the rows keep level with their block
			s.size.y = max(s.size.y, b.y-arrowBand)
		}
		for _, line := range b.lines {
			if line.row != nowhere {
				s.tops[line.row], s.size.y, columns = s.size.y, s.size.y+lineHeight, max(columns, line.columns())
			}
		}
	}
	s.size.x = s.arrows.width + textWidth(2*l.digits+3+columns) + 2*padding
	return s
}

func (s listing) draw(d *drawing) {
	l, left := s.graph, s.arrows.width
	for i, e := range s.arrows.jumps {
		d.open("g", l.edgeClass(e))
		d.add(">")
		d.arrow(s.arrows.path(i, func(row int) int { return s.tops[row] + lineHeight/2 })...)
		d.add("</g>\n")
	}
	for i, b := range l.Blocks {
		d.open("g", l.shade(i))
		d.add(`><rect class="band" x="#" y="#" width="#" height="#"/>`, left, s.tops[b.First], s.size.x-left, (b.End-b.First)*lineHeight)
		for _, line := range l.boxes[i].lines {
			if line.row == nowhere {
				continue
			}
			at := point{left + padding, s.tops[line.row]}
			if r := &l.Rows[line.row]; r.StartsLine && r.Position.Line > 0 {
				d.number("line", point{at.x + textWidth(l.digits), at.y + baseline}, int(r.Position.Line))
			}
			line.draw(d, point{at.x + textWidth(l.digits+2), at.y}, l.digits)
		}
		d.add("</g>\n")
	}
}
