package socket

import (
	"cmp"
	"encoding/binary"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// Socket is one end of a connection, or a place to wait for them.
//
//py:type SocketType _socket.socket subclass
type Socket struct {
	object.Header
	fd int // -1 once closed
	//py:field socket.family
	family int
	//py:field socket.type
	kind int
	//py:field socket.proto
	protocol int
	timeout  time.Duration
}

func newSocket(t *object.Thread, cls *object.Type) *Socket {
	s := object.New[Socket](t, cls)
	s.fd, s.timeout = -1, host.Forever
	return s
}

//py:def socket.__new__(*args, **kwargs)
func construct(t *object.Thread, cls *object.Type, _ []object.Value, _ object.Kwargs) *Socket {
	return newSocket(t, cls)
}

//py:def socket.__init__(family=-1, type=-1, proto=-1, fileno=None)
func (s *Socket) init(t *object.Thread, family, kind, protocol int, fileno object.Value) error {
	var fd oscall.Int
	var err error
	if !fileno.IsNone() {
		if err := fd.FromPython(t, fileno); err != nil {
			return err
		}
		if fd < 0 {
			return t.Raise(object.ValueError, "negative file descriptor")
		}
	}
	for i, setting := range [...]*int{&family, &kind, &protocol} {
		if *setting == -1 && fileno.IsNone() {
			*setting = [...]int{host.FamilyIPv4, stream, 0}[i]
		} else if *setting == -1 && err == nil {
			*setting, err = intOption(t, int(fd), levelSocket, [...]int{optionFamily, optionKind, optionProtocol}[i])
		}
	}
	if fileno.IsNone() {
		err = oscall.WithDescriptor(t, func() error {
			made, err := t.Interp.Host.Socket(family, kind, protocol)
			fd = oscall.Int(made)
			return err
		})
	}
	if err != nil {
		return oscall.Error(t, err)
	}
	return s.adopt(t, int(fd), family, kind, protocol)
}

func (s *Socket) adopt(t *object.Thread, fd, family, kind, protocol int) error {
	s.fd, s.family, s.kind, s.protocol = fd, family, kind&kindMask, protocol
	if !s.Type().IsHeap() {
		t.WatchFinalizer(s.Value())
	}
	if s.timeout = object.State[state](t).timeout; kind&nonBlocking != 0 {
		s.timeout = 0
	} else if s.timeout >= 0 {
		return s.setTimeout(t, timeout(s.timeout))
	}
	return nil
}

// close gives the descriptor up.
//
//py:def socket.close()
func (s *Socket) close(t *object.Thread) error {
	if fd := s.detach(); fd >= 0 {
		return closeFD(t, fd)
	}
	return nil
}

//py:def socket.__del__()
func (s *Socket) finalize(t *object.Thread) error {
	if s.fd < 0 {
		return nil
	}
	return cmp.Or(t.Warn(object.ResourceWarning, 1, "unclosed %s", t.SafeRepr(s.Value())), s.close(t))
}

// detach returns the descriptor, still open, and leaves the socket closed.
//
//py:def socket.detach()
func (s *Socket) detach() (fd int) {
	fd, s.fd = s.fd, -1
	return fd
}

// fileno returns the descriptor, or -1 once closed.
//
//py:def socket.fileno()
func (s *Socket) fileno() int { return s.fd }

//py:def socket.__repr__()
func (s *Socket) repr(t *object.Thread) object.Value {
	return t.Sprintf("<socket object, fd=%d, family=%d, type=%d, proto=%d>", s.fd, s.family, s.kind, s.protocol)
}

// setTimeout sets how many seconds an operation may wait: None for no limit, 0 for not at all.
//
//py:def socket.settimeout(timeout, /)
func (s *Socket) setTimeout(t *object.Thread, d timeout) error {
	s.timeout = time.Duration(d)
	return oscall.SetFlag(t, s.fd, host.GetFlags, host.NonBlock, d >= 0)
}

// getTimeout returns how many seconds an operation may wait, or None.
//
//py:def socket.gettimeout()
//py:get socket.timeout
func (s *Socket) getTimeout() object.Value { return secondsOrNone(s.timeout) }

// setBlocking is settimeout(None) for true, and settimeout(0) for false.
//
//py:def socket.setblocking(flag, /)
func (s *Socket) setBlocking(t *object.Thread, blocking bool) error {
	if blocking {
		return s.setTimeout(t, timeout(host.Forever))
	}
	return s.setTimeout(t, 0)
}

// isBlocking reports whether operations wait at all.
//
//py:def socket.getblocking()
func (s *Socket) isBlocking() bool { return s.timeout != 0 }

func intOption(t *object.Thread, fd, level, option int) (int, error) {
	var word [4]byte
	_, err := t.Interp.Host.SocketOption(fd, level, option, word[:])
	return int(int32(binary.NativeEndian.Uint32(word[:]))), err
}

// getOption returns an option: as a number, or as bytes if given their size.
//
//py:def socket.getsockopt(level, option, buflen=0, /)
func (s *Socket) getOption(t *object.Thread, level, option, size int) (object.Value, error) {
	if size == 0 {
		n, err := intOption(t, s.fd, level, option)
		return object.Int(n), oscall.Error(t, err)
	}
	if size < 0 || size > 1024 {
		return object.Value{}, t.Raise(object.OSError, "getsockopt buflen out of range")
	}
	data := make([]byte, size)
	n, err := t.Interp.Host.SocketOption(s.fd, level, option, data)
	return t.BytesOf(data[:n]).Value(), oscall.Error(t, err)
}

// setOption sets an option, to a number or to bytes.
//
//py:def socket.setsockopt(level, option, value, /)
func (s *Socket) setOption(t *object.Thread, level, option int, v object.Value) (err error) {
	var data []byte
	if t.HasIndex(v) {
		var n oscall.Int
		err = n.FromPython(t, v)
		data = binary.NativeEndian.AppendUint32(nil, uint32(n))
	} else {
		data, err = t.BytesLike(v)
	}
	if err != nil {
		return err
	}
	return oscall.Error(t, t.Interp.Host.SetSocketOption(s.fd, level, option, data))
}

// bind gives the socket its own address.
//
//py:def socket.bind(address, /)
func (s *Socket) bind(t *object.Thread, address object.Value) error {
	a, err := parseAddress(t, "bind", s.family, address)
	if err != nil {
		return err
	}
	return oscall.Error(t, t.Interp.Host.Bind(s.fd, a))
}

// listen lets connections come, and wait to be accepted.
//
//py:def socket.listen(backlog=128, /)
func (s *Socket) listen(t *object.Thread, backlog oscall.Int) error {
	return oscall.Error(t, t.Interp.Host.Listen(s.fd, max(int(backlog), 0)))
}

// shutdown ends reading (SHUT_RD), writing (SHUT_WR) or both (SHUT_RDWR).
//
//py:def socket.shutdown(flag, /)
func (s *Socket) shutdown(t *object.Thread, how oscall.Int) error {
	return oscall.Error(t, t.Interp.Host.Shutdown(s.fd, int(how)))
}

func (s *Socket) address(t *object.Thread, peer bool) (object.Value, error) {
	a, err := t.Interp.Host.SocketAddress(s.fd, peer)
	return addressValue(t, a), oscall.Error(t, err)
}

// ownAddress returns the address of this end.
//
//py:def socket.getsockname()
func (s *Socket) ownAddress(t *object.Thread) (object.Value, error) { return s.address(t, false) }

// peerAddress returns the address of the other end.
//
//py:def socket.getpeername()
func (s *Socket) peerAddress(t *object.Thread) (object.Value, error) { return s.address(t, true) }
