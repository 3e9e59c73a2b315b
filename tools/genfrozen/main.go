// Command genfrozen compiles each .py file of one folder into a .marshal file in
// another, for the interpreter to embed. It leaves out what is only for the type
// checker: annotations, and "if TYPE_CHECKING" blocks.
package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/syntax"
)

// Tracebacks and warnings know the import system's frames by these names.
var shownAs = strings.NewReplacer("_frozen_importlib_external", "importlib._bootstrap_external", "_frozen_importlib", "importlib._bootstrap")

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: genfrozen SOURCES OUTPUT")
	}
	sources, _ := filepath.Glob(filepath.Join(os.Args[1], "*.py"))
	for _, source := range sources {
		name := strings.TrimSuffix(filepath.Base(source), ".py")
		if err := freeze(source, "<frozen "+shownAs.Replace(name)+">", filepath.Join(os.Args[2], name+".marshal")); err != nil {
			log.Fatal(source, ": ", err)
		}
	}
}

func freeze(source, filename, output string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	tree, err := syntax.Parse(text, filename, syntax.Options{})
	if err != nil {
		return err
	}
	tree.Body = stripTypes(tree.Body)
	code, err := compile.AST(tree, filename, compile.Options{})
	if err != nil {
		return err
	}
	data, err := marshal.Append(nil, code, marshal.Options{Format: 4})
	if err != nil {
		return err
	}
	return os.WriteFile(output, data, 0o666)
}

// stripTypes goes through the statements of a module or a class. Annotations
// inside a function are never evaluated.
func stripTypes(body []syntax.Stmt) (kept []syntax.Stmt) {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *syntax.If:
			if name, ok := s.Test.(*syntax.Name); ok && name.ID == "TYPE_CHECKING" {
				continue
			}
		case *syntax.AnnAssign:
			if s.Value == nil {
				continue
			}
			stmt = &syntax.Assign{Pos: s.Pos, Targets: []syntax.Expr{s.Target}, Value: s.Value}
		case *syntax.ClassDef:
			s.Body = stripTypes(s.Body)
		case *syntax.FunctionDef:
			s.Returns, s.Body = nil, stripTypes(s.Body)
			for _, arg := range slices.Concat(s.Args.PosOnly, s.Args.Args, s.Args.KwOnly, []*syntax.Arg{s.Args.Vararg, s.Args.Kwarg}) {
				if arg != nil {
					arg.Annotation = nil
				}
			}
		}
		kept = append(kept, stmt)
	}
	return kept
}
