//go:build amd64 || arm64

package goroutine

// ID returns a number, never 0, that no other running goroutine has.
func ID() uintptr
