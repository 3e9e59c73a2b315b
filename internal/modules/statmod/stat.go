// Package statmod is the module _stat, which takes the modes of files apart.
package statmod

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// initModule has the meaning of the bits in a file's mode.
//
//py:module Module _stat
func initModule(t *object.Thread, m *object.Module) error {
	oscall.AddConstants(t, m, constants)
	return nil
}

// mode is a parameter that takes st_mode.
type mode uint32

// FromPython accepts what has __index__.
func (m *mode) FromPython(t *object.Thread, v object.Value) error {
	n, err := t.ToInt64(v)
	if *m = mode(n); int64(*m) != n {
		return t.Raise(object.OverflowError, "mode out of range")
	}
	return err
}

// fileType returns the bits of a mode that give the type of the file.
//
//py:def S_IFMT(mode, /)
func fileType(m mode) int { return int(m & host.TypeMask) }

// permissions returns the bits of a mode that chmod sets.
//
//py:def S_IMODE(mode, /)
func permissions(m mode) int { return int(m & 0o7777) }

// fileMode shows a mode as ls does: '-rwxr-xr-x'.
//
//py:def filemode(mode, /)
func fileMode(t *object.Thread, m mode) *object.Str {
	text := []byte("?rwxrwxrwx")
	text[0] = "?pc?d?b?-?l?s???"[fileType(m)>>12]
	for i := range 9 {
		text[1+i] = '-' + (text[1+i]-'-')*byte(m>>(8-i)&1)
	}
	for i, marks := range [...]string{"Ss", "Ss", "Tt"} {
		if m&(0o4000>>i) != 0 {
			text[3+3*i] = marks[m>>(6-3*i)&1]
		}
	}
	return t.CopyASCII(text)
}

// isForeign is False: only other systems have such files.
//
//py:def S_ISDOOR(mode, /)
//py:def S_ISPORT(mode, /)
//py:def S_ISWHT(mode, /)
func isForeign(mode) bool { return false }

// isDir reports whether the mode is that of a directory.
//
//py:def S_ISDIR(mode, /)
func isDir(m mode) bool { return fileType(m) == host.TypeDir }

// isChar reports whether the mode is that of a character device.
//
//py:def S_ISCHR(mode, /)
func isChar(m mode) bool { return fileType(m) == host.TypeChar }

// isBlock reports whether the mode is that of a block device.
//
//py:def S_ISBLK(mode, /)
func isBlock(m mode) bool { return fileType(m) == host.TypeBlock }

// isRegular reports whether the mode is that of a regular file.
//
//py:def S_ISREG(mode, /)
func isRegular(m mode) bool { return fileType(m) == host.TypeRegular }

// isFIFO reports whether the mode is that of a pipe.
//
//py:def S_ISFIFO(mode, /)
func isFIFO(m mode) bool { return fileType(m) == host.TypeFIFO }

// isLink reports whether the mode is that of a symbolic link.
//
//py:def S_ISLNK(mode, /)
func isLink(m mode) bool { return fileType(m) == host.TypeLink }

// isSocket reports whether the mode is that of a socket.
//
//py:def S_ISSOCK(mode, /)
func isSocket(m mode) bool { return fileType(m) == host.TypeSocket }

var constants = []oscall.Constant{
	{Name: "S_IFDIR", Value: 0o40000},
	{Name: "S_IFCHR", Value: 0o20000},
	{Name: "S_IFBLK", Value: 0o60000},
	{Name: "S_IFREG", Value: 0o100000},
	{Name: "S_IFIFO", Value: 0o10000},
	{Name: "S_IFLNK", Value: 0o120000},
	{Name: "S_IFSOCK", Value: 0o140000},
	{Name: "S_IFDOOR", Value: 0},
	{Name: "S_IFPORT", Value: 0},
	{Name: "S_IFWHT", Value: 0},
	{Name: "S_ISUID", Value: 0o4000},
	{Name: "S_ISGID", Value: 0o2000},
	{Name: "S_ISVTX", Value: 0o1000},
	{Name: "S_ENFMT", Value: 0o2000},
	{Name: "S_IREAD", Value: 0o400},
	{Name: "S_IWRITE", Value: 0o200},
	{Name: "S_IEXEC", Value: 0o100},
	{Name: "S_IRWXU", Value: 0o700},
	{Name: "S_IRUSR", Value: 0o400},
	{Name: "S_IWUSR", Value: 0o200},
	{Name: "S_IXUSR", Value: 0o100},
	{Name: "S_IRWXG", Value: 0o70},
	{Name: "S_IRGRP", Value: 0o40},
	{Name: "S_IWGRP", Value: 0o20},
	{Name: "S_IXGRP", Value: 8},
	{Name: "S_IRWXO", Value: 7},
	{Name: "S_IROTH", Value: 4},
	{Name: "S_IWOTH", Value: 2},
	{Name: "S_IXOTH", Value: 1},
	{Name: "UF_SETTABLE", Value: 0o177777},
	{Name: "UF_NODUMP", Value: 1},
	{Name: "UF_IMMUTABLE", Value: 2},
	{Name: "UF_APPEND", Value: 4},
	{Name: "UF_OPAQUE", Value: 8},
	{Name: "UF_NOUNLINK", Value: 0o20},
	{Name: "UF_COMPRESSED", Value: 0o40},
	{Name: "UF_TRACKED", Value: 0o100},
	{Name: "UF_DATAVAULT", Value: 0o200},
	{Name: "UF_HIDDEN", Value: 0o100000},
	{Name: "SF_SETTABLE", Value: 0o37777600000},
	{Name: "SF_ARCHIVED", Value: 0o200000},
	{Name: "SF_IMMUTABLE", Value: 0o400000},
	{Name: "SF_APPEND", Value: 0o1000000},
	{Name: "SF_NOUNLINK", Value: 0o4000000},
	{Name: "SF_SNAPSHOT", Value: 0o10000000},
	{Name: "SF_FIRMLINK", Value: 0o40000000},
	{Name: "SF_DATALESS", Value: 0o10000000000},
	{Name: "ST_MODE", Value: 0},
	{Name: "ST_INO", Value: 1},
	{Name: "ST_DEV", Value: 2},
	{Name: "ST_NLINK", Value: 3},
	{Name: "ST_UID", Value: 4},
	{Name: "ST_GID", Value: 5},
	{Name: "ST_SIZE", Value: 6},
	{Name: "ST_ATIME", Value: 7},
	{Name: "ST_MTIME", Value: 8},
	{Name: "ST_CTIME", Value: 9},
}
