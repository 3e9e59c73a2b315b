package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/wholefile"
)

const traceUsage = `usage: pitu trace [options] FILE.py | FILE.pyc | - | -c CODE [--] [args...]

Run a program, and print each instruction with the stacks as they are before it.

  --only FUNCTION  show only this function, such as f or C.method
  --lines A-B      show only these lines
  --json           write JSON Lines, an object for each step
  -o OUT           write to a file
` + watchUsage + `
Example: pitu trace --python 3.7 --only main game.py
`

type traceCommand struct {
	watchCommand
	json bool
}

// trace is the subcommand "pitu trace".
func trace(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var c traceCommand
	flags := c.flags("trace")
	flags.BoolVar(&c.json, "json", false, "")
	flags.StringVar(&c.Only, "only", "", "")
	flags.Func("lines", "", c.parseLines)
	result, err := c.run(flags, args, stdin, stdout, stderr)
	if err != nil && host.ErrnoOf(err) == host.EPIPE {
		return 0 // as after "pitu trace x.py | head"
	} else if err != nil {
		return inspect.Status("trace", err, stderr)
	}
	if result.Steps == 0 && result.Stopped == nil {
		fmt.Fprintln(stderr, "pitu trace: no step that ran passed the filters")
	}
	return reportStop("trace", result, stderr)
}

func (c *traceCommand) parseLines(text string) (err error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	if c.FirstLine, err = strconv.Atoi(first); last == "" {
		c.LastLine = math.MaxInt32
	} else if err == nil {
		c.LastLine, err = strconv.Atoi(last)
	}
	if err != nil || c.FirstLine < 1 || c.LastLine < c.FirstLine {
		return errors.New("give a line or a range, such as 7 or 3-10")
	}
	return nil
}

func (c *traceCommand) run(flags *flag.FlagSet, args []string, stdin io.Reader, stdout, stderr io.Writer) (result stepper.Result, err error) {
	operands, err := inspect.Parse(flags, args, traceUsage, stdout)
	if err != nil {
		return result, err
	}
	program, err := c.load(operands, stdin, stdout, stderr)
	if err != nil {
		return result, err
	}
	write := func(w io.Writer) (err error) {
		if c.json {
			result, err = stepper.JSONLines(w, program.Code, c.Options)
		} else {
			result, err = stepper.Table(w, program.Code, c.Options, inspect.WantsColour(w))
		}
		return err
	}
	if c.out != "" {
		err = wholefile.Fill(c.out, 0o666, write)
		return result, err
	}
	// The table has the program's output in it, and JSON must have nothing beside it.
	if c.Stdout = nil; c.json {
		c.Stdout = stderr
	}
	err = write(stdout)
	return result, err
}
