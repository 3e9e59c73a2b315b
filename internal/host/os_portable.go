//go:build !linux && !darwin

package host

import (
	"io/fs"
	"os"
	"time"

	"golang.org/x/term"
)

// portable is the real host where only package os can be counted on: it has
// files and variables, but no child processes.
type portable struct {
	processState
	denied
}

// denied sinks the methods of Closed one level, so that those of processState win.
type denied struct{ *Closed }

// OS returns the real machine.
func OS() Host { return &portable{denied: denied{NewClosed(os.Stdin, os.Stdout, os.Stderr)}} }

// IsOS reports whether h is the real machine, with nothing withheld.
func IsOS(h Host) bool {
	_, is := Base(h).(*portable)
	return is
}

// SignalNames returns the names of the signals, by number.
func SignalNames() []string {
	return []string{2: "SIGINT", 4: "SIGILL", 6: "SIGABRT", 8: "SIGFPE", 11: "SIGSEGV", 15: "SIGTERM"}
}

func (h *portable) ResetSignal(number int) error {
	h.replaceCatcher(number, nil)
	return nil
}

func (h *portable) IsTerminal(fd int) bool {
	streams := [...]*os.File{os.Stdin, os.Stdout, os.Stderr}
	return fd >= 0 && fd < len(streams) && term.IsTerminal(int(streams[fd].Fd()))
}

// byName runs do on a path's name, which is all that package os can follow.
func byName(path Path, do func(name string) error) error {
	if path.Kind != ByName {
		return ENOSYS
	}
	return failure(do(path.Name))
}

func (h *portable) Open(_ Wake, path Path, flags int, mode uint32) (fd int, err error) {
	err = byName(path, func(name string) error {
		file, err := os.OpenFile(name, portableFlags.toSystem(flags), fs.FileMode(mode).Perm())
		if err == nil {
			fd, err = h.Adopt(file, flags)
		}
		return err
	})
	return fd, err
}

func (h *portable) Stat(path Path) (Stat, error) {
	switch {
	case path.Kind != ByName:
		return h.Closed.Stat(path)
	case path.NoFollow:
		return StatOf(os.Lstat(path.Name))
	}
	return StatOf(os.Stat(path.Name))
}

func (h *portable) ReadDir(path Path) (entries []DirEntry, err error) {
	err = byName(path, func(name string) error {
		found, err := os.ReadDir(name)
		for _, e := range found {
			entries = append(entries, DirEntry{Name: e.Name(), Type: typeOf(e.Type())})
		}
		return err
	})
	return entries, err
}

func (h *portable) Access(path Path, mode uint32, _ bool) error {
	stat, err := h.Stat(path)
	if err == nil && stat.Mode>>6&mode != mode {
		return EACCES
	}
	return err
}

func (h *portable) Mkdir(path Path, mode uint32) error {
	return byName(path, func(name string) error { return os.Mkdir(name, fs.FileMode(mode).Perm()) })
}

func (h *portable) Rmdir(path Path) error  { return h.remove(path, true, ENOTDIR) }
func (h *portable) Unlink(path Path) error { return h.remove(path, false, EISDIR) }

func (h *portable) remove(path Path, wantDir bool, mismatch Errno) error {
	path.NoFollow = true
	if stat, err := h.Stat(path); err == nil && stat.IsDir() != wantDir {
		return mismatch
	}
	return byName(path, os.Remove)
}

func byNames(from, to Path, do func(from, to string) error) error {
	return byName(from, func(old string) error {
		return byName(to, func(name string) error { return do(old, name) })
	})
}

func (h *portable) Rename(from, to Path) error { return byNames(from, to, os.Rename) }
func (h *portable) Link(from, to Path) error   { return byNames(from, to, os.Link) }
func (h *portable) Chdir(path Path) error      { return byName(path, os.Chdir) }

func (h *portable) Symlink(target string, path Path) error {
	return byNames(Named(target), path, os.Symlink)
}

func (h *portable) Readlink(path Path) (target string, err error) {
	err = byName(path, func(name string) (err error) {
		target, err = os.Readlink(name)
		return err
	})
	return target, err
}

func (h *portable) Truncate(path Path, size int64) error {
	if path.Kind == ByName {
		return failure(os.Truncate(path.Name, size))
	}
	return h.Closed.Truncate(path, size)
}

func (h *portable) Chmod(path Path, mode uint32) error {
	return byName(path, func(name string) error { return os.Chmod(name, fs.FileMode(mode).Perm()) })
}

func (h *portable) Utime(path Path, times *[2]Timespec) error {
	accessed, modified := time.Now(), time.Now()
	if times != nil {
		accessed, modified = times[0].time(), times[1].time()
	}
	return byName(path, func(name string) error { return os.Chtimes(name, accessed, modified) })
}
