//go:build linux && amd64 && gc && go1.27 && !go1.28 && !nojit

package jit

// Invariant: generated code runs only while Go's write barrier is off, so it may
// store pointers plainly. The runtime turns the barrier on with the world stopped,
// which cannot happen between two calls of Go code; enter_amd64.s looks after each.
// The build tags name the Go releases in whose source that has been checked.

import (
	"os"
	"syscall"
	_ "unsafe" // for go:linkname
)

//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled uint32
	_       uint64
}

const unsupported = ""

// Paused reports whether the collector is marking, while which code is interpreted.
func Paused() bool { return writeBarrier.enabled != 0 }

func markingFlag() *uint32 { return &writeBarrier.enabled }

//go:noescape
func enter(thread, pc, regs, arena uintptr, marking *uint32) (nextPC, nextRegs, exit uintptr)

func callHelperAddress() uintptr

// reserve returns addresses for code, which take no memory until they are written.
func reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
}

func release(arena []byte) { _ = syscall.Munmap(arena) } // it can only fail for what was not mapped

// install copies code into the arena. No page is ever both writable and executable.
func install(arena []byte, offset int, code []byte) error {
	pages := arena[offset&^(os.Getpagesize()-1) : offset+len(code)]
	if err := syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		return err
	}
	copy(arena[offset:], code)
	return syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_EXEC)
}
