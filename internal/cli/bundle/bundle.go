// Package bundle makes and reads executables that carry a Python program.
//
// One is a copy of pitu followed by a zip archive, whose comment marks it. The
// program sees the archive as read-only folders under the executable's own path,
// so imports, tracebacks and data files need nothing special.
package bundle

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
)

// The archive's layout.
const (
	ProgramFolder = "app" // the program's own files
	LibraryFolder = "lib" // what it imports from anywhere else
	mainEntry     = "main"
	mark          = "made by pitu build"
)

// Bundle is what an executable carries.
type Bundle struct {
	fs.FS
	Main string // the file to run, in ProgramFolder
}

// Open returns what the executable at path carries, or nil if that is nothing.
func Open(path string) (*Bundle, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil // an executable need not be readable
	}
	var tail [len(mark)]byte
	info, err := file.Stat()
	if err == nil {
		_, err = file.ReadAt(tail[:], info.Size()-int64(len(tail)))
	}
	if err != nil || string(tail[:]) != mark {
		return nil, file.Close()
	}
	archive, err := zip.NewReader(file, info.Size())
	var main []byte
	if err == nil {
		main, err = fs.ReadFile(archive, mainEntry)
	}
	if err != nil {
		return nil, fmt.Errorf("the program inside %s is damaged: %w", path, err)
	}
	return &Bundle{archive, string(main)}, nil
}
