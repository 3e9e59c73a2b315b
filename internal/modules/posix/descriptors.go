package posix

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// open opens a file with the O_ flags, and returns its descriptor.
//
//py:def open(path, flags, mode=511, *, dir_fd=None)
func open(t *object.Thread, path object.Value, flags, mode int, dir dirFD) (fd int, err error) {
	err = pathParam{function: "open", dir: dir}.apply(t, path, func(p pathArg) (err error) {
		fd, err = oscall.Open(t, p.Path, flags, uint32(mode))
		return err
	})
	return fd, err
}

// closeFD closes a descriptor.
//
//py:def close(fd)
func closeFD(t *object.Thread, fd oscall.Int) error {
	iomod.FlushFiles(t)
	return oscall.Error(t, t.Interp.Host.Close(int(fd)))
}

// closeRange closes the descriptors from fd_low up to but without fd_high, and ignores errors.
//
//py:def closerange(fd_low, fd_high, /)
func closeRange(t *object.Thread, low, high oscall.Int) error {
	const mostDescriptors = 1 << 20
	for fd := max(low, 0); fd < min(high, mostDescriptors); fd++ {
		_ = t.Interp.Host.Close(int(fd))
		if err := t.Step(1); err != nil {
			return err
		}
	}
	return nil
}

// readWith makes room for length bytes, and returns those that call brings.
func readWith(t *object.Thread, length int, call func(host.Wake, []byte) (int, error)) (*object.Bytes, error) {
	if length < 0 {
		return nil, oscall.Error(t, host.EINVAL)
	}
	if err := t.Reserve(length, 1); err != nil {
		return nil, err
	}
	iomod.FlushFiles(t)
	data, n := make([]byte, length), 0
	err := oscall.Blocking(t, func(wake host.Wake) (err error) {
		n, err = call(wake, data)
		return err
	})
	if n < length/2 {
		return t.CopyBytes(data[:n]), oscall.Error(t, err)
	}
	return t.BytesOf(data[:n]), oscall.Error(t, err)
}

// read reads at most length bytes.
//
//py:def read(fd, length, /)
func read(t *object.Thread, fd oscall.Int, length int) (*object.Bytes, error) {
	return readWith(t, length, func(wake host.Wake, p []byte) (int, error) { return t.Interp.Host.Read(wake, int(fd), p) })
}

// pread reads at an offset, and leaves the position alone.
//
//py:def pread(fd, length, offset, /)
func pread(t *object.Thread, fd oscall.Int, length int, offset int64) (*object.Bytes, error) {
	return readWith(t, length, func(_ host.Wake, p []byte) (int, error) { return t.Interp.Host.ReadAt(int(fd), p, offset) })
}

// write writes once, and returns how many bytes went.
//
//py:def write(fd, data, /)
func write(t *object.Thread, fd oscall.Int, data []byte) (n int, err error) {
	err = oscall.Blocking(t, func(wake host.Wake) (err error) {
		n, err = t.Interp.Host.Write(wake, int(fd), data)
		return err
	})
	return n, oscall.Error(t, err)
}

// pwrite writes at an offset, and leaves the position alone.
//
//py:def pwrite(fd, data, offset, /)
func pwrite(t *object.Thread, fd oscall.Int, data []byte, offset int64) (int, error) {
	n, err := t.Interp.Host.WriteAt(int(fd), data, offset)
	return n, oscall.Error(t, err)
}

// lseek moves the position of a descriptor, and returns it.
//
//py:def lseek(fd, position, whence, /)
func lseek(t *object.Thread, fd oscall.Int, offset int64, whence oscall.Int) (int64, error) {
	position, err := t.Interp.Host.SeekTo(int(fd), offset, int(whence))
	return position, oscall.Error(t, err)
}

// fsync waits until a file has reached the disk.
//
//py:def fsync(fd)
//py:def fdatasync(fd)
func fsync(t *object.Thread, fd oscall.File) error {
	return oscall.Error(t, oscall.Blocking(t, func(host.Wake) error { return t.Interp.Host.Sync(int(fd)) }))
}

// dup returns a new descriptor for the same open file.
//
//py:def dup(fd, /)
func dup(t *object.Thread, fd oscall.Int) (copied int, err error) {
	err = oscall.WithDescriptor(t, func() (err error) {
		copied, err = t.Interp.Host.Dup(int(fd))
		return err
	})
	return copied, oscall.Error(t, err)
}

