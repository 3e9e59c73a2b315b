// Package compile turns a syntax tree into the code objects that CPython 3.13.0,
// 3.12.1 or 3.7.16 would make of it, byte for byte.
//
// It folds constants (package fold), finds each name's scope (symtable), and
// emits instructions, which package flow optimises and assembles. The three
// targets share this generator. Where 3.7 differs by more than an opcode, its
// code is in the files whose names end in 37.
package compile

import (
	"cmp"
	"fmt"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// Options says how to compile. The zero value compiles a module for 3.13.
type Options struct {
	Version  bc.Version
	Mode     syntax.Mode // for Source; a tree has its own
	Optimize int         // 1 drops asserts, and 2 docstrings too
	// Future holds the flags of features that are on from the start, as in 3.13's
	// __future__ module.
	Future        bc.Flags
	TopLevelAwait bool
	// ReturnLast has a module return the value of its last statement, if that is an expression.
	ReturnLast bool
	syntax.Reading
	// Warn gets each warning. An error that it returns ends the compilation, and is
	// returned as it is.
	Warn func(*syntax.Error) error
	// Observe gets each finished code object with its scope, inner ones first. A
	// scope in a finally clause or a loop's test may come more than once.
	Observe func(*symtable.Scope, *bc.Code)
}

// Supports reports whether there is a compiler for a version.
func Supports(v bc.Version) bool { return v == bc.V37 || v == bc.V312 || v == bc.V313 }

func (o *Options) version() bc.Version { return cmp.Or(o.Version, bc.V313) }
func (o *Options) minor() int          { return int(o.version() % 100) }

// Source compiles a source file. A fault in the program is a *syntax.Error.
func Source(src []byte, filename string, opts Options) (*bc.Code, error) {
	mod, err := Parse(src, filename, opts)
	if err != nil {
		return nil, err
	}
	return AST(mod, filename, opts)
}

// Parse returns the tree that Source would compile.
func Parse(src []byte, filename string, opts Options) (*syntax.Module, error) {
	return syntax.Parse(src, filename, syntax.Options{
		Mode: opts.Mode, Minor: opts.minor(), Barry: opts.Future&FutureBarry != 0,
		Reading: opts.Reading, Warn: opts.Warn,
	})
}

// AST compiles a tree, folding its constants in place. The tree must be well
// formed, as the parser's are. A fault in the program is a *syntax.Error.
func AST(mod *syntax.Module, filename string, opts Options) (code *bc.Code, err error) {
	if !Supports(opts.version()) {
		return nil, fmt.Errorf("no compiler for Python %s", opts.Version)
	}
	c := compiler{opts: opts, version: opts.version(), filename: filename}
	if c.future, err = prepare(mod, filename, opts); err != nil {
		return nil, err
	}
	if c.table, err = c.future.scopes(mod, filename, opts); err != nil {
		return nil, err
	}
	defer func() {
		if r := recover(); r != nil {
			stop, ok := r.(bailout)
			if !ok {
				panic(r)
			}
			err = stop.err
		}
	}()
	return c.module(mod), nil
}

// Fold folds a tree's constants in place, as compiling it would.
func Fold(mod *syntax.Module, filename string, opts Options) error {
	_, err := prepare(mod, filename, opts)
	return err
}

func prepare(mod *syntax.Module, filename string, opts Options) (future, error) {
	f, err := findFuture(mod, filename, opts.Future)
	if err == nil && !fold.Module(mod, fold.Options{Minor: opts.minor(), Debug: opts.Optimize == 0, SkipAnnotations: f.annotations()}) {
		err = symtable.TooDeep(filename)
	}
	return f, err
}

// Scopes analyses the names in a tree, as compiling it would.
func Scopes(mod *syntax.Module, filename string, opts Options) (*symtable.Table, error) {
	f, err := findFuture(mod, filename, opts.Future)
	if err != nil {
		return nil, err
	}
	return f.scopes(mod, filename, opts)
}

// compiler is the state for one module.
type compiler struct {
	*unit // the code object being generated

	opts        Options
	version     bc.Version
	filename    string
	future      future
	table       *symtable.Table
	interactive bool
	frozenSets  map[any]bc.FrozenSet

	emitted       int // instructions
	nestedFinally int // those of them in a finally body within another
	inFinally     int // how many finally bodies are open
}

// bailout carries the first error up through the generator's recursion.
type bailout struct{ err error }

func (c *compiler) fail(at syntax.Pos, format string, args ...any) {
	panic(bailout{syntax.ErrorAt(c.filename, at, format, args...)})
}

func (c *compiler) warn(at syntax.Pos, format string, args ...any) {
	if c.opts.Warn == nil {
		return
	}
	warning := syntax.ErrorAt(c.filename, at, format, args...)
	warning.Class = "SyntaxWarning"
	if err := c.opts.Warn(warning); err != nil {
		panic(bailout{err})
	}
}

func (c *compiler) module(mod *syntax.Module) *bc.Code {
	c.enter(c.table.Top, "<module>", 1)
	u, at, end := c.unit, lineOnly(1), returnNone
	switch mod.Mode {
	case syntax.Eval:
		c.expr(mod.Value)
		end = valueOnStack
	case syntax.Single:
		c.interactive = true
		c.setUpAnnotations(mod.Body, at)
		c.stmts(mod.Body)
	default:
		if len(mod.Body) > 0 {
			at = mod.Body[0].Position()
			if c.version == bc.V37 {
				c.line = at.Line
			}
		}
		body := mod.Body
		if len(body) == 0 || !c.opts.ReturnLast {
			c.body(body, at)
		} else if last, ok := body[len(body)-1].(*syntax.ExprStmt); ok {
			c.body(body[:len(body)-1], at)
			c.expr(last.Value)
			end = valueOnStack
		} else {
			c.body(body, at)
		}
	}
	code := c.leave(end)
	u.release()
	return code
}

// internalError stops at a tree that the parser would not have made.
func (c *compiler) internalError(format string, args ...any) {
	panic(bailout{&syntax.Error{Class: "SystemError", Msg: fmt.Sprintf(format, args...), Filename: c.filename}})
}
