package host

// A sandbox's paths are its own: ".." is taken out by text before any folder is
// asked, so it cannot lead out of one. The folders above the mounts exist, and
// hold nothing but the way to them.

import (
	"hash/fnv"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	maxPath  = 4096 // as on Linux
	maxLinks = 40
	// entryBytes is what a new file or folder counts as, in the limit on output.
	entryBytes = 4096
)

// place is where a path leads.
type place struct {
	full  string
	mount *Mount // nil outside them all
	name  string // within the mount
}

func (at place) writable() bool { return at.mount != nil && at.mount.Root != nil }

// below returns the rest of a clean path that is folder or lies in it.
func below(full, folder string) (string, bool) {
	if full == folder {
		return ".", true
	}
	return strings.CutPrefix(full, strings.TrimSuffix(folder, "/")+"/")
}

func (h *Sandbox) locate(p Path) (at place, err error) {
	switch {
	case p.Kind == ByFD:
		at.full, err = h.pathOf(p.FD)
	case p.Name == "":
		err = ENOENT
	case path.IsAbs(p.Name):
	case p.Kind == BelowFD:
		at.full, err = h.pathOf(p.FD)
	default:
		at.full, err = h.Getwd()
	}
	if err == nil && len(at.full)+len(p.Name) >= maxPath {
		err = ENAMETOOLONG
	}
	if err != nil {
		return at, err
	}
	at.full = path.Join(at.full, p.Name)
	for i, m := range h.grants.Mounts {
		if name, ok := below(at.full, m.Path); ok && (at.mount == nil || len(m.Path) >= len(at.mount.Path)) {
			at.mount, at.name = &h.grants.Mounts[i], name
		}
	}
	if at.mount == nil && len(h.mountsBelow(at.full)) == 0 {
		return at, EACCES
	}
	return at, nil
}

