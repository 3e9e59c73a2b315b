//go:build linux || darwin

package host

import (
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// system is the real host, on bare system calls: package os would add a lock,
// a finaliser and a trip to the poller to every file.
type system struct {
	realClock
	processState
	network
}

// OS returns the real machine.
func OS() Host { return new(system) }

// IsOS reports whether h is the real machine, with nothing withheld.
func IsOS(h Host) bool {
	_, is := Base(h).(*system)
	return is
}

// pipeAtom is how much a pipe that polls as writable takes without blocking.
const pipeAtom = 4096

var openFlags = flagMap{
	{WriteOnly, unix.O_WRONLY},
	{ReadWrite, unix.O_RDWR},
	{Create, unix.O_CREAT},
	{Exclusive, unix.O_EXCL},
	{NoCTTY, unix.O_NOCTTY},
	{Truncate, unix.O_TRUNC},
	{Append, unix.O_APPEND},
	{NonBlock, unix.O_NONBLOCK},
	{DataSync, unix.O_DSYNC},
	{Directory, unix.O_DIRECTORY},
	{NoFollow, unix.O_NOFOLLOW},
	{FileSync, unix.O_SYNC},
	{NoAccessTime, noAccessTime},
	{PathOnly, pathOnly},
	{Unnamed, unnamed},
}

func (m flagMap) fromSystem(native int) (flags int) {
	for _, f := range m {
		if native&f.system == f.system && f.system != 0 {
			flags |= f.ours
		}
	}
	return flags
}

// counted finishes a call that returns a count, which is -1 when it fails.
func counted(n int, err error) (int, error) { return max(n, 0), failure(err) }

// await returns once a call on fd would not block.
func (h *system) await(wake Wake, fd int, event int16) error {
	fds := []PollFD{{FD: fd, Events: event}}
	if n, err := h.Poll(nil, fds, 0); n > 0 || err != nil {
		return nil
	}
	wrongWay := unix.O_WRONLY
	if event == PollOut {
		wrongWay = unix.O_RDONLY
	}
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	if err != nil || flags&unix.O_NONBLOCK != 0 || flags&unix.O_ACCMODE == wrongWay {
		return nil // the call itself will fail, and say why
	}
	_, err = h.Poll(wake, fds, Forever)
	return err
}

func (h *system) Read(wake Wake, fd int, p []byte) (int, error) {
	if wake != nil && len(p) > 0 {
		if err := h.await(wake, fd, PollIn); err != nil {
			return 0, err
		}
	}
	return counted(unix.Read(fd, p))
}

func (h *system) Write(wake Wake, fd int, p []byte) (int, error) {
	if wake == nil || len(p) == 0 {
		return counted(unix.Write(fd, p))
	}
	done := writeWithoutWaiting(fd, p)
	step := len(p)
	if len(p)-done > pipeAtom {
		if stat, _ := h.Stat(Descriptor(fd)); stat.Mode&TypeMask == TypeFIFO {
			step = pipeAtom
		}
	}
	for done < len(p) {
		n, err := 0, h.await(wake, fd, PollOut)
		if err == nil {
			n, err = counted(unix.Write(fd, p[done:min(done+step, len(p))]))
		}
		if n == 0 && done == 0 {
			return 0, err
		}
		if n == 0 {
			break
		}
		done += n + writeWithoutWaiting(fd, p[done+n:])
	}
	return done, nil
}

func (*system) ReadAt(fd int, p []byte, offset int64) (int, error) {
	return counted(unix.Pread(fd, p, offset))
}

func (*system) WriteAt(fd int, p []byte, offset int64) (int, error) {
	return counted(unix.Pwrite(fd, p, offset))
}

func (*system) SeekTo(fd int, offset int64, whence int) (int64, error) {
	position, err := unix.Seek(fd, offset, whence)
	return position, failure(err)
}

func (*system) Close(fd int) error        { return failure(unix.Close(fd)) }
func (*system) Sync(fd int) error         { return failure(unix.Fsync(fd)) }
func (*system) Dup2(fd, target int) error { return failure(unix.Dup2(fd, target)) }

func (*system) Dup(fd int) (int, error) {
	return counted(unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0))
}

func (*system) Fcntl(fd, cmd, arg int) (int, error) {
	if cmd == SetFlags {
		arg = openFlags.toSystem(arg)
	}
	result, err := unix.FcntlInt(uintptr(fd), cmd, arg)
	if cmd == GetFlags {
		result = openFlags.fromSystem(result)
	}
	return result, failure(err)
}

func (*system) Poll(wake Wake, fds []PollFD, timeout time.Duration) (int, error) {
	native := make([]unix.PollFd, len(fds))
	for i, f := range fds {
		native[i] = unix.PollFd{Fd: int32(f.FD), Events: f.Events}
	}
	for start := time.Now(); ; {
		slice := waitSlice
		if timeout >= 0 {
			slice = min(slice, max(timeout-time.Since(start), 0))
		}
		n, err := unix.Poll(native, int((slice+time.Millisecond-1)/time.Millisecond))
		if err != unix.EINTR && (n != 0 || slice == 0) {
			for i := range fds {
				fds[i].Ready = native[i].Revents
			}
			return counted(n, err)
		}
		select {
		case <-wake:
			return 0, EINTR
		default:
		}
	}
}

// retry calls try until it is done, for calls that cannot be polled. The pauses
// are a small part of the time waited so far, so short waits stay short.
func (h *system) retry(wake Wake, try func() (done bool)) error {
	for start := time.Now(); !try(); {
		select {
		case <-wake:
			return EINTR
		default:
		}
		// Go's timers round up to a millisecond, which is what a small child takes.
		pause := unix.NsecToTimeval(int64(min(time.Since(start)/16+20*time.Microsecond, waitSlice)))
		_, _ = unix.Select(0, nil, nil, nil, &pause)
	}
	return nil
}

func (h *system) Lock(wake Wake, fd int, lock Lock) (err error) {
	op := lock.Op &^ LockNoWait
	interrupted := h.retry(wake, func() bool {
		if lock.Ranged {
			region := unix.Flock_t{Type: unix.F_UNLCK, Whence: int16(lock.Whence), Start: lock.Start, Len: lock.Length}
			switch op {
			case LockShared:
				region.Type = unix.F_RDLCK
			case LockExclusive:
				region.Type = unix.F_WRLCK
			}
			err = unix.FcntlFlock(uintptr(fd), unix.F_SETLK, &region)
		} else {
			err = unix.Flock(fd, op|unix.LOCK_NB)
		}
		return op != lock.Op || err != unix.EAGAIN && err != unix.EACCES
	})
	if interrupted != nil {
		return interrupted
	}
	return failure(err)
}

func (*system) IsTerminal(fd int) bool { return term.IsTerminal(fd) }

func (*system) TerminalSize(fd int) (columns, lines int, err error) {
	columns, lines, err = term.GetSize(fd)
	return columns, lines, failure(err)
}

func (h *system) Elapsed(clock ClockID) time.Duration {
	var now unix.Timespec
	if clock == ProcessCPU && unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) == nil {
		return time.Duration(now.Nano())
	}
	return h.realClock.Elapsed(clock)
}

func (*system) Uname() Uname {
	var u unix.Utsname
	_ = unix.Uname(&u) // fails only for a bad pointer
	text := unix.ByteSliceToString
	return Uname{text(u.Sysname[:]), text(u.Nodename[:]), text(u.Release[:]), text(u.Version[:]), text(u.Machine[:])}
}
