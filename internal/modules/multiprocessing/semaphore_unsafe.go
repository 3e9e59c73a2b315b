// A semaphore's memory is a shared page, which is aligned and stays mapped while its object can be reached.

// Package multiprocessing is the modules _multiprocessing and _posixshmem: the
// semaphores and the memory that processes share, both files in /dev/shm.
package multiprocessing

import (
	"encoding/binary"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// setUp has the semaphores under multiprocessing's locks.
//
//py:module Module _multiprocessing
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, semaphoreType)
	m.Set(t, "flags", t.NewDict().Value())
	return oscall.RequireKernel(t, "_multiprocessing")
}

// setUpMemory opens memory that processes share by name.
//
//py:module MemoryModule _posixshmem
func setUpMemory(t *object.Thread, _ *object.Module) error {
	return oscall.RequireKernel(t, "_posixshmem")
}

func sharedPath(prefix, name string) host.Path {
	if name = strings.TrimLeft(name, "/"); name == "" || strings.Contains(name, "/") {
		return host.Named("")
	}
	return host.Named("/dev/shm/" + prefix + name)
}

// semaphorePrefix differs from the C library's, whose layout these do not have.
const semaphorePrefix = "pitu-sem."

// openMemory returns a descriptor for the shared memory of that name.
//
//py:def _posixshmem.shm_open(path, flags, mode=0o777)
func openMemory(t *object.Thread, name string, flags, mode int) (int, error) {
	fd, err := oscall.Open(t, sharedPath("", name), flags|host.NoFollow, uint32(mode))
	return fd, oscall.Error(t, err, t.NewStr(name).Value())
}

// removeMemory removes the name of some shared memory.
//
//py:def _posixshmem.shm_unlink(path, /)
func removeMemory(t *object.Thread, name string) error {
	return oscall.Error(t, t.Interp.Host.Unlink(sharedPath("", name)), t.NewStr(name).Value())
}

// removeSemaphore removes the name of a semaphore.
//
//py:def _multiprocessing.sem_unlink(name, /)
func removeSemaphore(t *object.Thread, name string) error {
	return oscall.Error(t, t.Interp.Host.Unlink(sharedPath(semaphorePrefix, name)))
}

const recursiveMutex = 0 // the other kind is a plain semaphore

// semaphore is a lock or a counter that processes share.
//
//py:type semaphoreType _multiprocessing.SemLock subclass
type semaphore struct {
	object.Header
	kind   int          //py:field SemLock.kind
	most   int          //py:field SemLock.maxvalue
	name   object.Value //py:field SemLock.name
	memory []byte       // the counter, and how many wait for it
	held   int
	owner  *object.Thread
}

//py:const SemLock.SEM_VALUE_MAX
func mostValue(*object.Thread) int { return math.MaxInt32 }

//py:get SemLock.handle
func (s *semaphore) handle() uint64 { return s.Value().ID() }

func (s *semaphore) word(i int) *atomic.Int32 { return (*atomic.Int32)(unsafe.Pointer(&s.memory[4*i])) }

// openSemaphore makes its file if given what that starts with.
func openSemaphore(t *object.Thread, cls *object.Type, kind, most int, name string, initial []byte) (*semaphore, error) {
	const size, readWrite, shared = 8, 3, 1
	h, flags := t.Interp.Host, host.ReadWrite|host.NoFollow
	if initial != nil {
		flags |= host.Create | host.Exclusive
	}
	fd, err := oscall.Open(t, sharedPath(semaphorePrefix, name), flags, 0o600)
	if err != nil {
		return nil, oscall.Error(t, err)
	}
	defer h.Close(fd)
	var memory []byte
	if err = h.Truncate(host.Descriptor(fd), size); err == nil {
		memory, err = oscall.Kernel(t).Map(fd, 0, size, readWrite, shared)
	}
	if err != nil {
		return nil, oscall.Error(t, err)
	}
	copy(memory, initial)
	s := object.New[semaphore](t, cls)
	s.kind, s.most, s.name, s.memory = kind, most, t.NewStr(name).Value(), memory
	kernel := oscall.Kernel(t)
	runtime.AddCleanup(s, func(memory []byte) { _ = kernel.Unmap(memory, false) }, memory)
	return s, nil
}

