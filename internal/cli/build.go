package cli

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pitu/pitu/internal/cli/bundle"
	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wholefile"
)

const buildUsage = `usage: pitu build -o APP [options] SCRIPT | DIR

Make one executable of pitu, a program and the modules that it imports. It runs
where there is no Python. A folder needs a __main__.py, and brings all its files
but hidden ones.

  -o APP            the executable to write
  --include MODULE  add a module whose name is computed; may be repeated
  --pitu FILE       start from this pitu, such as a release for another system

Example: pitu build -o report report.py
`

// build is the subcommand "pitu build".
func build(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	plan := bundle.Plan{Warn: func(note string) { fmt.Fprintln(stderr, "pitu build: warning:", note) }}
	pitu, _ := os.Executable()
	flags := flag.NewFlagSet("build", flag.ContinueOnError)
	flags.StringVar(&plan.Output, "o", "", "")
	flags.StringVar(&pitu, "pitu", pitu, "")
	flags.Func("include", "", func(name string) error {
		plan.Include = append(plan.Include, name)
		return nil
	})
	operands, err := inspect.Parse(flags, args, buildUsage, stdout)
	if err == nil {
		err = writeBundle(plan, pitu, operands)
	}
	return inspect.Status("build", err, stderr)
}

func writeBundle(plan bundle.Plan, pitu string, operands []string) error {
	if len(operands) != 1 || plan.Output == "" {
		return inspect.UsageError("give -o APP, and one script or folder")
	}
	plan.Program, plan.Path = operands[0], filepath.SplitList(os.Getenv("PYTHONPATH"))
	if err := cmp.Or(inspect.CheckOutput(plan.Output, plan.Program), inspect.CheckOutput(plan.Output, pitu)); err != nil {
		return err
	}
	plan.Library, _ = importer.FindLibrary(os.Getenv) // with none, each module that is missed gets a warning
	executable, err := os.ReadFile(pitu)
	if err == nil {
		executable, err = plan.Build(executable)
	}
	if err != nil {
		return err
	}
	return wholefile.Write(plan.Output, executable, 0o777)
}

// runBundle runs the program that this executable carries. All arguments are the
// program's, and no Python that is installed has a say.
func runBundle(b *bundle.Bundle, executable string) int {
	var o options
	o.IgnoreEnvironment, o.DontWriteBytecode, o.Argv = true, true, os.Args
	o.configure()
	folder := filepath.Join(executable, bundle.ProgramFolder)
	o.program, o.Path, o.Host = filepath.Join(folder, b.Main), []string{folder}, host.Overlay(o.Host, executable, b)
	o.FindLibrary = func() (importer.Library, error) {
		return importer.Library{Dir: filepath.Join(executable, bundle.LibraryFolder), Prefix: executable, BasePrefix: executable}, nil
	}
	return execute(o.Config, func(py *launch.Python) error {
		py.Sys().SetStr(py.Thread, py.Intern("frozen"), object.True)
		data, err := host.ReadFile(o.Host, o.program)
		if err != nil {
			return err
		}
		return o.runner(data, o.program)(py)
	})
}
