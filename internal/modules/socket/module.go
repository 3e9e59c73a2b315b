// Package socket is the module _socket, for Unix, IPv4 and IPv6 sockets. Names
// are looked up in /etc/hosts, and then by the host.
package socket

import (
	"encoding/binary"
	"math/bits"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

type state struct {
	lookupError, hostError *object.Type
	timeout                time.Duration // of new sockets
	room                   []byte        // for recv
}

// The constants that the code below needs.
const (
	stream, datagram, raw = 1, 2, 3
	nonBlocking           = host.NonBlock // in the kind of a new socket
	kindMask              = 0xf
	tcp, udp              = 6, 17
	levelSocket           = 1
	optionKind            = 3
	optionError           = 4
	optionProtocol        = 38
	optionFamily          = 39
	dontWait, waitAll     = 0x40, 0x100
)

// initModule has sockets, and the addresses that they use.
//
//py:module Module _socket
func initModule(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	s.timeout = host.Forever
	if s.lookupError, err = t.NewClass("socket.gaierror", nil, object.OSError); err != nil {
		return err
	}
	if s.hostError, err = t.NewClass("socket.herror", nil, object.OSError); err != nil {
		return err
	}
	oscall.AddConstants(t, m, constants)
	m.AddTypes(t, SocketType, s.lookupError, s.hostError)
	m.Set(t, "SocketType", SocketType.Value())
	m.Set(t, "error", object.OSError.Value())
	m.Set(t, "timeout", object.TimeoutError.Value())
	m.Set(t, "has_ipv6", object.True)
	return nil
}

// timeout is a parameter that takes seconds, or None for no limit.
type timeout time.Duration

// FromPython refuses a negative number.
func (d *timeout) FromPython(t *object.Thread, v object.Value) error {
	if *d = timeout(host.Forever); v.IsNone() {
		return nil
	}
	length, err := oscall.Duration(t, v, time.Second)
	if *d = timeout(length); length < 0 {
		return t.Raise(object.ValueError, "Timeout value out of range")
	}
	return err
}

func secondsOrNone(d time.Duration) object.Value {
	if d < 0 {
		return object.None
	}
	return object.Float(d.Seconds())
}

// getDefaultTimeout returns the timeout of new sockets, or None.
//
//py:def getdefaulttimeout()
func getDefaultTimeout(t *object.Thread) object.Value {
	return secondsOrNone(object.State[state](t).timeout)
}

// setDefaultTimeout sets the timeout of new sockets, in seconds or None.
//
//py:def setdefaulttimeout(timeout, /)
func setDefaultTimeout(t *object.Thread, d timeout) {
	object.State[state](t).timeout = time.Duration(d)
}

// closeFD closes the descriptor of a socket.
//
//py:def close(fd, /)
func closeFD(t *object.Thread, fd int) error { return oscall.Error(t, t.Interp.Host.Close(fd)) }

// dup returns a new descriptor for a socket.
//
//py:def dup(fd, /)
func dup(t *object.Thread, fd int) (int, error) {
	copied, err := t.Interp.Host.Dup(fd)
	return copied, oscall.Error(t, err)
}

// socketPair returns two sockets that are connected to each other.
//
//py:def socketpair(family=1, type=1, proto=0, /)
func socketPair(t *object.Thread, family, kind, protocol int) (*object.Tuple, error) {
	var fds [2]int
	err := oscall.WithDescriptor(t, func() (err error) {
		fds[0], fds[1], err = t.Interp.Host.SocketPair(family, kind, protocol)
		return err
	})
	var ends []object.Value
	for i := 0; i < len(fds) && err == nil; i++ {
		s := newSocket(t, SocketType)
		err, ends = s.adopt(t, fds[i], family, kind, protocol), append(ends, s.Value())
	}
	return t.NewTuple(ends...), oscall.Error(t, err)
}

func swapped(t *object.Thread, n int64, size int) (int64, error) {
	if n < 0 || n>>(8*size) != 0 {
		return 0, t.Raise(object.OverflowError, "Python int out of range for a %d-bit unsigned integer", 8*size)
	}
	if binary.NativeEndian.Uint16([]byte{0, 1}) == 1 {
		return n, nil
	}
	return int64(bits.ReverseBytes64(uint64(n)) >> (64 - 8*size)), nil
}

// swap16 converts a 16-bit number between the byte orders of the machine and of the network.
//
//py:def htons(x, /)
//py:def ntohs(x, /)
func swap16(t *object.Thread, n int64) (int64, error) { return swapped(t, n, 2) }

// swap32 converts a 32-bit number between the byte orders of the machine and of the network.
//
//py:def htonl(x, /)
//py:def ntohl(x, /)
func swap32(t *object.Thread, n int64) (int64, error) { return swapped(t, n, 4) }