//py:def SemLock.__new__(kind, value, maxvalue, name, unlink)
func newSemaphore(t *object.Thread, cls *object.Type, kind int, value, most oscall.Int, name string, unlink bool) (*semaphore, error) {
	if kind != recursiveMutex && kind != 1 {
		return nil, t.Raise(object.ValueError, "unrecognized kind")
	} else if value < 0 {
		return nil, oscall.Error(t, host.EINVAL)
	}
	s, err := openSemaphore(t, cls, kind, int(most), name, binary.NativeEndian.AppendUint32(nil, uint32(value)))
	if err == nil && unlink {
		s.name, err = object.None, removeSemaphore(t, name)
	}
	return s, err
}

//py:classdef SemLock._rebuild(handle, kind, maxvalue, name, /)
func rebuild(t *object.Thread, cls *object.Type, _ object.Value, kind, most int, name string) (*semaphore, error) {
	return openSemaphore(t, cls, kind, most, name, nil)
}

func (s *semaphore) take() bool {
	for n := s.word(0).Load(); n > 0; n = s.word(0).Load() {
		if s.word(0).CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

// The operations of futex.
const futexWait, futexWake = 0, 1

// acquire takes one from the counter, and reports whether it could in time.
//
//py:def SemLock.acquire(block=True, timeout=None)
func (s *semaphore) acquire(t *object.Thread, block bool, timeout object.Value) (_ bool, err error) {
	if s.kind == recursiveMutex && s.isMine(t) {
		s.held++
		return true, nil
	}
	limit := host.Forever
	if !timeout.IsNone() {
		if limit, err = oscall.Duration(t, timeout, time.Second); err != nil {
			return false, err
		}
		limit = max(limit, 0)
	}
	for deadline, kernel := oscall.After(limit), oscall.Kernel(t); !s.take(); {
		slice := 50 * time.Millisecond // after which signals are looked at
		if left := deadline.Left(); !block || left == 0 {
			return false, nil
		} else if left > 0 {
			slice = min(slice, left)
		}
		s.word(1).Add(1)
		t.Release()
		_, _ = kernel.Call("futex", s.memory, futexWait, 0, binary.NativeEndian.AppendUint64(make([]byte, 8), uint64(slice))) // any end is a reason to look again
		t.Acquire()
		s.word(1).Add(-1)
		if err := t.Poll(); err != nil {
			return false, err
		}
	}
	s.held, s.owner = s.held+1, t
	return true, nil
}

// release adds one to the counter.
//
//py:def SemLock.release()
func (s *semaphore) release(t *object.Thread) error {
	switch {
	case s.kind != recursiveMutex && s.value() >= s.most:
		return t.Raise(object.ValueError, "semaphore or lock released too many times")
	case s.kind == recursiveMutex && !s.isMine(t):
		return t.Raise(object.AssertionError, "attempt to release recursive lock not owned by thread")
	}
	if s.held--; s.kind == recursiveMutex && s.held > 0 {
		return nil
	}
	if s.word(0).Add(1); s.word(1).Load() == 0 {
		return nil
	}
	return oscall.Do(t, "futex", s.memory, futexWake, 1)
}

//py:def SemLock.__enter__()
func (s *semaphore) enter(t *object.Thread) (bool, error) { return s.acquire(t, true, object.None) }

//py:def SemLock.__exit__(*args)
func (s *semaphore) exit(t *object.Thread, _ []object.Value) error { return s.release(t) }

//py:def SemLock._count()
func (s *semaphore) count() int { return s.held }

//py:def SemLock._is_mine()
func (s *semaphore) isMine(t *object.Thread) bool { return s.held > 0 && s.owner == t }

//py:def SemLock._get_value()
func (s *semaphore) value() int { return int(s.word(0).Load()) }

//py:def SemLock._is_zero()
func (s *semaphore) isZero() bool { return s.value() == 0 }

//py:def SemLock._after_fork()
func (s *semaphore) forget() { s.held = 0 }
