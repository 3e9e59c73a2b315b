package compile

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// The flags of the __future__ features that still do something, and of them all.
const (
	FutureBarry       bc.Flags = 0x400000
	FutureAnnotations bc.Flags = 0x1000000
	FutureMask        bc.Flags = 0x1fe0000
)

// future is what a module's __future__ imports ask for.
type future struct {
	flags bc.Flags
	last  syntax.Pos // of the last one that stands where it may
}

func (f future) annotations() bool { return f.flags&FutureAnnotations != 0 }

func (f future) scopes(mod *syntax.Module, filename string, opts Options) (*symtable.Table, error) {
	return symtable.Build(mod, filename, symtable.Options{Minor: opts.minor(), FutureAnnotations: f.annotations()})
}

func importsFuture(s *syntax.ImportFrom) bool { return s.Level == 0 && s.Module == "__future__" }

func findFuture(mod *syntax.Module, filename string, inherited bc.Flags) (future, error) {
	f := future{flags: inherited & FutureMask}
	body := mod.Body
	if fold.Docstring(body) != nil {
		body = body[1:]
	}
	for _, stmt := range body {
		s, ok := stmt.(*syntax.ImportFrom)
		if !ok || !importsFuture(s) {
			break
		}
		at := syntax.Pos{Line: s.Line, EndLine: s.Line, Col: s.Col, EndCol: -1}
		for _, feature := range s.Names {
			switch feature.Name {
			case "nested_scopes", "generators", "division", "absolute_import", "with_statement",
				"print_function", "unicode_literals", "generator_stop":
			case "barry_as_FLUFL":
				f.flags |= FutureBarry
			case "annotations":
				f.flags |= FutureAnnotations
			case "braces":
				return f, syntax.ErrorAt(filename, at, "not a chance")
			default:
				return f, syntax.ErrorAt(filename, at, "future feature %.100s is not defined", feature.Name)
			}
		}
		f.last = s.Pos
	}
	return f, nil
}
