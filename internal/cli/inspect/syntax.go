package inspect

import (
	"flag"
	"fmt"
	"io"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/listing"
)

const tokensUsage = `usage: pitu tokens [options] FILE.py | - | -c CODE

Print a program's tokens as Python 3.13's "python -m tokenize" does.

  -e, --exact   give each operator a name of its own
  --python X.Y  3.7, 3.12 or 3.13 (the default); refuse syntax that is newer

Example: pitu tokens -c 'x = f"{y}"'
`

const astUsage = `usage: pitu ast [options] FILE.py | - | -c CODE

Print a program's syntax tree as Python 3.13's "python -m ast" does.

  -a, --include-attributes  show lines and columns
  -i, --indent N            indent by N spaces (3)
  -m, --mode MODE           exec (the default), single, eval or func_type
  --no-type-comments        treat "# type:" comments as any others
  --python X.Y              3.7, 3.12 or 3.13 (the default); refuse newer syntax

Example: pitu ast -m eval -c 'a + b * c'
`

// readSource parses a command line, and reads the source that it names.
func readSource(flags *flag.FlagSet, args []string, usage string, stdin io.Reader, stdout io.Writer) (f File, opts compile.Options, err error) {
	var in Input
	in.AddFlags(flags)
	operands, err := Parse(flags, args, usage, stdout)
	if err != nil {
		return f, opts, err
	}
	if f, err = in.Read(operands, stdin); err != nil {
		return f, opts, err
	}
	if f.Kind != SourceFile {
		return f, opts, fmt.Errorf("%s: this needs source, and the file is compiled", f.Name)
	}
	opts.IsFile = true
	opts.Version, err = SourceVersion(in.Version)
	return f, opts, err
}

// alias gives an option a second name.
func alias(flags *flag.FlagSet, name, other string) { flags.Var(flags.Lookup(name).Value, other, "") }

// Tokens is the subcommand "pitu tokens".
func Tokens(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("tokens", flag.ContinueOnError)
	exact := flags.Bool("exact", false, "")
	alias(flags, "exact", "e")
	f, opts, err := readSource(flags, args, tokensUsage, stdin, stdout)
	if err == nil {
		err = listing.Tokens(stdout, f.Data, f.Name, *exact)
	}
	if err == nil && opts.Version != bytecode.V313 {
		_, err = compile.Parse(f.Data, f.Name, opts)
	}
	return Status("tokens", InFile(f.Name, err), stderr)
}

// AST is the subcommand "pitu ast".
func AST(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return Status("ast", printTree(args, stdin, stdout), stderr)
}

func printTree(args []string, stdin io.Reader, stdout io.Writer) error {
	var layout listing.TreeOptions
	flags := flag.NewFlagSet("ast", flag.ContinueOnError)
	flags.BoolVar(&layout.Attributes, "include-attributes", false, "")
	flags.IntVar(&layout.Indent, "indent", 3, "")
	modeName, noComments := flags.String("mode", "exec", ""), flags.Bool("no-type-comments", false, "")
	alias(flags, "include-attributes", "a")
	alias(flags, "indent", "i")
	alias(flags, "mode", "m")
	f, opts, err := readSource(flags, args, astUsage, stdin, stdout)
	if err != nil {
		return err
	}
	mode, ok := syntax.ModeNamed(*modeName)
	if !ok {
		return UsageError(fmt.Sprintf("the modes are exec, single, eval and func_type, not %q", *modeName))
	}
	opts.Mode, opts.TypeComments = mode, !*noComments
	mod, err := compile.Parse(f.Data, f.Name, opts)
	if err == nil && opts.Version != bytecode.V313 {
		opts.Version = bytecode.V313 // the nodes are 3.13's, so they get its positions
		mod, err = compile.Parse(f.Data, f.Name, opts)
	}
	if err != nil {
		return InFile(f.Name, err)
	}
	return listing.Tree(stdout, mod, layout)
}
