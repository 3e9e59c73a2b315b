package sqlite

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/util/vfsutil"
	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// files is one database's way to files. On the real machine the engine goes to
// the system itself, whose locks other programs honour. In a sandbox it goes
// through the host, and only the connections of one interpreter know of each other.
type files struct {
	name     string // in the engine's registry
	host     host.Host
	confined bool
	locks    map[string]*lock   // the interpreter's, by path
	lent     *vfsutil.SliceFile // what imageName opens next
}

type state struct{ locks map[string]*lock }

const imageName = "/<image>"

func newFiles(t *object.Thread) *files {
	s := object.State[state](t)
	if s.locks == nil {
		s.locks = map[string]*lock{}
	}
	f := &files{host: t.Interp.Host, confined: !host.IsOS(t.Interp.Host), locks: s.locks}
	f.name = "pitu-" + rand.Text()
	vfs.Register(f.name, f)
	return f
}

func (f *files) release() { vfs.Unregister(f.name) }

// locate returns the URI under which the engine is to open what the program named.
func (f *files) locate(name string, isURI bool) string {
	file, query := url.PathEscape(name), url.Values{}
	if rest, ok := strings.CutPrefix(name, "file:"); ok && isURI {
		rest, _, _ = strings.Cut(rest, "#")
		var options string
		file, options, _ = strings.Cut(rest, "?")
		query, _ = url.ParseQuery(options) // SQLite too skips what it cannot read
	}
	if f.confined {
		query = url.Values{"vfs": {f.name}, "mode": query["mode"], "immutable": query["immutable"]}
		file = cmp.Or(file, ":memory:")
	}
	return "file:" + file + "?" + query.Encode()
}

// lend returns a URI for a file in memory.
func (f *files) lend(image *vfsutil.SliceFile) string {
	f.lent = image
	return fmt.Sprintf("file:%s?nolock=1&vfs=%s", imageName, f.name)
}

func (f *files) FullPathname(name string) (string, error) {
	if path.IsAbs(name) {
		return path.Clean(name), nil
	}
	folder, err := f.host.Getwd()
	return path.Join(folder, name), err
}

func (f *files) Access(name string, _ vfs.AccessFlag) (bool, error) {
	stat, err := f.host.Stat(host.Named(name))
	return err == nil && stat.Size > 0, nil
}

func (f *files) Delete(name string, _ bool) error {
	err := f.host.Unlink(host.Named(name))
	if err == host.ENOENT || strings.HasPrefix(name, imageName) {
		return nil
	}
	return err
}

func (f *files) Open(name string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	if name == imageName && f.lent != nil {
		image := f.lent
		f.lent = nil
		return image, flags | vfs.OPEN_MEMORY, nil
	}
	if name == "" {
		return nil, flags, sqlite3.CANTOPEN // a temporary file, which the limits would not see
	}
	mode := host.ReadOnly
	if flags&vfs.OPEN_READWRITE != 0 {
		mode = host.ReadWrite
	}
	if flags&vfs.OPEN_CREATE != 0 {
		mode |= host.Create
	}
	fd, err := f.host.Open(nil, host.Named(name), mode, 0o644)
	if err != nil {
		flags = flags&^(vfs.OPEN_READWRITE|vfs.OPEN_CREATE) | vfs.OPEN_READONLY
		if fd, err = f.host.Open(nil, host.Named(name), host.ReadOnly, 0); err != nil {
			return nil, flags, sqlite3.CANTOPEN
		}
	}
	if f.locks[name] == nil {
		f.locks[name] = new(lock)
	}
	return &file{host: f.host, fd: fd, lock: f.locks[name]}, flags, nil
}

// A lock is what the connections to one file hold of it.
type lock struct {
	readers int
	writer  *file
}

type file struct {
	host  host.Host
	fd    int
	lock  *lock
	level vfs.LockLevel
}

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.host.ReadAt(f.fd, p, offset)
	if err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (f *file) Size() (int64, error) {
	stat, err := f.host.Stat(host.Descriptor(f.fd))
	return stat.Size, err
}

func (f *file) WriteAt(p []byte, offset int64) (int, error) { return f.host.WriteAt(f.fd, p, offset) }

func (f *file) Truncate(size int64) error                     { return f.host.Truncate(host.Descriptor(f.fd), size) }
func (f *file) Sync(vfs.SyncFlag) error                       { return f.host.Sync(f.fd) }
func (f *file) Close() error                                  { return cmp.Or(f.Unlock(vfs.LOCK_NONE), f.host.Close(f.fd)) }
func (f *file) CheckReservedLock() (bool, error)              { return f.lock.writer != nil, nil }
func (*file) SectorSize() int                                 { return 0 }
func (*file) DeviceCharacteristics() vfs.DeviceCharacteristic { return 0 }

func (f *file) Lock(level vfs.LockLevel) error {
	l := f.lock
	rival := l.writer != nil && l.writer != f
	switch {
	case level <= f.level:
		return nil
	case rival && (level > vfs.LOCK_SHARED || l.writer.level > vfs.LOCK_RESERVED):
		return sqlite3.BUSY
	case level == vfs.LOCK_SHARED:
		l.readers++
	case level == vfs.LOCK_EXCLUSIVE && l.readers > 1:
		l.writer, f.level = f, vfs.LOCK_PENDING
		return sqlite3.BUSY
	default:
		l.writer = f
	}
	f.level = level
	return nil
}

func (f *file) Unlock(level vfs.LockLevel) error {
	if f.lock.writer == f {
		f.lock.writer = nil
	}
	if level == vfs.LOCK_NONE && f.level > level {
		f.lock.readers--
	}
	f.level = min(f.level, level)
	return nil
}
