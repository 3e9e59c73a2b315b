// Package mmap is module mmap: files, or fresh memory, as mutable bytes.
package mmap

import (
	"bytes"
	"cmp"
	"math"
	"os"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

const (
	accessDefault = iota
	accessRead
	accessWrite
	accessCopy

	mayRead, mayWrite          = 1, 2
	shared, private, anonymous = 1, 2, 0x20
)

// setUp maps files into memory.
//
//py:module Module mmap
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, mappingType)
	m.Set(t, "error", object.OSError.Value())
	m.Set(t, "PAGESIZE", object.Int(os.Getpagesize()))
	m.Set(t, "ALLOCATIONGRANULARITY", object.Int(os.Getpagesize()))
	oscall.AddNumbers(t, m, `
		ACCESS_DEFAULT 0 ACCESS_READ 1 ACCESS_WRITE 2 ACCESS_COPY 3 PROT_READ 1 PROT_WRITE 2 PROT_EXEC 4
		MAP_SHARED 1 MAP_PRIVATE 2 MAP_ANON 0x20 MAP_ANONYMOUS 0x20 MAP_NORESERVE 0x4000 MAP_POPULATE 0x8000 MAP_STACK 0x20000
		MADV_NORMAL 0 MADV_RANDOM 1 MADV_SEQUENTIAL 2 MADV_WILLNEED 3 MADV_DONTNEED 4 MADV_FREE 8`)
	return oscall.RequireKernel(t, "mmap")
}

// mapping is a file, or fresh memory, that works both as a bytearray and as a file.
//
//py:type mappingType mmap.mmap subclass weak sequence
type mapping struct {
	object.Header
	memory   []byte // nil once closed
	position int
	exports  object.Exports
	lent     bool // Go code may still hold the memory

	fd                        int // a copy of the file's, or -1
	offset                    int64
	access, protection, flags int
	untracked                 bool
}

//py:def mmap.__new__(fileno, length, flags=1, prot=3, access=0, offset=0, *, trackfd=True)
func newMapping(t *object.Thread, cls *object.Type, fd oscall.Int, size, flags, protection, access int, offset int64, track bool) (_ *mapping, err error) {
	switch {
	case size < 0:
		return nil, t.Raise(object.OverflowError, "memory mapped length must be positive")
	case offset < 0:
		return nil, t.Raise(object.OverflowError, "memory mapped offset must be positive")
	case access != accessDefault && (flags != shared || protection != mayRead|mayWrite):
		return nil, t.Raise(object.ValueError, "mmap can't specify both access and flags, prot.")
	case access < accessDefault || access > accessCopy:
		return nil, t.Raise(object.ValueError, "mmap invalid access parameter.")
	case access == accessCopy:
		flags = private
	case access == accessRead:
		protection = mayRead
	case protection&mayWrite == 0:
		access = accessRead
	}
	iomod.FlushFiles(t)
	if fd == -1 {
		flags |= anonymous
	} else if size, err = fitToFile(t, int(fd), size, offset); err != nil {
		return nil, err
	}
	m := object.New[mapping](t, cls)
	m.fd, m.offset, m.access, m.protection, m.flags, m.untracked = -1, offset, access, protection|mayRead, flags, !track
	t.WatchFinalizer(m.Value())
	if m.memory, err = oscall.Kernel(t).Map(int(fd), offset, size, m.protection, flags); err == nil && fd != -1 && track {
		m.fd, err = t.Interp.Host.Dup(int(fd))
	}
	return m, oscall.Error(t, err)
}

func fitToFile(t *object.Thread, fd, size int, offset int64) (int, error) {
	switch stat, err := t.Interp.Host.Stat(host.Descriptor(fd)); {
	case err != nil || stat.Mode&host.TypeMask != host.TypeRegular:
	case size == 0 && stat.Size == 0:
		return 0, t.Raise(object.ValueError, "cannot mmap an empty file")
	case size == 0 && offset >= stat.Size:
		return 0, t.Raise(object.ValueError, "mmap offset is greater than file size")
	case size == 0:
		return int(stat.Size - offset), nil
	case int64(size) > stat.Size-offset:
		return 0, t.Raise(object.ValueError, "mmap length is greater than file size")
	}
	return size, nil
}

func (m *mapping) check(t *object.Thread) error {
	if m.isClosed() {
		return t.Raise(object.ValueError, "mmap closed or invalid")
	}
	return nil
}

