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

// IsSandbox reports whether h is a sandbox, and so has no network and only granted files.
func IsSandbox(h Host) bool {
	_, is := Base(h).(*Sandbox)
	return is
}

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
