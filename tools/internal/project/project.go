// Package project gives the tools the repository's root and the pitu command
// that they are to try.
package project

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Root returns the folder that holds the go.mod of the current directory.
func Root() (string, error) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("finding the repository with go list: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}

// PituFlag declares -pitu. Once flags are parsed, the function that it returns
// gives that program's absolute path, or by default builds ./cmd/pitu.
func PituFlag() func() (string, error) {
	given := flag.String("pitu", "", "the `program` to try (default: build ./cmd/pitu)")
	return func() (string, error) {
		if *given == "" {
			return build()
		}
		path, err := exec.LookPath(*given)
		if err != nil {
			return "", err
		}
		return filepath.Abs(path)
	}
}

// build always writes to the same place, so that Go can skip an unchanged link.
func build() (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, ".build") + string(filepath.Separator)
	cmd := exec.Command("go", "build", "-o", dir, "./cmd/pitu")
	cmd.Dir, cmd.Stderr = root, os.Stderr
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("building ./cmd/pitu: %w", err)
	}
	return exec.LookPath(dir + "pitu")
}
