package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// A table prints Markdown a row at a time, and keeps what the means need.
type table struct {
	out    io.Writer
	rivals []rival
	ratios [][]cost // for each rival, one for each program in the mean
}

func newTable(out io.Writer, rivals []rival) *table {
	t := &table{out, rivals, make([][]cost, len(rivals))}
	fmt.Fprint(out, "Wall and CPU: how many times as fast as the other pitu is. Memory: pitu's peak over the other's.\n\n")
	heads := []string{"pitu ms", "pitu MB"}
	for _, r := range rivals {
		heads = append(heads, r.name+" wall", r.name+" CPU", r.name+" memory")
	}
	t.row("Program", heads)
	t.row("---", slices.Repeat([]string{"---:"}, len(heads)))
	return t
}

func (t *table) row(name string, cells []string) {
	fmt.Fprintf(t.out, "| %-26s |", name)
	for _, cell := range cells {
		fmt.Fprintf(t.out, " %7s |", cell)
	}
	fmt.Fprintln(t.out)
}

func (t *table) note(name, text string) { t.row(name, []string{text}) }

func (t *table) add(name string, own cost, others []cost, inMean bool) {
	cells := []string{fmt.Sprintf("%.1f", own.cpu*1000), fmt.Sprintf("%.0f", own.memory/1e6)}
	for i, other := range others {
		var ratio cost
		if other != (cost{}) {
			ratio = cost{other.wall / own.wall, other.cpu / own.cpu, own.memory / other.memory}
			if inMean {
				t.ratios[i] = append(t.ratios[i], ratio)
			}
		}
		cells = append(cells, ratioCells(ratio)...)
	}
	t.row(name, cells)
}

// finish prints the means, and how many programs are behind each.
func (t *table) finish() {
	cells := []string{"", ""}
	var counts []string
	for i, ratios := range t.ratios {
		cells = append(cells, ratioCells(geometricMean(ratios))...)
		counts = append(counts, fmt.Sprintf("%d for %s", len(ratios), t.rivals[i].name))
	}
	t.row("**Geometric mean**", cells)
	fmt.Fprintf(t.out, "\n\"pitu ms\" is CPU time. Programs in the mean, which leaves out memory_* and startup: %s.\n", strings.Join(counts, ", "))
}

func ratioCells(ratio cost) []string {
	if ratio == (cost{}) {
		return []string{"-", "-", "-"}
	}
	return strings.Fields(fmt.Sprintf("%.2fx %.2fx %.2fx", ratio.wall, ratio.cpu, ratio.memory))
}

func geometricMean(ratios []cost) cost {
	if len(ratios) == 0 {
		return cost{}
	}
	mean, root := cost{1, 1, 1}, 1/float64(len(ratios))
	for _, r := range ratios {
		mean.wall *= math.Pow(r.wall, root)
		mean.cpu *= math.Pow(r.cpu, root)
		mean.memory *= math.Pow(r.memory, root)
	}
	return mean
}
