package host

import (
	"bytes"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// Overlay returns h with read-only files added under the absolute path root,
// which need not be a directory. They are read into memory when opened.
func Overlay(h Host, root string, files fs.FS) Host {
	return &overlay{Host: h, root: filepath.ToSlash(root) + "/", files: files}
}

type overlay struct {
	Host
	root  string
	files fs.FS
	open  fileTable
}

func (o *overlay) Unwrap() Host { return o.Host }

// firstOverlayFD is above any descriptor that a system gives.
const firstOverlayFD = 1 << 30

type memoryFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (o *overlay) inside(p Path) (name string, ok bool) {
	if p.Kind != ByName {
		return "", false
	}
	return strings.CutPrefix(path.Clean(filepath.ToSlash(p.Name)), o.root)
}

func (o *overlay) Open(wake Wake, p Path, flags int, mode uint32) (int, error) {
	name, ok := o.inside(p)
	if !ok {
		return o.Host.Open(wake, p, flags, mode)
	}
	info, err := fs.Stat(o.files, name)
	switch {
	case flags&(AccessMode|Create|Truncate) != ReadOnly:
		return -1, EROFS
	case err != nil:
		return -1, ErrnoOf(err)
	case info.IsDir():
		return -1, EISDIR
	}
	data, err := fs.ReadFile(o.files, name)
	if err != nil {
		return -1, EIO
	}
	o.open.mu.Lock()
	defer o.open.mu.Unlock()
	fd, err := o.open.add(&tableFile{value: memoryFile{bytes.NewReader(data), info}})
	return firstOverlayFD + fd, err
}

func (o *overlay) Stat(p Path) (Stat, error) {
	if name, ok := o.inside(p); ok {
		return StatOf(fs.Stat(o.files, name))
	}
	if p.Kind == ByFD && p.FD >= firstOverlayFD {
		return o.open.stat(p.FD - firstOverlayFD)
	}
	return o.Host.Stat(p)
}

func (o *overlay) ReadDir(p Path) (list []DirEntry, err error) {
	name, ok := o.inside(p)
	if !ok {
		return o.Host.ReadDir(p)
	}
	entries, err := fs.ReadDir(o.files, name)
	for _, entry := range entries {
		list = append(list, DirEntry{Name: entry.Name(), Type: typeOf(entry.Type())})
	}
	return list, failure(err)
}

func (o *overlay) Access(p Path, mode uint32, effectiveIDs bool) error {
	if _, ok := o.inside(p); !ok {
		return o.Host.Access(p, mode, effectiveIDs)
	}
	if mode&mayWrite != 0 {
		return EROFS
	}
	_, err := o.Stat(p)
	return err
}

// openFiles is what both a Host and the overlay's table can do with a descriptor.
type openFiles interface {
	Read(wake Wake, fd int, p []byte) (int, error)
	SeekTo(fd int, offset int64, whence int) (int64, error)
	Fcntl(fd, cmd, arg int) (int, error)
	Close(fd int) error
}

func (o *overlay) owner(fd int) (openFiles, int) {
	if fd >= firstOverlayFD {
		return &o.open, fd - firstOverlayFD
	}
	return o.Host, fd
}

func (o *overlay) Read(wake Wake, fd int, p []byte) (int, error) {
	owner, fd := o.owner(fd)
	return owner.Read(wake, fd, p)
}

func (o *overlay) SeekTo(fd int, offset int64, whence int) (int64, error) {
	owner, fd := o.owner(fd)
	return owner.SeekTo(fd, offset, whence)
}

func (o *overlay) Fcntl(fd, cmd, arg int) (int, error) {
	owner, fd := o.owner(fd)
	return owner.Fcntl(fd, cmd, arg)
}

func (o *overlay) Close(fd int) error {
	owner, fd := o.owner(fd)
	return owner.Close(fd)
}
