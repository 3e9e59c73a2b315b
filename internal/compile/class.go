package compile

import (
	"slices"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

func (c *compiler) classDef(s *syntax.ClassDef) {
	c.exprs(s.Decorators)
	line, generic, bases := c.definitionLine(s.Decorators, s.Pos), len(s.TypeParams) > 0, s.Bases
	if generic {
		c.nullBefore(s.Pos)
		c.enterGeneric(s, s.Name, line)
		c.typeParams(s.TypeParams)
		c.store(".type_params", s.Pos)
	}
	body := c.classBody(s, line)
	c.nullBefore(s.Pos)
	c.emit(bc.LOAD_BUILD_CLASS, s.Pos)
	c.nullAfter(s.Pos)
	c.pushFunction(body, 0, s.Pos)
	c.loadConst(s.Name, s.Pos)
	if generic {
		c.load(".type_params", s.Pos)
		c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicSubscriptGeneric, s.Pos)
		c.store(".generic_base", s.Pos)
		bases = append(slices.Clip(bases), &syntax.Name{Pos: s.Pos, ID: ".generic_base"})
	}
	c.checkKeywords(s.Keywords)
	c.callWith(2, bases, s.Keywords, s.Pos)
	if generic {
		c.callGeneric(s.Pos)
	}
	c.decorateAndStore(s.Decorators, s.Name, s.Pos)
}

// classBody compiles the function that fills a class's namespace.
func (c *compiler) classBody(s *syntax.ClassDef, line int32) *unit {
	c.enter(c.table.Scope(s, symtable.Class), s.Name, line)
	u, at := c.unit, lineOnly(line)
	c.load("__name__", at)
	c.store("__module__", at)
	c.loadConst(u.qualName, at)
	c.store("__qualname__", at)
	if c.version >= bc.V313 {
		c.loadConst(int64(line), at)
		c.store("__firstlineno__", at)
	}
	if len(s.TypeParams) > 0 {
		c.load(".type_params", at)
		c.store("__type_params__", at)
	}
	if u.scope.NeedsDictCell {
		c.emit(bc.LOAD_LOCALS, at)
		c.emitArg(bc.STORE_DEREF, u.cells.Index("__classdict__"), at)
	}
	c.body(s.Body, at)
	if c.version >= bc.V313 {
		// 3.13.0 leaves these in a set's order, which varies. Later releases sort them.
		names := bc.Tuple{}
		for _, name := range slices.Sorted(slices.Values(u.selfAttributes.List)) {
			names = append(names, name)
		}
		c.loadConst(names, nowhere)
		c.store("__static_attributes__", nowhere)
	}
	if u.scope.NeedsDictCell {
		c.emitArg(bc.LOAD_CLOSURE, u.cells.Index("__classdict__"), nowhere)
		c.store("__classdictcell__", nowhere)
	}
	if u.scope.NeedsClassCell {
		c.emitArg(bc.LOAD_CLOSURE, u.cells.Index("__class__"), nowhere)
		c.dup(nowhere)
		c.store("__classcell__", nowhere)
	} else {
		c.loadNone(nowhere)
	}
	c.emit(bc.RETURN_VALUE, nowhere)
	c.leave(returnNone)
	return u
}

// body emits the statements of a module or class.
func (c *compiler) body(stmts []syntax.Stmt, at syntax.Pos) {
	c.setUpAnnotations(stmts, at)
	doc, stmts := c.splitDocstring(stmts)
	if doc != nil {
		c.expr(doc)
		c.store("__doc__", nowhere)
	}
	c.stmts(stmts)
}

// splitDocstring returns the docstring to keep, if any, and the statements to run.
func (c *compiler) splitDocstring(body []syntax.Stmt) (*syntax.Constant, []syntax.Stmt) {
	doc := fold.Docstring(body)
	switch {
	case doc == nil || c.opts.Optimize >= 2 && c.version < bc.V313:
		return nil, body
	case c.opts.Optimize >= 2:
		return nil, body[1:]
	case c.version >= bc.V313:
		doc = &syntax.Constant{Pos: doc.Pos, Value: dedent(doc.Value.(string))}
	}
	return doc, body[1:]
}

// dedent takes from a docstring the indentation that its later lines share.
func dedent(doc string) string {
	if strings.Contains(doc, "\t") {
		doc = string(strops.Text.AppendExpanded(nil, doc, 8, strops.Text.ExpandedSize(doc, 8)))
	}
	doc = strings.TrimLeft(doc, " ")
	_, rest, ok := strings.Cut(doc, "\n")
	if !ok {
		return doc
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	margin := -1
	for line := range strings.Lines(rest) {
		if n := indent(line); line[n:] != "\n" && n < len(line) && (margin < 0 || n < margin) {
			margin = n
		}
	}
	if margin <= 0 {
		return doc
	}
	var out strings.Builder
	out.Grow(len(doc))
	for line := range strings.Lines(doc) {
		out.WriteString(line[min(margin, indent(line)):])
	}
	return out.String()
}
