package stepper

import (
	"io"

	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// A stream is what the sinks that write as they go have in common. They append to
// buffer, which is a good deal faster than a call to a bufio.Writer for each piece.
type stream struct {
	w      io.Writer
	buffer []byte
	err    error
}

const streamBuffer = 60 << 10

// put keeps b as the buffer, and writes it out if it is full.
func (s *stream) put(b []byte) error {
	if s.buffer = b; len(b) >= streamBuffer {
		return s.flush()
	}
	return s.err
}

func (s *stream) flush() error {
	if s.err == nil && len(s.buffer) > 0 {
		_, s.err = s.w.Write(s.buffer)
	}
	s.buffer = s.buffer[:0]
	return s.err
}

func (*stream) leave(*watcher, *frame, interp.EventKind, object.Value) {}
