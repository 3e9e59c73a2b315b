package inspect

import (
	"bufio"
	"cmp"
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/pitu/pitu/internal/cli/scopes"
)

const scopesUsage = `usage: pitu scopes [--python X.Y] FILE.py | - | -c CODE

For each scope, list its names: whether each is local, cell, free, global or
built-in, which instruction loads it, and why. Then point out each name that can
be read before it is assigned.

  --python X.Y  compile as 3.7, 3.12 or 3.13 (the default)

Example: pitu scopes -c 'def f(): n += 1'
`

// Scopes is the subcommand "pitu scopes".
func Scopes(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return Status("scopes", explainScopes(args, stdin, stdout), stderr)
}

func explainScopes(args []string, stdin io.Reader, stdout io.Writer) error {
	f, opts, err := readSource(flag.NewFlagSet("scopes", flag.ContinueOnError), args, scopesUsage, stdin, stdout)
	if err != nil {
		return err
	}
	report, err := scopes.Explain(f.Data, f.Name, opts.Version)
	if err != nil {
		return InFile(f.Name, err)
	}
	return printScopes(report, stdout)
}

func printScopes(report scopes.Report, stdout io.Writer) error {
	out := bufio.NewWriter(stdout)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, scope := range report.Scopes {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintln(table, scope.Title)
		for _, name := range scope.Names {
			fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", name.Name, name.Kind, cmp.Or(strings.Join(name.Loads, ", "), "-"), name.Why)
		}
	}
	for i, read := range report.Early {
		if i == 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "line %d: %s can be read before %s assigns it (then %s)\n", read.Line, read.Name, read.Scope, read.Outcome)
	}
	return cmp.Or(table.Flush(), out.Flush())
}
