package posix

// The functions that only a host with Linux's own calls has. Larger families of
// them have files of their own, and addLinux names them all.

import (
	"cmp"
	"encoding/binary"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

func addLinux(t *object.Thread, m *object.Module) {
	if oscall.NeedKernel(t, m, `
		sendfile copy_file_range getxattr setxattr listxattr removexattr pipe2 memfd_create eventfd eventfd_read
		eventfd_write pidfd_open getpriority setpriority nice sched_yield sched_getaffinity sched_setaffinity getresuid
		getresgid setuid setgid seteuid setegid setreuid setregid setresuid setresgid setgroups mknod posix_fallocate
		posix_fadvise sync chroot waitid getrandom tcgetpgrp tcsetpgrp login_tty splice
		timerfd_create timerfd_settime timerfd_settime_ns timerfd_gettime timerfd_gettime_ns`) {
		m.Set(t, "O_PATH", object.Int(host.PathOnly))
		m.Set(t, "O_TMPFILE", object.Int(host.Unnamed))
		m.Set(t, "O_NOATIME", object.Int(host.NoAccessTime))
		m.AddTypes(t, waitIDResult.Type(t))
		oscall.AddNumbers(t, m, `
			XATTR_CREATE 1 XATTR_REPLACE 2 XATTR_SIZE_MAX 65536 MFD_CLOEXEC 1 MFD_ALLOW_SEALING 2
			EFD_CLOEXEC 0x80000 EFD_NONBLOCK 0x800 EFD_SEMAPHORE 1 PIDFD_NONBLOCK 0x800 PRIO_PROCESS 0 PRIO_PGRP 1 PRIO_USER 2
			POSIX_FADV_NORMAL 0 POSIX_FADV_RANDOM 1 POSIX_FADV_SEQUENTIAL 2 POSIX_FADV_WILLNEED 3 POSIX_FADV_DONTNEED 4
			POSIX_FADV_NOREUSE 5 P_ALL 0 P_PID 1 P_PGID 2 P_PIDFD 3 WSTOPPED 2 WEXITED 4 WNOWAIT 0x1000000
			CLD_EXITED 1 CLD_KILLED 2 CLD_DUMPED 3 CLD_TRAPPED 4 CLD_STOPPED 5 CLD_CONTINUED 6 GRND_NONBLOCK 1 GRND_RANDOM 2
			SPLICE_F_MOVE 1 SPLICE_F_NONBLOCK 2 SPLICE_F_MORE 4 F_ULOCK 0 F_LOCK 1 F_TLOCK 2 F_TEST 3
			TFD_CLOEXEC 0x80000 TFD_NONBLOCK 0x800 TFD_TIMER_ABSTIME 1 TFD_TIMER_CANCEL_ON_SET 2 NGROUPS_MAX 65536
			ST_NODEV 4 ST_NOEXEC 8 ST_SYNCHRONOUS 16 ST_MANDLOCK 64 ST_WRITE 128 ST_APPEND 256 ST_NOATIME 1024
			ST_NODIRATIME 2048 ST_RELATIME 4096`)
	}
}

func int32At(data []byte, offset int) int {
	return int(int32(binary.NativeEndian.Uint32(data[offset:])))
}

// offsetArgument returns the memory of an offset, or nil for None.
func offsetArgument(t *object.Thread, v object.Value) ([]byte, error) {
	if v.IsNone() {
		return nil, nil
	}
	n, err := t.ToInt64(v)
	return binary.NativeEndian.AppendUint64(nil, uint64(n)), err
}

// transfer makes a call that copies between descriptors, while other threads run.
func transfer(t *object.Thread, name string, args ...any) (n int, err error) {
	iomod.FlushFiles(t)
	kernel := oscall.Kernel(t)
	err = oscall.Blocking(t, func(host.Wake) (err error) {
		n, err = kernel.Call(name, args...)
		return err
	})
	return n, oscall.Error(t, err)
}

// sendFile copies up to count bytes from one descriptor to another, and returns how many.
//
//py:def sendfile(out_fd, in_fd, offset, count)
func sendFile(t *object.Thread, to, from oscall.Int, offset object.Value, count int) (int, error) {
	at, err := offsetArgument(t, offset)
	if err != nil {
		return 0, err
	}
	return transfer(t, "sendfile", int(to), int(from), at, count)
}

// copyFileRange copies up to count bytes from one file to another, and returns how many.
//
//py:def copy_file_range(src, dst, count, offset_src=None, offset_dst=None)
func copyFileRange(t *object.Thread, from, to oscall.Int, count int, fromOffset, toOffset object.Value) (int, error) {
	return moveRange(t, "copy_file_range", from, to, count, fromOffset, toOffset, 0)
}

// splice moves up to count bytes to or from a pipe, and returns how many.
//
//py:def splice(src, dst, count, offset_src=None, offset_dst=None, flags=0)
func splice(t *object.Thread, from, to oscall.Int, count int, fromOffset, toOffset object.Value, flags int) (int, error) {
	return moveRange(t, "splice", from, to, count, fromOffset, toOffset, flags)
}

func moveRange(t *object.Thread, name string, from, to oscall.Int, count int, fromOffset, toOffset object.Value, flags int) (int, error) {
	fromAt, fromErr := offsetArgument(t, fromOffset)
	toAt, err := offsetArgument(t, toOffset)
	if count < 0 {
		err = t.Raise(object.ValueError, "negative value not allowed")
	}
	if err = cmp.Or(fromErr, err); err != nil {
		return 0, err
	}
	return transfer(t, name, int(from), fromAt, int(to), toAt, count, flags)
}

// pipeWithFlags is pipe, with O_NONBLOCK and O_CLOEXEC as given.
//
//py:def pipe2(flags, /)
func pipeWithFlags(t *object.Thread, flags oscall.Int) (object.Value, error) {
	ends := make([]byte, 8)
	err := oscall.Do(t, "pipe2", ends, flags)
	return t.NewPair(object.Int(int32At(ends, 0)), object.Int(int32At(ends, 4))), err
}

// memoryFile returns the descriptor of a new file that lies in memory.
//
//py:def memfd_create(name, flags=1)
func memoryFile(t *object.Thread, name oscall.Name, flags int) (int, error) {
	return oscall.Call(t, "memfd_create", name, flags)
}

// eventFile returns the descriptor of a new counter that can be waited for.
//
//py:def eventfd(initval, flags=host.CloseExec)
func eventFile(t *object.Thread, initial int64, flags int) (int, error) {
	if initial < 0 {
		return 0, t.Raise(object.ValueError, "value must be positive")
	} else if initial >= 1<<32 {
		return 0, t.Raise(object.OverflowError, "Python int too large for C unsigned int")
	}
	return oscall.Call(t, "eventfd2", initial, flags)
}

// readEvent takes the value of an eventfd's counter.
//
//py:def eventfd_read(fd)
func readEvent(t *object.Thread, fd oscall.File) (uint64, error) {
	data, err := read(t, oscall.Int(fd), 8)
	if err != nil {
		return 0, err
	}
	return binary.NativeEndian.Uint64(append([]byte(data.String()), make([]byte, 8)...)), nil
}

// writeEvent adds to an eventfd's counter.
//
//py:def eventfd_write(fd, value)
func writeEvent(t *object.Thread, fd oscall.File, value object.Value) error {
	n, err := t.ToBig(value)
	if err != nil {
		return err
	} else if !n.IsUint64() {
		return t.Raise(object.OverflowError, "int too big to convert")
	}
	_, err = write(t, oscall.Int(fd), binary.NativeEndian.AppendUint64(nil, n.Uint64()))
	return err
}

// processFile returns a descriptor that stands for a process.
//
//py:def pidfd_open(pid, flags=0)
func processFile(t *object.Thread, pid oscall.Int, flags int) (int, error) {
	return oscall.Call(t, "pidfd_open", pid, flags)
}

// makeNode makes a file, a device or a FIFO.
//
//py:def mknod(path, mode=0o600, device=0, *, dir_fd=None)
func makeNode(t *object.Thread, path object.Value, mode, device int, dir dirFD) error {
	const workingDirectory = -100
	return pathParam{function: "mknod", dir: dir}.apply(t, path, func(p pathArg) error {
		if !dir.given {
			p.FD = workingDirectory
		}
		_, err := oscall.Kernel(t).Call("mknodat", p.FD, p.Name, mode, device)
		return err
	})
}

// allocate makes sure that a range of a file has room on the disk.
//
//py:def posix_fallocate(fd, offset, length, /)
func allocate(t *object.Thread, fd oscall.Int, offset, length int64) error {
	return oscall.Do(t, "fallocate", fd, 0, offset, length)
}

// advise says how a range of a file will be used.
//
//py:def posix_fadvise(fd, offset, length, advice, /)
func advise(t *object.Thread, fd oscall.Int, offset, length int64, advice int) error {
	return oscall.Do(t, "fadvise64", fd, offset, length, advice)
}

// syncAll writes everything to the disks.
//
//py:def sync()
func syncAll(t *object.Thread) error {
	_, err := transfer(t, "sync")
	return err
}

// changeRoot makes a directory the root.
//
//py:def chroot(path)
func changeRoot(t *object.Thread, path object.Value) error {
	return pathParam{function: "chroot"}.apply(t, path, func(p pathArg) error {
		_, err := oscall.Kernel(t).Call("chroot", p.Name)
		return err
	})
}

// getRandom returns up to size random bytes.
//
//py:def getrandom(size, flags=0)
func getRandom(t *object.Thread, size, flags int) (*object.Bytes, error) {
	kernel := oscall.Kernel(t)
	return readWith(t, size, func(_ host.Wake, p []byte) (int, error) { return kernel.Call("getrandom", p, len(p), flags) })
}

var waitIDResult = &object.StructSeq{
	Name: "posix.waitid_result", Doc: "What waitid tells of a child.", InSequence: 5,
	Fields: []string{"si_pid", "si_uid", "si_signo", "si_status", "si_code"},
}

// waitID waits for a change in a child, and describes it. With WNOHANG it may return None.
//
//py:def waitid(idtype, id, options, /)
func waitID(t *object.Thread, kind, id, options oscall.Int) (object.Value, error) {
	info := make([]byte, 128)
	for pause := 50 * time.Microsecond; ; pause = min(2*pause, 10*time.Millisecond) {
		if err := oscall.Do(t, "waitid", kind, id, info, options|host.NoHang, 0); err != nil {
			return object.Value{}, err
		}
		if field := func(offset int) object.Value { return object.Int(int32At(info, offset)) }; int32At(info, 16) != 0 {
			return waitIDResult.New(t, field(16), field(20), field(0), field(24), field(8)), nil
		} else if options&host.NoHang != 0 {
			return object.None, nil
		}
		if err := oscall.Blocking(t, func(wake host.Wake) error { return t.Interp.Host.Sleep(wake, pause) }); err != nil {
			return object.Value{}, err
		}
	}
}

// The requests of ioctl for a terminal's owner.
const takeTerminal, getForeground, setForeground = 0x540E, 0x540F, 0x5410

// foreground returns the process group that has a terminal.
//
//py:def tcgetpgrp(fd, /)
func foreground(t *object.Thread, fd oscall.File) (int, error) {
	group := make([]byte, 4)
	_, err := oscall.Control(t, host.CallIoctl, fd, getForeground, 0, group)
	return int32At(group, 0), oscall.Error(t, err)
}

// giveForeground gives a terminal to a process group.
//
//py:def tcsetpgrp(fd, pgid, /)
func giveForeground(t *object.Thread, fd oscall.File, group oscall.Int) error {
	_, err := oscall.Control(t, host.CallIoctl, fd, setForeground, 0, binary.NativeEndian.AppendUint32(nil, uint32(group)))
	return oscall.Error(t, err)
}

// logIn starts a session on a terminal, which becomes the standard streams.
//
//py:def login_tty(fd, /)
func logIn(t *object.Thread, fd oscall.File) error {
	_ = setsid(t) // it may lead one already
	_, err := oscall.Control(t, host.CallIoctl, fd, takeTerminal, 0, nil)
	for stream := 0; stream < 3 && err == nil; stream++ {
		err = t.Interp.Host.Dup2(int(fd), stream)
	}
	if err == nil && fd > 2 {
		err = t.Interp.Host.Close(int(fd))
	}
	return oscall.Error(t, err)
}
