package iomod

import "github.com/pitu/pitu/internal/object"

// grow makes room for n more bytes, within the interpreter's limits.
func grow(t *object.Thread, data []byte, n int) ([]byte, error) {
	if n <= cap(data)-len(data) {
		return data, nil
	}
	if err := t.Reserve(n, 1); err != nil {
		return data, err
	}
	size := len(data) + max(n, min(max(len(data), 112), max(len(data)/2, 1<<20)))
	if err := t.Reserve(size, 1); err != nil {
		return data, err
	}
	return append(make([]byte, 0, size), data...), t.Step(len(data) >> 8)
}

// sealed returns data as bytes, without keeping much spare room alive.
func sealed(t *object.Thread, data []byte) object.Value {
	if len(data) < cap(data)/2 {
		return t.CopyBytes(data).Value()
	}
	return t.BytesOf(data).Value()
}
