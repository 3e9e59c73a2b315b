// Package astmod is module _ast: the node classes under module ast.
package astmod

import (
	"github.com/pitu/pitu/internal/astobj"
	"github.com/pitu/pitu/internal/object"
)

// initModule fills the classes of a syntax tree's nodes.
//
//py:module Module _ast
func initModule(t *object.Thread, m *object.Module) error {
	classes, err := astobj.Classes(t)
	if err != nil {
		return err
	}
	m.AddTypes(t, astobj.NodeType)
	m.Set(t, "PyCF_ALLOW_TOP_LEVEL_AWAIT", object.Int(astobj.FlagTopLevelAwait))
	m.Set(t, "PyCF_ONLY_AST", object.Int(astobj.FlagOnlyAST))
	m.Set(t, "PyCF_TYPE_COMMENTS", object.Int(astobj.FlagTypeComments))
	m.Set(t, "PyCF_OPTIMIZED_AST", object.Int(astobj.FlagOptimized|astobj.FlagOnlyAST))
	m.AddTypes(t, classes...)
	return nil
}
