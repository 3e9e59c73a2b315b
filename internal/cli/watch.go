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
	"github.com/pitu/pitu/internal/cli/sandbox"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/traceback"
)

const watchUsage = `  --python X.Y     compile source as 3.7, 3.12 or 3.13 (the default)
  --library        step into library code too
  --max-steps N    stop after N steps (100000)
` + sandbox.Usage + `  --no-sandbox     run even a .pyc outside it
`

// watchCommand is what the subcommands that watch a run have in common.
type watchCommand struct {
	inspect.Input
	stepper.Options
	out       string
	box       sandbox.Flags
	noSandbox bool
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
	flags.BoolVar(&c.noSandbox, "no-sandbox", false, "")
	c.box.Register(flags)
	return flags
}

// read reads the program, and notes where it is and what its arguments are.
func (c *watchCommand) read(operands []string, stdin io.Reader) (inspect.File, error) {
	if c.HasCode() {
		c.Argv, c.Path = append([]string{"-c"}, operands...), []string{""}
		c.Folder, _ = os.Getwd()
		return c.Read(nil, stdin)
	}
	file, err := c.Read(operands[:min(len(operands), 1)], stdin)
	if c.Argv, c.Path = operands, []string{""}; err == nil && operands[0] != "-" {
		c.File, _ = filepath.Abs(file.Name)
		real, _ := filepath.EvalSymlinks(c.File)
		c.Folder, c.Path[0] = filepath.Dir(real), filepath.Dir(real)
	}
	return file, err
}

// options returns those for running the program as pitu itself would, or in the sandbox.
func (c *watchCommand) options(stdin io.Reader) (stepper.Options, error) {
	var usual options
	usual.configure()
	o := c.Options
	o.Config = usual.Config
	o.Argv, o.Path = c.Argv, slices.Concat(c.Path, usual.Path)
	// The sandbox counts the output, and the stepper passes it on.
	err := c.box.Apply(&o.Config, stdin, io.Discard, io.Discard)
	return o, err
}

// load reads the program, and completes the options for a run in this terminal.
func (c *watchCommand) load(operands []string, stdin io.Reader, stdout, stderr io.Writer) (*inspect.Program, error) {
	if c.noSandbox && c.box.On {
		return nil, inspect.UsageError("--no-sandbox goes with none of the sandbox's flags")
	}
	file, err := c.read(operands, stdin)
	if err != nil {
		return nil, err
	}
	if err := inspect.CheckOutput(c.out, file.Name); err != nil {
		return nil, err
	}
	// People point these commands at compiled files that they know nothing of.
	if file.Kind != inspect.SourceFile {
		c.box.On = !c.noSandbox
	} else if c.File != "" {
		file.Name = c.File
	}
	if c.Options, err = c.options(stdin); err != nil {
		return nil, err
	}
	c.Stdout, c.Stderr = stdout, stderr
	c.Started = func(py *launch.Python) (ended func() bool) {
		if catchSignals(py); c.HasCode() {
			traceback.RegisterSource(py.Thread, file.Name, py.DecodeFS(string(file.Data)).String())
		}
		return watchDeadline(py)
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
	} else if result.Stopped != nil && result.Status == 0 {
		return inspect.Status(command, result.Stopped, stderr)
	}
	return result.Status
}
