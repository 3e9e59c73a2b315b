package pitu_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/modules"
	"github.com/pitu/pitu/internal/stdlib"
)

var ctx = context.Background()

func open(t testing.TB, o pitu.Options) *pitu.Interpreter {
	t.Helper()
	py, err := pitu.New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := py.Close(); err != nil {
			t.Error(err)
		}
	})
	return py
}

func run(t testing.TB, py *pitu.Interpreter, source string) pitu.Value {
	t.Helper()
	v, err := py.Run(ctx, source)
	if e, ok := errors.AsType[*pitu.Error](err); ok {
		t.Fatal(e.Traceback)
	} else if err != nil {
		t.Fatal(err)
	}
	return v
}

func set(t testing.TB, py *pitu.Interpreter, name string, value any) {
	t.Helper()
	if err := py.Set(ctx, name, value); err != nil {
		t.Fatal(err)
	}
}

// outcome is the value of a program as text, or its error.
func outcome(py *pitu.Interpreter, source string) string {
	v, err := py.Run(ctx, source)
	if err != nil {
		return err.Error()
	}
	return v.String()
}

// expect takes pairs of a program and its outcome.
func expect(t *testing.T, py *pitu.Interpreter, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := outcome(py, pair[0]); got != pair[1] {
			t.Errorf("%s\n got: %s\nwant: %s", pair[0], got, pair[1])
		}
	}
}

// folder takes pairs of a file's name and its text.
func folder(pairs ...string) []fs.FS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return []fs.FS{files}
}

// check is used as check(f())(t), since a call of two results can have no other argument beside it.
func check[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// tempFolder is folder on disk.
func tempFolder(t *testing.T, pairs ...string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, folder(pairs...)[0]); err != nil {
		t.Fatal(err)
	}
	return dir
}

func limitOf(err error) pitu.Limit {
	if stop, ok := errors.AsType[*pitu.LimitError](err); ok {
		return stop.Limit
	}
	return ""
}

// builtinModules lists every module that is part of pitu, in Go or in Python.
func builtinModules() []string {
	names := append(stdlib.Names(), "builtins", "_imp")
	for _, def := range modules.All {
		names = append(names, def.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
