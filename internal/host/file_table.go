package host

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync"
	"time"
)

// maxDescriptors is the usual limit of a process, and bounds the table.
const maxDescriptors = 1024

// fileTable gives descriptors to Go values. A value can do what it has methods
// for, out of those of *os.File.
type fileTable struct {
	mu    sync.Mutex
	slots []tableSlot
}

type tableSlot struct {
	file    *tableFile
	fdFlags int
}

// tableFile is shared by the descriptors that are copies of each other.
type tableFile struct {
	value       any
	flags, refs int
	path        string // in a sandbox, the one that it was opened by
}

func (tb *fileTable) start(stdin io.Reader, stdout, stderr io.Writer) {
	var input any = &slowReader{source: stdin}
	if stdin == nil {
		input = io.MultiReader()
	}
	// The wrappers hide Close and Seek: the streams are only lent.
	tb.slots = []tableSlot{
		{file: &tableFile{input, ReadOnly, 1, ""}},
		{file: &tableFile{lentWriter{stdout}, WriteOnly, 1, ""}},
		{file: &tableFile{lentWriter{stderr}, WriteOnly, 1, ""}},
	}
}

type lentWriter struct{ to io.Writer }

func (w lentWriter) Write(p []byte) (int, error) {
	if w.to == nil {
		return len(p), nil
	}
	return w.to.Write(p)
}

// Adopt gives a descriptor to a file that was opened with flags, and closes it
// with the last copy of that descriptor, or at once if there is no room.
func (tb *fileTable) Adopt(file io.Closer, flags int) (int, error) {
	return tb.adopt(&tableFile{value: file, flags: flags})
}

func (tb *fileTable) adopt(file *tableFile) (int, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	fd, err := tb.add(file)
	if err != nil {
		file.value.(io.Closer).Close()
	}
	return fd, err
}

func (tb *fileTable) pathOf(fd int) (string, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.isOpen(fd) || tb.slots[fd].file.path == "" {
		return "", EBADF
	}
	return tb.slots[fd].file.path, nil
}

func (tb *fileTable) add(file *tableFile) (int, error) {
	fd := slices.IndexFunc(tb.slots, func(s tableSlot) bool { return s.file == nil })
	if fd < 0 {
		if fd = len(tb.slots); fd == maxDescriptors {
			return -1, EMFILE
		}
		tb.slots = append(tb.slots, tableSlot{})
	}
	file.refs++
	tb.slots[fd] = tableSlot{file, FDCloseExec}
	return fd, nil
}

func (tb *fileTable) isOpen(fd int) bool {
	return fd >= 0 && fd < len(tb.slots) && tb.slots[fd].file != nil
}

// capability returns the file behind fd as a T, or the error lacking.
func capability[T any](tb *fileTable, fd int, lacking Errno) (able T, err error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.isOpen(fd) {
		return able, EBADF
	}
	able, ok := tb.slots[fd].file.value.(T)
	if !ok {
		return able, lacking
	}
	return able, nil
}

// writer is capability for what changes a file. One from an fs.FS may have the
// method, though it was opened to be read.
func writer[T any](tb *fileTable, fd int, lacking Errno) (able T, err error) {
	if flags, err := tb.Fcntl(fd, GetFlags, 0); err != nil || flags&AccessMode == ReadOnly {
		return able, EBADF
	}
	return capability[T](tb, fd, lacking)
}

// transferred reports a read or a write as the system would.
func transferred(n int, err error) (int, error) {
	if n > 0 || errors.Is(err, io.EOF) {
		return n, nil
	}
	return 0, failure(err)
}

// Read implements [Descriptors].
func (tb *fileTable) Read(wake Wake, fd int, p []byte) (int, error) {
	r, err := capability[io.Reader](tb, fd, EBADF)
	if err != nil {
		return 0, err
	}
	if slow, ok := r.(*slowReader); ok {
		return transferred(slow.readUntil(wake, p))
	}
	return transferred(r.Read(p))
}

// Write implements [Descriptors].
func (tb *fileTable) Write(_ Wake, fd int, p []byte) (int, error) {
	w, err := writer[io.Writer](tb, fd, EBADF)
	if err != nil {
		return 0, err
	}
	return transferred(w.Write(p))
}

