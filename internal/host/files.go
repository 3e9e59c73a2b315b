package host

import (
	"io"
	"slices"
)

// ReadFile returns the contents of the file called name.
func ReadFile(h Host, name string) ([]byte, error) {
	fd, err := h.Open(nil, Named(name), ReadOnly, 0)
	if err != nil {
		return nil, err
	}
	defer h.Close(fd)
	stat, err := h.Stat(Descriptor(fd))
	if err != nil {
		return nil, err
	}
	data := make([]byte, 0, stat.Size+1)
	for {
		data = slices.Grow(data, 1)
		n, err := h.Read(nil, fd, data[len(data):cap(data)])
		if n == 0 || err != nil {
			return data, err
		}
		data = data[:len(data)+n]
	}
}

// Stream is a descriptor as an io.Reader and io.Writer whose waits cannot be cut short.
type Stream struct {
	Host Host
	FD   int
}

// Read implements io.Reader.
func (s Stream) Read(p []byte) (int, error) {
	n, err := s.Host.Read(nil, s.FD, p)
	if n == 0 && err == nil && len(p) > 0 {
		return 0, io.EOF
	}
	return n, err
}

// Write implements io.Writer.
func (s Stream) Write(p []byte) (int, error) {
	for done := 0; done < len(p); {
		n, err := s.Host.Write(nil, s.FD, p[done:])
		if err != nil {
			return done, err
		}
		done += n
	}
	return len(p), nil
}
