// Package selectmod is the module select, which waits for descriptors to be ready.
package selectmod

import (
	"slices"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// initModule waits until some of several files can be read or written.
//
//py:module Module select
func initModule(t *object.Thread, m *object.Module) error {
	oscall.AddConstants(t, m, constants)
	addEpoll(t, m)
	m.Set(t, "error", object.OSError.Value())
	return nil
}

func await(t *object.Thread, fds []host.PollFD, timeout time.Duration) error {
	deadline, again := oscall.After(timeout), false
	return oscall.Error(t, oscall.Blocking(t, func(wake host.Wake) error {
		if again { // the first try has the exact time, by which a fixed clock moves
			timeout = deadline.Left()
		}
		again = true
		_, err := t.Interp.Host.Poll(wake, fds, timeout)
		return err
	}))
}

// parseTimeout reads a number of units, or None for no limit. kinds is what the error says that it takes.
func parseTimeout(t *object.Thread, v object.Value, unit time.Duration, kinds string) (time.Duration, error) {
	if v.IsNone() {
		return host.Forever, nil
	}
	length, err := oscall.Duration(t, v, unit)
	if object.Matches(err, object.TypeError) {
		err = t.Raise(object.TypeError, "timeout must be %s or None", kinds)
	}
	return length, err
}

// selectFiles waits until some files are ready to be read, to be written, or have urgent data, and returns those.
//
//py:def select(rlist, wlist, xlist, timeout=None, /)
func selectFiles(t *object.Thread, readers, writers, urgent, timeout object.Value) (*object.Tuple, error) {
	length, err := parseTimeout(t, timeout, time.Second, "a float")
	if err != nil {
		return nil, err
	}
	if length < 0 && !timeout.IsNone() {
		return nil, t.Raise(object.ValueError, "timeout must be non-negative")
	}
	var fds []host.PollFD
	files := t.NewList()
	defer t.Unpin(t.Pin(files.Value()))
	events := []int16{host.PollIn, host.PollOut, host.PollUrgent}
	for i, list := range [...]object.Value{readers, writers, urgent} {
		err := t.Iterate(list, func(file object.Value) error {
			var fd oscall.File
			if err := fd.FromPython(t, file); err != nil {
				return err
			}
			fds = append(fds, host.PollFD{FD: int(fd), Events: events[i]})
			return files.Append(t, file)
		})
		if err != nil {
			return nil, err
		}
	}
	if err := await(t, fds, length); err != nil {
		return nil, err
	}
	var ready [3][]object.Value
	implied := [...]int16{host.PollHangUp | host.PollError, host.PollError, 0}
	for i, f := range fds {
		if f.Ready&host.PollInvalid != 0 {
			return nil, oscall.Error(t, host.EBADF)
		}
		if which := slices.Index(events, f.Events); f.Ready&(f.Events|implied[which]) != 0 {
			ready[which] = append(ready[which], files.Items[i])
		}
	}
	return t.NewTuple(t.ListOf(ready[0]).Value(), t.ListOf(ready[1]).Value(), t.ListOf(ready[2]).Value()), nil
}

// poller is a set of descriptors to wait for.
//
//py:type pollerType select.poll
type poller struct {
	object.Header
	fds     []host.PollFD
	polling bool
}

// newPoller returns an empty set of descriptors to wait for.
//
//py:def poll()
func newPoller(t *object.Thread) *poller { return object.New[poller](t, pollerType) }

func (p *poller) find(fd oscall.File) int {
	return slices.IndexFunc(p.fds, func(f host.PollFD) bool { return f.FD == int(fd) })
}

// register adds a file, or changes the events that are wanted of it.
//
//py:def poll.register(fd, eventmask=7, /)
func (p *poller) register(t *object.Thread, fd oscall.File, events int) error {
	if events < 0 {
		return t.Raise(object.ValueError, "value must be positive")
	} else if events > 0xffff {
		return t.Raise(object.OverflowError, "Python int too large for C unsigned short")
	}
	if i := p.find(fd); i >= 0 {
		p.fds[i].Events = int16(events)
	} else {
		p.fds = append(p.fds, host.PollFD{FD: int(fd), Events: int16(events)})
	}
	return nil
}

// modify changes the events that are wanted of a registered file.
//
//py:def poll.modify(fd, eventmask, /)
func (p *poller) modify(t *object.Thread, fd oscall.File, events int) error {
	if p.find(fd) < 0 {
		return oscall.Error(t, host.ENOENT)
	}
	return p.register(t, fd, events)
}

// unregister removes a file.
//
//py:def poll.unregister(fd, /)
func (p *poller) unregister(t *object.Thread, fd oscall.File) error {
	i := p.find(fd)
	if i < 0 {
		return t.RaiseKeyError(object.Int(fd))
	}
	p.fds = slices.Delete(p.fds, i, i+1)
	return nil
}

// poll waits at most timeout milliseconds, and returns a pair (fd, events) for each file that is ready.
//
//py:def poll.poll(timeout=None, /)
func (p *poller) poll(t *object.Thread, timeout object.Value) (*object.List, error) {
	length, err := parseTimeout(t, timeout, time.Millisecond, "an integer")
	if err != nil {
		return nil, err
	}
	if ms := length.Milliseconds(); ms != int64(int32(ms)) {
		return nil, t.Raise(object.OverflowError, "timeout is too large")
	}
	if p.polling {
		return nil, t.Raise(object.RuntimeError, "concurrent poll() invocation")
	}
	fds := slices.Clone(p.fds)
	p.polling = true
	err = await(t, fds, length)
	p.polling = false
	var ready []object.Value
	for _, f := range fds {
		if f.Ready != 0 {
			ready = append(ready, t.NewTuple(object.Int(f.FD), object.Int(uint16(f.Ready))).Value())
		}
	}
	return t.ListOf(ready), err
}

var constants = []oscall.Constant{
	{Name: "PIPE_BUF", Value: 4096},
	{Name: "POLLIN", Value: 1},
	{Name: "POLLPRI", Value: 2},
	{Name: "POLLOUT", Value: 4},
	{Name: "POLLERR", Value: 8},
	{Name: "POLLHUP", Value: 16},
	{Name: "POLLNVAL", Value: 32},
	{Name: "POLLRDNORM", Value: 64},
	{Name: "POLLRDBAND", Value: 128},
	{Name: "POLLWRNORM", Value: 256},
	{Name: "POLLWRBAND", Value: 512},
	{Name: "POLLMSG", Value: 1024},
	{Name: "POLLRDHUP", Value: 8192},
}
