package builtins

import (
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// Scopes analyses the names in source, which it takes as compile() does.
func Scopes(t *object.Thread, source, path object.Value, mode syntax.Mode) (table *symtable.Table, err error) {
	filename, err := filenameText(t, path)
	if err != nil {
		return nil, err
	}
	text, err := sourceText(t, source, "symtable() arg 1 must be a string or bytes object")
	if err != nil {
		return nil, err
	}
	opts := options(t, filename, mode, 0)
	opts.IsText = source.Shape().Kind == object.KindStr
	tree, err := compile.Parse([]byte(text), filename, opts)
	if err == nil {
		table, err = compile.Scopes(tree, filename, opts)
	}
	if fault, ok := err.(*syntax.Error); ok {
		err = t.RaiseSyntax(fault)
	}
	return table, err
}
