package host

import (
	"io"
	"sync"
)

// slowReader lets a wait for an io.Reader be cut short. The read goes on in a
// goroutine, and what it brings is kept for the next call.
type slowReader struct {
	source io.Reader

	mu      sync.Mutex
	arrived chan struct{} // not nil during a read of source, and closed after it
	data    []byte
	err     error
}

func (r *slowReader) Read(p []byte) (int, error) { return r.readUntil(nil, p) }

func (r *slowReader) readUntil(wake Wake, p []byte) (int, error) {
	for {
		r.mu.Lock()
		if len(r.data) > 0 || r.err != nil || len(p) == 0 {
			defer r.mu.Unlock()
			return r.take(p)
		}
		if r.arrived == nil {
			r.arrived = make(chan struct{})
			go r.fill(len(p))
		}
		arrived := r.arrived
		r.mu.Unlock()
		select {
		case <-arrived:
		case <-wake:
			return 0, EINTR
		}
	}
}

func (r *slowReader) take(p []byte) (n int, err error) {
	if len(r.data) == 0 {
		err, r.err = r.err, nil
	}
	n = copy(p, r.data)
	r.data = r.data[n:]
	return n, err
}

func (r *slowReader) fill(size int) {
	data := make([]byte, size)
	n, err := r.source.Read(data)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.data, r.err = data[:n], err
	close(r.arrived)
	r.arrived = nil
}
