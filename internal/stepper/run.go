// Package stepper watches a program run, one instruction at a time, and writes
// what it saw as a table, as JSON Lines or as a page that replays it.
//
// It simulates nothing: the engine reports each instruction with its stacks, and
// a watcher turns those reports into text, which it hands to one of three sinks.
package stepper

import (
	"errors"
	"io"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/posix"
	"github.com/pitu/pitu/internal/object"
)

// DefaultMaxSteps is where a run stops unless told otherwise.
const DefaultMaxSteps = 100_000

// Options says how to run a program, and which of its steps to show.
type Options struct {
	launch.Config
	// Started, if not nil, is called with each interpreter before it runs the program.
	Started func(*launch.Python)
	// Stdout and Stderr get what the program writes, unless they are nil.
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
	// Stopped says why the run was cut short, if it was.
	Stopped error
}

// run runs code as the main module of a new interpreter, and tells out of its steps.
func run(code *bytecode.Code, o *Options, c *console, out sink) (Result, error) {
	config := o.Config
	// Output must appear at the step that wrote it.
	config.Host, config.Unbuffered, config.DontWriteBytecode = c, true, true
	w := newWatcher(code, o, out)
	c.watcher = w
	py, err := launch.New(config)
	if err != nil {
		return Result{}, err
	}
	if w.shower.t = py.Thread; o.Started != nil {
		o.Started(py)
	}
	if o.File != "" {
		py.SetFile(o.File)
	}
	interp.Watch(py.Thread, w)
	err = py.RunCode(code)
	w.ended = true

	var result Result
	if e, raised := err.(*object.Exception); raised {
		result.Status, result.Interrupted = py.Report(e), object.Matches(e, object.KeyboardInterrupt)
		py.Close()
	} else if err == nil {
		py.Close()
	} else {
		iomod.FlushAtExit(py.Thread) // exit functions and threads get no more time
		if status, exited := err.(posix.Exit); exited {
			result.Status = int(status)
		} else {
			result.Stopped = err
		}
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	w.closed, result.Steps = true, w.shown
	if failure, ok := errors.AsType[writeError](result.Stopped); ok {
		return result, failure.error
	}
	return result, out.flush()
}

// A writeError stops a run whose steps have nowhere to go.
type writeError struct{ error }
