// Package behaviour defines a behaviour test, for tools and tests only: a
// program NAME.py whose standard output must equal the file NAME.out beside it.
// CPython writes that file and pitu is held to it, under the same conditions.
package behaviour

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// timeLimit is far above what any of the programs needs, and only ends a hang.
const timeLimit = 2 * time.Minute

// Programs lists the programs under dir that have an expected output. Other
// Python files there are modules that the programs import. Those named linux_* count only there.
func Programs(dir string) ([]string, error) {
	var programs []string
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if stem, ok := strings.CutSuffix(path, ".out"); ok && (runtime.GOOS == "linux" || !strings.HasPrefix(filepath.Base(path), "linux_")) {
			programs = append(programs, stem+".py")
		}
		return err
	})
	return programs, err
}

// OutFile names the file that holds a program's expected output.
func OutFile(program string) string { return strings.TrimSuffix(program, ".py") + ".out" }

// Run runs a program in its own folder and returns its standard output. If the
// program fails, the error holds its standard error.
func Run(python, program string, env ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, python, filepath.Base(program))
	cmd.Dir = filepath.Dir(program)
	cmd.Env = append(append(cmd.Environ(), "PYTHONDONTWRITEBYTECODE=1", "PYTHONIOENCODING=utf-8"), env...)
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("%s: %w\n%s", program, err, &stderr)
	}
	return out, nil
}
