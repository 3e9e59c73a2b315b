package posix

import (
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

func readDirectory(t *object.Thread, function string, path object.Value) (dir pathArg, entries []host.DirEntry, err error) {
	err = pathParam{function: function, orFD: true, orNone: true}.apply(t, path, func(p pathArg) error {
		dir = p
		return oscall.WithDescriptor(t, func() (err error) {
			entries, err = t.Interp.Host.ReadDir(p.Path)
			return err
		})
	})
	return dir, entries, err
}

// listdir returns the names in a directory, in no certain order.
//
//py:def listdir(path=None)
func listdir(t *object.Thread, path object.Value) (*object.List, error) {
	dir, entries, err := readDirectory(t, "listdir", path)
	names := make([]object.Value, len(entries))
	for i, entry := range entries {
		names[i] = dir.like(t, entry.Name)
	}
	return t.ListOf(names), err
}

// scandir returns an iterator over the entries of a directory.
//
//py:def scandir(path=None)
func scandir(t *object.Thread, path object.Value) (_ *scanner, err error) {
	s := object.New[scanner](t, scannerType)
	s.dir, s.entries, err = readDirectory(t, "scandir", path)
	return s, err
}

// scanner has read its directory whole, so it holds no descriptor that could leak.
//
//py:type scannerType posix.ScandirIterator iterator
type scanner struct {
	object.Header
	dir     pathArg
	entries []host.DirEntry
}

//py:def ScandirIterator.__next__()
func (s *scanner) next(t *object.Thread) object.Value {
	if len(s.entries) == 0 {
		return object.Value{}
	}
	e := object.New[DirEntry](t, DirEntryType)
	e.entry, e.dir, s.entries = s.entries[0], &s.dir, s.entries[1:]
	e.name = s.dir.like(t, e.entry.Name)
	return e.Value()
}

//py:def ScandirIterator.close()
func (s *scanner) close() { s.entries = nil }

//py:def ScandirIterator.__enter__()
func (s *scanner) enter() *scanner { return s }

//py:def ScandirIterator.__exit__(*args)
func (s *scanner) exit([]object.Value) { s.close() }

// DirEntry is a name in a directory, and what is known of its file.
//
//py:type DirEntryType posix.DirEntry generic
type DirEntry struct {
	object.Header
	//py:field DirEntry.name
	name  object.Value
	entry host.DirEntry
	dir   *pathArg
	// What stat said, without following a link and with.
	stats [2]object.Value
	types [2]uint32
}

func (e *DirEntry) location() host.Path {
	if e.dir.Kind == host.ByFD {
		return host.Path{Name: e.entry.Name, FD: e.dir.FD, Kind: host.BelowFD}
	}
	return host.Named(strings.TrimSuffix(e.dir.Name, "/") + "/" + e.entry.Name)
}

//py:get DirEntry.path
//py:def DirEntry.__fspath__()
func (e *DirEntry) path(t *object.Thread) object.Value { return e.dir.like(t, e.location().Name) }

// look fills in one of the cached descriptions, and returns which.
func (e *DirEntry) look(t *object.Thread, follow bool) (which int, err error) {
	if follow && (e.entry.Type == host.TypeLink || e.entry.Type == 0) {
		which = 1
	}
	if e.stats[which].IsNil() {
		path := e.location()
		path.NoFollow = which == 0
		s, err := t.Interp.Host.Stat(path)
		if err != nil {
			return which, err
		}
		e.stats[which], e.types[which] = statValue(t, s), s.Mode&host.TypeMask
	}
	return which, nil
}

// stat describes the file, and remembers the answer.
//
//py:def DirEntry.stat(*, follow_symlinks=True)
func (e *DirEntry) stat(t *object.Thread, follow bool) (object.Value, error) {
	which, err := e.look(t, follow)
	if err != nil {
		return object.Value{}, oscall.Error(t, err, e.path(t))
	}
	return e.stats[which], nil
}

func (e *DirEntry) is(t *object.Thread, kind uint32, follow bool) (bool, error) {
	if e.entry.Type != 0 && (e.entry.Type != host.TypeLink || !follow) {
		return e.entry.Type == kind, nil
	}
	which, err := e.look(t, follow)
	if err == nil || err == host.ENOENT {
		return e.types[which] == kind, nil
	}
	return false, oscall.Error(t, err, e.path(t))
}

// isDir reports whether the entry is a directory.
//
//py:def DirEntry.is_dir(*, follow_symlinks=True)
func (e *DirEntry) isDir(t *object.Thread, follow bool) (bool, error) {
	return e.is(t, host.TypeDir, follow)
}

// isFile reports whether the entry is a regular file.
//
//py:def DirEntry.is_file(*, follow_symlinks=True)
func (e *DirEntry) isFile(t *object.Thread, follow bool) (bool, error) {
	return e.is(t, host.TypeRegular, follow)
}

// isSymlink reports whether the entry is a symbolic link.
//
//py:def DirEntry.is_symlink()
func (e *DirEntry) isSymlink(t *object.Thread) (bool, error) { return e.is(t, host.TypeLink, false) }

// isJunction is False: POSIX has none.
//
//py:def DirEntry.is_junction()
func (e *DirEntry) isJunction() bool { return false }

// inode returns the number of the file.
//
//py:def DirEntry.inode()
func (e *DirEntry) inode() uint64 { return e.entry.Ino }

//py:def DirEntry.__repr__()
func (e *DirEntry) repr(t *object.Thread) string { return "<DirEntry " + t.SafeRepr(e.name) + ">" }
