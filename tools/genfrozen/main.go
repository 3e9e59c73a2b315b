// Command genfrozen compiles the Python sources under internal/stdlib/lib into the
// .marshal files that the interpreter embeds. It leaves out what is only for the
// type checker.
//
//	go run ./tools/genfrozen [FOLDER]
//
// FOLDER holds lib and frozen, and is internal/stdlib by default.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/syntax"
)

// Tracebacks and warnings know the import system's frames by these names.
var shownAs = strings.NewReplacer("_frozen_importlib_external", "importlib._bootstrap_external", "_frozen_importlib", "importlib._bootstrap", ".__init__", "")

func main() {
	log.SetFlags(0)
	flag.Parse()
	root := cmp.Or(flag.Arg(0), "internal/stdlib")
	if err := freezeAll(os.DirFS(filepath.Join(root, "lib")), filepath.Join(root, "frozen")); err != nil {
		log.Fatal("genfrozen: ", err)
	}
}

func freezeAll(sources fs.FS, folder string) error {
	written := map[string]bool{}
	err := fs.WalkDir(sources, ".", func(path string, _ fs.DirEntry, err error) error {
		stem, isSource := strings.CutSuffix(path, ".py")
		if err != nil || !isSource {
			return err
		}
		text, err := fs.ReadFile(sources, path)
		if err != nil {
			return err
		}
		name := strings.ReplaceAll(stem, "/", ".")
		data, err := freeze(text, "<frozen "+shownAs.Replace(name)+">")
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		output := filepath.Join(folder, name+".marshal")
		written[output] = true
		if old, _ := os.ReadFile(output); bytes.Equal(old, data) {
			return nil
		}
		return os.WriteFile(output, data, 0o666)
	})
	present, _ := filepath.Glob(filepath.Join(folder, "*.marshal"))
	for _, file := range present {
		if err == nil && !written[file] {
			err = os.Remove(file)
		}
	}
	return err
}

func freeze(text []byte, filename string) ([]byte, error) {
	tree, err := syntax.Parse(text, filename, syntax.Options{})
	if err != nil {
		return nil, err
	}
	tree.Body = stripTypes(tree.Body)
	code, err := compile.AST(tree, filename, compile.Options{})
	if err != nil {
		return nil, err
	}
	return marshal.Append(nil, code, marshal.Options{Format: 4})
}
