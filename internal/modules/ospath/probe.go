package ospath

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/posix"
	"github.com/pitu/pitu/internal/object"
)

// exists reports whether a path leads to a file. A broken link does not.
//
//py:def exists(path)
func exists(t *object.Thread, path object.Value) (bool, error) {
	_, found, err := posix.Probe(t, path, true)
	return found, err
}

// linkExists reports whether there is a file at a path, even a broken link.
//
//py:def lexists(path)
func linkExists(t *object.Thread, path object.Value) (bool, error) {
	_, found, err := posix.Probe(t, path, false)
	return found, err
}

// isFile reports whether a path leads to a regular file.
//
//py:def isfile(path)
func isFile(t *object.Thread, path object.Value) (bool, error) {
	s, found, err := posix.Probe(t, path, true)
	return found && s.IsRegular(), err
}

// isDir reports whether a path leads to a directory.
//
//py:def isdir(s)
func isDir(t *object.Thread, path object.Value) (bool, error) {
	s, found, err := posix.Probe(t, path, true)
	return found && s.IsDir(), err
}

// isLink reports whether there is a symbolic link at a path.
//
//py:def islink(path)
func isLink(t *object.Thread, path object.Value) (bool, error) {
	s, found, err := posix.Probe(t, path, false)
	return found && s.Mode&host.TypeMask == host.TypeLink, err
}
