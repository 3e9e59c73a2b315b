// A buffer passed to Seal is never written again, so it can back a string.

package wtf8

import "unsafe"

// Seal turns a finished buffer into a string without copying it.
func Seal(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
