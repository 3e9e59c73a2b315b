package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/traceback"
)

const watchUsage = `  --python X.Y     compile source as 3.7, 3.12 or 3.13 (the default)
  --library        step into library code too
  --max-steps N    stop after N steps (100000)
`

// watchCommand is what the subcommands that watch a run have in common.
type watchCommand struct {
	inspect.Input
	stepper.Options
	out string
}

func (c *watchCommand) flags(name string) *flag.FlagSet {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	c.AddFlags(flags)
	flags.StringVar(&c.out, "o", "", "")
	flags.BoolVar(&c.Library, "library", false, "")
	flags.Func("max-steps", "", func(text string) (err error) {
		if c.MaxSteps, err = strconv.Atoi(strings.NewReplacer(",", "", "_", "").Replace(text)); err != nil || c.MaxSteps < 1 {
			return errors.New("give a whole number above 0")
		}
		return nil
	})
	return flags
}

// load reads the program, and completes the options for running it as pitu itself would.
func (c *watchCommand) load(operands []string, stdin io.Reader, stdout, stderr io.Writer) (*inspect.Program, error) {
	named := min(len(operands), 1)
	if c.HasCode() {
		named = 0
	}
	file, err := c.Read(operands[:named], stdin)
	if err != nil {
		return nil, err
	}
	if err := inspect.CheckOutput(c.out, file.Name); err != nil {
		return nil, err
	}
	var o options
	o.configure()
	c.Config, c.Stdout, c.Stderr = o.Config, stdout, stderr
	first := ""
	if c.Argv = operands; c.HasCode() {
		c.Argv = append([]string{"-c"}, operands...)
	}
	if c.Folder, _ = os.Getwd(); !c.HasCode() && operands[0] != "-" {
		c.File, _ = filepath.Abs(file.Name)
		real, _ := filepath.EvalSymlinks(c.File)
		if first, c.Folder = filepath.Dir(real), filepath.Dir(real); file.Kind == inspect.SourceFile {
			file.Name = c.File
		}
	}
	c.Path = slices.Insert(c.Path, 0, first)
	c.Started = func(py *launch.Python) {
		if catchSignals(py); c.HasCode() {
			traceback.RegisterSource(py.Thread, file.Name, py.DecodeFS(string(file.Data)).String())
		}
	}
	program, err := file.Load(c.Version)
	if err == nil && !program.Code.Version.Runnable() {
		return nil, fmt.Errorf("%s: this is bytecode of Python %v; pitu runs that of 3.6 to 3.13, and \"pitu cfg\" draws the rest", file.Name, program.Code.Version)
	}
	return program, err
}

// reportStop says why a run was cut short, if it was, and returns the exit status.
func reportStop(command string, result stepper.Result, stderr io.Writer) int {
	if _, ok := errors.AsType[stepper.StepLimit](result.Stopped); ok {
		fmt.Fprintf(stderr, "pitu %s: %v (--max-steps changes it)\n", command, result.Stopped)
	} else if result.Stopped != nil {
		return inspect.Status(command, result.Stopped, stderr)
	}
	return result.Status
}
