package host

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"
)

// Grants is what a [Sandbox] has beyond a [Closed] host.
type Grants struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Env            map[string]string
	Mounts         []Mount
	Dir            string // the working directory, if not "/"

	// MaxOutput bounds the bytes written to the streams and to files. 0 is no bound.
	MaxOutput int64

	// Time, unless zero, is what the clock shows. Only a timeout moves it, and sleeping, which takes no time.
	Time time.Time
	// Seed, unless 0, decides all random bytes.
	Seed uint64
}

// Mount is a folder that programs see at a clean absolute path.
type Mount struct {
	Path string
	FS   fs.FS    // to be read
	Root *os.Root // in place of FS, to be written too
}

// ErrOutputLimit is the error of a write past [Grants.MaxOutput].
var ErrOutputLimit = errors.New("the output limit was reached")

// Sandbox is a closed host with grants.
type Sandbox struct {
	Closed
	grants Grants

	writing sync.Mutex // threads write without the interpreter's lock
	written int64

	state  sync.Mutex // guards these, and grants.Dir
	slept  time.Duration
	random *rand.ChaCha8
}

// NewSandbox returns a host that has only g.
func NewSandbox(g Grants) *Sandbox {
	h := &Sandbox{grants: g}
	if h.start(g.Stdin, g.Stdout, g.Stderr); g.Dir == "" {
		h.grants.Dir = "/"
	}
	return h
}

// IsClosed reports whether h is a sandbox, and so has no network and only granted files.
func IsClosed(h Host) bool {
	_, closed := h.(*Sandbox)
	return closed
}

// HasFixedClock reports whether h is a sandbox with [Grants.Time].
func HasFixedClock(h Host) bool {
	s, ok := h.(*Sandbox)
	return ok && !s.grants.Time.IsZero()
}

// Pause holds up all writes until Resume, once those in progress have ended.
func (h *Sandbox) Pause() { h.writing.Lock() }

// Resume undoes Pause.
func (h *Sandbox) Resume() { h.writing.Unlock() }

// Renew starts the count of output anew. Nothing may be writing.
func (h *Sandbox) Renew() { h.written = 0 }

// CloseAll closes every descriptor.
func (h *Sandbox) CloseAll() (err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for fd := range h.slots {
		if h.isOpen(fd) {
			err = errors.Join(err, h.release(fd))
		}
	}
	return err
}

// spend counts n bytes of output, and returns how many of them are within the limit.
func (h *Sandbox) spend(n int64) int64 {
	if h.grants.MaxOutput > 0 {
		n = min(n, h.grants.MaxOutput-h.written)
	}
	h.written += n
	return n
}

// spendWhole counts what a change to a folder costs the disk.
func (h *Sandbox) spendWhole(n int64) error {
	h.writing.Lock()
	defer h.writing.Unlock()
	if n > 0 && h.spend(n) < n {
		return ErrOutputLimit
	}
	return nil
}

// write writes as much of p as the limit allows.
func (h *Sandbox) write(p []byte, write func([]byte) (int, error)) (int, error) {
	h.writing.Lock()
	defer h.writing.Unlock()
	allowed := h.spend(int64(len(p)))
	n, err := write(p[:allowed])
	if h.written -= allowed - int64(n); err == nil && allowed < int64(len(p)) {
		err = ErrOutputLimit
	}
	return n, err
}

// Write implements [Descriptors].
func (h *Sandbox) Write(wake Wake, fd int, p []byte) (int, error) {
	return h.write(p, func(p []byte) (int, error) { return h.Closed.Write(wake, fd, p) })
}

// WriteAt implements [Descriptors].
func (h *Sandbox) WriteAt(fd int, p []byte, offset int64) (int, error) {
	if err := h.spendUpTo(fd, offset); err != nil {
		return 0, err
	}
	return h.write(p, func(p []byte) (int, error) { return h.Closed.WriteAt(fd, p, offset) })
}

// SeekTo implements [Descriptors].
func (h *Sandbox) SeekTo(fd int, offset int64, whence int) (int64, error) {
	former, _ := h.Closed.SeekTo(fd, 0, io.SeekCurrent) // the next call fails alike
	position, err := h.Closed.SeekTo(fd, offset, whence)
	if err == nil && h.spendUpTo(fd, position) != nil {
		_, _ = h.Closed.SeekTo(fd, former, io.SeekStart) // it has just been there
		return former, ErrOutputLimit
	}
	return position, err
}

// spendUpTo counts the hole that a write at offset would leave in a file.
func (h *Sandbox) spendUpTo(fd int, offset int64) error {
	if flags, err := h.Fcntl(fd, GetFlags, 0); err != nil || flags&AccessMode == ReadOnly {
		return nil
	}
	if stat, err := h.stat(fd); err == nil && stat.IsRegular() {
		return h.spendWhole(offset - stat.Size)
	}
	return nil
}

// Environ implements [Environment].
func (h *Sandbox) Environ() (all []string) {
	for _, name := range slices.Sorted(maps.Keys(h.grants.Env)) {
		all = append(all, name+"="+h.grants.Env[name])
	}
	return all
}

// Getenv implements [Environment].
func (h *Sandbox) Getenv(name string) (string, bool) {
	value, ok := h.grants.Env[name]
	return value, ok
}

// Random implements [Environment].
func (h *Sandbox) Random(p []byte) error {
	if h.grants.Seed == 0 {
		return h.Closed.Random(p)
	}
	h.state.Lock()
	defer h.state.Unlock()
	if h.random == nil {
		var seed [32]byte
		binary.LittleEndian.PutUint64(seed[:], h.grants.Seed)
		h.random = rand.NewChaCha8(seed)
	}
	_, err := h.random.Read(p)
	return err
}

// Now implements [Clock].
func (h *Sandbox) Now() time.Time {
	if h.grants.Time.IsZero() {
		return time.Now()
	}
	return h.grants.Time.Add(h.Elapsed(ProcessCPU))
}

// Elapsed implements [Clock].
func (h *Sandbox) Elapsed(clock ClockID) time.Duration {
	if h.grants.Time.IsZero() {
		return h.Closed.Elapsed(clock)
	}
	h.state.Lock()
	defer h.state.Unlock()
	if clock == Monotonic {
		return h.slept + uptime
	}
	return h.slept
}

// Usage implements [Processes].
func (h *Sandbox) Usage(who int) (Usage, error) {
	if who == UsageChildren {
		return Usage{}, nil
	}
	return Usage{User: h.Elapsed(ProcessCPU)}, nil
}

// Sleep implements [Clock].
func (h *Sandbox) Sleep(wake Wake, d time.Duration) error {
	if h.grants.Time.IsZero() || d < 0 {
		return h.Closed.Sleep(wake, d)
	}
	h.Waited(d)
	return nil
}

// Poll implements [Descriptors]. With nothing ready, it is a sleep.
func (h *Sandbox) Poll(wake Wake, fds []PollFD, timeout time.Duration) (int, error) {
	if ready, err := h.Closed.Poll(wake, fds, 0); ready > 0 || err != nil {
		return ready, err
	}
	return 0, h.Sleep(wake, timeout)
}

// Waited implements [Clock].
func (h *Sandbox) Waited(d time.Duration) {
	const century = 100 * 365 * 24 * time.Hour // a Duration holds under three
	h.state.Lock()
	defer h.state.Unlock()
	h.slept = min(h.slept+min(d, century), century)
}
