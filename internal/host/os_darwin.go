package host

import (
	"os"

	"golang.org/x/sys/unix"
)

// descriptorDir has an entry for each open descriptor.
const descriptorDir = "/dev/fd"

const noAccessTime, pathOnly, unnamed = 0, 0, 0

// writeWithoutWaiting writes nothing, for want of a call that does that.
func writeWithoutWaiting(int, []byte) int { return 0 }

// dieOf ends the process with the status that a shell gives for the signal.
func dieOf(number int) { os.Exit(128 + number) }

func (*system) Pipe() (r, w int, err error) {
	var ends [2]int
	if err = unix.Pipe(ends[:]); err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	return ends[0], ends[1], failure(err)
}

func (*system) Mkfifo(path Path, mode uint32) error {
	if path.Kind != ByName {
		return ENOSYS
	}
	return failure(unix.Mkfifo(path.Name, mode))
}

func (*system) OpenTerminal() (controller, terminal int, err error) { return -1, -1, ENOSYS }

// network is missing: this system's constants for sockets are not Linux's.
type network = noNetwork