// dup2 makes fd2 a descriptor for the file of fd.
//
//py:def dup2(fd, fd2, inheritable=True)
func dup2(t *object.Thread, fd, target oscall.Int, inheritable bool) (int, error) {
	err := oscall.Error(t, t.Interp.Host.Dup2(int(fd), int(target)))
	if err == nil && !inheritable {
		err = setInheritable(t, target, false)
	}
	return int(target), err
}

func descriptorPair(t *object.Thread, create func() (int, int, error)) (*object.Tuple, error) {
	var a, b int
	err := oscall.WithDescriptor(t, func() (err error) {
		a, b, err = create()
		return err
	})
	return t.NewTuple(object.Int(a), object.Int(b)), oscall.Error(t, err)
}

// pipe returns the descriptors of a new pipe: one to read, and one to write.
//
//py:def pipe()
func pipe(t *object.Thread) (*object.Tuple, error) { return descriptorPair(t, t.Interp.Host.Pipe) }

// openPTY returns the descriptors of a new pseudo-terminal: its controller, and the terminal.
//
//py:def openpty()
func openPTY(t *object.Thread) (*object.Tuple, error) {
	return descriptorPair(t, t.Interp.Host.OpenTerminal)
}

func lacksFlag(t *object.Thread, fd oscall.Int, get, flag int) (bool, error) {
	flags, err := t.Interp.Host.Fcntl(int(fd), get, 0)
	return flags&flag == 0, oscall.Error(t, err)
}

// getInheritable reports whether child processes get a descriptor.
//
//py:def get_inheritable(fd, /)
func getInheritable(t *object.Thread, fd oscall.Int) (bool, error) {
	return lacksFlag(t, fd, host.GetFD, host.FDCloseExec)
}

// setInheritable chooses whether child processes get a descriptor.
//
//py:def set_inheritable(fd, inheritable, /)
func setInheritable(t *object.Thread, fd oscall.Int, inheritable bool) error {
	return oscall.SetFlag(t, int(fd), host.GetFD, host.FDCloseExec, !inheritable)
}

// getBlocking reports whether reads and writes of a descriptor wait.
//
//py:def get_blocking(fd, /)
func getBlocking(t *object.Thread, fd oscall.Int) (bool, error) {
	return lacksFlag(t, fd, host.GetFlags, host.NonBlock)
}

// setBlocking chooses whether reads and writes of a descriptor wait.
//
//py:def set_blocking(fd, blocking, /)
func setBlocking(t *object.Thread, fd oscall.Int, blocking bool) error {
	return oscall.SetFlag(t, int(fd), host.GetFlags, host.NonBlock, !blocking)
}

// isATTY reports whether a descriptor is a terminal.
//
//py:def isatty(fd, /)
func isATTY(t *object.Thread, fd oscall.Int) bool { return t.Interp.Host.IsTerminal(int(fd)) }

// terminalName returns the path of the terminal that a descriptor is.
//
//py:def ttyname(fd, /)
func terminalName(t *object.Thread, fd oscall.Int) (object.Value, error) {
	if _, err := getInheritable(t, fd); err != nil {
		return object.Value{}, err
	}
	if !isATTY(t, fd) {
		return object.Value{}, oscall.Error(t, host.ENOTTY)
	}
	return readlink(t, t.Sprintf("/proc/self/fd/%d", fd), dirFD{})
}

// deviceEncoding returns the encoding of a terminal, and None for any other file.
//
//py:def device_encoding(fd)
func deviceEncoding(t *object.Thread, fd oscall.Int) object.Value {
	if !isATTY(t, fd) {
		return object.None
	}
	return t.NewStr(iomod.LocaleEncoding).Value()
}

var terminalSize = &object.StructSeq{
	Name: "os.terminal_size", Doc: "The size of a terminal, in characters.", Fields: []string{"columns", "lines"}, InSequence: 2,
}

// getTerminalSize returns the columns and the lines of a terminal, by default that of standard output.
//
//py:def get_terminal_size(fd=1, /)
func getTerminalSize(t *object.Thread, fd int) (object.Value, error) {
	columns, lines, err := t.Interp.Host.TerminalSize(fd)
	return terminalSize.New(t, object.Int(columns), object.Int(lines)), oscall.Error(t, err)
}
