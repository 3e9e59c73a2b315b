package launch

import (
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/posix"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

// Exit statuses of a run that was halted.
const (
	StatusStopped = 124 // at a limit; timeout(1) has the same
	StatusFault   = 70  // EX_SOFTWARE
)

// Halting ends the threads of a run that is halted and writes out what it has
// buffered. No Python code runs. It returns what to tell the user, and the exit status.
func (py *Python) Halting() (report string, status int) {
	py.EndThreads()
	iomod.FlushAtExit(py.Thread)
	switch reason := py.Halted().(type) {
	case posix.Exit:
		return "", int(reason)
	case *object.Stop:
		return traceback.FormatStop(py.Thread, reason), StatusStopped
	default:
		return "pitu: " + reason.Error() + "\n", StatusFault
	}
}
