//go:build linux || darwin

package host

import (
	"os"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// SignalNames returns the names of the signals, by number.
func SignalNames() []string {
	names := make([]string, 32)
	for number := range names {
		names[number] = unix.SignalName(syscall.Signal(number))
	}
	return names
}

func (h *system) ResetSignal(number int) error {
	// Catching first undoes an Ignore. What is left is the Go runtime's handler,
	// which shrugs off some signals that should end a process.
	deliver := dieOf
	switch syscall.Signal(number) {
	case unix.SIGCHLD, unix.SIGCONT, unix.SIGURG, unix.SIGWINCH, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU:
		deliver = func(int) {} // the process would outlive dieOf, without Go's handler
	}
	err := h.CatchSignal(number, deliver)
	switch syscall.Signal(number) {
	case unix.SIGPIPE, unix.SIGALRM, unix.SIGUSR1, unix.SIGUSR2, unix.SIGVTALRM, unix.SIGQUIT, unix.SIGABRT, unix.SIGXCPU:
	default:
		h.replaceCatcher(number, nil)
	}
	return err
}

func (*system) ProcessGroup(pid int) (group, session int, err error) {
	if group, err = unix.Getpgid(pid); err == nil {
		session, err = unix.Getsid(pid)
	}
	return group, session, failure(err)
}

func (*system) SetProcessGroup(pid, group int) error { return failure(unix.Setpgid(pid, group)) }

func (*system) NewSession() error {
	_, err := unix.Setsid()
	return failure(err)
}

func (h *system) Spawn(cmd *Command) (int, error) {
	if cmd.Dir != "" {
		// The child reports a failure without saying which step it was.
		if err := unix.Access(cmd.Dir+"/.", unix.X_OK); err != nil {
			return 0, DirError{ErrnoOf(err)}
		}
	}
	attr := &syscall.ProcAttr{Dir: cmd.Dir, Env: cmd.Env, Files: h.childFiles(cmd), Sys: childIdentity(cmd)}
	if attr.Env == nil {
		attr.Env = os.Environ()
	}
	if cmd.Umask != nil {
		defer unix.Umask(unix.Umask(*cmd.Umask))
	}
	var first error
	for i, path := range cmd.Paths {
		if i < len(cmd.Paths)-1 && len(path) > 0 && path[0] == '/' && unix.Access(path, unix.F_OK) == unix.ENOENT {
			continue // far cheaper than a child that fails
		}
		pid, err := syscall.ForkExec(path, cmd.Args, attr)
		if err == nil {
			return pid, nil
		}
		if first == nil || first == unix.ENOENT || first == unix.ENOTDIR {
			first = err
		}
	}
	if first == nil {
		return 0, ENOENT
	}
	return 0, failure(first)
}

// childFiles lists the parent's descriptor for each of the child's.
func (h *system) childFiles(cmd *Command) []uintptr {
	const closed = ^uintptr(0)
	var files []uintptr
	set := func(fd int, source uintptr) {
		for len(files) <= fd {
			files = append(files, closed)
		}
		files[fd] = source
	}
	inheritable := func(fd int) bool {
		flags, err := h.Fcntl(fd, GetFD, 0)
		return err == nil && flags&FDCloseExec == 0
	}
	open, _ := h.ReadDir(Named(descriptorDir)) // without it, they stay as they are
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name); err == nil && inheritable(fd) {
			if set(fd, uintptr(fd)); cmd.CloseRest {
				set(fd, closed)
			}
		}
	}
	for _, fd := range cmd.Keep {
		set(fd, uintptr(fd))
	}
	for fd, source := range cmd.Streams {
		if source >= 0 {
			set(fd, uintptr(source))
		} else if inheritable(fd) {
			set(fd, uintptr(fd))
		}
	}
	for fd, source := range cmd.Moved {
		set(fd, uintptr(source))
	}
	return files
}

func childIdentity(cmd *Command) *syscall.SysProcAttr {
	attr := &syscall.SysProcAttr{Setsid: cmd.NewSession}
	if cmd.Group != nil {
		attr.Setpgid, attr.Pgid = true, *cmd.Group
	}
	if cmd.UID == nil && cmd.GID == nil && cmd.Groups == nil {
		return attr
	}
	who := &syscall.Credential{Uid: uint32(os.Getuid()), Gid: uint32(os.Getgid()), NoSetGroups: cmd.Groups == nil}
	if cmd.UID != nil {
		who.Uid = uint32(*cmd.UID)
	}
	if cmd.GID != nil {
		who.Gid = uint32(*cmd.GID)
	}
	for _, group := range cmd.Groups {
		who.Groups = append(who.Groups, uint32(group))
	}
	attr.Credential = who
	return attr
}

func (*system) Exec(path string, args, env []string) error {
	return failure(unix.Exec(path, args, env))
}

func (h *system) Wait(wake Wake, pid, options int) (child, status int, usage Usage, err error) {
	var encoded unix.WaitStatus
	var used unix.Rusage
	interrupted := h.retry(wake, func() bool {
		child, err = unix.Wait4(pid, &encoded, options|unix.WNOHANG, &used)
		return child != 0 || options&NoHang != 0
	})
	if interrupted != nil {
		err = interrupted
	}
	return child, int(encoded), usageOf(&used), failure(err)
}

func (*system) Kill(pid, signal int) error { return failure(unix.Kill(pid, syscall.Signal(signal))) }

func (*system) Usage(who int) (Usage, error) {
	var used unix.Rusage
	err := unix.Getrusage(who, &used)
	return usageOf(&used), failure(err)
}

func usageOf(u *unix.Rusage) Usage {
	usage := Usage{User: time.Duration(u.Utime.Nano()), System: time.Duration(u.Stime.Nano())}
	for i, n := range [...]int{
		int(u.Maxrss), int(u.Ixrss), int(u.Idrss), int(u.Isrss), int(u.Minflt), int(u.Majflt), int(u.Nswap),
		int(u.Inblock), int(u.Oublock), int(u.Msgsnd), int(u.Msgrcv), int(u.Nsignals), int(u.Nvcsw), int(u.Nivcsw),
	} {
		usage.Counts[i] = int64(n)
	}
	return usage
}

func (*system) Limit(resource int) (Limit, error) {
	var limit unix.Rlimit
	err := unix.Getrlimit(resource, &limit)
	return Limit{int64(limit.Cur), int64(limit.Max)}, failure(err)
}

func (*system) SetLimit(resource int, limit Limit) error {
	return failure(unix.Setrlimit(resource, &unix.Rlimit{Cur: uint64(limit.Soft), Max: uint64(limit.Hard)}))
}
