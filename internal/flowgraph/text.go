package flowgraph

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// label returns a block's lines, each escaped and followed by end.
func (g *Graph) label(b Block, escape func(string) string, end string) string {
	var text strings.Builder
	for _, l := range g.lines(b) {
		if l.row == nowhere {
			text.WriteString(escape("# " + l.text()))
		} else {
			text.WriteString(escape(fmt.Sprint(l.number, " ", l.text())))
		}
		text.WriteString(end)
	}
	return text.String()
}

// WriteDot writes graphs in Graphviz's language.
func WriteDot(w io.Writer, graphs []*Graph) error {
	out := bufio.NewWriter(w)
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	fmt.Fprint(out, "digraph {\n  node [shape=box, style=\"rounded,filled\", fontname=monospace, fontsize=10]\n  edge [fontname=\"sans-serif\", fontsize=10]\n")
	for n, g := range graphs {
		fmt.Fprintf(out, "  subgraph cluster_%d {\n    label=\"%s\"\n", n, escape(g.title()))
		for i, b := range g.Blocks {
			fmt.Fprintf(out, "    g%db%d [label=\"%s\", fillcolor=%q]\n", n, i, g.label(b, escape, `\l`), light.shades[i%shadeCount])
		}
		for _, e := range g.Edges {
			style := "solid"
			if e.Kind == Exception {
				style = "dashed"
			}
			fmt.Fprintf(out, "    g%db%d -> g%[1]db%[3]d [label=%q, color=%q, fontcolor=%[5]q, style=%s]\n", n, e.From, e.To, e.Label, light.edges[e.Kind], style)
		}
		fmt.Fprint(out, "  }\n")
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

// escapeMermaid writes as an entity each character that Mermaid might read as HTML, Markdown or its own syntax.
func escapeMermaid(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _.,'()=+-/", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

// WriteMermaid writes graphs as a Mermaid flowchart.
func WriteMermaid(w io.Writer, graphs []*Graph) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "flowchart TD\n  classDef default text-align:left,font-family:monospace,color:"+light.ink+"\n")
	var links [len(light.edges)][]string // the numbers of the edges of each kind
	count := 0
	for n, g := range graphs {
		fmt.Fprintf(out, "  subgraph g%d[\"%s\"]\n", n, escapeMermaid(g.title()))
		for i, b := range g.Blocks {
			label := strings.TrimSuffix(g.label(b, escapeMermaid, "<br>"), "<br>")
			fmt.Fprintf(out, "    g%db%d[\"%s\"]\n    style g%[1]db%[2]d fill:%[4]s\n", n, i, label, light.shades[i%shadeCount])
		}
		for _, e := range g.Edges {
			arrow := "-->"
			if e.Kind == Exception {
				arrow = "-.->"
			}
			if e.Label != "" {
				arrow += `|"` + e.Label + `"|`
			}
			fmt.Fprintf(out, "    g%db%d %s g%[1]db%[4]d\n", n, e.From, arrow, e.To)
			links[e.Kind] = append(links[e.Kind], fmt.Sprint(count))
			count++
		}
		fmt.Fprint(out, "  end\n")
	}
	for kind, numbers := range links {
		if len(numbers) > 0 {
			fmt.Fprintf(out, "  linkStyle %s stroke:%s\n", strings.Join(numbers, ","), light.edges[kind])
		}
	}
	return out.Flush()
}
