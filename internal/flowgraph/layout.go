package flowgraph

// Blocks stand in a grid, and edges keep to the gutters between its rows and columns,
// so none ever crosses a block. Edges of one kind that come to a block from one side
// join in a trunk: a "try" of fifty blocks needs one lane, not fifty.

import "slices"

// Sizes, in pixels.
const (
	charWidth  = 7.25 // of the 12-pixel fixed-width fonts that the style sheet names
	lineHeight = 17
	padding    = 8
	portWidth  = 84 // what an edge and its label need under a block
	labelBand  = 20 // under each row of blocks
	arrowBand  = 12 // above each
	laneWidth  = 10
)

func textWidth(columns int) int { return int(float64(columns)*charWidth + 1) }

type point struct{ x, y int }

type box struct {
	point
	width, height int
	lines         []line
}

// A trunk is the last part of some edges: a lane down or up a gutter, if any of them
// needs one, and then a track above the block, to a port on its top.
type trunk struct {
	to        int
	kind      Kind
	fromRight bool
	back      bool

	rows  span // the gutters that its lane joins; to is 0 if it has no lane
	lane  int  // x
	port  int  // x
	reach span // of its track
	track int  // y
}

// A route is how one edge reaches its trunk: straight down through empty cells, or by a track under its block.
type route struct {
	trunk *trunk // nil if it goes straight down into its target
	drops bool
	port  int // x
	track int // y
}

// A layout has the place of everything in a graph's picture.
type layout struct {
	*Graph
	cells         []cell
	boxes         []box
	routes        []route // by edge
	trunks        []*trunk
	rows, columns int
	digits        int // of the widest number at the start of a line
	width, height int
	stacked       bool // see Graph.stack
}

// mostAbreast is about how many blocks a screen has room for, side by side.
const mostAbreast = 4

func (g *Graph) layOut() *layout {
	l := &layout{Graph: g, boxes: make([]box, len(g.Blocks)), routes: make([]route, len(g.Edges))}
	if len(g.Blocks) == 0 {
		return l
	}
	l.cells = g.grid()
	if l.stacked = slices.ContainsFunc(l.cells, func(c cell) bool { return c.column >= mostAbreast }); l.stacked {
		g.stack(l.cells)
	}
	for _, c := range l.cells {
		l.rows, l.columns = max(l.rows, c.row+1), max(l.columns, c.column+1)
	}
	l.measure()
	l.findTrunks()
	l.placeColumns()
	l.placePorts()
	l.placeRows()
	return l
}

func (l *layout) measure() {
	largest := 0
	for i, b := range l.Blocks {
		l.boxes[i].lines = l.lines(b)
		for _, line := range l.boxes[i].lines {
			largest = max(largest, line.number)
		}
	}
	for ; largest > 0 || l.digits == 0; largest /= 10 {
		l.digits++
	}
	for i := range l.boxes {
		b := &l.boxes[i]
		b.width, b.height = max(len(l.Blocks[i].out), 2)*portWidth+2*padding, len(b.lines)*lineHeight+padding
		for _, line := range b.lines {
			b.width = max(b.width, textWidth(l.digits+1+line.columns())+2*padding)
		}
	}
}

func (l *layout) findTrunks() {
	// below is the row of the next block in the same column.
	below, last := make([]int, len(l.cells)), slices.Repeat([]int{l.rows}, l.columns)
	order := l.order()
	slices.SortFunc(order, func(a, b int) int { return l.cells[b].row - l.cells[a].row })
	for _, b := range order {
		below[b], last[l.cells[b].column] = last[l.cells[b].column], l.cells[b].row
	}
	known := map[trunk]*trunk{}
	for i, e := range l.Edges {
		from, to := l.cells[e.From], l.cells[e.To]
		r := &l.routes[i]
		if r.drops = !e.back && to.row <= below[e.From]; r.drops && from.column == to.column {
			continue
		}
		key := trunk{to: e.To, kind: e.Kind, back: e.back, fromRight: from.column > to.column || from.column == to.column && !e.back}
		if known[key] == nil {
			known[key] = new(key)
			l.trunks = append(l.trunks, known[key])
		}
		r.trunk = known[key]
		// Gutter n lies above row n.
		if t := r.trunk; !r.drops && t.rows.to == 0 {
			t.rows = span{min(from.row+1, to.row), max(from.row+1, to.row)}
		} else if !r.drops {
			t.rows = span{min(t.rows.from, from.row+1), max(t.rows.to, from.row+1)}
		}
	}
}

