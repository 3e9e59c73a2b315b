package host

// What a sandbox writes is counted here, against Grants.MaxOutput.

import (
	"io"
)

// Pause holds up all writes until Resume, once those in progress have ended.
func (h *Sandbox) Pause() { h.writing.Lock() }

// Resume undoes Pause.
func (h *Sandbox) Resume() { h.writing.Unlock() }

// Renew starts the count of output anew. Nothing may be writing.
func (h *Sandbox) Renew() { h.written = 0 }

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
