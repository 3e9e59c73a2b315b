// A buffer passed to seal is never written again, so it can back a string.

package codec

import "unsafe"

// seal turns a finished buffer into a string without copying it.
func seal(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
