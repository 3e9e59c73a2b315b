// A buffer passed to Seal is never written again, so it can back a string.

package wtf8

import (
	"strings"
	"unsafe"
)

// Seal turns a finished buffer into a string without copying it.
func Seal(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Room returns n bytes that the caller must overwrite, every one: a large stretch is not
// cleared first, and so holds whatever was there. Only a Builder can allocate like that.
func Room(n int) []byte {
	if n < 1024 {
		return make([]byte, n)
	}
	var b strings.Builder
	b.Grow(n)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}

// View returns the bytes of s without copying them. Nothing may write to them.
func View(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
