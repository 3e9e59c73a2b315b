package oscall

import (
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// Kernel returns the host's Linux calls, or nil.
func Kernel(t *object.Thread) host.Kernel {
	kernel, _ := host.Base(t.Interp.Host).(host.Kernel)
	return kernel
}

// NeedKernel reports whether the host has Linux's calls, and if not takes the named functions out of a module.
func NeedKernel(t *object.Thread, m *object.Module, names string) bool {
	if Kernel(t) != nil {
		return true
	}
	for name := range strings.FieldsSeq(names) {
		m.Dict(t).PopStr(t.Intern(name))
	}
	return false
}

// RequireKernel fails the import of a module that is all Linux's, if the host is not.
func RequireKernel(t *object.Thread, module string) error {
	if Kernel(t) == nil {
		return t.Raise(object.ModuleNotFoundError, "No module named '%s': it needs the system calls of 64-bit Linux", module)
	}
	return nil
}

// Call makes a system call that does not wait for long, as host.Kernel does.
func Call(t *object.Thread, name string, args ...any) (int, error) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case Int:
			args[i] = int(arg)
		case File:
			args[i] = int(arg)
		case Name:
			args[i] = string(arg)
		}
	}
	n, err := Kernel(t).Call(name, args...)
	return n, Error(t, err)
}

// Do is Call without the result.
func Do(t *object.Thread, name string, args ...any) error {
	_, err := Call(t, name, args...)
	return err
}

// Await lets other threads run until a descriptor is ready for an event, and reports whether that was in time.
func Await(t *object.Thread, fd int, event int16, deadline Deadline) (bool, error) {
	fds, ready := []host.PollFD{{FD: fd, Events: event}}, 0
	err := Blocking(t, func(wake host.Wake) (err error) {
		ready, err = t.Interp.Host.Poll(wake, fds, deadline.Left())
		return err
	})
	return ready > 0, err
}
