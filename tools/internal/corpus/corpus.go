// Package corpus picks the Python files on which a tool compares pitu with CPython.
package corpus

import (
	"io/fs"
	"math/rand/v2"
	"path/filepath"
)

// Sample returns count of the .py files under the roots, the same ones for the
// same seed. A count of 0 asks for all.
func Sample(count int, seed uint64, roots ...string) (files []string, err error) {
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(path) == ".py" {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if count > 0 && count < len(files) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		files = files[:count]
	}
	return files, nil
}
