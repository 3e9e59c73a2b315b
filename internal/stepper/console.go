package stepper

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pitu/pitu/internal/host"
)

// A console is a host that tells a watcher what passes through the standard streams.
type console struct {
	host.Host
	watcher        *watcher
	stdout, stderr io.Writer
	sandbox        *host.Sandbox // under Host, or nil

	// moved marks the standard descriptors that the program has closed or replaced.
	moved [3]atomic.Bool

	reading sync.Mutex
	unread  []byte
}

func newConsole(o *Options) *console {
	c := &console{Host: o.Host, stdout: o.Stdout, stderr: o.Stderr}
	c.sandbox, _ = host.Base(o.Host).(*host.Sandbox)
	return c
}

func (c *console) Unwrap() host.Host { return c.Host }

func (c *console) isStandard(fd int) bool { return uint(fd) < 3 && !c.moved[fd].Load() }

// tell passes text to the sink, and flushes that if the user may be about to look.
func (c *console) tell(fd int, p []byte, flush bool) {
	w := c.watcher
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.closed {
		return
	}
	if len(p) > 0 {
		w.out.text(fd, p)
	}
	if flush {
		_ = w.out.flush() // the next step reports a failure
	}
}

// Read gives a line at a time, so that each shows at the step that asked for it.
func (c *console) Read(wake host.Wake, fd int, p []byte) (int, error) {
	if fd != 0 || !c.isStandard(fd) {
		return c.Host.Read(wake, fd, p)
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if len(c.unread) == 0 {
		c.tell(0, nil, true)
		n, err := c.Host.Read(wake, fd, p)
		if err != nil {
			return 0, err
		}
		c.unread = bytes.Clone(p[:n])
	}
	line := c.unread
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end+1]
	}
	n := copy(p, line)
	c.unread = c.unread[n:]
	c.tell(0, p[:n], false)
	return n, nil
}

func (c *console) Write(wake host.Wake, fd int, p []byte) (int, error) {
	if fd == 0 || !c.isStandard(fd) {
		return c.Host.Write(wake, fd, p)
	}
	if c.sandbox != nil {
		if n, err := c.sandbox.Write(wake, fd, p); err != nil {
			return n, err
		}
	}
	return c.pass(fd, p)
}

// pass gives output to the sink and to the user.
func (c *console) pass(fd int, p []byte) (int, error) {
	to := c.stdout
	if fd == 2 {
		to = c.stderr
	}
	if c.tell(fd, p, fd == 2); to == nil {
		return len(p), nil
	}
	return to.Write(p)
}

// Close leaves a standard descriptor open, as the trace may be going there.
func (c *console) Close(fd int) error {
	if c.isStandard(fd) {
		return nil
	}
	return c.Host.Close(fd)
}

func (c *console) Dup2(fd, target int) error {
	c.tell(0, nil, true)
	err := c.Host.Dup2(fd, target)
	if err == nil && fd != target && c.isStandard(target) {
		c.moved[target].Store(true)
	}
	return err
}

func (c *console) Sleep(wake host.Wake, d time.Duration) error {
	c.tell(0, nil, true)
	return c.Host.Sleep(wake, d)
}

func (c *console) Spawn(cmd *host.Command) (int, error) {
	c.tell(0, nil, true)
	return c.Host.Spawn(cmd)
}

// Exit returns, so that os._exit ends the program and not the tool that watches it.
func (c *console) Exit(int) {}
