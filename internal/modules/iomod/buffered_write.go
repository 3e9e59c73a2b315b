package iomod

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

func blocked(t *object.Thread, written int) error {
	return t.RaiseArgs(object.BlockingIOError, object.Int(host.EAGAIN), t.Sprintf("write could not complete without blocking"), object.Int(written))
}

// push writes to raw until at most keep bytes of p are left, and returns those.
func (b *Buffered) push(t *object.Thread, p []byte, keep int) (rest []byte, err error) {
	for len(p) > keep {
		n, err := b.rawTransfer(t, nameWrite, p)
		if err != nil {
			return p, err
		}
		if n == wouldBlock {
			return p, blocked(t, 0)
		}
		// A signal may be what cut the write short.
		if p = p[n:]; len(p) > 0 {
			if err := t.Poll(); err != nil {
				return p, err
			}
		}
	}
	return p, nil
}

func (b *Buffered) writePending(t *object.Thread) error {
	rest, err := b.push(t, b.pending, 0)
	b.pending = append(b.pending[:0], rest...)
	return err
}

// hold adds as much of p to the pending data as there is room for.
func (b *Buffered) hold(t *object.Thread, p []byte) int {
	p = p[:max(min(len(p), b.size-len(b.pending)), 0)]
	if b.pending = append(b.pending, p...); !b.listed {
		b.listed = true
		listUnflushed(t, b, b.file)
	}
	return len(p)
}

// write takes all of the bytes, and returns their number.
//
//py:def BufferedWriter,BufferedRandom.write(buffer, /)
func (b *Buffered) write(t *object.Thread, p []byte) (int, error) {
	if b.isIdle() && len(b.ahead) == 0 && len(b.pending)+len(p) < b.size {
		return b.hold(t, p), nil
	}
	if err := b.begin(t, "write to"); err != nil {
		return 0, err
	}
	defer b.unlock()
	rest := p
	var err error
	if len(b.ahead) > 0 || len(b.pending)+len(p) >= b.size {
		if err = b.sync(t); err == nil {
			rest, err = b.push(t, p, b.size-1)
		}
	}
	if err != nil && !object.Matches(err, object.BlockingIOError) {
		return 0, err
	}
	if left := len(rest) - b.hold(t, rest); left > 0 {
		return 0, blocked(t, len(p)-left)
	}
	return len(p), nil
}

// flush writes what is held back to the raw stream.
//
//py:def BufferedWriter,BufferedRandom.flush()
func (b *Buffered) flush(t *object.Thread) error {
	if err := b.begin(t, "flush of"); err != nil {
		return err
	}
	defer b.unlock()
	return b.sync(t)
}

func (b *Buffered) drain(t *object.Thread) error {
	if b.listed = false; len(b.pending) == 0 || !b.isIdle() {
		return nil
	}
	return b.flush(t)
}
