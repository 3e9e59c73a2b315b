// Package stepper watches a program run, one instruction at a time, and writes
// what it saw as a table, as JSON Lines or as a page that replays it.
//
// It simulates nothing: the engine reports each instruction with its stacks, and
// a watcher turns those reports into text, which it hands to one of three sinks.
package stepper

import (
	"context"
	"errors"
	"io"
	"math"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/modules/posix"
	"github.com/pitu/pitu/internal/object"
)

// DefaultMaxSteps is where a run stops unless told otherwise.
const DefaultMaxSteps = 100_000

// unwatchedSteps makes some seconds of work at the default limit.
const unwatchedSteps = 5000

// Options says how to run a program, and which of its steps to show.
type Options struct {
	launch.Config
	// Started, if not nil, is called with each interpreter before it runs the
	// program, and what it returns afterwards.
	Started func(*launch.Python) (ended func() bool)
	// Stdout and Stderr get what the program writes, unless they are nil. A Host
	// that is a sandbox gets it too, to count it.
	Stdout, Stderr io.Writer

	File   string // the program's __file__, if it has one
	Folder string // where its own modules are; any other code is a library's

	MaxSteps int    // of those that are shown; 0 is DefaultMaxSteps
	Library  bool   // show library code too
	Only     string // show only the functions of this name
	// If LastLine is not 0, only these lines of the program's file are shown.
	FirstLine, LastLine int

	isOwn func(file string) bool // in place of Folder
}

// Result says how a run ended.
type Result struct {
	Steps       int  // how many were shown
	Status      int  // the program's exit status
	Interrupted bool // by Ctrl-C
	// Stopped says why the run was cut short, if it was. Where that was at one
	// of the interpreter's limits, Stderr has been told and Status is not 0.
	Stopped error
}

// run runs code as the main module of a new interpreter, and tells out of its steps.
func run(code *bytecode.Code, o *Options, c *console, out sink) (Result, error) {
	config := o.Config
	// Output must appear at the step that wrote it.
	config.Host, config.Unbuffered, config.DontWriteBytecode = c, true, true
	// An endless loop may also lie in code that is stepped over, which the engine counts in its own steps.
	config.Limits.Steps = unwatchedSteps * int64(min(max(o.MaxSteps, DefaultMaxSteps), math.MaxInt32))
	if c.sandbox != nil {
		c.sandbox.Renew()
	}
	w := newWatcher(code, o, out)
	c.watcher = w
	py, err := launch.New(config)
	if err != nil {
		return Result{}, err
	}
	if py.Cancel != nil {
		defer py.Cancel()
	}
	if w.shower.t = py.Thread; o.Started != nil {
		defer o.Started(py)()
	}
	if o.File != "" {
		py.SetFile(o.File)
	}
	interp.Watch(py.Thread, w)
	err = py.RunCode(code)
	w.ended = true

	result := finish(py, err, c)
	w.lock.Lock()
	defer w.lock.Unlock()
	w.closed, result.Steps = true, w.shown
	if failure, ok := errors.AsType[writeError](result.Stopped); ok {
		return result, failure.error
	}
	return result, out.flush()
}

// finish shuts the interpreter down after its main module has ended with err.
func finish(py *launch.Python, err error, c *console) (result Result) {
	if e, raised := err.(*object.Exception); raised && py.Halted() == nil {
		result.Status, result.Interrupted = py.Report(e), object.Matches(e, object.KeyboardInterrupt)
	} else if err != nil {
		_ = py.Halt(err) // exit functions and threads get no more time
	}
	if py.Halted() == nil {
		py.Close()
	}
	if py.Halted() == nil {
		return result
	}
	switch report, status := py.Halting(); reason := py.Halted().(type) {
	case posix.Exit:
		result.Status = status
	case *object.Stop:
		result.Status, result.Stopped, result.Interrupted = status, reason, errors.Is(reason.Cause, context.Canceled)
		_, _ = c.pass(2, []byte(report)) // there is nowhere else to say it
	default:
		result.Stopped = reason
	}
	return result
}

// A writeError stops a run whose steps have nowhere to go.
type writeError struct{ error }
