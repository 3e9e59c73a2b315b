//go:build !linux

package host

import (
	"strings"
	"syscall"
)

// fromSystem goes by the text, which systems share where they do not share numbers.
func fromSystem(e syscall.Errno) Errno {
	for known := range errnos {
		if strings.EqualFold(errnos[known].message, e.Error()) {
			return Errno(known)
		}
	}
	return 0
}
