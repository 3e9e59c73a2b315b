package flowgraph

import (
	"fmt"
	"strings"
)

// A palette has the colours for light or for dark paper.
type palette struct {
	paper, ink, faint string
	edges             [Exception + 1]string
	shades            [shadeCount]string
}

// shadeCount is how many shades blocks take in turn. Neighbours are far apart in colour.
const shadeCount = 7

var (
	light = palette{
		"#ffffff", "#1c2330", "#667085",
		[...]string{"#667085", "#15803d", "#d12f2f", "#2563eb", "#a23bc9"},
		[...]string{"#e2edff", "#fff5cc", "#dff5e1", "#ffe5ec", "#d9f4f6", "#ffe9d6", "#ece5ff"},
	}
	dark = palette{
		"#161a22", "#e6e9ef", "#98a2b3",
		[...]string{"#98a2b3", "#4ade80", "#ff7b72", "#6ea8ff", "#d98cff"},
		[...]string{"#1d2c47", "#37321a", "#1b3424", "#3b2029", "#163338", "#3b2a1b", "#2b2447"},
	}
)

const shapes = `.flow text{font:12px Menlo,Consolas,"DejaVu Sans Mono","Liberation Mono",monospace;white-space:pre}
.flow .number,.flow .line{text-anchor:end}
.flow .source,.flow .line{font-weight:700}
.flow .title{font:700 15px system-ui,sans-serif}
.flow .label{font:600 11px system-ui,sans-serif}
.flow .way{fill:none;stroke-width:1.6}
.flow .edge:hover .way{stroke-width:4}
.flow .exception .way{stroke-dasharray:5 3}
.flow .unreached .box,.flow .unreached .band{fill:none}
.flow .unreached .box{stroke-dasharray:3 3}
.flow .unreached{opacity:.55}
`

func (p *palette) rules() string {
	var css strings.Builder
	fmt.Fprintf(&css, ".flow .paper{fill:%s}\n.flow text{fill:%s}\n.flow .number{fill:%s}\n.flow .box{stroke:%[3]s}\n", p.paper, p.ink, p.faint)
	for kind, colour := range p.edges {
		fmt.Fprintf(&css, ".flow .%v .way{stroke:%s}.flow .%[1]v .head,.flow .%[1]v .label{fill:%[2]s}\n", Kind(kind), colour)
	}
	for i, colour := range p.shades {
		fmt.Fprintf(&css, ".flow .shade%d .box,.flow .shade%[1]d .band{fill:%s}\n", i, colour)
	}
	return css.String()
}

// Style returns the style sheet of the pictures. Its dark colours apply within whenDark, a selector or a media query.
func Style(whenDark string) string {
	return shapes + light.rules() + whenDark + "{\n" + dark.rules() + "}\n"
}
