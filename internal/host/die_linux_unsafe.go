//go:build linux

// The kernel reads the zeroed sigaction only during the call.

package host

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// dieOf ends the process as the signal's default action does, which the Go runtime has no call for.
func dieOf(number int) {
	var defaultAction [4]uint64
	const maskSize = 8
	unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(number), uintptr(unsafe.Pointer(&defaultAction)), 0, maskSize, 0, 0)
	_ = unix.Kill(os.Getpid(), syscall.Signal(number))
}