func (m *mapping) checkWritable(t *object.Thread) error {
	if !m.isClosed() && m.access == accessRead {
		return t.Raise(object.TypeError, "mmap can't modify a readonly memory map.")
	}
	return m.check(t)
}

// Buffer lends the memory.
func (m *mapping) Buffer(t *object.Thread) (object.Buffer, error) {
	m.lent = true
	return object.Buffer{Data: m.memory, ReadOnly: m.access == accessRead, Format: "B", ItemSize: 1, Exports: &m.exports}, m.check(t)
}

//py:def mmap.__buffer__(flags, /)
func (m *mapping) view(t *object.Thread, flags int) (*object.MemoryView, error) {
	return object.BufferMethod(t, m.Value(), flags)
}

// Unwatch reports whether the mapping needs no finaliser.
func (m *mapping) Unwatch() bool { return m.isClosed() }

//py:get mmap.closed
func (m *mapping) isClosed() bool { return m.memory == nil }

//py:def mmap.__del__()
func (m *mapping) release(t *object.Thread) (err error) {
	if !m.isClosed() {
		if err = oscall.Kernel(t).Unmap(m.memory, m.lent); m.fd >= 0 {
			err = cmp.Or(err, t.Interp.Host.Close(m.fd))
		}
	}
	m.memory = nil
	return oscall.Error(t, err)
}

// close gives the memory up.
//
//py:def mmap.close()
func (m *mapping) close(t *object.Thread) error {
	if m.exports.InUse(t) {
		return t.Raise(object.BufferError, "cannot close exported pointers exist")
	}
	return m.release(t)
}

//py:def mmap.__enter__()
func (m *mapping) enter(t *object.Thread) (*mapping, error) { return m, m.check(t) }

//py:def mmap.__exit__(*args)
func (m *mapping) exit(t *object.Thread, _ []object.Value) error { return m.close(t) }

//py:def mmap.__repr__()
func (m *mapping) repr(t *object.Thread) object.Value {
	if m.isClosed() {
		return t.Sprintf("<%s closed=True>", m.Value().TypeName())
	}
	return t.Sprintf("<%s closed=False, access=ACCESS_%s, length=%d, pos=%d, offset=%d>",
		m.Value().TypeName(), [...]string{"DEFAULT", "READ", "WRITE", "COPY"}[m.access], len(m.memory), m.position, m.offset)
}

//py:def mmap.__len__()
func (m *mapping) length(t *object.Thread) (int, error) { return len(m.memory), m.check(t) }

// locate returns the items that an index or a slice names.
func (m *mapping) locate(t *object.Thread, key object.Value) (start, step, count int, err error) {
	if slice, ok := object.As[object.Slice](key, object.SliceType); ok {
		start, _, step, count, err = slice.Indices(t, func() int { return len(m.memory) })
		return start, step, count, cmp.Or(err, m.check(t))
	} else if !t.HasIndex(key) {
		return 0, 0, 0, t.Raise(object.TypeError, "mmap indices must be integers")
	}
	if start, err = t.IndexOr(key, object.IndexError); start < 0 {
		start += len(m.memory)
	}
	if err = cmp.Or(err, m.check(t)); err == nil && (start < 0 || start >= len(m.memory)) {
		err = t.Raise(object.IndexError, "mmap index out of range")
	}
	return start, 0, 1, err
}

//py:def mmap.__getitem__(key, /)
func (m *mapping) getItem(t *object.Thread, key object.Value) (object.Value, error) {
	start, step, count, err := m.locate(t, key)
	if err = cmp.Or(err, t.Reserve(count, 1)); err != nil {
		return object.Value{}, err
	} else if step == 0 {
		return object.Int(m.memory[start]), nil
	} else if step == 1 {
		return t.CopyBytes(m.memory[start : start+count]).Value(), nil
	}
	data := make([]byte, count)
	for i := range data {
		data[i] = m.memory[start+i*step]
	}
	return t.BytesOf(data).Value(), nil
}

//py:def mmap.__setitem__(key, value, /)
func (m *mapping) setItem(t *object.Thread, key, v object.Value) (err error) {
	var data []byte
	if key.Type() == object.SliceType {
		data, err = t.CopyBuffer(v)
	} else if n, failure := t.ToInt(v); failure == nil && (n < 0 || n > math.MaxUint8) {
		err = t.Raise(object.ValueError, "mmap item value must be in range(0, 256)")
	} else {
		data, err = []byte{byte(n)}, failure
	}
	start, step, count, misplaced := m.locate(t, key)
	if err = cmp.Or(m.checkWritable(t), misplaced, err); err != nil {
		return err
	} else if count != len(data) {
		return t.Raise(object.IndexError, "mmap slice assignment is wrong size")
	}
	for i, b := range data {
		m.memory[start+i*step] = b
	}
	return nil
}

