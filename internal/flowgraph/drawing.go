package flowgraph

import (
	"cmp"
	"html"
	"io"
	"strconv"
	"strings"
)

// A drawing is SVG in the making. If it has a writer, it passes its text on as that grows.
type drawing struct {
	svg []byte
	w   io.Writer
	err error
}

// add adds markup in which each "#" stands for the next number. fmt would take three times as long.
func (d *drawing) add(markup string, numbers ...int) {
	for _, n := range numbers {
		at := strings.IndexByte(markup, '#')
		d.svg, markup = strconv.AppendInt(append(d.svg, markup[:at]...), int64(n), 10), markup[at+1:]
	}
	if d.svg = append(d.svg, markup...); d.w != nil && len(d.svg) >= 60<<10 {
		d.flush()
	}
}

func (d *drawing) flush() {
	if d.err == nil {
		_, d.err = d.w.Write(d.svg)
	}
	d.svg = d.svg[:0]
}

// open starts a tag, and leaves room for more attributes.
func (d *drawing) open(tag, class string) {
	d.svg = append(append(append(append(append(d.svg, '<'), tag...), ` class="`...), class...), '"')
}

func (d *drawing) text(class string, at point, text string) {
	if text != "" {
		d.open("text", class)
		d.add(` x="#" y="#">`, at.x, at.y)
		d.svg = append(append(d.svg, html.EscapeString(text)...), "</text>"...)
	}
}

func (d *drawing) number(class string, at point, n int) {
	d.open("text", class)
	d.add(` x="#" y="#">#</text>`, at.x, at.y, n)
}

// arrow draws a line with round corners through points, and a head at the last.
func (d *drawing) arrow(points ...point) {
	toward := func(from, to point, distance int) point {
		return point{from.x + cmp.Compare(to.x, from.x)*distance, from.y + cmp.Compare(to.y, from.y)*distance}
	}
	apart := func(a, b point) int { return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) }
	tip := points[len(points)-1]
	base := toward(tip, points[len(points)-2], 7)
	// It is drawn from its head, so that the dashes of edges that share a trunk fall together.
	d.add(`<path class="way" d="M# #`, base.x, base.y)
	for i := len(points) - 2; i > 0; i-- {
		corner := points[i]
		radius := min(6, apart(corner, points[i-1])/2, apart(corner, points[i+1])/2)
		in, out := toward(corner, points[i+1], radius), toward(corner, points[i-1], radius)
		d.add("L# #Q# # # #", in.x, in.y, corner.x, corner.y, out.x, out.y)
	}
	wing := point{(base.y - tip.y) * 4 / 7, (base.x - tip.x) * 4 / 7}
	d.add(`L# #"/><path class="head" d="M# #L# #L# #Z"/>`, points[0].x, points[0].y, tip.x, tip.y, base.x+wing.x, base.y+wing.y, base.x-wing.x, base.y-wing.y)
}
