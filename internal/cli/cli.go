// Package cli is the pitu command: it reads the command line, and runs a program
// or a subcommand.
package cli

import (
	"fmt"
	"os"
	"runtime"

	"github.com/pitu/pitu/internal/cli/bundle"
	"github.com/pitu/pitu/internal/cli/heap"
	"github.com/pitu/pitu/internal/cli/sandbox"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/modules/sys"
)

// Exit statuses, as CPython's.
const (
	statusFailed    = 1
	statusUsage     = 2
	statusUnflushed = 120
)

// Main runs the command with os.Args, and returns its exit status.
func Main() int {
	heap.Tune()
	executable, _ := os.Executable()
	if carried, err := bundle.Open(executable); err != nil {
		fmt.Fprintln(os.Stderr, "pitu:", err)
		return statusFailed
	} else if carried != nil {
		return runBundle(carried, executable)
	}
	args := os.Args[1:]
	if command := findSubcommand(args); command != nil {
		return command(args[1:], os.Stdin, os.Stdout, os.Stderr)
	}
	o, err := parseOptions(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "pitu: %v\nTry `pitu -h' for more information.\n", err)
		return statusUsage
	}
	o.configure()
	switch {
	case o.help && o.sandbox.On:
		fmt.Print(sandbox.Help)
	case o.help:
		fmt.Print(help())
	case o.version == 1:
		fmt.Printf("Python 3.13.0 (pitu %s)\n", sys.Version)
	case o.version > 1:
		library, err := o.FindLibrary()
		if err != nil {
			library.Dir = "none: " + err.Error()
		}
		fmt.Printf("Python 3.13.0 (pitu %s, %s %s/%s)\nLib: %s\n", sys.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH, library.Dir)
		if err := interp.NativeStatus(o.JIT); err != nil {
			fmt.Println("JIT: off, so all code is interpreted:", err)
		} else {
			fmt.Println("JIT: on")
		}
	default:
		return o.run()
	}
	return 0
}