//py:def mmap.__delitem__(key, /)
func (*mapping) deleteItem(t *object.Thread, _ object.Value) error {
	return t.Raise(object.TypeError, "mmap doesn't support item deletion")
}

//py:def mmap.__iter__()
func (m *mapping) iterate(t *object.Thread) (object.Value, error) {
	view, err := t.NewMemoryView(m.Value())
	if err != nil {
		return object.Value{}, err
	}
	chars, err := t.CallMethod(view.Value(), t.Intern("cast"), t.Sprintf("c"))
	if err != nil {
		return chars, err
	}
	return t.Iter(chars)
}

func (m *mapping) rest() []byte { return m.memory[min(m.position, len(m.memory)):] }

// read returns up to n bytes from the position on, or all of them.
//
//py:def mmap.read(n=None, /)
func (m *mapping) read(t *object.Thread, size object.Value) (_ *object.Bytes, err error) {
	n := -1
	if !size.IsNone() {
		n, err = t.ToInt(size)
	}
	if n < 0 || n > len(m.rest()) {
		n = len(m.rest())
	}
	if err = cmp.Or(err, m.check(t), t.Reserve(n, 1)); err != nil {
		return nil, err
	}
	data := t.CopyBytes(m.rest()[:n])
	m.position += n
	return data, nil
}

// readByte returns the byte at the position.
//
//py:def mmap.read_byte()
func (m *mapping) readByte(t *object.Thread) (int, error) {
	if len(m.rest()) == 0 {
		return 0, cmp.Or(m.check(t), t.Raise(object.ValueError, "read byte out of range"))
	}
	m.position++
	return int(m.memory[m.position-1]), nil
}

// readLine returns the bytes up to and with the next newline.
//
//py:def mmap.readline()
func (m *mapping) readLine(t *object.Thread) (*object.Bytes, error) {
	return m.read(t, object.Int(cmp.Or(bytes.IndexByte(m.rest(), '\n')+1, -1)))
}

// write stores bytes at the position, and returns how many.
//
//py:def mmap.write(bytes, /)
func (m *mapping) write(t *object.Thread, data []byte) (int, error) {
	if err := m.checkWritable(t); err != nil {
		return 0, err
	} else if m.position > len(m.memory) || len(data) > len(m.rest()) {
		return 0, t.Raise(object.ValueError, "data out of range")
	}
	m.position += copy(m.rest(), data)
	return len(data), nil
}

// writeByte stores one byte at the position.
//
//py:def mmap.write_byte(byte, /)
func (m *mapping) writeByte(t *object.Thread, b int) error {
	if b < 0 || b > math.MaxUint8 {
		return t.Raise(object.OverflowError, "unsigned byte integer is out of range")
	}
	_, err := m.write(t, []byte{byte(b)})
	return err
}

// tell returns the position.
//
//py:def mmap.tell()
func (m *mapping) tell(t *object.Thread) (int, error) { return m.position, m.check(t) }

// seekable is always true.
//
//py:def mmap.seekable()
func (*mapping) seekable() bool { return true }

// seek moves the position, and returns it.
//
//py:def mmap.seek(pos, whence=0, /)
func (m *mapping) seek(t *object.Thread, offset, whence int) (int, error) {
	if whence < 0 || whence > 2 {
		return 0, t.Raise(object.ValueError, "unknown seek type")
	}
	if offset += [...]int{0, m.position, len(m.memory)}[whence]; offset < 0 || offset > len(m.memory) {
		return 0, cmp.Or(m.check(t), t.Raise(object.ValueError, "seek out of range"))
	}
	m.position = offset
	return m.tell(t)
}

func (m *mapping) search(t *object.Thread, index func(s, sub []byte) int, sub []byte, from, to object.Value) (int, error) {
	start, badStart := t.SearchBound(from, m.position, len(m.memory))
	end, badEnd := t.SearchBound(to, len(m.memory), len(m.memory))
	start, end = min(start, len(m.memory)), min(end, len(m.memory))
	if err := cmp.Or(badStart, badEnd, m.check(t)); err != nil || start > end {
		return -1, err
	}
	if at := index(m.memory[start:end], sub); at >= 0 {
		return start + at, nil
	}
	return -1, nil
}

