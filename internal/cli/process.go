package cli

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/signalmod"
	"github.com/pitu/pitu/internal/object"
)

const (
	sigInt  = 2
	sigPipe = 13
)

// catchSignals makes Ctrl-C a KeyboardInterrupt, and a closed pipe a BrokenPipeError.
func catchSignals(py *launch.Python) {
	h := py.Interp.Host
	if py.Cancel != nil {
		// In a sandbox Ctrl-C is a stop, which the program cannot catch.
		_ = host.OS().CatchSignal(sigInt, func(int) { py.Cancel() })
		return
	}
	// A system with no such signals has nothing to set up.
	_ = h.IgnoreSignal(sigPipe)
	_ = signalmod.Install(py.Thread)
}

// reportHalt says why a run was halted, and returns the exit status.
func reportHalt(py *launch.Python) int {
	report, status := py.Halting()
	if fmt.Fprint(os.Stderr, report); py.Cancel != nil && py.RunContext().Err() == context.Canceled {
		return dieOfInterrupt(host.OS())
	}
	return status
}

// watchDeadline ends the process if a run with a time limit is stuck where it cannot
// be stopped: in a write to a pipe that nobody reads.
func watchDeadline(py *launch.Python) (stop func() bool) {
	if py.Cancel == nil {
		return func() bool { return false }
	}
	ctx := py.RunContext()
	return context.AfterFunc(ctx, func() {
		time.Sleep(2 * time.Second)
		time.AfterFunc(100*time.Millisecond, func() { os.Exit(launch.StatusStopped) })
		fmt.Fprintln(os.Stderr, &object.Stop{Limit: object.TimeLimit, Cause: ctx.Err()})
	})
}

// dieOfInterrupt ends the process by the signal, so that a shell knows to stop its script too.
func dieOfInterrupt(h host.Host) int {
	if h.ResetSignal(sigInt) == nil && h.Kill(os.Getpid(), sigInt) == nil {
		time.Sleep(time.Second) // until it arrives
	}
	return 128 + sigInt
}

// reportFault saves the program's output after a bug in pitu itself.
func reportFault(py *launch.Python, fault any) int {
	stack := debug.Stack()
	iomod.FlushAtExit(py.Thread)
	fmt.Fprintf(os.Stderr, "pitu: internal error: %v\n%s", fault, stack)
	return launch.StatusFault
}
