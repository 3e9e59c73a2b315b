// Package host is the one door through which an interpreter reaches outside
// itself. [OS] opens it on the real machine; [Closed] keeps it shut.
//
// The vocabulary is Linux's on every system: errors are [Errno] values, and
// flags and mode bits have Linux's numbers. Paths are bytes in a string.
//
// A call that can wait takes a [Wake] first, and fails with EINTR when that
// fires. The caller then looks at its signals and its deadline, and tries again.
// All methods may be called from several goroutines at once.
package host

import "time"

// Wake cuts a wait short when it yields a value or is closed. A nil Wake never
// does, which saves work on a descriptor that is known to be a regular file.
type Wake = <-chan struct{}

// Forever is the timeout of a wait that has none.
const Forever time.Duration = -1

// Host is everything that a Python program can reach.
type Host interface {
	Descriptors
	FileSystem
	Environment
	Network
	Processes
	Signals
	Terminal
	Clock
}

// A Wrapper is a host that adds to another, and withholds nothing of it.
type Wrapper interface{ Unwrap() Host }

// Base returns the host that lies under any wrappers.
func Base(h Host) Host {
	for w, ok := h.(Wrapper); ok; w, ok = h.(Wrapper) {
		h = w.Unwrap()
	}
	return h
}

// Descriptors works on open files. 0, 1 and 2 are the standard streams. New
// descriptors are not inherited by child processes.
type Descriptors interface {
	// Read returns 0 and no error at the end of the file.
	Read(wake Wake, fd int, p []byte) (int, error)
	// Write may write less than all of p without failing.
	Write(wake Wake, fd int, p []byte) (int, error)
	ReadAt(fd int, p []byte, offset int64) (int, error)
	WriteAt(fd int, p []byte, offset int64) (int, error)
	SeekTo(fd int, offset int64, whence int) (int64, error)
	Close(fd int) error
	Sync(fd int) error
	Dup(fd int) (int, error)
	// Dup2 makes target an inheritable copy of fd.
	Dup2(fd, target int) error
	Pipe() (r, w int, err error)
	// Poll fills in Ready and returns the number of entries that have any.
	Poll(wake Wake, fds []PollFD, timeout time.Duration) (int, error)
	// Fcntl runs a command whose argument is a number.
	Fcntl(fd, cmd, arg int) (int, error)
	// Lock takes or drops an advisory lock.
	Lock(wake Wake, fd int, lock Lock) error
	// Control passes a raw request to the system: arg, or else the address of buf.
	Control(call ControlCall, fd int, request uint, arg int, buf []byte) (int, error)
}

// FileSystem works on files by their paths.
type FileSystem interface {
	Open(wake Wake, path Path, flags int, mode uint32) (int, error)
	Stat(path Path) (Stat, error)
	StatFS(path Path) (StatFS, error)
	// ReadDir lists a directory in the system's order, without "." and "..".
	ReadDir(path Path) ([]DirEntry, error)
	Access(path Path, mode uint32, effectiveIDs bool) error
	Mkdir(path Path, mode uint32) error
	Mkfifo(path Path, mode uint32) error
	Rmdir(path Path) error
	Unlink(path Path) error
	Rename(from, to Path) error
	Link(from, to Path) error
	Symlink(target string, path Path) error
	Readlink(path Path) (string, error)
	Truncate(path Path, size int64) error
	Chmod(path Path, mode uint32) error
	Chown(path Path, uid, gid int) error
	// Utime sets the access and modification times; nil means now.
	Utime(path Path, times *[2]Timespec) error
	Getwd() (string, error)
	Chdir(path Path) error
	Umask(mask int) int
}

// Environment tells of the variables, the machine and its users.
type Environment interface {
	// Environ returns the variables, each as "name=value".
	Environ() []string
	Getenv(name string) (string, bool)
	Setenv(name, value string) error
	Unsetenv(name string) error
	Uname() Uname
	CPUCount() int
	// Random fills p with bytes that are fit for keys.
	Random(p []byte) error
}

// Processes works on this process and its children.
type Processes interface {
	Identity() Identity
	// ProcessGroup returns the group and the session of a process; 0 is this one.
	ProcessGroup(pid int) (group, session int, err error)
	SetProcessGroup(pid, group int) error
	NewSession() error
	// Spawn starts a child and returns its id. If the child's directory is at
	// fault the error is a [DirError].
	Spawn(cmd *Command) (int, error)
	// Exec replaces this process. It returns only if it fails.
	Exec(path string, args, env []string) error
	// Wait returns a child's id and its status in the encoding of wait(2).
	Wait(wake Wake, pid, options int) (child, status int, usage Usage, err error)
	Kill(pid, signal int) error
	// Exit ends the process at once. It returns where that is not allowed.
	Exit(status int)
	Usage(who int) (Usage, error)
	Limit(resource int) (Limit, error)
	SetLimit(resource int, limit Limit) error
}

// Signals chooses what signals do. Their numbers are the system's own: see [SignalNames].
type Signals interface {
	// CatchSignal has deliver called, on another goroutine, for each arrival.
	CatchSignal(signal int, deliver func(signal int)) error
	IgnoreSignal(signal int) error
	ResetSignal(signal int) error
	SignalIgnored(signal int) bool
}

// Terminal works on descriptors that are terminals.
type Terminal interface {
	IsTerminal(fd int) bool
	TerminalSize(fd int) (columns, lines int, err error)
	OpenTerminal() (controller, terminal int, err error)
}

// Clock tells the time and lets it pass.
type Clock interface {
	Now() time.Time
	// Elapsed reads a clock that only goes forward.
	Elapsed(clock ClockID) time.Duration
	Sleep(wake Wake, d time.Duration) error
	// Waited notes that a wait for another thread has timed out after d. A fixed clock moves on by that.
	Waited(d time.Duration)
	// Zone returns the local time zone, as the variable TZ now gives it.
	Zone() *time.Location
	// NamedZone returns a zone of the IANA database, of which there is a copy inside the program.
	NamedZone(name string) (*time.Location, error)
}