// mountsBelow returns the names in a folder that lead to mounts.
func (h *Sandbox) mountsBelow(folder string) (names []string) {
	for _, m := range h.grants.Mounts {
		if rest, ok := below(m.Path, folder); ok && rest != "." {
			if name, _, _ := strings.Cut(rest, "/"); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// readable returns the file system of a place, and a name in it that passes through no
// link. An os.Root refuses links that lead out, but an fs.FS may follow them anywhere.
func (at place) readable(noFollow bool) (fs.FS, string, error) {
	if at.mount == nil {
		return nil, "", ENOENT
	}
	files := at.mount.FS
	if files == nil {
		files = at.mount.Root.FS()
	}
	linked, ok := files.(fs.ReadLinkFS)
	if !ok {
		return files, at.name, nil
	}
	done := "."
	for rest, links := at.name, 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := path.Join(done, part)
		if next == ".." {
			return nil, "", EACCES
		}
		info, err := linked.Lstat(next)
		if err != nil {
			return nil, "", refusal(err)
		}
		if info.Mode()&fs.ModeSymlink == 0 || noFollow && rest == "" {
			done = next
			continue
		}
		target, err := linked.ReadLink(next)
		if links++; links > maxLinks {
			return nil, "", ELOOP
		}
		if err != nil || path.IsAbs(target) {
			return nil, "", EACCES
		}
		rest = target + "/" + rest
	}
	return files, done, nil
}

// refusal is failure for an error of os.Root, which has no value for an escape.
func refusal(err error) error {
	if err != nil && ErrnoOf(err) == EIO {
		return EACCES
	}
	return failure(err)
}

// inode tells files apart, as os.path.samefile needs.
func inode(full string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(full))
	return hash.Sum64() >> 1
}

func (h *Sandbox) statAt(at place, noFollow bool) (stat Stat, err error) {
	files, name, err := at.readable(noFollow)
	if err == nil {
		stat, err = StatOf(fs.Lstat(files, name))
	}
	if err == ENOENT && len(h.mountsBelow(at.full)) > 0 {
		return Stat{Mode: TypeDir | 0o555, Links: 1, Ino: inode(at.full)}, nil
	}
	if err == nil {
		stat.Ino = inode(path.Join(at.mount.Path, name))
	}
	return stat, err
}

// Stat implements [FileSystem].
func (h *Sandbox) Stat(p Path) (Stat, error) {
	at, err := h.locate(p)
	if p.Kind == ByFD {
		stat, statErr := h.stat(p.FD)
		if err == nil {
			named, _ := h.statAt(at, false) // it may be gone
			stat.Ino = named.Ino
		}
		return stat, statErr
	}
	if err != nil {
		return Stat{}, err
	}
	return h.statAt(at, p.NoFollow)
}

// Open implements [FileSystem]. It refuses devices, pipes and sockets, which reach further than a file.
func (h *Sandbox) Open(_ Wake, p Path, flags int, mode uint32) (int, error) {
	at, err := h.locate(p)
	if err != nil {
		return -1, err
	}
	writes := flags&(AccessMode|Create|Truncate|Append) != 0
	stat, err := h.statAt(at, flags&NoFollow != 0)
	switch {
	case writes && !at.writable():
		err = EACCES
	case err == ENOENT && flags&Create != 0:
		err = h.spendWhole(entryBytes)
	case err != nil:
	case stat.Mode&TypeMask == TypeLink:
		err = ELOOP
	case flags&Directory != 0 && !stat.IsDir():
		err = ENOTDIR
	case !stat.IsRegular() && !stat.IsDir():
		err = EACCES
	}
	if err != nil {
		return -1, err
	}
	var file fs.File
	if writes {
		file, err = at.mount.Root.OpenFile(at.name, portableFlags.toSystem(flags), fs.FileMode(mode).Perm())
	} else {
		var files fs.FS
		if files, at.name, err = at.readable(false); err == nil {
			file, err = files.Open(at.name)
		}
	}
	if err != nil {
		return -1, refusal(err)
	}
	return h.adopt(&tableFile{value: file, flags: flags, path: at.full})
}

// ReadDir implements [FileSystem].
func (h *Sandbox) ReadDir(p Path) (entries []DirEntry, err error) {
	at, err := h.locate(p)
	if err != nil {
		return nil, err
	}
	if stat, err := h.statAt(at, false); err == nil && !stat.IsDir() {
		return nil, ENOTDIR // opening a pipe would wait
	}
	mounts := h.mountsBelow(at.full)
	for _, name := range mounts {
		entries = append(entries, DirEntry{Name: name, Type: TypeDir})
	}
	files, name, err := at.readable(false)
	if err == ENOENT && len(mounts) > 0 {
		return entries, nil
	} else if err != nil {
		return nil, err
	}
	found, err := fs.ReadDir(files, name)
	for _, e := range found {
		if !slices.Contains(mounts, e.Name()) {
			entries = append(entries, DirEntry{Name: e.Name(), Type: typeOf(e.Type())})
		}
	}
	return entries, refusal(err)
}

// Readlink implements [FileSystem].
func (h *Sandbox) Readlink(p Path) (string, error) {
	p.NoFollow = true
	if stat, err := h.Stat(p); err != nil {
		return "", err
	} else if stat.Mode&TypeMask != TypeLink {
		return "", EINVAL
	}
	at, _ := h.locate(p) // it has just worked for Stat
	files, name, err := at.readable(true)
	if err == nil {
		name, err = fs.ReadLink(files, name)
	}
	return name, refusal(err)
}

// Access implements [FileSystem].
func (h *Sandbox) Access(p Path, mode uint32, _ bool) error {
	stat, err := h.Stat(p)
	if at, _ := h.locate(p); err == nil && (mode&mayWrite != 0 && !at.writable() || mode&mayRun != 0 && !stat.IsDir()) {
		return EACCES
	}
	return err
}

// Getwd implements [FileSystem].
func (h *Sandbox) Getwd() (string, error) {
	h.state.Lock()
	defer h.state.Unlock()
	return h.grants.Dir, nil
}

// Chdir implements [FileSystem].
func (h *Sandbox) Chdir(p Path) error {
	if stat, err := h.Stat(p); err != nil {
		return err
	} else if !stat.IsDir() {
		return ENOTDIR
	}
	at, err := h.locate(p)
	if err == nil {
		h.state.Lock()
		defer h.state.Unlock()
		h.grants.Dir = at.full
	}
	return err
}

// change calls do for a path in a writable mount, unless it is a mount itself or the way to one.
func (h *Sandbox) change(p Path, do func(root *os.Root, name string) error) error {
	at, err := h.locate(p)
	if err != nil {
		return err
	}
	if !at.writable() || at.name == "." || len(h.mountsBelow(at.full)) > 0 {
		return EACCES
	}
	if err = do(at.mount.Root, at.name); err == ErrOutputLimit {
		return err
	}
	return refusal(err)
}

// Mkdir implements [FileSystem].
func (h *Sandbox) Mkdir(p Path, mode uint32) error {
	if _, err := h.Stat(p); err == nil {
		return EEXIST
	}
	return h.change(p, func(root *os.Root, name string) error {
		if err := h.spendWhole(entryBytes); err != nil {
			return err
		}
		return root.Mkdir(name, fs.FileMode(mode).Perm())
	})
}

// Rmdir implements [FileSystem].
func (h *Sandbox) Rmdir(p Path) error { return h.remove(p, true, ENOTDIR) }

// Unlink implements [FileSystem].
func (h *Sandbox) Unlink(p Path) error { return h.remove(p, false, EISDIR) }

func (h *Sandbox) remove(p Path, wantDir bool, mismatch Errno) error {
	return h.change(p, func(root *os.Root, name string) error {
		if info, err := root.Lstat(name); err == nil && info.IsDir() != wantDir {
			return mismatch
		}
		return root.Remove(name)
	})
}

// Rename implements [FileSystem].
func (h *Sandbox) Rename(from, to Path) error {
	return h.change(from, func(root *os.Root, old string) error {
		return h.change(to, func(other *os.Root, name string) error {
			if other != root {
				return EXDEV
			}
			return root.Rename(old, name)
		})
	})
}

// Truncate implements [FileSystem].
func (h *Sandbox) Truncate(p Path, size int64) (err error) {
	if p.Kind != ByFD {
		if p.FD, err = h.Open(nil, p, WriteOnly, 0); err != nil {
			return err
		}
		defer h.Close(p.FD)
	}
	if err := h.spendUpTo(p.FD, size); err != nil {
		return err
	}
	return h.truncate(p.FD, size)
}

// Chmod implements [FileSystem]. It sets no bits but those of permission.
func (h *Sandbox) Chmod(p Path, mode uint32) error {
	return h.change(p, func(root *os.Root, name string) error { return root.Chmod(name, fs.FileMode(mode).Perm()) })
}

// Utime implements [FileSystem].
func (h *Sandbox) Utime(p Path, times *[2]Timespec) error {
	when := [2]time.Time{h.Now(), h.Now()}
	if times != nil {
		when = [2]time.Time{times[0].time(), times[1].time()}
	}
	return h.change(p, func(root *os.Root, name string) error { return root.Chtimes(name, when[0], when[1]) })
}
