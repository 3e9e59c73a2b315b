package iomod

import (
	"fmt"
	"io"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// File is an unbuffered stream of bytes on a descriptor.
//
//py:type FileType _io.FileIO base=RawBaseType subclass new
type File struct {
	Base
	fd                int
	kind              uint32 // the type bits of its mode
	way               byte   // 'r', 'w', 'x' or 'a'
	isOpen            bool
	canRead, canWrite bool
	standard          bool // the interpreter made it for sys
	//py:field FileIO.closefd
	closeFD bool
	//py:field FileIO._blksize
	blockSize int64
}

// wouldBlock is the count of a read or a write on a non-blocking stream that was not ready.
const wouldBlock = -1

func countOrNone(n int, err error) (object.Value, error) {
	if n == wouldBlock {
		return object.None, err
	}
	return object.Int(n), err
}

//py:def FileIO.__init__(file, mode='r', closefd=True, opener=None)
func (f *File) init(t *object.Thread, file object.Value, mode string, closeFD bool, opener object.Value) error {
	if err := f.release(t); err != nil {
		return err
	}
	flags, err := f.parseMode(t, mode)
	if err != nil {
		return err
	}
	byNumber := t.HasIndex(file)
	if byNumber {
		f.fd, err = descriptorArgument(t, file)
	} else {
		f.fd, err = openPath(t, file, flags, closeFD, opener)
	}
	if err != nil {
		return err
	}
	f.isOpen, f.closed, f.closeFD = true, false, closeFD
	if err := f.inspect(t, file); err != nil {
		f.closeFD = !byNumber // a descriptor that was only lent stays open
		return chain(err, f.release(t))
	}
	if closeFD {
		t.WatchFinalizer(f.Value())
	}
	return nil
}

// Unwatch implements [object.Unwatcher].
func (f *File) Unwatch() bool { return !f.isOpen }

func (f *File) parseMode(t *object.Thread, mode string) (flags int, err error) {
	if strings.Trim(mode, "rwxa+b") != "" {
		return 0, t.Raise(object.ValueError, "invalid mode: %s", mode)
	}
	at, pluses := strings.IndexAny(mode, "rwxa"), strings.Count(mode, "+")
	if at < 0 || at != strings.LastIndexAny(mode, "rwxa") || pluses > 1 {
		return 0, t.Raise(object.ValueError, "Must have exactly one of create/read/write/append mode and at most one plus")
	}
	f.way = mode[at]
	f.canRead, f.canWrite = f.way == 'r' || pluses > 0, f.way != 'r' || pluses > 0
	flags = [...]int{0, host.Create | host.Truncate, host.Create | host.Exclusive, host.Create | host.Append}[strings.IndexByte("rwxa", f.way)]
	if pluses > 0 {
		flags |= host.ReadWrite
	} else if f.canWrite {
		flags |= host.WriteOnly
	}
	return flags | host.CloseExec, nil
}

func descriptorArgument(t *object.Thread, file object.Value) (int, error) {
	if err := oscall.WarnOfBool(t, file); err != nil {
		return 0, err
	}
	fd, err := t.IndexOr(file, nil)
	if fd != int(int32(fd)) {
		_, err = oscall.FSPath(t, file)
	} else if fd < 0 {
		err = t.Raise(object.ValueError, "negative file descriptor")
	}
	return fd, err
}

func openPath(t *object.Thread, file object.Value, flags int, closeFD bool, opener object.Value) (int, error) {
	var name oscall.Name
	if err := name.FromPython(t, file); err != nil {
		return 0, err
	}
	if !closeFD {
		return 0, t.Raise(object.ValueError, "Cannot use closefd=False with file name")
	}
	FlushFiles(t)
	if opener.IsNilOrNone() {
		fd, err := oscall.Open(t, host.Named(string(name)), flags, 0o666)
		return fd, oscall.Error(t, err, file)
	}
	result, err := t.Call(opener, file, object.Int(flags))
	if err != nil {
		return 0, err
	}
	if result.Shape().Kind != object.KindInt {
		return 0, t.Raise(object.TypeError, "expected integer from opener")
	}
	var fd oscall.Int
	if err := fd.FromPython(t, result); err != nil {
		return 0, err
	}
	if fd < 0 {
		return 0, t.Raise(object.ValueError, "opener returned %d", fd)
	}
	return int(fd), oscall.SetFlag(t, int(fd), host.GetFD, host.FDCloseExec, true)
}

// inspect learns what was opened, and goes to the end of a file to be appended to.
func (f *File) inspect(t *object.Thread, name object.Value) error {
	stat, err := t.Interp.Host.Stat(host.Descriptor(f.fd))
	if err == host.EBADF {
		f.isOpen = false
		return oscall.Error(t, err)
	}
	if stat.IsDir() {
		return oscall.Error(t, host.EISDIR, name)
	}
	if f.kind, f.blockSize = stat.Mode&host.TypeMask, stat.BlockSize; f.blockSize <= 1 {
		f.blockSize = defaultBufferSize
	}
	if f.way == 'a' {
		if _, err := t.Interp.Host.SeekTo(f.fd, 0, io.SeekEnd); err != nil && err != host.ESPIPE {
			return oscall.Error(t, err)
		}
	}
	return t.SetAttr(f.Value(), nameName, name)
}

func (f *File) release(t *object.Thread) error {
	wasOpen := f.isOpen
	if f.isOpen = false; !wasOpen || !f.closeFD {
		return nil
	}
	return oscall.Error(t, t.Interp.Host.Close(f.fd))
}

// close closes the descriptor, unless closefd was false.
//
//py:def FileIO.close()
func (f *File) close(t *object.Thread) error { return chain(f.Base.close(t), f.release(t)) }

// check fails if the file is closed, or if it is not able to do what is named.
func (f *File) check(t *object.Thread, able bool, doing string) error {
	if !f.isOpen {
		return t.Raise(object.ValueError, "I/O operation on closed file")
	}
	if !able {
		return unsupported(t, "File not open for "+doing)
	}
	return nil
}

// transfer makes one read or write. Other threads run only where that may take long.
func (f *File) transfer(t *object.Thread, call func(host.Host, host.Wake, int, []byte) (int, error), p []byte) (n int, err error) {
	h, fd := t.Interp.Host, f.fd
	if f.kind == host.TypeRegular {
		n, err = call(h, nil, fd, p)
	} else if len(t.Interp.Threads) == 1 {
		for n, err = call(h, t.Wake(), fd, p); err == host.EINTR; {
			if err = t.Poll(); err == nil {
				n, err = call(h, t.Wake(), fd, p)
			}
		}
	} else {
		err = oscall.Blocking(t, func(wake host.Wake) (err error) {
			n, err = call(h, wake, fd, p)
			return err
		})
	}
	if err == host.EAGAIN {
		return wouldBlock, nil
	}
	return n, oscall.Error(t, err)
}

func (f *File) readSome(t *object.Thread, p []byte) (int, error) {
	if err := f.check(t, f.canRead, "reading"); err != nil {
		return 0, err
	}
	return f.transfer(t, host.Host.Read, p)
}

func (f *File) writeSome(t *object.Thread, p []byte) (int, error) {
	if err := f.check(t, f.canWrite, "writing"); err != nil {
		return 0, err
	}
	return f.transfer(t, host.Host.Write, p)
}

// readInto reads once into a buffer, and returns the count, or None if nothing is ready.
//
//py:def FileIO.readinto(buffer, /)
func (f *File) readInto(t *object.Thread, p target) (object.Value, error) {
	return countOrNone(f.readSome(t, p))
}

// write writes once, and returns how many bytes went, or None if there was no room.
//
//py:def FileIO.write(b, /)
func (f *File) write(t *object.Thread, p []byte) (object.Value, error) {
	n, err := f.writeSome(t, p)
	if err == nil && n < len(p) {
		err = t.Poll() // a signal may be what cut it short
	}
	return countOrNone(n, err)
}

// read reads once, at most size bytes. A negative size reads to the end.
//
//py:def FileIO.read(size=-1, /)
func (f *File) read(t *object.Thread, size limit) (object.Value, error) {
	if size < 0 {
		return f.readAll(t)
	}
	if f.kind == host.TypeRegular && size <= diskBufferSize {
		// Nothing else runs during such a read, so all files can share the room for it.
		s := object.State[state](t)
		if len(s.room) < int(size) {
			s.room = make([]byte, size)
		}
		n, err := f.readSome(t, s.room[:size])
		return t.CopyBytes(s.room[:max(n, 0)]).Value(), err
	}
	data, err := grow(t, nil, int(size))
	if err != nil {
		return object.Value{}, err
	}
	n, err := f.readSome(t, data[:size])
	if err != nil || n == wouldBlock {
		return object.None, err
	}
	return sealed(t, data[:n]), nil
}

// readAll reads to the end.
//
//py:def FileIO.readall()
func (f *File) readAll(t *object.Thread) (object.Value, error) { return f.readRest(t, nil) }

// readRest returns start followed by the rest of the file.
func (f *File) readRest(t *object.Thread, start []byte) (object.Value, error) {
	expected := defaultBufferSize
	if f.kind == host.TypeRegular {
		// Where either call fails, so will the read.
		stat, _ := t.Interp.Host.Stat(host.Descriptor(f.fd))
		if expected = int(stat.Size); expected > defaultBufferSize {
			position, _ := t.Interp.Host.SeekTo(f.fd, 0, io.SeekCurrent)
			expected = int(max(stat.Size-position, 0))
		}
	}
	data, err := grow(t, nil, len(start)+expected+1)
	if err != nil {
		return object.Value{}, err
	}
	for data = append(data, start...); ; {
		if len(data) == cap(data) {
			if data, err = grow(t, data, defaultBufferSize); err != nil {
				return object.Value{}, err
			}
		}
		n, err := f.readSome(t, data[len(data):cap(data)])
		if err != nil || n == wouldBlock && len(data) == 0 {
			return object.None, err
		}
		if n <= 0 {
			return sealed(t, data), nil
		}
		data = data[:len(data)+n]
	}
}

// seek moves to an offset from the start (whence 0), the position (1) or the end (2).
//
//py:def FileIO.seek(pos, whence=0, /)
func (f *File) seek(t *object.Thread, offset int64, whence int) (int64, error) {
	if err := f.check(t, true, ""); err != nil {
		return 0, err
	}
	position, err := t.Interp.Host.SeekTo(f.fd, offset, whence)
	return position, oscall.Error(t, err)
}

// tell returns the position.
//
//py:def FileIO.tell()
func (f *File) tell(t *object.Thread) (int64, error) { return f.seek(t, 0, io.SeekCurrent) }

// truncate cuts or extends the file to a size, by default at the position.
//
//py:def FileIO.truncate(size=None, /)
func (f *File) truncate(t *object.Thread, to object.Value) (size int64, err error) {
	if err := f.check(t, f.canWrite, "writing"); err != nil {
		return 0, err
	}
	if to.IsNone() {
		size, err = f.tell(t)
	} else {
		size, err = t.ToInt64(to)
	}
	if err != nil {
		return 0, err
	}
	return size, oscall.Error(t, t.Interp.Host.Truncate(host.Descriptor(f.fd), size))
}

// seekable reports whether the position can be moved.
//
//py:def FileIO.seekable()
func (f *File) seekable(t *object.Thread) (bool, error) {
	if err := f.check(t, true, ""); err != nil || f.kind == host.TypeRegular || f.kind == host.TypeFIFO {
		return f.kind == host.TypeRegular, err
	}
	_, err := t.Interp.Host.SeekTo(f.fd, 0, io.SeekCurrent)
	return err == nil, nil
}

// readable reports whether the mode allows reading.
//
//py:def FileIO.readable()
func (f *File) readable(t *object.Thread) (bool, error) { return f.canRead, f.check(t, true, "") }

// writable reports whether the mode allows writing.
//
//py:def FileIO.writable()
func (f *File) writable(t *object.Thread) (bool, error) { return f.canWrite, f.check(t, true, "") }

// fileno returns the descriptor.
//
//py:def FileIO.fileno()
func (f *File) fileno(t *object.Thread) (int, error) { return f.fd, f.check(t, true, "") }

// isATTY reports whether the file is a terminal.
//
//py:def FileIO.isatty()
func (f *File) isATTY(t *object.Thread) (bool, error) {
	return f.isOpen && t.Interp.Host.IsTerminal(f.fd), f.check(t, true, "")
}

//py:get FileIO.closed
func (f *File) isClosed() bool { return !f.isOpen }

//py:get FileIO.mode
func (f *File) mode() string {
	mode := "wb"
	if f.way == 'x' || f.way == 'a' {
		mode = string(f.way) + "b"
	} else if f.canRead {
		mode = "rb"
	}
	if f.canRead && f.canWrite {
		mode += "+"
	}
	return mode
}

//py:def FileIO.__repr__()
func (f *File) repr(t *object.Thread) (string, error) {
	bare := "<" + f.Type().Name
	if !f.isOpen {
		return bare + " [closed]>", nil
	}
	text, err := describe(t, f.Value(), nameName)
	if text == bare {
		text += fmt.Sprintf(" fd=%d", f.fd)
	}
	return fmt.Sprintf("%s mode='%s' closefd=%s>", text, f.mode(), t.SafeRepr(object.Bool(f.closeFD))), err
}
