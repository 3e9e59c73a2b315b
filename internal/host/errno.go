package host

import (
	"errors"
	"io"
	"io/fs"
	"strconv"
	"syscall"
)

// Errno is the reason that a call failed.
type Errno int

// MaxErrno is the highest value that has a name.
const MaxErrno = Errno(len(errnos) - 1)

// Name returns the symbol, such as "ENOENT", or "" if there is none.
func (e Errno) Name() string {
	if e < 0 || e > MaxErrno {
		return ""
	}
	return errnos[e].name
}

// Error returns the text that strerror gives.
func (e Errno) Error() string {
	if e != 0 && e.Name() == "" {
		return "Unknown error " + strconv.Itoa(int(e))
	}
	return errnos[e].message
}

// Is matches the errors of package fs.
func (e Errno) Is(target error) bool {
	switch target {
	case fs.ErrNotExist:
		return e == ENOENT
	case fs.ErrExist:
		return e == EEXIST || e == ENOTEMPTY
	case fs.ErrPermission:
		return e == EACCES || e == EPERM
	}
	return false
}

// ErrnoOf returns the value that best describes a Go error, and EIO if none does.
func ErrnoOf(err error) Errno {
	if e, ok := errors.AsType[Errno](err); ok {
		return e
	}
	if e, ok := errors.AsType[syscall.Errno](err); ok {
		if known := fromSystem(e); known != 0 {
			return known
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return ENOENT
	case errors.Is(err, fs.ErrExist):
		return EEXIST
	case errors.Is(err, fs.ErrPermission):
		return EACCES
	case errors.Is(err, fs.ErrInvalid):
		return EINVAL
	case errors.Is(err, fs.ErrClosed):
		return EBADF
	case errors.Is(err, io.ErrClosedPipe):
		return EPIPE
	}
	return EIO
}

// failure turns a Go error into an Errno, and keeps nil.
func failure(err error) error {
	if err == nil {
		return nil
	}
	return ErrnoOf(err)
}