// ReadAt implements [Descriptors].
func (tb *fileTable) ReadAt(fd int, p []byte, offset int64) (int, error) {
	r, err := capability[io.ReaderAt](tb, fd, ESPIPE)
	if err != nil {
		return 0, err
	}
	return transferred(r.ReadAt(p, offset))
}

// WriteAt implements [Descriptors].
func (tb *fileTable) WriteAt(fd int, p []byte, offset int64) (int, error) {
	w, err := writer[io.WriterAt](tb, fd, ESPIPE)
	if err != nil {
		return 0, err
	}
	return transferred(w.WriteAt(p, offset))
}

// SeekTo implements [Descriptors].
func (tb *fileTable) SeekTo(fd int, offset int64, whence int) (int64, error) {
	s, err := capability[io.Seeker](tb, fd, ESPIPE)
	if err != nil {
		return 0, err
	}
	position, err := s.Seek(offset, whence)
	return position, failure(err)
}

// Sync implements [Descriptors].
func (tb *fileTable) Sync(fd int) error {
	s, err := capability[interface{ Sync() error }](tb, fd, EINVAL)
	if err != nil {
		return err
	}
	return failure(s.Sync())
}

func (tb *fileTable) truncate(fd int, size int64) error {
	f, err := writer[interface{ Truncate(int64) error }](tb, fd, EINVAL)
	if err != nil {
		return err
	}
	return failure(f.Truncate(size))
}

func (tb *fileTable) stat(fd int) (Stat, error) {
	f, err := capability[interface{ Stat() (fs.FileInfo, error) }](tb, fd, ESPIPE)
	if err == ESPIPE {
		return Stat{Mode: TypeFIFO | 0o600, Links: 1}, nil
	}
	if err != nil {
		return Stat{}, err
	}
	return StatOf(f.Stat())
}

// Close implements [Descriptors].
func (tb *fileTable) Close(fd int) error {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.isOpen(fd) {
		return EBADF
	}
	return tb.release(fd)
}

func (tb *fileTable) release(fd int) error {
	file := tb.slots[fd].file
	tb.slots[fd] = tableSlot{}
	file.refs--
	if c, ok := file.value.(io.Closer); ok && file.refs == 0 {
		return failure(c.Close())
	}
	return nil
}

// Dup implements [Descriptors].
func (tb *fileTable) Dup(fd int) (int, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.isOpen(fd) {
		return -1, EBADF
	}
	return tb.add(tb.slots[fd].file)
}

// Dup2 implements [Descriptors].
func (tb *fileTable) Dup2(fd, target int) error {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.isOpen(fd) || target < 0 || target >= maxDescriptors {
		return EBADF
	}
	file := tb.slots[fd].file
	file.refs++
	if tb.isOpen(target) {
		_ = tb.release(target) // as in dup2(2), a failure to close goes untold
	}
	for len(tb.slots) <= target {
		tb.slots = append(tb.slots, tableSlot{})
	}
	tb.slots[target] = tableSlot{file: file}
	return nil
}

// Fcntl implements [Descriptors].
func (tb *fileTable) Fcntl(fd, cmd, arg int) (int, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.isOpen(fd) {
		return 0, EBADF
	}
	switch slot := &tb.slots[fd]; cmd {
	case GetFD:
		return slot.fdFlags, nil
	case SetFD:
		slot.fdFlags = arg & FDCloseExec
		return 0, nil
	case GetFlags:
		return slot.file.flags & (AccessMode | Append), nil
	}
	return 0, EINVAL
}

// Poll implements [Descriptors]. Every open file counts as ready, as regular ones do.
func (tb *fileTable) Poll(wake Wake, fds []PollFD, timeout time.Duration) (int, error) {
	ready := 0
	tb.mu.Lock()
	for i := range fds {
		fds[i].Ready = PollInvalid
		if tb.isOpen(fds[i].FD) {
			fds[i].Ready = fds[i].Events & (PollIn | PollOut)
		}
		if fds[i].Ready != 0 {
			ready++
		}
	}
	tb.mu.Unlock()
	if ready > 0 {
		return ready, nil
	}
	return 0, realClock{}.Sleep(wake, timeout)
}
