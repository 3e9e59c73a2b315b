package posix

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// access reports whether a file may be used as mode says: F_OK, or some of R_OK, W_OK and X_OK.
//
//py:def access(path, mode, *, dir_fd=None, effective_ids=False, follow_symlinks=True)
func access(t *object.Thread, path object.Value, mode int, dir dirFD, effective, follow bool) (bool, error) {
	p, err := pathParam{function: "access", dir: dir, noFollow: !follow}.convert(t, path)
	return err == nil && t.Interp.Host.Access(p.Path, uint32(mode), effective) == nil, err
}

// mkdir makes a directory.
//
//py:def mkdir(path, mode=511, *, dir_fd=None)
func mkdir(t *object.Thread, path object.Value, mode int, dir dirFD) error {
	return pathParam{function: "mkdir", dir: dir}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Mkdir(p.Path, uint32(mode)) })
}

// mkfifo makes a named pipe.
//
//py:def mkfifo(path, mode=438, *, dir_fd=None)
func mkfifo(t *object.Thread, path object.Value, mode int, dir dirFD) error {
	return pathParam{function: "mkfifo", dir: dir}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Mkfifo(p.Path, uint32(mode)) })
}

// rmdir removes an empty directory.
//
//py:def rmdir(path, *, dir_fd=None)
func rmdir(t *object.Thread, path object.Value, dir dirFD) error {
	return pathParam{function: "rmdir", dir: dir}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Rmdir(p.Path) })
}

// remove removes a file.
//
//py:def remove(path, *, dir_fd=None)
//py:def unlink(path, *, dir_fd=None)
func remove(t *object.Thread, path object.Value, dir dirFD) error {
	return pathParam{function: "remove", dir: dir}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Unlink(p.Path) })
}

// rename moves a file or a directory, over any that has the new name.
//
//py:def rename(src, dst, *, src_dir_fd=None, dst_dir_fd=None)
//py:def replace(src, dst, *, src_dir_fd=None, dst_dir_fd=None)
func rename(t *object.Thread, src, dst object.Value, srcDir, dstDir dirFD) error {
	return applyPair(t, pathParam{function: "rename", dir: srcDir}, pathParam{dir: dstDir}, src, dst, t.Interp.Host.Rename)
}

// link gives a file a second name.
//
//py:def link(src, dst, *, src_dir_fd=None, dst_dir_fd=None, follow_symlinks=True)
func link(t *object.Thread, src, dst object.Value, srcDir, dstDir dirFD, follow bool) error {
	return applyPair(t, pathParam{function: "link", dir: srcDir, noFollow: !follow}, pathParam{dir: dstDir}, src, dst, t.Interp.Host.Link)
}

// symlink makes dst a symbolic link to src.
//
//py:def symlink(src, dst, target_is_directory=False, *, dir_fd=None)
func symlink(t *object.Thread, src, dst object.Value, _ bool, dir dirFD) error {
	return applyPair(t, pathParam{function: "symlink"}, pathParam{dir: dir}, src, dst, func(target, path host.Path) error {
		return t.Interp.Host.Symlink(target.Name, path)
	})
}

// readlink returns what a symbolic link points at.
//
//py:def readlink(path, *, dir_fd=None)
func readlink(t *object.Thread, path object.Value, dir dirFD) (target object.Value, err error) {
	err = pathParam{function: "readlink", dir: dir}.apply(t, path, func(p pathArg) error {
		name, err := t.Interp.Host.Readlink(p.Path)
		target = p.like(t, name)
		return err
	})
	return target, err
}

// truncate cuts or extends a file to a length.
//
//py:def truncate(path, length)
//py:def ftruncate(fd, length, /)
func truncate(t *object.Thread, path object.Value, length int64) error {
	return pathParam{function: "truncate", orFD: true}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Truncate(p.Path, length) })
}

// chmod sets the permissions of a file.
//
//py:def chmod(path, mode, *, dir_fd=None, follow_symlinks=True)
func chmod(t *object.Thread, path object.Value, mode int, dir dirFD, follow bool) error {
	return pathParam{function: "chmod", orFD: true, dir: dir, noFollow: !follow}.apply(t, path, func(p pathArg) error {
		err := t.Interp.Host.Chmod(p.Path, uint32(mode))
		if err == host.ENOTSUP && !follow {
			return t.Raise(object.NotImplementedError, "chmod: follow_symlinks unavailable on this platform")
		}
		return err
	})
}

// fchmod sets the permissions of an open file.
//
//py:def fchmod(fd, mode)
func fchmod(t *object.Thread, fd object.Value, mode int) error {
	return chmod(t, fd, mode, dirFD{}, true)
}

// chown sets the owner and the group of a file; -1 leaves one alone.
//
//py:def chown(path, uid, gid, *, dir_fd=None, follow_symlinks=True)
func chown(t *object.Thread, path object.Value, uid, gid oscall.ID, dir dirFD, follow bool) error {
	return pathParam{function: "chown", orFD: true, dir: dir, noFollow: !follow}.apply(t, path, func(p pathArg) error {
		return t.Interp.Host.Chown(p.Path, int(uid), int(gid))
	})
}

// fchown is chown for an open file.
//
//py:def fchown(fd, uid, gid)
func fchown(t *object.Thread, fd object.Value, uid, gid oscall.ID) error {
	return chown(t, fd, uid, gid, dirFD{}, true)
}

// lchown is chown for a symbolic link itself.
//
//py:def lchown(path, uid, gid)
func lchown(t *object.Thread, path object.Value, uid, gid oscall.ID) error {
	return chown(t, path, uid, gid, dirFD{}, false)
}

// chdir changes the working directory.
//
//py:def chdir(path)
func chdir(t *object.Thread, path object.Value) error {
	return pathParam{function: "chdir", orFD: true}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Chdir(p.Path) })
}

// fchdir changes the working directory to one that is open.
//
//py:def fchdir(fd)
func fchdir(t *object.Thread, fd oscall.File) error {
	return oscall.Error(t, t.Interp.Host.Chdir(host.Descriptor(int(fd))))
}

// getcwd returns the working directory.
//
//py:def getcwd()
func getcwd(t *object.Thread) (*object.Str, error) {
	dir, err := t.Interp.Host.Getwd()
	return t.DecodeFS(dir), oscall.Error(t, err)
}

// getcwdb returns the working directory as bytes.
//
//py:def getcwdb()
func getcwdb(t *object.Thread) (*object.Bytes, error) {
	dir, err := t.Interp.Host.Getwd()
	return t.NewBytes(dir), oscall.Error(t, err)
}

// umask sets the permissions that new files do not get, and returns the old ones.
//
//py:def umask(mask, /)
func umask(t *object.Thread, mask oscall.Int) int { return t.Interp.Host.Umask(int(mask)) }
