//go:build linux && (amd64 || arm64)

// Memory whose address goes to the kernel is pinned until the call returns.

package host

import (
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

var _ Kernel = (*system)(nil)

func callNumber(name string) uintptr {
	switch name {
	case "sendfile":
		return unix.SYS_SENDFILE
	case "copy_file_range":
		return unix.SYS_COPY_FILE_RANGE
	case "timerfd_create":
		return unix.SYS_TIMERFD_CREATE
	case "timerfd_settime":
		return unix.SYS_TIMERFD_SETTIME
	case "timerfd_gettime":
		return unix.SYS_TIMERFD_GETTIME
	case "splice":
		return unix.SYS_SPLICE
	case "getxattr":
		return unix.SYS_GETXATTR
	case "lgetxattr":
		return unix.SYS_LGETXATTR
	case "fgetxattr":
		return unix.SYS_FGETXATTR
	case "setxattr":
		return unix.SYS_SETXATTR
	case "lsetxattr":
		return unix.SYS_LSETXATTR
	case "fsetxattr":
		return unix.SYS_FSETXATTR
	case "listxattr":
		return unix.SYS_LISTXATTR
	case "llistxattr":
		return unix.SYS_LLISTXATTR
	case "flistxattr":
		return unix.SYS_FLISTXATTR
	case "removexattr":
		return unix.SYS_REMOVEXATTR
	case "lremovexattr":
		return unix.SYS_LREMOVEXATTR
	case "fremovexattr":
		return unix.SYS_FREMOVEXATTR
	case "pipe2":
		return unix.SYS_PIPE2
	case "memfd_create":
		return unix.SYS_MEMFD_CREATE
	case "eventfd2":
		return unix.SYS_EVENTFD2
	case "pidfd_open":
		return unix.SYS_PIDFD_OPEN
	case "pidfd_send_signal":
		return unix.SYS_PIDFD_SEND_SIGNAL
	case "getpriority":
		return unix.SYS_GETPRIORITY
	case "setpriority":
		return unix.SYS_SETPRIORITY
	case "sched_yield":
		return unix.SYS_SCHED_YIELD
	case "sched_getaffinity":
		return unix.SYS_SCHED_GETAFFINITY
	case "sched_setaffinity":
		return unix.SYS_SCHED_SETAFFINITY
	case "getresuid":
		return unix.SYS_GETRESUID
	case "getresgid":
		return unix.SYS_GETRESGID
	case "mknodat":
		return unix.SYS_MKNODAT
	case "fallocate":
		return unix.SYS_FALLOCATE
	case "fadvise64":
		return unix.SYS_FADVISE64
	case "sync":
		return unix.SYS_SYNC
	case "chroot":
		return unix.SYS_CHROOT
	case "waitid":
		return unix.SYS_WAITID
	case "epoll_create1":
		return unix.SYS_EPOLL_CREATE1
	case "epoll_ctl":
		return unix.SYS_EPOLL_CTL
	case "epoll_pwait":
		return unix.SYS_EPOLL_PWAIT
	case "msync":
		return unix.SYS_MSYNC
	case "madvise":
		return unix.SYS_MADVISE
	case "futex":
		return unix.SYS_FUTEX
	case "clock_gettime":
		return unix.SYS_CLOCK_GETTIME
	case "getrandom":
		return unix.SYS_GETRANDOM
	}
	panic("host: no system call " + name)
}

func (*system) Call(name string, args ...any) (int, error) {
	var words [6]uintptr
	var pinner runtime.Pinner
	defer pinner.Unpin()
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			arg = []byte(text + "\x00")
		}
		switch arg := arg.(type) {
		case int64:
			words[i] = uintptr(arg)
		case []byte:
			pinner.Pin(unsafe.SliceData(arg))
			words[i] = uintptr(unsafe.Pointer(unsafe.SliceData(arg)))
		default:
			words[i] = uintptr(arg.(int))
		}
	}
	result, _, errno := syscall.Syscall6(callNumber(name), words[0], words[1], words[2], words[3], words[4], words[5])
	if errno != 0 {
		return 0, Errno(errno)
	}
	return int(result), nil
}

func (*system) SetIdentity(name string, ids ...int) (err error) {
	switch name {
	case "setuid":
		err = syscall.Setuid(ids[0])
	case "setgid":
		err = syscall.Setgid(ids[0])
	case "setreuid":
		err = syscall.Setreuid(ids[0], ids[1])
	case "setregid":
		err = syscall.Setregid(ids[0], ids[1])
	case "setresuid":
		err = syscall.Setresuid(ids[0], ids[1], ids[2])
	case "setresgid":
		err = syscall.Setresgid(ids[0], ids[1], ids[2])
	case "setgroups":
		err = syscall.Setgroups(ids)
	}
	return failure(err)
}

func (*system) Map(fd int, offset int64, size, protection, flags int) ([]byte, error) {
	start, err := unix.MmapPtr(fd, offset, nil, uintptr(size), protection, flags&^unix.MAP_FIXED)
	if err != nil {
		return nil, failure(err)
	}
	return unsafe.Slice((*byte)(start), size), nil
}

func (*system) Unmap(memory []byte, inUse bool) error {
	start, size := unsafe.Pointer(unsafe.SliceData(memory)), uintptr(len(memory))
	if !inUse {
		return failure(unix.MunmapPtr(start, size))
	}
	_, err := unix.MmapPtr(-1, 0, start, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_FIXED|unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	return failure(err)
}

func (*system) SendMessage(fd int, p, control []byte, flags int, to Address) (int, error) {
	return counted(unix.SendmsgN(fd, p, control, to.native(), flags|unix.MSG_DONTWAIT))
}

func (*system) ReceiveMessage(fd int, p, control []byte, flags int) (n, controlSize, resultFlags int, from Address, err error) {
	n, controlSize, resultFlags, native, err := unix.Recvmsg(fd, p, control, flags|unix.MSG_DONTWAIT)
	return max(n, 0), controlSize, resultFlags, addressOf(native), failure(err)
}
