// Package layers checks that the repository's imports go downward.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/pitu/pitu"

// layers lists the packages from top to bottom. A package may import from its own
// row and those below. One in a subfolder shares its parent's row, and one that
// is not listed is a leaf, below them all. Tests may import anything.
var layers = [][]string{
	{"tools", "examples", "internal/cpython", "internal/behaviour", "internal/flowgen"},
	{"cmd"},
	{"internal/cli", "internal/repl", "internal/stepper", "internal/flowgraph"},
	{"sqlite"},
	{".", "internal/launch"},
	{"internal/sqlite"},
	{"internal/modules", "internal/importer"},
	{"internal/interp", "internal/builtins", "internal/astobj"},
	{"internal/typeparams", "internal/traceback"},
	{"internal/jit"},
	{"internal/ir"},
	{"internal/object"},
	{"internal/stdlib"},
	{"internal/compile", "internal/marshal", "internal/dis"},
	{"internal/symtable", "internal/bytecode"},
	{"internal/syntax"},
}

// depth gives the row of the package in a folder of the repository.
func depth(dir string) int {
	for {
		if row := slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, dir) }); row >= 0 {
			return row
		}
		if dir = path.Dir(dir); dir == "." {
			return len(layers)
		}
	}
}

// The files are parsed, not listed by the go command, so that those of every system count.
func TestImportsGoDownward(t *testing.T) {
	root := os.DirFS("../..")
	checked := 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if base := path.Base(name); base == "testdata" || base == ".git" || base == ".build" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if rest, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				checked++
				if target := path.Join(".", rest); depth(target) < depth(path.Dir(name)) {
					t.Errorf("%s imports %s, which is above it", name, target)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
