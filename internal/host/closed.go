package host

import (
	"io"
	"runtime"
	"time"
)

// Closed is a host with no files, variables, sockets, processes or signals. Its standard
// streams, its clock and its randomness work. A host that grants more embeds it,
// and gives descriptors to the files that it opens with [Closed.Adopt].
type Closed struct {
	realClock
	fileTable
	noNetwork
}

// NewClosed returns a closed host. A nil stdin is empty, and a nil writer
// discards. The streams are never closed, and a write to one cannot be cut short.
func NewClosed(stdin io.Reader, stdout, stderr io.Writer) *Closed {
	h := new(Closed)
	h.start(stdin, stdout, stderr)
	return h
}

// Zone is UTC, which tells nothing of the machine.
func (*Closed) Zone() *time.Location { return time.UTC }

// Open is refused.
func (*Closed) Open(Wake, Path, int, uint32) (int, error) { return -1, EACCES }

// Stat describes descriptors only.
func (h *Closed) Stat(path Path) (Stat, error) {
	if path.Kind != ByFD {
		return Stat{}, EACCES
	}
	return h.stat(path.FD)
}

// Truncate works on descriptors only.
func (h *Closed) Truncate(path Path, size int64) error {
	if path.Kind != ByFD {
		return EACCES
	}
	return h.truncate(path.FD, size)
}

// StatFS is refused.
func (*Closed) StatFS(Path) (StatFS, error) { return StatFS{}, EACCES }

// ReadDir is refused.
func (*Closed) ReadDir(Path) ([]DirEntry, error) { return nil, EACCES }

// Access is refused.
func (*Closed) Access(Path, uint32, bool) error { return EACCES }

// Mkdir is refused.
func (*Closed) Mkdir(Path, uint32) error { return EACCES }

// Mkfifo is refused.
func (*Closed) Mkfifo(Path, uint32) error { return EACCES }

// Rmdir is refused.
func (*Closed) Rmdir(Path) error { return EACCES }

// Unlink is refused.
func (*Closed) Unlink(Path) error { return EACCES }

// Rename is refused.
func (*Closed) Rename(_, _ Path) error { return EACCES }

// Link is refused.
func (*Closed) Link(_, _ Path) error { return EACCES }

// Symlink is refused.
func (*Closed) Symlink(string, Path) error { return EACCES }

// Readlink is refused.
func (*Closed) Readlink(Path) (string, error) { return "", EACCES }

// Chmod is refused.
func (*Closed) Chmod(Path, uint32) error { return EACCES }

// Chown is refused.
func (*Closed) Chown(Path, int, int) error { return EACCES }

// Utime is refused.
func (*Closed) Utime(Path, *[2]Timespec) error { return EACCES }

// Getwd is always the root.
func (*Closed) Getwd() (string, error) { return "/", nil }

// Chdir is refused.
func (*Closed) Chdir(Path) error { return EACCES }

// Umask changes nothing.
func (*Closed) Umask(int) int { return 0o022 }

// Environ is empty.
func (*Closed) Environ() []string { return nil }

// Getenv finds nothing.
func (*Closed) Getenv(string) (string, bool) { return "", false }

// Setenv does nothing: os.environ keeps its own copy, and no child will look.
func (*Closed) Setenv(_, _ string) error { return nil }

// Unsetenv does nothing.
func (*Closed) Unsetenv(string) error { return nil }

// Uname tells only what the program was built for.
func (*Closed) Uname() Uname {
	return Uname{System: runtime.GOOS, Node: "localhost", Machine: runtime.GOARCH}
}

// CPUCount is 1.
func (*Closed) CPUCount() int { return 1 }

// Identity is that of a lone process that belongs to nobody.
func (*Closed) Identity() Identity {
	const nobody = 65534
	return Identity{PID: 1, UID: nobody, EUID: nobody, GID: nobody, EGID: nobody}
}

// ProcessGroup is refused.
func (*Closed) ProcessGroup(int) (group, session int, err error) { return 0, 0, EPERM }

// SetProcessGroup is refused.
func (*Closed) SetProcessGroup(_, _ int) error { return EPERM }

// NewSession is refused.
func (*Closed) NewSession() error { return EPERM }

// Spawn is refused.
func (*Closed) Spawn(*Command) (int, error) { return 0, EPERM }

// Exec is refused.
func (*Closed) Exec(string, []string, []string) error { return EPERM }

// Wait finds no child.
func (*Closed) Wait(Wake, int, int) (child, status int, usage Usage, err error) {
	return 0, 0, Usage{}, ECHILD
}

// Kill is refused.
func (*Closed) Kill(_, _ int) error { return EPERM }

// Exit returns.
func (*Closed) Exit(int) {}

// Usage has only the time that has passed.
func (h *Closed) Usage(who int) (Usage, error) { return usageByClock(h, who), nil }

func usageByClock(clock Clock, who int) Usage {
	if who == UsageChildren {
		return Usage{}
	}
	return Usage{User: clock.Elapsed(ProcessCPU)}
}

// Limit is refused.
func (*Closed) Limit(int) (Limit, error) { return Limit{}, EPERM }

// SetLimit is refused.
func (*Closed) SetLimit(int, Limit) error { return EPERM }

// CatchSignal does nothing, since no signal arrives.
func (*Closed) CatchSignal(int, func(int)) error { return nil }

// IgnoreSignal does nothing.
func (*Closed) IgnoreSignal(int) error { return nil }

// ResetSignal does nothing.
func (*Closed) ResetSignal(int) error { return nil }

// SignalIgnored is false.
func (*Closed) SignalIgnored(int) bool { return false }

// IsTerminal is false.
func (*Closed) IsTerminal(int) bool { return false }

// TerminalSize finds no terminal.
func (*Closed) TerminalSize(int) (columns, lines int, err error) { return 0, 0, ENOTTY }

// OpenTerminal is refused.
func (*Closed) OpenTerminal() (controller, terminal int, err error) { return -1, -1, EPERM }

// Pipe is refused.
func (*Closed) Pipe() (r, w int, err error) { return -1, -1, EPERM }

// Lock is refused.
func (*Closed) Lock(Wake, int, Lock) error { return ENOLCK }

// Control is refused.
func (*Closed) Control(ControlCall, int, uint, int, []byte) (int, error) { return 0, ENOTTY }
