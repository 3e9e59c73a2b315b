package flowgraph

import (
	"cmp"
	"slices"
)

// A cell is a block's place in the grid. Every edge that closes no cycle goes down.
type cell struct{ row, column int }

// order lists the blocks so that each follows those that lead to it, and otherwise as the code has them.
func (g *Graph) order() []int {
	waiting := make([]int, len(g.Blocks))
	for _, e := range g.Edges {
		if !e.back {
			waiting[e.To]++
		}
	}
	order := make([]int, 0, len(g.Blocks))
	var take func(b, upTo int)
	take = func(b, upTo int) {
		order = append(order, b)
		for _, i := range g.Blocks[b].out {
			if e := g.Edges[i]; !e.back {
				if waiting[e.To]--; waiting[e.To] == 0 && e.To < upTo {
					take(e.To, upTo) // it was passed over
				}
			}
		}
	}
	for b := range g.Blocks {
		if waiting[b] == 0 {
			take(b, b)
		}
	}
	return order
}

// grid gives each block a cell. The longest way through stays in the first column,
// and what branches off stands to its right, so a long function makes a tall, narrow picture.
func (g *Graph) grid() []cell {
	order, cells := g.order(), make([]cell, len(g.Blocks))
	// lowest is the row of the lowest block that jumps back to each, and loopOf the head of the loop that each follows.
	lowest, loopOf := make([]int, len(g.Blocks)), slices.Repeat([]int{nowhere}, len(g.Blocks))
	for _, b := range order {
		if head := loopOf[b]; head != nowhere {
			cells[b].row = max(cells[b].row, lowest[head]+1)
		}
		if b > 0 && !g.Blocks[b].Reached {
			cells[b].row = max(cells[b].row, cells[b-1].row)
		}
		for _, i := range g.Blocks[b].out {
			e := g.Edges[i]
			if e.back {
				lowest[e.To] = max(lowest[e.To], cells[b].row)
				continue
			}
			if cells[e.To].row = max(cells[e.To].row, cells[b].row+1); e.Jumps && e.Kind == False {
				loopOf[e.To] = b
			}
		}
	}
	g.assignColumns(order, cells)
	return cells
}

// stack places the blocks one under another as the code has them, for a graph whose branches
// are too many to stand side by side. Only a branch that goes no further stands to the right.
func (g *Graph) stack(cells []cell) {
	waysOn := func(b int) (count int) {
		for _, i := range g.Blocks[b].out {
			if e := g.Edges[i]; !e.back && e.Kind != Exception {
				count++
			}
		}
		return count
	}
	lowest, row, forked := make([]int, len(cells)), 0, false
	for _, b := range g.order() {
		row = max(row, lowest[b])
		if cells[b] = (cell{row, 0}); forked && waysOn(b) == 0 {
			cells[b].column = 1
		} else {
			row++
		}
		forked = waysOn(b) > 1
		for _, i := range g.Blocks[b].out {
			lowest[g.Edges[i].To] = cells[b].row + 1
		}
	}
}

func (g *Graph) assignColumns(order []int, cells []cell) {
	length := make([]int, len(g.Blocks)) // of the longest ordinary way on
	for _, b := range slices.Backward(order) {
		for _, i := range g.Blocks[b].out {
			if e := g.Edges[i]; !e.back && e.Kind != Exception {
				length[b] = max(length[b], length[e.To]+1)
			}
		}
	}
	wish := slices.Repeat([]int{len(g.Blocks)}, len(g.Blocks))
	wish[0] = 0
	slices.SortStableFunc(order, func(a, b int) int { return cells[a].row - cells[b].row })
	for len(order) > 0 {
		n := 1
		for n < len(order) && cells[order[n]].row == cells[order[0]].row {
			n++
		}
		slices.SortFunc(order[:n], func(a, b int) int { return cmp.Or(wish[a]-wish[b], length[b]-length[a], a-b) })
		free := 0
		for _, b := range order[:n] {
			cells[b].column = min(max(wish[b], free), max(free, 1))
			free = cells[b].column + 1
			for _, i := range g.Blocks[b].out {
				e, column := g.Edges[i], cells[b].column
				if e.Kind == Exception {
					column++
				}
				wish[e.To] = min(wish[e.To], column)
			}
		}
		order = order[n:]
	}
}

// A span is a stretch of a gutter, ends included.
type span struct{ from, to int }

// searchedLanes bounds the search for the first free lane, which is quadratic where thousands of spans overlap.
const searchedLanes = 32

// lanes gives each span a lane in which it meets no other, and returns how many
// there are. The shortest get the first, so that nested ones do not cross.
func lanes(spans []span) (of []int, count int) {
	of = make([]int, len(spans))
	order := make([]int, len(spans))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(spans[a].to-spans[a].from-(spans[b].to-spans[b].from), a-b)
	})
	var taken [searchedLanes][]span // each in order
	rest := slices.DeleteFunc(order, func(i int) bool {
		for n, lane := range &taken {
			at, _ := slices.BinarySearchFunc(lane, spans[i].from, func(other span, from int) int { return other.to - from })
			if at == len(lane) || lane[at].from > spans[i].to {
				of[i], taken[n], count = n, slices.Insert(lane, at, spans[i]), max(count, n+1)
				return true
			}
		}
		return false
	})
	// The rest come in the order of their ends, and each tries only the lane that has been free the longest.
	slices.SortStableFunc(rest, func(a, b int) int { return spans[a].to - spans[b].to })
	oldest := 0
	for _, i := range rest {
		if before := rest[oldest]; spans[before].to < spans[i].from {
			of[i], oldest = of[before], oldest+1
		} else {
			of[i], count = count, count+1
		}
	}
	return of, count
}
