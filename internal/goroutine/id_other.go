//go:build !amd64 && !arm64

package goroutine

import "runtime"

// ID returns a number, never 0, that no other running goroutine has.
func ID() (id uintptr) {
	var heading [32]byte
	for _, c := range heading[len("goroutine "):runtime.Stack(heading[:], false)] {
		if c == ' ' {
			break
		}
		id = 10*id + uintptr(c-'0')
	}
	return id
}
