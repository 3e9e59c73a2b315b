package inspect

import (
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/flowgraph"
	"github.com/pitu/pitu/internal/wholefile"
)

const cfgUsage = `usage: pitu cfg [options] FILE.py | FILE.pyc | - | -c CODE

Draw the control-flow graph of each function, with its listing beside it. A .pyc
may be of 2.7 or 3.6 to 3.15.

  --python X.Y     compile source as 3.7, 3.12 or 3.13 (the default)
  --only NAME      draw only this function or class, such as f or C.method
  --format FORMAT  svg (the default), dot or mermaid
  -o OUT           write to a file; .dot, .gv or .mmd chooses the format

Example: pitu cfg --only main -o main.svg game.py
`

// CFG is the subcommand "pitu cfg".
func CFG(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return Status("cfg", drawGraphs(args, stdin, stdout), stderr)
}

func graphWriter(format, out string) (func(io.Writer, []*flowgraph.Graph) error, error) {
	switch extension := strings.ToLower(filepath.Ext(out)); {
	case format == "dot", format == "" && (extension == ".dot" || extension == ".gv"):
		return flowgraph.WriteDot, nil
	case format == "mermaid", format == "" && extension == ".mmd":
		return flowgraph.WriteMermaid, nil
	case format == "svg", format == "":
		return flowgraph.WriteSVG, nil
	}
	return nil, UsageError(fmt.Sprintf("the formats are svg, dot and mermaid, not %q", format))
}

func drawGraphs(args []string, stdin io.Reader, stdout io.Writer) error {
	var in Input
	flags := flag.NewFlagSet("cfg", flag.ContinueOnError)
	in.AddFlags(flags)
	only, format, out := flags.String("only", "", ""), flags.String("format", "", ""), flags.String("o", "", "")
	operands, err := Parse(flags, args, cfgUsage, stdout)
	if err != nil {
		return err
	}
	write, err := graphWriter(*format, *out)
	if err != nil {
		return err
	}
	program, err := in.Load(operands, stdin)
	if err != nil {
		return err
	}
	if err := CheckOutput(*out, program.Name); err != nil {
		return err
	}
	units := dis.Units(program.Code)
	if *only != "" {
		if units = dis.Select(units, *only); len(units) == 0 {
			return fmt.Errorf("%s has no function or class named %q", program.Name, *only)
		}
	}
	source, _ := program.SourceLines() // without it, a block has the numbers of its lines
	graphs := make([]*flowgraph.Graph, len(units))
	for i, unit := range units {
		graphs[i] = flowgraph.New(unit, source)
	}
	if *out == "" {
		return write(stdout, graphs)
	}
	return wholefile.Fill(*out, 0o666, func(w io.Writer) error { return write(w, graphs) })
}
