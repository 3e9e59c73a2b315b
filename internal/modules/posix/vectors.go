package posix

import (
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// readVector reads into several buffers in turn, and returns how many bytes.
//
//py:def readv(fd, buffers, /)
func readVector(t *object.Thread, fd oscall.Int, buffers object.Value) (int, error) {
	targets, err := oscall.WritableBuffers(t, buffers)
	if err != nil {
		return 0, err
	}
	data, err := read(t, fd, targets.Size())
	if err != nil {
		return 0, err
	}
	return targets.Scatter(data.String()), nil
}

// writeVector writes several buffers at once, and returns how many bytes.
//
//py:def writev(fd, buffers, /)
func writeVector(t *object.Thread, fd oscall.Int, buffers object.Value) (int, error) {
	data, err := oscall.Gather(t, buffers)
	if err != nil {
		return 0, err
	}
	return write(t, fd, data)
}
