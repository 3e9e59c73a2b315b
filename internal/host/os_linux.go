package host

import (
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// descriptorDir has an entry for each open descriptor.
const descriptorDir = "/proc/self/fd"

const noAccessTime, pathOnly, unnamed = unix.O_NOATIME, unix.O_PATH, unix.O_TMPFILE

func fromSystem(e syscall.Errno) Errno { return Errno(e) }

// writeWithoutWaiting writes what fd has room for, if it is of a kind that can do so.
func writeWithoutWaiting(fd int, p []byte) int {
	if len(p) == 0 {
		return 0
	}
	n, _ := unix.Pwritev2(fd, [][]byte{p}, -1, unix.RWF_NOWAIT) // a plain write will repeat any failure
	return max(n, 0)
}

func (*system) Pipe() (r, w int, err error) {
	var ends [2]int
	err = unix.Pipe2(ends[:], unix.O_CLOEXEC)
	return ends[0], ends[1], failure(err)
}

func (*system) Mkfifo(path Path, mode uint32) error {
	return failure(unix.Mkfifoat(path.dir(), path.Name, mode))
}

func (h *system) OpenTerminal() (controller, terminal int, err error) {
	if controller, err = h.Open(nil, Named("/dev/ptmx"), ReadWrite|NoCTTY, 0); err != nil {
		return -1, -1, err
	}
	number, err := unix.IoctlGetUint32(controller, unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(controller, unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		terminal, err = h.Open(nil, Named("/dev/pts/"+strconv.Itoa(int(number))), ReadWrite|NoCTTY, 0)
	}
	if err != nil {
		unix.Close(controller)
	}
	return controller, terminal, failure(err)
}
