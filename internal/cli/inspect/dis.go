package inspect

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
)

const disUsage = `usage: pitu dis [options] FILE.py | FILE.pyc | - | -c CODE

Print a program's bytecode as that Python's dis does. A .pyc may be of 2.7 or
3.6 to 3.15.

  --python X.Y       compile source as 3.7, 3.12 or 3.13 (the default), or read
                     marshal data that has no header as this version's
  --format dis|xdis  xdis adds the header and each code object's fields
  --offsets          show offsets, which 3.13 and later hide
  --source           put each source line above its instructions
  --only NAME        list only this function or class, such as f or C.method
  --json             print it all as JSON
  --compare X.Y,X.Y  compile source as each version, and list them side by side

Example: pitu dis --compare 3.7,3.13 -c 'for x in y: print(x)'
`

type disCommand struct {
	Input
	dis.Options
	format, only string
	source, json bool
	compare      []bytecode.Version
}

// Dis is the subcommand "pitu dis".
func Dis(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var c disCommand
	operands, err := Parse(c.flags(), args, disUsage, stdout)
	if err == nil {
		err = c.run(operands, stdin, stdout)
	}
	return Status("dis", err, stderr)
}

func (c *disCommand) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("dis", flag.ContinueOnError)
	c.AddFlags(flags)
	flags.StringVar(&c.format, "format", "dis", "")
	flags.StringVar(&c.only, "only", "", "")
	flags.BoolVar(&c.Offsets, "offsets", false, "")
	flags.BoolVar(&c.source, "source", false, "")
	flags.BoolVar(&c.json, "json", false, "")
	flags.Func("compare", "", func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			v, err := ParseVersion(strings.TrimSpace(name))
			if err != nil {
				return err
			}
			c.compare = append(c.compare, v)
		}
		return nil
	})
	return flags
}

func (c *disCommand) check() error {
	switch {
	case c.format != "dis" && c.format != "xdis":
		return UsageError(fmt.Sprintf("the formats are dis and xdis, not %q", c.format))
	case c.json && (c.format != "dis" || c.source):
		return UsageError("--json goes with neither --format nor --source")
	case len(c.compare) == 1:
		return UsageError("--compare needs two versions or more, such as 3.7,3.13")
	case c.compare != nil && (c.json || c.format != "dis" || c.Version != 0):
		return UsageError("--compare goes with none of --json, --format and --python")
	}
	return nil
}

func (c *disCommand) run(operands []string, stdin io.Reader, stdout io.Writer) error {
	if err := c.check(); err != nil {
		return err
	}
	file, err := c.Read(operands, stdin)
	if err != nil {
		return err
	}
	versions := c.compare
	if versions == nil {
		versions = []bytecode.Version{c.Version}
	} else if file.Kind != SourceFile {
		return fmt.Errorf("%s: --compare needs source, and this is compiled", file.Name)
	}
	var program *Program
	units := make([][]dis.Unit, len(versions))
	for i, v := range versions {
		if program, err = file.Load(v); err != nil {
			return err
		}
		if units[i] = dis.Units(program.Code); c.only != "" {
			units[i] = dis.Select(units[i], c.only)
		}
	}
	if !slices.ContainsFunc(units, func(u []dis.Unit) bool { return len(u) > 0 }) {
		return fmt.Errorf("%s has no function or class named %q", file.Name, c.only)
	}
	if c.source {
		if c.Source, err = program.SourceLines(); err != nil {
			return err
		}
	}
	c.Colour = WantsColour(stdout)
	switch {
	case c.compare != nil:
		return dis.PrintSideBySide(stdout, versions, units, c.Options)
	case c.json:
		return dis.PrintJSON(stdout, program.Header, units[0])
	case c.format == "xdis":
		return dis.PrintXdis(stdout, program.Header, units[0], c.Options)
	}
	return dis.Print(stdout, units[0], c.Options)
}
