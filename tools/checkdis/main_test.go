package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cpython"
)

func TestAgreesWithCPython(t *testing.T) {
	for _, v := range bytecode.Versions {
		if v > bytecode.V313 {
			continue // not among pyenv's versions; package dis has their saved listings
		}
		t.Run(v.String(), func(t *testing.T) {
			python := cpython.Require(t, v.String())
			files := []string{filepath.Join(python.Lib, "contextlib.py"), filepath.Join(python.Lib, "colorsys.py")}
			var report strings.Builder
			checked, failed, err := checkFiles(python, files, filepath.Join(t.TempDir(), "file"), &report)
			if err != nil || checked != len(files) || failed != 0 {
				t.Errorf("checked %d, failed %d, error %v\n%s", checked, failed, err, &report)
			}
		})
	}
}

func TestDifferencesAreFound(t *testing.T) {
	for _, c := range []struct {
		got, want string
		same      bool
	}{
		{"(frozenset({1, 2}))", "(frozenset({2, 1}))", true},
		{"(frozenset({1, 2}))", "(frozenset({1, 3}))", false},
		{"<code object f at 0x1, file ", "<code object f at 0x2, file ", true},
		{"<code object f at 0x1, file ", "<code object g at 0x1, file ", false},
		{"NOP\n", "NOP", false},
	} {
		if err := compareListings(c.got, c.want); (err == nil) != c.same {
			t.Errorf("%q against %q: %v", c.got, c.want, err)
		}
	}
}
