// Package wholefile writes the command's output files so that no reader ever sees
// half of one: after a full disk or a kill, the path holds what it held before.
package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write makes the file at path hold data, by writing beside it and renaming. A
// link is followed, and a device or a pipe is written to in place.
func Write(path string, data []byte, mode fs.FileMode) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, mode)
	}
	target := path
	if real, err := filepath.EvalSymlinks(path); err == nil {
		target = real
	}
	draft := filepath.Join(filepath.Dir(target), fmt.Sprintf(".pitu-%x", rand.Uint64()))
	err := os.WriteFile(draft, data, mode)
	if err == nil {
		err = os.Rename(draft, target)
	}
	if err != nil {
		_ = os.Remove(draft) // it may not have been made
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}
