package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/cpython"
)

// counted returns the names of the tests of a module that CPython passes. They
// are cached for as long as the runner and the CPython stay the same.
func counted(ctx context.Context, py cpython.Python, module string) ([]string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(py.Exe + runnerSource))
	file := filepath.Join(cache, "pitu", "conform", fmt.Sprintf("%x", key[:6]), module+".txt")
	if data, err := os.ReadFile(file); err == nil {
		return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' }), nil
	}

	// The limits are generous, since a test that timed out here would never count.
	reference := runner{py.Exe, py.Lib, 10 * time.Minute, time.Hour}
	attempt, err := reference.attempt(ctx, module, nil)
	if err != nil {
		return nil, err
	}
	if attempt.stop.cause != "" && !strings.HasPrefix(attempt.stop.cause, "on import: SkipTest") {
		return nil, fmt.Errorf("CPython cannot run test_%s: %s\n%s", module, attempt.stop.cause, attempt.stop.detail)
	}
	var names []string
	for _, o := range attempt.outcomes {
		if o.passed {
			names = append(names, o.test)
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return nil, err
	}
	draft := fmt.Sprint(file, ".", os.Getpid())
	if err := os.WriteFile(draft, []byte(strings.Join(names, "\n")), 0o666); err != nil {
		return nil, err
	}
	return names, os.Rename(draft, file)
}
