// Package fcntl is the module of that name: control of descriptors, and locks on files.
package fcntl

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// initModule controls open files, and locks them.
//
//py:module Module fcntl
func initModule(t *object.Thread, m *object.Module) error {
	oscall.AddConstants(t, m, constants)
	return nil
}

// The system gets a copy of a buffer with room to spare, since a request may write more than the program
// expects. The size that an ioctl request can encode bounds that.
const (
	maxArgument = 1024
	room        = 1 << 14
)

// withBuffer makes a request on a copy of data, and returns what became of it.
func withBuffer(t *object.Thread, call host.ControlCall, fd oscall.File, request uint, data string) ([]byte, int, error) {
	buf := make([]byte, len(data)+room)
	copy(buf, data)
	result, err := oscall.Control(t, call, fd, request, 0, buf)
	return buf[:len(data)], result, oscall.Error(t, err)
}

// withConstant is for an argument that is text, or bytes that stay as they are.
func withConstant(t *object.Thread, function string, call host.ControlCall, fd oscall.File, request uint, arg object.Value) (object.Value, error) {
	data, err := t.TextOrBytes(arg)
	if err != nil {
		return object.Value{}, err
	}
	if len(data) > maxArgument {
		return object.Value{}, t.Raise(object.ValueError, "%s string arg too long", function)
	}
	changed, _, err := withBuffer(t, call, fd, request, data)
	return t.NewBytes(string(changed)).Value(), err
}

// fcntl runs a command on a descriptor. With bytes for arg, it returns what the system made of them.
//
//py:def fcntl(fd, cmd, arg=0, /)
func fcntl(t *object.Thread, fd oscall.File, cmd oscall.Int, arg object.Value) (object.Value, error) {
	if !t.HasIndex(arg) {
		return withConstant(t, "fcntl", host.CallFcntl, fd, uint(cmd), arg)
	}
	n, err := t.ToInt(arg)
	if err == nil {
		n, err = t.Interp.Host.Fcntl(int(fd), int(cmd), n)
	}
	return object.Int(n), oscall.Error(t, err)
}

// ioctl passes a request to a device. A buffer that can be changed is, unless mutate_flag is false.
//
//py:def ioctl(fd, request, arg=0, mutate_flag=True, /)
func ioctl(t *object.Thread, fd oscall.File, code int64, arg object.Value, mutate bool) (object.Value, error) {
	request := uint(uint32(code))
	if t.HasIndex(arg) {
		var n oscall.Int // too small to be an address in Go's heap
		if err := n.FromPython(t, arg); err != nil {
			return object.Value{}, err
		}
		result, err := oscall.Control(t, host.CallIoctl, fd, request, int(n), nil)
		return object.Int(result), oscall.Error(t, err)
	}
	data, writable, err := t.WritableBytes(arg)
	if err != nil {
		return object.Value{}, err
	}
	if !writable || !mutate {
		return withConstant(t, "ioctl", host.CallIoctl, fd, request, arg)
	}
	changed, result, err := withBuffer(t, host.CallIoctl, fd, request, string(data))
	copy(data, changed)
	return object.Int(result), err
}

func lock(t *object.Thread, fd oscall.File, request host.Lock) error {
	iomod.FlushFiles(t)
	return oscall.Error(t, oscall.Blocking(t, func(wake host.Wake) error { return t.Interp.Host.Lock(wake, int(fd), request) }))
}

// flock takes or drops a lock on a whole file.
//
//py:def flock(fd, operation, /)
func flock(t *object.Thread, fd oscall.File, operation oscall.Int) error {
	return lock(t, fd, host.Lock{Op: int(operation)})
}

// lockf takes or drops a lock on a range of a file; a length of 0 reaches to the end.
//
//py:def lockf(fd, cmd, len=0, start=0, whence=0, /)
func lockf(t *object.Thread, fd oscall.File, op int, length, start int64, whence int) error {
	if kind := op &^ host.LockNoWait; op != host.Unlock && kind != host.LockShared && kind != host.LockExclusive {
		return t.Raise(object.ValueError, "unrecognized lockf argument")
	}
	return lock(t, fd, host.Lock{Op: op, Ranged: true, Whence: whence, Start: start, Length: length})
}

var constants = []oscall.Constant{
	{Name: "LOCK_SH", Value: 1},
	{Name: "LOCK_EX", Value: 2},
	{Name: "LOCK_NB", Value: 4},
	{Name: "LOCK_UN", Value: 8},
	{Name: "F_DUPFD", Value: 0},
	{Name: "F_DUPFD_CLOEXEC", Value: 1030},
	{Name: "F_GETFD", Value: 1},
	{Name: "F_SETFD", Value: 2},
	{Name: "F_GETFL", Value: 3},
	{Name: "F_SETFL", Value: 4},
	{Name: "F_GETLK", Value: 5},
	{Name: "F_SETLK", Value: 6},
	{Name: "F_SETLKW", Value: 7},
	{Name: "F_OFD_GETLK", Value: 36},
	{Name: "F_OFD_SETLK", Value: 37},
	{Name: "F_OFD_SETLKW", Value: 38},
	{Name: "F_GETOWN", Value: 9},
	{Name: "F_SETOWN", Value: 8},
	{Name: "F_RDLCK", Value: 0},
	{Name: "F_WRLCK", Value: 1},
	{Name: "F_UNLCK", Value: 2},
	{Name: "F_EXLCK", Value: 4},
	{Name: "F_SHLCK", Value: 8},
	{Name: "F_SETPIPE_SZ", Value: 1031},
	{Name: "F_GETPIPE_SZ", Value: 1032},
	{Name: "FD_CLOEXEC", Value: 1},
}
