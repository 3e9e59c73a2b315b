package posix

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/modules/resource"
	"github.com/pitu/pitu/internal/object"
)

// waitWithUsage is waitpid, which also returns what the child used.
//
//py:def wait4(pid, options)
func waitWithUsage(t *object.Thread, pid, options oscall.Int) (*object.Tuple, error) {
	child, status, used, err := waitFor(t, int(pid), int(options))
	return t.NewTuple(object.Int(child), object.Int(status), resource.Describe(t, used)), err
}

// waitForAny is wait4 for any child.
//
//py:def wait3(options)
func waitForAny(t *object.Thread, options oscall.Int) (*object.Tuple, error) {
	return waitWithUsage(t, -1, options)
}

func waitFor(t *object.Thread, pid, options int) (child, status int, used host.Usage, err error) {
	err = oscall.Blocking(t, func(wake host.Wake) (err error) {
		child, status, used, err = t.Interp.Host.Wait(wake, pid, options)
		return err
	})
	return child, status, used, oscall.Error(t, err)
}

// waitpid waits for a child to end, and returns its id and its wait status.
//
//py:def waitpid(pid, options, /)
func waitpid(t *object.Thread, pid, options oscall.Int) (*object.Tuple, error) {
	child, status, _, err := waitFor(t, int(pid), int(options))
	return t.NewTuple(object.Int(child), object.Int(status)), err
}

// wait is waitpid for any child.
//
//py:def wait()
func wait(t *object.Thread) (*object.Tuple, error) { return waitpid(t, -1, 0) }

// A wait status has a signal in its low seven bits, and above them a flag and a byte.
const (
	signalMask = 0x7f
	coreDumped = 0x80
	stopped    = 0x7f
	continued  = 0xffff
)

// hasExited reports whether the child ended of its own accord.
//
//py:def WIFEXITED(status)
func hasExited(status int) bool { return termSignal(status) == 0 }

// isSignaled reports whether a signal ended the child.
//
//py:def WIFSIGNALED(status)
func isSignaled(status int) bool { return !hasExited(status) && termSignal(status) != stopped }

// isStopped reports whether the child is stopped.
//
//py:def WIFSTOPPED(status)
func isStopped(status int) bool { return status&0xff == stopped }

// isContinued reports whether the child went on after a stop.
//
//py:def WIFCONTINUED(status)
func isContinued(status int) bool { return status == continued }

// dumpedCore reports whether the child left a core dump.
//
//py:def WCOREDUMP(status, /)
func dumpedCore(status int) bool { return status&coreDumped != 0 }

// statusByte returns the child's exit status, or the signal that stopped it.
//
//py:def WEXITSTATUS(status)
//py:def WSTOPSIG(status)
func statusByte(status int) int { return status >> 8 & 0xff }

// termSignal returns the signal that ended the child.
//
//py:def WTERMSIG(status)
func termSignal(status int) int { return status & signalMask }

// exitCode returns the child's exit status, or minus the signal that ended it.
//
//py:def waitstatus_to_exitcode(status)
func exitCode(t *object.Thread, status int) (int, error) {
	switch {
	case hasExited(status):
		return statusByte(status), nil
	case isSignaled(status):
		return -termSignal(status), nil
	case isStopped(status):
		return 0, t.Raise(object.ValueError, "process stopped by delivery of signal %d", statusByte(status))
	}
	return 0, t.Raise(object.ValueError, "unknown wait status: %d", status)
}
