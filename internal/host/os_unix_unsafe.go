//go:build linux || darwin

// The kernel fills a buffer with whole directory records, and a control buffer
// is pinned for the one system call that is given its address.

package host

import (
	"encoding/binary"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

func appendDirEntries(entries []DirEntry, records []byte) []DirEntry {
	var layout unix.Dirent
	for len(records) > 0 {
		size := binary.NativeEndian.Uint16(records[unsafe.Offsetof(layout.Reclen):])
		entry := DirEntry{
			Name: unix.ByteSliceToString(records[unsafe.Offsetof(layout.Name):size]),
			Type: uint32(records[unsafe.Offsetof(layout.Type)]) << 12,
			Ino:  binary.NativeEndian.Uint64(records[unsafe.Offsetof(layout.Ino):]),
		}
		if entry.Name != "." && entry.Name != ".." {
			entries = append(entries, entry)
		}
		records = records[size:]
	}
	return entries
}

func (*system) Control(call ControlCall, fd int, request uint, arg int, buf []byte) (int, error) {
	trap := uintptr(syscall.SYS_IOCTL)
	if call == CallFcntl {
		trap = syscall.SYS_FCNTL
	}
	var result uintptr
	var errno syscall.Errno
	if buf == nil {
		result, _, errno = syscall.Syscall(trap, uintptr(fd), uintptr(request), uintptr(arg))
	} else {
		result, _, errno = syscall.Syscall(trap, uintptr(fd), uintptr(request), uintptr(unsafe.Pointer(unsafe.SliceData(buf))))
	}
	if errno != 0 {
		return 0, ErrnoOf(errno)
	}
	return int(result), nil
}
