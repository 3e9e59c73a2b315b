package stepper

import (
	"sync"

	"github.com/pitu/pitu/internal/host"
)

// A tape is a host on which a program can run more than once. It gives each later
// run the first one's input and random bytes, and notes whether a run changed
// anything outside itself, in which case another would do that again.
type tape struct {
	host.Host

	lock          sync.Mutex
	input, random reel
	replaying     bool
	action        string // the first such change
}

// A reel is what the first run read, and how much of that this run has.
type reel struct {
	data []byte
	at   int
}

func (t *tape) Unwrap() host.Host { return t.Host }

func (t *tape) rewind() {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.replaying, t.input.at, t.random.at = true, 0, 0
}

// play fills p from a reel, unless this is the first run.
func (t *tape) play(r *reel, p []byte) (n int, replaying bool) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.replaying {
		n = copy(p, r.data[r.at:])
		r.at += n
	}
	return n, t.replaying
}

func (t *tape) record(r *reel, p []byte) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if !t.replaying {
		r.data = append(r.data, p...)
	}
}

func (t *tape) Read(wake host.Wake, fd int, p []byte) (int, error) {
	if fd != 0 {
		return t.Host.Read(wake, fd, p)
	}
	if n, replaying := t.play(&t.input, p); replaying {
		return n, nil
	}
	n, err := t.Host.Read(wake, fd, p)
	t.record(&t.input, p[:max(n, 0)])
	return n, err
}

func (t *tape) Random(p []byte) error {
	n, _ := t.play(&t.random, p)
	err := t.Host.Random(p[n:])
	t.record(&t.random, p)
	return err
}

// acted returns what the runs so far first did outside themselves, or "".
func (t *tape) acted() string {
	t.lock.Lock()
	defer t.lock.Unlock()
	return t.action
}

// note notes an action unless it failed, and returns its error.
func (t *tape) note(action string, err error) error {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.action == "" && err == nil {
		t.action = action
	}
	return err
}

const (
	changedFiles = "changed files"
	usedNetwork  = "used the network"
	usedProcess  = "acted on a process"
)

func (t *tape) Open(wake host.Wake, path host.Path, flags int, mode uint32) (int, error) {
	fd, err := t.Host.Open(wake, path, flags, mode)
	if flags&(host.AccessMode|host.Create|host.Truncate) == 0 {
		return fd, err
	}
	return fd, t.note(changedFiles, err)
}

func (t *tape) Mkdir(path host.Path, mode uint32) error {
	return t.note(changedFiles, t.Host.Mkdir(path, mode))
}

func (t *tape) Symlink(target string, path host.Path) error {
	return t.note(changedFiles, t.Host.Symlink(target, path))
}

func (t *tape) Truncate(path host.Path, size int64) error {
	return t.note(changedFiles, t.Host.Truncate(path, size))
}

func (t *tape) Rmdir(path host.Path) error      { return t.note(changedFiles, t.Host.Rmdir(path)) }
func (t *tape) Unlink(path host.Path) error     { return t.note(changedFiles, t.Host.Unlink(path)) }
func (t *tape) Rename(from, to host.Path) error { return t.note(changedFiles, t.Host.Rename(from, to)) }

func (t *tape) Link(from, to host.Path) error { return t.note(changedFiles, t.Host.Link(from, to)) }

func (t *tape) Chdir(path host.Path) error { return t.note("changed its folder", t.Host.Chdir(path)) }

func (t *tape) Kill(pid, signal int) error { return t.note(usedProcess, t.Host.Kill(pid, signal)) }

func (t *tape) Spawn(cmd *host.Command) (int, error) {
	pid, err := t.Host.Spawn(cmd)
	return pid, t.note(usedProcess, err)
}

func (t *tape) Socket(family, kind, protocol int) (int, error) {
	fd, err := t.Host.Socket(family, kind, protocol)
	return fd, t.note(usedNetwork, err)
}
