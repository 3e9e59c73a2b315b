// Package posix is the module that os is built on: files, directories, the
// environment and processes, all through the interpreter's host.
package posix

import (
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// initModule has the system calls. Programs use them through os.
//
//py:module Module posix
func initModule(t *object.Thread, m *object.Module) error {
	oscall.AddConstants(t, m, constants)
	m.AddTypes(t, DirEntryType, statResult.Type(t), statVFSResult.Type(t), terminalSize.Type(t), timesResult.Type(t), unameResult.Type(t))
	oscall.AddNumbers(t, m, "POSIX_SPAWN_OPEN 0 POSIX_SPAWN_CLOSE 1 POSIX_SPAWN_DUP2 2")
	addLinux(t, m)
	m.Set(t, "error", object.OSError.Value())
	environ := t.NewDict()
	for _, entry := range t.Interp.Host.Environ() {
		if name, text, ok := strings.Cut(entry, "="); ok {
			if err := environ.Set(t, t.NewBytes(name).Value(), t.NewBytes(text).Value()); err != nil {
				return err
			}
		}
	}
	m.Set(t, "environ", environ.Value())
	return nil
}

var constants = []oscall.Constant{
	{Name: "O_RDONLY", Value: host.ReadOnly},
	{Name: "O_WRONLY", Value: host.WriteOnly},
	{Name: "O_RDWR", Value: host.ReadWrite},
	{Name: "O_ACCMODE", Value: host.AccessMode},
	{Name: "O_CREAT", Value: host.Create},
	{Name: "O_EXCL", Value: host.Exclusive},
	{Name: "O_NOCTTY", Value: host.NoCTTY},
	{Name: "O_TRUNC", Value: host.Truncate},
	{Name: "O_APPEND", Value: host.Append},
	{Name: "O_NONBLOCK", Value: host.NonBlock},
	{Name: "O_NDELAY", Value: host.NonBlock},
	{Name: "O_DSYNC", Value: host.DataSync},
	{Name: "O_DIRECTORY", Value: host.Directory},
	{Name: "O_NOFOLLOW", Value: host.NoFollow},
	{Name: "O_CLOEXEC", Value: host.CloseExec},
	{Name: "O_SYNC", Value: host.FileSync},
	{Name: "WNOHANG", Value: host.NoHang},
	{Name: "F_OK", Value: 0},
	{Name: "R_OK", Value: 4},
	{Name: "W_OK", Value: 2},
	{Name: "X_OK", Value: 1},
	{Name: "WUNTRACED", Value: 2},
	{Name: "WCONTINUED", Value: 8},
	{Name: "SEEK_DATA", Value: 3},
	{Name: "SEEK_HOLE", Value: 4},
	{Name: "ST_RDONLY", Value: 1},
	{Name: "ST_NOSUID", Value: 2},
	{Name: "EX_OK", Value: 0},
	{Name: "EX_USAGE", Value: 64},
	{Name: "EX_DATAERR", Value: 65},
	{Name: "EX_NOINPUT", Value: 66},
	{Name: "EX_NOUSER", Value: 67},
	{Name: "EX_NOHOST", Value: 68},
	{Name: "EX_UNAVAILABLE", Value: 69},
	{Name: "EX_SOFTWARE", Value: 70},
	{Name: "EX_OSERR", Value: 71},
	{Name: "EX_OSFILE", Value: 72},
	{Name: "EX_CANTCREAT", Value: 73},
	{Name: "EX_IOERR", Value: 74},
	{Name: "EX_TEMPFAIL", Value: 75},
	{Name: "EX_PROTOCOL", Value: 76},
	{Name: "EX_NOPERM", Value: 77},
	{Name: "EX_CONFIG", Value: 78},
}