// find returns where some bytes first occur, or -1.
//
//py:def mmap.find(sub, start=?, end=?, /)
func (m *mapping) find(t *object.Thread, sub []byte, start, end object.Value) (int, error) {
	return m.search(t, bytes.Index, sub, start, end)
}

// findLast returns where some bytes last occur, or -1.
//
//py:def mmap.rfind(sub, start=?, end=?, /)
func (m *mapping) findLast(t *object.Thread, sub []byte, start, end object.Value) (int, error) {
	return m.search(t, bytes.LastIndex, sub, start, end)
}

func (m *mapping) holds(start, count int) bool {
	return start >= 0 && count >= 0 && count <= len(m.memory)-start
}

// move copies count bytes within the mapping.
//
//py:def mmap.move(dest, src, count, /)
func (m *mapping) move(t *object.Thread, to, from, count int) error {
	if err := m.checkWritable(t); err != nil {
		return err
	} else if !m.holds(to, count) || !m.holds(from, count) {
		return t.Raise(object.ValueError, "source, destination, or count out of range")
	}
	copy(m.memory[to:], m.memory[from:from+count])
	return nil
}

// flush writes changes back to the file.
//
//py:def mmap.flush(offset=0, size=?, /)
func (m *mapping) flush(t *object.Thread, start int, size object.Value) (err error) {
	const synchronous = 4
	count := len(m.memory)
	if !size.IsNil() {
		count, err = t.ToInt(size)
	}
	if err = cmp.Or(err, m.check(t)); err != nil {
		return err
	} else if !m.holds(start, count) {
		return t.Raise(object.ValueError, "flush values out of range")
	} else if count == 0 {
		return nil
	}
	return oscall.Do(t, "msync", m.memory[start:], count, synchronous)
}

// advise says how a part of the mapping will be used.
//
//py:def mmap.madvise(option, start=0, length=?, /)
func (m *mapping) advise(t *object.Thread, option, start int, length object.Value) (err error) {
	count := len(m.memory)
	if !length.IsNil() {
		count, err = t.ToInt(length)
	}
	switch err = cmp.Or(err, m.check(t)); {
	case err != nil:
		return err
	case !m.holds(start, 1):
		return t.Raise(object.ValueError, "madvise start out of bounds")
	case count < 0:
		return t.Raise(object.ValueError, "madvise length invalid")
	case count > math.MaxInt-start:
		return t.Raise(object.OverflowError, "madvise length too large")
	}
	return oscall.Do(t, "madvise", m.memory[start:], min(count, len(m.memory)-start), option)
}

// fileSize returns the size of the file, which may be larger than the mapping.
//
//py:def mmap.size()
func (m *mapping) fileSize(t *object.Thread) (int64, error) {
	if err := m.check(t); err != nil {
		return 0, err
	}
	stat, err := t.Interp.Host.Stat(host.Descriptor(m.fd))
	return stat.Size, oscall.Error(t, err)
}

// resize changes the size of the mapping, and of its file.
//
//py:def mmap.resize(newsize, /)
func (m *mapping) resize(t *object.Thread, size int) error {
	switch {
	case m.isClosed():
		return m.check(t)
	case m.exports.InUse(t):
		return t.Raise(object.BufferError, "mmap can't resize with extant buffers exported.")
	case m.untracked:
		return t.Raise(object.ValueError, "mmap can't resize with trackfd=False.")
	case m.access == accessRead || m.access == accessCopy:
		return t.Raise(object.TypeError, "mmap can't resize a readonly or copy-on-write memory map.")
	case size < 0 || int64(size) > math.MaxInt64-m.offset:
		return t.Raise(object.ValueError, "new size out of range")
	}
	kernel := oscall.Kernel(t)
	memory, err := kernel.Map(m.fd, m.offset, size, m.protection, m.flags)
	if err != nil {
		return oscall.Error(t, err)
	}
	if m.fd < 0 {
		copy(memory, m.memory)
	} else {
		err = t.Interp.Host.Truncate(host.Descriptor(m.fd), m.offset+int64(size))
	}
	if err == nil {
		m.memory, memory = memory, m.memory
	}
	return oscall.Error(t, cmp.Or(err, kernel.Unmap(memory, m.lent)))
}
