package selectmod

import (
	"encoding/binary"
	"runtime"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

func addEpoll(t *object.Thread, m *object.Module) {
	if oscall.Kernel(t) != nil {
		m.AddTypes(t, epollType)
		oscall.AddNumbers(t, m, `
			EPOLLIN 1 EPOLLPRI 2 EPOLLOUT 4 EPOLLERR 8 EPOLLHUP 16 EPOLLRDNORM 64 EPOLLRDBAND 128 EPOLLWRNORM 256 EPOLLWRBAND 512
			EPOLLMSG 1024 EPOLLRDHUP 8192 EPOLLEXCLUSIVE 0x10000000 EPOLLONESHOT 0x40000000 EPOLLET 0x80000000 EPOLL_CLOEXEC 0x80000`)
	}
}

// epoll is a set of descriptors to wait for, which the kernel keeps.
//
//py:type epollType select.epoll
type epoll struct {
	object.Header
	fd int // -1 once closed
}

// dataOffset returns where an epoll_event has its 8 bytes of data, after the mask.
func dataOffset() int {
	if runtime.GOARCH == "amd64" {
		return 4
	}
	return 8
}

// adoptEpoll returns the set that a descriptor stands for.
//
//py:classdef epoll.fromfd(fd, /)
func adoptEpoll(t *object.Thread, cls *object.Type, fd oscall.Int) *epoll {
	e := object.New[epoll](t, cls)
	e.fd = int(fd)
	t.WatchFinalizer(e.Value())
	return e
}

//py:def epoll.__new__(sizehint=-1, flags=0)
func newEpoll(t *object.Thread, cls *object.Type, sizeHint, flags int) (*epoll, error) {
	if sizeHint <= 0 && sizeHint != -1 {
		return nil, t.Raise(object.ValueError, "negative sizehint")
	} else if flags&^host.CloseExec != 0 || oscall.Kernel(t) == nil {
		return nil, t.Raise(object.OSError, "invalid flags")
	}
	fd, err := oscall.Call(t, "epoll_create1", host.CloseExec)
	if err != nil {
		return nil, err
	}
	return adoptEpoll(t, cls, oscall.Int(fd)), nil
}

// Unwatch reports whether the set needs no finaliser.
func (e *epoll) Unwatch() bool { return e.isClosed() }

//py:get epoll.closed
func (e *epoll) isClosed() bool { return e.fd < 0 }

// close gives the descriptor up.
//
//py:def epoll.close()
//py:def epoll.__del__()
func (e *epoll) close(t *object.Thread) {
	if !e.isClosed() {
		_ = t.Interp.Host.Close(e.fd) // nothing can be lost
	}
	e.fd = -1
}

// fileno returns the descriptor.
//
//py:def epoll.fileno()
func (e *epoll) fileno(t *object.Thread) (int, error) {
	if e.isClosed() || oscall.Kernel(t) == nil {
		return 0, t.Raise(object.ValueError, "I/O operation on closed epoll object")
	}
	return e.fd, nil
}

//py:def epoll.__enter__()
func (e *epoll) enter(t *object.Thread) (*epoll, error) {
	_, err := e.fileno(t)
	return e, err
}

//py:def epoll.__exit__(*args)
func (e *epoll) exit(t *object.Thread, _ []object.Value) { e.close(t) }

func (e *epoll) control(t *object.Thread, operation int, fd oscall.File, mask object.LowBits) error {
	if _, err := e.fileno(t); err != nil {
		return err
	}
	event := make([]byte, 16)
	binary.NativeEndian.PutUint32(event, uint32(mask))
	binary.NativeEndian.PutUint32(event[dataOffset():], uint32(fd))
	return oscall.Do(t, "epoll_ctl", e.fd, operation, fd, event)
}

// register adds a file.
//
//py:def epoll.register(fd, eventmask=7)
func (e *epoll) register(t *object.Thread, fd oscall.File, mask object.LowBits) error {
	return e.control(t, 1, fd, mask)
}

// unregister removes a file.
//
//py:def epoll.unregister(fd)
func (e *epoll) unregister(t *object.Thread, fd oscall.File) error { return e.control(t, 2, fd, 0) }

// modify changes the events that are wanted of a registered file.
//
//py:def epoll.modify(fd, eventmask)
func (e *epoll) modify(t *object.Thread, fd oscall.File, mask object.LowBits) error {
	return e.control(t, 3, fd, mask)
}

// poll waits at most timeout seconds, and returns a pair (fd, events) for each file that is ready.
//
//py:def epoll.poll(timeout=None, maxevents=-1)
func (e *epoll) poll(t *object.Thread, timeout object.Value, most int) (*object.List, error) {
	length, err := parseTimeout(t, timeout, time.Second, "an integer")
	if ms := length.Milliseconds(); ms != int64(int32(ms)) {
		err = t.Raise(object.OverflowError, "timeout is too large")
	} else if most == -1 {
		most = 1023
	} else if most < 1 {
		err = t.Raise(object.ValueError, "maxevents must be greater than 0, got %d", most)
	}
	size, count := dataOffset()+8, 0
	events := make([]byte, size*min(max(most, 0), 1<<16))
	for deadline, again := oscall.After(length), true; again && err == nil; {
		if _, err = e.fileno(t); err == nil {
			count, err = oscall.Call(t, "epoll_pwait", e.fd, events, len(events)/size, 0, 0)
		}
		if again = count == 0 && length != 0 && err == nil; again {
			again, err = oscall.Await(t, e.fd, host.PollIn, deadline)
		}
	}
	ready := make([]object.Value, count)
	for i := range ready {
		event := events[i*size:]
		ready[i] = t.NewPair(object.Int(binary.NativeEndian.Uint32(event[dataOffset():])), object.Int(binary.NativeEndian.Uint32(event)))
	}
	return t.ListOf(ready), oscall.Error(t, err)
}
