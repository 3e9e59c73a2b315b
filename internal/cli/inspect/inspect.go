// Package inspect holds the subcommands that read a program without running it.
//
// It must not import the interpreter, so that these tools build and start
// without one. Its Input and Parse serve the other subcommands too.
package inspect

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/pitu/pitu/internal/suggest"
)

// Command runs a subcommand with the arguments after its name, and returns the exit status.
type Command func(args []string, stdin io.Reader, stdout, stderr io.Writer) int

// A UsageError is a mistake in the command line.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Parse reads options wherever they stand among args, and returns the other
// arguments. For --help it prints usage to stdout and returns flag.ErrHelp.
func Parse(flags *flag.FlagSet, args []string, usage string, stdout io.Writer) ([]string, error) {
	flags.SetOutput(io.Discard)
	var operands []string
	for {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			fmt.Fprint(stdout, usage)
			return nil, err
		}
		if err != nil {
			if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
				known := []string{"--help"}
				flags.VisitAll(func(f *flag.Flag) { known = append(known, dashed(f.Name)) })
				return nil, UnknownFlag(dashed(name), known)
			}
			return nil, UsageError(err.Error())
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
}

func dashed(name string) string {
	if len(name) <= len("OO") {
		return "-" + name
	}
	return "--" + name
}

// UnknownFlag complains of a flag, and suggests the known one that is most like it.
func UnknownFlag(given string, known []string) UsageError {
	complaint := "unknown option " + given
	long := slices.DeleteFunc(known, func(name string) bool { return !strings.HasPrefix(name, "--") })
	if meant := suggest.Typed(given, long); meant != "" {
		complaint += "; did you mean " + meant + "?"
	}
	return UsageError(complaint)
}

// Status reports a subcommand's error, if it has one, and returns its exit
// status: 2 for a UsageError and 1 for any other.
func Status(command string, err error, stderr io.Writer) int {
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if _, ok := errors.AsType[UsageError](err); ok {
		fmt.Fprintf(stderr, "pitu %s: %v (see pitu %[1]s --help)\n", command, err)
		return 2
	}
	fmt.Fprintf(stderr, "pitu %s: %v\n", command, err)
	return 1
}

// WantsColour reports whether w is a terminal whose user has not turned colour off.
func WantsColour(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == ""
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
