package marshal

// Invariant: nothing writes to the data that was read, or to a code object's tables.

import "unsafe"

func stringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func bytesOf[S ~string](s S) []byte {
	if s == "" {
		return []byte{} // a pointer past the end of the data would keep its neighbour alive
	}
	return unsafe.Slice(unsafe.StringData(string(s)), len(s))
}
