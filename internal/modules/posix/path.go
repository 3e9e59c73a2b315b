package posix

import (
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// pathArg is a converted path, with what is needed to report on it.
type pathArg struct {
	host.Path
	given object.Value // after __fspath__
}

// dirFD is a parameter for the directory that a relative path starts from. None is the working one.
type dirFD struct {
	fd    int
	given bool
}

// FromPython accepts a descriptor or None.
func (d *dirFD) FromPython(t *object.Thread, v object.Value) (err error) {
	if d.given = !v.IsNone(); !d.given {
		return nil
	}
	if !t.HasIndex(v) {
		return t.Raise(object.TypeError, "argument should be integer or None, not %s", v.TypeName())
	}
	d.fd, err = descriptor(t, v)
	return err
}

func descriptor(t *object.Thread, v object.Value) (int, error) {
	if err := oscall.WarnOfBool(t, v); err != nil {
		return 0, err
	}
	fd, err := t.IndexOr(v, nil)
	if fd > 0 && fd != int(int32(fd)) {
		err = t.Raise(object.OverflowError, "fd is greater than maximum")
	} else if fd != int(int32(fd)) {
		err = t.Raise(object.OverflowError, "fd is less than minimum")
	}
	return fd, err
}

// pathParam describes a parameter that takes a path.
type pathParam struct {
	function, name string // name is "path" if empty
	orFD, orNone   bool
	dir            dirFD
	noFollow       bool
}

// convert reads the argument. The program is about to look at the disk, so this flushes its files too.
func (p pathParam) convert(t *object.Thread, v object.Value) (arg pathArg, err error) {
	if p.name == "" {
		p.name = "path"
	}
	iomod.FlushFiles(t)
	arg = pathArg{host.Path{FD: p.dir.fd, NoFollow: p.noFollow}, v}
	switch {
	case p.orNone && v.IsNone():
		arg.Name = "."
	case p.orFD && t.HasIndex(v):
		if p.dir.given {
			return arg, t.Raise(object.ValueError, "%s: can't specify both dir_fd and fd", p.function)
		}
		if p.noFollow {
			return arg, t.Raise(object.ValueError, "%s: cannot use fd and follow_symlinks together", p.function)
		}
		arg.Kind = host.ByFD
		arg.FD, err = descriptor(t, v)
	case oscall.IsPath(t, v):
		if p.dir.given {
			arg.Kind = host.BelowFD
		}
		if arg.given, err = oscall.FSPath(t, v); err == nil {
			arg.Name, err = oscall.Encode(t, arg.given)
		}
		if strings.IndexByte(arg.Name, 0) >= 0 {
			err = t.Raise(object.ValueError, "%s: embedded null character in %s", p.function, p.name)
		}
	default:
		accepted := "string, bytes or os.PathLike"
		if p.orNone {
			accepted = "string, bytes, os.PathLike, integer or None"
		} else if p.orFD {
			accepted = "string, bytes, os.PathLike or integer"
		}
		err = t.Raise(object.TypeError, "%s: %s should be %s, not %s", p.function, p.name, accepted, v.Type().ShortName())
	}
	return arg, err
}

// apply converts the argument and makes a call on it.
func (p pathParam) apply(t *object.Thread, v object.Value, call func(pathArg) error) error {
	arg, err := p.convert(t, v)
	if err != nil {
		return err
	}
	return oscall.Error(t, call(arg), arg.given)
}

// applyPair is apply for a call on a source and a destination.
func applyPair(t *object.Thread, from, to pathParam, src, dst object.Value, call func(src, dst host.Path) error) error {
	from.name, to.name, to.function = "src", "dst", from.function
	a, err := from.convert(t, src)
	if err != nil {
		return err
	}
	b, err := to.convert(t, dst)
	if err != nil {
		return err
	}
	return oscall.Error(t, call(a.Path, b.Path), a.given, b.given)
}

// like returns a name as bytes if the argument was bytes, and else as a str.
func (a pathArg) like(t *object.Thread, name string) object.Value {
	if a.given.Shape().Kind == object.KindBytes {
		return t.NewBytes(name).Value()
	}
	return t.DecodeFS(name).Value()
}

// fsPath returns a path as a str or as bytes, asking a path object for its own.
//
//py:def fspath(path)
func fsPath(t *object.Thread, v object.Value) (object.Value, error) { return oscall.FSPath(t, v) }

// Probe is stat for those who only ask whether there is such a file. A path that no file can have is not an error.
func Probe(t *object.Thread, path object.Value, follow bool) (s host.Stat, found bool, err error) {
	param := pathParam{function: "stat", orFD: true}
	if !follow {
		param = pathParam{function: "lstat", noFollow: true}
	}
	arg, err := param.convert(t, path)
	if err == nil {
		s, err = t.Interp.Host.Stat(arg.Path)
		return s, err == nil, nil
	}
	if object.Matches(err, object.ValueError) || object.Matches(err, object.OSError) {
		err = nil
	}
	return s, false, err
}
