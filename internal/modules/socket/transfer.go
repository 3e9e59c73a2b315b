package socket

import (
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// await lets other threads run until the socket is ready for an event.
func (s *Socket) await(t *object.Thread, event int16, deadline oscall.Deadline) error {
	ready, err := oscall.Await(t, s.fd, event, deadline)
	if err == nil && !ready {
		return timedOut(t)
	}
	return err
}

func timedOut(t *object.Thread) error { return t.Raise(object.TimeoutError, "timed out") }

// persist tries a call until it no longer would wait, or the deadline has passed.
func (s *Socket) persist(t *object.Thread, event int16, flags int, deadline oscall.Deadline, try func() error) error {
	for {
		err := try()
		if err == host.EAGAIN && s.timeout != 0 && flags&dontWait == 0 {
			if err = s.await(t, event, deadline); err == nil {
				continue
			}
		}
		return oscall.Error(t, err)
	}
}

//py:def socket._accept()
func (s *Socket) accept(t *object.Thread) (*object.Tuple, error) {
	var fd int
	var from host.Address
	err := s.persist(t, host.PollIn, 0, oscall.After(s.timeout), func() error {
		return oscall.WithDescriptor(t, func() (err error) {
			fd, from, err = t.Interp.Host.Accept(s.fd)
			return err
		})
	})
	return t.NewTuple(object.Int(fd), addressValue(t, from)), err
}

// reach connects, and returns the system's refusal as a host.Errno.
func (s *Socket) reach(t *object.Thread, function string, address object.Value) error {
	a, err := parseAddress(t, function, s.family, address)
	if err != nil {
		return err
	}
	// A Unix socket whose queue is full cannot be polled.
	for err = t.Interp.Host.Connect(s.fd, a); err == host.EAGAIN && s.timeout < 0; err = t.Interp.Host.Connect(s.fd, a) {
		if err := oscall.Blocking(t, func(wake host.Wake) error { return t.Interp.Host.Sleep(wake, time.Millisecond) }); err != nil {
			return err
		}
	}
	if err != host.EINPROGRESS || s.timeout == 0 {
		return err
	}
	if err := s.await(t, host.PollOut, oscall.After(s.timeout)); err != nil {
		return err
	}
	errno, err := intOption(t, s.fd, levelSocket, optionError)
	if errno != 0 {
		return host.Errno(errno)
	}
	return err
}

// connect connects to an address.
//
//py:def socket.connect(address, /)
func (s *Socket) connect(t *object.Thread, address object.Value) error {
	return oscall.Error(t, s.reach(t, "connect", address))
}

// tryConnect is connect, but returns an error's number instead of raising it, and 0 for none.
//
//py:def socket.connect_ex(address, /)
func (s *Socket) tryConnect(t *object.Thread, address object.Value) (int, error) {
	err := s.reach(t, "connect_ex", address)
	if errno, ok := err.(host.Errno); ok {
		return int(errno), nil
	} else if object.Matches(err, object.TimeoutError) {
		return int(host.EAGAIN), nil
	}
	return 0, err
}

func (s *Socket) sendOnce(t *object.Thread, data []byte, flags int, to host.Address, deadline oscall.Deadline) (n int, err error) {
	err = s.persist(t, host.PollOut, flags, deadline, func() (err error) {
		n, err = t.Interp.Host.Send(s.fd, data, flags, to)
		return err
	})
	return n, err
}

// send sends some of the data, and returns how much. With no timeout that is all.
//
//py:def socket.send(data, flags=0, /)
func (s *Socket) send(t *object.Thread, data []byte, flags int) (int, error) {
	if s.timeout < 0 && flags&dontWait == 0 {
		return len(data), s.sendAll(t, data, flags)
	}
	return s.sendOnce(t, data, flags, host.Address{}, oscall.After(s.timeout))
}

// sendAll sends all of the data.
//
//py:def socket.sendall(data, flags=0, /)
func (s *Socket) sendAll(t *object.Thread, data []byte, flags int) error {
	for deadline := oscall.After(s.timeout); ; {
		n, err := s.sendOnce(t, data, flags, host.Address{}, deadline)
		if data = data[n:]; err != nil || len(data) == 0 {
			return err
		}
	}
}

// sendTo sends data to an address, which comes last, after the optional flags.
//
//py:def socket.sendto(data, flags, address=?, /)
func (s *Socket) sendTo(t *object.Thread, data []byte, flags, address object.Value) (int, error) {
	if address.IsNil() {
		flags, address = object.Int(0), flags
	}
	bits, err := t.ToInt(flags)
	if err != nil {
		return 0, err
	}
	to, err := parseAddress(t, "sendto", s.family, address)
	if err != nil {
		return 0, err
	}
	return s.sendOnce(t, data, bits, to, oscall.After(s.timeout))
}

func (s *Socket) receive(t *object.Thread, p []byte, flags int) (done int, from host.Address, err error) {
	const peek = 2
	err = s.persist(t, host.PollIn, flags, oscall.After(s.timeout), func() error {
		n, sender, err := t.Interp.Host.Receive(s.fd, p[done:], flags)
		done, from = min(done+n, len(p)), sender
		if n > 0 && done < len(p) && flags&(waitAll|dontWait|peek) == waitAll && s.kind == stream && s.timeout < 0 {
			return host.EAGAIN
		}
		return err
	})
	return done, from, err
}

// receiveFrom returns at most size bytes, and the address of their sender.
//
//py:def socket.recvfrom(bufsize, flags=0, /)
func (s *Socket) receiveFrom(t *object.Thread, size, flags int) (*object.Tuple, error) {
	if size < 0 {
		return nil, t.Raise(object.ValueError, "negative buffersize in recv")
	}
	// Programs ask for far more than comes, so the room is kept for the next call.
	shared := object.State[state](t)
	room := shared.room
	if shared.room = nil; len(room) < size {
		if err := t.Reserve(size, 1); err != nil {
			return nil, err
		}
		room = make([]byte, size)
	}
	n, from, err := s.receive(t, room[:size], flags)
	if len(room) <= maxKeptRoom {
		shared.room = room
	}
	return t.NewTuple(t.CopyBytes(room[:n]).Value(), addressValue(t, from)), err
}

const maxKeptRoom = 1 << 20

func first(pair *object.Tuple, err error) (object.Value, error) {
	if err != nil {
		return object.Value{}, err
	}
	return pair.Items[0], nil
}

// receiveBytes returns at most size bytes, and none once the peer has closed.
//
//py:def socket.recv(bufsize, flags=0, /)
func (s *Socket) receiveBytes(t *object.Thread, size, flags int) (object.Value, error) {
	return first(s.receiveFrom(t, size, flags))
}

// receiveFromInto is recvfrom into a buffer, and returns the count in place of the bytes.
//
//py:def socket.recvfrom_into(buffer, nbytes=0, flags=0)
func (s *Socket) receiveFromInto(t *object.Thread, buffer object.Value, size, flags int) (*object.Tuple, error) {
	p, ok, err := t.WritableBytes(buffer)
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, object.Param{Function: "recv_into", Label: "argument 'buffer'"}.WrongType(t, "read-write bytes-like object", buffer)
	case size < 0:
		return nil, t.Raise(object.ValueError, "negative buffersize in recv_into")
	case size > len(p):
		return nil, t.Raise(object.ValueError, "buffer too small for requested bytes")
	case size > 0:
		p = p[:size]
	}
	n, from, err := s.receive(t, p, flags)
	return t.NewTuple(object.Int(n), addressValue(t, from)), err
}

// receiveInto is recv into a buffer, and returns the count.
//
//py:def socket.recv_into(buffer, nbytes=0, flags=0)
func (s *Socket) receiveInto(t *object.Thread, buffer object.Value, size, flags int) (object.Value, error) {
	return first(s.receiveFromInto(t, buffer, size, flags))
}

// Deadline starts the socket's timeout.
func (s *Socket) Deadline() oscall.Deadline { return oscall.After(s.timeout) }

// Transfer sends or receives some bytes for a protocol on top of the socket. Where
// a non-blocking socket would have to wait, it fails with host.EAGAIN. The buffer
// is asked for anew after each wait, as other threads run meanwhile.
func (s *Socket) Transfer(t *object.Thread, buffer func() []byte, sending bool, deadline oscall.Deadline) (n int, err error) {
	for {
		event := int16(host.PollIn)
		if sending {
			event = host.PollOut
			n, err = t.Interp.Host.Send(s.fd, buffer(), 0, host.Address{})
		} else {
			n, _, err = t.Interp.Host.Receive(s.fd, buffer(), 0)
		}
		if err != host.EAGAIN || s.timeout == 0 {
			return max(n, 0), err
		}
		if err := s.await(t, event, deadline); err != nil {
			return 0, err
		}
	}
}
