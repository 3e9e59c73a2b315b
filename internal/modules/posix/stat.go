package posix

import (
	"math"
	"math/big"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

var statResult = &object.StructSeq{
	Name: "os.stat_result", Doc: "What stat tells of a file. As a tuple it has the times in whole seconds.", InSequence: 10,
	Fields: []string{
		"st_mode", "st_ino", "st_dev", "st_nlink", "st_uid", "st_gid", "st_size", "", "", "",
		"st_atime", "st_mtime", "st_ctime", "st_atime_ns", "st_mtime_ns", "st_ctime_ns", "st_blksize", "st_blocks", "st_rdev",
	},
}

var statVFSResult = &object.StructSeq{
	Name: "os.statvfs_result", Doc: "What statvfs tells of a file system.", InSequence: 10,
	Fields: []string{"f_bsize", "f_frsize", "f_blocks", "f_bfree", "f_bavail", "f_files", "f_ffree", "f_favail", "f_flag", "f_namemax", "f_fsid"},
}

const billion = 1_000_000_000

func statValue(t *object.Thread, s host.Stat) object.Value {
	seconds := func(when host.Timespec) object.Value {
		return object.Float(float64(when.Sec) + float64(float64(when.Nsec)*1e-9))
	}
	nanoseconds := func(when host.Timespec) object.Value {
		if max(when.Sec, -when.Sec) < math.MaxInt64/billion {
			return object.Int(when.Sec*billion + when.Nsec)
		}
		n := big.NewInt(when.Sec)
		return t.NewInt(n.Add(n.Mul(n, big.NewInt(billion)), big.NewInt(when.Nsec)))
	}
	return statResult.New(t, object.Int(s.Mode), t.NewUint(s.Ino), t.NewUint(s.Dev), t.NewUint(s.Links),
		object.Int(s.UID), object.Int(s.GID), object.Int(s.Size),
		object.Int(s.Atime.Sec), object.Int(s.Mtime.Sec), object.Int(s.Ctime.Sec),
		seconds(s.Atime), seconds(s.Mtime), seconds(s.Ctime),
		nanoseconds(s.Atime), nanoseconds(s.Mtime), nanoseconds(s.Ctime),
		object.Int(s.BlockSize), object.Int(s.Blocks), t.NewUint(s.Rdev))
}

func statWith(t *object.Thread, param pathParam, path object.Value) (result object.Value, err error) {
	err = param.apply(t, path, func(p pathArg) error {
		s, err := t.Interp.Host.Stat(p.Path)
		if err == nil {
			result = statValue(t, s)
		}
		return err
	})
	return result, err
}

// stat describes a file.
//
//py:def stat(path, *, dir_fd=None, follow_symlinks=True)
func stat(t *object.Thread, path object.Value, dir dirFD, follow bool) (object.Value, error) {
	return statWith(t, pathParam{function: "stat", orFD: true, dir: dir, noFollow: !follow}, path)
}

// lstat describes a file, or a symbolic link itself.
//
//py:def lstat(path, *, dir_fd=None)
func lstat(t *object.Thread, path object.Value, dir dirFD) (object.Value, error) {
	return statWith(t, pathParam{function: "lstat", dir: dir, noFollow: true}, path)
}

// fstat describes an open file.
//
//py:def fstat(fd)
func fstat(t *object.Thread, fd oscall.Int) (object.Value, error) {
	iomod.FlushFiles(t)
	s, err := t.Interp.Host.Stat(host.Descriptor(int(fd)))
	return statValue(t, s), oscall.Error(t, err)
}

// statVFS describes the file system that holds a file.
//
//py:def statvfs(path)
//py:def fstatvfs(fd, /)
func statVFS(t *object.Thread, path object.Value) (object.Value, error) {
	var s host.StatFS
	err := pathParam{function: "statvfs", orFD: true}.apply(t, path, func(p pathArg) (err error) {
		s, err = t.Interp.Host.StatFS(p.Path)
		return err
	})
	var fields []object.Value
	for _, n := range [...]uint64{s.BlockSize, s.FragmentSize, s.Blocks, s.FreeBlocks, s.AvailableBlocks, s.Files, s.FreeFiles, s.FreeFiles, s.Flags, s.NameMax, s.ID} {
		fields = append(fields, t.NewUint(n))
	}
	return statVFSResult.New(t, fields...), err
}

// utime sets when a file was last read and changed: to a pair of times in seconds, or in nanoseconds, or to now.
//
//py:def utime(path, times=None, *, ns=?, dir_fd=None, follow_symlinks=True)
func utime(t *object.Thread, path, times, ns object.Value, dir dirFD, follow bool) (err error) {
	var chosen *[2]host.Timespec
	switch {
	case !times.IsNone() && !ns.IsNil():
		err = t.Raise(object.ValueError, "utime: you may specify either 'times' or 'ns' but not both")
	case !times.IsNone():
		chosen, err = timePair(t, times, "'times' must be either a tuple of two ints or None", oscall.Timestamp)
	case !ns.IsNil():
		chosen, err = timePair(t, ns, "'ns' must be a tuple of two ints", fromNanoseconds)
	}
	if err != nil {
		return err
	}
	return pathParam{function: "utime", orFD: true, dir: dir, noFollow: !follow}.apply(t, path, func(p pathArg) error {
		return t.Interp.Host.Utime(p.Path, chosen)
	})
}

func timePair(t *object.Thread, v object.Value, complaint string, convert func(*object.Thread, object.Value) (host.Timespec, error)) (_ *[2]host.Timespec, err error) {
	pair, ok := object.AsTuple(v)
	if !ok || len(pair.Items) != 2 {
		return nil, t.Raise(object.TypeError, "utime: %s", complaint)
	}
	var times [2]host.Timespec
	if times[0], err = convert(t, pair.Items[0]); err == nil {
		times[1], err = convert(t, pair.Items[1])
	}
	return &times, err
}

func fromNanoseconds(t *object.Thread, v object.Value) (host.Timespec, error) {
	v, err := t.Index(v)
	if err != nil {
		return host.Timespec{}, err
	}
	small, n, _ := object.AsInteger(v)
	if n == nil {
		n = big.NewInt(small)
	}
	seconds, rest := new(big.Int).DivMod(n, big.NewInt(billion), new(big.Int))
	when, err := oscall.Timestamp(t, t.NewInt(seconds))
	when.Nsec = rest.Int64()
	return when, err
}

// major returns the major number of a device.
//
//py:def major(device, /)
func major(device int64) int64 { return device>>8&0xfff | device>>32&0xfffff000 }

// minor returns the minor number of a device.
//
//py:def minor(device, /)
func minor(device int64) int64 { return device&0xff | device>>12&0xffffff00 }

// makeDev is the inverse of major and minor.
//
//py:def makedev(major, minor, /)
func makeDev(major, minor int64) uint64 {
	return uint64(major&0xfff<<8 | major&0xfffff000<<32 | minor&0xff | minor&0xffffff00<<12)
}