func (l *layout) placeColumns() {
	widths := make([]int, l.columns+1)
	for b, c := range l.cells {
		widths[c.column] = max(widths[c.column], l.boxes[b].width)
	}
	// Each gutter has the lanes to the right of one column, and then those to the left of the next.
	sides := make([][]*trunk, 2*l.columns)
	for _, t := range l.trunks {
		if side := 2 * l.cells[t.to].column; t.rows.to != 0 && t.fromRight {
			sides[side+1] = append(sides[side+1], t)
		} else if t.rows.to != 0 {
			sides[side] = append(sides[side], t)
		}
	}
	lefts, x := make([]int, l.columns), 0
	for side, trunks := range sides {
		spans := make([]span, len(trunks))
		for i, t := range trunks {
			spans[i] = t.rows
		}
		of, count := lanes(spans)
		for i, t := range trunks {
			if t.lane = x + (of[i]+1)*laneWidth + 2; side%2 == 0 {
				t.lane = x + (count-of[i])*laneWidth - 2
			}
		}
		if x += (count + 1) * laneWidth; side%2 == 0 {
			lefts[side/2] = x
			x += widths[side/2]
		}
	}
	for b, c := range l.cells {
		l.boxes[b].x, l.boxes[b].width = lefts[c.column], widths[c.column]
	}
	l.width = x
}

func (l *layout) placePorts() {
	arrived := make([][2]int, len(l.boxes)) // on the left and on the right
	for _, t := range l.trunks {
		b, counts := l.boxes[t.to], &arrived[t.to]
		if t.fromRight {
			t.port = b.x + b.width - 12 - counts[1]*laneWidth
			counts[1]++
		} else {
			t.port = b.x + 12 + counts[0]*laneWidth
			counts[0]++
		}
	}
	// A block's edges leave it in the order of where they go, so that they do not cross.
	heading := func(i int) int {
		switch r := l.routes[i]; {
		case r.trunk == nil:
			return l.boxes[l.Edges[i].To].x
		case r.drops:
			return r.trunk.port
		default:
			return r.trunk.lane
		}
	}
	for i, b := range l.Blocks {
		out := slices.Clone(b.out)
		slices.SortStableFunc(out, func(a, b int) int { return heading(a) - heading(b) })
		for n, edge := range out {
			l.routes[edge].port = l.boxes[i].x + 36 + n*portWidth
		}
	}
}

// A track is a level stretch in the gutter between two rows.
type track struct {
	span
	y *int
}

func between(a, b int) span { return span{min(a, b) - 4, max(a, b) + 4} }

func (s span) with(other span) span { return span{min(s.from, other.from), max(s.to, other.to)} }

// findTracks returns those of each gutter: the ones that leave the row above, and the ones that enter the row below.
func (l *layout) findTracks() [][2][]track {
	gutters := make([][2][]track, l.rows+1)
	for _, t := range l.trunks {
		t.reach = between(t.port, t.port)
	}
	for i, e := range l.Edges {
		switch r := &l.routes[i]; {
		case r.trunk == nil:
		case r.drops:
			r.trunk.reach = r.trunk.reach.with(between(r.port, r.port))
		default:
			r.trunk.reach = r.trunk.reach.with(between(r.trunk.lane, r.trunk.lane))
			leaving := &gutters[l.cells[e.From].row+1][0]
			*leaving = append(*leaving, track{between(r.port, r.trunk.lane), &r.track})
		}
	}
	for _, t := range l.trunks {
		entering := &gutters[l.cells[t.to].row][1]
		*entering = append(*entering, track{t.reach, &t.track})
	}
	return gutters
}

func (l *layout) placeRows() {
	heights, tops := make([]int, l.rows+1), make([]int, l.rows+1)
	for b, c := range l.cells {
		heights[c.row] = max(heights[c.row], l.boxes[b].height)
	}
	y := 0
	for row, gutter := range l.findTracks() {
		if row > 0 {
			y += labelBand
		}
		for half, tracks := range gutter {
			spans := make([]span, len(tracks))
			for i, t := range tracks {
				spans[i] = t.span
			}
			of, count := lanes(spans)
			for i, t := range tracks {
				if *t.y = y + 2 + of[i]*laneWidth; half == 1 {
					*t.y = y + 2 + (count-1-of[i])*laneWidth
				}
			}
			y += count * laneWidth
		}
		tops[row] = y + arrowBand
		y = tops[row] + heights[row]
	}
	for b, c := range l.cells {
		l.boxes[b].y = tops[c.row]
	}
	l.height = y
}

// path returns the corners of an edge, from its block's bottom to its target's top.
func (l *layout) path(edge int) []point {
	r, from, to := &l.routes[edge], &l.boxes[l.Edges[edge].From], &l.boxes[l.Edges[edge].To]
	start, t := point{r.port, from.y + from.height}, r.trunk
	switch {
	case t == nil:
		return []point{start, {r.port, to.y}}
	case r.drops:
		return []point{start, {r.port, t.track}, {t.port, t.track}, {t.port, to.y}}
	}
	return []point{start, {r.port, r.track}, {t.lane, r.track}, {t.lane, t.track}, {t.port, t.track}, {t.port, to.y}}
}
