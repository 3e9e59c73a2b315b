package host

import "io/fs"

// StatOf converts the result of one of Go's Stat functions.
func StatOf(info fs.FileInfo, err error) (Stat, error) {
	if err != nil {
		return Stat{}, ErrnoOf(err)
	}
	when := Timespec{info.ModTime().Unix(), int64(info.ModTime().Nanosecond())}
	return Stat{
		Mode: typeOf(info.Mode()) | uint32(info.Mode().Perm()), Links: 1,
		Size: info.Size(), Atime: when, Mtime: when, Ctime: when,
	}, nil
}

func typeOf(mode fs.FileMode) uint32 {
	switch {
	case mode.IsDir():
		return TypeDir
	case mode.IsRegular():
		return TypeRegular
	case mode&fs.ModeSymlink != 0:
		return TypeLink
	case mode&fs.ModeNamedPipe != 0:
		return TypeFIFO
	}
	return TypeChar
}
