package repl

import (
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// terminal implements [editor.Terminal] on the standard streams. While it waits
// for a key, the program's threads and signal handlers run.
type terminal struct {
	t      *object.Thread
	cooked *term.State
}

func (tty *terminal) makeRaw() (err error) {
	tty.cooked, err = term.MakeRaw(stdin())
	return err
}

func (tty *terminal) restore() {
	_ = term.Restore(stdin(), tty.cooked) // it fails only if the terminal has gone
}

// stdin is 0, except on Windows.
func stdin() int { return int(os.Stdin.Fd()) }

func (tty *terminal) Write(p []byte) (int, error) {
	return host.Stream{Host: tty.t.Interp.Host, FD: 1}.Write(p)
}

func (tty *terminal) ReadByte() (byte, error) {
	var key [1]byte
	err := oscall.Blocking(tty.t, func(wake host.Wake) error {
		n, err := tty.t.Interp.Host.Read(wake, 0, key[:])
		if n <= 0 && err != host.EINTR {
			return io.EOF // a terminal that has hung up gives EIO
		}
		return err
	})
	return key[0], err
}

func (tty *terminal) Pending() bool {
	fds := []host.PollFD{{FD: 0, Events: host.PollIn}}
	_, err := tty.t.Interp.Host.Poll(nil, fds, 0)
	return err == nil && fds[0].Ready == host.PollIn
}

func (tty *terminal) Size() (columns, rows int) {
	columns, rows, err := tty.t.Interp.Host.TerminalSize(1)
	if err != nil || columns < 1 || rows < 1 {
		return 80, 24
	}
	return columns, rows
}

func (tty *terminal) Suspend() {
	if stop := slices.Index(host.SignalNames(), "SIGSTOP"); stop > 0 {
		tty.restore()
		_ = tty.t.Interp.Host.Kill(os.Getpid(), stop) // if it cannot stop, it goes on
		_, _ = term.MakeRaw(stdin())
	}
}
