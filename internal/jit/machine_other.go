//go:build !(linux && amd64 && gc && go1.27 && !go1.28 && !nojit)

package jit

import (
	"errors"
	"runtime"
)

const unsupported = "it needs linux/amd64, Go 1.27 and no nojit build tag; this is " + runtime.GOOS + "/" + runtime.GOARCH

// Paused reports whether code must be interpreted for now.
func Paused() bool { return true }

func markingFlag() *uint32 { return nil }

func enter(_, pc, regs, _ uintptr, _ *uint32) (nextPC, nextRegs, exit uintptr) {
	return pc, regs, 0
}

func callHelperAddress() uintptr { return 0 }

func reserve(int) ([]byte, error) { return nil, errors.New(unsupported) }

func release([]byte) {}

func install([]byte, int, []byte) error { return errors.New(unsupported) }
