//go:build linux || darwin

package host

import (
	"cmp"
	"strconv"

	"golang.org/x/sys/unix"
)

func (p Path) dir() int {
	if p.Kind == ByName {
		return unix.AT_FDCWD
	}
	return p.FD
}

func (p Path) flags() int {
	if p.NoFollow {
		return unix.AT_SYMLINK_NOFOLLOW
	}
	return 0
}

func (*system) Open(_ Wake, path Path, flags int, mode uint32) (int, error) {
	return counted(unix.Openat(path.dir(), path.Name, openFlags.toSystem(flags)|unix.O_CLOEXEC, mode))
}

func (*system) Stat(path Path) (Stat, error) {
	var s unix.Stat_t
	var err error
	if path.Kind == ByFD {
		err = unix.Fstat(path.FD, &s)
	} else {
		err = unix.Fstatat(path.dir(), path.Name, &s, path.flags())
	}
	when := func(t unix.Timespec) Timespec { return Timespec{int64(t.Sec), int64(t.Nsec)} }
	return Stat{
		Mode: uint32(s.Mode), UID: s.Uid, GID: s.Gid,
		Ino: s.Ino, Dev: uint64(s.Dev), Rdev: uint64(s.Rdev), Links: uint64(s.Nlink),
		Size: s.Size, BlockSize: int64(s.Blksize), Blocks: s.Blocks,
		Atime: when(s.Atim), Mtime: when(s.Mtim), Ctime: when(s.Ctim),
	}, failure(err)
}

func (*system) StatFS(path Path) (StatFS, error) {
	var s unix.Statfs_t
	var err error
	if path.Kind == ByFD {
		err = unix.Fstatfs(path.FD, &s)
	} else {
		err = unix.Statfs(path.Name, &s)
	}
	const nameMax, readOnlyOrNoSetuid = 255, 3
	return StatFS{
		BlockSize: uint64(s.Bsize), FragmentSize: uint64(s.Bsize),
		Blocks: s.Blocks, FreeBlocks: s.Bfree, AvailableBlocks: s.Bavail, Files: s.Files, FreeFiles: s.Ffree,
		Flags: uint64(s.Flags) & readOnlyOrNoSetuid, NameMax: nameMax,
		ID: uint64(uint32(s.Fsid.Val[0])) | uint64(s.Fsid.Val[1])<<32,
	}, failure(err)
}

func (h *system) ReadDir(path Path) ([]DirEntry, error) {
	if path.Kind == ByFD {
		path.Name = "." // a descriptor of our own leaves the caller's position alone
	}
	fd, err := h.Open(nil, path, ReadOnly|Directory|NonBlock, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	var entries []DirEntry
	var records [8192]byte
	for {
		n, err := unix.ReadDirent(fd, records[:])
		if n <= 0 {
			return entries, failure(err)
		}
		entries = appendDirEntries(entries, records[:n])
	}
}

func (*system) Access(path Path, mode uint32, effectiveIDs bool) error {
	flags := path.flags()
	if effectiveIDs {
		flags |= unix.AT_EACCESS
	}
	return failure(unix.Faccessat(path.dir(), path.Name, mode, flags))
}

func (*system) Mkdir(path Path, mode uint32) error {
	return failure(unix.Mkdirat(path.dir(), path.Name, mode))
}

func (*system) Rmdir(path Path) error {
	return failure(unix.Unlinkat(path.dir(), path.Name, unix.AT_REMOVEDIR))
}

func (*system) Unlink(path Path) error { return failure(unix.Unlinkat(path.dir(), path.Name, 0)) }

func (*system) Rename(from, to Path) error {
	return failure(unix.Renameat(from.dir(), from.Name, to.dir(), to.Name))
}

func (*system) Link(from, to Path) error {
	flags := unix.AT_SYMLINK_FOLLOW
	if from.NoFollow {
		flags = 0
	}
	return failure(unix.Linkat(from.dir(), from.Name, to.dir(), to.Name, flags))
}

func (*system) Symlink(target string, path Path) error {
	return failure(unix.Symlinkat(target, path.dir(), path.Name))
}

func (*system) Readlink(path Path) (string, error) {
	var target [unix.PathMax]byte
	n, err := counted(unix.Readlinkat(path.dir(), path.Name, target[:]))
	return string(target[:n]), err
}

func (*system) Truncate(path Path, size int64) error {
	if path.Kind == ByFD {
		return failure(unix.Ftruncate(path.FD, size))
	}
	return failure(unix.Truncate(path.Name, size))
}

func (*system) Chmod(path Path, mode uint32) error {
	if path.Kind == ByFD {
		return failure(unix.Fchmod(path.FD, mode))
	}
	return failure(unix.Fchmodat(path.dir(), path.Name, mode, path.flags()))
}

func (*system) Chown(path Path, uid, gid int) error {
	if path.Kind == ByFD {
		return failure(unix.Fchown(path.FD, uid, gid))
	}
	return failure(unix.Fchownat(path.dir(), path.Name, uid, gid, path.flags()))
}

func (*system) Utime(path Path, times *[2]Timespec) error {
	var native []unix.Timespec
	if times != nil {
		accessed, err1 := unix.TimeToTimespec(times[0].time())
		modified, err2 := unix.TimeToTimespec(times[1].time())
		if err := cmp.Or(err1, err2); err != nil {
			return failure(err)
		}
		native = []unix.Timespec{accessed, modified}
	}
	if path.Kind == ByFD {
		path = Named(descriptorDir + "/" + strconv.Itoa(path.FD))
	}
	return failure(unix.UtimesNanoAt(path.dir(), path.Name, native, path.flags()))
}

func (*system) Chdir(path Path) error {
	if path.Kind == ByFD {
		return failure(unix.Fchdir(path.FD))
	}
	return failure(unix.Chdir(path.Name))
}

func (*system) Umask(mask int) int { return unix.Umask(mask) }
