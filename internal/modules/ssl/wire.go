package ssl

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"time"
)

// wire is the connection that crypto/tls sees: two buffers, which never wait.
type wire struct {
	net.Conn // nil; crypto/tls uses only the methods below
	in, out  bytes.Buffer

	// A handshake cannot be tried again, so it pauses: for input, or for the
	// settings with which to answer a hello.
	pause    func()
	hello    *tls.ClientHelloInfo
	answer   *tls.Config
	verified []*x509.Certificate

	// The header of the record that is coming in, and how much of its body is to come.
	header  []byte
	missing int
}

// errStarved is temporary, so crypto/tls lets a read be tried again.
var errStarved = os.ErrDeadlineExceeded

func (w *wire) Read(p []byte) (int, error) {
	for w.in.Len() == 0 {
		if w.pause == nil {
			return 0, errStarved
		}
		w.pause()
	}
	return w.in.Read(p)
}

func (w *wire) Write(p []byte) (int, error)    { return w.out.Write(p) }
func (*wire) SetWriteDeadline(time.Time) error { return nil }

const recordHeaderSize = 5

// room returns a place for more input, which ends with the current record. What
// comes after must stay in the socket, for select to see or for use after unwrap.
func (w *wire) room() []byte {
	n := w.missing
	if n == 0 {
		n = recordHeaderSize - len(w.header)
	}
	w.in.Grow(n)
	return w.in.AvailableBuffer()[:n]
}

// arrived takes note of what was put in the room.
func (w *wire) arrived(data []byte) {
	if w.in.Write(data); w.missing > 0 {
		w.missing -= len(data)
	} else if w.header = append(w.header, data...); len(w.header) == recordHeaderSize {
		w.header, w.missing = w.header[:0], int(w.header[3])<<8|int(w.header[4])
	}
}
