// Package wholefile writes the command's output files so that no reader ever sees
// half of one: after a full disk or a kill, the path holds what it held before.
package wholefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write makes the file at path hold data, by writing beside it and renaming. A
// link is followed, and a device or a pipe is written to in place.
func Write(path string, data []byte, mode fs.FileMode) error {
	return Fill(path, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Fill is Write for contents that write makes bit by bit.
func Fill(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fill(path, mode, write)
	}
	target := path
	if real, err := filepath.EvalSymlinks(path); err == nil {
		target = real
	}
	target, err := filepath.Abs(target) // write may run a program that changes the folder
	if err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(target), fmt.Sprintf(".pitu-%x", rand.Uint64()))
	if err = fill(draft, mode, write); err == nil {
		err = os.Rename(draft, target)
	}
	if err != nil {
		_ = os.Remove(draft) // it may not have been made
	}
	switch err.(type) {
	case *fs.PathError, *os.LinkError:
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return err
}

func fill(path string, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}
